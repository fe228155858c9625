// Starting the page, and moving between the menu and a game.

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
