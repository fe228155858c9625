// The grid on the page: its cells, and the pad of digits that follows the mouse.

const byId = (id) => document.getElementById(id);

// Children that are strings become text, never markup.
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

class Board {
  constructor(game) {
    const { puzzle } = game;
    this.game = game;
    this.puzzle = puzzle;
    this.rows = puzzle.squares.length / puzzle.cols;
    this.runsAt = puzzle.squares.map(() => []);
    for (const run of puzzle.runs) run.cells.forEach((cell) => this.runsAt[cell].push(run));
    this.cells = puzzle.squares.map((square, cell) => this.makeCell(square, cell));
    const digits = puzzle.symbols.map((symbol, i) => element("i", { "data-digit": i + 1 }, symbol));
    this.pad = element("div", { id: "pad", "aria-hidden": true }, ...digits);

    const ruler = (number) => element("span", { class: "ruler", "aria-hidden": true }, number);
    const top = Array.from({ length: puzzle.cols + 1 }, (_, col) => ruler(col || ""));
    const rows = Array.from({ length: this.rows }, (_, row) => {
      const cells = this.cells.slice(row * puzzle.cols, (row + 1) * puzzle.cols);
      return element("div", { role: "row" }, ruler(row + 1), ...cells);
    });
    const grid = byId("board");
    grid.replaceChildren(...top, ...rows);
    grid.style.setProperty("--rows", this.rows);
    grid.style.setProperty("--cols", puzzle.cols);
    grid.style.setProperty("--per-line", Math.ceil(Math.sqrt(puzzle.symbols.length)));
  }

  position(cell) {
    return [Math.floor(cell / this.puzzle.cols), cell % this.puzzle.cols];
  }

  makeCell(square, cell) {
    const [row, col] = this.position(cell);
    const [height, width] = this.puzzle.box ?? [this.rows, this.puzzle.cols];
    const made = element("div", { role: "gridcell", class: "cell", "data-cell": cell });
    made.classList.toggle("first-row", row === 0);
    made.classList.toggle("first-col", col === 0);
    made.classList.toggle("box-bottom", (row + 1) % height === 0);
    made.classList.toggle("box-right", (col + 1) % width === 0);
    if (square !== 0) made.setAttribute("aria-readonly", true);
    if (!Array.isArray(square)) {
      made.classList.toggle("given", square > 0);
      made.append(element("span", { class: "entry" }), element("span", { class: "marks" }));
      return made;
    }
    const clues = [["down", square[0]], ["across", square[1]]].filter(([, clue]) => clue);
    made.classList.add("block", ...clues.map(([direction]) => `has-${direction}`));
    made.append(...clues.map(([direction, clue]) => element("span", { class: direction }, clue)));
    const spoken = clues.map(([direction, clue]) => `${clue} ${words[direction]}`).join(", ");
    made.setAttribute("aria-label", `${words.place(row + 1, col + 1)}: ${spoken || words.block}`);
    return made;
  }

  draw(selected, hint) {
    const { entries, marks, flagged } = this.game.state;
    const { symbols } = this.puzzle;
    const related = new Set(this.runsAt[selected].flatMap((run) => run.cells));
    const [selectedRow, selectedCol] = this.position(selected);
    const playing = !this.game.isSolved;
    this.cells.forEach((shown, cell) => {
      if (shown.classList.contains("block")) return;
      const [row, col] = this.position(cell);
      const inLine = this.puzzle.kind === "sudoku" && (row === selectedRow || col === selectedCol);
      const states = {
        selected: playing && cell === selected,
        related: playing && (inLine || related.has(cell)),
        wrong: flagged.includes(cell),
        hinted: Boolean(hint?.cells.includes(cell)),
        target: hint?.target === cell,
      };
      for (const [name, on] of Object.entries(states)) shown.classList.toggle(name, on);
      shown.tabIndex = cell === selected ? 0 : -1;
      shown.setAttribute("aria-selected", cell === selected);
      shown.setAttribute("aria-invalid", states.wrong);

      const entry = symbols[entries[cell] - 1] ?? "";
      const noted = symbols.map((symbol, i) => (!entry && (marks[cell] >> (i + 1)) & 1 ? symbol : ""));
      const label = [
        entry || words.empty,
        this.puzzle.squares[cell] && words.given,
        noted.some(Boolean) && `${words.marks} ${noted.filter(Boolean).join(" ")}`,
        states.wrong && words.wrong.toLowerCase(),
        states.hinted && words.hinted,
        ...this.runsAt[cell].map((run) => `${run.clue} ${words[run.direction]}`),
      ];
      const spoken = `${words.place(row + 1, col + 1)}: ${label.filter(Boolean).join(", ")}`;
      if (spoken === shown.getAttribute("aria-label")) return;
      shown.setAttribute("aria-label", spoken);
      shown.querySelector(".entry").textContent = entry;
      const notes = noted.some(Boolean) ? noted.map((symbol) => element("i", {}, symbol)) : [];
      shown.querySelector(".marks").replaceChildren(...notes);
    });
  }

  showPad(cell) {
    if (!this.game.isEditable(cell)) this.hidePad();
    else if (this.pad.parentNode !== this.cells[cell]) this.cells[cell].append(this.pad);
  }

  hidePad() {
    this.pad.remove();
  }

  // The nearest cell in a direction that is not a block, or the same cell at the edge.
  neighbour(cell, down, right) {
    let [row, col] = this.position(cell);
    for (;;) {
      [row, col] = [row + down, col + right];
      if (row < 0 || row >= this.rows || col < 0 || col >= this.puzzle.cols) return cell;
      const next = row * this.puzzle.cols + col;
      if (!Array.isArray(this.puzzle.squares[next])) return next;
    }
  }
}
