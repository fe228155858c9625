"""Write a file whole or not at all."""

import io
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from kakuro_cp.errors import PuzzleError


@contextmanager
def replacing(
    path: str | os.PathLike[str], on_salvage: Callable[[Path], object] | None = None
) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file only if the block ends well and wrote something.

    Until then it is `NAME.partial`. With `on_salvage`, a failure keeps that file and reports it.
    """
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            with target.open("wb") as device:
                yield device
            return
        target = Path(os.path.realpath(target))
        partial, stream = _open_partial(target)
        try:
            with stream:
                yield stream
            if partial.stat().st_size:
                if target.exists():
                    shutil.copymode(target, partial)
                partial.replace(target)
        except BaseException:
            if on_salvage and partial.stat().st_size:
                on_salvage(partial)
            else:
                partial.unlink()
            raise
        partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PuzzleError(f"cannot write the file: {error.strerror}", source=str(path)) from None


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


def _open_partial(target: Path) -> tuple[Path, io.BufferedWriter]:
    """A new file beside the target. What an earlier failure left there is not overwritten."""
    for attempt in count():
        partial = target.with_name(f"{target.name}.partial{attempt or ''}")
        try:
            return partial, partial.open("xb")
        except FileExistsError:
            continue
    raise AssertionError
