"""Brings a module that has already run up to date with its new source."""

from __future__ import annotations

import ast
from abc import ABCMeta
from collections import Counter
from typing import TYPE_CHECKING, Any

from .classes import refresh_hooks, set_class_attribute
from .errors import NeedsRestartError
from .functions import replace_code

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from types import ModuleType

    from .outline import Outline, SetUp

__all__ = ["ModulePatch"]

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Assignment = ast.Assign | ast.AnnAssign


class ModulePatch:
    """One edit of one module. After a ``NeedsRestartError`` the game is half changed."""

    def __init__(
        self,
        module: ModuleType,
        outlines: Mapping[ModuleType, Outline],
        set_up: SetUp,
        objects: Sequence[object],
    ) -> None:
        """``outlines`` are the new ones of the game's modules, and ``objects`` all that exist."""
        self._module, self._outlines = module, outlines
        self._set_up, self._objects = set_up, objects
        self._new = outlines[module]

    def apply(self, old: Outline) -> None:
        """Change what differs from ``old``."""
        self._functions = replace_code(old.code, self._new.code, self._objects, self._set_up)
        self._patch_body(self._module, old.tree.body, self._new.tree.body)

    def _patch_body(self, owner: Any, old: list[ast.stmt], new: list[ast.stmt]) -> None:
        (old_members, old_rest), (new_members, new_rest) = _split(old), _split(new)
        if _shape(old_rest) != _shape(new_rest):
            place = "the top level" if owner is self._module else f"the class {owner.__name__}"
            raise NeedsRestartError(f"the set-up code in {place} changed")
        for name in {**new_members, **old_members}:
            before, after = old_members.get(name), new_members.get(name)
            if isinstance(before, ast.ClassDef) and isinstance(after, ast.ClassDef):
                self._patch_class(vars(owner)[name], before, after)
            elif _shape(before) == _shape(after):
                continue
            elif before and after and type(before) is not type(after):
                raise NeedsRestartError(f"{name} is another kind of thing now")
            elif isinstance(after or before, _Assignment):
                self._patch_value(owner, name, before, after)
            elif isinstance(after or before, _Function):
                self._patch_function(owner, name, before, after)
            elif after and owner is self._module:
                self._add_names(after)
            elif not isinstance(before, ast.Import | ast.ImportFrom):
                raise NeedsRestartError(f"the class {name} was added or taken out")

    def _add_names(self, statement: ast.stmt) -> None:
        """Run a new import or class. A name that it gives another meaning may have been used."""
        names, before = vars(self._module), dict(vars(self._module))
        self._run(statement, names)
        for name, value in before.items():
            if names[name] is not value:
                raise NeedsRestartError(f"{name} stands for something else now")

    def _patch_class(self, cls: type, before: ast.ClassDef, after: ast.ClassDef) -> None:
        headers = [(each.bases, each.keywords, each.decorator_list) for each in (before, after)]
        if _shape(headers[0]) != _shape(headers[1]):
            raise NeedsRestartError(f"the first line of the class {after.name} changed")
        if _shape(before.body) == _shape(after.body):
            return
        # A dataclass, an enum or a named tuple has made other things out of its body.
        if after.decorator_list or type(cls) not in (type, ABCMeta) or issubclass(cls, tuple):
            raise NeedsRestartError(f"the members of {after.name} changed")
        self._patch_body(cls, before.body, after.body)
        refresh_hooks(cls, self._objects)

    def _patch_function(self, owner: Any, name: str, before: Any, after: Any) -> None:
        """Its body is up to date already, so it is new, or gone, or has other parameters."""
        shown = name if owner is self._module else f"{owner.__qualname__}.{name}"
        decorators: list[object] = [each.decorator_list if each else [] for each in (before, after)]
        # Outside a class, a decorator usually hands the function to the game.
        may_differ = owner is not self._module and not (before and after)
        if name in self._set_up.functions or (
            _shape(decorators[0]) != _shape(decorators[1]) and not may_differ
        ):
            raise NeedsRestartError(f"{shown} sets the game up")
        if not after:
            delattr(owner, name)
        elif before:
            arguments = after.args
            defaults = tuple(map(self._evaluate, arguments.defaults))
            keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
            keyword_defaults = {key.arg: self._evaluate(value) for key, value in keywords if value}
            for function in self._functions.get(shown, ()):
                function.__defaults__, function.__kwdefaults__ = defaults, keyword_defaults
        elif owner is self._module:
            self._run(after, vars(owner))
        else:
            setattr(owner, name, self._make_method(owner, after))

    def _patch_value(self, owner: Any, name: str, before: Any, after: Any) -> None:
        is_global, set_up = owner is self._module, self._set_up
        read_as_variable = set_up.variables if is_global else set_up.top_level
        aliases = self._aliases_of(name) if is_global else []
        names = {name, *(alias for _, alias in aliases)}
        if not after or name in set_up.attributes or not names.isdisjoint(read_as_variable):
            raise NeedsRestartError(f"{name} is part of the game's set-up")
        value = self._evaluate(after.value)
        if not is_global:
            set_class_attribute(owner, name, value, self._objects)
            return
        if before and vars(owner).get(name) != self._evaluate(before.value):
            raise NeedsRestartError(f"the game has changed {name} since it started")
        for module, alias in [(owner, name), *aliases]:
            setattr(module, alias, value)

    def _aliases_of(self, name: str) -> list[tuple[ModuleType, str]]:
        """Where ``from module import name`` has copied one of the module's values to."""
        if name not in vars(self._module):
            return []
        home = self._module.__name__.rpartition(".")[2]
        return [
            (module, alias)
            for module, outline in self._outlines.items()
            for bound, origin in outline.imported.items()
            if origin.split(".")[-2:] in ([home, name], [home, "*"])
            for alias in [name if bound == "*" else bound]
            if vars(module).get(alias) is vars(self._module)[name]
        ]

    def _make_method(self, cls: type, method: _Function) -> object:
        """Define it in a class of the same name, which gives it its name and its ``super()``."""
        holder: Any = ast.parse(f"class {cls.__name__}(metaclass=body_of): pass").body[0]
        holder.body = [method]
        scope: dict[str, Any] = {"body_of": lambda name, bases, body: body}
        self._run(holder, scope)
        body = scope[cls.__name__]
        if "__classcell__" in body:
            body["__classcell__"].cell_contents = cls
        return body[method.name]

    def _run(self, statement: ast.stmt, scope: dict[str, Any]) -> None:
        code = compile(ast.Module([statement], []), self._path, "exec", dont_inherit=True)
        exec(code, vars(self._module), scope)

    def _evaluate(self, value: ast.expr) -> Any:
        if _has_call(value):
            raise NeedsRestartError(f"line {value.lineno} would have to run again")
        return eval(compile(ast.Expression(value), self._path, "eval"), vars(self._module))

    @property
    def _path(self) -> str:
        return self._new.code.co_filename


