"""The commands certify and verify."""

import sys

import click

import kakuro_cp as kc
from kakuro_cp.cli.inputs import Inputs, reading_options
from kakuro_cp.cli.options import encoding_option, time_limit_option
from kakuro_cp.cli.output import in_full, writer
from kakuro_cp.study.certificates import file_names

REJECTED = 1


@click.command()
@click.argument("file")
@click.option("-o", "--output", required=True, metavar="NAME", help="Write NAME.cnf and NAME.drat.")
@encoding_option
@click.option("--solver", metavar="NAME", help="A PySAT solver that writes proofs.")
@click.option(
    "--symmetry/--no-symmetry",
    default=True,
    help="Whether the proof of an optimum may assume the puzzle's symmetry breaking.",
)
@time_limit_option
@reading_options
def certify(
    file: str,
    output: str,
    encoding: str | kc.Encoding | None,
    solver: str | None,
    symmetry: bool,
    time_limit: float | None,
    inputs: Inputs,
) -> None:
    """Write a puzzle's verdict as a CNF that states it, and a DRAT proof.

    Exits with 0 for every verdict. Several solutions need no proof, and get no NAME.drat.

    \b
      kakuro-cp certify p10.ent -o p10
      kakuro-cp verify p10
      drat-trim p10.cnf p10.drat
    """
    found = kc.certify(
        inputs.one(file), encoding=encoding, solver=solver, time_limit=time_limit, symmetry=symmetry
    )
    cnf, drat = file_names(output)
    with writer(cnf) as formula, writer(drat) as proof:
        formula.write(found.dimacs)
        proof.write(found.proof)
    below = "" if found.objective is None else f", which asks for less than {found.objective}"
    evidence = f"{drat} refutes {cnf}{below}" if found.proof else f"{cnf} states two solutions"
    click.echo(f"{found.status}: {evidence}")


@click.command()
@click.argument("name")
@time_limit_option
def verify(name: str, time_limit: float | None) -> None:
    """Check the NAME.cnf and NAME.drat that certify wrote: formula, solution and proof.

    It prints the puzzle that they are about. Exits with 1 if it rejects them, with 2 if it
    cannot read or check them, and with 3 if time runs out.
    """
    found = kc.verify(name, time_limit=time_limit)
    click.echo(found)
    if found.puzzle is None:
        sys.exit(REJECTED)
    click.echo(f"\nThe puzzle ({found.puzzle.kind}):\n{found.puzzle}")
    if found.solution is not None:
        shown = in_full(found.puzzle.show(found.solution), found.puzzle, found.solution)
        click.echo(f"\nThe solution:\n{shown}")
