"""MiniZinc, Z3, RC2, MiniSat+ and ACE solve the exported files, and their answers come back."""

import json
import math
import random
import re
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from itertools import pairwise
from math import inf
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import kakuro_cp as kc
from examples.futoshiki import EXAMPLE as FUTOSHIKI
from kakuro_cp.model import (
    AllDifferent,
    Builder,
    Clause,
    Connected,
    Count,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Regular,
    Table,
    among,
    domain,
    equals,
)
from kakuro_cp.study.name_map import read_map
from tests.models import Bare, Parity, Product, answer_of, answers, assignments, random_model
from tests.samples import AMBIGUOUS, EXAMPLE, SMALL, SMALL_SOLUTION, SUDOKU, UNBALANCED, cli

SUFFIXES = {"minizinc": ".mzn", "smtlib": ".smt2", "opb": ".opb", "xcsp3": ".xml"}
PROGRAMS = {".mzn": "minizinc", ".smt2": Path(sys.executable).with_name("z3"), ".opb": "minisat+"}
each_language = pytest.mark.parametrize("language", SUFFIXES)
BREAKOUT = "a\nconstraint false;\r(assert false)\x0b\x00\u2028\ud800*/ --> <&--- é"


def ace():
    """Importing pycsp3 would run its compiler. Java starts sooner with these flags."""
    (jar,) = Path(find_spec("pycsp3").origin).parent.glob("solvers/ace/*.jar")
    return ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar]


def printed(path, *flags):
    program = ace() if path.suffix == ".xml" else [PROGRAMS[path.suffix]]
    command = [*program, *flags, path]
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


@pytest.mark.system
@each_language
def test_a_loop_is_found(language, tmp_path):
    puzzle = kc.instance("slitherlink", 4)
    assert kc.check(puzzle, kc.decode(*solved(puzzle, language, tmp_path))) == []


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
    models = [*odd_models(), *(random_model(rng) for _ in range(30))]
    for model in models[:2] if language == "xcsp3" else models:  # The next test has the rest.
        puzzle, expected = Bare(model), answers(model)
        lists_all = language == "minizinc" and not model.objective and 0 < len(expected) < 200
        text, output = solved(puzzle, language, tmp_path, *["-a"] * lists_all)
        found = kc.decode(text, output, puzzle)
        assert not expected if found is None else answer_of(model, found) in expected, model
        if lists_all:
            assert output.count("----------") == len(expected), model


@pytest.mark.system
def test_ace_solves_many_bare_models_side_by_side(tmp_path):
    """In one file, since Java is slow to start."""
    rng = random.Random(3)
    models = [*odd_models(), *(random_model(rng, objectives=False) for _ in range(150))]
    models.append(Model([0b10, 0b1110, 0b1100], [AllDifferent([0, 1, 2], "a small permutation")]))
    puzzles = [Bare(model) for model in models if assignments(model)]
    texts = [kc.export(puzzle, "xcsp3") for puzzle in puzzles]
    whole = ElementTree.Element("instance", format="XCSP3", type="CSP")
    for tag in "variables", "constraints":
        section = ElementTree.SubElement(whole, tag)
        for number, text in enumerate(texts):
            renamed = re.sub(r"\b(?=x\d|v_|spare)", f"m{number}_", text)
            section.extend(ElementTree.fromstring(renamed).find(tag))
    ElementTree.ElementTree(whole).write(tmp_path / "all.xml")
    output = printed(tmp_path / "all.xml")
    for number, (puzzle, text) in enumerate(zip(puzzles, texts)):
        found = kc.decode(text, output.replace(f" m{number}_", " "), puzzle)
        assert found in assignments(puzzle.rules)


def decomposed_constraints():
    """Five small problems side by side. In each, the objective pulls against one constraint."""
    builder = Builder()
    product, parity, count, word, path = (
        [builder.variable(range(4)) for _ in range(2)] for _ in range(5)
    )
    rises = {(before, value): value for before in range(4) for value in range(before, 4)}
    ends = {"left": None, **{v: equals(v, 2) for v in path}, "right": None}
    builder.add(
        Product(tuple(product), 6, "one's own, as a table"),
        Parity(tuple(parity), "one's own, decomposed"),
        Clause([equals(parity[0], 1)], "one is odd"),
        Count([among(v, [2, 3]) for v in count], 1, 1, "one is high"),
        Regular([word[0], *word], rises, 1, [3], "from 1 up to 3"),
        Connected(ends, list(pairwise(ends)), "a way across"),
    )
    least = (2 + 3) + (1 + 1) + (2 + 0) + (1 + 3) + (2 + 2)
    return builder.model(objective=[(1, v) for v in range(10)]), least


@pytest.mark.system
@each_language
def test_every_kind_of_constraint_reaches_the_solver(language, tmp_path):
    model, least = decomposed_constraints()
    text, output = solved(Bare(model), language, tmp_path)
    assert model.cost(kc.decode(text, output, Bare(model))) == least


