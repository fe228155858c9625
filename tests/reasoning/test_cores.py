"""Hints and grades of the pencil kinds, most of which come from unsatisfiable cores."""

import re
from functools import cache
from random import Random

import pytest

import kakuro_cp as kc
from kakuro_cp import pencil
from kakuro_cp.drawing import Circle, Polyline
from kakuro_cp.formats.answers import parse_state
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.cores.finder import Finder
from kakuro_cp.reasoning.cores.grounds import Tracer
from kakuro_cp.reasoning.cores.premises import Premises
from kakuro_cp.solving.method import Method
from kakuro_cp.solving.session import Session
from tests.pencil.samples import SAMPLES, tiny
from tests.samples import cli

BY_CORES = [kind for kind, puzzle in SAMPLES.items() if not isinstance(puzzle, kc.GridPuzzle)]
by_cores = pytest.mark.parametrize("kind", BY_CORES)


@cache
def answer(kind):
    return SAMPLES[kind].entries(kc.solve(SAMPLES[kind]).solution)


@cache
def steps(kind, language="en"):
    return kc.explain(SAMPLES[kind], language=language)


def placed(*some):
    return {(row, col): value for step in some for row, col, value in step.placements}


def marks(entries):
    return {place: value for place, value in entries.items() if value}


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_steps_reach_the_answer_in_both_languages(kind):
    found, givens = placed(*steps(kind)), marks(getattr(SAMPLES[kind], "cells", {}))
    assert marks(givens | found) == marks(answer(kind))
    assert placed(*steps(kind, "fr")) == found
    for step in steps(kind, "fr"):
        assert not re.search(r"\b(the|by|rule|and|r\d+c\d+)\b", str(step), re.I), step
    assert sum(count for _, count in kc.grade(SAMPLES[kind]).techniques) == len(steps(kind))


@by_cores
def test_a_player_who_follows_the_hints_as_text_finishes(kind):
    """From the last steps only, as each hint solves the puzzle anew."""
    state = steps(kind)[-8].show()
    for _ in range(len(answer(kind))):
        if not (hint := kc.hint(SAMPLES[kind], state)):
            break
        assert hint.placements and hint.show() != state
        state = hint.show()
    entries = SAMPLES[kind].entries(parse_state(state, SAMPLES[kind]))
    assert entries.items() <= answer(kind).items() and marks(entries) == marks(answer(kind))


@by_cores
def test_each_state_is_read_as_it_is_shown(kind):
    puzzle = SAMPLES[kind]
    for step in steps(kind)[::3]:
        shown = puzzle.entries(parse_state(step.show(), puzzle))
        assert shown == step.position.entries() | placed(step)


@by_cores
def test_the_grounds_alone_force_their_places(kind):
    """A solver that has just the premises and entries of a step finds no other value."""
    puzzle, solution = SAMPLES[kind], list(answer(kind).values())
    premises = Premises(puzzle.model(), len(solution))
    finder, model = Finder(premises, solution, Meter()), premises.model
    tracer = Tracer(finder, puzzle.places)
    for core in finder.cores():
        grounds = tracer.grounds(core)
        kept = [
            constraint
            for index, constraint in enumerate(model.constraints)
            if premises.owners.get(index) in (None, *grounds.premises)
        ]
        entries = [kc.model.equals(place, solution[place]) for place in grounds.entries]
        other = kc.model.Clause([kc.model.differs(p, solution[p]) for p in core.places], "")
        with Session(
            model.derived(constraints=(*kept, other)), Meter(), Method(presolve=False)
        ) as session:
            assert not session.ask(entries).solutions


@by_cores
def test_steps_hold_in_every_solution_of_an_ambiguous_puzzle(kind):
    rng = Random(0)
    for puzzle in (tiny(kind, rng) for _ in range(12)):
        if solutions := list(kc.solutions(puzzle, 20)):
            found = placed(*kc.explain(puzzle, partial=True))
            assert all(found.items() <= puzzle.entries(each).items() for each in solutions)


def test_a_step_cites_no_entry_that_it_does_not_need():
    step = next(step for step in steps("akari") if step.links)
    assert str(step).splitlines() == [
        "short argument: r5c5 has no lamp, by the 2 at r4c6 and the rule “No lamp lights another”.",
        "  Suppose that r5c5 has a lamp.",
        "  r4c5 and r5c6 have no lamp, by the rule “No lamp lights another”.",
        "  But then the 2 at r4c6 cannot be satisfied.",
    ]


def test_a_rule_on_all_the_clues_names_those_that_matter():
    step = next(step for step in steps("shikaku") if "Each cell lies" in step.text)
    assert "the 4 at r2c5" in step.text and (1, 4) in step.cells


@by_cores
def test_a_wrong_entry_comes_first(kind):
    place, value = next(iter(placed(steps(kind)[-1]).items()))
    hint = kc.hint(SAMPLES[kind], {place: int(not value)})
    assert hint.technique in ("broken rule", "dead end")
    assert hint.eliminations == ((*place, int(not value)),)


@by_cores
def test_a_blank_is_undecided_in_a_state_without_question_marks(kind):
    puzzle = SAMPLES[kind]
    size, *rows = kc.dumps(puzzle, "puzzlekit", puzzle.solution_of(answer(kind))).splitlines()
    assert kc.hint(puzzle, "\n".join([size, *rows])) is None
    if kind != "hashi":  # Half a bridge is refused.
        half = "\n".join([size, *rows[:2], *["- " * puzzle.cols] * len(rows[2:])])
        assert kc.hint(puzzle, half).placements
    assert kc.hint(puzzle, ("- " * puzzle.cols + "\n") * puzzle.rows) == kc.hint(puzzle)


def test_a_mark_on_a_clue_is_erased():
    assert kc.hint(pencil.Akari([[1, None]]), "o -").show() == "1 ?"


def test_the_command_prints_the_next_state(tmp_path):
    (file := tmp_path / "puzzle").write_text("hitori\n2 3\n1 1 1\n1 2 3\n")
    first = cli("hint", file, "-", stdin="x 1 1\n1 2 3\n")
    grid = first.stdout.split("\n\n")[1]
    assert first.exit_code == 0 and grid.startswith("x ") and grid.count("?") == 4
    assert cli("hint", file, "-", stdin=grid).stdout.split("\n\n")[1].count("?") == 3
    assert cli("hint", file, "-", stdin="1 x 1\n1 2 3\n").stdout.startswith("dead end")


def test_a_picture_tells_empty_places_from_open_ones_and_leaves_clues_clear():
    def added(puzzle, entries):
        blank = puzzle.picture(puzzle.solution_of({})).shapes
        return [s for s in puzzle.picture(puzzle.solution_of(entries)).shapes if s not in blank]

    islands = pencil.Nurikabe([[2, None, None]])
    assert added(islands, {(0, 0): 0}) == []
    ((dot,), (ring,)) = added(islands, {(0, 1): 0}), added(pencil.Hitori([[1, 1]]), {(0, 1): 0})
    assert isinstance(dot, Circle) and dot.fill and not ring.fill and ring.radius > dot.radius
    assert [type(s) for s in added(pencil.Slitherlink([[1, None]]), {(0, 0.5): 0})] == [
        Polyline
    ] * 2
