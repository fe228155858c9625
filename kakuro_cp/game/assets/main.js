// The controls: mouse, touch and keyboard become moves, and each move redraws the page.

const page = JSON.parse(byId("data").textContent);
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TWO_DIGIT_MILLISECONDS = 900;
const PIXELS_TO_REOPEN_THE_PAD = 6;

let game, board, selected;
let pencil = false;
let hint = null;
let anchor; // The cell last worked on. The selection returns to it when the mouse leaves the grid.
let clickedAt = null; // The pad stays away after a click, so that the new digit can be seen.
let typed = { text: "", at: 0 };
let lastTick = null;

function start(puzzle) {
  game = puzzle && new Game(puzzle);
  storage.write(`page:${page.id}`, puzzle?.id ?? null);
  byId("menu").hidden = Boolean(game);
  byId("play").hidden = byId("standing").hidden = !game;
  lastTick = Date.now();
  if (!game) return drawMenu(page.puzzles, start);

  board = new Board(game);
  selected = game.open[0] ?? 0;
  const keys = puzzle.symbols.map((symbol, i) => element("button", { "data-digit": i + 1 }, symbol));
  byId("keypad").replaceChildren(...keys);
  byId("level").textContent = words[puzzle.level];
  drawRules(puzzle);
  byId("play").classList.toggle("housed", puzzle.housed);
  byId("help-missing").hidden = !puzzle.housed;
  afterMove(true);
  if (!game.isSolved) board.cells[selected].focus({ preventScroll: true });
}

function draw() {
  const solved = game.isSolved;
  board.draw(selected, hint);
  drawStanding(game);
  drawCombinations(game, solved ? [] : board.sumsAt[selected]);
  byId("result").hidden = !solved;
  byId("tools").hidden = byId("helps").hidden = byId("keypad").hidden = solved;
  byId("undo").disabled = !game.state.history.length;
  byId("pencil").setAttribute("aria-pressed", pencil);
  byId("play").classList.toggle("pencil", pencil);
}

const say = (...content) => byId("message").replaceChildren(...content);

function afterMove(changed) {
  if (!changed) return;
  hint = null;
  anchor = selected;
  byId("missing").hidden = true;
  say(game.isFull && !game.isSolved ? words.full : "");
  game.save();
  draw();
  if (game.isSolved) {
    board.hidePad();
    drawResult(game);
    byId("result").focus();
  }
}

function enter(digit, asMark) {
  tick();
  afterMove(asMark ? game.toggleMark(selected, digit) : game.place(selected, digit));
}

function select(cell) {
  if (cell === selected || game.puzzle.squares[cell] === null) return;
  selected = cell;
  typed.text = "";
  draw();
}

function undo() {
  const cell = game.state.history.at(-1)?.[0];
  if (!game.undo()) return;
  selected = cell;
  afterMove(true);
}

function tick() {
  const now = Date.now();
  const elapsed = lastTick === null ? null : Math.max(0, now - lastTick) / 1000;
  lastTick = document.hidden ? null : now;
  if (!game || game.isSolved || elapsed === null) return;
  afterMove(game.addTime(elapsed));
  drawStanding(game);
}

const HELPS = {
  errors() {
    game.state.flagged = game.wrongCells;
    say(words.errorCount(game.wrongCells.length));
  },
  missing() {
    const digits = game.missingDigits();
    drawMissing(digits);
    byId("missing").hidden = false;
    say(words.missingCount(digits.reduce((sum, { left }) => sum + left, 0)));
  },
  hint() {
    const [mistake] = game.wrongCells;
    if (mistake === undefined) {
      hint = game.nextHint();
      selected = hint.target;
      return say(...hintLines(hint));
    }
    const [row, col] = board.position(mistake);
    game.state.flagged = [...new Set([...game.state.flagged, mistake])];
    selected = mistake;
    say(words.mistake(`r${row + 1}c${col + 1}`));
  },
};

for (const [help, give] of Object.entries(HELPS)) {
  const button = byId(`help-${help}`);
  button.append(words[help], " ", element("small", {}, minus(PENALTIES[help])));
  button.onclick = () => {
    game.payFor(help);
    give();
    anchor = selected;
    game.save();
    draw();
    byId("message").scrollIntoView({ block: "nearest" });
  };
}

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
byId("leave").onclick = () => {
  tick();
  start(null);
  byId("levels").querySelector("button").focus();
};
byId("again").onclick = () => {
  game.restart();
  game.save();
  start(game.puzzle);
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

document.documentElement.lang = language;
for (const label of document.querySelectorAll("[data-word]")) {
  label.textContent = words[label.dataset.word];
}
byId("board").setAttribute("aria-label", words.board);
byId("keypad").setAttribute("aria-label", words.digits);
byId("missing").setAttribute("aria-label", words.missing);
document.onvisibilitychange = () => {
  tick();
  if (document.hidden || !game) return;
  game.load(); // It may have gone on in another tab.
  afterMove(game.isSolved);
  draw();
};
setInterval(tick, 500);
const resumed = storage.read(`page:${page.id}`);
start(page.puzzles.find(({ id, former }) => id === resumed || former?.id === resumed));
