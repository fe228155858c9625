// What the page can deduce by itself, for a board that the stored hints did not foresee.
// A step has `cells`, the `masks` of their candidates, and may have `struck` and `place`.
// A finder takes a sheet, and returns a step or nothing.

const MOST_SUMS_LISTED = 6;
const MOST_CELLS_NAMED = 5;

function isStraight({ cols }, cells) {
  const places = cells.map((cell) => [Math.floor(cell / cols), cell % cols]);
  const along = (a, b) => new Set(places.map(([row, col]) => a * row + b * col)).size === 1;
  return along(1, 0) || along(0, 1) || along(1, 1) || along(1, -1);
}

// The digits placed and the candidates left. A digit is struck from the cells that see it.
class Sheet {
  constructor(logic, digits, masks) {
    Object.assign(this, { logic, digits: [...digits], masks: [...masks] });
  }

  copy() {
    return new Sheet(this.logic, this.digits, this.masks);
  }

  // Returns the cells that changed.
  apply({ struck = [], place }) {
    const lost = [...struck];
    if (place) {
      const [cell, digit] = place;
      this.digits[cell] = digit;
      lost.push([cell, -1], ...this.logic.peers(cell).map((peer) => [peer, 1 << digit]));
    }
    const changes = lost.filter(([cell, mask]) => this.masks[cell] & mask);
    for (const [cell, mask] of changes) this.masks[cell] &= ~mask;
    return changes.map(([cell]) => cell);
  }

  open(group) {
    return group.cells.filter((cell) => !this.digits[cell]);
  }

  held(group) {
    return maskOf(group.cells.map((cell) => this.digits[cell])) & ~1;
  }

  step(technique, text, cells, outcome) {
    return { technique, text, cells, masks: cells.map((cell) => this.masks[cell]), ...outcome };
  }
}

// For each cell, the candidates that take part in some way of placing one of the combinations.
function supported(masks, combinations) {
  const [kept, known] = [masks.map(() => 0), new Map()];
  const fills = (index, left) => {
    if (!left) return true;
    if (known.has(left)) return known.get(left);
    let good = 0;
    for (let bits = masks[index] & left; bits; bits &= bits - 1) {
      if (fills(index + 1, left ^ (bits & -bits))) good |= bits & -bits;
    }
    kept[index] |= good;
    known.set(left, good > 0);
    return good > 0;
  };
  combinations.forEach((combination) => fills(0, combination));
  return kept;
}

class Logic {
  constructor(puzzle) {
    this.puzzle = puzzle;
    const sums = new Map(puzzle.sums.map((sum) => [sum.group, sum]));
    this.groups = puzzle.groups.map((cells, index) => {
      const digits = cells.reduce((all, cell) => all | puzzle.domains[cell], 0);
      const isHouse = !sums.has(index) && cells.length === bitsOf(digits).length;
      return { cells, digits, isHouse, name: puzzle.groupNames[language][index], sum: sums.get(index) };
    });
    this.rules = rulesOf(puzzle);
    this.rulesAt = byCell(puzzle, this.rules, (rule) => rule.cells);
    this.groupsAt = byCell(puzzle, this.groups, (group) => group.cells);
    this.name = (cell) => cellName(puzzle, cell);
    this.symbol = (digit) => puzzle.symbols[digit - 1];
    this.named = (cell, digit) => ({ cell: this.name(cell), digit: this.symbol(digit) });
  }

  peers(cell) {
    return this.groupsAt[cell].flatMap((group) => group.cells);
  }

  constraintsOn(cells) {
    return [...new Set(cells.flatMap((cell) => [...this.groupsAt[cell], ...this.rulesAt[cell]]))];
  }

  // Such as "r1c2 cannot be 4 or 7; r1c3 cannot be 4".
  losses(struck) {
    const loss = ([cell, mask]) => words.loss({ cell: this.name(cell), digits: either(bitsOf(mask).map(this.symbol)) });
    return struck.map(loss).join(words.between);
  }

