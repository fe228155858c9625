"""The names under which stored pickles of a diagnosis look for its statements."""

from pkgutil import resolve_name

from kakuro_cp.puzzles.statements import Given

__all__ = ["Clue", "Given"]

Clue = resolve_name("kakuro_cp.puzzles.kakuro.grid:RunClue")
