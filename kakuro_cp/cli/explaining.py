"""The commands explain, hint and grade."""

import json
import os
import sys
from contextlib import closing
from functools import partial
from typing import Any, NoReturn

import click

import kakuro_cp as kc
from kakuro_cp.batch.tables import GRADE_COLUMNS
from kakuro_cp.cli.batches import RECORDS, TABLE, Batch
from kakuro_cp.cli.extensions import format_for
from kakuro_cp.cli.inputs import Inputs, read_with, reading_options
from kakuro_cp.cli.options import (
    files_argument,
    jobs_option,
    json_option,
    language_option,
    output_option,
    svg_option,
    time_limit_option,
)
from kakuro_cp.cli.output import write_whole
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.answers import parse_state
from kakuro_cp.language.messages import Message, say
from kakuro_cp.puzzles.base import Puzzle

_GRADE_SUFFIXES = {".csv": TABLE, ".json": "json", ".jsonl": "json", ".ndjson": "json"}


@click.command()
@files_argument
@click.option("--partial", "is_partial", is_flag=True, help="Take one with several solutions too.")
@language_option
@json_option
@svg_option
@time_limit_option
@reading_options
def explain(
    files: tuple[str, ...],
    is_partial: bool,
    language: str,
    as_json: bool,
    svg: str | None,
    time_limit: float | None,
    inputs: Inputs,
) -> None:
    """Give every step to the solution of grid puzzles, or with --partial as far as logic goes.

    The picture shows where the steps stop.
    """
    batch = Batch(inputs, files)
    if batch.several and svg:
        raise click.UsageError("--svg takes one puzzle, but there are several")
    _explain_all(batch, as_json, svg, partial=is_partial, language=language, time_limit=time_limit)


def _explain_all(batch: Batch, as_json: bool, svg: str | None, **options: Any) -> NoReturn:
    with batch.writing(RECORDS if as_json else None, named=True):
        for entry, steps in batch.run(partial(kc.explain, **options)):
            if batch.several and not as_json:
                click.echo("\n" * (entry.position > 1) + entry.name)
            for number, step in enumerate(steps, 1):
                batch.write(entry, step.to_dict() if as_json else {}, f"{number}. {step}\n")
            if left := steps.candidates:
                key = "step.stopped_on_edges" if steps.puzzle.has_edges else "step.stopped"
                end = say(Message(key, count=len(left)), options["language"])
                batch.write(entry, left.to_dict(), f"{end}\n{left.show()}\n")
            if svg:
                write_whole(svg, kc.to_svg(steps))
    sys.exit(batch.exit_code())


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
@language_option
@json_option
@svg_option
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
    """Give the reasoning that leads to the next digit, shade or line of a puzzle.

    STATE is a file with the grid as far as you have filled it. A mistake in it comes first.
    A Sudoku's may have pencil marks, as a grid or as 729 characters, and may then be the only file.
    The hint is then one step. For shades and lines, the grid below a hint is the next STATE:
    it has ? wherever nothing is decided. With --all, FILE may be a collection.
    """
    if every_step and (state or svg):
        raise click.UsageError("--all explains the whole puzzle, so takes no STATE and no --svg")
    if every_step:
        _explain_all(Batch(inputs, [file]), as_json, None, language=language, time_limit=time_limit)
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
        if show := getattr(found, "show", None):
            click.echo(f"\n{show()}")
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
