"""Finding entities by where their boxes are."""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING

from bee_web.geometry.grid import Grid
from bee_web.geometry.matrix import UPRIGHT
from bee_web.scene.boxes import hit_box

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bee_web.geometry.grid import Cell
    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Watch

    Entry = tuple[float, float, float, float, int, Entity]
    """A box's edges, its rank in the order of adding, and its entity."""

_SMALLEST_CELL = 32.0


class BoxIndex:
    """A grid of hit boxes that catches up with moves only when it is asked something."""

    def __init__(
        self, watch: Watch, entities: Iterable[Entity], box_of: Callable[[Entity], Edges] = hit_box
    ) -> None:
        self._box_of = box_of
        self._watch = watch
        self._grid: Grid[Entity] = Grid(_SMALLEST_CELL)
        self._cells: dict[Entity, Cell[Entity]] = {}
        self._ranks: dict[Entity, int] = {}
        self._added = 0
        self._version = 0
        for entity in entities:
            self.add(entity)

    def __len__(self) -> int:
        return len(self._ranks)

    def among(self, entities: dict[Entity, None]) -> set[Entity]:
        """Those of the entities that are indexed, at the cost of the smaller of the two."""
        return self._ranks.keys() & entities.keys()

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
            self._version += 1

    def catch_up(self) -> int:
        """Follow the moves, and return a number that stays the same while no box changes."""
        if changed := self._watch.take():
            self._place(changed)
            self._version += 1
        return self._version

    def overlapping(self, box: Edges) -> list[Entity]:
        """The entities whose box overlaps ``box``, in the order in which they were added."""
        return [entry[5] for entry in self.entries(box)]

    def entries(self, box: Edges) -> list[Entry]:
        """Like ``overlapping``, with each entity's box."""
        self.catch_up()
        left, top, right, bottom = box
        found = [
            entry
            for level in self._grid.levels.values()
            for cell in level.within(level.span(box))
            for entry in cell.items.values()
            if entry[0] < right and entry[2] > left and entry[1] < bottom and entry[3] > top
        ]
        if len(found) > 1:
            found.sort(key=_rank)
        return found

    def _place(self, entities: Iterable[Entity]) -> None:
        box_of, cells, ranks = self._box_of, self._cells, self._ranks
        for entity in entities:
            box, is_root = entity._local_box, entity._parent is None
            if box and is_root and entity._linear is UPRIGHT and entity._collider is None:
                # Spelt out for bullets and their like, of which thousands move in each frame.
                left, top = box[0] + entity._x, box[1] + entity._y
                right, bottom = left + box[2], top + box[3]
            else:
                left, top, right, bottom = box_of(entity)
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
                cell.items[entity] = (left, top, right, bottom, ranks[entity], entity)


_rank = itemgetter(4)
