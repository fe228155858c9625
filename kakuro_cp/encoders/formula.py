"""A CNF under construction: its clauses, and what each of its variables means."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress, repeat
from operator import gt
from typing import Any

from kakuro_cp.errors import PuzzleError, UnsupportedModelError, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.model import BOOLEAN, Constraint, DistinctSum, Model, Values
from kakuro_cp.model.conditions import as_conditions
from kakuro_cp.shared.limits import MAX_CLAUSES
from kakuro_cp.shared.masks import fitting_combinations, is_single, lowest, union, values_of
from kakuro_cp.shared.words import digit_set

AtMostOne = Callable[["Formula", list[int]], None]

_VARIABLES_BETWEEN_CHECKS = 64


def too_large() -> UnsupportedModelError:
    return UnsupportedModelError(f"the formula would pass the limit of {MAX_CLAUSES:,} clauses")


def require_size(clauses: float) -> None:
    if clauses > MAX_CLAUSES:
        raise too_large()


def _asserted_values(domain: int) -> tuple[int, ...]:
    """Those that get a SAT variable."""
    return (1,) if domain == BOOLEAN else () if is_single(domain) else values_of(domain)


# The runs of a puzzle repeat a few clues.
_fitting = lru_cache(maxsize=4096)(fitting_combinations)


@lru_cache(maxsize=4096)
def _in_braces(combination: int) -> str:
    return digit_set(values_of(combination))


def _formatted(label: str, arguments: Sequence[object], items: Iterable[object]) -> list[str]:
    return [label.format(*arguments, item) for item in items]


class Formula:
    """The direct encoding of a model's variables, to which encodings add their clauses.

    An open variable has one literal for each value, of which exactly one is true; a Boolean is a
    single SAT variable. These come first, so decoding reads only the start of an assignment.

    An encoding works with `clauses`, `literals`, `literal`, `at_most`, `true`, `new`, `places`,
    `digits_used`, `any_of`, `at_most_one`, `is_permutation`, `combinations` and `model`. The rest
    serves the backends and the built-in encodings.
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
        self._meanings: list[tuple[Callable[..., Iterable[str]], tuple[Any, ...]]] = []
        self._at_most_one = at_most_one
        self._literals: dict[int, dict[int, int]] = {}
        self._places: tuple[tuple[int, ...], dict[int, Sequence[int]]] = (), {}
        self._asserted = {domain: _asserted_values(domain) for domain in set(model.domains)}
        widths = map(len, map(self._asserted.__getitem__, model.domains))
        self._first = list(accumulate(widths, initial=1))
        """The SAT variables of variable v run from entry v up to entry v + 1."""
        self.top = self._first[-1] - 1

    @cached_property
    def assignments(self) -> list[tuple[int, int]]:
        """For SAT variable n, entry n - 1 is the (variable, value) that it asserts."""
        asserted = map(self._asserted.__getitem__, self.model.domains)
        return [(variable, value) for variable, values in enumerate(asserted) for value in values]

    def numbers(self, variable: int) -> range:
        """The SAT variables that assert a variable's values, in order. A fixed one has none."""
        return range(self._first[variable], self._first[variable + 1])

    def make_room(self, clauses: int = 0) -> None:
        """Stop an encoding that is out of time, or that so many more clauses make too large."""
        self._meter.check()
        require_size(len(self.definitions) + clauses)

    def new(self, label: object = "auxiliary", *arguments: object) -> int:
        """A fresh SAT variable. Only with `arguments` is the label a format string for them."""
        if not arguments:
            label, arguments = "{}", (label,)
        return self.described(1, _formatted, label, arguments, [None])[0]

    def new_for(self, items: Collection[object], label: str, *arguments: object) -> list[int]:
        """A fresh variable for each item. `label` is a format for `arguments` and then the item."""
        return list(self.described(len(items), _formatted, label, arguments, items))

    def described(self, count: int, labels: Callable[..., Iterable[str]], *given: Any) -> range:
        """So many fresh variables. `labels(*given)` is only called if somebody reads them."""
        first = self.top + 1
        self.top += count
        if first % _VARIABLES_BETWEEN_CHECKS + count >= _VARIABLES_BETWEEN_CHECKS:
            self.make_room()
        self._meanings.append((labels, given))
        return range(first, first + count)

    @cached_property
    def true(self) -> int:
        """A literal that is always true. Its negation is never."""
        self.definitions.append([literal := self.new("true")])
        return literal

    def literals(self, variable: int) -> dict[int, int]:
        """The literal for each value of a variable. A fixed variable gets one when first used."""
        return self._by_value(variable).copy()

    def _by_value(self, variable: int) -> dict[int, int]:
        if (literals := self._literals.get(variable)) is not None:
            return literals
        if variable not in range(len(self.model.domains)):
            raise LookupError(f"the model has no variable {quoted(variable)}")
        domain, numbers = self.model.domains[variable], self.numbers(variable)
        if domain == BOOLEAN:
            literals = {1: numbers[0], 0: -numbers[0]}
        elif is_single(domain):
            literal = self.new("{}={}", self.model.name(variable), lowest(domain))
            literals = {lowest(domain): literal}
            self.definitions.append([literal])
        else:
            literals = dict(zip(self._asserted[domain], numbers))
        self._literals[variable] = literals
        return literals

    def literal(self, condition: tuple[int, int] | None) -> int:
        """A literal that is true exactly when the condition holds. None always does."""
        if condition is None or (either := self.literals_of([condition])) is None:
            return self.true
        if len(either) < 2:
            return either[0] if either else -self.true
        variable, mask = condition
        if (key := ("condition", *either)) not in self.shared:
            values = digit_set(values_of(self.model.domains[variable] & mask))
            self.shared[key] = holds = self.new("{} in {}", self.model.name(variable), values)
            # The second half lets unit propagation remove the other values.
            self._define([(holds, either), (-holds, self.literals_of([(variable, ~mask)]) or ())])
        literal: int = self.shared[key]
        return literal

    def at_most(self, variable: int, value: int) -> int:
        """The order literal o[v], which is true exactly when the variable is at most the value.

        With u the value before v: o[v] ↔ o[u] ∨ x[v], and ¬o[u] ∨ ¬x[v].
        """
        if (key := ("order", variable)) not in self.shared:
            self.shared[key] = self._order_literals(variable)
        values, order = self.shared[key]
        if 0 < (within := bisect_right(values, value)) < len(values):
            literal: int = order[within - 1]
            return literal
        return self.true if within else -self.true

    def _order_literals(self, variable: int) -> tuple[list[int], list[int]]:
        by_value = self._by_value(variable)
        values = sorted(by_value)
        equal = [by_value[value] for value in values]
        if len(values) < 3:
            return values, equal
        inner = self.new_for(values[1:-2], "{}<={}", self.model.name(variable))
        order = [equal[0], *inner, -equal[-1]]
        for below, x, here in zip(order, equal[1:], order[1:]):
            self.definitions += [[-below, here], [-x, here], [-here, below, x], [-below, -x]]
        return values, order

    def places(self, variables: Iterable[int]) -> dict[int, list[int]]:
        """For each value, the literals that put it in one of the variables."""
        places = self._places_of(tuple(variables))
        return dict(zip(places, map(list, places.values())))

    def _places_of(self, variables: tuple[int, ...]) -> dict[int, Sequence[int]]:
        """The last answer is kept, as a run's sum asks what its all-different just did."""
        if variables != self._places[0]:
            cells, places = list(map(self._by_value, variables)), defaultdict(list)
            if len({self.model.domains[variable] for variable in variables}) == 1:
                self._places = variables, dict(zip(cells[0], zip(*map(dict.values, cells))))
                return self._places[1]
            for cell in cells:
                for value, literal in cell.items():
                    places[value].append(literal)
            self._places = variables, dict(places)
        return self._places[1]

    def is_permutation(self, variables: Sequence[int]) -> bool:
        """Whether all-different over these variables has to use every value."""
        return union(map(self.model.domains.__getitem__, variables)).bit_count() == len(variables)

    def combinations(self, run: DistinctSum) -> list[tuple[int, ...]]:
        """The sets of different digits that make the total and fit the domains, each in order."""
        return list(map(values_of, self.combination_masks(run)))

    def combination_masks(self, run: DistinctSum) -> Sequence[int]:
        return _fitting(run.total, tuple(map(self.model.domains.__getitem__, run.variables)))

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
            self.shared[key] = self.new(*label)
            self._define([(self.top, literals)])
        result: int = self.shared[key]
        return result

    def _define(self, disjunctions: Iterable[tuple[int, Sequence[int]]]) -> None:
        """Make each literal true exactly when one of its list is."""
        add = self.definitions.append
        for either, literals in disjunctions:
            for literal in literals:
                add([-literal, either])
            add([-either, *literals])

    def digits_used(self, variables: Sequence[int], label: object = "a run") -> dict[int, int]:
        """For each digit, a literal that is true when one of the variables holds it."""
        if (key := ("used", *variables)) not in self.shared:
            places = self._places_of(tuple(variables))
            digits = [digit for digit, literals in places.items() if len(literals) > 1]
            fresh = self.new_for(digits, "{} uses {}", label)
            self._define(zip(fresh, map(places.__getitem__, digits)))
            self.shared[key] = {digit: literals[0] for digit, literals in places.items()}
            self.shared[key].update(zip(digits, fresh))
        return dict(self.shared[key])

    def selectors(self, run: DistinctSum) -> list[int]:
        """For each of its `combinations`, the literal that stands for "the run holds it"."""
        if (key := ("selectors", run.total, *run.variables)) not in self.shared:
            names = list(map(_in_braces, self.combination_masks(run)))
            self.shared[key] = self.new_for(names, "{} holds {}", run.label)
        return list(self.shared[key])

    def literals_of(self, conditions: Iterable[tuple[int, int]]) -> list[int] | None:
        """The clause that one of the conditions holds, or None if the domains ensure it."""
        clause, domains, first = [], self.model.domains, self._first
        for variable, mask in conditions:
            domain = domains[variable]
            holding = domain & mask
            if holding == domain:
                return None
            if not holding:
                continue
            if domain == BOOLEAN:
                clause.append(first[variable] if holding == 0b10 else -first[variable])
            elif not holding & (holding - 1):  # One value, numbered after those below it.
                clause.append(first[variable] + (domain & (holding - 1)).bit_count())
            elif is_single(failing := domain ^ holding):
                clause.append(-first[variable] - (domain & (failing - 1)).bit_count())
            else:
                clause += map(self._by_value(variable).__getitem__, values_of(holding))
        return clause

    def add_clause(self, conditions: Iterable[tuple[int, int]]) -> None:
        if (clause := self.literals_of(conditions)) is not None:
            self.clauses.append(clause)

    def cuts(self, assignment: Sequence[int]) -> list[list[int]]:
        """Clauses from the lazy constraints that a solver's assignment breaks."""
        off = [s for _, s in self.lazy if s and s not in assignment[s - 1 : s]]
        return self.cuts_of(self._values(assignment), set(off))

    def cuts_of(self, values: Values, off: Collection[int] = ()) -> list[list[int]]:
        clauses = []
        for constraint, switch in self.lazy:
            if switch not in off:
                for cut in constraint.cuts(values):
                    clause = self.literals_of(cut := as_conditions(cut))
                    if clause is None or any(mask >> values[v] & 1 for v, mask in cut):
                        raise PuzzleError(f"a cut of {constraint.label} rules nothing out")
                    clauses.append([*clause, -switch] if switch else clause)
        return clauses

    def differing_from(self, values: Values) -> list[int]:
        """The clause that rules out this answer, whatever the other variables do."""
        domains, answer = self.model.domains, self.model.answer_variables
        same = [(v, 1 << values[v]) for v in answer if domains[v] & (domains[v] - 1)]
        return [-literal for literal in self.literals_of(same) or ()]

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
                    soft.append((-self._by_value(variable)[value], cost - least))
        return soft, certain

    def decode(self, assignment: Sequence[int]) -> list[int]:
        """The model's values from a solver's assignment, which lists the variables in order."""
        return self._values(assignment)[: self.source_variables]

    @cached_property
    def _least_values(self) -> list[int]:
        least = {domain: lowest(domain) for domain in self._asserted}
        return list(map(least.__getitem__, self.model.domains))

    def _values(self, assignment: Sequence[int]) -> list[int]:
        values = self._least_values.copy()
        for variable, value in compress(self.assignments, map(gt, assignment, repeat(0))):
            values[variable] = value
        return values

    def labels(self) -> dict[int, str]:
        """What each SAT variable means."""
        texts = [f"{self.model.name(variable)}={value}" for variable, value in self.assignments]
        for labels, given in self._meanings:
            texts += labels(*given)
        return dict(enumerate(texts, 1))
