import io
import json
import shutil
import subprocess
from pathlib import Path

import pytest

import kakuro_cp as kc
from kakuro_cp import pencil
from kakuro_cp.formats.answers import parse_answer
from kakuro_cp.formats.puzzlink import PENCIL_NAMES
from kakuro_cp.puzzles.kinds import PENCIL
from tests.pencil.samples import SAMPLES
from tests.samples import cli, jsonl

every_kind = pytest.mark.parametrize("puzzle", SAMPLES.values(), ids=SAMPLES)
LINKED = [SAMPLES[kind] for kind in PENCIL_NAMES if kind != "skyscrapers"]
LINKED.append(pencil.Skyscrapers([[0] * 3] * 3, top=[3, None, None], left=[None, 2, None]))

NON = 'title "A flag"\nby "Anon"\nwidth 3\nheight 3\n\nrows\n3\n\n1,1\n\ncolumns\n1,1\n1\n1,1\n'
FLAG = pencil.Nonogram([(1, 1), (1,), (1, 1)], [(3,), (), (1, 1)])


@every_kind
def test_it_comes_back_from_its_text(puzzle):
    bare, solution = kc.dumps(puzzle, "puzzlekit"), kc.solve(puzzle).solution
    assert kc.dumps(puzzle) == f"{puzzle.kind}\n{bare}"
    assert (
        kc.parse(bare, kind=puzzle.kind) == kc.parse(kc.dumps(puzzle, "text", solution)) == puzzle
    )
    titled = kc.parse(kc.dumps(puzzle.changed(title="No. 4")))
    assert titled.title == "No. 4"
    sheet = kc.dumps(puzzle).replace(" ", ";").replace("\n", ";;\r\n").upper()
    assert kc.parse(sheet) == puzzle


@every_kind
def test_an_answer_is_read_in_each_form_that_is_written(puzzle, tmp_path):
    result = kc.solve(puzzle)
    for text in (str(result), *(kc.dumps(puzzle, to, result.solution) for to in ("text", "json"))):
        assert parse_answer(text, puzzle) == result.solution
    (file := tmp_path / "puzzle").write_text(kc.dumps(puzzle, "puzzlekit"))
    answer = kc.dumps(puzzle, "puzzlekit", result.solution)
    run = cli("check", "--kind", puzzle.kind, file, "-", stdin=answer)
    assert (run.exit_code, run.stdout) == (0, "correct\n")


