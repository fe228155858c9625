// The broken rules that anyone could see on the board. They never consult the solution.

const MOST_CLASHES_LISTED = 3;
const clashList = element("div", { id: "clashes" });

function* repeats({ puzzle, state }) {
  for (const [index, group] of puzzle.groups.entries()) {
    const filled = group.filter((cell) => state.entries[cell]);
    for (const digit of new Set(filled.map((cell) => state.entries[cell]))) {
      const cells = filled.filter((cell) => state.entries[cell] === digit);
      if (cells.length < 2) continue;
      const name = puzzle.groupNames[language][index];
      yield { kind: "repeated", cells, text: words.repeat({ digit: puzzle.symbols[digit - 1], group: name }) };
    }
  }
}

function* sameCombinations(game) {
  const name = (sum) => game.puzzle.groupNames[language][sum.group];
  const holders = new Map();
  for (const sum of game.puzzle.sums) {
    const combination = sum.rules.length && combinationIn(game, sum);
    if (!combination) continue;
    const earlier = holders.get(combination) ?? [];
    holders.set(combination, [...earlier, sum]);
    const twin = earlier.find((other) => shareARule(sum, other));
    if (!twin) continue;
    const text = words.sameCombination({ sum: combination, one: name(twin), other: name(sum) });
    yield { kind: "twinned", cells: [...twin.cells, ...sum.cells], text };
  }
}

function drawClashes(game, board) {
  const clashes = [...repeats(game), ...sameCombinations(game)];
  for (const shown of byId("board").querySelectorAll(".repeated, .twinned")) {
    shown.classList.remove("repeated", "twinned");
    shown.removeAttribute("title");
  }
  for (const { kind, cells, text } of clashes) {
    for (const cell of cells) {
      board.cells[cell].classList.add(kind);
      board.cells[cell].title = text;
    }
  }
  const told = clashes.slice(0, MOST_CLASHES_LISTED);
  if (!told.length) return clashList.remove();
  if (clashList.textContent !== told.map(({ text }) => text).join("")) {
    clashList.replaceChildren(...told.map(({ kind, text }) => element("p", { class: kind }, text)));
  }
  if (!clashList.isConnected) byId("message").prepend(clashList);
}
