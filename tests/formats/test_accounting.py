"""Whatever a file holds, the readers give every puzzle in it or an error."""

import io
import json
from itertools import product

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from tests.samples import DATA, EXAMPLE, ROOT, SMALL, SUDOKU, nine_lines, text_example

DROPPED = json.loads((DATA / "dropped" / "expected.json").read_text())
OTHER = SUDOKU[::-1]
GRID = kc.parse(SUDOKU)
ANSWER = kc.dumps(GRID, "line", kc.solve(GRID).solution).strip()
KILLER = (ROOT / "examples" / "puzzles" / "killer.txt").read_text()
REGIONS = "ABBCCCCCCABBBCCCDDABBBEDDDDABFFEEDDDAAAFEEEEGAHHFFFIEGAHFFFIIEGHHIIIIIGGHHHHIGGGG"
DIAGONALS = (rules.FallingDiagonal(), rules.RisingDiagonal())


def forms(sudoku, small, kakuro):
    """A text in every form that can be read, by name."""
    grid, line = kc.parse(sudoku), sudoku.replace(".", "0")
    bare = kc.dumps(kakuro).removeprefix("kakuro\n")
    sudoku_formats = "text", "json", "puzzlekit", "puzzlink", "line", "sdk", "csv", "fpuzzles"
    kakuro_formats = "text", "json", "puzzlekit", "puzzlink", "pzprv3", "csv"
    return {
        **{f"sudoku {name}": kc.dumps(grid, name) for name in sudoku_formats},
        **{f"kakuro {name}": kc.dumps(kakuro, name) for name in kakuro_formats},
        "kakuro bare": bare,
        "kakuro hyphens": bare.replace("\\", "-"),
        "framed": grid.show() + "\n",
        "spaced": nine_lines(sudoku, " "),
        "saved": f"[Puzzle]\n{nine_lines(sudoku)}[State]\n{nine_lines(sudoku)}",
        "table": f"id,puzzle\n1,{line}\n",
        "python": f"grid = {[list(row) for row in grid.grid]}\n",
        "other json": json.dumps({"puzzle": grid.grid}, indent=1) + "\n",
        "opensudoku": f'<opensudoku>\n<game data="{line}"/>\n</opensudoku>\n',
        "address": f"https://example.org/?p={line}\n",
        "small line": small + "\n",
        "small grid": kc.dumps(kc.parse(small), "sdk"),
    }


def nine_wide():
    top = "# " + " ".join(["3\\"] * 8)
    return kc.parse("\n".join([top, *["\\36" + " ." * 8] * 2]))


UPPER = forms(SUDOKU, ".1....2.3......2", nine_wide()) | {
    "p10": EXAMPLE.read_text(),
    "killer": KILLER,
    "jsudoku": (DATA / "dropped" / "killer-jsudoku.txt").read_text(),
    "bar views": "2 2\n1 2\n2 1\n",
    "flea": "flea 4\n",
}
LOWER = forms(OTHER, "2......3.2....1.", text_example()) | {
    "p10": (DATA / "p10" / "unique-01.ent").read_text(),
    "killer": KILLER.replace("13 10", "12 11"),
    "sudokuwiki": (DATA / "dropped" / "killer-url-sudokuwiki.txt").read_text(),
    "bar views": "2 3\n2 1\n1 2 0\n",
    "flea": "flea 5\n",
}


def entries(text, **options):
    found = []
    stream = io.BytesIO(text.encode())
    for puzzle in kc.load_all(stream, on_error=found.append, **options):
        found.append(puzzle)
    return found


def is_refused(found):
    return any(isinstance(entry, kc.PuzzleError) for entry in found)


def refusal(text):
    with pytest.raises(kc.PuzzleError) as error:
        kc.parse(text)
    return str(error.value)


