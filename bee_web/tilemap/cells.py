"""The tile numbers of one layer: how they are stored, and how Tiled encodes them."""

from __future__ import annotations

import sys
from array import array
from itertools import islice, product
from operator import index
from struct import Struct
from typing import TYPE_CHECKING, Any

from bee_web.assets.documents import FormatError
from bee_web.collision.tile_grids import BLOCK as BLOCK

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from bee_web.geometry import Edges
    from bee_web.tilemap.grid import Grid

Cell = tuple[int, int]
"""A column and a row."""
Area = tuple[int, int, int, int]
"""A rectangle of cells: its first column and row, and how many it has of each."""

MAX_CELLS = 2**25
"""In all of a map's layers together. At four bytes each this bounds decompression too."""
MAX_SIDE = 100_000
"""How far from cell (0, 0) a map may reach, in cells."""

FLIP_X = 1 << 31
FLIP_Y = 1 << 30
FLIP_DIAGONAL = 1 << 29
"""On a hexagonal map this bit means a turn of 60 degrees."""
TURN_120 = 1 << 28
ID_MASK = TURN_120 - 1


_MOST_SCANNED = 4096
"""A larger area is searched by its blocks, so that empty space costs nothing."""
_EMPTY_BLOCK = bytes(4 * BLOCK * BLOCK)


