"""The encoding of "these variables hold one of the rows", where x[c, d] means "c holds d"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import BOOLEAN, Table
from kakuro_cp.shared.masks import values_of

_MOST_BOOLEANS = 6


def supports(formula: Formula, table: Table) -> None:
    """A selector s[R] for each row: ⋁ s[R], s[R] → x[c, R_c], and x[c, d] → ⋁_{R_c = d} s[R].

    Two variables need no selector, since the other variable's literal stands for the row. Either
    way, unit propagation removes every value that no remaining row has.

    A table of a few Booleans needs none either: a clause forbids each least set of values that no
    row has.
    """
    domains = tuple([formula.model.domains[variable] for variable in table.variables])
    if 2 < len(domains) <= _MOST_BOOLEANS and max(domains) <= BOOLEAN:
        ones = [formula.literals_of([(variable, 0b10)]) for variable in table.variables]
        for nogood in _least_nogoods(table.rows, domains):
            formula.clauses.append(
                [sign * x for column, sign in nogood for x in ones[column] or ()]
            )
        return
    rows = table.fitting_rows(formula.model.domains)
    literals = list(map(formula.literals, table.variables))
    support = defaultdict(list)
    if len(literals) == 2:
        for first, second in rows:
            support[0, first].append(literals[1][second])
            support[1, second].append(literals[0][first])
    else:
        selectors = [formula.new("{} holds {}", table.label, row) for row in rows]
        formula.clauses.append(selectors)
        for selector, row in zip(selectors, rows):
            for column, value in enumerate(row):
                formula.clauses.append([-selector, literals[column][value]])
                support[column, value].append(selector)
    for column, by_value in enumerate(literals):
        formula.clauses += [[-x, *support[column, value]] for value, x in by_value.items()]


@lru_cache(maxsize=1024)
def _least_nogoods(
    rows: Sequence[Sequence[int]], domains: Sequence[int]
) -> list[list[tuple[int, int]]]:
    """Each as a clause of (column, sign), over the columns that are not fixed."""
    fitting = [row for row in rows if all(v in values_of(d) for v, d in zip(row, domains))]
    choices = [(None, 0, 1) if domain == BOOLEAN else (None,) for domain in domains]
    parts = [{(c, v) for c, v in enumerate(part) if v is not None} for part in product(*choices)]
    nogoods: list[set[tuple[int, int]]] = []
    for part in sorted(parts, key=len):
        is_allowed = any(all(row[column] == value for column, value in part) for row in fitting)
        if not is_allowed and not any(smaller <= part for smaller in nogoods):
            nogoods.append(part)
    return [[(column, -1 if value else 1) for column, value in sorted(n)] for n in nogoods]
