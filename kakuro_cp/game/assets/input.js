// Mouse, touch and keyboard become moves.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TWO_DIGIT_MILLISECONDS = 900;
const PIXELS_TO_REOPEN_THE_PAD = 6;

// Mouse and touch

const cellOf = (event) => Number(event.target.closest("[data-cell]")?.dataset.cell ?? NaN);

byId("board").onpointermove = (event) => {
  if (event.pointerType !== "mouse") return;
  const cell = cellOf(event);
  if (Number.isNaN(cell)) return board.hidePad();
  const distance = clickedAt && Math.hypot(event.x - clickedAt.x, event.y - clickedAt.y);
  if (clickedAt && distance < PIXELS_TO_REOPEN_THE_PAD) return;
  clickedAt = null;
  select(cell);
  board.showPad(cell);
};
byId("board").onpointerleave = () => {
  board.hidePad();
  select(anchor);
};
byId("board").addEventListener("focusin", (event) => {
  select(cellOf(event));
  anchor = selected;
});
byId("board").onclick = (event) => {
  const [cell, digit] = [cellOf(event), Number(event.target.dataset.digit)];
  if (Number.isNaN(cell)) return;
  select(cell);
  if (!digit) return;
  enter(digit, pencil || event.shiftKey);
  restPad(event);
};
byId("board").oncontextmenu = (event) => {
  event.preventDefault();
  const cell = cellOf(event);
  if (!game.isEditable(cell)) return;
  select(cell);
  afterMove(game.erase(cell));
  restPad(event);
};

function restPad({ x, y }) {
  clickedAt = { x, y };
  board.hidePad();
}

byId("keypad").onclick = ({ target }) => {
  if (target.dataset.digit) enter(Number(target.dataset.digit), pencil);
};
// After a click or a tap on a button, keys go to the grid again.
byId("play").addEventListener("click", ({ target, detail }) => {
  if (!detail || !game || game.isSolved || !target.closest("button")) return;
  board.cells[selected].focus({ preventScroll: true });
});
byId("erase").onclick = () => afterMove(game.erase(selected));
byId("undo").onclick = undo;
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
  else if (key === "0") afterMove(game.erase(selected));
  typed = { text: joined ? "" : key, at: event.timeStamp, moved: game.state.history.length > moves };
  return digit || key === "0";
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (event.altKey || event.shiftKey || event.key.toLowerCase() !== "z") return false;
    undo();
  } else if (event.key in ARROWS) {
    select(board.neighbour(selected, ...ARROWS[event.key]));
    anchor = selected;
    board.cells[selected].focus();
  } else if (event.key === "Delete" || event.key === "Backspace") {
    afterMove(game.erase(selected));
  } else if (event.key === " " && !event.target.closest("button, summary")) {
    byId("pencil").click();
  } else {
    return typeSymbol(event);
  }
  return true;
}

document.onkeydown = (event) => {
  if (!game || game.isSolved || !handleKey(event)) return;
  event.preventDefault();
  board.hidePad();
};
