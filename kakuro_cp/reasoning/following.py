"""Follow the kernel's chain on a board, so that each link is a deduction with its own reason."""

from collections.abc import Iterator, Sequence
from functools import partial

from kakuro_cp.kernel.links import HIDDEN_SINGLE, NO_PLACE, Chain, DeadEnd, Link
from kakuro_cp.language.messages import Message
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.reasoning.board import Finding
from kakuro_cp.reasoning.fillings import narrow
from kakuro_cp.reasoning.groups import LINE_SHAPES, Group
from kakuro_cp.reasoning.subsets import required_digits
from kakuro_cp.reasoning.techniques import techniques_for
from kakuro_cp.reasoning.worksheet import Worksheet
from kakuro_cp.shared.masks import highest, is_single, lowest, union

ASSUMPTION, DEAD_END = "assumption", "dead end"

Deduced = tuple[str, Finding]


def links_of(chain: Chain, board: Worksheet) -> Iterator[Deduced]:
    """From the assumption to the dead end. Each is applied when the next is asked for."""
    cell, digit = chain.variable, chain.value
    text = Message("chain.suppose", cell=board.at(cell), digit=board.symbol(digit))
    yield ASSUMPTION, Finding(text, [cell], (cell, digit))
    board.place(cell, digit)
    yield from _Follower(board).consequences(chain)


class _Follower:
    """A player strikes a placed digit at once, and so may need fewer links than the kernel."""

    def __init__(self, board: Worksheet) -> None:
        self.board = board
        self.techniques = [t for t in techniques_for(board) if t.scope == "sum"]
        self.groups = dict(zip(map(id, board.setting.groups), board.groups))

    def consequences(self, chain: Chain) -> Iterator[Deduced]:
        board = self.board
        for link in chain.links:
            while self._is_pending(link):
                if end := self._emptied() or self._unfillable(self._group(link)):
                    yield DEAD_END, end
                    return
                name, finding = self._reason(link)
                yield name, finding
                board.apply(finding)
        yield DEAD_END, self._emptied() or self._dead_end(chain.dead_end)

    def _is_pending(self, link: Link) -> bool:
        board, cell = self.board, link.variable
        if not board.is_cell(cell) or board.digits[cell]:
            return False
        return is_single(link.left) or bool(board.candidates[cell] & ~link.left)

    def _group(self, part: Link | DeadEnd) -> Group | None:
        return self.groups.get(id(self.board.model.constraints[part.constraint]))

    def _cells(self, part: Link | DeadEnd) -> list[int]:
        constraints = (self.board.model.constraints[i] for i in (part.constraint, *part.rivals))
        return [v for each in constraints for v in each.variables if self.board.is_cell(v)]

    def _label(self, part: Link | DeadEnd) -> object:
        group, rule = self._group(part), self.board.model.constraints[part.constraint]
        return group.name if group else as_noun(rule.label)

    def _reason(self, link: Link) -> Deduced:
        board, cell, group = self.board, link.variable, self._group(link)
        held = board.candidates[cell]
        if is_single(held) and held & link.left:
            reason = Message("chain.one_candidate", cell=board.at(cell))
            return "naked single", board.placement(reason, (), cell, highest(held))
        if group and link.why == HIDDEN_SINGLE and held & link.left:
            digit = highest(link.left)
            reason = Message("house.one_place", house=group.name, digit=board.symbol(digit))
            where = "line" if group.shape in LINE_SHAPES else "box" if board.has_lines else "region"
            return f"hidden single in a {where}", board.placement(reason, group.cells, cell, digit)
        if group and group.total and (step := self._by_technique(group, cell, held & ~link.left)):
            return step
        reason = Message("chain.rule", rule=self._label(link))
        if is_single(left := held & link.left):
            return "wide rule", board.placement(reason, self._cells(link), cell, highest(left))
        return "wide rule", board.elimination(reason, self._cells(link), {cell: held & ~link.left})

    def _by_technique(self, run: Group, cell: int, lost: int) -> Deduced | None:
        """The cheapest that takes all of these candidates, or else the one that takes most."""
        self.board.focus, best, most = {cell: lost}, None, 0
        for technique in self.techniques:
            if found := technique.find(self.board, run):
                placed = found.place and found.place[0] == cell and not lost >> found.place[1] & 1
                taken = lost if placed else found.remove.get(cell, 0) & lost
                if taken.bit_count() > most:
                    best, most = (technique.name, found), taken.bit_count()
                if taken == lost:
                    break
        self.board.focus = None
        return best

    def _emptied(self) -> Finding | None:
        board = self.board
        for cell in board.setting.givens:
            if not board.candidates[cell] and not board.digits[cell]:
                return Finding(Message("chain.no_candidate", cell=board.at(cell)), [cell])
        return None

    def _unfillable(self, group: Group | None) -> Finding | None:
        """Why a group's own cells cannot be filled, if so."""
        if group is None:
            return None
        board = self.board
        masks = [board.candidates[cell] for cell in group.open]
        if not group.total:
            missing = required_digits(board, group) & ~union(masks)
            return self._no_place(group, lowest(missing)) if missing else None
        if not masks:
            text = Message("chain.wrong_total", run=group.name, total=group.total - group.rest)
            return Finding(text, group.cells) if group.rest else None
        if narrow(group.options, masks):
            return None
        return Finding(self._shortfall(group, masks), group.cells)

    def _shortfall(self, run: Group, masks: Sequence[int]) -> Message:
        board = self.board
        if run.rest <= 0:
            return Message("chain.spent", run=run.name, total=run.total - run.rest)
        needs = partial(Message, run=run.name, rest=run.rest, cells=board.names(run.open))
        if len(masks) == 1:
            return needs("chain.lacks", digits=board.spelled(masks[0], "or"))
        if (least := sum(map(lowest, masks))) > run.rest:
            return needs("chain.too_much", bound=least)
        if (most := sum(map(highest, masks))) < run.rest:
            return needs("chain.too_little", bound=most)
        return needs("chain.no_filling")

    def _no_place(self, group: Group, digit: int) -> Finding:
        text = Message("chain.no_place", house=group.name, digit=self.board.symbol(digit))
        return Finding(text, group.cells)

    def _dead_end(self, end: DeadEnd) -> Finding:
        group = self._group(end)
        if group and end.lack == NO_PLACE and not self.board.places(group, end.subject):
            return self._no_place(group, end.subject)
        if found := self._unfillable(group):
            return found
        key = "chain.repeats" if end.rivals else "chain.broken"
        return Finding(Message(key, rule=self._label(end)), self._cells(end))
