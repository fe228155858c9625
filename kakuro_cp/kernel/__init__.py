"""Propagation and search over a model. Modules with a .pxd file beside them are compiled."""

from kakuro_cp.kernel import search

ACCELERATED = not search.__file__.endswith((".py", ".pyc"))
"""Whether the compiled kernel is in use."""
