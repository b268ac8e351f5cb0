"""A ribbon along the way that an entity has come."""

from __future__ import annotations

from array import array
from functools import cached_property
from math import hypot, sqrt
from typing import TYPE_CHECKING, Any

from bee_web.errors import non_negative, positive
from bee_web.geometry.rect import Rect
from bee_web.kernels import Table, kernel
from bee_web.phases import Phase
from bee_web.render.color import Color, css
from bee_web.render.color_channels import channels
from bee_web.render.drawables.base import Drawable, Style, flag
from bee_web.render.left_behind import pose_under, world_to_hook
from bee_web.scene.keyword_properties import ZERO
from bee_web.store.resolve import drawn_matrix, flush

if TYPE_CHECKING:
    from bee_web.scene.protocols import EngineStages

MAX_POINTS = 2048
_SHORTEST_STEP = 0.5
"""Pixels. A shorter move has no direction worth following."""
_MOST_STRETCHES = 16
_FADE_TOLERANCE = 1 / 16
"""The most by which a gradient may miss a point's freshness."""


class Ribbon(Table):
    """The trail that is being drawn, with a row for each of its points."""

    def __init__(self) -> None:
        super().__init__(64)
        self.points = self.floats(3)
        self.sections = self.floats(5)
        """The two ends of its cross-section, and its freshness from 0 to 1."""
        self.gradient = array("d", [0.0]) * (4 + 2 * (_MOST_STRETCHES + 1))
        """The x and y of its start and its end, and then each stop's share and freshness."""


_ribbon = Ribbon()


@kernel
def shape_ribbon(
    ribbon: Ribbon, count: int, now: float, duration: float, thickness: float, tapers: bool
) -> None:
    points, sections = ribbon.points, ribbon.sections
    for row in range(count):
        before, after, at = 3 * max(row - 1, 0), 3 * min(row + 1, count - 1), 5 * row
        x, y = points[3 * row], points[3 * row + 1]
        dx, dy = points[after] - points[before], points[after + 1] - points[before + 1]
        freshness = max(0.0, 1.0 - (now - points[3 * row + 2]) / duration)
        reach = thickness / 2.0 * (freshness if tapers else 1.0) / (sqrt(dx * dx + dy * dy) or 1.0)
        sections[at], sections[at + 1] = x - dy * reach, y + dx * reach
        sections[at + 2], sections[at + 3] = x + dy * reach, y - dx * reach
        sections[at + 4] = freshness


@kernel
def fit_gradient(ribbon: Ribbon, count: int) -> int:
    """Return the number of stops of a straight gradient that fades it, or 0 if none does."""
    points, gradient, head = ribbon.points, ribbon.gradient, 3 * (count - 1)
    gradient[0], gradient[1] = points[0], points[1]
    gradient[2], gradient[3] = points[head], points[head + 1]
    if gradient[0] == gradient[2] and gradient[1] == gradient[3]:
        return 0
    stretches = 1
    while stretches <= _MOST_STRETCHES:
        if gradient_fits(ribbon, count, min(stretches, count - 1)):
            return min(stretches, count - 1) + 1
        stretches *= 4
    return 0


@kernel
def gradient_fits(ribbon: Ribbon, count: int, stretches: int) -> bool:
    """Put a stop at each end of so many stretches, and test every corner of the ribbon."""
    points, sections, gradient = ribbon.points, ribbon.sections, ribbon.gradient
    x, y, dx, dy = gradient[0], gradient[1], gradient[2] - gradient[0], gradient[3] - gradient[1]
    dx, dy = dx / (dx * dx + dy * dy), dy / (dx * dx + dy * dy)
    gradient[4], gradient[5], first = 0.0, sections[4], 0
    for stretch in range(1, stretches + 1):
        last, stop = stretch * (count - 1) // stretches, 4 + 2 * stretch
        start, freshness = gradient[stop - 2], gradient[stop - 1]
        end = min((points[3 * last] - x) * dx + (points[3 * last + 1] - y) * dy, 1.0)
        if not end > start:
            return False
        gradient[stop], gradient[stop + 1] = end, sections[5 * last + 4]
        slope = (gradient[stop + 1] - freshness) / (end - start)
        for row in range(first, last + 1):
            for at in range(5 * row, 5 * row + 4, 2):
                share = (sections[at] - x) * dx + (sections[at + 1] - y) * dy
                shown = freshness + slope * (share - start)
                if abs(shown - sections[5 * row + 4]) > _FADE_TOLERANCE:
                    return False
        first = last
    return True


