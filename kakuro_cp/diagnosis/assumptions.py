"""A puzzle's statements, as assumptions that a question to its model may leave out."""

from collections import defaultdict
from typing import TypeVar

from kakuro_cp.meter import Meter
from kakuro_cp.model import Count, DistinctSum, equals
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Clue, Given, Statement
from kakuro_cp.shared.masks import highest, union
from kakuro_cp.solving.session import Assumption, Session

P = TypeVar("P", bound=PencilPuzzle)


class Assumptions:
    """Without its assumptions, `model` holds only the rules: the constraints that no clue makes."""

    def __init__(self, puzzle: PencilPuzzle) -> None:
        statements = puzzle.statements()
        givens = [given for given in statements if isinstance(given, Given)]
        clues = {clue.source: clue for clue in statements if isinstance(clue, Clue)}
        model = (puzzle.with_givens({g.cell: 0 for g in givens}) if givens else puzzle).model()
        made_by, shared = defaultdict(list), defaultdict(list)
        for index, constraint in enumerate(model.constraints):
            if constraint.clue in clues:
                made_by[constraint.clue].append(index)
            elif isinstance(constraint.clue, frozenset):
                shared[constraint.clue].append(index)
        added = [constraint for clue in clues.values() for constraint in clue.residue]
        for sources, indices in shared.items():
            for source in sources:
                if source not in made_by:  # A switch is named by a constraint of its own.
                    made_by[source].append(len(model.constraints) + len(added))
                    added.append(Count([], 0, 0, clues[source].label, source))
                made_by[source] += indices
        self.puzzle = puzzle
        self.model = model.derived(constraints=(*model.constraints, *added))
        self.switches = {indices[0]: indices for indices in made_by.values()}
        self.statements: dict[Assumption, Statement] = {
            indices[0]: clues[source] for source, indices in made_by.items()
        }
        variables = {place: variable for variable, place in enumerate(puzzle.places)}
        self.statements |= {equals(variables[given.cell], given.value): given for given in givens}

    def session(self, meter: Meter) -> Session:
        return Session(self.model, meter, switches=self.switches)

    def sum_of(self, assumption: Assumption) -> DistinctSum | None:
        """The sum whose total this assumption is, if it is just that."""
        if not isinstance(assumption, int) or self.switches[assumption][1:]:
            return None
        run = self.model.constraints[assumption]
        value = self.statements[assumption].value
        return run if type(run) is DistinctSum and run.total == value else None

    def is_impossible(self, assumption: Assumption) -> bool:
        """Whether it is a total that no digits make, and so a conflict alone."""
        if not (run := self.sum_of(assumption)):
            return False
        length, top = len(run.variables), highest(self.digits_of(run))
        return not sum(range(length + 1)) <= run.total <= sum(range(top, top - length, -1))

    def digits_of(self, run: DistinctSum) -> int:
        return union(self.model.domains[variable] for variable in run.variables)


def changed(puzzle: P, statement: Statement, value: int | None) -> P:
    """The same puzzle with another value for one statement; None removes it."""
    if isinstance(statement, Given):
        return puzzle.with_givens({statement.cell: value or 0})
    return puzzle.with_clues({statement.source: value})
