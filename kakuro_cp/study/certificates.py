"""Verdicts that an outside checker can confirm without trusting any solver."""

from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle, checked, model_of
from kakuro_cp.backends import solvers
from kakuro_cp.backends.sat import SatBackend
from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Meter
from kakuro_cp.search import Status
from kakuro_cp.study.export import Cnf

PROOF_SOLVER = "cadical195"


@dataclass(frozen=True)
class Certificate:
    """`proof`, in DRAT, refutes `dimacs`: the puzzle's clauses, made without presolve.

    For a unique puzzle, one more clause comes last, and forbids `solution`.
    """

    status: Status
    solution: Any
    dimacs: str = field(repr=False)
    proof: str = field(repr=False)


def certify(
    puzzle: PuzzleLike,
    *,
    encoding: str | Encoding | None = None,
    solver: str | None = None,
    time_limit: float | None = None,
) -> Certificate:
    """A certificate for a unique or an unsolvable puzzle. Any other raises `PuzzleError`."""
    meter = Meter(time_limit)
    solver = PROOF_SOLVER if solver is None else solver
    solvers.require(solver, proofs=True)
    puzzle = as_puzzle(puzzle)
    model = model_of(puzzle, meter)
    formula = cnf.to_cnf(model, cnf.named(encoding, model), meter)
    with SatBackend(formula, solver, meter) as backend:
        values = backend.find()
    solution = None
    if values is not None:
        if model.objective is not None:
            raise PuzzleError("only unique and unsolvable have a certificate, and not an optimum")
        solution = checked(puzzle, puzzle.decode(values), encoding)
        formula.clauses.append(formula.differing_from(values))

    # A fresh solver, so that the proof rests on the written clauses alone.
    with SatBackend(formula, solver, meter, with_proof=True) as backend:
        if backend.satisfiable():
            raise PuzzleError("the puzzle has several solutions, so there is nothing to certify")
        steps = backend.proof()
    if "0" not in steps:
        steps.append("0")
    status = Status.UNSOLVABLE if values is None else Status.UNIQUE
    return Certificate(status, solution, Cnf(puzzle, formula).to_dimacs(), "\n".join([*steps, ""]))
