"""A model's constraints, grouped into the clues and rules that a player would name."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from kakuro_cp.kernel.tables import NATIVE
from kakuro_cp.language.phrases import is_sentence
from kakuro_cp.model import Constraint, Model
from kakuro_cp.model.lowering import lowered


class Premise(NamedTuple):
    """A clue, a named group such as a row, or one use of a rule.

    A rule that only ties one place to helper variables is *implicit*: a player applies it without
    thinking, so all its uses are one premise, which adds nothing to the size of a core.
    """

    label: object
    clue: Hashable
    constraints: Sequence[int]
    variables: Sequence[int]
    is_implicit: bool


class Premises(list[Premise]):
    """A core lists indices of these. A constraint without a label is in none, and always holds.

    The first `places` variables of the model are those that a player fills in.
    """

    def __init__(self, model: Model, places: int) -> None:
        self.places = places
        self.model = lowered(model, lambda kind: kind in NATIVE or kind.is_lazy()).model
        self.scopes = [constraint.variables for constraint in self.model.constraints]
        self.owners: dict[int, int] = {}
        self.on_variable: list[list[int]] = [[] for _ in self.model.domains]
        for number, (key, indices) in enumerate(self._grouped().items()):
            first = self.model.constraints[indices[0]]
            variables = list(dict.fromkeys(chain.from_iterable(self.scopes[i] for i in indices)))
            is_implicit = key[0] == "implicit"
            clue = None if is_implicit else first.clue
            self.append(Premise(first.label, clue, indices, variables, is_implicit))
            self.owners |= dict.fromkeys(indices, number)
            for variable in () if is_implicit else variables:
                self.on_variable[variable].append(number)
        self.implicit = [number for number, premise in enumerate(self) if premise.is_implicit]

    def _grouped(self) -> dict[tuple[Hashable, ...], list[int]]:
        groups = defaultdict(list)
        for index, constraint in enumerate(self.model.constraints):
            if label := str(constraint.label):
                groups[self._key(index, constraint, label)].append(index)
        return groups

    def _key(self, index: int, constraint: Constraint, label: str) -> tuple[Hashable, ...]:
        if constraint.clue is not None and not isinstance(constraint.clue, frozenset):
            return "clue", constraint.clue
        if not is_sentence(label):
            return "name", label, constraint.clue
        places = {variable for variable in self.scopes[index] if variable < self.places}
        is_implicit = len(places) == 1 < len(self.scopes[index])
        return ("implicit", label) if is_implicit else ("use", index)

    def places_of(self, premise: int) -> list[int]:
        return [variable for variable in self[premise].variables if variable < self.places]

    def around(self, variables: Iterable[int]) -> dict[int, None]:
        """Those that read any of these variables, but for the implicit ones."""
        return dict.fromkeys(chain.from_iterable(map(self.on_variable.__getitem__, variables)))
