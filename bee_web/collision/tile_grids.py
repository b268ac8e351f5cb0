"""The solid tiles of every layer, in tables that kernels can walk."""

from __future__ import annotations

from array import array
from math import ceil, floor
from typing import TYPE_CHECKING

from bee_web.collision.parts import Parts, add_pieces
from bee_web.kernels import Table, kernel
from bee_web.store.columns import Store

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.geometry.rect import Edges
    from bee_web.store.pieces import Shape

BLOCK = 16
"""Cells along the side of a block: the same as Tiled's chunks, so infinite maps fit exactly."""
_BLOCK_BITS = 4
_SHAPES = 2**30
"""The second key of the entries that give a gid's shape. No block is in this row."""

# The numbers of a grid. A cell's corner is the origin, plus a step for each column and each row,
# plus a stagger across in odd rows and down in odd columns. A matrix undoes the steps. The window,
# added to the sides of an area, gives the steps at which a tile can reach that area. The bounds
# are the first and last columns and rows in use.
_ORIGIN, _COLUMN_STEP, _ROW_STEP, _STAGGER = 0, 2, 4, 6
_TO_CELLS, _WINDOW, _BOUNDS, _GRID_WIDTH = 8, 12, 16, 20


class _Rows(Table):
    def __init__(self, typecode: str, width: int) -> None:
        super().__init__(1)
        self.values = self._column(typecode, width)
        self.free_rows: list[int] = []


class TileTable(Table):
    """A hash table from a grid and two keys to a block of gids, or to a tile's shape."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__(16)
        self.keys, self.value = self.ints(3), self.ints()
        self.next, self.buckets = self.ints(), self.ints()
        self.free_rows = list(range(1, self.capacity))
        self.grids, self.blocks = _Rows("d", _GRID_WIDTH), _Rows("i", BLOCK * BLOCK)
        self.dropped: list[tuple[int, dict[tuple[int, int], int]]] = []
        """Grids that were collected, which may happen in the middle of a change to the table."""

    def reserve(self, rows: int) -> None:
        """Keep to powers of two, so that finding a bucket takes no division."""
        super().reserve(1 << (rows - 1).bit_length())

    def put(self, grid: int, one: int, other: int, value: int) -> None:
        """Add an entry."""
        capacity, entry = self.capacity, self.take_free_row(self.free_rows)
        if self.capacity != capacity:
            rehash_tile_entries(self)
        self.keys[3 * entry : 3 * entry + 3] = array("i", (grid, one, other))
        self.value[entry] = value
        chain_tile_entry(self, entry)

    def drop(self, grid: int, one: int, other: int) -> None:
        """Remove an entry, with its block."""
        entry = unchain_tile_entry(self, grid, one, other)
        self.free_rows.append(entry)
        if other != _SHAPES:
            self.blocks.free_rows.append(self.value[entry])


tile_table = TileTable()


class TileGrid:
    """One layer's cells and the shapes of its tiles, for as long as this lives."""

    def __init__(self, corner: Callable[[int, int], tuple[float, float]]) -> None:
        self._entries: dict[tuple[int, int], int] = {}
        self._shapes: list[Shape] = []
        while tile_table.dropped:
            grid, entries = tile_table.dropped.pop()
            for keys in entries:
                tile_table.drop(grid, *keys)
            tile_table.grids.free_rows.append(grid)
        self.row = tile_table.grids.take_free_row(tile_table.grids.free_rows)
        (x, y), across, down = corner(0, 0), corner(2, 0), corner(0, 2)
        steps = ((across[0] - x) / 2, (across[1] - y) / 2, (down[0] - x) / 2, (down[1] - y) / 2)
        stagger = (corner(0, 1)[0] - x - steps[2], corner(1, 0)[1] - y - steps[1])
        a, b, c, d = steps
        to_cells = [each / (a * d - b * c) for each in (d, -b, -c, a)]
        self._origin, self._stagger = (x, y), stagger
        self._write(_ORIGIN, x, y, *steps, *stagger, *to_cells, 0, 0, 0, 0, 0, 0, -1, -1)

    def __del__(self, dropped: list[object] = tile_table.dropped) -> None:  # type: ignore[assignment]
        dropped.append((self.row, self._entries))

    def set_shape(self, gid: int, shape: Shape, reach: Edges) -> None:
        """Make a tile solid. ``reach`` is the box around all the shapes so far."""
        self._shapes.append(shape)
        self._put(gid - 2**32 if gid >> 31 else gid, _SHAPES, shape.row)
        (x, y), (across, down), (left, top, right, bottom) = self._origin, self._stagger, reach
        self._write(_WINDOW, -x - right - max(across, 0), -y - bottom - max(down, 0))
        self._write(_WINDOW + 2, -x - left - min(across, 0), -y - top - min(down, 0))

    def set_block(self, key: tuple[int, int], gids: array[int] | None) -> None:
        """Copy a block's gids, or with None forget it."""
        blocks = tile_table.blocks
        if gids is None:
            if self._entries.pop(key, 0):
                tile_table.drop(self.row, *key)
            return
        if key not in self._entries:
            self._put(*key, blocks.take_free_row(blocks.free_rows))
            at, (column, row) = self.row * _GRID_WIDTH + _BOUNDS, (key[0] * BLOCK, key[1] * BLOCK)
            left, top, right, bottom = tile_table.grids.values[at : at + 4]
            ends = max(right, column + BLOCK - 1), max(bottom, row + BLOCK - 1)
            self._write(_BOUNDS, min(left, column), min(top, row), *ends)
        first = self._entries[key] * len(gids)
        blocks.values[first : first + len(gids)] = array("i", gids.tobytes())

    def _put(self, one: int, other: int, value: int) -> None:
        self._entries[one, other] = value
        tile_table.put(self.row, one, other, value)

    def _write(self, start: int, *numbers: float) -> None:
        start += self.row * _GRID_WIDTH
        tile_table.grids.values[start : start + len(numbers)] = array("d", numbers)


