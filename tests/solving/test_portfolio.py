"""Each stage hands over to the next what it cannot take or cannot finish."""

import logging
from itertools import islice

import pytest

import kakuro_cp as kc
from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.encoders import formula
from kakuro_cp.model import AllDifferent, Clause, Linear, Model, domain, equals
from kakuro_cp.solving.session import Session
from tests.models import Bare
from tests.samples import SMALL, python


@pytest.mark.parametrize("share", [0, 1, 30])
def test_sat_takes_over_without_losing_or_repeating_a_solution(share, monkeypatch):
    def cut_short(*arguments, search=Session.kernel_search):
        yield from islice(search(*arguments), share)
        raise OutOfBudget

    monkeypatch.setattr(Session, "kernel_search", cut_short)
    found = list(kc.solutions(r"\8 . . . \7 . ."))
    assert len(found) == len(set(found)) == 72


def test_what_the_kernel_cannot_take_goes_to_sat():
    wide = Model([1 << 70 | 1 << 3], [Clause([equals(0, 70)], "")])
    heavy = Model([3, 3], [Linear([(2**40, 0), (1, 1)], 2**40, 2**40, "")])
    for model, solution in (wide, (70,)), (heavy, (1, 0)):
        result = kc.solve(Bare(model))
        assert (result.status, result.solution) == ("unique", solution)
        assert result.stats.decided_by == "sat"


def test_what_passes_the_clause_limit_goes_to_cp_sat(monkeypatch):
    monkeypatch.setattr(formula, "MAX_CLAUSES", 10)
    puzzle = Bare(Model([domain(range(40, 44))] * 4, [AllDifferent(range(4), "a group")]))
    result = kc.solve(puzzle)
    assert (result.status, result.stats.decided_by, kc.count(puzzle)) == ("multiple", "cpsat", 24)
    with pytest.raises(kc.PuzzleError, match="limit of 10 clauses"):
        kc.solve(puzzle, backend="sat")


def test_a_wide_sum_goes_to_cp_sat_without_being_encoded():
    terms = [(weight, variable) for variable, weight in enumerate(range(101, 141))]
    result = kc.solve(Bare(Model([domain(range(60))] * 40, [Linear(terms, 99_999, 99_999, "")])))
    assert (result.status, result.stats.decided_by) == ("multiple", "cpsat")


def test_the_stages_are_logged_but_only_on_request(caplog):
    with caplog.at_level(logging.DEBUG, "kakuro_cp"):
        kc.solve(SMALL, backend="sat", presolve=False)
    assert caplog.messages == ["sat: finished, solutions: 1"]
    assert python("-c", f"import kakuro_cp; kakuro_cp.solve({SMALL!r})").stderr == ""