  sheet(digits) {
    const sheet = new Sheet(this, digits, this.puzzle.domains);
    digits.forEach((digit, cell) => digit && sheet.apply({ place: [cell, digit] }));
    return sheet;
  }

  // The finders that place a digit in a cell, the plainest first.
  singles(cell) {
    const inGroups = this.groupsAt[cell].map((group) => (sheet) => this.onlyPlace(sheet, group, cell));
    return [...inGroups, (sheet) => this.onlyCandidate(sheet, cell)];
  }

  onlyCandidate(sheet, cell) {
    const mask = sheet.masks[cell];
    if (!mask || mask & (mask - 1)) return null;
    const [digit] = bitsOf(mask);
    const text = words.onlyCandidate(this.named(cell, digit));
    return sheet.step("naked single", text, [cell], { place: [cell, digit] });
  }

  onlyPlace(sheet, group, cell) {
    const others = sheet.open(group).filter((other) => other !== cell);
    if (!group.isHouse && (!group.sum || others.length)) return null;
    const mask = group.sum
      ? maskOf([Math.min(30, Math.max(0, this.rest(sheet, group)))])
      : others.reduce((left, other) => left & ~sheet.masks[other], -1);
    if (!(mask & sheet.masks[cell])) return null;
    const [digit] = bitsOf(mask & sheet.masks[cell]);
    const say = group.sum ? words.lastCell : words.onlyPlace;
    const text = say({ group: group.name, ...this.named(cell, digit) });
    const shape = isStraight(this.puzzle, group.cells) ? "line" : "box";
    const technique = group.sum ? "last cell" : `hidden single in a ${shape}`;
    return sheet.step(technique, text, group.cells, { place: [cell, digit] });
  }

  rest(sheet, group) {
    return group.cells.reduce((rest, cell) => rest - sheet.digits[cell], group.sum.total);
  }

  // What a sum's open cells may hold, and the finished sums whose combinations it may not repeat.
  options(sheet, group) {
    const [held, { sum }] = [sheet.held(group), group];
    const fitting = sum.combinations.map(maskOf).filter((mask) => (mask & held) === held);
    const rivals = (sum.rules.length ? this.groups : []).filter(
      (other) =>
        other !== group &&
        other.sum?.total === sum.total &&
        shareARule(sum, other.sum) &&
        !sheet.open(other).length &&
        fitting.includes(sheet.held(other)),
    );
    const free = fitting.filter((mask) => rivals.every((other) => sheet.held(other) !== mask));
    return {
      options: free.map((mask) => mask & ~held),
      cells: [group, ...rivals].flatMap(({ cells }) => cells),
      preface: rivals.map((other) => words.taken({ group: other.name })).join(""),
    };
  }

  narrow(sheet, constraint, closely) {
    return constraint.parts ? this.narrowByRule(sheet, constraint, closely) : this.narrowSum(sheet, constraint, closely);
  }

  leftBy(sheet, rule) {
    return propagated(rule, rule.cells.map((cell) => (sheet.digits[cell] ? 1 << sheet.digits[cell] : sheet.masks[cell])));
  }

  // A rule with more than two empty cells is read only `closely`.
  narrowByRule(sheet, rule, closely) {
    const isSimple = sheet.open(rule).length <= 2;
    const left = (isSimple || closely) && this.leftBy(sheet, rule);
    if (!left) return null;
    const lost = rule.cells.map((cell, i) => [cell, sheet.masks[cell] & ~left[i]]).filter(([, mask]) => mask);
    const struck = lost.slice(0, MOST_CELLS_NAMED);
    if (!struck.length) return null;
    const text = words.byRule({ rule: rule.name, losses: this.losses(struck) });
    return sheet.step(isSimple ? "simple rule" : "wide rule", text, rule.cells, { struck });
  }

