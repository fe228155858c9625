"""KöMaL I.168: the signal on each square of a room that has three transmitters.

Reads "width height", then "x y strength" three times. Distance counts the squares touched, both
ends included. The task does not say whether a step may be diagonal: here it may, unless
--no-diagonals is given.
"""

import sys
from collections.abc import Iterator

LARGEST_SIDE, STRONGEST = 25, 999

Transmitter = tuple[int, int, int]


def signal(x: int, y: int, transmitter: Transmitter, diagonals: bool) -> int:
    dx, dy, strength = abs(x - transmitter[0]), abs(y - transmitter[1]), transmitter[2]
    squared = (1 + (max(dx, dy) if diagonals else dx + dy)) ** 2
    return (2 * strength + squared) // (2 * squared)  # round() would take halves to even.


class Reader:
    """Whole numbers from standard input, however they are spread over lines."""

    def __init__(self) -> None:
        self._words: Iterator[str] = (
            word
            for line in sys.stdin.buffer
            for word in line.decode("utf-8-sig", "replace").split()
        )

    def numbers(self, subject: str, **bounds: tuple[int, int]) -> list[int]:
        if sys.stdin.isatty():
            print(f"{subject} ({' '.join(bounds)}): ", end="", file=sys.stderr, flush=True)
        return [self._number(f"{subject}'s {name}", *ends) for name, ends in bounds.items()]

    def _number(self, what: str, low: int, high: int) -> int:
        word = next(self._words, None)
        if word is None:
            sys.exit(f"error: the input ends before {what}")
        if not (word.isdecimal() and len(word) < 10 and low <= int(word) <= high):
            sys.exit(
                f"error: {what} must be a whole number from {low} to {high}, not {word[:20]!r}"
            )
        return int(word)

    def finish(self) -> None:
        if not sys.stdin.isatty() and (extra := next(self._words, None)):
            sys.exit(f"error: {extra[:20]!r} follows the third transmitter")


def main(arguments: list[str]) -> None:
    if arguments in (["-h"], ["--help"]):
        print(__doc__, end="")
        return
    if arguments not in ([], ["--no-diagonals"]):
        sys.exit("error: the only option is --no-diagonals; the room comes on standard input")
    reader = Reader()
    width, height = reader.numbers("the room", width=(1, LARGEST_SIDE), height=(1, LARGEST_SIDE))
    transmitters: list[Transmitter] = []
    for number in (1, 2, 3):
        bounds = {"x": (1, width), "y": (1, height), "strength": (0, STRONGEST)}
        x, y, strength = reader.numbers(f"transmitter {number}", **bounds)
        transmitters.append((x, y, strength))
    reader.finish()
    for y in range(1, height + 1):
        row = (
            max(signal(x, y, t, not arguments) for t in transmitters) for x in range(1, width + 1)
        )
        print("".join(f"{strongest:3}" for strongest in row))


if __name__ == "__main__":
    main(sys.argv[1:])
