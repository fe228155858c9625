"""Make cross-sums and Sudoku that have one solution, at the level asked for."""
