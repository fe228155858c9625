"""Chooses among the builds of `lanes`, of which setup.py makes one for each instruction set."""

import os
from importlib import import_module
from importlib.util import find_spec

from kakuro_cp.errors import unknown_name
from kakuro_cp.kernel import lanes

NAMES = {"avx512": "AVX-512", "avx2": "AVX2", "baseline": "baseline vectors"}
"""The fastest first."""

SETTING = "KAKURO_CP_VECTORS"


def usable() -> list[str]:
    """The builds that were made, and that this processor can run."""
    further = [name for name, has_it in lanes.processor_has().items() if has_it]
    return [*(name for name in further if find_spec(f"{lanes.__name__}_{name}")), "baseline"]


def chosen() -> str:
    """The fastest usable build that the environment allows."""
    order = list(NAMES)
    highest = os.environ.get(SETTING) or order[0]
    if highest not in order:
        raise unknown_name(SETTING, highest, NAMES)
    return next(name for name in usable() if order.index(name) >= order.index(highest))


def lane_solver(build: str) -> type[lanes.LaneSolver]:
    module = lanes if build == "baseline" else import_module(f"{lanes.__name__}_{build}")
    solver: type[lanes.LaneSolver] = module.LaneSolver
    return solver
