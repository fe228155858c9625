"""Unit propagation. PySAT's own leaves out whatever the unit clauses force."""

from collections import defaultdict
from collections.abc import Iterable, Sequence


class UnitPropagator:
    """Whenever all the literals of a clause but one are false, that one becomes true."""

    def __init__(self, clauses: Sequence[Sequence[int]]) -> None:
        self._has_empty_clause = not all(clauses)
        self._units = [clause[0] for clause in clauses if len(set(clause)) == 1]
        self._holding: dict[int, list[Sequence[int]]] = defaultdict(list)
        for clause in clauses:
            for literal in clause:
                self._holding[literal].append(clause)

    def forced(self, assumptions: Iterable[int] = ()) -> set[int] | None:
        """The literals that end up true, or None after a conflict."""
        true = {*self._units, *assumptions}
        if self._has_empty_clause or any(-literal in true for literal in true):
            return None
        pending = list(true)
        while pending:
            for clause in self._holding[-pending.pop()]:
                left = {literal for literal in clause if -literal not in true}
                if not left:
                    return None
                if len(left) == 1 and not left <= true:
                    true |= left
                    pending += left
        return true
