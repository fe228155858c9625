import json
import pickle
from dataclasses import replace

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from tests.samples import STORED, cli

UNIQUE, OPEN, CLASHING = ".1....2.3......2", "1234............", "11.............."
ANSWER = ((2, 1, 4, 3), (4, 3, 2, 1), (3, 2, 1, 4), (1, 4, 3, 2))
PROSE = "Normal sudoku rules apply.\nCorners never add up to 5."


def document(line=OPEN, **more):
    cells = [{} if digit == "." else {"value": int(digit), "given": True} for digit in line]
    return json.dumps({"size": 4, "grid": [cells[n : n + 4] for n in (0, 4, 8, 12)], **more})


SERVICES = {
    "solve": lambda puzzle: kc.solve(puzzle),
    "first solution": lambda puzzle: kc.solve(puzzle, prove=False, time_limit=60),
    "sat": lambda puzzle: kc.solve(puzzle, backend="sat", presolve=False),
    "solutions": lambda puzzle: list(kc.solutions(puzzle)),
    "count": lambda puzzle: kc.count(puzzle),
    "check": lambda puzzle: kc.check(puzzle, ANSWER),
    "partial check": lambda puzzle: kc.check(puzzle, puzzle.grid, partial=True),
    "candidates": lambda puzzle: kc.candidates(puzzle),
    "hint": lambda puzzle: kc.hint(puzzle),
    "hint on a state": lambda puzzle: kc.hint(puzzle, [ANSWER[0], *puzzle.grid[1:]]),
    "explain": lambda puzzle: list(kc.explain(puzzle)),
    "grade": lambda puzzle: kc.grade(puzzle),
    "diagnose": lambda puzzle: kc.diagnose(puzzle),
    "minimize": lambda puzzle: kc.minimize(puzzle),
    "propagate": lambda puzzle: kc.propagate(puzzle),
    "certify": lambda puzzle: kc.certify(puzzle),
    "encode": lambda puzzle: kc.encode(puzzle),
    "export": lambda puzzle: kc.export(puzzle, "minizinc"),
    "solve_many": lambda puzzle: list(kc.solve_many([puzzle])),
    "grade_many": lambda puzzle: list(kc.grade_many([puzzle])),
    "filled in": lambda puzzle: kc.dumps(puzzle, "line", ANSWER),
    "svg": lambda puzzle: kc.to_svg(puzzle),
    "pdf": lambda puzzle: kc.to_pdf([puzzle]),
    "game": lambda puzzle: kc.to_html([puzzle]),
}


@pytest.mark.parametrize("service", SERVICES)
def test_every_service_needs_the_typed_rules_to_settle_the_puzzle(service):
    serve = SERVICES[service]
    serve(kc.parse(document(UNIQUE, ruleset=PROSE, solution=sum(ANSWER, ()))))
    for text, finding in [
        (document(OPEN, ruleset=PROSE), "more than one solution"),
        (document(CLASHING, ruleset=PROSE), "no solution"),
        (document(UNIQUE, ruleset=PROSE, solution="1234341221434321"), "stored answer"),
    ]:
        with pytest.raises(kc.PuzzleError, match=f"Corners never.*{finding}.*--typed-rules"):
            serve(kc.parse(text))


def test_a_comparison_and_an_array_give_no_verdict():
    puzzle = kc.parse(document(ruleset=PROSE))
    with pytest.raises(kc.PuzzleError, match="not read"):
        kc.compare([puzzle], encodings=["supports"], solvers=["minisat22"])
    with pytest.raises(kc.PuzzleError, match="rules of its own"):
        kc.solve_array([kc.Sudoku([0] * 81).with_ruleset(PROSE)])


@pytest.mark.parametrize("command", ["solve", "count", "diagnose"])
def test_a_command_refuses_unless_asked_for_the_typed_rules(command):
    refused = cli(command, "-", stdin=document(ruleset=PROSE))
    assert (refused.exit_code, "--typed-rules" in refused.stderr) == (2, True)
    typed = cli(command, "-", "--typed-rules", stdin=document(ruleset=PROSE))
    assert typed.stdout == cli(command, "-", stdin=document()).stdout != ""


def test_a_search_that_is_cut_short_gives_no_solution():
    puzzle = kc.Sudoku([0] * 256, rules=[rules.AntiKnight()]).with_ruleset(PROSE)
    for prove in True, False:
        result = kc.solve(puzzle, prove=prove, time_limit=1e-9)
        assert (result.status, result.solution) == ("unknown", None)


