"""How a search for solutions ends. Stored pickles name this module."""

from enum import StrEnum


class Status(StrEnum):
    """A verdict. Each member is a string, so `result.status == "unique"` works.

    unique:      a solution, and proof that there is no other.
    multiple:    two different solutions.
    optimal:     a solution whose objective is proved least.
    solved:      a solution without such a proof.
    unsolvable:  proof that there is no solution.
    unknown:     time ran out with nothing found.
    """

    UNIQUE = "unique"
    MULTIPLE = "multiple"
    OPTIMAL = "optimal"
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


def timed_out(status: Status, prove: bool) -> bool:
    """Without `prove`, a first solution is all that was asked for."""
    return status is Status.UNKNOWN or (prove and status is Status.SOLVED)
