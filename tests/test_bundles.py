"""`solve_many` gives the same results when it solves classic Sudoku as arrays."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

import kakuro_cp as kc
from kakuro_cp.batch import bundles
from kakuro_cp.rules import AntiKnight
from tests.samples import CLASH, OPEN_SUDOKU, SMALL, SUDOKU

pytestmark = pytest.mark.skipif(not kc.ACCELERATED, reason="interpreted, all is solved singly")

GRID = kc.parse(SUDOKU).grid
OTHERS = [
    SMALL,
    kc.Sudoku(GRID, rules=[AntiKnight()]),
    kc.Sudoku(GRID, remarks=["A remark."]),
    kc.Sudoku(GRID, published=[[1] * 9] * 9),
    kc.Sudoku(kc.parse(CLASH).grid, alphabet="ABCDEFGHI"),
]
CLASSIC = [SUDOKU, CLASH, kc.Sudoku(GRID, "A title"), OPEN_SUDOKU, SUDOKU[::-1]]
MIXED = [puzzle for n, other in enumerate(OTHERS) for puzzle in (*CLASSIC * n, other)] + CLASSIC


@pytest.fixture
def arrays(monkeypatch):
    """The size of each array that is solved in this process, with bundles made small."""
    for name, value in {"LONG": 2, "FEWEST": 3, "MOST": 8}.items():
        monkeypatch.setattr(bundles, name, value)
    sizes, solve_array = [], kc.solve_array
    monkeypatch.setattr(kc, "solve_array", lambda g: sizes.append(len(g)) or solve_array(g))
    return sizes


@pytest.mark.parametrize("workers", ["none", "processes", "threads"])
def test_the_results_are_those_of_solve(arrays, workers):
    with ThreadPoolExecutor(2) as pool:
        options = {"none": {}, "processes": {"jobs": 2}, "threads": {"executor": pool}}[workers]
        results = list(kc.solve_many(MIXED, **options))
    assert results == list(map(kc.solve, MIXED))
    assert results[-3].puzzle is MIXED[-3]
    assert results[-1].stats.decided_by == "kernel"
    assert sum(arrays) == (0 if workers == "processes" else 52)


def test_a_file_is_bundled_and_its_errors_keep_their_rows(arrays, tmp_path):
    (path := tmp_path / "list.txt").write_text(f"{SUDOKU}\n" * 7 + f"{SUDOKU[1:]}\n{SUDOKU}\n")
    rows = list(kc.solve_many(kc.load_all(path), on_error=lambda error: error.index))
    assert rows == [*[kc.solve(SUDOKU)] * 7, 8, kc.solve(SUDOKU)]
    assert arrays == [5]


def test_without_workers_an_iterator_is_not_read_ahead(arrays):
    taken = count()
    assert len(list(islice(kc.solve_many(SUDOKU for _ in taken), 5))) == next(taken) == 5


def test_workers_read_only_a_few_bundles_ahead(arrays):
    taken = count()
    results = kc.solve_many((SUDOKU for _ in taken), jobs=2)
    assert len(list(islice(results, 300))) == 300
    results.close()
    assert next(taken) < 400


def test_an_error_of_the_iterator_comes_after_the_results_before_it(arrays):
    def failing():
        yield from [SUDOKU] * 7
        raise OSError("gone")

    results = kc.solve_many(failing(), jobs=2)
    assert len(list(islice(results, 7))) == 7
    with pytest.raises(OSError, match="gone"):
        next(results)


@pytest.mark.parametrize(
    "options",
    [{"backend": "sat"}, {"prove": False}, {"time_limit": 60}, {"cancel": threading.Event()}],
)
def test_a_chosen_method_or_limit_is_respected(arrays, options):
    assert len(list(kc.solve_many([SUDOKU] * 6, **options))) == 6
    assert not arrays
