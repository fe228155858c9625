"""What 163dce4 stored for a 16x16 sandwich, whose model has changed. These tests are permanent."""

import gzip

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import kakuro_cp as kc
from tests.game.test_page import puzzles_in
from tests.samples import STORED

FOLDER = STORED / "163dce4" / "sandwich-16"
PUZZLE = kc.load(FOLDER / "puzzle.json")
SOLUTION = tuple(tuple(5 * (4 * r + r // 4 + c) % 16 + 1 for c in range(16)) for r in range(16))


def unpacked(name):
    return gzip.decompress((FOLDER / name).read_bytes()).decode()


def test_its_game_keeps_its_name():
    [content] = puzzles_in(kc.to_html([PUZZLE]))
    assert content["id"] == (FOLDER / "game-id.txt").read_text().strip()


def test_its_variable_map_decodes():
    dimacs = unpacked("certificate.cnf.gz")
    *clauses, _forbids_the_solution = CNF(from_string=dimacs).clauses
    with Solver(bootstrap_with=clauses) as solver:
        assert solver.solve_limited(expect_interrupt=True)
        assert kc.decode(dimacs, solver.get_model()) == SOLUTION


def test_its_map_of_names_decodes():
    cells = [f"r{r + 1}c{c + 1} = {SOLUTION[r][c]};" for r, c in PUZZLE.cells]
    assert kc.decode(unpacked("puzzle.mzn.gz"), "\n".join([*cells, "----------"])) == SOLUTION


@pytest.mark.system
def test_its_certificate_verifies():
    verification = kc.verify(FOLDER / "certificate.cnf.gz")
    assert (verification.ok, verification.solution) == (True, SOLUTION)
