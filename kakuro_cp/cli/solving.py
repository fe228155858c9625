"""The commands solve, count, flea, check and convert."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

import kakuro_cp as kc
from kakuro_cp.batch import outcome_of, solving_task
from kakuro_cp.batch.entries import Entry
from kakuro_cp.batch.long_lists import Chunks, by_long_list, suits_arrays
from kakuro_cp.batch.tables import SOLUTION_COLUMNS
from kakuro_cp.cli.batches import RECORDS, TABLE, Batch
from kakuro_cp.cli.extensions import format_for
from kakuro_cp.cli.inputs import Command, Inputs, read_with, reading_options
from kakuro_cp.cli.options import (
    encoding_option,
    files_argument,
    jobs_option,
    json_option,
    output_option,
    time_limit_option,
    to_option,
)
from kakuro_cp.cli.output import NO_SOLUTION, exit_code, note, shows_progress, writer
from kakuro_cp.cli.solutions import write_result, write_unique
from kakuro_cp.cli.watching import Progress
from kakuro_cp.errors import PuzzleError, WorkerError, missing_extra
from kakuro_cp.formats.answers import givens_of, parse_answer
from kakuro_cp.formats.reading import WrongAnswer
from kakuro_cp.formats.registry import WRITERS, format_or_json
from kakuro_cp.puzzles.kinds import kind_named
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.solving.method import BACKENDS

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solving_options(command: Command) -> Command:
    options = (
        click.option("--backend", type=click.Choice(BACKENDS), default="auto", show_default=True),
        encoding_option,
        click.option("--solver", metavar="NAME", help="A PySAT solver, such as cadical195."),
        click.option("--presolve/--no-presolve", default=True, help="Propagate before solving."),
        click.option("--prove/--no-prove", default=True, help="Prove uniqueness or optimality."),
        time_limit_option,
        click.option("--seed", type=int, default=0, help="Varies the search."),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@files_argument
@output_option
@click.option(
    "--to",
    type=click.Choice([*WRITERS, TABLE]),
    help="Write solutions in this format; a table is the input's columns, then the results, as CSV "
    "[default: by OUT's extension, else a readable grid].",
)
@json_option
@reading_options
@solving_options
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Solve on the Dask cluster at this address.")
def solve(
    files: tuple[str, ...],
    output: str | None,
    to: str | None,
    as_json: bool,
    inputs: Inputs,
    jobs: int | None,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Solve every puzzle in the files, and prove each verdict.

    A malformed puzzle is reported and keeps its row. A batch exits with 2 if any was malformed
    or refused, else 3 if any ran out of time, else 1 if any has no solution.

    \b
      kakuro-cp solve p10.ent -o p10.sor
      kakuro-cp solve sudoku.txt --to s29
      kakuro-cp solve million.csv --to table -o solved.csv
    """
    if as_json and to:
        raise click.UsageError("--json and --to cannot be used together")
    named = format_for(output, "json" if as_json else to)
    to = RECORDS if named == "json" and not to else named
    if to == "s29" and not options["prove"]:
        raise click.UsageError("--to s29 states whether the solution is unique, so needs --prove")
    task = solving_task(options)
    in_arrays = to in ("line", TABLE) and not scheduler and suits_arrays(**options)
    batch = Batch(inputs, files, in_bulk=in_arrays and to == "line")
    chunks = Chunks(partial(write_unique, batch), partial(_solve_one, batch, task), jobs or 1)

    with ExitStack() as stack:
        executor = None
        if scheduler:
            executor, jobs = stack.enter_context(_dask(scheduler))
        if batch.several:
            stack.enter_context(_closing_count(batch))
        stack.enter_context(batch.writing(to, output, SOLUTION_COLUMNS, between="\n"))
        groups = by_long_list(batch.entries) if in_arrays else [(False, batch.entries)]
        for is_long, entries in groups:
            if is_long:
                with inputs.pipes.before_waiting(chunks.flush):
                    chunks.solve(with_progress(entries, shows_progress(), size=Entry.size))
                continue
            with closing(batch.run(task, jobs, executor, entries)) as results:
                for entry, result in results:
                    write_result(batch, entry, result)
    sys.exit(batch.exit_code())


def _solve_one(batch: Batch, task: Callable[..., kc.Result], entry: Entry) -> None:
    if isinstance(outcome := outcome_of(task, entry.content), PuzzleError):
        batch.fail(entry, outcome)
    else:
        write_result(batch, entry, outcome)


