"""The formats of cross-sums."""
