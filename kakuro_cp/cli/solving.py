"""The commands solve, flea, check and convert."""

import json
import sys
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any

import click

import kakuro_cp as kc
from kakuro_cp.cli.inputs import Command, Inputs, read_with, reading_options
from kakuro_cp.cli.options import (
    encoding_option,
    jobs_option,
    json_option,
    output_option,
    time_limit_option,
    to_option,
)
from kakuro_cp.cli.output import (
    BAD_INPUT,
    NO_SOLUTION,
    exit_code,
    format_for,
    note,
    report,
    shows_progress,
    writer,
)
from kakuro_cp.errors import PuzzleError, missing_extra
from kakuro_cp.formats import s29
from kakuro_cp.formats.answers import givens_of, parse_answer
from kakuro_cp.formats.table import WRITERS
from kakuro_cp.ladder import BACKENDS
from kakuro_cp.progress import with_progress
from kakuro_cp.result import Result
from kakuro_cp.search import Status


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
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@output_option
@click.option(
    "--to",
    type=click.Choice(list(WRITERS)),
    help="Write solutions in this format [default: by OUT's extension, else a readable grid].",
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

    A malformed puzzle is reported and the rest still run. A batch exits with 2 if any was
    malformed, else 3 if any ran out of time, else 1 if any has no solution.

    \b
      kakuro-cp solve p10.ent -o p10.sor
      kakuro-cp solve sudoku.txt --to s29
      kakuro-cp solve million.csv --jobs 4 --to line -o solved.txt
    """
    if as_json and to:
        raise click.UsageError("--json and --to cannot be used together")
    if to == "s29" and not options["prove"]:
        raise click.UsageError("--to s29 states whether the solution is unique, so needs --prove")
    if not (as_json or to):
        to = format_for(output)
        as_json, to = (True, None) if to == "json" else (False, to)
    tally: Counter[str] = Counter()

    def malformed(error: PuzzleError) -> None:
        tally["malformed"] += 1
        report(error)

    stream = inputs.each(files, malformed)
    first = list(islice(stream, 2))
    is_batch = len(first) + tally["malformed"] > 1
    between = "" if as_json else WRITERS[to].between if to else "\n"
    with ExitStack() as stack:
        executor = None
        if scheduler:
            executor, jobs = stack.enter_context(_dask(scheduler))
        write = stack.enter_context(writer(output, between, salvage=is_batch))
        if is_batch:
            stack.enter_context(_closing_count(tally))
        results = _results(chain(first, stream), jobs if is_batch else None, executor, options)
        for name, result in with_progress(results, is_batch and shows_progress()):
            tally[result.status] += 1
            if as_json:
                write(json.dumps(result.to_dict()) + "\n")
            elif to is None:
                write(f"{name}\n" * is_batch + f"{result}\n")
            else:
                try:
                    if text := _written(result, to, name, is_batch):
                        write(text)
                except PuzzleError as error:
                    if not is_batch:
                        raise
                    tally["not written"] += 1
                    report(error.at(source=name))
            if not as_json and to != "s29" and tally[result.status] == 1:
                _point_to_diagnose(result, name)
    if tally["malformed"] or tally["not written"]:
        sys.exit(BAD_INPUT)
    sys.exit(exit_code(*(status for status in Status if tally[status])))


def _results(
    named: Iterator[tuple[str, kc.Puzzle]],
    jobs: int | None,
    executor: Executor | None,
    options: dict[str, Any],
) -> Iterator[tuple[str, Result]]:
    if executor is None and jobs in (None, 1):
        yield from ((name, kc.solve(puzzle, **options)) for name, puzzle in named)
        return
    names: deque[str] = deque()

    def puzzles() -> Iterator[kc.Puzzle]:
        for name, puzzle in named:
            names.append(name)
            yield puzzle

    for result in kc.solve_many(puzzles(), jobs=jobs, executor=executor, **options):
        yield names.popleft(), result


def _written(result: Result, to: str, name: str, is_batch: bool) -> str:
    """A result in a puzzle format. What that format cannot say goes to standard error."""
    status = result.status
    if to == "s29" and status is not Status.UNKNOWN:
        text = kc.dumps(result.puzzle, to, result.solution)
        if status is Status.SOLVED:
            raise kc.TimeLimitError("time ran out before the verdict that s29 has to state")
        if status is Status.UNSOLVABLE:
            return s29.NO_SOLUTION
        return text + s29.NOT_UNIQUE * (status is Status.MULTIPLE)
    if status in (Status.MULTIPLE, Status.UNSOLVABLE, Status.UNKNOWN):
        note(f"{name}: " * is_batch + f"{status}: {result.reason}")
    if result.solution is not None:
        return kc.dumps(result.puzzle, to, result.solution)
    # A comment keeps a list of solutions in step with its puzzles.
    return f"# {status}\n" if to == "line" and is_batch else ""


def _point_to_diagnose(result: Result, name: str) -> None:
    questions = {Status.UNSOLVABLE: "what is wrong", Status.MULTIPLE: "where the solutions differ"}
    if result.status in questions and isinstance(result.puzzle, kc.Kakuro | kc.Sudoku):
        note(f"{name.removesuffix(' #1')}: 'kakuro-cp diagnose' shows {questions[result.status]}")


@contextmanager
def _closing_count(tally: Counter[str]) -> Iterator[None]:
    """Count by status at the end, even of a run that fails. A closed pipe ends quietly."""
    try:
        yield
    finally:
        if not isinstance(sys.exception(), BrokenPipeError):
            keys = (*Status, "malformed", "not written")
            counts = ", ".join(f"{tally[key]:,} {key}" for key in keys if tally[key])
            note(f"{sum(tally[status] for status in Status):,} puzzles: {counts or 'none'}")


@contextmanager
def _dask(address: str) -> Iterator[tuple[Executor, int]]:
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
@click.option("--modulus", type=int, default=8, show_default=True, help="The number of marks.")
@click.option("--max-length", type=int, metavar="N", help="Allow at most N tries.")
@json_option
@solving_options
def flea(modulus: int, max_length: int | None, as_json: bool, **options: Any) -> None:
    """Find a shortest sequence of tries that is certain to catch the flea.

    From modulus 10 the proof can take very long: give a --time-limit to get the best so far.
    """
    result = kc.solve(kc.Flea(modulus, max_length), **options)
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
        solution = read_with(lambda text: parse_answer(text, puzzle), answer)
    elif isinstance(puzzle, kc.Kakuro | kc.Sudoku) and all(puzzle.cells.values()):
        solution = givens_of(puzzle)
    else:
        raise PuzzleError("the puzzle is not filled in; name an ANSWER file too", source=file)
    violations = kc.check(puzzle, solution)
    if as_json:
        found = [violation._asdict() for violation in violations]
        click.echo(json.dumps({"correct": not violations, "violations": found}))
    else:
        click.echo("\n".join(map(str, violations)) or "correct")
    sys.exit(NO_SOLUTION if violations else 0)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@output_option
@to_option
@reading_options
def convert(files: tuple[str, ...], output: str | None, to: str | None, inputs: Inputs) -> None:
    """Write puzzles in another format. One that would lose something is refused."""
    to = to or format_for(output) or "text"
    with writer(output, WRITERS[to].between) as write:
        for name, puzzle in inputs.each(files):
            try:
                write(kc.dumps(puzzle, to))
            except PuzzleError as error:
                raise error.at(source=name) from None
