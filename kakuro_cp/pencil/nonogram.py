"""Nonogram: each line's clue lists its shaded runs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Any, Self

import kakuro_cp as kc
from kakuro_cp.drawing import DARK, INK, Shape
from kakuro_cp.model import Builder, Model, Regular
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Entries, Place, Violations, checking, marks

Runs = tuple[int, ...]
AS_WRITTEN = 1
_CLUE_WIDTH = 0.75


@dataclass(frozen=True, repr=False)
class Nonogram(parts.ShadingPuzzle):
    """`top` has the runs of each column, and `left` those of each row. None leaves a line free."""

    kind = "nonogram"
    rules = (kc.Phrase("A line’s clue lists the lengths of its shaded runs, in order."),)

    top: Sequence[Runs | None]
    left: Sequence[Runs | None]

    def model(self) -> Model:
        builder = Builder()
        shades = builder.grid(self.rows, self.cols, [0, 1])
        for clue in self.outside_clues():
            transitions, ends = automaton(clue.value)
            builder.add(
                Regular(shades.at(clue.cells), transitions, 0, ends, clue.label, clue.source)
            )
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        for clue in self.outside_clues():
            line = [held[cell] for cell in clue.cells]
            runs = tuple(len(list(run)) for is_shaded, run in groupby(line) if is_shaded)
            total = sum(clue.value)
            if sum(runs) != total:
                yield from checking.count(clue.label, held, clue.cells, total, total)
            elif runs != clue.value:
                yield checking.broken(clue.label, clue.cells)

    def obstacle(self) -> str | None:
        if None in self.top or None in self.left:
            return None
        down, across = (sum(sum(runs or ()) for runs in side) for side in (self.top, self.left))
        if down == across:
            return None
        return kc.Phrase(
            "The rows shade {across} cells, and the columns {down}.", across=across, down=down
        )

    @property
    def rows(self) -> int:
        return len(self.left)

    @property
    def cols(self) -> int:
        return len(self.top)

    def plain_outside_clue(self, clue: Any, side: str) -> Runs | None:
        if clue is None:
            return None
        runs = clue if isinstance(clue, Iterable) else [clue]
        lengths = tuple(parts.Kind.plain_outside_clue(self, run, side) for run in runs)
        if not all(lengths) and lengths != (0,):
            raise kc.PuzzleError(f"a clue at the {side} has an empty run among others")
        return tuple(filter(None, lengths))

    def clues(self) -> list[kc.Clue]:
        """A clue's other values are the numbers of its `slips`."""
        statements = []
        for clue in self.outside_clues():
            others = slips(clue.value, len(clue.cells))
            symbols = {value: " ".join(map(str, runs or [0])) for value, runs in others.items()}
            plain = kc.Clue(clue.source, clue.label, clue.cells, AS_WRITTEN)
            statements.append(replace(plain, alternatives=[*others, None], symbols=symbols))
        return statements

    def with_clue(self, source: Any, value: Any) -> Self:
        (clue,) = [clue for clue in self.outside_clues() if clue.source == source]
        choices = {AS_WRITTEN: clue.value, **slips(clue.value, len(clue.cells))}
        if value is not None and value not in choices:
            raise kc.PuzzleError(f"{value!r} is none of the alternatives of {clue.label}")
        return super().with_clue(source, choices.get(value))

    def drawn(self, place: Place, value: int) -> list[Shape]:
        return [marks.shade(place, DARK)]

    def layout(self) -> kc.Layout:
        written, rows, cols = [], self.rows, self.cols
        for clue in self.outside_clues():
            (row, col), is_top = clue.cells[0], clue.source[0] == "top"
            for index, run in enumerate(reversed(clue.value or [0])):
                out = -0.2 - _CLUE_WIDTH * (index + 1)
                written.append(marks.label((out, col) if is_top else (row, out), run, size=0.5))
        fives = [
            marks.stroke((r - 0.5, -0.5), (r - 0.5, cols - 0.5), 0.06, INK)
            for r in range(5, rows, 5)
        ]
        fives += [
            marks.stroke((-0.5, c - 0.5), (rows - 0.5, c - 0.5), 0.06, INK)
            for c in range(5, cols, 5)
        ]
        above, beside = (max(len(runs or [0]) for runs in side) for side in (self.top, self.left))
        room = 0.2 + _CLUE_WIDTH * above, 0.2 + _CLUE_WIDTH * beside
        plain = kc.Layout(rows, cols, self.symbols, [], self.rules)
        return replace(plain, marks=[*fives, *written], headroom=room)


@lru_cache(maxsize=1024)
def automaton(runs: Runs) -> tuple[dict[tuple[int, int], int], list[int]]:
    """The transitions and the accepting states. A state is a place in the tightest line.

    That is a blank, and then each run with one blank after it. A blank may repeat.
    """
    tightest = [0, *(shade for length in runs for shade in (*[1] * length, 0))]
    transitions = {(state, shade): state + 1 for state, shade in enumerate(tightest[1:])}
    transitions |= {(state, 0): state for state, shade in enumerate(tightest) if not shade}
    return transitions, list(range(len(tightest)))[-2:]


def slips(runs: Runs, length: int) -> dict[int, Runs]:
    """What a setter may have meant: one run of another length, one fewer, or two exchanged."""

    def changed() -> Iterator[Runs]:
        for index, run in enumerate(runs or (0,)):
            before, after = runs[:index], runs[index + 1 :]
            yield from ((*before, other, *after) for other in range(1, length + 1))
            yield (*before, *after)
            if after:
                yield (*before, after[0], run, *after[1:])

    fitting = [each for each in changed() if each != runs and sum(each) + len(each) <= length + 1]
    return dict(enumerate(dict.fromkeys(fitting), AS_WRITTEN + 1))
