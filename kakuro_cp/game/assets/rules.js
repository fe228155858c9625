// The constraints that are no group of cells, from the data of game/rules.py.
// `values` has the list of values that each variable of a rule may still take. A propagator
// shortens some of those lists, and returns whether its constraint can still hold.

function bitsOf(mask) {
  const digits = [];
  for (let digit = 0; mask >> digit > 0; digit++) if ((mask >> digit) & 1) digits.push(digit);
  return digits;
}

const maskOf = (digits) => digits.reduce((mask, digit) => mask | (1 << digit), 0);

const mayHold = (values, [variable, wanted]) => values[variable].some((value) => wanted.includes(value));
const mustHold = (values, [variable, wanted]) => values[variable].every((value) => wanted.includes(value));

function keep(values, variable, isKept) {
  values[variable] = values[variable].filter(isKept);
  return values[variable].length > 0;
}

const decide = (values, [variable, wanted], truth) =>
  keep(values, variable, (value) => wanted.includes(value) === truth);

const PROPAGATORS = {
  count(values, conditions, low, high) {
    const open = conditions.filter((each) => mayHold(values, each) && !mustHold(values, each));
    const least = conditions.filter((each) => mustHold(values, each)).length;
    const most = least + open.length;
    if (least > high || most < low) return false;
    return (least < high && most > low) || open.every((each) => decide(values, each, most === low));
  },

  linear(values, terms, low, high) {
    const ends = terms.map(([weight, v]) => [weight * values[v][0], weight * values[v].at(-1)]);
    const [smallest, largest] = [Math.min, Math.max].map((end) => ends.map((pair) => end(...pair)));
    const [least, most] = [smallest, largest].map((list) => list.reduce((a, b) => a + b, 0));
    const fits = (term, i) => least - smallest[i] + term <= high && most - largest[i] + term >= low;
    if (least > high || most < low) return false;
    return terms.every(([weight, v], i) => keep(values, v, (value) => fits(weight * value, i)));
  },

  table(values, variables, rows) {
    const left = rows.filter((row) => variables.every((v, i) => values[v].includes(row[i])));
    return left.length && variables.every((v, i) => keep(values, v, (value) => left.some((row) => row[i] === value)));
  },

  different(values, variables) {
    const leaves = (one, i) => variables.every((v, j) => i === j || keep(values, v, (value) => value !== values[one][0]));
    return variables.every((one, i) => values[one].length > 1 || leaves(one, i));
  },

  // A node that cannot be reached from one that is on must be off.
  connected(values, nodes, arcs) {
    const root = nodes.findIndex((on) => !on || mustHold(values, on));
    if (root < 0) return true;
    const reached = new Set([root]);
    const isOpen = (condition) => !condition || mayHold(values, condition);
    for (const node of reached) {
      for (const [other, joined] of arcs[node]) if (isOpen(joined) && isOpen(nodes[other])) reached.add(other);
    }
    return nodes.every((on, node) => reached.has(node) || (on && decide(values, on, false)));
  },
};

// A puzzle that an earlier release put on the shelf has none.
function rulesOf({ modelRules = [], ruleParts }) {
  return modelRules.map(({ names, cells, others, parts }) => ({
    name: names[vocabulary.index],
    cells,
    others,
    parts: ruleParts[parts],
  }));
}

// What a rule leaves of these masks of its cells, or nothing if it cannot hold.
function propagated({ others, parts }, masks) {
  const values = [...masks.map(bitsOf), ...others];
  const size = () => values.reduce((sum, list) => sum + list.length, 0);
  if (masks.includes(0)) return null;
  for (let before = null; before !== size(); ) {
    before = size();
    if (!parts.every(([name, ...data]) => PROPAGATORS[name](values, ...data))) return null;
  }
  return values.slice(0, masks.length).map(maskOf);
}
