from dataclasses import dataclass

import pytest

import kakuro_cp as kc
from kakuro_cp.formats.answers import parse_answer
from kakuro_cp.model import AllDifferent, Model, domain


@dataclass(frozen=True)
class Alternating(kc.GridPuzzle):
    grid: tuple
    symbols: str = "01"

    def model(self):
        domains = [domain([given] if given else [1, 2]) for given in self.cells.values()]
        lines = [0, 1], [2, 3], [0, 2], [1, 3]
        return Model(domains, [AllDifferent(line, "a line") for line in lines])

    def check(self, solution):
        (a, b), (c, d) = solution
        return [] if a == d != b == c else [kc.Violation("neighbours are equal")]

    def layout(self):
        return kc.Layout(2, 2, list(self.symbols), list(self.cells))


@pytest.mark.parametrize("symbols", ["01", "10", "#.", "+-", "ox"])
def test_what_solve_writes_is_read_back(symbols):
    puzzle = Alternating(((1, 0), (0, 0)), symbols)
    result = kc.solve(puzzle)
    assert str(result).split()[:4] == [*symbols, *reversed(symbols)]
    assert parse_answer(f"# mine\n{result}", puzzle) == result.solution == ((1, 2), (2, 1))
    assert parse_answer(puzzle.show(), puzzle) == puzzle.grid


def test_a_number_that_is_no_symbol_is_refused():
    with pytest.raises(kc.PuzzleError, match="r1c2 holds '2'"):
        parse_answer("1 2\n2 1", Alternating(((1, 0), (0, 0))))


def test_diagnose_names_givens_by_their_symbols():
    found = kc.diagnose(Alternating(((1, 1), (0, 0))))
    assert list(map(str, found.conflict)) == ["the given 0 at r1c1", "the given 0 at r1c2"]
    assert "change the given 0 at r1c1 to 1" in str(found)
