"""What a certificate claims, the formula that this rests on, and its form as DIMACS comments."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

from kakuro_cp.encoders import choices, cnf
from kakuro_cp.encoders.cheaper import cheaper_than
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.errors import ParseError, PuzzleError, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model
from kakuro_cp.search import Status
from kakuro_cp.shared.records import typed
from kakuro_cp.study.variable_map import comment

VERSION = 1

_PREFIX = "c claim "
_CHECKSUM = "c checksum "
_SOLUTIONS = {Status.UNSOLVABLE: 0, Status.UNIQUE: 1, Status.OPTIMAL: 1, Status.MULTIPLE: 2}


@dataclass(frozen=True)
class Claim:
    """`values` has the model's values for each of the `solutions`.

    `symmetry` has the labels of the symmetry-breaking clauses that the formula assumes.
    """

    verdict: Status
    solutions: list[Any]
    objective: int | None
    symmetry: list[str]
    encoding: str | None
    own_encoding: bool
    values: list[list[int]]

    def formula(self, model: Model, encoding: choices.Parts, meter: Meter) -> Formula:
        """The puzzle's clauses, then those that ask for a second solution or a cheaper one."""
        model = model.with_symmetry_broken() if self.symmetry else model
        formula = cnf.to_cnf(model, encoding, meter)
        if self.verdict is Status.UNIQUE:
            formula.clauses.append(formula.differing_from(self.values[0]))
        elif self.verdict is Status.OPTIMAL:
            cheaper_than(formula, self.values[0])
        return formula

    def written_into(self, dimacs: str, proof: str) -> str:
        fields = {"version": VERSION, **vars(self)}
        stated = [comment(f"claim {name} {as_json(value)}") for name, value in fields.items()]
        first, rest = dimacs.split("\n", 1)
        return sealed("\n".join([first, *stated, rest]), proof)

    @classmethod
    def read(cls, dimacs: str) -> Self | None:
        """The claim in a DIMACS text, or None if it makes none."""
        fields = {}
        for number, line in enumerate(dimacs.split("\n"), 1):
            if line.startswith(_PREFIX):
                name, _, value = line.removeprefix(_PREFIX).partition(" ")
                try:
                    fields[name] = json.loads(value)
                except (ValueError, RecursionError):
                    raise ParseError(f"the claim is damaged at {quoted(line)}", number) from None
        if not fields:
            return None
        if (version := fields.get("version")) != VERSION:
            raise PuzzleError(f"certificate version {quoted(version)} needs a newer kakuro_cp")

        def field(name: str, shape: Any) -> Any:
            if name not in fields:
                raise ParseError(f"the claim has no line for its {name}")
            return typed(fields[name], shape, name)

        if (verdict := field("verdict", str)) not in _SOLUTIONS:
            raise ParseError(f"no certificate has the verdict {quoted(verdict)}")
        claim = cls(
            Status(verdict),
            field("solutions", list[Any]),
            field("objective", int | None),
            field("symmetry", list[str]),
            field("encoding", str | None),
            field("own_encoding", bool),
            field("values", list[list[int]]),
        )
        if not len(claim.solutions) == len(claim.values) == _SOLUTIONS[claim.verdict]:
            raise ParseError(f"the verdict {verdict} has the wrong number of solutions with it")
        return claim


def as_json(value: Any) -> str:
    return json.dumps(value, default=str)


def sealed(dimacs: str, proof: str) -> str:
    """The text with checksums of itself and of the proof, in its second and third lines.

    Where unit propagation alone refutes a formula, a checker accepts any proof, even a damaged one.
    """
    first, rest = _unsealed(dimacs).split("\n", 1)
    return "\n".join([first, *_checksums(dimacs, proof).values(), rest])


def is_sealed(dimacs: str) -> bool:
    return f"\n{_CHECKSUM}" in dimacs


def changed_parts(dimacs: str, proof: str) -> list[str]:
    """Which of "formula" and "proof" differ from their checksums, other than in spacing."""
    return [part for part, line in _checksums(dimacs, proof).items() if line not in dimacs]


def _checksums(dimacs: str, proof: str) -> dict[str, str]:
    texts = {"formula": _unsealed(dimacs), "proof": proof}
    return {part: f"{_CHECKSUM}{part} {_digest(text)}" for part, text in texts.items()}


def _unsealed(dimacs: str) -> str:
    return "\n".join(line for line in dimacs.split("\n") if not line.startswith(_CHECKSUM))


def _digest(text: str) -> str:
    return sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()
