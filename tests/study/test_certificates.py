import pytest
from dratify import check_proof, parse_dimacs
from pysat.solvers import Solver

import kakuro_cp as kc
from kakuro_cp.backends.solvers import SOLVERS
from tests.samples import AMBIGUOUS, CLASH, DATA, EXAMPLE, SMALL, SUDOKU, UNBALANCED, cli


def accepted(dimacs, proof):
    return check_proof(parse_dimacs(dimacs), proof).ok


@pytest.mark.parametrize(
    "puzzle",
    [
        EXAMPLE,
        SMALL,
        SUDOKU,
        UNBALANCED,
        CLASH,
        DATA / "p10" / "unsolvable-01.ent",
        kc.Flea(4, max_length=5),
        kc.BarViews([1], [2]),
        "# 1\\\n\\1 1\n",
    ],
)
def test_a_checker_accepts_the_proof(puzzle):
    certificate, result = kc.certify(puzzle), kc.solve(puzzle)
    assert (certificate.status, certificate.solution) == (result.status, result.solution)
    assert accepted(certificate.dimacs, certificate.proof)


@pytest.mark.parametrize("solver", [name for name in SOLVERS if SOLVERS[name].proofs])
def test_every_solver_that_claims_proofs_writes_them(solver):
    for puzzle, encoding in ((SUDOKU, "minimal"), (CLASH, None), (SMALL, None)):
        certificate = kc.certify(puzzle, solver=solver, encoding=encoding)
        assert accepted(certificate.dimacs, certificate.proof)


def test_a_damaged_certificate_is_rejected():
    certificate = kc.certify(SUDOKU, encoding="minimal")
    steps = certificate.proof.splitlines()
    assert not accepted(certificate.dimacs, "\n".join([*steps[:2], "0\n"]))
    assert not accepted(kc.encode(SUDOKU, encoding="minimal").to_dimacs(), certificate.proof)


@pytest.mark.parametrize(
    ("puzzle", "options", "message"),
    [
        (SMALL, {"solver": "minisat22"}, "cannot write a DRAT proof"),
        (SMALL, {"time_limit": 0}, "time limit"),
    ],
)
def test_what_has_no_certificate_is_refused(puzzle, options, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.certify(puzzle, **options)


def test_the_command_writes_both_files(tmp_path):
    assert cli("certify", EXAMPLE, "-o", tmp_path / "p").stdout.startswith("unique")
    assert accepted((tmp_path / "p.cnf").read_text(), (tmp_path / "p.drat").read_text())


def test_several_solutions_are_shown_by_two_and_no_proof(tmp_path):
    certificate = kc.certify(AMBIGUOUS)
    assert (certificate.status, certificate.proof) == ("multiple", "")
    assert {certificate.solution, certificate.alternative} <= set(kc.solutions(AMBIGUOUS))
    assert certificate.solution != certificate.alternative
    (puzzle := tmp_path / "p.txt").write_text(AMBIGUOUS)
    assert cli("certify", puzzle, "-o", tmp_path / "p").stdout.startswith("multiple")
    assert sorted(file.suffix for file in tmp_path.iterdir()) == [".cnf", ".txt"]


@pytest.mark.parametrize(
    ("puzzle", "objective"),
    [
        (kc.Flea(5), 9),
        (kc.BarViews([2, 0, 3, 1], [1, 1, 2, 3]), 7),
        (kc.BarViews([0], [0]), 0),
        (kc.BarViews([1000] * 10, [1000] * 10), 10_000),
        (kc.BarViews([7] * 6, [7] * 14), 98),
    ],
)
def test_an_optimum_has_a_short_refutation_of_less(puzzle, objective):
    certificate = kc.certify(puzzle)
    assert (certificate.status, certificate.objective) == ("optimal", objective)
    assert accepted(certificate.dimacs, certificate.proof)
    assert len(certificate.proof) < 500_000


def test_symmetry_breaking_is_stated_and_can_be_left_out():
    assert 'c claim symmetry ["by translation' in kc.certify(kc.Flea(4)).dimacs
    plain = kc.certify(kc.Flea(4), symmetry=False)
    assert "c claim symmetry []" in plain.dimacs
    assert accepted(plain.dimacs, plain.proof)


def test_decode_reads_the_map_in_a_certificate():
    certificate = kc.certify(SMALL)
    with Solver(bootstrap_with=kc.encode(SMALL).clauses) as solver:
        solver.solve()
        assert kc.decode(certificate.dimacs, solver.get_model()) == certificate.solution
