// A hint on the screen, one step at a time. The saved game holds `hint`: its `target` cell, the
// frame that the player is `at`, whether that frame's step is `unfolded` into its frames, and
// whether it is `hidden`. It is open until the target is right.

const MOST_SUMS_SHOWN = 2;

class Walk {
  constructor(game, board, glossary) {
    Object.assign(this, { game, board, glossary, puzzle: game.puzzle });
    this.hints = new Hints(game.puzzle, glossary.index);
    const button = (name, onclick) =>
      Object.assign(byId(`hint-${name}`), { textContent: words[name], onclick });
    this.back = button("back", () => this.go(-1));
    this.next = button("next", () => this.go(1));
    this.last = button("last", () => this.go(Infinity));
    this.details = button("details", () => this.change({ unfolded: !this.game.state.hint.unfolded }));
    button("hide", () => this.change({ hidden: true }));
    this.panel = element("div", { id: "hint-step" });
  }

  get isOpen() {
    const target = this.game.state.hint?.target;
    return this.puzzle.squares[target] === 0 && !this.game.isRight(target);
  }

  get rightDigits() {
    return this.game.state.entries.map((digit, cell) => (this.game.isRight(cell) ? digit : 0));
  }

  begin() {
    this.game.state.hint = { at: 0 };
    this.plan();
  }

  plan() {
    const { hint } = this.game.state;
    const digits = this.rightDigits;
    if (this.planned === `${hint.target}:${digits}`) return;
    const shown = this.frames?.[hint.at]?.text;
    const steps = this.hints.steps(digits, hint.target);
    this.frames = framesOf(steps);
    this.outline = outlineOf(this.frames, this.hints.logic);
    this.summaries = this.outline.map((step) => summaryOf(step, this.hints.logic));
    if (shown && hint.at) hint.at = this.frames.findIndex(({ text }) => text === shown);
    hint.target = steps.at(-1).place[0];
    this.planned = `${hint.target}:${digits}`;
  }

  // The number of the step that the player is at, and of the frame within it, from 0.
  get place() {
    const frame = this.frames[this.game.state.hint.at];
    const number = this.outline.findIndex((step) => step.includes(frame));
    return [number, this.outline[number].indexOf(frame)];
  }

  go(by) {
    if (this.frame.mistake) return;
    const { hint } = this.game.state;
    const [number, part] = this.place;
    if (hint.unfolded && this.outline[number][part + by]) return this.change({ at: hint.at + by });
    const [first] = this.outline[Math.max(0, Math.min(this.outline.length - 1, number + by))];
    this.change({ at: this.frames.indexOf(first), unfolded: false });
  }

  change(changes) {
    Object.assign(this.game.state.hint, changes);
    this.game.save();
    this.show();
  }

  // The selection follows the hint, so that the keypad never acts on a cell that it has left behind.
  show() {
    draw();
    const frame = this.frame;
    if (!frame) return;
    const changes = [frame.place, frame.forced, frame.mistake, ...(frame.struck ?? [])];
    const changed = changes.filter(Boolean).map(([cell]) => cell);
    const chosen = [...changed, ...frame.cells].find((cell) => this.game.isEditable(cell));
    if (chosen !== undefined) select(chosen);
    if (byId("board").contains(document.activeElement)) focusGrid();
    // What matters most comes last, so that it is in view when not all can be.
    for (const cell of [...frame.cells, ...changed, selected]) this.board.reveal(cell);
    byId("panel").scrollTop = 0;
  }

  // The sums that the step names, unless the player has turned to another cell.
  sumsAbout(cell) {
    if (!this.frame?.cells.includes(cell)) return null;
    const [text, names] = [this.frame.text.toLowerCase(), this.puzzle.groupNames[language]];
    const sums = this.puzzle.sums.filter(({ group }) => text.includes(names[group].toLowerCase()));
    return sums.length && sums.length <= MOST_SUMS_SHOWN ? sums : null;
  }

  // A wrong digit that would contradict the candidates shown has to go first.
  obstacle() {
    const { entries } = this.game.state;
    return this.game.wrongCells.find((wrong) => {
      const peers = new Set(this.hints.logic.peers(wrong));
      const meets = (cell, mask) => cell === wrong || (peers.has(cell) && (mask >> entries[wrong]) & 1);
      return this.frames.some(({ cells, masks }) => cells.some((cell, i) => meets(cell, masks[i])));
    });
  }

  currentFrame() {
    const { hint } = this.game.state;
    if (!this.isOpen || hint.hidden) return null;
    this.plan();
    if (!this.frames[hint.at]) hint.at = 0;
    const wrong = this.obstacle();
    if (wrong === undefined) return hint.unfolded ? this.frames[hint.at] : this.summaries[this.place[0]];
    const text = words.mistake({ cell: cellName(this.puzzle, wrong) });
    return { text, cells: [], supposed: [], mistake: [wrong] };
  }

