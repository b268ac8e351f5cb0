"""An entity that lights the world."""

from __future__ import annotations

from functools import partial
from math import atan2, hypot, radians, tau
from typing import TYPE_CHECKING, Any

from bee_web.errors import UsageError, non_negative, within
from bee_web.geometry.maths import point_of
from bee_web.geometry.vector import Pair, Vec2, pair
from bee_web.lights.shadows import trace
from bee_web.lights.table import SOURCE_WIDTH, StageLights, describe_light, light_table
from bee_web.render.color import Color, css
from bee_web.render.color_channels import channels, color_numbers
from bee_web.render.drawables.base import Style, flag
from bee_web.scene.entity import Entity
from bee_web.scene.keyword_properties import ZERO
from bee_web.store.changes import add_id, discard_id
from bee_web.store.columns import store
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from bee_web.scene.stage import Stage

MAX_INTENSITY = 8


def _cone_width(value: float | None, name: str) -> float:
    return tau if value is None else radians(within(value, name, 0, 360))


def _rgb_and_opacity(value: Color, name: str) -> tuple[int, float]:
    channels(value, name)  # It refuses the colours that only a browser knows.
    return color_numbers(css(value, name))


class Light(Entity):
    """Lights the world passes around it, wherever the scene or the engine has an ``ambient``.

    It is a point, with no box. Its ``alpha`` dims it, and its scale scales its radius.
    """

    _default_anchor = Vec2(0.5, 0.5)
    _radius: float
    _color: tuple[int, float]
    _intensity: float
    _cone: float
    _shadows: bool
    radius = Style(200.0, non_negative, "Pixels at which it has faded to nothing.", "_reshape")
    color: Style[Color] = Style(
        "white", _rgb_and_opacity, "What it adds to the ambient colour.", "_recolor"
    )
    intensity = Style(
        1.0,
        partial(within, lowest=0, highest=MAX_INTENSITY),
        "From 0 to 8. Above 1, more of its circle is fully lit.",
        "_recolor",
    )
    cone: Style[float | None] = Style(
        None,
        _cone_width,
        "Degrees that its beam is wide, or None. At a rotation of 0 it points right.",
        "_reshape",
    )
    shadows = Style(False, flag, "Whether solids, and solid tiles, block it.", "_reshape")

    def __init__(self, x: float = ZERO, y: float = ZERO, **settings: Any) -> None:
        super().__init__(x, y, **({"width": 0, "height": 0} | settings))
        self._reshape()
        self._recolor()
        self._attach(_Listing(self))

    def reaches(self, target: Entity | Pair) -> bool:
        """Whether a world point or an entity is in its radius and cone, and in no shadow.

        It goes by places alone, so it works headless, and whatever the light's brightness.
        """
        if self._stage is None:
            raise UsageError("A Light reaches nothing until it is in the game: add it first.")
        to_x, to_y = pair(point_of(target), "target")
        flush()
        describe_light(store, light_table, self._store_id, False)
        x, y, radius, start, width = store.numbers[:SOURCE_WIDTH]
        distance, angle = hypot(to_x - x, to_y - y), atan2(to_y - y, to_x - x)
        if distance >= radius or (distance and (angle - start) % tau > width):
            return False
        if not (self._shadows and distance):
            return True
        stages = self._stage.engine._running_stages
        stages = stages if self._stage in stages else (self._stage,)
        rays = trace(self._store_id, (x, y, radius, angle, 0.0), stages, (to_x, to_y, to_x, to_y))
        return distance <= rays.length[0]

    def _reshape(self) -> None:
        i, table = self._store_id, light_table
        table.radius[i], table.cone[i], table.shadows[i] = self._radius, self._cone, self._shadows

    def _recolor(self) -> None:
        i, (rgb, opacity) = self._store_id, self._color
        light_table.color[i], light_table.strength[i] = rgb, self._intensity * opacity


class _Listing:
    """Keeps a light among those of its stage."""

    def __init__(self, light: Light) -> None:
        self._light = light
        self._stage: Stage | None = None
        self._lights: StageLights | None = None

    def refresh(self) -> None:
        stage, i = self._light._stage, self._light._store_id
        if stage is not self._stage:
            if self._lights is not None:
                discard_id(self._lights, i)
            self._stage, self._lights = stage, None if stage is None else stage.feature(StageLights)
            if self._lights is not None:
                add_id(self._lights, i)

    def tick(self, dt: float) -> None:
        """A light does nothing over time."""
