"""Hitori as a user would write it, on the public interface alone."""

from dataclasses import dataclass
from itertools import combinations

import kakuro_cp as kc
from kakuro_cp.model import Builder, Clause, Connected


@dataclass(frozen=True)
class Hitori(kc.Puzzle):
    kind = "a-users-hitori"

    numbers: tuple[tuple[int, ...], ...]

    def model(self):
        builder, size = Builder(), len(self.numbers)
        shaded = builder.grid(size, size, [0, 1]).equal_to(1)
        for line in shaded.rows() + shaded.columns():
            for a, b in combinations(line, 2):
                if self.numbers[a[0]][a[1]] == self.numbers[b[0]][b[1]]:
                    builder.add(Clause([shaded[a], shaded[b]], "No number repeats in a line."))
        for a, b in shaded.pairs():
            builder.add(Clause([~shaded[a], ~shaded[b]], "Shaded cells share no side."))
        builder.add(Connected(~shaded, shaded.pairs(), "White cells connect."))
        return builder.model()

    def decode(self, values):
        size = len(self.numbers)
        return tuple(tuple(values[start : start + size]) for start in range(0, size**2, size))

    def check(self, solution):
        cells = {(r, c) for r, row in enumerate(solution) for c in range(len(row))}
        white = {(r, c) for r, c in cells if not solution[r][c]}
        reached = [min(white)] if white else []
        for r, c in reached:
            reached += {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & white - set(reached)
        shaded = cells - white
        faults = {
            "shaded cells touch": any({(r + 1, c), (r, c + 1)} & shaded for r, c in shaded),
            "a row repeats": len({(r, self.numbers[r][c]) for r, c in white}) < len(white),
            "a column repeats": len({(c, self.numbers[r][c]) for r, c in white}) < len(white),
            "white cells are apart": len(reached) < len(white),
        }
        return [kc.Violation(fault) for fault, is_found in faults.items() if is_found]


TWELVE = Hitori(
    (
        (9, 1, 1, 5, 3, 2, 4, 5, 5, 2, 6, 1),
        (3, 12, 4, 10, 7, 8, 9, 5, 7, 11, 12, 2),
        (11, 12, 8, 11, 10, 12, 4, 9, 3, 6, 7, 5),
        (12, 5, 8, 12, 8, 2, 3, 3, 1, 10, 10, 11),
        (5, 7, 10, 12, 6, 6, 12, 8, 5, 9, 11, 7),
        (12, 4, 11, 9, 11, 6, 12, 7, 8, 4, 1, 1),
        (2, 1, 2, 6, 11, 10, 8, 8, 9, 5, 3, 12),
        (6, 5, 12, 7, 12, 4, 5, 2, 2, 3, 10, 9),
        (10, 9, 2, 8, 12, 5, 1, 3, 7, 1, 10, 6),
        (3, 2, 5, 8, 9, 9, 6, 1, 10, 3, 12, 3),
        (8, 6, 3, 10, 2, 11, 8, 1, 9, 12, 9, 11),
        (12, 11, 2, 2, 9, 3, 1, 10, 12, 2, 5, 7),
    )
)
