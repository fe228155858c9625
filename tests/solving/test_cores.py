import pytest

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
from kakuro_cp.solving import portfolio
from kakuro_cp.solving.session import Session
from tests.samples import out_of_budget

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


@pytest.mark.parametrize("stage", ["kernel", "sat"])
@pytest.mark.parametrize(
    ("conflict", "bystander"),
    [([0, 1, 2], 3), ([3, 4, 5], 0), ([6, 7], 3), ([7, equals(0, 2)], equals(4, 1))],
)
def test_a_core_has_only_the_assumptions_that_were_used(stage, conflict, bystander, monkeypatch):
    if stage == "sat":
        monkeypatch.setattr(Session, "kernel_search", out_of_budget)
        monkeypatch.setattr(portfolio, "counting_argument", lambda model: None)
    with Session(MODEL, switches={index: [index] for index in SWITCHES}) as session:
        assert session.ask([bystander, *conflict], core=True) == ([], True, conflict)
        for spared in conflict:
            assert session.ask(
                [bystander, *(each for each in conflict if each != spared)]
            ).solutions
