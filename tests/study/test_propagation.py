from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.drawing.highlights import Highlights
from kakuro_cp.drawing.shapes import ALERT, Text
from kakuro_cp.encoders.units import UnitPropagator
from kakuro_cp.model import Clause, Model, domain, equals
from tests.encoders.own import TUPLES
from tests.models import Bare
from tests.samples import ROOT

SMALL = kc.parse("# 4\\ 6\\\n\\3 . .\n\\7 . .")
LITERALS = st.sampled_from([n for n in range(-5, 6) if n])


@given(st.lists(st.lists(LITERALS, max_size=3), max_size=10))
def test_it_reaches_the_fixed_point_of_the_unit_rule(clauses):
    true = set()
    for clause in clauses * 6:
        left = {literal for literal in clause if -literal not in true}
        if not left:
            true = None
            break
        true |= left if len(left) == 1 else set()
    assert UnitPropagator(clauses).forced() == true


def test_encodings_differ_in_what_they_leave():
    assert kc.propagate(SMALL).candidates == {
        (1, 1): (1,),
        (1, 2): (2,),
        (2, 1): (3,),
        (2, 2): (4,),
    }
    assert set(kc.propagate(SMALL, encoding=TUPLES).candidates.values()) == {tuple(range(1, 10))}


@pytest.mark.parametrize("name", ["expert.txt", "sudoku.txt"])
def test_the_solution_survives_every_encoding(name):
    puzzle = next(kc.load_all(ROOT / "examples" / "puzzles" / name))
    solution = kc.solve(puzzle).solution
    for encoding in kc.encodings(puzzle):
        left = kc.propagate(puzzle, encoding=encoding).candidates
        assert left.keys() == kc.candidates(puzzle).keys()
        assert all(solution[row][col] in digits for (row, col), digits in left.items())


def test_a_conflict_is_said_and_drawn():
    found = kc.propagate("# 4\\ 17\\\n\\3 . .\n\\17 . .")
    assert found.conflict
    assert set(found.candidates.values()) == {()}
    assert "conflict" in kc.to_svg(found)


def test_it_draws_itself_and_a_name_stays_text():
    found = kc.propagate(SMALL, encoding=kc.Encoding("<b>&", sum="supports"))
    assert found._repr_svg_() == kc.to_svg(found)
    assert "<b>&" in "".join(ElementTree.fromstring(kc.to_svg(found)).itertext())


def test_any_kind_has_candidates_by_the_names_of_its_variables():
    flea = kc.propagate(kc.Flea(2))
    assert flea.candidates["try1"] == (0, 1)
    assert "variables." in str(flea)
    assert "unit propagation" in kc.to_svg(kc.propagate(kc.BarViews([2, 1], [2, 1])))

    model = Model([domain([0, 1])] * 3, [Clause([equals(1, 0)], "")], names=["a", "a", "b"])
    found = kc.propagate(Bare(model))
    assert found.candidates == {"a (x0)": (0, 1), "a (x1)": (0,), "b": (0, 1)}
    assert found._repr_svg_() is None


def test_a_pencil_puzzle_has_candidates_by_place():
    puzzle = kc.parse("3 3\n0 - -\n- - -\n- - -\n", kind="slitherlink")
    found = kc.propagate(puzzle)
    assert found.candidates[0, 0.5] == found.candidates[-0.5, 0] == (0,)
    assert found.candidates[2, 1.5] == (0, 1)
    assert "settles 6 of 24 places" in kc.to_svg(found)  # Two more edges lead nowhere.


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_each_candidate_has_a_legible_spot_of_its_own(size):
    puzzle = kc.Sudoku([[0] * size] * size)

    def texts(digits, struck=()):
        marks = Highlights(candidates={(1, 1): digits}, struck={(1, 1): struck})
        return {s for s in puzzle.picture(None, marks).shapes if isinstance(s, Text)}

    numbers = texts(())
    assert sorted(int(text.text) for text in numbers) == sorted([*range(1, size + 1)] * 2)
    full = texts(range(1, size + 1)) - numbers
    assert len({(text.x, text.y) for text in full}) == size
    assert min(text.size for text in full) >= 11
    assert texts([2, size]) - numbers < full
    assert [text.text for text in texts([1, 2], [2]) if text.colour == ALERT] == ["2"]
