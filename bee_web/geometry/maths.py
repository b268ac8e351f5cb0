"""The small sums that every game needs."""

from __future__ import annotations

import math
from typing import Any, Protocol, overload

from bee_web.geometry.vector import Pair, Vec2, split


class _Placed(Protocol):
    @property
    def world_position(self) -> Any:
        """A ``Vec2``, though pyright would not match that with the type stubs' descriptor."""


def point_of(thing: Pair | _Placed) -> Vec2:
    """A pair as it is, or an entity's world position."""
    position: Vec2 | None = getattr(thing, "world_position", None)
    return Vec2(*split(thing, "A point that is no entity")) if position is None else position


def distance(one: Pair | _Placed, other: Pair | _Placed) -> float:
    """Pixels between two points or entities."""
    return math.dist(point_of(one), point_of(other))


def angle_to(start: Pair | _Placed, target: Pair | _Placed) -> float:
    """The direction from one point or entity to another, in degrees clockwise from the right."""
    return (point_of(target) - point_of(start)).angle


def clamp(value: float, low: float, high: float) -> float:
    """``value``, kept between ``low`` and ``high``."""
    if low > high:
        raise ValueError(f"clamp needs low <= high, but got {low!r} and {high!r}.")
    return low if value < low else min(value, high)


@overload
def lerp(start: float, end: float, fraction: float) -> float: ...
@overload
def lerp(start: Pair, end: Pair, fraction: float) -> Vec2: ...
def lerp(start: float | Pair, end: float | Pair, fraction: float) -> float | Vec2:
    """The number or point ``fraction`` of the way from ``start`` to ``end``."""
    if isinstance(start, int | float) and isinstance(end, int | float):
        return start * (1 - fraction) + end * fraction
    start, end = _two_points(start, end, "lerp")
    return start * (1 - fraction) + end * fraction


@overload
def move_toward(value: float, target: float, step: float) -> float: ...
@overload
def move_toward(value: Pair, target: Pair, step: float) -> Vec2: ...
def move_toward(value: float | Pair, target: float | Pair, step: float) -> float | Vec2:
    """A number or point moved at most ``step`` towards ``target``, and never past it."""
    if isinstance(value, int | float) and isinstance(target, int | float):
        gap = target - value
        return target if abs(gap) <= step else value + math.copysign(1, gap) * step
    start, end = _two_points(value, target, "move_toward")
    return end if math.dist(start, end) <= step else start + (end - start).normalized() * step


def _two_points(one: Any, other: Any, function: str) -> tuple[Vec2, Vec2]:
    try:
        (x, y), (other_x, other_y) = one, other
    except (TypeError, ValueError):
        message = f"{function} takes two numbers or two pairs, not {one!r} and {other!r}."
        raise TypeError(message) from None
    return Vec2(x, y), Vec2(other_x, other_y)
