"""Walks of the entity tree that the widgets share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.scene.members import EntityView
from bee_web.ui.parts import Part

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from bee_web.scene.entity import Entity


class OwnChildren(EntityView):
    """A widget's children, without the parts that it is drawn with."""

    __slots__ = ()

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[Entity]:
        return (child for child in super().__iter__() if not isinstance(child, Part))

    def __reversed__(self) -> Iterator[Entity]:
        return (child for child in super().__reversed__() if not isinstance(child, Part))

    def __getitem__(self, index: int | slice) -> Entity | Sequence[Entity]:  # type: ignore[override]
        return tuple(iter(self))[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EntityView | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


def lineage(entity: Entity | None) -> Iterator[Entity]:
    """An entity, then its ancestors."""
    while entity is not None:
        yield entity
        entity = entity._parent


def descendants(entity: Entity) -> Iterator[Entity]:
    """Everything below an entity, parents first."""
    for child in tuple(entity._children or ()):
        yield child
        yield from descendants(child)


def tree_order(entity: Entity) -> tuple[int, ...]:
    """A key that sorts the scene before the engine's list, and each in the order of adding."""
    parent, stage = entity._parent, entity._stage
    if stage is None:
        return ()
    if parent is None or parent._stage is None or parent._children is None:
        return stage.scene is None, stage.listed.get(entity, 0)
    return *tree_order(parent), parent._children[entity]
