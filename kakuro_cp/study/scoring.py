"""What the table that `compare` returns says of each method."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from kakuro_cp.errors import PuzzleError
from kakuro_cp.study.runs import FAILED

if TYPE_CHECKING:
    import pandas as pd


def scores(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each encoding and solver in a table or a log of `compare`, the best first.

    It counts the `runs`, and those that were `solved`, that `failed` and that `disagree`. `par2`
    is the mean time in seconds, where a run that timed out or failed counts twice its limit.

    >>> import kakuro_cp as kc
    >>> table = kc.compare(kc.Flea(3), encodings="pairwise", seeds=2, progress=False)
    >>> kc.scores(table)[["solver", "runs", "solved"]].values.tolist()
    [['minisat22', 2, 2]]
    """
    require_columns(table, "encoding", "solver", "status", "timed_out", "disagrees")
    require_columns(table, "total_time", "time_limit")
    solved, limit = is_finished(table), table["time_limit"].astype(float).fillna(math.inf)
    runs = table.assign(
        failed=table["status"] == FAILED,
        solved=solved,
        penalised=table["total_time"].where(solved, 2 * limit),
    )
    totals = runs.groupby(["encoding", "solver"], as_index=False).agg(
        runs=("solved", "size"),
        solved=("solved", "sum"),
        failed=("failed", "sum"),
        disagree=("disagrees", "sum"),
        par2=("penalised", "mean"),
    )
    return totals.sort_values("par2", ignore_index=True)


def is_finished(table: pd.DataFrame) -> pd.Series[bool]:
    return ~table["timed_out"] & (table.get("status") != FAILED)


def require_columns(table: pd.DataFrame, *columns: str) -> None:
    for column in columns:
        if column not in getattr(table, "columns", ()):
            raise PuzzleError(f"expected a table from compare, with a column {column!r}")
