// One game: its entries, its score, and its place in the browser's storage. No drawing here.

const BASE_POINTS = { easy: 1000, medium: 2000, hard: 3000, expert: 5000 };
const PENALTIES = { errors: 50, missing: 30, hint: 100 };
const SECONDS_THAT_HALVE = 1800;
const SAVE_VERSION = 2;

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.open = [...puzzle.squares.keys()].filter((cell) => puzzle.squares[cell] === 0);
    this.state = this.fresh();
    this.playedAt = 0;
    this.isUnsaved = false;
    this.stored = null; // The saved text that this state came from, or was last written as.
    this.savedMoves = null; // What `moves` gave at that time.
    this.adopt(this.formerGame());
    this.load();
  }

  // Takes in what another tab has saved, and returns whether that was more than the time.
  load() {
    const { id } = this.puzzle;
    const text = storage.text(`game:${id}`);
    const changed = text !== this.stored && this.adopt(storage.read(`game:${id}`));
    this.stored = text;
    const clock = storage.read(`clock:${id}`);
    const isNews = changed || clock?.at > this.playedAt;
    if (isNews && Number.isFinite(clock?.seconds) && !this.isSolved) {
      [this.state.seconds, this.playedAt] = [clock.seconds, clock.at];
    }
    if (changed || !this.savedMoves) this.savedMoves = this.moves();
    return changed;
  }

  // Version 1 lacks some fields, which start as in a fresh game.
  adopt(saved) {
    const state = { ...this.fresh(), ...saved, version: SAVE_VERSION };
    const fits = this.fits(saved) && this.fits(state);
    if (fits) this.state = state;
    return fits;
  }

  // A game saved by release 63f9642, in our cell numbers. That release stored no `puzzle`, so a
  // game that has one belongs to a newer puzzle with the same id.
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
      future: [], // The same, before each undo.
      best: null, // The best score of the rounds before this one.
      flagged: [], // Wrong entries that the player has paid to see.
      exposed: [], // [cell, entry] for those that have been changed since, and may come back.
      paid: [], // The helps that are free to repeat until the next move.
      paused: false,
      seconds: 0,
      used: { errors: 0, missing: 0, hint: 0 },
    };
  }

  fits(saved, size = this.puzzle.squares.length) {
    const numbers = (list, length) =>
      Array.isArray(list) && list.length === (length ?? list.length) && list.every(Number.isFinite);
    const lists = (all, length) => Array.isArray(all) && all.every((list) => numbers(list, length));
    return (
      [1, SAVE_VERSION].includes(saved?.version) &&
      numbers(saved.entries, size) &&
      numbers(saved.marks, size) &&
      numbers(saved.flagged) &&
      numbers([saved.seconds, ...Object.keys(PENALTIES).map((help) => saved.used?.[help])]) &&
      Array.isArray(saved.paid) &&
      numbers([saved.best ?? 0]) &&
      [saved.history, saved.future ?? []].every((moves) => lists(moves, 3)) &&
      lists(saved.exposed ?? [], 2)
    );
  }

  moves() {
    return JSON.stringify({ ...this.state, seconds: 0 });
  }

  // Only a change is written, so that an idle tab cannot overwrite the move of a busy one.
  save() {
    const { id } = this.puzzle;
    if (this.moves() === this.savedMoves && !this.isUnsaved) return;
    const saved = { ...this.state, puzzle: id };
    this.isUnsaved = !storage.write(`game:${id}`, saved);
    if (this.isUnsaved) return;
    [this.stored, this.savedMoves] = [JSON.stringify(saved), this.moves()];
    shelf.update(this);
  }

  // The clock is stored apart from the moves. Time that another window has counted is left out.
  addTime(seconds, now) {
    const uncounted = now < this.playedAt ? seconds : (now - this.playedAt) / 1000;
    this.state.seconds += Math.min(seconds, uncounted);
    this.playedAt = now;
    storage.write(`clock:${this.puzzle.id}`, { seconds: this.state.seconds, at: now });
  }

  restart() {
    this.state = { ...this.fresh(), best: this.best };
    this.addTime(0, Date.now());
  }

  get best() {
    return this.isSolved ? Math.max(this.state.best, this.score().total) : this.state.best;
  }

  get isInProgress() {
    const { history, future, used } = this.state;
    return !this.isSolved && [history.length, future.length, ...Object.values(used)].some(Boolean);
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
    this.state.future = [];
    this.set(cell, entry, marks);
    return true;
  }

  undo() {
    return this.travel(this.state.history, this.state.future);
  }

  redo() {
    return this.travel(this.state.future, this.state.history);
  }

  travel(from, to) {
    if (this.isSolved || !from.length) return false;
    const [cell, entry, marks] = from.pop();
    to.push([cell, this.state.entries[cell], this.state.marks[cell]]);
    this.set(cell, entry, marks);
    return true;
  }

  set(cell, entry, marks) {
    const { state } = this;
    const isExposed = (digit) => state.exposed.some(([other, held]) => other === cell && held === digit);
    if (state.flagged.includes(cell) && !isExposed(state.entries[cell])) state.exposed.push([cell, state.entries[cell]]);
    state.entries[cell] = entry;
    state.marks[cell] = marks;
    state.paid = [];
    state.flagged = state.flagged.filter((other) => other !== cell).concat(isExposed(entry) ? [cell] : []);
  }

  payFor(help) {
    if (this.state.paid.includes(help)) return;
    this.state.paid.push(help);
    this.state.used[help] += 1;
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
