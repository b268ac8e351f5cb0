"""One stage's solids, and the places where they changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.scene.box_index import BoxIndex
from bee_web.scene.boxes import hit_box

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity
    from bee_web.scene.watch import Watch

_MOST_CHANGES = 4096
"""With more than this, it is quicker to say that everything changed."""


class SolidIndex(BoxIndex):
    """An index that also keeps each box as it was when last looked at."""

    def __init__(self, watch: Watch, entities: Iterable[Entity]) -> None:
        super().__init__(watch, entities)
        self.boxes: dict[Entity, Edges] = {}
        self._changes: list[tuple[int, Edges]] | None = []

    def among(self, entities: dict[Entity, None]) -> set[Entity]:
        """Those of the entities that are indexed, at the cost of the smaller of the two."""
        return self._ranks.keys() & entities.keys()

    def discard(self, entity: Entity) -> None:
        """Forget an entity."""
        super().discard(entity)
        if entity in self.boxes:
            self._note(entity, self.boxes.pop(entity))

    def take_changes(self) -> list[tuple[int, Edges]] | None:
        """The id and the old and new boxes of each solid that changed. None stands for all."""
        if changed := self._watch.take():
            self._place(changed)
        changes, self._changes = self._changes, []
        return changes

    def _place(self, entities: Iterable[Entity]) -> None:
        super()._place(entities)
        for entity in entities:
            if entity in self.boxes:
                self._note(entity, self.boxes[entity])
            box = self.boxes[entity] = hit_box(entity)
            self._note(entity, box)

    def _note(self, entity: Entity, box: Edges) -> None:
        if self._changes is not None and len(self._changes) < _MOST_CHANGES:
            self._changes.append((id(entity), box))
        else:
            self._changes = None
