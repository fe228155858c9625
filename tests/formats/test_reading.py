import io
import json
from itertools import islice

import pytest

import kakuro_cp as kc
from kakuro_cp.shared import limits
from tests.samples import DATA, EXAMPLE, SMALL, SUDOKU, nine_lines, text_example

B = kc.Block
KAKURO = kc.Kakuro([[B(), B(4), B(6)], [B(0, 3), 0, 0], [B(0, 7), 0, 0]])
GRID = kc.Sudoku([[int(c) if c != "." else 0 for c in row] for row in nine_lines(SUDOKU).split()])
ANSWER = kc.dumps(GRID, "line", kc.solve(GRID).solution).strip()
ZEROS = SUDOKU.replace(".", "0")
PYCSP3 = [[(-1, -1), (-1, 4), (-1, 6)], [(3, -1), (0, 0), (0, 0)], [(7, -1), (0, 0), (0, 0)]]


def framed(rule, blank="."):
    rows = nine_lines(SUDOKU, blank=blank).split()
    rows = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in rows]
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])


@pytest.mark.parametrize(
    "text",
    [
        SMALL,
        "kakuro\n" + SMALL,
        "Kakuro du 3/10\n\n" + SMALL,
        "# from page 3\n#\n\\ 4\\ 6\\\n\\3 ___ _\n# halfway\n\\7 __ __",
        "# a comment, with a comma\nx,4\\,6\\\n\\3,0,0\n\\7,0,0",
        "# 4\\0 6\\0\n0\\3 - -\n0\\7 - -",
        "# 4/ 6/\n/3 . .\n/7 . .",
        "Titre;;\n;;\nX;4\\;6\\\n\\3;;\n\\7;;\n;;\n",
        ",#,4\\,6\\,\n,\\3,,,\n,\\7,,,",
        '"#","4\\","6\\"\n"\\3","",""\n"\\7","",""',
        "#\t4\\\t6\\\n\\3\t\t\n\\7\t\t",
        "\t# 4\\ 6\\\n\t\\3 . .\n\t\\7 . .",
        SMALL.replace(" ", "\xa0"),
        SMALL.replace("\n", "\n\n"),
        SMALL.replace("\n", "\r"),
        "3 3\n- 4, 6,\n,3 0 0\n,7 0 0",
        json.dumps([row.split() for row in SMALL.splitlines()], indent=1),
        json.dumps({"grid": [["X", "4\\", "6\\"], ["\\3", 0, 0], ["\\7", 0, 0]]}),
        "https://puzz.link/p?kakuro/2/2/n4637",
        "see http://pzv.jp/p.html?kakuro/2/2/n4637 today",
        "pzprv3\nkakuro\n2\n2\n-1 4 6\n3 . .\n7 . .\n1 2\n0 0",
        json.dumps({"clues": [[{"x": x, "y": y} for x, y in row] for row in PYCSP3]}, indent=1),
    ],
)
def test_cross_sum_dialects(text):
    assert kc.parse(text) == KAKURO


@pytest.mark.parametrize(
    "text",
    [
        *(SUDOKU.replace(".", blank) for blank in ".0_*-X"),
        f"00a1b2c3d4e5 {ZEROS}  1.2",
        f"Hard ones\n#!comment\n{SUDOKU},label;x,12 # easy",
        f"QUIZZES,solutions\n{ZEROS},{ANSWER},",
        f"solution,puzzle\n{ANSWER},{ZEROS}",
        f"{SUDOKU}:1:{ANSWER}",
        " ".join(ZEROS),
        nine_lines(SUDOKU),
        "sudoku\n" + nine_lines(SUDOKU),
        "Grid 01\n" + nine_lines(ZEROS),
        "2026-01-02\n" + nine_lines(SUDOKU),
        "SUDOKU NUMBER ONE\n" + nine_lines(SUDOKU),
        "9 9\n" + nine_lines(SUDOKU, " ", "-"),
        f"#D 27/08/2009\n[Puzzle]\n{nine_lines(SUDOKU)}[State]\n{nine_lines(ANSWER)}",
        framed("-----------") + "\n\nI388\nE78007",
        framed("---+---+---", "-"),
        framed("---------"),
        framed("", "X"),
        "Titre;;;;;;;;\n" + nine_lines(SUDOKU, ";", ""),
        nine_lines(SUDOKU, "\t", ""),
        nine_lines(SUDOKU, ", ", "0"),
        nine_lines(SUDOKU, ",", "").replace("5", "5.0"),
        nine_lines(SUDOKU, ";", "").replace("5", "5,0"),
        "".join(f"|{row}|\n" for row in nine_lines(SUDOKU, "|", " ").splitlines()),
        json.dumps(GRID.grid),
        f"<?xml version='1.0'?>\n<opensudoku><game data='{ZEROS}'/></opensudoku>",
    ],
)
def test_sudoku_dialects(text):
    assert kc.parse(text) == GRID


