"""The constraint that the nodes which are on form one piece."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model.conditions import Condition, Values, as_condition
from kakuro_cp.model.constraints import Clause, Constraint

if TYPE_CHECKING:
    from kakuro_cp.model.builder import Builder

Edge = tuple[Any, Any] | tuple[Any, Any, Condition | None]


@dataclass(frozen=True)
class Connected(Constraint):
    """The nodes that are on form one piece. None at all is allowed.

    `nodes` is {node: the condition under which it is on, or None for always}. An edge is (a, b),
    or (a, b, condition), and joins its ends while both are on and its condition holds.
    """

    nodes: Mapping[Any, Condition | None] = field(hash=False)
    edges: Sequence[Edge]
    label: object
    clue: Hashable = None

    def __post_init__(self) -> None:
        nodes = dict(self.nodes)
        if set(map(type, nodes.values())) - {Condition}:
            nodes = {node: _optional(on) for node, on in nodes.items()}
        edges: list[Edge] = []
        for edge in map(tuple, self.edges):
            if len(edge) not in (2, 3) or edge[0] not in nodes or edge[1] not in nodes:
                cause = f"the model has the edge {quoted(edge)}, which does not join two nodes"
                raise PuzzleError(f"{cause} of {self.label}")
            first, second = edge[:2]
            edges.append((first, second, _optional(edge[2])) if edge[2:] else (first, second))
        vars(self).update(nodes=nodes, edges=tuple(edges))

    @cached_property
    def variables(self) -> Sequence[int]:
        conditions = [*self.nodes.values(), *(edge[2] for edge in self.edges if len(edge) == 3)]
        return tuple([condition[0] for condition in conditions if condition])

    @cached_property
    def arcs(self) -> list[list[tuple[int, Condition | None]]]:
        """By their places in `nodes`, each node's neighbours, with the edges' conditions."""
        places = {node: place for place, node in enumerate(self.nodes)}
        arcs: list[list[tuple[int, Condition | None]]] = [[] for _ in places]
        for edge in self.edges:
            first, second = places[edge[0]], places[edge[1]]
            if first != second:
                condition = edge[2] if len(edge) == 3 else None
                arcs[first].append((second, condition))
                arcs[second].append((first, condition))
        return arcs

    def pieces(self, values: Values) -> list[list[int]]:
        """The places of the nodes in each piece."""
        # This runs after each call of a solver, so it spells out `Condition.holds`.
        is_waiting = [not on or on[1] >> values[on[0]] & 1 for on in self.nodes.values()]
        pieces, arcs = [], self.arcs
        for first in range(len(is_waiting)):
            if is_waiting[first]:
                is_waiting[first], piece = False, [first]
                for node in piece:
                    for other, joined in arcs[node]:
                        if is_waiting[other] and (not joined or joined[1] >> values[joined[0]] & 1):
                            is_waiting[other] = False
                            piece.append(other)
                pieces.append(piece)
        return pieces

    def holds(self, values: Values) -> bool:
        return len(self.pieces(values)) <= 1

    def cuts(self, values: Values) -> Iterator[list[Condition]]:
        """For each piece: one of its nodes is off, or one of another piece, or its border opens."""
        if len(pieces := self.pieces(values)) < 2:
            return
        on = list(self.nodes.values())
        # A node that is always on makes the strongest cut, as it adds no way to meet it.
        anchors = [next((node for node in piece if not on[node]), piece[0]) for piece in pieces]
        ranks = sorted(range(len(pieces)), key=lambda n: (bool(on[anchors[n]]), -len(pieces[n])))
        for number, piece in enumerate(pieces):
            other = anchors[ranks[1] if number == ranks[0] else ranks[0]]
            ends_off = [~end for end in (on[anchors[number]], on[other]) if end]
            yield [*dict.fromkeys([*ends_off, *self._border(piece, values)])]

    def _border(self, piece: list[int], values: Values) -> Iterator[Condition]:
        """For each edge that leaves the piece, a condition that fails and so keeps it closed."""
        on, inside = list(self.nodes.values()), set(piece)
        for node in piece:
            for other, joined in self.arcs[node]:
                if other not in inside:
                    closed = joined if joined and not joined.holds(values) else on[other]
                    assert closed
                    yield closed

    def decomposed(self, builder: "Builder") -> Iterator[Constraint]:
        """A spanning tree: each node that is on, but for the root, has a parent of a lower rank.

        Ranks are binary numbers, so n nodes and m edges take about 6 m log n clauses.
        """
        on = list(self.nodes.values())
        ranks = [[builder.flag() for _ in range((len(on) - 1).bit_length())] for _ in on]
        for node, is_child in self._children(builder):
            parents = []
            for other, joined in self.arcs[node]:
                parents.append(is_parent := builder.flag())
                for needed in filter(None, (on[other], joined)):
                    yield Clause([~is_parent, needed], self.label, self.clue)
                for clause in _less_than(builder, ranks[other], ranks[node], is_parent):
                    yield Clause(clause, self.label, self.clue)
            yield Clause([*(~each for each in is_child), *parents], self.label, self.clue)

    def _children(self, builder: "Builder") -> Iterator[tuple[int, list[Condition]]]:
        """Each node that may need a parent, with the conditions under which it does.

        The root is a node that is always on if there is one, and otherwise the first that is on.
        """
        on = list(self.nodes.values())
        certain = (node for node, each in enumerate(on) if not each or builder.is_certain(each))
        if (root := next(certain, None)) is not None:
            yield from ((n, [each] if each else []) for n, each in enumerate(on) if n != root)
            return
        earlier: list[Condition] = []
        for node, each in enumerate(filter(None, on)):
            if earlier:
                earlier = [builder.any_of(earlier)]
                yield node, [each, *earlier]
            earlier.append(each)


def _optional(condition: Condition | None) -> Condition | None:
    return None if condition is None else as_condition(condition)


def _less_than(
    builder: "Builder", low: list[Condition], high: list[Condition], when: Condition
) -> Iterator[list[Condition]]:
    """Clauses by which one binary number, highest bit first, is below another if `when` holds."""
    for low_bit, high_bit in zip(low[:-1], high[:-1]):
        rest_is_less = builder.flag()
        yield [~when, ~low_bit, high_bit]
        yield [~when, ~low_bit, rest_is_less]
        yield [~when, high_bit, rest_is_less]
        when = rest_is_less
    yield [~when, ~low[-1]]
    yield [~when, high[-1]]
