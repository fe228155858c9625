"""A dataclass's fields as plain JSON data, and back by their annotations."""

import dataclasses
import math
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from enum import Enum
from functools import cache
from numbers import Integral
from types import NoneType, UnionType
from typing import Any, Literal, NoReturn, Union, get_args, get_origin, get_type_hints

from kakuro_cp.errors import PuzzleError, quoted, unknown_name

_SCALARS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "a string",
    NoneType: "null",
}


@cache
def field_types(record: Any) -> dict[str, Any]:
    """The annotation of each field that a dataclass or a named tuple is made from."""
    if dataclasses.is_dataclass(record):
        written = {field.name: field.type for field in dataclasses.fields(record) if field.init}
    else:
        written = dict.fromkeys(record._fields, Any)
    # A postponed annotation may name what only a type checker or a function could see.
    with suppress(NameError):
        written |= {name: hint for name, hint in get_type_hints(record).items() if name in written}
    return written


def plain(value: Any) -> Any:
    """Lists, objects with string keys, and scalars. Any other mapping becomes a list of pairs."""
    if isinstance(value, Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [item if type(item) is int else plain(item) for item in value]
    if isinstance(value, Set):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, Mapping):
        if all(isinstance(key, str) for key in value):
            return {key: plain(item) for key, item in value.items()}
        return plain(list(value.items()))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {name: plain(getattr(value, name)) for name in field_types(type(value))}
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    raise PuzzleError(f"JSON cannot hold {quoted(value)}")


def read_fields(
    record: Any, data: Mapping[str, Any], **readers: Callable[[Any], Any]
) -> dict[str, Any]:
    """The arguments of a dataclass. A field is read by its annotation, or by its own reader."""
    types = field_types(record)
    if unknown := data.keys() - types.keys():
        raise unknown_name("field", min(unknown, key=str), types)
    for field in dataclasses.fields(record):
        is_required = field.default is field.default_factory is dataclasses.MISSING
        if field.init and is_required and field.name not in data:
            raise PuzzleError(f"the field '{field.name}' is missing")
    return {
        name: readers[name](value) if name in readers else typed(value, types[name], name)
        for name, value in data.items()
    }


def typed(value: Any, hint: Any, name: str) -> Any:
    """`value` as the type `hint`. Where that says nothing, lists become tuples."""
    hint = getattr(hint, "__value__", hint)  # An alias made by the `type` statement.
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if origin in (Union, UnionType):
        faults = []
        for choice in arguments:
            try:
                return typed(value, choice, name)
            except PuzzleError as fault:
                faults.append(fault)
        raise faults[0]
    if origin is Literal:
        return _one_of(value, arguments, name)
    if origin in _SCALARS:
        return _scalar(value, origin, name)
    if isinstance(origin, type) and issubclass(origin, Enum):
        return _one_of(value, origin, name)
    if dataclasses.is_dataclass(origin) and isinstance(origin, type):
        if not isinstance(value, dict):
            _refuse(value, "an object", name)
        return origin(**read_fields(origin, value))
    if isinstance(origin, type) and issubclass(origin, Iterable):
        return _collection(value, origin, arguments, name)
    if isinstance(value, list | dict):
        return _collection(value, dict if isinstance(value, dict) else tuple, (), name)
    return value


def _scalar(value: Any, wanted: type, name: str) -> Any:
    if wanted is int and type(value) is float and value.is_integer():
        return int(value)
    if type(value) is not wanted and (wanted, type(value)) != (float, int):
        _refuse(value, _SCALARS[wanted], name)
    return value


def _one_of(value: Any, choices: Iterable[Any], name: str) -> Any:
    for choice in choices:
        if plain(choice) == value:
            return choice
    raise PuzzleError(f"'{name}' must be one of {plain(list(choices))}, not {quoted(value)}")


def _collection(value: Any, origin: Any, arguments: tuple[Any, ...], name: str) -> Any:
    if issubclass(origin, Mapping):
        pairs = list(value.items()) if isinstance(value, dict) else value
        key, item = arguments if len(arguments) == 2 else (Any, Any)
        return dict(typed(pairs, list[tuple[key, item]], name))  # type: ignore[valid-type]
    if not isinstance(value, list | tuple):
        _refuse(value, "a list", name)
    is_named = hasattr(origin, "_fields")
    hints = list(field_types(origin).values() if is_named else arguments)
    if not is_named and (origin is not tuple or not hints or hints[-1] is ...):
        hints = (hints[:1] or [Any]) * len(value)
    if len(hints) != len(value):
        _refuse(value, f"a list of {len(hints)}", name)
    items = [typed(item, hint, f"{name}[{i}]") for i, (item, hint) in enumerate(zip(value, hints))]
    if is_named:
        return origin(*items)
    if origin in (list, set):
        return origin(items)
    return frozenset(items) if issubclass(origin, Set) else tuple(items)


def _refuse(value: Any, expected: str, name: str) -> NoReturn:
    raise PuzzleError(f"'{name}' must be {expected}, not {quoted(value)}")
