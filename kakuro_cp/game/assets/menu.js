// The menu: the levels, the games in progress and the best scores.

// One game for each puzzle, so that what could not be saved lasts as long as the page.
const games = new Map();

function gameOf(puzzle) {
  if (!games.has(puzzle.id)) games.set(puzzle.id, new Game(puzzle));
  games.get(puzzle.id).load();
  return games.get(puzzle.id);
}

// The page's own puzzles, then those of the files that it replaced.
function knownPuzzles() {
  const all = [...page.puzzles, ...page.earlier, ...shelf.puzzles()];
  return all.filter((puzzle, index) => all.findIndex(({ id }) => id === puzzle.id) === index);
}

const nameOf = ({ level, number }) => `${words[level]} ${number}`;

function puzzleButton(puzzle, attributes, ...content) {
  const button = element("button", attributes, ...content);
  button.onclick = () => goTo(puzzle);
  return button;
}

function numberButton({ puzzle, isSolved, isInProgress, best }) {
  const status = isSolved ? "finished" : isInProgress ? "started" : "";
  const label = [nameOf(puzzle), words[status], best !== null && words.best({ score: best })];
  const spoken = label.filter(Boolean).join(", ");
  const score = best === null ? [] : [element("small", {}, best)];
  const attributes = { class: status, "aria-label": spoken, title: spoken };
  return puzzleButton(puzzle, attributes, `${puzzle.number}${isSolved ? " ✓" : ""}`, ...score);
}

function levelRow(level, own) {
  const bests = own.map(({ best }) => best).filter((best) => best !== null);
  const [latest] = inProgress(own);
  const next = latest ?? own.find(({ best }) => best === null) ?? own[0];
  const notes = [
    words.points({ count: BASE_POINTS[level] }),
    bests.length && words.best({ score: Math.max(...bests) }),
  ];
  const name = [
    element("b", {}, words[level]),
    ...notes.filter(Boolean).map((note) => element("small", {}, note)),
  ];
  return [
    puzzleButton(next.puzzle, { class: "level", "data-level": level }, ...name),
    element("div", { class: "numbers" }, ...own.map(numberButton)),
    ...howToGetMore(own),
  ];
}

function howToGetMore(own) {
  if (own.some(({ best }) => best === null)) return [];
  const command = element("code", {}, `kakuro-cp play ${own.at(-1).puzzle.command ?? words.file}`);
  return [element("p", { class: "more" }, words.levelDone, " ", command)];
}

const inProgress = (all) =>
  all.filter((one) => one.isInProgress).sort((a, b) => b.playedAt - a.playedAt);

const gamesOfLevel = (level) => page.puzzles.filter((puzzle) => puzzle.level === level).map(gameOf);

// The first after this one, in the menu's order, that has never been solved.
function nextPuzzle(puzzle) {
  const all = Object.keys(BASE_POINTS).flatMap(gamesOfLevel);
  const after = all.slice(all.findIndex((one) => one.puzzle === puzzle) + 1);
  return [...after, ...all].find(({ best }) => best === null)?.puzzle;
}

function resumeButton({ puzzle, open, state }) {
  const filled = open.filter((cell) => state.entries[cell]).length;
  const notes = [
    puzzle.title,
    !page.puzzles.includes(puzzle) && words.earlierGame,
    words.filled({ count: filled, all: open.length }),
    clockText(state.seconds),
  ];
  const note = element("small", {}, notes.filter(Boolean).join(" · "));
  return puzzleButton(puzzle, {}, element("b", {}, nameOf(puzzle)), " ", note);
}

function drawMenu() {
  const rows = Object.keys(BASE_POINTS).flatMap((level) => {
    const own = gamesOfLevel(level);
    return own.length ? levelRow(level, own) : [];
  });
  byId("levels").replaceChildren(...rows);
  const started = inProgress(knownPuzzles().map(gameOf));
  byId("started").hidden = !started.length;
  byId("resumable").replaceChildren(...started.map(resumeButton));
}
