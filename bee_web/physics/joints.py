"""The joints."""

from __future__ import annotations

import math
from typing import Any, ClassVar

from bee_web.errors import non_negative
from bee_web.geometry.vector import Pair, Vec2
from bee_web.physics import checks
from bee_web.physics.joint import Joinable, Joint
from bee_web.physics.setting import Setting, optional

__all__ = [
    "DistanceJoint",
    "DragJoint",
    "PrismaticJoint",
    "RevoluteJoint",
    "WeldJoint",
    "WheelJoint",
]

_STRONG = 10_000.0
"""The px/s² that a joint can give its bodies, unless it is told how strong it is."""
_WIDEST_ANGLE = 178.0
"""Box2D's limits must stay short of a half turn."""


def _range(value: Any, name: str) -> Vec2:
    low, high = result = checks.point(value, name)
    if low > high:
        raise ValueError(f"{name} must be (lower, upper), not {value!r}.")
    return result


def _angles(value: Any, name: str) -> Vec2:
    return checks.point(_range(value, name), f"{name}, in degrees,", _WIDEST_ANGLE)


def _lengths(value: Any, name: str) -> Vec2:
    result = _range(value, name)
    non_negative(result.x, name)
    return result


def _speed(value: Any, name: str) -> float:
    return checks.bounded(value, name, 1e6)


def _direction(axis: Pair) -> float:
    if not (vector := checks.point(axis, "axis")):
        raise ValueError("axis needs a direction, and (0, 0) has none.")
    return vector.angle


def _usual_force(joint: Joint) -> float:
    return _STRONG * sum(each.mass for each in joint._bindings if each.type == "dynamic")


def _limits(check: Any, doc: str) -> Setting[Pair | None]:
    return Setting(None, optional(check), "all", f"{doc} None for no limits.")


class _Sprung(Joint):
    frequency = Setting(0.0, checks.amount, "all", "Of its spring, in Hz; 0 for no spring.")
    damping = Setting(0.7, checks.amount, "all", "Of its spring: 0 rings on, and 1 not at all.")


class _Powered(_Sprung):
    _turns: ClassVar[bool] = False
    _limit_fields: ClassVar[tuple[str, str]] = ("lowerTranslation", "upperTranslation")

    limits = _limits(_range, "The lowest and highest ``translation``, in pixels.")
    motor_speed: Setting[float | None] = Setting(
        None, optional(_speed), "motor", "In degrees/s or px/s. 0 brakes, and None runs free."
    )
    motor_strength: Setting[float | None] = Setting(
        None,
        optional(non_negative),
        "motor",
        "The motor's greatest torque or force. None is ample for the two bodies' mass.",
    )

    def _configure(
        self,
        limits: Pair | None,
        motor_speed: float | None,
        motor_strength: float | None,
        frequency: float,
        damping: float,
    ) -> None:
        self.limits, self.motor_speed, self.motor_strength = limits, motor_speed, motor_strength
        self.frequency, self.damping = frequency, damping

    def _motor_fields(self) -> dict[str, Any]:
        strength = self.motor_strength
        if strength is None:
            lever = math.sqrt(self._bindings[-1].area) if self._turns else 1.0
            strength = _usual_force(self) * lever
        return {
            "enableMotor": self.motor_speed is not None,
            "motorSpeed": self.motor_speed or 0.0,
            "maxMotorTorque" if self._turns else "maxMotorForce": strength,
        }

    def _fields(self) -> dict[str, Any]:
        fields = self._motor_fields() | {
            "enableSpring": self.frequency > 0,
            "hertz": self.frequency,
            "dampingRatio": self.damping,
            "enableLimit": self.limits is not None,
        }
        return fields | dict(zip(self._limit_fields, self.limits or (), strict=False))

    def _adjustment(self) -> tuple[object, ...]:
        return "motor", self._key, self._motor_fields()


class DistanceJoint(_Powered):
    """A rod. With a ``frequency`` it is a spring, with ``limits`` a rope, with a motor a winch.

    ``anchor_a`` and ``anchor_b`` are the centres of mass unless given. With no ``b``,
    ``anchor_b`` is the point of the world that ``a`` hangs from.
    """

    _kind = "Distance"
    _limit_fields = ("minLength", "maxLength")

    limits = _limits(_lengths, "The shortest and longest that it gets, in pixels.")
    length = Setting(1.0, checks.size, "all", "At rest, in pixels; at first, as it was made.")

    def __init__(
        self,
        a: Joinable,
        b: Joinable | None = None,
        *,
        anchor_a: Pair | None = None,
        anchor_b: Pair | None = None,
        length: float | None = None,
        limits: Pair | None = None,
        motor_speed: float | None = None,
        motor_strength: float | None = None,
        frequency: float = 0.0,
        damping: float = 0.7,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, collide)
        if b is None and anchor_b is None:
            raise TypeError("A DistanceJoint needs a second body, or anchor_b to hang from.")
        first, second = self._anchor(anchor_a, self._bodies[0]), self._anchor(anchor_b)
        self.length = max((second - first).length, 1.0) if length is None else length
        self._configure(limits, motor_speed, motor_strength, frequency, damping)
        self._attach(*((second, first) if b is None else (first, second)))

    def _fields(self) -> dict[str, Any]:
        # Box2D heeds limits and the motor only in a spring, which may have no stiffness.
        slack = self.frequency > 0 or self.limits is not None or self.motor_speed is not None
        return super()._fields() | {"length": self.length, "enableSpring": slack}

    def _outdate(self, aspect: str) -> None:
        super()._outdate("all")


