"""Lets the rows of a scroll view that are far out of sight be redrawn late."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from bee_web.scene.boxes import local_box
from bee_web.scene.poses import mark_moved, world_of
from bee_web.ui.tree import descendants

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.scene.entity import Entity

_ROWS_PER_FRAME = 16


class Stragglers:
    """Rows whose position is right, but whose move the journal has not heard of yet.

    Their records still show them where they were, which the view clips off just the same. That
    holds until the view itself moves or changes size.
    """

    def __init__(self, view: Entity) -> None:
        self._view = view
        self.rows: dict[Entity, None] = {}
        self._seen: object = None

    def shift(self, rows: Iterable[Entity], axis: int, dx: float, dy: float) -> None:
        """Move rows that lie in a line along ``axis``."""
        view, late = self._view, self.rows
        self._check_view()
        area, step = local_box(view), (dx, dy)[axis]
        length = area[axis + 2]
        # A whole view's length to spare, for whatever a row draws beyond its box.
        first, last = area[axis] - length, area[axis] + 2 * length
        for row in rows:
            row._x += dx
            row._y += dy
            if axis:
                at, reach = row._y, row._height * abs(row._scale_y)
            else:
                at, reach = row._x, row._width * abs(row._scale_x)
            low, high = first - reach, last + reach
            in_sight = low < at < high or low < at - step < high
            if row in late:
                if in_sight:
                    self._report(row)
                elif row._world:
                    _forget_poses(row)
            elif in_sight or not self._is_clipped(row):
                mark_moved((row,))
            else:
                late[row] = None
                _forget_poses(row)

    def report_some(self) -> None:
        """Catch up a little. This comes before each draw."""
        self._check_view()
        for row in list(islice(self.rows, _ROWS_PER_FRAME)):
            self._report(row)

    def report_all(self) -> None:
        """Catch up altogether."""
        for row in list(self.rows):
            self._report(row)

    def _check_view(self) -> None:
        view = self._view
        seen = world_of(view), local_box(view), view._clip_children
        if seen != self._seen:
            self._seen = seen
            self.report_all()

    def _is_clipped(self, row: Entity) -> bool:
        """Whether all of a row is drawn with the view, and so within its clip."""
        if not self._view._clip_children:
            return False
        layers = (None, self._view._draw_layer or "ui")
        return all(e._draw_layer in layers and not e._lifted for e in (row, *descendants(row)))

    def _report(self, row: Entity) -> None:
        del self.rows[row]
        if row._stage is not None:
            for entity in (row, *descendants(row)):
                entity._world = None
                entity._moves.append(entity)


def _forget_poses(entity: Entity) -> None:
    """Not built, rather than out of date, so that a move by the game is still journalled."""
    entity._world = ()
    for child in entity._children or ():
        _forget_poses(child)
