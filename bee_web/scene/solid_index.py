"""One stage's solids, and the places where they changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.scene.box_index import BoxIndex

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity
    from bee_web.scene.watch import Watch


class SolidIndex(BoxIndex):
    """An index that notes the box of each solid before and after it changes."""

    def __init__(self, watch: Watch, entities: Iterable[Entity]) -> None:
        super().__init__(watch, entities)
        self._changes: list[tuple[int, Edges]] | None = []
        self._most_changes = 0

    def among(self, entities: dict[Entity, None]) -> set[Entity]:
        """Those of the entities that are indexed, at the cost of the smaller of the two."""
        return self._ranks.keys() & entities.keys()

    def box_of(self, solid: Entity) -> Edges:
        """The box by which a solid was found."""
        box: Edges = self._cells[solid].items[solid]
        return box

    def discard(self, entity: Entity) -> None:
        """Forget an entity."""
        self._note((entity,))
        super().discard(entity)

    def take_changes(self, most: int) -> list[tuple[int, Edges]] | None:
        """The ids and boxes noted since the last call, or None if there were over ``most``."""
        self._most_changes = most
        if changed := self._watch.take():
            self._place(changed)
        changes, self._changes = self._changes, []
        return changes

    def _place(self, entities: Collection[Entity]) -> None:
        self._note(entities)
        super()._place(entities)
        self._note(entities)

    def _note(self, solids: Collection[Entity]) -> None:
        if self._changes is None or len(self._changes) + len(solids) > self._most_changes:
            self._changes = None
        else:
            filed = [solid for solid in solids if solid in self._cells]
            self._changes += [(id(solid), self.box_of(solid)) for solid in filed]
