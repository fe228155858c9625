// One game: its entries, its score, and its place in the browser's storage. No drawing here.

const BASE_POINTS = { easy: 1000, medium: 2000, hard: 3000, expert: 5000 };
const PENALTIES = { errors: 50, missing: 30, hint: 100 };
const SECONDS_THAT_HALVE = 1800;
const SAVE_VERSION = 1;

// Storage can be switched off or full, and the game then simply goes unsaved.
const storage = {
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`kakuro-cp:${key}`));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`kakuro-cp:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.open = [...puzzle.squares.keys()].filter((cell) => puzzle.squares[cell] === 0);
    this.restart();
    this.load();
  }

  load() {
    const saved = storage.read(`game:${this.puzzle.id}`) ?? this.formerGame();
    if (this.fits(saved)) this.state = saved;
  }

  // A game from release 63f9642, in our cell numbers. One that names its puzzle is another's.
  formerGame() {
    const { former } = this.puzzle;
    const saved = former && storage.read(`game:${former.id}`);
    if (!saved || saved.puzzle || !this.fits(saved, former.cells.at(-1) + 1)) return null;
    const ours = (cell) => former.cells.indexOf(cell);
    return {
      ...saved,
      entries: former.cells.map((cell) => saved.entries[cell]),
      marks: former.cells.map((cell) => saved.marks[cell]),
      history: saved.history.map(([cell, ...before]) => [ours(cell), ...before]),
      flagged: saved.flagged.map(ours),
    };
  }

  fresh() {
    return {
      version: SAVE_VERSION,
      entries: this.puzzle.squares.map((square) => square ?? 0),
      marks: this.puzzle.squares.map(() => 0), // Bit d stands for the digit d.
      history: [], // [cell, entry, marks] before each move.
      flagged: [], // Wrong entries that the player has paid to see.
      paid: [], // The helps that are free to repeat until the next move.
      seconds: 0,
      used: { errors: 0, missing: 0, hint: 0 },
    };
  }

  fits(saved, size = this.puzzle.squares.length) {
    const numbers = (list, length) =>
      Array.isArray(list) && list.length === (length ?? list.length) && list.every(Number.isFinite);
    return (
      saved?.version === SAVE_VERSION &&
      numbers(saved.entries, size) &&
      numbers(saved.marks, size) &&
      numbers(saved.flagged) &&
      numbers([saved.seconds, ...Object.keys(PENALTIES).map((help) => saved.used?.[help])]) &&
      Array.isArray(saved.paid) &&
      Array.isArray(saved.history) &&
      saved.history.every((move) => numbers(move, 3))
    );
  }

  save() {
    const { id } = this.puzzle;
    this.isStored = storage.write(`game:${id}`, { ...this.state, puzzle: id });
  }

  restart() {
    this.state = this.fresh();
  }

  get isSolved() {
    return this.open.every((cell) => this.isRight(cell));
  }

  get isFull() {
    return this.open.every((cell) => this.state.entries[cell]);
  }

  get wrongCells() {
    return this.open.filter((cell) => this.state.entries[cell] && !this.isRight(cell));
  }

  isRight(cell) {
    return this.state.entries[cell] === this.puzzle.solution[cell];
  }

  isEditable(cell) {
    return this.puzzle.squares[cell] === 0 && !this.isSolved;
  }

  // Each move returns whether anything changed.

  place(cell, digit) {
    return this.move(cell, digit, this.state.marks[cell]);
  }

  toggleMark(cell, digit) {
    const { entries, marks } = this.state;
    return this.move(cell, 0, entries[cell] ? marks[cell] | (1 << digit) : marks[cell] ^ (1 << digit));
  }

  // Erasing a digit uncovers the pencil marks beneath it.
  erase(cell) {
    return this.move(cell, 0, this.state.entries[cell] ? this.state.marks[cell] : 0);
  }

  move(cell, entry, marks) {
    const before = [cell, this.state.entries[cell], this.state.marks[cell]];
    if (!this.isEditable(cell) || (entry === before[1] && marks === before[2])) return false;
    this.state.history.push(before);
    this.set(cell, entry, marks);
    return true;
  }

  undo() {
    if (this.isSolved || !this.state.history.length) return false;
    this.set(...this.state.history.pop());
    return true;
  }

  set(cell, entry, marks) {
    this.state.entries[cell] = entry;
    this.state.marks[cell] = marks;
    this.state.paid = [];
    this.state.flagged = this.state.flagged.filter((other) => other !== cell);
  }

  payFor(help) {
    if (this.state.paid.includes(help)) return;
    this.state.paid.push(help);
    this.state.used[help] += 1;
  }

  // Another window may be on the same game, so its moves are taken in before the time is saved.
  addTime(seconds) {
    const [own, moves] = [this.state.seconds, String(this.state.history)];
    if (this.isStored) this.load();
    this.state.seconds = Math.max(this.state.seconds, own + seconds);
    this.save();
    return moves !== String(this.state.history);
  }

  missingDigits() {
    const { entries } = this.state;
    const [unsolved, wrong] = [this.open.filter((cell) => !this.isRight(cell)), this.wrongCells];
    return this.puzzle.symbols.map((symbol, index) => ({
      symbol,
      left: unsolved.filter((cell) => this.puzzle.solution[cell] === index + 1).length,
      wrong: wrong.filter((cell) => entries[cell] === index + 1).length,
    }));
  }

  // Each hint rests only on the digits of those before it, and the player has all of these.
  nextHint() {
    return this.puzzle.hints.find((hint) => !this.isRight(hint.target));
  }

  score() {
    const base = BASE_POINTS[this.puzzle.level];
    const seconds = Math.floor(this.state.seconds);
    const time = Math.round((base * seconds) / (seconds + SECONDS_THAT_HALVE));
    const helps = Object.entries(PENALTIES).map(([help, penalty]) => {
      const count = this.state.used[help];
      return { help, count, points: count * penalty };
    });
    const total = helps.reduce((left, { points }) => left - points, base - time);
    return { base, time, helps, total: Math.max(0, total) };
  }
}
