"""A model in the MiniZinc language."""

from collections.abc import Iterable, Iterator
from functools import partial

from kakuro_cp.encoders.listing import Listing, as_range
from kakuro_cp.errors import UnsupportedModelError
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Condition,
    Connected,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Table,
)
from kakuro_cp.model.conditions import Terms
from kakuro_cp.shared.masks import fitting_combinations, highest, is_single, lowest, values_of
from kakuro_cp.shared.words import digit_set

NATIVE = {Clause, AllDifferent, DistinctSum, DistinctCombinations, Linear, Table, Connected}

_comment = "% {}".format
_SUMS = """\
% A set of digits is a number, in which the digit d counts for 2 to the power of d.
function var int: digit_set(array[int] of var int: cells) =
  sum(cell in cells)([pow(2, d) | d in 1..16][cell]);

% The sets of digits that make the total are listed too, which spares the solver much search.
predicate distinct_sum(array[int] of var int: cells, int: total, array[int] of set of int: sets) =
  all_different(cells) :: domain /\\ sum(cells) = total /\\
  let { var index_set(sets): chosen } in
  forall(d in dom_array(cells))(
    exists(cell in cells)(cell = d) <-> chosen in {i | i in index_set(sets) where d in sets[i]}
  );
"""
_ONE_PIECE = """\
% steps[v] is the distance from the first node that is on, or n. In a piece that is cut off, the
% distances push each other up to n, so it fails without a search.
predicate one_piece(
  array[int] of var bool: on, array[int] of int: tail, array[int] of int: head,
  array[int] of var bool: is_open
) =
  let { int: n = length(on); array[1..n] of var 0..n: steps; array[1..n] of var bool: is_later } in
  forall(v in 1..n)(
    (is_later[v] <-> if v = 1 then false else is_later[v - 1] \\/ on[v - 1] endif) /\\
    (on[v] -> steps[v] < n) /\\
    steps[v] = max(n * (not on[v]), min([n * is_later[v]] ++
      [steps[head[a]] + 1 + n * (not is_open[a]) | a in index_set(tail) where tail[a] = v]))
  );
"""


def lines(listing: Listing) -> Iterator[str]:
    yield from listing.heading(_comment)
    yield from ("", 'include "all_different.mzn";', 'include "table.mzn";', "")
    if any(isinstance(part, DistinctSum | DistinctCombinations) for part in listing.constraints):
        yield _SUMS
    if any(isinstance(part, Connected) for part in listing.constraints):
        yield _ONE_PIECE
    for variable, name in listing.names.items():
        yield f"var {_set(listing.domains[variable])}: {name};"
    yield ""
    yield from listing.body(_comment, partial(_constraints, listing))
    yield ""
    goal = f"minimize {_sum(listing, listing.objective)}" if listing.objective else "satisfy"
    if listing.answer:
        goal = f":: int_search({_array(listing, listing.answer)}, dom_w_deg, indomain_min) {goal}"
    yield f"solve {goal};"
    # MiniZinc tells solutions apart by what is printed. An optimum's cost needs every value.
    shown = listing.named(listing.names if listing.objective else listing.answer)
    yield "output ["
    yield from (f'  "{name} = \\({name});\\n",' for name in shown)
    yield "];"


def _constraints(listing: Listing, constraint: Constraint) -> Iterator[str]:
    return (f"constraint {text};" for text in _expressions(listing, constraint))


def _expressions(listing: Listing, constraint: Constraint) -> Iterator[str]:
    match constraint:
        case Clause(conditions):
            yield " \\/ ".join(_condition(listing, *pair) for pair in conditions) or "false"
        case AllDifferent(variables):
            yield f"all_different({_array(listing, variables)}) :: domain"
        case DistinctSum(variables, total):
            masks = fitting_combinations(total, (listing.domains[v] for v in variables))
            sets = ", ".join(map(_members, masks))
            cells = _array(listing, variables)
            yield f"distinct_sum({cells}, {total}, [{sets}])" if masks else "false"
        case DistinctCombinations():
            for group in constraint.alike():
                sets = ", ".join(f"digit_set({_array(listing, run.variables)})" for run in group)
                yield f"all_different([{sets}])"
        case Linear(terms, low, high):
            yield f"{_sum(listing, terms)} " + (f"= {low}" if low == high else f"in {low}..{high}")
        case Table(variables, rows):
            written = " | ".join(", ".join(map(str, row)) for row in rows)
            yield f"table({_array(listing, variables)}, [| {written} |])"
        case Connected(nodes):
            arcs = [(v, *arc) for v, own in enumerate(constraint.arcs) for arc in own]
            tails, heads = [v + 1 for v, _, _ in arcs], [v + 1 for _, v, _ in arcs]
            is_open = _truths(listing, [condition for _, _, condition in arcs])
            yield f"one_piece({_truths(listing, nodes.values())}, {tails}, {heads}, {is_open})"


def _truths(listing: Listing, conditions: Iterable[Condition | None]) -> str:
    def written(variable: int, mask: int) -> str:
        mask &= listing.domains[variable]
        return _condition(listing, variable, mask) if mask else "false"

    return f"[{', '.join(written(*each) if each else 'true' for each in conditions)}]"


def _condition(listing: Listing, variable: int, mask: int) -> str:
    name, others = listing.names[variable], listing.domains[variable] & ~mask
    if is_single(mask):
        return f"{name} = {lowest(mask)}"
    return f"{name} != {lowest(others)}" if is_single(others) else f"{name} in {_set(mask)}"


def _set(mask: int) -> str:
    ends = as_range(mask)
    return f"{ends[0]}..{ends[1]}" if ends else _members(mask)


def _members(mask: int) -> str:
    return digit_set(values_of(mask))


def _array(listing: Listing, variables: Iterable[int]) -> str:
    return f"[{', '.join(listing.named(variables))}]"


def _sum(listing: Listing, terms: Terms) -> str:
    """An array, as a long chain of + would overflow MiniZinc's stack."""
    if sum(abs(weight) * max(1, highest(listing.domains[v])) for weight, v in terms) >= 2**63:
        raise UnsupportedModelError("a weighted sum is too large for MiniZinc's 64-bit integers")
    products = (f"{weight} * " * (weight != 1) + listing.names[v] for weight, v in terms)
    return f"sum([{', '.join(products)}])"
