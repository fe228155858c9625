import io
import sys
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import kakuro_cp as kc
from tests.samples import AMBIGUOUS, CLASH, DATA, EXAMPLE, ROOT, SMALL, SUDOKU, cli

MARKUP = "</script><b>&"
SUITE = ROOT / "benchmarks" / "puzzles" / "kakuro.txt"


def pages(puzzles, **options):
    return PdfReader(io.BytesIO(kc.to_pdf(puzzles, **options))).pages


@pytest.mark.parametrize(("per_page", "count"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_answers_have_pages_of_their_own(per_page, count):
    texts = [p.extract_text() for p in pages([SUDOKU] * 7, per_page=per_page, answers=True)]
    assert ["Answers" in text for text in texts] == [False] * count + [True] * count
    level = kc.grade(SUDOKU).level.capitalize()
    assert f"7. {level}" in texts[count - 1] and f"7. {level}" in texts[-1]


def test_paper_and_vectors():
    (a4,), (letter,) = pages(SMALL), pages(SMALL, paper="Letter")
    assert (round(a4.mediabox.width), round(letter.mediabox.width)) == (595, 612)
    assert not a4.images


def test_labels_say_what_is_known():
    text = pages([EXAMPLE, AMBIGUOUS, CLASH, kc.Flea(4)], per_page=4)[0].extract_text()
    for words in ("No digit combination appears twice", "2. Several solutions", "3. No solution"):
        assert text.count(words) == 1


def test_wide_grids_and_arrows_keep_legible_clues():
    wide = [puzzle for puzzle in kc.load_all(SUITE) if puzzle.cols == 22][:3]
    wide += sorted(DATA.glob("p10/unique-*.ent"))
    sizes = []
    for page in pages(wide, per_page=6):
        page.extract_text(
            visitor_text=lambda text, *state: sizes.extend([state[-1]] * len(text.split()))
        )
    assert len(sizes) > 300 and min(sizes) >= 6


@pytest.mark.parametrize("title", [MARKUP, "Grilles d'été (1) \\", "Erdős, Łódź", "Задачи Σ"])
def test_a_title_stays_text(title, tmp_path):
    assert title in pages(SMALL, title=title)[0].extract_text()
    assert cli("render", EXAMPLE, "--title", title, "-o", tmp_path / "a.svg").exit_code == 0
    assert title in [node.text for node in ElementTree.parse(tmp_path / "a.svg").iter()]


def test_accents_typed_apart_are_joined():
    assert "été" in pages(SMALL, title="e\u0301te\u0301")[0].extract_text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"title": "数独"}, "no font at hand has the '数'"),
        ({"title": "שלום"}, "backwards"),
        ({"font": EXAMPLE}, "TrueType"),
        ({"per_page": 3}, "choose from 1, 2, 4, 6"),
        ({"paper": "a3"}, "choose from a4, a5, letter, or give a width"),
        ({"paper": "148x210"}, "add mm or cm"),
        ({"paper": "0x9in"}, "must be 3 to 40 inches"),
        ({"language": "de"}, "'en' or 'fr'"),
        ({"author": "A. Setter"}, "only a book"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.to_pdf(SMALL, **options)


def test_a_missing_extra_is_named_and_no_file_is_touched(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    (out := tmp_path / "a.pdf").write_text("old")
    run = cli("render", EXAMPLE, "-o", out)
    assert (run.exit_code, out.read_text()) == (2, "old")
    assert "pip install '.[print]'" in run.stderr


def test_one_puzzle_as_svg_is_cut_to_size(tmp_path):
    assert cli("render", "-", "-o", tmp_path / "a.svg", stdin=SMALL).exit_code == 0
    picture = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert float(picture.get("height")) < 200 and "1. Easy" in picture.itertext()


def test_free_lines_are_stated_and_an_unprintable_title_is_placed():
    free = kc.Kakuro([[1, 0]], free_lines=True, title="カックロ")
    assert "Unclued lines may repeat digits." in kc.to_svg(free)
    with pytest.raises(kc.PuzzleError, match="the title of puzzle 2"):
        kc.to_pdf([SMALL, free], title=None)


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("6x9", (432, 648)),
        ('8.5" × 11"', (612, 792)),
        ("9 X 6 in", (648, 432)),
        ("148x210mm", (420, 595)),
        ("14,8cm x 21cm", (420, 595)),
        ("A5", (420, 595)),
    ],
)
def test_any_trim_size(paper, size):
    (page,) = pages(SMALL, paper=paper)
    for box in page.mediabox, page.trimbox:
        assert (round(box.width), round(box.height)) == size


def test_a_seed_is_no_caption_but_a_setters_title_is():
    made = kc.generate("sudoku", rows=4, seed=7)
    text = pages([made, made.changed(title="Seed cake")], per_page=2)[0].extract_text()
    assert made.title == "seed 7" and "seed" not in text and "Seed cake" in text


def test_a_booklet_in_french():
    question, answer = pages([EXAMPLE, CLASH], per_page=2, answers=True, language="fr")
    assert "Aucune combinaison" in question.extract_text()
    assert {"Solutions", "2. Aucune solution"} <= {*answer.extract_text().splitlines()}


@pytest.mark.parametrize("book", [False, True])
@pytest.mark.parametrize(("font", "family"), [(None, "DejaVuSans"), ("VeraIt.ttf", "Oblique")])
@pytest.mark.filterwarnings("ignore:the book has")
def test_every_font_is_embedded_and_ones_own_sets_all_the_text(book, font, family):
    printed = pages([EXAMPLE, SUDOKU], title="Été", answers=True, book=book, font=font)
    fonts = [each.get_object() for p in printed for each in p["/Resources"]["/Font"].values()]
    assert fonts and all("/FontFile2" in each["/FontDescriptor"] for each in fonts)
    assert all(family in each["/BaseFont"] for each in fonts)
