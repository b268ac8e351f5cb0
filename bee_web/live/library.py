"""Undoes what a game did to the standard library and to its dependencies."""

from __future__ import annotations

import builtins
import re
import sys
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

from .dependencies import Dependencies, package_of
from .snapshots import CONTAINERS, Flags, Names, PublicNames, Snapshot

if TYPE_CHECKING:
    from collections.abc import Callable

__all__ = ["Library"]

_FORGOTTEN = ("logging", "gettext", "mimetypes")
"""Ordinary use leaves handlers, settings or a game's files in these, so each run has its own."""
_STANDARD = sys.stdlib_module_names.difference(_FORGOTTEN)
_IMPORT_SYSTEM = ("importlib", "_frozen_importlib", "_frozen_importlib_external", "zipimport")
_IMMUTABLE_TYPE = 1 << 8
_PLAIN = frozenset({str, int, float, bytes, bool, type(None), FunctionType, type(len), property})


class Library:
    """Notes each module that stays, as it is loaded. Loading all anew each run would be slow."""

    def __init__(self) -> None:
        self._builtins = vars(builtins), dict(vars(builtins))
        self._modules: dict[str, ModuleType] = {}
        self._snapshots: dict[int, Snapshot] = {}
        self._guarded: dict[Snapshot, list[Snapshot]] = {}
        """For the flags of each module of a dependency, the tables that go with them."""
        left_alone = sys.modules, sys.path_importer_cache, vars(re)["_cache"], vars(re)["_cache2"]
        self._seen: dict[int, object] = {id(each): each for each in left_alone}
        self._loaded: list[str] = []
        self._depth = 0
        self._dependencies = Dependencies(self._watch)
        for finder in sys.meta_path:
            if hasattr(finder, "exec_module"):
                self._watch(finder)
        # These stand in until they are first used, and Pyodide then adapts asyncio to the page.
        for name in ("asyncio", "pyodide.webloop"):
            names = vars(sys.modules[name])
            if "__getattr__" in names and "__file__" not in names:
                names["__getattr__"] = self._noting(names["__getattr__"])
        self._note([name for name in sys.modules if self._stays(package_of(name))])

    def restore(self) -> None:
        """Undo what has been done to them since."""
        self._builtins[0].update(self._builtins[1])  # First, since the rest calls them.
        sys.modules.update(self._modules)
        for name in sys.modules.keys() - self._modules.keys():
            package = package_of(name)
            stays = package not in _FORGOTTEN and self._dependencies.stays.get(package, True)
            if name in _STANDARD or not stays:
                del sys.modules[name]
        # The copies keep the game's objects, whose ends may run any code, until all is back.
        changes = self._changes()
        for snapshot in changes:
            for table in self._guarded.get(snapshot, ()):
                table.adopt(None)  # The module would not fill it again.
        for snapshot in changes:
            snapshot.restore()

    def _stays(self, package: str) -> bool:
        return package in _STANDARD or self._dependencies.stays.get(package, False)

    def _changes(self) -> dict[Snapshot, object]:
        return {each: each.copy() for each in self._snapshots.values() if each.has_changed()}

    def _watch(self, loader: Any) -> None:
        load = loader.exec_module

        @self._noting
        def load_and_note(module: ModuleType, name: str) -> None:
            load(module)
            self._loaded.append(name)

        def exec_module(module: ModuleType) -> None:
            # Some have another __name__ than the one that they are imported by.
            name = module.__spec__.name if module.__spec__ else ""
            if self._stays(package_of(name)):
                load_and_note(module, name)
            else:
                load(module)

        loader.exec_module = exec_module

    def _noting(self, load: Callable[..., Any]) -> Callable[..., Any]:
        """Modules are noted when the outermost import ends, since one may adjust another."""

        def load_and_note(*arguments: object) -> object:
            by_the_game = {} if self._depth else self._changes()
            self._depth += 1
            try:
                return load(*arguments)
            finally:
                self._depth -= 1
                if not self._depth:
                    self._end_import(by_the_game)

        return load_and_note

    def _end_import(self, by_the_game: dict[Snapshot, object]) -> None:
        """What an import adds to older modules, such as an entry in a registry, is for good."""
        for snapshot in self._changes():
            snapshot.adopt(by_the_game.get(snapshot))
        loaded, self._loaded = self._loaded, []
        self._note(loaded)

    def _note(self, names: list[str]) -> None:
        standard: list[object] = []
        others: list[ModuleType] = []
        for name in names:
            if not isinstance(module := sys.modules.get(name), ModuleType):
                continue
            self._modules[name] = module
            self._seen[id(vars(module))] = vars(module)
            if package_of(name) in _STANDARD:
                snapshot = self._snapshots[id(module)] = Names(module)
                if package_of(name) not in _IMPORT_SYSTEM:
                    standard += snapshot.values()
            else:
                others.append(module)
                for package in set(map(_home, vars(module).values())):
                    names += self._dependencies.keep(package)
        self._enter(standard, wholly=True)
        for module in others:
            self._note_dependency(module)

    def _note_dependency(self, module: ModuleType) -> None:
        public = self._snapshots[id(module)] = PublicNames(module)
        entered = self._enter(public.values(), wholly=False)
        if tables := [each for each in entered if not isinstance(each, Names)]:
            flags = self._snapshots[id(vars(module))] = Flags(module)
            self._guarded[flags] = tables

    def _enter(self, values: list[Any], *, wholly: bool) -> list[Snapshot]:
        """Take a snapshot of each class, container and object that can be reached from these.

        A dependency may fill an empty container or an object on first use, and note that where no
        snapshot reaches. So those are taken only ``wholly``.
        """
        taken = []
        while values:
            value = values.pop()
            kind, snapshot = type(value), None
            if kind in _PLAIN or id(value) in self._seen or issubclass(kind, ModuleType):
                continue
            if kind in CONTAINERS:
                snapshot = CONTAINERS[kind](value) if wholly or value else None
            elif kind is tuple:
                values += value
            elif not self._stays(home := _home(value)) or home in _IMPORT_SYSTEM:
                continue
            elif issubclass(kind, type) and not value.__flags__ & _IMMUTABLE_TYPE:
                snapshot = (Names if wholly else PublicNames)(value)
            elif wholly and kind.__dictoffset__ and not kind.__flags__ & _IMMUTABLE_TYPE:
                values += (kind, object.__getattribute__(value, "__dict__"))
            else:
                continue
            self._seen[id(value)] = value
            if snapshot:
                self._snapshots[id(value)] = snapshot
                taken.append(snapshot)
                values += snapshot.values()
        return taken


def _home(value: Any) -> str:
    """The package of a module, a class, a function, or another object's class."""
    kind = type(value)
    if issubclass(kind, ModuleType):
        return package_of(vars(value).get("__name__", ""))
    owner = value if kind is FunctionType or issubclass(kind, type) else kind
    return package_of(str(getattr(owner, "__module__", "")))
