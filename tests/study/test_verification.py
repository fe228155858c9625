import re
import sys
from dataclasses import replace
from functools import cache

import pytest

import kakuro_cp as kc
from kakuro_cp.encoders import choices, sums
from kakuro_cp.meter import Meter
from kakuro_cp.search import Status
from kakuro_cp.study.certificates import Certificate
from kakuro_cp.study.claims import Claim, sealed
from kakuro_cp.study.export import Cnf
from tests.samples import AMBIGUOUS, CLASH, DATA, EXAMPLE, SMALL, cli

PUZZLES = {
    "unique": EXAMPLE,
    "unsolvable": CLASH,
    "multiple": AMBIGUOUS,
    "flea": kc.Flea(8),
    "views": kc.BarViews([1000, *range(7, 900, 100)], [*range(207, 1000, 90), 1000]),
}


@cache
def certificate_of(name):
    return kc.certify(PUZZLES[name])


def edited(certificate, pattern, replacement):
    dimacs = re.sub(pattern, replacement, certificate.dimacs, count=1, flags=re.M)
    assert dimacs != certificate.dimacs
    return replace(certificate, dimacs=dimacs)


def resealed(certificate):
    return replace(certificate, dimacs=sealed(certificate.dimacs, certificate.proof))


def next_digit(match):
    return f"{match[1]}{int(match[2]) % 9 + 1}"


@pytest.mark.parametrize("name", PUZZLES)
def test_the_command_says_what_it_verified(tmp_path, name):
    certificate = certificate_of(name)
    certificate.write(tmp_path / "p")
    run = cli("verify", tmp_path / "p")
    assert run.exit_code == 0
    assert run.stdout.startswith(f"verified: {certificate.status}")
    assert str(kc.solve(PUZZLES[name]).puzzle) in run.stdout
    assert ("assumes that, by translation" in run.stdout) == (name == "flea")


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r"^(c puzzle .*)(\d)", next_digit),
        (r"^c puzzle \{", "c puzzle "),
        (r"^c claim verdict .*", 'c claim verdict "solved"'),
        (r"^c claim verdict .*\n", ""),
        (r"^c claim objective .*", "c claim objective 11"),
        (r"^c claim solutions \[", "c claim solutions [[1], "),
        (r"^(c claim .*\n)+", ""),
        (r"^(c checksum .*\n)+", ""),
        (r"^(c var )(1) ", r"\g<1>1 not "),
        (r"^(p cnf .*\n)(.)", r"\1-\2"),
    ],
)
def test_any_change_to_the_formulas_file_is_rejected(tmp_path, name, pattern, replacement):
    edited(certificate_of(name), pattern, replacement).write(tmp_path / "p")
    run = cli("verify", tmp_path / "p")
    assert (run.exit_code, run.stdout[:9]) == (1, "rejected:")


@pytest.mark.parametrize("name", ["unique", "unsolvable", "flea", "views"])
@pytest.mark.parametrize("proof", ["", "0\n", "garbled"])
def test_any_change_to_the_proof_is_rejected(tmp_path, name, proof):
    certificate_of(name).write(tmp_path / "p")
    (tmp_path / "p.drat").write_text(proof)
    run = cli("verify", tmp_path / "p.drat")
    assert (run.exit_code, "proof's file was changed" in run.stdout) == (1, True)


@pytest.mark.parametrize(
    ("name", "pattern", "replacement", "cause"),
    [
        ("unique", r"^(c claim solutions .*?)([1-9])", next_digit, "breaks a rule"),
        ("unique", '"unique"$', '"optimal"', "cannot have the verdict"),
        ("unique", r"^(p cnf .*\n).*\n", r"\1", "header"),
        ("multiple", r"^(c claim \w+ \[)(.*), (?=\[\[)(.*)\]$", r"\1\2, \2]", "are the same"),
        ("flea", "objective 12", "objective 11", "objective is 12, not 11"),
        ("views", r"^(c puzzle .*?)207", r"\g<1>208", "breaks a rule"),
    ],
)
def test_new_checksums_do_not_save_a_false_claim(name, pattern, replacement, cause):
    verification = kc.verify(resealed(edited(certificate_of(name), pattern, replacement)))
    assert not verification
    assert cause in verification.reason


@pytest.mark.parametrize(
    ("verdict", "puzzle", "cause"),
    [
        (Status.UNIQUE, kc.parse(AMBIGUOUS), "does not refute"),
        (Status.UNSOLVABLE, kc.parse(SMALL), "does not refute"),
        (Status.MULTIPLE, kc.parse(SMALL), "are the same"),
        (Status.OPTIMAL, kc.BarViews([2, 2], [2, 2]), "does not refute"),
    ],
)
def test_a_well_formed_certificate_of_a_wrong_verdict_is_rejected(verdict, puzzle, cause):
    model, optimal = puzzle.model(), verdict is Status.OPTIMAL
    one = [1, 1, 1, 0] if optimal else Claim.read(kc.certify(puzzle).dimacs).values[0]
    values = [one] * {Status.UNSOLVABLE: 0, Status.MULTIPLE: 2}.get(verdict, 1)
    solutions = list(map(puzzle.decode, values))
    claim = Claim(verdict, solutions, 6 if optimal else None, [], None, False, values)
    formula = claim.formula(model, choices.resolved(None), Meter())
    dimacs = claim.written_into(Cnf(puzzle, formula).to_dimacs(), "0\n")
    assert cause in kc.verify(replace(certificate_of("unique"), dimacs=dimacs, proof="0\n")).reason


