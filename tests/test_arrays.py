"""`solve_array` takes grids as people hold them, and names the one that is wrong."""

import numpy as np
import pandas as pd
import pytest

import kakuro_cp as kc
from kakuro_cp import arrays

UNIQUE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
LINES = [UNIQUE, "." * 81, "55" + UNIQUE[2:], "531" + UNIQUE[3:]]
COUNTS = [1, 2, 0, 0]
GRIDS = np.array([[int(cell) for cell in line.replace(".", "0")] for line in LINES])
SOLUTION = np.array(kc.solve(UNIQUE, backend="sat").solution, np.uint8)

FORMS = {
    "strings": LINES,
    "other blanks": [line.replace(".", blank) for line, blank in zip(LINES, "0_*-")],
    "lines of a file": [f" {line}\r\n" for line in LINES],
    "tuple": tuple(LINES),
    "array of str": np.array(LINES),
    "array of bytes": np.array(LINES, "S"),
    "series": pd.Series(LINES, index=[9, 3, 7, 1]),
    "series of arrays": pd.Series(list(GRIDS)),
    "frame": pd.DataFrame(GRIDS),
    "nullable frame": pd.DataFrame(GRIDS, dtype="Int64"),
    "lists": GRIDS.tolist(),
    "nested lists": GRIDS.reshape(-1, 9, 9).tolist(),
    "mixed": [LINES[0], GRIDS[1], GRIDS[2].reshape(9, 9).tolist(), LINES[3].encode()],
    "squares": GRIDS.reshape(-1, 9, 9),
    "floats": GRIDS.astype(np.float32),
    "big-endian": GRIDS.astype(">i4"),
    "column-major": np.asfortranarray(GRIDS.astype(np.uint8)),
    "strided": GRIDS.astype(np.uint8).repeat(2, axis=1)[:, ::2],
    "read-only": np.frombuffer(GRIDS.astype(np.uint8).tobytes(), np.uint8).reshape(-1, 81),
    "nothing masked": np.ma.masked_array(GRIDS, mask=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_result(form):
    result = kc.solve_array(FORMS[form])
    assert result.counts.tolist() == COUNTS
    assert (result.solutions.dtype, result.solutions.shape) == (np.uint8, (4, 9, 9))
    assert np.array_equal(result.solutions[0], SOLUTION)
    assert not kc.check(LINES[1], result.solutions[1])
    assert not result.solutions[2:].any()


@pytest.mark.parametrize("grids", [[], np.array([]), np.zeros((0, 9, 9)), pd.Series([], dtype=str)])
@pytest.mark.parametrize("threads", [1, 2])
def test_no_grids(grids, threads):
    result = kc.solve_array(grids, threads=threads)
    assert (result.solutions.shape, result.counts.shape) == ((0, 9, 9), (0,))


@pytest.mark.parametrize("threads", [1, 2, 1000])
def test_chunks_and_threads_keep_the_order(monkeypatch, threads):
    monkeypatch.setattr(arrays, "CHUNK", 3)
    result = kc.solve_array(iter(LINES * 10), threads=threads)
    assert result.counts.tolist() == COUNTS * 10
    assert np.array_equal(result.solutions, np.tile(kc.solve_array(LINES).solutions, (10, 1, 1)))


def test_grids_that_guessing_gives_up_on_are_still_decided(monkeypatch):
    monkeypatch.setattr(arrays, "PATIENCE", 1)
    assert kc.solve_array(LINES * 2).counts.tolist() == COUNTS * 2


def with_cell(value):
    grids = GRIDS.astype(np.array(value).dtype)
    grids[3, 11] = value
    return grids


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("grids", "cause"),
    [
        *((with_cell(value), "r2c3 must be from 0 to 9") for value in (10, -1, 256, 2**70, 1e30)),
        *((with_cell(value), "r2c3 must be a whole") for value in (1.5, np.nan, np.inf, None)),
        (np.ma.masked_equal(with_cell(99), 99), "r2c3 must be a whole"),
        ([*LINES[:3], UNIQUE[:80], UNIQUE + "."], "81 characters, not 80"),
        ([*LINES[:3], "é" + UNIQUE[1:]], "r1c1 must be a digit or a blank, not 'é'"),
        ([*LINES[:3], UNIQUE[:80] + "a"], "r9c9 must be a digit or a blank, not 'a'"),
        (pd.Series([*LINES[:3], None]), "81 cells or 9 rows of 9"),
        ([*GRIDS[:3].tolist(), [0] * 80], "81 cells or 9 rows of 9"),
        ([*GRIDS[:3].tolist(), [[0] * 9] * 8 + [[0]]], "81 cells or 9 rows of 9"),
    ],
)
def test_a_bad_grid_is_named(monkeypatch, grids, cause, threads):
    monkeypatch.setattr(arrays, "CHUNK", 2)
    with pytest.raises(kc.PuzzleError, match=rf"grids\[3\].*{cause}") as raised:
        kc.solve_array(grids, threads=threads)
    assert raised.value.index == 4


@pytest.mark.parametrize(
    "grids",
    [UNIQUE, None, 5, {UNIQUE}, GRIDS[0], SOLUTION, GRIDS.T, np.array(5), GRIDS > 0, GRIDS + 0j],
)
def test_what_is_no_list_of_grids_is_refused(grids):
    with pytest.raises(kc.PuzzleError):
        kc.solve_array(grids)


@pytest.mark.parametrize("threads", [0, 1.5, "2", None])
def test_threads_is_a_positive_number(threads):
    with pytest.raises(kc.PuzzleError, match="threads"):
        kc.solve_array(LINES, threads=threads)


def swapped(first, second):
    grid = SOLUTION.copy()
    grid[first], grid[second] = SOLUTION[second], SOLUTION[first]
    return grid


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("." * 81, swapped((0, 0), (1, 0))),
        ("." * 81, swapped((0, 0), (0, 1))),
        ("." * 81, swapped(0, 3)),
        ("." * 81, SOLUTION + 16),
        (UNIQUE, 10 - SOLUTION),
    ],
    ids=["rows", "columns", "boxes", "digits", "givens"],
)
@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_wrong_answer_is_caught(monkeypatch, line, answer, count):
    class Faulty:
        def __init__(self, grids, solutions, counts, patience):
            solutions[:] = SOLUTION.tobytes() + answer.tobytes() + bytes(81)
            counts[:] = bytes([1, count, 0])

        def advance(self, rounds):
            return True

    monkeypatch.setattr(arrays, "LaneSolver", Faulty)
    with pytest.raises(RuntimeError, match="breaks the rules"):
        kc.solve_array([UNIQUE, line, LINES[2]])


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["17_clue", "top1465", "hardest", "multiple"])
def test_known_verdicts(corpus, name):
    lines = (corpus / "sudoku" / f"{name}.txt").read_text().split()
    counts = kc.solve_array(lines, threads=2).counts
    assert counts.tolist() == [2 if name == "multiple" else 1] * len(lines)
