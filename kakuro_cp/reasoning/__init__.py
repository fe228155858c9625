"""Solve a grid puzzle as a person would: candidates, hints, explanations and grades."""