def test_a_row_of_only_separators_is_an_empty_row():
    puzzle = kc.parse(nine_lines("." * 9 + SUDOKU[9:72] + "." * 9, ";", ""))
    assert puzzle.grid == ((0,) * 9, *GRID.grid[1:8], (0,) * 9)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_encodings_keep_the_title(encoding):
    text = "Grille d'été n°1;;\r\nx;4\\;6\\\r\n\\3;;\r\n\\7;;\r\n"
    puzzle = kc.load(io.BytesIO(text.encode(encoding)))
    assert (puzzle, puzzle.title) == (KAKURO, "Grille d'été n°1")


@pytest.mark.parametrize("alphabet", ["0123456789ABCDEF", "123456789ABCDEFG", "ABCDEFGHIJKLMNOP"])
def test_large_grids_count_from_one_and_answer_in_their_alphabet(alphabet):
    puzzle = kc.parse(alphabet + ("\n" + "." * 16) * 15)
    assert puzzle.grid[0] == tuple(range(1, 17))
    assert kc.dumps(puzzle, "sdk", kc.solve(puzzle).solution).startswith(alphabet + "\n")


def test_an_unclear_alphabet_is_not_guessed():
    text = "12AB" + "." * 12 + ("\n" + "." * 16) * 15
    with pytest.raises(kc.PuzzleError, match="'sudoku 0-F' or 'sudoku 1-G'"):
        kc.parse(text)
    assert kc.parse("sudoku 0-F\n" + text).grid[0][:4] == (2, 3, 11, 12)


def test_other_kinds():
    views = kc.BarViews([2, 0, 3, 1], [1, 1, 2, 3])
    assert (
        kc.parse("4 4\n2 0 3 1\n1 1 2 3") == kc.parse("bar-views\n4 4\n2 0 3 1\n1 1 2 3") == views
    )
    assert kc.parse("flea 5 max-length=9") == kc.Flea(5, 9)
    assert kc.parse("5", kind="flea") == kc.Flea(5)


def test_p10_with_blank_lines_a_title_and_no_rule():
    text = "Grille 1\n" + EXAMPLE.read_text().replace("\n", "\r\n\r\n")
    assert kc.parse(text) == kc.load(EXAMPLE) != text_example()
    assert kc.parse(text).unique_combinations