  // Returns the cells for the board to tint.
  draw() {
    const frame = this.currentFrame();
    const price = byId("help-hint").querySelector("small");
    price.textContent = this.isOpen ? words.free : minus(PENALTIES.hint);
    if (frame !== this.frame) {
      this.frame = frame;
      this.drawCells(frame);
    }
    if (frame) this.drawPanel(frame);
    byId("walk").hidden = !frame;
    byId("hint-terms").hidden = !frame || Boolean(frame.mistake);
    byId("play").classList.toggle("hinting", Boolean(frame));
    if (!frame) this.panel.remove();
    else if (!this.panel.isConnected) byId("message").append(this.panel);
    return frame && { cells: frame.mistake ?? frame.cells, goal: this.game.state.hint.target, target: frame.place?.[0] };
  }

  drawPanel({ technique, techniques = [technique], text, place, supposed, mistake }) {
    const { at, target, unfolded } = this.game.state.hint;
    const [number, part] = this.place;
    const parts = this.outline[number].length;
    const isLast = at === this.frames.length - 1;
    // Not `disabled`, which would drop the keyboard's focus.
    const disable = (button, isOff) => button.setAttribute("aria-disabled", Boolean(mistake) || isOff);
    disable(this.back, unfolded ? at === 0 : number === 0);
    disable(this.next, isLast);
    disable(this.last, isLast);
    disable(this.details, parts === 1);
    this.details.setAttribute("aria-pressed", Boolean(unfolded) && parts > 1);
    // A screen reader would read the same words again.
    const drawn = [text, at, unfolded, this.planned].join();
    if (drawn === this.drawn) return;
    this.drawn = drawn;

    const sentence = element("p", { id: "hint-text" }, text);
    if (mistake) return this.panel.replaceChildren(sentence);
    const entries = techniques.map((each) => this.glossary.techniques[each] ?? [each]);
    const counts = { number: number + 1, count: this.outline.length, part: part + 1, parts };
    const count = element("span", { id: "hint-count" }, (unfolded && parts > 1 ? words.part : words.step)(counts));
    const goal = element("span", { id: "hint-goal" }, words.leadsTo({ cell: cellName(this.puzzle, target) }));
    const write = place &&
      words.write({ cell: cellName(this.puzzle, place[0]), digit: this.puzzle.symbols[place[1] - 1] });
    const cell = /\b[rl](\d+)c(\d+)\b/i.exec(text);
    const terms = [
      !unfolded && parts > 1 && words.folded({ count: parts }),
      !entries[1] && entries[0][1],
      cell && words.cellTerm({ name: cell[0], row: cell[1], col: cell[2] }),
      ...Object.values(this.glossary.terms)
        .filter(([term]) => new RegExp(`\\b${term}s?\\b`, "i").test(text))
        .map(([, explanation]) => explanation),
      supposed.length ? words.supposedKey : words.candidates,
    ];
    this.panel.replaceChildren(
      element("p", { class: "hint-place" }, count, " ", goal),
      element("p", { class: "hint-heading" }, element("b", {}, entries.map(([name]) => name).join(", "))),
      sentence,
      write ? element("p", { id: "hint-write" }, write) : "",
    );
    byId("hint-terms").textContent = terms.filter(Boolean).join(" ");
  }

  drawCells(frame) {
    for (const old of byId("board").querySelectorAll(".reasoned")) {
      old.parentNode.removeAttribute("aria-description");
      old.remove();
    }
    if (!frame) return;
    const { symbols } = this.puzzle;
    const struck = new Map(frame.struck);
    const supposed = new Map(frame.supposed);
    const [found, digit] = frame.place ?? frame.forced ?? [];
    const spoken = (mask) => bitsOf(mask).map((d) => symbols[d - 1]).join(" ");
    const add = (cell, kind, description, ...content) => {
      const made = element("span", { class: `reasoned ${kind}`, "aria-hidden": true }, ...content);
      this.board.cells[cell].append(made);
      this.board.cells[cell].setAttribute("aria-description", description);
      return made;
    };
    frame.cells.forEach((cell, index) => {
      const [mask, lost] = [frame.masks[index], struck.get(cell) ?? 0];
      if (!mask || (supposed.has(cell) && cell !== found)) return;
      supposed.delete(cell);
      const items = symbols.map((symbol, i) => {
        if (!((mask >> (i + 1)) & 1)) return element("i");
        if ((lost >> (i + 1)) & 1) return element("i", { class: "struck" }, symbol);
        const kind = frame.forced ? "forced" : "found";
        return element("i", cell === found && i + 1 === digit ? { class: kind } : {}, symbol);
      });
      const description = [
        words.possible({ digits: spoken(mask) }),
        lost && words.struck({ digits: spoken(lost) }),
      ];
      const made = add(cell, "candidates", description.filter(Boolean).join(", "), ...items);
      made.style.setProperty("--abreast", Math.max(2, Math.ceil(Math.sqrt(bitsOf(mask).length))));
    });
    for (const [cell, held] of supposed) {
      add(cell, "supposed", words.supposed({ digit: symbols[held - 1] }), symbols[held - 1]);
    }
  }
}
