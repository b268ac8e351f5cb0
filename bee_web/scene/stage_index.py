"""All of a stage's boxes, of which thousands may move in every frame."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.scene.box_index import BoxIndex
from bee_web.scene.boxes import parts_in
from bee_web.scene.crowds import Crowds

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from bee_web.geometry.rect import Edges
    from bee_web.geometry.vector import Pair
    from bee_web.render.layers import Layers
    from bee_web.scene.entity import Entity
    from bee_web.scene.watch import Watch


class StageIndex(BoxIndex):
    """Most childless roots go into crowds. The rest stay in the grid of boxes."""

    def __init__(self, watch: Watch, entities: Iterable[Entity]) -> None:
        watch.sliders = set()  # The journal writes the positions of crowds straight to the roster.
        self._crowds = Crowds(watch.journal.roster)
        super().__init__(watch, entities)

    def discard(self, entity: Entity) -> None:
        """Forget an entity."""
        super().discard(entity)
        self._watch.journal.roster.discard(entity)

    def in_plane(
        self, box: Edges, plane: Pair | None, layers: Layers, but: Entity | None
    ) -> list[Entity]:
        """What overlaps ``box`` on the layers of one plane, in the order of adding."""
        journal = self._watch.journal
        if self._watch.changed or journal.moved or journal.strayed or journal.roster.lost:
            self._catch_up()
        found = self._crowds.search(box, plane, layers._plane_named, but)
        if self._cells and (others := self._search(box)):
            found += [
                entity
                for entity in others
                if entity is not but
                and layers._plane_of(entity) == plane
                and (not hasattr(entity, "solid_boxes") or parts_in(entity, box))
            ]
            found.sort(key=self._ranks.__getitem__)
        return found

    def _catch_up(self) -> None:
        journal = self._watch.journal
        self._place(self._watch.take())
        journal.sort_strays()
        journal.roster.find_the_lost()

    def _place(self, entities: Collection[Entity]) -> None:
        watch, others = self._watch, []
        for entity in entities:
            if entity._parent is not None:
                others.append(entity)
            elif (
                not entity._children
                and not hasattr(entity, "solid_boxes")
                and self._crowds.admit(entity, self._ranks[entity])
            ):
                watch.sliders.discard(entity)
                if entity in self._cells:
                    self._cells.pop(entity).remove(entity)
            else:
                others.append(entity)
                watch.sliders.add(entity)
                if entity._row:
                    watch.journal.roster.discard(entity)
        super()._place(others)
