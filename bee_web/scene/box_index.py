"""Finding entities by where their boxes are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry.grid import Grid
from bee_web.scene.boxes import hit_box, world_box

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from bee_web.geometry.grid import Cell
    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity
    from bee_web.scene.watch import Watch

_SMALLEST_CELL = 32.0


class BoxIndex:
    """A grid of boxes that catches up with moves only when it is asked something."""

    def __init__(
        self, watch: Watch, entities: Iterable[Entity] = (), *, colliders: bool = True
    ) -> None:
        self._box_of = hit_box if colliders else world_box
        self._watch = watch
        self._grid: Grid[Entity] = Grid(_SMALLEST_CELL)
        self._cells: dict[Entity, Cell[Entity]] = {}
        self._ranks: dict[Entity, int] = {}
        self._added = 0
        for entity in entities:
            self.add(entity)

    def __len__(self) -> int:
        return len(self._ranks)

    def add(self, entity: Entity) -> None:
        """Index an entity."""
        self._added += 1
        self._ranks.setdefault(entity, self._added)
        self._watch.add(entity)

    def discard(self, entity: Entity) -> None:
        """Forget an entity."""
        self._watch.discard(entity)
        self._ranks.pop(entity, None)
        if entity in self._cells:
            self._cells.pop(entity).remove(entity)

    def overlapping(self, box: Edges) -> list[Entity]:
        """The entities whose box overlaps ``box``, in the order in which they were added."""
        if changed := self._watch.take():
            self._place(changed)
        return sorted(self._search(box), key=self._ranks.__getitem__)

    def _search(self, box: Edges) -> list[Entity]:
        left, top, right, bottom = box
        return [
            entity
            for level in self._grid.levels.values()
            for cell in level.near(box)
            for entity, edges in cell.items.items()
            if edges[0] < right and edges[2] > left and edges[1] < bottom and edges[3] > top
        ]

    def _place(self, entities: Collection[Entity]) -> None:
        box_of, cells = self._box_of, self._cells
        for entity in entities:
            left, top, right, bottom = box = box_of(entity)
            across, down = (right - left) * 0.5, (bottom - top) * 0.5
            x, y, reach = left + across, top + down, across if across > down else down
            cell = cells.get(entity)
            hittable = across > 0.0 and down > 0.0
            if cell is not None and not (
                hittable
                and cell.left <= x < cell.right
                and cell.top <= y < cell.bottom
                and reach <= cell.level.reach
            ):
                cells.pop(entity).remove(entity)
                cell = None
            if hittable:
                if cell is None:
                    cell = cells[entity] = self._grid.level_for(reach).cell_at(x, y)
                cell.items[entity] = box
