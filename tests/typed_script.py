"""A user's script, for mypy alone. Strict mode fails on an ignore that is not needed."""

import threading
from pathlib import Path
from typing import assert_type

import numpy as np
import pandas as pd

import kakuro_cp as kc

Grid = tuple[tuple[int, ...], ...]


def accepted(sudoku: kc.Sudoku, kakuro: kc.Kakuro) -> kc.Result:
    array = np.zeros((9, 9), int)
    assert_type(kc.solve(sudoku).puzzle.cells, dict[tuple[int, int], int])
    assert_type(kc.solve(kakuro, backend="cpsat", time_limit=1).puzzle, kc.Kakuro)
    assert_type(kc.solve(array).puzzle, kc.Sudoku)
    assert_type(kc.solve([[0] * 4] * 4).puzzle, kc.Sudoku)
    assert_type(kc.solve("flea 3").puzzle, kc.Puzzle)
    assert_type(kc.solve(Path("p10.ent")).puzzle, kc.Puzzle)
    assert_type(next(kc.solve_many([kakuro], jobs=2, prove=False)).puzzle, kc.Kakuro)
    assert_type(next(kc.solve_many(["flea 3"])).puzzle, kc.Puzzle)
    assert_type(kc.from_dict(sudoku.to_dict()), kc.Puzzle)
    assert_type(kc.solve(sudoku).solution, Grid | None)
    assert_type(kc.solve(array).alternative, Grid | None)
    assert_type(kc.solve(kc.Flea(3)).solution, tuple[int, ...] | None)
    assert_type(next(kc.solve_many([kakuro])).solution, Grid | None)
    assert_type(next(kc.solutions(kc.BarViews([1], [1]), 1, seed=1)), Grid)
    annotated: kc.Result[kc.Sudoku] = kc.solve(sudoku, cancel=threading.Event())
    assert_type(annotated.solution, Grid | None)
    kc.count(array)
    kc.dumps(kc.Sudoku(array), "line")
    kc.dumps(kc.Sudoku(pd.DataFrame(array)), "json")
    return kc.solve(sudoku)


def rejected(sudoku: kc.Sudoku) -> None:
    kc.solve(sudoku, backend="cp-sat")  # type: ignore[call-overload]
    kc.solve(sudoku, timeout=1)  # type: ignore[call-overload]
    kc.solve(9)  # type: ignore[call-overload]
    kc.solve_many([sudoku], backend="cp-sat")  # type: ignore[call-overload]
    kc.solutions(sudoku, backend="cp-sat")  # type: ignore[call-overload]
    print(kc.solve(sudoku).solution[0])  # type: ignore[index]
    kc.encode(sudoku, backend="cp-sat")  # type: ignore[call-overload]
    kc.encodings(sudoku, backend="cp-sat")  # type: ignore[arg-type]
    kc.dumps(sudoku, "jsno")  # type: ignore[arg-type]
    kc.load("p10.ent", format="p11")  # type: ignore[arg-type]
    print(kc.solve(sudoku).puzzle.runs)  # type: ignore[attr-defined]
    kc.sovle(sudoku)  # type: ignore[attr-defined]
