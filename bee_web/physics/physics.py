"""``engine.physics``."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.collision.queries import RayHit
from bee_web.geometry.maths import point_of
from bee_web.geometry.rect import rect
from bee_web.geometry.vector import Pair, Vec2
from bee_web.physics import checks
from bee_web.physics.category import Category
from bee_web.physics.dragging import Dragging
from bee_web.physics.overlay import draw_overlay
from bee_web.physics.pieces import rectangle
from bee_web.physics.queries import Query
from bee_web.physics.simulation import Simulation

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.physics.body import Body
    from bee_web.physics.protocols import EnginePhysics
    from bee_web.scene.entity import Entity

__all__ = ["Physics"]


class Physics:
    """An engine's rigid bodies. Queries are in world space, and see the shapes themselves."""

    def __init__(self, engine: EnginePhysics) -> None:
        self._simulation = Simulation(engine)
        self._dragging = Dragging(engine)
        engine.debug.painters.append(lambda ctx: draw_overlay(ctx, engine))
        self._bindings = self._simulation.bindings

    @property
    def gravity(self) -> Vec2:
        """In px/s²; (0, 0) at first. It outlives scenes."""
        return self._simulation.gravity

    @gravity.setter
    def gravity(self, value: Pair) -> None:
        self._simulation.set_gravity(checks.point(value, "gravity"))

    @property
    def bodies(self) -> Sequence[Body]:
        """The bodies of active entities in the running game."""
        self._simulation.catch_up()
        return [binding.body for binding in self._bindings.values()]

    @property
    def settled(self) -> bool:
        """Whether every body is asleep. That takes half a second of rest."""
        return self._simulation.settled

    @property
    def dragged(self) -> Entity | None:
        """The entity that the pointer holds by its ``draggable`` body."""
        return self._dragging.entity

    def raycast(
        self,
        start: Entity | Pair,
        end: Entity | Pair,
        *,
        mask: int = Category.ALL,
        sensors: bool = False,
    ) -> list[RayHit]:
        """The bodies on the line from ``start`` to ``end``, nearest first.

        An entity stands for its position, and one given as ``start`` is left out.
        """
        origin, tip = checks.point(point_of(start), "start"), checks.point(point_of(end), "end")
        travel = tip - origin
        hits: dict[Entity, RayHit] = {}
        for fraction, key, normal in Query(self._simulation, mask, sensors).ray(origin, tip):
            entity = self._bindings[key].entity
            if entity is not start and entity not in hits:
                point = origin + travel * fraction
                hits[entity] = RayHit(entity, point, normal, travel.length * fraction)
        return list(hits.values())

    def at(self, point: Pair, *, mask: int = Category.ALL, sensors: bool = False) -> list[Entity]:
        """The entities whose body covers a point, oldest body first."""
        return self._overlap([checks.point(point, "point")], mask, sensors)

    def overlapping(
        self, area: Sequence[float], *, mask: int = Category.ALL, sensors: bool = False
    ) -> list[Entity]:
        """The entities whose body meets the box (x, y, width, height), oldest body first."""
        corners = rectangle(*rect(area, "area")).points
        return self._overlap([checks.point(each, "area") for each in corners], mask, sensors)

    def _overlap(self, points: list[Vec2], mask: int, sensors: bool) -> list[Entity]:
        keys = Query(self._simulation, mask, sensors).overlap(points)
        return [self._bindings[key].entity for key in sorted(keys)]
