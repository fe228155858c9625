"""Verdict, enumeration, counting and optimisation, each written once for any model."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from kakuro_cp.backends.base import Optimum
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.meter import Meter
from kakuro_cp.model import Clause, Model, Values, differs
from kakuro_cp.search import Status, timed_out
from kakuro_cp.solving.method import AUTO, Method
from kakuro_cp.solving.portfolio import Question
from kakuro_cp.solving.session import Session


class Verdict(NamedTuple):
    """What is known about a model, in its own values."""

    status: Status
    values: Values | None = None
    alternative: Values | None = None
    bound: int | None = None
    reason: str | None = None


def decide(model: Model, meter: Meter, method: Method = AUTO, prove: bool = True) -> Verdict:
    """Find a solution and, to prove it unique, fail to find a second."""
    method.require(model, repeated=prove)
    if model.objective is not None and prove:
        return optimise(model, meter, method)
    if model.start is not None and model.objective is not None and method.backend == "auto":
        meter.decided_by = "construction"
        return best_so_far(model)
    session, first = Session(model, meter, method), None
    try:
        with closing(session.answer(Question())) as solutions:
            if (first := next(solutions, None)) is None:
                return Verdict(Status.UNSOLVABLE, reason=_obstacle(session))
            if prove:
                second = next(solutions, None)
                return Verdict(Status.UNIQUE if second is None else Status.MULTIPLE, first, second)
    except TimeLimitError:
        pass
    return Verdict(Status.UNKNOWN if first is None else Status.SOLVED, first)


def _obstacle(session: Session) -> str | None:
    """A verdict that came in time keeps its reason, however little time is left."""
    session.meter = Meter()
    return session.obstacle()


def all_values(model: Model, meter: Meter, method: Method = AUTO) -> Iterator[Values]:
    """Every solution or, for a model with an objective, every optimal one."""
    if model.objective is not None:
        if (first := _optimum(model, meter, method)) is None:
            return
        yield first
        model = model.as_cheap_as(first)
        another = Clause([differs(v, first[v]) for v in model.answer_variables], "a new answer")
        model = replace(model, constraints=[*model.constraints, another])
    yield from Session(model, meter, method).answer(Question())


def count(model: Model, meter: Meter, limit: int | None) -> int:
    """The number of solutions, or of optimal ones, up to `limit`."""
    if model.objective is not None:
        if (optimum := _optimum(model, meter, AUTO)) is None:
            return 0
        model = model.as_cheap_as(optimum)
    return Session(model, meter).count(limit)


def _optimum(model: Model, meter: Meter, method: Method) -> Values | None:
    best = optimise(model, meter, method)
    if timed_out(best.status, prove=True):
        raise TimeLimitError
    return best.values


def optimise(model: Model, meter: Meter, method: Method) -> Verdict:
    """The optimum or, when time runs out, the best values and the best bound so far."""
    # Symmetry breaking is a reduction too, so it is off when the solver must do all the work.
    model = model.with_symmetry_broken() if method.presolve else model
    attempts = list(Session(model, meter, method).minimise())
    if not attempts or not attempts[-1].finished:
        return best_so_far(model, *attempts)
    if (values := attempts[-1].values) is None:
        return Verdict(Status.UNSOLVABLE)
    return Verdict(Status.OPTIMAL, values, bound=model.cost(values))


def best_so_far(model: Model, *attempts: Optimum) -> Verdict:
    """The verdict on an optimisation that was cut short."""
    bound = max([model.least_cost(), *(a.bound for a in attempts if a.bound is not None)])
    known = [
        values for values in (model.start, *(a.values for a in attempts)) if values is not None
    ]
    if not known:
        return Verdict(Status.UNKNOWN, bound=bound)
    best = min(known, key=model.cost)
    status = Status.OPTIMAL if model.cost(best) == bound else Status.SOLVED
    return Verdict(status, best, bound=bound)
