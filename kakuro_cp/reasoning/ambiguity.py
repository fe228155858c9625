"""Where the solutions of a model differ, and the values that settle it."""

from collections.abc import Iterator, Sequence

from kakuro_cp.model import Condition, Values, equals
from kakuro_cp.model.conditions import Domains
from kakuro_cp.shared.masks import is_single, values_of
from kakuro_cp.solving.neighbourhoods import SolutionHint
from kakuro_cp.solving.session import Session


class Ambiguity:
    """Starts from two solutions, and keeps each further one that it comes across.

    A solution is the values of the cells, without those of any variables that follow them.
    """

    def __init__(self, first: Values, second: Values, domains: Domains) -> None:
        self._possible = list(domains[: len(first)])
        self._solutions: dict[Values, None] = {}
        self._seen, self._seen_twice = [0] * len(first), [0] * len(first)
        self._record([first, second])

    def varying(self) -> dict[int, tuple[int, ...]]:
        """The values of each variable that varies among the solutions met so far."""
        return {v: values_of(mask) for v, mask in enumerate(self._seen) if not is_single(mask)}

    def values(self) -> list[tuple[int, ...]]:
        """Those of each variable among the solutions met so far."""
        return list(map(values_of, self._seen))

    def untried(self) -> dict[int, tuple[int, ...]]:
        """For each variable that varies, the values that are neither met nor ruled out, if any."""
        left = self._besides(self._seen)
        return {
            variable: values_of(left[variable]) for variable in self.varying() if left[variable]
        }

    def explore(self, session: Session) -> None:
        """Find every value that any solution gives to any variable."""
        for variable in range(len(self._seen)):
            self._possible[variable] &= session.model.domains[variable]
        for variable, possible in enumerate(self._possible):
            while unseen := possible & ~self._seen[variable]:
                session.prefer(self._besides(self._seen))
                if not self._look_for(session, Condition((variable, unseen)), 1):
                    break
            self._possible[variable] = self._seen[variable]

    def _besides(self, masks: list[int]) -> list[int]:
        return [possible & ~mask for possible, mask in zip(self._possible, masks)]

    def deciding_values(self, session: Session) -> Iterator[tuple[int, int]]:
        """After `explore`, each variable and value that exactly one solution has."""
        for variable, values in self.varying().items():
            for value in values:
                if not self._seen_twice[variable] >> value & 1:
                    session.prefer(self._besides(self._seen_twice))
                    if self._look_for(session, equals(variable, value), 2) == 1:
                        yield variable, value

    def settling_values(self, session: Session) -> dict[int, int]:
        """Values that leave only the first solution, none of which can be spared."""
        target, *rivals = self._solutions
        varying = list(self.varying())
        fixed: list[Condition] = []

        def others(assumptions: list[Condition], hint: SolutionHint | None = None) -> list[Values]:
            found = session.ask(assumptions, 2, hint).solutions
            return [cells for values in found if (cells := self._cells(values)) != target]

        session.prefer([1 << value for value in target])
        while rivals:
            variable = self._most_decisive(varying, target, rivals)
            fixed.append(equals(variable, target[variable]))
            rivals = [r for r in rivals if r[variable] == target[variable]] or others(fixed)
        for assumption in fixed.copy():
            if not others(
                rest := [p for p in fixed if p != assumption], SolutionHint(target, assumption[:1])
            ):
                fixed = rest
        return {variable: target[variable] for variable, _ in sorted(fixed)}

    def _look_for(self, session: Session, assumption: Condition, limit: int) -> int:
        hint = SolutionHint(next(reversed(self._solutions)), assumption[:1])
        self._record(found := session.ask([assumption], limit, hint).solutions)
        return len(found)

    def _record(self, solutions: Sequence[Values]) -> None:
        for cells in map(self._cells, solutions):
            if cells not in self._solutions:
                self._solutions[cells] = None
                for variable, value in enumerate(cells):
                    self._seen_twice[variable] |= self._seen[variable] & 1 << value
                    self._seen[variable] |= 1 << value

    def _cells(self, values: Values) -> Values:
        return tuple(values[: len(self._seen)])

    def _most_decisive(self, varying: list[int], target: Values, rivals: Sequence[Values]) -> int:
        """The variable whose value rules out most rivals, and then has most alternatives."""
        differing = (v for v in varying if rivals[0][v] != target[v])
        return max(
            differing,
            key=lambda v: (sum(r[v] != target[v] for r in rivals), self._seen[v].bit_count()),
        )
