"""The engine's public names, read from its source, for the editor's completion and hover docs."""

from __future__ import annotations

import ast
import copy
import inspect
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

__all__ = ["api_index"]

_SOURCE_ROOT = Path(__file__).resolve().parents[2]
_NOT_FOR_GAMES = {
    "bundle",
    "cli",
    "host",
    "kernels",
    "live",
    "playground",
    "store",
    "testing",
    "translation",
}

Function = ast.FunctionDef | ast.AsyncFunctionDef
Entry = dict[str, Any]
Found = tuple[str, list[ast.stmt], int]
"""A definition: its module, the block that holds it, and its place in the block."""


def api_index() -> dict[str, Entry]:
    """Each package and reachable class by dotted name, as ``Type`` in ``editor/types.d.ts``."""
    index = _Index()
    packages = [p.parent.name for p in sorted(_SOURCE_ROOT.glob("bee_web/*/__init__.py"))]
    index.add_package("bee_web")
    for name in packages:
        if name not in _NOT_FOR_GAMES:
            index.add_package(f"bee_web.{name}")
    physics = index.types["bee_web.physics"]
    index.types["bee_web"]["members"]["physics"] = {
        "kind": "module",
        "doc": physics["doc"],
        "type": "bee_web.physics",
    }
    return index.types


class _Index:
    def __init__(self) -> None:
        self.types: dict[str, Entry] = {}
        self._descriptors: set[str] = set()

    def add_package(self, module: str) -> None:
        members = {}
        for name in _exported(module):
            if found := _find(module, name):
                members[name] = self._member(found, None)
        doc = ast.get_docstring(_parse(module)) or ""
        self.types[module] = {"name": module, "doc": doc, "bases": [], "members": members}

    def _class(self, module: str, node: ast.ClassDef) -> str:
        key = f"{module}:{node.name}"
        if key in self.types:
            return key
        members: dict[str, Entry] = {}
        entry = self.types[key] = {"name": node.name, "members": members}
        entry["doc"] = ast.get_docstring(node) or ""
        entry["bases"] = [base for each in node.bases if (base := self._type(module, each))]
        if (
            "property" in map(_text, node.bases)
            or "__set__" in map(_name_of, node.body)
            or not self._descriptors.isdisjoint(entry["bases"])
        ):
            self._descriptors.add(key)
        for place, statement in enumerate(node.body):
            name = _name_of(statement)
            if name is None or (name.startswith("_") and name != "__init__"):
                continue
            if "setter" in _decorators(statement):
                members.get(name, {})["settable"] = True
                continue
            members[name] = self._member((module, node.body, place), key)
            if isinstance(statement, Function) and name == "__init__":
                for attribute, variable in self._attributes(module, statement).items():
                    members.setdefault(attribute, variable)
        return key

    def _attributes(self, module: str, init: Function) -> dict[str, Entry]:
        return {
            target.attr: self._variable(module, init.body, place)
            for place, statement in enumerate(init.body)
            for target in _targets(statement)
            if isinstance(target, ast.Attribute)
            and ast.unparse(target.value) == "self"
            and not target.attr.startswith("_")
        }

    def _member(self, found: Found, owner: str | None) -> Entry:
        module, block, place = found
        node = block[place]
        if isinstance(node, ast.ClassDef):
            doc = ast.get_docstring(node) or ""
            return {"kind": "class", "doc": doc, "type": self._class(module, node)}
        if not isinstance(node, Function):
            return self._variable(module, block, place)
        decorators = _decorators(node)
        returns = _text(node.returns)
        entry: Entry = {
            "doc": ast.get_docstring(node) or "",
            "type": owner if returns == "Self" else self._type(module, node.returns),
        }
        if decorators & {"property", "cached_property"}:
            return entry | {"kind": "property", "signature": f": {returns}"}
        arguments = copy.deepcopy(node.args)
        if owner and "staticmethod" not in decorators:
            del (arguments.posonlyargs or arguments.args)[:1]
        positional = [*arguments.posonlyargs, *arguments.args]
        if positional and returns in _passed_through(positional[0]):
            entry["givesArgument"] = True
        arguments.defaults = [_shown_default(module, each) or each for each in arguments.defaults]
        arguments.kw_defaults = [_shown_default(module, each) for each in arguments.kw_defaults]
        signature = ast.unparse(arguments).replace("=ZERO", "=0").replace("_Placed", "Entity")
        return entry | {
            "kind": "hook" if "hook" in decorators else "function",
            "signature": f"({signature})" + ("" if returns in ("", "None") else f" -> {returns}"),
            "parameters": {
                argument.arg: self._type(module, argument.annotation)
                for argument in (*arguments.args, *arguments.kwonlyargs)
            },
            "takesSettings": arguments.kwarg is not None,
        }

    def _variable(self, module: str, block: Sequence[ast.stmt], place: int) -> Entry:
        node = block[place]
        annotation = node.annotation if isinstance(node, ast.AnnAssign) else None
        value = getattr(node, "value", None)
        made_by = value.func if isinstance(value, ast.Call) else None
        following = block[place + 1] if place + 1 < len(block) else None
        doc = getattr(following.value, "value", "") if isinstance(following, ast.Expr) else ""
        kind = self._type(module, annotation or made_by)
        if kind in self._descriptors:
            kind, annotation = None, getattr(annotation, "slice", None)
            texts = [getattr(argument, "value", "") for argument in getattr(value, "args", ())]
            doc = doc or next((text for text in texts if str(text).endswith(".")), "")
        return {
            "kind": "property",
            "doc": inspect.cleandoc(doc) if isinstance(doc, str) else "",
            "signature": f": {_text(annotation)}" if annotation else "",
            "type": kind,
            "settable": True,
        }

    def _type(self, module: str, node: ast.expr | None) -> str | None:
        """The engine's class that an annotation names, or that a called function returns."""
        if isinstance(node, ast.BinOp):
            return self._type(module, node.left) or self._type(module, node.right)
        if isinstance(node, ast.Subscript):
            return self._type(module, node.value)
        if not isinstance(node, ast.Name) or not (found := _find(module, node.id)):
            return None
        home, block, place = found
        definition = block[place]
        if isinstance(definition, ast.ClassDef):
            return self._class(home, definition)
        return self._type(home, definition.returns) if isinstance(definition, Function) else None


