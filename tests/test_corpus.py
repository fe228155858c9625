"""Other people's puzzles with known answers, read where they lie."""

import json
from itertools import chain

import pytest

import kakuro_cp as kc
from tests.samples import jsonl

pytestmark = pytest.mark.corpus

COLLECTIONS = ["janko", "assorted", "unique-combinations", "stress"]


@pytest.mark.parametrize(
    "name", [*(f"kakuro/{name}" for name in COLLECTIONS), "sudoku/16x16", "sudoku/25x25"]
)
def test_stated_verdicts_and_solutions(corpus, name):
    for case in jsonl(corpus / f"{name}.jsonl"):
        result = kc.solve(case["text"])
        assert result.status in ([case["status"]] if "status" in case else ["unique", "multiple"])
        if case.get("solution"):
            assert tuple(map(tuple, case["solution"])) in (result.solution, result.alternative)


@pytest.mark.parametrize("name", ["17_clue", "top1465", "hardest", "rated", "multiple"])
def test_sudoku_lists(corpus, name):
    path = corpus / "sudoku" / f"{name}.txt"
    statuses = [result.status for result in kc.solve_many(kc.load_all(path))]
    lines = path.read_text().splitlines()
    assert statuses == ["multiple" if name == "multiple" else "unique"] * len(lines)


def test_sudoku_counts(corpus):
    for line in (corpus / "sudoku" / "counts.txt").read_text().split():
        _, count, *answer = line.split(":")
        found = list(kc.solutions(line))
        assert len(found) == len(set(found)) == int(count)
        assert all("".join(map(str, chain(*found[0]))) == digits for digits in answer)


RESAVED = {
    "as it is": lambda data: data,
    "by Windows": lambda data: b"\xef\xbb\xbf" + b"\r\n".join(data.splitlines()) + b"\r\n",
    "trailing spaces": lambda data: b"  \n".join(data.splitlines()) + b"  ",
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "titled": lambda data: "Grille d'été\n\n".encode("cp1252") + data,
    "indented": lambda data: b"\n".join(b"   " + line for line in data.splitlines()),
    "double-spaced": lambda data: b"\n\n".join(data.splitlines()),
    "non-breaking spaces": lambda data: data.replace(b" ", "\xa0".encode()),
}


@pytest.mark.parametrize("way", RESAVED)
@pytest.mark.parametrize("kind", ["kakuro", "sudoku"])
def test_real_files(corpus, kind, way, tmp_path):
    folder = corpus / kind / "formats"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        (path := tmp_path / "puzzle.dat").write_bytes(RESAVED[way]((folder / name).read_bytes()))
        found = list(kc.load_all(path))
        if kind == "kakuro":
            assert found == list(map(kc.parse, expected)), name
        else:
            assert [" ".join(map(str, chain(*p.grid))) for p in found] == expected, name
