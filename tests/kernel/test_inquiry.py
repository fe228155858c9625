import pytest

from kakuro_cp.backends.switched import SwitchedSat
from kakuro_cp.meter import Meter
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    domain,
    equals,
)
from kakuro_cp.solving.inquiry import Inquiry

SUMS = [DistinctSum([0, 1], 3, "one"), DistinctSum([2, 3], 3, "another")]
MODEL = Model(
    [domain([1, 2, 3])] * 4 + [domain([1, 2])] * 3,
    [
        *SUMS,
        DistinctCombinations(SUMS, "the rule"),
        *(AllDifferent(pair, "a side of a triangle") for pair in ([4, 5], [5, 6], [4, 6])),
        Linear([(1, 0), (1, 1)], 6, 6, "six"),
        Clause([equals(0, 1)], "first is 1"),
    ],
)
SWITCHES = range(len(MODEL.constraints))


def by_kernel(premises):
    with Inquiry(MODEL, Meter(), {index: [index] for index in SWITCHES}) as inquiry:
        return inquiry.ask(premises)


def by_sat(premises):
    with SwitchedSat(MODEL, SWITCHES, Meter()) as sat:
        return sat.ask(premises, 1, (), Meter())


@pytest.mark.parametrize("ask", [by_kernel, by_sat])
@pytest.mark.parametrize(
    ("conflict", "bystander"),
    [([0, 1, 2], 3), ([3, 4, 5], 0), ([6, 7], 3), ([7, equals(0, 2)], equals(4, 1))],
)
def test_a_refusal_names_the_premises_that_it_used(ask, conflict, bystander):
    assert ask([bystander, *conflict]) == ([], conflict)
    for spared in conflict:
        assert ask([bystander, *(premise for premise in conflict if premise != spared)])[0]
