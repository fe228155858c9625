"""A puzzle in an outside solver's terms, and the way back."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, overload

from kakuro_cp.api import PuzzleLike, as_puzzle, checked
from kakuro_cp.encoders import choices, cnf, cpsat, minizinc, opb, smtlib, xcsp3
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.encoders.listing import Listing
from kakuro_cp.errors import PuzzleError, UnsupportedModelError, quoted, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.model import Clause, Model
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.shared.files import write_file
from kakuro_cp.shared.words import indefinite
from kakuro_cp.solving.session import Session
from kakuro_cp.study.languages import LANGUAGES
from kakuro_cp.study.name_map import read_map
from kakuro_cp.study.variable_map import VariableMap

_LISTED = {"minizinc": minizinc, "smtlib": smtlib, "xcsp3": xcsp3}


class Cnf:
    """A puzzle's clauses, as lists of integers over the variables 1 to `variables`."""

    def __init__(self, puzzle: Puzzle, formula: Formula) -> None:
        self.puzzle = puzzle
        self.clauses = formula.clauses
        self.variables = formula.top
        self._formula = formula

    @cached_property
    def _map(self) -> VariableMap:
        return VariableMap.of(self.puzzle, self._formula)

    @property
    def labels(self) -> dict[int, str]:
        """What each variable means, such as "r2c3=7"."""
        return dict(self._map.labels)

    @property
    def has_objective(self) -> bool:
        return self._formula.model.objective is not None

    def decode(self, literals: Iterable[int] | str | None) -> Any:
        """The checked solution for a solver's literals or printed output; None if it found none."""
        return self._map.decode(literals)

    def to_dimacs(self) -> str:
        """The clauses, below a variable map in comments. An objective is left out."""
        return self._text([f"p cnf {self.variables} {len(self.clauses)}", *_lines(self.clauses)])

    def to_wcnf(self, *, header: bool = True) -> str:
        """The clauses as hard ones and the objective as soft ones, for a MaxSAT solver.

        Without the `p wcnf` header it is the form in use since 2022, where h marks a hard clause.
        """
        if not self.has_objective:
            raise PuzzleError(
                f"{indefinite(self.puzzle.kind)} puzzle has no objective to write as WCNF"
            )
        soft, certain = self._formula.soft_clauses()
        if sum(weight for _, weight in soft) + 1 >= 2**63:
            raise UnsupportedModelError("the objective is too large for WCNF's 63-bit weights")
        top, hard = self.variables, _lines(self.clauses)
        if header:
            mark = str(sum(weight for _, weight in soft) + 1)
            size = f"p wcnf {top} {len(hard) + len(soft)} {mark}"
        else:
            mark, size = "h", f"c variables {top}"
            # A solver prints one bit for each variable up to the last that it has seen.
            if top and not any(top in clause or -top in clause for clause in self.clauses):
                hard.append(f"{top} {-top} 0")
        body = [f"{mark} {line}" for line in hard]
        body += [f"{weight} {literal} 0" for literal, weight in soft]
        return self._text([f"c the objective is the cost plus {certain}", size, *body])

    def _text(self, body: list[str]) -> str:
        return "\n".join([*self._map.comments(), *body, ""])

    def __repr__(self) -> str:
        size = f"{self.variables:,} variables, {len(self.clauses):,} clauses"
        return f"<Cnf with {size}, for {self.puzzle!r}>"


def _lines(clauses: Sequence[Sequence[int]]) -> list[str]:
    return [" ".join([*map(str, clause), "0"]) for clause in clauses]


class CpSat:
    """A puzzle as `model`, an `ortools.sat.python.cp_model.CpModel`."""

    def __init__(self, puzzle: Puzzle, encoded: cpsat.CpSatModel) -> None:
        self.puzzle = puzzle
        self.model = encoded.model
        self._encoded = encoded

    def decode(self, solver: Any) -> Any:
        """The checked solution in a `CpSolver` that has solved `model`; None if there is none."""
        try:
            response = solver.response_proto
        except (AttributeError, RuntimeError):
            raise PuzzleError(f"expected a CpSolver that has run, not {quoted(solver)}") from None
        # Asking for a value that was never found gives garbage, and no error.
        if (status := response.status.name) == "INFEASIBLE":
            return None
        if status not in ("OPTIMAL", "FEASIBLE"):
            raise PuzzleError(f"the solver reached no verdict: it says {status}")
        if len(response.solution) != len(self.model.proto.variables):
            raise PuzzleError("the solver was run on another model")
        return checked(self.puzzle, self.puzzle.decode(self._encoded.values(solver)))

    def to_bytes(self, *, binary: bool = False) -> bytes:
        """The model as a protocol buffer, in the text or the binary form."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "model.pb" if binary else "model.txt")
            if not self.model.export_to_file(str(path)):
                raise PuzzleError("CP-SAT could not write its model to the temporary folder")
            return path.read_bytes()

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the model, as binary if the name ends in .pb or .bin and otherwise as text."""
        write_file(path, self.to_bytes(binary=Path(path).suffix.lower() in (".pb", ".bin")))

    def __repr__(self) -> str:
        proto = self.model.proto
        size = f"{len(proto.variables):,} variables, {len(proto.constraints):,} constraints"
        return f"<CpSat with {size}, for {self.puzzle!r}>"