@pytest.mark.parametrize("upper", UPPER)
def test_two_forms_in_one_file_give_both_puzzles_or_an_error(upper):
    first, wrong = kc.parse(UPPER[upper]), []
    for name, lower in LOWER.items():
        both = [first, kc.parse(lower)]
        for between in "", "\n", "\nThe next one\n":
            found = entries(UPPER[upper] + between + lower)
            invented = [p for p in found if isinstance(p, kc.Puzzle) and p not in both]
            if invented or not (found == both or is_refused(found)):
                wrong.append((name, between))
    assert not wrong


PIECES = [
    *(OTHER, f"#{OTHER}", f"# {OTHER}", f"#7,{OTHER}", REGIONS, "5.3007E+80", ANSWER[::-1]),
    *("\\16 . . 17\\24", "8 . . 1 . 4 . . 2", "https://puzz.link/p?kakuro/2/2/n4637"),
    '{"puzzle": "2......3.2....1."}',
]


@pytest.mark.parametrize("name", UPPER)
def test_a_piece_of_a_puzzle_is_not_lost_as_a_line(name):
    lines, alone = UPPER[name].splitlines(), [kc.parse(UPPER[name])]
    places = {0, 1, len(lines) // 2, len(lines) - 1, len(lines)}
    lost = [
        (piece, place)
        for piece, place in product(PIECES, places)
        if entries("\n".join([*lines[:place], piece, *lines[place:]])) == alone
    ]
    assert not lost


@pytest.mark.parametrize("name", UPPER)
def test_a_piece_of_a_puzzle_is_not_lost_as_a_column(name):
    lines, alone = UPPER[name].splitlines(), [kc.parse(UPPER[name])]
    lost = []
    for piece, delimiter in product([OTHER, REGIONS, ANSWER[::-1]], ", \t"):
        for template in f"{{}}{delimiter}{piece}", f"{piece}{delimiter}{{}}":
            for count in 1, len(lines):
                changed = [*lines[:-count], *(template.replace("{}", t) for t in lines[-count:])]
                if entries("\n".join(changed)) == alone:
                    lost.append((template, count))
    assert not lost


@pytest.mark.parametrize("name", UPPER)
def test_remarks_above_a_puzzle_change_nothing(name):
    remarks = (
        "Monday's puzzle, no. 12",
        "# 2026-01-02",
        '# {"seed": 3}',
        "# https://example.org/killer/12",
    )
    for remark in remarks:
        assert kc.parse(f"{remark}\n{UPPER[name]}") == kc.parse(UPPER[name]), remark


@pytest.mark.parametrize("name", DROPPED)
def test_files_that_lost_a_part_are_read_whole_or_refused(name):
    case = DROPPED[name]
    try:
        puzzles = list(kc.load_all(DATA / "dropped" / name))
        for puzzle in puzzles:
            kc.solve(puzzle)
    except kc.PuzzleError:
        assert case["must"] != "read"
    else:
        assert case["must"] != "refuse"
        assert puzzles == list(map(kc.from_dict, case["puzzles"]))


def test_a_grid_is_an_answer_only_if_it_is_full_and_agrees():
    link = kc.dumps(GRID, "puzzlink")
    assert kc.parse(f"{nine_lines(SUDOKU)}# {ANSWER}") == GRID
    assert kc.parse(nine_lines(ANSWER) + link) == GRID
    assert kc.parse(f"{SUDOKU} {ANSWER}") == GRID
    for other in ANSWER[::-1], "." + ANSWER[1:]:
        assert "line 10: this comment holds" in refusal(f"{nine_lines(SUDOKU)}# {other}")
        assert "is not its answer" in refusal(f"{SUDOKU} {other}")
    regions = "".join(digit * 9 for digit in "123456789")
    assert "is not its answer" in refusal(f"{'.' * 81} {regions}")


def test_a_block_without_a_clue_is_no_cross_sum():
    sudoku, kakuro = entries(f"{nine_lines(SUDOKU, ',', '')}\n{SMALL}")
    assert ("no clue" in sudoku.cause, sudoku.line, kakuro) == (True, 1, kc.parse(SMALL))
    assert kc.parse("kakuro\n# \\\n\\ .").rows == 2


@pytest.mark.parametrize("title", ["Diagonal Sudoku", "DIAGONAL SUDOKU", "sudoku DIAGONAL"])
def test_a_diagonal_title_is_honoured(title):
    assert kc.parse(f"{title}\n{nine_lines(SUDOKU)}") == GRID.changed(rules=DIAGONALS)


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    "title",
    [
        *("Sudoku Anti-Knight", "Sudoku X", "X-Sudoku 12", "Windoku", "Hard Killer Sudoku no. 3"),
        *("# Non-consecutive", "Jigsaw Sudoku", "Monday (diagonal)", "Hyper Sudoku"),
        *("Killersudoku", "Sudoku irrégulier", "Sudoku with arrows", "Entropic lines", "X-Sums"),
    ],
)
def test_any_other_title_that_names_a_rule_refuses_every_puzzle_below_it(title, case):
    for body in f"{SUDOKU}\n", nine_lines(SUDOKU) + "\n", kc.dumps(GRID, "puzzlink"):
        found = entries(f"{case(title)}\n{body * 2}")
        assert found and all(isinstance(entry, kc.PuzzleError) for entry in found)


