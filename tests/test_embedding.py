"""What a program that embeds the library relies on: `cancel`, and errors that it can tell apart."""

import inspect
import io
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor

import pytest

import kakuro_cp as kc
from kakuro_cp.meter import Watch

SMALL = ".1....2.3......2"
BLANK = kc.Sudoku([[0] * 9] * 9)
ENDLESS = kc.Flea(40)


def set_after(seconds):
    cancel = threading.Event()
    if seconds:
        threading.Timer(seconds, cancel.set).start()
    else:
        cancel.set()
    return cancel


def outcome(call, **limit):
    try:
        return call(**limit)
    except kc.PuzzleError as error:
        return type(error)


def test_every_call_that_takes_a_time_limit_takes_cancel():
    functions = filter(inspect.isfunction, (getattr(kc, name) for name in kc.__all__))
    names = [inspect.signature(function).parameters for function in functions]
    limited = [parameters for parameters in names if "time_limit" in parameters]
    assert len(limited) > 10
    assert all("cancel" in parameters for parameters in limited)


@pytest.mark.parametrize(
    "call",
    [
        lambda **limit: kc.solve(SMALL, backend="sat", presolve=False, **limit),
        lambda **limit: kc.count(BLANK, **limit),
        lambda **limit: list(kc.solutions(BLANK, **limit)),
        lambda **limit: list(kc.solve_many([SMALL, ENDLESS], **limit)),
        lambda **limit: list(kc.grade_many([SMALL], **limit)),
        lambda **limit: kc.grade(SMALL, **limit),
        lambda **limit: kc.hint(SMALL, **limit),
        lambda **limit: kc.explain(SMALL, **limit),
        lambda **limit: kc.minimize(SMALL, **limit),
        lambda **limit: kc.diagnose(BLANK, **limit).complete,
        lambda **limit: kc.certify(SMALL, **limit),
        lambda **limit: kc.generate("sudoku", seed=1, **limit),
        lambda **limit: list(kc.generate_many("sudoku", 2, seed=1, **limit)),
        lambda **limit: kc.to_html(SMALL, **limit),
        lambda **limit: kc.to_pdf(SMALL, book=True, **limit),
        lambda **limit: list(kc.compare(SMALL, encodings="minimal", **limit)["status"]),
    ],
)
def test_cancel_has_the_outcome_of_a_time_limit(call):
    assert outcome(call, cancel=set_after(0)) == outcome(call, time_limit=0)


def test_cancel_stops_work_that_is_under_way():
    class AtTheFirstSolution(Watch):
        def is_set(self):
            return self.meter.best is not None

    assert kc.solve(ENDLESS, cancel=AtTheFirstSolution()).status == "solved"


def test_cancel_reaches_worker_processes():
    results = kc.solve_many([ENDLESS] * 3, jobs=2, cancel=set_after(0.3))
    assert {result.status for result in results} <= {"solved", "unknown"}
    with ProcessPoolExecutor(1) as pool:
        [result] = kc.solve_many([ENDLESS], executor=pool, cancel=set_after(0.3))
        assert result.status in ("solved", "unknown")
        [result] = kc.solve_many([SMALL], executor=pool, cancel=threading.Event())
        assert result.status == "unique"


def test_cancel_must_be_an_event():
    with pytest.raises(kc.PuzzleError, match="cancel must be"):
        kc.solve(SMALL, cancel=True)


def test_a_cancelled_listing_says_how_many_it_gave():
    cancel, given = threading.Event(), 0
    with pytest.raises(kc.TimeLimitError) as caught:
        for given, _ in enumerate(kc.solutions(BLANK, cancel=cancel), 1):
            if given == 3:
                cancel.set()
    assert pickle.loads(pickle.dumps(caught.value)).found == given >= 3


@pytest.mark.parametrize("text", ["", "hello", "1" * 80, "\\3 . ?!", f"{SMALL}\n{SMALL}", "{"])
def test_malformed_text_is_a_parse_error(text):
    with pytest.raises(kc.ParseError):
        kc.parse(text)
    with pytest.raises(kc.ParseError) as caught:
        kc.load(io.BytesIO(text.encode()))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (kc.ParseError, str(caught.value))


def test_a_bad_request_is_no_parse_error(tmp_path):
    assert outcome(lambda: kc.load(tmp_path / "absent")) is kc.PuzzleError
    assert outcome(lambda: kc.parse(SMALL, format="unheard of")) is kc.PuzzleError


@pytest.mark.parametrize("call", [kc.grade, kc.hint, kc.explain, kc.minimize, kc.to_html])
@pytest.mark.parametrize(("row", "status"), [("1234", "multiple"), ("11..", "unsolvable")])
def test_a_puzzle_that_is_not_unique_is_refused_with_its_status(call, row, status):
    with pytest.raises(kc.NotUniqueError) as caught:
        call(row + "." * 12)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.status, str(copy)) == (status, str(caught.value))


def test_a_count_that_is_cut_short_says_how_many_it_found():
    with pytest.raises(kc.TimeLimitError, match="solutions found") as caught:
        kc.count(BLANK, time_limit=2)
    assert caught.value.found > 0


def test_minimize_that_is_cut_short_has_a_unique_puzzle_so_far():
    class AfterSomeLooks:
        def __init__(self, looks):
            self.looks = looks

        def is_set(self):
            self.looks -= 1
            return self.looks < 0

    reached = set()
    for looks in range(40):
        try:
            kc.minimize("1234341221434321", cancel=AfterSomeLooks(looks))
        except kc.TimeLimitError as error:
            reached.add(error.best)
    assert len(reached - {None}) > 1
    assert {kc.count(puzzle) for puzzle in reached - {None}} == {1}
