import gzip
import io

import pytest

import kakuro_cp as kc
from tests.samples import SMALL, SUDOKU

PACKED = gzip.compress(SMALL.encode())


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_encoding_plain_or_packed(encoding, pack):
    text = "Übung “1”\n" + SMALL.replace(" ", "\xa0")
    stream = io.BytesIO(pack(text.encode(encoding)))
    puzzle = kc.load(stream)
    assert (puzzle, puzzle.title) == (kc.parse(SMALL), "Übung “1”")
    assert not stream.closed


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_below_an_ascii_head(encoding):
    text = ("# " + "z" * 98 + "\n") * 1000 + "# title: Été\n" + SMALL
    assert kc.load(io.BytesIO(text.encode(encoding))).title == "Été"


def test_a_late_change_of_encoding_is_named():
    text = f"# title: Été\n{SMALL}"
    data = text.encode() + f"# {'z' * 98}\n".encode() * 3000 + text.encode("cp1252")
    with pytest.raises(kc.PuzzleError, match="save it as UTF-8"):
        list(kc.load_all(io.BytesIO(data)))


@pytest.mark.parametrize("title", ["می\u200cخواهم", "👩\u200d🔬 1", "a\u200db", "അവന്\u200d"])
def test_joiners_stay_in_words_and_go_from_cells(title):
    puzzle = kc.load(
        io.BytesIO(f"# title: {title}\n{SMALL.replace('.', '.' + chr(0x200D))}".encode())
    )
    assert (puzzle, puzzle.title) == (kc.parse(SMALL), title)


def test_gzip_streams():
    stream = io.BytesIO(gzip.compress(f"{SUDOKU}\n".encode() * 20_000, compresslevel=0))
    puzzles = kc.load_all(stream)
    assert next(puzzles) == kc.parse(SUDOKU)
    assert stream.tell() < len(stream.getvalue()) / 2


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (PACKED[:15], "cut short"),
        (PACKED[:-3], "cut short"),
        (PACKED[:-8] + bytes(8), "damaged"),
        (PACKED[:10] + b"\xff" * 30, "damaged"),
        (gzip.compress(PACKED), "inside another"),
        (bytes(range(256)), "binary data"),
    ],
    ids=range(6),
)
def test_bad_bytes_are_named(data, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.load(io.BytesIO(data))
