"""The `kakuro-cp` command."""

import os
import sys
from typing import Any

import click

from kakuro_cp import __version__
from kakuro_cp.cli import explaining, publishing, solving, studying
from kakuro_cp.cli.output import (
    CLOSED_PIPE,
    INTERRUPTED,
    RUN_FAILED,
    error_code,
    report,
)
from kakuro_cp.errors import PuzzleError, WorkerError


class _Commands(click.Group):
    """Turns each expected failure into one line and its exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PuzzleError as error:
            report(error)
            sys.exit(error_code(error))
        except WorkerError as error:
            report(error)
            sys.exit(RUN_FAILED)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            sys.exit(INTERRUPTED)
        except OSError as error:
            # Python flushes standard output on exit, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                sys.exit(CLOSED_PIPE)
            report(error)
            sys.exit(RUN_FAILED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="kakuro-cp")
def main() -> None:
    """Solve cross-sums (Kakuro), Sudoku, bar views and the flea, with a proved verdict.

    A FILE may be in any known format, - for standard input, or a puzz.link URL, which is decoded
    and never fetched.

    \b
    Exit codes:
      0  solved          2  bad input or usage   4    a worker or the system failed
      1  no solution     3  time ran out         130  interrupted
    """


for _module in (solving, studying, explaining, publishing):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