@pytest.mark.parametrize(
    ("text", "answer", "code", "words"),
    [
        ("hitori\n1 2\n1 1", "1 2\nx x", 1, "share no side"),
        ("hitori\n1 2\n1 1", "1 2\nx 7", 2, "r1c2 holds 7"),
        ("hitori\n1 2\n1 1", "2 1\nx -", 2, "the answer is 2x1"),
        ("fillomino\n1 3\n1 - -", "1 3 3", 1, "3 at r1c2"),
        ("masyu\n2 2\n- -\n- -", "se sw\nne -", 1, "r1c2"),
        ("lits\n1 4\n1 1 1 1", "L L L L", 1, "L at r1c1"),
        ("hashi\n1 4\n2 2 - -", "- - - -", 0, "correct"),
        ("hashi\n1 4\n1 - - 1", "- 1 - -", 1, "r1c2"),
    ],
)
def test_a_wrong_answer_is_not_passed(text, answer, code, words, tmp_path):
    (file := tmp_path / "puzzle").write_text(text)
    run = cli("check", file, "-", stdin=answer)
    assert run.exit_code == code and words in run.output


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("skyscrapers\n4 4 3\n" + "- - - -\n" * 8, "line 2: .* variant"),
        ("skyscrapers\n4 4 4 D\n" + "- - - -\n" * 8, "line 2: .* variant"),
        ("akari\n2 2\n# -\n- -", "r1c1 holds '#'"),
        ("lits\n1 2\n1 @", "line 3: '@' is no region"),
        ("masyu\n2 2\n- -\n- - -", "line 4: the row has 3 cells"),
        ("masyu\n2 2\n- -", "ends too soon"),
        ("masyu\n1 2\n- -\n- w", "line 4: expected the rows and columns"),
        ("star-battle\n1 1\n1", "and the stars"),
        ("hitori\n999999 999999\n", "from 1 to 100 rows"),
        ("hitori\n1 2\n1 1\nanswer\n1 2\n- -", "not an answer"),
        ("https://puzz.link/p?slither/3/3/g2", "cut short"),
        ("https://puzz.link/p?slither/1/1/22", "more than its 1x1"),
        ("https://puzz.link/p?lits/2/2/g0", "ends inside a region"),
        ("https://puzz.link/p?slither/f/1/1/4", "flag 'f' marks a variant"),
        ("binairo\n2 2\n0 1\n- -", "write 2 for each 0"),
        ("Light up\n2 3\n- 1 -\nx - -", "name the kind"),
        (NON + "color a #ff0000\n", "colours"),
        (NON + 'goal "000000000"\n', "goal does not fit"),
        (NON.replace("height 3", "height 9"), "lines of clues"),
    ],
)
def test_a_variant_or_a_damaged_text_is_refused(text, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.parse(text)


@pytest.mark.parametrize("kind", [kind for kind in PENCIL if kind != "nurikabe"])
def test_a_kind_is_never_guessed(kind):
    with pytest.raises(kc.PuzzleError, match="name the kind"):
        kc.parse(kc.dumps(SAMPLES[kind], "puzzlekit"))


@pytest.mark.parametrize(
    "text",
    [
        "akari,,\n3,3,\n,1,\n,,\nx,,\n,,\n",
        "akari\n3 3\n\t1\t\n\t\t\nx\t\t\n",
        "akari;;;\n;3;3;\n;;1;\n;;;\n;x;;\n",
        "akari,,\n3,3,\n,,\n-,1,-\n-,-,-\nx,-,-\n",
        "akari\n3 3\n– 1 —\n- - -\nx - -\n",
    ],
)
def test_a_spreadsheet_may_leave_cells_and_rows_empty(text):
    puzzle = pencil.Akari([[None, 1, None], [None] * 3, ["x", None, None]])
    assert list(kc.load_all(io.BytesIO(text.encode() * 2))) == [puzzle] * 2


@pytest.mark.parametrize("top", ["", "answer\n", "My answer\n", "# mine\n3 2\n"])
def test_an_answer_may_have_a_title_and_empty_rows(top):
    puzzle = pencil.Hitori([[1, 1], [2, 3], [3, 2]])
    assert parse_answer(top + ",x\n,\n,\n", puzzle) == ((0, 1), (0, 0), (0, 0))


def test_a_zero_beside_skyscrapers_is_no_clue():
    assert kc.solve("skyscrapers\n2 2\n1 0\n" + "0 0\n" * 5).solution == ((2, 1), (1, 2))


def test_a_sudoku_with_one_typing_error_is_still_a_sudoku():
    assert kc.parse("4 4\n1 1 - -\n- - - -\n- 1 - -\n- - - -").kind == "sudoku"


@pytest.mark.parametrize("first", ["1,2,,", "1,2,,3", "1;;2;3"])
def test_a_spreadsheets_first_row_is_no_size(first):
    rest = "\n,,1,\n,,,1\n,1,,\n".replace(",", first[1])
    assert kc.parse(first + rest).grid[0][0] == 1


def test_a_damaged_puzzle_costs_a_collection_only_itself(tmp_path):
    (file := tmp_path / "all").write_text("1 2\n1 1\n\n2 2\n1 1 1\n2 2\n\nThird\n1 1\n1\n")
    errors = []
    puzzles = list(kc.load_all(file, kind="hitori", on_error=errors.append))
    assert [(p.cols, p.title) for p in puzzles] == [(2, ""), (1, "Third")]
    assert [error.line for error in errors] == [5]


def test_a_non_file_is_read_and_written():
    assert (kc.parse(NON), kc.parse(NON).title) == (FLAG, "A flag")
    assert kc.parse(kc.dumps(FLAG, "non", kc.solve(FLAG).solution)) == FLAG


@pytest.mark.parametrize("puzzle", LINKED, ids=lambda puzzle: puzzle.kind)
def test_it_comes_back_from_its_link(puzzle):
    assert kc.parse(kc.dumps(puzzle, "puzzlink")) == puzzle


def test_what_a_format_cannot_hold_is_refused():
    for puzzle, format in (
        (SAMPLES["skyscrapers"].with_givens({(0, 0): 1}), "puzzlink"),
        (SAMPLES["kenken"].with_givens({(0, 0): 1}), "text"),
        (FLAG.with_clues({("top", 0): None}), "non"),
        (SAMPLES["tents"], "puzzlink"),
    ):
        with pytest.raises(kc.PuzzleError, match="cannot hold"):
            kc.dumps(puzzle, format)


def judged_by_pzpr(cases):
    """For each puzzle and solution: the link as pzpr writes it again, and its verdict."""
    sent = [
        {"url": kc.dumps(p, "puzzlink").strip(), "entries": [*p.entries(s).items()], "kind": p.kind}
        for p, s in cases
    ]
    for (puzzle, solution), case in zip(cases, sent):
        if puzzle.kind == "fillomino":
            case["sizes"] = [*puzzle.sizes(puzzle.entries(solution)).items()]
        if puzzle.kind == "hashi":  # pzpr wants each stretch of a bridge.
            under = [(e, v, puzzle.cells_under(e)) for e, v in puzzle.entries(solution).items()]
            for (row, col), value, cells in under:
                case["entries"] += [((r + row % 1, c + col % 1), value) for r, c in cells]
    command = [shutil.which("node"), Path(__file__).with_name("pzpr.js")]
    run = subprocess.run(command, input=json.dumps(sent), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def assert_pzpr_agrees(puzzles, solutions):
    for puzzle, (url, failure) in zip(puzzles, judged_by_pzpr([*zip(puzzles, solutions)])):
        assert (kc.parse(url), failure) == (puzzle, None)


@pytest.mark.system
def test_pzpr_opens_our_links_and_accepts_only_right_answers():
    assert_pzpr_agrees(LINKED, [kc.solve(puzzle).solution for puzzle in LINKED])
    blanks = [(puzzle, puzzle.solution_of({}, 0)) for puzzle in LINKED]
    assert all(failure for _, failure in judged_by_pzpr(blanks))


@pytest.mark.corpus
@pytest.mark.parametrize("kind", PENCIL)
def test_published_puzzles_get_their_answers(kind, corpus):
    linked = []
    for case in jsonl(corpus / "kinds" / f"{kind}.jsonl"):
        puzzle = kc.parse(case["text"], kind=kind)
        answer = parse_answer(case["answer"], puzzle)
        assert kc.check(puzzle, answer) == [] and kc.parse(kc.dumps(puzzle)) == puzzle
        result = kc.solve(puzzle)
        if result.status == "multiple":
            assert kc.solve(puzzle, backend="cpsat", presolve=False).status == "multiple"
        else:
            assert (result.status, result.solution) == ("unique", answer), case["id"]
        if kind in PENCIL_NAMES and not any(getattr(puzzle, "cells", {}).values()):
            linked.append((puzzle, answer))
    if linked:
        assert_pzpr_agrees(*zip(*linked))
