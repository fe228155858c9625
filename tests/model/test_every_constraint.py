"""Every constraint, on every backend and encoding, switched off and on, against `holds`."""

import random
from dataclasses import replace

import pytest

from kakuro_cp.backends.sat import SatBackend
from kakuro_cp.backends.switched import SwitchedSat
from kakuro_cp.encoders import choices, cnf
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from kakuro_cp.meter import Meter
from kakuro_cp.model import Constraint, DistinctCombinations
from kakuro_cp.solving.method import Method
from kakuro_cp.solving.session import Session
from tests.models import answer_of, answers, random_model

MOST = 25


def by_session(method):
    def solutions(model, domains, off, rng):
        return Session(model, method=method(model, rng)).search(domains, off, MOST).solutions

    return solutions


def by_whole_formula(model, domains, off, rng):
    formula = cnf.to_cnf(Session(model).model_with(domains, off), choices.Parts(), Meter())
    with SatBackend(formula, "minisat22", Meter()) as backend:
        for _ in range(MOST):
            if (values := backend.find()) is None:
                return
            yield values
            backend.exclude(values)


def by_switches(model, domains, off, rng):
    with SwitchedSat(model, range(len(model.constraints)), Meter(), None) as sat:
        if 0 not in domains:
            list(zip(range(3), sat.solutions(model.domains, ())))  # This must leave no trace.
            yield from (values for _, values in zip(range(MOST), sat.solutions(domains, off)))


ENGINES = {
    "portfolio": by_session(lambda model, rng: Method()),
    "sat": by_session(
        lambda model, rng: Method("sat", rng.choice(choices.applicable(model)), None, False)
    ),
    "presolved sat": by_session(lambda model, rng: Method("sat")),
    "cpsat": by_session(
        lambda model, rng: Method("cpsat", rng.choice(CPSAT_ENCODINGS), None, False)
    ),
    "whole formula": by_whole_formula,
    "switches": by_switches,
}


def without(model, domains, off):
    """A sum that is off is free of the rule too, which knows it by its variables and total."""
    first = {}
    for index, each in enumerate(model.constraints):
        if hasattr(each, "direction"):
            first.setdefault((each.variables, each.total), index)
    kept = [
        replace(c, sums=[run for run in c.sums if first[run.variables, run.total] not in off])
        if isinstance(c, DistinctCombinations)
        else c
        for index, c in enumerate(model.constraints)
        if index not in off
    ]
    return replace(model, domains=domains, constraints=kept)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_solutions_are_those_for_which_every_constraint_holds(engine):
    rng, met = random.Random(engine), set()
    for _ in range(150 if engine == "cpsat" else 600):
        model = random_model(rng, objectives=False)
        off = {index for index in range(len(model.constraints)) if rng.random() < 0.25}
        domains = [mask & ~(rng.getrandbits(1) << rng.randrange(9)) for mask in model.domains]
        asked = without(model, domains, off)
        found, expected = list(ENGINES[engine](model, domains, off, rng)), answers(asked)
        assert all(each.holds(values) for values in found for each in asked.constraints), asked
        assert len({answer_of(model, values) for values in found} & expected) == len(found), asked
        assert len(found) == min(MOST, len(expected)), asked
        met.update(map(type, asked.constraints))
    built_in = {
        c for c in Constraint.__subclasses__() if c.__module__.startswith("kakuro_cp.model")
    }
    assert built_in < met
