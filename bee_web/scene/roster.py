"""Packed columns for the roots that box queries search.

A search reads these, because visiting the entities, which lie all over memory, takes twice as long.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from bee_web.geometry.grid import ANYWHERE, Cell
from bee_web.scene.fences import fence_in
from bee_web.scene.places import Places

if TYPE_CHECKING:
    from bee_web.geometry.grid import Level
    from bee_web.scene.entity import Entity


class Square(Cell[int]):
    """A cell that holds packed rows."""

    __slots__ = ("rows",)

    def __init__(self, level: Level[int], key: tuple[float, float]) -> None:
        super().__init__(level, key)
        self.rows = array("i")


class Roster:
    """One engine's rows. Row 0 is scratch: entities that have none write their position there."""

    def __init__(self) -> None:
        self.count = 0
        self.entities: list[Any] = [None]
        self.offsets: list[Any] = [None]
        """Each box's edges, measured from the position."""
        self.xs, self.ys, self.ranks = (array("d", [0.0]) for _ in range(3))
        self.places = Places(lambda entities: [8 * each._row for each in entities])
        self.lost: dict[Entity, None] = {}
        """Left their square, and are still to be filed in another."""
        self._squares: list[Any] = [None]
        self._spots = array("i", [0])
        """Where each row stands in its square."""
        self._free_rows: list[int] = []

    def enrol(self, entity: Entity, rank: int) -> int:
        """Give an entity a row."""
        if not self._free_rows:
            self._free_rows.append(len(self.entities))
            for objects in (self.entities, self.offsets, self._squares):
                objects.append(None)
            for numbers in (self.xs, self.ys, self.ranks, self._spots):
                numbers.append(0)
        row = entity._row = self._free_rows.pop()
        self.entities[row], self.ranks[row] = entity, rank
        self.count += 1
        self.places.forget()
        return row

    def discard(self, entity: Entity) -> None:
        """Take an entity's row back, if it has one."""
        if row := entity._row:
            self._unfile(row)
            self.entities[row] = self._squares[row] = None
            self._free_rows.append(row)
            self.lost.pop(entity, None)
            self.count -= 1
            self.places.forget()
            entity._row = 0
            fence_in(entity, entity._cell, ANYWHERE)

    def file(self, entity: Entity, level: Level[int]) -> None:
        """Put an entity in the square at its position."""
        row, square = entity._row, level.cell_at(entity._x, entity._y)
        if square is not self._squares[row]:
            if self._squares[row] is not None:
                self._unfile(row)
            rows = square.rows  # type: ignore[attr-defined]
            self._squares[row], self._spots[row] = square, len(rows)
            rows.append(row)
        fence_in(entity, entity._cell, square)

    def find_the_lost(self) -> None:
        """File anew whatever left its square."""
        for entity in self.lost:
            self.file(entity, self._squares[entity._row].level)
        self.lost.clear()

    def _unfile(self, row: int) -> None:
        square = self._squares[row]
        last = square.rows.pop()
        if last != row:
            spot = self._spots[last] = self._spots[row]
            square.rows[spot] = last
        elif not square.rows:
            del square.level.cells[square.key]
