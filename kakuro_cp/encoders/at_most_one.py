"""Encodings of "at most one of n literals is true"."""

from itertools import combinations

from kakuro_cp.encoders.formula import Formula


def pairwise(formula: Formula, literals: list[int]) -> None:
    """¬x ∨ ¬y for every pair: no new variable and n(n-1)/2 clauses.

    One true literal falsifies all the others by unit propagation. The clauses are those of
    PySAT's `CardEnc`, whose call costs more than writing them out.
    """
    if len(literals) > 16:  # Small groups are many, and are checked with each constraint.
        formula.make_room(len(literals) * (len(literals) - 1) // 2)
    formula.clauses += map(list, combinations([-literal for literal in literals], 2))


def sequential(formula: Formula, literals: list[int]) -> None:
    """Sinz's counter: s_i means "one of the first i is true", with x_i → s_i, s_i → s_i+1 and
    s_i → ¬x_i+1. It takes n - 1 new variables and 3n - 4 clauses.

    Unit propagation is as strong as with pairs, but walks the chain.
    """
    _from_pysat(formula, literals, "seqcounter")


def bitwise(formula: Formula, literals: list[int]) -> None:
    """Each literal implies its own binary code over ⌈log2 n⌉ new variables: n⌈log2 n⌉ clauses.

    A true literal sets every bit, and each other literal disagrees with one of them, so unit
    propagation falsifies it.
    """
    _from_pysat(formula, literals, "bitwise")


def _from_pysat(formula: Formula, literals: list[int], name: str) -> None:
    from pysat.card import CardEnc, EncType

    cnf = CardEnc.atmost(literals, 1, top_id=formula.top, encoding=getattr(EncType, name))
    while formula.top < cnf.nv:
        formula.new("{} at-most-one auxiliary", name)
    formula.clauses += cnf.clauses
