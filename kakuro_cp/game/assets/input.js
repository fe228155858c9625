// Mouse, touch and keyboard become moves.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const HINT_KEYS = { PageDown: 1, PageUp: -1, End: Infinity, Home: -Infinity };
const TWO_DIGIT_MILLISECONDS = 900;
const PIXELS_TO_REOPEN_THE_PAD = 6;

// Mouse and touch

const cellOf = (event) => Number(event.target.closest("[data-cell]")?.dataset.cell ?? NaN);
const focusGrid = () => board.cells[selected].focus({ preventScroll: true });

// The grid must not scroll away under the pointer.
function selectInPlace(cell) {
  board.revealed = cell;
  select(cell);
  focusGrid();
}

let restingAt = null; // After a click the pad stays away until the mouse really moves.
let pressedWith = null;
let clickedScreen = null;

document.addEventListener("pointerdown", ({ pointerType }) => {
  pressedWith = pointerType;
  if (pointerType !== "mouse") board?.hidePad();
});
// The second half of a double click must not act on what the first half uncovered.
document.addEventListener(
  "click",
  (event) => {
    restingAt = { x: event.x, y: event.y };
    const isGone = clickedScreen && !clickedScreen.getClientRects().length;
    if (event.detail > 1 && isGone) event.stopPropagation();
    else clickedScreen = event.target.closest("#menu, #keypad, #result, #standing, dialog");
  },
  { capture: true },
);

// Pointing shows the pad, and leaves the selection where it is.
byId("board").onpointermove = (event) => {
  if (event.pointerType !== "mouse") return;
  const distance = restingAt ? Math.hypot(event.x - restingAt.x, event.y - restingAt.y) : Infinity;
  if (distance < PIXELS_TO_REOPEN_THE_PAD) return;
  restingAt = null;
  board.showPad(cellOf(event));
};
byId("board").onpointerleave = () => board.hidePad();
// Only a whole click selects: neither a drag nor a long press does.
byId("board").onmousedown = (event) => event.preventDefault();
byId("board").addEventListener("focusin", (event) => select(cellOf(event)));
byId("board").onclick = (event) => {
  const [cell, digit] = [cellOf(event), Number(event.target.dataset.digit)];
  if (Number.isNaN(cell)) return;
  selectInPlace(cell);
  board.hidePad();
  if (digit) enter(digit, pencil || event.shiftKey);
};
// A long press and the menu key raise this event too.
byId("board").oncontextmenu = (event) => {
  event.preventDefault();
  const cell = cellOf(event);
  if (pressedWith !== "mouse" || !game.isEditable(cell)) return;
  selectInPlace(cell);
  afterMove(game.erase(cell));
  restingAt = { x: event.x, y: event.y };
  board.hidePad();
};

byId("keypad").onclick = ({ target, shiftKey }) => {
  if (target.dataset.digit) enter(Number(target.dataset.digit), pencil || shiftKey);
};
// After a click on a button, or a help however it was asked for, keys go to the grid again.
document.addEventListener("click", ({ target, detail }) => {
  const isWanted = target.closest(detail ? "button" : "#helps button");
  if (isWanted && isPlaying()) focusGrid();
});
byId("erase").onclick = erase;
byId("how-to").ontoggle = ({ target }) => target.open && target.scrollIntoView();
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("pencil").onclick = () => {
  pencil = !pencil;
  draw();
};

// Keyboard

// On a French keyboard the top row gives digits only with Shift, so its place counts as well.
function typeSymbol(event) {
  const { symbols } = game.puzzle;
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key;
  const digitOf = (text) => symbols.findIndex((s) => s.toLowerCase() === text.toLowerCase()) + 1;
  const inTime = typed.text && event.timeStamp - typed.at < TWO_DIGIT_MILLISECONDS;
  const joined = inTime && digitOf(typed.text + key);
  if (joined && typed.moved) afterMove(game.undo());
  const digit = joined || digitOf(key);
  const moves = game.state.history.length;
  if (digit) enter(digit, pencil);
  else if (key === "0") erase();
  typed = { text: joined ? "" : key, at: event.timeStamp, moved: game.state.history.length > moves };
  return digit || key === "0";
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    const key = event.key.toLowerCase();
    if (event.altKey || (key !== "z" && key !== "y")) return false;
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  } else if (event.key in ARROWS && event.target.id !== "panel") {
    select(board.neighbour(selected, ...ARROWS[event.key]));
    board.reveal(selected);
  } else if (event.key in HINT_KEYS && walk.frame && event.target.id !== "panel") {
    walk.go(HINT_KEYS[event.key]);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    erase();
  } else if (event.key === " " && !event.target.closest("button, summary")) {
    byId("pencil").click();
  } else {
    return typeSymbol(event);
  }
  return true;
}

function isPlaying() {
  return game && !game.isSolved && !document.querySelector("dialog[open]");
}

document.onkeydown = (event) => {
  if (event.key === "ContextMenu" || event.key === "F10") pressedWith = null;
  if (!isPlaying() || !handleKey(event)) return;
  event.preventDefault();
  board.hidePad();
  if (isPlaying()) focusGrid();
};
