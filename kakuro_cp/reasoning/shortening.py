"""The way to a digit, with only the eliminations that it needs.

Techniques do not say which candidates they read. So each is tried again with some of the earlier
eliminations taken back, and those that it can do without are dropped.
"""

from collections.abc import Iterable, Iterator
from math import inf

from kakuro_cp.reasoning.assumptions import refutation
from kakuro_cp.reasoning.board import Finding
from kakuro_cp.reasoning.lookahead import Lookahead, PastFinding, suits
from kakuro_cp.reasoning.techniques import TECHNIQUES, Technique
from kakuro_cp.reasoning.worksheet import (
    Losses,
    Worksheet,
    all_losses,
    common_losses,
    other_losses,
)
from kakuro_cp.shared.masks import lowest, values_of

Way = list[tuple[Technique, Finding]]
"""Deductions of which only the last places a digit."""

Plan = list[tuple[PastFinding, Losses]]
"""Findings in order, each with the eliminations wanted of it."""

_SINGLES = [technique for technique in TECHNIQUES if " single" in technique.name]

# Their sentences speak of a whole run, so they must strike all that they find.
_UNTRIMMED = ("only combination", "unused digits")
# Trying a plan without each of its steps takes quadratic time.
_MOST_RECONSIDERED = 100


def length_of(way: Way) -> int:
    """As a player counts: neighbours in one group make one step, and each link makes one."""
    findings = [finding for _, finding in way]
    links = sum(len(finding.chain.links) + 2 for finding in findings if finding.chain)
    return links + sum(
        one.group is None or one.group != other.group for one, other in zip(findings, findings[1:])
    )


def shortest_way(
    board: Worksheet,
    ahead: Lookahead,
    goals: Iterable[PastFinding],
    too_many: float = inf,
    most: int | None = None,
) -> Way:
    """Of the ways to these digits, or to the `most` cheapest. Empty if none holds on the board."""
    best: Way = []
    goals = sorted(goals, key=lambda goal: goal.technique.cost)
    for goal in goals:
        if finding := _again(board, goal, {}):
            return [(goal.technique, finding)]
    for goal in goals[:most]:
        ahead.meter.check()
        plan = _plan(board, ahead, goal, len(best) or too_many)
        best = (plan and _without_needless(board, plan)) or best
        if 0 < len(best) <= 2:
            break
    board.suppose({})
    return best


def whole_way(board: Worksheet, ahead: Lookahead, goal: PastFinding) -> Way:
    """Every finding that changed a cell on the way to the goal, as found, until a digit shows."""
    kept, pending = {goal.order: goal}, [goal]
    while pending:
        for source in _sources(ahead, pending.pop()):
            if source.order not in kept:
                kept[source.order] = source
                pending.append(source)
    way = [(kept[order].technique, kept[order].finding) for order in sorted(kept)]
    for count, (_, finding) in enumerate(way[:-2], 1):
        board.suppose(all_losses(board.supposed, finding.remove))
        if single := single_after(board, finding.remove):
            way[count:] = [single]
            break
    board.suppose({})
    return way


def _sources(ahead: Lookahead, past: PastFinding) -> list[PastFinding]:
    """The earlier findings that changed its cells, the latest first."""
    earlier = {
        source.order: source
        for cell in past.seen
        for source in ahead.losses.get(cell, ())
        if source.order < past.order
    }
    return [earlier[order] for order in sorted(earlier, reverse=True)]


def _plan(board: Worksheet, ahead: Lookahead, goal: PastFinding, too_many: float) -> Plan:
    """The findings that the goal needs."""
    pending: dict[int, tuple[PastFinding, Losses]] = {goal.order: (goal, {})}
    plan = []
    while pending:
        past, wanted = pending.pop(max(pending))
        plan.append((past, wanted))
        board.suppose({})
        live = {cell: board.candidates[cell] for cell in past.seen}
        offers: list[tuple[PastFinding, Losses]] = [
            (source, offered)
            for source in _sources(ahead, past)
            if (offered := common_losses(source.finding.remove, live))
        ]
        # What the plan has already is given up last, as it costs no further step.
        offers.sort(key=lambda offer: offer[0].order in pending)
        room = too_many - len(plan) - len(pending)
        for source, losses in _needed(board, past, wanted, offers):
            room -= source.order not in pending
            if room <= 0:
                return []
            already = pending.get(source.order, (source, {}))[1]
            pending[source.order] = source, all_losses(already, losses)
    return plan[::-1]


