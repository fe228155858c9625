from functools import partial

import matplotlib
import pytest

import kakuro_cp as kc
from tests.samples import EXAMPLE, SMALL, SUDOKU

matplotlib.use("Agg")
compare = partial(kc.compare, progress=False)


def test_a_row_for_each_encoding_that_applies_and_each_solver():
    table = compare({"k": SMALL, "s": SUDOKU}, solvers=["minisat22", "cadical195", "cpsat"])
    for name, text in (("k", SMALL), ("s", SUDOKU)):
        rows = table[table.puzzle == name]
        assert list(rows[rows.solver == "cadical195"].encoding) == kc.encodings(text)
        assert list(rows[rows.solver == "cpsat"].encoding) == kc.encodings(text, backend="cpsat")
    assert set(table.status) == {"unique"}
    assert (table[["variables", "clauses", "encode_time", "solve_time"]] > 0).all(axis=None)
    row = table[(table.encoding == "diagram") & (table.solver == "minisat22")].iloc[0]
    assert row.clauses == len(kc.encode(SMALL, encoding="diagram").clauses)


def test_a_time_out_is_a_row():
    table = compare(EXAMPLE, encodings=["diagram", "tables"], time_limit=0)
    assert table[["status", "timed_out"]].values.tolist() == [["unknown", True]] * 2
    assert [len(line.get_xdata()) for line in kc.cactus_plot(table).lines] == [0, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solvers": ["kissat404"]}, "cannot prove uniqueness"),
        ({"encodings": ["diagrma"]}, "unknown CNF encoding"),
        ({"encodings": ["triads"]}, "nothing to compare"),
    ],
)
def test_what_cannot_run_is_refused_up_front(options, message):
    with pytest.raises(kc.PuzzleError, match=message):
        compare([SMALL], **options)


def test_the_plots_show_the_table():
    table = compare([SMALL, EXAMPLE], encodings=["combinations", "diagram"])
    lines = {line.get_label(): list(line.get_ydata()) for line in kc.cactus_plot(table).lines}
    assert lines["diagram"] == sorted(table[table.encoding == "diagram"].total_time)
    widths = [bar.get_width() for bar in kc.size_plot(table).patches]
    assert table[table.encoding == "diagram"].clauses.median() in widths
