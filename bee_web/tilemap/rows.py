"""A y-sorted layer as rows, each an entity that takes its place among the characters."""

from __future__ import annotations

from functools import cached_property, partial
from itertools import compress
from math import inf
from operator import add
from typing import TYPE_CHECKING, Any

from bee_web.geometry.matrix import apply
from bee_web.host import current_host
from bee_web.render.records import is_along_grid
from bee_web.scene.entity import Entity
from bee_web.store.apart import being_stamped
from bee_web.store.columns import store
from bee_web.store.pose import world_of
from bee_web.store.resolve import opacity
from bee_web.tilemap.cells import BLOCK
from bee_web.tilemap.packing import TilePainter, cell_offsets
from bee_web.tilemap.window import region_over

if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterable, Iterator, Mapping

    from bee_web.geometry import Edges, Matrix
    from bee_web.render.view.camera import Camera
    from bee_web.scene.effect_list import Chain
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
        rows, camera = self._rows, engine.layers.renderer(engine).camera_of(stage)
        if not ((listing := rows.listings.get(camera)) and (draw := listing.drawing(self.line))):
            return
        # In a map that is itself in the ysort pass, the row is a part of its layer's picture.
        chains = rows.chains if rows.chains and _is_sort_root(self) else ()
        if chains or ((camera._rotation or rows.is_turned) and rows.is_translucent(self)):
            from bee_web.effects.strips import draw_strip

            draw_strip(ctx, self, rows.edges_of(self.line), chains, draw)
        else:
            draw(ctx)


class _Listing:
    """The tiles near one camera. Kernels list them when the first row is drawn."""

    def __init__(self, painter: TilePainter) -> None:
        self._painter = painter
        self.region: Region | None = None
        self.lines: dict[float, range] | None = None

    def drawing(self, line: float) -> Callable[[Any], None] | None:
        """What draws a line's tiles, if it has any."""
        if self.lines is None and self.region is not None:
            self.lines = self._painter.list_lines(self.region.edges)
        if not (self.lines and (tiles := self.lines.get(line))):
            return None
        return partial(self._painter.draw, first=tiles.start, count=len(tiles))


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
        self.chains: list[Chain] = []
        """The effects that the layer's picture would get if it were not y-sorted."""
        self.is_turned = False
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
        self.chains = list(_chains_around(self._layer))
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
            self._keyed_for, self.is_turned = world, not is_along_grid(*world[:4])
            for y, row in self._rows.items():
                row.sort_y = apply(world, 0, y)[1]

    def is_translucent(self, row: TileRow) -> bool:
        """Whether it would show if a row's tiles overlapped a little to hide their seams."""
        return opacity(store, row._store_id) < 1 or self._palette.has_translucent_tiles()

    def edges_of(self, line: float) -> Edges:
        """Around the tiles that may stand on a line."""
        return -inf, line - self._palette.above_foot, inf, line + self._palette.below_foot

    def _lines_in(self, regions: Iterable[Region]) -> set[float]:
        """Where the tiles near some regions stand. No loop here runs Python for each tile."""
        grid, reach = self._level.grid, self._palette.reach
        known, self._blocks, lines = self._blocks, {}, set[float]()
        for area in (region.edges for region in regions):
            first, last = area[1] - self._palette.below_foot, area[3] + self._palette.above_foot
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


def _is_sort_root(entity: Entity) -> bool:
    return store.sort_root[entity._store_id] == entity._store_id


def _chains_around(entity: Entity | None) -> Iterator[Chain]:
    """Those of an entity, and of the ancestors that it is drawn with."""
    while entity is not None:
        if entity._effect_list is not None and entity._effect_list._applied is not None:
            yield entity._effect_list._applied
        entity = None if _is_sort_root(entity) else entity._parent
