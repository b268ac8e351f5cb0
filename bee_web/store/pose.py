"""An entity's position, rotation and scale, as a game reads and writes them."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from typing import TYPE_CHECKING, Any

from bee_web.errors import number, warn_once
from bee_web.geometry import matrix
from bee_web.geometry.transform import Transform
from bee_web.geometry.vector import Pair, Vec2, number_or_pair, split, vec2
from bee_web.store.columns import store
from bee_web.store.resolve import world_matrix
from bee_web.store.setters import (
    set_rotation,
    set_scale,
    set_scale_x,
    set_scale_y,
    set_x,
    set_y,
    straight_to,
)

# The getters are the hottest code there is, and a global is quicker to read than an attribute.
_xs, _ys, _rotations = store.x, store.y, store.rotation
_x_scales, _y_scales = store.scale_x, store.scale_y


def coordinate(value: Any, name: str) -> float:
    """``value`` as a float, or 0 with a warning if it is no finite number."""
    try:
        if isfinite(value):
            return float(value)
    except (TypeError, OverflowError):
        pass
    warn_once(f"{name} must be a finite number, not {value!r:.40}; using 0.")
    return 0.0


def _checked(value: Any, name: str) -> Transform:
    """All of a pose is checked before any of it is written."""
    if not (isinstance(value, Sequence) and len(value) <= len(Transform._fields)):
        raise TypeError(f"{name} must be a Transform(x, y, rotation, scale), not {value!r}.")
    x, y, rotation, scale = Transform(*value)
    return Transform(coordinate(x, "x"), coordinate(y, "y"), number(rotation, "rotation"), scale)


class Posed:
    """The owner of a row of the store, with the properties of its pose."""

    if not TYPE_CHECKING:
        __slots__ = ()  # Node has them, since only one of its bases can.

    _store_id: int
    _parent: Any

    @property
    def x(self) -> float:
        """Pixels to the right of the parent's origin."""
        return _xs[self._store_id]

    @x.setter
    @straight_to(set_x)
    def x(self, value: float) -> None:
        set_x(store, self._store_id, coordinate(value, "x"))

    @property
    def y(self) -> float:
        """Pixels below the parent's origin."""
        return _ys[self._store_id]

    @y.setter
    @straight_to(set_y)
    def y(self, value: float) -> None:
        set_y(store, self._store_id, coordinate(value, "y"))

    @property
    def position(self) -> Vec2:
        """``x`` and ``y`` together."""
        return vec2(_xs[self._store_id], _ys[self._store_id])

    @position.setter
    def position(self, value: Pair) -> None:
        self.x, self.y = split(value, "position")

    @property
    def world_x(self) -> float:
        """``x`` in world space. Writing it converts to local."""
        return world_position_of(self)[0]

    @world_x.setter
    def world_x(self, value: float) -> None:
        self.world_position = (value, self.world_y)

    @property
    def world_y(self) -> float:
        """``y`` in world space. Writing it converts to local."""
        return world_position_of(self)[1]

    @world_y.setter
    def world_y(self, value: float) -> None:
        self.world_position = (self.world_x, value)

    @property
    def world_position(self) -> Vec2:
        """``world_x`` and ``world_y`` together."""
        return vec2(*world_position_of(self))

    @world_position.setter
    def world_position(self, value: Pair) -> None:
        x, y = split(value, "world_position")
        self.x, self.y = from_world(self, coordinate(x, "world_x"), coordinate(y, "world_y"))

    @property
    def rotation(self) -> float:
        """Degrees clockwise, about the anchor."""
        return _rotations[self._store_id]

    @rotation.setter
    @straight_to(set_rotation)
    def rotation(self, value: float) -> None:
        set_rotation(store, self._store_id, number(value, "rotation"))

    @property
    def scale_x(self) -> float:
        """The horizontal scale. A negative one mirrors the entity and its children."""
        return _x_scales[self._store_id]

    @scale_x.setter
    @straight_to(set_scale_x)
    def scale_x(self, value: float) -> None:
        set_scale_x(store, self._store_id, number(value, "scale_x"))

    @property
    def scale_y(self) -> float:
        """The vertical scale."""
        return _y_scales[self._store_id]

    @scale_y.setter
    @straight_to(set_scale_y)
    def scale_y(self, value: float) -> None:
        set_scale_y(store, self._store_id, number(value, "scale_y"))

    @property
    def scale(self) -> Vec2:
        """Both scales. Write a number or a pair."""
        return vec2(_x_scales[self._store_id], _y_scales[self._store_id])

    @scale.setter
    @straight_to(set_scale)
    def scale(self, value: float | Pair) -> None:
        across, down = number_or_pair(value, "scale")
        set_scale_x(store, self._store_id, across)
        set_scale_y(store, self._store_id, down)

    @property
    def local_transform(self) -> Transform:
        """Position, rotation and scale within the parent."""
        return Transform(*local_pose(self), (_x_scales[self._store_id], _y_scales[self._store_id]))

    @local_transform.setter
    def local_transform(self, value: Transform) -> None:
        self.x, self.y, self.rotation, self.scale = _checked(value, "local_transform")

    @property
    def world_transform(self) -> Transform:
        """Position, rotation and scale in world space."""
        if self._parent is None:
            return self.local_transform
        combined = self._parent.world_transform.combine(self.local_transform)
        return Transform(*self.world_position, combined.rotation, combined.scale)

    @world_transform.setter
    def world_transform(self, value: Transform) -> None:
        parent, value = self._parent, _checked(value, "world_transform")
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


def world_of(entity: Posed) -> matrix.Matrix:
    """The matrix from an entity's own space to the world."""
    return world_matrix(entity._store_id)


def world_position_of(entity: Posed) -> tuple[float, float]:
    """Where an entity is in the world."""
    i = entity._store_id
    return (_xs[i], _ys[i]) if entity._parent is None else world_matrix(i)[4:]


def local_pose(entity: Posed) -> tuple[float, float, float]:
    """The stored x, y and rotation, whatever a subclass makes of those properties."""
    i = entity._store_id
    return _xs[i], _ys[i], _rotations[i]


def local_matrix(entity: Posed) -> matrix.Matrix:
    """The matrix from an entity's own space to its parent's."""
    i = entity._store_id
    return *matrix.linear(_rotations[i], _x_scales[i], _y_scales[i]), _xs[i], _ys[i]


def from_world(entity: Posed, x: float, y: float) -> tuple[float, float]:
    """The local position that puts an entity at a world point; its own under scale 0."""
    if entity._parent is None:
        return x, y
    inverse = matrix.invert(world_of(entity._parent))
    return matrix.apply(inverse, x, y) if inverse else local_pose(entity)[:2]


def shift(entity: Posed, dx: float, dy: float) -> None:
    """Move by a distance in world space."""
    if dx or dy:
        if entity._parent is not None:
            inverse = matrix.invert(world_of(entity._parent)) or (0.0,) * 6
            dx, dy = inverse[0] * dx + inverse[2] * dy, inverse[1] * dx + inverse[3] * dy
        i = entity._store_id
        set_x(store, i, _xs[i] + dx)
        set_y(store, i, _ys[i] + dy)
