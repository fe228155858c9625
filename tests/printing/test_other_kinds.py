import io
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import kakuro_cp as kc
from kakuro_cp.drawing import Circle, Polyline
from kakuro_cp.drawing.highlights import FAULT, FOCUS
from kakuro_cp.model import AllDifferent, Clause, DistinctSum, Linear, domain, equals
from tests.samples import CLASH, EXAMPLE, SUDOKU, python

EMPTY = [0] * 16


def with_model(change, base=kc.Sudoku):
    class Variant(base):
        def model(self):
            return change(super().model())

    return Variant


def adding(*constraints, base=kc.Sudoku):
    return with_model(lambda m: replace(m, constraints=[*m.constraints, *constraints]), base)


def pdf_page(puzzle):
    return PdfReader(io.BytesIO(kc.to_pdf(puzzle))).pages[0]


@pytest.mark.parametrize(
    ("constraints", "rule"),
    [
        ([AllDifferent([0, 5, 10], "diagonal")], "Diagonal: r1c1, r2c2 and r3c3 all differ."),
        ([DistinctSum([0, 1], 3, "cage")], "Cage: r1c1 and r1c2 all differ and add up to 3."),
        ([Linear([(-1, 0), (2, 1)], 1, 99, "")], "2 × r1c2 - r1c1 is at least 1."),
        ([Clause([equals(0, 1)], "r1c1 is 1")], "r1c1 is 1."),
        ([AllDifferent(p, "no twins") for p in combinations(range(6), 2)], "No twins."),
    ],
)
def test_the_rule_of_a_subclass_is_printed(constraints, rule):
    puzzle = adding(*constraints)(EMPTY)
    assert puzzle.full_layout().extra_rules == [rule]
    for picture in (kc.to_svg(puzzle), puzzle._repr_svg_()):
        assert rule in " ".join("".join(ElementTree.fromstring(picture).itertext()).split())
    assert rule in pdf_page(puzzle).extract_text()


def test_narrower_domains_are_stated():
    even = with_model(lambda m: replace(m, domains=[*[domain([2, 4])] * 2, *m.domains[2:]]))
    assert even(EMPTY).full_layout().extra_rules == ["r1c1 and r1c2 can hold only 2 or 4."]


def test_a_subclass_of_any_kind_keeps_its_rule():
    flea = adding(Clause([equals(0, 1)], "the first try is 1"), base=kc.Flea)(3)
    assert "The first try is 1." in kc.to_svg(flea)
    puzzle = kc.load(EXAMPLE)
    same = with_model(lambda model: model, kc.Kakuro)(puzzle.grid, unique_combinations=True)
    assert same.full_layout() == puzzle.layout()


class OnlyChecked(kc.Sudoku):
    def check(self, solution):
        return []


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (OnlyChecked, "its model adds no rule"),
        (with_model(lambda m: replace(m, constraints=m.constraints[:8])), "leaves out a rule"),
        (adding(Clause([equals(0, 1)], "")), "no label"),
        (adding(*(AllDifferent(p, p) for p in combinations(range(16), 2))), "too many"),
    ],
)
def test_a_rule_that_cannot_be_stated_is_refused(kind, words):
    assert kind(EMPTY)._repr_svg_() is None
    for service in (kc.to_svg, kc.to_pdf):
        with pytest.raises(kc.PuzzleError, match=words):
            service(kind(EMPTY))


def test_a_subclass_with_a_layout_of_its_own_is_drawn_by_it():
    class Marked(adding(AllDifferent([0, 15], "corners"))):
        def layout(self):
            marks = [Circle(0.5, 0.5, 0.4, "#dddddd"), Polyline([(0, 0), (4, 4)], dash=0.1)]
            return replace(super().layout(), marks=marks, extra_rules=["The corners differ."])

    puzzle = Marked(EMPTY)
    assert puzzle.full_layout().extra_rules == ["The corners differ."]
    assert "<circle" in kc.to_svg(puzzle) and "<polyline" in kc.to_svg(puzzle)
    operations = pdf_page(puzzle).get_contents().operations
    assert [operator for _, operator in operations].count(b"c") == 4
    assert sum(operator == b"d" and bool(operands[0]) for operands, operator in operations) == 1


def test_a_hint_and_a_diagnosis_mark_their_cells():
    assert kc.to_svg(kc.hint(SUDOKU)).count(FOCUS) == 1
    picture = kc.diagnose(CLASH)._repr_svg_()
    assert picture.count(FAULT) == 2


def test_solving_loads_no_drawing_code():
    script = (
        f"import sys, kakuro_cp as kc, kakuro_cp.cli; kc.solve(kc.load({str(EXAMPLE)!r}));"
        "print([name for name in sys.modules if '.drawing.' in name or '.render' in name])"
    )
    assert python("-c", script).stdout == "['kakuro_cp.drawing.layout']\n"
