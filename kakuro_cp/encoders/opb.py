"""A model as linear constraints on Booleans, in the OPB form of the pseudo-Boolean competitions."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from kakuro_cp.encoders import at_most_one
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.encoders.listing import one_line
from kakuro_cp.meter import Meter
from kakuro_cp.model import BOOLEAN, Clause, Condition, Constraint, Count, Linear, Model, equals
from kakuro_cp.model.conditions import Terms
from kakuro_cp.model.lowering import lowered
from kakuro_cp.shared.masks import values_of

NATIVE = {Clause, Count, Linear}

Weighted = Iterable[tuple[int, Condition]]
"""A sum, in which a weight counts when its condition holds."""


class Problem:
    """Its variables are those of `formula`, the direct encoding of the model's."""

    def __init__(self, source: Model) -> None:
        self._model = lowered(source, NATIVE.__contains__).model
        self.formula = Formula(self._model, at_most_one.pairwise, Meter())
        self.formula.source_variables = len(source.domains)
        if not self.formula.top:
            self.formula.new("unused, as OPB cannot be written without a variable")

    def lines(self, comments: Iterable[str]) -> Iterator[str]:
        """The whole file. Its size has to come first, above the `comments`."""
        body = list(self._body())
        if all(line.startswith("*") for line in body):  # Solvers expect a constraint.
            body.append("+1 x1 >= 0 ;")
        count = sum(not line.startswith("*") for line in body)
        yield f"* #variable= {self.formula.top} #constraint= {count}"
        yield from map(one_line, comments)
        if self._model.objective is not None:
            weights, constant = self._expanded(self._weighted(self._model.objective))
            yield f"* the objective is the cost plus {constant}"
            yield f"min: {_written(weights)} ;" if weights else "* the cost is always 0"
        yield from body

    def _body(self) -> Iterator[str]:
        yield "* each variable has one value"
        for variable, domain in enumerate(self._model.domains):
            if not domain:
                yield from self._between([], 1, 1)
            elif domain.bit_count() > 1 and domain != BOOLEAN:
                literals = self.formula.literals(variable).values()
                yield f"{_written(dict.fromkeys(literals, 1))} = 1 ;"
        label = None
        for constraint in () if 0 in self._model.domains else self._model.constraints:
            rows = list(self._rows(constraint))
            if rows and constraint.label is not label:
                yield f"* {one_line(label := constraint.label)}"
            yield from rows

    def _rows(self, constraint: Constraint) -> Iterator[str]:
        match constraint:
            case Clause(conditions):
                yield from self._between([(1, each) for each in conditions], 1, math.inf)
            case Count(conditions, low, high):
                yield from self._between([(1, each) for each in conditions], low, high)
            case Linear(terms, low, high):
                yield from self._between(self._weighted(terms), low, high)

    def _weighted(self, terms: Terms) -> Weighted:
        domains = self._model.domains
        return [(w * value, equals(v, value)) for w, v in terms for value in values_of(domains[v])]

    def _between(self, weighted: Weighted, low: float, high: float) -> Iterator[str]:
        """OPB has only = and >=. A bound that cannot be passed is left out."""
        weights, constant = self._expanded(weighted)
        least = sum(weight for weight in weights.values() if weight < 0)
        most = sum(weight for weight in weights.values() if weight > 0)
        low, high = max(low - constant, least), min(high - constant, most)
        if low > high:
            yield "+1 x1 >= 2 ;"
        elif low == high and weights:
            yield f"{_written(weights)} = {low} ;"
        else:
            if low > least:
                yield f"{_written(weights)} >= {low} ;"
            if high < most:
                yield f"{_written({x: -weight for x, weight in weights.items()})} >= {-high} ;"

    def _expanded(self, weighted: Weighted) -> tuple[dict[int, int], int]:
        """The weight of each variable, and a constant. A negated literal is 1 - x."""
        weights: Counter[int] = Counter()
        constant = 0
        for weight, condition in weighted:
            if (literals := self.formula.literals_of([condition])) is None:
                constant += weight
            for literal in literals or ():
                weights[abs(literal)] += weight if literal > 0 else -weight
                constant += weight * (literal < 0)
        return {x: weight for x, weight in weights.items() if weight}, constant


def _written(weights: dict[int, int]) -> str:
    return " ".join(f"{weight:+} x{variable}" for variable, weight in weights.items())
