"""`--kinds`: import the file or the module that defines a kind of puzzle."""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from kakuro_cp.errors import PuzzleError


def import_kinds(name: str) -> None:
    """It is imported by name from `sys.path`, so that workers can unpickle its puzzles."""
    path = Path(name).absolute()
    is_file = path.suffix == ".py"
    if is_file and not path.is_file():
        raise PuzzleError("there is no such file", source=name)
    module = path.stem if is_file else name
    sys.path.append(str(path.parent if is_file else Path.cwd()))
    if is_file and not _is_found_as(path, module):
        raise PuzzleError(f"Python cannot import it as {module}; rename the file", source=name)
    try:
        import_module(module)
    except Exception as error:
        cause = f"cannot import it: {type(error).__name__}: {error}"
        raise PuzzleError(cause, source=name) from error


def _is_found_as(path: Path, module: str) -> bool:
    spec = None if "." in module or module == "__main__" else find_spec(module)
    return bool(spec and spec.origin and Path(spec.origin).resolve() == path.resolve())
