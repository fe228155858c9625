// Choosing a hint that holds on the board as it is, in whatever order the player filled it.
// The stored hints follow one path. A stored step is given only where its cells have exactly the
// candidates that it was worded for, so it cannot argue about a cell that has been filled since.

const NEAREST_CELLS = 120;
const MOST_LINKS = 60;
const MOST_SUPPOSITIONS = 12;

function unpacked([technique, texts, cells, masks, struck, place, ...links], languageIndex, phrases) {
  const whole = (text) => text.replace(/~(.)/gs, (all, code) => phrases?.[code.charCodeAt(0) - 0x100] ?? all);
  const worded = { technique: whole(technique), text: whole(texts[languageIndex]) };
  const step = { ...worded, cells, masks, struck, place: place || null };
  return { ...step, links: links.map((link) => unpacked(link, languageIndex, phrases)) };
}

const holds = (step, sheet) => step.cells.every((cell, i) => sheet.masks[cell] === step.masks[i]);
const finderOf = (step) => (sheet) => (holds(step, sheet) ? step : null);

// The steps that the finders give in turn, up to the one that `ends` the argument.
function replay(start, finders, ends) {
  const [sheet, steps] = [start.copy(), []];
  for (const find of finders) {
    const step = firstFound(sheet, [find]);
    if (!step) continue;
    steps.push(step);
    if (ends(step)) return steps;
    sheet.apply(step);
  }
  return null;
}

function withoutNeedless(start, steps, ends) {
  for (let index = steps.length - 2; index >= 0; index--) {
    const others = steps.filter((_, other) => other !== index).map((step) => step.find);
    steps = replay(start, others, ends) ?? steps;
  }
  return steps;
}

class Hints {
  constructor(puzzle, languageIndex) {
    this.puzzle = puzzle;
    const steps = (hint) => hint.steps.map((step) => unpacked(step, languageIndex, puzzle.phrases));
    this.stored = puzzle.hints.map((hint) => ({ target: hint.target, steps: steps(hint) }));
    this.logic = new Logic(puzzle);
  }

  // The steps to a digit, given the right digits so far. They lead to `goal` if they can.
  steps(digits, goal) {
    const start = this.logic.sheet(digits);
    const left = this.stored.filter(({ target }) => !digits[target]);
    const stored = left.find(({ target }) => target === goal) ?? left[0];
    const cells = this.nearest(start, stored.target);
    const towards = (targets) => this.direct(start, stored, targets) ?? this.derive(start, stored, left, cells, targets);
    const steps = (goal !== undefined && towards([goal])) || towards(cells);
    return (steps ?? [this.searched(start, stored.target)]).map((step) => this.linked(step));
  }

  nearest(sheet, centre) {
    const { cols } = this.puzzle;
    const distance = (cell) =>
      Math.hypot(Math.floor(cell / cols) - Math.floor(centre / cols), (cell % cols) - (centre % cols));
    const open = [...sheet.masks.keys()].filter((cell) => sheet.masks[cell]);
    return open.sort((a, b) => distance(a) - distance(b)).slice(0, NEAREST_CELLS);
  }

  // The steps of the stored hint that still hold, unless a digit can be seen at once.
  direct(start, stored, targets) {
    const steps = replay(start, stored.steps.map(finderOf), (step) => step.place);
    if (steps?.length === 1) return steps;
    const single = firstFound(start, targets.flatMap((cell) => this.logic.singles(cell)));
    return single ? [single] : steps;
  }

  derive(start, stored, hints, cells, targets) {
    const { logic } = this;
    const storedFinders = ({ steps }) =>
      steps.filter(({ place }) => !place || targets.includes(place[0])).map(finderOf);
    const constraints = logic.constraintsOn(cells);
    const narrowing = (closely) => constraints.map((each) => (sheet) => logic.narrow(sheet, each, closely));
    const leftovers = leftoversOn(start);
    const byLeftovers = (isWanted) =>
      leftovers.filter(({ cells }) => isWanted(cells)).map((leftover) => (sheet) => byLeftover(sheet, leftover));
    const finders = [
      ...targets.flatMap((cell) => logic.singles(cell)),
      ...byLeftovers((left) => left.length === 1 && targets.includes(left[0])),
      ...storedFinders(stored),
      ...narrowing(false),
      ...narrowing(true),
      ...byLeftovers((left) => left.length > 1),
      ...hints.filter(({ target }) => cells.includes(target)).flatMap(storedFinders),
    ];
    const struck = stored.steps.flatMap((step) => step.struck.map(([cell]) => cell));
    const suspects = [...new Set([...targets, ...struck])];
    const [sheet, steps] = [start.copy(), []];
    for (let suppositions = 0; suppositions <= MOST_SUPPOSITIONS; ) {
      const step = firstFound(sheet, finders) ?? this.shortestContradiction(sheet, suspects);
      if (!step) break;
      steps.push(step);
      if (step.place) return withoutNeedless(start, steps, ({ place }) => place);
      sheet.apply(step);
      if (step.trail) suppositions++;
    }
    return null;
  }

  // The solution only spares the work of supposing a digit that cannot fail.
  shortestContradiction(sheet, cells) {
    let best = null;
    for (const cell of cells) {
      for (const digit of bitsOf(sheet.masks[cell] & ~(1 << this.puzzle.solution[cell]))) {
        const within = (links) => (s) => this.logic.refute(s, cell, digit, links);
        const step = within(best ? best.trail.length - 1 : MOST_LINKS)(sheet);
        if (step) best = { ...step, find: within(MOST_LINKS) };
      }
    }
    return best;
  }

  searched(sheet, cell) {
    const digit = this.puzzle.solution[cell];
    const text = words.searched(this.logic.named(cell, digit));
    return sheet.step("exhaustive search", text, [cell], { place: [cell, digit] });
  }

  // Gives a contradiction that the page found the links that a stored one has.
  linked(step) {
    if (!step.trail) return step;
    const [cell, digit] = step.supposes;
    const text = words.suppose(this.logic.named(cell, digit));
    const first = { technique: "assumption", text, cells: step.cells, masks: step.masks, place: step.supposes };
    const rest = withoutNeedless(step.supposed, step.trail, (link) => link.isDeadEnd);
    return { ...step, links: [first, ...rest] };
  }
}
