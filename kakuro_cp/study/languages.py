"""The languages in which a puzzle can be exported."""

from typing import Literal, NamedTuple


class Language(NamedTuple):
    """The first suffix is the usual one. A file takes the encodings of its `backend`, if any."""

    suffixes: tuple[str, ...]
    backend: Literal["sat", "cpsat"] | None = None


LANGUAGES = {
    "dimacs": Language((".cnf", ".dimacs"), "sat"),
    "wcnf": Language((".wcnf",), "sat"),
    "wcnf2022": Language((".wcnf",), "sat"),
    "pbtxt": Language((".pbtxt",), "cpsat"),
    "pb": Language((".pb", ".bin"), "cpsat"),
    "opb": Language((".opb",)),
    "xcsp3": Language((".xml", ".xcsp3", ".xcsp")),
    "minizinc": Language((".mzn",)),
    "smtlib": Language((".smt2",)),
}
