"""A user's script, for mypy alone. Strict mode fails on an ignore that is not needed."""

from pathlib import Path
from typing import assert_type

import numpy as np
import pandas as pd

import kakuro_cp as kc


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
    kc.count(array)
    kc.dumps(kc.Sudoku(array), "line")
    kc.dumps(kc.Sudoku(pd.DataFrame(array)), "json")
    return kc.solve(sudoku)


def rejected(sudoku: kc.Sudoku) -> None:
    kc.solve(sudoku, backend="cp-sat")  # type: ignore[call-overload]
    kc.solve(sudoku, timeout=1)  # type: ignore[call-overload]
    kc.solve(9)  # type: ignore[call-overload]
    kc.solve_many([sudoku], backend="cp-sat")  # type: ignore[call-overload]
    kc.solutions(sudoku, backend="cp-sat")  # type: ignore[arg-type]
    kc.encode(sudoku, backend="cp-sat")  # type: ignore[call-overload]
    kc.encodings(sudoku, backend="cp-sat")  # type: ignore[arg-type]
    kc.dumps(sudoku, "jsno")  # type: ignore[arg-type]
    kc.load("p10.ent", format="p11")  # type: ignore[arg-type]
    print(kc.solve(sudoku).puzzle.runs)  # type: ignore[attr-defined]
    kc.sovle(sudoku)  # type: ignore[attr-defined]
