"""Keeps each entity and scene equal only to itself, since the engine files them in dicts."""

from __future__ import annotations

from typing import Any

from bee_web.errors import UsageError
from bee_web.scene.dataclass_support import is_dataclass, prepare_for_dataclass

_COMPARISONS = ("__eq__", "__hash__")


def keep_identity(cls: Any) -> None:
    """Refuse a game's class that compares by value, and prepare it to become a dataclass.

    This runs as the class is defined, which is before ``@dataclass`` sees it.
    """
    if cls.__module__.startswith("bee_web."):
        return
    for name in _COMPARISONS:
        by_identity = getattr(object, name)
        for base in cls.__mro__:
            generated = base is not cls and is_dataclass(base)
            if vars(base).get(name, by_identity) is not by_identity and not generated:
                raise UsageError(
                    f"{base.__name__} defines {name}, but an entity or a scene is equal only to "
                    "itself. Compare an attribute instead, as in `a.rank == b.rank`."
                )
        # @dataclass leaves these alone where the class has its own.
        setattr(cls, name, by_identity)
    prepare_for_dataclass(cls)