class RevoluteJoint(_Powered):
    """A hinge at ``anchor``, which is the last body's centre of mass unless given."""

    _kind = "Revolute"
    _turns = True
    _limit_fields = ("lowerAngle", "upperAngle")

    limits = _limits(_angles, "The lowest and highest ``angle``, within ±178.")

    def __init__(
        self,
        a: Joinable,
        b: Joinable | None = None,
        *,
        anchor: Pair | None = None,
        limits: Pair | None = None,
        motor_speed: float | None = None,
        motor_strength: float | None = None,
        frequency: float = 0.0,
        damping: float = 0.7,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, collide)
        self._configure(limits, motor_speed, motor_strength, frequency, damping)
        self._attach(self._anchor(anchor), self._anchor(anchor))

    @property
    def angle(self) -> float:
        """Degrees that the last body has turned on the hinge since it was made."""
        return self._ends[1].degrees - self._ends[0].degrees

    def _reverse_angles(self) -> None:
        # One with no limits may be an axle, which drives the same way whichever way a car faces.
        if self.limits is not None:
            low, high = self.limits
            self.limits, self.motor_speed = (-high, -low), self.motor_speed and -self.motor_speed


class _Sliding(_Powered):
    _has_axis = True

    @property
    def translation(self) -> float:
        """Pixels that the last body has slid along the axis since the joint was made."""
        first, second = self.anchors
        return (second - first).dot(Vec2.from_angle(self._ends[0].degrees))


class PrismaticJoint(_Sliding):
    """A slider along ``axis``, on which the bodies cannot turn: a piston or a lift."""

    _kind = "Prismatic"

    def __init__(
        self,
        a: Joinable,
        b: Joinable | None = None,
        *,
        axis: Pair = (1, 0),
        anchor: Pair | None = None,
        limits: Pair | None = None,
        motor_speed: float | None = None,
        motor_strength: float | None = None,
        frequency: float = 0.0,
        damping: float = 0.7,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, collide)
        self._configure(limits, motor_speed, motor_strength, frequency, damping)
        self._attach(self._anchor(anchor), self._anchor(anchor), _direction(axis))


class WheelJoint(_Sliding):
    """Wheel ``b`` on chassis ``a``: the motor turns it, and it is sprung along ``axis``."""

    _kind = "Wheel"
    _turns = True

    def __init__(
        self,
        a: Joinable,
        b: Joinable | None = None,
        *,
        axis: Pair = (0, 1),
        anchor: Pair | None = None,
        limits: Pair | None = None,
        motor_speed: float | None = None,
        motor_strength: float | None = None,
        frequency: float = 5.0,
        damping: float = 0.7,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, collide)
        self._configure(limits, motor_speed, motor_strength, frequency, damping)
        self._attach(self._anchor(anchor), self._anchor(anchor), _direction(axis))


class WeldJoint(_Sprung):
    """Glues two bodies together as they lie. With a ``frequency`` the weld bends."""

    _kind = "Weld"

    def __init__(
        self,
        a: Joinable,
        b: Joinable | None = None,
        *,
        anchor: Pair | None = None,
        frequency: float = 0.0,
        damping: float = 0.7,
        collide: bool = False,
    ) -> None:
        super().__init__(a, b, collide)
        self.frequency, self.damping = frequency, damping
        self._attach(self._anchor(anchor), self._anchor(anchor))

    def _fields(self) -> dict[str, Any]:
        return {"angularHertz": self.frequency, "angularDampingRatio": self.damping}


class DragJoint(_Sprung):
    """Pulls one point of a body towards ``target``, as a hand would. Walls still stop it."""

    _kind = "Motor"

    target: Setting[Pair] = Setting(Vec2(), checks.point, "target", "A point in world space.")

    def __init__(
        self,
        body: Joinable,
        *,
        anchor: Pair | None = None,
        frequency: float = 8.0,
        damping: float = 1.0,
    ) -> None:
        super().__init__(body, None, collide=False)
        self.frequency, self.damping = frequency, damping
        self.target = self._anchor(anchor)
        self._attach(self._anchor(anchor), self._anchor(anchor))

    def _outdate(self, aspect: str) -> None:
        if self._ends:
            self._ends[0].anchor = Vec2(*self.target)
        super()._outdate(aspect)

    def _fields(self) -> dict[str, Any]:
        force = _usual_force(self)
        return {
            "linearHertz": self.frequency,
            "linearDampingRatio": self.damping,
            "maxSpringForce": 4 * force,
            # A little friction in the grip, so that what is held stops swinging.
            "maxVelocityTorque": force * math.sqrt(self._bindings[0].area) / 200,
        }

    def _adjustment(self) -> tuple[object, ...]:
        return "aim", self._key, *self.target
