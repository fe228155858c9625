// The rule of 45: an area of whole houses has a known total, and so have the few cells that its
// cages leave over or stick out by. The areas come from reasoning/areas.py.

const MOST_LEFT_OVER = 4;

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// The smallest first. Only a new digit changes them.
function leftoversOn(sheet) {
  const { groups, puzzle } = sheet.logic;
  const cages = [];
  for (const group of groups.filter(({ sum }) => sum)) {
    if (!cages.some(({ cells }) => cells.some((cell) => group.cells.includes(cell)))) cages.push(group);
  }
  // A puzzle that an earlier release put on the shelf has no areas.
  const areas = (puzzle.areas ?? []).map((houses) => houses.map((index) => groups[index]));
  const found = areas.flatMap((houses) => leftoversOf(sheet, houses, cages));
  const distinct = new Map(found.reverse().map((leftover) => [leftover.cells.join(), leftover]));
  return [...distinct.values()].sort((a, b) => a.cells.length - b.cells.length || a.houses.length - b.houses.length);
}

function leftoversOf(sheet, houses, cages) {
  const openIn = (groups) => groups.flatMap((group) => sheet.open(group));
  const without = (cells, others) => cells.filter((cell) => !others.includes(cell)).sort((a, b) => a - b);
  const inside = openIn(houses);
  const total = sumOf(houses.flatMap((house) => bitsOf(house.digits & ~sheet.held(house))));
  const leftover = (counted, cells, sign) => {
    if (!counted.length || !cells.length || cells.length > MOST_LEFT_OVER) return [];
    const caged = sumOf(counted.map((cage) => sheet.logic.rest(sheet, cage)));
    const rest = sign * (total - caged);
    const area = listed(houses.map(({ name }) => name));
    const say = sign > 0 ? words.innies : words.outies;
    const text = say({ area, total, caged, count: counted.length, rest, cells: listed(cells.map(sheet.logic.name)) });
    return [{ houses, cells, rest, text, grounds: [...new Set([...inside, ...cells])] }];
  };
  const meeting = cages.filter((cage) => sheet.open(cage).some((cell) => inside.includes(cell)));
  const within = meeting.filter((cage) => sheet.open(cage).every((cell) => inside.includes(cell)));
  const isCovered = !without(inside, openIn(meeting)).length;
  return [
    ...leftover(within, without(inside, openIn(within)), 1),
    ...(isCovered ? leftover(meeting, without(openIn(meeting), inside), -1) : []),
  ];
}

// Places the one cell left over, or strikes what the few cannot hold. They may repeat a digit.
function byLeftover(sheet, { houses, cells, rest, text, grounds }) {
  const { logic } = sheet;
  const wide = houses.length > 1 ? "wide " : "";
  if (cells.length === 1) return sheet.step(`${wide}rule of 45`, text, grounds, { place: [cells[0], rest] });
  const peers = cells.map((cell) => logic.peers(cell));
  const kept = cells.map(() => 0);
  const fill = (way, left) => {
    const index = way.length;
    if (index === cells.length) return way.forEach((digit, i) => (kept[i] |= 1 << digit));
    const fits = (digit) => (index === cells.length - 1 ? digit === left : digit < left);
    for (const digit of bitsOf(sheet.masks[cells[index]]).filter(fits)) {
      if (way.every((other, i) => other !== digit || !peers[index].includes(cells[i]))) fill([...way, digit], left - digit);
    }
  };
  fill([], rest);
  const struck = cells.map((cell, i) => [cell, sheet.masks[cell] & ~kept[i]]).filter(([, mask]) => mask);
  if (!struck.length) return null;
  const so = words.hence({ losses: logic.losses(struck) });
  return sheet.step(`${wide}innies and outies`, `${text} ${so}`, grounds, { struck });
}
