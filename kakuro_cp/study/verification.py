"""Check a certificate against the puzzle that it states."""

import gzip
import os
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle, model_of
from kakuro_cp.backends.stopping import run_stoppable
from kakuro_cp.encoders.choices import resolved
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.errors import PuzzleError, TimeLimitError, missing_extra, quoted
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import Model, Values
from kakuro_cp.puzzles.base import Puzzle, as_solution
from kakuro_cp.search import Status
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import counted, indefinite
from kakuro_cp.solving.verdicts import all_values, count
from kakuro_cp.study.certificates import Certificate, certify, file_names
from kakuro_cp.study.claims import Claim, as_json, changed_parts, is_sealed
from kakuro_cp.study.variable_map import VariableMap

Clauses = list[list[int]]

_MOST_VARIABLES = 10_000_000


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
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Verification:
    """Check a certificate, or the files NAME.cnf and NAME.drat.

    `puzzle` takes the place of the stated one. `encoding` is for a certificate made with your own.
    If this release encodes the puzzle in another way, the claim is also proved afresh.
    A certificate that cannot be read or checked raises `PuzzleError`, and one that takes more than
    `time_limit` seconds raises `TimeLimitError`. Needs the extra `verify`.

    >>> import kakuro_cp as kc
    >>> verification = kc.verify(kc.certify(".1....2.3......2"))
    >>> verification.ok, str(verification.status)
    (True, 'unique')
    """
    meter = Meter(time_limit, cancel)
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
    if is_sealed(dimacs) and (changed := changed_parts(dimacs, proof)):
        cause = f"the {changed[0]}'s file was changed: it does not match its checksum"
        return Verification(False, cause)
    try:
        verification, claim = _verified(dimacs, proof, given, encoding, meter)
    except _Rejected as rejection:
        return Verification(False, str(rejection))
    except PuzzleError as error:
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
    dimacs: str, proof: str, given: Puzzle | None, own: Encoding | None, meter: Meter
) -> tuple[Verification, Claim]:
    stored = VariableMap.read(dimacs, given)
    puzzle, clauses = stored.puzzle, _clauses_of(dimacs, meter)
    checks = []
    if (claim := Claim.read(dimacs)) is None:
        if is_sealed(dimacs):
            raise _Rejected("the lines that state the verdict are missing")
        claim = _implied_claim(stored, clauses)
        checks.append("The files state no verdict and have no checksums; the clauses imply it.")
    elif not is_sealed(dimacs):
        raise _Rejected("the checksums are missing")
    if claim.own_encoding and own is None:
        raise PuzzleError(
            f"the encoding {quoted(claim.encoding)} was defined in Python, so the puzzle cannot be "
            "encoded again without it; call kakuro_cp.verify(NAME, encoding=...)"
        )

    model = model_of(puzzle, meter)
    solutions = _checked_solutions(claim, puzzle, model)
    is_reproduced = _is_reproduced(claim, clauses, puzzle, model, own, meter)
    if is_reproduced:
        checks.append(f"The formula is the puzzle's, with {counted(len(clauses), 'clause')}.")
    elif given is not None and _states_another_puzzle(dimacs, given):
        raise _Rejected("the files are about another puzzle than the one given")

    assumed = claim.symmetry
    if claim.verdict is Status.MULTIPLE:
        checks.append("Two different solutions obey the rules, which needs no proof.")
    else:
        _check_proof(clauses, proof, meter)
        if not is_reproduced:
            assumed = _proved_afresh(claim, puzzle, model, meter).symmetry
            checks.append(
                "The stored proof refutes the stored formula. This release encodes the puzzle "
                "differently, so the claim was proved afresh, and that proof was checked too."
            )
        checks += ["The solution obeys the rules."] * len(solutions)
        other = {Status.UNIQUE: "other ", Status.OPTIMAL: "cheaper "}.get(claim.verdict, "")
        checks.append(f"The proof shows that there is no {other}solution.")
    checks += [f"It assumes that, {label}." for label in assumed]
    first = solutions[0] if solutions else None
    reason = "\n".join(checks)
    return Verification(True, reason, puzzle, claim.verdict, first, claim.objective), claim


def _clauses_of(dimacs: str, meter: Meter) -> Clauses:
    rows = map(str.split, meter.paced(dimacs.split("\n")))
    lines = (words for words in rows if words and words[0] != "c")
    header = next(lines, [])
    clauses = []
    for *literals, end in lines:
        try:
            clauses.append(list(map(int, literals)))
        except ValueError:
            end = ""
        if end != "0" or 0 in clauses[-1]:
            raise _Rejected(
                f"the formula has a line that is no clause: {quoted(' '.join(literals))}"
            )
    if header[:2] + header[3:] != ["p", "cnf", str(len(clauses))]:
        raise _Rejected("the formula's header does not match its clauses")
    return clauses


def _implied_claim(stored: VariableMap, clauses: Clauses) -> Claim:
    """For files with no claim: unique if the last clause forbids a solution, else unsolvable."""
    forbidden = {-literal for literal in clauses[-1]} if clauses else set()
    meanings = dict(enumerate(stored.assignments, 1))
    choices = Counter(variable for variable, _ in stored.assignments)
    undecided = {variable for variable, values in choices.items() if values > 1}
    if not forbidden <= meanings.keys() or undecided - {meanings[n][0] for n in forbidden}:
        return Claim(Status.UNSOLVABLE, [], None, [], None, False, [])
    values = list(stored.defaults)
    for variable, value in map(meanings.__getitem__, forbidden):
        values[variable] = value
    return Claim(Status.UNIQUE, [stored.puzzle.decode(values)], None, [], None, False, [values])


