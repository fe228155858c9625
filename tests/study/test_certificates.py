import pytest
from dratify import check_proof, parse_dimacs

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
        (AMBIGUOUS, {}, "several solutions"),
        (kc.Flea(3), {}, "not an optimum"),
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
