"""A tile layer's rigid bodies, kept up to date with its solid tiles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.physics import CompoundBody
from bee_web.scene.entity import Entity

if TYPE_CHECKING:
    from bee_web.tilemap.solids import TileSolids

__all__ = ["LayerBodies"]


class LayerBodies:
    """The layer's own body, and for one-way tiles a child's: a body is one-way as a whole."""

    def __init__(self, layer: Entity) -> None:
        self._layer = layer
        self._solids: TileSolids | None = None
        self._bodies: dict[bool, CompoundBody] = {}

    def follow(self, solids: TileSolids | None) -> None:
        """Take in what has changed since the last call."""
        afresh, self._solids = solids is not self._solids, solids
        if afresh:
            for body in self._bodies.values():
                if not body.destroyed:
                    body.amend([*body.rectangles, *body.polygons])
        for one_way, changes in solids.take_changes().items() if solids else ():
            if one_way not in self._bodies and (not one_way or any(changes)):
                holder = (
                    self._layer.add_child(Entity(width=0, height=0)) if one_way else self._layer
                )
                self._bodies[one_way] = holder.add_component(CompoundBody(type="static"))
            if one_way in self._bodies and not (body := self._bodies[one_way]).destroyed:
                body.amend(changes.removed, [*changes.rectangles, *changes.polygons])
                body.one_way = one_way or self._layer.one_way
