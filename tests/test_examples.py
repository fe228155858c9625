"""The notebooks run, and a kind defined outside the package gets everything."""

import json
import re

import pytest
from pysat.solvers import Solver

import kakuro_cp as kc
from examples import killer_sudoku
from tests.samples import ROOT, jsonl, python

each_notebook = pytest.mark.parametrize(
    "name", ["tour", "encodings", "flea", "connectivity", "study"]
)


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


@each_notebook
def test_notebook_is_stored_with_clean_outputs(name):
    notebook = json.loads((ROOT / "examples" / f"{name}.ipynb").read_text("utf-8"))
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell["outputs"]]
    data = [item for output in outputs for item in output.get("data", {}).items()]
    assert any(kind.startswith("image/") for kind, _ in data)
    # Warnings and progress bars come on stderr, or as widgets.
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    assert not [kind for kind, _ in data if "widget" in kind]
    texts = [text for kind, text in data if kind != "image/png"]
    texts += [output.get("text", "") for output in outputs]
    path = r"(?<![\w<.])/(home|Users|tmp|usr|opt|var|root|work)/|\b[A-Z]:\\|site-packages"
    assert not [text for text in map("".join, texts) if re.search(path, text)]


@pytest.mark.system
@each_notebook
def test_notebook_runs(name):
    from examples.refresh_notebooks import executed

    notebook = executed(ROOT / "examples" / f"{name}.ipynb")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any(key.startswith("image/") for output in outputs for key in output.get("data", ()))