def _needed(
    board: Worksheet, past: PastFinding, wanted: Losses, offers: list[tuple[PastFinding, Losses]]
) -> Iterator[tuple[PastFinding, Losses]]:
    """Those of the offered eliminations without which the finding fails."""

    def holds(losses: Losses) -> bool:
        board.suppose(losses)
        worded, board.worded = board.worded, False
        finding = _again(board, past, wanted)
        board.worded = worded
        return finding is not None

    kept = all_losses(*(losses for _, losses in offers))
    if not offers or holds({}):
        return
    if not holds(kept):
        yield from offers
        return
    needed = []
    for source, losses in offers:
        if holds(fewer := other_losses(kept, losses)):
            kept = fewer
        else:
            needed.append((source, losses))
    for source, losses in needed:
        candidates = [{cell: 1 << d} for cell, mask in losses.items() for d in values_of(mask)]
        for candidate in candidates if len(candidates) > 1 else ():
            if holds(fewer := other_losses(kept, candidate)):
                kept = fewer
        yield source, common_losses(losses, kept)


def _without_needless(board: Worksheet, plan: Plan) -> Way:
    """Drops what served only the plan's own digit, if another shows on the way to it.

    A contradiction may also do without some earlier steps, at the price of a few more links.
    """
    way = _carried_out(board, plan)
    is_cut = way and (way[-1][1].place != plan[-1][0].finding.place or len(way) < len(plan))
    if is_cut or any(finding.chain for _, finding in way):
        for index in reversed(range(min(len(plan), _MOST_RECONSIDERED) - 1)):
            fewer = plan[:index] + plan[index + 1 :]
            if (other := _carried_out(board, fewer)) and length_of(other) < length_of(way):
                plan, way = fewer, other
    return way


def _carried_out(board: Worksheet, plan: Plan) -> Way:
    """Each deduction is made afresh on what those before it have left, until a digit shows."""
    way: Way = []
    board.suppose({})
    for count, (past, wanted) in enumerate(plan, 1):
        left = other_losses(wanted, board.supposed)
        if wanted and not left:
            continue
        unchanged = all(board.candidates[cell] == mask for cell, mask in past.seen.items())
        finding = _again(board, past, left) or (past.finding if unchanged else None)
        if finding is None and (chain := past.finding.chain):
            # On other candidates than it was planned for, it may fail by a longer route.
            finding = refutation(board, chain.variable, chain.value)
        if finding is None:
            return []
        way.append((past.technique, finding))
        board.suppose(all_losses(board.supposed, finding.remove))
        is_next = count == len(plan) - 1 and _again(board, *plan[-1])
        if wanted and not is_next and (single := single_after(board, finding.remove)):
            return [*way, single]
    return way


def single_after(board: Worksheet, losses: Losses) -> tuple[Technique, Finding] | None:
    """A cell's last candidate or a digit's last place, beside cells that have just lost some."""
    groups = dict.fromkeys(group for cell in losses for group in board.groups_of[cell])
    for technique in _SINGLES:
        for group in groups:
            if suits(technique, group) and (finding := technique.find(board, group)):
                finding.group = group.index
                return technique, finding
    return None


def _again(board: Worksheet, past: PastFinding, wanted: Losses) -> Finding | None:
    """The same finding, if it takes all that is wanted, or else places a digit."""
    finding = found_again(board, past.technique, past.finding, wanted)
    return None if finding and other_losses(wanted, finding.remove) else finding


def found_again(
    board: Worksheet, technique: Technique, earlier: Finding, wanted: Losses
) -> Finding | None:
    """The same technique in the same place. It places a digit only if no loss is wanted."""
    if wanted and not any(board.candidates[cell] & mask for cell, mask in wanted.items()):
        return None
    board.focus = None if technique.name in _UNTRIMMED else wanted
    finding = None
    if earlier.group is not None:
        group = board.groups[earlier.group]
        if finding := technique.find(board, group) if suits(technique, group) else None:
            finding.group = group.index
    elif technique.scope == "digit":
        finding = technique.find(board, lowest(next(iter(wanted.values()))))
    elif technique.scope == "board":
        finding = technique.find(board)
    elif chain := earlier.chain:
        finding = refutation(board, chain.variable, chain.value, len(chain.links))
    else:
        finding = earlier  # A search of every case needs no elimination.
    board.focus = None
    return finding if finding and bool(finding.place) != bool(wanted) else None
