"""`--kinds`: import the file or the module that defines kinds of puzzle, or encodings."""

import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from kakuro_cp.cli.options import own_encodings
from kakuro_cp.encoders.choices import ENCODINGS
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from kakuro_cp.encoders.encoding import Encoding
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
        defined = vars(import_module(module))
    except Exception as error:
        cause = f"cannot import it: {type(error).__name__}: {error}"
        raise PuzzleError(cause, source=name) from error
    for encoding in _encodings_among(defined.values()):
        is_built_in = encoding.name in (*ENCODINGS, *CPSAT_ENCODINGS)
        if is_built_in or own_encodings().setdefault(encoding.name, encoding) != encoding:
            cause = f"there is already an encoding called {encoding}; give this one another name"
            raise PuzzleError(cause, source=name)


def _encodings_among(values: Iterable[object]) -> list[Encoding]:
    """A module may keep each under a name of its own, or several in a list or a tuple."""
    groups = (value if isinstance(value, list | tuple) else [value] for value in values)
    return [each for group in groups for each in group if isinstance(each, Encoding)]


def _is_found_as(path: Path, module: str) -> bool:
    spec = None if "." in module or module == "__main__" else find_spec(module)
    return bool(spec and spec.origin and Path(spec.origin).resolve() == path.resolve())
