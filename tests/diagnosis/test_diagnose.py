import json
import pickle
import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_cp as kc
from benchmarks.explaining import mistyped
from kakuro_cp.backends.switched import SwitchedSat
from kakuro_cp.diagnosis.assumptions import changed
from kakuro_cp.solving.session import Session
from tests import brute_force
from tests.samples import (
    AMBIGUOUS,
    CLASH,
    DATA,
    EXAMPLE,
    SMALL,
    SUDOKU,
    UNBALANCED,
    cli,
    jsonl,
    out_of_budget,
)
from tests.strategies import kakuros, sudokus

small = kakuros(2, 2, most_open=4) | sudokus(sizes=(4,))


def restricted(puzzle, kept):
    """The same grid and rules, with only these of its statements."""
    left_out = set(puzzle.statements()) - set(kept)
    puzzle = puzzle.with_clues({s.source: None for s in left_out if isinstance(s, kc.Clue)})
    return puzzle.with_givens({s.cell: 0 for s in left_out if not isinstance(s, kc.Clue)})


def with_typos(puzzle, rng):
    for statement in rng.choices(puzzle.statements() or [None], k=rng.choice([1, 1, 2])):
        if statement in puzzle.statements():
            puzzle = changed(puzzle, statement, rng.choice(values_for(puzzle, statement)[1:20]))
    return puzzle


def values_for(puzzle, statement):
    if isinstance(statement, kc.Clue):
        return range(1, 46)
    return range(puzzle.rows + 1 if puzzle.kind == "sudoku" else 10)


broken = st.builds(with_typos, small, st.randoms(use_true_random=True)).filter(
    lambda puzzle: not brute_force.solutions(puzzle)
)


def solvable(puzzle):
    return kc.solve(puzzle, prove=False).solution is not None


@given(broken)
def test_a_conflict_is_unsolvable_and_has_no_member_to_spare(puzzle):
    found = kc.diagnose(puzzle)
    assert (found.status, found.minimal, found.complete) == ("unsolvable", True, True)
    assert set(found.conflict) <= set(puzzle.statements())
    assert not solvable(restricted(puzzle, found.conflict))
    for member in found.conflict:
        assert solvable(restricted(puzzle, set(found.conflict) - {member}))


@settings(max_examples=25)
@given(broken)
def test_repairs_are_all_the_single_changes_that_help(puzzle):
    expected = {}
    for statement in puzzle.statements():
        for value in values_for(puzzle, statement):
            if count := len(brute_force.solutions(changed(puzzle, statement, value))):
                expected[statement, value] = "unique" if count == 1 else "multiple"
    repairs = kc.diagnose(puzzle).repairs
    assert {(r.target, r.value): r.status for r in repairs} == expected
    assert [r.status for r in repairs] == sorted(expected.values(), reverse=True)
    assert all(r.puzzle == changed(puzzle, r.target, r.value) for r in repairs)


@given((kakuros(most_open=4) | sudokus(sizes=(4,), kept=0.2)).filter(solvable))
def test_open_cells_and_givens_against_brute_force(puzzle):
    solutions = brute_force.solutions(puzzle)
    digits = {(r, c): tuple(sorted({s[r][c] for s in solutions})) for r, c in puzzle.cells}
    found = kc.diagnose(puzzle)
    assert found.open_cells == {cell: held for cell, held in digits.items() if len(held) > 1}
    deciding = [
        (r, c, digit)
        for (r, c), held in found.open_cells.items()
        for digit in held
        if sum(s[r][c] == digit for s in solutions) == 1
    ]
    assert list(found.single_givens) == deciding
    assert (len(found.givens) == 1) == bool(deciding)
    assert found.fixed == puzzle.with_givens(found.givens)
    assert len(brute_force.solutions(found.fixed)) == 1
    for cell in found.givens:
        assert len(brute_force.solutions(found.fixed.with_givens({cell: 0}))) > 1


@pytest.mark.parametrize("solver", ["sat", "cpsat"])
@settings(max_examples=15)
@given(broken | small)
def test_the_solvers_take_over_with_the_same_findings(solver, puzzle):
    expected = kc.diagnose(puzzle)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Session, "kernel_search", out_of_budget)
        if solver == "cpsat":
            patch.setattr(SwitchedSat, "solutions", out_of_budget)
        found = kc.diagnose(puzzle)
    assert (found.open_cells, found.repairs) == (expected.open_cells, expected.repairs)
    assert bool(found.conflict) == bool(expected.conflict)
    assert not found.conflict or not solvable(restricted(puzzle, found.conflict))
    for member in found.conflict:
        assert solvable(restricted(puzzle, set(found.conflict) - {member}))


@pytest.mark.parametrize("source", [EXAMPLE, SUDOKU])
def test_a_typo_is_among_the_repairs(source):
    original = kc.solve(source).puzzle
    for seed in range(10):
        found = kc.diagnose(mistyped(original, random.Random(seed)))
        assert original in [repair.puzzle for repair in found.repairs]
        assert found.repairs[0].status == "unique"


