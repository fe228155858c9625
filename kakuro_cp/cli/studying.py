"""The commands encode and decode."""

import json
import sys
from typing import Literal

import click

import kakuro_cp as kc
from kakuro_cp.cli.extensions import FORMULA_SUFFIXES, format_for
from kakuro_cp.cli.inputs import Inputs, read_with, reading_options
from kakuro_cp.cli.options import encoding_option, json_option, output_option
from kakuro_cp.cli.output import NO_SOLUTION, in_full, write_whole
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from kakuro_cp.errors import PuzzleError

_FILE_TYPES = {"dimacs": "sat", "wcnf": "sat", "wcnf2022": "sat", "pbtxt": "cpsat", "pb": "cpsat"}
_LANGUAGES = ("minizinc", "smtlib")


@click.command()
@click.argument("file")
@output_option
@click.option("--backend", type=click.Choice(["sat", "cpsat"]), help="[default: sat]")
@click.option(
    "--to",
    type=click.Choice([*_FILE_TYPES, *_LANGUAGES]),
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
    file: str,
    output: str | None,
    backend: str | None,
    to: str | None,
    encoding: str | None,
    presolve: bool,
    list_only: bool,
    inputs: Inputs,
) -> None:
    """Write a puzzle for an outside solver: DIMACS, WCNF, MiniZinc, SMT-LIB or a CP-SAT model.

    \b
      kakuro-cp encode p10.ent --encoding diagram -o p10.cnf
      cadical p10.cnf | kakuro-cp decode p10.cnf -
      kakuro-cp encode p10.ent -o p10.mzn
      minizinc p10.mzn | kakuro-cp decode p10.mzn -
    """
    to = format_for(output, to, FORMULA_SUFFIXES)
    puzzle = inputs.one(file)
    if to in _LANGUAGES:
        if backend or encoding or list_only:
            raise click.UsageError(
                f"a {to} file leaves the encoding to its solver, "
                "so --backend, --encoding and --list do not apply"
            )
        write_whole(output, kc.export(puzzle, to, presolve=presolve))
        return
    if to and backend not in (None, _FILE_TYPES[to]):
        raise click.UsageError(f"a {to} file is for the backend {_FILE_TYPES[to]}, not {backend}")
    implied = _FILE_TYPES[to] if to else "cpsat" if encoding in CPSAT_ENCODINGS else "sat"
    chosen: Literal["sat", "cpsat"] = "cpsat" if (backend or implied) == "cpsat" else "sat"
    content: str | bytes
    if list_only:
        content = "".join(f"{name}\n" for name in kc.encodings(puzzle, backend=chosen))
    elif chosen == "cpsat":
        model = kc.encode(puzzle, backend="cpsat", encoding=encoding, presolve=presolve)
        content = model.to_bytes(binary=to == "pb")
    else:
        cnf = kc.encode(puzzle, encoding=encoding, presolve=presolve)
        weighted = to != "dimacs" if to else cnf.has_objective
        content = cnf.to_wcnf(header=to != "wcnf2022") if weighted else cnf.to_dimacs()
    write_whole(output, content)


@click.command()
@click.argument("formula")
@click.argument("solver_output", metavar="OUTPUT")
@json_option
def decode(formula: str, solver_output: str, as_json: bool) -> None:
    """Turn a solver's OUTPUT into a checked solution, by the map in the FORMULA that encode wrote.

    OUTPUT has s and v lines, or is MiniSat's result file, or what MiniZinc or an SMT solver
    printed. Exits with 1 if it says unsatisfiable.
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
