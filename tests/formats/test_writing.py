import io
from contextlib import suppress
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.formats.registry import READABLE, WRITERS, ReadFormat, WriteFormat
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES
from tests import strategies
from tests.samples import DATA, EXAMPLE, SMALL, SUDOKU, text_example

CONTEST = [kc.load(path) for path in sorted((DATA / "p10").glob("*.ent"))]
ALPHABETS = ["0123456789ABCDEF", "123456789ABCDEFG", "ABCDEFGHIJKLMNOP"]
BY_KIND = strategies.BY_KIND | {
    "kakuro": strategies.kakuros(5, 5) | strategies.kakuros(6, 6, True) | st.sampled_from(CONTEST),
    "sudoku": st.one_of(
        strategies.sudokus(list(BOX_SHAPES)),
        strategies.sudokus(list(BOX_SHAPES), kept=0.05),
        strategies.sudokus([9]),
        st.builds(
            lambda puzzle, alphabet: kc.Sudoku(puzzle.grid, alphabet=alphabet),
            strategies.sudokus([16], kept=0.1),
            st.sampled_from(ALPHABETS),
        ),
    ),
}


def written(data, format):
    puzzle = data.draw(st.one_of(*(BY_KIND[kind] for kind in WRITERS[format].kinds)))
    try:
        return puzzle, kc.dumps(puzzle, format)
    except kc.PuzzleError as error:
        assert "would be lost" in str(error)
        assume(False)


@pytest.mark.parametrize("format", WRITERS)
@given(data=st.data())
def test_every_writer_round_trips_or_refuses(format, data):
    puzzle, text = written(data, format)
    assert kc.parse(text) == puzzle
    assert kc.parse(text, format=format) == puzzle
    collection = WRITERS[format].between.join([text] * 3)
    assert list(kc.load_all(io.BytesIO(collection.encode()))) == [puzzle] * 3


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize("title", ["Été </script><b>&", "# 4\\ 6\\", SUDOKU, "flea 3"])
def test_titles_survive(format, title):
    grid = kc.Sudoku(kc.parse(SUDOKU).grid, title)
    others = [replace(p, title=title) for p in (kc.parse(SMALL), kc.Flea(), kc.BarViews([1], [1]))]
    for puzzle in (grid, *others):
        again = kc.parse(kc.dumps(puzzle, format))
        assert (again, again.title) == (puzzle, title)


def test_known_texts():
    small = kc.parse(SMALL)
    assert kc.dumps(small, "puzzlink") == "https://puzz.link/p?kakuro/2/2/n4637\n"
    assert kc.dumps(small, "puzzlekit") == "3 3\n- 4, 6,\n,3 0 0\n,7 0 0\n"
    assert kc.dumps(kc.load(EXAMPLE), "p10") == EXAMPLE.read_text()


def test_clues_move_to_the_start_of_their_runs_behind_a_new_border():
    puzzle = kc.Kakuro([[0, 0, kc.Block(left=3)]])
    assert kc.dumps(puzzle) == "kakuro\n\\3 . . #\n"


@pytest.mark.parametrize(
    ("puzzle", "format", "loss"),
    [
        (kc.load(EXAMPLE), "puzzlink", "the unique-combination rule"),
        (kc.parse("\\3 1 ."), "pzprv3", "the givens"),
        (kc.parse("\\70 . ."), "puzzlink", "above 45"),
        (kc.parse(SMALL), "p10", "the size 3x3"),
        (text_example(), "p10", "the absence of the unique-combination rule"),
        (kc.Sudoku([[0] * 4] * 4), "s29", "the size 4x4"),
        (kc.Flea(), "csv", "a flea puzzle"),
    ],
)
def test_a_format_says_what_it_would_lose(puzzle, format, loss):
    with pytest.raises(kc.PuzzleError, match=f"cannot hold .*{loss}"):
        kc.dumps(puzzle, format)


def test_a_wrong_solution_is_not_written():
    with pytest.raises(kc.PuzzleError, match="not a solution"):
        kc.dumps(kc.parse(SMALL), solution=[[0] * 3] * 3)


def reads_or_refuses(text):
    with suppress(kc.PuzzleError):
        assert isinstance(kc.parse(text), kc.Puzzle)


@settings(max_examples=300)
@given(st.text() | st.text('0123456789.\\/#,;\t -\n"x{}[]<>:'))
def test_arbitrary_text_gives_a_puzzle_or_a_puzzle_error(text):
    reads_or_refuses(text)


@pytest.mark.parametrize("format", WRITERS)
@given(data=st.data())
def test_mutated_text_gives_a_puzzle_or_a_puzzle_error(format, data):
    _, text = written(data, format)
    for _ in range(4):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 4))
        text = text[:start] + data.draw(st.text('019.\\/#,;\t -\n"²x', max_size=3)) + text[end:]
        reads_or_refuses(text)


def test_a_title_that_looks_like_a_row_stays_a_title():
    puzzle = kc.Kakuro([[kc.Block(across=3), 0, 0]], title="5\\")
    assert kc.parse(kc.dumps(puzzle)).title == puzzle.title


@pytest.mark.parametrize("size", [4, 6, 9, 12, 16, 25])
def test_a_printed_sudoku_is_read_back(size):
    puzzle = kc.Sudoku([list(range(1, size + 1)), *[[0] * size] * (size - 1)])
    assert kc.parse(str(puzzle)) == puzzle


def test_pzprv3_leaves_empty_entries_empty():
    assert kc.dumps(kc.parse(SMALL), "pzprv3").endswith("7 . . \n. . \n. . \n")


def test_a_12x12_sudoku_is_another_puzzle_on_puzzlink():
    with pytest.raises(kc.PuzzleError, match="3x4 boxes"):
        kc.dumps(kc.Sudoku([[0] * 12] * 12), "puzzlink")
    with pytest.raises(kc.PuzzleError, match="3x3 boxes"):
        kc.parse("https://puzz.link/p?sudoku/12/12/1")


def test_the_types_name_every_format():
    assert get_args(WriteFormat) == tuple(WRITERS)
    assert tuple(sorted(get_args(ReadFormat))) == READABLE


@pytest.mark.parametrize(("title", "text"), [(7, "7"), (None, "")])
def test_a_title_that_is_no_string_is_written_as_one(title, text):
    puzzle = kc.Sudoku(kc.parse(SUDOKU).grid, title=title)
    assert [kc.parse(kc.dumps(puzzle, to)).title for to in ("text", "json")] == [text, text]
    assert f'"title":"{text}"' in kc.to_html(puzzle)
    assert kc.to_svg(puzzle) == kc.to_svg(kc.Sudoku(puzzle.grid, title=text))
