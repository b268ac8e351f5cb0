"""An entity's tags."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableSet
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bee_web.scene.entity import Entity


class Tags(MutableSet[str]):
    """A set of strings that keeps the entity findable by them."""

    __slots__ = ("_entity", "_names")

    def __init__(self, entity: Entity) -> None:
        self._entity = entity
        self._names: dict[str, None] = {}

    @classmethod
    def _from_iterable(cls, names: Iterable[str]) -> set[str]:  # type: ignore[override]
        return set(names)

    def __contains__(self, tag: object) -> bool:
        return tag in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return repr(set(self._names))

    def add(self, value: str) -> None:
        """Add a tag."""
        if not isinstance(value, str):
            raise TypeError(f"A tag must be a string, not {value!r}.")
        self._names[value] = None
        self._entity._relabel(None, ("tag", value))

    def discard(self, value: str) -> None:
        """Remove a tag, if it is there."""
        if value in self._names:
            del self._names[value]
            self._entity._relabel(("tag", value), None)
