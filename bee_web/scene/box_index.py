"""Finding entities by where their boxes are."""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING

from bee_web.geometry.grid import Grid
from bee_web.scene.boxes import hit_box

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry.grid import Cell
    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Watch

_SMALLEST_CELL = 32.0


class BoxIndex:
    """A grid of hit boxes that catches up with moves only when it is asked something."""

    def __init__(self, watch: Watch, entities: Iterable[Entity]) -> None:
        self._watch = watch
        self._grid: Grid[Entity] = Grid(_SMALLEST_CELL)
        self._cells: dict[Entity, Cell[Entity]] = {}
        self._ranks: dict[Entity, int] = {}
        self._added = 0
        for entity in entities:
            self.add(entity)

    def add(self, entity: Entity) -> None:
        """Index an entity."""
        self._added += 1
        self._ranks.setdefault(entity, self._added)
        self._watch.add(entity)

    def discard(self, entity: Entity) -> None:
        """Forget an entity."""
        self._watch.discard(entity)
        self._ranks.pop(entity, None)
        cell = self._cells.pop(entity, None)
        if cell is not None:
            cell.remove(entity)

    def overlapping(self, box: Edges) -> list[Entity]:
        """The entities whose box overlaps ``box``, in the order in which they were added."""
        for entity in self._watch.take():
            self._place(entity)
        left, top, right, bottom = box
        found = [
            item
            for level in self._grid.levels.values()
            for cell in level.within(level.span(box))
            for item in cell.items.values()
            if item[0] < right and item[2] > left and item[1] < bottom and item[3] > top
        ]
        found.sort(key=_rank)
        return [item[5] for item in found]

    def _place(self, entity: Entity) -> None:
        left, top, right, bottom = hit_box(entity)
        across, down = (right - left) * 0.5, (bottom - top) * 0.5
        x, y, reach = left + across, top + down, across if across > down else down
        cell = self._cells.get(entity)
        hittable = across > 0.0 and down > 0.0
        if cell is not None and not (
            hittable
            and cell.left <= x < cell.right
            and cell.top <= y < cell.bottom
            and reach <= cell.level.reach
        ):
            self._cells.pop(entity).remove(entity)
            cell = None
        if hittable:
            if cell is None:
                cell = self._cells[entity] = self._grid.level_for(reach).cell_at(x, y)
            cell.items[entity] = (left, top, right, bottom, self._ranks[entity], entity)


_rank = itemgetter(4)
