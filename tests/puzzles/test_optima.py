"""The two puzzles that have an objective."""

from dataclasses import replace
from math import factorial

import pytest
from hypothesis import given

import kakuro_cp as kc
from kakuro_cp.model import Clause, equals
from tests import brute_force, strategies
from tests.samples import cli


def shortened(flea, seed, most):
    found = []
    for values in filter(None, flea.better_starts(seed)):
        found.append(values)
        if len(flea.decode(values)) <= most:
            break
    return found


@pytest.mark.parametrize(("modulus", "most"), [(1, 1), (6, 9), (12, 19), (14, 21), (16, 28)])
def test_the_local_search_gives_ever_shorter_sequences_that_fit_the_model(modulus, most):
    flea = kc.Flea(modulus)
    found, model = shortened(flea, 0, most), flea.model().with_symmetry_broken()
    lengths = [len(flea.decode(values)) for values in found]
    assert lengths == sorted(set(lengths), reverse=True) and lengths[-1] <= most
    for values in found:
        assert flea.check(flea.decode(values)) == []
        assert all(any(m >> values[v] & 1 for v, m in c.conditions) for c in model.constraints)


def test_a_seed_fixes_the_sequences():
    assert shortened(kc.Flea(12), 1, 20) == shortened(kc.Flea(12), 1, 20)
    assert shortened(kc.Flea(12), 1, 20) != shortened(kc.Flea(12), 2, 20)


def test_a_verdict_speaks_of_tries_or_of_volume():
    assert "fewer than 6 tries" in kc.solve(kc.Flea(4)).reason
    assert "a volume below 6" in kc.solve(kc.BarViews([3, 1], [3, 2]), backend="sat").reason
    assert "the number of tries, " in kc.solve(kc.Flea(8), prove=False).reason


def test_a_failed_sequence_shows_a_flea_that_escapes():
    (violation,) = kc.check(kc.Flea(4), [0, 1, 2])
    assert violation.message.endswith("such as (0, 1), from which it lands on 1 2 3")
    assert "one escapes" in kc.to_svg(kc.Flea(4), [0, 1, 2])
    assert "one escapes" not in kc.to_svg(kc.solve(kc.Flea(4)))


@given(strategies.bar_views() | strategies.fleas())
def test_count_agrees_with_brute_force(puzzle):
    assert kc.count(puzzle) == len(brute_force.solutions(puzzle))


def test_least_solids_are_counted_without_listing_them():
    assert kc.count(kc.BarViews([5] * 8, [5] * 8)) == 40_320
    assert kc.count(kc.BarViews([5] * 40, [5] * 40)) == factorial(40)
    assert kc.count(kc.BarViews([5] * 8, [5] * 8), 7) == 7
    run = cli("count", "-", stdin=kc.dumps(kc.BarViews([2] + [1] * 1999, [2] * 200)))
    assert run.exit_code == 0 and len(run.stdout) > 4_300


def test_a_subclass_with_its_own_model_is_not_counted_by_the_formula():
    class Cornered(kc.BarViews):
        def model(self):
            model = super().model()
            return replace(model, constraints=[*model.constraints, Clause([equals(2, 1)], "")])

    assert kc.count(Cornered([1] * 3, [1] * 3)) == 2
    assert kc.solve(Cornered([1] * 3, [1] * 3)).solution[0] == (0, 0, 1)
