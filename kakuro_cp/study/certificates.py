"""Verdicts that an outside checker can confirm without trusting any solver."""

import os
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle, checked, model_of
from kakuro_cp.backends import solvers
from kakuro_cp.backends.sat import SatBackend
from kakuro_cp.encoders import choices, cnf
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import Model, Values
from kakuro_cp.search import Status
from kakuro_cp.shared.files import as_bytes, replacing
from kakuro_cp.solving.verdicts import all_values
from kakuro_cp.study.claims import Claim
from kakuro_cp.study.export import Cnf

PROOF_SOLVER = "cadical195"


@dataclass(frozen=True)
class Certificate:
    """A verdict with its proof, from `certify`.

    `proof`, in DRAT, refutes `dimacs`: the puzzle's clauses, made without presolve.
    For a unique puzzle, one more clause comes last, and forbids `solution`. For an optimum, the
    last clauses ask for less than `objective`. Several solutions need no proof, so it is empty.
    """

    status: Status
    solution: Any
    dimacs: str = field(repr=False)
    proof: str = field(repr=False)
    objective: int | None = None
    alternative: Any = None

    def write(self, name: str | os.PathLike[str]) -> None:
        """Save NAME.cnf and, if there is a proof, NAME.drat."""
        formula_file, proof_file = file_names(name)
        with replacing(formula_file) as write_formula, replacing(proof_file) as write_proof:
            write_formula(as_bytes(self.dimacs))
            write_proof(as_bytes(self.proof))


def file_names(name: str | os.PathLike[str]) -> tuple[str, str]:
    """NAME.cnf and NAME.drat, given NAME or either of them. A last .gz is kept."""
    name = os.fspath(name)
    packed = ".gz" * name.endswith(".gz")
    stem = name.removesuffix(packed).removesuffix(".cnf").removesuffix(".drat")
    return f"{stem}.cnf{packed}", f"{stem}.drat{packed}"


def certify(
    puzzle: PuzzleLike,
    *,
    encoding: str | Encoding | None = None,
    solver: str | None = None,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
    symmetry: bool = True,
) -> Certificate:
    """The verdict, with what `verify` or any DRAT checker needs to confirm it.

    Without `symmetry`, the proof of an optimum assumes no symmetry breaking, and is far longer.

    >>> import kakuro_cp as kc
    >>> certificate = kc.certify(".1....2.3......2")
    >>> str(certificate.status), certificate.solution
    ('unique', ((2, 1, 4, 3), (4, 3, 2, 1), (3, 2, 1, 4), (1, 4, 3, 2)))
    """
    meter = Meter(time_limit, cancel)
    solver = PROOF_SOLVER if solver is None else solver
    solvers.require(solver, proofs=True)
    puzzle = as_puzzle(puzzle)
    model = model_of(puzzle, meter)
    parts = choices.resolved(encoding, model)
    verdict, found = _verdict(model, parts, solver, meter)
    solutions = [checked(puzzle, puzzle.decode(values), encoding) for values in found]
    assumed = model.symmetry if symmetry and model.objective is not None else ()
    claim = Claim(
        verdict,
        solutions,
        objective=model.cost(found[0]) if verdict is Status.OPTIMAL else None,
        symmetry=[str(clause.label) for clause in assumed],
        encoding=encoding.name if isinstance(encoding, Encoding) else encoding,
        own_encoding=isinstance(encoding, Encoding),
        values=list(map(list, found)),
    )
    formula = claim.formula(model, parts, meter)
    proof = "" if verdict is Status.MULTIPLE else _drat_proof(formula, solver, meter)
    dimacs = claim.written_into(Cnf(puzzle, formula).to_dimacs(), proof)
    solution, alternative, *_ = *solutions, None, None
    return Certificate(verdict, solution, dimacs, proof, claim.objective, alternative)


def _verdict(
    model: Model, encoding: choices.Parts, solver: str, meter: Meter
) -> tuple[Status, list[Values]]:
    if model.objective is not None:
        best = next(all_values(model, meter), None)
        return (Status.UNSOLVABLE, []) if best is None else (Status.OPTIMAL, [best])
    with SatBackend(cnf.to_cnf(model, encoding, meter), solver, meter) as backend:
        if (first := backend.find()) is None:
            return Status.UNSOLVABLE, []
        backend.exclude(first)
        second = backend.find()
    return (Status.UNIQUE, [first]) if second is None else (Status.MULTIPLE, [first, second])


def _drat_proof(formula: Formula, solver: str, meter: Meter) -> str:
    # A fresh solver, so that the proof rests on the written clauses alone.
    with SatBackend(formula, solver, meter, with_proof=True) as backend:
        if backend.satisfiable():
            raise PuzzleError("the encoding allows a solution that the puzzle's model does not")
        steps = backend.proof()
    if "0" not in steps:
        steps.append("0")
    return "\n".join([*steps, ""])
