// The helps that cost points.

const HELPS = {
  errors() {
    game.state.flagged = game.wrongCells;
    const count = game.wrongCells.length;
    // Asking again, which is free, goes on to the next.
    if (count) selected = game.wrongCells.find((cell) => cell > selected) ?? game.wrongCells[0];
    say(count ? words.errorCount({ count }) : words.noError);
  },
  missing() {
    const digits = game.missingDigits();
    drawMissing(digits);
    byId("missing").hidden = false;
    say(words.missingCount({ count: digits.reduce((sum, { left }) => sum + left, 0) }));
  },
  hint() {
    const [mistake] = game.wrongCells;
    if (walk.isOpen || mistake === undefined) {
      say();
      if (!walk.isOpen) walk.begin();
      return walk.change({ hidden: false });
    }
    game.state.flagged = [...new Set([...game.state.flagged, mistake])];
    selected = mistake;
    say(words.mistake({ cell: cellName(game.puzzle, mistake) }));
  },
};

for (const [help, give] of Object.entries(HELPS)) {
  const button = byId(`help-${help}`);
  button.append(words[help], " ", element("small", {}, minus(PENALTIES[help])));
  button.onclick = () => {
    if (help !== "hint" || !walk.isOpen) game.payFor(help);
    give();
    game.save();
    draw();
    if (help === "hint" && walk.frame) return walk.show();
    board.reveal(selected);
    byId("panel").scrollTop = 0;
    if (help === "missing") byId("missing").scrollIntoView({ block: "nearest" });
  };
}
