"""Solve a cross-sum or a Sudoku as a person would: hints, explanations and grades."""
