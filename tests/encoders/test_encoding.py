from dataclasses import replace

import numpy as np
import pytest

import kakuro_cp as kc
from tests.encoders.own import EVERY_PART, NO_SUMS, TUPLES, no_wrong_tuple

SMALL = kc.parse("# 4\\ 6\\\n\\3 . .\n\\7 . .")
TWELVES = kc.parse("# 12\\ 12\\\n\\12 . .\n\\12 . .")
each_encoding = pytest.mark.parametrize("encoding", [TUPLES, EVERY_PART], ids=str)


@each_encoding
def test_it_is_accepted_wherever_a_name_is(encoding):
    options = {"encoding": encoding, "presolve": False}
    result = kc.solve(SMALL, **options)
    assert (result.status, result.solution) == ("unique", kc.solve(SMALL).solution)
    assert set(kc.solutions(TWELVES, **options)) == set(kc.solutions(TWELVES))
    assert kc.encode(SMALL, encoding=encoding).clauses != kc.encode(SMALL).clauses
    assert kc.certify(SMALL, encoding=encoding).status == "unique"
    results = kc.solve_many([SMALL, TWELVES], jobs=2, **options)
    assert [each.status for each in results] == ["unique", "multiple"]


@each_encoding
def test_the_unique_combination_rule_holds_under_it(encoding):
    free = kc.parse("# 11\\ 13\\\n\\12 . .\n\\12 . .")
    with_twins = kc.parse("# 10\\ 10\\\n\\10 . .\n\\10 . .")
    for puzzle in (free, with_twins):
        strict = replace(puzzle, unique_combinations=True)
        expected = {each for each in kc.solutions(puzzle) if not kc.check(strict, each)}
        assert set(kc.solutions(strict, encoding=encoding, presolve=False)) == expected
    assert kc.count(with_twins) > len(expected)


def test_a_part_may_be_a_built_in():
    mixed = kc.Encoding("mixed", sum="diagram", at_most_one="bitwise")
    by_name = kc.encode(SMALL, encoding="diagram+bitwise")
    assert kc.encode(SMALL, encoding=mixed).clauses == by_name.clauses
    with pytest.raises(kc.PuzzleError, match="unknown encoding of sum 'bitwise'"):
        kc.encode(SMALL, encoding=kc.Encoding("swapped", sum="bitwise"))


def test_braces_in_a_label_stay_text():
    def labelled(formula, constraint):
        formula.new("{1, 2} or {}")

    cnf = kc.encode(SMALL, encoding=kc.Encoding("braces", sum=labelled))
    assert cnf.labels[cnf.variables] == "{1, 2} or {}"


@pytest.mark.parametrize("part", ["sum", "all_different", "at_most_one"])
@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda f: f.clauses.append([1, 0]), "0 is no literal"),
        (lambda f: f.clauses.append([True]), "plain int"),
        (lambda f: f.clauses.append([np.int64(1)]), "plain int"),
        (lambda f: f.clauses.append([-f.top - 1]), "there is no variable"),
        (lambda f: f.clauses.extend([1, 2]), "a clause is a list"),
        (lambda f: f.clauses.clear(), "only append"),
        (lambda f: setattr(f, "clauses", None), "only append"),
        (lambda f: [[1, 2]], "return nothing"),
        (lambda f: f.literals(-1), "no variable -1"),
        (lambda f: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_junk_is_refused_before_a_solver_sees_it(part, write, message):
    junk = kc.Encoding("junk", **{part: lambda formula, _: write(formula)})
    with pytest.raises(kc.PuzzleError, match=f"the {part} of the encoding junk, .*{message}"):
        kc.solve(SMALL, encoding=junk, presolve=False)


def test_a_solution_that_breaks_a_rule_is_blamed_on_the_encoding():
    for call in (
        lambda: kc.solve(SMALL, encoding=NO_SUMS, presolve=False),
        lambda: list(kc.solutions(SMALL, encoding=NO_SUMS, presolve=False)),
        lambda: kc.certify(SMALL, encoding=NO_SUMS),
    ):
        with pytest.raises(kc.PuzzleError, match="the encoding no sums allows what the rules"):
            call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kc.Encoding(no_wrong_tuple), "name is a line of text"),
        (lambda: kc.Encoding("x", sum=3), "takes a function"),
        (lambda: kc.solve(SMALL, encoding=no_wrong_tuple), "needs a name and a part"),
        (lambda: kc.solve(SMALL, encoding=TUPLES, backend="cpsat"), "CP-SAT encoding"),
        (lambda: kc.solve(kc.Flea(3), encoding=TUPLES), "tuples does not apply"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(kc.PuzzleError, match=message):
        call()
