"""The lines in which a diagnosis prints, as messages for any language."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from kakuro_cp.language.messages import Message, Series, say
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.shared.words import Place

if TYPE_CHECKING:
    from kakuro_cp.diagnosis.report import Diagnosis

_MEMBERS_SHOWN, _CHANGES_SHOWN = 40, 10


def text_of_diagnosis(found: "Diagnosis") -> str:
    status = Message(f"status.{found.status}")
    details = _on_ambiguity(found) if found.open_cells else _on_conflict(found)
    lines = [_said("verdict", status=status, reason=found.reason), *details]
    return "\n".join(say(line, found.language) for line in lines)


def _said(key: str, **arguments: object) -> Message:
    return Message(f"diagnosis.{key}", **arguments)


def _on_conflict(found: "Diagnosis") -> Iterator[object]:
    if not found.conflict:
        return
    yield ""
    yield _said("conflict" if found.minimal else "loose_conflict", members=len(found.conflict))
    yield from _first(found.conflict, _MEMBERS_SHOWN)
    if found.clash and found.clash not in found.reason:
        yield found.clash
    if found.repairs:
        yield from ("", _said("repairs"), *_numbered(found.repairs))
    if not found.complete or not found.repairs:
        yield from ("", _said("no_repair" if found.complete else "no_time_for_repairs"))


def _on_ambiguity(found: "Diagnosis") -> Iterator[object]:
    symbol = cache(lambda value: Phrase(found.puzzle.symbol(value)))

    def either(values: Iterable[int]) -> Series:
        return Series(map(symbol, values), "or")

    def entry(place: Place, value: int) -> Message:
        return Message("cell.entry", cell=place, digit=symbol(value))

    count = len(found.open_cells)
    places = _said("places" if found.puzzle.has_edges else "cells", count=count)
    yield from ("", _said("vary" if found.complete else "some_vary", places=places, count=count))
    for cell, values in found.open_cells.items():
        line = _said("open", cell=cell, digits=either(values))
        untried = found.untried.get(cell)
        yield _said("perhaps", line=line, digits=either(untried)) if untried else line
    givens = [entry(*given) for given in found.givens.items()]
    yield from ("", _said("givens", givens=givens) if givens else _said("no_time_for_givens"))
    if found.single_givens[1:]:
        singles = (entry((row, col), value) for row, col, value in found.single_givens)
        yield _said("singles", givens=Series(singles, "comma"))
    if found.pair_changes:
        yield from ("", _said("pair_changes"), *_numbered(found.pair_changes))
    if givens and not found.complete:
        yield _said("no_time_for_singles")


def _numbered(changes: Sequence[object]) -> Iterator[object]:
    return _first([f"{number}. {each}" for number, each in enumerate(changes, 1)], _CHANGES_SHOWN)


def _first(items: Sequence[object], most: int) -> Iterator[object]:
    yield from (_said("item", item=item) for item in items[:most])
    if items[most:]:
        yield _said("more", count=f"{len(items) - most:,}")
