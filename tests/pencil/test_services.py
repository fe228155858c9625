"""What every pencil kind gets. tests/puzzles/test_contract.py has more."""

import json
from dataclasses import dataclass
from random import Random

import pytest

import kakuro_cp as kc
from kakuro_cp import pencil
from kakuro_cp.puzzles.kinds import PENCIL
from tests.pencil import gallery
from tests.pencil.samples import SAMPLES
from tests.samples import ROOT, python

every_kind = pytest.mark.parametrize("puzzle", SAMPLES.values(), ids=SAMPLES)


def test_there_is_a_sample_a_picture_and_a_limit_for_each_kind():
    assert tuple(SAMPLES) == PENCIL
    assert gallery.FILE.read_text("utf-8") == gallery.gallery(), gallery.__doc__
    page = (ROOT / "docs" / "pencil.md").read_text("utf-8")
    for kind, puzzle in SAMPLES.items():
        row = next(line for line in page.splitlines() if line.startswith(f"| `{kind}` |"))
        assert row.endswith(f"| {21 if kind == 'samurai' else puzzle.largest_side} |")


def test_importing_the_package_loads_no_kind():
    script = "import sys, kakuro_cp.pencil as p; p.Hitori; print(*sys.modules)"
    loaded = {name for name in python("-c", script).stdout.split() if name.count(".") == 2}
    assert {name.rpartition(".")[2] for name in loaded}.intersection(PENCIL) == {"hitori"}


@every_kind
def test_one_wrong_value_is_found_where_it_stands(puzzle):
    held, rng = puzzle.entries(kc.solve(puzzle).solution), Random(0)
    for place in rng.sample(list(held), 6):
        wrong = puzzle.solution_of(held | {place: 2 if held[place] == 1 else 1})
        assert kc.check(puzzle, wrong)
        assert kc.check(puzzle, wrong, partial=True)
    assert "rows of" in str(kc.check(puzzle, [[0]])[0])


def test_a_partial_solution_breaks_only_what_it_decides():
    puzzle = pencil.Slitherlink([[1, None]])
    top, left, middle = (-0.5, 0), (0, -0.5), (0, 0.5)
    assert kc.check(puzzle, {top: 1}, partial=True) == []
    (violation,) = kc.check(puzzle, {top: 1, left: 1, middle: 0}, partial=True)
    assert (str(violation), violation.cells) == (
        "there are too many for the 1 at r1c1",
        (top, left),
    )
    with pytest.raises(kc.PuzzleError, match="no place"):
        kc.check(puzzle, {(0, 0): 1}, partial=True)


@every_kind
def test_a_mistyped_clue_is_a_suspect_and_is_repaired(puzzle):
    changes = [(c, v) for c in puzzle.clues() for v in c.alternatives if v not in (None, c.value)]
    if puzzle.kind == "shikaku":
        changes = [(clue, clue.value + 1) for clue in puzzle.clues()]
    for clue, value in changes:
        if not kc.count(mistyped := puzzle.with_clues({clue.source: value}), 1):
            found = kc.diagnose(mistyped)
            assert clue.source in [getattr(member, "source", None) for member in found.conflict]
            assert puzzle in [repair.puzzle for repair in found.repairs]
            assert kc.to_svg(found) != kc.to_svg(mistyped)
            return
    assert puzzle.kind in ("suguru", "samurai", "binairo", "star-battle", "lits")


def test_regions_that_cannot_hold_together_are_named():
    found = kc.diagnose(pencil.Lits([[1, 1, 1, 1, 2], [1, 1, 1, 1, 2]]))
    assert list(map(str, found.conflict)) == ["the region at r1c5"]


def test_an_ambiguity_is_placed_on_its_edges():
    found = kc.diagnose(pencil.Shikaku([[2, None], [None, 2]]))
    assert (found.status, len(found.open_cells), found.fixed) == ("multiple", 4, None)
    assert "r1c1.5: . or border" in str(found)


@pytest.mark.parametrize("kind", ["binairo", "hitori", "masyu", "fillomino"])
def test_a_kind_with_a_lazy_constraint_is_certified(kind):
    puzzle = pencil.Fillomino([[2, None], [None, None]]) if kind == "fillomino" else SAMPLES[kind]
    assert kc.verify(kc.certify(puzzle), puzzle=puzzle).ok


def test_a_result_prints_as_a_grid():
    lines = str(kc.solve(pencil.Slitherlink([[3, 3]]))).splitlines()
    assert lines[:3] == [": +---+---+", ": | 3   3 |", ": +---+---+"]
    assert str(kc.solve(pencil.Akari([[None, 1, "x"]]))).startswith("o 1 x\n")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: pencil.Slitherlink([[5]]), "r1c1 must be from 0 to 4"),
        (lambda: pencil.Masyu([["w", "z"]]), "r1c2 holds 'z'"),
        (lambda: pencil.Akari([[0] * 101]), "an akari puzzle has from 1"),
        (lambda: pencil.Akari([[0], [0, 0]]), "same length"),
        (lambda: pencil.Hitori([[1] * 101]), "from 1 to 100 rows"),
        (lambda: pencil.Lits([[1, 2, 1]]), "in pieces, at r1c1 and r1c3"),
        (lambda: pencil.Binairo([[0] * 3] * 2), "even sides"),
        (lambda: pencil.Binairo([[0, 3]] * 2), "r1c2 must be from 1 to 2"),
        (lambda: pencil.Tents([["x", None]], [1]), "top has 1 clues, but needs 2"),
        (lambda: pencil.Heyawake([[1, 1]], [[1, 1]]), "two numbers"),
        (lambda: pencil.Kenken([[0]], [[1]], [(1, "^")]), "no operation"),
        (lambda: pencil.Kenken([[0]], [[1]], [3]), "one cage, or None"),
        (lambda: pencil.Samurai([[1] * 21] * 21), "do not fit at r1c10"),
        (lambda: pencil.Nonogram([[1, 0]], [[1]]), "empty run"),
        (lambda: pencil.Nonogram(3, 4), "must be a list"),
    ],
)
def test_a_malformed_puzzle_is_refused(make, words):
    with pytest.raises(kc.PuzzleError, match=words):
        make()


def test_a_users_class_with_one_of_the_names_keeps_its_json():
    stored = {"version": 1, "kind": "hitori", "grid": [[1, 1]]}
    with pytest.raises(kc.PuzzleError, match="a class of your own"):
        kc.from_dict(stored)

    @dataclass(frozen=True)
    class Mine(kc.Puzzle):
        kind = "hitori"
        grid: tuple[tuple[int, ...], ...]
        model = decode = check = None

    assert kc.parse(json.dumps(stored), kind="hitori") == Mine(((1, 1),))
    assert Mine(((1, 1),)).to_dict() == stored
    assert kc.from_dict(SAMPLES["hitori"].to_dict()) == SAMPLES["hitori"]


def test_a_hint_names_no_cell_that_could_be_any_digit():
    puzzle = kc.pencil.Skyscrapers([[0] * 4] * 4, top=[4, None, None, None])
    (step, *_) = kc.explain(puzzle, partial=True)
    assert "1, 2, 3 or 4" not in step.text and "the 4 above column 1" in step.text.lower()
