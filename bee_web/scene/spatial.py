"""An entity's position, rotation and scale."""

from __future__ import annotations

from math import isfinite
from typing import Any

from bee_web.errors import LARGEST, number, warn_once
from bee_web.geometry import matrix
from bee_web.geometry.transform import Transform
from bee_web.geometry.vector import Pair, Vec2, number_or_pair, split
from bee_web.scene.node import Node
from bee_web.scene.poses import from_world, mark_moved, mark_reshaped, world_of


def coordinate(value: Any, name: str) -> float:
    """``value`` as a float, or 0 with a warning if it is no finite number."""
    try:
        if isfinite(value):
            return float(value)
    except (TypeError, OverflowError):
        pass
    warn_once(f"{name} must be a finite number, not {value!r:.40}; using 0.")
    return 0.0


class Spatial(Node):
    """The transform. The two position setters are spelt out, being the hottest code there is."""

    __slots__ = ()

    @property
    def x(self) -> float:
        """Pixels to the right of the parent's origin."""
        return self._x

    @x.setter
    def x(self, value: float) -> None:
        try:
            self._x = value if value > -1e15 and value < 1e15 else coordinate(value, "x")  # noqa: PLR1716, RUF100
        except TypeError:
            self._x = coordinate(value, "x")
        if self._world is not None:
            self._world = None
            self._moves.append(self)
            if self._children is not None:
                mark_moved(self._children)

    @property
    def y(self) -> float:
        """Pixels below the parent's origin."""
        return self._y

    @y.setter
    def y(self, value: float) -> None:
        try:
            self._y = value if value > -1e15 and value < 1e15 else coordinate(value, "y")  # noqa: PLR1716, RUF100
        except TypeError:
            self._y = coordinate(value, "y")
        if self._world is not None:
            self._world = None
            self._moves.append(self)
            if self._children is not None:
                mark_moved(self._children)

    @property
    def position(self) -> Vec2:
        """``x`` and ``y`` together."""
        return Vec2(self._x, self._y)

    @position.setter
    def position(self, value: Pair) -> None:
        self.x, self.y = split(value, "position")

    @property
    def world_x(self) -> float:
        """``x`` in world space. Writing it converts to local."""
        return world_of(self)[4]

    @world_x.setter
    def world_x(self, value: float) -> None:
        self.world_position = (value, self.world_y)

    @property
    def world_y(self) -> float:
        """``y`` in world space. Writing it converts to local."""
        return world_of(self)[5]

    @world_y.setter
    def world_y(self, value: float) -> None:
        self.world_position = (self.world_x, value)

    @property
    def world_position(self) -> Vec2:
        """``world_x`` and ``world_y`` together."""
        return Vec2(*world_of(self)[4:])

    @world_position.setter
    def world_position(self, value: Pair) -> None:
        x, y = split(value, "world_position")
        self.x, self.y = from_world(self, coordinate(x, "world_x"), coordinate(y, "world_y"))

    @property
    def rotation(self) -> float:
        """Degrees clockwise, about the anchor."""
        return self._rotation

    @rotation.setter
    def rotation(self, value: float) -> None:
        if not (type(value) is float and -LARGEST < value < LARGEST):
            value = number(value, "rotation")
        self._rotation = value
        self._linear = matrix.linear(value, self._scale_x, self._scale_y)
        mark_reshaped(self)

    @property
    def scale_x(self) -> float:
        """The horizontal scale. A negative one mirrors the entity and its children."""
        return self._scale_x

    @scale_x.setter
    def scale_x(self, value: float) -> None:
        self._set_scale(number(value, "scale_x"), self._scale_y)

    @property
    def scale_y(self) -> float:
        """The vertical scale."""
        return self._scale_y

    @scale_y.setter
    def scale_y(self, value: float) -> None:
        self._set_scale(self._scale_x, number(value, "scale_y"))

    @property
    def scale(self) -> Vec2:
        """Both scales. Write a number or a pair."""
        return Vec2(self._scale_x, self._scale_y)

    @scale.setter
    def scale(self, value: float | Pair) -> None:
        if type(value) is float and -LARGEST < value < LARGEST:
            self._set_scale(value, value)
        else:
            self._set_scale(*number_or_pair(value, "scale"))

    def _set_scale(self, scale_x: float, scale_y: float) -> None:
        self._scale_x = scale_x
        self._scale_y = scale_y
        self._linear = matrix.linear(self._rotation, scale_x, scale_y)
        mark_reshaped(self)

    @property
    def local_transform(self) -> Transform:
        """Position, rotation and scale within the parent."""
        return Transform(self._x, self._y, self._rotation, (self._scale_x, self._scale_y))

    @local_transform.setter
    def local_transform(self, value: Transform) -> None:
        self.x, self.y, self.rotation, self.scale = Transform(*value)

    @property
    def world_transform(self) -> Transform:
        """Position, rotation and scale in world space."""
        if self._parent is None:
            return self.local_transform
        combined = self._parent.world_transform.combine(self.local_transform)
        return Transform(*self.world_position, combined.rotation, combined.scale)

    @world_transform.setter
    def world_transform(self, value: Transform) -> None:
        parent, value = self._parent, Transform(*value)
        local = value if parent is None else parent.world_transform.relative(value)
        self.rotation, self.scale = local.rotation, local.scale
        self.world_position = (value.x, value.y)

    def to_world(self, x: float, y: float) -> Vec2:
        """A point given as a child's position would be, in world space."""
        return Vec2(*matrix.apply(world_of(self), x, y))

    def to_local(self, x: float, y: float) -> Vec2:
        """A world point as a child's position. Under scale 0 that is (0, 0)."""
        inverse = matrix.invert(world_of(self))
        return Vec2(*matrix.apply(inverse, x, y)) if inverse else Vec2()

    @staticmethod
    def world_x_of(thing: Any) -> float:
        """Any object's ``world_x``, or else its ``x``."""
        return float(thing.world_x if hasattr(thing, "world_x") else thing.x)

    @staticmethod
    def world_y_of(thing: Any) -> float:
        """Any object's ``world_y``, or else its ``y``."""
        return float(thing.world_y if hasattr(thing, "world_y") else thing.y)
