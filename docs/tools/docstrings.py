"""A Griffe extension that turns the docstrings, which are written for `help`, into Markdown."""

import ast
import re
from typing import Any

import griffe

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.M)
FIELD = r"(\w+(?:\(.*?\))?): {2,}(.+(?:\n +.+)*)"
FIELD_LIST = re.compile(rf"^{FIELD}(?:\n{FIELD})*", re.M)

# What a rule's sentence leaves to its fields and to the size of the grid.
BLANKS = {"value": "`value`", "top": "highest digit", "low": "3 of 9", "high": "7 of 9"}


def as_table(field_list: re.Match[str]) -> str:
    fields = re.findall(f"^{FIELD}", field_list[0], re.M)
    rows = [f"| `{name}` | {' '.join(meaning.split())} |" for name, meaning in fields]
    return "\n".join(["| Name | Meaning |", "|---|---|", *rows])


class PlainDocstrings(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            text = FIELD_LIST.sub(as_table, obj.docstring.value)
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", text)

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        describe_rule(cls)
        if "NamedTuple" in map(str, cls.bases):
            add_constructor(cls)


def describe_rule(cls: griffe.Class) -> None:
    """A rule of variant Sudoku says what it means in its `sentence`."""
    if isinstance(source := getattr(cls.members.get("sentence"), "value", None), str):
        sentence = ast.literal_eval(source).format_map(BLANKS)
        more = cls.docstring.value if cls.docstring else ""
        cls.docstring = griffe.Docstring(f"{sentence}\n\n{more}", parent=cls)


def add_constructor(cls: griffe.Class) -> None:
    """Griffe works out the signature of a dataclass, but not that of a named tuple."""
    kind = griffe.ParameterKind.positional_or_keyword
    fields = [
        griffe.Parameter(field.name, annotation=field.annotation, default=field.value, kind=kind)
        for field in cls.attributes.values()
        if "property" not in field.labels
    ]
    parameters = griffe.Parameters(griffe.Parameter("self", kind=kind), *fields)
    cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))
