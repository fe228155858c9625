// What stands beside the grid: the menu, the clock, the helps' answers and the result.

const minus = (points) => (points ? `−${points}` : "0");

function clockText(time) {
  const seconds = Math.floor(time);
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  return `${hours}${two(seconds / 60)}:${two(seconds)}`;
}

function drawMenu(puzzles, start) {
  const rows = Object.entries(BASE_POINTS).flatMap(([level, points]) => {
    const games = puzzles.filter((puzzle) => puzzle.level === level).map((p) => new Game(p));
    if (!games.length) return [];
    const name = [element("b", {}, words[level]), element("small", {}, words.points(points))];
    const choice = element("button", { class: "level", "data-level": level }, ...name);
    choice.onclick = () => start((games.find((game) => !game.isSolved) ?? games[0]).puzzle);
    const numbers = games.map((game, index) => {
      const status = game.isSolved ? "finished" : game.state.history.length ? "started" : "";
      const label = [words[level], words.puzzle(index + 1), words[status]].filter(Boolean).join(", ");
      const attributes = { class: status, "aria-label": label, title: label };
      const button = element("button", attributes, game.isSolved ? "✓" : index + 1);
      button.onclick = () => start(game.puzzle);
      return button;
    });
    return [choice, element("div", { class: "numbers" }, ...numbers)];
  });
  byId("levels").replaceChildren(...rows);
}

function drawStanding(game) {
  byId("clock").textContent = clockText(game.state.seconds);
  byId("score").textContent = game.score().total;
}

function tableRow(heading, ...cells) {
  const data = cells.map((cell) => (cell instanceof Node ? cell : element("td", {}, cell)));
  return element("tr", {}, element("th", { scope: "row" }, heading), ...data);
}

function drawMissing(digits) {
  const headings = [words.digit, words.left, words.wrong];
  byId("missing").replaceChildren(
    element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading))),
    ...digits.map(({ symbol, left, wrong }) =>
      tableRow(symbol, left, element("td", { class: "wrong" }, wrong ? `✕ ${wrong}` : "")),
    ),
  );
}

// A long hint leads with its conclusion, and folds the steps before it.
function hintLines(hint) {
  const lines = hint.lines.map(([technique, text]) =>
    element("p", { lang: "en" }, element("b", { class: "technique" }, technique), " ", text),
  );
  if (lines.length <= 3) return lines;
  const conclusion = lines.pop();
  const summary = element("summary", {}, words.earlierSteps(lines.length));
  return [conclusion, element("details", {}, summary, ...lines)];
}

// A combination is struck out if it lacks a digit of the run or, under the rule, is used elsewhere.
function drawCombinations(game, runs) {
  const held = (run) => run.cells.map((cell) => game.state.entries[cell]).filter(Boolean);
  const lists = runs.flatMap((run) => {
    const others = game.puzzle.rule ? game.puzzle.runs.filter((other) => other !== run) : [];
    const taken = others
      .filter((other) => other.cells.length > 1 && held(other).length === other.cells.length)
      .map((other) => held(other).sort().join(""));
    const items = run.combinations.map((digits) => {
      const text = digits.join("");
      const fits = held(run).every((digit) => digits.includes(digit)) && !taken.includes(text);
      return element("li", {}, fits ? text : element("s", { title: words.ruledOut }, text));
    });
    const heading = words.run(run.clue, run.cells.length, words[run.direction]);
    return [element("h3", {}, heading), element("ul", {}, ...items)];
  });
  byId("combinations").replaceChildren(...lists);
}

function drawResult(game) {
  const { base, time, helps, total } = game.score();
  byId("parts").replaceChildren(
    tableRow(words.difficulty, words[game.puzzle.level], base),
    tableRow(words.time, clockText(game.state.seconds), minus(time)),
    ...helps
      .filter(({ count }) => count)
      .map(({ help, count, points }) => tableRow(words[help], `× ${count}`, minus(points))),
    tableRow(words.score, "", total),
  );
}
