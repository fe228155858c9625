import json

from tests.samples import AMBIGUOUS, CLASH, OPEN_SUDOKU, SUDOKU, cli


def test_one_puzzle_prints_its_count_alone():
    assert cli("count", "-", stdin=AMBIGUOUS).stdout == "2\n"
    none = cli("count", "-", stdin=CLASH)
    assert (none.stdout, none.exit_code) == ("0\n", 0)


def test_each_record_says_whether_the_limit_was_reached():
    run = cli("count", "-", "--limit", 5, "--json", stdin=f"{SUDOKU}\nx\n{OPEN_SUDOKU}\n{CLASH}\n")
    records = map(json.loads, run.stdout.splitlines())
    assert [(r["index"], r["status"], r.get("count"), r.get("exact")) for r in records] == [
        (1, "unique", 1, True),
        (2, "malformed", None, None),
        (3, "multiple", 5, False),
        (4, "unsolvable", 0, True),
    ]
    assert run.exit_code == 2


def test_a_count_that_runs_out_of_time_gives_no_number():
    run = cli("count", "-", "--time-limit", 0.05, stdin=OPEN_SUDOKU)
    assert (run.stdout, run.exit_code) == ("", 3)


def test_the_record_of_a_count_that_ran_out_of_time_has_the_number_so_far():
    run = cli("count", "-", "--time-limit", 0.3, "--json", stdin=OPEN_SUDOKU)
    record = json.loads(run.stdout)
    assert (record["status"], record["exact"], run.exit_code) == ("unknown", False, 3)
    assert f"with {record['count']} solutions found" in run.stderr