def test_a_verdict_does_not_pass_to_a_changed_puzzle():
    puzzle = kc.parse(document(UNIQUE, ruleset=PROSE))
    assert kc.solve(puzzle).solution == ANSWER
    for changed in puzzle.with_givens({(0, 1): 0}), replace(puzzle, rules=[rules.Odd((0, 0))]):
        with pytest.raises(kc.PuzzleError, match="not read"):
            kc.solve(pickle.loads(pickle.dumps(changed)))


@pytest.mark.parametrize(
    "prose",
    [
        "normal sudoku rules apply",
        "- Standard Sudoku rules apply!\n\nHave fun.",
        "Classic",
        "Normal 4x4 sudoku rules: place the digits 1-4 once each in every row, column and 2×2 box.",
        "Digits do not repeat in a row, column or box.",
    ],
)
def test_normal_rules_count_as_read(prose):
    assert kc.solve(kc.parse(document(ruleset=prose))).status == "multiple"


@pytest.mark.parametrize(
    ("more", "unread"),
    [
        ({"ruleset": "Normal sudoku rules do not apply."}, "do not apply"),
        ({"ruleset": "Normal sudoku rules apply (anti-king)."}, "anti-king"),
        ({"ruleset": "Each row, column, box and diagonal contains 1 to 4."}, "diagonal"),
        ({"ruleset": "Each row, column and region contains 1 to 4."}, "region"),
        ({"ruleset": "Each row and column contains 1 to 4."}, "Each row"),
        ({"ruleset": "Place 0-3 in each row, column and box."}, "0-3"),
        ({"ruleset": "Cells a knight's move apart hold different digits."}, "knight"),
        ({"ruleset": "対角線も"}, "対角線"),
        ({"metadata": {"rules": "Corners are odd."}}, "Corners"),
        ({"metadata": {"norowcol": True}}, "norowcol"),
        ({"cage": [{"value": "rules: Corners are odd."}]}, "Corners"),
        ({"cage": [{"value": "product: 6", "cells": ["R2C1", "R2C2"]}]}, "1 outline"),
        ({"circle": [{"cells": ["R1C1"]}]}, "1 circle"),
        ({"odd": [{"cell": "R1C1", "negated": True}]}, "'negated' of 'odd'"),
    ],
)
def test_what_may_be_a_rule_is_named(more, unread):
    with pytest.raises(kc.PuzzleError, match=f"{unread}.*not read"):
        kc.solve(kc.parse(document(**more)))


def test_metadata_gives_names_and_rules():
    notes = {"metadata": {"title": "Tuesday", "author": "A"}, "cage": [{"value": "antiking: true"}]}
    puzzle = kc.parse(document(**notes))
    assert (puzzle.title, puzzle.preamble.author) == ("Tuesday", "A")
    assert (puzzle.rules, puzzle.preamble.unread) == ((rules.AntiKing(),), ())


@pytest.mark.parametrize("format", ["json", "fpuzzles"])
def test_converting_keeps_the_setters_name_text_and_drawings(format):
    data = json.loads(document(ruleset=PROSE, author="A", circle=[{"cells": ["R1C1"]}]))
    data["grid"][1][2]["c"] = "#FFA0A0"
    again = kc.parse(cli("convert", "-", "--to", format, stdin=json.dumps(data)).stdout).preamble
    assert again == kc.parse(json.dumps(data)).preamble
    assert (again.author, again.ruleset) == ("A", PROSE)
    assert again.unread[1:] == ("1 circle", "1 coloured cell")


@pytest.mark.parametrize("format", ["text", "line", "csv", "puzzlink"])
def test_other_formats_refuse_to_lose_it(format):
    with pytest.raises(kc.PuzzleError, match="cannot hold the text"):
        kc.dumps(kc.parse(document(UNIQUE, ruleset=PROSE)), format)


def test_our_own_links_count_as_read():
    lettered = kc.dumps(kc.Sudoku([0] * 16, alphabet="ABCD"), "fpuzzles")
    puzzles = [kc.parse(lettered), *kc.load_all(STORED / "163dce4" / "links.txt")]
    assert {puzzle.preamble.unread for puzzle in puzzles} == {()}


def test_a_stored_remark_about_a_drawing_is_an_unread_rule():
    remark = "The drawing has 2 lines, which may stand for a rule that was not read."
    puzzle = kc.from_dict(kc.parse(OPEN).to_dict() | {"remarks": [remark]})
    with pytest.raises(kc.PuzzleError, match="2 lines may hold rules"):
        kc.count(puzzle)
