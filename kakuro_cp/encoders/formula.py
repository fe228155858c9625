"""A CNF under construction: its clauses, and what each of its variables means."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from kakuro_cp.errors import PuzzleError, UnsupportedModelError, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.model import BOOLEAN, Constraint, DistinctSum, Model, Values
from kakuro_cp.model.conditions import as_conditions
from kakuro_cp.shared.limits import MAX_CLAUSES
from kakuro_cp.shared.masks import fitting_combinations, is_single, lowest, union, values_of
from kakuro_cp.shared.words import digit_set

AtMostOne = Callable[["Formula", list[int]], None]

_VARIABLES_BETWEEN_CHECKS = 16


def require_size(clauses: float) -> None:
    if clauses > MAX_CLAUSES:
        raise UnsupportedModelError(f"the formula would pass the limit of {MAX_CLAUSES:,} clauses")


class Formula:
    """The direct encoding of a model's variables, to which encodings add their clauses.

    An open variable has one literal for each value, of which exactly one is true; a Boolean is a
    single SAT variable. These come first, so decoding reads only the start of an assignment.

    An encoding works with `clauses`, `literals`, `new`, `places`, `digits_used`, `any_of`,
    `at_most_one`, `is_permutation`, `combinations` and `model`. The rest serves the backends.
    """

    def __init__(self, model: Model, at_most_one: AtMostOne, meter: Meter) -> None:
        self._meter = meter
        self.model = model
        self.clauses: list[list[int]] = []
        self.definitions = self.clauses
        """Where the clauses that define shared literals go: outside any constraint's switch."""
        self.switches: dict[int, int] = {}
        """For the index of each constraint that can be switched off, its switch."""
        self.lazy: list[tuple[Constraint, int | None]] = []
        """The constraints that are left to `cuts`, each with its switch."""
        self.source_variables = len(model.domains)
        """How many of the model's variables are the puzzle's. Lowering made the others."""
        self.shared: dict[Any, Any] = {}
        """Auxiliary literals that several constraints use, under a key that defines them."""
        self.assignments: list[tuple[int, int]] = []
        """For SAT variable n, entry n - 1 is the (variable, value) that it asserts."""
        self._meanings: list[tuple[Any, ...]] = []
        self._at_most_one = at_most_one
        self._literals: dict[int, dict[int, int]] = {}
        self._least_values = [lowest(domain) for domain in model.domains]
        self.top = 0
        for variable, domain in enumerate(model.domains):
            if not is_single(domain):
                meter.check()
                values = (1,) if domain == BOOLEAN else values_of(domain)
                numbers = range(self.top + 1, self.top + 1 + len(values))
                self.assignments += [(variable, value) for value in values]
                self._literals[variable] = dict(zip(values, numbers))
                self.top += len(values)
                if domain == BOOLEAN:
                    self._literals[variable][0] = -self.top

    @property
    def open_variables(self) -> list[int]:
        return [v for v, domain in enumerate(self.model.domains) if not is_single(domain)]

    def make_room(self, clauses: int = 0) -> None:
        """Stop an encoding that is out of time, or that so many more clauses make too large."""
        self._meter.check()
        require_size(len(self.definitions) + clauses)

    def new(self, label: object = "auxiliary", *arguments: object) -> int:
        """A fresh SAT variable. Only with `arguments` is the label a format string for them."""
        if not self.top % _VARIABLES_BETWEEN_CHECKS:
            self.make_room()
        self._meanings.append((label, *arguments) if arguments else ("{}", label))
        self.top += 1
        return self.top

    def literals(self, variable: int) -> dict[int, int]:
        """The literal for each value of a variable. A fixed variable gets one when first used."""
        if variable not in self._literals:
            if variable not in range(len(self._least_values)):
                raise LookupError(f"the model has no variable {quoted(variable)}")
            value = self._least_values[variable]
            literal = self.new("{}={}", self.model.name(variable), value)
            self._literals[variable] = {value: literal}
            self.definitions.append([literal])
        return self._literals[variable].copy()

    def places(self, variables: Iterable[int]) -> dict[int, list[int]]:
        """For each value, the literals that put it in one of the variables."""
        places: dict[int, list[int]] = {}
        for variable in variables:
            for value, literal in self.literals(variable).items():
                places.setdefault(value, []).append(literal)
        return places

    def is_permutation(self, variables: Sequence[int]) -> bool:
        """Whether all-different over these variables has to use every value."""
        return union(self.model.domains[v] for v in variables).bit_count() == len(variables)

    def combinations(self, run: DistinctSum) -> list[tuple[int, ...]]:
        """The sets of different digits that make the total and fit the domains, each in order."""
        domains = [self.model.domains[variable] for variable in run.variables]
        return [tuple(values_of(mask)) for mask in fitting_combinations(run.total, domains)]

    def at_most_one(self, literals: Iterable[int]) -> None:
        """Add that no two of the literals are true, in the chosen encoding."""
        if len(literals := list(literals)) > 1:
            self._at_most_one(self, literals)

    def any_of(self, literals: Iterable[int], *label: object) -> int:
        """A literal that is true exactly when one of `literals` is. `label` is as for `new`."""
        if len(literals := list(literals)) == 1:
            return literals[0]
        key = ("any", *literals)
        if key not in self.shared:
            self.shared[key] = either = self.new(*label)
            self.definitions += [[-literal, either] for literal in literals]
            self.definitions.append([-either, *literals])
        result: int = self.shared[key]
        return result

    def digits_used(self, variables: Sequence[int], label: object = "a run") -> dict[int, int]:
        """For each digit, a literal that is true when one of the variables holds it."""
        return {
            digit: self.any_of(literals, "{} uses {}", label, digit)
            for digit, literals in self.places(variables).items()
        }

    def selector(self, variables: Sequence[int], label: object, combination: int) -> int:
        """The literal that stands for "these variables hold this combination"."""
        key = ("selector", combination, *variables)
        if key not in self.shared:
            self.shared[key] = self.new("{} holds {}", label, digit_set(values_of(combination)))
        result: int = self.shared[key]
        return result

    def literals_of(self, conditions: Iterable[tuple[int, int]]) -> list[int] | None:
        """The clause that one of the conditions holds, or None if the domains ensure it."""
        clause = []
        for variable, mask in conditions:
            domain = self.model.domains[variable]
            holding, failing = domain & mask, domain & ~mask
            if not failing:
                return None
            if is_single(failing) and holding and not is_single(holding):
                clause.append(-self._literals[variable][lowest(failing)])
            elif holding:
                literals = self._literals[variable]
                clause += [literals[value] for value in values_of(holding)]
        return clause

    def add_clause(self, conditions: Iterable[tuple[int, int]]) -> None:
        if (clause := self.literals_of(conditions)) is not None:
            self.clauses.append(clause)

    def cuts(self, assignment: Sequence[int]) -> list[list[int]]:
        """Clauses from the lazy constraints that a solver's assignment breaks."""
        values, clauses = self._values(assignment), []
        for constraint, switch in self.lazy:
            if not switch or switch in assignment[switch - 1 : switch]:
                for cut in constraint.cuts(values):
                    clause = self.literals_of(cut := as_conditions(cut))
                    if clause is None or any(condition.holds(values) for condition in cut):
                        raise PuzzleError(f"a cut of {constraint.label} rules nothing out")
                    clauses.append([*clause, -switch] if switch else clause)
        return clauses

    def differing_from(self, values: Values) -> list[int]:
        """The clause that rules out this answer, whatever the other variables do."""
        domains, literals = self.model.domains, self._literals
        return [
            -literals[variable][values[variable]]
            for variable in self.model.answer_variables
            if not is_single(domains[variable])
        ]

    def soft_clauses(self) -> tuple[list[tuple[int, int]], int]:
        """The objective as (literal, cost of falsifying it) pairs, and the cost that is certain."""
        soft, certain = [], 0
        for weight, variable in self.model.objective or ():
            self._meter.check()
            costs = {value: weight * value for value in values_of(self.model.domains[variable])}
            least = min(costs.values(), default=0)
            certain += least
            for value, cost in costs.items():
                if cost > least:
                    soft.append((-self._literals[variable][value], cost - least))
        return soft, certain

    def decode(self, assignment: Sequence[int]) -> list[int]:
        """The model's values from a solver's assignment, which lists the variables in order."""
        return self._values(assignment)[: self.source_variables]

    def _values(self, assignment: Sequence[int]) -> list[int]:
        values = self._least_values.copy()
        for literal, (variable, value) in zip(assignment, self.assignments):
            if literal > 0:
                values[variable] = value
        return values

    def labels(self) -> dict[int, str]:
        """What each SAT variable means."""
        texts = [f"{self.model.name(variable)}={value}" for variable, value in self.assignments]
        texts += [template.format(*arguments) for template, *arguments in self._meanings]
        return dict(enumerate(texts, 1))
