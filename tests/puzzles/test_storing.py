import json
import pickle
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

import numpy as np
import pytest

import kakuro_cp as kc
from examples.futoshiki import EXAMPLE
from examples.killer_sudoku import KillerSudoku
from kakuro_cp.formats.registry import WRITERS
from kakuro_cp.model import AllDifferent
from kakuro_cp.puzzles.kinds import DEFINED_KINDS, kind_named

BLANK = [[0] * 4] * 4
BUILT_IN = [
    (kc.Sudoku, (BLANK,)),
    (kc.Kakuro, ([[kc.Block(across=3), 0, 0]],)),
    (kc.BarViews, ([2, 1], [2])),
    (kc.Flea, (3,)),
]


@pytest.fixture(autouse=True)
def forget_the_kinds_defined():
    before = dict(DEFINED_KINDS)
    yield
    DEFINED_KINDS.clear()
    DEFINED_KINDS.update(before)


class Apart(kc.Sudoku):
    def __init__(self, rows, apart=(0, 15)):
        super().__init__(rows)
        self.apart = apart

    def model(self):
        model = super().model()
        return replace(model, constraints=[*model.constraints, AllDifferent(self.apart, "apart")])


def defined(name="again"):
    @dataclass(frozen=True)
    class Again(kc.Flea):
        kind = name

    return Again


@pytest.mark.parametrize(
    "puzzle",
    [kind(*arguments) for kind, arguments in BUILT_IN]
    + [EXAMPLE, KillerSudoku(((3, ((0, 0), (0, 1))),))],
    ids=lambda puzzle: puzzle.kind,
)
def test_a_puzzle_comes_back_from_plain_data(puzzle):
    data = puzzle.to_dict()
    assert json.loads(json.dumps(data)) == data
    assert kc.from_dict(data) == puzzle == kc.parse(kc.dumps(puzzle, "json"), kind=puzzle.kind)
    assert kc.from_dict(data | {"title": "Monday"}).to_dict()["title"] == "Monday"


def test_version_1_keeps_its_order_of_fields():
    assert [kc.dumps(kind(*arguments), "json")[13:-2] for kind, arguments in BUILT_IN] == [
        '"kind":"sudoku","alphabet":"","grid":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]',
        '"kind":"kakuro","unique_combinations":false,"free_lines":false,'
        '"grid":[[{"across":3},0,0]]',
        '"kind":"bar-views","front":[2,1],"side":[2]',
        '"kind":"flea","modulus":3,"max_length":null',
    ]


def test_fields_come_back_as_their_annotations_say():
    class Colour(Enum):
        RED = "red"

    class Cage(NamedTuple):
        total: int
        cells: frozenset[tuple[int, int]]

    @dataclass(frozen=True)
    class Dot:
        colour: Colour | None

    @dataclass(frozen=True)
    class Rich(kc.Sudoku):
        kind = "rich"
        clues_: tuple[Cage, ...] = ()
        dots: Mapping[tuple[int, int], Dot] | None = None

    cages, dots = (Cage(3, frozenset({(0, 0), (0, 1)})),), {(1, 1): Dot(Colour.RED)}
    puzzle = Rich(kc.Sudoku(BLANK).grid, clues_=cages, dots=dots)
    copy = kc.parse(kc.dumps(puzzle, "json"))
    assert copy == puzzle and copy.clues_[0].total == 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "needs a newer"),
        ({"kind": "futoshky"}, "unknown kind.*futoshiki"),
        ({"sign": []}, "unknown field 'sign'"),
        ({"signs": [[[0, 0]]]}, r"'signs\[0\]' must be a list of 2"),
        ({"signs": [[[0, 0], [0, 5]]]}, "outside the grid"),
        ({"grid": [[0, "1"], [0, 0]]}, r"'grid\[0\]\[1\]' must be a whole number"),
        ({"grid": [[0, 0], [0]]}, "must be square"),
        ({"grid": []}, "must have rows"),
        ({"grid": [[9] * 5] * 5}, "r1c1 must be from 0 to 5"),
    ],
)
def test_bad_data_is_named(change, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.from_dict(EXAMPLE.to_dict() | change)


def test_what_would_not_come_back_equal_is_refused():
    class Named(Apart):
        kind = "named"

        @classmethod
        def from_fields(cls, fields):
            return cls(fields["grid"])

    for puzzle in replace(EXAMPLE, signs=list(map(list, EXAMPLE.signs))), Named(BLANK, (1, 14)):
        with pytest.raises(kc.PuzzleError, match="JSON cannot hold this"):
            puzzle.to_dict()


def test_two_hooks_carry_what_is_no_field():
    class Hooked(Apart):
        kind = "hooked"

        def to_fields(self):
            return {"grid": self.grid, "apart": self.apart}

        @classmethod
        def from_fields(cls, fields):
            return cls(fields["grid"], tuple(fields["apart"]))

    assert kc.parse(kc.dumps(Hooked(BLANK, (1, 14)), "json")).apart == (1, 14)
    with pytest.raises(kc.PuzzleError, match="make no hooked puzzle"):
        kc.from_dict({"version": 1, "kind": "hooked"})


def test_a_class_may_be_defined_again_and_displaces_no_built_in():
    old, new = defined()(3), defined()
    assert kc.from_dict(old.to_dict()) == new(3)
    impostor = defined("sudoku")(3)
    assert kind_named("sudoku") is kc.Sudoku
    with pytest.raises(kc.PuzzleError, match="cannot be written"):
        impostor.to_dict()


@pytest.mark.parametrize("method", ["model", "check"])
@pytest.mark.parametrize(("kind", "arguments"), BUILT_IN)
def test_a_subclass_with_a_rule_is_never_written_as_its_parent(kind, arguments, method):
    rule = {method: lambda *args: getattr(kind, method)(*args)}
    puzzle = type("Ruled", (kind,), rule)(*arguments)
    assert puzzle != kind(*arguments) and kind(*arguments) != puzzle
    for format in WRITERS:
        with pytest.raises(kc.PuzzleError, match="this Ruled cannot be written"):
            kc.dumps(puzzle, format)
    assert "c puzzle" not in kc.encode(puzzle).to_dimacs()
    named = type("Named", (kind,), rule | {"kind": "named"})(*arguments)
    assert kc.parse(kc.dumps(named, "json")) == named


@pytest.mark.parametrize(("kind", "arguments"), BUILT_IN)
def test_a_subclass_without_a_rule_is_written_as_its_parent(kind, arguments):
    @dataclass(frozen=True, eq=False)
    class Signed(kind):
        setter: str = "anon"

    puzzle = Signed(*arguments)
    for format in "text", "json":
        assert kc.dumps(puzzle, format) == kc.dumps(kind(*arguments), format)


def test_what_a_subclass_adds_counts_for_equality_and_is_pickled():
    assert (
        Apart(BLANK, (1, 14)) == pickle.loads(pickle.dumps(Apart(BLANK, (1, 14)))) != Apart(BLANK)
    )


def test_the_array_path_refuses_a_subclass_with_a_rule():
    grid = np.zeros((9, 9), int)
    with pytest.raises(kc.PuzzleError, match=r"grids\[1\], this Apart has rules of its own"):
        kc.solve_array([kc.Sudoku(grid), Apart(grid)])


def test_a_variable_map_carries_an_outside_kind():
    from pysat.solvers import Solver

    cnf = kc.encode(EXAMPLE)
    with Solver(bootstrap_with=cnf.clauses) as solver:
        assert solver.solve()
        assert kc.decode(cnf.to_dimacs(), solver.get_model()) == kc.solve(EXAMPLE).solution
