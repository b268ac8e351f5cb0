"""Values as JSON, between a test and its game. A browser is sent this file's text."""

from __future__ import annotations

from importlib import import_module
from operator import attrgetter
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

_SCALARS = (type(None), bool, int, float, str)
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, list, set, frozenset)}


def encode(value: Any, other: Callable[[Any], Any]) -> Any:
    """Whatever cannot change crosses as a copy. ``other`` encodes the rest."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is bytes:
        return ["bytes", value.hex()]
    if kind is slice:
        return ["slice", [encode(each, other) for each in (value.start, value.stop, value.step)]]
    if kind is tuple or kind is frozenset:
        return encode_collection(value, other)
    if issubclass(kind, tuple) and is_shared(kind):
        return ["record", name_of(kind), [encode(item, other) for item in value]]
    if issubclass(kind, type) and is_shared(value):
        return ["class", name_of(value)]
    return other(value)


def encode_collection(value: Any, other: Callable[[Any], Any]) -> Any:
    """A copy of a tuple, list, set or dict."""
    items = value.items() if type(value) is dict else value
    return [type(value).__name__, [encode(item, other) for item in items]]


def decode(data: Any, resolve: Callable[..., Any]) -> Any:
    """Undo ``encode``. ``resolve`` is given the fields of each ``["object", ...]``."""
    if not isinstance(data, list):
        return data
    tag, *fields = data
    if tag == "object":
        return resolve(*fields)
    if tag == "bytes":
        return bytes.fromhex(fields[0])
    if tag == "class":
        return class_named(fields[0])
    items = [decode(item, resolve) for item in fields[-1]]
    if tag == "record":
        return tuple.__new__(class_named(fields[0]), items)
    if tag == "slice":
        return slice(*items)
    return dict(items) if tag == "dict" else _COLLECTIONS[tag](items)


def is_shared(kind: type) -> bool:
    """Whether both sides have the class: it is Python's own or the engine's."""
    if kind.__module__.partition(".")[0] not in ("builtins", "bee_web"):
        return False
    try:
        return class_named(name_of(kind)) is kind
    except AttributeError:
        return False


def name_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


def class_named(name: str) -> Any:
    module, _, inner = name.partition(":")
    return attrgetter(inner)(import_module(module))
