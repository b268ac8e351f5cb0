"""What every joint has: two ends, and a life that follows theirs."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar

from bee_web.errors import UsageError
from bee_web.geometry import matrix
from bee_web.geometry.vector import Pair, Vec2
from bee_web.physics import checks, frames
from bee_web.physics.body import Body
from bee_web.physics.pieces import apply
from bee_web.physics.setting import Setting
from bee_web.physics.world import GROUND
from bee_web.scene.entity import Entity

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.polygons import Point
    from bee_web.physics.binding import Binding
    from bee_web.physics.world import World

__all__ = ["Joinable", "Joint", "body_of"]

Joinable = Body | Entity
"""A body, or an entity that has one."""

_keys = count()
_UNFLIPPED: Point = (1.0, 1.0)


def body_of(end: Joinable) -> Body:
    """The body that a joint was given, if it can be joined."""
    if not isinstance(end, Joinable):
        raise TypeError(f"A joint needs a body, or an entity that has one, not {end!r}.")
    if end.destroyed:
        raise UsageError("A joint cannot hold a destroyed body.")
    body = end if isinstance(end, Body) else end.get_component(Body)
    if body is None:
        raise UsageError(f"{end!r} has no body to join. Give it one with add_component first.")
    body._bound.catch_up()
    return body


class End:
    """A point and a direction on a body, or with no body, in the world."""

    def __init__(self, binding: Binding | None, anchor: Point, degrees: float) -> None:
        self.binding, self.anchor, self._degrees = binding, anchor, degrees
        if binding is not None:
            # Kept as it would be at scale 1, so that it stays on its spot when the body grows.
            a, b, c, d = binding.stretch
            has_size = abs(a * d - b * c) > 1e-4
            inverse = (has_size and matrix.invert((a, b, c, d, 0.0, 0.0))) or matrix.IDENTITY
            self.anchor = matrix.apply(inverse, *frames.within(binding.pose, anchor))
            self._degrees -= binding.pose[2]
        self.turn = 0.0
        """Degrees by which a mirror has turned its direction."""
        self._made_with = self._signs()

    def _signs(self) -> Point:
        a, _, _, d = self.binding.stretch if self.binding else matrix.UPRIGHT
        return -1.0 if a < 0 else 1.0, -1.0 if d < 0 else 1.0

    @property
    def flip(self) -> Point:
        """-1 for each axis along which its body has been mirrored since, and otherwise 1."""
        x, y = self._signs()
        return x * self._made_with[0], y * self._made_with[1]

    def turn_by(self, flip: Point) -> float:
        """The ``turn`` that such a mirror gives it."""
        return (flip[0] * flip[1] - 1.0) * self._degrees + (180.0 if flip[0] < 0 else 0.0)

    @property
    def frame(self) -> tuple[float, float, float, float]:
        """The body's key, then x, y and degrees on it."""
        if self.binding is None:
            return GROUND, *self.anchor, self._degrees
        anchor = apply(self.binding.stretch, self.anchor)
        return self.binding.key, *anchor, self._degrees + self.turn

    @property
    def position(self) -> Vec2:
        """In world space."""
        if self.binding is None:
            return Vec2(*self.anchor)
        self.binding.catch_up()
        return Vec2(*frames.out_of(self.binding.pose, self.frame[1:3]))

    @property
    def degrees(self) -> float:
        """In world space."""
        if self.binding is None:
            return self._degrees
        self.binding.catch_up()
        return self._degrees + self.turn + self.binding.pose[2]


