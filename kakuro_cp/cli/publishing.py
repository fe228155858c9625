"""The commands generate, render and play."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.cli.extensions import ending_in, format_for
from kakuro_cp.cli.inputs import Inputs, read_with, reading_options
from kakuro_cp.cli.options import (
    comma_separated,
    files_argument,
    jobs_option,
    output_option,
    seed_option,
    symmetry_option,
    time_limit_option,
    to_option,
)
from kakuro_cp.cli.output import note, shows_progress, warnings_noted, write_whole, writer
from kakuro_cp.formats.kakuro.layouts import read_layout
from kakuro_cp.formats.registry import WRITERS, format_or_json
from kakuro_cp.language.catalogue import languages
from kakuro_cp.shared.files import suffix_of, write_file
from kakuro_cp.shared.levels import LEVELS
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.shared.words import listing

_MOST_IN_A_GAME = 100


def _levels(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    names = comma_separated(typed)
    return list(dict.fromkeys(click.Choice(list(LEVELS))(name, option, context) for name in names))


@click.command()
@click.argument("source", metavar="KIND|FILE")
@click.option("--rows", type=int, help="With any clue row [default: by kind; 10 for kakuro].")
@click.option("--cols", type=int, help="With any clue column [default: as --rows, or by kind].")
@click.option(
    "--difficulty",
    "levels",
    multiple=True,
    metavar="LEVEL[,LEVEL...]",
    callback=_levels,
    help=f"One or more of {listing(LEVELS)} [default: medium].",
)
@click.option("--technique", metavar="NAME", help="One that must be needed, as grade names it.")
@symmetry_option
@click.option("--layout", metavar="FILE", help="Rows of # and dots, or a cross-sum, to fill anew.")
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many, at each level.")
@seed_option
@jobs_option
@time_limit_option
@output_option
@to_option
@reading_options
def generate(
    source: str,
    levels: list[str],
    layout: str | None,
    count: int,
    seed: int | None,
    jobs: int | None,
    time_limit: float | None,
    output: str | None,
    to: str | None,
    inputs: Inputs,
    **options: Any,
) -> None:
    """Make puzzles that are proved unique, at the difficulty asked for.

    KIND is kakuro, sudoku, killer, jigsaw, diagonal, kenken, skyscrapers, suguru, binairo, akari,
    slitherlink, or another installed kind of grid puzzle.
    FILE is a draft of your own, whose rules, regions, clues and givens all stay.

    The p10 format implies 10 rows, 8 columns and the unique-combination rule. The time limit is
    120 seconds unless given.

    \b
      kakuro-cp generate kakuro --rows 14 --cols 22 --difficulty hard
      kakuro-cp generate sudoku --count 100 --jobs 4 --to line -o sudoku.txt
      kakuro-cp generate killer --difficulty easy,medium,hard --count 20 -o killers.txt
      kakuro-cp generate sudoku --technique X-wing --symmetry mirror
    """
    from kakuro_cp.generators.making import seed_or_fresh
    from kakuro_cp.generators.recipe import recipe_for, recipe_named, recipe_names

    to = format_for(output, to)
    options["layout"] = None if layout is None else read_with(read_layout, layout)
    options = {name: value for name, value in options.items() if value is not None}
    kind: str | kc.Puzzle = source
    # Only a plain word that names no file is taken for a kind, so that a slip lists the kinds.
    if source in recipe_names() or (
        source.replace("-", "").isidentifier() and not Path(source).is_file()
    ):
        options["unique_combinations"] = bool(inputs.overrides["unique_combinations"])
        to = to or "text"
        options = recipe_named(source)[0].fitted_to(to, options)
    else:
        kind = inputs.one(source)
        to = to or format_or_json("text", kind)
    # A format that cannot hold the puzzles is refused before any time is spent.
    kc.dumps(recipe_for(kind, **options).stand_in(), to)
    if time_limit is not None:
        options["time_limit"] = time_limit
    first_seed = seed_or_fresh(seed)
    puzzles = _at_each_level(kind, levels or [None], count, seed=first_seed, jobs=jobs, **options)
    with writer(output, WRITERS[to].between, salvage=True) as records:
        for index, puzzle in enumerate(puzzles):
            if seed is None and not index:
                note(f"to make this again, add --seed {first_seed}")
            records.write(kc.dumps(puzzle, to))


def _at_each_level(
    kind: str | kc.Puzzle, levels: Sequence[Any], count: int, **options: Any
) -> Iterator[kc.Puzzle]:
    """Every level is checked before the first puzzle is made."""
    batches = [kc.generate_many(kind, count, difficulty=level, **options) for level in levels]
    return with_progress(chain(*batches), shows_progress(), count * len(batches))


@click.command()
@files_argument
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    callback=ending_in(".pdf", ".svg"),
    help="A .pdf or an .svg file.",
)
@click.option("--book", is_flag=True, help="A whole interior, with rules, levels and answers.")
@click.option(
    "--per-page",
    type=click.Choice([1, 2, 4, 6]),
    help="At most this many [default: 1; in a book, as many as leave room to write].",
)
@click.option("--paper", metavar="SIZE", help="a4 [default], a5, letter, or as 6x9 or 148x210mm.")
@click.option("--title", default="", help="Printed at the top of each page.")
@click.option("--author", default="", help="For a book's title page.")
@click.option(
    "--answers", is_flag=True, help="Add the answers at the back; a book has them anyway."
)
@click.option("--language", type=click.Choice(languages()), help="[default: en]")
@click.option("--font", metavar="FILE", help="A TrueType font, for all the text of a PDF.")
@time_limit_option
@reading_options
@warnings_noted()
def render(
    files: tuple[str, ...],
    output: str,
    font: str | None,
    time_limit: float | None,
    inputs: Inputs,
    **options: Any,
) -> None:
    """Print puzzles as a booklet, each with its number and its level, or as a book.

    A page takes fewer puzzles where more would make the clues too small. An SVG holds the pages
    one below the other; of one puzzle and with no option, it is just the picture. A puzzle that
    is not solved and graded in the time limit, 60 seconds unless given, says so in its label; a
    book refuses it, and any puzzle that is not unique. A book has lines of 0.75 points or more,
    and warns if it has type under 7 points or fewer than 24 pages.

    \b
      kakuro-cp render puzzles.txt --per-page 4 --answers --title "Week 12" -o week12.pdf
      kakuro-cp render puzzles.txt --book --paper 6x9 --title "Sixty Kakuro" -o book.pdf
    """
    from kakuro_cp.drawing import shapes, svg
    from kakuro_cp.printing.booklet import lone_card
    from kakuro_cp.printing.pages import pages

    is_pdf = suffix_of(output) == ".pdf"
    if font is not None and not is_pdf:
        raise click.UsageError("--font is for a PDF; an SVG uses the fonts of whatever shows it")
    puzzles = [puzzle for _, puzzle in inputs.each(files)]
    options = {name: value for name, value in options.items() if value}
    running: dict[str, Any] = {"progress": shows_progress(), "time_limit": time_limit}
    if is_pdf:
        write_whole(output, kc.to_pdf(puzzles, font=font, **running, **options))
    elif len(puzzles) == 1 and not options:
        card = lone_card(puzzles[0], time_limit)
        write_whole(output, svg.svg(card, puzzles[0].title_text or "Puzzle"))
    else:
        sheets = pages(puzzles, **running, **options)
        write_whole(output, svg.svg(shapes.stacked(sheets), options.get("title", "Puzzles")))


@click.command()
@click.argument("source", metavar="KIND|FILE")
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    callback=ending_in(".html", ".htm"),
    help="Write the page here, and do not open it.",
)
@click.option("--title", default="", help="The heading of the page.")
@click.option("--rows", type=int, help="The size of new puzzles, as in generate.")
@click.option("--cols", type=int, help="As in generate.")
@click.option("--count", type=click.IntRange(1, 25), help="New puzzles a level [default: 5].")
@seed_option
@time_limit_option
@reading_options
def play(
    source: str,
    output: str | None,
    title: str,
    time_limit: float | None,
    inputs: Inputs,
    **options: Any,
) -> None:
    """Play in the browser: new puzzles of a KIND, as in generate, or those in FILE.

    The game is one HTML file, which needs no server and no network. Without -o it is kept in your
    data folder, in the same place for the same puzzles.
    """
    from kakuro_cp.game.page import page_of
    from kakuro_cp.generators.recipe import recipe_names
    from kakuro_cp.puzzles.kinds import kind_names

    options = {name: value for name, value in options.items() if value is not None}
    if source in recipe_names() or (source in kind_names() and not Path(source).is_file()):
        if time_limit is not None:
            options["time_limit"] = time_limit
        puzzles = _new_puzzles(source, bool(inputs.overrides["unique_combinations"]), **options)
    elif options:
        raise click.UsageError(f"--{min(options)} is for new puzzles, and not for a FILE")
    else:
        puzzles = [puzzle for _, puzzle in islice(inputs.each([source]), _MOST_IN_A_GAME + 1)]
        if puzzles[_MOST_IN_A_GAME:]:
            note(f"the game holds the first {_MOST_IN_A_GAME} puzzles of {source}")
            puzzles.pop()
    old_page = ""
    with suppress(OSError):
        if output is not None and Path(output).is_file():
            old_page = Path(output).read_text("utf-8", "replace")
    name, page = page_of(puzzles, title, shows_progress(), time_limit, old_page)
    if output is not None:
        write_whole(output, page)
        return
    import webbrowser

    import platformdirs

    path = platformdirs.user_data_path("kakuro-cp", appauthor=False) / "games" / name
    with suppress(OSError):  # Writing the file then reports the cause.
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, page)
    opened = webbrowser.open(path.as_uri())
    note(f"the game is in {path}" if opened else f"found no browser; open {path} in one")


def _new_puzzles(kind: str, rule: bool, count: int = 5, **options: Any) -> list[kc.Puzzle]:
    from kakuro_cp.game.content import refusal
    from kakuro_cp.generators.recipe import recipe_for

    size = {side: options.get(side) for side in ("rows", "cols")}
    recipe = recipe_for(kind, unique_combinations=rule, **size)
    if not issubclass(recipe.kind, kc.GridPuzzle):
        raise refusal(kind, f"generate {kind} --to puzzlink makes links to play at puzz.link")
    return list(_at_each_level(kind, recipe.levels(), count, unique_combinations=rule, **options))
