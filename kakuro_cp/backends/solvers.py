"""The SAT solvers, and what each can do."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError, quoted, unknown_name

DEFAULT_SOLVER = "minisat22"


class Abilities(NamedTuple):
    """`stopped_by` is "interrupt", an interrupt that waits for the next "restart", "slices" of
    conflicts, or killing a child "process".
    """

    stopped_by: str
    proofs: bool = False


SOLVERS = {
    "minisat22": Abilities("interrupt"),
    "minisat-gh": Abilities("interrupt"),
    "minisatep": Abilities("interrupt"),
    "minicard": Abilities("interrupt"),
    "mergesat3": Abilities("interrupt"),
    "glucose3": Abilities("restart", proofs=True),
    "glucose4": Abilities("restart", proofs=True),
    "glucose42": Abilities("restart", proofs=True),
    "gluecard3": Abilities("restart", proofs=True),
    "gluecard4": Abilities("restart", proofs=True),
    "maplesat": Abilities("interrupt"),  # It writes proofs, but dratify rejects some.
    "maplecm": Abilities("interrupt", proofs=True),
    "maplechrono": Abilities("interrupt", proofs=True),
    "ergo": Abilities("interrupt", proofs=True),
    "cadical153": Abilities("slices", proofs=True),
    "cadical195": Abilities("slices", proofs=True),
    "cadical300": Abilities("slices", proofs=True),
    "cadical103": Abilities("process"),
    "kissat404": Abilities("process"),
    "lingeling": Abilities("process"),
}


@dataclass(frozen=True, init=False)
class ExternalSolver:
    """A program that solves DIMACS files, accepted wherever a solver's name is.

    `command` is a list of arguments, which no shell sees. The formula's path comes last, or in
    place of `{input}`. The answer is read from the `s` and `v` lines that the program prints, and
    from the file that `{output}` stands for. An assignment is checked; unsatisfiable is trusted.

    >>> import kakuro_cp as kc
    >>> kc.ExternalSolver(["cadical", "-q"]).name
    'cadical -q'
    """

    command: tuple[str, ...]
    name: str

    def __init__(self, command: Sequence[str | os.PathLike[str]], name: str | None = None) -> None:
        listed = command if isinstance(command, Sequence) and not isinstance(command, str) else ()
        words = tuple(os.fspath(w) if isinstance(w, os.PathLike) else w for w in listed)
        if not words or not all(isinstance(word, str) and "\0" not in word for word in words):
            raise PuzzleError(
                f"the command must be a list of strings, such as ['cadical', '-q'], "
                f"not {quoted(command)}"
            )
        if name is None:
            name = " ".join(map(os.path.basename, words))
        elif not isinstance(name, str) or not name.strip():
            raise PuzzleError(f"a solver's name must be some text, not {quoted(name)}")
        vars(self).update(command=words, name=name)

    def __str__(self) -> str:
        return self.name

    def on(self, formula: Path, result: Path) -> list[str]:
        """The arguments of one run."""
        words = list(self.command)
        if not any("{input}" in word for word in words):
            words.append("{input}")
        # MiniSat prints no assignment.
        if Path(words[0]).stem == "minisat" and not any("{output}" in word for word in words):
            words.append("{output}")
        return [w.replace("{input}", str(formula)).replace("{output}", str(result)) for w in words]


SolverLike = str | ExternalSolver


def require(name: SolverLike, *, repeated: bool = False, proofs: bool = False) -> None:
    """Refuse a solver that lacks what a call needs."""
    if isinstance(name, ExternalSolver):
        from shutil import which  # Slow to import, and seldom needed.

        if proofs:
            raise PuzzleError(f"{name} is an external solver, from which no DRAT proof is read")
        if which(program := name.command[0]) is None:
            raise PuzzleError(f"cannot run the solver {program!r}: not found, or not executable")
        return
    if not isinstance(name, str) or name not in SOLVERS:
        raise unknown_name("solver", name, SOLVERS)
    if name == "ergo" and not hasattr(import_module("pysolvers"), "ergo_new"):
        raise PuzzleError("ergo is not in this system's build of python-sat; choose another solver")
    if proofs and not SOLVERS[name].proofs:
        able = ", ".join(other for other in SOLVERS if SOLVERS[other].proofs)
        raise PuzzleError(f"{name} cannot write a DRAT proof here; choose from {able}")
    if repeated and SOLVERS[name].stopped_by == "process":
        raise PuzzleError(
            f"{name} cannot be stopped and resumed, so it solves a formula only once. It can find "
            "a solution (prove=False), but cannot prove uniqueness, enumerate or optimise"
        )


_CHILD = """
import sys
from pysat.solvers import Solver
solver = Solver(name=sys.argv[1])
for line in list(open(sys.argv[2]))[1:]:
    solver.add_clause([int(word) for word in line.split()[:-1]])
print(*["s SATISFIABLE\\nv", *solver.get_model(), 0] if solver.solve() else ["s UNSATISFIABLE"])
"""


def in_child(name: str) -> ExternalSolver:
    """A PySAT solver that only the end of its process can stop."""
    return ExternalSolver([sys.executable, "-P", "-c", _CHILD, name], name)
