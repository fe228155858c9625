import io
import json

import pytest

import kakuro_cp as kc
from tests.samples import DATA, SUDOKU, nine_lines

REPORTED = DATA / "reported" / "sudoku"
EXPECTED = json.loads((REPORTED / "expected.json").read_text())
GRID = kc.parse(SUDOKU)
ROWS = [list(row) for row in GRID.grid]
ZEROS = SUDOKU.replace(".", "0")
ANSWER = kc.dumps(GRID, "line", kc.solve(GRID).solution).strip()
SHEET = nine_lines(SUDOKU, ",", "")


def entries(text):
    """Each puzzle of a collection, with None for an error."""
    found = []
    for puzzle in kc.load_all(io.BytesIO(text.encode()), on_error=lambda _: found.append(None)):
        found.append(puzzle)
    return found


def boxes(size, height, width):
    span = range(size)
    return tuple(tuple(r // height * height + c // width for c in span) for r in span)


def assert_as_expected(path, entry):
    if entry["must"] == "read":
        assert kc.load(path) == kc.parse(entry["text"]), path.name
        return
    try:
        puzzle = kc.load(path)
    except kc.PuzzleError as error:
        assert "is no Sudoku" not in str(error), path.name
    else:
        if "tall-boxes" in path.name:
            assert puzzle.regions == boxes(6, 3, 2)
            return
        assert entry["text"] and puzzle == kc.parse(entry["text"]), path.name


@pytest.mark.parametrize("name", EXPECTED)
def test_reported_sudoku_are_read_or_refused(name):
    assert_as_expected(REPORTED / name, EXPECTED[name])


@pytest.mark.corpus
def test_no_reported_file_is_misread(corpus):
    for name, entry in json.loads((corpus / "reported" / "expected.json").read_text()).items():
        assert_as_expected(corpus / "reported" / name, entry)


def markdown(rule, blank=" ", header=None):
    rows = [f"| {row} |" for row in nine_lines(SUDOKU, " | ", blank).splitlines()]
    rows = [f"|{'|'.join(header)}|", *rows] if header else rows
    return "\n".join([rows[0], f"|{rule}" * 9 + "|", *rows[1:]])


def labelled(top, side, separator):
    rows = [separator.join([label, *map(str, row)]) for label, row in zip(side, ROWS)]
    return "\n".join([separator.join(["", *top]), *rows] if top else rows)


def saved_game(version, notes):
    cells = (f"{c}|{notes}|0|" if c != "." else f"{a}|{notes}|1|" for c, a in zip(SUDOKU, ANSWER))
    return f'<opensudoku><game data="version: {version}&#10;{"".join(cells)}"/></opensudoku>'


@pytest.mark.parametrize(
    "text",
    [
        *(markdown(rule) for rule in ("-", "--", " --- ", ":-", "-:", ":-:", " :---: ")),
        markdown("-", "-"),
        markdown("---", header="123456789"),
        markdown("---", header="ABCDEFGHI"),
        markdown("---", header=" " * 9),
        labelled("012345678", "012345678", "  "),
        labelled("012345678", "012345678", ","),
        labelled("123456789", "ABCDEFGHJ", " "),
        labelled("ABCDEFGHI", "123456789", "\t"),
        labelled("", "012345678", ","),
        "0,1,2,3,4,5,6,7,8\n" + nine_lines(ZEROS, ","),
        f"grid = {ROWS}",
        f"grid = {GRID.grid}",
        f"grid = np.array({ROWS}, dtype=int)".replace("], ", "],\n"),
        "board: list[list[int]] = [\n" + "".join(f"    {row},  # row\n" for row in ROWS) + "]\n",
        f"board = {[list(row) for row in nine_lines(SUDOKU).split()]}".replace("], ", "],\n"),
        f"board = {ROWS}".replace("0", "None"),
        f"int g[9][9] = {ROWS};".replace("], [", "},\n{").replace("[[", "{{").replace("]]", "}}"),
        f"puzzle = [\n{nine_lines(SUDOKU).split()}\n]".replace(", ", ",\n"),
        str(ROWS).replace("], ", "]\n").replace(",", ""),
        f"array({ROWS})".replace("], ", "],\n"),
        "[\n" + "".join(f"    {row},\n" for row in ROWS) + "]",
        f"example.org/play/{ZEROS}",
        f"sudoku://{ZEROS}",
        f"Try https://example.org/play?d=3&s={SUDOKU}&lang=en today",
        f"https://example.org/?p={ZEROS}&solution={ANSWER}",
        f"{SUDOKU} https://example.org/killer/12",
        f":0000:x:+{ANSWER[0]}{SUDOKU[1:80]}+{ANSWER[80]}:123 456::",
        json.dumps({"id": 3, "Puzzle": ZEROS, "solution": ANSWER, "clues": 22}),
        json.dumps({"board": [[d or None for d in row] for row in ROWS]}, indent=1),
        json.dumps({"grid": nine_lines(SUDOKU).split(), "difficulty": "easy"}),
        json.dumps({"puzzle": list(map(int, ZEROS))}),
        ",,,,,,,,\nMonday puzzle,,,,,,,,\n" + SHEET,
        "Monday,,,,,,,,\n,,,,,,,,\nBy Ann,,,,,,,,\n,,,,,,,,\n" + SHEET,
        *map(saved_game, (1, 1, 2, 2, 3, 4, 5), ("-", "1,2,", "6", "6|", "6", "6|0", "6|0|2")),
    ],
    ids=lambda text: text[:20].replace("/", " "),
)
def test_forms_of_one_sudoku(text):
    assert kc.parse(text) == GRID


def frame(size, height, width, bar=" | ", rule="---+---", between=" "):
    cells = ["1", *"." * (size - 1)]
    lines = []
    for row in range(size):
        lines += [rule] if row and row % height == 0 and rule is not None else []
        lines.append(bar.join(between.join(cells[n : n + width]) for n in range(0, size, width)))
        cells[0] = "."
    return "\n".join(lines)


@pytest.mark.parametrize(("size", "height", "width"), [(6, 2, 3), (12, 3, 4)])
@pytest.mark.parametrize(
    "style",
    [
        {},
        {"rule": None},
        {"bar": " "},
        {"bar": "|", "between": "", "rule": "------"},
        {"bar": " ║ ", "between": " │ ", "rule": "═══╬═══"},
        {"bar": "  ", "rule": ""},
    ],
)
def test_boxes_on_their_side_become_regions(size, height, width, style):
    assert kc.parse(frame(size, height, width, **style)).regions is None
    assert kc.parse(frame(size, width, height, **style)).regions == boxes(size, width, height)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (frame(12, 3, 3), "does not draw equal rectangular boxes"),
        (json.dumps({"puzzle": ROWS, "thermos": []}), "'thermos' is unknown"),
        (json.dumps({"puzzle": ROWS, "type": "diagonal"}), "'type' is unknown"),
        (json.dumps({"puzzle": SUDOKU[:80]}), "80 cells"),
        (f"https://example.org/sudokux.aspx?bd={ZEROS}", "rules that cannot be read"),
        (f"https://example.org/?bd={ZEROS}&map={'1' * 81}", "is not its answer"),
        (f"{ZEROS[:50]},{ANSWER}", "50 characters"),
        (saved_game(6, "0"), "version 6"),
        (saved_game(4, "0"), "not 81 cells"),
        ("12,40,7\n13,41,9\n14,45,3", "no puzzle in a known format"),
        ("1234567\n" * 7, "is no Sudoku"),
    ],
    ids=lambda text: text[:20].replace("/", " "),
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.parse(text)


@pytest.mark.parametrize("word", ["n/a", "#N/A"])
@pytest.mark.parametrize("row", [0, 1, 4, 8])
@pytest.mark.parametrize("col", [0, 8])
def test_a_word_in_an_empty_row_is_a_bad_cell(word, row, col):
    rows = SHEET.splitlines()
    rows[row] = "," * col + word + "," * (8 - col)
    with pytest.raises(kc.PuzzleError, match=f"line {row + 1}: '{word}' at r{row + 1}c{col + 1}"):
        kc.parse("\n".join(rows))


@pytest.mark.parametrize("layout", [SUDOKU + "\n", nine_lines(SUDOKU) + "\n", GRID.show() + "\n\n"])
def test_qqwing_reports_and_solutions_are_skipped(layout):
    digits = iter(ANSWER)
    solved = "".join(next(digits) if c in ".123456789" else c for c in layout)
    report = "The solution to the puzzle is unique.\nNumber of Givens: 22\nDifficulty: Easy\n"
    found = entries((layout + solved + report) * 2)
    assert [(puzzle, puzzle.title) for puzzle in found] == [(GRID, "")] * 2
    assert entries(layout + solved) == [GRID, kc.parse(ANSWER)]


def test_files_saved_by_qqwing_and_opensudoku():
    text = (REPORTED / "qqwing-stats.txt").read_text()
    assert entries(text) == [kc.parse(line) for line in text.splitlines() if len(line) == 81]
    assert kc.load(REPORTED / "saved-game.opensudoku") == GRID


@pytest.mark.parametrize("between", ["\n", "Grid\n"])
@pytest.mark.parametrize("bands", [False, True])
@pytest.mark.parametrize("row", [0, 4, 8])
@pytest.mark.parametrize("damage", ["", "oops a row\n", "1234\n", "123456789\n" * 2])
def test_a_damaged_grid_is_one_error_in_its_place(between, bands, row, damage):
    rows = nine_lines(SUDOKU).splitlines(keepends=True)
    grids = [rows, [*rows[:row], damage, *rows[row + 1 :]], rows]
    parts = [("\n" * bands).join("".join(g[n : n + 3]) for n in (0, 3, 6)) for g in grids]
    assert entries(between + between.join(parts)) == [GRID, None, GRID]


@pytest.mark.parametrize("record", [SUDOKU, f"sudoku://{ZEROS}", json.dumps({"puzzle": ROWS})])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("kept", [26, 70])
def test_a_line_cut_short_is_one_error_in_its_place(record, place, kept):
    lines = [record[:kept] if n == place else record for n in range(3)]
    assert entries("\n".join(lines)) == [None if n == place else GRID for n in range(3)]
