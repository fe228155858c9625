import re
from dataclasses import replace

import pytest

import kakuro_cp as kc
from kakuro_cp.encoders import all_different, at_most_one, sums
from kakuro_cp.encoders.choices import ENCODINGS
from kakuro_cp.model import Connected
from tests.encoders.own import EVERY_PART, NO_SUMS, OTHER_PARTS, TUPLES
from tests.samples import ROOT


@pytest.mark.parametrize("name", [name for name in ENCODINGS if "objective" not in name])
def test_each_built_in_is_right_and_propagates_as_the_docs_say(name):
    page = (ROOT / "docs" / "built-in-encodings.md").read_text("utf-8")
    check = kc.check_encoding(name)
    assert check.ok
    assert re.search(rf"`{name}`.*\| {check.propagation:.1%} \|", page)


@pytest.mark.parametrize("encoding", [TUPLES, EVERY_PART], ids=str)
def test_a_correct_encoding_passes(encoding):
    check = kc.check_encoding(encoding)
    assert (check.ok, check.counterexample) == (True, None)
    assert 0 < check.propagation < 1


def test_a_loose_encoding_gets_its_smallest_counterexample():
    check = kc.check_encoding(NO_SUMS)
    assert not check.ok
    assert (check.counterexample.allowed, len(check.counterexample.assignment)) == (True, 1)
    assert re.fullmatch(r"For the run a with.*a=\d is wrongly allowed\.", str(check.counterexample))


def ascending(formula, constraint):
    sums.combinations(formula, constraint)
    cells = list(map(formula.literals, constraint.variables))
    for left, right in zip(cells, cells[1:]):
        formula.clauses += [[-left[a], -right[b]] for a in left for b in right if a > b]


def lets_impossible_totals_pass(formula, constraint):
    if formula.combinations(constraint):
        sums.combinations(formula, constraint)


def skips_fixed_cells(formula, constraint):
    cells = [v for v in constraint.variables if len(formula.literals(v)) > 1]
    all_different.minimal(formula, replace(constraint, variables=cells))


def uses_every_digit(formula, constraint):
    all_different.minimal(formula, constraint)
    formula.clauses += formula.places(constraint.variables).values()


@pytest.mark.parametrize(
    ("part", "function", "allowed", "size"),
    [
        ("sum", ascending, False, 2),
        ("sum", lets_impossible_totals_pass, True, 1),
        ("all_different", skips_fixed_cells, True, 2),
        ("all_different", uses_every_digit, False, 1),
        ("at_most_one", lambda f, literals: at_most_one.pairwise(f, literals[:8]), True, 9),
        ("at_most_one", lambda f, literals: f.clauses.append(literals), False, 2),
        ("at_most_one", lambda f, xs: at_most_one.pairwise(f, list(map(abs, xs))), None, 2),
    ],
)
def test_faults_are_caught(part, function, allowed, size):
    found = kc.check_encoding(kc.Encoding("faulty", **{part: function})).counterexample
    assert (found.part, len(found.assignment)) == (part, size)
    assert allowed in (None, found.allowed)


@pytest.mark.parametrize("part", OTHER_PARTS)
def test_a_right_encoding_of_each_other_part_passes(part):
    assert kc.check_encoding(kc.Encoding("right", **{part: OTHER_PARTS[part]})).ok


@pytest.mark.parametrize(
    ("part", "allowed", "slip"),
    [
        ("linear", True, lambda c: {"high": c.high + 1}),
        ("linear", False, lambda c: {"low": c.low + 1}),
        ("table", True, lambda c: {"rows": [*c.rows, *(row[::-1] for row in c.rows)]}),
        ("table", False, lambda c: {"rows": c.rows[:5]}),
        ("count", True, lambda c: {"low": min(c.low, 4)}),
        ("count", False, lambda c: {"high": min(c.high, 4)}),
        ("regular", True, lambda c: {"accepting": [*c.accepting, c.start]}),
        ("regular", False, lambda c: {"accepting": c.accepting[:1]}),
        ("connected", True, lambda c: {"edges": [edge[:2] for edge in c.edges]}),
        ("connected", False, lambda c: {"edges": list({e[:2]: e for e in c.edges}.values())}),
    ],
)
def test_a_loose_and_a_tight_encoding_of_each_other_part_are_caught(part, allowed, slip):
    def faulty(formula, constraint):
        OTHER_PARTS[part](formula, replace(constraint, **slip(constraint)))

    found = kc.check_encoding(kc.Encoding("faulty", **{part: faulty})).counterexample
    assert (found.part, found.allowed) == (part, allowed)


@pytest.mark.system
def test_a_neighbour_for_each_node_is_not_taken_for_connectivity():
    def no_lone_node(formula, graph):
        on = list(map(formula.literal, graph.nodes.values()))
        if len(on) > 6 and len(graph.edges) > 8:
            for x, arcs in zip(on, graph.arcs):
                near = [on[other] for other, _ in arcs]
                formula.clauses += [[-x, -y, *near] for y in on if y != x]
        else:
            OTHER_PARTS["connected"](formula, graph)

    assert kc.check_encoding(kc.Encoding("local", connected=no_lone_node)).counterexample.allowed


def test_a_cut_that_loses_a_solution_is_caught(monkeypatch):
    right = Connected.cuts
    monkeypatch.setattr(Connected, "cuts", lambda c, values: [x[1:] for x in right(c, values)])
    assert not kc.check_encoding("connected=cuts").counterexample.allowed


def test_a_way_to_search_is_not_called_checked():
    with pytest.raises(kc.PuzzleError, match="a way to search"):
        kc.check_encoding("objective=descent")


def test_a_crash_names_the_constraint():
    full = kc.Encoding("full", sum=lambda f, c: f.clauses.append([f.literals(0)[10]]))
    with pytest.raises(kc.PuzzleError, match=r"given the run a with.* raised KeyError"):
        kc.check_encoding(full)