@pytest.mark.parametrize(
    "text",
    [
        f"{SUDOKU} # anti-knight",
        f"puzzle,type\n{SUDOKU},Diagonal",
        f"{nine_lines(SUDOKU)}\nAnti-knight rules apply.",
        f"# title: Killer\n{SUDOKU}",
        json.dumps({"title": "Sudoku X", "puzzle": SUDOKU}),
        f'<opensudoku><name>Sudoku X</name><game data="{SUDOKU}"/></opensudoku>',
        f"#DSudoku X\n{nine_lines(SUDOKU)}",
        f"r1c1+r1c2=7\n{SUDOKU}",
        f"{nine_lines(SUDOKU)}\ncage 7 r1c1 r1c2",
        f"{nine_lines(SUDOKU)}\nRules: corners are odd",
    ],
)
def test_a_rule_named_anywhere_is_refused_unless_typed_rules_are_asked_for(text):
    assert "names a rule" in refusal(text)
    assert kc.parse(text, typed_rules=True) == GRID


def test_titles_that_lose_no_rule():
    assert kc.parse(f"Killer Sudoku 3\n{KILLER}") == kc.parse(KILLER)
    assert kc.parse(kc.dumps(GRID.changed(title="Killer"))).title == "Killer"
    for title in "Sudoku X-wing practice", "Diagonal symmetry", "The King's arrow", "Sudoku 159":
        assert kc.parse(f"{title}\n{SUDOKU}") == GRID
    refused, classic = entries(f"Windoku\n{nine_lines(OTHER)}Classic\n{nine_lines(SUDOKU)}")
    assert (refused.line, classic) == (1, GRID)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"id,puzzle\n#1,{SUDOKU}\n# a remark, too\n#N/A,{SUDOKU}\n#3,", [GRID, GRID, 5]),
        (f"#1 {SUDOKU}\n#2 {SUDOKU}", [GRID, GRID]),
        (f"id,puzzle\n1000000000000002,\n1000000000000003,{SUDOKU}", [2, GRID]),
        (f"puzzle,solution\n,{ANSWER}\n{SUDOKU},{ANSWER}", [2, GRID]),
        (f"puzzle,code\n1,{SUDOKU}", [GRID]),
        (f"puzzle_id,board,symmetry\nA,{SUDOKU},diagonal", [GRID]),
        (f"id,puzzle\n1,x,{SUDOKU}\n{SUDOKU}\n3,{SUDOKU},", [2, 3, GRID]),
        (f"id,puzzle\n1,5.3007E+80\n2,{SUDOKU}", [2, GRID]),
        (f"puzzle,solution\n{SUDOKU},8.43926E+80\n{SUDOKU},{OTHER}", [GRID, 3]),
    ],
    ids=range(9),
)
def test_each_row_of_a_table_is_its_puzzle_or_an_error(text, expected):
    found = entries(text)
    assert [e.line if isinstance(e, kc.PuzzleError) else e for e in found] == expected


