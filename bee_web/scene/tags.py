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
        self._names[_checked(value)] = None
        self._entity._relabel(None, ("tag", value))

    def discard(self, value: str) -> None:
        """Remove a tag, if it is there."""
        if value in self._names:
            del self._names[value]
            self._entity._relabel(("tag", value), None)

    def _replace(self, given: str | Iterable[str]) -> None:
        """Have just these tags. If one is refused, the old ones stay."""
        if isinstance(given, str):
            names = [given]
        elif isinstance(given, Iterable):
            names = list(map(_checked, given))
        else:
            raise TypeError(f'tags must be a string or several, such as "enemy", not {given!r}.')
        for old in tuple(self._names):
            self.discard(old)
        for name in names:
            self.add(name)


def _checked(tag: object) -> str:
    if not isinstance(tag, str):
        raise TypeError(f"A tag must be a string, not {tag!r}.")
    return tag
