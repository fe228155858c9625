import json
import random
from dataclasses import dataclass
from itertools import islice
from urllib.parse import quote

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from kakuro_cp.formats.answers import parse_answer, parse_state
from kakuro_cp.formats.sudoku import lz_string
from tests.samples import ROOT, SUDOKU, cli, jsonl, nine_lines

KILLER_TEXT = (ROOT / "examples" / "puzzles" / "killer.txt").read_text()
EMPTY = [[0] * 6] * 6
PAIR, LINE = ((0, 0), (0, 1)), ((1, 1), (1, 2), (2, 3))
RULES = [
    *(rules.AntiKing(), rules.AntiKnight(), rules.DisjointGroups(), rules.RisingDiagonal()),
    *(rules.NonConsecutive(), rules.NegativeRatio(), rules.NegativeXV()),
    *(rules.Cage(PAIR, 5), rules.Cage(LINE), rules.ExtraRegion(LINE), rules.Clone(PAIR, LINE[:2])),
    *(rules.WhiteDot(PAIR, 2), rules.BlackDot(PAIR), rules.XV(PAIR, "V"), rules.Odd((2, 2))),
    *(rules.Minimum((3, 3)), rules.OneOf((4, 4), (1, 2)), rules.Quadruple(PAIR, (1, 2))),
    *(rules.Thermometer(LINE), rules.Arrow(LINE[:1], LINE), rules.Whisper(LINE, 2)),
    *(rules.Renban(LINE), rules.LittleKiller((-1, 0), "DR", 9), rules.Sandwich((6, 2), 0)),
    *(rules.RegionSumLine(LINE), rules.EntropicLine(LINE), rules.ModularLine(LINE)),
    *(rules.ZipperLine(LINE), rules.SlowThermometer(LINE), rules.XSum((2, 6), 9)),
    *(rules.Skyscraper((-1, 3), 2), rules.RowIndexer((0, 1)), rules.ColumnIndexer((2, 3))),
]


def refusal(action, *arguments):
    with pytest.raises(kc.PuzzleError) as caught:
        action(*arguments)
    return str(caught.value)


def document(**more):
    return {"size": 4, "grid": [[{} for _ in range(4)] for _ in range(4)], **more}


def link(data):
    return "https://f-puzzles.com/?load=" + lz_string.compress(json.dumps(data))


def jigsaw(size):
    """A puzzle and a solution. Each region is a row, with its 1 swapped for the 1 above."""
    solution = tuple(tuple((r + c) % size + 1 for c in range(size)) for r in range(size))
    regions = [[(r + (digit == 1)) % size for digit in row] for r, row in enumerate(solution)]
    return kc.Sudoku([solution[0], *[[0] * size] * (size - 1)], regions=regions), solution


def test_compression_comes_back_whole():
    generator = random.Random(1)
    for _ in range(300):
        text = "".join(generator.choices("aab€😀é", k=generator.randrange(60)))
        assert lz_string.decompress(lz_string.compress(text), 999) == text
    assert lz_string.compress("Hello, world") == "BIUwNmD2A0AEDukBOYAmQ==="


def test_decompression_is_bounded():
    assert "1,000 characters" in refusal(lz_string.decompress, lz_string.compress("a" * 1001), 1000)


@pytest.mark.parametrize("format", ["fpuzzles", "json"])
def test_every_rule_reads_back_equal(format):
    puzzle = kc.Sudoku(EMPTY, "Été 😀", regions=jigsaw(6)[0].regions, rules=RULES)
    again = kc.parse(kc.dumps(puzzle, format))
    assert (again, again.title, again.remarks) == (puzzle, puzzle.title, ())


def test_a_new_rule_needs_only_a_key():
    @dataclass(frozen=True)
    class Keyless(rules.Palindrome):
        pass

    @dataclass(frozen=True)
    class Mirror(rules.Palindrome):
        key = "test-mirror"

    puzzle = kc.Sudoku(EMPTY, rules=[Mirror(LINE)])
    assert kc.parse(kc.dumps(puzzle, "fpuzzles")) == puzzle
    assert "cannot hold" in refusal(kc.dumps, kc.Sudoku(EMPTY, rules=[Keyless(LINE)]), "fpuzzles")


