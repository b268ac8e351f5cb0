"""A layer's off-screen picture, and the ways of getting its tiles into it."""

from __future__ import annotations

from array import array
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.tilemap.cells import BLOCK
from bee_web.tilemap.packing import TilePainter

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry import Edges
    from bee_web.host import Host
    from bee_web.tilemap.cells import Cells
    from bee_web.tilemap.grid import Grid
    from bee_web.tilemap.palette import Palette

__all__ = ["CHUNK", "Buffer", "Chunk", "Region", "is_far"]

Chunk = tuple[int, int]
CHUNK = 128
"""The side of a chunk, in the buffer's pixels."""
_PIECE = 512
"""A zoomed-out chunk is painted at full size in pieces this big, each of which is then shrunk."""
_FAR_CELL = 4
"""Cells of this many pixels across, or fewer, are blended by the bridge a block at a time."""
_SKETCH_PIXEL = 8
"""How many of the buffer's pixels one of a sketch's is across."""


def is_far(grid: Grid, scale: float) -> bool:
    """Whether a layer is too far out, at ``scale``, to be drawn tile by tile."""
    return scale <= 0.5 and grid.step_width * grid.line_height * scale**2 <= _FAR_CELL**2


class Region(NamedTuple):
    """A rectangle of chunks, each pixel of which stands for ``step`` of the layer's."""

    columns: range
    rows: range
    step: int

    def chunks(self) -> list[Chunk]:
        return list(product(self.columns, self.rows))

    def holds(self, chunk: Chunk) -> bool:
        return chunk[0] in self.columns and chunk[1] in self.rows

    @property
    def edges(self) -> Edges:
        """In the layer's pixels."""
        columns, rows, size = self.columns, self.rows, CHUNK * self.step
        return columns.start * size, rows.start * size, columns.stop * size, rows.stop * size


class Buffer:
    """The bridge's picture of a ``region``, with ``alpha`` on each tile."""

    def __init__(
        self, host: Host, grid: Grid, cells: Cells, palette: Palette, alpha: float, smooth: bool
    ) -> None:
        self._grid, self._cells, self._palette = grid, cells, palette
        self._address_of = host.address_of
        self._picture = host.bridge("tiles").createBuffer()
        self._painter = TilePainter(host, grid, cells, palette)
        self._gids_sent = 0
        self.alpha, self.smooth = alpha, smooth
        self.region = Region(range(0), range(0), 1)

    def release(self) -> None:
        self._picture.release()

    def draw(self, ctx: Any) -> bool:
        """Returns False if the browser has lost what was painted."""
        return bool(self._picture.draw(ctx, *self.region.edges[:2], self.region.step, self.alpha))

    def slide(self, region: Region) -> None:
        """Stand for another region of the same size, and keep what the two share."""
        x, y, _, _ = self._box(region.edges)
        self.region = region
        self._picture.shift(-x, -y)

    def renew(self, region: Region, kept: Edges) -> None:
        """Stand for any other region. What it showed of ``kept`` stays, scaled to the new step."""
        source, self.region = self._box(kept), region
        _, _, width, height = self._box(region.edges)
        self._picture.renew(width, height, self.smooth, *source, *self._box(kept))

    def paint(self, chunk: Chunk) -> set[int]:
        """Bring a chunk up to date, and return the animated gids in it."""
        step, animated = self.region.step, set[int]()
        size = CHUNK * step
        left, top = chunk[0] * size, chunk[1] * size
        if is_far(self._grid, 1 / step):
            area = (left, top, left + size, top + size)
            self._blend([area], left, top, CHUNK, step)
            self._picture.putBlend(*self._box(area)[:2])
        else:
            self._stamp(left, top, size, animated)
        return animated

    def paint_whole(self, region: Region) -> dict[Chunk, set[int]]:
        """Bring chunks at full size up to date in one go, and return each one's animated gids."""
        painter, area = self._painter, region.edges
        ctx = self._picture.startArea(*self._box(area), *area[:2], self.alpha, self.smooth)
        try:
            count = painter.list_area(area)
            painter.draw(ctx, 0, count)
        finally:
            ctx.restore()
        if not self._animated_among(count):
            return {chunk: set() for chunk in region.chunks()}
        corners = {chunk: (chunk[0] * CHUNK, chunk[1] * CHUNK) for chunk in region.chunks()}
        return {
            chunk: self._animated_among(painter.list_area((x, y, x + CHUNK, y + CHUNK)))
            for chunk, (x, y) in corners.items()
        }

    def _animated_among(self, count: int) -> set[int]:
        """The animated gids among the tiles that were last listed."""
        animated = self._palette.animated
        return self._painter.listed_gids(count) & animated.keys() if animated else set()

    def sketch(self, kept: Edges) -> None:
        """Fill all but ``kept`` with a coarse picture, which costs a fraction of painting it."""
        region = self.region
        size, pixel = CHUNK * region.step, _SKETCH_PIXEL * region.step
        corners = ((column * size, row * size) for column, row in region.chunks())
        areas = (
            (x - pixel, y - pixel, x + size + pixel, y + size + pixel)
            for x, y in corners
            if not (kept[0] <= x <= kept[2] - size and kept[1] <= y <= kept[3] - size)
        )
        side = max(len(region.columns), len(region.rows)) * CHUNK // _SKETCH_PIXEL
        self._blend(areas, *region.edges[:2], side, pixel)
        self._picture.spreadBlend(_SKETCH_PIXEL, *self._box(kept))

    def _box(self, area: Edges) -> tuple[float, float, float, float]:
        """An area of the layer as x, y, width and height in the buffer."""
        (left, top, right, bottom), step = area, self.region.step
        x, y, _, _ = self.region.edges
        return (left - x) / step, (top - y) / step, (right - left) / step, (bottom - top) / step

    def _stamp(self, left: int, top: int, size: int, animated: set[int]) -> None:
        palette, area = self._palette, (left, top, left + size, top + size)
        if size > _PIECE and self._cells.blocks_near(self._grid, area, palette.reach):
            half = size // 2
            for dx, dy in product((0, half), repeat=2):
                self._stamp(left + dx, top + dy, half, animated)
            return
        painter, (x, y, side, _) = self._painter, self._box(area)
        count = painter.list_area(area)
        if not count:
            self._picture.erase(x, y, side)
            return
        animated.update(self._animated_among(count))
        ctx = self._picture.startPiece(left, top, size, self.alpha, self.smooth)
        painter.draw(ctx, 0, count)
        self._picture.putPiece(x, y, side)

    def _blend(self, areas: Iterable[Edges], left: float, top: float, side: int, step: int) -> None:
        """Have the bridge mix the blocks in some areas into a square of ``side`` pixels."""
        grid, cells, address_of = self._grid, self._cells, self._address_of
        if self._gids_sent != len(self._palette.gids):
            gids, stamps = array("d", self._palette.gids), self._palette.stamps.values
            self._picture.learn(address_of(gids), len(gids), address_of(stamps))
            self._gids_sent = len(gids)
        offsets = self._painter.tiles.offsets
        near = (key for area in areas for key in cells.blocks_near(grid, area, self._palette.reach))
        blocks = array("d")
        for key in dict.fromkeys(near):
            x, y = grid.corner(key[0] * BLOCK, key[1] * BLOCK)
            blocks.extend((address_of(cells.blocks[key]), x - left, y - top))
        listed = (address_of(blocks), len(blocks), address_of(offsets), len(offsets))
        self._picture.blend(*listed, side, step, self.alpha)
