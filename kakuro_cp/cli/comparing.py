"""The commands instances and compare."""

import logging
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.cli.extensions import format_for
from kakuro_cp.cli.inputs import Inputs, reading_options
from kakuro_cp.cli.options import (
    comma_separated,
    files_argument,
    jobs_option,
    output_option,
    own_encodings,
    time_limit_option,
    to_option,
)
from kakuro_cp.cli.output import NO_SOLUTION, shows_progress, warnings_noted, writer
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.registry import WRITERS
from kakuro_cp.generators.families import FAMILIES, suite
from kakuro_cp.study import run_log


@click.command(epilog=f"FAMILY is one of {', '.join(FAMILIES)}.")
@click.argument("family", required=False)
@click.argument("sizes", nargs=-1, type=int, metavar="[SIZE]...")
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many of each size.")
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The first seed [default: 0].",
)
@time_limit_option
@output_option
@to_option
def instances(
    family: str | None,
    sizes: tuple[int, ...],
    count: int,
    seed: int,
    time_limit: float | None,
    output: str | None,
    to: str | None,
) -> None:
    """Write seeded instances for measuring solvers, as JSON unless told otherwise.

    Without a SIZE they have the standard sizes, and without a FAMILY they are the standard suite.

    \b
      kakuro-cp instances quasigroup 30 35 40 --count 10 -o quasigroups.jsonl
      kakuro-cp instances | kakuro-cp encode - -o suite/
    """
    to = format_for(output, to) or "json"
    with writer(output, WRITERS[to].between) as records:
        for puzzle in suite(family, sizes, range(seed, seed + count), time_limit):
            records.write(kc.dumps(puzzle, to))


@click.command()
@files_argument
@click.option("-o", "--output", metavar="RUNS.csv", help="Add a row for each run; resume from it.")
@click.option(
    "--encoding",
    "--encodings",
    "encodings",
    multiple=True,
    metavar="NAME,...",
    help="Built in, or from --kinds [default: every built-in CNF encoding that applies].",
)
@click.option(
    "--solver",
    "--solvers",
    "solvers",
    multiple=True,
    metavar="NAME,...",
    help="PySAT solvers, cpsat, or cpsat:PARAMETER=VALUE:... [default: minisat22].",
)
@click.option(
    "--external",
    multiple=True,
    metavar="COMMAND",
    help="A program that solves DIMACS, with its arguments. May be repeated.",
)
@click.option(
    "--seeds", type=click.IntRange(min=1), default=1, metavar="N", help="Run each with N seeds."
)
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    default=10.0,
    metavar="SECONDS",
    help="Limit for each run [default: 10].",
)
@click.option("--presolve/--no-presolve", default=False, help="Propagate before encoding.")
@click.option("--prove/--no-prove", default=True, help="Go on after the first solution.")
@jobs_option
@reading_options
def compare(
    files: tuple[str, ...],
    output: str | None,
    encodings: tuple[str, ...],
    solvers: tuple[str, ...],
    external: tuple[str, ...],
    inputs: Inputs,
    **options: Any,
) -> None:
    """Run every puzzle under encodings and solvers, and print solved counts and PAR-2.

    The same command resumes an interrupted run. Exits with 1 if a run fails or verdicts disagree.

    \b
      kakuro-cp compare *.txt --encoding diagram,totalizer --external "cadical -q" -o runs.csv
    """
    options["encodings"] = [own_encodings().get(name, name) for name in comma_separated(encodings)]
    options["solvers"] = [*comma_separated(solvers), *map(_external, external)]
    with _remarks_shown():
        runs = kc.compare(
            dict(inputs.each(files)), log=output, progress=shows_progress(), **options
        )
    table = kc.scores(runs)
    table["solved"] = table["solved"].astype(str) + "/" + table.pop("runs").astype(str)
    table = table.rename(columns={"par2": "PAR-2 (s)"})
    click.echo(table.to_string(index=False, float_format="{:.4f}".format))
    sys.exit(NO_SOLUTION if table["failed"].any() or table["disagree"].any() else 0)


@contextmanager
def _remarks_shown() -> Iterator[None]:
    """The library's warnings, and what it logs of a resumed file, as plain lines."""
    run_log.logger.setLevel(logging.INFO)
    run_log.logger.addHandler(handler := logging.StreamHandler())
    try:
        with warnings_noted():
            yield
    finally:
        run_log.logger.removeHandler(handler)


def _external(command: str) -> kc.ExternalSolver:
    # A backslash in a path on Windows is no escape.
    text = command.replace("\\", "\\\\") if sys.platform == "win32" else command
    try:
        return kc.ExternalSolver(shlex.split(text), command)
    except ValueError:
        raise PuzzleError(f"the command {quoted(command)} is empty, or has an open quote") from None
