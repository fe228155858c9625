"""What the page knows about a puzzle. Cells are numbered row by row from 0, as in the model."""

from contextlib import suppress
from typing import Any

from kakuro_cp.api import as_grid_puzzle, model_of
from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import dumps
from kakuro_cp.game.board import board_of
from kakuro_cp.game.earlier import former_filing, naming_model
from kakuro_cp.game.hints import LANGUAGES, hints_of
from kakuro_cp.game.more import command_for
from kakuro_cp.game.rules import rules_of
from kakuro_cp.game.saves import name_of
from kakuro_cp.language.messages import say
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import AllDifferent, DistinctCombinations, DistinctSum, Model
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.grading import grade_of
from kakuro_cp.reasoning.path import only_solution
from kakuro_cp.reasoning.setting import Setting
from kakuro_cp.shared.limits import MAX_GAME_SIDE
from kakuro_cp.shared.masks import combinations, values_of


def refusal(kind: str, advice: str) -> PuzzleError:
    return PuzzleError(f"the game plays grids of digits, and not {kind}; {advice}")


def playable(source: Puzzle) -> GridPuzzle:
    if isinstance(source, PencilPuzzle) and not isinstance(source, GridPuzzle):
        advice = "render prints it"
        with suppress(PuzzleError):  # Not every kind has a link.
            advice = f"play it at {dumps(source, 'puzzlink').strip()}"
        raise refusal(source.kind, advice)
    puzzle = as_grid_puzzle(source, "the game")
    if max(puzzle.rows, puzzle.cols) > MAX_GAME_SIDE:
        raise PuzzleError(f"the game takes grids of up to {MAX_GAME_SIDE}x{MAX_GAME_SIDE}")
    return puzzle


def content_of(
    source: Puzzle, time_limit: float | None = None, cancel: Cancel | None = None
) -> dict[str, Any]:
    puzzle = playable(source)
    solution = only_solution(puzzle, meter := Meter(time_limit, cancel))
    layout, model = puzzle.full_layout(), model_of(puzzle, meter)
    givens = {puzzle.variable(cell): given for cell, given in puzzle.cells.items()}
    setting, groups = Setting(puzzle), _groups_of(model, set(givens), len(layout.symbols))
    return {
        "id": name_of(puzzle, naming_model(puzzle, model), solution),
        **former_filing(puzzle, solution, bool(layout.extra_rules)),
        **board_of(layout),
        **_sentences_of(layout),
        **rules_of(setting.model_of_rules(setting.model.domains), givens),
        **groups,
        "areas": _areas_of(Board(puzzle, setting=setting), groups["groups"]),
        "command": command_for(puzzle, model),
        "title": puzzle.title_text,
        "level": grade_of(puzzle, solution, meter).level,
        "squares": list(map(givens.get, range(len(solution)))),
        "solution": solution,
        "domains": [model.domains[cell] if cell in givens else 0 for cell in range(len(solution))],
        "clues": _clues_of(puzzle, model),
        "hints": hints_of(puzzle, solution, meter),
    }


def _sentences_of(layout: Layout) -> dict[str, Any]:
    """The rules in English and, for each language, (English, translation) where there is one."""
    return {
        "rules": list(layout.rules),
        "extraRules": list(layout.extra_rules),
        "translatedRules": {
            code: [(rule, said) for rule in layout.all_rules if (said := say(rule, code)) != rule]
            for code in LANGUAGES
        },
    }


def _groups_of(model: Model, cells: set[int], digits: int) -> dict[str, Any]:
    groups = [
        group
        for group in model.constraints
        if isinstance(group, AllDifferent | DistinctSum) and cells.issuperset(group.variables)
    ]
    sums = {n: group for n, group in enumerate(groups) if isinstance(group, DistinctSum)}
    houses = [g for g in groups if isinstance(g, AllDifferent) and len(g.variables) == digits]
    rules = [rule for rule in model.constraints if isinstance(rule, DistinctCombinations)]
    ruled = [{tuple(run.variables) for run in rule.sums} for rule in rules]
    names = [as_noun(group.label) for group in groups]
    return {
        "groups": [list(group.variables) for group in groups],
        "groupNames": {code: [say(name, code) for name in names] for code in LANGUAGES},
        "housed": cells == {cell for house in houses for cell in house.variables},
        "sums": [
            {
                "group": number,
                "total": run.total,
                "direction": run.direction,
                "cells": list(run.variables),
                "combinations": list(
                    map(values_of, combinations(len(run.variables), run.total, digits))
                ),
                # Two sums that share one of these numbers may not hold the same digits.
                "rules": [n for n, runs in enumerate(ruled) if tuple(run.variables) in runs],
            }
            for number, run in sums.items()
        ],
    }


def _areas_of(board: Board, groups: list[list[int]]) -> list[list[int]]:
    """For the rule of 45: the houses of each area, by their places among the page's groups."""
    if "sums among houses" not in board.features():
        return []
    places = {frozenset(cells): place for place, cells in reversed(list(enumerate(groups)))}
    areas = ([frozenset(house.cells) for house in houses] for houses in board.areas)
    return [sorted(map(places.__getitem__, area)) for area in areas if places.keys() >= {*area}]


def _clues_of(puzzle: GridPuzzle, model: Model) -> list[dict[str, Any]]:
    """For a screen reader. With a direction, the page can word a clue in the player's language."""
    directions = {c.clue: c.direction for c in model.constraints if isinstance(c, DistinctSum)}
    return [
        {
            "text": str(clue),
            "value": clue.value,
            "direction": directions.get(clue.source, ""),
            "cells": [puzzle.variable(cell) for cell in (*clue.cells, clue.written_at) if cell],
        }
        for clue in puzzle.clues()
    ]