@kernel
def tile_bucket(tiles: TileTable, grid: int, one: int, other: int) -> int:
    return (grid * 7919 + one * 92821 + other * 6899) & (len(tiles.buckets) - 1)


@kernel
def chain_tile_entry(tiles: TileTable, entry: int) -> None:
    keys = tiles.keys
    bucket = tile_bucket(tiles, keys[3 * entry], keys[3 * entry + 1], keys[3 * entry + 2])
    tiles.next[entry], tiles.buckets[bucket] = tiles.buckets[bucket], entry


@kernel
def rehash_tile_entries(tiles: TileTable) -> None:
    for bucket in range(len(tiles.buckets)):
        tiles.buckets[bucket] = 0
    for entry in range(len(tiles.buckets)):
        if tiles.keys[3 * entry]:
            chain_tile_entry(tiles, entry)


@kernel
def find_tile_entry(tiles: TileTable, grid: int, one: int, other: int) -> int:
    keys, entry = tiles.keys, tiles.buckets[tile_bucket(tiles, grid, one, other)]
    while entry:
        if keys[3 * entry + 1] == one and keys[3 * entry + 2] == other and keys[3 * entry] == grid:
            break
        entry = tiles.next[entry]
    return entry


@kernel
def unchain_tile_entry(tiles: TileTable, grid: int, one: int, other: int) -> int:
    entry = find_tile_entry(tiles, grid, one, other)
    links, at = tiles.buckets, tile_bucket(tiles, grid, one, other)
    while links[at] != entry:
        links, at = tiles.next, links[at]
    links[at], tiles.keys[3 * entry] = tiles.next[entry], 0
    return entry


