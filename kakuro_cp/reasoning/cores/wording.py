"""Premises and entries as a player knows them: their names, and where they are in the grid."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kakuro_cp.language.messages import Message, Series
from kakuro_cp.language.phrases import as_noun, is_sentence
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.reasoning.cores.premises import Premise, Premises
from kakuro_cp.shared.words import Place

# A rule on more places, such as connectivity, is shown by the entries that it reads.
_MOST_PLACES_MARKED = 32


def facts(puzzle: PencilPuzzle, entries: Mapping[Place, int]) -> Series:
    """A clause for each value, marks before blanks."""
    holding = defaultdict(list)
    for place in sorted(entries):
        holding[entries[place]].append(place)
    clauses = [puzzle.stated(holding[value], value) for value in sorted(holding, reverse=True)]
    return Series(clauses, "also")


class Names:
    def __init__(self, puzzle: PencilPuzzle, premises: Premises) -> None:
        self.premises, self.places = premises, puzzle.places
        self.clues = {clue.source: clue for clue in puzzle.clues()}

    def of(self, premises: Iterable[int]) -> list[object]:
        """Clues before rules, and each rule once however often it is used."""
        clues: dict[str, object] = {}
        rules: dict[str, object] = {}
        nearby: list[Clue] = []
        for premise in map(self.premises.__getitem__, premises):
            name, behind = as_noun(premise.label), self._clues_behind(premise)
            if is_sentence(str(premise.label)):
                rules[name] = name
                clues |= {str(clue): as_noun(clue.label) for clue in behind}
            else:
                clues[name] = name
                nearby += behind
        is_all = all(as_noun(clue.label) in clues for clue in nearby)
        return [*clues.values(), *[Message("core.nearby")] * (not is_all), *rules.values()]

    def marked(self, premises: Iterable[int]) -> list[Place]:
        """The places that show where they are."""
        places: list[Place] = []
        for number in premises:
            premise, read = self.premises[number], self.premises.places_of(number)
            clues = self._clues_behind(premise)
            for clue in clues:
                places += [clue.written_at] if clue.written_at else clue.cells
            is_written = any(clue.written_at for clue in clues)
            if not premise.is_implicit and not is_written and len(read) <= _MOST_PLACES_MARKED:
                places += map(self.places.__getitem__, read)
        return places

    def _clues_behind(self, premise: Premise) -> Sequence[Clue]:
        """Of a rule that rests on every clue, just those with which it shares a helper variable."""
        if not isinstance(premise.clue, frozenset):
            return [self.clues[premise.clue]] if premise.clue in self.clues else []
        sources = premise.clue
        if len(sources) == len(self.clues) and is_sentence(str(premise.label)):
            helpers = (v for v in premise.variables if v >= self.premises.places)
            sources = frozenset(self.premises[n].clue for n in self.premises.around(helpers))
        members = (self.clues[source] for source in sources if source in self.clues)
        return sorted(members, key=lambda clue: (clue.cells, str(clue)))
