"""Lists the tiles of an area, and packs them into records."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from functools import cached_property
from itertools import product
from math import sqrt
from typing import TYPE_CHECKING, Any

from bee_web.kernels import Table, kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.render.backends.browser import RecordPainter
from bee_web.render.records import (
    ALPHA,
    BASE_ALPHA,
    COLOR,
    HEIGHT,
    IMAGE,
    MIXING,
    SECOND_ALPHA,
    SOURCE_X,
    SOURCE_Y,
    STRIDE,
    WHITE,
    WIDTH,
    A,
    B,
    C,
    D,
    Records,
    X,
    Y,
    is_along_grid,
    place,
)
from bee_web.tilemap.cells import BLOCK
from bee_web.tilemap.palette import STAMP_LENGTH, Stamps

if TYPE_CHECKING:
    from bee_web.geometry import Edges
    from bee_web.host import Host
    from bee_web.tilemap.cells import Cells
    from bee_web.tilemap.grid import Grid
    from bee_web.tilemap.palette import Palette

_BLOCK_CELLS = BLOCK * BLOCK
_OVERLAP = 0.71
"""Half of a pixel's diagonal: tiles that each reach this much further leave none half covered."""


def cell_offsets(grid: Grid) -> array[float]:
    """The x and y of each cell from its block's first, which are the same in every block."""
    left, top = grid.corner(0, 0)
    corners = (grid.corner(column, row) for row, column in product(range(BLOCK), repeat=2))
    return array("d", [part for x, y in corners for part in (x - left, y - top)])


class TileList(Table):
    """Tiles, by the corner of their cell's box and their row of the layer's ``Stamps``."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(_BLOCK_CELLS)
        self.x, self.y, self.stamp = self.floats(), self.floats(), self.ints()
        # With over twice the room to spare, a sort takes linear time.
        self.order, self.spare, self.key = self.ints(), self.ints(3), self.floats()
        self.block = array("I", [0]) * _BLOCK_CELLS
        """The gids of the block that is being listed."""
        self.offsets = cell_offsets(grid)
        self.corners = array("d", [0.0]) * 4
        """The edges within which the corner of a cell must be to be listed."""


class TilePainter:
    """Draws one layer's tiles on any context."""

    def __init__(self, host: Host, grid: Grid, cells: Cells, palette: Palette) -> None:
        self._host, self._grid, self._cells, self.palette = host, grid, cells, palette

    @cached_property
    def tiles(self) -> TileList:
        return TileList(self._grid)

    @cached_property
    def _painter(self) -> RecordPainter:
        return RecordPainter(self._host)

    def list_area(self, area: Edges) -> int:
        """List the tiles that reach into an area, in drawing order, and return their number."""
        grid, tiles, reach, count = self._grid, self.tiles, self.palette.reach, 0
        left, top, right, bottom = area
        corners = (left - reach[2], top - reach[3], right - reach[0], bottom - reach[1])
        tiles.corners[:] = array("d", corners)
        keys = self._cells.blocks_near(grid, area, reach)
        tiles.reserve(len(keys) * _BLOCK_CELLS)
        for key in keys:
            tiles.block[:] = self._cells.blocks[key]
            x, y = grid.corner(key[0] * BLOCK, key[1] * BLOCK)
            count = list_block(tiles, self.palette.stamps, count, x, y)
        if count:
            order_tiles(tiles, count, -1 if grid.leftwards else 1, -1 if grid.upwards else 1)
        return count

    def list_lines(self, area: Edges) -> dict[float, range]:
        """List such tiles by the y at which they stand, and return each y's part of the list."""
        tiles, count = self.tiles, self.list_area(area)
        order_by_foot(tiles, self.palette.stamps, count)
        lines, start = {}, 0
        while start < count:
            y = tiles.key[tiles.order[start]]
            stop = bisect_right(tiles.order, y, start, count, key=tiles.key.__getitem__)
            lines[y], start = range(start, stop), stop
        return lines

    def listed_gids(self, count: int) -> set[int]:
        gids = self.palette.gids
        return {gids[row] for row in set(self.tiles.stamp[:count])}

    def draw(self, ctx: Any, first: int, count: int) -> None:
        """Draw a part of what was last listed."""
        painter = self._painter
        painter.begin(ctx, count, snap=True)
        pack_tiles(self.tiles, self.palette.stamps, painter.records, first, count)
        painter.finish(count)


