"""Tells the engine, and the entities that exist, that one of a game's classes has changed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .errors import NeedsRestartError

if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = ["refresh_hooks", "set_class_attribute"]


def set_class_attribute(cls: Any, name: str, value: object, objects: Iterable[object]) -> None:
    """Change an attribute of a class. Entities that were given a value of their own keep it."""
    from bee_web import Entity
    from bee_web.scene.class_changes import family_of, living
    from bee_web.scene.keyword_properties import lift_class_settings

    # A mixin has no base of the engine's, but the classes that use it do.
    bases = {base for heir in family_of(cls) for base in heir.__mro__}
    if not any(name in vars(base) for base in bases if _is_engines(base)):
        setattr(cls, name, value)
        return
    # The engine's own attributes are copied to each object as it is made.
    cannot = NeedsRestartError(f"{cls.__name__}.{name} is only read when one is made")
    if not issubclass(cls, Entity):
        raise cannot
    setattr(cls, name, value)
    lift_class_settings(cls)
    heirs = {heir for heir in family_of(cls) if _owner_of(name, heir) is cls}
    entities = living(heirs, objects)
    if isinstance(vars(cls)[name], property):
        followers = _with_the_old_default(cls, name, entities)
        if entities and not followers:
            raise cannot
        for heir in heirs:
            heir._class_settings[name] = value
        for entity in followers:
            setattr(entity, name, value)


def refresh_hooks(cls: Any, objects: Iterable[object]) -> None:
    """Check a class's new methods, and have the engine call the hooks that it has now."""
    from bee_web.scene.class_changes import read_again
    from bee_web.scene.hooks import Hooked, _check_methods

    if issubclass(cls, Hooked):
        _check_methods(cls)
    read_again(cls, objects)


def _with_the_old_default(cls: Any, name: str, entities: list[Any]) -> list[Any]:
    """The entities that have no value of their own; none if that cannot be told."""
    if name in cls._class_settings:
        old = cls._class_settings[name]
        return [each for each in entities if _is_same(getattr(each, name), old)]
    # The class gave no default. A value that they all share is taken to be the engine's.
    values = [getattr(each, name) for each in entities]
    return entities if all(_is_same(value, values[0]) for value in values) else []


def _owner_of(name: str, cls: type) -> type:
    return next(base for base in cls.__mro__ if name in vars(base))


def _is_engines(cls: type) -> bool:
    return cls.__module__.startswith("bee_web.")


def _is_same(read: Any, written: Any) -> bool:
    """A setter may spread one number over a pair, and makes a tuple of a list."""
    if isinstance(read, tuple) and isinstance(written, int | float | list):
        return list(read) in (written, [written] * len(read))
    return bool(read == written)
