"""Hints and chains are replayed as a player would check them, from the candidates shown."""

import json
import pickle
import re
from functools import cache
from itertools import chain

import pytest

import kakuro_cp as kc
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum
from kakuro_cp.reasoning.hints import successive_hints
from kakuro_cp.reasoning.sums import run_consistency
from kakuro_cp.reasoning.techniques import techniques_for
from kakuro_cp.reasoning.worksheet import Worksheet
from kakuro_cp.shared.masks import mask_of
from tests.samples import DATA, ROOT, SMALL

SAMPLES = {
    "cross-sum": ROOT / "examples/puzzles/expert.txt",
    "rule": DATA / "p10" / "unique-01.ent",
    "sudoku": "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
}


@cache
def hints_of(name):
    result = kc.solve(SAMPLES[name])
    return list(successive_hints(result.puzzle, list(chain(*result.solution)), Meter()))


def board_shown(step):
    board, grid = Worksheet(step.puzzle), step.position.grid()
    board.enter({(r, c): grid[r][c] for r, c in step.puzzle.cells if grid[r][c]})
    for cell, digits in step.candidates.items():
        board.remove(step.puzzle.variable(cell), ~mask_of(digits))
    return board


def candidates_after(step):
    left = {cell: set(digits) for cell, digits in step.candidates.items()}
    for row, col, digit in step.eliminations:
        left[row, col].remove(digit)
    for row, col, digit in step.placements:
        assert digit in left.pop((row, col))
        for group in Worksheet(step.puzzle).groups_of[step.puzzle.variable((row, col))]:
            for cell in group.cells:
                left.get(divmod(cell, step.puzzle.cols), set()).discard(digit)
    return {cell: tuple(sorted(digits)) for cell, digits in left.items()}


def is_found_again(step):
    board, variable = board_shown(step), step.puzzle.variable
    board.focus = wanted = {}
    for *cell, digit in step.eliminations:
        wanted[variable(cell)] = wanted.get(variable(cell), 0) | 1 << digit
    technique = next(t for t in techniques_for(board) if t.name == step.technique)
    arguments = {"board": [()], "digit": [(digit,) for *_, digit in step.eliminations]}
    groups = [g for g in board.groups if g.open and (g.total or technique.scope != "sum")]
    tries = arguments.get(technique.scope) or [(group,) for group in groups]
    placed = [(variable(cell), digit) for *cell, digit in step.placements]
    found = filter(None, (technique.find(board, *each) for each in tries))
    return any(f.place in placed if placed else f.remove == wanted for f in found)


def can_fill(constraint, held, chosen=()):
    """By trying every digit of every cell, which shares nothing with the techniques."""
    total = constraint.total if isinstance(constraint, DistinctSum) else None
    if len(chosen) == len(constraint.variables):
        return total in (None, sum(chosen))
    digits = held[constraint.variables[len(chosen)]]
    return any(can_fill(constraint, held, (*chosen, d)) for d in digits if d not in chosen)


def is_impossible(link, changes):
    """Whether, with these cells so changed, a group that the link marks cannot be filled."""
    board, grid = Worksheet(link.puzzle), link.position.grid()
    shown = {cell: (grid[cell[0]][cell[1]],) for cell in link.puzzle.cells} | link.candidates
    held = {link.puzzle.variable(cell): digits for cell, digits in (shown | changes).items()}
    marked = set(map(link.puzzle.variable, link.cells))
    groups = [group for group in board.setting.groups if marked.issuperset(group.variables)]
    return not all(held[cell] for cell in marked) or not all(can_fill(g, held) for g in groups)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_part_holds_on_what_the_parts_before_it_left(name):
    hints = hints_of(name)
    assert len(hints) == list(hints[0].puzzle.cells.values()).count(0)
    assert any(hint.parts for hint in hints)
    for hint in hints:
        plain = Worksheet(hint.puzzle)
        plain.enter({divmod(c, plain.cols): d for c, d in board_shown(hint).placed})
        assert board_shown(hint).candidates == plain.candidates
        expected = hint.candidates
        for part in hint.parts or [hint]:
            assert part.candidates == expected
            assert part.links or part.technique == "exhaustive search" or is_found_again(part), part
            expected = candidates_after(part)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_hint_stops_when_a_digit_shows(name):
    for hint in hints_of(name):
        for before, part in zip(hint.parts, hint.parts[1:-1]):
            narrowed = {(row, col) for row, col, _ in before.eliminations}
            assert all(len(part.candidates[cell]) > 1 for cell in narrowed), hint


def test_contradictions_are_aimed_at_one_digit():
    """The shortest ones first would make 27 of them, and some 200 steps."""
    result = kc.solve(DATA / "expert-killer.txt")
    hint = next(successive_hints(result.puzzle, list(chain(*result.solution)), Meter()))
    assert 0 < sum(bool(part.links) for part in hint.parts) <= 5
    assert sum(1 + len(part.links) for part in hint.parts) < 90
    for before, part in zip(hint.parts, hint.parts[1:]):
        assert part.candidates == candidates_after(before)
        assert all(result.solution[row][col] != digit for row, col, digit in before.eliminations)
        if before.links:
            assert before.links[0].candidates == before.candidates
            assert is_impossible(before.links[-1], {})


def test_a_digit_that_is_too_big_is_called_so():
    texts = [str(hint) for hint in hints_of("cross-sum")]
    assert not [text for text in texts if re.search(r"would need (-\d|0)", text)]
    board = Worksheet(kc.parse(SMALL))
    run = next(group for group in board.groups if group.total == 3)
    assert "makes any digit above 2 too big" in str(run_consistency(board, run).text)


@pytest.mark.parametrize("name", ["cross-sum", "sudoku"])
def test_each_link_follows_from_the_candidates_shown(name):
    steps = [*kc.explain(SAMPLES[name]), *(p for hint in hints_of(name) for p in hint.parts)]
    chains = [step for step in steps if step.links]
    assert chains
    for step in chains:
        assumption, *links, end = step.links
        assert (assumption.placements, assumption.candidates) == (
            step.eliminations,
            step.candidates,
        )
        for before, link in zip(step.links, step.links[1:]):
            assert link.candidates == candidates_after(before)
        for link in links:
            for row, col, digit in link.eliminations:
                assert is_impossible(link, {(row, col): (digit,)}), link
            for row, col, digit in link.placements:
                others = set(link.candidates[row, col]) - {digit}
                assert is_impossible(link, {(row, col): others}), link
        assert is_impossible(end, {}), end
        assert len(str(step).splitlines()) == len(step.to_dict()["links"]) + 1
        assert max(len(each.text.split()) for each in (step, *step.links)) <= 60


def test_the_steps_of_a_path_start_where_the_last_one_ended():
    steps = pickle.loads(pickle.dumps(kc.explain(SAMPLES["rule"])))
    for before, step in zip(steps, steps[1:]):
        assert step.candidates == candidates_after(before)


def test_candidates_are_in_the_record_and_the_picture():
    step = kc.hint(SMALL, {(1, 1): {1, 2}, (1, 2): 2})
    assert step.candidates[1, 1] == (1,)
    assert [1, 1, [1]] in json.loads(json.dumps(step.to_dict()))["candidates"]
    assert kc.to_svg(step).count(">9</text>") == 2


def test_a_mistake_shows_the_players_marks():
    assert kc.hint(SMALL, {(1, 1): {2, 3}}).candidates[1, 1] == (2, 3)
