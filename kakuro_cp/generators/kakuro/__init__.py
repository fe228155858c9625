"""The generator that cross-sums bring: layouts, and digits annealed towards a level."""