class Cells:
    """An unbounded grid of gids. Only blocks that hold a tile take memory."""

    __slots__ = ("blocks", "used")

    def __init__(self) -> None:
        self.blocks: dict[tuple[int, int], array[int]] = {}
        self.used: set[int] = set()
        """Every gid, with its flips, that has been stored."""

    def get(self, column: int, row: int) -> int:
        block = self.blocks.get((column // BLOCK, row // BLOCK))
        return block[row % BLOCK * BLOCK + column % BLOCK] if block else 0

    def copy(self, area: Area) -> array[int]:
        """The gids of a rectangle, row by row."""
        column, row, width, height = area
        gids = array("I", [0]) * (width * height)
        for block_row, top, bottom in _spans(row, height):
            for block_column, left, right in _spans(column, width):
                if block := self.blocks.get((block_column, block_row)):
                    count = right - left
                    target = (top - row) * width + left - column
                    first = top % BLOCK * BLOCK + left % BLOCK
                    for source in range(first, first + (bottom - top) * BLOCK, BLOCK):
                        gids[target : target + count] = block[source : source + count]
                        target += width
        return gids

    def paste(self, column: int, row: int, width: int, gids: array[int]) -> None:
        """Write a rectangle of ``gids``, given row by row, with its top-left at a cell."""
        self.used.update(gids)
        self.used.discard(0)
        spans = list(_spans(column, width))
        # One call cuts a row at every block's edge, which is far quicker than a slice for each.
        cutter = Struct("".join(f"{4 * (right - left)}s" for _, left, right in spans))
        cut_rows = cutter.iter_unpack(gids)
        for block_row, top, bottom in _spans(row, len(gids) // width):
            stacks = zip(*islice(cut_rows, bottom - top), strict=True)
            for (block_column, left, right), stack in zip(spans, stacks, strict=True):
                key = (block_column, block_row)
                block = self.blocks.get(key) or array("I", _EMPTY_BLOCK)
                first = top % BLOCK * BLOCK + left % BLOCK
                for piece in [b"".join(stack)] if right - left == BLOCK else stack:
                    block[first : first + len(piece) // 4] = array("I", piece)
                    first += BLOCK
                if block.tobytes() == _EMPTY_BLOCK:
                    self.blocks.pop(key, None)
                else:
                    self.blocks[key] = block

    def in_block(self, key: tuple[int, int]) -> Iterator[tuple[int, int, int]]:
        """``(column, row, gid)`` for the tiles of one block."""
        left, top = key[0] * BLOCK, key[1] * BLOCK
        for at, gid in enumerate(self.blocks.get(key, ())):
            if gid:
                yield left + at % BLOCK, top + at // BLOCK, gid

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        for key in list(self.blocks):
            yield from self.in_block(key)

    def near(self, grid: Grid, area: Edges, reach: Edges) -> list[tuple[float, float, int]]:
        """``(x, y, gid)``, in drawing order, of the tiles whose ``reach`` overlaps ``area``.

        ``reach`` is measured from the corner of a cell's box, which ``x`` and ``y`` give.
        """
        left, top, right, bottom = _corners_for(area, reach)
        line_height = grid.line_height
        if (right - left) * (bottom - top) < _MOST_SCANNED * grid.step_width * line_height:
            get = self.get
            return [
                (x, line * line_height, gid)
                for line in grid.lines(top + grid.tile_height, bottom)
                for column, row, x in grid.cells_on(line, left + grid.tile_width, right)
                if (gid := get(column, row))
            ]
        tiles = [
            (x, y, gid)
            for key in self.blocks_near(grid, area, reach)
            for column, row, gid in self.in_block(key)
            for x, y in [grid.corner(column, row)]
            if left < x < right and top < y < bottom
        ]
        across, down = -1 if grid.leftwards else 1, -1 if grid.upwards else 1
        return sorted(tiles, key=lambda tile: (tile[1] * down, tile[0] * across))

    def blocks_near(self, grid: Grid, area: Edges, reach: Edges) -> list[tuple[int, int]]:
        """The blocks that may hold such tiles, by the quicker of two walks."""
        left, top, right, bottom = _corners_for(area, reach)
        corners = [grid.cell_at(x, y) for x in (left, right) for y in (top, bottom)]
        columns, rows = (
            range((min(ends) - 2) // BLOCK, (max(ends) + 2) // BLOCK + 1)
            for ends in zip(*corners, strict=True)
        )
        if (columns.stop - columns.start) * (rows.stop - rows.start) < len(self.blocks):
            return [key for key in product(columns, rows) if key in self.blocks]
        return [key for key in self.blocks if key[0] in columns and key[1] in rows]

    def bounds(self) -> tuple[int, int, int, int] | None:
        """``(column, row, columns, rows)`` around the blocks in use, or None if empty."""
        if not self.blocks:
            return None
        columns, rows = zip(*self.blocks, strict=True)
        left, top = min(columns), min(rows)
        width, height = max(columns) + 1 - left, max(rows) + 1 - top
        return left * BLOCK, top * BLOCK, width * BLOCK, height * BLOCK


def as_cell(cell: Any) -> Cell:
    """A cell that a game gave."""
    try:
        column, row = cell
        return index(column), index(row)
    except (TypeError, ValueError):
        raise TypeError(
            f"A cell is two whole numbers, not {cell!r}. For pixels, use cell_at."
        ) from None


def holds(area: Area, cell: Cell) -> bool:
    return 0 <= cell[0] - area[0] < area[2] and 0 <= cell[1] - area[1] < area[3]


def grown(area: Area, by: int) -> Area:
    return area[0] - by, area[1] - by, area[2] + 2 * by, area[3] + 2 * by


def common(one: Area, other: Area) -> Area | None:
    """The cells that two areas share."""
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right = min(one[0] + one[2], other[0] + other[2])
    bottom = min(one[1] + one[3], other[1] + other[3])
    return (left, top, right - left, bottom - top) if left < right and top < bottom else None


def enclosing(areas: Iterable[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*((x, y, x + w, y + h) for x, y, w, h in areas), strict=True)
    return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)


def _corners_for(area: Edges, reach: Edges) -> Edges:
    """Where the corner of a cell must be for its ``reach`` to overlap ``area``."""
    return area[0] - reach[2], area[1] - reach[3], area[2] - reach[0], area[3] - reach[1]


def _spans(start: int, length: int) -> Iterator[tuple[int, int, int]]:
    """Cut a stretch of cells at the block edges: ``(block, first cell, end cell)``."""
    end = start + length
    for block in range(start // BLOCK, (end - 1) // BLOCK + 1):
        yield block, max(start, block * BLOCK), min(end, (block + 1) * BLOCK)


def decode(data: Any, encoding: str, compression: str, count: int) -> array[int]:
    """Exactly ``count`` gids from a layer's or a chunk's ``data``."""
    if isinstance(data, list):
        gids = _from_numbers(data)
    elif encoding == "csv":
        gids = _from_csv(data)
    elif encoding == "base64":
        gids = _from_base64(data, compression, 4 * count)
    else:
        raise FormatError(f"the tile encoding {encoding!r} is not supported")
    if len(gids) != count:
        found = "more" if len(gids) > count else len(gids)
        raise FormatError(f"its size calls for {count} tiles, but its data has {found}")
    return gids


def _from_numbers(numbers: list[Any]) -> array[int]:
    try:
        return array("I", numbers)
    except (TypeError, OverflowError):
        wrong = next(n for n in numbers if not isinstance(n, int) or not 0 <= n < 2**32)
        raise FormatError(f"{wrong!r} is not a tile number") from None


def _from_csv(text: str) -> array[int]:
    import json

    if "[" in text or "{" in text:
        raise FormatError("its CSV data holds brackets, not only tile numbers")
    try:
        # JSON's parser is several times faster than int() on each piece.
        numbers = json.loads(f"[{text.rstrip().removesuffix(',')}]")
    except json.JSONDecodeError as error:
        near = error.doc[max(1, error.pos - 10) : error.pos + 10]
        raise FormatError(f"its CSV data is not a list of tile numbers near {near!r}") from error
    return _from_numbers(numbers)


def _from_base64(text: str, compression: str, size: int) -> array[int]:
    import binascii

    try:
        data = binascii.a2b_base64(text)
    except ValueError as error:
        raise FormatError(f"its base64 data is damaged ({error})") from error
    if compression:
        # One tile past the size is enough to know that it is wrong, whatever it would grow to.
        data = _decompress(data, compression, size + 4)
    gids = array("I", data[: len(data) // 4 * 4])
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _decompress(data: bytes, method: str, limit: int) -> bytes:
    stream: Any
    failure: type[Exception]
    if method in ("zlib", "gzip"):
        import zlib

        stream, failure = zlib.decompressobj(32 + zlib.MAX_WBITS), zlib.error
    elif method == "zstd":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        stream, failure = zstd.ZstdDecompressor(), zstd.ZstdError
    else:
        raise FormatError(f"the compression {method!r} is not supported")
    try:
        return bytes(stream.decompress(data, limit))
    except failure as error:
        raise FormatError(f"its {method} data is damaged ({error})") from error
