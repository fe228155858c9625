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

// A sum that is full with another total, or has reached its total too soon.
function* wrongTotals({ puzzle, state }) {
  for (const sum of puzzle.sums) {
    const cells = sum.cells.filter((cell) => state.entries[cell]);
    const total = cells.reduce((all, cell) => all + state.entries[cell], 0);
    if (cells.length < sum.cells.length ? total < sum.total : total === sum.total) continue;
    yield { kind: "broken", cells, text: words.wrongTotal({ group: puzzle.groupNames[language][sum.group], total }) };
  }
}

// A rule that cannot hold, whatever goes in its empty cells.
function* brokenRules({ puzzle, state: { entries }, open }, rules) {
  for (const cell of open.filter((each) => entries[each] && !((puzzle.domains[each] >> entries[each]) & 1))) {
    const text = words.impossible({ digit: puzzle.symbols[entries[cell] - 1], cell: cellName(puzzle, cell) });
    yield { kind: "broken", cells: [cell], text };
  }
  for (const rule of rules) {
    const cells = rule.cells.filter((cell) => entries[cell]);
    const masks = rule.cells.map((cell) => (entries[cell] ? 1 << entries[cell] : puzzle.domains[cell]));
    if (cells.length && !propagated(rule, masks)) yield { kind: "broken", cells, text: words.broken({ rule: rule.name }) };
  }
}

function drawClashes(game, board, { rules }) {
  const clashes = [...repeats(game), ...sameCombinations(game), ...wrongTotals(game), ...brokenRules(game, rules)];
  for (const shown of byId("board").querySelectorAll(".repeated, .twinned, .broken")) {
    shown.classList.remove("repeated", "twinned", "broken");
    shown.removeAttribute("title");
  }
  for (const { kind, cells, text } of clashes) {
    for (const cell of cells) {
      board.cells[cell].classList.add(kind);
      board.cells[cell].title = text;
    }
  }
  const told = [...new Map(clashes.map((clash) => [clash.text, clash])).values()].slice(0, MOST_CLASHES_LISTED);
  if (!told.length) return clashList.remove();
  if (clashList.textContent !== told.map(({ text }) => text).join("")) {
    clashList.replaceChildren(...told.map(({ kind, text }) => element("p", { class: kind }, text)));
  }
  if (!clashList.isConnected) byId("message").prepend(clashList);
}
