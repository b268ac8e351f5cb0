"""Sliders and progress bars."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING, Any

from bee_web.errors import number, positive
from bee_web.geometry.maths import clamp
from bee_web.geometry.vector import pair
from bee_web.render.color import css
from bee_web.render.drawables.base import Style, flag
from bee_web.scene.hooks import hook
from bee_web.scene.mixins.bounds import local_box
from bee_web.ui.parts import Area, Box, grown
from bee_web.ui.placement import Size
from bee_web.ui.settings import one_of, optional
from bee_web.ui.theme import mix
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from bee_web.geometry.vector import Pair
    from bee_web.render.color import Color

_LENGTH = 200.0
_KEY_STEPS = 20
"""How many presses of an arrow key cross a slider that has no ``step``."""


def _low_to_high(value: Pair, name: str) -> tuple[float, float]:
    low, high = pair(value, name)
    if low >= high:
        raise ValueError(f"{name} must be (low, high) with low below high, not {value!r}.")
    return low, high


class Ranged(Widget):
    """A number within a range, shown as a filled track."""

    _value = 0.0
    _range: tuple[float, float]
    range: Style[Pair] = Style((0, 1), _low_to_high, "The lowest and highest value.", "_refit")
    color = optional(css, "The filled part; None for the theme's accent.")
    track_color = optional(css, "The empty part; None for the theme's.")

    @property
    def value(self) -> float:
        """Kept within ``range``. Writing it calls no hook."""
        return self._value

    @value.setter
    def value(self, value: float) -> None:
        value = self._allowed(number(value, "value"))
        if value != self._value:
            self._value = value
            # A bar may change in every frame, and its place, name and focus ring do not.
            if self._built and not self._ended:
                self._dress(local_box(self))
                if self._ui is not None:
                    self._ui._mirror.restate(self)

    @property
    def fraction(self) -> float:
        """How far ``value`` is along the range, from 0 to 1."""
        low, high = self._range
        return (self._value - low) / (high - low)

    def _allowed(self, value: float) -> float:
        return clamp(value, *self._range)

    def _refit(self) -> None:
        self._value = self._allowed(self._value)
        self._redress()

    def _build(self) -> None:
        self._value = self._allowed(self._range[0])
        self._track, self._fill = Box(self), Box(self)

    @property
    def _fill_color(self) -> Color:
        theme = self._theme
        return (self.color or theme.accent) if self._usable else mix(theme.control, theme.muted, 40)

    def _dress_track(self, area: Area, direction: str, fraction: float) -> None:
        theme, (left, top, width, height) = self._theme, area
        sideways = direction in ("left", "right")
        full = width if sideways else height
        length = full * fraction
        start = full - length if direction in ("left", "up") else 0.0
        # A sliver is thinned, or its corners would stick out of the track's round end.
        inset = 0.6 * max(min(theme.corner_radius, width / 2, height / 2) - length / 2, 0.0)
        if sideways:
            filled = (left + start, top + inset, length, height - 2 * inset)
        else:
            filled = (left + inset, top + start, width - 2 * inset, length)
        track = (self.track_color or theme.control) if self._usable else theme.disabled
        self._track.show(area, track, theme.corner_radius)
        self._fill.show(filled, self._fill_color, theme.corner_radius)

    def _describe_state(self) -> dict[str, Any]:
        names = ("aria-valuemin", "aria-valuemax", "aria-valuenow")
        return dict(zip(names, (*self._range, self._value), strict=True))


class ProgressBar(Ranged):
    """Shows how much there is of something: health, loading, time."""

    role = "progressbar"
    blocks_pointer = False

    _direction: str
    direction = Style(
        "right",
        one_of("right", "left", "up", "down"),
        "The way that it fills: right, left, up or down.",
    )

    def _measure(self) -> Size:
        thickness = round(0.75 * self._em)
        return (thickness, _LENGTH) if self._direction in ("up", "down") else (_LENGTH, thickness)

    def _dress(self, area: Area) -> None:
        self._dress_track(area, self._direction, self.fraction)


class Slider(Ranged):
    """Lets the player choose a number. It calls ``on_change(value)``."""

    role = "slider"
    _cursor = "pointer"
    _holds_pointer = True
    focusable = True

    _grip = 0.0
    _step: float | None
    step: Style[float | None] = optional(
        positive,
        "The value is the low end plus a whole number of these; None for any.",
        "_refit",
    )
    vertical = Style(False, flag, "Stands it up, with the low end at the bottom.")

    @hook
    def on_change(self, value: float) -> Any:
        """Called each time that the player changes the value."""

    def _allowed(self, value: float) -> float:
        (low, high), step = self._range, self._step
        value = clamp(value, low, high)
        if step is None or step < (high - low) * 1e-12:
            return value
        steps = min(round((value - low) / step), floor((high - low) / step + 1e-9))
        # Rounding makes three steps of 0.1 equal 0.3.
        value = clamp(round(low + steps * step, 12), low, high)
        return int(value) if step % 1 == low % 1 == 0 else value

    def _choose(self, value: float) -> None:
        before, self.value = self._value, clamp(value, *self._range)
        if self._value != before:
            self.on_change(self._value)

    def _build(self) -> None:
        super()._build()
        self._knob = Box(self)

    def _measure(self) -> Size:
        thickness = round(1.6 * self._em)
        return (thickness, _LENGTH) if self.vertical else (_LENGTH, thickness)

    def _travel(self) -> tuple[float, float, float]:
        """The knob's radius, where its centre is at the low end, and the way to the high end."""
        left, top, width, height = local_box(self)
        radius = min(0.6 * self._em, width / 2, height / 2)
        if self.vertical:
            return radius, top + height - radius, 2 * radius - height
        return radius, left + radius, width - 2 * radius

    def _dress(self, area: Area) -> None:
        (left, top, width, height), (radius, start, way) = area, self._travel()
        at, half = start + way * self.fraction, round(radius * 0.3)
        filled = (radius + abs(way) * self.fraction) / (abs(way) + 2 * radius or 1.0)
        if self.vertical:
            x, y = left + width / 2, at
            self._dress_track((x - half, top, 2 * half, height), "up", filled)
        else:
            x, y = at, top + height / 2
            self._dress_track((left, y - half, width, 2 * half), "right", filled)
        lit = self._usable and (self._hovered or self._pressed)
        core = self._theme.text if self._usable else self._theme.disabled
        knob = grown((x, y, 0.0, 0.0), radius + 1.5 * lit)
        self._knob.show(knob, core, 3 * self._theme.corner_radius, self._fill_color, radius * 0.36)

    def _slide(self, x: float, y: float, first: bool) -> None:
        (radius, start, way), (low, high) = self._travel(), self._range
        at = y if self.vertical else x
        if first:
            # Taking the knob by its edge must not move it.
            off_centre = at - (start + way * self.fraction)
            self._grip = off_centre if abs(off_centre) <= radius else 0.0
            if self._grip:
                return
        if way:
            self._choose(low + (high - low) * (at - self._grip - start) / way)

    def _steer(self, key: str) -> bool:
        low, high = self._range
        step = self._step or (high - low) / _KEY_STEPS
        page = max(step, (high - low) / 10)
        less, more = ("down", "up") if self.vertical else ("left", "right")
        moves = {less: -step, more: step, "page_down": -page, "page_up": page}
        moves |= {"home": low - high, "end": high - low}
        if key in moves:
            self._choose(round(self._value + moves[key], 12))
        return key in moves

    def _describe_state(self) -> dict[str, Any]:
        orientation = "vertical" if self.vertical else "horizontal"
        return super()._describe_state() | {"aria-orientation": orientation}
