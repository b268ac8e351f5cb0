"""A loose grid with a level for each size of item, so every item is in exactly one cell."""

from __future__ import annotations

from math import floor, frexp, inf, isfinite
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges

T = TypeVar("T")
Span = tuple[float, float, float, float]
"""First column, first row, last column and last row. Fractions are rounded down."""


class Cell(Generic[T]):
    """The items whose point lies in one square."""

    __slots__ = ("bottom", "items", "key", "left", "level", "right", "top")

    def __init__(self, level: Level[T], key: tuple[float, float]) -> None:
        self.level = level
        self.key = key
        self.left = key[0] * level.size
        self.top = key[1] * level.size
        self.right = self.left + level.size
        self.bottom = self.top + level.size
        self.items: dict[T, Any] = {}

    def remove(self, item: T) -> None:
        """Take an item out, and drop the cell once it is empty."""
        del self.items[item]
        if not self.items:
            del self.level.cells[self.key]


class Level(Generic[T]):
    """All cells of one size. ``reach`` is how far any item has stuck out from its point."""

    __slots__ = ("cells", "reach", "size")

    cell_class: ClassVar[type[Cell[Any]]] = Cell

    def __init__(self, size: float) -> None:
        self.size = size
        self.reach = 0.0
        self.cells: dict[tuple[float, float], Cell[T]] = {}

    def cell_at(self, x: float, y: float) -> Cell[T]:
        """The cell that holds a point, made if need be."""
        size = self.size
        key = (floor(x / size), floor(y / size)) if isfinite(x + y) else (inf, inf)
        cell = self.cells.get(key)
        if cell is None:
            cell = self.cells[key] = self.cell_class(self, key)
        return cell

    def span(self, box: Edges) -> Span:
        """The cells whose items may touch a box, in whole numbers, which can be compared."""
        left, top, right, bottom = self._in_cells(box)
        return left // 1.0, top // 1.0, right // 1.0, bottom // 1.0

    def near(self, box: Edges) -> list[Cell[T]]:
        """The occupied cells whose items may touch a box."""
        return self.within(self._in_cells(box))

    def _in_cells(self, box: Edges) -> Span:
        left, top, right, bottom = box
        size, reach = self.size, self.reach
        return (
            (left - reach) / size,
            (top - reach) / size,
            (right + reach) / size,
            (bottom + reach) / size,
        )

    def within(self, span: Span) -> list[Cell[T]]:
        """The occupied cells of a span, by whichever of the two is quicker to walk."""
        left, top, right, bottom = span
        cells = self.cells
        if (right - left + 1.0) * (bottom - top + 1.0) < len(cells) - 4 and abs(left + top) < inf:
            rows = range(floor(top), floor(bottom) + 1)
            return [
                cell
                for column in range(floor(left), floor(right) + 1)
                for row in rows
                if (cell := cells.get((column, row))) is not None
            ]
        # Not `left - 1 < x`, which would round a tiny fraction away.
        return [
            cell
            for (x, y), cell in cells.items()
            if x <= right and y <= bottom and x + 1 > left and y + 1 > top
        ]


class Grid(Generic[T]):
    """Levels of cells, each twice the size of the one before."""

    __slots__ = ("levels", "smallest")

    def __init__(self, smallest: float) -> None:
        self.smallest = smallest
        self.levels: dict[int, Level[T]] = {}

    def level_for(self, reach: float) -> Level[T]:
        """The level for an item that sticks out ``reach`` pixels from its point."""
        if not reach < 1e30:
            reach = 1e30
        power = power_for(2.0 * reach / self.smallest)
        level = self.levels.get(power)
        if level is None:
            level = self.levels[power] = Level(self.smallest * 2.0**power)
        if reach > level.reach:
            level.reach = reach
        return level


def power_for(ratio: float) -> int:
    """How often the smallest cell must double to be ``ratio`` times its size."""
    return frexp(ratio if ratio < 1e30 else 1e30)[1] if ratio > 1.0 else 0


def _cell_between(low: float, high: float) -> Cell[Any]:
    cell: Cell[Any] = Cell(Level(inf), (0.0, 0.0))
    cell.left = cell.top = low
    cell.right = cell.bottom = high
    return cell


ANYWHERE = _cell_between(-inf, inf)
"""The cell of whatever is in no grid. Nothing can leave it."""
NOWHERE = _cell_between(inf, -inf)
"""Every point is outside it."""
