"""How a camera keeps up with an entity."""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING

from bee_web.geometry.vector import Pair, Vec2
from bee_web.render.records import snap
from bee_web.scene.mixins.bounds import world_box

if TYPE_CHECKING:
    from bee_web.geometry.matrix import Matrix
    from bee_web.scene.entity import Entity

NO_PARALLAX = (1.0, 1.0)
_LEAD_SMOOTHING = 0.25
"""Seconds in which looking ahead swings round when the entity turns."""


class Following:
    """Its lengths are in world pixels, and its times in seconds."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self.smoothing = self.look_ahead = 0.0
        self.offset = self.dead_zone = Vec2()
        self.has_to_jump = False
        """Whether the camera jumped to it before it could know the parallax, or its own size."""
        self._across, self._down = map(_Axis, self.seen_at())
        self._last_shift: tuple[Matrix, float, Pair] | None = None

    def seen_at(self) -> Pair:
        """Where the entity is drawn."""
        entity = self.entity
        return entity._driver.drawn_position() if entity._driver else entity.world_position

    def parallax(self) -> Pair | None:
        """That of the entity's pass, or of what a name tag hangs from. None outside a game."""
        entity = self.entity
        if entity._stage is None:
            return None
        layers = entity.engine.layers
        while (plane := layers._plane_of(entity)) is None and entity._parent is not None:
            entity = entity._parent
        return plane or NO_PARALLAX

    def advance(
        self, position: Pair | None, dt: float, size: Pair, zoom: float, parallax: Pair
    ) -> Pair:
        """Where a camera at ``position`` goes in ``dt``. With no position, it jumps.

        ``size`` is that of its viewport.
        """
        (seen_x, seen_y), (x, y), (width, height) = self.seen_at(), position or (None, None), size
        (offset_x, offset_y), (zone_width, zone_height) = self.offset, self.dead_zone
        # It follows in the pass's space, where the middle of the view is `across * x + left`.
        # Along an axis on which the pass stands still, nothing the camera does could centre it.
        across, down = parallax[0] or 1.0, parallax[1] or 1.0
        left, top = width / 2 * (1 - across), height / 2 * (1 - down)
        if x is not None and y is not None:
            x, y = across * x + left, down * y + top
        x = self._across.advance(self, x, dt, seen_x, offset_x, zone_width, width / zoom)
        y = self._down.advance(self, y, dt, seen_y, offset_y, zone_height, height / zoom)
        return (x - left) / across, (y - top) / down

    def snapped_shift(self, pose: Matrix, shift: Pair, ratio: float) -> Pair:
        """A camera matrix's translation in whole device pixels, such that the entity is steady.

        The entity is snapped too. Rounded each by itself, the two would differ now and then by a
        pixel. So it is the entity's place on the screen that is rounded. ``shift`` is how far
        parallax has moved its pass.
        """
        a, b, c, d, x, y = pose
        entity = self.entity
        u, v, _, _ = world_box(entity)
        if entity._driver:
            (seen_x, seen_y), (world_x, world_y) = self.seen_at(), entity.world_position
            u, v = seen_x - world_x + u, seen_y - world_y + v
        u, v = u + shift[0], v + shift[1]
        corner_x, corner_y = (a * u + c * v) * ratio, (b * u + d * v) * ratio
        across = snap(corner_x + x * ratio) - snap(corner_x)
        down = snap(corner_y + y * ratio) - snap(corner_y)
        if self._last_shift is not None:
            before, ratio_before, (last_across, last_down) = self._last_shift
            if ratio_before == ratio and before[:4] == pose[:4]:
                across = _onwards(last_across, across, x - before[4])
                down = _onwards(last_down, down, y - before[5])
        self._last_shift = pose, ratio, (across, down)
        return across, down


class _Axis:
    """What following remembers along x or y, neither of which affects the other."""

    def __init__(self, seen: float) -> None:
        self._last_seen = self._focus = seen
        self._lead = 0.0
        self._last_goal: float | None = None

    def advance(
        self,
        following: Following,
        position: float | None,
        dt: float,
        seen: float,
        offset: float,
        dead_zone: float,
        view: float,
    ) -> float:
        """The camera's next position. ``seen`` is the entity's, and ``view`` the view's length."""
        self._focus = min(max(self._focus, seen - dead_zone / 2), seen + dead_zone / 2)
        if dt > 0 and (following.look_ahead or self._lead):
            # The limit keeps the entity in view, however fast it goes.
            wanted = (seen - self._last_seen) * (following.look_ahead / dt)
            wanted = min(max(wanted, -view / 3), view / 3)
            self._lead = wanted + (self._lead - wanted) * exp(-dt / _LEAD_SMOOTHING)
        goal, smoothing = self._focus + offset + self._lead, following.smoothing
        last = goal if self._last_goal is None else self._last_goal
        self._last_seen, self._last_goal = seen, goal
        if position is None or not smoothing:
            return goal
        if dt <= 0:
            return position
        # The exact lag behind a goal that moved evenly since the last frame.
        lag = (goal - last) * (smoothing / dt)
        return goal - lag + (position - last + lag) * exp(-dt / smoothing)


def _onwards(last: float, wanted: float, movement: float) -> float:
    """``wanted``, unless that scrolls the world backwards, or while the camera is still."""
    return wanted if (wanted - last) * movement > 0 else last
