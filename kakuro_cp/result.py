"""What `solve` returns."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from kakuro_cp.meter import Stats
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import Pictured, Puzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.search import Status

S = TypeVar("S", covariant=True)


class Decoding(Protocol[S]):
    """A puzzle whose solutions have the type that its `decode` returns."""

    def decode(self, values: Values) -> S: ...


if TYPE_CHECKING:
    import typing_extensions

    from kakuro_cp.drawing.shapes import Drawing

    # With a default, a plain `Result` is still a whole annotation.
    P = typing_extensions.TypeVar("P", bound=Puzzle, covariant=True, default=Puzzle)

    class _OfPuzzle(Protocol[S]):
        @property
        def puzzle(self) -> Decoding[S]: ...

    class Solution:
        """Tells a type checker that a result's solution has its puzzle's type, or is None."""

        def __get__(self, result: _OfPuzzle[S], owner: object) -> S | None: ...
        def __set__(self, result: object, solution: Any) -> None: ...

else:
    P = TypeVar("P", bound=Puzzle, covariant=True)
    Solution = Any

_NO_SOLUTION: Any = None


@dataclass(frozen=True, repr=False)
class Result(Pictured, Generic[P]):
    """A verdict on a puzzle. Two results are equal when all but their `stats` are.

    solution:     a checked solution, or None. A grid's is a tuple of rows, 0 off the white cells.
    alternative:  a second solution, if the status is `multiple`.
    objective:    the solution's cost, if the puzzle asks for the least.
    bound:        a cost below which there is no solution.
    reason:       the verdict in words, with its cause if a simple one is known.
    stats:        what decided it, and the time taken.
    """

    puzzle: P
    status: Status
    solution: Solution = _NO_SOLUTION
    alternative: Solution = _NO_SOLUTION
    objective: int | None = None
    bound: int | None = None
    reason: str = ""
    stats: Stats = field(default_factory=Stats, compare=False)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the puzzle's kind remarks beside the verdict. These sentences also end `reason`."""
        return tuple(self.puzzle.notes(self.solution))

    def picture(self, solution: Any = None) -> "Drawing | None":
        """With the cells marked in which a second solution differs."""
        from kakuro_cp.drawing.highlights import of_alternative

        shown = self.solution if solution is None else solution
        if (
            self.solution is None
            or self.alternative is None
            or not isinstance(self.puzzle, PencilPuzzle)
        ):
            return self.puzzle.picture(shown)
        first, second = map(self.puzzle.entries, (self.solution, self.alternative))
        return self.puzzle.picture(shown, of_alternative(first, second))

    def to_dict(self) -> dict[str, Any]:
        """The result as data for `json.dumps`."""
        names = "solution", "alternative", "objective", "bound"
        values = {name: getattr(self, name) for name in names} | {"reason": str(self.reason)}
        return {"status": self.status.value, **values, "stats": asdict(self.stats)}

    def __str__(self) -> str:
        grids = [self.puzzle.show(s) for s in (self.solution, self.alternative) if s is not None]
        return "\n".join(
            [*filter(None, ["\n\nor\n\n".join(grids)]), f"{self.status}: {self.reason}"]
        )

    def __repr__(self) -> str:
        objective = "" if self.objective is None else f", objective {self.objective}"
        return f"<Result {self.status}{objective}, for {self.puzzle!r}>"
