"""Roots filed by position, so that a move costs nothing until it leaves a square."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from bee_web.geometry.grid import Level, power_for
from bee_web.scene.boxes import hit_offsets
from bee_web.scene.roster import Square

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.geometry.rect import Edges
    from bee_web.geometry.vector import Pair
    from bee_web.scene.entity import Entity
    from bee_web.scene.roster import Roster

WORLD_PLANE = (1.0, 1.0)
_SMALLEST_SQUARE = 32.0
_ROOM = 1.5
"""A square's side is at least this many times a box's, so that few leave it in a frame."""
_FAST = 10.0
"""What crosses more squares a second than this gets larger ones."""
_ROUNDING = 0.001
"""A crowd's edges are this much too wide, so that rounding hides no box from the exact test."""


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

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._crowds: dict[tuple[str, int], Crowd] = {}

    def admit(self, root: Entity, rank: int) -> bool:
        """Measure and file a root, unless its box is empty or far from its position."""
        roster, square, row = self._roster, root._square, root._row
        offsets, layer = hit_offsets(root), root._draw_layer or root._root_layer
        # With the same box and layer it has only moved, which its fence takes care of.
        if row and offsets is roster.offsets[row] and getattr(square.level, "layer", None) == layer:
            roster.xs[row], roster.ys[row] = root._x, root._y
            return True
        left, top, right, bottom = offsets
        width, height = right - left, bottom - top
        side = width if width > height else height
        near = left < side and right > -side and top < side and bottom > -side
        if not (near and width > 0.0 and height > 0.0):
            return False
        power = power_for(side * _ROOM / _SMALLEST_SQUARE)
        is_fast = abs(root._vx) + abs(root._vy) > _FAST * _SMALLEST_SQUARE * 2.0**power
        key = (layer, power + is_fast)
        crowd = self._crowds.get(key)
        if crowd is None:
            crowd = self._crowds[key] = Crowd(*key)
        if left <= crowd.left or top <= crowd.top or right >= crowd.right or bottom >= crowd.bottom:
            crowd.left = min(left - _ROUNDING, crowd.left)
            crowd.top = min(top - _ROUNDING, crowd.top)
            crowd.right = max(right + _ROUNDING, crowd.right)
            crowd.bottom = max(bottom + _ROUNDING, crowd.bottom)
        row = row or roster.enrol(root, rank)
        roster.offsets[row] = offsets
        roster.xs[row] = x = root._x
        roster.ys[row] = y = root._y
        inside = square.left <= x <= square.right and square.top <= y <= square.bottom
        if not (inside and square.level is crowd):
            roster.file(root, crowd)
        return True

    def search(
        self, box: Edges, plane: Pair | None, plane_of: Callable[[str], Pair | None], but: object
    ) -> list[Entity]:
        """What overlaps ``box`` on the layers of one plane, by rank, ``but`` one entity."""
        left, top, right, bottom = box
        roster = self._roster
        xs, ys, offsets, found = roster.xs, roster.ys, roster.offsets, []
        for crowd in self._crowds.values():
            if crowd.cells and plane_of(crowd.layer) == plane:
                # The positions from which one of its boxes could reach the one asked about.
                west, north = left - crowd.right, top - crowd.bottom
                east, south = right - crowd.left, bottom - crowd.top
                size = crowd.size
                span = (west / size, north / size, east / size, south / size)
                squares: list[Any] = crowd.within(span)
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
        if len(found) > 1:
            found.sort(key=roster.ranks.__getitem__)
        entities = roster.entities
        return [entity for row in found if (entity := entities[row]) is not but]
