import pytest
from hypothesis import given

import kakuro_cp as kc
from kakuro_cp.kernel.chains import Prober
from kakuro_cp.kernel.links import (
    HIDDEN_SINGLE,
    NAKED_SINGLE,
    NO_PLACE,
    NO_VALUE,
    NO_WAY,
    PROPAGATED,
    DeadEnd,
    Link,
)
from kakuro_cp.model import AllDifferent, Clause, Linear, Model, differs, domain, equals
from kakuro_cp.shared.masks import values_of
from kakuro_cp.solving.session import Session
from tests.samples import ROOT
from tests.strategies import kakuros, sudokus


def prober_of(model, domains=None):
    prober = Prober(model)
    prober.stand_at(domains or model.domains)
    return prober


def test_a_chain_has_only_the_links_that_its_dead_end_needs():
    constraints = [
        Linear([(1, 0), (-1, 3)], 0, 0, "beside the point"),
        Linear([(1, 0), (-1, 1)], 0, 0, "equal"),
        AllDifferent([1, 2], "different"),
        Clause([differs(1, 1), equals(2, 1)], "broken"),
    ]
    prober = prober_of(Model([0b110] * 4, constraints))
    chain = prober.chain(0, 1, 10)
    assert chain.links == [Link(1, 0b10, 1, PROPAGATED), Link(2, 0b100, 2, NAKED_SINGLE)]
    assert chain.dead_end == DeadEnd(NO_WAY, 3)
    assert [prober.chain_length(0, 1, 10), prober.chain_length(0, 1, 1)] == [2, -1]
    assert prober.chain(0, 2, 10) is None


def test_a_hidden_single_is_named():
    domains = [domain(values) for values in ([1, 2], [1, 2, 3], [1, 2, 3], [1, 2], [3, 4])]
    constraints = [
        Clause([differs(4, 3), differs(1, 3)], "takes a place of 3"),
        AllDifferent([0, 1, 2], "house"),
        Clause([differs(2, 3), equals(3, 0)], "broken"),
    ]
    chain = prober_of(Model(domains, constraints)).chain(4, 3, 10)
    assert chain.links == [Link(1, 0b110, 0, PROPAGATED), Link(2, 0b1000, 1, HIDDEN_SINGLE)]


def replay(model, domains, chain):
    """Check each link by its own constraint, knowing only the links before it."""
    domains = list(domains)

    def cases(part):
        off = set(range(len(model.constraints))) - {part.constraint, *part.rivals}
        return Session(model), off - {len(model.constraints) - 1} if part.rivals else off

    def fix(variable, left):
        domains[variable] &= left
        for constraint in model.constraints if left.bit_count() == 1 else ():
            if isinstance(constraint, AllDifferent) and variable in constraint.variables:
                for other in set(constraint.variables) - {variable}:
                    domains[other] &= ~left

    fix(chain.variable, 1 << chain.value)
    for link in chain.links:
        if link.why == NAKED_SINGLE:
            assert not domains[link.variable] & ~link.left
        elif link.why == HIDDEN_SINGLE:
            others = set(model.constraints[link.constraint].variables) - {link.variable}
            assert not any(domains[other] & link.left for other in others)
        else:
            session, off = cases(link)
            left = session.propagate(domains, off).domains
            assert left is None or not left[link.variable] & ~link.left
        fix(link.variable, link.left)
    end = chain.dead_end
    if end.lack == NO_VALUE:
        assert not domains[end.subject]
    elif end.lack == NO_PLACE:
        members = model.constraints[end.constraint].variables
        assert not any(domains[member] >> end.subject & 1 for member in members)
    else:
        session, off = cases(end)
        assert session.propagate(domains, off).domains is None


def replayed(model, most):
    if (domains := Session(model).propagate().domains) is None:
        return 0
    prober = prober_of(model, domains)
    trials = [(v, value) for v, mask in enumerate(domains) for value in values_of(mask)]
    chains = list(filter(None, (prober.chain(*trial, 100) for trial in trials)))[:most]
    for chain in chains:
        replay(model, domains, chain)
    assert prober.candidates() == domains
    return len(chains)


@given(kakuros(4, 4, most_open=20) | sudokus())
def test_each_link_follows_from_those_before_it(puzzle):
    replayed(puzzle.model(), 5)


@pytest.mark.parametrize("kind", ["kakuro", "sudoku"])
def test_the_chains_of_expert_puzzles_can_be_followed(kind):
    puzzles = list(kc.load_all(ROOT / "benchmarks" / "puzzles" / f"{kind}.txt"))[-4:]
    assert sum(replayed(puzzle.model(), 40) for puzzle in puzzles) > 10


@pytest.mark.parametrize("trial", [(-1, 1), (2, 1), (0, -1), (0, 31), (0, 3), (2**40, 1)])
def test_an_assumption_that_is_no_candidate_is_refused(trial):
    with pytest.raises((IndexError, ValueError, OverflowError)):
        prober_of(Model([0b110] * 2, [])).chain(*trial, 10)


def test_a_prober_needs_a_value_for_each_variable():
    model = Model([0b110] * 2, [AllDifferent([0, 1], "both")])
    for prober in (Prober(model), prober_of(model, [0b110, 0])):
        with pytest.raises(ValueError, match="no candidate"):
            prober.chain_length(0, 1, 10)