@overload
def encode(
    puzzle: PuzzleLike,
    *,
    backend: Literal["sat"] = "sat",
    encoding: str | Encoding | None = None,
    presolve: bool = False,
) -> Cnf: ...
@overload
def encode(
    puzzle: PuzzleLike,
    *,
    backend: Literal["cpsat"],
    encoding: str | Encoding | None = None,
    presolve: bool = False,
) -> CpSat: ...
def encode(
    puzzle: PuzzleLike,
    *,
    backend: str = "sat",
    encoding: str | Encoding | None = None,
    presolve: bool = False,
) -> Cnf | CpSat:
    r"""The puzzle in a solver's terms, with the same solutions. `encodings` lists the choices.

    >>> import kakuro_cp as kc
    >>> from pysat.solvers import Solver
    >>> cnf = kc.encode(r"\3 1 .")
    >>> solver = Solver(bootstrap_with=cnf.clauses)
    >>> solver.solve(), cnf.decode(solver.get_model())
    (True, ((0, 1, 2),))
    """
    puzzle = as_puzzle(puzzle)
    model = puzzle.model()
    smaller = _presolved(model) if presolve else model
    if _known(backend) == "cpsat":
        return CpSat(puzzle, cpsat.CpSatModel(smaller, cpsat.checked_encoding(encoding), Meter()))
    if encoding in cpsat.CPSAT_ENCODINGS:
        raise PuzzleError(f"the encoding {encoding} belongs to the cpsat backend, not sat")
    return Cnf(puzzle, cnf.to_cnf(smaller, choices.resolved(encoding, model), Meter()))


@overload
def export(  # type: ignore[overload-overlap]
    puzzle: PuzzleLike,
    language: Literal["pb"],
    *,
    encoding: str | Encoding | None = None,
    presolve: bool = False,
) -> bytes: ...
@overload
def export(
    puzzle: PuzzleLike,
    language: str,
    *,
    encoding: str | Encoding | None = None,
    presolve: bool = False,
) -> str: ...
def export(
    puzzle: PuzzleLike,
    language: str,
    *,
    encoding: str | Encoding | None = None,
    presolve: bool = False,
) -> str | bytes:
    r"""The text of a file for an outside solver, or the bytes of a "pb" file.

    `language` is "dimacs", "wcnf" or "wcnf2022", which take a CNF `encoding`; "pbtxt" or "pb",
    which take one for CP-SAT; or "opb", "xcsp3", "minizinc" or "smtlib", which take none.

    >>> import kakuro_cp as kc
    >>> "var 1..9: r1c3;" in kc.export(r"\3 1 .", "minizinc")
    True
    """
    if not isinstance(language, str) or language not in LANGUAGES:
        raise unknown_name("language", language, tuple(LANGUAGES))
    if LANGUAGES[language].backend == "sat":
        formula = encode(puzzle, encoding=encoding, presolve=presolve)
        if language == "dimacs":
            return formula.to_dimacs()
        return formula.to_wcnf(header=language == "wcnf")
    if LANGUAGES[language].backend == "cpsat":
        proto = encode(puzzle, backend="cpsat", encoding=encoding, presolve=presolve)
        return proto.to_bytes(binary=True) if language == "pb" else proto.to_bytes().decode()
    if encoding is not None:
        raise PuzzleError(f"{language} leaves the encoding to its solver, so it takes none")
    puzzle = as_puzzle(puzzle)
    model = _presolved(puzzle.model()) if presolve else puzzle.model()
    if language == "opb":
        problem = opb.Problem(model)
        lines = problem.lines(VariableMap.of(puzzle, problem.formula).opb_comments())
    else:
        writer = _LISTED[language]
        lines = writer.lines(Listing(_as_json(puzzle), model, writer.NATIVE))
    return "\n".join([*lines, ""])


def usual_language(puzzle: Puzzle, backend: str) -> str:
    """The one that holds all of a puzzle, its objective too, for a solver of this backend."""
    if backend == "cpsat":
        return "pbtxt"
    return "dimacs" if puzzle.model().objective is None else "wcnf"


def encodings(puzzle: PuzzleLike, *, backend: Literal["sat", "cpsat"] = "sat") -> list[str]:
    """The names of the encodings that apply. CNF names for different parts join with a +.

    >>> import kakuro_cp as kc
    >>> kc.encodings(".1....2.3......2")
    ['complete', 'minimal', 'triads', 'pairwise', 'sequential', 'bitwise']
    >>> kc.encodings(".1....2.3......2", backend="cpsat")
    ['combined', 'integers', 'booleans', 'tables']
    """
    model = as_puzzle(puzzle).model()
    return choices.applicable(model) if _known(backend) == "sat" else list(cpsat.CPSAT_ENCODINGS)


def decode(dimacs: str, output: Iterable[int] | str, puzzle: PuzzleLike | None = None) -> Any:
    r"""The checked solution in a solver's output, or None if the solver found none.

    `dimacs` is the text that the solver was given, in any language of `export` but CP-SAT's. Its
    comments hold the puzzle, so only a `puzzle` that JSON cannot hold must be passed.

    >>> import kakuro_cp as kc
    >>> model = kc.export(r"\3 1 .", "minizinc")
    >>> kc.decode(model, "r1c2 = 1; r1c3 = 2;\n----------")
    ((0, 1, 2),)
    """
    if not isinstance(dimacs, str):
        raise PuzzleError(f"expected the text of a DIMACS file, not {quoted(dimacs)}")
    return read_map(dimacs, None if puzzle is None else as_puzzle(puzzle)).decode(output)


def _as_json(puzzle: Puzzle) -> str | None:
    """None for a puzzle that JSON cannot hold, which is passed to `decode` instead."""
    try:
        return json.dumps(puzzle.to_dict())
    except PuzzleError:
        return None


def _known(backend: str) -> str:
    if backend not in ("sat", "cpsat"):
        raise unknown_name("backend", backend, ("sat", "cpsat"))
    return backend


def _presolved(model: Model) -> Model:
    session = Session(model)
    return session.presolved() or replace(model, constraints=[Clause([], session.obstacle())])
