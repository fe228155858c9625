"""The notebooks run, and a kind defined outside the package gets everything."""

import pytest
from pysat.solvers import Solver

import kakuro_cp as kc
from examples import killer_sudoku
from tests.samples import ROOT, jsonl, python


def test_killer_sudoku_gets_solve_solutions_encode_and_compare():
    puzzle = killer_sudoku.parse((ROOT / "examples" / "puzzles" / "killer.txt").read_text())
    result = kc.solve(puzzle)
    assert result.status == "unique"
    assert list(kc.solutions(puzzle)) == [result.solution]
    cnf = kc.encode(puzzle)
    with Solver(name="minisat22", bootstrap_with=cnf.clauses) as solver:
        assert solver.solve_limited(expect_interrupt=True)
        assert kc.decode(cnf.to_dimacs(), solver.get_model(), puzzle) == result.solution
    table = kc.compare(puzzle, encodings=["forbidden+triads", "tables"], progress=False)
    assert list(table.status) == ["unique", "unique"]
    assert result._repr_svg_() is None
    assert python("examples/killer_sudoku.py").stdout == f"{result}\n"


@pytest.mark.corpus
def test_published_killer_sudoku(corpus):
    for case in jsonl(corpus / "sudoku" / "killer.jsonl"):
        puzzle = killer_sudoku.parse(case["text"])
        result = kc.solve(puzzle)
        assert kc.check(puzzle, case["solution"]) == [], case["id"]
        assert result.status == "multiple" or list(map(list, result.solution)) == case["solution"]


@pytest.mark.system
@pytest.mark.parametrize("name", ["tour", "encodings", "flea"])
def test_notebook_runs(name):
    import nbclient
    import nbformat

    notebook = nbformat.read(ROOT / "examples" / f"{name}.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=ROOT / "examples", timeout=200)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any(key.startswith("image/") for output in outputs for key in output.get("data", ()))
