"""Constraints that no other technique reads: the kernel propagates them, and labels explain."""

from collections.abc import Sequence

from kakuro_cp.language.messages import Aside, Message, Series
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.model import Constraint, Linear
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.shared.masks import highest, is_single, lowest
from kakuro_cp.solving.loaded import Deduction

_MOST_CELLS_LISTED = 6


def propagated(most_open: float, board: Board) -> Finding | None:
    """What a rule takes from one cell, among the rules with so few variables undecided."""
    rules, domains = board.setting.rules, board.domains()
    undecided = {variable for variable, mask in enumerate(domains) if mask & (mask - 1)}
    off = [
        index
        for index, variables in enumerate(board.setting.rule_variables)
        if len(undecided & variables) > most_open
    ]
    causes = board.setting.rules_alone.propagate(domains, off, reasons=True).reasons
    for count, (cell, lost, _) in enumerate(causes, 1):
        if board.is_cell(cell):
            used = _rules_behind(causes[:count], rules)
            cells = dict.fromkeys(v for r in used for v in r.variables if board.is_cell(v))
            others = [other for other in cells if other != cell]
            reason = _explained(board, used, others, cell, lost) if board.worded else ""
            if is_single(left := domains[cell] & ~lost):
                return board.placement(reason, others, cell, highest(left))
            return board.elimination(reason, others, {cell: lost})
    return None


def _rules_behind(causes: Sequence[Deduction], rules: Sequence[Constraint]) -> list[Constraint]:
    """The last cause's rule, and those that narrowed the auxiliary variables which it read."""
    used: dict[int, Constraint] = {}
    read = {causes[-1].variable}
    for variable, _, index in reversed(causes):
        if variable in read:
            used[index] = rules[index]
            read.update(rules[index].variables)
    return list(used.values())


def _explained(
    board: Board, used: list[Constraint], others: list[int], cell: int, lost: int
) -> list[Message]:
    labels = list(dict.fromkeys(as_noun(rule.label) for rule in used))
    demands = [
        Message("rule.must_hold", rules=labels),
        Message("rule.unnamed", cell=board.at(cell)),
    ]
    if not labels[1:] and (sentence := board.puzzle.rule_behind(used[0].label)):
        demands.insert(0, Message("rule.because", rule=labels[0], sentence=Aside(sentence)))
    sides = _binding_sides(used[0], board.candidates[cell], cell, lost) if len(used) == 1 else {}
    # A cell that can still take any digit adds nothing to the argument, unless as a bound.
    telling = [c for c in others if sides.get(c) or board.candidates[c] != board.all_digits]
    if not telling:
        return demands
    brief = [Message("rule.with_others", demand=demand, count=len(others)) for demand in demands]
    if len(telling) > _MOST_CELLS_LISTED:
        return brief
    facts = Series((_fact(board, other, sides.get(other, 0)) for other in telling), "clauses")
    full = [Message("rule.with_facts", demand=demand, facts=facts) for demand in demands[:-1]]
    return [full[0], brief[0], *full[1:], *brief[1:]]


def _binding_sides(rule: Constraint, held: int, cell: int, lost: int) -> dict[int, int]:
    """Which bound of each variable made a sum remove one end of a cell's candidates.

    It is positive for the variable's least value, negative for its greatest, and 0 if unclear.
    """
    if not isinstance(rule, Linear):
        return {}
    weights = {variable: weight for weight, variable in rule.terms}
    if len(weights) < len(rule.terms):
        return {}
    kept = held & ~lost
    end = (lowest(lost) > highest(kept)) - (highest(lost) < lowest(kept))
    return {variable: end * weights[cell] * weight for variable, weight in weights.items()}


def _fact(board: Board, cell: int, side: int) -> Message:
    held = board.candidates[cell] or 1 << board.digits[cell]
    if is_single(held) or not side:
        return board.holding(cell)
    bound, digit = ("least", lowest(held)) if side > 0 else ("most", highest(held))
    return Message(f"cell.at_{bound}", cell=board.at(cell), digit=board.symbol(digit))
