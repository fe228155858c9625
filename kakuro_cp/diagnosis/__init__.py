"""Say why a cross-sum or a Sudoku has no solution, or more than one, and how to mend it."""
