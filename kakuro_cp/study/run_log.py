"""The CSV file of `compare`, which grows by a line for each run and can be resumed."""

import csv
import hashlib
import json
import logging
import math
import os
import platform
import warnings
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kakuro_cp import ACCELERATED, __version__
from kakuro_cp.errors import ParseError, PuzzleError
from kakuro_cp.search import Status
from kakuro_cp.shared.csv_cells import csv_cell
from kakuro_cp.shared.files import write_file
from kakuro_cp.study.runs import FAILED, Row, Settings, SolverRun

logger = logging.getLogger(__name__)

_flag = {"True": True, "False": False}.__getitem__


def _count(text: str) -> float:
    return int(text) if text else math.nan


def _status(text: str) -> str:
    return text if text == FAILED else Status(text).value


# Each column, and how to read it back.
_MEASURES: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(["puzzle", "kind", "encoding", "solver"], str),
    "status": _status,
    "timed_out": _flag,
    **dict.fromkeys(["variables", "clauses", "conflicts", "decisions"], _count),
    **dict.fromkeys(["encode_time", "load_time", "solve_time", "total_time"], float),
    "seed": int,
    "objective": lambda text: int(text) if text else None,
    "error": str,
    "disagrees": _flag,
}
# A file that was begun before these were recorded lacks them.
_LATER = dict.fromkeys(["title", "parameters"], str)
RUN_COLUMNS = _MEASURES | _LATER
_COLUMNS: dict[str, Callable[[str], Any]] = {
    **_MEASURES,
    "time_limit": lambda text: float(text) if text else None,
    **dict.fromkeys(["presolve", "prove"], _flag),
    **dict.fromkeys(["puzzle_hash", "versions", "machine"], str),
    **_LATER,
}
_HEADER = ",".join(_COLUMNS)
_LACKING = {_HEADER: 0, _HEADER.rsplit(",", len(_LATER))[0]: len(_LATER)}
"""For each header that is known, how many columns it lacks."""
_ADVICE = "repeat the comparison that began the file, or choose another"


class RunLog:
    """`done` has the row of each finished run, by its index in `runs`."""

    def __init__(self, path: Path, runs: Sequence[SolverRun], settings: Settings) -> None:
        self._path, self._runs = path, runs
        self._context = settings._asdict() | _environment()
        puzzles = {run.name: run.puzzle for run in runs}
        self._hashes = {name: _hash(puzzle.to_dict()) for name, puzzle in puzzles.items()}
        self._indices = {_key(run.identity): index for index, run in enumerate(runs)}
        self.done: dict[int, Row] = {}
        is_special = str(path) == "-" or (path.exists() and not path.is_file())
        try:
            if is_special or path.suffix.lower() == ".gz":
                raise PuzzleError("the runs need a plain file, to which rows can be added")
            if path.exists() and path.stat().st_size:
                self._resume()
        except PuzzleError as error:
            raise error.at(source=str(path)) from None
        self.save()

    def add(self, index: int, row: Row) -> None:
        row |= self._context | {"puzzle_hash": self._hashes[row["puzzle"]]}
        self.done[index] = row
        with self._path.open("ab") as file:
            file.write(_line(row).encode())

    def save(self) -> None:
        """Replace the file with the rows as they now stand."""
        write_file(self._path, "".join([_HEADER, "\n", *map(_line, self.done.values())]))

    def _resume(self) -> None:
        with self._path.open(encoding="utf-8-sig", errors="replace") as file:
            if (lacking := _LACKING.get(file.readline(len(_HEADER) + 1).rstrip("\n"))) is None:
                raise ParseError("not written by compare, or its header was changed; left as it is")
            *lines, torn = file.read().split("\n")
        for number, line in enumerate(lines, 2):
            try:
                if line:
                    self._accept(_parsed(line + "," * lacking))
            except PuzzleError as error:
                raise error.at(number) from None
        if torn:
            logger.info("%s: the last line is incomplete, so its run is repeated", self._path)
        for name in "versions", "machine":
            for other in {row[name] for row in self.done.values()} - {self._context[name]}:
                message = f"{self._path} has runs with other {name} details: {other}"
                warnings.warn(message, stacklevel=4)
        left = len(self._runs) - len(self.done)
        logger.info("%s: %d runs are done, and %d remain", self._path, len(self.done), left)

    def _accept(self, row: Row) -> None:
        for name in Settings._fields:
            if (then := row[name]) != (now := self._context[name]):
                raise PuzzleError(f"this run had {name} {then}, and not {now}; {_ADVICE}")
        if (index := self._indices.pop(key := _key(row), None)) is None:
            run = "{}, {}, {}, seed {}".format(*key)
            raise PuzzleError(f"the run of {run} is repeated or not asked for; {_ADVICE}")
        row |= self._runs[index].identity
        if row["puzzle_hash"] != self._hashes[row["puzzle"]]:
            raise PuzzleError(f"{row['puzzle']} has changed since this run; choose another file")
        self.done[index] = row


def _parsed(line: str) -> Row:
    try:
        cells = zip(_COLUMNS.items(), next(csv.reader([line], strict=True)), strict=True)
        return {name: read(cell) for (name, read), cell in cells}
    except (ValueError, KeyError, csv.Error):
        raise ParseError("this row is damaged; delete it, and its run is repeated") from None


def _line(row: Row) -> str:
    def cell(name: str) -> str:
        value = row[name]
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return ""
        if isinstance(value, str):
            return csv_cell(_one_line(value))
        return f"{value:.6f}" if name.endswith("_time") else str(value)

    return ",".join(map(cell, _COLUMNS)) + "\n"


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:10_000])


def _key(row: Row) -> tuple[str, ...]:
    """The same for a run and for its row, though the file marks a formula as text."""
    names = "puzzle", "encoding", "solver", "seed"
    return tuple(csv_cell(_one_line(str(row[name]))) for name in names)


def _hash(data: object) -> str:
    """The prefix keeps a spreadsheet from taking it for a number."""
    return "sha256:" + hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def _environment() -> dict[str, str]:
    versions = [
        f"kakuro-cp {__version__} ({'compiled' if ACCELERATED else 'interpreted'})",
        f"{platform.python_implementation()} {platform.python_version()}",
        *(f"{package} {version(package)}" for package in ("python-sat", "ortools")),
    ]
    machine = [platform.platform(), _processor(), f"{os.cpu_count()} cores"]
    return {"versions": "; ".join(versions), "machine": "; ".join(filter(None, machine))}


def _processor() -> str:
    """On Linux, `platform` gives only the architecture."""
    info = Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor()
