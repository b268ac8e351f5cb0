"""Drawing chosen entities outside any view, as onto a surface."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.kernels import Table
from bee_web.store.columns import store

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from bee_web.scene.entity import Entity


class EntityList(Table):
    """A ``DrawList`` of some entities, in the order given."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        super().__init__()
        self._entities = entities
        self._hooks = [(at, e) for at, e in enumerate(entities) if store.has_draw_hook[e._store_id]]
        self.drawn = array("i", [entity._store_id for entity in entities])
        self.hook_places = array("i", [at for at, _ in self._hooks])
        self.hook_count = array("i", [len(self._hooks)])

    def hooks(self) -> Sequence[tuple[int, Entity]]:
        return self._hooks

    def entities(self) -> Sequence[Entity]:
        return self._entities


def in_draw_order(root: Entity) -> Iterator[Entity]:
    """An entity and all that is visible below it, whether or not it is in a game."""
    waiting = [(root, False)]
    while waiting:
        entity, is_due = waiting.pop()
        if is_due:
            yield entity
            continue
        _ = entity.width  # Reading it makes a widget do any layout that it has put off.
        with_parts = entity._children or ()
        children = sorted((c for c in with_parts if c.visible), key=lambda c: c.z_order)
        order = [(child, False) for child in children]
        order.insert(sum(child.z_order < 0 for child in children), (entity, True))
        waiting += reversed(order)
