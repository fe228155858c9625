"""The command compare."""

import shlex
import sys
from collections import defaultdict
from contextlib import closing

import click

from kakuro_cp.backends.solvers import ExternalSolver
from kakuro_cp.cli.inputs import Inputs, reading_options
from kakuro_cp.cli.options import comma_separated, files_argument, jobs_option
from kakuro_cp.cli.output import NO_SOLUTION, note, shows_progress
from kakuro_cp.cli.run_log import RunLog
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.study.comparison import Plan
from kakuro_cp.study.runs import FAILED, Row, Settings, flag_faults


@click.command()
@files_argument
@click.option("-o", "--output", metavar="RUNS.csv", help="Add a row for each run; resume from it.")
@click.option(
    "--encoding",
    "--encodings",
    "encodings",
    multiple=True,
    metavar="NAME,...",
    help="[default: every CNF encoding that applies]",
)
@click.option(
    "--solver",
    "--solvers",
    "solvers",
    multiple=True,
    metavar="NAME,...",
    help="PySAT solvers, or cpsat [default: minisat22].",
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
    seeds: int,
    time_limit: float,
    presolve: bool,
    prove: bool,
    jobs: int | None,
    inputs: Inputs,
) -> None:
    """Run every puzzle under encodings and solvers, and print solved counts and PAR-2.

    The same command resumes an interrupted run. Exits with 1 if a run fails or verdicts disagree.

    \b
      kakuro-cp compare *.txt --encoding diagram,totalizer --external "cadical -q" -o runs.csv
    """
    chosen = [*comma_separated(solvers), *map(_external, external)]
    settings = Settings(time_limit, presolve, prove)
    plan = Plan(dict(inputs.each(files)), comma_separated(encodings), chosen, seeds, settings)
    log = RunLog(output, plan)
    log.save()
    with closing(plan.rows(log.missing, jobs)) as rows:
        for row in with_progress(rows, shows_progress(), len(log.missing), "runs"):
            log.add(row)
    faults = flag_faults(log.rows)
    log.save()
    click.echo(_summary(log.rows, time_limit))
    for fault in faults:
        note(f"warning: {fault}")
    sys.exit(NO_SOLUTION if faults else 0)


def _external(command: str) -> ExternalSolver:
    # A backslash in a path on Windows is no escape.
    text = command.replace("\\", "\\\\") if sys.platform == "win32" else command
    try:
        return ExternalSolver(shlex.split(text), command)
    except ValueError:
        raise PuzzleError(f"the command {quoted(command)} is empty, or has an open quote") from None


def _summary(rows: list[Row], time_limit: float) -> str:
    """PAR-2 is the mean time, where a run that timed out or failed counts twice the limit."""
    methods = defaultdict(list)
    for row in rows:
        methods[row["encoding"], row["solver"]].append(row)
    scores = []
    for method, runs in methods.items():
        times = [r["total_time"] for r in runs if not r["timed_out"] and r["status"] != FAILED]
        penalties = [2 * time_limit] * (len(runs) - len(times))
        faults = [sum(r["status"] == FAILED for r in runs), sum(r["disagrees"] for r in runs)]
        par2 = sum(times + penalties) / len(runs)
        scores.append((par2, [*method, f"{len(times)}/{len(runs)}", *map(str, faults)]))
    table = [["encoding", "solver", "solved", "failed", "disagree", "PAR-2 (s)"]]
    table += [[*cells, f"{par2:.4f}"] for par2, cells in sorted(scores)]
    widths = [max(map(len, column)) for column in zip(*table)]
    return "\n".join(
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(line, "<<>>>>", widths))
        for line in table
    )
