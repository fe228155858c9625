"""The exceptions that callers can meet."""

from collections.abc import Iterable
from typing import Any, Self


class PuzzleError(ValueError):
    """Bad input or a request that cannot be met. The message says where and what.

    cause:   the message without its place.
    line:    the line of the text, from 1, if known.
    source:  the file's name, if known.
    """

    index: int | None = None
    """Which item of a batch it was, from 1."""

    row: Any = None
    """For a malformed row of a list, its text and the list's columns."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.source = source

    def at(self, line: int | None = None, source: str | None = None) -> Self:
        """Fill in the parts of the place that the raiser did not know."""
        self.line = self.line or line
        self.source = self.source or source
        return self

    def __str__(self) -> str:
        parts = self.index and f"item {self.index}", self.source, self.line and f"line {self.line}"
        place = ", ".join(str(part) for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause


class ParseError(PuzzleError):
    """A text or a file is malformed."""

    @classmethod
    def of(cls, error: PuzzleError) -> PuzzleError:
        """An error that was met while reading, as a `ParseError` unless it has a class already."""
        if type(error) is not PuzzleError:
            return error
        converted = cls(error.cause)
        vars(converted).update(vars(error))
        return converted


class NotUniqueError(PuzzleError):
    """The call needs a puzzle with one solution. `status` is `multiple` or `unsolvable`."""

    def __init__(self, cause: str, status: str) -> None:
        super().__init__(cause)
        self.status = status

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.status), vars(self)


class TimeLimitError(PuzzleError):
    """The time limit passed, or `cancel` was set, in a call that has no partial result to give.

    found:  how many solutions `count` or `solutions` had found by then.
    best:   the puzzle as far as `minimize` had taken it, or None.
    """

    found: int = 0
    best: Any = None

    def __init__(self, cause: str = "the time limit ran out") -> None:
        super().__init__(cause)


class UnsupportedModelError(PuzzleError):
    """A solver or an export cannot take a model, by its size or its constraints."""


class StorageError(PuzzleError):
    """A file could not be written through no fault of the request, as on a full disk."""


class WorkerError(RuntimeError):
    """A worker of a batch died or failed. The results that came before it are sound."""


def missing_extra(package: str, extra: str, purpose: str) -> PuzzleError:
    return PuzzleError(
        f"{purpose} needs {package}; in the project's folder, run: pip install '.[{extra}]'"
    )


def unknown_name(what: str, name: object, choices: Iterable[str]) -> PuzzleError:
    return PuzzleError(f"unknown {what} {quoted(name)}; choose from {', '.join(choices)}")


def quoted(value: object, width: int = 40) -> str:
    """A repr that is short enough for a message, whatever the input held."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 3] + "..."
