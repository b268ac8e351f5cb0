"""Calls the translation of a game's kernel, where that is sure to give what Python would."""

from __future__ import annotations

import json
import sys
from array import array
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from bee_web.errors import warn_once
from bee_web.swarms.members import MemberColumn

if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import FunctionType

NOT_RUN: Any = object()
"""The result of a call that Python has to make instead."""
_LARGEST_INT = 2**53 - 1
_INT_CODES = "bBhHiI"
_CODES = f"{_INT_CODES}fd"
_BOOL, _INT, _TABLE, _FLOAT, _NONE = range(5)
"""The kinds of input. That of an array is its type code. ``calls.js`` has them too."""
_WHOLE_KINDS = frozenset((_BOOL, _INT, *map(ord, _INT_CODES)))
_TYPES: dict[float, type] = {_BOOL: bool, _INT: int, _FLOAT: float}


class _Unsuitable(Exception):
    """The arguments are not what the translation was made for."""


def module_name(function: FunctionType) -> str:
    """What a build calls a function's module, which it knows only by its file."""
    return "main" if function.__module__ == "__main__" else function.__module__


@lru_cache(maxsize=64)
def _is_the_engines(declared: property) -> bool:
    return str(getattr(declared.fget, "__module__", "")).startswith("bee_web.")


class NativeCall:
    """``entry`` is what ``kernel`` gives in ``static/bridges/swarms/calls.js``."""

    def __init__(self, function: FunctionType, entry: Any) -> None:
        self._function, self._run = function, entry.run
        self._signature = json.loads(entry.signature)
        self._codes = [function.__code__]
        self._suitable_kinds: list[float] | None = None
        self._reason = ""

    def is_outdated(self) -> bool:
        """Whether a live edit has replaced its code, or that of a kernel that it calls."""
        if not self._signature["callees"]:
            return self._function.__code__ is not self._codes[0]
        codes = [self._function.__code__, *self._callee_codes()]
        known, self._codes = self._codes, codes
        return any(old is not new for old, new in zip(known, codes, strict=False))

    def _callee_codes(self) -> list[Any]:
        found = [self._look_up(path, (), None) for path, _ in self._signature["callees"]]
        return [getattr(getattr(each, "__wrapped__", None), "__code__", None) for each in found]

    def run(self, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        """The kernel's result, or ``NOT_RUN`` with everything as it was."""
        signature, self._reason = self._signature, ""
        if not signature["loops"]:
            return NOT_RUN  # With no loop, Python takes less time than preparing the call.
        try:
            described = self._describe(self._bind(arguments, keywords))
        except _Unsuitable as reason:
            self._reason = str(reason)
            return NOT_RUN
        self._reason = self._run(described.buffer_info()[0]) or ""
        if self._reason:
            return NOT_RUN
        return None if described[-2] == _NONE else _TYPES[described[-2]](described[-1])

    def explain_slowness(self) -> None:
        """Warn that Python had to make the last call. Call this only if that raised nothing."""
        if self._reason:
            code = self._function.__code__
            message = (
                f"The kernel {code.co_name} ran as plain Python, which is slow: {self._reason}."
            )
            warn_once(message, (code.co_filename, code.co_firstlineno))

    def _bind(self, arguments: Sequence[Any], keywords: dict[str, Any]) -> Sequence[Any]:
        code, defaults = self._function.__code__, self._function.__defaults__ or ()
        if len(arguments) == code.co_argcount and not keywords:
            return arguments
        names = code.co_varnames[: code.co_argcount]
        rest = names[len(arguments) :]
        values = dict(zip(names[::-1], defaults[::-1], strict=False)) | keywords
        by_name = names[max(len(arguments), code.co_posonlyargcount) :]
        if len(arguments) > len(names) or keywords.keys() - by_name or set(rest) - values.keys():
            raise _Unsuitable
        return [*arguments, *map(values.__getitem__, rest)]

    def _look_up(self, path: Sequence[Any], arguments: Sequence[Any], missing: Any) -> Any:
        root, names = path[0], path[1:]
        if isinstance(root, int):
            value = arguments[root]
        else:
            own = root == module_name(self._function)
            namespace = self._function.__globals__ if own else vars(sys.modules[root])
            value, names = namespace.get(names[0], missing), names[1:]
        for name in names:
            declared = getattr(type(value), name, None)
            if isinstance(declared, property) and not _is_the_engines(declared):
                # Python runs it at each use, and it could give another value each time.
                raise _Unsuitable(f"{name} is a property: pass its value in")
            value = getattr(value, name, missing)
        return value

    def _describe(self, arguments: Sequence[Any]) -> array[float]:
        """Three numbers for each input: its kind, its value or address, and an array's length.

        The call puts the kind and value of its result in two more.
        """
        described: list[float] = []
        for at, (path, line) in enumerate(self._signature["callees"], 1):
            if self._codes[at] is None or self._codes[at].co_firstlineno != line:
                raise _Unsuitable(f"{path[-1]} is no longer the kernel that it was")
        for path, role, _ in self._signature["inputs"]:
            value = self._look_up(path, arguments, NOT_RUN)
            kind = type(value)
            if role == "array" and kind in (array, MemberColumn) and value.typecode in _CODES:
                described += (ord(value.typecode), *value.buffer_info())
            elif role == "number" and isinstance(value, float):
                described += (_FLOAT, value, 0)
            elif role == "number" and isinstance(value, int) and abs(value) <= _LARGEST_INT:
                described += (_BOOL if kind is bool else _INT, int(value), 0)
            elif role == "unused" and value is not NOT_RUN:
                described += (_INT, 0, 0)
            elif role == "grid" and value is not NOT_RUN:
                described += (_TABLE, float(value), 0)
            else:
                raise _Unsuitable(
                    f"{self._name(path)} is not a number or an array that it can take"
                )
        if (kinds := described[::3]) != self._suitable_kinds:
            self._check_kinds([kind in _WHOLE_KINDS for kind in kinds])
            self._suitable_kinds = kinds
        return array("d", [*described, _NONE, 0])

    def _check_kinds(self, is_int: Sequence[bool]) -> None:
        signature = self._signature
        wanted_ints = list(signature["ints"])
        for target, int_if in signature["stores"]:
            if is_int[target] and int_if is None:
                raise _Unsuitable("it may put a float in an array of ints")
            wanted_ints += int_if if is_int[target] else ()
        for wanted, places in ((True, wanted_ints), (False, signature["floats"])):
            for at in places:
                if is_int[at] != wanted:
                    name = self._name(signature["inputs"][at][0])
                    raise _Unsuitable(f"{name} would have to hold {'ints' if wanted else 'floats'}")

    def _name(self, path: Sequence[Any]) -> str:
        root = [self._function.__code__.co_varnames[path[0]]] if isinstance(path[0], int) else []
        return ".".join([*root, *path[1:]])
