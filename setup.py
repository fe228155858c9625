"""Compile each module that has a .pxd file beside it. Without a C compiler, they run interpreted.

KAKURO_CP_BUILD=compiled makes a failure to compile an error, `checked` also turns on bounds
checks, and `interpreted` compiles nothing.
"""

import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

BUILD = os.environ.get("KAKURO_CP_BUILD", "")
if BUILD not in ("", "compiled", "checked", "interpreted"):
    raise SystemExit(f"KAKURO_CP_BUILD is compiled, checked or interpreted, not {BUILD!r}")


class BuildAllOrNothing(build_ext):
    """Compiled modules call into each other, so one that fails takes the others with it."""

    def run(self) -> None:
        # What is left from another kind of build looks up to date, but is not.
        self.force = self.parallel = True
        # A fault that Cython finds is ours, and always ends the build.
        for extension, translated in zip(self.extensions, in_c(self.extensions), strict=True):
            extension.sources = translated.sources
        in_place = self.inplace
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            if BUILD:
                raise
            self.warn(f"kakuro_cp will run interpreted, as the C compiler failed: {error}")
            self.inplace = in_place
            self.discard_extensions()

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type == "unix":
            # Debugging tables take long to write, and -O2 leaves the band solver's loops rolled.
            extension.extra_compile_args = ["-g0", "-O3"]
        super().build_extension(extension)

    def discard_extensions(self) -> None:
        for extension in self.extensions:
            file = self.get_ext_filename(extension.name)
            for folder in (self.build_lib, ".") if self.inplace else (self.build_lib,):
                Path(folder, file).unlink(missing_ok=True)
        self.extensions.clear()


def in_c(extensions: list[Extension]) -> list[Extension]:
    from Cython.Build import cythonize

    checked = BUILD == "checked"
    return cythonize(
        extensions,
        build_dir=f"build/{'checked' if checked else 'fast'}",
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "boundscheck": checked,
            "initializedcheck": checked,
            "wraparound": False,
        },
    )


modules = [path.with_suffix("") for path in sorted(Path("kakuro_cp").rglob("*.pxd"))]
setup(
    cmdclass={"build_ext": BuildAllOrNothing},
    ext_modules=[
        Extension(".".join(module.parts), [f"{module.as_posix()}.py"])
        for module in modules
        if BUILD != "interpreted"
    ],
)
