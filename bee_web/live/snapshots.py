"""What a module, a class or a container held at one time, and putting that back."""

from __future__ import annotations

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from operator import is_
from typing import Any

__all__ = ["CONTAINERS", "Flags", "Names", "PublicNames", "Snapshot"]


class Snapshot:
    """The items of a list, a set or a deque."""

    def __init__(self, owner: Any) -> None:
        self.owner = self._now = owner
        self._then = self.copy()

    def copy(self) -> Any:
        """What it holds now."""
        return list(self._now)

    def values(self) -> list[object]:
        """The objects that it is to hold."""
        return [*self._then]

    def has_changed(self) -> bool:
        """By identity, since 1 equals True and a game's objects may define equality."""
        now, then = self._now, self._then
        return len(now) != len(then) or not all(map(is_, now, then))

    def adopt(self, before: Any) -> None:
        """Keep the changes since ``before``, which is a ``copy()``, or all of them for None."""
        if before is None:
            self._then = self.copy()
        else:
            self._adopt_since(before)

    def restore(self) -> None:
        """Undo every other change."""
        self._put_back()
        self._then = self.copy()  # The order of a set, or of names, may be another now.

    def _adopt_since(self, before: Any) -> None:
        known = set(map(id, before))
        self._then += [item for item in self._now if id(item) not in known]

    def _put_back(self) -> None:
        self._now.clear()
        (self._now.update if type(self._now) is set else self._now.extend)(self._then)


class Entries(Snapshot):
    """The keys and values of a dict."""

    def copy(self) -> Any:
        return dict(self._now)

    def values(self) -> list[object]:
        return [*self._then.values()]

    def has_changed(self) -> bool:
        return super().has_changed() or not all(map(is_, self._now.values(), self._then.values()))

    def _adopt_since(self, before: Any) -> None:
        now = self.copy()
        for key in before.keys() - now.keys():
            self._then.pop(key, None)
        self._then |= {k: v for k, v in now.items() if before.get(k, self) is not v}

    def _put_back(self) -> None:
        self._now.clear()
        self._now.update(self._then)


class Names(Entries):
    """The attributes of a module or a class."""

    def __init__(self, owner: Any) -> None:
        super().__init__(vars(owner))
        self.owner = owner

    def _put_back(self) -> None:
        now, then = self._now, self._then
        # Past any rules of its own that a class has about its attributes, as an Enum does.
        plain: Any = type if isinstance(self.owner, type) else object
        for name in filter(self._is_to_go, now.keys() - then.keys()):
            plain.__delattr__(self.owner, name)
        for name, value in then.items():
            if name not in now or now[name] is not value:
                plain.__setattr__(self.owner, name, value)

    def _is_to_go(self, name: str) -> bool:
        """Whether a name that is new is deleted. A submodule's is not."""
        return sys.modules.get(f"{self.owner.__name__}.{name}", self) is not self._now[name]


class PublicNames(Names):
    """The public attributes that a dependency's module or class had a value for.

    The rest is its own business. It may have made those on first use, and rely on them since.
    """

    def copy(self) -> Any:
        return {
            name: value
            for name, value in self._now.items()
            if value is not None and (name[:1] != "_" or name[-2:] == "__")
        }

    def has_changed(self) -> bool:
        return not all(map(is_, map(self._now.get, self._then), self._then.values()))

    def _is_to_go(self, name: str) -> bool:
        return False


class Flags(PublicNames):
    """The names in which a dependency's module may note that it has filled a table on first use."""

    def copy(self) -> Any:
        return {
            name: value
            for name, value in self._now.items()
            if value is None or (name[:1] == "_" and type(value) in (bool, int))
        }

    def _put_back(self) -> None:
        """They are the module's own, and only watched."""


CONTAINERS: dict[type, type[Snapshot]] = {
    **dict.fromkeys((list, set, deque), Snapshot),
    **dict.fromkeys((dict, defaultdict, OrderedDict, Counter), Entries),
}
"""The kind of snapshot for each. Other subclasses may do anything when they are read."""
