"""What stays the same while a puzzle is solved, so that its boards can share it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from kakuro_cp.errors import UnsupportedModelError
from kakuro_cp.kernel.chains import Prober
from kakuro_cp.kernel.tables import NATIVE
from kakuro_cp.language.messages import Message
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.model import (
    AllDifferent,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Model,
)
from kakuro_cp.model.lowering import lowered
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.solving.session import Session


class Setting:
    """A puzzle's model, with its constraints sorted by who reads them.

    groups:        all-differents and sums that lie wholly on cells which take a digit.
    combinations:  the rules of distinct combinations.
    rules:         all the others, which only the kernel reads.
    """

    def __init__(self, puzzle: GridPuzzle, language: str = "en") -> None:
        self.language = language
        self.puzzle, self.model = puzzle, lowered(puzzle.model(), NATIVE.__contains__).model
        cols = puzzle.cols
        self.givens = {row * cols + col: given for (row, col), given in puzzle.cells.items()}
        self.groups: list[AllDifferent | DistinctSum] = []
        self.combinations: list[DistinctCombinations] = []
        self.rules: list[Constraint] = []
        cells = set(self.givens)
        for constraint in self.model.constraints:
            if isinstance(constraint, DistinctCombinations):
                self.combinations.append(constraint)
            elif isinstance(constraint, AllDifferent | DistinctSum) and (
                0 < len(constraint.variables) == len(cells.intersection(constraint.variables))
            ):
                self.groups.append(constraint)
            else:
                self.rules.append(constraint)

    @cached_property
    def symbols(self) -> Sequence[str]:
        return self.puzzle.layout().symbols

    @cached_property
    def group_names(self) -> list[object]:
        """Where one rule makes several groups, such as the knight's move, a cell tells which."""
        shared = Counter(id(group.label) for group in self.groups)
        names: list[object] = []
        for group in self.groups:
            name: object = as_noun(label := group.label)
            is_part = not isinstance(label, str) and shared[id(label)] > 1
            if is_part and isinstance(group, AllDifferent):
                first = divmod(min(group.variables), self.puzzle.cols)
                name = Message("shape.part", cell=first, rule=name)
            names.append(name)
        return names

    @cached_property
    def prober(self) -> Prober | None:
        """None for a model that the kernel cannot hold."""
        try:
            return Prober(self.model)
        except UnsupportedModelError:
            return None

    @cached_property
    def rule_variables(self) -> list[set[int]]:
        return [set(rule.variables) for rule in self.rules]

    @cached_property
    def rules_alone(self) -> Session:
        return Session(self.model_of_rules(self.model.domains))

    def model_of_rules(self, domains: Sequence[int]) -> Model:
        return self.model.derived(domains=tuple(domains), constraints=tuple(self.rules))
