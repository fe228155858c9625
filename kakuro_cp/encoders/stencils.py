"""Clauses that are written once and then copied, as the runs of cross-sums repeat a few clues.

A copy is quick, since no step of it is taken in Python for each clause.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, chain, pairwise
from operator import itemgetter, neg

from kakuro_cp.encoders.formula import AtMostOne, Formula
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum, Model
from kakuro_cp.shared.masks import ALL_DIGITS

_USES_THAT_PAY = 4
_BLANKS = [chr(0xE000 + n) for n in range(10)]
"""Characters for private use, which stand in labels for a run and then for its cells."""


class Stencil:
    """For the runs of one total and one length, at most nine, in which every cell is empty."""

    def __init__(
        self, encode: Callable[[Formula, DistinctSum], None], at_most_one: AtMostOne
    ) -> None:
        self._encode, self._at_most_one = encode, at_most_one
        self._uses, self._is_cut = 0, False

    def write(self, formula: Formula, run: DistinctSum) -> None:
        """Add the clauses that `encode` would, in the same order."""
        self._uses += 1
        if self._uses < _USES_THAT_PAY:
            self._encode(formula, run)
            return
        if not self._is_cut:
            self._cut(len(run.variables), run.total)
        own = [*chain.from_iterable(map(formula.numbers, run.variables))]
        own += formula.described(len(self._labels), self._labelled, formula.model, run)
        # Entry x is what the stencil's literal x becomes, also for a negative x.
        renamed = [0, *own, *map(neg, reversed(own))]
        formula.clauses += self._clauses_of(list(self._literals_of(renamed)))[:-2]

    def _cut(self, cells: int, total: int) -> None:
        formula = Formula(Model([ALL_DIGITS] * cells, [], _BLANKS[1:]), self._at_most_one, Meter())
        self._encode(formula, DistinctSum(range(cells), total, _BLANKS[0]))
        self._labels = list(formula.labels().values())[len(formula.assignments) :]
        ends = accumulate(map(len, formula.clauses), initial=0)
        # Two spare indices, as an itemgetter of fewer gives no tuple.
        self._literals_of = itemgetter(*chain(*formula.clauses), 0, 0)
        self._clauses_of = itemgetter(*(slice(*pair) for pair in pairwise(ends)), 0, 0)
        self._is_cut = True

    def _labelled(self, model: Model, run: DistinctSum) -> Iterator[str]:
        names = [str(run.label), *map(model.name, run.variables)]
        filling = str.maketrans(dict(zip(_BLANKS, names)))
        return (label.translate(filling) for label in self._labels)
