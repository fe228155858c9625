"""Plots of the table that `compare` returns."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count, cycle
from typing import TYPE_CHECKING

from kakuro_cp.errors import PuzzleError, missing_extra
from kakuro_cp.study.scoring import is_finished, require_columns

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


def cactus_plot(table: pd.DataFrame, column: str = "total_time", ax: Axes | None = None) -> Axes:
    """How many runs each encoding and solver finishes within a cost; lower is better.

    >>> import kakuro_cp as kc
    >>> table = kc.compare([".1....2.3......2"], encodings=["minimal", "triads"], progress=False)
    >>> kc.cactus_plot(table).figure.savefig("cactus.png")
    """
    require_columns(table, column, "encoding", "solver", "timed_out")
    ax = ax or _new_axes()
    for label, runs, marker in _by_method(table):
        costs = sorted(runs.loc[is_finished(runs), column].dropna())
        every = max(1, len(costs) // 12)
        finished = range(1, len(costs) + 1)
        ax.plot(finished, costs, marker=marker, markersize=4, markevery=every, label=label)
    counted = "runs" if "seed" in table and table["seed"].nunique() > 1 else "puzzles"
    ax.set(xlabel=f"{counted} finished", ylabel=_label(column))
    ax.set_yscale("log" if column.endswith("_time") else "symlog")
    ax.locator_params(axis="x", integer=True)
    ax.grid(alpha=0.3)
    ax.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def scaling_plot(
    table: pd.DataFrame, size: str = "clauses", column: str = "total_time", ax: Axes | None = None
) -> Axes:
    """Each method's cost against `size`, which is any column of numbers, perhaps one of your own.

    Each finished run is a point, and a line joins the medians. A run that timed out or failed is
    a cross above the plot, and counts in its median as dearer than all.

    >>> import kakuro_cp as kc
    >>> table = kc.compare([kc.Flea(3), kc.Flea(4)], encodings="pairwise", progress=False)
    >>> kc.scaling_plot(table.assign(modulus=[3, 4]), "modulus").figure.savefig("scaling.png")
    """
    require_columns(table, size, column, "encoding", "solver", "timed_out")
    if table[size].dtype.kind not in "iuf":
        raise PuzzleError(f"the column {size!r} does not hold numbers, so it is no size")
    is_formula = size in ("variables", "clauses")
    if is_formula:  # A run that timed out while encoding has no size.
        table = table[table[size] > 0]
    ax = ax or _new_axes()
    heights = count(1.02, 0.025)  # Each method's crosses get a row of their own.
    for label, runs, marker in _by_method(table):
        finished = is_finished(runs)
        medians = runs[column].where(finished, math.inf).groupby(runs[size]).median()
        (line,) = ax.plot(medians.where(medians < math.inf), marker=marker, ms=4, label=label)
        sizes, colour = runs[size], line.get_color()
        ax.scatter(sizes[finished], runs.loc[finished, column], s=8, color=colour, alpha=0.35)
        if len(late := sizes[~finished]):
            row, above = [next(heights)] * len(late), ax.get_xaxis_transform()
            ax.plot(late, row, "x", color=colour, transform=above, clip_on=False)
    ax.set(xlabel=_label(size), ylabel=_label(column), xscale="log" if is_formula else "linear")
    ax.set_yscale("log" if column.endswith("_time") else "symlog")
    ax.grid(alpha=0.3)
    ax.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def size_plot(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The median numbers of variables and clauses of each encoding.

    >>> import kakuro_cp as kc
    >>> table = kc.compare([".1....2.3......2"], encodings=["minimal", "triads"], progress=False)
    >>> kc.size_plot(table).figure.savefig("sizes.png")
    """
    require_columns(table, "encoding", "variables", "clauses")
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


