"""The commands generate, render and play."""

from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.cli.inputs import read_text
from kakuro_cp.cli.options import jobs_option, output_option, seed_option, time_limit_option
from kakuro_cp.cli.output import format_for, note, shows_progress, writer
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.table import GRIDS, WRITERS
from kakuro_cp.levels import LEVELS


@click.command()
@click.argument("kind", type=click.Choice(GRIDS))
@click.option("--rows", type=int, help="With the clue row [default: 10; 9 for Sudoku].")
@click.option("--cols", type=int, help="With the clue column [default: as --rows, else 12].")
@click.option("--difficulty", type=click.Choice(list(LEVELS)), help="[default: medium]")
@click.option("--unique-combinations", is_flag=True, help="No digit combination appears twice.")
@click.option("--layout", metavar="FILE", help="Rows of # and dots, or a cross-sum, to fill anew.")
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many different puzzles.")
@seed_option
@jobs_option
@time_limit_option
@output_option
@click.option(
    "--to",
    type=click.Choice(list(WRITERS)),
    help="The format to write [default: by OUT's extension, else text].",
)
def generate(
    kind: str,
    layout: str | None,
    count: int,
    seed: int | None,
    time_limit: float | None,
    output: str | None,
    to: str | None,
    **options: Any,
) -> None:
    """Make puzzles that are proved unique, at the difficulty asked for.

    The p10 format implies 10 rows, 8 columns and the unique-combination rule. The time limit is
    120 seconds unless given.

    \b
      kakuro-cp generate kakuro --rows 14 --cols 22 --difficulty hard
      kakuro-cp generate sudoku --count 100 --jobs 4 --to line -o sudoku.txt
    """
    from kakuro_cp.generators.requests import read_layout

    to = to or format_for(output) or "text"
    if kind not in WRITERS[to].kinds:
        raise PuzzleError(f"the {to} format cannot hold a {kind} puzzle")
    if layout is not None:
        try:
            options["layout"] = read_layout(read_text(layout))
        except PuzzleError as error:
            raise error.at(source=layout) from None
    if to == "p10":
        options["unique_combinations"] = True
        if layout is None:
            options |= {"rows": options["rows"] or 10, "cols": options["cols"] or 8}
    if time_limit is not None:
        options["time_limit"] = time_limit
    puzzles = kc.generate_many(kind, count, seed=seed, progress=shows_progress(), **options)
    with writer(output, WRITERS[to].between, salvage=True) as write:
        for index, puzzle in enumerate(puzzles):
            if seed is None and not index:
                note(f"to make this again, add --{puzzle.title}")
            write(kc.dumps(puzzle, to))
