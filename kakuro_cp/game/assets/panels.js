// What stands beside the grid: the clock, the helps' answers and the result.

const minus = (points) => (points ? `−${points}` : "0");

function clockText(time) {
  const seconds = Math.floor(time);
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  return `${hours}${two(seconds / 60)}:${two(seconds)}`;
}

function drawRules({ rules, extraRules, translatedRules, title }) {
  // A rule that has no translation is shown as its kind wrote it.
  const translations = new Map(translatedRules?.[language]);
  const ruleText = (rule) => translations.get(rule) ?? element("span", { lang: "en" }, rule);
  const spaced = (parts) => parts.flatMap((part) => [" ", part]).slice(1);
  byId("rules").replaceChildren(...spaced([...rules, ...extraRules].map(ruleText)));
  byId("caption").replaceChildren(...spaced([...extraRules.map(ruleText), title].filter(Boolean)));
}

function drawStanding(game) {
  byId("clock").textContent = clockText(game.state.seconds);
  byId("score").textContent = game.score().total;
  byId("unsaved").hidden = !game.isUnsaved;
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
  const { best } = game.state;
  byId("best").hidden = best === null;
  byId("best").textContent = total > best ? words.newBest : words.best({ score: best });
  byId("next-puzzle").hidden = !nextPuzzle(game.puzzle);
  const isOwn = page.puzzles.includes(game.puzzle);
  byId("more").replaceChildren(...(isOwn ? howToGetMore(gamesOfLevel(game.puzzle.level)) : []));
}
