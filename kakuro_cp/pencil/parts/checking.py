"""For a kind's `violations`. No model uses any of this.

A violation names the places on which it rests: it stands whatever the others hold. That is what
lets one checker serve a partial solution too.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from kakuro_cp.language.phrases import Phrase, as_noun
from kakuro_cp.pencil.parts.names import column_name, row_name
from kakuro_cp.puzzles.base import Violation, repetition
from kakuro_cp.shared.words import Place

Held = Mapping[Place, int]


def around(place: Place, distance: float = 1) -> list[Place]:
    """The four places so far above, left of, right of and below it, in the grid or not."""
    r, c = place
    return [(r - distance, c), (r, c - distance), (r, c + distance), (r + distance, c)]


def touching(cell: Place) -> list[Place]:
    """The eight cells that share a side or a corner with it."""
    r, c = cell
    return [*around(cell), (r - 1, c - 1), (r - 1, c + 1), (r + 1, c - 1), (r + 1, c + 1)]


@lru_cache(maxsize=8)
def lines(rows: int, cols: int) -> Sequence[tuple[str, Sequence[Place]]]:
    """Each row and each column, with its name."""
    across = [(row_name(r), tuple((r, c) for c in range(cols))) for r in range(rows)]
    down = [(column_name(c), tuple((r, c) for r in range(rows))) for c in range(cols)]
    return (*across, *down)


def marked(held: Held) -> list[Place]:
    return [place for place, value in held.items() if value]


def pieces(
    nodes: Iterable[Place], neighbours: Callable[[Place], Iterable[Place]] = around
) -> list[list[Place]]:
    """The nodes, in the groups that steps between neighbours join."""
    left, found = dict.fromkeys(nodes, True), []
    for first in list(left):
        if left.pop(first, False):
            found.append(piece := [first])
            for node in piece:
                for other in neighbours(node):
                    if left.pop(other, False):
                        piece.append(other)
    return found


def rim(piece: Collection[Place], held: Held) -> list[Place]:
    """The cells beside a piece."""
    inside = set(piece)
    beside = (other for cell in piece for other in around(cell))
    return [other for other in beside if other in held and other not in inside]


def broken(rule: object, places: Iterable[Place]) -> Violation:
    """A clue is named with its place already."""
    places = tuple(dict.fromkeys(places))
    if not places or as_noun(rule) == rule:
        return Violation(Phrase("{rule} is not met", rule=as_noun(rule)), places)
    return Violation(Phrase("{rule} fails at {cell}", rule=as_noun(rule), cell=places[0]), places)


def count(
    rule: object, held: Held, places: Iterable[Place], low: int, high: int, top: int = 1
) -> Iterator[Violation]:
    """The values in these places, each at most `top`, must add up to between `low` and `high`."""
    places = [place for place in places if place in held]
    total = sum(map(held.__getitem__, places))
    if total > high:
        message = Phrase("there are too many for {rule}", rule=as_noun(rule))
        yield Violation(message, tuple(place for place in places if held[place]))
    elif total < low:
        message = Phrase("there are too few for {rule}", rule=as_noun(rule))
        yield Violation(message, tuple(place for place in places if held[place] < top))


def different(rule: object, values: Held, cells: Collection[Place]) -> Iterator[Violation]:
    """No value but 0 may be in two of the cells."""
    digits = list(filter(None, map(values.get, cells)))
    if len(set(digits)) == len(digits):
        return
    holders = defaultdict(list)
    for cell in cells:
        holders[values.get(cell, 0)].append(cell)
    for digit, repeats in holders.items():
        if digit and len(repeats) > 1:
            yield repetition(as_noun(rule), digit, repeats)


def latin_square(held: Held, size: int) -> Iterator[Violation]:
    for name, cells in lines(size, size):
        yield from different(name, held, cells)


def apart(
    rule: object, cells: Collection[Place], neighbours: Callable[[Place], list[Place]] = around
) -> Iterator[Violation]:
    """No two of the cells may be neighbours."""
    chosen = set(cells)
    for cell in cells:
        for other in chosen.intersection(neighbours(cell)):
            if cell < other:
                yield broken(rule, [cell, other])


def no_block(rule: object, held: Held) -> Iterator[Violation]:
    """No 2x2 square may be all shaded."""
    for r, c in marked(held):
        block = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
        if all(map(held.get, block)):
            yield broken(rule, block)


def one_piece(rule: object, held: Held, value: int) -> Iterator[Violation]:
    """The cells that hold this value must be joined side to side."""
    parts = sorted(pieces(cell for cell in held if held[cell] == value), key=len)
    for part in parts[:-1]:
        yield broken(rule, [part[0], *rim(part, held), parts[-1][0]])


def one_loop(
    rule: object, held: Held, ends: Callable[[Place], Sequence[Place]]
) -> Iterator[Violation]:
    """The marked edges of `held` must form one loop. `ends` gives the two points of an edge."""
    lines = {edge: ends(edge) for edge in marked(held)}
    drawn_at = _by_point(lines)
    if faults := {point: drawn for point, drawn in drawn_at.items() if len(drawn) != 2}:
        edges_at = _by_point({edge: ends(edge) for edge in held})
        for point, drawn in faults.items():
            yield broken(rule, drawn if len(drawn) > 2 else [*drawn, *edges_at[point]])
        return
    loops = pieces(lines, lambda edge: drawn_at[lines[edge][0]] + drawn_at[lines[edge][1]])
    if not loops:
        yield broken(rule, held)
    for loop in sorted(loops, key=len)[:-1]:
        yield broken(rule, [*loop, max(loops[::-1], key=len)[0]])


def _by_point(ends: Mapping[Place, Sequence[Place]]) -> dict[Place, list[Place]]:
    edges_at = defaultdict(list)
    for edge, points in ends.items():
        for point in points:
            edges_at[point].append(edge)
    return edges_at
