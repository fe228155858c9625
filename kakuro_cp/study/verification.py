"""Check a certificate against the puzzle that it states."""

import gzip
import os
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product, zip_longest
from pathlib import Path
from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle
from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.errors import PuzzleError, missing_extra, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model, Values
from kakuro_cp.puzzles.base import Puzzle, as_solution
from kakuro_cp.search import Status, count
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import counted
from kakuro_cp.study.certificates import Certificate, file_names
from kakuro_cp.study.claims import Claim, as_json, changed_parts, is_sealed
from kakuro_cp.study.variable_map import VariableMap


@dataclass(frozen=True)
class Verification:
    """`reason` says what was checked or, if it is not `ok`, why it is rejected."""

    ok: bool
    reason: str
    puzzle: Puzzle | None = None
    status: Status | None = None
    solution: Any = None
    objective: int | None = None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        if not self.ok:
            return f"rejected: {self.reason}"
        objective = "" if self.objective is None else f", with the objective {self.objective}"
        return f"verified: {self.status}{objective}\n{self.reason}"


class _Rejected(Exception):
    pass


def verify(
    certificate: Certificate | str | os.PathLike[str],
    *,
    puzzle: PuzzleLike | None = None,
    encoding: Encoding | None = None,
) -> Verification:
    """Check a certificate, or the files NAME.cnf and NAME.drat.

    `puzzle` takes the place of the stated one. `encoding` is for a certificate made with your own.
    A certificate that cannot be read or checked raises `PuzzleError`. Needs the extra `verify`.

    >>> import kakuro_cp as kc
    >>> verification = kc.verify(kc.certify(".1....2.3......2"))
    >>> verification.ok, str(verification.status)
    (True, 'unique')
    """
    if isinstance(certificate, Certificate):
        dimacs, proof, source = certificate.dimacs, certificate.proof, None
    elif isinstance(certificate, str | os.PathLike):
        source, proof_file = file_names(certificate)
        if not os.path.exists(source) and os.path.exists(f"{source}.gz"):
            source, proof_file = f"{source}.gz", f"{proof_file}.gz"
        dimacs = _text_of(source)
        proof = _text_of(proof_file) if _needs_proof(dimacs) else ""
    else:
        raise PuzzleError(f"expected a certificate or its files' name, not {quoted(certificate)}")
    given = None if puzzle is None else as_puzzle(puzzle)
    changed = changed_parts(dimacs, proof) if is_sealed(dimacs) else []
    try:
        verification, claim = _verified(dimacs, proof, given, encoding, changed)
    except _Rejected as rejection:
        return Verification(False, str(rejection))
    except PuzzleError as error:
        if "formula" in changed:
            return Verification(False, f"the formula's file was changed: {error}")
        raise error.at(source=source) from None
    if isinstance(certificate, Certificate):
        solutions = [s for s in (certificate.solution, certificate.alternative) if s is not None]
        fields = [certificate.status, solutions, certificate.objective]
        if as_json(fields) != as_json([claim.verdict, claim.solutions, claim.objective]):
            return Verification(False, "the certificate's fields differ from what its text states")
    return verification


def _text_of(file: str) -> str:
    try:
        data = Path(file).read_bytes()
        data = gzip.decompress(data) if file.endswith(".gz") else data
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot read the file: {cause}", source=file) from None
    return data.decode("utf-8-sig", errors="replace")


def _needs_proof(dimacs: str) -> bool:
    """Either sign of several solutions will do, so that damage to the other is a rejection."""
    return 'verdict "multiple"' not in dimacs and "proof" in changed_parts(dimacs, "")


def _verified(
    dimacs: str, proof: str, puzzle: Puzzle | None, own: Encoding | None, changed: list[str]
) -> tuple[Verification, Claim]:
    puzzle = VariableMap.read(dimacs).puzzle if puzzle is None else puzzle
    model = puzzle.model()
    lines = [words for line in dimacs.split("\n") if (words := line.split()) and words[0] != "c"]
    if not lines:
        raise PuzzleError("there is no formula: expected a file that certify wrote")
    checks = []
    if (claim := Claim.read(dimacs)) is None:
        if is_sealed(dimacs):
            raise _Rejected("the lines that state the verdict are missing")
        claim = _implied_claim(puzzle, model, lines)
        checks.append("The files state no verdict and have no checksums; the clauses imply it.")
    elif not is_sealed(dimacs):
        raise _Rejected("the checksums are missing")

    solutions = _checked_solutions(claim, puzzle, model)
    formula = claim.formula(model, _encoding_of(claim, own, model), Meter())
    if difference := _difference(formula, lines):
        raise _Rejected(difference)
    if changed:
        raise _Rejected(f"the {changed[0]}'s file was changed: it does not match its checksum")

    checks.append(f"The formula is the puzzle's, with {counted(len(formula.clauses), 'clause')}.")
    if claim.verdict is Status.MULTIPLE:
        checks.append("Two different solutions obey the rules, which needs no proof.")
    else:
        _check_proof(lines, proof)
        checks += ["The solution obeys the rules."] * len(solutions)
        other = {Status.UNIQUE: "other ", Status.OPTIMAL: "cheaper "}.get(claim.verdict, "")
        checks.append(f"The proof shows that there is no {other}solution.")
    checks += [f"It assumes that, {label}." for label in claim.symmetry]
    first = solutions[0] if solutions else None
    reason = "\n".join(checks)
    return Verification(True, reason, puzzle, claim.verdict, first, claim.objective), claim


