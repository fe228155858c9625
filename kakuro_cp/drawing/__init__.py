"""Pictures as plain shapes, and the layout from which any grid puzzle is drawn.

__init__.pyi lists what the author of a kind needs. Nothing is imported until something is drawn.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
