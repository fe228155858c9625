"""An encoding that a user writes, and the guard between its functions and the solvers."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from kakuro_cp.encoders.formula import AtMostOne, Formula
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model import AllDifferent, Connected, Count, DistinctSum, Linear, Regular, Table

PARTS = ("sum", "all_different", "at_most_one", "linear", "table", "count", "regular", "connected")


@dataclass(frozen=True, repr=False)
class Encoding:
    r"""Your own way to write clauses, accepted wherever the name of a CNF encoding is.

    Each part is a function that appends to `formula.clauses`, or a built-in's name. A part that
    is left out keeps its default.

    sum(formula, constraint):            `constraint.variables` add up to `constraint.total`.
                                         That they differ is encoded already.
    all_different(formula, constraint):  no two of `constraint.variables` are equal.
    at_most_one(formula, literals):      no two of the literals are true.
    linear(formula, constraint):         a `Linear` holds. So for `table`, `count`, `regular` and
                                         `connected`, each with the constraint of its name.
    objective:                           "cores" or "descent": how a SAT solver optimises.

    >>> import kakuro_cp as kc
    >>> mixed = kc.Encoding("mixed", sum="diagram", at_most_one="bitwise")
    >>> kc.solve(r"\3 1 .", encoding=mixed, presolve=False).solution
    ((0, 1, 2),)
    """

    name: str
    _: KW_ONLY
    sum: Callable[[Formula, DistinctSum], None] | str | None = None
    all_different: Callable[[Formula, AllDifferent], None] | str | None = None
    at_most_one: AtMostOne | str | None = None
    linear: Callable[[Formula, Linear], None] | str | None = None
    table: Callable[[Formula, Table], None] | str | None = None
    count: Callable[[Formula, Count], None] | str | None = None
    regular: Callable[[Formula, Regular], None] | str | None = None
    connected: Callable[[Formula, Connected], None] | str | None = None
    objective: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or not self.name.isprintable():
            raise PuzzleError(f"an encoding's name is a line of text, not {quoted(self.name)}")
        if not isinstance(self.objective, str | None):
            raise PuzzleError(f"objective= takes a built-in's name, not {quoted(self.objective)}")
        for part, given in self.parts.items():
            if not callable(given) and not isinstance(given, str):
                raise PuzzleError(
                    f"{part}= takes a function or a built-in's name, not {quoted(given)}"
                )

    @property
    def parts(self) -> dict[str, Any]:
        """The parts that were given."""
        given = {part: getattr(self, part) for part in (*PARTS, "objective")}
        return {part: way for part, way in given.items() if way is not None}

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Encoding {self.name!r} of {', '.join(self.parts) or 'the defaults'}>"


def guarded(encoding: Encoding, part: str) -> Callable[[Formula, Any], None]:
    """The user's function, with its work inspected.

    PySAT reads True as the literal 1, and gives wrong answers after it has refused a clause.
    """
    function = encoding.parts[part]

    def encode(formula: Formula, subject: Any) -> None:
        def fault(what: str) -> PuzzleError:
            place = f"{len(subject)} literals" if part == "at_most_one" else subject.label
            return PuzzleError(f"the {part} of the encoding {encoding}, given {place}, {what}")

        clauses, first = formula.clauses, len(formula.clauses)
        last = clauses[-1:]
        try:
            returned = function(formula, _copy_of(subject))
        except PuzzleError:
            raise
        except Exception as error:
            raise fault(f"raised {type(error).__name__}: {error}") from error
        if returned is not None:
            raise fault(f"returned {quoted(returned)}; append to formula.clauses, return nothing")
        if formula.clauses is not clauses or clauses[first - len(last) : first] != last:
            raise fault("replaced or removed earlier clauses; only append to formula.clauses")
        for clause in clauses[first:]:
            if flaw := _flaw(clause, formula.top):
                raise fault(f"wrote the clause {quoted(clause)}: {flaw}")
        formula.make_room()

    return encode


def _copy_of(subject: Any) -> Any:
    """A function may use up its list, which the model or a clause also holds."""
    if isinstance(subject, list):
        return subject.copy()
    twin = replace(subject)  # A constraint copies its dicts when it is made.
    if "variables" in vars(twin):
        vars(twin)["variables"] = list(subject.variables)
    return twin


def _flaw(clause: object, top: int) -> str | None:
    if not isinstance(clause, list):
        return "a clause is a list of literals"
    for literal in clause:
        if type(literal) is not int:
            return f"a literal is a plain int, and {quoted(literal)} is a {type(literal).__name__}"
        if literal == 0:
            return "0 is no literal"
        if abs(literal) > top:
            return f"there is no variable {quoted(abs(literal))}; formula.new(label) makes one"
    return None
