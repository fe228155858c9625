"""The CSV file of `compare`, which grows by a line for each run and can be resumed."""

import csv
import hashlib
import json
import math
import os
import platform
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kakuro_cp import ACCELERATED, __version__
from kakuro_cp.cli.output import note
from kakuro_cp.cli.tables import csv_cell
from kakuro_cp.errors import PuzzleError
from kakuro_cp.search import Status
from kakuro_cp.shared.files import write_file
from kakuro_cp.study.comparison import Plan
from kakuro_cp.study.runs import FAILED, Row, Run

_Key = tuple[str, ...]

_flag = {"True": True, "False": False}.__getitem__


def _count(text: str) -> int | None:
    return int(text) if text else None


def _status(text: str) -> str:
    return text if text == FAILED else Status(text).value


# Each column, and how to read it back.
_COLUMNS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(["puzzle", "kind", "encoding", "solver"], str),
    "status": _status,
    "timed_out": _flag,
    **dict.fromkeys(["variables", "clauses", "conflicts", "decisions"], _count),
    **dict.fromkeys(["encode_time", "load_time", "solve_time", "total_time"], float),
    "seed": int,
    "objective": _count,
    "error": str,
    "disagrees": _flag,
    "time_limit": float,
    **dict.fromkeys(["presolve", "prove"], _flag),
    **dict.fromkeys(["puzzle_hash", "versions", "machine"], str),
}
_HEADER = ",".join(_COLUMNS)
_ADVICE = "repeat the command that began the file, or choose another"


class RunLog:
    """`rows` are the runs that are done, and `missing` the others. Opening it writes nothing."""

    def __init__(self, output: str | None, plan: Plan) -> None:
        self._path = None if output is None else Path(output)
        self._context = plan.settings._asdict() | _environment()
        puzzles = {run.name: run.puzzle for run in plan.runs}
        self._hashes = {_stored(name): _hash(puzzle.to_dict()) for name, puzzle in puzzles.items()}
        self._missing = {_key(run._asdict() | {"puzzle": run.name}): run for run in plan.runs}
        self.rows: list[Row] = []
        if self._path is not None:
            try:
                self._resume(self._path)
            except PuzzleError as error:
                raise error.at(source=output) from None

    @property
    def missing(self) -> list[Run]:
        return list(self._missing.values())

    def add(self, row: Row) -> None:
        row = {name: _stored(v) if isinstance(v, str) else v for name, v in row.items()}
        self.rows.append(row := row | self._context | {"puzzle_hash": self._hashes[row["puzzle"]]})
        if self._path is not None:
            with self._path.open("ab") as file:
                file.write(_line(row).encode())

    def save(self) -> None:
        """Replace the file with the rows as they now stand."""
        if self._path is not None:
            write_file(self._path, "".join([_HEADER, "\n", *map(_line, self.rows)]))

    def _resume(self, path: Path) -> None:
        if (
            str(path) == "-"
            or path.suffix.lower() == ".gz"
            or (path.exists() and not path.is_file())
        ):
            raise PuzzleError("the runs need a plain file, to which rows can be added")
        if not path.exists() or not path.stat().st_size:
            return
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if file.readline(len(_HEADER) + 1).rstrip("\n") != _HEADER:
                raise PuzzleError(
                    "not written by compare, or its header was changed; left as it is"
                )
            *lines, torn = file.read().split("\n")
        for number, line in enumerate(lines, 2):
            try:
                if line:
                    self._accept(_parsed(line))
            except PuzzleError as error:
                raise error.at(number) from None
        if torn:
            note(f"{path}: the last line is incomplete, so its run is repeated")
        for name in "versions", "machine":
            for other in {row[name] for row in self.rows} - {self._context[name]}:
                note(f"warning: {path} has runs with other {name} details: {other}")
        note(f"{path}: {len(self.rows):,} runs are done, and {len(self._missing):,} remain")

    def _accept(self, row: Row) -> None:
        for name in "time_limit", "presolve", "prove":
            if (then := row[name]) != (now := self._context[name]):
                raise PuzzleError(f"this run had {name} {then}, and not {now}; {_ADVICE}")
        if self._missing.pop(key := _key(row), None) is None:
            run = "{}, {}, {}, seed {}".format(*key)
            raise PuzzleError(f"the run of {run} is repeated or not asked for; {_ADVICE}")
        if row["puzzle_hash"] != self._hashes[row["puzzle"]]:
            raise PuzzleError(f"{row['puzzle']} has changed since this run; choose another file")
        self.rows.append(row)


def _parsed(line: str) -> Row:
    try:
        cells = zip(_COLUMNS.items(), next(csv.reader([line], strict=True)), strict=True)
        return {name: read(cell) for (name, read), cell in cells}
    except (ValueError, KeyError, csv.Error):
        raise PuzzleError("this row is damaged; delete it, and its run is repeated") from None


def _line(row: Row) -> str:
    def cell(name: str) -> str:
        value = row[name]
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return ""
        if isinstance(value, str):
            return csv_cell(value)
        return f"{value:.6f}" if name.endswith("_time") else str(value)

    return ",".join(map(cell, _COLUMNS)) + "\n"


def _stored(text: str) -> str:
    """Text as it reads back from the file, where a run takes exactly one line."""
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:10_000])
    return next(csv.reader([csv_cell(line)]))[0] if line else ""


def _key(row: Row) -> _Key:
    return tuple(_stored(str(row[name])) for name in ("puzzle", "encoding", "solver", "seed"))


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
