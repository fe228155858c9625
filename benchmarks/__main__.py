"""Run benchmark suites, or set two saved runs side by side."""

import sys
from importlib import import_module
from pathlib import Path

import click
import pandas as pd

from benchmarks.checkout import RELEASE
from benchmarks.measure import Figure
from kakuro_cp import PuzzleError
from kakuro_cp.shared.files import write_file

SUITES = (
    "peers",
    "revision",
    "solving",
    "searching",
    "variants",
    "pencil",
    "batches",
    "arrays",
    "encodings",
    "explaining",
    "generating",
    "setting",
)

_saved_run = click.Path(exists=True, dir_okay=False)


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice([*SUITES, "all"]))
@click.option(
    "--corpus",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of published puzzles [default: the project's own].",
)
@click.option(
    "--against",
    metavar="REV",
    help=f"The git revision that the suite `revision` runs beside [default: {RELEASE}].",
)
@click.option("--csv", metavar="OUT", help="Save the figures.")
@click.option("--plots", type=click.Path(file_okay=False, path_type=Path), help="Save plots here.")
@click.option("--diff", nargs=2, type=_saved_run, metavar="OLD NEW", help="Compare saved runs.")
def main(
    suites: tuple[str, ...],
    corpus: Path | None,
    against: str | None,
    csv: str | None,
    plots: Path | None,
    diff: tuple[str, str] | None,
) -> None:
    """Measure kakuro_cp, by default beside its peers. Exits with 1 if a target is missed."""
    if diff:
        click.echo(_side_by_side(*diff))
        return
    rows, missed = [], []
    options = {"encodings": {"plots": plots}, "revision": {"against": against or RELEASE}}
    try:
        for suite in SUITES if "all" in suites else suites or ["revision" if against else "peers"]:
            extra = options.get(suite, {})
            figures = list(import_module(f"benchmarks.{suite}").run(corpus, **extra))
            click.echo(f"\n{suite}\n{_table(figures)}")
            rows += [{"suite": suite, **figure._asdict()} for figure in figures]
            missed += [figure for figure in figures if figure.missed]
        if csv:
            write_file(csv, pd.DataFrame(rows).to_csv(index=False))
    except (PuzzleError, FileNotFoundError) as error:
        raise click.UsageError(str(error)) from None
    for figure in missed:
        click.echo(f"missed: {figure.case}, {figure.metric}", err=True)
    sys.exit(bool(missed))


def _table(figures: list[Figure]) -> str:
    cells: dict[str, dict[str, str]] = {}
    for case, metric, value, at_most, at_least in figures:
        target = f" (≤{at_most:g})" if at_most else f" (≥{at_least:g})" if at_least else ""
        shown = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        cells.setdefault(case, {})[metric] = shown + target
    return pd.DataFrame(list(cells.values()), index=list(cells)).to_string(na_rep="")


def _side_by_side(old: str, new: str) -> str:
    keys = ["suite", "case", "metric"]
    try:
        runs = {"old": pd.read_csv(old), "new": pd.read_csv(new)}
        both = pd.concat({k: run.set_index(keys)["value"] for k, run in runs.items()}, axis=1)
    except (KeyError, ValueError):
        raise click.UsageError("--diff takes two files that --csv wrote") from None
    both["new/old"] = both["new"] / both["old"]
    return both.to_string(float_format="{:.3g}".format, na_rep="")


if __name__ == "__main__":
    main()
