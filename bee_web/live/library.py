"""Puts back the names that a game replaced in the standard library's modules and their classes."""

from __future__ import annotations

import builtins
import sys
from operator import is_
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

__all__ = ["Library"]

_FORGOTTEN = ("logging", "gettext", "mimetypes")
"""Ordinary use leaves handlers, settings or a game's files in these, so each run has its own."""
_KEPT = sys.stdlib_module_names.difference(_FORGOTTEN)
_IMMUTABLE_TYPE = 1 << 8


class _Names:
    """What a module or a class held when it was loaded."""

    def __init__(self, owner: ModuleType | type) -> None:
        self.owner, self._now = owner, vars(owner)
        self._then = dict(self._now)

    def restore(self) -> None:
        now, then = self._now, self._then
        # By identity, since 1 equals True and a game's objects may define equality.
        if len(now) == len(then) and all(map(is_, now.values(), then.values())):
            return
        # Past any rules of its own that a class has about its attributes, as an Enum does.
        plain: Any = type if isinstance(self.owner, type) else object
        for name in now.keys() - then.keys():
            if not self._is_submodule(name):
                plain.__delattr__(self.owner, name)
        for name, value in then.items():
            if name not in now or now[name] is not value:
                plain.__setattr__(self.owner, name, value)
        self._then = dict(now)

    def _is_submodule(self, name: str) -> bool:
        return sys.modules.get(f"{self.owner.__name__}.{name}", self) is self._now[name]


class Library:
    """Notes each standard module as it is loaded. Loading them anew for each run would be slow."""

    def __init__(self) -> None:
        self._builtins = vars(builtins), dict(vars(builtins))
        self._modules: dict[str, _Names] = {}
        self._classes: dict[int, _Names] = {}
        self._loaded: list[str] = []
        self._depth = 0
        for finder in sys.meta_path:
            if load := getattr(finder, "exec_module", None):
                finder.exec_module = self._loader(load)  # type: ignore[attr-defined]
        # These stand in until they are first used, and Pyodide then adapts asyncio to the page.
        for name in ("asyncio", "pyodide.webloop"):
            names = vars(sys.modules[name])
            if "__getattr__" in names and "__file__" not in names:
                names["__getattr__"] = self._noting(names["__getattr__"])
        for name in [*sys.modules]:
            self._note(name)

    def restore(self) -> None:
        """Undo what has been done to them since."""
        self._builtins[0].update(self._builtins[1])  # First, since the rest calls them.
        for name, names in self._modules.items():
            sys.modules[name] = names.owner  # type: ignore[assignment]
        for name in sys.modules.keys() - self._modules.keys():
            if name in _KEPT or name.partition(".")[0] in _FORGOTTEN:
                del sys.modules[name]
        for names in (*self._modules.values(), *self._classes.values()):
            names.restore()

    def _loader(self, load: Callable[[ModuleType], None]) -> Callable[[ModuleType], None]:

        @self._noting
        def load_and_note(module: ModuleType, name: str) -> None:
            load(module)
            self._loaded.append(name)

        def exec_module(module: ModuleType) -> None:
            # Some have another __name__ than the one that they are imported by.
            name = module.__spec__.name if module.__spec__ else ""
            if name.partition(".")[0] in _KEPT:
                load_and_note(module, name)
            else:
                load(module)

        return exec_module

    def _noting(self, load: Callable[..., Any]) -> Callable[..., Any]:
        """Modules are noted when the outermost import ends, since one may adjust another."""

        def load_and_note(*arguments: object) -> object:
            self._depth += 1
            try:
                return load(*arguments)
            finally:
                self._depth -= 1
                while self._loaded and not self._depth:
                    self._note(self._loaded.pop())

        return load_and_note

    def _note(self, name: str) -> None:
        module = sys.modules.get(name)
        if name.partition(".")[0] not in _KEPT or not isinstance(module, ModuleType):
            return
        self._modules[name] = _Names(module)
        for value in vars(module).values():
            is_open = issubclass(type(value), type) and not value.__flags__ & _IMMUTABLE_TYPE
            if is_open and id(value) not in self._classes:
                self._classes[id(value)] = _Names(value)
