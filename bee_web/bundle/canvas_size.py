"""Reads a game's size from its source, so that a page can make room before Python has loaded."""

from __future__ import annotations

import ast
import contextlib
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bee_web.bundle.sources import last_name

__all__ = ["canvas_size"]

_DEFAULT_SIZE = {"width": 800, "height": 600}
_MAX_SIDE = 16_384
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
}


class _UnknownError(Exception):
    """Only running the game would tell."""


def canvas_size(modules: Iterable[ast.Module]) -> tuple[int, int] | None:
    """The size given to ``Engine``, if it is made of constants and every call agrees on it."""
    modules = list(modules)
    constants = _Constants(modules)
    sizes = set()
    with contextlib.suppress(_UnknownError, ZeroDivisionError, RecursionError):
        for call in (call for module in modules for call in _engine_calls(module)):
            given = dict(zip(_DEFAULT_SIZE, constants.items(call.args[:2]), strict=False))
            for keyword in call.keywords:
                if keyword.arg is None and len(given) < len(_DEFAULT_SIZE):
                    raise _UnknownError
                if keyword.arg in _DEFAULT_SIZE:
                    given[keyword.arg] = constants.value(keyword.value)
            width, height = (_DEFAULT_SIZE | given).values()
            sizes.add((_small_int(width), _small_int(height)))
        if len(sizes) == 1 and min(size := sizes.pop()) > 0:
            return size
    return None


def _engine_calls(module: ast.Module) -> Iterator[ast.Call]:
    """Each ``Engine(...)``, and each ``super().__init__(...)`` in a subclass of it."""
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and last_name(node.func) == "Engine":
            yield node
        elif isinstance(node, ast.ClassDef) and "Engine" in map(last_name, node.bases):
            calls = (inner for inner in ast.walk(node) if isinstance(inner, ast.Call))
            yield from (call for call in calls if last_name(call.func) == "__init__")


def _small_int(value: object) -> int:
    if not isinstance(value, int) or abs(value) > _MAX_SIDE:
        raise _UnknownError
    return value


class _Constants:
    """The names that the game's modules set at their top level, to one value in all of them."""

    def __init__(self, modules: Iterable[ast.Module]) -> None:
        self._expressions: defaultdict[str, list[ast.expr]] = defaultdict(list)
        self._values: dict[str, Any] = {}
        for statement in (statement for module in modules for statement in module.body):
            if isinstance(statement, ast.Assign):
                for target in statement.targets:
                    self._assign(target, statement.value)
            elif isinstance(statement, ast.AnnAssign) and statement.value:
                self._assign(statement.target, statement.value)

    def value(self, node: ast.expr) -> Any:
        """An integer, or a tuple of values."""
        match node:
            case ast.Constant(value):
                return _small_int(value)
            case ast.Tuple(parts) | ast.List(parts) if len(parts) == 2:
                return self.items(parts)
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                operands = _small_int(self.value(left)), _small_int(self.value(right))
                return _OPERATORS[type(op)](*operands)
            case ast.Subscript(pair, ast.Constant(0 | 1 as index)):
                return self._pair(pair)[_small_int(index)]
            case ast.Name(name) | ast.Attribute(_, name):
                return self._named(name)
        raise _UnknownError

    def items(self, nodes: Iterable[ast.expr]) -> tuple[int, ...]:
        """The integers in a list of expressions, where ``*pair`` stands for two."""
        values: list[int] = []
        for node in nodes:
            if len(values) < 2:
                starred = isinstance(node, ast.Starred) and self._pair(node.value)
                values += starred or [_small_int(self.value(node))]
        return tuple(values)

    def _pair(self, node: ast.expr) -> tuple[int, ...]:
        if not isinstance(pair := self.value(node), tuple):
            raise _UnknownError
        return pair

    def _named(self, name: str) -> Any:
        if name not in self._values:
            values = {self.value(expression) for expression in self._expressions[name]}
            if len(values) != 1:
                raise _UnknownError
            self._values[name] = values.pop()
        return self._values[name]

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._expressions[target.id].append(value)
        elif isinstance(target, ast.Tuple):
            for index, part in enumerate(target.elts):
                self._assign(part, ast.Subscript(value, ast.Constant(index)))
