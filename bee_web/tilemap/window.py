"""The part of a layer that is in view, kept as one picture and painted a chunk at a time.

Drawn in a single call, it can have no seams at any zoom, rotation or pixel ratio, and its
memory follows the size of the view, not of the map.
"""

from __future__ import annotations

from array import array
from itertools import product
from math import floor
from typing import TYPE_CHECKING, Any

from bee_web.tilemap.cells import BLOCK

if TYPE_CHECKING:
    from bee_web.geometry import Edges
    from bee_web.host import Host
    from bee_web.tilemap.cells import Cells
    from bee_web.tilemap.grid import Grid
    from bee_web.tilemap.palette import Palette

__all__ = ["CHUNK", "MAX_CHUNKS", "Window", "chunks_over", "is_far"]

CHUNK = 128
"""The side of a chunk, in the buffer's pixels."""
MAX_CHUNKS = 32
"""Along each side of the buffer. 4096 pixels is the most that every browser allows."""
_MAX_STEP = 256
_PIECE = 512
"""A zoomed-out chunk is painted at full size in pieces this big, each of which is then shrunk."""
_FAR_CELL = 4
"""Cells of this many pixels across, or fewer, are blended by the bridge a block at a time."""


def is_far(grid: Grid, scale: float) -> bool:
    """Whether a layer is too far out, at ``scale``, to be drawn tile by tile."""
    return scale <= 0.5 and grid.step_width * grid.line_height * scale**2 <= _FAR_CELL**2


def chunks_over(low: float, high: float, size: int) -> range:
    return range(floor(low / size), floor(high / size) + 1)