def test_a_title_is_not_satisfied_by_another_rule():
    link = kc.dumps(GRID.changed(rules=[rules.AntiKing()]), "fpuzzles")
    assert "names a rule, anti knight" in refusal(f"Anti-Knight Sudoku\n{link}")
    assert kc.parse(f"Anti-King Sudoku\n{link}") == kc.parse(link)


def test_a_links_title_may_be_all_that_states_a_rule():
    data = {"size": 4, "grid": [[{}] * 4] * 4, "title": "Anti-Knight Sudoku"}
    with pytest.raises(kc.PuzzleError, match="the title 'Anti-Knight Sudoku' may hold rules"):
        kc.solve(json.dumps(data))
    assert kc.solve(json.dumps(data | {"antiknight": True})).status == "multiple"


@pytest.mark.parametrize(
    "form",
    ["Rules: {}\n{}", "# RULES:\n{}\n\n{}", "instructions,puzzle\n{},{}"],
)
def test_rules_in_words_are_the_setters_prose(form):
    loose = "." * 9 + SUDOKU[9:]
    assert kc.solve(form.format("Normal sudoku rules apply.", loose)).status == "multiple"
    assert kc.solve(form.format("Corners are odd.", SUDOKU)).status == "unique"
    with pytest.raises(kc.PuzzleError, match=r"Corners are odd.*--typed-rules"):
        kc.solve(form.format("Corners are odd.", loose))


@pytest.mark.parametrize("layout", [nine_lines, "{}\n".format])
@pytest.mark.parametrize("labels", ["123456789", "012345678"])
def test_a_map_of_regions_is_no_second_sudoku(layout, labels):
    givens, regions = layout(SUDOKU), layout(REGIONS.translate(str.maketrans("ABCDEFGHI", labels)))
    for text in f"{givens}\n{regions}", f"{regions}\n{givens}":
        assert "is a map of regions" in refusal(text)


def test_a_column_of_rules_is_the_setters_prose():
    loose, wrong = "." * 9 + SUDOKU[9:], ANSWER[::-1]
    rows = [
        f"Normal sudoku rules apply.,{loose},",
        f"Knights.,{SUDOKU},{ANSWER}",
        f"Knights.,{loose},{ANSWER}",
        f"Knights.,{SUDOKU},{wrong}",
    ]
    text = "\n".join(["Rules,initial_board,solution", *rows])
    normal, agreeing, *refused = entries(text)
    assert [kc.solve(puzzle).status for puzzle in (normal, agreeing)] == ["multiple", "unique"]
    for puzzle in refused:
        with pytest.raises(kc.PuzzleError, match=r"Knights.*--typed-rules"):
            kc.solve(puzzle)
    statuses = [kc.solve(puzzle).status for puzzle in entries(text, typed_rules=True)]
    assert statuses == ["multiple", "unique", "multiple", "unique"]


@pytest.mark.parametrize(
    "text",
    [
        "# 1000000\\\n\\3 .",
        "\\1000000 . .",
        "2 2\n- 1000000,\n,3 0",
        "pzprv3\nkakuro\n1\n1\n0 1000000\n3 .",
        json.dumps([["#", "1000000\\"], ["\\3", "."]]),
    ],
)
def test_a_clue_past_the_limit_names_it(text):
    assert "999,999" in refusal(text)


def test_parse_says_the_same_whether_or_not_a_file_exists(tmp_path):
    path = tmp_path / "puzzle.txt"
    absent = refusal(str(path))
    path.write_text(SUDOKU)
    assert refusal(str(path)) == absent
