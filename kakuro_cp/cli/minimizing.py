"""The command minimize."""

import sys
from contextlib import closing
from functools import partial

import click

import kakuro_cp as kc
from kakuro_cp.cli.batches import Batch, keep_row
from kakuro_cp.cli.extensions import format_for
from kakuro_cp.cli.inputs import Inputs, reading_options
from kakuro_cp.cli.options import (
    files_argument,
    jobs_option,
    output_option,
    seed_option,
    time_limit_option,
    to_option,
)
from kakuro_cp.cli.output import writer
from kakuro_cp.formats.table import WRITERS, WriteFormat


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
    batch = Batch(inputs.remarked(files))
    to = named or batch.default_format()
    task = partial(_minimized_text, to, seed or 0, time_limit)
    with (
        writer(output, WRITERS[to].between, salvage=batch.several) as records,
        closing(batch.run(task, partial(keep_row, records, batch, to == "json"), jobs)) as texts,
    ):
        for _, text in texts:
            batch.tally[kc.Status.UNIQUE] += 1
            records.write(text)
    sys.exit(batch.exit_code())


def _minimized_text(to: WriteFormat, seed: int, time_limit: float | None, puzzle: kc.Puzzle) -> str:
    return kc.dumps(kc.minimize(puzzle, seed=seed, time_limit=time_limit), to)
