"""Two plots of the table that `compare` returns."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING

from kakuro_cp.errors import PuzzleError, missing_extra

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


def cactus_plot(table: pd.DataFrame, column: str = "total_time", ax: Axes | None = None) -> Axes:
    """How many puzzles each encoding and solver finishes within a cost; lower is better."""
    _require(table, column, "encoding", "solver", "timed_out")
    ax = ax or _new_axes()
    varying = [name for name in ("encoding", "solver") if table[name].nunique() > 1]
    labels = table[varying or ["encoding"]].agg(", ".join, axis=1)
    for (label, runs), marker in zip(table.groupby(labels, sort=False), cycle("osv^D<>")):
        costs = sorted(runs.loc[~runs["timed_out"], column])
        every = max(1, len(costs) // 12)
        finished = range(1, len(costs) + 1)
        ax.plot(finished, costs, marker=marker, markersize=4, markevery=every, label=label)
    unit = " (s)" if column.endswith("_time") else ""
    ax.set(xlabel="puzzles finished", ylabel=column.replace("_", " ") + unit)
    ax.set_yscale("log" if unit else "symlog")
    ax.locator_params(axis="x", integer=True)
    ax.grid(alpha=0.3)
    ax.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def size_plot(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The median numbers of variables and clauses of each encoding."""
    _require(table, "encoding", "variables", "clauses")
    ax = ax or _new_axes()
    # A run that timed out while encoding has no size.
    sizes = table[table["variables"] > 0].groupby("encoding")[["variables", "clauses"]].median()
    if sizes.empty:
        raise PuzzleError("no run in the table reached a solver, so there are no sizes to plot")
    sizes.sort_values("clauses", ascending=False).plot.barh(ax=ax, width=0.8)
    for bars in ax.containers:
        ax.bar_label(bars, fmt="{:,.0f}", fontsize="x-small", padding=2)  # type: ignore[arg-type]
    ax.set(xlabel="median for a puzzle", ylabel="")
    ax.margins(x=0.12)
    return ax


def _require(table: pd.DataFrame, *columns: str) -> None:
    for column in columns:
        if column not in getattr(table, "columns", ()):
            raise PuzzleError(f"expected a table from compare, with a column {column!r}")


def _new_axes() -> Axes:
    try:
        from matplotlib import pyplot
    except ImportError:
        raise missing_extra("matplotlib", "notebook", "plotting") from None
    return pyplot.subplots(figsize=(7.5, 4.5), layout="constrained")[1]
