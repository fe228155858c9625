"""The format that an output's extension names. It is written in that format, or refused."""

from collections.abc import Callable, Mapping
from typing import overload

import click

from kakuro_cp.formats.registry import WRITERS, WriteFormat
from kakuro_cp.shared.files import suffix_of
from kakuro_cp.shared.words import listing
from kakuro_cp.study.languages import LANGUAGES

PUZZLE_SUFFIXES = {
    **{f".{name}": name for name in WRITERS if name != "text"},
    **{suffix: name for name, writer in WRITERS.items() for suffix in writer.suffixes},
    ".ndjson": "json",
}
FORMULA_SUFFIXES = {
    suffix: name for name, language in reversed(LANGUAGES.items()) for suffix in language.suffixes
}

_WRITTEN_BY = {
    **dict.fromkeys(PUZZLE_SUFFIXES, "convert"),
    **dict.fromkeys(FORMULA_SUFFIXES, "encode"),
    ".drat": "certify",
    ".pdf": "render",
    ".svg": "render",
    ".html": "play",
    ".htm": "play",
}
_NEVER_WRITTEN = (
    ".smt .dzn .fzn .lp .mps .wbo .qdimacs .icnf .aig .lrat .drup "
    ".xlsx .xls .xlsm .ods .tsv .parquet .feather .npy .npz .pkl .pickle .h5 .sqlite .db "
    ".yaml .yml .toml .opensudoku .ipuz .ss .sdx .ipynb "
    ".zip .tar .tgz .bz2 .xz .lzma .zst .lz4 .7z .rar .gz "
    ".png .jpg .jpeg .gif .bmp .webp .tif .tiff .svgz .eps .ps .tex .doc .docx .odt .rtf .epub"
)
# These say too little to contradict --to: a contest's input and output, and any binary file.
_VAGUE = (".ent", ".sor", ".bin")
# A list of lines is a table of one column, and the contest's grid is nine lines of digits.
_ALSO_VALID = (("csv", "line"), ("csv", "table"), ("sdk", "s29"), ("wcnf", "wcnf2022"))


@overload
def format_for(output: str | None, asked: str | None = None) -> WriteFormat | None: ...
@overload
def format_for(
    output: str | None, asked: str | None, suffixes: Mapping[str, str]
) -> str | None: ...
def format_for(
    output: str | None, asked: str | None = None, suffixes: Mapping[str, str] = PUZZLE_SUFFIXES
) -> str | None:
    """The format `asked` for, or else the one of `suffixes` that the output's extension names."""
    suffix = suffix_of(output)
    named = suffixes.get(suffix)
    if named is None and suffix in _WRITTEN_BY:
        raise click.UsageError(
            f"this command writes no {suffix} file, as {output} would be; "
            f"{_WRITTEN_BY[suffix]} makes one"
        )
    if named is None and suffix in _NEVER_WRITTEN.split():
        raise click.UsageError(
            f"{output} names the {suffix} format, which is not written; "
            f"use .txt or one of {' '.join(sorted(suffixes))}, with or without .gz"
        )
    if named and asked and named != asked:
        if suffix not in _VAGUE and (named, asked) not in _ALSO_VALID:
            raise click.UsageError(f"{output} names the {named} format, but {asked} was asked for")
        return asked
    return asked or named


def ending_in(*suffixes: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    """Checks an output's extension, so that a slip cannot put a picture in a puzzle's file."""

    def checked(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
        if suffix_of(name) not in suffixes and name not in (None, "-"):
            raise click.BadParameter(f"{name} does not end in {listing(suffixes, 'or')}")
        return name

    return checked
