// The grid on the page: its cells between two pictures, and the pad that follows the mouse.

const byId = (id) => document.getElementById(id);

// Children that are strings become text, never markup.
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// For each cell, the items that include it.
function byCell(puzzle, items, cellsOf) {
  const found = puzzle.squares.map(() => []);
  for (const item of items) new Set(cellsOf(item)).forEach((cell) => found[cell]?.push(item));
  return found;
}

function picture(name, svg) {
  const made = element("div", { class: `picture ${name}`, "aria-hidden": true });
  made.innerHTML = svg; // The library wrote it, and escaped its text.
  return made;
}

function spokenClue({ value, direction, text }) {
  return words.directions.has(direction) ? `${value} ${words.directions.get(direction)}` : text;
}

class Board {
  constructor(game) {
    const { puzzle } = game;
    this.game = game;
    this.puzzle = puzzle;
    this.rows = puzzle.rows;
    this.groupsAt = byCell(puzzle, puzzle.groups, (group) => group);
    this.sumsAt = byCell(puzzle, puzzle.sums, (sum) => sum.cells);
    this.cluesAt = byCell(puzzle, puzzle.clues, (clue) => clue.cells);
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
    grid.replaceChildren(picture("under", puzzle.under), ...top, ...rows, picture("over", puzzle.over));
    for (const name of ["rows", "cols", "margin", "inset"]) {
      grid.style.setProperty(`--${name}`, puzzle[name]);
    }
    grid.style.setProperty("--per-line", Math.ceil(Math.sqrt(puzzle.symbols.length)));
  }

  position(cell) {
    return [Math.floor(cell / this.puzzle.cols), cell % this.puzzle.cols];
  }

  makeCell(square, cell) {
    const [row, col] = this.position(cell);
    const made = element("div", { role: "gridcell", class: "cell", "data-cell": cell });
    if (square !== 0) made.setAttribute("aria-readonly", true);
    if (square !== null) {
      made.classList.toggle("given", square > 0);
      made.append(element("span", { class: "entry" }), element("span", { class: "marks" }));
      return made;
    }
    made.classList.add("block");
    const spoken = this.cluesAt[cell].map(spokenClue).join(", ");
    made.setAttribute("aria-label", `${words.place(row + 1, col + 1)}: ${spoken || words.block}`);
    return made;
  }

  draw(selected, hint) {
    const { entries, marks, flagged } = this.game.state;
    const { symbols } = this.puzzle;
    const related = new Set(this.groupsAt[selected].flat());
    const playing = !this.game.isSolved;
    this.cells.forEach((shown, cell) => {
      if (shown.classList.contains("block")) return;
      const [row, col] = this.position(cell);
      const states = {
        selected: playing && cell === selected,
        related: playing && related.has(cell),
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
        ...this.cluesAt[cell].map(spokenClue),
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
      if (this.puzzle.squares[next] !== null) return next;
    }
  }
}
