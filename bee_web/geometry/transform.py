"""A pose as position, rotation and scale."""

from __future__ import annotations

import math
from typing import NamedTuple

from bee_web.errors import suggests_keywords
from bee_web.geometry import matrix
from bee_web.geometry.vector import Pair, Vec2, number_or_pair


class _Fields(NamedTuple):
    x: float
    """Pixels to the right."""
    y: float
    """Pixels down."""
    rotation: float
    """Degrees clockwise."""
    scale: Vec2
    """The factors across and down."""


class Transform(_Fields):
    """An immutable pose: pixels, degrees clockwise, and a scale given as a number or a pair.

    It cannot hold the shear that a turn under an uneven scale makes. Positions stay exact.
    """

    __slots__ = ()

    @suggests_keywords
    def __new__(
        cls, x: float = 0.0, y: float = 0.0, rotation: float = 0.0, scale: float | Pair = 1.0
    ) -> Transform:
        return super().__new__(cls, x, y, rotation, number_or_pair(scale, "scale"))

    @property
    def matrix(self) -> matrix.Matrix:
        """The same pose as ``(a, b, c, d, x, y)``."""
        return (*matrix.linear(self.rotation, *self.scale), self.x, self.y)

    def combine(self, local: Transform) -> Transform:
        """The world pose of a child that has the pose ``local`` under this one."""
        world = matrix.multiply(self.matrix, local.matrix)
        scale_x, scale_y = self.scale
        if scale_x != scale_y and local.rotation % 180:
            return _decompose(world, scale_x * local.scale.x)
        scale = (scale_x * local.scale.x, scale_y * local.scale.y)
        return Transform(world[4], world[5], self.rotation + local.rotation, scale)

    def relative(self, world: Transform) -> Transform:
        """The local pose that ``combine`` turns into ``world``; ``world`` under scale 0."""
        inverse = matrix.invert(self.matrix)
        if inverse is None:
            return world
        local = matrix.multiply(inverse, world.matrix)
        scale_x, scale_y = self.scale
        rotation = world.rotation - self.rotation
        if scale_x != scale_y and rotation % 180:
            return _decompose(local, world.scale.x / scale_x)
        scale = (world.scale.x / scale_x, world.scale.y / scale_y)
        return Transform(local[4], local[5], rotation, scale)


def _decompose(pose: matrix.Matrix, sign_x: float) -> Transform:
    a, b, c, d, x, y = pose
    scale_x = math.copysign(math.hypot(a, b), sign_x)
    if not scale_x:
        return Transform(x, y, math.degrees(math.atan2(-c, d)), (0.0, math.hypot(c, d)))
    rotation = math.degrees(math.atan2(b / scale_x, a / scale_x))
    return Transform(x, y, rotation, (scale_x, (a * d - b * c) / scale_x))
