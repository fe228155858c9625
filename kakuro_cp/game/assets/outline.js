// The steps that a player counts. A frame shows one deduction, and a step spans one or more frames.

const MOST_STEPS = 25;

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
    return [...frames, { ...step, cells, masks, supposed: [], links: links.length }];
  });
}

// Each step is a list of frames. Those that narrow one run, cage or line are always joined. If
// there are still too many, the longest contradictions become one step each, and then neighbours.
function outlineOf(frames, logic) {
  const narrows = (frame) => frame.struck?.length && !frame.links;
  const steps = [];
  for (const frame of frames) {
    const joined = [...(steps.at(-1) ?? []), frame];
    if (joined[1] && joined.every(narrows) && groupOf(joined, logic)) steps.pop();
    else joined.splice(0, joined.length - 1);
    steps.push(joined);
  }
  const join = (from, to) => steps.splice(from, to - from + 1, steps.slice(from, to + 1).flat());
  const stepOf = (frame) => steps.findIndex((step) => step.includes(frame));
  for (const end of frames.filter(({ links }) => links).sort((a, b) => b.links - a.links)) {
    if (steps.length > MOST_STEPS) join(stepOf(frames[frames.indexOf(end) - end.links]), stepOf(end));
  }
  while (steps.length > MOST_STEPS) {
    // The last step places the digit, and stays apart.
    const sizes = steps.slice(0, -2).map((step, index) => step.length + steps[index + 1].length);
    const smallest = sizes.indexOf(Math.min(...sizes));
    join(smallest, smallest + 1);
  }
  return steps;
}

// The one that they are all about. A frame within a cage is about the cage, and not its box.
function groupOf(frames, logic) {
  const holders = frames.map(({ cells }) => {
    const groups = logic.groupsAt[cells[0]].filter((group) => cells.every((cell) => group.cells.includes(cell)));
    return groups.some(({ sum }) => sum) ? groups.filter(({ sum }) => sum) : groups;
  });
  return holders[0].find((group) => holders.every((groups) => groups.includes(group)));
}

// One frame for a whole step: the candidates before it, and all that it strikes.
function summaryOf(step, logic) {
  const last = step.at(-1);
  const frames = step.filter(({ supposed }) => supposed.length === last.supposed.length);
  if (frames.length === 1) return last;
  const [masks, struck] = [new Map(), new Map()];
  for (const frame of frames) {
    frame.cells.forEach((cell, i) => masks.has(cell) || masks.set(cell, frame.masks[i]));
    for (const [cell, mask] of frame.struck) struck.set(cell, mask | struck.get(cell));
  }
  const group = !frames.some(({ links }) => links) && groupOf(frames, logic);
  const say = group ? words.joinedIn : words.joined;
  const losses = struck.size > MOST_CELLS_NAMED ? words.manyLosses({ count: struck.size }) : logic.losses([...struck]);
  return {
    techniques: [...new Set(frames.map(({ technique }) => technique))],
    text: say({ group: group?.name, count: frames.length, losses }),
    cells: [...masks.keys()],
    masks: [...masks.values()],
    struck: [...struck],
    supposed: last.supposed,
  };
}
