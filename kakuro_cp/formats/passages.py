"""A short cut through a long list of Sudoku, whose lines take longer to read than to solve.

When one bare line has come through the readers as a classic Sudoku, nothing above it says
otherwise, so the bare lines that follow it are such puzzles too. They can skip the readers.
"""

from collections.abc import Iterator

from kakuro_cp.formats import dispatch
from kakuro_cp.formats.reading import Item, Parsed, ReadOptions
from kakuro_cp.formats.source import cleaned

FEWEST, MOST = 200, 4096

_LENGTH = 82  # With the end of the line.


class Passage(Parsed):
    """Successive lines that are each a 9x9 Sudoku and nothing else. It has no one `puzzle`."""

    def __init__(self, line: int, texts: list[str]) -> None:
        self.line, self.texts, self.size = line, texts, len(texts)


def read(texts: Iterator[str], options: ReadOptions) -> Iterator[Item]:
    """`dispatch.read` for raw lines, with a `Passage` in place of many items. It reads ahead."""
    passage: Passage | None = None
    last_listed = 0

    def others() -> Iterator[tuple[int, str]]:
        nonlocal passage
        number = 0
        for text in texts:
            number += 1
            yield number, text
            if number != last_listed or len(text) != _LENGTH or not _are_bare([text]):
                continue
            ahead: list[str] = []
            try:
                for following in texts:
                    ahead.append(following)
                    if len(following) != _LENGTH or len(ahead) == MOST:
                        break
            except Exception:
                # A damaged file fails after the puzzles that it has.
                yield from enumerate(ahead, number + 1)
                raise
            # The readers get the last bare line too, as the one below may be its answer.
            if len(ahead) >= FEWEST and _are_bare(ahead[:-1]):
                passage, ahead = Passage(number + 1, ahead[:-2]), ahead[-2:]
                number += passage.size
            yield from enumerate(ahead, number + 1)
            number += len(ahead)

    for item in dispatch.read(cleaned(others()), options):
        if passage:
            yield passage
            passage = None
        if isinstance(item, Parsed) and item.cells:
            last_listed = item.line
        yield item


def _are_bare(texts: list[str]) -> bool:
    """With ten blanks, a grid is no answer and no map of regions, which need a closer look."""
    blanks = "".join(texts).encode(errors="replace").translate(None, b"123456789")
    only_ends = blanks.translate(None, b"0.") == b"\n" * len(texts)
    return only_ends and min(map(len, blanks.splitlines())) >= 10