  // Strikes the digits that are in no combination or, if `closely`, that leave the others no way.
  narrowSum(sheet, group, closely) {
    const open = sheet.open(group);
    if (!group.sum || open.length < 2) return null;
    const { options, cells, preface } = this.options(sheet, group);
    const masks = open.map((cell) => sheet.masks[cell]);
    const used = options.reduce((all, mask) => all | mask, 0);
    const kept = closely ? supported(masks, options) : masks.map(() => used);
    const lost = open.map((cell, i) => [cell, masks[i] & ~kept[i]]).filter(([, mask]) => mask);
    if (!lost.length) return null;
    const struck = closely ? lost.slice(0, 1) : lost;
    const digits = bitsOf(struck.reduce((all, [, mask]) => all | mask, 0)).map(this.symbol);
    const sums = options.map((mask) => sumText(this.puzzle, bitsOf(mask)));
    const say = sums.length && sums.length <= MOST_SUMS_LISTED ? words.needsOneOf : words.needs;
    const needs = say({ group: group.name, rest: this.rest(sheet, group), count: open.length, sums: either(sums) });
    const so = (closely ? words.noWay : words.unused)({ cell: this.name(lost[0][0]), digits: either(digits) });
    const technique = closely ? "run consistency" : "unused digits";
    return sheet.step(technique, `${preface}${needs} ${so}`, cells, { struck });
  }

  deadEnd(sheet, group) {
    const open = sheet.open(group);
    const end = (text, cells) => sheet.step("dead end", text, cells, { isDeadEnd: true });
    const bare = open.find((cell) => !sheet.masks[cell]);
    if (bare !== undefined) return end(words.noCandidate({ cell: this.name(bare) }), [bare]);
    if (group.parts) return this.leftBy(sheet, group) ? null : end(words.noRule({ rule: group.name }), group.cells);
    const masks = open.map((cell) => sheet.masks[cell]);
    if (group.sum) {
      const { options, cells, preface } = this.options(sheet, group);
      const fits = open.length ? supported(masks, options)[0] : options.length;
      return fits ? null : end(preface + words.noFilling({ group: group.name }), cells);
    }
    const present = masks.reduce((all, mask) => all | mask, sheet.held(group));
    const [lacking] = bitsOf(group.digits & ~present);
    if (!group.isHouse || !lacking) return null;
    return end(words.noPlace({ group: group.name, digit: this.symbol(lacking) }), group.cells);
  }

  // Supposes a digit, and follows what that forces until the grid breaks.
  refute(sheet, cell, digit, mostLinks) {
    const supposed = sheet.copy();
    supposed.apply({ place: [cell, digit] });
    const [trial, trail, pending] = [supposed.copy(), [], new Set()];
    const touch = (cells) => this.constraintsOn(cells).forEach((each) => pending.add(each));
    touch([cell, ...this.peers(cell)].filter((peer) => trial.masks[peer] !== sheet.masks[peer]));
    for (const group of pending) {
      pending.delete(group);
      const link = firstFound(trial, [
        (s) => this.deadEnd(s, group),
        ...trial.open(group).map((c) => (s) => this.onlyCandidate(s, c)),
        ...trial.open(group).map((c) => (s) => this.onlyPlace(s, group, c)),
        (s) => this.narrow(s, group, true),
      ]);
      if (!link) continue;
      if (trail.push(link) > mostLinks) return null;
      if (link.isDeadEnd) {
        const text = words.refuted(this.named(cell, digit));
        const outcome = { struck: [[cell, 1 << digit]], trail, supposed, supposes: [cell, digit] };
        return sheet.step("contradiction", text, [cell], outcome);
      }
      touch(trial.apply(link));
    }
    return null;
  }
}

// The step remembers its finder, so that it can be tried again on another sheet.
function firstFound(sheet, finders) {
  for (const find of finders) {
    const step = find(sheet);
    if (step) return { ...step, find };
  }
  return null;
}
