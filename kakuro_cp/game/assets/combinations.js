// The combinations of the selected cell's sums.

// A combination is struck out if it lacks a digit of the sum or, under the rule, is used elsewhere.
function drawCombinations(game, sums) {
  const { symbols } = game.puzzle;
  const held = (sum) => sum.cells.map((cell) => game.state.entries[cell]).filter(Boolean);
  const written = (digits) => digits.map((d) => symbols[d - 1]).join(symbols.length > 9 ? "+" : "");
  const lists = sums.flatMap((sum) => {
    const taken = game.puzzle.sums
      .filter((other) => other !== sum && other.rules.some((rule) => sum.rules.includes(rule)))
      .filter((other) => held(other).length === other.cells.length)
      .map((other) => written(held(other).sort((a, b) => a - b)));
    const items = sum.combinations.map((digits) => {
      const text = written(digits);
      const fits = held(sum).every((digit) => digits.includes(digit)) && !taken.includes(text);
      return element("li", {}, fits ? text : element("s", { title: words.ruledOut }, text));
    });
    const name = spokenClue({ value: sum.total, direction: sum.direction, text: sum.total });
    const heading = words.sum(name, sum.cells.length);
    return [element("h3", {}, heading), element("ul", {}, ...items)];
  });
  byId("combinations").replaceChildren(...lists);
}
