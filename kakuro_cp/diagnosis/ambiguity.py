"""Where the solutions of a model differ, and the values that settle it."""

from collections.abc import Iterator, Sequence

from kakuro_cp.model import Condition, Values, equals
from kakuro_cp.shared.masks import is_single, values_of
from kakuro_cp.solving.inquiry import Inquiry, Lead


class Ambiguity:
    """Starts from two solutions, and keeps each further one that it comes across.

    A solution is the values of the cells, without those of any variables that follow them.
    """

    def __init__(self, first: Values, second: Values) -> None:
        self._solutions: dict[Values, None] = {}
        self._seen, self._seen_twice = [0] * len(first), [0] * len(first)
        self._record([first, second])

    def varying(self) -> dict[int, tuple[int, ...]]:
        """The values of each variable that varies among the solutions met so far."""
        return {v: values_of(mask) for v, mask in enumerate(self._seen) if not is_single(mask)}

    def explore(self, inquiry: Inquiry) -> None:
        """Find every value that any solution gives to any variable."""
        for variable, domain in enumerate(inquiry.model.domains[: len(self._seen)]):
            while unseen := domain & ~self._seen[variable]:
                _prefer(inquiry, [~met for met in self._seen])
                if not self._look_for(inquiry, (variable, unseen), 1):
                    break

    def deciding_values(self, inquiry: Inquiry) -> Iterator[tuple[int, int]]:
        """After `explore`, each variable and value that exactly one solution has."""
        for variable, values in self.varying().items():
            for value in values:
                if not self._seen_twice[variable] >> value & 1:
                    _prefer(inquiry, [~met for met in self._seen_twice])
                    if self._look_for(inquiry, equals(variable, value), 2) == 1:
                        yield variable, value

    def settling_values(self, inquiry: Inquiry) -> dict[int, int]:
        """Values that leave only the first solution, none of which can be spared."""
        target, *rivals = self._solutions
        varying = list(self.varying())
        fixed: list[Condition] = []

        def others(premises: list[Condition], lead: Lead | None = None) -> list[Values]:
            found = inquiry.ask(premises, 2, lead).solutions
            return [cells for values in found if (cells := self._cells(values)) != target]

        _prefer(inquiry, [1 << value for value in target])
        while rivals:
            variable = self._most_telling(varying, target, rivals)
            fixed.append(equals(variable, target[variable]))
            rivals = [r for r in rivals if r[variable] == target[variable]] or others(fixed)
        for premise in fixed.copy():
            if not others(rest := [p for p in fixed if p != premise], Lead(target, [premise])):
                fixed = rest
        return {variable: target[variable] for variable, _ in sorted(fixed)}

    def _look_for(self, inquiry: Inquiry, premise: Condition, limit: int) -> int:
        lead = Lead(next(reversed(self._solutions)), [premise])
        self._record(found := inquiry.ask([premise], limit, lead).solutions)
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

    def _most_telling(self, varying: list[int], target: Values, rivals: Sequence[Values]) -> int:
        """The variable whose value rules out most rivals, and then has most alternatives."""
        differing = (v for v in varying if rivals[0][v] != target[v])
        return max(
            differing,
            key=lambda v: (sum(r[v] != target[v] for r in rivals), self._seen[v].bit_count()),
        )


def _prefer(inquiry: Inquiry, masks: list[int]) -> None:
    domains = inquiry.model.domains
    inquiry.prefer(
        [*(mask & domain for mask, domain in zip(masks, domains)), *domains[len(masks) :]]
    )
