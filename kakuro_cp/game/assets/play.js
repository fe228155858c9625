// The game on the screen. Each move redraws it.

let game, board, walk, selected;
let pencil = false;
let typed = { text: "", at: 0 };

function start(puzzle) {
  game = puzzle && gameOf(puzzle);
  storage.write(`page:${page.id}`, puzzle?.id ?? null);
  byId("menu").hidden = Boolean(game);
  byId("play").hidden = byId("standing").hidden = !game;
  lastTick = Date.now();
  byId("unsaved").hidden = ![...games.values()].some(({ isUnsaved }) => isUnsaved);
  if (!game) return drawMenu();

  board = new Board(game);
  walk = new Walk(game, board, vocabulary);
  selected = game.open[0] ?? 0;
  const keys = puzzle.symbols.map((symbol, i) => element("button", { "data-digit": i + 1 }, symbol));
  byId("keypad").replaceChildren(...keys);
  byId("level").textContent = nameOf(puzzle);
  drawRules(puzzle);
  byId("play").classList.toggle("housed", puzzle.housed);
  byId("help-missing").hidden = !puzzle.housed;
  afterMove(true);
  if (!game.isSolved) board.cells[selected].focus({ preventScroll: true });
  if (game.state.paused) halt(byId("paused"));
}

function draw() {
  const solved = game.isSolved;
  board.draw(selected, walk.draw());
  drawClashes(game, board, walk.hints.logic);
  drawStanding(game);
  drawCombinations(game, solved ? [] : (walk.sumsAbout(selected) ?? board.sumsAt[selected]));
  byId("result").hidden = !solved;
  byId("tools").hidden = byId("helps").hidden = byId("keypad").hidden = solved;
  byId("pause").hidden = byId("restart").hidden = solved;
  byId("redo").disabled = !game.state.future.length;
  byId("undo").disabled = !game.state.history.length;
  byId("pencil").setAttribute("aria-pressed", pencil);
  byId("play").classList.toggle("pencil", pencil);
  byId("play").classList.toggle("solved", solved);
}

const say = (...content) => byId("message").replaceChildren(...content);

function afterMove(changed) {
  if (!changed) return;
  byId("missing").hidden = true;
  say(game.isFull && !game.isSolved ? words.full : "");
  game.save();
  draw();
  if (game.isSolved) {
    board.hidePad();
    drawResult(game);
    byId("panel").scrollTop = 0;
    byId("result").focus();
  }
}

// A cell that has been scrolled out of view is only brought back, so that none changes unseen.
function inSelected(move) {
  if (board.isInView(selected)) afterMove(move());
  else board.reveal(selected);
}

const enter = (digit, asMark) =>
  inSelected(() => (asMark ? game.toggleMark(selected, digit) : game.place(selected, digit)));
const erase = () => inSelected(() => game.erase(selected));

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

function redo() {
  const cell = game.state.future.at(-1)?.[0];
  if (!game.redo()) return;
  selected = cell;
  afterMove(true);
}
