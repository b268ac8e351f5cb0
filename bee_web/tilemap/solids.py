"""Which tiles of a layer block, and where."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.tilemap.cells import BLOCK
from bee_web.tilemap.shapes import Outline, merge, outline_of, polygons_of, union
from bee_web.tilemap.stamps import cell_matrix

if TYPE_CHECKING:
    from collections.abc import Iterator

    from bee_web.geometry import Edges
    from bee_web.tilemap.cells import Cells
    from bee_web.tilemap.model import MapData, TileType
    from bee_web.tilemap.shapes import Polygon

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
        self._bands: dict[int, Outline] = {}
        self._reach: Edges = (0, 0, level.grid.tile_width, level.grid.tile_height)
        for gid in cells.used:
            self._learn(gid)

    def changed(self, row: int, gid: int) -> None:
        self._bands.pop(row // BLOCK, None)
        if gid and gid not in self._outlines:
            self._learn(gid)

    def _learn(self, gid: int) -> None:
        tile = self._level.tilesets.tile(gid)
        if not (tile.properties.get("solid", True) if self._every_tile else is_marked_solid(tile)):
            return
        if tile.shapes:
            polygons = polygons_of(tile.shapes, cell_matrix(self._level, gid, tile.picture))
        else:
            polygons = [self._level.grid.outline()]
        self._outlines[gid] = outline_of(polygons)
        self._reach = union([self._reach, *self._outlines[gid].boxes])
        if tile.properties.get("one_way"):
            self._one_way.add(gid)

    def boxes(self, area: Edges) -> Iterator[tuple[Edges, bool]]:
        """The boxes that touch ``area``, each with whether it is one-way."""
        left, top, right, bottom = area
        for x, y, gid in self._cells.near(self._level.grid, area, self._reach):
            if outline := self._outlines.get(gid):
                for x1, y1, x2, y2 in outline.boxes:
                    if x + x1 <= right and x + x2 >= left and y + y1 <= bottom and y + y2 >= top:
                        yield (x + x1, y + y1, x + x2, y + y2), gid in self._one_way

    def merged(self) -> tuple[list[Edges], list[Polygon]]:
        """The whole layer as few pieces. One-way tiles are left out: Box2D has no such thing."""
        stale: dict[int, list[tuple[int, int]]] = {}
        for key in self._cells.blocks:
            if key[1] not in self._bands:
                stale.setdefault(key[1], []).append(key)
        for band, keys in stale.items():
            self._bands[band] = self._merge_blocks(keys)
        bands = self._bands.values()
        rectangles = merge(box for band in bands for box in band.rectangles)
        return rectangles, [polygon for band in bands for polygon in band.polygons]

    def _merge_blocks(self, keys: list[tuple[int, int]]) -> Outline:
        rectangles: list[Edges] = []
        polygons: list[Polygon] = []
        for key in keys:
            for column, row, gid in self._cells.in_block(key):
                if (outline := self._outlines.get(gid)) and gid not in self._one_way:
                    x, y = self._level.grid.corner(column, row)
                    rectangles += [
                        (x + a, y + b, x + c, y + d) for a, b, c, d in outline.rectangles
                    ]
                    polygons += [[(x + u, y + v) for u, v in each] for each in outline.polygons]
        return Outline(merge(rectangles), polygons, [])