def test_two_typos_still_give_a_conflict():
    found = kc.diagnose("11" + "." * 77 + "22")
    assert (len(found.conflict), found.repairs) == (2, ())
    assert "No single change restores a solution." in str(found)


def test_a_run_of_ten_cells_is_not_blamed_on_a_clue():
    found = kc.diagnose("\\45" + " ." * 10)
    assert (found.conflict, found.repairs) == ((), ())
    assert "has 10 cells" in found.reason


def test_the_rule_can_be_the_only_obstacle():
    found = kc.diagnose("kakuro unique-combinations\n\\3 . . \\3 . . \\9 . .")
    assert list(map(str, found.conflict)) == [f"the 3 across at r1c{c}-r1c{c + 1}" for c in (2, 5)]


def test_running_out_of_time_is_said(monkeypatch):
    assert not kc.diagnose(SUDOKU, time_limit=0).complete

    def late(*arguments, **options):
        raise kc.TimeLimitError

    monkeypatch.setattr(Session, "ask", late)
    cut = kc.diagnose(CLASH[:40] + "5" + CLASH[41:])
    assert (len(cut.conflict), cut.minimal, cut.complete) == (3, False, False)
    assert "shown to be minimal" in str(cut) and "No single change" not in str(cut)
    cut = kc.diagnose(AMBIGUOUS)
    assert (cut.fixed, cut.complete) == (None, False)
    assert "At least 4 cells" in str(cut)


def test_digits_that_were_not_tried_in_time_are_not_left_out():
    class AfterSoManyLooks:
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks > 40

    cut = kc.diagnose("." * 81, cancel=AfterSoManyLooks())
    assert cut.open_cells and cut.untried and not cut.complete
    for cell, digits in cut.open_cells.items():
        assert sorted([*digits, *cut.untried.get(cell, ())]) == list(range(1, 10))
    assert str(cut).count(", and perhaps ") == len(cut.untried)


def test_arithmetic_that_defeats_sat_is_diagnosed():
    cases = [c for c in jsonl(DATA / "stress.jsonl") if c["status"] == "unsolvable"]
    for case in sorted(cases, key=lambda case: len(case["text"]))[:2]:
        found = kc.diagnose(case["text"])
        assert found.minimal and not solvable(restricted(found.puzzle, found.conflict))


@pytest.mark.parametrize("text", [SMALL, UNBALANCED, AMBIGUOUS, CLASH])
def test_a_diagnosis_is_comparable_picklable_and_drawn(text):
    found = kc.diagnose(text)
    assert {pickle.loads(pickle.dumps(found))} == {kc.diagnose(text)}
    assert (kc.to_svg(found) == kc.to_svg(text)) == (found.status == "unique")


def test_other_kinds_are_refused():
    for call, puzzle in product((kc.diagnose, kc.hint, kc.grade), (kc.Flea(), 5)):
        with pytest.raises(kc.PuzzleError):
            call(puzzle)


def test_command(tmp_path):
    run = cli("diagnose", "-", "--json", "--svg", tmp_path / "a.svg", stdin=UNBALANCED)
    changes = [(r["target"]["value"], r["value"]) for r in json.loads(run.stdout)["repairs"]]
    assert run.exit_code == 1 and (7, 6) in changes
    assert (tmp_path / "a.svg").read_text().startswith("<svg")
    assert cli("diagnose", "-", "--fixed", tmp_path / "b.txt", stdin=AMBIGUOUS).exit_code == 0
    assert kc.solve(tmp_path / "b.txt").status == "unique"
    pointed = ["diagnose" in cli("solve", "-", stdin=t).stderr for t in (AMBIGUOUS, CLASH, SMALL)]
    assert pointed == [True, True, False]


@pytest.mark.corpus
def test_published_puzzles_with_a_typo(corpus):
    rng = random.Random(1)
    cases = [c for c in jsonl(corpus / "kakuro" / "janko.jsonl") if c["status"] == "unique"]
    for case in rng.sample(cases, 200):
        original = kc.parse(case["text"])
        assert original in [r.puzzle for r in kc.diagnose(mistyped(original, rng)).repairs]


def test_a_batch_goes_on_after_a_malformed_line():
    run = cli("diagnose", "-", "--json", stdin=f"{SUDOKU}\n{SUDOKU[1:]}\n{CLASH}\n")
    found = [json.loads(line) for line in run.stdout.splitlines()]
    assert [d["status"] for d in found] == ["unique", "malformed", "unsolvable"]
    assert run.exit_code == 2
    assert "line 2" in run.stderr


def test_one_given_is_offered_where_one_is_enough():
    found = kc.diagnose(
        "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58"
    )
    assert len(found.givens) == 1 and len(found.to_dict()["single_givens"]) == 5
    assert "would do: r1c1=6, r1c2=5, r1c8=6, r3c1=9, r6c3=5." in str(found)


def test_sums_say_why_they_clash():
    assert kc.diagnose("# 16\\ 4\\\n\\3 . .\n\\17 . .").clash == (
        "The 3 across at r2c2-r2c3 is {1,2} and the 16 down at r2c2-r3c2 is {7,9}, "
        "so no digit fits r2c2."
    )
