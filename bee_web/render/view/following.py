"""How a camera keeps up with an entity."""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING, Any

from bee_web.geometry.vector import Pair, Vec2
from bee_web.render.records import snap
from bee_web.scene.mixins.bounds import world_box
from bee_web.store.columns import store
from bee_web.store.resolve import drawn_matrix, flush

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
        self._axes = tuple(map(_Axis, self._at_rest()[0]))
        self._last_shift: tuple[Matrix, float, Pair] | None = None

    def seen_at(self) -> Pair:
        """Where the entity is drawn."""
        entity, i = self.entity, self.entity._store_id
        if entity._driver:
            return entity._driver.drawn_position()
        # What a body carries is drawn between two steps too. A name tag's pose is on the screen.
        if store.has_drawn_pose[i] and entity._stage and entity.engine.layers._plane_of(entity):
            flush()  # A write since then ends the drawn pose.
            return drawn_matrix(i)[4:]
        return entity.world_position

    def parallax(self) -> Pair | None:
        """The parallax of the entity's pass, or of a name tag's anchor. None outside a game."""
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
        (seen, own, origin), goal = self._at_rest(), []
        for at, axis in enumerate(self._axes):
            # It follows in the space that the entity is in. There a camera at x has the middle of
            # its view at `slope * x + start`.
            slope = parallax[at] + own[at] - 1
            start = size[at] / 2 * (1 - parallax[at]) + origin[at] * (1 - own[at])
            if abs(slope) < 1e-9:  # It is still on the screen, so nothing could centre it.
                slope, start = 1.0, 0.0
            middle = None if position is None else slope * position[at] + start
            settings = self.offset[at], self.dead_zone[at], size[at] / zoom
            goal.append((axis.advance(self, middle, dt, seen[at], *settings) - start) / slope)
        return goal[0], goal[1]

    def _at_rest(self) -> tuple[Pair, Pair, Pair]:
        """Where the entity is with its map layer at rest, and that layer's parallax and origin.

        A map's layer gets its parallax by moving with the camera, which must not chase that move.
        """
        x, y = self.seen_at()
        holder: Any = self.entity._parent
        while holder is not None and not hasattr(type(holder), "_parallax_placement"):
            holder = holder._parent
        if holder is None or (placement := holder._parallax_placement()) is None:
            return (x, y), NO_PARALLAX, (0.0, 0.0)
        parallax, origin, (across, down) = placement
        return (x - across, y - down), parallax, origin

    def snapped_shift(self, pose: Matrix, shift: Pair, ratio: float) -> Pair:
        """A camera matrix's translation in whole device pixels, such that the entity is steady.

        The entity is snapped too. Rounded each by itself, the two would differ now and then by a
        pixel. So it is the entity's place on the screen that is rounded. ``shift`` is how far
        parallax has moved its pass.
        """
        a, b, c, d, x, y = pose
        entity = self.entity
        u, v, _, _ = world_box(entity)
        if entity._driver or store.has_drawn_pose[entity._store_id]:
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
