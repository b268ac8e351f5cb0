"""The running stages' solids, remembered in patches for as long as they stay as they are."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from bee_web.geometry.grid import Grid

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.scene.solid_index import SolidIndex
    from bee_web.scene.solver import Entry
    from bee_web.scene.swept_box import Block

_SMALLEST_CELL = 32.0
_LONGEST_SIDE = 127.0
"""A larger area gets no patch, which could hold many times the solids that matter to it."""
_MOST_PATCHES = 16384


class Patch:
    """The solids in one square. When any of them changes, it is spoilt and covers nothing."""

    __slots__ = ("blocks", "bottom", "entries", "left", "right", "top")

    def __init__(self, area: Edges, entries: list[Entry]) -> None:
        self.left, self.top, self.right, self.bottom = area
        self.entries = entries
        self.blocks: list[Block] | None = None
        """The entries' solid parts, once they have been asked for."""

    def spoil(self) -> None:
        """Whoever holds it must now look again."""
        self.left, self.entries, self.blocks = inf, [], None


NO_PATCH = Patch((inf, inf, -inf, -inf), [])


class Terrain:
    """Each patch overhangs its cell by half, so any area up to a cell's size lies in one."""

    def __init__(self) -> None:
        self._indexes: list[SolidIndex] = []
        self._grid: Grid[Patch] = Grid(_SMALLEST_CELL)

    def follow(self, indexes: list[SolidIndex], margin: float) -> None:
        """Spoil the patches that are within ``margin`` of a solid that changed."""
        levels = self._grid.levels.values()
        if indexes != self._indexes or sum([len(each.cells) for each in levels]) > _MOST_PATCHES:
            self.forget()
            self._indexes = indexes
        for index in indexes:
            for left, top, right, bottom in index.take_changes():
                area = (left - margin, top - margin, right + margin, bottom + margin)
                for level in levels:
                    for cell in level.near(area):
                        (patch,) = cell.items
                        patch.spoil()
                        cell.remove(patch)

    def forget(self) -> None:
        """Spoil every patch."""
        for level in self._grid.levels.values():
            for cell in level.cells.values():
                for patch in cell.items:
                    patch.spoil()
        self._grid.levels.clear()
        self._indexes = []

    def search(self, area: Edges) -> list[Entry]:
        """The solids that overlap an area."""
        return [
            (*index.boxes[solid], solid)
            for index in self._indexes
            for solid in index.overlapping(area)
        ]

    def patch_over(self, area: Edges) -> Patch:
        """A patch that covers an area, or ``NO_PATCH``."""
        left, top, right, bottom = area
        side = right - left if right - left > bottom - top else bottom - top
        if not (side <= _LONGEST_SIDE and -1e9 < left < 1e9 and -1e9 < top < 1e9):
            return NO_PATCH
        level = self._grid.level_for(side * 0.5)
        cell = level.cell_at((left + right) * 0.5, (top + bottom) * 0.5)
        for patch in cell.items:
            return patch
        level.reach = half = level.size * 0.5
        square = (cell.left - half, cell.top - half, cell.right + half, cell.bottom + half)
        patch = Patch(square, self.search(square))
        cell.items[patch] = None
        return patch
