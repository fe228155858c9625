"""Write a file whole or not at all."""

import errno
import gzip
import io
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from kakuro_cp.errors import PuzzleError, StorageError

Write = Callable[[bytes], None]

_STORAGE_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.ENOMEM)


def suffix_of(path: str | os.PathLike[str] | None) -> str:
    """The extension that names a file's format, which is the one before a `.gz`."""
    return Path(os.fspath(path or "").lower().removesuffix(".gz")).suffix


@contextmanager
def replacing(
    path: str | os.PathLike[str],
    salvage: bool = False,
    before_replacing: Callable[[Path], object] | None = None,
) -> Iterator[Write]:
    """A function that writes a record. The file is replaced if the block wrote any and ends well.

    Until then they are in `NAME.partial`. With `salvage`, a failure keeps the whole records there,
    and adds a note to the exception. A name that ends in `.gz` is compressed at the end.
    """
    target = Path(path)
    compressed = target.name.lower().endswith(".gz")
    try:
        if target.exists() and not target.is_file():
            with target.open("wb", buffering=0) as device:
                yield lambda data: _write_all(device, gzip.compress(data) if compressed else data)
            return
        target = Path(os.path.realpath(target))
        partial, stream = _new_beside(target, "partial")
        whole = 0

        def write(record: bytes) -> None:
            nonlocal whole
            _write_all(stream, record)
            whole += len(record)

        finished = partial
        try:
            with stream:
                yield write
            if whole:
                if compressed:
                    finished = copy_beside(partial, "gz", compress=True)
                if target.exists():
                    shutil.copymode(target, finished)
                    if before_replacing:
                        before_replacing(target)
                finished.replace(target)
        except BaseException as failure:
            if finished != partial:
                finished.unlink(missing_ok=True)
            if salvage and whole and partial.exists():
                os.truncate(partial, whole)
                failure.add_note(f"the finished results are in {partial}")
            else:
                partial.unlink(missing_ok=True)
            raise
        partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        kind = StorageError if error.errno in _STORAGE_FAILURES else PuzzleError
        cause = [f"cannot write the file: {error.strerror}", *getattr(error, "__notes__", ())]
        raise kind("; ".join(cause), source=str(path)) from None


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    with replacing(path) as write:
        write(as_bytes(content))


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def copy_beside(original: Path, extension: str, compress: bool = False) -> Path:
    """A whole copy, under a name that was free."""
    copy, raw = _new_beside(original, extension)
    try:
        with io.BufferedWriter(raw) as stream, original.open("rb") as source:
            shutil.copymode(original, copy)
            if compress:
                with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
                    shutil.copyfileobj(source, packed)
            else:
                shutil.copyfileobj(source, stream)
    except BaseException:
        copy.unlink()
        raise
    return copy


def _new_beside(target: Path, extension: str) -> tuple[Path, io.FileIO]:
    """A new file beside the target. What an earlier run left there is not overwritten."""
    attempts = count()
    while True:
        path = target.with_name(f"{target.name}.{extension}{next(attempts) or ''}")
        with suppress(FileExistsError):
            return path, path.open("xb", buffering=0)


def _write_all(stream: io.FileIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[stream.write(rest) :]
