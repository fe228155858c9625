"""Say why a grid puzzle has no solution, or more than one, and how to fix it."""
