"""How a sound's place in the world turns into a loudness and a side."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING

from bee_web.geometry.matrix import apply
from bee_web.geometry.vector import Vec2, pair
from bee_web.scene.entity import Entity
from bee_web.store.pose import world_position_of

if TYPE_CHECKING:
    from bee_web.geometry.vector import Pair
    from bee_web.render.protocols import EngineScreen

__all__ = ["Place", "checked_place"]

_WIDEST_PAN = 0.8
"""A sound in one ear only is tiring on headphones."""


def checked_place(value: Entity | Pair, name: str) -> Entity | Vec2:
    """An entity as it is, or a pair as a point."""
    return value if isinstance(value, Entity) else pair(value, name)


class Place:
    """Where one sound comes from: an entity, which it follows, or a point of the world."""

    def __init__(self, engine: EngineScreen, source: Entity | Pair, reach: float | None) -> None:
        self._engine = engine
        self._source = checked_place(source, "at")
        self._reach = reach
        # The camera that shows it hears it, so that a menu pushed on top does not move it.
        self._stage = engine._running_stages[0]
        self._point = _point_of(self._source)

    @property
    def is_gone(self) -> bool:
        """Whether its entity has been destroyed, or the scene of its point has ended."""
        source = self._source
        return source.destroyed if isinstance(source, Entity) else not self._stage.is_open

    def heard_from(self, listener: Entity | Vec2 | None) -> tuple[float, float]:
        """The share of its volume that arrives, and its pan."""
        engine, source = self._engine, self._source
        if isinstance(source, Entity) and not source.destroyed:
            self._point, self._stage = _point_of(source), source._stage or self._stage
        camera = engine.layers.renderer(engine).camera_of(self._stage)
        left, top, width, height = camera.viewport
        to_world = camera._sight().inverse
        if listener is None or (isinstance(listener, Entity) and listener.destroyed):
            x, y = apply(to_world, left + width / 2, top + height / 2)
        else:
            x, y = _point_of(listener)
        x, y = self._point[0] - x, self._point[1] - y
        # From the middle of the view to its right edge, so it turns and zooms with the camera.
        right_x, right_y = to_world[0] * width / 2, to_world[1] * width / 2
        half_view = hypot(right_x, right_y)
        reach = self._reach or 2 * half_view * max(1.0, height / width)
        side = min(max((x * right_x + y * right_y) / half_view**2, -1.0), 1.0)
        return max(0.0, 1 - hypot(x, y) / reach), side * _WIDEST_PAN


def _point_of(place: Entity | Vec2) -> tuple[float, float]:
    return world_position_of(place) if isinstance(place, Entity) else place
