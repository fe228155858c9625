"""The one pass that decomposes whatever a solver or an export does not take natively."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError
from kakuro_cp.model.base import Model, check_constraints
from kakuro_cp.model.builder import Builder
from kakuro_cp.model.constraints import Clause, Constraint

IsNative = Callable[[type[Constraint]], bool]

_DEEPEST = 32


class Lowered(NamedTuple):
    """`origins` has, for each constraint of `model`, the index of the one that it is a part of."""

    model: Model
    origins: Sequence[int]


def lowered(
    source: Model, is_native: IsNative, check_time: Callable[[], None] = lambda: None
) -> Lowered:
    """The same answers from native constraints. New variables come last, and are no answer."""
    if all(map(is_native, set(map(type, source.constraints)))):
        return Lowered(source, range(len(source.constraints)))
    builder = Builder()
    builder.domains += source.domains
    builder.names += source.names or [None] * len(source.domains)

    def native_parts(constraint: Constraint, depth: int) -> Iterator[Constraint]:
        if is_native(type(constraint)):
            yield constraint
            return
        if depth > _DEEPEST:
            raise PuzzleError(f"the decomposition of {type(constraint).__name__} never ends")
        parts = []
        for part in constraint.decomposed(builder) or ():
            check_time()
            parts.append(part)
        parts += builder.constraints
        builder.constraints.clear()
        check_constraints(parts, len(builder.domains))
        for part in parts:
            yield from native_parts(part.labelled(constraint.label, constraint.clue), depth + 1)

    constraints, origins = [], []
    for index, whole in enumerate(source.constraints):
        first_new = len(builder.domains)
        parts = list(native_parts(whole, 0))
        # An empty domain would outlast the switching off of the constraint that made it.
        if 0 in (new := builder.domains[first_new:]):
            builder.domains[first_new:] = [mask or 1 for mask in new]
            parts = [Clause([], whole.label, whole.clue)]
        constraints += parts
        origins += [index] * len(parts)
    model = source.derived(
        domains=tuple(builder.domains),
        constraints=tuple(constraints),
        names=tuple(builder.names),
        answer=tuple(source.answer_variables),
    )
    return Lowered(model, origins)
