"""The formats of Sudoku and its variants."""
