"""Where cells lie, in pixels, for Tiled's four orientations.

In every orientation the cells form evenly spaced horizontal *lines*, which are drawn one
after another, and the cells of a line are evenly spaced *steps* along it. A subclass
only says how a cell maps to its line and step.
"""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

    from bee_web.geometry import Edges

__all__ = ["Grid", "IsometricGrid", "Point", "StaggeredGrid"]

Point = tuple[float, float]


class Grid:
    """An orthogonal grid, and the base of the others."""

    def __init__(self, tile_width: int, tile_height: int, render_order: str = "right-down") -> None:
        self.tile_width = tile_width
        self.tile_height = tile_height
        self.step_width: float = tile_width
        self.line_height: float = tile_height
        self.leftwards = render_order.startswith("left")
        self.upwards = render_order.endswith("up")

    def cell_of(self, line: int, step: int) -> tuple[int, int]:
        return step, line

    def line_and_step(self, column: int, row: int) -> tuple[int, int]:
        return row, column

    def line_left(self, line: int) -> float:
        """Where step 0 of a line begins."""
        return 0

    def outline(self) -> list[Point]:
        """A cell's shape, from the top-left corner of its box."""
        width, height = self.tile_width, self.tile_height
        return [(0, 0), (width, 0), (width, height), (0, height)]

    def project(self, x: float, y: float) -> Point:
        """Where a point of an object layer is drawn."""
        return x, y

    def corner(self, column: int, row: int) -> Point:
        """The top-left corner of a cell's box."""
        line, step = self.line_and_step(column, row)
        return self.line_left(line) + step * self.step_width, line * self.line_height

    def extent(self, column: int, row: int, columns: int, rows: int) -> Edges:
        """The box around a rectangle of cells."""
        # Staggering repeats every two cells, so two at each end reach every extreme.
        xs, ys = zip(
            *(self.corner(c, r) for c in _ends(column, columns) for r in _ends(row, rows)),
            strict=True,
        )
        return min(xs), min(ys), max(xs) + self.tile_width, max(ys) + self.tile_height

    def lines(self, top: float, bottom: float) -> range:
        """The lines whose cells overlap a stretch of y, in drawing order."""
        lines = _overlapping(top, bottom, self.tile_height, self.line_height)
        return lines[::-1] if self.upwards else lines

    def cells_on(self, line: int, left: float, right: float) -> Iterator[tuple[int, int, float]]:
        """``(column, row, x)`` of a line's cells over a stretch of x, in drawing order."""
        start, width = self.line_left(line), self.step_width
        steps = _overlapping(left - start, right - start, self.tile_width, width)
        for step in steps[::-1] if self.leftwards else steps:
            column, row = self.cell_of(line, step)
            yield column, row, start + step * width

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The cell whose shape holds a point."""
        return floor(x / self.tile_width), floor(y / self.tile_height)


class _InterlockingGrid(Grid):
    """Cells whose boxes overlap: diamonds and hexagons."""

    side_x = 0
    side_y = 0

    def outline(self) -> list[Point]:
        width, height = self.tile_width, self.tile_height
        x, y = (width - self.side_x) / 2, (height - self.side_y) / 2
        octagon: list[Point] = [(x, 0), (width - x, 0), (width, y), (width, height - y)]
        octagon += [(width - px, height - py) for px, py in octagon]
        return list(dict.fromkeys(octagon))

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        half_width, half_height = self.tile_width / 2, self.tile_height / 2
        slope_x, slope_y = half_width - self.side_x / 2, half_height - self.side_y / 2
        # How far past its slanted edge the point is, for each cell whose box holds it.
        return min(
            (
                abs(x - left - half_width) * slope_y
                + abs(y - line * self.line_height - half_height) * slope_x,
                (column, row),
            )
            for line in self.lines(y, y + 1e-6)
            for column, row, left in self.cells_on(line, x - self.step_width, x + self.step_width)
        )[1]


class IsometricGrid(_InterlockingGrid):
    """Diamonds: columns run down to the right, and rows down to the left."""

    def __init__(self, tile_width: int, tile_height: int, rows: int) -> None:
        super().__init__(tile_width, tile_height)
        self.line_height = tile_height / 2
        self.apex = rows * tile_width // 2

    def cell_of(self, line: int, step: int) -> tuple[int, int]:
        return step, line - step

    def line_and_step(self, column: int, row: int) -> tuple[int, int]:
        return column + row, column

    def line_left(self, line: int) -> float:
        return self.apex - (line + 1) * self.tile_width / 2

    def project(self, x: float, y: float) -> Point:
        # Tiled measures both of the map's axes in tile heights.
        return self.apex + (x - y) * self.tile_width / (2 * self.tile_height), (x + y) / 2


class StaggeredGrid(_InterlockingGrid):
    """Every other row (or column) is shifted: diamonds, or hexagons with a ``side``."""

    def __init__(self, tile_width: int, tile_height: int, axis: str, index: str, side: int) -> None:
        # Tiled rounds these sizes down to even numbers.
        super().__init__(tile_width & ~1, tile_height & ~1)
        self.by_column = axis == "x"
        self.shifted = 1 if index == "odd" else 0
        self.side_x, self.side_y = (side, 0) if self.by_column else (0, side)
        self.shift = (self.tile_width + self.side_x) // 2
        self.step_width = 2 * self.shift
        self.line_height = (self.tile_height + self.side_y) // 2

    def cell_of(self, line: int, step: int) -> tuple[int, int]:
        if self.by_column:
            return 2 * step + (line % 2 == self.shifted), line // 2
        return step, line

    def line_and_step(self, column: int, row: int) -> tuple[int, int]:
        if self.by_column:
            return 2 * row + (column % 2 == self.shifted), column // 2
        return row, column

    def line_left(self, line: int) -> float:
        return self.shift if line % 2 == self.shifted else 0


def _overlapping(low: float, high: float, size: float, pitch: float) -> range:
    """The indices of items, ``size`` long and ``pitch`` apart, that overlap a stretch."""
    return range(floor((low - size) / pitch) + 1, ceil(high / pitch))


def _ends(start: int, count: int) -> list[int]:
    cells = range(start, start + count)
    return [*cells[:2], *cells[-2:]]