class Joint:
    """Holds body ``b`` to body ``a``, or ``a`` alone to the world, from the moment it is made.

    It ends with either body. Anchors are world points, as the bodies lie when it is made.
    """

    _kind: ClassVar[str]
    """Box2D's name for it."""
    _has_axis: ClassVar[bool] = False
    """An axis is part of the first body, so the joint is mirrored with that one alone."""

    collide = Setting(False, checks.flag, "all", "Whether the two bodies still collide.")

    def __init__(self, a: Joinable, b: Joinable | None, collide: bool) -> None:
        self._key = next(_keys)
        self._destroyed = False
        self._world: World | None = None
        self._ends: tuple[End, ...] = ()
        self._outdated: set[str] = set()
        self._flip = self._other_flip = _UNFLIPPED
        self._carries = False
        """Whether the latest mirror only moves the last body, as a car's does a plain wheel."""
        self._bodies = tuple(map(body_of, (a,) if b is None else (a, b)))
        if b is not None and self._bodies[0] is self._bodies[1]:
            raise ValueError("A joint needs two different bodies, or one alone for the world.")
        self.collide = collide

    def _anchor(self, given: Pair | None, body: Body | None = None) -> Vec2:
        if given is None:
            return (body or self._bodies[-1]).center_of_mass
        return checks.point(given, "anchor")

    def _attach(self, base_anchor: Point, anchor: Point, degrees: float = 0.0) -> None:
        """The last thing that a constructor does, so that a refused joint leaves no trace."""
        base = self._bodies[0]._bound if len(self._bodies) == 2 else None
        self._ends = End(base, base_anchor, degrees), End(self._bodies[-1]._bound, anchor, degrees)
        for binding in self._bindings:
            binding.joints[self] = None
        self._outdate("all")

    @property
    def _bindings(self) -> list[Binding]:
        return [end.binding for end in self._ends if end.binding is not None]

    @property
    def bodies(self) -> Sequence[Body]:
        """The one or two bodies, as they were given."""
        return self._bodies

    @property
    def anchors(self) -> tuple[Vec2, Vec2]:
        """Where its ends are now, in world space: that on ``a`` or the world, then the other."""
        return self._ends[0].position, self._ends[1].position

    @property
    def destroyed(self) -> bool:
        """Whether it, or one of its bodies, has ended."""
        return self._destroyed

    def destroy(self) -> None:
        """Let go. Calling it again does nothing."""
        self._destroyed = True
        self._leave()
        for binding in self._bindings:
            binding.joints.pop(self, None)

    def _check_alive(self) -> None:
        if self._destroyed:
            raise UsageError(f"This {type(self).__name__}, or one of its bodies, was destroyed.")

    def _outdate(self, aspect: str) -> None:
        self._outdated.add(aspect)
        for binding in self._bindings:
            if binding.simulation is not None:
                binding.simulation.outdated_joints[self] = None

    def _follow_mirror(self) -> Point | None:
        """Take on the mirror of its two bodies. Returns the change, if there is one."""
        base, other = self._ends
        if self._destroyed or not all(end.binding and end.binding.world for end in self._ends):
            return None
        is_whole = base.flip == other.flip
        if not (is_whole or self._has_axis):
            return None
        flip = base.flip
        base.turn = base.turn_by(flip)
        other.turn = other.turn_by(flip) if is_whole else base.turn
        self._carries = other.flip == self._other_flip == _UNFLIPPED
        self._other_flip = other.flip
        if flip == self._flip:
            return None
        change, self._flip = (flip[0] * self._flip[0], flip[1] * self._flip[1]), flip
        if change[0] != change[1]:
            self._reverse_angles()
        return change

    def _reverse_angles(self) -> None:
        """What was clockwise is now anticlockwise."""

    def _leave(self) -> None:
        if self._world is not None:
            self._world.tell("unjoin", self._key)
            self._world = None

    def _send(self) -> None:
        outdated, self._outdated = self._outdated, set()
        first, last = self._bindings[0].world, self._bindings[-1].world
        if self._destroyed or first is None or first is not last:
            return
        if self._world is None or "all" in outdated:
            self._leave()
            ends = (end.frame for end in self._ends)
            first.tell("join", self._key, self._kind, *ends, self.collide, self._fields())
            self._world = first
        elif outdated:
            first.tell(*self._adjustment())

    def _fields(self) -> dict[str, Any]:
        """The rest of Box2D's definition, in pixels and degrees."""
        raise NotImplementedError

    def _adjustment(self) -> tuple[object, ...]:
        """The command for a setting that may change on every frame."""
        raise NotImplementedError
