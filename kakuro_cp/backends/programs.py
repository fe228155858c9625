"""Run a program so that neither it, its children nor its files outlive the call."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from kakuro_cp.backends.stopping import POLL_SECONDS
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Meter

MAX_OUTPUT_BYTES = 256 * 2**20


# If we are killed, no `finally` runs. This guard then sees its input close, and tidies up for us.
_GUARD = """
import os, sys
os.read(0, 1)
import shutil, signal
try:
    os.killpg(int(sys.argv[1]), signal.SIGKILL)
finally:
    shutil.rmtree(sys.argv[2], ignore_errors=True)
"""


def run_program(command: Sequence[str], folder: Path, meter: Meter) -> tuple[int, str, str]:
    """The exit code, the output and the errors. `folder` is temporary, and belongs to this run."""
    logs = folder / "stdout", folder / "stderr"
    nothing, ended = subprocess.DEVNULL, threading.Event()
    with ExitStack() as stack:
        # Files, as a pipe would stay open for as long as any of the program's children lives.
        out, err = (stack.enter_context(log.open("wb")) for log in logs)
        try:
            child = subprocess.Popen(
                command, stdin=nothing, stdout=out, stderr=err, start_new_session=True
            )
        except OSError as error:
            raise PuzzleError(f"cannot be started: {error.strerror}") from None
        stack.callback(_kill_group, child)
        if sys.platform != "win32":
            guard = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _GUARD, str(child.pid), folder],
                stdin=subprocess.PIPE,
                stdout=nothing,
                stderr=nothing,
                start_new_session=True,
            )
            stack.enter_context(guard)
            stack.callback(guard.kill)

        def wait() -> None:
            child.wait()
            ended.set()

        # `wait` with a timeout sleeps for up to 50 ms at a time, which would show in a benchmark.
        threading.Thread(target=wait, daemon=True).start()
        while not ended.wait(min(POLL_SECONDS, meter.remaining())):
            meter.check()
            if sum(log.stat().st_size for log in logs) > MAX_OUTPUT_BYTES:
                raise PuzzleError(f"printed more than {MAX_OUTPUT_BYTES // 2**20} MB")
    output, errors = (log.read_text("utf-8", "replace") for log in logs)
    return child.returncode, output, errors


def _kill_group(child: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()