@kernel
def list_block(tiles: TileList, stamps: Stamps, count: int, left: float, top: float) -> int:
    within = tiles.corners
    for cell in range(_BLOCK_CELLS):
        gid, x, y = (
            tiles.block[cell],
            left + tiles.offsets[2 * cell],
            top + tiles.offsets[2 * cell + 1],
        )
        if gid and within[0] < x < within[2] and within[1] < y < within[3]:
            low, high = 0, stamps.count[0] - 1
            while low < high:
                middle = (low + high) >> 1
                if stamps.sorted_gids[middle] < gid:
                    low = middle + 1
                else:
                    high = middle
            tiles.x[count], tiles.y[count], tiles.stamp[count] = x, y, stamps.sorted_rows[low]
            count += 1
    return count


@kernel
def order_tiles(tiles: TileList, count: int, across: int, down: int) -> None:
    for at in range(count):
        tiles.order[at], tiles.key[at] = at, tiles.x[at] * across
    sort_by_key(tiles.order, count, tiles.spare, tiles.key)
    for at in range(count):
        tiles.key[at] = tiles.y[at] * down
    sort_by_key(tiles.order, count, tiles.spare, tiles.key)


@kernel
def order_by_foot(tiles: TileList, stamps: Stamps, count: int) -> None:
    for at in range(count):
        tiles.key[at] = tiles.y[at] + stamps.foot[tiles.stamp[at]]
    sort_by_key(tiles.order, count, tiles.spare, tiles.key)


@kernel
def overlap_neighbours(records: Records, at: int) -> None:
    """Stretch a turned tile a little, or what is behind would show through its smoothed edges."""
    values = records.values
    a, b, c, d = values[at + A], values[at + B], values[at + C], values[at + D]
    across, down = _OVERLAP / sqrt(a * a + b * b), _OVERLAP / sqrt(c * c + d * d)
    values[at + X] -= a * across + c * down
    values[at + Y] -= b * across + d * down
    across, down = 1 + 2 * across / values[at + WIDTH], 1 + 2 * down / values[at + HEIGHT]
    values[at + A], values[at + B] = a * across, b * across
    values[at + C], values[at + D] = c * down, d * down


@kernel
def pack_tiles(tiles: TileList, stamps: Stamps, records: Records, start: int, count: int) -> None:
    values, stamp, base = records.values, stamps.values, records.base
    # An overlap of translucent tiles would show more than the seam does.
    overlaps = base[BASE_ALPHA] == 1 and not is_along_grid(base[A], base[B], base[C], base[D])
    for turn in range(count):
        tile, at = tiles.order[start + turn], turn * STRIDE
        first = tiles.stamp[tile] * STAMP_LENGTH
        values[at + IMAGE] = stamp[first]
        values[at + SOURCE_X], values[at + SOURCE_Y] = stamp[first + 1], stamp[first + 2]
        a, b, c, d = stamp[first + 5], stamp[first + 6], stamp[first + 7], stamp[first + 8]
        x, y = tiles.x[tile] + stamp[first + 9], tiles.y[tile] + stamp[first + 10]
        place(records, at, a, b, c, d, x, y, stamp[first + 3], stamp[first + 4], True)
        if overlaps:
            overlap_neighbours(records, at)
        values[at + COLOR], values[at + ALPHA] = WHITE, base[BASE_ALPHA]
        values[at + SECOND_ALPHA] = values[at + MIXING] = 0.0
