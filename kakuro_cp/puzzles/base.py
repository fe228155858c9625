"""What every kind of puzzle provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

from kakuro_cp.errors import PuzzleError
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Model, Values
from kakuro_cp.puzzles import storing
from kakuro_cp.puzzles.kinds import register, stored_class
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.records import field_types, plain, read_fields
from kakuro_cp.shared.words import Cell

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing
    from kakuro_cp.meter import Meter

T = TypeVar("T")
Grid = tuple[tuple[int, ...], ...]


class Violation(NamedTuple):
    """One broken rule, and the cells that break it."""

    message: str
    cells: tuple[Cell, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The violation as data for `json.dumps`. Cells count from 0."""
        return {"message": self.message, "cells": [list(cell) for cell in self.cells]}

    def __str__(self) -> str:
        return self.message


class Pictured:
    """A puzzle, or something with a `puzzle`, that a notebook shows as a picture."""

    def picture(self, solution: Any = None) -> "Drawing | None":
        """As shapes, with a whole or partial solution filled in. None if the kind has none."""
        return None

    def _repr_svg_(self) -> str | None:
        from kakuro_cp.drawing.captions import captioned
        from kakuro_cp.drawing.svg import svg

        puzzle = puzzle_in(self)
        try:
            drawing = self.picture() if puzzle._fits_a_notebook else None
        except PuzzleError:  # Its rules cannot be drawn, so the notebook shows text.
            return None
        title = puzzle.title_text
        return drawing and svg(captioned(drawing, title), title or repr(puzzle))