class Trail(Drawable):
    """Draws a ribbon through the world, along the way that its position has come.

    Make it a child of what should leave the trail.
    """

    _has_paint = False
    _color: tuple[int, ...]
    _thickness: float
    _duration: float
    _taper: bool
    _fade: bool
    color: Style[Color] = Style(
        "white", lambda value, name: channels(css(value), name), "Its colour."
    )
    thickness = Style(8.0, non_negative, "Its width at the head, in pixels.")
    duration = Style(0.3, positive, "Seconds for which each point lasts.")
    taper = Style(True, flag, "Whether it narrows to a point at the tail.")
    fade = Style(True, flag, "Whether it fades out towards the tail.")

    def __init__(self, x: float = ZERO, y: float = ZERO, **settings: Any) -> None:
        self._points: array[float] = array("d")
        """The x, y and time of each, oldest first."""
        self._now = 0.0
        super().__init__(x, y, **({"width": 0, "height": 0} | settings))
        self._attach(_Link(self))

    @property
    def points(self) -> list[tuple[float, float]]:
        """The world points that it runs through, from the tail to the head."""
        return list(zip(self._points[::3], self._points[1::3], strict=True))

    def clear(self) -> None:
        """Forget the way so far, as after a jump to another place."""
        del self._points[:]

    def get_draw_bounds(self) -> Rect:
        """A world box around the ribbon."""
        points, half = self._points or self.world_position, self._thickness / 2
        xs, ys = points[::3], points[1::3]
        return Rect.from_edges(min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half)

    def draw(self, ctx: Any) -> None:
        """Paints the ribbon."""
        engine, count = self._engine, len(self._points) // 3
        if engine is None or count < 2 or not hasattr(ctx, "js_id"):
            return
        if (pose := world_to_hook(self)) is None:
            return
        _ribbon.reserve(count)
        _ribbon.points[: 3 * count] = self._points
        shape_ribbon(_ribbon, count, self._now, self._duration, self._thickness, self._taper)
        red, green, blue, alpha = self._color
        stops = fit_gradient(_ribbon, count) if self._fade else 0
        style = (red << 16 | green << 8 | blue, alpha / 255, self._fade, stops, self._blend)
        sections, gradient = map(engine.host.address_of, (_ribbon.sections, _ribbon.gradient))
        engine._stage.feature(_Trails, engine).paint(ctx, sections, count, gradient, *style, *pose)

    def _advance(self, dt: float) -> None:
        points, (x, y) = self._points, (pose_under(self) or drawn_matrix(self._store_id))[4:]
        self._now += dt
        if len(points) == 3:
            # It has stood still at its only point, so that point is just one frame old.
            points[2] = self._now - dt
        if not points or hypot(x - points[-3], y - points[-2]) >= _SHORTEST_STEP:
            points.extend((x, y, self._now))
        oldest = self._now - self._duration
        while len(points) > 3 and (points[5] <= oldest or len(points) > 3 * MAX_POINTS):
            del points[:3]
        if len(points) > 3 and points[2] < oldest:
            # The tail slides along, so that the length does not depend on the frame rate.
            x, y, time, to_x, to_y, to_time = points[:6]
            way = (oldest - time) / (to_time - time)
            points[0], points[1], points[2] = x + (to_x - x) * way, y + (to_y - y) * way, oldest


class _Trails:
    """The trails of one engine. They advance in view or out of it."""

    def __init__(self, engine: EngineStages) -> None:
        self.members: dict[Trail, None] = {}
        self._engine = engine
        engine.on_phase(Phase.BEFORE_DRAW, self._advance)

    @cached_property
    def paint(self) -> Any:
        """Cached, since looking a method up on a bridge takes as long as calling it."""
        return self._engine.host.bridge("trails").draw

    def close(self) -> None:
        self.members.clear()

    def _advance(self, _: float) -> None:
        if self.members:
            flush()
        for trail in self.members:
            if trail._clock is not None and trail._stage in self._engine._running_stages:
                trail._advance(trail._clock.dt)


class _Link:
    """Keeps a trail among its engine's while it is in the game."""

    def __init__(self, trail: Trail) -> None:
        self._trail = trail

    def refresh(self) -> None:
        trail, engine = self._trail, self._trail._engine
        if engine is not None:
            members = engine._stage.feature(_Trails, engine).members
            if trail._stage is None:
                members.pop(trail, None)
                trail.clear()
            else:
                members[trail] = None

    def tick(self, dt: float) -> None:
        self._trail._advance(dt)
