"""The command count."""

import sys
from contextlib import closing
from functools import partial
from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.cli.batches import Batch, json_record
from kakuro_cp.cli.inputs import Entry, Inputs, reading_options
from kakuro_cp.cli.options import files_argument, jobs_option, json_option, time_limit_option
from kakuro_cp.cli.output import write_whole


@click.command()
@files_argument
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop at N solutions.")
@json_option
@time_limit_option
@jobs_option
@reading_options
def count(
    files: tuple[str, ...],
    limit: int | None,
    as_json: bool,
    time_limit: float | None,
    jobs: int | None,
    inputs: Inputs,
) -> None:
    """Count each puzzle's solutions, or its optimal ones if it has an objective.

    A count that equals the limit means at least that many. Zero is a count like any other, and
    exits with 0.
    """
    batch = Batch(inputs.remarked(files))

    def print_record(entry: Entry, fields: dict[str, Any]) -> None:
        if as_json:
            write_whole(None, json_record(entry, fields))

    sys.set_int_max_str_digits(0)  # Large views can have more least solids than Python would print.
    task = partial(kc.count, limit=limit, time_limit=time_limit)
    with closing(batch.run(task, print_record, jobs)) as counts:
        for entry, found in counts:
            if as_json:
                status = _status(found, limit).value
                print_record(entry, {"status": status, "count": found, "exact": found != limit})
            else:
                write_whole(None, f"{entry.name}: " * batch.several + f"{found}\n")
    sys.exit(batch.exit_code())


def _status(found: int, limit: int | None) -> kc.Status:
    if found == 1:
        return kc.Status.SOLVED if limit == 1 else kc.Status.UNIQUE
    return kc.Status.MULTIPLE if found else kc.Status.UNSOLVABLE
