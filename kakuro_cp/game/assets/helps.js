// The helps that cost points.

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

const HELPS = {
  errors() {
    game.state.flagged = game.wrongCells;
    say(words.errorCount(game.wrongCells.length));
  },
  missing() {
    const digits = game.missingDigits();
    drawMissing(digits);
    byId("missing").hidden = false;
    say(words.missingCount(digits.reduce((sum, { left }) => sum + left, 0)));
  },
  hint() {
    const [mistake] = game.wrongCells;
    if (mistake === undefined) {
      hint = game.nextHint();
      selected = hint.target;
      return say(...hintLines(hint));
    }
    const [row, col] = board.position(mistake);
    game.state.flagged = [...new Set([...game.state.flagged, mistake])];
    selected = mistake;
    say(words.mistake(words.cell(row + 1, col + 1)));
  },
};

for (const [help, give] of Object.entries(HELPS)) {
  const button = byId(`help-${help}`);
  button.append(words[help], " ", element("small", {}, minus(PENALTIES[help])));
  button.onclick = () => {
    game.payFor(help);
    give();
    anchor = selected;
    game.save();
    draw();
    byId("message").scrollIntoView({ block: "nearest" });
  };
}
