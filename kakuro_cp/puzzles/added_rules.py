"""The rules that a subclass adds to its model, in words, so that no picture or game drops them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.model import (
    AllDifferent,
    Constraint,
    DistinctSum,
    Linear,
    Model,
)
from kakuro_cp.model.conditions import sum_bounds
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.shared.words import listing, sentence

_MOST_SENTENCES = 40
_MOST_SPELT_OUT = 9  # Of the constraints that share a label.


def added_rules(puzzle: Puzzle, method: str, symbols: Sequence[str] = ()) -> list[str]:
    """The rules that a subclass's `model` adds, and that an inherited `method` cannot show.

    With `symbols`, the model's variables are read as cells that hold those.
    """
    known_model, known_check = (_known_to(method, name, puzzle) for name in ("model", "check"))
    kind = type(puzzle)

    def refusal(cause: str) -> PuzzleError:
        return PuzzleError(
            f"the rules of {kind.__name__} cannot be shown: {cause}. "
            f"Give it a {method}() that states them"
        )

    rules: list[str] = []
    if kind.model is not known_model:
        known, model = known_model(puzzle), puzzle.model()
        before = set(map(_meaning, known.constraints))
        if not before <= set(map(_meaning, model.constraints)) or _is_wider(model, known):
            raise refusal("its model leaves out a rule that it inherits")
        if _meaning(model.objective) != _meaning(known.objective):
            raise refusal("its model has an objective of its own")
        added = [rule for rule in model.constraints if _meaning(rule) not in before]
        rules = [*_of_constraints(added, model, symbols), *_of_domains(model, known, symbols)]
    if not rules and kind.check is not known_check:
        raise refusal("it has a check() of its own, but its model adds no rule")
    if "" in rules:
        raise refusal("its model adds a rule that has no label")
    if len(rules) > _MOST_SENTENCES:
        raise refusal(f"its model adds {len(rules):,} rules, too many to list")
    return list(map(sentence, rules))


def _known_to(method: str, name: str, puzzle: Puzzle) -> Callable[..., Any]:
    """The method `name` as the class that defines `method` has it, or else its nearest subclass."""
    classes = type(puzzle).__mro__
    start = next(index for index, each in enumerate(classes) if method in vars(each))
    nearest_first = *classes[start:], *classes[:start][::-1]
    versions: list[Callable[..., Any] | None] = [vars(each).get(name) for each in nearest_first]
    return next(v for v in versions if v and not getattr(v, "__isabstractmethod__", False))


def _meaning(part: object) -> Hashable:
    """A constraint as nested tuples, without its label and clue, so that equal ones compare so."""
    if isinstance(part, Constraint):
        return type(part), *map(_meaning, part.statement())
    if isinstance(part, Iterable) and not isinstance(part, str):
        return tuple(map(_meaning, part))
    return part


def _is_wider(model: Model, known: Model) -> bool:
    pairs = zip(model.domains, known.domains)
    return len(model.domains) < len(known.domains) or any(new & ~old for new, old in pairs)


def _of_domains(model: Model, known: Model, symbols: Sequence[str]) -> Iterator[str]:
    narrowed = defaultdict(list)
    for variable, (new, old) in enumerate(zip(model.domains, known.domains)):
        if new != old:
            narrowed[new].append(model.name(variable))
    for mask, names in narrowed.items():
        allowed = [symbol for digit, symbol in enumerate(symbols, 1) if mask >> digit & 1]
        digits = f"only {listing(allowed, 'or')}" if allowed else "no digit"
        yield f"{listing(names)} can hold {digits}" if symbols else ""


def _of_constraints(added: list[Constraint], model: Model, symbols: Sequence[str]) -> Iterator[str]:
    by_label = defaultdict(list)
    for rule in added:
        by_label[" ".join(str(rule.label or "").split()).rstrip(".")].append(rule)
    for label, rules in by_label.items():
        # One label on very many constraints, such as the knight's move, is itself the rule.
        # That cannot be so of sums with different totals.
        totals = {rule.total for rule in rules if isinstance(rule, DistinctSum)}
        totals |= {rule.low for rule in rules if isinstance(rule, Linear)}
        if not symbols or (label and len(rules) > _MOST_SPELT_OUT and len(totals) <= 1):
            yield label
            continue
        for words in dict.fromkeys(_spelt_out(rule, label, model) for rule in rules):
            yield ": ".join(filter(None, (label, words)))


def _spelt_out(rule: Constraint, label: str, model: Model) -> str:
    """What a constraint asks of which cells, as far as that has a short form."""
    variables = list(dict.fromkeys(rule.variables))
    named = [v for v in variables if v < len(model.names) and isinstance(model.names[v], tuple)]
    if not variables or named != variables:
        return ""
    names = list(map(model.name, variables))
    if isinstance(rule, AllDifferent):
        return f"{listing(names)} all differ"
    if isinstance(rule, DistinctSum):
        return f"{listing(names)} all differ and add up to {rule.total}"
    if isinstance(rule, Linear):
        return _of_linear(rule, model)
    return f"it is about {listing(names)}" if label and any(n not in label for n in names) else ""


def _of_linear(rule: Linear, model: Model) -> str:
    terms = " ".join(
        f"{'-' if weight < 0 else '+'} {f'{abs(weight)} × ' * (abs(weight) != 1)}{model.name(v)}"
        for weight, v in sorted(rule.terms, key=lambda term: term[0] < 0)
    ).removeprefix("+ ")
    least, most = sum_bounds(rule.terms, model.domains)
    if rule.low == rule.high:
        return f"{terms} is {rule.low}"
    if rule.high >= most:
        return f"{terms} is at least {rule.low}"
    if rule.low <= least:
        return f"{terms} is at most {rule.high}"
    return f"{terms} is from {rule.low} to {rule.high}"