@cache
def _parse(module: str) -> ast.Module:
    path = _SOURCE_ROOT.joinpath(*module.split("."))
    for file in (path / "__init__.py", path.with_suffix(".py")):
        if file.is_file():
            return ast.parse(file.read_bytes())
    return ast.Module([], [])


def _top_level(module: str) -> Iterator[Found]:
    """The statements of a module, and those under its ``if TYPE_CHECKING``."""
    body = _parse(module).body
    for block in (body, *(node.body for node in body if isinstance(node, ast.If))):
        yield from ((module, block, place) for place in range(len(block)))


@cache
def _find(module: str, name: str) -> Found | None:
    for found in reversed(list(_top_level(module))):
        node = found[1][found[2]]
        if _name_of(node) == name:
            return found
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("bee_web"):
            for alias in node.names:
                if (alias.asname or alias.name) == name and node.module != module:
                    return _find(node.module or "", alias.name)
    return None


def _exported(module: str) -> list[str]:
    """``__all__``, and what is imported as ``Name as Name``: the way to export a lazy name."""
    names: list[str] = []
    for _, block, place in _top_level(module):
        node = block[place]
        if isinstance(node, ast.Assign) and _name_of(node) == "__all__":
            names += [n.value for n in ast.walk(node.value) if isinstance(n, ast.Constant)]  # type: ignore[misc]
        elif isinstance(node, ast.ImportFrom):
            names += [alias.name for alias in node.names if alias.asname == alias.name]
    return sorted(set(names))


def _targets(node: ast.stmt) -> list[ast.expr]:
    if isinstance(node, ast.AnnAssign):
        return [node.target]
    return node.targets if isinstance(node, ast.Assign) else []


def _name_of(node: ast.stmt) -> str | None:
    if isinstance(node, ast.ClassDef | Function):
        return node.name
    return next((target.id for target in _targets(node) if isinstance(target, ast.Name)), None)


def _decorators(node: ast.stmt) -> set[str]:
    return {ast.unparse(each).rpartition(".")[2] for each in getattr(node, "decorator_list", ())}


def _text(node: ast.expr | None) -> str:
    return ast.unparse(node) if node else ""


def _shown_default(module: str, node: ast.expr | None) -> ast.expr | None:
    """A private constant's value. A bare object stands for a keyword that must be given."""
    if not (isinstance(node, ast.Name) and node.id.startswith("_")):
        return node
    value = getattr(import_module(module), node.id)
    return None if type(value) is object else ast.Name(repr(value))


def _passed_through(first: ast.arg) -> tuple[str, ...]:
    """The return annotations that mean "one of what was passed", as in ``add`` and ``find``."""
    variable = _text(first.annotation).removeprefix("type[").removesuffix("]")
    return (variable, f"{variable} | None") if len(variable) == 1 else ()
