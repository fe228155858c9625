"""The puzzles that a new page takes over from the one that it replaces.

A page copies its puzzles in progress to the browser's storage. A page of version 1 did not, so the
page that replaces it carries all its puzzles, and shows those that have a saved game.
"""

import json
import re
from collections.abc import Container
from typing import Any

from kakuro_cp.formats.game_page import puzzle_from_page
from kakuro_cp.game.content import content_of

_DATA = re.compile(r'<script type="application/json" id="data">(\{"id":.*?)</script>')


def earlier_contents(
    old_page: str, present: Container[str], time_limit: float | None
) -> list[dict[str, Any]]:
    """Nothing, if the old page is no game. Puzzles whose names are `present` are left out."""
    try:
        data = json.loads(found[1]) if (found := _DATA.search(old_page)) else {"earlier": []}
        if "earlier" in data:
            return [content for content in data["earlier"] if content["id"] not in present]
        puzzles = [puzzle_from_page(old) for old in data["puzzles"] if old["id"] not in present]
    except (KeyError, TypeError, ValueError):
        return []
    return [content_of(puzzle, time_limit) for puzzle in puzzles]