def _split(body: list[ast.stmt]) -> tuple[dict[str, ast.stmt], list[ast.stmt]]:
    """The statements that only define one name, by that name, and the rest but for docstrings."""
    named = [(_defined_by(each), each) for each in body if not _does_nothing(each)]
    uses = Counter(name for name, _ in named)
    members = {name: each for name, each in named if name and uses[name] == 1}
    return members, [each for name, each in named if name not in members]


def _defined_by(statement: ast.stmt) -> str | None:
    if isinstance(statement, _Function | ast.ClassDef):
        return statement.name
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return ast.unparse(statement)
    if isinstance(statement, _Assignment) and statement.value and not _has_call(statement.value):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        if len(targets) == 1 and isinstance(targets[0], ast.Name):
            return targets[0].id
    return None


def _does_nothing(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Pass)


def _has_call(value: ast.expr) -> bool:
    return any(isinstance(node, ast.Call) for node in ast.walk(value))


def _shape(node: object) -> object:
    """A syntax tree for comparing, without line numbers and the bodies of its functions."""
    if isinstance(node, list | tuple):
        return [_shape(each) for each in node]
    if not isinstance(node, ast.AST):
        return repr(node)
    skipped = "body" if isinstance(node, _Function | ast.Lambda) else None
    return type(node), [_shape(part) for field, part in ast.iter_fields(node) if field != skipped]
