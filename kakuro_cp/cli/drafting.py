"""The commands for a setter's draft: diagnose, candidates and minimize."""

import json
import sys
from contextlib import closing
from functools import partial
from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.cli.batches import RECORDS, Batch
from kakuro_cp.cli.extensions import format_for
from kakuro_cp.cli.inputs import Inputs, read_with, reading_options
from kakuro_cp.cli.options import (
    files_argument,
    jobs_option,
    json_option,
    language_option,
    output_option,
    seed_option,
    svg_option,
    symmetry_option,
    time_limit_option,
    to_option,
)
from kakuro_cp.cli.output import NO_SOLUTION, note, write_whole
from kakuro_cp.formats.answers import parse_state
from kakuro_cp.formats.registry import WriteFormat
from kakuro_cp.meter import Cancel
from kakuro_cp.puzzles.base import Puzzle


@click.command()
@files_argument
@json_option
@svg_option
@language_option
@click.option("--fixed", metavar="OUT", help="Write an ambiguous puzzle with its new givens.")
@time_limit_option
@reading_options
def diagnose(
    files: tuple[str, ...],
    as_json: bool,
    svg: str | None,
    language: str,
    fixed: str | None,
    time_limit: float | None,
    inputs: Inputs,
) -> None:
    """Say why a grid puzzle has no solution or several, and what would fix it.

    The time limit is 60 seconds unless given. The exit codes are those of solve.
    """
    fixed_format = format_for(fixed)
    batch = Batch(inputs, files)
    if batch.several and (svg or fixed):
        raise click.UsageError("--svg and --fixed take one puzzle, but there are several")
    task = partial(kc.diagnose, language=language)
    task = task if time_limit is None else partial(task, time_limit=time_limit)
    with batch.writing(RECORDS if as_json else None, between="\n", named=True):
        for entry, found in batch.run(task):
            batch.tally[found.status] += 1
            batch.write(entry, found.to_dict(), batch.heading(entry, "\n") + f"{found}\n")
            if svg:
                write_whole(svg, kc.to_svg(found))
            if fixed and found.fixed:
                format = fixed_format or batch.default_format()
                write_whole(fixed, kc.dumps(found.fixed, format))
            elif fixed:
                note(f"{fixed} was not written: no givens were found that make the puzzle unique")
    sys.exit(batch.exit_code())


@click.command()
@click.argument("file")
@click.argument("state", required=False)
@click.option("--exact", is_flag=True, help="Just the digits that some solution has.")
@json_option
@svg_option
@time_limit_option
@reading_options
def candidates(
    file: str,
    state: str | None,
    exact: bool,
    as_json: bool,
    svg: str | None,
    time_limit: float | None,
    inputs: Inputs,
) -> None:
    """List the digits that each open cell may take. The puzzle need not be unique.

    STATE is a file with the grid as far as you have filled it. Exits with 1 if a cell has none.
    """
    puzzle = inputs.one(file)
    if state is not None and not isinstance(puzzle, kc.GridPuzzle):
        raise click.UsageError("STATE is for digits; among shades or lines, a blank is not open")
    entries = None if state is None else read_with(lambda text: parse_state(text, puzzle), state)
    found = kc.candidates(puzzle, entries, exact=exact, time_limit=time_limit)
    click.echo(json.dumps(found.to_dict()) if as_json else found.show())
    if svg:
        write_whole(svg, kc.to_svg(found))
    sys.exit(0 if all(found.values()) else NO_SOLUTION)


@click.command()
@files_argument
@output_option
@to_option
@symmetry_option
@seed_option
@time_limit_option
@jobs_option
@reading_options
def minimize(
    files: tuple[str, ...],
    output: str | None,
    to: str | None,
    symmetry: str | None,
    seed: int | None,
    time_limit: float | None,
    jobs: int | None,
    inputs: Inputs,
) -> None:
    """Take out givens until each puzzle, still unique, has none to spare.

    A puzzle that is malformed or not unique is reported and keeps its row, and the rest still run.
    """
    named = format_for(output, to)
    batch = Batch(inputs, files, remarks=True)
    to = named or batch.default_format()
    task = partial(_minimized_text, to, symmetry=symmetry, seed=seed or 0, time_limit=time_limit)
    with batch.writing(to, output), closing(batch.run(task, jobs)) as texts:
        for _, text in texts:
            batch.records.write(text)
    sys.exit(batch.exit_code())


def _minimized_text(
    to: WriteFormat, puzzle: Puzzle, cancel: Cancel | None = None, **options: Any
) -> str:
    """After Ctrl-C, the puzzle as far as it was taken."""
    try:
        return kc.dumps(kc.minimize(puzzle, cancel=cancel, **options), to)
    except kc.TimeLimitError as error:
        if error.best and cancel and cancel.is_set():
            return kc.dumps(error.best, to)
        raise
