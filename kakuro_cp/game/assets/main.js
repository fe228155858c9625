// Starting the page, and moving between the menu and a game.

// Each tab has its puzzle in its own history, with the menu just before it.
function goTo(puzzle) {
  history.pushState({ puzzle: puzzle.id }, "");
  start(puzzle);
}

const puzzleNamed = (name) =>
  knownPuzzles().find(({ id, former }) => name && (id === name || former?.id === name));

byId("next-puzzle").onclick = () => {
  const puzzle = nextPuzzle(game.puzzle);
  history.replaceState({ puzzle: puzzle.id }, "");
  start(puzzle);
};
byId("leave").onclick = () => history.back();
onpopstate = () => {
  tick();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  start(puzzleNamed(history.state?.puzzle));
  if (!game) byId("levels").querySelector("button").focus();
};

document.documentElement.lang = language;
for (const label of document.querySelectorAll("[data-word]")) {
  label.textContent = words[label.dataset.word];
}
if (page.kinds && language !== "en") {
  document.title = document.querySelector("h1").textContent = listed(page.kinds[language]);
}
byId("board").setAttribute("aria-label", words.board);
byId("keypad").setAttribute("aria-label", words.digits);
byId("missing").setAttribute("aria-label", words.missing);

for (const puzzle of knownPuzzles()) shelf.update(gameOf(puzzle));
if (history.state) {
  start(puzzleNamed(history.state.puzzle));
} else {
  history.replaceState({ puzzle: null }, "");
  const first = page.puzzles[1] ? puzzleNamed(storage.read(`page:${page.id}`)) : page.puzzles[0];
  if (first) goTo(first);
  else start(null);
}
