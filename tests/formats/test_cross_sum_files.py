import io
import json

import pytest

import kakuro_cp as kc
from kakuro_cp.formats.kakuro.grid import from_cells
from kakuro_cp.formats.reading import ReadOptions
from tests.samples import DATA, SMALL, SUDOKU, nine_lines

FOLDER = DATA / "reported" / "kakuro"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
GRID = EXPECTED["kakuro-dash-block.kkr"]["text"].removeprefix("kakuro\n")
READ = [name for name, entry in EXPECTED.items() if entry["must"] == "read" and ".json" not in name]


def respelt(white, block, between=" "):
    symbols = {".": white, "#": block}
    rows = [[symbols.get(cell, cell) for cell in row.split()] for row in GRID.splitlines()]
    return "".join(between.join(row) + "\n" for row in rows)


def refusal(text):
    with pytest.raises(kc.PuzzleError) as error:
        kc.parse(text)
    return str(error.value)


@pytest.mark.parametrize("name", [*READ, "kakuro-colon-clues.txt"])
def test_other_peoples_dialects_are_read_alone_and_in_collections(name):
    puzzle = kc.parse(EXPECTED[name]["text"])
    assert kc.load(FOLDER / name) == puzzle
    twice = b"\n".join([(FOLDER / name).read_bytes()] * 2)
    assert list(kc.load_all(io.BytesIO(twice))) == [puzzle] * 2


@pytest.mark.parametrize("name", [n for n, entry in EXPECTED.items() if entry["must"] != "read"])
def test_a_strange_file_is_neither_misread_nor_blamed_on_sudoku(name):
    try:
        assert kc.load(FOLDER / name) == kc.parse(EXPECTED[name]["text"])
    except kc.PuzzleError as error:
        assert "Sudoku" not in error.cause and "the row has" not in error.cause


def test_a_list_of_cell_strings():
    name = "kakuro-list-of-strings.json"
    rows = json.loads((FOLDER / name).read_text())
    assert from_cells(rows, ReadOptions()) == kc.parse(EXPECTED[name]["text"])
    rows[2][3] = "?"
    with pytest.raises(kc.PuzzleError, match=r"row 3, cell 4, '\?'"):
        from_cells(rows, ReadOptions())


@pytest.mark.parametrize("between", [" ", ",", "\t", " | "])
@pytest.mark.parametrize("block", ["#", "-", ".", "0", "*", "X", "XXX", "-1", "■", "black"])
@pytest.mark.parametrize("white", [".", "0", "_", "-", "x", "?", "white"])
def test_the_clues_show_which_symbol_is_white(white, block, between):
    if white != block:
        assert kc.parse(respelt(white, block, between)) == kc.parse(GRID)


def test_an_empty_spreadsheet_cell_may_be_the_block():
    assert kc.parse(respelt("0", "", ";")) == kc.parse(GRID)


def test_usual_white_symbols_may_be_mixed():
    assert kc.parse("# 4\\ 6\\\n\\3 . _\n\\7 . 0") == kc.parse(SMALL)


@pytest.mark.parametrize(("white", "block"), [(".", "#"), (".", "-"), ("W", "N"), ("0", "\\")])
def test_a_stray_symbol_in_any_cell_is_named(white, block):
    rows = [row.split() for row in respelt(white, block).splitlines()]
    for row, line in enumerate(rows):
        for col in range(not row, len(line)):
            damaged = [*rows[:row], [*line[:col], "?", *line[col + 1 :]], *rows[row + 1 :]]
            message = refusal("\n".join(map(" ".join, damaged)))
            assert f"line {row + 1}:" in message and f"cell {col + 1}, '?'" in message


def test_a_mark_in_place_of_a_sum_is_not_an_absent_side():
    assert "line 2: cell 2" in refusal(GRID.replace("24\\8", "24\\B"))


def test_clues_in_the_other_order_are_named():
    assert "across\\down order" in refusal((FOLDER / "kakuro-across-down.txt").read_text())


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ((FOLDER / "row-dropped.txt").read_text(), 1),
        ("#4\\ 6\\\n\\3 . .\n\\7 . .", 1),
        ("# 4: 6:\n\\3 . .\n\\7 . .", 1),
        (GRID.replace("\\21", "|21"), 6),
        (GRID.replace("\\21", "2l"), 6),
        (GRID.replace("24\\8", "24|8").replace("29\\ 23\\", "29| 23|"), 2),
    ],
)
def test_a_damaged_row_is_not_a_comment(text, line):
    assert f"line {line}:" in refusal(text)


@pytest.mark.parametrize("comment", ["# 2026-01-02", "# 12 x 14", "# page 3", "# ------"])
def test_comments_stay_comments(comment):
    assert kc.parse(f"{comment}\n{SMALL}{comment}\n") == kc.parse(SMALL)


def test_a_size_line_must_match():
    assert "line 1: the size is given as 4x3, but the grid is 3x3" in refusal("4 3\n" + SMALL)


def test_a_markdown_table():
    text = "| # | 4\\ | 6\\ |\n|---|:-:|---|\n| \\3 | | |\n| \\7 | | |\n"
    assert kc.parse(text) == kc.parse(SMALL)


@pytest.mark.parametrize("first", ["sudoku windoku", "sudoku X", "kakuro products", "kakuro,gaps,"])
def test_a_kind_and_one_word_is_an_option(first):
    body = SMALL if "kakuro" in first else nine_lines(SUDOKU)
    assert "line 1: unknown option" in refusal(f"{first}\n{body}")


@pytest.mark.parametrize(
    "title",
    ["kakuro 12", "kakuro #3", "kakuro 3x3", "kakuro Hard", "Kakuro Monday", "kakuro du jour"],
)
def test_other_first_lines_are_titles(title):
    assert kc.parse(f"{title}\n{SMALL}").title == title


def test_a_tables_heading_is_no_option():
    assert kc.parse(f"sudoku,rating\n{SUDOKU},2.3") == kc.parse(SUDOKU)


def test_the_short_cut_for_plain_text_agrees_with_the_reader():
    def outcome(read, source):
        try:
            return read(source).grid
        except kc.PuzzleError as error:
            return str(error)

    for place in range(len(GRID)):
        for character in "0#.\\ \n":
            text = GRID[:place] + character + GRID[place + 1 :]
            assert outcome(kc.parse, text) == outcome(kc.load, io.BytesIO(text.encode()))
