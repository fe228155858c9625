"""The slips in a cross-sum that show without solving it."""

from collections.abc import Sequence

from kakuro_cp.puzzles.runs import Run
from kakuro_cp.shared.masks import combinations
from kakuro_cp.shared.words import counted, listing, sentence


def lost_clues(runs: Sequence[Run]) -> list[str]:
    """Among many clued runs, one without a clue has more likely lost it than never had one."""
    bare = [run for run in runs if not run.clue and run.length > 1]
    if not bare or len(bare) > 3:
        return []
    clued = sum(run.clue > 0 for run in runs)
    if clued < (2 if len(bare) == 1 else 10 * len(bare)):
        return []
    return [sentence(f"{listing(bare)} {'have' if bare[1:] else 'has'} no clue, unlike the rest")]


def impossible_run(runs: Sequence[Run], free_lines: bool) -> str | None:
    for run in runs:
        if run.rival:
            return sentence(f"{run} is also clued {run.rival} from its other end")
        if run.length > 9 and (run.clue or not free_lines):
            return sentence(f"{run} has {run.length} cells, but there are only 9 digits")
        if run.clue and not combinations(run.length, run.clue):
            digits = counted(run.length, "different digit")
            return sentence(f"{run} is impossible: {digits} cannot add up to {run.clue}")
    return None
