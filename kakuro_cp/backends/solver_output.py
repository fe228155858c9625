"""Read what an outside SAT, MaxSAT or pseudo-Boolean solver printed."""

import re

from kakuro_cp.errors import ParseError, PuzzleError, quoted

_SATISFIED = ("SAT", "SATISFIABLE", "OPTIMUM FOUND")
_REFUTED = ("UNSAT", "UNSATISFIABLE")
UNDECIDED = ("INDET", "INDETERMINATE", "UNKNOWN")
_VERDICTS = _SATISFIED, _REFUTED, UNDECIDED
_LITERAL = re.compile(r"-?[0-9]{1,12}")
_OPB_MARK = re.compile(r"(?<![^-])x(?=[0-9])")  # As in x1 and -x2.


def verdict_in(line: str) -> str | None:
    """The verdict that a line states, if any. CaDiCaL gives up in a comment."""
    said = " ".join(line.split()).removeprefix("s ")
    if said == "c UNKNOWN":
        return "UNKNOWN"
    return said if any(said in group for group in _VERDICTS) else None


def literals_in(output: str, variables: int) -> list[int] | None:
    """The assignment in `s` and `v` lines or in MiniSat's result file; None for a refutation."""
    verdict = ""
    tokens: list[tuple[int, str]] = []
    for number, line in enumerate(output.removeprefix("\ufeff").splitlines(), 1):
        words = line.split()
        if said := verdict_in(line):
            if verdict and not any({verdict, said} <= set(group) for group in _VERDICTS):
                raise ParseError(f"the solver says both {verdict} and {said}", number)
            verdict = said
        elif words[:1] == ["v"]:
            tokens += [(number, _OPB_MARK.sub("", word)) for word in words[1:]]
        elif words and _LITERAL.fullmatch(words[0]):
            tokens += [(number, word) for word in words]

    if verdict in _REFUTED:
        return None
    if verdict in UNDECIDED:
        raise PuzzleError(f"the solver reached no verdict: it says {verdict}")
    if not tokens and (variables or not verdict):
        raise ParseError("found no assignment: expected a solver's s and v lines")
    # Since 2022, MaxSAT solvers print one bit for each variable, and some do at each improvement.
    # With one variable, "1 0" is a literal and the closing zero.
    bits = re.compile(f"[01]{{{variables}}}")
    may_be_bits = len(tokens) == 1 or (tokens and variables > 1)
    if may_be_bits and all(bits.fullmatch(token) for _, token in tokens):
        return [n if bit == "1" else -n for n, bit in enumerate(tokens[-1][1], 1)]
    for number, token in tokens:
        if not _LITERAL.fullmatch(token):
            raise ParseError(f"{quoted(token)} is not a literal", number)
    return [int(token) for _, token in tokens]