@kernel
def add_tiles(store: Store, parts: Parts, tiles: TileTable, owner: int) -> None:
    """Add the shapes of a layer's tiles in ``parts.local_area``."""
    grid, local, numbers = store.shape_row[owner], parts.local_area, tiles.grids.values
    at = grid * _GRID_WIDTH
    left, top = local[0] + numbers[at + _WINDOW], local[1] + numbers[at + _WINDOW + 1]
    right, bottom = local[2] + numbers[at + _WINDOW + 2], local[3] + numbers[at + _WINDOW + 3]
    x, y = (left + right) / 2.0, (top + bottom) / 2.0
    width, height = (right - left) / 2.0, (bottom - top) / 2.0
    a, b = numbers[at + _TO_CELLS], numbers[at + _TO_CELLS + 1]
    c, d = numbers[at + _TO_CELLS + 2], numbers[at + _TO_CELLS + 3]
    column, columns = a * x + c * y, abs(a) * width + abs(c) * height
    row, rows = b * x + d * y, abs(b) * width + abs(d) * height
    left, top = (
        max(column - columns, numbers[at + _BOUNDS]),
        max(row - rows, numbers[at + _BOUNDS + 1]),
    )
    right, bottom = (
        min(column + columns, numbers[at + _BOUNDS + 2]),
        min(row + rows, numbers[at + _BOUNDS + 3]),
    )
    if not (left <= right and top <= bottom):
        return
    # JavaScript rounds -0.5 up to the float -0, and would then count every cell in floats.
    west, north, east, south = ceil(left) | 0, ceil(top) | 0, floor(right) | 0, floor(bottom) | 0
    if (east - west) * (south - north) > len(tiles.buckets) * BLOCK * BLOCK:
        # With more blocks than entries, it is quicker to walk every entry.
        for entry in range(len(tiles.buckets)):
            if tiles.keys[3 * entry] == grid and tiles.keys[3 * entry + 2] != _SHAPES:
                add_block(store, parts, tiles, owner, entry, west, north, east, south)
        return
    for down in range(north >> _BLOCK_BITS, (south >> _BLOCK_BITS) + 1):
        for across in range(west >> _BLOCK_BITS, (east >> _BLOCK_BITS) + 1):
            entry = find_tile_entry(tiles, grid, across, down)
            if entry:
                add_block(store, parts, tiles, owner, entry, west, north, east, south)


@kernel
def add_block(
    store: Store,
    parts: Parts,
    tiles: TileTable,
    owner: int,
    entry: int,
    west: int,
    north: int,
    east: int,
    south: int,
) -> None:
    grid, gids, numbers = tiles.keys[3 * entry], tiles.blocks.values, tiles.grids.values
    left, top = tiles.keys[3 * entry + 1] * BLOCK, tiles.keys[3 * entry + 2] * BLOCK
    at, known, shape = grid * _GRID_WIDTH, 0, 0
    # With `min` and `max`, JavaScript would count the cells in floats.
    west, east = west if west > left else left, east + 1 if east < left + BLOCK else left + BLOCK
    north, south = north if north > top else top, south + 1 if south < top + BLOCK else top + BLOCK
    for row in range(north, south):
        if parts.overflowed[0]:
            return
        first = (tiles.value[entry] * BLOCK + row - top) * BLOCK - left
        for column in range(west, east):
            gid = gids[first + column]
            if gid and gid != known:
                known, shape = gid, tiles.value[find_tile_entry(tiles, grid, gid, _SHAPES)]
            if gid and shape:
                x = numbers[at + _ORIGIN] + (row & 1) * numbers[at + _STAGGER]
                y = numbers[at + _ORIGIN + 1] + (column & 1) * numbers[at + _STAGGER + 1]
                x += column * numbers[at + _COLUMN_STEP] + row * numbers[at + _ROW_STEP]
                y += column * numbers[at + _COLUMN_STEP + 1] + row * numbers[at + _ROW_STEP + 1]
                add_pieces(store, parts, owner, shape, x, y)
