"""Where the solutions of a model differ, and the values that settle it."""

from collections.abc import Sequence

from kakuro_cp.engine.inquiry import Inquiry, Lead
from kakuro_cp.model import Condition, Values, equals
from kakuro_cp.shared.masks import is_single, values_of


class Ambiguity:
    """Starts from two solutions, and keeps each further one that it comes across."""

    def __init__(self, first: Values, second: Values) -> None:
        self._solutions = [first, second]
        self._seen = [1 << a | 1 << b for a, b in zip(first, second)]

    def varying(self) -> dict[int, tuple[int, ...]]:
        """The values of each variable that varies among the solutions met so far."""
        return {v: values_of(mask) for v, mask in enumerate(self._seen) if not is_single(mask)}

    def explore(self, inquiry: Inquiry) -> None:
        """Meet every value that any solution gives to any variable."""
        seen, domains = self._seen, inquiry.model.domains
        for variable, domain in enumerate(domains):
            while unseen := domain & ~seen[variable]:
                inquiry.prefer([mask & ~met for mask, met in zip(domains, seen)])
                premises = [(variable, unseen)]
                found = inquiry.ask(premises, lead=Lead(self._solutions[-1], premises)).solutions
                if not found:
                    break
                self._solutions += found
                seen[:] = [mask | 1 << value for mask, value in zip(seen, found[0])]

    def settling_values(self, inquiry: Inquiry) -> dict[int, int]:
        """Values that leave only the first solution, none of which can be spared."""
        target, *rivals = self._solutions
        varying = list(self.varying())
        fixed: list[Condition] = []

        def others(premises: list[Condition], lead: Lead | None = None) -> list[Values]:
            return [s for s in inquiry.ask(premises, 2, lead).solutions if s != target]

        inquiry.prefer([1 << value for value in target])
        while rivals:
            variable = self._most_telling(varying, target, rivals)
            fixed.append(equals(variable, target[variable]))
            rivals = [r for r in rivals if r[variable] == target[variable]] or others(fixed)
        for premise in fixed.copy():
            if not others(rest := [p for p in fixed if p != premise], Lead(target, [premise])):
                fixed = rest
        return {variable: target[variable] for variable, _ in sorted(fixed)}

    def _most_telling(self, varying: list[int], target: Values, rivals: Sequence[Values]) -> int:
        """The variable whose value rules out most rivals, and then has most alternatives."""
        differing = (v for v in varying if rivals[0][v] != target[v])
        return max(
            differing,
            key=lambda v: (sum(r[v] != target[v] for r in rivals), self._seen[v].bit_count()),
        )
