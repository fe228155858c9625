// The combinations of the selected cell's sums.

const sumText = ({ symbols }, digits) => digits.map((digit) => symbols[digit - 1]).join("+");
const shareARule = (sum, other) => other.rules.some((rule) => sum.rules.includes(rule));

// The combination of a sum whose cells are all filled.
function combinationIn({ puzzle, state }, sum) {
  const digits = sum.cells.map((cell) => state.entries[cell]);
  return digits.every(Boolean) ? sumText(puzzle, digits.sort((a, b) => a - b)) : null;
}

// A combination is struck out if it lacks a digit of the sum or, under the rule, is used elsewhere.
function drawCombinations(game, sums) {
  const lists = sums.flatMap((sum) => {
    const held = sum.cells.map((cell) => game.state.entries[cell]).filter(Boolean);
    const taken = game.puzzle.sums
      .filter((other) => other !== sum && shareARule(sum, other))
      .map((other) => combinationIn(game, other));
    const items = sum.combinations.map((digits) => {
      const text = sumText(game.puzzle, digits);
      const fits = held.every((digit) => digits.includes(digit)) && !taken.includes(text);
      return element("li", {}, fits ? text : element("s", { title: words.ruledOut }, text));
    });
    const name = spokenClue({ value: sum.total, direction: sum.direction, text: sum.total });
    const heading = words.sum({ name, cells: sum.cells.length });
    return [element("h3", {}, heading), element("ul", {}, ...items)];
  });
  byId("combinations").replaceChildren(...lists);
}
