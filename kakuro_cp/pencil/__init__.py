"""Twenty published kinds of pencil puzzle, each written on the public interface alone.

A kind is imported when it is first named. What several of them share is in `parts`.

>>> import kakuro_cp as kc
>>> from kakuro_cp.pencil import Hitori
>>> print(kc.solve(Hitori([[1, 1, 2], [2, 3, 1], [2, 2, 3]])).puzzle.kind)
hitori
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
