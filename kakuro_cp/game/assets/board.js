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
  made.querySelectorAll("svg > *").forEach(suitToTheDark);
  return made;
}

// On dark paper a kind's own colours keep their hue, and swap light for dark.
function suitToTheDark(shape) {
  for (const paint of ["fill", "stroke"]) {
    const colour = shape.getAttribute(paint);
    if (!colour || colour === "none" || colour.startsWith("var(") || shape.matches("rect")) continue;
    shape.style[paint] = `light-dark(${colour}, oklch(from ${colour} calc(1.12 - 0.72 * l) c h))`;
  }
}

function spokenClue({ value, direction, text }) {
  return ["across", "down"].includes(direction) ? `${value} ${words[direction]}` : text;
}

// The pad's rows: a top, a bottom, and pairs at the sides. The middle of the cell stays free, so
// that a click there only chooses it.
function aroundTheEdge(keys) {
  const left = [...keys];
  const isLarge = keys.length > 12; // Its last numbers have two digits, and need wider keys.
  const pairs = isLarge ? Math.ceil(keys.length / 4) - 1 : Number(keys.length > 6);
  const top = left.splice(0, Math.floor(keys.length / 2) - pairs + isLarge);
  const sides = Array.from({ length: pairs }, () => element("div", { class: "sides" }, ...left.splice(0, 2)));
  return [element("div", {}, ...top), element("span", {}, ...sides), element("div", {}, ...left)];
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
    this.keys = puzzle.symbols.map((symbol, i) => element("i", { "data-digit": i + 1 }, symbol));
    this.pad = element("div", { id: "pad", "aria-hidden": true }, ...aroundTheEdge(this.keys));

    const numbers = (length) => Array.from({ length }, (_, i) => element("span", {}, i + 1));
    this.rulers = [numbers(this.rows), numbers(puzzle.cols)];
    byId("row-numbers").replaceChildren(...this.rulers[0]);
    byId("column-numbers").replaceChildren(...this.rulers[1]);
    const rows = Array.from({ length: this.rows }, (_, row) => {
      const cells = this.cells.slice(row * puzzle.cols, (row + 1) * puzzle.cols);
      return element("div", { role: "row" }, ...cells);
    });
    byId("board").replaceChildren(picture("under", puzzle.under), ...rows, picture("over", puzzle.over));
    byId("board").classList.toggle("clued", Boolean(puzzle.clued));
    byId("board").classList.toggle("wide", puzzle.symbols.some((symbol) => symbol.length > 1));
    const { style } = byId("play");
    for (const name of ["rows", "cols", "margin", "inset", "legible"]) {
      style.setProperty(`--${name}`, puzzle[name]);
    }
    style.setProperty("--per-line", Math.ceil(Math.sqrt(puzzle.symbols.length)));
    style.setProperty("--keys", Math.ceil(puzzle.symbols.length / Math.ceil(puzzle.symbols.length / 9)));
    style.removeProperty("--zoomed");
    byId("scroller").scrollTo(0, 0);
  }

  reveal(cell) {
    this.cells[cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  isInView(cell) {
    const [shown, frame] = [this.cells[cell], byId("scroller")].map((each) => each.getBoundingClientRect());
    const corner = byId("corner").getBoundingClientRect();
    return shown.right > corner.right && shown.left < frame.right && shown.bottom > corner.bottom && shown.top < frame.bottom;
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
    made.setAttribute("aria-label", `${words.place({ row: row + 1, col: col + 1 })}: ${spoken || words.block}`);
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
        goal: hint?.goal === cell,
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
      const spoken = `${words.place({ row: row + 1, col: col + 1 })}: ${label.filter(Boolean).join(", ")}`;
      if (spoken === shown.getAttribute("aria-label")) return;
      shown.setAttribute("aria-label", spoken);
      shown.querySelector(".entry").textContent = entry;
      const notes = noted.some(Boolean) ? noted.map((symbol) => element("i", {}, symbol)) : [];
      shown.querySelector(".marks").replaceChildren(...notes);
    });
    this.position(selected).forEach((place, axis) => {
      this.rulers[axis].forEach((number, i) => number.classList.toggle("current", playing && i === place));
    });
    if (selected !== this.revealed) this.reveal((this.revealed = selected));
  }

  // A filled cell has no pad, so that its digit shows and a click only selects it.
  showPad(cell) {
    const { entries, marks } = this.game.state;
    if (!this.game.isEditable(cell) || entries[cell]) return this.hidePad();
    this.keys.forEach((key, i) => key.classList.toggle("noted", (marks[cell] >> (i + 1)) & 1));
    if (this.pad.parentNode !== this.cells[cell]) this.cells[cell].append(this.pad);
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
