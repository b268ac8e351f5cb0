"""Which tiles of a layer block, and where."""

from __future__ import annotations

from itertools import product
from operator import itemgetter
from typing import TYPE_CHECKING

from bee_web.collision.tile_grids import TileGrid
from bee_web.store.pieces import Shape, union
from bee_web.tilemap.cells import BLOCK
from bee_web.tilemap.merging import Changes, Corners, MergedTiles, Strip
from bee_web.tilemap.shapes import Outline, outline_of, pieces_of, polygons_of
from bee_web.tilemap.stamps import cell_matrix

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from bee_web.geometry import Edges
    from bee_web.tilemap.cells import Area, Cells
    from bee_web.tilemap.model import MapData, TileType

__all__ = ["TileSolids", "is_marked_solid"]


def is_marked_solid(tile: TileType) -> bool:
    """Whether a tile blocks on a layer that says nothing either way."""
    return bool(tile.properties.get("solid", tile.shapes or tile.properties.get("one_way")))


class TileSolids:
    """With ``every_tile``, a tile blocks unless it says ``solid`` is false."""

    def __init__(self, level: MapData, cells: Cells, *, every_tile: bool) -> None:
        self._level = level
        self._cells = cells
        self._every_tile = every_tile
        self._outlines: dict[int, Outline] = {}
        self._one_way: set[int] = set()
        self._merged = {False: MergedTiles(), True: MergedTiles()}
        self._stale: set[Strip] | None = None
        """None until the first ``take_changes``, when every strip is new."""
        self._reach: Edges = (0, 0, level.grid.tile_width, level.grid.tile_height)
        self.grid = TileGrid(level.grid.corner)
        """The copy that kernels read."""
        for gid in cells.used:
            self._learn(gid)
        for key, gids in cells.blocks.items():
            self.grid.set_block(key, gids)

    def changed(self, area: Area, gids: Iterable[int]) -> None:
        """Take in that some cells now hold these tiles."""
        column, row, columns, rows = area
        block_columns = range(column // BLOCK, (column + columns - 1) // BLOCK + 1)
        if self._stale is not None:
            self._stale.update(product(block_columns, range(row, row + rows)))
        for gid in gids:
            if gid and gid not in self._outlines:
                self._learn(gid)
        for down in range(row // BLOCK, (row + rows - 1) // BLOCK + 1):
            for across in block_columns:
                self.grid.set_block((across, down), self._cells.blocks.get((across, down)))

    def is_wall(self, gid: int) -> bool:
        """Whether a tile blocks from every side."""
        return gid in self._outlines and gid not in self._one_way

    def _learn(self, gid: int) -> None:
        tile = self._level.tilesets.tile(gid)
        if not (tile.properties.get("solid", True) if self._every_tile else is_marked_solid(tile)):
            return
        if tile.shapes:
            polygons = polygons_of(tile.shapes, cell_matrix(self._level, gid, tile.picture))
        else:
            polygons = [self._level.grid.outline()]
        self._outlines[gid] = outline_of(polygons)
        if tile.properties.get("one_way"):
            self._one_way.add(gid)
        pieces = pieces_of(self._outlines[gid], one_way=gid in self._one_way)
        self._reach = union([self._reach, *(piece.edges for piece in pieces)])
        self.grid.set_shape(gid, Shape(pieces), self._reach)

    def boxes(self, area: Edges) -> Iterator[tuple[Edges, bool]]:
        """The boxes that touch ``area``, each with whether it is one-way."""
        left, top, right, bottom = area
        for x, y, gid in self._cells.near(self._level.grid, area, self._reach):
            if outline := self._outlines.get(gid):
                for x1, y1, x2, y2 in outline.boxes:
                    if x + x1 <= right and x + x2 >= left and y + y1 <= bottom and y + y2 >= top:
                        yield (x + x1, y + y1, x + x2, y + y2), gid in self._one_way

    def take_changes(self) -> dict[bool, Changes]:
        """How the rigid pieces differ from the last call's, by whether they are one-way."""
        stale, self._stale = self._stale, set()
        if stale is None:
            blocks = self._cells.blocks
            stale = {
                (across, down * BLOCK + row) for across, down in blocks for row in range(BLOCK)
            }
        strips = sorted(stale, key=itemgetter(1, 0))
        changes = {}
        for one_way, merged in self._merged.items():
            outlines = {g: o for g, o in self._outlines.items() if (g in self._one_way) == one_way}
            changes[one_way] = merged.replace(
                self._pieces_in(strip, outlines) for strip in (strips if outlines else ())
            )
        return changes

    def _pieces_in(
        self, strip: Strip, outlines: dict[int, Outline]
    ) -> tuple[Strip, list[Edges], list[Corners]]:
        boxes: list[Edges] = []
        polygons: list[Corners] = []
        across, row = strip
        block, first = self._cells.blocks.get((across, row // BLOCK), ()), row % BLOCK * BLOCK
        for column, gid in enumerate(block[first : first + BLOCK], across * BLOCK):
            if outline := outlines.get(gid):
                x, y = self._level.grid.corner(column, row)
                boxes += [(x + a, y + b, x + c, y + d) for a, b, c, d in outline.rectangles]
                polygons += [tuple((x + u, y + v) for u, v in each) for each in outline.polygons]
        return strip, boxes, polygons
