"""The encoding of "these variables hold one of the rows", where x[c, d] means "c holds d"."""

from collections import defaultdict

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Table


def supports(formula: Formula, table: Table) -> None:
    """A selector s[R] for each row: ⋁ s[R], s[R] → x[c, R_c], and x[c, d] → ⋁_{R_c = d} s[R].

    Two variables need no selector, since the other variable's literal stands for the row. Either
    way, unit propagation removes every value that no remaining row has.
    """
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
