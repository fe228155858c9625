"""What a setter states, and so can get wrong or leave out: givens and clues."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from kakuro_cp.language.phrases import Phrase, as_noun
from kakuro_cp.model import Constraint
from kakuro_cp.shared.words import Cell


@dataclass(frozen=True)
class Given:
    """A digit in a cell. `symbol` is how the puzzle writes it."""

    cell: Cell
    value: int
    symbol: str = field(default="", compare=False, repr=False)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "given", "value": self.value, "cells": self.cells, "text": str(self)}

    def __str__(self) -> str:
        return Phrase(
            "the given {digit} at {cell}", digit=self.symbol or self.value, cell=self.cell
        )


@dataclass(frozen=True)
class Clue:
    """A statement other than a given.

    source:        the kind's own object for it. Each constraint that it makes has this as its
                   `clue`, and `with_clues` takes it as a key.
    label:         its name in a sentence.
    alternatives:  the values that it could have instead; None stands for leaving it out.
    symbols:       how a value is written, if not as a number.
    residue:       weaker constraints, implied by its own, that still hold when it is left out.
    written_at:    the cell in which it stands, if not the first of `cells`.
    """

    source: Hashable
    label: object = field(compare=False, repr=False)
    cells: tuple[Cell, ...] = field(repr=False)
    value: int = 1
    _: KW_ONLY
    alternatives: Sequence[int | None] = field(default=(None,), compare=False, repr=False)
    symbols: Mapping[int, str] = field(default_factory=dict, compare=False, repr=False)
    residue: Sequence[Constraint] = field(default=(), compare=False, repr=False)
    written_at: Cell | None = field(default=None, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "clue", "value": self.value, "cells": self.cells, "text": str(self)}

    def __str__(self) -> str:
        return as_noun(self.label)


Statement = Clue | Given
