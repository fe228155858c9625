"""What opens a Sudoku that the release 163dce4 stored."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from kakuro_cp.puzzles.sudoku.preamble import Preamble

_DRAWINGS = re.compile(r"The drawing has (.*), which may stand for a rule that was not read\.")


class OptionalFields(NamedTuple):
    """Its pickles hold these four fields in one attribute, under this name."""

    regions: Any
    rules: Any
    remarks: Any
    published: Any


def pickled_fields(state: dict[str, Any]) -> dict[str, Any]:
    if (optional := state.pop("optional_fields", None)) is None:
        return state
    return {**state, **optional._asdict(), **remarked_fields(optional.remarks)}


def remarked_fields(remarks: Sequence[str]) -> dict[str, Any]:
    """It recorded a drawing that may be a rule only as a remark."""
    unread = tuple(found[1] for remark in remarks if (found := _DRAWINGS.fullmatch(remark)))
    others = tuple(remark for remark in remarks if not _DRAWINGS.fullmatch(remark))
    return {"remarks": others, "preamble": Preamble(unread=unread)} if unread else {}