def _checked_solutions(claim: Claim, puzzle: Puzzle, model: Model) -> list[Any]:
    """The stated solutions, once they are known to obey the rules."""
    optimises = model.objective is not None
    if claim.verdict is not Status.UNSOLVABLE and optimises != (claim.verdict is Status.OPTIMAL):
        raise _Rejected(f"{indefinite(puzzle.kind)} puzzle cannot have the verdict {claim.verdict}")
    if (claim.objective is None) == (claim.verdict is Status.OPTIMAL):
        raise _Rejected(f"the objective {claim.objective} does not go with {claim.verdict}")
    solutions = []
    for stated, values in zip(claim.solutions, claim.values):
        try:
            # A kind's solution may be of a type that JSON does not give back.
            is_decoded = _give(values, stated, puzzle, model)
            solution = puzzle.decode(values) if is_decoded else as_solution(stated)
            violations = puzzle.check(solution)
        except (ValueError, TypeError, LookupError):
            raise _Rejected(
                f"{quoted(stated)} is no solution of {indefinite(puzzle.kind)} puzzle"
            ) from None
        if violations:
            raise _Rejected(f"the solution breaks a rule: {violations[0]}")
        if claim.objective is not None:
            cost = model.cost(values) if is_decoded else puzzle.objective_of(solution)
            if cost not in (None, claim.objective):
                raise _Rejected(f"the solution's objective is {cost}, not {claim.objective}")
        solutions.append(solution)
    if claim.verdict is Status.MULTIPLE and solutions[0] == solutions[1]:
        raise _Rejected("the two solutions are the same")
    return solutions


def _give(values: Values, stated: Any, puzzle: Puzzle, model: Model) -> bool:
    """Whether these values satisfy this release's model, and stand for the stated solution."""
    if len(values) != len(model.domains):
        return False
    if not all(value in values_of(mask) for value, mask in zip(values, model.domains)):
        return False
    fixed = replace(model, domains=[1 << value for value in values], objective=None, start=None)
    return count(fixed, Meter(), 1) == 1 and as_json(puzzle.decode(values)) == as_json(stated)


def _is_reproduced(
    claim: Claim, clauses: Clauses, puzzle: Puzzle, model: Model, own: Encoding | None, meter: Meter
) -> bool:
    """Whether this release writes the same clauses for the claim."""
    labels = [str(clause.label) for clause in model.symmetry if model.objective is not None]
    if claim.symmetry not in ([], labels):
        return False
    if not all(_give(v, stated, puzzle, model) for v, stated in zip(claim.values, claim.solutions)):
        return False
    try:
        formula = claim.formula(model, resolved(own or claim.encoding, model), meter)
    except TimeLimitError:
        raise
    except PuzzleError:  # The encoding is gone, or has grown past the limit on clauses.
        return False
    return list(map(list, formula.clauses)) == clauses


def _states_another_puzzle(dimacs: str, given: Puzzle) -> bool:
    try:
        return VariableMap.read(dimacs).puzzle != given
    except PuzzleError:  # JSON could not hold it.
        return False


def _proved_afresh(claim: Claim, puzzle: Puzzle, model: Model, meter: Meter) -> Claim:
    """This release's claim, once its proof is checked and it is known to bear out the old one."""
    limits: dict[str, Any] = {"time_limit": meter.remaining(), "cancel": meter.cancel}
    certificate = certify(puzzle, symmetry=bool(claim.symmetry), **limits)
    fresh = Claim.read(certificate.dimacs)
    assert fresh is not None
    if fresh.verdict is not claim.verdict:
        raise _Rejected(f"the puzzle is {fresh.verdict}, not {claim.verdict}")
    if fresh.objective != claim.objective:
        raise _Rejected(f"the least objective is {fresh.objective}, not {claim.objective}")
    if claim.solutions and not _is_among_the_best(claim, fresh, puzzle, model, meter):
        raise _Rejected(f"the stated solution is not the {claim.verdict} one")
    _check_proof(_clauses_of(certificate.dimacs, meter), certificate.proof, meter)
    return fresh


def _is_among_the_best(
    claim: Claim, fresh: Claim, puzzle: Puzzle, model: Model, meter: Meter
) -> bool:
    stated = claim.solutions[0]
    if as_json(stated) == as_json(fresh.solutions[0]):
        return True
    if claim.verdict is Status.UNIQUE:
        return False
    # In either of these ways, the solution's objective has been checked already.
    if _give(claim.values[0], stated, puzzle, model):
        return True
    if puzzle.objective_of(as_solution(stated)) is not None:
        return True
    return any(as_json(puzzle.decode(v)) == as_json(stated) for v in all_values(model, meter))


def _check_proof(clauses: Clauses, proof: str, meter: Meter) -> None:
    try:
        from dratify import CNF, DRATChecker, parse_proof
    except ImportError:
        raise missing_extra("dratify", "verify", "checking a proof") from None
    formula = CNF()
    for clause in meter.paced(clauses):
        formula.add_dimacs(clause)
    try:
        steps = run_stoppable(partial(parse_proof, proof), None, meter, daemon=True)
    except TimeLimitError:
        raise
    except ValueError as error:
        raise _Rejected(f"the proof is not DRAT: {error}") from None
    # The checker sizes its arrays by the largest variable, and writes variable n as 2n or 2n + 1.
    last_in_proof = max((max(step, default=0) for _, step in steps), default=0) // 2
    if max(formula.nvars, last_in_proof) > _MOST_VARIABLES:
        raise _Rejected("the files name a variable that is too large")
    result = DRATChecker(formula).check(meter.paced(steps))
    if not result.ok:
        raise _Rejected(f"the proof does not refute the formula: {result.reason}")
