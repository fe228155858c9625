"""Encodings of "these variables hold one of the rows", where x[c, d] means "c holds d"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from operator import neg

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import BOOLEAN, Table
from kakuro_cp.shared.masks import values_of

_MOST_BOOLEANS = 6


def mixed(formula: Formula, table: Table) -> None:
    """For three to six Booleans, a clause forbids each least set of values that no row has. These
    are the prime implicates, so unit propagation achieves domain consistency with no new variable.

    Any other table gets `supports`.
    """
    domains = tuple(map(formula.model.domains.__getitem__, table.variables))
    if not 2 < len(domains) <= _MOST_BOOLEANS or max(domains) > BOOLEAN:
        supports(formula, table)
        return
    ones = formula.literals_of([(v, 0b10) for v, d in zip(table.variables, domains) if d > 0b10])
    literal_at = [*(ones or ()), *map(neg, ones or ())].__getitem__
    for nogood in _least_nogoods(table.rows, domains):
        formula.clauses.append([*map(literal_at, nogood)])


def supports(formula: Formula, table: Table) -> None:
    """A selector s[R] for each row: ⋁ s[R], s[R] → x[c, R_c], and x[c, d] → ⋁_{R_c = d} s[R].

    Two variables need no selector, since the other variable's literal stands for the row. Either
    way the size is that of the table, and unit propagation achieves domain consistency.
    """
    rows = table.fitting_rows(formula.model.domains)
    literals = list(map(formula.literals, table.variables))
    support = defaultdict(list)
    if len(literals) == 2:
        for first, second in rows:
            support[0, first].append(literals[1][second])
            support[1, second].append(literals[0][first])
    else:
        selectors = formula.new_for(rows, "{} holds {}", table.label)
        formula.clauses.append(selectors)
        for selector, row in zip(selectors, rows):
            for column, value in enumerate(row):
                formula.clauses.append([-selector, literals[column][value]])
                support[column, value].append(selector)
    for column, by_value in enumerate(literals):
        formula.clauses += [[-x, *support[column, value]] for value, x in by_value.items()]


def conflicts(formula: Formula, table: Table) -> None:
    """For each shortest start of a tuple that no row has, ⋁_c ¬x[c, d_c]. For two variables, that
    is the direct encoding, with a clause for each forbidden pair.

    There is no new variable, and at most rows · columns · values clauses. Unit propagation checks
    forward: it removes a value once the variables before it are known.
    """
    rows = table.fitting_rows(formula.model.domains)
    if not rows:
        formula.clauses.append([])
    literals = list(map(formula.literals, table.variables))
    for column, by_value in enumerate(literals):
        following = defaultdict(set)
        for row in rows:
            following[tuple(row[:column])].add(row[column])
        formula.make_room(len(following) * len(by_value) - len(rows))
        for start, allowed in following.items():
            differs = [-each[value] for each, value in zip(literals, start)]
            formula.clauses += [[*differs, -x] for d, x in by_value.items() if d not in allowed]


@lru_cache(maxsize=1024)
def _least_nogoods(rows: Sequence[Sequence[int]], domains: Sequence[int]) -> list[list[int]]:
    """Clauses over the n open columns, where c stands for "c is 1" and n + c for "c is 0"."""
    columns = [column for column, domain in enumerate(domains) if domain == BOOLEAN]
    fitting = [row for row in rows if all(v in values_of(d) for v, d in zip(row, domains))]
    # A row as the set of the literals that it falsifies. A clause must not lie within one.
    false = [{i + len(columns) * row[c] for i, c in enumerate(columns)} for row in fitting]
    choices = [(None, i, i + len(columns)) for i in range(len(columns))]
    clauses: list[set[int]] = []
    for clause in sorted((set(each) - {None} for each in product(*choices)), key=len):
        if not any(map(clause.issubset, false)) and not any(map(clause.issuperset, clauses)):
            clauses.append(clause)  # type: ignore[arg-type]
    return list(map(sorted, clauses))