def solutions_of_opb(text):
    """Each answer, as a solver prints it. The file is read by the format's own grammar."""
    from ortools.sat.python import cp_model

    size, *lines = text.splitlines()
    rows = [line for line in lines if not line.startswith(("*", "min:"))]
    top = int(re.fullmatch(rf"\* #variable= (\d+) #constraint= {len(rows)}", size)[1])
    model = cp_model.CpModel()
    x = {f"x{n}": model.new_bool_var("") for n in range(1, top + 1)}
    for row in rows:
        terms, relation, bound = re.fullmatch(r"((?:[-+]\d+ x\d+ )+)(>?=) (-?\d+) ;", row).groups()
        total = sum(int(w) * x[name] for w, name in zip(terms.split()[::2], terms.split()[1::2]))
        model.add(total == int(bound) if relation == "=" else total >= int(bound))
    own = [x[f"x{n}"] for n in re.findall(r"^\* var (\d+) .*\[x\d+=\d+\]$", text, re.M)]
    solver = cp_model.CpSolver()
    solver.parameters.merge_text_format("num_workers:1 cp_model_presolve:false symmetry_level:0")
    solver.parameters.catch_sigint_signal = False
    while solver.solve(model) == cp_model.OPTIMAL:
        yield "v " + " ".join("-" * (not solver.value(v)) + name for name, v in x.items())
        model.add_bool_or([~v if solver.value(v) else v for v in own])


def test_opb_has_exactly_the_solutions():
    rng = random.Random(2005)
    for model in [*odd_models(), *(random_model(rng) for _ in range(50))]:
        if math.prod(map(int.bit_count, model.domains)) < 200:
            text = kc.export(Bare(model), "opb")
            found = [kc.decode(text, output, Bare(model)) for output in solutions_of_opb(text)]
            assert sorted(found) == assignments(model), model


def test_xcsp3_is_well_formed_whatever_the_labels_say():
    for model in odd_models():
        root = ElementTree.fromstring(kc.export(Bare(model), "xcsp3").encode())
        assert [child.tag for child in root][:2] == ["variables", "constraints"]


@pytest.mark.parametrize("language", ["dimacs", "wcnf", "wcnf2022", "pbtxt", "pb", *SUFFIXES])
def test_export_gives_what_the_command_writes(language):
    run = cli("encode", "-", "--to", language, stdin=kc.dumps(kc.Flea(3), "json"))
    assert kc.export(kc.Flea(3), language) == (run.stdout_bytes if language == "pb" else run.stdout)


def test_only_some_languages_take_an_encoding():
    assert kc.export(SMALL, "dimacs", encoding="diagram") != kc.export(SMALL, "dimacs")
    with pytest.raises(kc.PuzzleError, match="leaves the encoding to its solver"):
        kc.export(SMALL, "opb", encoding="diagram")


def test_a_collection_goes_to_a_folder(tmp_path):
    puzzles = [replace(kc.parse(SMALL), title="../a: b"), kc.Flea(3), kc.Flea(3)]
    lines = "".join(kc.dumps(puzzle, "json") for puzzle in puzzles)
    assert cli("encode", "-", "-o", f"{tmp_path}/bad/", stdin=lines + "{}").exit_code == 2
    assert cli("encode", "-", "-o", f"{tmp_path}/new/", stdin=lines).exit_code == 0
    names = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*"))
    assert names == ["new", "new/0001-a-b.cnf", "new/0002-flea.wcnf", "new/0003-flea.wcnf"]
    assert (tmp_path / names[2]).read_text() == kc.export(kc.Flea(3), "wcnf")
    assert cli("encode", EXAMPLE, EXAMPLE).exit_code == 2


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
    titled = replace(plain, title="é\u2028\x85constraint false; ---> <a>")
    texts = [kc.export(puzzle, language) for puzzle in (plain, titled)]
    assert sum(a != b for a, b in zip(*map(str.splitlines, texts), strict=True)) == 1
    assert read_map(texts[1]).puzzle.title == titled.title
    assert language != "xcsp3" or len(ElementTree.fromstring(texts[1])) == 2


ANSWER = "r2c2 = 1;\nr2c3 = 2;\nr3c2 = 3;\nr3c3 = 4;\n----------\n"
INSTANTIATION = (
    "v <instantiation>\nv <list> r2c2 r2c3\nv r3c2 r3c3 </list>\nv <values> {} </values>"
)


@pytest.mark.parametrize(
    "output",
    [
        INSTANTIATION.format("2x4") + "\n\x1b[92mv\x1b[0m " + INSTANTIATION.format("* 2 3x1 4")[2:],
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
        ("\x1b[92ms UNKNOWN\x1b[0m", "no verdict"),
        (INSTANTIATION.format("1 2 3"), "one value for each of 4 names"),
        (INSTANTIATION.format("1x999999999"), "one value for each of 4 names"),
        (INSTANTIATION.format("1 2 3 four"), "'four' is not a value"),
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


@pytest.mark.parametrize(("then", "now"), [(0, 2), (2, 0), (1, 3), (2, 2)])
def test_a_map_outlives_a_change_in_the_variables_outside_the_answer(then, now):
    def puzzle(extras, offset):
        copies = [Linear([(1, 2 + n), (-1, 0)], offset, offset, "") for n in range(extras)]
        rules = [Linear([(2, 0), (1, 1)], 5, 5, ""), *copies]
        return Bare(Model([domain(range(4))] * (2 + extras), rules, answer=[0, 1]))

    stored = kc.export(puzzle(then, 0), "smtlib")
    found = kc.decode(stored, "sat\n((x0 2) (x1 1) (x2 2) (x3 2))", puzzle(now, 1))
    assert found == (2, 1, *[3] * now)
    with pytest.raises(kc.PuzzleError, match="not a solution"):
        kc.decode(stored, "sat\n((x0 2) (x1 2) (x2 2) (x3 2))", puzzle(now, 1))


@pytest.mark.parametrize("flags", ["--encoding diagram", "--backend sat", "--list", "--to smtlib"])
def test_flags_that_do_not_apply_leave_no_file(flags, tmp_path):
    assert cli("encode", EXAMPLE, "-o", tmp_path / "p.mzn", *flags.split()).exit_code == 2
    assert list(tmp_path.iterdir()) == []