def test_the_caller_overrides_the_rule():
    ruled = "kakuro unique-combinations\n" + SMALL
    assert kc.parse(ruled) == kc.parse(SMALL, unique_combinations=True) != KAKURO
    assert kc.parse(ruled, unique_combinations=False) == KAKURO


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("hello there", "line 1: found no puzzle"),
        ("kakuro", "line 1: no puzzle follows"),
        ("# 4\\ 6\\\n\\3 . .\n\\7 .", "line 3: the row has 2 cells, but 3"),
        ("# 4\\ 6\\\n\\3 . ?\n\\7 . .", "line 2: cell 3, '\\?'"),
        ("# 4\\ 6x\\\n\\3 . .\n\\7 . .", "line 1: cell 3"),
        ("# 4\\ 6\\\n\\3 . .\noops a row\n\\7 . .", "line 3"),
        (
            "\n# 4\\ 6\\\n\\3 . \\2\n\\7 . .",
            "line 2: the clue 6 at r1c3 has no run|line 3: the clue 2",
        ),
        ("kakuro unique-combination\n" + SMALL, "line 1: unknown option"),
        ("Kakuro unique combinations\n" + SMALL, "line 1: unknown option"),
        (SUDOKU[:80], "line 1: the Sudoku has 80 characters, but 81"),
        (f"{ZEROS[:80]},{ANSWER}", "line 1: the Sudoku has 80 characters"),
        ("?" + SUDOKU[1:80] + "k", "line 1: 'k' at r9c9"),
        (nine_lines(SUDOKU)[:-10], "line 1: the Sudoku has 8 rows, but 9"),
        (nine_lines(SUDOKU)[:-2], "line 9: the row has 8 cells, but 9"),
        (nine_lines(SUDOKU) + "123456789", "10 rows"),
        (f"{SUDOKU}\n{SUDOKU}", "more than one puzzle"),
        (
            (DATA / "p10" / "merged-lines.txt").read_text(),
            "found 47 cells, but a p10 puzzle has 80",
        ),
        (EXAMPLE.read_text().replace("2 0 0", "3 0 0", 1), "line 1: F must be 0, 1 or 2"),
        ("https://puzz.link/p?kakuro/999999/999999/k", "999999x999999.*500x500"),
        ("https://puzz.link/p?sudoku/999999/999999/k", "999999x999999"),
        ("https://puzz.link/p?kakuro/2/2/n463", "cut short"),
        ("https://puzz.link/p?kouchoku/2/2/n", "for kouchoku"),
        ("999999 999999\n- 4, 6,\n,3 0 0", "line 1: .*500x500"),
        ("pzprv3\nkakuro\n999999\n9", "500x500"),
        ("bar-views\n3000 1\n1\n1", "line 2: the limit for bar views is 2,000"),
        ("bar-views\n2 2\n1 2\n2", "line 4: the side view has 1 height, but 2"),
        ("flea 65", "line 1: the modulus must be from 1 to 64"),
        ('{"version": 2, "kind": "flea"}', "needs a newer"),
        ('{"version": 1,\n"kind" "flea"}', "line 2: invalid JSON"),
        ('{"version": 1, "kind": "flea", "modulos": 3}', "unknown field 'modulos'"),
        ("[" * 100_000, "nested more than 20"),
        ("<opensudoku>" * 100, "nested more than 20"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>\n<opensudoku/>', "line 1: XML entity declarations"),
        (str(EXAMPLE), "like a file's name"),
    ],
    ids=lambda value: value[:30].replace("/", " "),
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.parse(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "sudoku"}, "no sudoku puzzle|line"),
        ({"format": "p10"}, "found no puzzle in the p10 format"),
        ({"kind": "chess"}, "unknown kind"),
        ({"format": "pdf"}, "unknown format"),
    ],
)
def test_a_named_kind_or_format_is_binding(options, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.parse(SMALL, **options)


def test_oversized_text_is_refused():
    with pytest.raises(kc.PuzzleError, match="line 1: the line is longer"):
        kc.parse("1" * (limits.MAX_LINE_CHARS + 1))
    with pytest.raises(kc.PuzzleError, match="a single puzzle may take"):
        kc.parse(("# " + "z" * 1_000_000 + "\n") * 17)


def test_files_that_are_not_puzzles(tmp_path):
    (tmp_path / "grid.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    for name, message in (("grid.txt", "a PNG picture"), ("", "a folder"), ("gone", "No such")):
        with pytest.raises(kc.PuzzleError, match=message) as error:
            kc.load(tmp_path / name)
        assert str(tmp_path / name) in str(error.value)


def test_a_malformed_puzzle_need_not_end_a_collection(tmp_path):
    (path := tmp_path / "list").write_text(f"{SUDOKU}\n{SUDOKU[:70]}\nwhat?\n{SUDOKU}\n")
    errors = []
    assert list(kc.load_all(path, on_error=errors.append)) == [GRID, GRID]
    assert [(error.source, error.line) for error in errors] == [(str(path), 2), (str(path), 3)]
    with pytest.raises(kc.PuzzleError, match="line 2"):
        list(kc.load_all(path))


def test_a_short_grid_does_not_borrow_rows_from_the_next():
    text = "\n".join([nine_lines(SUDOKU)[:-10], nine_lines(SUDOKU), nine_lines(SUDOKU)])
    errors = []
    assert list(kc.load_all(io.BytesIO(text.encode()), on_error=errors.append)) == [GRID, GRID]
    assert [error.line for error in errors] == [1]


@pytest.mark.parametrize("format", ["line", "sdk", "text", "json", "puzzlink"])
def test_load_all_streams(format):
    record = (kc.dumps(GRID, format) + "\n").encode()

    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[: len(record)] = record
            return len(record)

    assert list(islice(kc.load_all(Endless()), 3)) == [GRID] * 3


def test_a_grid_pasted_with_its_markdown_fence():
    assert kc.parse(f"```text\n{SMALL}```\n") == kc.parse(SMALL)
    assert kc.parse(f"```\n{nine_lines(SUDOKU)}```\n") == kc.parse(SUDOKU)


@pytest.mark.parametrize("word", ["NaN", "#REF!"])
def test_a_spreadsheet_error_in_a_cell_is_named(word):
    text = nine_lines(SUDOKU, ",", "0").replace("9,2", f"9,{word}")
    with pytest.raises(kc.PuzzleError, match=f"line 1: '{word[:3]}.* at r1c5"):
        kc.parse(text)


@pytest.mark.parametrize("space", ["\x1c", "\x1f", "\u1680", "\u2003"])
def test_a_line_of_any_kind_of_space_is_blank(space):
    assert kc.parse(f"{SMALL}{space}\n") == kc.parse(SMALL)


def test_a_sparse_spreadsheet_sudoku_is_not_bar_views():
    assert kc.parse("2,3,,\n1,4,,\n3,2,1,\n,,,\n").grid[2] == (3, 2, 1, 0)
    assert kc.parse("2,4,,\n1,4,,\n3,2,1,4\n") == kc.BarViews([1, 4], [3, 2, 1, 4])


@pytest.mark.parametrize(
    ("upper", "lower", "line"),
    [
        (SMALL, kc.dumps(GRID, "fpuzzles"), 1),
        (nine_lines(SUDOKU), kc.dumps(KAKURO, "puzzlink"), 1),
        (kc.dumps(GRID, "csv"), ANSWER, 1),
        (kc.dumps(KAKURO, "puzzlekit"), SUDOKU, 1),
        ("flea 4", kc.dumps(GRID, "json"), 1),
        (kc.dumps(GRID), kc.dumps(KAKURO, "json"), 12),
        (kc.dumps(KAKURO), kc.dumps(GRID, "fpuzzles"), 6),
    ],
)
def test_a_puzzle_in_a_second_format_is_not_skipped_as_prose(upper, lower, line):
    with pytest.raises(kc.PuzzleError, match=f"line {line}: this puzzle is in another format"):
        kc.parse(f"{upper.strip()}\n\n{lower}")


def test_a_grid_may_have_its_own_link_below_it():
    assert kc.parse(f"{SMALL}\n{kc.dumps(KAKURO, 'puzzlink')}") == KAKURO


@pytest.mark.parametrize("format", ["puzzlekit", "pzprv3"])
def test_each_record_keeps_its_title(format):
    record = kc.dumps(KAKURO, format)
    text = f"# title: one\n{record}# title: two\n{record}Three\n{record}{record}"
    titles = [puzzle.title for puzzle in kc.load_all(io.BytesIO(text.encode()))]
    assert titles == ["one", "two", "Three", ""]
