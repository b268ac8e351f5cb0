"""The broad phase: a hash grid with a level for each size of box, so each id is in one cell."""

from __future__ import annotations

from array import array
from math import floor

from bee_web.kernels import Ints, kernel
from bee_web.store.columns import PerEntityTable

_SMALLEST_CELL = 16.0
_LEVELS = 48
_FURTHEST_CELL = 2**24
"""Boxes beyond it share the outermost cells, which keeps the hash exact in a double."""
_FIRST_BUCKETS = 16


class Grid(PerEntityTable):
    """An id is filed by its box's top left, on the first level whose cells are as large."""

    def __init__(self, *, follows_store: bool = True) -> None:
        super().__init__(follows_store=follows_store)
        self.level = self.flags()
        """By id: its level plus one, or 0 if it is not filed."""
        self.column, self.row = self.ints(), self.ints()
        self.next, self.previous = self.ints(), self.ints()
        """These chain the ids of a bucket."""
        self.buckets = self.ints()
        """The first id of each. About four are used for each id, while there are rows for them."""
        self.bucket_count = array("i", [_FIRST_BUCKETS])
        self.count = array("i", [0])
        self.levels_used = array("i", [0])
        self.level_counts = array("i", [0]) * _LEVELS
        self.widest, self.tallest = array("d", [0.0]) * _LEVELS, array("d", [0.0]) * _LEVELS
        """The greatest width and height that a box on each level has had."""


@kernel
def cell_of(position: float, size: float) -> int:
    cell = position / size
    if cell < _FURTHEST_CELL:  # Which NaN is not.
        return floor(cell) if cell > -_FURTHEST_CELL else -_FURTHEST_CELL
    return _FURTHEST_CELL


@kernel
def bucket_of(grid: Grid, column: int, row: int, level: int) -> int:
    return (column * 92821 + row * 689287 + level * 31) & (grid.bucket_count[0] - 1)


@kernel
def file_box(grid: Grid, i: int, left: float, top: float, right: float, bottom: float) -> None:
    """Put an id in the cell for its box."""
    width, height, size, level = right - left, bottom - top, _SMALLEST_CELL, 0
    while (width > size or height > size) and level < _LEVELS - 1:
        size, level = size * 2.0, level + 1
    if width > grid.widest[level]:
        grid.widest[level] = width
    if height > grid.tallest[level]:
        grid.tallest[level] = height
    column, row = cell_of(left, size), cell_of(top, size)
    if grid.level[i] == level + 1 and grid.column[i] == column and grid.row[i] == row:
        return
    unfile(grid, i)
    if 4 * grid.count[0] > grid.bucket_count[0] and 2 * grid.bucket_count[0] <= len(grid.buckets):
        double_buckets(grid)
    grid.level[i], grid.column[i], grid.row[i] = level + 1, column, row
    grid.count[0] += 1
    grid.level_counts[level] += 1
    grid.levels_used[0] = max(grid.levels_used[0], level + 1)
    chain_in_bucket(grid, i)


@kernel
def chain_in_bucket(grid: Grid, i: int) -> None:
    bucket = bucket_of(grid, grid.column[i], grid.row[i], grid.level[i])
    first = grid.buckets[bucket]
    grid.buckets[bucket] = grid.previous[first] = i
    grid.previous[i], grid.next[i] = 0, first


@kernel
def unfile(grid: Grid, i: int) -> None:
    """Take an id out, if it is there."""
    if grid.level[i]:
        previous, following = grid.previous[i], grid.next[i]
        if previous:
            grid.next[previous] = following
        else:
            grid.buckets[bucket_of(grid, grid.column[i], grid.row[i], grid.level[i])] = following
        grid.previous[following] = previous
        grid.count[0] -= 1
        grid.level_counts[grid.level[i] - 1] -= 1
        grid.level[i] = 0


@kernel
def double_buckets(grid: Grid) -> None:
    """Each id either stays in its bucket or moves to one of the new half."""
    before = grid.bucket_count[0]
    grid.bucket_count[0] = 2 * before
    for bucket in range(before):
        i, grid.buckets[bucket] = grid.buckets[bucket], 0
        while i:
            following = grid.next[i]
            chain_in_bucket(grid, i)
            i = following


@kernel
def list_near(grid: Grid, out: Ints, left: float, top: float, right: float, bottom: float) -> int:
    """List the ids whose boxes may touch an area, and return their number."""
    count, size = 0, _SMALLEST_CELL
    for level in range(grid.levels_used[0]):
        if grid.level_counts[level]:
            # The extra pixel covers rounding.
            west, east = cell_of(left - grid.widest[level] - 1.0, size), cell_of(right, size)
            north, south = cell_of(top - grid.tallest[level] - 1.0, size), cell_of(bottom, size)
            count = list_cells(grid, out, count, level + 1, west, north, east, south)
        size *= 2.0
    return count


@kernel
def list_along(
    grid: Grid,
    out: Ints,
    left: float,
    top: float,
    right: float,
    bottom: float,
    dx: float,
    dy: float,
) -> int:
    """As ``list_near``, for all that the area meets in moving on by (dx, dy)."""
    count, size = 0, _SMALLEST_CELL
    for level in range(grid.levels_used[0]):
        if grid.level_counts[level]:
            x, y = left - grid.widest[level] - 1.0, top - grid.tallest[level] - 1.0
            west, east = cell_of(x + min(dx, 0.0), size), cell_of(right + max(dx, 0.0), size)
            north, south = cell_of(y + min(dy, 0.0), size), cell_of(bottom + max(dy, 0.0), size)
            is_short = east - west + south - north < grid.bucket_count[0]
            if is_short and min(abs(dx), abs(dy)) > size and max(-west, east) < _FURTHEST_CELL:
                for column in range(west, east + 1):
                    # How far it has gone down when it reaches the column, and when it leaves.
                    one = (column * size - right) * dy / dx
                    other = ((column + 1) * size - x) * dy / dx
                    first = max(cell_of(y + min(one, other), size), north)
                    last = min(cell_of(bottom + 1.0 + max(one, other), size), south)
                    count = list_cells(grid, out, count, level + 1, column, first, column, last)
            else:
                count = list_cells(grid, out, count, level + 1, west, north, east, south)
        size *= 2.0
    return count


@kernel
def list_cells(
    grid: Grid, out: Ints, count: int, level: int, west: int, north: int, east: int, south: int
) -> int:
    """Add the ids in a block of cells to the ``count`` that are listed, and return the total."""
    buckets, following, levels = grid.buckets, grid.next, grid.level
    if (east - west + 1) * (south - north + 1) > grid.bucket_count[0]:
        # With more cells than buckets, it is quicker to walk every bucket.
        for bucket in range(grid.bucket_count[0]):
            i = buckets[bucket]
            while i:
                inside = west <= grid.column[i] <= east and north <= grid.row[i] <= south
                if inside and levels[i] == level:
                    out[count] = i
                    count += 1
                i = following[i]
        return count
    for column in range(west, east + 1):
        for row in range(north, south + 1):
            i = buckets[bucket_of(grid, column, row, level)]
            while i:
                if grid.column[i] == column and grid.row[i] == row and levels[i] == level:
                    out[count] = i
                    count += 1
                i = following[i]
    return count
