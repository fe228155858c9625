"""The changes of two crossing sums that leave an ambiguous puzzle one solution.

One sum can seldom change alone, as the sums of both directions add up the same cells.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import combinations, product

from kakuro_cp.diagnosis.assumptions import Assumptions
from kakuro_cp.diagnosis.repairs import PairChange
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum, Model
from kakuro_cp.model.conditions import Domains, sum_bounds
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.solving.counting import excess, regions

Pair = tuple[int, int]

# A puzzle that needs more guesses than this to prove is beyond any player.
_GUESSES = 2000
# A very open draft has countless trials, all in vain. A trial costs a unit for each variable.
_BUDGET, _COST_OF_A_GUESS = 6_000_000, 30


def pair_changes(
    puzzle: PencilPuzzle, model: Model, varying: Set[int], meter: Meter
) -> Iterator[PairChange]:
    """The sums that have `varying` variables are tried first."""
    if not any(type(each) is DistinctSum and each.direction for each in model.constraints):
        return
    assumptions = Assumptions(puzzle)
    found = ((switch, assumptions.sum_of(switch)) for switch in assumptions.switches)
    sums = {switch: run for switch, run in found if run and run.direction}
    pairs = sorted(
        _crossing(sums), key=lambda pair: sum(varying.isdisjoint(sums[s].variables) for s in pair)
    )
    with assumptions.session(meter) as session:
        givens = session.domains_under([*assumptions.statements])
        slack = _slack(sums, assumptions)
        spent = -_COST_OF_A_GUESS * meter.decisions
        for first, second in pairs:
            left = session.propagate(givens, (first, second)).domains or givens
            spent += len(left)
            clues = _clue(assumptions, first), _clue(assumptions, second)
            totals = _totals(clues[0], sums[first], left), _totals(clues[1], sums[second], left)
            for ours, theirs in product(*totals):
                if spent + _COST_OF_A_GUESS * meter.decisions > _BUDGET:
                    return
                if abs(ours - clues[0].value - theirs + clues[1].value) > slack[first]:
                    continue
                with session.changed_total(first, ours), session.changed_total(second, theirs):
                    solutions, exhausted, _ = session.search(left, budget=_GUESSES)
                spent += len(left)
                if solutions and exhausted:
                    yield PairChange(clues, (ours, theirs), puzzle)


def _crossing(sums: Mapping[int, DistinctSum]) -> dict[Pair, None]:
    through = defaultdict(list)
    for switch, run in sums.items():
        for variable in run.variables:
            through[variable].append(switch)
    pairs = (pair for switches in through.values() for pair in combinations(switches, 2))
    return {(a, b): None for a, b in pairs if sums[a].direction != sums[b].direction}


def _slack(sums: Mapping[int, DistinctSum], assumptions: Assumptions) -> dict[int, int]:
    """By how much the changes of two sums may differ: 0 if both directions cover their region."""
    switches = {run: switch for switch, run in sums.items()}
    slack: dict[int, int] = {}
    for region in regions([*sums.values()], assumptions.model):
        low, high = excess(region, assumptions.model, region[0].direction)
        slack |= {switches[run]: max(-low, high) for run in region}
    return slack


def _clue(assumptions: Assumptions, switch: int) -> Clue:
    clue = assumptions.statements[switch]
    assert isinstance(clue, Clue)
    return clue


def _totals(clue: Clue, run: DistinctSum, domains: Domains) -> list[int]:
    low, high = sum_bounds([(1, variable) for variable in run.variables], domains)
    return [t for t in clue.alternatives if t is not None and low <= t <= high and t != run.total]
