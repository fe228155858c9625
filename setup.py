"""Compile each module that has a .pxd file beside it. Without a C compiler, they run interpreted.

KAKURO_CP_BUILD=compiled makes a failure to compile an error, `checked` also turns on bounds
checks, and `interpreted` compiles nothing.
"""

import os
import shutil
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

BUILD = os.environ.get("KAKURO_CP_BUILD", "")
if BUILD not in ("", "compiled", "checked", "interpreted"):
    raise SystemExit(f"KAKURO_CP_BUILD is compiled, checked or interpreted, not {BUILD!r}")

RUNTIME = "kakuro_cp.shared._cython_runtime"
"""Cython's support code, which would otherwise be most of each module."""

LANES = "kakuro_cp.kernel.lanes"
# lanes.pxd asks the processor for each of these before such a build is imported.
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512vl", "-mavx512bw", "-mprefer-vector-width=512"]


def further_lanes() -> list[Extension]:
    """The builds beside the baseline, which need x86-64 and the flags of gcc or clang."""
    if not sysconfig.get_platform().endswith("-x86_64") or "arm64" in os.getenv("ARCHFLAGS", ""):
        return []
    return [
        Extension(
            f"{LANES}_{name}",
            sources=[],
            define_macros=[("PyInit_lanes", f"PyInit_lanes_{name}")],
            extra_compile_args=flags,
            optional=not BUILD,
        )
        for name, flags in {"avx2": AVX2, "avx512": AVX512}.items()
    ]


def level_of(module: str) -> str:
    """-O2 leaves the Sudoku solvers' loops rolled. Code that mostly calls Python gains nothing."""
    if module.startswith((LANES, "kakuro_cp.kernel.band")):
        return "-O3"
    return "-O1" if module == RUNTIME or module.endswith(("check", "runs")) else "-O2"


class BuildAllOrNothing(build_ext):
    """Compiled modules call into each other, so one that fails takes the others with it."""

    def run(self) -> None:
        # What is left from another kind of build looks up to date, but is not.
        self.force = self.parallel = True
        # A fault that Cython finds is ours, and always ends the build.
        sources = in_c([each for each in self.extensions if not each.name.startswith(f"{LANES}_")])
        for extension in self.extensions:
            extension.sources = [sources.get(extension.name) or copied(sources[LANES], extension)]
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
            # Debugging tables take long to write.
            level = level_of(extension.name)
            extension.extra_compile_args = [*extension.extra_compile_args, "-g0", level]
        super().build_extension(extension)

    def discard_extensions(self) -> None:
        for extension in self.extensions:
            file = self.get_ext_filename(extension.name)
            for folder in (self.build_lib, ".") if self.inplace else (self.build_lib,):
                Path(folder, file).unlink(missing_ok=True)
        self.extensions.clear()


def in_c(extensions: list[Extension]) -> dict[str, str]:
    """The C file of each, by its name."""
    from Cython.Build import cythonize

    checked = BUILD == "checked"
    translated = cythonize(
        extensions,
        build_dir=f"build/{'checked' if checked else 'fast'}",
        shared_utility_qualified_name=RUNTIME,
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "auto_pickle": False,
            "boundscheck": checked,
            "initializedcheck": checked,
            "wraparound": False,
        },
    )
    return {extension.name: extension.sources[0] for extension in translated}


def copied(source: str, extension: Extension) -> str:
    """An object file is named after its source, so each build of one needs its own copy."""
    return str(shutil.copy(source, Path(source).with_stem(extension.name.rpartition(".")[2])))


def extensions() -> list[Extension]:
    modules = [path.with_suffix("") for path in sorted(Path("kakuro_cp").rglob("*.pxd"))]
    return [
        Extension(RUNTIME, sources=[]),
        *(Extension(".".join(module.parts), [f"{module.as_posix()}.py"]) for module in modules),
        *further_lanes(),
    ]


setup(
    cmdclass={"build_ext": BuildAllOrNothing},
    ext_modules=[] if BUILD == "interpreted" else extensions(),
)
