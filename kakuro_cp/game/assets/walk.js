// A hint on the screen, one step at a time. The saved game holds `hint`: its `target` cell, the
// step that the player is `at`, and whether it is `hidden`. It is open until the target is right.

// A contradiction is shown link by link, with the digits supposed so far, and then its conclusion.
function framesOf(steps) {
  return steps.flatMap(({ links = [], ...step }) => {
    const supposed = [];
    const frames = links.map(({ place, ...link }) => {
      if (place) supposed.push(place);
      return { ...link, supposed: [...supposed], forced: place };
    });
    const struck = (step.struck ?? []).map(([cell]) => cell);
    const concludes = (_, i) => !links.length || struck.includes(step.cells[i]);
    const [cells, masks] = [step.cells.filter(concludes), step.masks.filter(concludes)];
    return [...frames, { ...step, cells, masks, supposed: [] }];
  });
}

class Walk {
  constructor(game, board, glossary) {
    Object.assign(this, { game, board, glossary, puzzle: game.puzzle });
    this.hints = new Hints(game.puzzle, glossary.index);
    const button = (name, onclick) =>
      Object.assign(byId(`hint-${name}`), { textContent: words[name], onclick });
    this.back = button("back", () => this.go(-1));
    this.next = button("next", () => this.go(1));
    button("hide", () => this.change({ hidden: true }));
    this.panel = element("div", { id: "hint-step", tabindex: 0 });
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
    const shown = this.frame?.text;
    const steps = this.hints.steps(digits, hint.target);
    this.frames = framesOf(steps);
    if (shown && hint.at) hint.at = this.frames.findIndex(({ text }) => text === shown);
    hint.target = steps.at(-1).place[0];
    this.planned = `${hint.target}:${digits}`;
  }

  go(by) {
    const at = this.game.state.hint.at + by;
    if (this.frames[at]) this.change({ at });
  }

  change(changes) {
    Object.assign(this.game.state.hint, changes);
    this.game.save();
    this.show();
  }

  // On the last step the target is selected, ready for its digit.
  show() {
    draw();
    const frame = this.frame;
    if (!frame) return;
    const [chosen] = frame.place ?? frame.mistake ?? [];
    if (chosen !== undefined) select(chosen);
    const changed = [frame.place, frame.forced, frame.mistake, ...(frame.struck ?? [])];
    const cells = [...frame.cells, ...changed.filter(Boolean).map(([cell]) => cell)];
    // The cells that change come last, so that they are in view when not all can be.
    for (const cell of cells) this.board.reveal(cell);
    byId("panel").scrollTop = this.panel.scrollTop = 0;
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
    if (wrong === undefined) return this.frames[hint.at];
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
      if (frame) this.drawPanel(frame);
    }
    byId("walk").hidden = !frame;
    if (!frame) this.panel.remove();
    else if (!this.panel.isConnected) byId("message").append(this.panel);
    return frame && { cells: frame.mistake ?? frame.cells, target: frame.place?.[0] };
  }

  drawPanel({ technique, text, place, supposed, mistake }) {
    const at = this.game.state.hint.at;
    // Not `disabled`, which would drop the keyboard's focus.
    this.back.setAttribute("aria-disabled", Boolean(mistake) || at === 0);
    this.next.setAttribute("aria-disabled", Boolean(mistake) || at === this.frames.length - 1);
    const sentence = element("p", { id: "hint-text" }, text);
    if (mistake) return this.panel.replaceChildren(sentence);
    const [name, meaning] = this.glossary.techniques[technique] ?? [technique];
    const step = words.step({ number: at + 1, count: this.frames.length });
    const count = element("span", { id: "hint-count" }, step);
    const write = place &&
      words.write({ cell: cellName(this.puzzle, place[0]), digit: this.puzzle.symbols[place[1] - 1] });
    const cell = /\b[rl](\d+)c(\d+)\b/i.exec(text);
    const terms = [
      meaning,
      cell && words.cellTerm({ name: cell[0], row: cell[1], col: cell[2] }),
      ...Object.values(this.glossary.terms)
        .filter(([term]) => new RegExp(`\\b${term}s?\\b`, "i").test(text))
        .map(([, explanation]) => explanation),
      supposed.length ? words.supposedKey : words.candidates,
    ];
    this.panel.replaceChildren(
      element("p", { class: "hint-heading" }, element("b", {}, name), " ", count),
      sentence,
      write ? element("p", { id: "hint-write" }, write) : "",
      element("p", { id: "hint-terms" }, terms.filter(Boolean).join(" ")),
    );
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
      add(cell, "candidates", description.filter(Boolean).join(", "), ...items);
    });
    for (const [cell, held] of supposed) {
      add(cell, "supposed", words.supposed({ digit: symbols[held - 1] }), symbols[held - 1]);
    }
  }
}
