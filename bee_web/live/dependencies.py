"""Which of a game's pip dependencies each run loads afresh."""

from __future__ import annotations

import site
import sys
from functools import cache
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType

__all__ = ["Dependencies", "package_of"]

_MOST_SOURCE = 300_000
"""Bytes. More would take too much of a re-run's time to load again."""


class Dependencies:
    """A package stays loaded if it is compiled or large, or if one that stays holds on to it."""

    def __init__(self, watch: Callable[[Any], None]) -> None:
        """``watch`` gets the loader of each module that is to stay."""
        self._watch, self._find = watch, PathFinder.find_spec
        self._folder = site.getsitepackages()[0]
        self.stays: dict[str, bool] = {}
        """For each package that has been imported."""
        PathFinder.find_spec = self._find_spec  # type: ignore[method-assign,assignment]

    def keep(self, package: str) -> list[str]:
        """Have a package stay. If that is news, returns the names of its loaded modules."""
        if self.stays.get(package, True):
            return []
        self.stays[package] = True
        return [name for name in sys.modules if package_of(name) == package]

    def _find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = self._find(name, path, target)
        if spec and (spec.origin or "").startswith(self._folder):
            if (package := package_of(name)) not in self.stays:
                files = {Path(spec.origin), *Path(self._folder, package).rglob("*")}
                self.stays[package] = _has_to_stay(files)
            if self.stays[package]:
                self._watch(spec.loader)
            else:
                spec.loader.get_code = lambda _: _code_of(name, spec.origin)
        return spec


def package_of(module: str) -> str:
    """The first part of a module's name."""
    return module.partition(".")[0]


def _has_to_stay(files: set[Path]) -> bool:
    if any(file.suffix == ".so" for file in files):
        return True
    sources = [file.read_bytes() for file in files if file.suffix == ".py"]
    # One that uses the engine would go on with the classes of the first run's.
    return sum(map(len, sources)) > _MOST_SOURCE and not any(b"bee_web" in each for each in sources)


@cache
def _code_of(name: str, path: str) -> CodeType | None:
    return SourceFileLoader(name, path).get_code(name)
