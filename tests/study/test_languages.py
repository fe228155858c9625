"""MiniZinc, Z3 and RC2 solve the exported files, and their answers come back."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from math import inf
from pathlib import Path

import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import kakuro_cp as kc
from examples.futoshiki import EXAMPLE as FUTOSHIKI
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Table,
    domain,
)
from tests.models import Bare, answer_of, answers, random_model
from tests.samples import AMBIGUOUS, EXAMPLE, SMALL, SMALL_SOLUTION, SUDOKU, UNBALANCED, cli

SUFFIXES = {"minizinc": ".mzn", "smtlib": ".smt2"}
PROGRAMS = {".mzn": "minizinc", ".smt2": Path(sys.executable).with_name("z3")}
each_language = pytest.mark.parametrize("language", SUFFIXES)
BREAKOUT = "a\nconstraint false;\r(assert false)\x0b\x00\u2028\ud800*/ é"


def printed(path, *flags):
    command = [PROGRAMS[path.suffix], *flags, path]
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout


def solved(puzzle, language, folder, *flags, presolve=False):
    text, path = kc.export(puzzle, language, presolve=presolve), folder / f"p{SUFFIXES[language]}"
    path.write_text(text, "utf-8")
    return text, printed(path, *flags)


@pytest.mark.system
@each_language
@pytest.mark.parametrize(
    "puzzle",
    [
        kc.load(EXAMPLE),
        kc.parse(UNBALANCED),
        kc.parse(AMBIGUOUS, unique_combinations=True),
        kc.parse(SUDOKU),
        kc.BarViews([2, 3, 1, 3], [3, 1, 2]),
        kc.Flea(4),
    ],
    ids=["contest", "unbalanced", "against the rule", "sudoku", "views", "flea"],
)
def test_the_commands_lead_there_and_back(puzzle, language, tmp_path):
    path = tmp_path / f"p{SUFFIXES[language]}"
    assert cli("encode", "-", "-o", path, stdin=kc.dumps(puzzle, "json")).exit_code == 0
    run = cli("decode", path, "-", "--json", stdin=printed(path))
    expected = kc.solve(puzzle)
    assert run.exit_code == (expected.solution is None)
    found = json.loads(run.stdout)["solution"]
    if expected.objective is None:
        assert found == json.loads(json.dumps(expected.solution))
    else:
        cost = len(found) if puzzle.kind == "flea" else sum(map(sum, found))
        assert cost == expected.objective


@pytest.mark.system
@each_language
@pytest.mark.parametrize("presolve", [False, True])
def test_a_kind_of_ones_own(language, presolve, tmp_path):
    text, output = solved(FUTOSHIKI, language, tmp_path, presolve=presolve)
    assert kc.decode(text, output, FUTOSHIKI) == kc.solve(FUTOSHIKI).solution


def odd_models():
    wide, pair = domain(range(18)), [domain([0, 1, 2])] * 2
    twins = [DistinctSum([0, 1], 29, ""), DistinctSum([2, 3], 29, "")]
    nothing = DistinctSum([], 0, "")
    return [
        Model([], []),
        Model([0, 2], []),
        Model([wide] * 4, [*twins, DistinctCombinations(twins, "")]),
        Model(pair, [nothing, AllDifferent([], ""), Table([], [[]], ""), Linear([], 0, 0, "")]),
        Model(pair, [nothing, nothing, DistinctCombinations([nothing, nothing], "")]),
        Model(pair, [Table([0, 0, 1], [[1, 2, 0], [2, 2, 1], [7, 7, -1]], "")]),
        Model(pair, [Linear([(2, 0), (-1, 1)], 2.5, inf, "")], objective=[(0, 0), (-3, 1)]),
        Model(pair, [Clause([(0, 2)], BREAKOUT)], names=[BREAKOUT, "solve"]),
        Model(pair, [AllDifferent([0, 1], "")], names=["a b", "a-b"], answer=[1]),
    ]


@pytest.mark.system
@each_language
def test_bare_models_agree_with_brute_force(language, tmp_path):
    rng = random.Random(14)
    for model in [*odd_models(), *(random_model(rng) for _ in range(30))]:
        puzzle, expected = Bare(model), answers(model)
        lists_all = language == "minizinc" and not model.objective and 0 < len(expected) < 200
        text, output = solved(puzzle, language, tmp_path, *["-a"] * lists_all)
        found = kc.decode(text, output, puzzle)
        assert not expected if found is None else answer_of(model, found) in expected, model
        if lists_all:
            assert output.count("----------") == len(expected), model


def test_the_current_wcnf_has_the_optimum():
    rng = random.Random(2022)
    for _ in range(60):
        model = random_model(rng)
        model = replace(model, objective=[(rng.randint(-3, 3), 0)])
        text = kc.encode(Bare(model)).to_wcnf(header=False)
        if "\nh 0\n" in text:  # RC2 takes no empty clause.
            assert not answers(model)
            continue
        formula = WCNF(from_string=text)
        with RC2(formula) as rc2:
            literals = rc2.compute()
        if literals is None:
            assert not answers(model)
            continue
        bits = "".join("01"[n in literals] for n in range(1, formula.nv + 1))
        found = kc.decode(text, f"s OPTIMUM FOUND\nv {bits}", Bare(model))
        assert answer_of(model, found) in answers(model)


@pytest.mark.parametrize(("flags", "starts"), [([], "p"), (["--to", "wcnf2022"], "h")])
def test_the_wcnf_form_is_chosen_by_name(flags, starts, tmp_path):
    path = tmp_path / "flea.wcnf"
    cli("encode", "-", "-o", path, *flags, stdin=kc.dumps(kc.Flea(3), "json"))
    text = path.read_text()
    assert {line[0] for line in text.splitlines() if line[0].isalpha()} == {"c", starts}
    with RC2(WCNF(from_string=text)) as rc2:
        assert len(kc.decode(text, rc2.compute())) == kc.solve(kc.Flea(3)).objective


@each_language
def test_a_title_stays_in_its_comment(language):
    plain = kc.parse(SMALL)
    titled = replace(plain, title="é\u2028\x85constraint false;")
    texts = [kc.export(puzzle, language).splitlines() for puzzle in (plain, titled)]
    assert texts[0][2:] == texts[1][2:]


ANSWER = "r2c2 = 1;\nr2c3 = 2;\nr3c2 = 3;\nr3c3 = 4;\n----------\n"


@pytest.mark.parametrize(
    "output",
    [
        ANSWER,
        ANSWER.replace("1", "2") + ANSWER + "r2c2 = 7;",
        "\ufeffsat\r\n((r3c3 4)\r\n (r2c2 1) (r2c3 2) (r3c2 3))\r\n",
    ],
)
def test_the_last_whole_solution_is_read(output):
    text = "\ufeff" + kc.export(SMALL, "minizinc").replace("\n", "\r\n")
    assert kc.decode(text, output) == SMALL_SOLUTION


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("", "found no solution"),
        ("=====UNKNOWN=====", "no verdict"),
        ("sat\n((r2c2 1)", "gives r2c3 no value"),
        (ANSWER.replace("4", "5"), "not a solution"),
        (ANSWER.replace("4", "44"), "r3c3 cannot be 44"),
        ([1, 2], "expected the text"),
    ],
)
def test_a_wrong_answer_is_refused(output, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.decode(kc.export(SMALL, "smtlib"), output)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("version 1", "version 2", "newer"), ("values 0", "values", "damaged")],
)
def test_a_damaged_heading_is_refused(old, new, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.decode(kc.export(SMALL, "minizinc").replace(old, new), ANSWER)


@pytest.mark.parametrize("flags", ["--encoding diagram", "--backend sat", "--list", "--to smtlib"])
def test_flags_that_do_not_apply_leave_no_file(flags, tmp_path):
    assert cli("encode", EXAMPLE, "-o", tmp_path / "p.mzn", *flags.split()).exit_code == 2
    assert list(tmp_path.iterdir()) == []
