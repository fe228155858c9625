import io
from contextlib import suppress
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.formats.registry import READABLE, WRITERS, ReadFormat, WriteFormat
from kakuro_cp.puzzles.kinds import PENCIL
from kakuro_cp.puzzles.quasigroup import Quasigroup
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES
from tests import strategies
from tests.pencil.samples import SAMPLES, tiny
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
    "quasigroup": strategies.sudokus().map(lambda puzzle: Quasigroup(puzzle.grid)),
}
for kind in PENCIL:
    at_random = st.builds(tiny, st.just(kind), st.randoms(use_true_random=True))
    # A new Samurai takes a solver's time, and has the sample's shape.
    BY_KIND[kind] = st.just(SAMPLES[kind]) | (st.nothing() if kind == "samurai" else at_random)

# Each pencil kind has a form of its own, so each gets all its examples.
each_writer = pytest.mark.parametrize(
    ("format", "kinds"),
    [
        pytest.param(format, kinds, id=f"{format}-{kinds[0]}")
        for format, writer in WRITERS.items()
        for kinds in (
            [kind for kind in writer.kinds if kind not in PENCIL],
            *([kind] for kind in writer.kinds if kind in PENCIL),
        )
        if kinds
    ],
)


def written(data, format, kinds):
    puzzle = data.draw(st.one_of(*map(BY_KIND.get, kinds)))
    try:
        return puzzle, kc.dumps(puzzle, format)
    except kc.PuzzleError as error:
        assert "would be lost" in str(error)
        assume(False)


def kind_to_name(puzzle, format):
    return puzzle.kind if format == "puzzlekit" and puzzle.kind in PENCIL else None


@each_writer
@given(data=st.data())
def test_every_writer_round_trips_or_refuses(format, kinds, data):
    puzzle, text = written(data, format, kinds)
    kind = kind_to_name(puzzle, format)
    assert kc.parse(text, kind=kind) == puzzle
    assert kc.parse(text, kind=kind, format=format) == puzzle
    collection = WRITERS[format].between.join([text] * 3)
    assert list(kc.load_all(io.BytesIO(collection.encode()), kind=kind)) == [puzzle] * 3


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
        (Quasigroup([[1]]), "text", "a quasigroup puzzle; json can"),
        (kc.Flea(), "csv", "a flea puzzle"),
    ],
)
def test_a_format_says_what_it_would_lose(puzzle, format, loss):
    with pytest.raises(kc.PuzzleError, match=f"cannot hold .*{loss}"):
        kc.dumps(puzzle, format)


def test_a_wrong_solution_is_not_written():
    with pytest.raises(kc.PuzzleError, match="not a solution"):
        kc.dumps(kc.parse(SMALL), solution=[[0] * 3] * 3)


def reads_or_refuses(text, kind=None):
    with suppress(kc.PuzzleError):
        assert isinstance(kc.parse(text, kind=kind), kc.Puzzle)


@settings(max_examples=300)
@given(st.text() | st.text('0123456789.\\/#,;\t -\n"x{}[]<>:'))
def test_arbitrary_text_gives_a_puzzle_or_a_puzzle_error(text):
    reads_or_refuses(text)


@each_writer
@given(data=st.data())
def test_mutated_text_gives_a_puzzle_or_a_puzzle_error(format, kinds, data):
    puzzle, text = written(data, format, kinds)
    for _ in range(4):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 4))
        text = text[:start] + data.draw(st.text('019.\\/#,;\t -\n"²x?e', max_size=3)) + text[end:]
        reads_or_refuses(text, kind_to_name(puzzle, format))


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
