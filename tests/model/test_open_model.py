"""A user's own constraint and kind get every service, and the builder's helpers are right."""

from dataclasses import dataclass, replace
from itertools import product

import pytest

import kakuro_cp as kc
from kakuro_cp.model import Builder, Connected, Constraint, Count, among
from tests.model.hitori import TWELVE
from tests.models import Bare


@dataclass(frozen=True)
class Product(Constraint):
    variables: tuple[int, ...]
    total: int
    label: str
    clue: object = None

    def holds(self, values):
        first, second = self.variables
        return values[first] * values[second] == self.total


class Products(kc.Sudoku):
    """The first two cells multiply to `total`."""

    total = 12

    def model(self):
        model, rule = super().model(), Product((0, 1), self.total, "the product", "product")
        return replace(model, constraints=[*model.constraints, *[rule] * bool(self.total)])

    def check(self, solution):
        is_broken = self.total and solution[0][0] * solution[0][1] != self.total
        return super().check(solution) + [kc.Violation("product", ((0, 0), (0, 1)))] * is_broken

    def clues(self):
        clue = kc.Clue("product", "the product", ((0, 0), (0, 1)), self.total, alternatives=[2, 12])
        return [clue]

    def with_clues(self, clues):
        return self.changed(total=clues.get("product", self.total))


PRODUCTS = Products([[0, 0, 0, 0], [1, 0, 0, 3], [0, 3, 2, 0], [0, 0, 0, 0]])


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
def test_a_constraint_of_ones_own_is_solved(backend):
    result = kc.solve(PRODUCTS, backend=backend, presolve=backend == "auto")
    assert (result.status, result.solution[0]) == ("unique", (3, 4, 1, 2))
    assert result.stats.decided_by in (["presolve", "kernel"] if backend == "auto" else [backend])


def test_a_constraint_of_ones_own_is_certified_explained_and_diagnosed():
    assert kc.verify(kc.certify(PRODUCTS), puzzle=PRODUCTS).ok
    steps = kc.explain(Products([[0, 4, 0, 2], [0, 0, 4, 0], [0, 0, 0, 0], [0, 1, 0, 0]]))
    assert "The product must hold, and r1c2 is 4, so r1c1 is 3." in [step.text for step in steps]
    found = kc.diagnose(PRODUCTS.with_clues({"product": 2}))
    assert "the product" in map(str, found.conflict)
    assert str(found.repairs[0]) == "change the product to 12 (one solution)"


@pytest.mark.parametrize("options", [{}, {"backend": "sat", "presolve": False}])
def test_a_hitori_is_proved(options):
    assert kc.solve(TWELVE, **options).status == "unique"


def test_the_certificate_of_a_hitori_verifies():
    assert kc.verify(kc.certify(TWELVE)).status == "unique"


def test_connectivity_by_ranks_grows_as_n_log_n():
    def clauses(side):
        builder = Builder()
        on = builder.grid(side, side, [0, 1]).equal_to(1)
        builder.add(Connected(on, on.pairs(), "the cells"))
        return len(kc.encode(Bare(builder.model()), encoding="connected=ranks").clauses)

    assert clauses(16) / clauses(8) < 4 * (8 / 6) * 1.1


@pytest.mark.parametrize("options", [{}, {"backend": "sat", "presolve": False}])
@pytest.mark.parametrize(("side", "loops"), [(2, 1), (3, 13), (4, 213)])
def test_the_loops_of_a_grid_graph(side, loops, options):
    builder = Builder()
    points = Builder().grid(side, side, [0])
    edges = {pair: builder.flag() for pair in points.pairs()}
    edges[points.pairs()[0]] = ~edges[points.pairs()[0]]
    builder.loop(edges, "the loop")
    assert len(list(kc.solutions(Bare(builder.model()), **options))) == loops


def test_conditions_are_joined():
    builder = Builder()
    small = [among(builder.variable(range(3)), [0, 1]) for _ in range(2)]
    builder.add(Count([builder.any_of(small), builder.all_of(small)], 1, 1, "just one"))
    found = {values[:2] for values in kc.solutions(Bare(builder.model()))}
    assert found == {pair for pair in product(range(3), repeat=2) if pair.count(2) == 1}


def test_a_grid_with_a_hole():
    grid = Builder().grid(3, 3, [0])
    del grid[1, 2]
    assert grid.ray((1, 0), (0, 1)) == [(1, 1)]
    assert grid.windows(2, 2) == [
        [(0, 0), (0, 1), (1, 0), (1, 1)],
        [(1, 0), (1, 1), (2, 0), (2, 1)],
    ]
    assert grid.at(grid.columns()[2]) == [2, 8]
    assert grid.neighbours((0, 2), corners=True) == [(0, 1), (1, 1)]
    assert (len(grid.pairs()), len(grid.pairs(corners=True))) == (9, 15)


def test_a_subclass_with_another_meaning_does_not_inherit_the_decomposition():
    class DifferentButForZeros(kc.model.AllDifferent):
        def holds(self, values):
            digits = [values[variable] for variable in self.variables if values[variable]]
            return len(set(digits)) == len(digits)

    model = kc.model.Model([0b11, 0b11], [DifferentButForZeros([0, 1], "")])
    assert sorted(kc.solutions(Bare(model))) == [(0, 0), (0, 1), (1, 0)]
