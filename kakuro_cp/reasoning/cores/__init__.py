"""Reasoning for any kind: a place is forced by a small unsatisfiable core of clues and rules."""
