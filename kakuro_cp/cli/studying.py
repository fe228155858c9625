"""The commands encode and decode."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Literal

import click

import kakuro_cp as kc
from kakuro_cp.cli.extensions import FORMULA_SUFFIXES, format_for
from kakuro_cp.cli.inputs import Inputs, read_with, reading_options
from kakuro_cp.cli.options import encoding_option, files_argument, json_option, own_encodings
from kakuro_cp.cli.output import NO_SOLUTION, in_full, note, write_whole
from kakuro_cp.encoders import choices
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from kakuro_cp.errors import PuzzleError
from kakuro_cp.shared.words import counted
from kakuro_cp.study.export import usual_language
from kakuro_cp.study.languages import LANGUAGES

Backend = Literal["sat", "cpsat"]


@click.command()
@files_argument
@click.option(
    "-o", "--output", metavar="OUT", help="A file, or a FOLDER/ that gets a file for each puzzle."
)
@click.option("--backend", type=click.Choice(["sat", "cpsat"]), help="[default: sat]")
@click.option(
    "--to",
    type=click.Choice(list(LANGUAGES)),
    help="The type of file [default: by OUT's extension, else dimacs, or wcnf if there is an "
    "objective, or pbtxt for cpsat]. wcnf, which .wcnf names, has a p line; wcnf2022 is the "
    "current MaxSAT form, with h lines.",
)
@encoding_option
@click.option(
    "--presolve/--no-presolve", default=False, help="Encode only what propagation leaves."
)
@click.option("--list", "list_only", is_flag=True, help="List the encodings that apply.")
@reading_options
def encode(
    files: tuple[str, ...],
    output: str | None,
    backend: Backend | None,
    to: str | None,
    encoding: str | kc.Encoding | None,
    presolve: bool,
    list_only: bool,
    inputs: Inputs,
) -> None:
    """Write puzzles for an outside solver: DIMACS, WCNF, OPB, XCSP3, MiniZinc, SMT-LIB or CP-SAT.

    \b
      kakuro-cp encode p10.ent --encoding diagram -o p10.cnf
      cadical p10.cnf | kakuro-cp decode p10.cnf -
      kakuro-cp encode p10.ent -o p10.mzn
      minizinc p10.mzn | kakuro-cp decode p10.mzn -
      kakuro-cp encode suite.jsonl --to opb -o suite/
    """
    folder = None if list_only else _folder(output)
    if files[1:] and not folder:
        raise click.UsageError("several files need a folder to go to, as in -o formulas/")
    to = to if folder else format_for(output, to, FORMULA_SUFFIXES)
    needed = LANGUAGES[to].backend if to else backend
    if to and not needed and (backend or encoding or list_only):
        raise click.UsageError(
            f"the format {to} leaves the encoding to its solver, "
            "so --backend, --encoding and --list do not apply"
        )
    if backend not in (None, needed):
        raise click.UsageError(f"the format {to} is for the backend {needed}, not {backend}")
    chosen: Backend = needed or ("cpsat" if encoding in CPSAT_ENCODINGS else "sat")

    def exported(puzzle: kc.Puzzle) -> tuple[str | bytes, str]:
        language = to or usual_language(puzzle, chosen)
        content = kc.export(puzzle, language, encoding=encoding, presolve=presolve)
        return content, LANGUAGES[language].suffixes[0]

    if list_only:
        write_whole(output, _encodings_of(inputs.one(files[0]), chosen))
    elif folder is None:
        write_whole(output, exported(inputs.one(files[0]))[0])
    else:
        # All are read first, so that a malformed one leaves no half of a collection.
        puzzles = list(inputs.each(files))
        for number, (name, puzzle) in enumerate(puzzles, 1):
            try:
                content, suffix = exported(puzzle)
            except PuzzleError as error:
                raise error.at(source=name) from None
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(str(folder / f"{number:04}-{_slug(puzzle)}{suffix}"), content)
        note(f"wrote {counted(len(puzzles), 'file')} to {output}")


def _folder(output: str | None) -> Path | None:
    if output and output != "-" and (output.endswith(("/", os.sep)) or os.path.isdir(output)):
        return Path(output)
    return None


def _slug(puzzle: kc.Puzzle) -> str:
    """Its title or kind, as part of a file's name on any system."""
    words = re.findall(r"[^\W_]+", puzzle.title_text) or re.findall(r"[^\W_]+", puzzle.kind)
    return "-".join(words)[:50]


def _encodings_of(puzzle: kc.Puzzle, backend: Backend) -> str:
    own = own_encodings().values() if backend == "sat" else ()
    fitting = [str(encoding) for encoding in own if choices.applies(encoding, puzzle.model())]
    return "".join(f"{name}\n" for name in [*kc.encodings(puzzle, backend=backend), *fitting])


@click.command()
@click.argument("formula")
@click.argument("solver_output", metavar="OUTPUT")
@json_option
def decode(formula: str, solver_output: str, as_json: bool) -> None:
    """Turn a solver's OUTPUT into a checked solution, by the map in the FORMULA that encode wrote.

    OUTPUT has s and v lines, or is MiniSat's result file, or what MiniZinc, an SMT solver or an
    XCSP3 solver printed. Exits with 1 if it says unsatisfiable.
    """
    from kakuro_cp.study.name_map import read_map

    variable_map = read_with(read_map, formula)
    try:
        solution = variable_map.decode(read_with(str, solver_output))
    except PuzzleError as error:
        raise error.at(source="<stdin>" if solver_output == "-" else solver_output) from None
    if as_json:
        click.echo(json.dumps({"solution": solution}))
    elif solution is None:
        click.echo("The solver says that the formula has no solution.")
    else:
        puzzle = variable_map.puzzle
        click.echo(in_full(puzzle.show(solution), puzzle, solution))
    sys.exit(NO_SOLUTION if solution is None else 0)
