"""The words by which a title, a comment or a table's cell says that further rules hold."""

import re
from collections.abc import Iterable

from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.preamble import unread_prose

_UNIQUE_COMBINATIONS = "unique combinations"
_REGIONS, _NONE = "regions", "(?!)"

# Each name, with a pattern for the keys of the rules that it may mean.
_NAMES = {
    "diagonal(?:s|e|es)?": "diagonal|littlekiller",
    "killer": "killer",
    "jigsaw|nonomino": _REGIONS,
    "anti ?knight|knight'?s? move": "antiknight",
    "anti ?king|king'?s? move": "antiking",
    "non ?consecutive": "nonconsecutive",
    "windoku|argyle|girandola": "extraregion|killercage",
    "disjoint ?groups?": "disjointgroups",
    "kropki": "difference|ratio",
    "renban": "renban",
    "thermo(?:meters?|s)?": "thermometer",
    "(?:german|dutch) whispers?": "whispers",
    "x sums?": "xsum",
    "between lines?": "betweenline",
    "(?:region sum|entropic|modular|zipper) lines?": "(sum|entropic|modular|zipper)line",
    "anti ?queen": _NONE,
    _UNIQUE_COMBINATIONS: _NONE,
}
# These are common words, which name a rule only beside the word Sudoku.
_COMMON_NAMES = {
    "x": "diagonal",
    "sum|cages?|tueur": "killer",
    "irregular|irrégulier|squiggly|chaos|toroidal": _REGIONS,
    "knight|king|chess|miracle": "anti",
    "consecutive": "difference|consecutive",
    "hyper|window|nrc|asterisk|cent(?:er|re) dot|extra regions?": "extraregion|killercage",
    "disjoint|offset|colou?r": "disjointgroups|extraregion",
    "even odd|odd even": "odd|even",
    "fortress": "minimum|maximum",
    "indexing": "indexer",
    "region sum|entropic|entropy|modular|zipper": "(sum|entropic|modular|zipper)line",
    **{f"{name}s?": name for name in ("arrow", "whisper", "quadruple", "clone", "skyscraper")},
    **{name: name for name in ("xv", "sandwich", "palindrome")},
    "greater than|inequality|samurai": _NONE,
}
_COMMON = f"({'|'.join(_COMMON_NAMES)})"
_NAMED = (
    rf"\b({'|'.join(_NAMES)})\b|\b{_COMMON} sudoku\b|\bsudoku (?:with )?{_COMMON}\b(?! wing)"
    r"|\b(r[0-9]+c[0-9]+ (?:plus|versus) r[0-9]+c[0-9]+|cage (?:\w+ )?r[0-9]+c[0-9]+)"
)
_ADDRESS = r"(?<!\S)(?:\w+://\S+|\S+\.(?:txt|csv|sd[km])(?!\S))"
_SYMMETRY = r"diagonal\w* symmetr|symmetry diagonal"
_CLASSIC = re.compile(r"\b(classic|standard|normal|regular)\b", re.IGNORECASE)
_PROSE = r'(?im)^[ \t#",;]*(?:extra |additional )?(?:rules?|constraints?) *:[\s",;]*(.*)'
_SIGN = r"(?<=[0-9]) *([+<>]) *(?=r[0-9])"


def rules_named(text: str) -> list[str]:
    """A clue such as r1c1 < r1c2 counts as a name."""
    # In an .sdk file, a letter after the # says what the remark is.
    text = re.sub(_ADDRESS, "", re.sub("^#[ADCBSL](?=[A-Z][a-z])", "", text)).lower()
    text = re.sub(_SIGN, lambda sign: " plus " if sign[1] == "+" else " versus ", text)
    words = " ".join(re.findall(r"[^\W_]+(?:'s)?", re.sub(r"sudoku(s\b)?", " sudoku ", text)))
    return ["".join(groups) for groups in re.findall(_NAMED, re.sub(_SYMMETRY, "", words))]


def rules_in_words(remarks: Iterable[str]) -> str:
    """What follows `Rules:`, unless it says only that the normal ones apply."""
    prose = " ".join(text.strip(' \t",;') for text in re.findall(_PROSE, "\n".join(remarks)))
    return prose if prose and unread_prose(prose, 9, has_regions=False) else ""


def is_classic(text: str) -> bool:
    return bool(_CLASSIC.search(text))


def states_rule(puzzle: Puzzle, name: str, unique_combinations: bool | None = None) -> bool:
    """Whether the puzzle has the rule of this name, or is of a kind that cannot have it."""
    if isinstance(puzzle, Kakuro) and name == _UNIQUE_COMBINATIONS:
        return puzzle.unique_combinations or unique_combinations is False
    if not isinstance(puzzle, Sudoku) or name == _UNIQUE_COMBINATIONS:
        return True
    keys = [rule.key for rule in puzzle.rules] + [_REGIONS] * bool(puzzle.regions)
    meant = [key for names, key in (_NAMES | _COMMON_NAMES).items() if re.fullmatch(names, name)]
    return any(re.search(pattern, key) for pattern in meant for key in keys)
