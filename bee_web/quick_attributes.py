"""Keeps attribute reads fast on the objects that every frame uses.

Python 3.14 has a short way to an attribute, which is three times as fast as the general one. It
gives that up for an object whose ``vars`` have been looked at, and for all but 30 names of a class.
"""

from __future__ import annotations

from typing import Any, TypeVar

T = TypeVar("T")


def keep_quick(owner: object) -> None:
    """Undo the slowdown that using its ``vars`` causes. Call it once it has its attributes."""
    owner.__dict__ = dict(vars(owner))


def with_slots(owner: T, kind: type) -> T:
    """A copy of an object with over 30 attributes, which has those of one type in slots too.

    Its ``vars`` still list them, so assigning one again would leave the two different.
    """
    fixed = {name: value for name, value in vars(owner).items() if isinstance(value, kind)}
    cls: Any = type(type(owner).__name__, (type(owner),), {"__slots__": tuple(fixed)})
    twin: T = cls.__new__(cls)
    vars(twin).update(vars(owner))
    for name, value in fixed.items():
        setattr(twin, name, value)
    return twin
