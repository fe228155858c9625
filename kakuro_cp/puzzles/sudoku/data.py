"""A Sudoku as data: its fields, their storing and their text, and what was not read."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, Protocol, Self

from kakuro_cp.errors import PuzzleError, TimeLimitError, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import Grid, Puzzle
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.kinds import SameByRules
from kakuro_cp.puzzles.sudoku import earlier
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES, validated_grid
from kakuro_cp.puzzles.sudoku.preamble import Preamble
from kakuro_cp.shared.arguments import as_tuple
from kakuro_cp.shared.records import read_fields
from kakuro_cp.shared.words import counted

if TYPE_CHECKING:  # A classic puzzle need not wait for the rules to be imported.
    from kakuro_cp.puzzles.sudoku.variants import Regions
    from kakuro_cp.rules import Rule


class Array(Protocol):
    def __array__(self) -> Any: ...


NumberGrid = Array | Sequence[int] | Sequence[Sequence[int]]

_OPTIONAL = "regions", "rules", "remarks", "published", "preamble"
_NO_PREAMBLE = Preamble()


@dataclass(frozen=True, init=False, eq=False, repr=False)
class SudokuData(SameByRules, GridPuzzle):
    """All of `Sudoku` but its rules."""

    grid: Grid
    title: str = field(default="", compare=False)
    alphabet: str = field(default="", compare=False)
    _: KW_ONLY
    regions: "Regions | None" = field(default=None, repr=False)
    rules: "tuple[Rule, ...]" = field(default=(), repr=False)
    remarks: tuple[str, ...] = field(default=(), compare=False, repr=False)
    published: Grid | None = field(default=None, compare=False, repr=False)
    preamble: Preamble = field(default=_NO_PREAMBLE, compare=False, repr=False)
    _found_unique: object = field(default=None, init=False, compare=False, repr=False)

    def __init__(
        self,
        rows: Iterable[Any] | Array | None = None,
        title: str = "",
        alphabet: str = "",
        regions: Iterable[Any] | Array | None = None,
        rules: "Iterable[Rule]" = (),
        remarks: Iterable[str] = (),
        published: Iterable[Any] | None = None,
        *,
        preamble: Preamble = _NO_PREAMBLE,
        grid: Iterable[Any] | Array | None = None,  # The name that dataclasses.replace gives rows.
    ) -> None:
        vars(self).update(grid=grid if rows is None else rows, title=title, alphabet=alphabet)
        if regions is not None or rules != () or remarks or published is not None:
            vars(self).update(regions=regions, rules=rules, remarks=remarks, published=published)
        if preamble is not _NO_PREAMBLE:
            vars(self).update(preamble=preamble)
        SudokuData.__post_init__(self)

    def __post_init__(self) -> None:
        grid = vars(self)["grid"] = validated_grid(self.grid, any_size=self.regions is not None)
        if (alphabet := self.alphabet) and not len(alphabet) == len(set(alphabet)) == len(grid):
            raise PuzzleError(f"{quoted(alphabet)} is not an alphabet of {len(grid)} characters")
        if self.remarks != ():
            vars(self)["remarks"] = tuple(map(str, as_tuple(self.remarks or (), "the remarks")))
        if self.published is not None:
            vars(self)["published"] = validated_grid(self.published, any_size=True)
        if self.regions is not None or self.rules != ():
            self._validate_variant()

    @abstractmethod
    def _validate_variant(self) -> None:
        """Make the regions and rules plain data, or refuse them."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(earlier.pickled_fields(state))

    def typed_only(self) -> Self:
        if not self.preamble.unread:
            return self
        return self.changed(preamble=replace(self.preamble, unread=()))

    def require_read(self, meter: Meter | None = None, verdict: Any = None) -> None:
        if not self.preamble.unread or self._found_unique == (self._identity(), self.published):
            return
        from kakuro_cp.search import Status
        from kakuro_cp.solving.verdicts import decide

        typed = self.typed_only()
        verdict = verdict or decide(typed.model(), meter or Meter())
        if verdict.status in (Status.UNKNOWN, Status.SOLVED):
            raise TimeLimitError
        if verdict.values is None:
            raise self.preamble.refusal("has no solution")
        if verdict.status is Status.MULTIPLE:
            raise self.preamble.refusal("has more than one solution")
        if self.published not in (None, typed.decode(verdict.values)):
            raise self.preamble.refusal("has another solution than its stored answer")
        vars(self)["_found_unique"] = self._identity(), self.published

    @property
    def is_variant(self) -> bool:
        return bool(self.regions or self.rules)

    def _identity(self) -> tuple[object, ...]:
        return self.grid, self.regions, frozenset(self.rules)

    def to_fields(self) -> dict[str, Any]:
        """A classic puzzle has only the fields that every release reads; those refuse any other."""
        from kakuro_cp.puzzles.sudoku import variants

        fields: dict[str, Any] = {"alphabet": self.alphabet, **super().to_fields()}
        fields["rules"] = list(map(variants.rule_to_data, self.rules))
        fields["preamble"] = {name: part for name, part in fields["preamble"].items() if part}
        return {name: value for name, value in fields.items() if value or name not in _OPTIONAL}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        from kakuro_cp.puzzles.sudoku import variants

        def as_given(value: Any) -> Any:
            return value  # The constructor takes more forms than the annotations say.

        arguments = read_fields(
            cls,
            fields,
            rules=lambda data: tuple(variants.rules_from_data(data)),
            **dict.fromkeys(["grid", "regions", "published"], as_given),
        )
        arguments |= earlier.remarked_fields(arguments.get("remarks", ()))
        return cls(arguments.pop("grid"), **arguments)

    def symbol(self, digit: int) -> str:
        """How a digit is written in this puzzle's alphabet; a blank is a dot."""
        if 1 <= digit <= len(self.alphabet):
            return self.alphabet[digit - 1]
        return str(digit or ".")

    def show(self, solution: Grid | None = None) -> str:
        size = self.rows
        height, width = (size, size) if self.regions else BOX_SHAPES[size]
        pad = len(self.symbol(size))
        lines = []
        for index, row in enumerate(solution or self.grid):
            symbols = [self.symbol(digit).rjust(pad) for digit in row]
            boxes = [" ".join(symbols[left : left + width]) for left in range(0, size, width)]
            if index and index % height == 0:
                lines.append("-+-".join("-" * len(box) for box in boxes))
            lines.append(" | ".join(boxes))
        return "\n".join(lines)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("a Sudoku's grid cannot become an array without a copy")
        return numpy.array(self.grid, dtype)

    def __repr__(self) -> str:
        givens = sum(map(bool, chain.from_iterable(self.grid)))
        regions, rules = self.regions, self.rules
        variant = ", regions" * bool(regions) + f", {counted(len(rules), 'rule')}" * bool(rules)
        return f"<{type(self).__name__} {self.rows}x{self.cols}, {givens} givens{variant}>"


def is_number_grid(value: Any) -> bool:
    """Whether a caller means this as the numbers of a Sudoku: an array, rows, or flat numbers."""
    if isinstance(value, list | tuple):
        return bool(value) and not isinstance(value[0], str | Puzzle)
    return hasattr(value, "__len__") and (hasattr(value, "__array__") or hasattr(value, "tolist"))
