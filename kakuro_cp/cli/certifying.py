"""The command certify."""

import click

import kakuro_cp as kc
from kakuro_cp.cli.inputs import Inputs, reading_options
from kakuro_cp.cli.options import encoding_option, time_limit_option
from kakuro_cp.cli.output import writer


@click.command()
@click.argument("file")
@click.option("-o", "--output", required=True, metavar="NAME", help="Write NAME.cnf and NAME.drat.")
@encoding_option
@click.option("--solver", metavar="NAME", help="A PySAT solver that writes proofs.")
@time_limit_option
@reading_options
def certify(
    file: str,
    output: str,
    encoding: str | None,
    solver: str | None,
    time_limit: float | None,
    inputs: Inputs,
) -> None:
    """Write a CNF and a DRAT proof that a puzzle is unique, or unsolvable.

    Exits with 0 for either verdict. Any DRAT checker can confirm it:

    \b
      kakuro-cp certify p10.ent -o p10
      drat-trim p10.cnf p10.drat
    """
    found = kc.certify(inputs.one(file), encoding=encoding, solver=solver, time_limit=time_limit)
    packed = ".gz" * output.endswith(".gz")
    name = output.removesuffix(packed).removesuffix(".cnf").removesuffix(".drat")
    cnf, drat = f"{name}.cnf{packed}", f"{name}.drat{packed}"
    with writer(cnf) as formula, writer(drat) as proof:
        formula.write(found.dimacs)
        proof.write(found.proof)
    click.echo(f"{found.status}: {drat} refutes {cnf}")
