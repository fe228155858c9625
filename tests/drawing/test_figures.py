"""The marks of variant Sudoku."""

import random
from itertools import pairwise, product

import pytest

import kakuro_cp as kc
from kakuro_cp import rules as r
from kakuro_cp.drawing import figures
from kakuro_cp.drawing.candidates import Spots
from kakuro_cp.drawing.grid import draw_grid
from kakuro_cp.drawing.highlights import NOTICE, Highlights
from kakuro_cp.drawing.shapes import Circle, Text
from tests.drawing import gallery
from tests.samples import ROOT


def layout_of(*rules, size=9):
    return kc.Sudoku([[0] * size] * size, rules=rules).layout()


def texts(layout):
    return [mark for mark in layout.marks if isinstance(mark, Text)]


def test_the_gallery_is_current():
    assert gallery.FILE.read_text("utf-8") == gallery.gallery(), gallery.__doc__


def test_each_rule_is_in_the_table_and_in_the_gallery_if_it_has_marks():
    page = (ROOT / "docs" / "variants.md").read_text("utf-8")
    shown = {type(rule) for panel in gallery.PANELS for rule in panel}
    for name in set(r.__all__) - {"Grid", "Rule"}:
        rule = getattr(r, name)
        assert f"`{name}(" in page
        assert (rule in shown) == ((rule.marks, rule.underlay) != (r.Rule.marks, r.Rule.underlay))


@pytest.mark.parametrize("seed", range(20))
def test_outlines_enclose_any_set_of_cells(seed):
    cells = random.Random(seed).sample(list(product(range(5), repeat=2)), seed + 1)
    sides = [side for loop in figures.outlines(cells, 0.1) for side in pairwise([*loop, loop[0]])]
    assert all(a[0] == pytest.approx(b[0]) or a[1] == pytest.approx(b[1]) for a, b in sides)
    for row, col in product(range(5), repeat=2):
        crossed = sum(
            a[0] < col + 0.5 and (a[1] < row + 0.5) != (b[1] < row + 0.5) for a, b in sides
        )
        assert crossed % 2 == ((row, col) in cells)


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_candidates_lie_below_a_total(size):
    layout = layout_of(r.Cage([(0, 0), (0, 1)], 7), size=size)
    (total,) = texts(layout)
    candidates = Spots(layout).written(range(1, size + 1), ())
    assert min(0.5 + text.y - 0.36 * text.size for text in candidates) > total.baseline


def test_a_total_makes_way_for_a_quadruple_and_another_total():
    square = [(0, 0), (0, 1), (1, 0), (1, 1)]
    cages = r.Cage([(1, 1), (1, 2)], 17), r.Cage([(1, 1), (2, 1)], 12)
    layout = layout_of(*cages, r.Quadruple(square, [9]))
    (circle,) = (mark for mark in layout.marks if isinstance(mark, Circle))
    first, second, _ = texts(layout)
    assert circle.x + circle.radius < first.x < second.x - 1.2 * first.size


def test_whispers_show_their_difference_only_if_it_varies():
    german, dutch = r.Whisper([(0, 0), (0, 1)]), r.Whisper([(2, 0), (2, 1)], 4)
    assert texts(layout_of(dutch)) == []
    assert [text.text for text in texts(layout_of(german, dutch))] == ["5", "4"]
    assert len(layout_of(german, dutch).extra_rules) == 1


def test_a_highlight_does_not_hide_an_even_square():
    drawing = draw_grid(layout_of(r.Even((0, 0))), highlights=Highlights({(0, 0): NOTICE}))
    fills = [getattr(shape, "fill", None) for shape in drawing.shapes]
    assert fills.index(NOTICE) < fills.index(figures.GREY)


def test_lines_of_one_cell_are_drawn():
    lines = r.Thermometer, r.Palindrome, r.BetweenLine, r.Renban, r.Whisper
    for rule in r.Arrow([(0, 0)], [(0, 0)]), *(line([(0, 0)]) for line in lines):
        layout = layout_of(rule)
        assert layout.marks or layout.underlay
