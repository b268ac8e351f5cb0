"""Rectangles, circles, polygons and lines."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from bee_web.errors import non_negative
from bee_web.geometry.vector import Pair, Vec2, pair
from bee_web.render.color import Color, optional_css
from bee_web.render.drawables.base import Drawable, Style
from bee_web.render.records import ELLIPSE, PATH, RECTANGLE
from bee_web.scene.keyword_properties import ZERO
from bee_web.store.columns import store

if TYPE_CHECKING:
    from collections.abc import Sequence

_THINNEST = 1e-3
"""A flat path still needs a box, since its anchor is a fraction of one."""


class Shape(Drawable):
    """Something with a fill and an outline."""

    __slots__ = ()

    _color: str | None
    _outline: str | None
    _outline_width: float
    color: Style[Color | None] = Style("white", optional_css, "The fill; None for none.")
    outline: Style[Color | None] = Style(
        None, optional_css, "The colour of the outline; None for none.", "_margin_changed"
    )
    outline_width = Style(1.0, non_negative, "In pixels, centred on the edge.", "_margin_changed")

    def _draw_margin(self) -> float:
        return self._outline_width if self._outline else 0.0

    def _paint(self) -> Any:
        return self._color, self._outline, self._outline_width


class Rectangle(Shape):
    """A rectangle that fills its box, with its top left at its position."""

    __slots__ = ()

    _look = RECTANGLE
    _corner_radius: float
    corner_radius = Style(0.0, non_negative, "Rounds the corners, in pixels.")

    def _paint(self) -> Any:
        return self._color, self._outline, self._outline_width, self._corner_radius


class Circle(Shape):
    """A circle centred on its position. An uneven ``width`` and ``height`` make an ellipse."""

    __slots__ = ()

    _look = ELLIPSE
    _default_anchor = Vec2(0.5, 0.5)

    def __init__(
        self, x: float = ZERO, y: float = ZERO, radius: float | None = None, **settings: Any
    ) -> None:
        if radius is not None:
            settings["radius"] = radius
        super().__init__(x, y, **settings)

    @property
    def radius(self) -> float:
        """In pixels; 16 unless given."""
        return self._width / 2

    @radius.setter
    def radius(self, value: float) -> None:
        diameter = 2 * non_negative(value, "radius")
        self._resize(diameter, diameter)


class Polygon(Shape):
    """A closed shape through ``points``, which are measured from its position."""

    __slots__ = ()

    _look = PATH
    _fewest_points = 3
    _points: tuple[Vec2, ...] = ()
    _fractions: tuple[Vec2, ...] = ()

    def __init__(
        self,
        points: Iterable[Pair] | None = None,
        x: float = ZERO,
        y: float = ZERO,
        **settings: Any,
    ) -> None:
        if points is not None:
            settings["points"] = points
        super().__init__(x, y, **settings)

    def _prepare(self, settings: dict[str, Any]) -> None:
        self.points = settings.pop("points", ())

    @property
    def points(self) -> Sequence[Vec2]:
        """The corners. Writing them fits the box around them."""
        return self._points

    @points.setter
    def points(self, value: Iterable[Pair]) -> None:
        if not isinstance(value, Iterable):
            raise TypeError(f"points must be a list such as [(0, 0), (40, 10)], not {value!r}.")
        points = tuple(pair(point, "Each point") for point in value)
        if len(points) < self._fewest_points:
            raise ValueError(
                f"A {type(self).__name__} needs at least {self._fewest_points} points, "
                f"such as [(0, 0), (40, 10), ...], but got {len(points)}."
            )
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        width, height = max(max(xs) - left, _THINNEST), max(max(ys) - top, _THINNEST)
        self._points = points
        self._fractions = tuple(Vec2((x - left) / width, (y - top) / height) for x, y in points)
        i = self._store_id
        if not store.anchored[i]:
            store.anchor_x[i], store.anchor_y[i] = -left / width, -top / height
        self._resize(width, height)

    def _box_changed(self) -> None:
        super()._box_changed()
        self._restyle()

    def _coordinates(self) -> list[float]:
        return [part for x, y in self._fractions for part in (x * self._width, y * self._height)]

    def _paint(self) -> Any:
        return self._color, self._outline, self._outline_width, self._coordinates(), True


class Line(Polygon):
    """A line through two or more ``points``, in ``color``, with round ends."""

    __slots__ = ()

    _fewest_points = 2
    _thickness: float
    thickness = Style(2.0, non_negative, "In pixels.", "_box_changed")

    def _draw_margin(self) -> float:
        return self._thickness

    def _paint(self) -> Any:
        return None, self._color, self._thickness, self._coordinates(), False
