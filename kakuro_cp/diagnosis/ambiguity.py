"""Where an ambiguous puzzle varies, and the givens that settle it."""

from collections.abc import Sequence

from kakuro_cp.diagnosis.statements import Given
from kakuro_cp.diagnosis.trials import Trials
from kakuro_cp.masks import is_single, values_of
from kakuro_cp.model import Values
from kakuro_cp.words import Cell


class Ambiguity:
    """Starts from two solutions, and keeps each further one that it comes across."""

    def __init__(self, cols: int, first: Values, second: Values) -> None:
        self._cols = cols
        self._solutions = [first, second]
        self._seen = [1 << a | 1 << b for a, b in zip(first, second)]

    def open_cells(self) -> dict[Cell, tuple[int, ...]]:
        """The digits of each cell that varies among the solutions met so far."""
        seen = enumerate(self._seen)
        return {divmod(i, self._cols): values_of(mask) for i, mask in seen if not is_single(mask)}

    def explore(self, trials: Trials) -> None:
        """Meet every digit that any solution has in any cell."""
        seen = self._seen
        untried = [
            (i, d) for i, mask in enumerate(trials.domains) for d in values_of(mask & ~seen[i])
        ]
        while untried:
            if solution := trials.find([self._given(*untried.pop())]):
                self._solutions.append(solution)
                seen[:] = [mask | 1 << digit for mask, digit in zip(seen, solution)]
                untried = [(i, digit) for i, digit in untried if not seen[i] >> digit & 1]
                trials.prefer(self._given(*pair) for pair in untried)

    def settling_givens(self, trials: Trials) -> dict[Cell, int]:
        """Givens that leave only the first solution, none of which can be spared."""
        target, *rivals = self._solutions
        varying = [index for index, mask in enumerate(self._seen) if not is_single(mask)]
        givens: list[Given] = []
        while rivals:
            index = self._most_telling(varying, target, rivals)
            givens.append(self._given(index, target[index]))
            rivals = [rival for rival in rivals if rival[index] == target[index]]
            if not rivals and (another := trials.find(givens, other_than=target)):
                rivals = [another]
        for given in givens.copy():
            if not trials.find(rest := [g for g in givens if g != given], other_than=target):
                givens = rest
        return dict(sorted((given.cell, given.value) for given in givens))

    def _most_telling(self, varying: list[int], target: Values, rivals: Sequence[Values]) -> int:
        """The cell whose digit rules out most rivals, and then has most alternatives."""
        differing = (i for i in varying if rivals[0][i] != target[i])
        return max(
            differing,
            key=lambda i: (sum(r[i] != target[i] for r in rivals), self._seen[i].bit_count()),
        )

    def _given(self, index: int, digit: int) -> Given:
        return Given(divmod(index, self._cols), digit)
