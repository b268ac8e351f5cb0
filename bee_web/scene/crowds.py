"""Roots filed by position, so that moving one is two numbers and a test against its square.

Each has a row of packed columns. A search reads those, because visiting the entities, which
lie all over memory, takes twice as long.
"""

from __future__ import annotations

from array import array
from math import inf
from typing import TYPE_CHECKING, Any

from bee_web.geometry.grid import Cell, Level, power_for
from bee_web.scene.boxes import hit_offsets

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from bee_web.geometry.rect import Edges
    from bee_web.geometry.vector import Pair
    from bee_web.scene.entity import Entity

WORLD_PLANE = (1.0, 1.0)
_SMALLEST_SQUARE = 32.0
_ROOM = 1.5
"""A square's side is at least this many times a box's, so that few leave it in a frame."""
_ROUNDING = 0.001


class Square(Cell[int]):
    """A cell that holds packed rows."""

    __slots__ = ("rows",)

    def __init__(self, level: Level[int], key: tuple[float, float]) -> None:
        super().__init__(level, key)
        self.rows = array("i")


class Crowd(Level[int]):
    """Roots of one layer and about one size. Its edges bound their boxes, from the position."""

    __slots__ = ("bottom", "layer", "left", "right", "top")

    cell_class = Square

    def __init__(self, layer: str, power: int) -> None:
        super().__init__(_SMALLEST_SQUARE * 2.0**power)
        self.layer = layer
        self.left = self.top = inf
        self.right = self.bottom = -inf


class Crowds:
    """One stage's crowds."""

    def __init__(self) -> None:
        self._crowds: dict[tuple[str, int], Crowd] = {}
        self._rows: dict[Entity, int] = {}
        self._free_rows: list[int] = []
        self._entities: list[Any] = []
        self._squares: list[Any] = []
        self._offsets: list[Any] = []
        self._xs, self._ys, self._ranks = array("d"), array("d"), array("d")
        self._places = array("i")
        """Where each row stands in its square."""

    def admit(self, root: Entity, rank: int) -> bool:
        """Measure and file a root, unless its box is empty or far from its position."""
        left, top, right, bottom = offsets = hit_offsets(root)
        width, height = right - left, bottom - top
        side = width if width > height else height
        near = left < side and right > -side and top < side and bottom > -side
        if not (near and width > 0.0 and height > 0.0):
            return False
        key = (root._draw_layer or root._root_layer, power_for(side * _ROOM / _SMALLEST_SQUARE))
        crowd = self._crowds.get(key)
        if crowd is None:
            crowd = self._crowds[key] = Crowd(*key)
        if left <= crowd.left or top <= crowd.top or right >= crowd.right or bottom >= crowd.bottom:
            crowd.left = min(left - _ROUNDING, crowd.left)
            crowd.top = min(top - _ROUNDING, crowd.top)
            crowd.right = max(right + _ROUNDING, crowd.right)
            crowd.bottom = max(bottom + _ROUNDING, crowd.bottom)
        row = self._rows.get(root)
        if row is None:
            row = self._rows[root] = self._free_rows.pop() if self._free_rows else self._new_row()
            self._entities[row], self._ranks[row] = root, rank
        self._offsets[row] = offsets
        self._xs[row] = x = root._x
        self._ys[row] = y = root._y
        square = self._squares[row]
        stays = square is not None and square.level is crowd
        if not (stays and square.left <= x < square.right and square.top <= y < square.bottom):
            self._file(row, crowd, x, y)
        return True

    def discard(self, entity: Entity) -> None:
        """Forget an entity, if it is here."""
        row = self._rows.pop(entity, None)
        if row is not None:
            self._unfile(row)
            self._entities[row] = self._squares[row] = None
            self._free_rows.append(row)

    def slide(self, entities: Iterable[Entity]) -> list[Entity]:
        """Follow changes of position, and return those of the entities that are not here."""
        rows, squares, xs, ys, others = self._rows, self._squares, self._xs, self._ys, []
        for entity in entities:
            row = rows.get(entity)
            if row is None:
                others.append(entity)
                continue
            xs[row] = x = entity._x
            ys[row] = y = entity._y
            square = squares[row]
            if x < square.left or x > square.right or y < square.top or y > square.bottom:
                self._file(row, square.level, x, y)
        return others

    def search(
        self, box: Edges, plane: Pair | None, planes: Mapping[str, Pair | None]
    ) -> list[Entity]:
        """What overlaps ``box`` on the layers of one plane, by rank."""
        left, top, right, bottom = box
        xs, ys, offsets, found = self._xs, self._ys, self._offsets, []
        for crowd in self._crowds.values():
            if crowd.cells and planes.get(crowd.layer, WORLD_PLANE) == plane:
                west, north = left - crowd.right, top - crowd.bottom
                east, south = right - crowd.left, bottom - crowd.top
                squares: list[Any] = crowd.near((west, north, east, south))
                found += [
                    row
                    for square in squares
                    for row in square.rows
                    if (x := xs[row]) >= west
                    and x <= east
                    and (y := ys[row]) >= north
                    and y <= south
                    and x + (edges := offsets[row])[0] < right
                    and y + edges[1] < bottom
                    and x + edges[2] > left
                    and y + edges[3] > top
                ]
        found.sort(key=self._ranks.__getitem__)
        entities = self._entities
        return [entities[row] for row in found]

    def _new_row(self) -> int:
        for objects in (self._entities, self._squares, self._offsets):
            objects.append(None)
        for numbers in (self._xs, self._ys, self._ranks, self._places):
            numbers.append(0)
        return len(self._entities) - 1

    def _file(self, row: int, crowd: Level[int], x: float, y: float) -> None:
        if self._squares[row] is not None:
            self._unfile(row)
        square: Any = crowd.cell_at(x, y)
        self._squares[row], self._places[row] = square, len(square.rows)
        square.rows.append(row)

    def _unfile(self, row: int) -> None:
        square = self._squares[row]
        last = square.rows.pop()
        if last != row:
            place = self._places[last] = self._places[row]
            square.rows[place] = last
        elif not square.rows:
            del square.level.cells[square.key]