class Window:
    """One layer's buffer. A pixel of it stands for ``step`` of the layer's, a power of two."""

    def __init__(self, host: Host, grid: Grid, cells: Cells, palette: Palette) -> None:
        self._host = host
        self._grid = grid
        self._cells = cells
        self._palette = palette
        self._buffer: Any = None
        self._columns = self._rows = range(0)
        self._step = 1
        self._gids_sent = 0
        self._style = (1, 1.0, False)
        self._complete: tuple[range, range] | None = None
        """Chunks that are known to be painted, so that most frames check nothing."""
        self.painted: dict[tuple[int, int], set[int]] = {}
        """The animated gids in each chunk that is up to date."""

    def release(self) -> None:
        if self._buffer is not None:
            self._buffer.release()
        self._buffer = self._complete = None
        self._gids_sent = 0
        self._columns = self._rows = range(0)
        self.painted.clear()

    def forget_area(self, area: Edges) -> None:
        size = CHUNK * self._step
        left, top, right, bottom = area
        columns, rows = chunks_over(left, right, size), chunks_over(top, bottom, size)
        for key in [key for key in self.painted if key[0] in columns and key[1] in rows]:
            del self.painted[key]
        self._complete = None

    def forget_gids(self, gids: set[int]) -> None:
        self.painted = {key: held for key, held in self.painted.items() if held.isdisjoint(gids)}
        self._complete = None

    def draw(self, ctx: Any, area: Edges, scale: float, alpha: float, *, smooth: bool) -> None:
        """Draw ``area``, at ``scale`` device pixels to a pixel, with ``alpha`` on each tile."""
        left, top, right, bottom = area
        step, longest = 1, max(right - left, bottom - top)
        while (2 * step * scale <= 1 and step < _MAX_STEP) or longest > step * CHUNK * (
            MAX_CHUNKS - 3
        ):
            step *= 2
        if step > _MAX_STEP:
            return
        if (step, alpha, smooth) != self._style:
            self.release()
            self._step, self._style = step, (step, alpha, smooth)
        size = CHUNK * step
        # Smoothing reads one pixel further.
        columns = chunks_over(left - step, right + step, size)
        rows = chunks_over(top - step, bottom + step, size)
        if (columns, rows) != self._complete:
            self._cover(columns, rows)
            missing = [key for key in product(columns, rows) if key not in self.painted]
            self.painted |= {key: set() for key in missing}
            if not is_far(self._grid, 1 / step):
                for key in missing:
                    self._paint(key[0] * size, key[1] * size, size, self.painted[key])
            elif missing:
                self._paint_from_afar(missing)
            self._complete = (columns, rows)
        x, y = self._columns.start * size, self._rows.start * size
        if not self._buffer.draw(ctx, x, y, step, alpha):
            self.release()
            self.draw(ctx, area, scale, alpha, smooth=smooth)

    def _cover(self, columns: range, rows: range) -> None:
        """Move or grow the buffer until it holds these chunks."""
        old_columns, old_rows = self._columns, self._rows
        if len(columns) > len(old_columns) or len(rows) > len(old_rows):
            self.release()
            # The view covers one chunk more or less as it moves.
            self._columns = range(columns.start, columns.stop + 1)
            self._rows = range(rows.start, rows.stop + 1)
            width, height = len(self._columns) * CHUNK, len(self._rows) * CHUNK
            self._buffer = self._host.bridge("tiles").createBuffer(width, height)
            return
        self._columns, self._rows = _slide(old_columns, columns), _slide(old_rows, rows)
        dx, dy = old_columns.start - self._columns.start, old_rows.start - self._rows.start
        if dx or dy:
            self.painted = {
                key: held
                for key, held in self.painted.items()
                if key[0] in self._columns and key[1] in self._rows
            }
            if self.painted:
                self._buffer.shift(dx * CHUNK, dy * CHUNK)

    def _paint_from_afar(self, chunks: list[tuple[int, int]]) -> None:
        step, alpha, _ = self._style
        grid, cells, address_of = self._grid, self._cells, self._host.address_of
        if self._gids_sent != len(cells.used):
            self._gids_sent, stamps = len(cells.used), array("d")
            for gid in cells.used:
                stamps += array("d", [gid]) + self._palette.stamp([(0, 0, gid)], 0, 0)
            self._buffer.learn(address_of(stamps), len(stamps))
        size, offsets = CHUNK * step, _offsets_in_block(grid)
        for column, row in chunks:
            left, top, blocks = column * size, row * size, array("d")
            area = (left, top, left + size, top + size)
            for key in cells.blocks_near(grid, area, self._palette.reach):
                x, y = grid.corner(key[0] * BLOCK, key[1] * BLOCK)
                blocks.extend((address_of(cells.blocks[key]), x - left, y - top))
            x, y = (column - self._columns.start) * CHUNK, (row - self._rows.start) * CHUNK
            listed = (address_of(blocks), len(blocks), address_of(offsets), len(offsets))
            self._buffer.paintBlocks(*listed, x, y, CHUNK, step, alpha)

    def _paint(self, left: int, top: int, size: int, animated: set[int]) -> None:
        step, alpha, smooth = self._style
        palette, area = self._palette, (left, top, left + size, top + size)
        if size > _PIECE and self._cells.blocks_near(self._grid, area, palette.reach):
            half = size // 2
            for dx, dy in product((0, half), repeat=2):
                self._paint(left + dx, top + dy, half, animated)
            return
        tiles = self._cells.near(self._grid, area, palette.reach)
        if palette.animated:
            animated.update(gid for _, _, gid in tiles if gid in palette.animated)
        stamps = palette.stamp(tiles, left, top)
        x, y = left // step - self._columns.start * CHUNK, top // step - self._rows.start * CHUNK
        address = self._host.address_of(stamps)
        self._buffer.paint(address, len(stamps), x, y, size, step, alpha, smooth)


def _offsets_in_block(grid: Grid) -> array[float]:
    """The x and y of each cell from its block's first, which are the same in every block."""
    left, top = grid.corner(0, 0)
    corners = (grid.corner(column, row) for row, column in product(range(BLOCK), repeat=2))
    return array("d", [part for x, y in corners for part in (x - left, y - top)])


def _slide(window: range, wanted: range) -> range:
    """``window`` moved to hold ``wanted``, with its spare room ahead."""
    if wanted.start < window.start:
        return range(wanted.stop - len(window), wanted.stop)
    if wanted.stop > window.stop:
        return range(wanted.start, wanted.start + len(window))
    return window
