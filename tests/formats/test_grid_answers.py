import pytest

import kakuro_cp as kc
from examples.futoshiki import Futoshiki
from kakuro_cp.formats.answers import parse_answer

PUZZLE = Futoshiki(((0, 0, 0),) * 3, (((0, 0), (0, 1)),))
STATE = ((1, 2, 0), (0, 0, 0), (0, 0, 2))


@pytest.mark.parametrize(
    "text",
    [
        PUZZLE.show(STATE),
        "12.\n...\n..2\n",
        "120000002",
        "sep=,\nMy answer,,\n1,2,\n,,\n,,2",
        "1,2,\n,,\n.,.,.\n,,\n,,2",
        "1,2,\n,,\n,,2",
        "1;2.0;\n;;\n;;2\n\n",
        "1\t2\t\n\t\t\n\t\t2",
        "# Monday\n1<2 .\n^\n. . .\n\n. . 2",
        "+-------+\n| 1 2 . |\n| . . . |\n| . . 2 |\n+-------+",
        "[[1, 2, 0], [0, 0, 0], [0, 0, 2]]",
        kc.dumps(PUZZLE.changed(grid=STATE), "json"),
    ],
)
def test_a_state_is_read_as_people_write_it(text):
    assert parse_answer(text, PUZZLE) == STATE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12.\n...", "2 rows, but the puzzle 3"),
        ("1 2 .\n. .\n. . 2", "row 2 has 2 cells"),
        ("12.\n.q.\n..2", "r2c2 holds 'q'"),
        (kc.dumps(Futoshiki(STATE, (((1, 0), (1, 1)),)), "json"), "its clues differ"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(text, message):
    with pytest.raises(kc.PuzzleError, match=message):
        parse_answer(text, PUZZLE)
