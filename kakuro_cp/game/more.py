"""What to suggest to a player who has finished a level."""

from contextlib import suppress

from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.recipe import recipe_for
from kakuro_cp.model import DistinctCombinations, Model
from kakuro_cp.puzzles.grid import GridPuzzle


def command_for(puzzle: GridPuzzle, model: Model) -> str | None:
    """The arguments with which `play` makes puzzles under the same rules, if it can."""
    name, rule = puzzle.variant_name, DistinctCombinations in map(type, model.constraints)
    try:
        usual = recipe_for(name, unique_combinations=rule)
    except PuzzleError:
        return None
    recipe = usual
    with suppress(PuzzleError):  # Not every size can be made.
        recipe = recipe_for(name, rows=puzzle.rows, cols=puzzle.cols, unique_combinations=rule)
    if recipe.kind is not type(puzzle):
        return None
    # A sample can take long to make, so only a puzzle with further rules is compared with one.
    if (extra := {*puzzle.layout().extra_rules}) and extra - {*usual.sample().layout().extra_rules}:
        return None
    size = ""
    if (recipe.rows, recipe.cols) != (usual.rows, usual.cols):
        size = f" --rows {recipe.rows}" + f" --cols {recipe.cols}" * (recipe.cols != recipe.rows)
    return name + size + " --unique-combinations" * rule
