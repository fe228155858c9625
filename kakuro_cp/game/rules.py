"""The constraints that are no group of cells, as the data that rules.js propagates.

A *rule* is one constraint, or several that share helping variables, so that the page can reason
with it from the candidates of its cells alone. Its parts number its variables from 0, cells first.
"""

from collections.abc import Container, Iterator, Sequence
from math import isfinite
from typing import Any

from kakuro_cp.game.hints import LANGUAGES
from kakuro_cp.language.messages import Message, say
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Connected,
    Constraint,
    Count,
    DistinctSum,
    Linear,
    Model,
    Table,
)
from kakuro_cp.model.conditions import Condition, sum_bounds
from kakuro_cp.model.lowering import lowered
from kakuro_cp.shared.masks import ADDENDS, is_single, values_of

_NATIVE = {AllDifferent, Clause, Connected, Count, DistinctSum, Linear, Table}
_MOST_LABELS = 2


def rules_of(source: Model, cells: Container[int]) -> dict[str, Any]:
    """Many rules have the same parts, so each list of parts is stored once, in `ruleParts`."""
    model = lowered(source, _NATIVE.__contains__).model
    domains = model.domains
    helping = {v for v, mask in enumerate(domains) if v not in cells and not is_single(mask)}
    rules, known = [], dict[tuple[Any, ...], int]()
    for constraints in _joined(model.constraints, helping):
        variables = dict.fromkeys(v for constraint in constraints for v in constraint.variables)
        own = [variable for variable in variables if variable in cells]
        others = [variable for variable in variables if variable not in cells]
        packer = _Packer([*own, *others], domains)
        parts = tuple(part for constraint in constraints for part in packer.parts(constraint))
        labels = list(dict.fromkeys(as_noun(constraint.label) for constraint in constraints))
        name = Message("rule.several", rule=labels[0]) if labels[_MOST_LABELS:] else labels
        rules.append(
            {
                "names": [say(name, language) for language in LANGUAGES],
                "cells": own,
                "others": [values_of(domains[variable]) for variable in others],
                "parts": known.setdefault(parts, len(known)),
            }
        )
    return {"modelRules": rules, "ruleParts": list(known)}


def _joined(constraints: Sequence[Constraint], helping: set[int]) -> list[list[Constraint]]:
    """In the sets that shared helping variables make."""
    users: dict[int, list[int]] = {variable: [] for variable in helping}
    for index, constraint in enumerate(constraints):
        for variable in helping.intersection(constraint.variables):
            users[variable].append(index)
    waiting, joined = dict.fromkeys(reversed(range(len(constraints)))), []
    while waiting:
        found = [waiting.popitem()[0]]
        for index in found:
            for variable in constraints[index].variables:
                others = [other for other in users.pop(variable, ()) if other in waiting]
                found += others
                for other in others:
                    del waiting[other]
        joined.append([constraints[index] for index in sorted(found)])
    return joined


class _Packer:
    """Each part is the name of a propagator in rules.js, and then its arguments."""

    def __init__(self, variables: Sequence[int], domains: Sequence[int]) -> None:
        self.numbers = {variable: number for number, variable in enumerate(variables)}
        self.domains = domains

    def parts(self, constraint: Constraint) -> Iterator[tuple[Any, ...]]:
        variables = tuple(self.numbers[variable] for variable in constraint.variables)
        match constraint:
            case Clause(conditions):
                yield "count", tuple(map(self._condition, conditions)), 1, len(conditions)
            case Count(conditions, low, high):
                yield "count", tuple(map(self._condition, conditions)), low, high
            case Linear(terms, low, high):
                least, most = sum_bounds(terms, self.domains)
                bounds = low if isfinite(low) else least, high if isfinite(high) else most
                yield "linear", tuple(zip((weight for weight, _ in terms), variables)), *bounds
            case Table():
                yield "table", variables, tuple(constraint.fitting_rows(self.domains))
            case AllDifferent():
                yield "different", variables
            case DistinctSum(_, total):
                digits = tuple(self._condition((v, ADDENDS)) for v in constraint.variables)
                yield "count", digits, len(digits), len(digits)
                yield "different", variables
                yield "linear", tuple((1, variable) for variable in variables), total, total
            case Connected(nodes):
                arcs = (tuple((n, self._condition(on)) for n, on in a) for a in constraint.arcs)
                yield "connected", tuple(map(self._condition, nodes.values())), tuple(arcs)

    def _condition(self, condition: Condition | tuple[int, int] | None) -> tuple[Any, ...] | None:
        """A variable, and the values for which it holds."""
        if condition is None:
            return None
        variable, mask = condition
        return self.numbers[variable], values_of(mask & self.domains[variable])