def _encoding_of(claim: Claim, own: Encoding | None, model: Model) -> cnf.Parts:
    if claim.own_encoding and own is None:
        raise PuzzleError(
            f"the encoding {quoted(claim.encoding)} was defined in Python, so the puzzle cannot be "
            "encoded again without it; call kakuro_cp.verify(NAME, encoding=...)"
        )
    return cnf.resolved(claim.encoding if own is None else own, model)


def _checked_solutions(claim: Claim, puzzle: Puzzle, model: Model) -> list[Any]:
    """The stated solutions, once all that the claim says is known to fit the puzzle."""
    optimises = model.objective is not None
    if claim.verdict is not Status.UNSOLVABLE and optimises != (claim.verdict is Status.OPTIMAL):
        raise _Rejected(f"a {puzzle.kind} puzzle cannot have the verdict {claim.verdict}")
    labels = [str(clause.label) for clause in model.symmetry if optimises]
    if claim.symmetry not in ([], labels):
        raise _Rejected("the stated symmetry breaking is not the puzzle's")
    solutions = []
    for stated, values in zip(claim.solutions, claim.values):
        solution = puzzle.decode(values) if _satisfies(model, values) else None
        if solution is None or as_json(solution) != as_json(stated):
            with suppress(PuzzleError, TypeError, LookupError):
                _obeys_rules(puzzle, as_solution(stated))
            raise _Rejected("the stated solution is not the one that the stated values give")
        _obeys_rules(puzzle, solution)
        solutions.append(solution)
    if claim.verdict is Status.MULTIPLE and solutions[0] == solutions[1]:
        raise _Rejected("the two solutions are the same")
    cost = model.cost(claim.values[0]) if claim.verdict is Status.OPTIMAL else None
    if claim.objective != cost:
        raise _Rejected(f"the solution's objective is {cost}, not {claim.objective}")
    return solutions


def _obeys_rules(puzzle: Puzzle, solution: Any) -> None:
    if violations := puzzle.check(solution):
        raise _Rejected(f"the solution breaks a rule: {violations[0]}")


def _satisfies(model: Model, values: Values) -> bool:
    if len(values) != len(model.domains):
        return False
    if not all(value in values_of(mask) for value, mask in zip(values, model.domains)):
        return False
    fixed = replace(model, domains=[1 << value for value in values], objective=None, start=None)
    return count(fixed, Meter(), 1) == 1


def _difference(formula: Formula, lines: list[list[str]]) -> str | None:
    header, *clauses = lines
    expected = ([*map(str, clause), "0"] for clause in formula.clauses)
    for number, (wanted, written) in enumerate(zip_longest(expected, clauses), 1):
        if wanted != written:
            return f"the formula differs from the stated puzzle's and verdict's at clause {number}"
    if header != ["p", "cnf", str(formula.top), str(len(clauses))]:
        return "the formula's header does not match its clauses"
    return None


def _check_proof(lines: list[list[str]], proof: str) -> None:
    try:
        from dratify import check_proof, parse_dimacs
    except ImportError:
        raise missing_extra("dratify", "verify", "checking a proof") from None
    try:
        result = check_proof(parse_dimacs("\n".join(map(" ".join, lines))), proof)
    except ValueError as error:
        raise _Rejected(f"the proof is not DRAT: {error}") from None
    if not result.ok:
        raise _Rejected(f"the proof does not refute the formula: {result.reason}")


def _implied_claim(puzzle: Puzzle, model: Model, lines: list[list[str]]) -> Claim:
    """For files with no claim: the puzzle's clauses alone, or with one that forbids a solution."""
    for encoding in _built_in_encodings(model):
        with suppress(PuzzleError):  # Some encodings of a large puzzle pass the limit.
            formula = cnf.to_cnf(model, cnf.resolved(encoding, model), Meter())
            if not _difference(formula, lines):
                return Claim(Status.UNSOLVABLE, [], None, [], encoding, False, [])
            forbidden = set(lines[-1])
            values = formula.decode([int(f"-{n}" in forbidden) for n in range(1, formula.top + 1)])
            formula.clauses.append(formula.differing_from(values))
            if not _difference(formula, lines):
                solutions = [puzzle.decode(values)]
                return Claim(Status.UNIQUE, solutions, None, [], encoding, False, [values])
    raise _Rejected(
        "the files state no verdict, and no encoding of the stated puzzle gives their clauses; "
        "run certify again"
    )


def _built_in_encodings(model: Model) -> Iterator[str | None]:
    yield None
    names = defaultdict(list)
    for name, choice in cnf.ENCODINGS.items():
        if choice.applies(model):
            names[choice.part].append(name)
    yield from map("+".join, product(*names.values()))
