"""Keeps the attributes of the objects that every frame reads quick to read.

Python 3.14 has a short way to an attribute, which is three times as fast as the general one. It
gives that up for an object whose ``vars`` have been looked at, and for all but 30 names of a class.
"""

from __future__ import annotations

from typing import Any, TypeVar

T = TypeVar("T")


def keep_quick(owner: object) -> None:
    """For an object whose ``vars`` are used. Call it once the object has its attributes."""
    owner.__dict__ = dict(vars(owner))


def with_slots(owner: T, kind: type) -> T:
    """In place of an object with many attributes, one that also has those of a ``kind`` in slots.

    They must never be assigned again.
    """
    fixed = {name: value for name, value in vars(owner).items() if isinstance(value, kind)}
    cls: Any = type(type(owner).__name__, (type(owner),), {"__slots__": tuple(fixed)})
    twin: T = cls.__new__(cls)
    vars(twin).update(vars(owner))
    for name, value in fixed.items():
        setattr(twin, name, value)
    return twin
