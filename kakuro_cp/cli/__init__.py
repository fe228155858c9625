"""The `kakuro-cp` command."""

import atexit
import errno
import gc
import io
import os
import sys
import traceback
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from kakuro_cp import ACCELERATED, __version__
from kakuro_cp.cli.output import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, RUN_FAILED, TIMED_OUT, note
from kakuro_cp.errors import PuzzleError, StorageError, TimeLimitError, WorkerError

_MODULES = {
    **dict.fromkeys(["solve", "count", "flea", "check", "convert"], "solving"),
    **dict.fromkeys(["encode", "decode"], "studying"),
    **dict.fromkeys(["certify", "verify"], "certifying"),
    **dict.fromkeys(["hint", "explain", "grade"], "explaining"),
    **dict.fromkeys(["diagnose", "candidates", "minimize"], "drafting"),
    **dict.fromkeys(["generate", "render", "play"], "publishing"),
    **dict.fromkeys(["compare", "instances"], "comparing"),
}


class _LazyCommands(Mapping[str, click.Command]):
    """Imports a command's module only when that command is needed."""

    def __getitem__(self, name: str) -> click.Command:
        command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


class _Commands(click.Group):
    """Turns each expected failure into one line and its exit code."""

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        _prepare_streams()
        with _exit_codes():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_codes():
            return super().invoke(ctx)


def _prepare_streams() -> None:
    # Python gives None for a closed stream, and click then prints nothing and succeeds. These
    # stand-ins are open the wrong way round, so they fail when they are used.
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY))
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


@contextmanager
def _exit_codes() -> Iterator[None]:
    try:
        yield
    except (StorageError, WorkerError) as error:
        _end(RUN_FAILED, f"error: {error}", error)
    except PuzzleError as error:
        _end(
            TIMED_OUT if isinstance(error, TimeLimitError) else BAD_INPUT, f"error: {error}", error
        )
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)
        _end(RUN_FAILED, "error: out of memory", error)
    except ImportError as error:
        # The solvers' libraries are loaded late, and may not fit in the memory that is left.
        _end(RUN_FAILED, f"error: cannot load a library: {' '.join(str(error).split())}", error)
    except KeyboardInterrupt as error:
        _end(INTERRUPTED, "interrupted", error)
    except BrokenPipeError as error:
        _end(CLOSED_PIPE, "", error)
    except OSError as error:
        cause = "standard output is closed" if error.errno == errno.EBADF else error
        _end(RUN_FAILED, f"error: {cause}", error)


def _end(code: int, message: str, error: BaseException) -> NoReturn:
    if message:
        with suppress(OSError):
            note("; ".join([message, *getattr(error, "__notes__", ())]))
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            # Python flushes on exit, and a second failure would change the code.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)


def _show_version(context: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if is_asked:
        from kakuro_cp.kernel.instruction_sets import NAMES, chosen

        build = f"compiled kernel, {NAMES[chosen()]}" if ACCELERATED else "interpreted kernel"
        click.echo(f"kakuro-cp, version {__version__} ({build})")
        context.exit()


@click.group(
    cls=_Commands,
    commands=ChainMap({}, _LazyCommands()),  # type: ignore[arg-type]
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and the build, and exit.",
)
@click.option(
    "--kinds",
    multiple=True,
    metavar="FILE.py|MODULE",
    help="Run this Python code first, for the kinds of puzzle and the encodings that it defines. "
    "May be repeated.",
)
def main(kinds: tuple[str, ...]) -> None:
    """Solve cross-sums (Kakuro), Sudoku, bar views and the flea, with a proved verdict.

    A FILE may be in any known format, - for standard input, or a puzz.link or f-puzzles URL,
    which is decoded and never fetched.

    \b
    Exit codes:
      0  solved          2  bad input or usage   4    a worker or the system failed
      1  no solution     3  time ran out         130  interrupted
    """
    # Collecting every module's garbage on the way out takes a tenth of a short run.
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)
    for name in kinds:
        from kakuro_cp.cli.plugins import import_kinds

        import_kinds(name)
