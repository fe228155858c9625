"""The words by which a title, a comment or a table's cell says that further rules hold."""

import re

from kakuro_cp.formats.reading import ReadOptions
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku

_UNIQUE_COMBINATIONS = "unique combinations"
_NAME = (
    r"\b(diagonal(?:s|e|es)?|killer|jigsaw|anti ?(?:knight|king|queen)|non ?consecutive|windoku"
    r"|disjoint ?groups?|kropki|renban|thermo(?:meters?)?|(?:knight|king)'?s? move|nonomino"
    rf"|german whispers?|argyle|girandola|sudokux|xsudoku|hypersudoku|{_UNIQUE_COMBINATIONS})\b"
)
# These are common words, which name a rule only beside the word Sudoku.
_COMMON = (
    "(x|xv|hyper|window|irregular|squiggly|chaos|arrow|sandwich|consecutive|disjoint|offset|miracle"
    "|even odd|odd even|greater than|inequality|palindrome|whispers?|quadruples?|clone|fortress"
    "|asterisk|cent(?:er|re) dot|extra regions?|colou?r|skyscrapers?|x sums?|knight|king|chess)"
)
_BESIDE_SUDOKU = rf"\b{_COMMON} sudokus?\b|\bsudokus? {_COMMON}\b(?! wing)"
_ADDRESS = r"(?<!\S)(?:\w+://\S+|\S+\.(?:txt|csv|sd[km])(?!\S))"
_SYMMETRY = r"diagonal\w* symmetr|symmetry diagonal"
_CLASSIC = re.compile(r"\b(classic|standard|normal|regular)\b", re.IGNORECASE)
_DIAGONAL = "diagonal.*|x|sudokux|xsudoku"


def rules_named(text: str) -> list[str]:
    words = " ".join(re.findall(r"[^\W_]+(?:'s)?", re.sub(_ADDRESS, "", text).lower()))
    words = re.sub(_SYMMETRY, "", words)
    beside = [before or after for before, after in re.findall(_BESIDE_SUDOKU, words)]
    return re.findall(_NAME, words) + beside


def is_classic(text: str) -> bool:
    return bool(_CLASSIC.search(text))


def states_rule(puzzle: Puzzle, name: str, options: ReadOptions) -> bool:
    """Whether the puzzle has the rule of this name, or is of a kind that cannot have it."""
    if isinstance(puzzle, Kakuro) and name == _UNIQUE_COMBINATIONS:
        return puzzle.unique_combinations or options.unique_combinations is False
    if not isinstance(puzzle, Sudoku) or name == _UNIQUE_COMBINATIONS:
        return True
    keys = {rule.key for rule in puzzle.rules}
    # Only a format that types every rule holds any others.
    if keys - {"killercage", "diagonal+", "diagonal-"}:
        return True
    if name in ("jigsaw", "irregular", "squiggly", "nonomino", "chaos"):
        return bool(puzzle.regions)
    if re.fullmatch(_DIAGONAL, name):
        return bool(keys - {"killercage"})
    return name == "killer" and "killercage" in keys
