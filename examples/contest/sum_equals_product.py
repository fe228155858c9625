"""KöMaL I.104: print every group of N positive integers whose sum equals their product."""

import signal
import sys
from collections.abc import Iterator

LARGEST = 1_000_000


def factors_above_one(
    size: int, chosen: tuple[int, ...] = (), product: int = 1
) -> Iterator[tuple[int, ...]]:
    """Each group without its ones, ascending. The rest of a group fixes its largest member."""
    others = sum(chosen) + size - len(chosen) - 1
    if chosen and others % (product - 1) == 0 and others // (product - 1) >= chosen[-1]:
        yield (*chosen, others // (product - 1))
    factor = chosen[-1] if chosen else 2
    # With two more members of at least this size, the product must not yet exceed the sum.
    while len(chosen) + 2 <= size and product * factor * factor <= others - 1 + 2 * factor:
        yield from factors_above_one(size, (*chosen, factor), product * factor)
        factor += 1


def main(arguments: list[str]) -> None:
    text = arguments[0] if len(arguments) == 1 else ""
    if not (text.isdecimal() and len(text) < 10 and 1 <= (size := int(text)) <= LARGEST):
        sys.exit(f"error: give one argument, N, a whole number from 1 to {LARGEST:,}")
    if size == 1:
        print("Every positive integer works: a single number is its own sum and its own product.")
        return
    for factors in sorted(factors_above_one(size), key=lambda factors: (len(factors), factors)):
        print("1 " * (size - len(factors)) + " ".join(map(str, factors)))


if __name__ == "__main__":
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # A closed pipe ends quietly.
    main(sys.argv[1:])
