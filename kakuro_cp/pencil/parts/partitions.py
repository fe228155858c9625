"""The constraint that borders part areas of different sizes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.model import Builder, Clause, Condition, Constraint, Linear, Values, equals
from kakuro_cp.pencil.parts.kind import Cell

Binary = Sequence[Condition]
"""A number, lowest bit first."""


@dataclass(frozen=True)
class UnlikeAreas(Constraint):
    """The areas on the two sides of a border differ in size, and so are not the same area.

    `sides` has, for each cell and each neighbour, the condition that a border parts them.
    """

    sides: Mapping[Cell, Mapping[Cell, Condition]] = field(hash=False)
    label: object

    @property
    def variables(self) -> list[int]:
        return [border[0] for around in self.sides.values() for border in around.values()]

    def holds(self, values: Values) -> bool:
        return next(self.cuts(values), None) is None

    def cuts(self, values: Values) -> Iterator[list[Condition]]:
        """For a border within an area: it goes, or a way round it closes. For two areas of one
        size: one of them changes its outline.
        """
        ways = self._ways_to_roots(values)
        members: dict[Cell, list[Cell]] = {}
        for cell, way in ways.items():
            members.setdefault(way[0], []).append(cell)
        clashes = set()
        for cell, around in self.sides.items():
            for other, border in around.items():
                if cell < other and border.holds(values):
                    one, another = ways[cell][0], ways[other][0]
                    if one == another:
                        yield [~border, *set(ways[cell][1:]) ^ set(ways[other][1:])]
                    elif len(members[one]) == len(members[another]):
                        clashes.add((min(one, another), max(one, another)))
        for roots in sorted(clashes):
            cells = [cell for root in roots for cell in members[root]]
            joints = [ways[cell][-1] for cell in cells if cell not in roots]
            outline = [
                ~border
                for cell in cells
                for other, border in self.sides[cell].items()
                if ways[other][0] != ways[cell][0]
            ]
            yield [*joints, *dict.fromkeys(outline)]

    def _ways_to_roots(self, values: Values) -> dict[Cell, tuple[Any, ...]]:
        """For each cell, the first of its area, and then the open sides on a way from there."""
        ways: dict[Cell, tuple[Any, ...]] = {}
        for root in self.sides:
            if root not in ways:
                ways[root] = (root,)
                for cell in (queue := [root]):
                    for other, border in self.sides[cell].items():
                        if other not in ways and not border.holds(values):
                            ways[other] = (*ways[cell], border)
                            queue.append(other)
        return ways

    def decomposed(self, builder: Builder) -> Iterator[Constraint]:
        """Each area is a tree, in which a cell counts itself and those below it, in binary.

        Its cells agree on their root and on their size, which is the root's count.
        """
        cells, width = list(self.sides), len(self.sides).bit_length()
        count, size, root = (
            {cell: [builder.flag() for _ in range(width)] for cell in cells} for _ in range(3)
        )
        passed: dict[Cell, list[Binary]] = {cell: [] for cell in cells}
        clauses: list[list[Condition]] = []
        for number, cell in enumerate(cells):
            is_root = builder.flag()
            parents = {other: builder.flag() for other in self.sides[cell]}
            one_parent = [(1, flag[0]) for flag in (is_root, *parents.values())]
            yield Linear(one_parent, 1, 1, self.label)
            clauses += _equal_if(is_root, count[cell], size[cell])
            for place, bit in enumerate(root[cell]):
                clauses.append([~is_root, bit if number >> place & 1 else ~bit])
            for other, border in self.sides[cell].items():
                clauses.append([~parents[other], ~border])
                passed[other].append([builder.all_of([parents[other], b]) for b in count[cell]])
                if cell < other:
                    clauses += _equal_if(~border, root[cell], root[other])
                    clauses += _equal_if(~border, size[cell], size[other])
                    differing = [builder.flag() for _ in range(width)]
                    clauses.append([~border, *differing])
                    for differs, a, b in zip(differing, size[cell], size[other]):
                        clauses += [[~differs, a, b], [~differs, ~a, ~b]]
        yield from (Clause(clause, self.label) for clause in clauses)
        for cell in cells:
            yield from self._one_more_than_sum(builder, count[cell], passed[cell])

    def _one_more_than_sum(
        self, builder: Builder, total: Binary, addends: Sequence[Binary]
    ) -> Iterator[Constraint]:
        carry = builder.variable([1])
        for place, bit in enumerate(total):
            onwards = builder.variable(range(len(addends) + 1))
            booleans = [builder.as_boolean(addend[place]) for addend in addends]
            terms = [(1 if when else -1, variable) for variable, when in booleans]
            constant = -sum(not when for _, when in booleans)
            terms += [(1, carry), (-1, bit[0]), (-2, onwards)]
            yield Linear(terms, constant, constant, self.label)
            carry = onwards
        yield Clause([equals(carry, 0)], self.label)


def _equal_if(when: Condition, one: Binary, other: Binary) -> Iterator[list[Condition]]:
    for a, b in zip(one, other):
        yield from ([~when, ~a, b], [~when, a, ~b])
