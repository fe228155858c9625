"""A revision of the project, unpacked and kept running in a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.measure import ROOT, require

RELEASE = "163dce4"

Worker = Callable[[str, list], tuple[float, list]]
"""Takes a task of worker.py and its inputs, and returns the CPU seconds and the answers."""


def unpacked(revision: str) -> Path:
    return Path(_built(revision).name)


@cache
def _built(revision: str) -> TemporaryDirectory:
    """Several suites run beside one revision, so it is compiled once, and removed at exit."""
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", revision], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        raise click.UsageError(f"cannot unpack {revision}: {archive.stderr.decode().strip()}")
    folder = TemporaryDirectory()
    subprocess.run(["tar", "-xf", "-"], input=archive.stdout, cwd=folder.name, check=True)
    build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    environment = {**os.environ, "KAKURO_CP_BUILD": "compiled"}
    if Path(folder.name, "setup.py").exists():
        subprocess.run(build, cwd=folder.name, env=environment, stdout=sys.stderr, check=True)
    return folder


@contextmanager
def worker_in(tree: Path, **settings: str) -> Iterator[Worker]:
    with subprocess.Popen(
        [sys.executable, "-P", ROOT / "benchmarks" / "worker.py"],
        env={**os.environ, "PYTHONPATH": str(tree), "OPENBLAS_NUM_THREADS": "1", **settings},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def reply():
            require(line := process.stdout.readline(), f"the process for {tree} stopped")
            return json.loads(line)

        def work(task: str, inputs: list) -> tuple[float, list]:
            print(json.dumps([task, inputs]), file=process.stdin, flush=True)
            return reply()

        require(Path(reply()).is_relative_to(tree), f"kakuro_cp was not imported from {tree}")
        yield work