def scatter_plot(
    table: pd.DataFrame,
    x: object = None,
    y: object = None,
    column: str = "total_time",
    ax: Axes | None = None,
) -> Axes:
    """One method's cost against another's, with a point for each puzzle and seed.

    `x` and `y` each name an encoding, a solver, or an (encoding, solver) pair; a table of just two
    methods needs neither. Below the diagonal, `y` did better. A run that timed out or failed lies
    on the dashed edge.

    >>> import kakuro_cp as kc
    >>> table = kc.compare([".1....2.3......2"], encodings=["minimal", "triads"], progress=False)
    >>> kc.scatter_plot(table, "minimal", "triads").figure.savefig("scatter.png")
    """
    require_columns(table, column, "puzzle", "encoding", "solver", "timed_out")
    methods = list(dict.fromkeys(zip(table["encoding"], table["solver"])))
    if x is None and y is None and len(methods) == 2:
        x, y = methods
    pair = _method(x, methods), _method(y, methods)
    keys = [key for key in ("puzzle", "seed") if key in table]
    costs = table.assign(cost=table[column].where(is_finished(table), math.inf))
    sides = [costs[(costs["encoding"] == e) & (costs["solver"] == s)] for e, s in pair]
    points = sides[0].merge(sides[1], on=keys)[["cost_x", "cost_y"]].dropna()
    if points.empty:
        raise PuzzleError(f"the two methods share no puzzle that has a {column}")

    timed = column.endswith("_time")
    known = [cost for cost in points.to_numpy().flat if 0 < cost < math.inf] or [1]
    edge = max(known) * 2
    # Only powers of ten have room for a label, so the axes span at least two of them.
    low = 10 ** math.floor(math.log10(min(*known, edge / 10))) if timed else 0
    ax = ax or _new_axes(5.5, 5.5)
    unfinished = (points == math.inf).any(axis=1)
    points = points.clip(low, edge)
    both = points[~unfinished]
    ax.scatter(both["cost_x"], both["cost_y"], s=22, alpha=0.6, clip_on=False)
    ax.plot([low, edge], [low, edge], color="grey", linewidth=0.8)
    if unfinished.any():
        label = f"timed out or failed ({unfinished.sum()})"
        ax.scatter(*points[unfinished].to_numpy().T, marker="x", color="tab:red", label=label)
        ax.plot([low, edge, edge], [edge, edge, low], "--", color="grey", linewidth=0.8)
        ax.legend(fontsize="small", loc="lower right", bbox_to_anchor=(1, 1), frameon=False)
    scale, limits = "log" if timed else "symlog", (low, edge * 1.3)
    ax.set(xscale=scale, yscale=scale)
    ax.set(xlim=limits, ylim=limits, box_aspect=1)
    for axis, method in zip((ax.xaxis, ax.yaxis), pair):
        axis.set_minor_formatter("")
        axis.set_label_text(f"{', '.join(method)}: {_label(column)}", parse_math=False)
    ax.grid(alpha=0.3)
    return ax


def _by_method(table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, str]]:
    """Each method's label, runs and marker. The label has only what tells the methods apart."""
    varying = [name for name in ("encoding", "solver") if table[name].nunique() > 1]
    methods = table.groupby(varying or ["encoding"], sort=False)
    for (names, runs), marker in zip(methods, cycle("osv^D<>")):
        yield ", ".join(map(str, names)), runs, marker


def _method(wanted: object, methods: list[tuple[str, str]]) -> tuple[str, str]:
    names = tuple(map(str, wanted)) if isinstance(wanted, tuple | list) else str(wanted)
    found = [m for m in methods if names in (m, *m, ", ".join(m))]
    if len(found) != 1:
        fault = "fits several methods" if found else "is not a method of the table"
        fault = "name the two methods to plot" if wanted is None else f"{names!r} {fault}"
        raise PuzzleError(f"{fault}; choose from {', '.join(map(repr, found or methods))}")
    return found[0]


def _label(column: str) -> str:
    return column.replace("_", " ") + " (s)" * column.endswith("_time")


def _new_axes(width: float = 7.5, height: float = 4.5) -> Axes:
    try:
        from matplotlib import pyplot
    except ImportError:
        raise missing_extra("matplotlib", "notebook", "plotting") from None
    return pyplot.subplots(figsize=(width, height), layout="constrained")[1]
