"""Make grid puzzles that have one solution, at the level asked for."""
