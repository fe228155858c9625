from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.drawing.highlights import NOTICE
from kakuro_cp.drawing.shapes import ALERT, ANSWER, INK
from tests import strategies
from tests.samples import AMBIGUOUS, SMALL, SUDOKU


def texts(svg, colour=None):
    found = ElementTree.fromstring(svg).findall("{*}text")
    return [element.text for element in found if colour in (None, element.get("fill"))]


@given(st.one_of(*strategies.BY_KIND.values()))
def test_every_puzzle_and_result_shows_in_a_notebook(puzzle):
    for subject in (puzzle, kc.solve(puzzle)):
        assert len(ElementTree.fromstring(subject._repr_svg_())) > 2


def test_givens_and_clues_differ_from_answers():
    svg = kc.to_svg(kc.solve(kc.parse(SMALL).with_givens({(1, 1): 1})))
    assert sorted(texts(svg, INK)) == list("13467")
    assert texts(svg, ANSWER) == list("234")
    assert texts(kc.to_svg(SUDOKU)) == list(SUDOKU.replace(".", ""))


def test_the_cells_where_two_solutions_differ_are_marked():
    result = kc.solve(AMBIGUOUS)
    svg = kc.to_svg(result)
    assert svg.count(NOTICE) == 4
    assert texts(svg, ALERT) == [str(d) for row in result.alternative for d in row if d]


def test_the_flea_chart_counts_down_to_none():
    free = texts(kc.to_svg(kc.Flea(2), (0, 0, 0)))[2:12:3]
    assert free == ["4", "2", "1", "0"]


def test_a_title_stays_text():
    title = '</svg><b>&amp; "é"'
    assert title in texts(kc.to_svg(replace(kc.parse(SMALL), title=title)))
    assert "a b" in texts(kc.to_svg(replace(kc.parse(SMALL), title="a\x00b")))


def test_a_solution_of_the_wrong_shape_is_refused():
    with pytest.raises(kc.PuzzleError, match="3 rows of 3"):
        kc.to_svg(SMALL, [[1, 2]])
