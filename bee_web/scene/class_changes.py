"""Notices a property or a hook that is assigned to a class after its first entity was made.

``Hero.gravity = 500`` hides the property, and Python tells nobody. A metaclass would hear of it,
but would clash with ``ABC`` and ``Protocol``. So each class is compared with a snapshot, whenever
it makes an entity and at the start of a frame.
"""

from __future__ import annotations

import gc
from typing import TYPE_CHECKING, Any

from bee_web.store.columns import store

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


class ClassSnapshot:
    """What one of a game's classes and its bases had under the names of properties and hooks."""

    def __init__(self, cls: Any, namespaces: list[Any]) -> None:
        # Removing one name and adding another keeps the size, but changes which name is last.
        self._ends = [(each, len(each), next(reversed(each))) for each in namespaces]
        self._members = [
            (namespace, name, member)
            for namespace in namespaces
            for name, member in namespace.items()
            if name in cls._declared_hooks or _is_property(cls, name)
        ]

    def is_outdated(self) -> bool:
        """Whether a name has been added or removed, or one of those members replaced."""
        for namespace, name, member in self._members:
            if namespace.get(name) is not member:
                return True
        for namespace, size, last in self._ends:
            if len(namespace) != size or next(reversed(namespace)) != last:
                return True
        return False

    def has_members_of(self, other: ClassSnapshot) -> bool:
        """Whether both have the very same properties and hooks."""
        return self._identities() == other._identities()

    def _identities(self) -> list[tuple[str, int]]:
        return [(name, id(member)) for _, name, member in self._members]


def take_snapshot(cls: Any) -> ClassSnapshot | None:
    """None for a class of the engine's, which no game changes."""
    own = [vars(base) for base in cls.__mro__[:-1] if not base.__module__.startswith("bee_web.")]
    return ClassSnapshot(cls, own) if own else None


def follow_class(cls: Any) -> None:
    """Take in what was assigned to a class whose snapshot is outdated."""
    before, now = cls._class_snapshot, take_snapshot(cls)
    assert now is not None
    if now.has_members_of(before):  # Only plain attributes have come or gone.
        cls._class_snapshot, cls._settable = now, None
    else:
        # Entities are in no one list, but each refers to its class.
        read_again(cls, gc.get_referrers(*family_of(cls)))


def read_again(cls: Any, objects: Iterable[Any]) -> None:
    """Read the defaults and hooks of a class and its heirs, and tell their entities among these."""
    family = [each for each in family_of(cls) if getattr(each, "_instantiated", False)]
    entities = sorted(living(set(family), objects), key=lambda e: store.join_rank[e._store_id])
    hooks_before = [entity._hooks for entity in entities]
    for each in family:
        each._read_class()
    for entity, before in zip(entities, hooks_before, strict=True):
        if (hooks := entity._class_hooks.union(entity._assigned or ())) != before:
            entity._hooks = before
            entity._hooks_changed(hooks)
        # What was written while a property was hidden went to the entity's own attributes.
        own = vars(entity)
        for name in [name for name in own if name in entity._class_settings]:
            setattr(entity, name, own.pop(name))


def family_of(cls: Any) -> Iterator[Any]:
    """A class and all that inherit from it."""
    yield cls
    for subclass in cls.__subclasses__():
        yield from family_of(subclass)


def living(classes: set[Any], objects: Iterable[Any]) -> list[Any]:
    """The entities of exactly these classes. One whose constructor failed has no ``destroyed``."""
    return [e for e in objects if type(e) in classes and not getattr(e, "destroyed", True)]


def _is_property(cls: type, name: str) -> bool:
    return any(isinstance(vars(base).get(name), property) for base in cls.__mro__)
