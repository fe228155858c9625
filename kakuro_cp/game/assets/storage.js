// The browser's storage. It can be switched off or full, so `write` says whether it worked.

const storage = {
  text(key) {
    try {
      return localStorage.getItem(`kakuro-cp:${key}`);
    } catch {
      return null;
    }
  },
  read(key) {
    try {
      return JSON.parse(this.text(key));
    } catch {
      return null;
    }
  },
  // Writing `undefined` removes the key.
  write(key, value) {
    try {
      if (value === undefined) localStorage.removeItem(`kakuro-cp:${key}`);
      else localStorage.setItem(`kakuro-cp:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

// The puzzles in progress at this file's path, kept whole in case a new game replaces the file.
const shelf = {
  key: `shelf:${location.pathname}`,
  ids() {
    const ids = storage.read(this.key);
    return Array.isArray(ids) ? ids : [];
  },
  puzzles() {
    const kept = this.ids().map((id) => storage.read(`${this.key}:${id}`));
    return kept.filter((item) => item?.version === SAVE_VERSION).map((item) => item.puzzle);
  },
  update({ puzzle, isInProgress }) {
    // A file named after its puzzles is only ever replaced by the same ones.
    if (location.pathname.endsWith(`/${page.file}`)) return;
    if (this.ids().includes(puzzle.id) === isInProgress) return;
    const item = isInProgress ? { version: SAVE_VERSION, puzzle } : undefined;
    if (!storage.write(`${this.key}:${puzzle.id}`, item)) return;
    const others = this.ids().filter((id) => id !== puzzle.id);
    storage.write(this.key, isInProgress ? [...others, puzzle.id] : others);
  },
};