def of_another_release(certificate, **changes):
    """With a new variable in the model, and clauses that this release would not write."""
    claim = Claim.read(certificate.dimacs)
    claim = replace(claim, **{"values": [[0, *values] for values in claim.values], **changes})
    text = re.sub(r"^c (claim|checksum) .*\n", "", certificate.dimacs, flags=re.M)
    text = re.sub(r"^(p cnf \d+) (?s:.*)", r"\1 2\n1 0\n-1 0\n", text, flags=re.M)
    solution, alternative, *_ = *claim.solutions, None, None
    dimacs = claim.written_into(text, "0\n")
    return Certificate(claim.verdict, solution, dimacs, "0\n", claim.objective, alternative)


@pytest.mark.parametrize("name", ["unique", "unsolvable", "multiple", "views"])
def test_a_certificate_with_other_clauses_and_variables_is_proved_afresh(name):
    verification = kc.verify(of_another_release(certificate_of(name), encoding="withdrawn"))
    assert verification.status == certificate_of(name).status
    assert verification.solution == certificate_of(name).solution
    assert ("proved afresh" in verification.reason) == (name != "multiple")


def test_any_optimum_of_another_release_is_accepted():
    certificate = kc.certify(views := kc.BarViews([2, 2], [2, 2]))
    for optimum in kc.solutions(views):
        assert kc.verify(of_another_release(certificate, solutions=[optimum]))


@pytest.mark.parametrize(
    ("puzzle", "changes", "cause"),
    [
        (SMALL, {"verdict": Status.UNSOLVABLE, "solutions": [], "values": []}, "is unique, not"),
        (SMALL, {"solutions": ["text"]}, "is no solution"),
        (SMALL, {"objective": 3}, "does not go with"),
        (
            "1234............",
            {
                "verdict": Status.UNIQUE,
                "solutions": [[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]],
                "values": [[]],
            },
            "is multiple, not",
        ),
        (kc.BarViews([2, 2], [2, 2]), {"solutions": [[[2, 2], [2, 0]]]}, "is 6, not 4"),
        (kc.BarViews([2, 2], [2, 2]), {"solutions": [[[2, 2], [2, 0]]], "objective": 6}, "least"),
    ],
)
def test_other_clauses_do_not_back_a_false_claim(puzzle, changes, cause):
    verification = kc.verify(of_another_release(kc.certify(puzzle), **changes))
    assert (verification.ok, cause in verification.reason) == (False, True)


def test_the_stored_proof_of_another_release_is_checked_too():
    old = of_another_release(certificate_of("unique"))
    assert "does not refute" in kc.verify(resealed(edited(old, "^-1 0", "2 0"))).reason


def test_the_time_limit(tmp_path):
    certificate_of("unique").write(tmp_path / "p")
    assert cli("verify", tmp_path / "p", "--time-limit", 0).exit_code == 3


def test_no_comment_looks_like_the_header_to_drat_trim():
    puzzle = kc.parse(SMALL).changed(title="Set cnf 3 of 4, cnf7 1")
    mine = kc.Encoding("my cnf 1 2", sum=sums.forbidden)
    certificate = kc.certify(puzzle, encoding=mine)
    assert len(re.findall(r"\scnf", certificate.dimacs)) == 1
    assert kc.verify(certificate, encoding=mine).puzzle.title == puzzle.title


def test_the_fields_must_be_those_of_the_text():
    assert kc.verify(certificate_of("views"))
    assert not kc.verify(replace(certificate_of("views"), objective=1))


def test_a_given_puzzle_must_be_the_certified_one():
    assert kc.verify(certificate_of("unique"), puzzle=EXAMPLE)
    assert not kc.verify(certificate_of("unique"), puzzle=SMALL)


def test_windows_line_ends_and_compression_change_nothing(tmp_path):
    certificate = certificate_of("views")
    (tmp_path / "p.cnf").write_text(certificate.dimacs, "utf-8-sig", newline="\r\n")
    (tmp_path / "p.drat").write_text(certificate.proof, newline="\r\n")
    certificate.write(tmp_path / "q.gz")
    assert kc.verify(tmp_path / "p")
    assert kc.verify(tmp_path / "q")


def test_an_own_encoding_is_verified_in_python_only(tmp_path):
    mine = kc.Encoding("diagram", sum=lambda formula, run: sums.forbidden(formula, run))
    kc.certify(SMALL, encoding=mine).write(tmp_path / "p")
    assert kc.verify(tmp_path / "p", encoding=mine)
    run = cli("verify", tmp_path / "p")
    assert (run.exit_code, "defined in Python" in run.stderr) == (2, True)


@pytest.mark.parametrize("verdict", ["unique", "unsolvable"])
def test_files_that_state_no_verdict_have_it_read_from_their_clauses(tmp_path, verdict):
    name = DATA / "certificates" / verdict
    assert kc.verify(name).status == verdict
    (tmp_path / "p.cnf").write_text(name.with_suffix(".cnf").read_text() + "1 0\n")
    (tmp_path / "p.drat").write_text("0\n")
    assert "header" in kc.verify(tmp_path / "p").reason


def test_what_cannot_be_read_or_checked_is_an_error(tmp_path, monkeypatch):
    def error():
        run = cli("verify", tmp_path / "p")
        assert run.exit_code == 2
        return run.stderr

    assert "p.cnf: cannot read" in error()
    (tmp_path / "p.cnf").write_bytes(b"\xff\x00")
    assert "p.drat: cannot read" in error()
    (tmp_path / "p.drat").write_text("0\n")
    assert "no variable map" in error()
    certificate_of("views").write(tmp_path / "p")
    monkeypatch.setitem(sys.modules, "dratify", None)
    assert "[verify]" in error()
