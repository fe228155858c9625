"""The commands diagnose, hint, grade and minimize."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.batch.tables import GRADE_COLUMNS
from kakuro_cp.cli.batches import RECORDS, TABLE, Batch
from kakuro_cp.cli.extensions import ending_in, format_for
from kakuro_cp.cli.inputs import Inputs, read_with, reading_options
from kakuro_cp.cli.options import (
    files_argument,
    jobs_option,
    json_option,
    output_option,
    seed_option,
    time_limit_option,
    to_option,
)
from kakuro_cp.cli.output import note, write_whole
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.answers import parse_state
from kakuro_cp.formats.registry import WriteFormat
from kakuro_cp.language.catalogue import languages
from kakuro_cp.language.messages import Message, say
from kakuro_cp.meter import Cancel
from kakuro_cp.puzzles.base import Puzzle

_GRADE_SUFFIXES = {".csv": TABLE, ".json": "json", ".jsonl": "json", ".ndjson": "json"}

_svg_option = click.option(
    "--svg", metavar="OUT", callback=ending_in(".svg"), help="Also draw it, with the cells marked."
)


@click.command()
@files_argument
@json_option
@_svg_option
@click.option("--fixed", metavar="OUT", help="Write an ambiguous puzzle with its new givens.")
@time_limit_option
@reading_options
def diagnose(
    files: tuple[str, ...],
    as_json: bool,
    svg: str | None,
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
    task = kc.diagnose if time_limit is None else partial(kc.diagnose, time_limit=time_limit)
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


def _explain_all(batch: Batch, explain: Callable[..., list[kc.Step]], as_json: bool) -> int:
    with batch.writing(RECORDS if as_json else None, named=True):
        for entry, steps in batch.run(explain):
            if batch.several and not as_json:
                click.echo("\n" * (entry.position > 1) + entry.name)
            for number, step in enumerate(steps, 1):
                batch.write(entry, step.to_dict() if as_json else {}, f"{number}. {step}\n")
    return batch.exit_code()


def _puzzle_and_state(file: str, inputs: Inputs) -> tuple[Puzzle, Any]:
    """A puzzle with nothing filled in, or else pencil marks that stand for their puzzle."""
    from kakuro_cp.reasoning.state import marked_puzzle

    if file == "-":
        text = read_with(str, file)
        return marked_puzzle(text) or (kc.parse(text, **inputs.overrides), {})
    try:
        return inputs.one(file), {}
    except PuzzleError:
        if os.path.isfile(file) and (marked := read_with(marked_puzzle, file)):
            return marked
        raise


@click.command()
@click.argument("file")
@click.argument("state", required=False)
@click.option("--all", "every_step", is_flag=True, help="Explain every step from the start.")
@click.option(
    "--language",
    type=click.Choice(languages()),
    default="en",
    show_default=True,
    help="The language of the hints.",
)
@json_option
@_svg_option
@time_limit_option
@reading_options
def hint(
    file: str,
    state: str | None,
    every_step: bool,
    language: str,
    as_json: bool,
    svg: str | None,
    time_limit: float | None,
    inputs: Inputs,
) -> None:
    """Give the reasoning that leads to the next digit of a grid puzzle.

    STATE is a file with the grid as far as you have filled it. A mistake in it comes first.
    A Sudoku's may have pencil marks, as a grid or as 729 characters, and may then be the only file.
    The hint is then one step. With --all, FILE may be a collection.
    """
    if every_step and (state or svg):
        raise click.UsageError("--all explains the whole puzzle, so takes no STATE and no --svg")
    if every_step:
        explain = partial(kc.explain, time_limit=time_limit, language=language)
        sys.exit(_explain_all(Batch(inputs, [file]), explain, as_json))
    if state is None:
        puzzle, entries = _puzzle_and_state(file, inputs)
    else:
        puzzle = inputs.one(file)
        entries = read_with(lambda text: parse_state(text, puzzle), state)
    found = kc.hint(puzzle, entries, time_limit=time_limit, language=language)
    if as_json:
        click.echo(json.dumps(found and found.to_dict()))
    else:
        click.echo(found or say(Message("step.solved"), language))
    if svg:
        write_whole(svg, kc.to_svg(found or kc.solve(puzzle)))


@click.command()
@files_argument
@output_option
@click.option(
    "--to",
    type=click.Choice(["text", "json", TABLE]),
    help="A table is the input's columns, then the results, as CSV [default: by OUT's extension, "
    "else text].",
)
@json_option
@time_limit_option
@jobs_option
@reading_options
def grade(
    files: tuple[str, ...],
    output: str | None,
    to: str | None,
    as_json: bool,
    time_limit: float | None,
    jobs: int | None,
    inputs: Inputs,
) -> None:
    """Grade grid puzzles: a level, a score from 1 to 10, and the techniques needed.

    A puzzle that is malformed or not unique is reported, and the rest still run.
    """
    if as_json and to:
        raise click.UsageError("--json and --to cannot be used together")
    to = format_for(output, "json" if as_json else to, _GRADE_SUFFIXES)
    to = {"json": RECORDS, TABLE: TABLE}.get(to or "")
    batch, task = Batch(inputs, files, remarks=True), partial(kc.grade, time_limit=time_limit)
    with (
        batch.writing(to, output, GRADE_COLUMNS, named=True),
        closing(batch.run(task, jobs)) as grades,
    ):
        for entry, found in grades:
            fields = {"status": "unique", **found.to_dict()}
            if to == TABLE:
                fields["techniques"] = "; ".join(f"{name}: {n}" for name, n in found.techniques)
            batch.write(entry, fields, f"{batch.heading(entry, ': ')}{found}\n")
    sys.exit(batch.exit_code())


@click.command()
@files_argument
@output_option
@to_option
@seed_option
@time_limit_option
@jobs_option
@reading_options
def minimize(
    files: tuple[str, ...],
    output: str | None,
    to: str | None,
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
    task = partial(_minimized_text, to, seed=seed or 0, time_limit=time_limit)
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
