"""The commands diagnose, hint and grade."""

import json
import sys
from contextlib import closing
from functools import partial
from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.cli.batches import Batch, json_record
from kakuro_cp.cli.extensions import ending_in, format_for
from kakuro_cp.cli.inputs import Entry, Inputs, read_with, reading_options
from kakuro_cp.cli.options import jobs_option, json_option, time_limit_option
from kakuro_cp.cli.output import note, write_whole, writer
from kakuro_cp.formats.answers import parse_answer

_svg_option = click.option(
    "--svg", metavar="OUT", callback=ending_in(".svg"), help="Also draw it, with the cells marked."
)


def _print_record(as_json: bool, entry: Entry, fields: dict[str, Any]) -> None:
    if as_json:
        write_whole(None, json_record(entry, {"puzzle": entry.name, **fields}))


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
    fixed_format = format_for(fixed) or "text"
    batch = Batch(inputs.entries(files))
    if batch.several and (svg or fixed):
        raise click.UsageError("--svg and --fixed take one puzzle, but there are several")
    task = kc.diagnose if time_limit is None else partial(kc.diagnose, time_limit=time_limit)
    with writer(None, "\n") as records:
        for entry, found in batch.run(task, partial(_print_record, as_json)):
            batch.tally[found.status] += 1
            if as_json:
                _print_record(as_json, entry, found.to_dict())
            else:
                records.write(f"{entry.name}\n" * batch.several + f"{found}\n")
            if svg:
                write_whole(svg, kc.to_svg(found))
            if fixed and found.fixed:
                write_whole(fixed, kc.dumps(found.fixed, fixed_format))
            elif fixed:
                note(f"{fixed} was not written: no givens were found that make the puzzle unique")
    sys.exit(batch.exit_code())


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
    batch = Batch(inputs.entries(files))
    task = partial(kc.grade, time_limit=time_limit)
    with closing(batch.run(task, partial(_print_record, as_json), jobs)) as grades:
        for entry, found in grades:
            if as_json:
                _print_record(as_json, entry, {"status": "unique", **found.to_dict()})
            else:
                write_whole(None, f"{entry.name}: " * batch.several + f"{found}\n")
    sys.exit(batch.exit_code())
