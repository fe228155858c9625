import random
from dataclasses import dataclass, replace
from itertools import permutations, product

import pytest

import kakuro_cp as kc
from examples.futoshiki import Futoshiki
from kakuro_cp.diagnosis.assumptions import changed
from kakuro_cp.model import Clause, Linear, differs, domain
from kakuro_cp.solving.session import Session
from tests.diagnosis.test_diagnose import restricted, solvable
from tests.samples import Diagonal, out_of_budget


@dataclass(frozen=True)
class Roundabout(Futoshiki):
    """Each sign is several clauses, and a variable after the cells copies the first one."""

    def model(self):
        plain, at, n = Futoshiki(self.grid).model(), self.variable, self.rows
        signs = [
            Clause([differs(at(a), x), differs(at(b), y)], "a sign", (a, b))
            for (a, b), x, y in product(self.signs, range(1, n + 1), range(1, n + 1))
            if x >= y
        ]
        copy = Linear([(1, 0), (-1, n * n)], 0, 0, "the copy")
        domains = [*plain.domains, domain(range(1, n + 1))]
        return replace(
            plain, domains=domains, constraints=[*plain.constraints, *signs, copy], names=()
        )


def random_futoshiki(kind, seed):
    rng, cells = random.Random(seed), list(product(range(4), repeat=2))
    pairs = [(a, b) for a, b in permutations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    signs = {frozenset(pair): pair for pair in rng.sample(pairs, 7)}
    puzzle = kind(((0,) * 4,) * 4, tuple(signs.values()))
    return puzzle.with_givens({cell: rng.randint(1, 4) for cell in rng.sample(cells, 2)})


@pytest.mark.parametrize("by_sat", [False, True])
@pytest.mark.parametrize("kind", [Futoshiki, Roundabout])
def test_findings_agree_with_trying_every_change(kind, by_sat, monkeypatch):
    if by_sat:
        monkeypatch.setattr(Session, "kernel_search", out_of_budget)
    statuses = set()
    for puzzle in (random_futoshiki(kind, seed) for seed in range(12)):
        found = kc.diagnose(puzzle)
        statuses.add(found.status)
        if found.status == "multiple":
            trials = [(*cell, d) for cell, digits in found.open_cells.items() for d in digits]
            deciding = [t for t in trials if kc.count(puzzle.with_givens({t[:2]: t[2]}), 2) == 1]
            assert list(found.single_givens) == deciding and kc.count(found.fixed) == 1
        elif found.status == "unsolvable":
            conflict = set(found.conflict)
            assert not solvable(restricted(puzzle, conflict))
            assert all(solvable(restricted(puzzle, conflict - {member})) for member in conflict)
            assert {(r.target, r.value) for r in found.repairs} == {
                (statement, value or 0)
                for statement in puzzle.statements()
                for value in getattr(statement, "alternatives", range(5))
                if solvable(changed(puzzle, statement, value))
            }
    assert statuses >= {"multiple", "unsolvable"}


def test_a_repair_is_worded_in_the_clues_symbols():
    found = kc.diagnose(Futoshiki(((2, 0), (0, 0)), (((0, 0), (0, 1)),)))
    assert {str(repair) for repair in found.repairs if isinstance(repair.target, kc.Clue)} == {
        "change the sign r1c1 < r1c2 to > (one solution)",
        "remove the sign r1c1 < r1c2 (one solution)",
    }


def test_the_rule_of_a_subclass_always_holds():
    found = kc.diagnose(Diagonal([1] + [0] * 14 + [1]))
    assert [given.cell for given in found.conflict] == [(0, 0), (3, 3)]
    assert {type(repair.puzzle) for repair in found.repairs} == {Diagonal}
