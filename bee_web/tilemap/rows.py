"""A y-sorted layer as rows, each an entity that takes its place among the characters."""

from __future__ import annotations

from functools import cached_property, partial
from itertools import compress
from operator import add
from typing import TYPE_CHECKING, Any

from bee_web.geometry.matrix import apply
from bee_web.host import current_host
from bee_web.scene.entity import Entity
from bee_web.store.apart import being_stamped
from bee_web.store.pose import world_of
from bee_web.tilemap.cells import BLOCK
from bee_web.tilemap.packing import TilePainter, cell_offsets
from bee_web.tilemap.window import region_over

if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterable, Mapping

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

    def __init__(self, rows: SortedRows, line: float) -> None:
        super().__init__(0, 0, 0, 0, draw_layer="ysort")
        self._rows = rows
        self.line = line
        """The y in the layer at which its tiles stand."""

    def draw(self, ctx: Any) -> None:
        engine, stage = self.engine, self._stage
        # A stamp has no characters to sort among, so there the layer draws all its tiles itself.
        if not hasattr(ctx, "js_id") or stage is None or self._store_id in being_stamped:
            return
        if listing := self._rows.listings.get(engine.layers.renderer(engine).camera_of(stage)):
            listing.draw(ctx, self.line)


class _Listing:
    """The tiles near one camera. Kernels list them when the first row is drawn."""

    def __init__(self, painter: TilePainter) -> None:
        self._painter = painter
        self.region: Region | None = None
        self.lines: dict[float, range] | None = None

    def draw(self, ctx: Any, line: float) -> None:
        if self.lines is None and self.region is not None:
            self.lines = self._painter.list_lines(self.region.edges)
        if self.lines and (tiles := self.lines.get(line)):
            self._painter.draw(ctx, tiles.start, len(tiles))


class SortedRows:
    """Keeps a ``TileRow`` under ``layer`` for each line near any view."""

    def __init__(self, layer: Entity, level: MapData, cells: Cells, palette: Palette) -> None:
        self._layer = layer
        self._level = level
        self._cells = cells
        self._palette = palette
        self._new_painter = partial(TilePainter, current_host(), level.grid, cells, palette)
        self.listings: dict[Camera, _Listing] = {}
        """For each camera that sees it in rows. One that is far out draws a single picture."""
        self._rows: dict[float, TileRow] = {}
        self._regions: dict[Camera, Region] | None = None
        self._keyed_for: Matrix | None = None
        self._blocks: dict[tuple[int, int], set[float]] = {}
        """For each block near a view, the lines that have a tile, measured from its first cell."""

    def release(self) -> None:
        self._fill(set())
        self.listings, self._blocks, self._regions = {}, {}, None

    def forget_area(self, area: Edges) -> None:
        if self._blocks:
            for key in self._cells.blocks_near(self._level.grid, area, self._palette.reach):
                self._blocks.pop(key, None)
        self._regions = None

    def look_at(self, areas: Mapping[Camera, Edges]) -> None:
        regions = {camera: region_over(area) for camera, area in areas.items()}
        if regions != self._regions:
            self._palette.learn_feet()
            self._fill(self._lines_in(regions.values()))
            self.listings = {
                camera: self.listings.get(camera) or _Listing(self._new_painter())
                for camera in regions
            }
            for camera, listing in self.listings.items():
                listing.region, listing.lines = regions[camera], None
            self._regions, self._keyed_for = regions, None
        if self._keyed_for != (world := world_of(self._layer)):
            self._keyed_for = world
            for y, row in self._rows.items():
                row.sort_y = apply(world, 0, y)[1]

    def _lines_in(self, regions: Iterable[Region]) -> set[float]:
        """Where the tiles near some regions stand. No loop here runs Python for each tile."""
        grid, reach = self._level.grid, self._palette.reach
        feet = self._palette.stamps.foot[: len(self._palette.gids)]
        known, self._blocks, lines = self._blocks, {}, set[float]()
        for area in (region.edges for region in regions):
            first = area[1] - reach[3] + min(feet, default=0)
            last = area[3] - reach[1] + max(feet, default=0)
            for key in self._cells.blocks_near(grid, area, reach):
                own = self._blocks[key] = known.get(key) or self._lines_of(self._cells.blocks[key])
                top = grid.corner(key[0] * BLOCK, key[1] * BLOCK)[1]
                lines.update([top + y for y in own if first < top + y < last])
        return lines

    def _lines_of(self, block: array[int]) -> set[float]:
        rows = map(self._palette.rows.__getitem__, filter(None, block))
        feet = map(self._palette.stamps.foot.__getitem__, rows)
        return set(map(add, compress(self._cell_tops, block), feet))

    @cached_property
    def _cell_tops(self) -> list[float]:
        return cell_offsets(self._level.grid)[1::2].tolist()

    def _fill(self, lines: set[float]) -> None:
        """Rows that have left the view take the lines that have come into it."""
        spare = [self._rows.pop(y) for y in sorted(self._rows.keys() - lines, reverse=True)]
        for y in sorted(lines - self._rows.keys()):
            row = spare.pop() if spare else self._layer.add_child(TileRow(self, y))
            self._rows[y], row.line = row, y
        for row in spare:
            row.destroy()