@pytest.mark.parametrize(
    "form",
    [
        "https://sudokupad.app/fpuzzles{}?setting-nogrid=1",
        "sudokupad.app/fpuz{}",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}",
        "Monday\n[play](https://www.f-puzzles.com/?load={}&solve=1)\n\n",
    ],
)
def test_links_as_they_are_shared(form):
    puzzle = kc.Sudoku(EMPTY, rules=RULES)
    payload = kc.dumps(puzzle, "fpuzzles").strip().partition("=")[2]
    for written in payload, quote(payload, safe=""), payload.replace("+", " ").rstrip("="):
        assert kc.parse(form.format(written)) == puzzle


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("https://f-puzzles.com/?id=yabc123", "a short link"),
        ("Monday\nhttps://tinyurl.com/yabc123", "a short link"),
        ("https://sudokupad.app/0htle6wxey", "a short SudokuPad link"),
        ("https://sudokupad.app/sclN4IgzglgXgpiBcBOANCALhNAbO8QC", "is a drawing"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9s4EL3n", "Penpa"),
        (link(document())[:-12], "cut short"),
        (link(document(lockout=[{"lines": []}])), "'lockout' is unknown"),
        (link(document(negative=["sums"])), "'negative:sums' is unknown"),
        (link(document(odd=[{"cell": "R5C1"}])), "outside the grid"),
        (KILLER_TEXT.replace("13 10", " - 10"), "line 2: cage 1 at r1c1 has no sum"),
        (KILLER_TEXT.replace("13 10  -", "13 10  4"), "second sum for cage 2"),
        (KILLER_TEXT.rstrip().rpartition("\n")[0], "found 17 rows"),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    assert words.lower() in refusal(kc.parse, text).lower()


def test_a_short_link_above_a_grid_is_its_title():
    assert kc.parse(f"https://tinyurl.com/abc\n{nine_lines(SUDOKU)}") == kc.parse(SUDOKU)


def test_only_givens_and_finished_marks_are_rules():
    data = document(sandwichsum=[{"cell": "R0C1"}], killercage=[{"cells": ["R1C1"], "value": "0"}])
    data["grid"][0][:2] = {"value": 1, "given": True}, {"value": 2}
    puzzle = kc.parse(json.dumps(data, indent=1))
    assert (puzzle.grid[0], puzzle.rules) == ((1, 0, 0, 0), (rules.Cage([(0, 0)]),))


def test_a_wrong_stored_answer_is_said_beside_the_verdict():
    assert "stored answer differs" in cli("solve", link(document(solution=[1] * 16))).output


def written(*its_rules, rows=EMPTY):
    puzzle = kc.Sudoku(rows, rules=its_rules)
    text = kc.dumps(puzzle, "fpuzzles")
    assert (kc.parse(text), kc.parse(text).preamble.unread) == (puzzle, ())
    return json.loads(lz_string.decompress(text.partition("=")[2], 10**6))


def test_a_link_gives_a_dot_a_number_only_if_it_is_unusual():
    data = written(rules.WhiteDot(PAIR), rules.WhiteDot(LINE[:2], 2), rules.BlackDot(PAIR))
    assert [dot.get("value") for dot in data["difference"] + data["ratio"]] == [None, "2", None]


@pytest.mark.parametrize(
    ("its_rules", "labels"),
    [
        ([rules.OneOf((4, 3), (1, 2))], {"R5C4": "1 2"}),
        ([rules.Whisper(PAIR), rules.Whisper(LINE, 2)], {"R1C1": "3", "R2C2": "2"}),
        (
            [rules.Clone([(0, 0)], [(3, 3)]), rules.Clone([(0, 1)], [(5, 5)])],
            {"R1C1": "a", "R4C4": "a", "R1C2": "b", "R6C6": "b"},
        ),
    ],
)
def test_a_link_labels_what_the_sites_leave_unmarked(its_rules, labels):
    texts = written(*its_rules)["text"]
    assert {text["cells"][0]: text["value"] for text in texts if text["fromConstraint"]} == labels


def test_a_link_describes_its_lines_as_the_sites_draw_them():
    data = written(rules.Renban(PAIR), rules.Whisper(LINE))
    assert [line["fromConstraint"] for line in data["line"]] == ["Renban", "Whispers"]
    assert "A pink line" in data["ruleset"]
    assert "a green line" in data["ruleset"]


def test_a_link_draws_the_rules_that_the_sites_do_not_know():
    data = written(rules.SlowThermometer(LINE), rules.XSum((2, 6), 9), rules.RowIndexer((0, 1)))
    assert data["line"][0]["lines"] == [["R2C2", "R2C3", "R3C4"]]
    assert [drawn["cells"] for drawn in data["circle"] + data["cage"]] == [
        ["R2C2"],
        ["R1C2"],
    ]
    assert [(*text["cells"], text["value"]) for text in data["text"]] == [
        ("R3C7", "◯"),
        ("R3C7", "9"),
    ]


def test_a_short_extra_region_is_written_as_a_cage_with_no_total():
    data = written(rules.ExtraRegion(PAIR), rules.ExtraRegion([(n, n) for n in range(6)]))
    assert [(len(c["cells"]), c.get("value")) for c in data["killercage"]] == [(2, None)]
    assert [len(region["cells"]) for region in data["extraregion"]] == [6]


@pytest.mark.parametrize(
    "rule",
    [
        rules.Arrow(PAIR[:1], PAIR[:1]),
        rules.Arrow(PAIR[::-1], [(0, 0), (1, 0)]),
        rules.BetweenLine(PAIR[:1]),
        rules.Whisper(LINE, 4),
        rules.WhiteDot([(0, 0), (2, 2)]),
    ],
)
def test_a_link_refuses_what_a_site_cannot_show(rule):
    assert f"cannot hold {rule}" in refusal(written, rule)


def test_bits_that_end_with_a_character_get_one_more():
    # Two literals and the end take 10 + 11 + 3 bits, which is four characters.
    assert lz_string.compress("ab") == "IYIyA==="


def test_a_little_killer_of_zero_is_no_clue():
    clue = {"cell": "R0C1", "direction": "DR", "value": "0"}
    assert kc.parse(link(document(littlekillersum=[clue]))).rules == ()


def test_a_pill_is_refused_where_a_cell_may_hold_two_figures():
    pill = rules.Arrow(PAIR, [(0, 1), (1, 1), (2, 1)])
    assert "above 9x9" in refusal(lambda: kc.Sudoku([0] * 256, rules=[pill]))
    assert kc.Sudoku([0] * 81, rules=[pill]).rules == (pill,)


def mutated(value, generator):
    if isinstance(value, dict | list) and value and generator.random() < 0.85:
        copy = value.copy()
        key = generator.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        copy[key] = mutated(copy[key], generator)
        return copy
    odd = [None, True, -1, 0, 7, 1.5, 10**30, "", "x", "R0C0", "R7C1", [], [[]], [{}], {}, {"a": 1}]
    return generator.choice(odd)


def mutations(count, seed):
    generator = random.Random(seed)
    good = kc.dumps(kc.Sudoku(EMPTY, rules=RULES, published=jigsaw(6)[1]), "fpuzzles")
    data = json.loads(lz_string.decompress(good.partition("=")[2], 10**6))
    data["grid"][0][0] = {"value": 1, "given": True, "region": 0}
    data["cage"] = [{"value": "solution: 1"}]
    for _ in range(count):
        yield link(mutated(data, generator))
        at = generator.randrange(len(good))
        yield good[:at] + generator.choice(["", "A", "%", "/", "é"]) + good[at + 1 :]


def test_a_mutated_link_is_a_puzzle_or_an_error():
    outcomes = set()
    for text in mutations(150, seed=1):
        try:
            outcomes.add(type(kc.parse(text)))
        except kc.PuzzleError:
            outcomes.add(kc.PuzzleError)
    assert outcomes == {kc.Sudoku, kc.PuzzleError}


@pytest.mark.parametrize("grid", [SUDOKU, nine_lines(SUDOKU), json.dumps({"puzzle": SUDOKU})])
@pytest.mark.parametrize("first", ["sudoku diagonal", "Sudoku Diagonal"])
def test_diagonal_is_a_first_line(first, grid):
    puzzle = kc.parse(f"{first}\n{grid}")
    assert set(puzzle.rules) == {rules.RisingDiagonal(), rules.FallingDiagonal()}
    assert kc.parse(kc.dumps(puzzle)) == puzzle


def test_a_long_diagonal_list_is_not_solved_as_classic():
    clashing = next(kc.solutions(kc.parse(SUDOKU)))
    line = "".join(str(digit) for row in clashing for digit in row)
    result = cli("solve", "-", "--to", "line", stdin="sudoku diagonal\n" + f"{line}\n" * 210)
    assert line not in result.stdout


def test_comments_and_titles_may_surround_a_killer():
    text = "# note\n" * 12 + KILLER_TEXT + "one two three four five six seven eight nine\n"
    assert kc.parse(text) == kc.parse(KILLER_TEXT)


def test_text_holds_cages_with_givens_and_regions():
    killer = kc.parse(KILLER_TEXT)
    both = kc.Sudoku(jigsaw(5)[0].grid, "T", regions=jigsaw(5)[0].regions, rules=RULES[7:8])
    puzzles = [killer, killer.with_givens({(0, 0): 4}), both, jigsaw(10)[0]]
    assert [kc.parse(kc.dumps(puzzle)) for puzzle in puzzles] == puzzles


@pytest.mark.parametrize("format", ["line", "sdk", "csv", "s29", "puzzlekit", "puzzlink"])
def test_other_formats_refuse_rules(format):
    assert "cannot hold the cage of 13" in refusal(kc.dumps, kc.parse(KILLER_TEXT), format)


def test_arrays_refuse_rules():
    assert "rules of its own" in refusal(kc.solve_array, [kc.parse(KILLER_TEXT)])


def test_convert_falls_back_on_json():
    text = link(document(antiking=True))
    assert json.loads(cli("convert", text).stdout)["rules"] == [{"rule": "antiking"}]


@pytest.mark.parametrize("size", [5, 6, 8, 10, 16])
def test_answers_are_read_at_any_size(size):
    puzzle, solution = jigsaw(size)
    formats = "text", "line", "sdk", "csv", "puzzlekit", "json", "fpuzzles"
    for text in puzzle.show(solution), *(kc.dumps(puzzle, name, solution) for name in formats):
        assert parse_answer(text, puzzle) == solution, text
    assert parse_state(puzzle.show(), puzzle) == puzzle.grid


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["variants/killer", "variants/jigsaw", "sudoku/killer"])
def test_published_killers_and_jigsaws_get_their_answers(corpus, name):
    for case in jsonl(corpus / f"{name}.jsonl"):
        puzzle = kc.parse(case["text"])
        found = list(islice(kc.solutions(puzzle), 100))
        assert tuple(map(tuple, case["solution"])) in found, case["id"]
        # Only some collections say that their puzzles are unique.
        assert "status" not in case or kc.solve(puzzle).status == case["status"], case["id"]


@pytest.mark.corpus
def test_published_links_get_their_verdicts(corpus):
    for case in jsonl(corpus / "variants" / "fpuzzles.jsonl"):
        puzzle = kc.parse(case["text"], typed_rules=True)
        result = kc.solve(puzzle)
        assert result.status == case["status"], case["id"]
        assert not kc.check(puzzle, case["solution"]), case["id"]
        whole = kc.parse(case["text"])
        again = kc.parse(kc.dumps(whole, "fpuzzles"))
        assert (again, again.preamble) == (whole, whole.preamble), case["id"]
        if case["status"] == "unique":
            assert kc.solve(whole) == result, case["id"]
        elif case["id"] != "iss/1":  # It has no prose, and does have a second solution.
            assert "not read" in refusal(kc.solve, whole), case["id"]
