"""Formulas leave the library, and what solvers say of them comes back."""

import json
import random
import subprocess

import pytest
from hypothesis import given
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

import kakuro_cp as kc
from kakuro_cp.backends.solver_output import literals_in
from tests import strategies
from tests.samples import EXAMPLE, SMALL, SMALL_SOLUTION, SUDOKU, UNBALANCED, cli


def assignment(dimacs):
    with Solver(name="minisat22", bootstrap_with=CNF(from_string=dimacs).clauses) as solver:
        return solver.get_model() if solver.solve_limited(expect_interrupt=True) else None


@pytest.mark.parametrize("presolve", [False, True])
@given(puzzle=strategies.kakuros() | strategies.sudokus())
def test_dimacs_text_alone_leads_back_to_a_solution(puzzle, presolve):
    cnf = kc.encode(puzzle, presolve=presolve)
    text = cnf.to_dimacs()
    assert f"\np cnf {cnf.variables} {len(cnf.clauses)}\n" in text
    literals = assignment(text)
    if kc.solve(puzzle).solution is None:
        assert literals is None
    else:
        random.Random(0).shuffle(literals)
        assert kc.check(puzzle, cnf.decode(literals)) == []
        assert kc.decode(text, literals) == cnf.decode(literals)


@pytest.mark.parametrize(("puzzle", "least"), [(EXAMPLE, 4), (SUDOKU, 3)])
def test_the_encodings_differ_in_their_clauses(puzzle, least):
    names = [name for name in kc.encodings(puzzle) if name not in ("sequential", "bitwise")]
    assert len({str(kc.encode(puzzle, encoding=name).clauses) for name in names}) >= least


def test_every_variable_has_a_label():
    cnf = kc.encode(SMALL, encoding="totalizer+bitwise")
    assert list(cnf.labels) == list(range(1, max(max(map(abs, c)) for c in cnf.clauses) + 1))
    assert cnf.labels[1] == "r2c2=1"


@pytest.mark.parametrize("puzzle", [kc.Flea(4), kc.BarViews([2, 3, 1], [3, 1, 2, 2])])
def test_the_wcnf_has_the_puzzles_optimum(puzzle):
    text = kc.encode(puzzle).to_wcnf()
    offset = int(text.partition("the cost plus ")[2].split()[0])
    with RC2(WCNF(from_string=text)) as rc2:
        bits = "".join("01"[literal > 0] for literal in rc2.compute())
        assert rc2.cost + offset == kc.solve(puzzle).objective
    assert kc.check(puzzle, kc.decode(text, f"o 3\ns OPTIMUM FOUND\nv {bits}\n")) == []


@pytest.mark.parametrize("encoding", kc.encodings(SMALL, backend="cpsat"))
def test_a_cp_sat_model_is_solved_by_the_caller(encoding):
    for text, expected in ((SMALL, SMALL_SOLUTION), (UNBALANCED, None)):
        encoded = kc.encode(text, backend="cpsat", encoding=encoding)
        solver = cp_model.CpSolver()
        solver.parameters.catch_sigint_signal = False
        with pytest.raises(kc.PuzzleError, match="has run"):
            encoded.decode(solver)
        solver.solve(encoded.model)
        assert encoded.decode(solver) == expected


def test_cp_sat_files_load_again(tmp_path):
    assert cli("encode", EXAMPLE, "-o", tmp_path / "m.pb").exit_code == 0
    binary = cp_model_pb2.CpModelProto.FromString((tmp_path / "m.pb").read_bytes())
    model = cp_model.CpModel()
    assert model.proto.parse_text_format(cli("encode", EXAMPLE, "--backend", "cpsat").stdout)
    assert len(binary.constraints) == len(model.proto.constraints) > 0


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("", "found no assignment"),
        ("s UNKNOWN", "no verdict"),
        ("s SATISFIABLE\nv 1 x 0", "line 2: 'x' is not a literal"),
        ("v 1 2 0", "both r2c2=1 and r2c2=2"),
        ("v 1 -1 0", "both 1 and -1"),
        ("v 1 0", "gives r2c3 no value"),
        ("v 99999 0", "not 99999"),
        ("v 1 10 19 28 0", "not a solution: the 3 across"),
    ],
)
def test_bad_solver_output_is_refused(output, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.encode(SMALL).decode(output)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version 1\n", "version 2\n", "needs a newer"),
        ("c var 2 ", "c var 3 ", "line 5: .*damaged"),
        ("c defaults", "c", "damaged"),
        ("c defaults 0 ", "c defaults ", "damaged"),
        ("c puzzle", "c", "names no puzzle"),
        ("c kakuro-cp", "c", "no variable map"),
    ],
)
def test_a_damaged_map_is_refused(old, new, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.decode(kc.encode(SMALL).to_dimacs().replace(old, new), [1])


@pytest.mark.parametrize(
    "arguments",
    [
        ["--encoding", "triads"],
        ["--to", "wcnf"],
        ["--to", "dimacs", "--backend", "cpsat"],
        ["--to", "dimacs", "--encoding", "tables"],
    ],
)
def test_what_cannot_be_encoded_leaves_no_file(arguments, tmp_path):
    assert cli("encode", EXAMPLE, "-o", tmp_path / "out", *arguments).exit_code == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.system
@pytest.mark.parametrize(("text", "code"), [(kc.dumps(kc.load(EXAMPLE)), 0), (UNBALANCED, 1)])
def test_outside_solvers(text, code, tmp_path):
    formula, result = tmp_path / "p.cnf", tmp_path / "p.out"
    assert cli("encode", "-", "-o", formula, stdin=text).exit_code == 0
    subprocess.run(["minisat", formula, result], capture_output=True)
    printed = subprocess.run(["cadical", formula], capture_output=True).stdout
    expected = json.loads(json.dumps(kc.solve(text).solution))
    for output in (printed, result.read_bytes()):
        run = cli("decode", formula, "-", "--json", stdin=output)
        assert (run.exit_code, json.loads(run.stdout)["solution"]) == (code, expected)


@pytest.mark.parametrize(
    ("output", "variables", "literals"),
    [
        ("SATISFIABLE\nSAT\n1 -2 0", 2, [1, -2, 0]),
        ("UNSAT\nUNSATISFIABLE", 2, None),
        ("o 2\nv 110\ns SATISFIABLE\no 1\nv 001\ns OPTIMUM FOUND", 3, [-1, -2, 3]),
        ("s SATISFIABLE\nv 1\nv 0", 1, [1, 0]),
    ],
)
def test_a_solver_may_repeat_its_verdict_and_improve_its_answer(output, variables, literals):
    assert literals_in(output, variables) == literals
