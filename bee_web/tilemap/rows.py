"""A y-sorted layer as rows, each an entity that takes its place among the characters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.assets.documents import number
from bee_web.geometry.matrix import apply
from bee_web.host import current_host
from bee_web.scene.entity import Entity
from bee_web.store.apart import being_stamped
from bee_web.store.pose import world_of
from bee_web.tilemap.packing import TileLine, TilePainter
from bee_web.tilemap.window import region_over

if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from bee_web.geometry import Edges, Matrix
    from bee_web.render.view.camera import Camera
    from bee_web.tilemap.buffer import Region
    from bee_web.tilemap.cells import Cells
    from bee_web.tilemap.model import MapData
    from bee_web.tilemap.palette import Palette

__all__ = ["SortedRows", "TileRow"]


class TileRow(Entity):
    """The tiles in view that stand on one line.

    Every row is at its layer's origin: with one transform, they all round to the same pixels.
    """

    def __init__(self, rows: SortedRows) -> None:
        super().__init__(0, 0, 0, 0, draw_layer="ysort")
        self._rows = rows
        self.tiles: list[tuple[float, float, int]] = []
        self.line: TileLine | None = None
        """The tiles as a table, once they have been drawn."""

    def draw(self, ctx: Any) -> None:
        rows, engine, stage = self._rows, self.engine, self._stage
        # A stamp has no characters to sort among, so there the layer draws all its tiles itself.
        if not hasattr(ctx, "js_id") or stage is None or self._store_id in being_stamped:
            return
        if engine.layers.renderer(engine).camera_of(stage) in rows.cameras:
            self.line = self.line or TileLine(self.tiles, rows.painter.palette)
            rows.painter.draw(ctx, self.line, len(self.tiles))


class SortedRows:
    """Keeps a ``TileRow`` under ``layer`` for each line near any view."""

    def __init__(self, layer: Entity, level: MapData, cells: Cells, palette: Palette) -> None:
        self._layer = layer
        self._level = level
        self._cells = cells
        self._palette = palette
        self.painter = TilePainter(current_host(), level.grid, cells, palette)
        self.cameras: Collection[Camera] = ()
        """Those that see the layer in rows. One that is far out draws it as a single picture."""
        self._rows: dict[float, TileRow] = {}
        self._chunks: list[Region] | None = None
        self._keyed_for: Matrix | None = None
        self._feet: dict[int, float] = {}

    def release(self) -> None:
        self._fill({})
        self._chunks = None

    def forget_area(self, area: Edges) -> None:
        self._chunks = None

    def look_at(self, areas: Mapping[Camera, Edges]) -> None:
        self.cameras = areas.keys()
        if (chunks := [*map(region_over, areas.values())]) != self._chunks:
            self._gather(chunks)
        if self._keyed_for != (world := world_of(self._layer)):
            self._keyed_for = world
            for y, row in self._rows.items():
                row.sort_y = apply(world, 0, y)[1]

    def _gather(self, chunks: list[Region]) -> None:
        self._keyed_for = None
        self._chunks = chunks
        lines: dict[float, list[tuple[float, float, int]]] = {}
        grid, reach = self._level.grid, self._palette.reach
        tiles = [tile for each in chunks for tile in self._cells.near(grid, each.edges, reach)]
        if len(chunks) > 1:
            across, down = -1 if grid.leftwards else 1, -1 if grid.upwards else 1
            tiles = sorted(set(tiles), key=lambda tile: (tile[1] * down, tile[0] * across))
        for tile in tiles:
            lines.setdefault(tile[1] + self._foot(tile[2]), []).append(tile)
        self._fill(lines)

    def _foot(self, gid: int) -> float:
        """Where a tile stands: the bottom of a square cell, or the middle of any other."""
        if gid not in self._feet:
            level = self._level
            depth = level.grid.tile_height * (1 if level.orientation == "orthogonal" else 0.5)
            self._feet[gid] = depth + number(level.tilesets.tile(gid).properties, "sort_offset", 0)
        return self._feet[gid]

    def _fill(self, lines: dict[float, list[tuple[float, float, int]]]) -> None:
        for y in self._rows.keys() - lines.keys():
            self._rows.pop(y).destroy()
        for y, tiles in lines.items():
            if y not in self._rows:
                self._rows[y] = self._layer.add_child(TileRow(self))
            self._rows[y].tiles, self._rows[y].line = tiles, None
