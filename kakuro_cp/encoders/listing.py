"""What MiniZinc, SMT-LIB and XCSP3 share: names, comments, and a model without odd cases."""

import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Connected,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Regular,
    Table,
)
from kakuro_cp.model.conditions import Condition, Terms, sum_bounds
from kakuro_cp.model.constraints import repeats_a_variable
from kakuro_cp.model.lowering import lowered
from kakuro_cp.shared.masks import ADDENDS, is_single, lowest, values_of

HEADING = "kakuro-cp model, version "
VERSION = 1

Comment = Callable[[str], str]
"""Makes a language's comment of one line of text."""


class Listing:
    """A model as it is written. No domain is empty, and only a clause can have no variable.

    `names` leaves out the variables that are fixed and unused, such as a cross-sum's blocks.
    """

    def __init__(
        self, puzzle: str | None, model: Model, native: Collection[type[Constraint]]
    ) -> None:
        self._source_variables = len(model.domains)
        if model.objective is not None:
            model = model.with_symmetry_broken()
        model = lowered(model, native.__contains__).model
        self.puzzle = puzzle
        domains = list(model.domains)
        for run in model.constraints:
            if isinstance(run, DistinctSum):
                for variable in run.variables:
                    domains[variable] &= ADDENDS
        self.domains = [mask or 1 for mask in domains]
        self.constraints: list[Constraint] = [
            Clause([], f"no value is allowed for {model.name(variable)}")
            for variable, mask in enumerate(domains)
            if not mask
        ]
        self.constraints += filter(None, map(self._plain, model.constraints))
        self.objective = _nonzero(model.objective or ())
        used = {variable for part in self.constraints for variable in part.variables}
        used.update(variable for _, variable in self.objective)
        self.names = _identifiers(
            model, [v for v, mask in enumerate(self.domains) if v in used or not is_single(mask)]
        )
        self.answer = [v for v in dict.fromkeys(model.answer_variables) if v in self.names]

    def _plain(self, part: Constraint) -> Constraint | None:
        """None for a constraint that always holds, and an empty clause for one that never does."""
        never = Clause([], part.label)
        if repeats_a_variable(part):
            return never
        match part:
            case Clause(conditions):
                masks = [(variable, mask & self.domains[variable]) for variable, mask in conditions]
                return Clause([Condition(pair) for pair in masks if pair[1]], part.label)
            case AllDifferent(variables):
                return part if len(variables) > 1 else None
            case DistinctSum(variables, total):
                least, most = sum_bounds([(1, variable) for variable in variables], self.domains)
                if total not in range(least, most + 1):
                    return never
                return part if variables else None
            case DistinctCombinations():
                sums = [run for group in part.alike() for run in group]
                if not all(run.variables for run in sums):
                    return never
                return replace(part, sums=sums) if sums else None
            case Linear():
                terms = _nonzero(part.terms)
                least, most = sum_bounds(terms, self.domains)
                low, high = max(part.low, least), min(part.high, most)
                if low > high:
                    return never
                return Linear(terms, low, high, part.label) if terms else None
            case Table(variables):
                if not (rows := part.fitting_rows(self.domains)):
                    return never
                return replace(part, rows=rows) if variables else None
            case Regular(variables):
                if (layers := part.layers(self.domains)) is None:
                    return never
                if len(layers) == 1:  # ACE takes no automaton on one variable.
                    return Table(variables, [[value] for _, value, _ in layers[0]], part.label)
                return part if variables else None
            case Connected(nodes):
                return part if len(nodes) > 1 else None
        raise TypeError(part)

    def named(self, variables: Iterable[int]) -> list[str]:
        return [self.names[variable] for variable in variables]

    def heading(self, comment: Comment) -> Iterator[str]:
        """The comments that decoding needs: each variable's name, or its only value."""
        yield comment(f"{HEADING}{VERSION}")
        if self.puzzle:
            yield comment(f"puzzle {self.puzzle}")
        words = [self.names.get(v) or str(lowest(mask)) for v, mask in enumerate(self.domains)]
        del words[self._source_variables :]
        for line in textwrap.wrap(" ".join(words), 88, break_long_words=False):
            yield comment(f"values {line}")

    def body(self, comment: Comment, write: Callable[[Constraint], Iterable[str]]) -> Iterator[str]:
        """Each constraint's lines, below its label unless the one before has the same."""
        before = None
        for constraint in self.constraints:
            if (label := comment(one_line(constraint.label))) != before:
                yield label
            before = label
            yield from write(constraint)


def one_line(text: object) -> str:
    """For a comment, so that nothing in a user's text is read as code."""
    return "".join(c if c.isprintable() else " " for c in str(text))


def as_range(mask: int) -> tuple[int, int] | None:
    """The least and the greatest value of a domain that has no gap."""
    values = values_of(mask)
    return (values[0], values[-1]) if values[-1] - values[0] < len(values) else None


def _nonzero(terms: Terms) -> Terms:
    return [(weight, variable) for weight, variable in terms if weight]


def _identifiers(model: Model, variables: list[int]) -> dict[int, str]:
    """A prefix keeps the names that a kind chose clear of the languages' own words."""
    names = {}
    for variable in variables:
        name = re.sub(r"\W+", "_", model.name(variable), flags=re.ASCII)
        names[variable] = name if re.fullmatch(r"r\d+c\d+|x\d+", name) else f"v_{name}"
    return names if len(set(names.values())) == len(names) else {v: f"x{v}" for v in variables}
