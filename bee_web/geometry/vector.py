"""The immutable pair."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from bee_web.errors import number
from bee_web.geometry.matrix import cos_sin

Pair = Sequence[float]
"""Any two numbers: a tuple, a list or a ``Vec2``."""
_new = tuple.__new__
"""``_new(Vec2, (x, y))`` takes half the time of ``Vec2(x, y)``."""


class Vec2(NamedTuple):
    """A point or a direction, with arithmetic. It equals the tuple of the same numbers.

    ``*`` and ``/`` take a number, or a pair with one for each axis.
    """

    x: float = 0.0
    """To the right."""
    y: float = 0.0
    """Downwards."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(
            f"A Vec2 cannot change, so {name} cannot be set. Write the entity's own number, "
            "as in `hero.x += 1`, or a whole pair: `hero.position += (1, 0)`."
        )

    def __add__(self, other: Pair) -> Vec2:  # type: ignore[override]
        try:
            x, y = other
        except (TypeError, ValueError):
            raise _not_a_pair(other, "What is added to a Vec2") from None
        return _new(Vec2, (self.x + x, self.y + y))

    def __radd__(self, other: Pair) -> Vec2:
        return self + other

    def __sub__(self, other: Pair) -> Vec2:
        try:
            x, y = other
        except (TypeError, ValueError):
            raise _not_a_pair(other, "What is taken from a Vec2") from None
        return _new(Vec2, (self.x - x, self.y - y))

    def __rsub__(self, other: Pair) -> Vec2:
        x, y = split(other, "What a Vec2 is taken from")
        return _new(Vec2, (x - self.x, y - self.y))

    def __mul__(self, factor: float | Pair) -> Vec2:  # type: ignore[override]
        x, y = _for_each_axis(factor)
        return _new(Vec2, (self.x * x, self.y * y))

    def __rmul__(self, factor: float | Pair) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float | Pair) -> Vec2:
        x, y = _for_each_axis(divisor)
        return _new(Vec2, (self.x / x, self.y / y))

    def __neg__(self) -> Vec2:
        return _new(Vec2, (-self.x, -self.y))

    def __bool__(self) -> bool:
        return bool(self.x or self.y)

    @classmethod
    def from_angle(cls, degrees: float, length: float = 1.0) -> Vec2:
        """The vector that points ``degrees`` clockwise from the right."""
        cos, sin = cos_sin(degrees)
        return cls(cos * length, sin * length)

    @property
    def length(self) -> float:
        """The distance from (0, 0)."""
        return math.hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """Degrees clockwise from the right, from -180 to 180."""
        return math.degrees(math.atan2(self.y, self.x))

    def normalized(self) -> Vec2:
        """The same direction with length 1. The zero vector stays as it is."""
        length = self.length
        return self / length if length else self

    def rotated(self, degrees: float) -> Vec2:
        """This vector turned clockwise."""
        cos, sin = cos_sin(degrees)
        return _new(Vec2, (self.x * cos - self.y * sin, self.x * sin + self.y * cos))

    def dot(self, other: Pair) -> float:
        """The dot product."""
        return self.x * other[0] + self.y * other[1]


def vec2(x: float, y: float) -> Vec2:
    """A quicker ``Vec2(x, y)``, for the properties that are read most."""
    return _new(Vec2, (x, y))


def split(value: Any, name: str) -> tuple[Any, Any]:
    """The two halves of a pair, unchecked."""
    try:
        x, y = value
    except (TypeError, ValueError):
        raise _not_a_pair(value, name) from None
    return x, y


def _not_a_pair(value: object, name: str) -> TypeError:
    return TypeError(f"{name} must be a pair such as (10, 20), not {value!r}.")


def _for_each_axis(value: Any, name: str = "A Vec2's factor or divisor") -> tuple[Any, Any]:
    is_pair = type(value) is not float and type(value) is not int and hasattr(value, "__iter__")
    return split(value, name) if is_pair else (value, value)


def pair(value: Any, name: str) -> Vec2:
    """``value`` as a ``Vec2``, if it is two finite numbers."""
    x, y = split(value, name)
    return _new(Vec2, (number(x, name), number(y, name)))


def number_or_pair(value: Any, name: str) -> Vec2:
    """Like ``pair``, but one number stands for both."""
    return pair(_for_each_axis(value, name), name)
