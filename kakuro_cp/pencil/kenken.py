"""KenKen: a Latin square whose cages give numbers by arithmetic."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import Any, NamedTuple, Self

import kakuro_cp as kc
from kakuro_cp.drawing import Text
from kakuro_cp.model import Builder, Constraint, Linear, Model, Regular, Table
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Grid, Violations, checking

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "": ""}
_LONGEST_TABLE, _MOST_MULTISETS = 4, 200_000


class Cage(NamedTuple):
    """`operation` is "+", "-", "*" or "/", or "" for any of them."""

    total: int
    operation: str = ""

    def __str__(self) -> str:
        return f"{self.total}{SIGNS[self.operation]}"


@dataclass(frozen=True, repr=False)
class Kenken(parts.DigitPuzzle):
    """`cages` has a (total, operation), or None, for each region in reading order."""

    kind = "kenken"
    largest_side = 16
    recipe = "kakuro_cp.generators.pencil:KenkenRecipe"
    rules = (
        kc.Phrase("In a grid of n rows, each row and column holds 1 to n."),
        kc.Phrase("A cage’s digits give its number by its operation, or by any if none is shown."),
        kc.Phrase("Subtraction and division start from the largest digit."),
    )

    grid: Grid
    regions: Grid
    cages: Sequence[Cage | None]

    def model(self) -> Model:
        builder = Builder()
        digits = self.digits(builder)
        parts.latin_square(builder, digits)
        for cells, cage in self.caged():
            builder.add(arithmetic(digits.at(cells), cells, cage, self.rows))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        yield from checking.latin_square(held, self.rows)
        for cells, cage in self.caged():
            largest, *rest = sorted((held[cell] for cell in cells), reverse=True)
            is_met = {
                "+": largest + sum(rest) == cage.total,
                "-": largest - sum(rest) == cage.total,
                "*": largest * math.prod(rest) == cage.total,
                "/": largest == cage.total * math.prod(rest),
            }
            if not is_met.get(cage.operation, any(is_met.values())):
                yield checking.broken(cage_name(cells, cage), cells)

    def caged(self) -> list[tuple[list[Cell], Cage]]:
        regions = parts.cells_by_region(self.regions)
        return [(cells, cage) for cells, cage in zip(regions, self.cages) if cage]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_square(self.rows, self.cols)
        try:
            cages = zip(self.cages, range(max(map(max, self.regions))), strict=True)
            vars(self)["cages"] = tuple(None if cage is None else Cage(*cage) for cage, _ in cages)
        except (TypeError, ValueError):
            raise kc.PuzzleError("a kenken needs one cage, or None, for each region") from None
        for cells, (total, operation) in self.caged():
            name = parts.region_name(cells)
            if type(total) is not int or not 0 <= total < 10**18 or operation not in SIGNS:
                raise kc.PuzzleError(f"{name} needs a whole number, and + - * / or no operation")
            choices = math.comb(self.rows + len(cells) - 1, len(cells))
            if operation != "+" and choices > _MOST_MULTISETS:
                raise kc.PuzzleError(f"{name} has too many cells for anything but a sum")

    def clues(self) -> list[kc.Clue]:
        return [
            kc.Clue(
                cells[0],
                cage_name(cells, cage),
                tuple(cells),
                cage.total,
                alternatives=[*totals(len(cells), cage, self.rows), None],
            )
            for cells, cage in self.caged()
        ]

    def with_clue(self, source: Any, value: Any) -> Self:
        cages, index = list(self.cages), self.regions[source[0]][source[1]] - 1
        cage = cages[index]
        cages[index] = None if value is None or not cage else Cage(value, cage.operation)
        return self.changed(cages=cages)

    def layout(self) -> kc.Layout:
        corners = [(*cells[0], str(cage)) for cells, cage in self.caged()]
        marks = [
            Text(col + 0.08, row + 0.17, text, min(0.23, 1.5 / len(text)), anchor="start")
            for row, col, text in corners
        ]
        return replace(super().layout(), marks=marks)


def cage_name(cells: Sequence[Cell], cage: Cage) -> str:
    return kc.Phrase("the cage of {value} at {cell}", value=str(cage), cell=cells[0])


@cache
def multisets(length: int, operation: str, size: int) -> Mapping[int, list[tuple[int, ...]]]:
    """For each total, the digits that give it, in rising order."""
    found: dict[int, list[tuple[int, ...]]] = {}
    for digits in combinations_with_replacement(range(1, size + 1), length):
        top, total, product = digits[-1], sum(digits), math.prod(digits)
        results = {"+": total, "-": 2 * top - total, "*": product, "/": top * top / product}
        for result in {results[operation]} if operation else set(results.values()):
            if result >= 0 and result % 1 == 0:
                found.setdefault(int(result), []).append(digits)
    return found


def totals(length: int, cage: Cage, size: int) -> Sequence[int]:
    """Those that a setter may have meant: of many, the nearest."""
    if cage.operation == "+":
        return range(length, length * size + 1)
    possible = multisets(length, cage.operation, size)
    return sorted(possible, key=lambda total: abs(total - cage.total))[:200]


def arithmetic(variables: list[int], cells: list[Cell], cage: Cage, size: int) -> Constraint:
    label, clue = cage_name(cells, cage), cells[0]
    if len(cells) <= _LONGEST_TABLE:
        pairs = combinations(enumerate(cells), 2)
        in_line = tuple((i, j) for (i, a), (j, b) in pairs if a[0] == b[0] or a[1] == b[1])
        return Table(variables, orderings(len(cells), cage, size, in_line), label, clue)
    if cage.operation == "+":
        return Linear(
            [(1, variable) for variable in variables], cage.total, cage.total, label, clue
        )
    whole = multisets(len(cells), cage.operation, size).get(cage.total, [])
    return Regular(variables, dict(steps_towards(whole)), (), whole, label, clue)


@lru_cache(maxsize=4096)
def orderings(length: int, cage: Cage, size: int, in_line: Sequence[tuple[int, int]]) -> Grid:
    """Each way to write the digits of a cage, with no repeat between two cells in one line."""
    choices = multisets(length, cage.operation, size).get(cage.total, [])
    rows = {row for digits in choices for row in permutations(digits)}
    return tuple(sorted(row for row in rows if all(row[i] != row[j] for i, j in in_line)))


def steps_towards(whole: Sequence[tuple[int, ...]]) -> Iterator[tuple[tuple[Any, int], Any]]:
    """The transitions of an automaton whose state is the digits so far, in rising order."""
    states = list(whole)
    while states:
        earlier: dict[tuple[int, ...], None] = {}
        for state in states:
            for index, digit in enumerate(state):
                before = state[:index] + state[index + 1 :]
                earlier[before] = None
                yield (before, digit), state
        states = list(earlier)