@contextmanager
def _closing_count(batch: Batch) -> Iterator[None]:
    """Count by status at the end, also of a run that is interrupted or loses a worker."""
    try:
        yield
    except (KeyboardInterrupt, WorkerError):
        note(batch.summary())
        raise
    note(batch.summary())


@contextmanager
def _dask(address: str) -> Iterator[tuple["Executor", int]]:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("Dask", "dask", "--scheduler") from None
    try:
        client: Any = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))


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
    sys.set_int_max_str_digits(0)  # Large views can have more least solids than Python would print.
    batch = Batch(inputs, files, remarks=True)
    task = partial(kc.count, limit=limit, time_limit=time_limit)
    is_bounded = limit is not None or time_limit is not None
    advice = "" if is_bounded else "a count can take for ever without --limit or --time-limit"
    counts = batch.run(task, jobs, advice=advice)
    with batch.writing(RECORDS if as_json else None), closing(counts):
        for entry, found in counts:
            fields = {"status": _status(found, limit), "count": found, "exact": found != limit}
            batch.write(entry, fields, f"{batch.heading(entry, ': ')}{found}\n")
    sys.exit(batch.exit_code())


def _status(found: int, limit: int | None) -> kc.Status:
    if found == 1:
        return kc.Status.SOLVED if limit == 1 else kc.Status.UNIQUE
    return kc.Status.MULTIPLE if found else kc.Status.UNSOLVABLE


@click.command()
@click.option("--modulus", type=int, default=8, show_default=True, help="The number of marks.")
@click.option("--max-length", type=int, metavar="N", help="Allow at most N tries.")
@json_option
@solving_options
def flea(modulus: int, max_length: int | None, as_json: bool, **options: Any) -> None:
    """Find a shortest sequence of tries that is certain to catch the flea.

    From modulus 10 the proof can take very long: Ctrl-C or a --time-limit gives the best so far.
    """
    puzzle = kind_named("flea").from_fields({"modulus": modulus, "max_length": max_length})
    progress = Progress()
    with progress.running():
        with progress.of_call(keeps_result=True):
            result = kc.solve(puzzle, cancel=progress, **options)
        click.echo(json.dumps(result.to_dict()) if as_json else result)
    sys.exit(exit_code(result.status))


@click.command()
@click.argument("file")
@click.argument("answer", required=False)
@json_option
@reading_options
def check(file: str, answer: str | None, as_json: bool, inputs: Inputs) -> None:
    """Check ANSWER against the puzzle in FILE, or a FILE that is already filled in.

    ANSWER is a filled grid in any format, rows of numbers, or the output of solve. Exits with 1
    if a rule is broken.
    """
    puzzle = inputs.one(file)
    if answer is not None:
        try:
            violations = kc.check(
                puzzle, read_with(lambda text: parse_answer(text, puzzle), answer)
            )
        except WrongAnswer as wrong:
            violations = [wrong.violation]
    elif isinstance(puzzle, kc.GridPuzzle) and all(puzzle.cells.values()):
        violations = kc.check(puzzle, givens_of(puzzle))
    else:
        raise PuzzleError("the puzzle is not filled in; name an ANSWER file too", source=file)
    if as_json:
        found = [violation.to_dict() for violation in violations]
        click.echo(json.dumps({"correct": not violations, "violations": found}))
    else:
        click.echo("\n".join(map(str, violations)) or "correct")
    sys.exit(NO_SOLUTION if violations else 0)


@click.command()
@files_argument
@output_option
@to_option
@click.option("--distinct", is_flag=True, help="Leave out each repeat, even one in disguise.")
@reading_options
def convert(
    files: tuple[str, ...], output: str | None, to: str | None, distinct: bool, inputs: Inputs
) -> None:
    """Write puzzles in another format. One that would lose something is refused."""
    named = format_for(output, to)
    puzzles = _distinct(inputs.each(files)) if distinct else inputs.each(files)
    first = next(puzzles)
    format = named or format_or_json("text", first[1])
    with writer(output, WRITERS[format].between) as records:
        for name, puzzle in chain([first], puzzles):
            try:
                text = kc.dumps(puzzle, format)
            except PuzzleError as error:
                raise error.at(source=name) from None
            records.write(text)


def _distinct(puzzles: Iterator[tuple[str, kc.Puzzle]]) -> Iterator[tuple[str, kc.Puzzle]]:
    from kakuro_cp.generators.disguises import fingerprint

    firsts: dict[object, str] = {}
    for name, puzzle in puzzles:
        if (key := fingerprint(puzzle)) in firsts:
            note(f"{name}: left out, as it repeats {firsts[key]}")
        else:
            firsts[key] = name
            yield name, puzzle
