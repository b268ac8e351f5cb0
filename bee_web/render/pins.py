"""Screen-pass children of world parents, such as name tags."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.geometry.grid import Grid
from bee_web.scene.boxes import local_box
from bee_web.scene.poses import world_of

if TYPE_CHECKING:
    from collections.abc import Iterator

    from bee_web.geometry.grid import Cell
    from bee_web.geometry.rect import Edges
    from bee_web.render.pass_list import Placement
    from bee_web.scene.entity import Entity

_SMALLEST_CELL = 256.0
_BODY_LAG = 128.0
"""A rigid body is drawn up to a step behind its position, by which its pins are filed."""


def offset_from(pin: Entity, entity: Entity) -> matrix.Matrix:
    """From an entity's local space to screen pixels, counted from its pin's screen point."""
    pose = matrix.IDENTITY
    while entity is not pin and entity._parent is not None:
        pose = matrix.multiply((*entity._linear, entity._x, entity._y), pose)
        entity = entity._parent
    return pose


class Pins:
    """One pass's pinned placements, filed by where in the world their pins are."""

    def __init__(self) -> None:
        self.grids: dict[str, Grid[Placement]] = {}
        """By the name of the pins' pass, whose parallax decides what is in view."""
        self.unbounded: dict[Placement, None] = {}
        self._cells: dict[Placement, Cell[Placement]] = {}

    def file(self, placement: Placement, pin: Entity, layer: str, *, bounded: bool) -> None:
        """Note where a placement hangs now. One that is scaled to nothing is left out."""
        entity = placement.entity
        a, b, c, d, _, _ = world_of(entity)
        x, y = world_of(pin)[4:]
        shape = (entity._x, entity._y, entity._linear, local_box(entity), entity._draw_margin())
        cell = self._cells.get(placement)
        if (
            cell is not None
            and cell.items[placement][2] == shape
            and entity._parent is pin
            and cell.left <= x < cell.right
            and cell.top <= y < cell.bottom
            and a * d != b * c
        ):
            return
        self.discard(placement)
        if a * d == b * c:
            return
        if not bounded:
            self.unbounded[placement] = None
            return
        offset = offset_from(pin, entity)
        (left, top, width, height), margin = shape[3:]
        box = matrix.bounds(
            offset, left - margin, top - margin, width + 2 * margin, height + 2 * margin
        )
        if layer not in self.grids:
            self.grids[layer] = Grid(_SMALLEST_CELL)
        # Half as much again covers the diagonal, under a camera that is turned.
        level = self.grids[layer].level_for(1.5 * max(map(abs, box)))
        cell = self._cells[placement] = level.cell_at(x, y)
        cell.items[placement] = (offset, box, shape)

    def discard(self, placement: Placement) -> None:
        """Forget a placement."""
        self.unbounded.pop(placement, None)
        cell = self._cells.pop(placement, None)
        if cell is not None:
            cell.remove(placement)

    def near(
        self, layer: str, view: Edges, zoom: float
    ) -> Iterator[tuple[Placement, tuple[matrix.Matrix, Edges, object]]]:
        """What may reach into a view of the pins' pass, with its offset and its box."""
        left, top, right, bottom = view
        for level in self.grids[layer].levels.values():
            more = level.reach / zoom + _BODY_LAG
            for cell in level.near((left - more, top - more, right + more, bottom + more)):
                yield from cell.items.items()
