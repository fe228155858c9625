"""Encodings of "at most one of n literals is true"."""

from collections.abc import Callable
from itertools import combinations
from math import log2, sqrt
from operator import neg

from kakuro_cp.encoders.formula import Formula

_CLAUSES_A_LITERAL: dict[str, Callable[[int, int], float]] = {
    "bitwise": lambda n, k: log2(n),
    "seqcounter": lambda n, k: 2 * k * (n - k) / n,
    "sortnetwrk": lambda n, k: log2(n) ** 2 / 2,
    "cardnetwrk": lambda n, k: log2(k + 1) ** 2 / 2,
    "mtotalizer": lambda n, k: sqrt(n),
    "kmtotalizer": lambda n, k: sqrt(k),
}
"""Roughly, for at most k of n in each of PySAT's encodings."""


def pairwise(formula: Formula, literals: list[int]) -> None:
    """¬x ∨ ¬y for every pair: no new variable and n(n-1)/2 clauses.

    One true literal falsifies all the others by unit propagation. The clauses are those of
    PySAT's `CardEnc`, whose call costs more than writing them out.
    """
    if len(literals) > 16:  # Small groups are many, and `to_cnf` checks between constraints.
        formula.make_room(len(literals) * (len(literals) - 1) // 2)
    clauses = formula.clauses
    for x, y in combinations(map(neg, literals), 2):
        clauses.append([x, y])


def sequential(formula: Formula, literals: list[int]) -> None:
    """Sinz's counter: s_i means "one of the first i is true", with x_i → s_i, s_i → s_i+1 and
    s_i → ¬x_i+1. It takes n - 1 new variables and 3n - 4 clauses.

    Unit propagation is as strong as with pairs, but walks the chain.
    """
    from_pysat(formula, literals, 1, "seqcounter")


def bitwise(formula: Formula, literals: list[int]) -> None:
    """Each literal implies its own binary code over ⌈log2 n⌉ new variables: n⌈log2 n⌉ clauses.

    A true literal sets every bit, and each other literal disagrees with one of them, so unit
    propagation falsifies it.
    """
    from_pysat(formula, literals, 1, "bitwise")


def from_pysat(formula: Formula, literals: list[int], most: int, name: str) -> None:
    """At most so many of the literals are true, in one of PySAT's cardinality encodings."""
    from pysat.card import CardEnc, EncType

    # PySAT cannot be stopped, so a formula that would be far too large is refused first.
    formula.make_room(int(len(literals) * _CLAUSES_A_LITERAL[name](len(literals), most)))
    cnf = CardEnc.atmost(literals, most, top_id=formula.top, encoding=getattr(EncType, name))
    bound = "one" if most == 1 else most
    formula.new_for(range(formula.top, cnf.nv), "{} at-most-{} auxiliary", name, bound)
    formula.clauses += cnf.clauses