class Puzzle(Pictured, ABC):
    """A kind of puzzle implements `model`, `decode` and `check`; the rest is optional."""

    kind: ClassVar[str] = "puzzle"
    objective_name: ClassVar[str] = "objective"
    title: str = ""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if isinstance(kind := vars(cls).get("kind"), str):
            register(cls, kind)

    @abstractmethod
    def model(self) -> Model:
        """The rules as variables and constraints."""

    @abstractmethod
    def decode(self, values: Values) -> Any:
        """The solution that these values of the model's variables stand for."""

    @abstractmethod
    def check(self, solution: Any) -> list[Violation]:
        """The rules that a solution breaks, found without the model."""

    @property
    def title_text(self) -> str:
        """The title as a string: a caller may have given a row's number, or None."""
        return "" if self.title is None else str(self.title)

    @property
    def is_small(self) -> bool:
        """Whether `model` returns so soon that a time limit need not watch it."""
        return False

    @property
    def _fits_a_notebook(self) -> bool:
        return True

    def require_read(self, meter: "Meter | None" = None, verdict: Any = None) -> None:
        """Refuse a puzzle that may have unread rules, unless those that were read settle it.

        Such a kind calls this from `model`, `check` and `layout`, so no service can miss it.
        A caller that has the `verdict` of a full search on `typed_only` spares it a second one.
        """

    def typed_only(self) -> Self:
        """The puzzle with what was not read passed over."""
        return self

    def obstacle(self) -> str | None:
        """A sentence that gives a plain cause of unsolvability, if there is one."""
        return None

    def construct(self) -> tuple[Any, int] | None:
        """A solution known to be optimal and its objective, where no search is needed."""
        return None

    def objective_of(self, solution: Any) -> int | None:
        """A solution's objective, where it can be told without the model."""
        return None

    def optima(self) -> Iterator[Any] | None:
        """All the optimal solutions, lazily, where no search is needed."""
        return None

    def count_optima(self) -> int | None:
        """The number of optimal solutions, where a formula gives it."""
        return None

    def better_starts(self, seed: int) -> Iterator[Values | None]:
        """Ever cheaper values for its model, from a heuristic. None lets the clock be read."""
        return iter(())

    def bound_in_words(self, bound: int) -> str:
        return f"No solution has an objective below {bound}."

    def notes(self, solution: Any) -> list[str]:
        """Sentences for beside the verdict, on what may make it other than the setter meant."""
        return []

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as data for `json.dumps`. `from_dict` gives an equal puzzle back."""
        return storing.to_dict(self)

    def to_fields(self) -> dict[str, Any]:
        """Its JSON fields, other than version, kind and title. A dataclass needs no code."""
        names = [name for name in _field_names(stored_class(self)) if name not in ("kind", "title")]
        return {name: plain(getattr(self, name)) for name in names}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        """The reverse of `to_fields`, for data that may be wrong in any way."""
        untitled = {"title": ""} if "title" in _field_names(cls) else {}
        return cls(**read_fields(cls, untitled | fields))

    def show(self, solution: Any = None) -> str:
        """The puzzle, or a solution of it, as text for people."""
        if solution is None:
            return repr(self)
        return aligned(solution) if solution and isinstance(solution[0], tuple) else str(solution)

    def __str__(self) -> str:
        return self.show()


def from_dict(data: Mapping[str, Any]) -> Puzzle:
    """The puzzle whose `to_dict` gave `data`. Its kind must be built in, defined or installed.

    >>> import kakuro_cp as kc
    >>> kc.from_dict({"version": 1, "kind": "bar-views", "front": [2, 1], "side": [1, 2]})
    BarViews(front=(2, 1), side=(1, 2))
    """
    puzzle: Puzzle = storing.from_dict(data)
    return puzzle


def puzzle_in(subject: Any) -> Puzzle:
    """A puzzle itself, or that of a result, a step or a diagnosis."""
    return subject if isinstance(subject, Puzzle) else subject.puzzle


def _field_names(kind: type[Puzzle]) -> list[str]:
    if not is_dataclass(kind):
        raise PuzzleError(
            f"for JSON, make {kind.__name__} a dataclass, or give it to_fields and from_fields"
        )
    return list(field_types(kind))


def aligned(rows: Iterable[Iterable[object]]) -> str:
    """Rows of tokens in right-aligned columns."""
    table = [[str(token) for token in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(" ".join(map(str.rjust, row, widths)) for row in table)


def as_rows(values: Iterable[T], cols: int) -> tuple[tuple[T, ...], ...]:
    flat = tuple(values)
    return tuple(map(flat.__getitem__, _row_slices(len(flat), cols)))


@lru_cache(maxsize=16)
def _row_slices(length: int, cols: int) -> list[slice]:
    return [slice(start, start + cols) for start in range(0, length, cols)]


@lru_cache(maxsize=16)
def all_cells(rows: int, cols: int) -> tuple[Cell, ...]:
    return tuple(product(range(rows), range(cols)))


def repetition(group: object, digit: object, cells: Sequence[Cell]) -> Violation:
    text = Phrase("{group} repeats {digit}, at {cells}", group=group, digit=digit, cells=[*cells])
    return Violation(text, tuple(cells))


def wrong_digit(cell: Cell, digit: object, wanted: str) -> Violation:
    """`digit` is None for a blank."""
    held = "nothing" if digit is None else "{digit}"
    template = f"{{cell}} holds {held}, but must hold {{wanted}}"
    return Violation(Phrase(template, cell=cell, digit=digit, wanted=wanted), (cell,))


def shape_violations(solution: Sequence[Any], rows: int, cols: int) -> list[Violation]:
    if [*map(type, solution)] == [tuple] * rows and [*map(len, solution)] == [cols] * rows:
        return []
    return [Violation(f"a solution must have {rows} rows of {cols} numbers")]


def fitted(solution: Any, rows: int, cols: int) -> Grid | None:
    """A caller's solution, if there is one, as a grid of this size."""
    grid = None if solution is None else as_solution(solution)
    if grid is not None and (misfit := shape_violations(grid, rows, cols)):
        raise PuzzleError(misfit[0].message)
    return grid


def as_solution(solution: Any) -> tuple[Any, ...]:
    """A caller's lists or arrays as the plain tuples of int that `Puzzle.check` takes."""

    def numbers(items: tuple[Any, ...]) -> tuple[int, ...]:
        if set(map(type, items)) <= {int}:
            return items
        return tuple(whole_number(item, "a solution's entry", -(2**63)) for item in items)

    items = as_tuple(solution, "a solution")
    if any(isinstance(item, Iterable) for item in items):
        return tuple(numbers(as_tuple(row, "a solution's row")) for row in items)
    return numbers(items)
