"""Read the values that MiniZinc, an SMT solver or an XCSP3 solver printed."""

import re
from typing import NamedTuple

from kakuro_cp.errors import ParseError, PuzzleError, quoted

_REFUTED = {"unsat", "=====UNSATISFIABLE=====", "s UNSATISFIABLE"}
_UNDECIDED = {"unknown", "timeout", "=====UNKNOWN=====", "=====ERROR=====", "s UNKNOWN"}
_END_OF_SOLUTION = "----------"
_VALUE = re.compile(r"\b([a-z]\w*)(?: =)?\s+([0-9]{1,9})[;)]")
_COLOUR = re.compile(r"\x1b?\[[0-9;]*m")  # ACE writes these even to a file.
_INSTANTIATION = re.compile(r"<list>([^<]*)</list>\s*<values>([^<]*)</values>")
_REPEATED = re.compile(r"([0-9]{1,9}|\*)(?:x([0-9]{1,9}))?")


class Printed(NamedTuple):
    """With `rest_is_free`, a variable that has no value here may take any."""

    values: dict[str, int]
    rest_is_free: bool = False


def last_solution(output: str) -> Printed | None:
    """None if the solver says that there is none."""
    output = _COLOUR.sub("", output.removeprefix("\ufeff"))
    said = {" ".join(line.split()) for line in output.splitlines()}
    if said & _REFUTED:
        return None
    if undecided := said & {*_UNDECIDED, "s UNSUPPORTED"}:
        raise PuzzleError(f"the solver reached no verdict: it says {min(undecided)}")
    if instantiations := _INSTANTIATION.findall(re.sub(r"(?m)^v\s", " ", output)):
        return Printed(_instantiated(*map(str.split, instantiations[-1])), rest_is_free=True)
    if not said & {"sat", _END_OF_SOLUTION}:
        raise PuzzleError(
            "found no solution: expected what MiniZinc, an SMT solver or an XCSP3 solver prints"
        )
    last = output if "sat" in said else output.split(_END_OF_SOLUTION)[-2]
    return Printed({name: int(value) for name, value in _VALUE.findall(last)})


def _instantiated(names: list[str], words: list[str]) -> dict[str, int]:
    """In XCSP3, 7x3 stands for 7 7 7, and * for any value."""
    values: list[str] = []
    for word in words:
        if not (match := _REPEATED.fullmatch(word)):
            raise ParseError(f"{quoted(word)} is not a value")
        values += [match[1]] * min(int(match[2] or 1), max(0, len(names) + 1 - len(values)))
    if len(values) != len(names):
        raise ParseError(f"the solution does not have one value for each of {len(names):,} names")
    return {name: int(value) for name, value in zip(names, values) if value != "*"}
