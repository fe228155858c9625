"""The commands diagnose, hint and grade."""

import json
import sys
from contextlib import closing
from functools import partial
from itertools import chain, islice

import click

import kakuro_cp as kc
from kakuro_cp.cli.inputs import Inputs, read_with, reading_options
from kakuro_cp.cli.options import jobs_option, json_option, time_limit_option
from kakuro_cp.cli.output import (
    ending_in,
    error_code,
    exit_code,
    format_for,
    note,
    report,
    shows_progress,
    write_whole,
    writer,
)
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.answers import parse_answer
from kakuro_cp.progress import with_progress

_svg_option = click.option(
    "--svg", metavar="OUT", callback=ending_in(".svg"), help="Also draw it, with the cells marked."
)


class _Refusals:
    """The puzzles of a batch that could not be handled, as exit codes."""

    def __init__(self) -> None:
        self.codes: set[int] = set()

    def add(self, error: PuzzleError) -> None:
        self.codes.add(error_code(error))
        report(error)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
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
    """Say why a cross-sum or a Sudoku has no solution or several, and what would mend it.

    The time limit is 60 seconds unless given. The exit codes are those of solve.
    """
    refusals = _Refusals()
    stream = inputs.each(files, refusals.add)
    first = list(islice(stream, 2))
    if len(first) > 1 and (svg or fixed):
        raise click.UsageError("--svg and --fixed take one puzzle, but there are several")
    is_batch = len(first) > 1 or bool(refusals.codes)
    limit = {} if time_limit is None else {"time_limit": time_limit}
    statuses = set()
    with writer(None, "" if as_json else "\n") as write:
        for name, puzzle in chain(first, stream):
            try:
                found = kc.diagnose(puzzle, **limit)
            except PuzzleError as error:
                refusals.add(error.at(source=name))
                continue
            statuses.add(found.status)
            if as_json:
                write(json.dumps({"puzzle": name, **found.to_dict()}) + "\n")
            else:
                write(f"{name}\n" * is_batch + f"{found}\n")
            if svg:
                write_whole(svg, kc.to_svg(found))
            if fixed and found.fixed:
                write_whole(fixed, kc.dumps(found.fixed, format_for(fixed) or "text"))
            elif fixed:
                note(f"{fixed} was not written: no givens were found that make the puzzle unique")
    sys.exit(min(refusals.codes, default=exit_code(*statuses)))


@click.command()
@click.argument("file")
@click.argument("state", required=False)
@click.option("--all", "every_step", is_flag=True, help="Explain every step from the start.")
@json_option
@_svg_option
@time_limit_option
@reading_options
def hint(
    file: str,
    state: str | None,
    every_step: bool,
    as_json: bool,
    svg: str | None,
    time_limit: float | None,
    inputs: Inputs,
) -> None:
    """Give the reasoning that leads to the next digit of a cross-sum or a Sudoku.

    STATE is a file with the grid as far as you have filled it. A mistake in it comes first.
    """
    if every_step and (state or svg):
        raise click.UsageError("--all explains the whole puzzle, so takes no STATE and no --svg")
    puzzle = inputs.one(file)
    if every_step:
        for number, step in enumerate(kc.explain(puzzle, time_limit=time_limit), 1):
            click.echo(json.dumps(step.to_dict()) if as_json else f"{number}. {step}")
        return
    entries = {} if state is None else read_with(lambda text: parse_answer(text, puzzle), state)
    found = kc.hint(puzzle, entries, time_limit=time_limit)
    if as_json:
        click.echo(json.dumps(found and found.to_dict()))
    else:
        click.echo(found or "The grid is solved.")
    if svg:
        write_whole(svg, kc.to_svg(found or kc.solve(puzzle)))


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
@time_limit_option
@jobs_option
@reading_options
def grade(
    files: tuple[str, ...],
    as_json: bool,
    time_limit: float | None,
    jobs: int | None,
    inputs: Inputs,
) -> None:
    """Grade cross-sums and Sudoku: a level, a score from 1 to 10, and the techniques needed.

    A puzzle that is malformed or not unique is reported, and the rest still run.
    """
    from kakuro_cp.parallel import ordered_map

    refusals = _Refusals()
    stream = inputs.each(files, refusals.add)
    first = list(islice(stream, 2))
    is_batch = len(first) > 1 or bool(refusals.codes)
    grades = ordered_map(partial(_graded, time_limit), chain(first, stream), jobs, None)
    with closing(grades), writer(None) as write:
        for (name, _), found in with_progress(grades, is_batch and shows_progress()):
            if isinstance(found, PuzzleError):
                refusals.add(found.at(source=name))
            elif as_json:
                write(json.dumps({"puzzle": name, **found.to_dict()}) + "\n")
            else:
                write(f"{name}: " * is_batch + f"{found}\n")
    sys.exit(min(refusals.codes, default=0))


def _graded(time_limit: float | None, named: tuple[str, kc.Puzzle]) -> "kc.Grade | PuzzleError":
    try:
        return kc.grade(named[1], time_limit=time_limit)
    except PuzzleError as error:
        return error
