import io
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import kakuro_cp as kc
from kakuro_cp.drawing.shapes import Circle, Text
from kakuro_cp.generators.making import example_like
from kakuro_cp.printing.fonts import Fonts
from kakuro_cp.printing.pages import pages
from tests.samples import AMBIGUOUS, DATA, EXAMPLE, ROOT, SMALL, SUDOKU, Diagonal, cli

pytestmark = pytest.mark.filterwarnings("ignore:.*print-on-demand services")

SUITE = list(kc.load_all(ROOT / "benchmarks" / "puzzles" / "kakuro.txt"))
WIDE = next(puzzle for puzzle in SUITE if puzzle.cols == 22)


def read(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def texts(puzzles, **options):
    printed = read(kc.to_pdf(puzzles, book=True, **{"paper": "6x9"} | options))
    return [" ".join(page.extract_text().split()) for page in printed]


@pytest.fixture(scope="module")
def mixed():
    levels = "hard", "easy", "medium"
    made = [p for d in levels for p in kc.generate_many("sudoku", 3, difficulty=d, seed=1)]
    variants = [kc.generate(name, rows=6, seed=1) for name in ("killer", "jigsaw", "diagonal")]
    return [*made, *variants, kc.load(EXAMPLE), WIDE]


def test_two_commands_make_a_book(tmp_path):
    source, out = tmp_path / "a.txt", tmp_path / "a.pdf"
    levels = "--difficulty", "hard, easy", "--difficulty", "medium"
    assert cli("generate", "sudoku", *levels, "--count", 4, "-o", source).exit_code == 0
    graded = [kc.grade(puzzle).level for puzzle in kc.load_all(source)]
    assert graded == ["hard"] * 4 + ["easy"] * 4 + ["medium"] * 4
    options = "--book", "--paper", "6x9", "--author", "A. Setter"
    assert cli("render", source, *options, "-o", out).exit_code == 0

    printed = [" ".join(page.extract_text().split()) for page in read(out.read_bytes())]
    assert printed[0].startswith("Sudoku 12 puzzles, from easy to hard")
    assert printed[0].endswith("A. Setter") and len(printed) % 2 == 0
    sections = re.findall(r"(\w+) (Puzzles \d+ to \d+) (\d+)", printed[1])
    assert [section[:2] for section in sections] == [
        ("Easy", "Puzzles 1 to 4"),
        ("Medium", "Puzzles 5 to 8"),
        ("Hard", "Puzzles 9 to 12"),
    ]
    for level, span, page in sections:
        assert (printed[int(page) - 1], int(page) % 2) == (f"{level} {span}", 1)
    assert sum("Answers 1 to 8" in text for text in printed) == 1
    assert not re.search("seed|Combinations", "".join(printed))


@pytest.mark.parametrize("levels", ["easy,hrad", "easy,", "easy,hard"])
def test_every_level_is_checked_before_any_puzzle_is_made(levels):
    run = cli("generate", "sudoku", "--rows", 4, "--difficulty", levels)
    assert (run.exit_code, run.stdout) == (2, "")


def test_an_answer_has_the_number_of_its_puzzle():
    puzzles = [kc.generate("sudoku", difficulty=level, seed=2) for level in ("hard", "easy")]
    answers = next(text for text in texts(puzzles) if "Answers 1 to 2" in text).replace(" ", "")
    hard, easy = ("".join(map(str, sum(kc.solve(p).solution, ()))) for p in puzzles)
    assert f"{easy}1{hard}2" in answers


def test_the_table_has_every_combination():
    table = " ".join(text for text in texts(SMALL)[2:] if "Combinations" in text)
    expected = {"".join(c) for length in range(2, 10) for c in combinations("123456789", length)}
    assert expected <= set(re.findall(r"\d+", table))
    assert " 8 125, 134 9 126, 135, 234 " in table


def test_each_kind_has_its_rules_and_only_unshown_rules_stand_below_a_grid(mixed):
    whole = " ".join(texts(mixed))
    for kind in "Killer Sudoku", "Jigsaw Sudoku", "Diagonal Sudoku", "Kakuro":
        assert f" {kind} " in whole.partition("Puzzles 1 to")[2]
    assert whole.count("The digits in a cage differ") == 1
    assert whole.count("No digit combination appears twice") == 2


def test_examples_are_unique_and_the_cross_sum_suits_a_book_under_the_rule(mixed):
    for puzzle in mixed[-6:]:
        example = example_like(puzzle)
        assert (example.variant_name, kc.count(example)) == (puzzle.variant_name, 1)
        assert example.rows <= 6
    assert kc.count(kc.Kakuro(example.grid, unique_combinations=True)) == 1


def test_a_kind_that_cannot_be_generated_has_rules_without_an_example():
    class Named(kc.Kakuro):
        pass

    rules = texts(Named(kc.parse(SMALL).grid))[2]
    assert "add up to its clue" in rules and "example" not in rules


def test_french_has_no_english(mixed):
    whole = " ".join(texts(mixed, language="fr"))
    assert "Règles du jeu" in whole and "Solutions 1 à" in whole
    assert not re.findall(r"\b(?:the|and|to|of|puzzles?|cells|easy|hard|answers)\b", whole, re.I)


def test_only_black_ink_is_used(mixed):
    for page in read(kc.to_pdf(mixed, book=True)):
        operators = {operator for _, operator in page.get_contents().operations}
        assert not operators & {b"rg", b"RG", b"k", b"K", b"sc", b"SC"}
        assert b"Tj" not in operators or b"g" in operators


def corners(shape, ruler):
    if isinstance(shape, Circle):
        return [(shape.x + side * shape.radius, shape.y + side * shape.radius) for side in (-1, 1)]
    if not isinstance(shape, Text):
        return shape.points
    length = ruler(shape.text, shape.size, shape.bold)
    start = -length * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
    reach = [(start, -0.4 * shape.size), (start + length, 0.4 * shape.size)]
    turned = [(dy, -dx) for dx, dy in reach]
    return [(shape.x + dx, shape.y + dy) for dx, dy in (turned if shape.is_turned else reach)]


@pytest.mark.parametrize(
    ("paper", "margin", "font"),
    [("6x9", 36, None), ("5x8", 30, "VeraBd.ttf"), ("9x6", 36, None), ("a4", 45, None)],
)
def test_nothing_enters_the_mirrored_margins(mixed, paper, margin, font):
    ruler, title = Fonts(font).width, "WWW Wide words, and many of them " * 4
    puzzles = [puzzle.changed(title=title) for puzzle in mixed]
    book = pages(
        puzzles, None, paper, title, book=True, author=title[:60], language="fr", ruler=ruler
    )
    for number, page in enumerate(book, 1):
        left, right = (margin + 18, margin) if number % 2 else (margin, margin + 18)
        for x, y in (point for shape in page.shapes for point in corners(shape, ruler)):
            assert left - 0.01 <= x <= page.width - right + 0.01, number
            assert margin - 0.01 <= y <= page.height - margin + 0.01, number


def sizes_in(pdf):
    """The widths of the lines, and the sizes of the type."""
    widths, sizes = set(), set()
    for page in read(pdf):
        size = None
        for operands, operator in page.get_contents().operations:
            if operator == b"w":
                widths.add(float(operands[0]))
            elif operator == b"Tf":
                size = float(operands[1])
            elif operator == b"Tj":
                sizes.add(size)
    return widths, sizes


@pytest.mark.parametrize("options", [{}, {"per_page": 6}])
def test_lines_and_type_meet_a_printers_limits(mixed, options):
    puzzles = [kc.generate("killer", difficulty="easy", seed=1), *mixed[-6:]]
    widths, sizes = sizes_in(kc.to_pdf(puzzles, book=True, paper="6x9", **options))
    assert min(widths) >= 0.75 and min(sizes) >= 7


def test_the_borders_of_a_small_answer_stay_thicker_than_its_lines():
    book = pages([kc.parse(SUDOKU)], paper="6x9", book=True)
    answers = next(page for page in book[::-1] if page.shapes)
    widths = {shape.width for shape in answers.shapes if not isinstance(shape, Text)}
    assert max(widths) > 1.8 * min(widths)


def test_a_thin_book_and_a_large_grid_are_reported(tmp_path):
    options = "--book", "--paper", "5x7", "-o", tmp_path / "a.svg"
    run = cli("render", "-", *options, stdin=kc.dumps(WIDE))
    thin, large = run.stderr.splitlines()
    assert run.exit_code == 0 and re.match(
        r"warning: the book has \d+ pages, fewer than the 24", thin
    )
    assert re.match(r"warning: page \d+: a grid is too large for type of the 7 points", large)


def test_a_book_within_the_limits_has_no_warning(recwarn):
    puzzles = list(kc.generate_many("sudoku", 18, rows=6, difficulty="easy", seed=1, jobs=1))
    assert len(pages(puzzles, 1, "6x9", book=True)) >= 24 and not recwarn


def test_a_wide_grid_is_turned_to_keep_its_clues_legible(tmp_path):
    options = "--book", "--paper", "6x9", "-o", tmp_path / "a.svg"
    assert cli("render", "-", *options, stdin=kc.dumps(WIDE)).exit_code == 0
    clues = [node for node in ElementTree.parse(tmp_path / "a.svg").iter() if node.get("transform")]
    assert len(clues) == len(WIDE.runs)
    assert min(float(clue.get("font-size")) for clue in clues) >= 7


@pytest.mark.parametrize(
    ("second", "options", "words"),
    [
        (AMBIGUOUS, {}, "puzzle 2: the puzzle has several solutions"),
        (kc.Flea(4), {}, "puzzle 2: a book takes a grid puzzle"),
        (WIDE, {"paper": "3x4"}, "puzzle 2: .* choose a larger paper"),
        (SMALL, {"time_limit": 0}, "puzzle 1: the time limit"),
        (SMALL, {"title": "Long " * 2000}, "title is too long"),
    ],
)
def test_refusals(second, options, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.to_pdf([SUDOKU, second], book=True, **options)


def test_a_puzzle_unlike_the_rest_of_its_kind_states_the_difference():
    slanted, small = kc.generate(Diagonal, seed=1), kc.generate("sudoku", rows=6, seed=1)
    printed = texts([slanted, small, SUDOKU, kc.generate("sudoku", seed=1)], per_page=1)
    assert "from 1 to 9 once" in printed[2] and "from 1 to 6 once" not in printed[2]
    grids = " ".join(printed[3:])
    assert [grids.count(w) for w in ("all differ", "1 to 6 once", "1 to 9 once")] == [1, 1, 0]


def test_arrows_are_explained():
    puzzles = map(kc.load, sorted(DATA.glob("p10/unique-*.ent")))
    arrowed = next(p for p in puzzles if any(any(s[2:]) for row in p.grid for s in row if s))
    assert "An arrow points" in texts(arrowed)[2]
    assert ["An arrow" in text for text in texts([SMALL, arrowed])[2:]].index(True) > 3


def test_the_table_closes_up_rather_than_spill_onto_a_third_page():
    assert sum("Combinations" in text for text in texts(SMALL, paper="a5")[2:]) == 2


def test_a_book_and_a_booklet_take_loops_and_shading():
    loop = kc.parse("slitherlink\n2 2\n3 3\n- -")
    shading = kc.parse("nonogram\n2 2\n2\n1\n2\n1")
    printed = " ".join(texts([loop, shading]))
    assert "The lines form one loop" in printed and "Easy · Nonogram" in printed
    for options in {"book": True}, {"answers": True, "per_page": 2}:
        answers = [page for page in pages([shading], **options) if page.shapes][-1]
        assert sum(getattr(shape, "fill", None) is not None for shape in answers.shapes) >= 3
    assert "1. Easy" in read(kc.to_pdf(loop))[0].extract_text()
