from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from kakuro_cp.masks import mask_of
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum
from kakuro_cp.presolve.runs import clue_table, narrow
from kakuro_cp.presolve.sums import SumNetwork
from tests.strategies import kakuros


@settings(max_examples=300)
@given(st.lists(st.sets(st.integers(1, 9), min_size=1), min_size=1, max_size=5), st.data())
def test_a_run_keeps_exactly_the_digits_of_its_fillings(domains, data):
    total = sum(data.draw(st.sampled_from(sorted(digits))) for digits in domains)
    fillings = [f for f in product(*domains) if sum(f) == total and len(set(f)) == len(f)]
    masks = list(map(mask_of, domains))
    run = DistinctSum(range(len(masks)), total, "the run")
    broken = SumNetwork([run], masks).settle(Meter())
    if fillings:
        assert (broken, masks) == (None, list(map(mask_of, zip(*fillings))))
    else:
        assert broken == run


@given(kakuros(5, 5, most_open=30))
def test_crossing_runs_reach_the_fixed_point_of_plain_repetition(puzzle):
    model = puzzle.model()
    sums = [c for c in model.constraints if isinstance(c, DistinctSum)]
    expected, before = list(model.domains), None
    while expected != before and all(expected):
        before = expected.copy()
        for variables, total, *_ in sums:
            family = clue_table(len(variables), total)[0]
            narrowed = narrow(family, [expected[v] for v in variables]) or [0]
            for variable, domain in zip(variables, narrowed):
                expected[variable] = domain
    broken = SumNetwork(sums, domains := list(model.domains)).settle(Meter())
    assert (None if broken else domains) == (expected if all(expected) else None)
