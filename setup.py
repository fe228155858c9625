"""Compile each module that has a .pxd file beside it. Without a C compiler, they run interpreted.

KAKURO_CP_BUILD=compiled makes a failure to compile an error, `checked` also turns on bounds
checks, and `interpreted` compiles nothing.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

BUILD = os.environ.get("KAKURO_CP_BUILD", "")
if BUILD not in ("", "compiled", "checked", "interpreted"):
    raise SystemExit(f"KAKURO_CP_BUILD is compiled, checked or interpreted, not {BUILD!r}")


def extensions() -> list[Extension]:
    modules = [path.with_suffix("") for path in sorted(Path("kakuro_cp").rglob("*.pxd"))]
    checked = BUILD == "checked"
    compiled = cythonize(
        [Extension(".".join(module.parts), [f"{module.as_posix()}.py"]) for module in modules],
        build_dir=f"build/{'checked' if checked else 'fast'}",
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "boundscheck": checked,
            "initializedcheck": checked,
            "wraparound": False,
        },
    )
    for extension in compiled:
        extension.optional = not BUILD  # cythonize does not pass this on.
    return compiled


setup(ext_modules=[] if BUILD == "interpreted" else extensions())
