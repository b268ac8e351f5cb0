"""Tracks: the changing values of running actions. Each class advances all of its own at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.errors import number
from bee_web.scene.journal import write_position
from bee_web.scene.poses import mark_moved
from bee_web.scene.spatial import Spatial

if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from bee_web.actions.easing import Easing
    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Journal


class Track:
    """One value of one entity on its way. Times are its timeline's."""

    __slots__ = ("ease", "entity", "holders", "live", "rate", "start")

    start: float
    rate: float
    """One over the duration."""
    ease: Easing
    entity: Entity
    live: bool
    holders: dict[str, Track]
    """The entity's "To" tracks, by the attribute that each one sets."""

    @classmethod
    def run(cls, tracks: Collection[Any], now: float, journal: Journal | None) -> None:
        """Show every track as it is at ``now``."""
        for track in tracks:
            if track.live:
                track.show(track.ease((now - track.start) * track.rate))

    def show(self, way: float) -> None:
        """Write the value for a fraction of the way."""
        raise NotImplementedError

    def finish(self) -> None:
        """Write the exact end value."""
        self.show(1.0)

    def held(self) -> tuple[str, ...]:
        """The attributes that it sets outright."""
        return ()

    def release(self, name: str) -> None:
        """Leave an attribute to a newer track."""

    def shift(self, name: str, add: float, times: float = 1.0) -> None:
        """Move the whole path, because a "By" track changed the same attribute."""


class Blend(Track):
    """Takes a number to a goal."""

    __slots__ = ("distance", "goal", "name", "origin")

    def __init__(self, entity: Entity, name: str, goal: Any) -> None:
        self.entity = entity
        self.name = name
        self.origin = getattr(entity, name)
        self.goal = goal
        self.distance = self._distance()

    def _distance(self) -> Any:
        return self.goal - self.origin

    def show(self, way: float) -> None:
        """Write the value for a fraction of the way."""
        if self.name:
            setattr(self.entity, self.name, self._between(way))

    def _between(self, way: float) -> Any:
        value = self.origin + self.distance * way
        # An easing may overshoot, but these refuse to be negative.
        return 0.0 if value < 0.0 and self.name in _SIZES else value

    def finish(self) -> None:
        """Write the exact end value."""
        if self.name:
            setattr(self.entity, self.name, self.goal)

    def held(self) -> tuple[str, ...]:
        """The attribute, until it is released."""
        return (self.name,) if self.name else ()

    def release(self, name: str) -> None:
        """Write nothing more."""
        self.name = ""

    def shift(self, name: str, add: float, times: float = 1.0) -> None:
        """Move the whole path."""
        self.origin = self.origin * times + add
        self.goal = self.goal * times + add
        self.distance *= times


_SIZES = frozenset(("width", "height", "radius"))


class Turn(Blend):
    """Takes an angle to a goal the short way round; half a turn goes clockwise."""

    __slots__ = ()

    def _distance(self) -> Any:
        return 180.0 - (self.origin - self.goal + 180.0) % 360.0


class Mix(Blend):
    """Takes a tuple of numbers, or a colour, to a goal."""

    __slots__ = ("_is_color",)

    def _distance(self) -> Any:
        ends = (self.origin, self.goal)
        self._is_color = any(isinstance(end, str) or len(end) in (3, 4) for end in ends) and (
            self.name in _COLORS or any(isinstance(end, str) for end in ends)
        )
        origin, goal = (_channels(end, self.name) if self._is_color else end for end in ends)
        if len(origin) != len(goal):
            raise ValueError(f"Cannot tween {self.name} from {self.origin!r} to {self.goal!r}.")
        self.origin = [number(part, self.name) for part in origin]
        return [number(end, self.name) - part for part, end in zip(origin, goal, strict=True)]

    def _between(self, way: float) -> Any:
        parts = [part + far * way for part, far in zip(self.origin, self.distance, strict=True)]
        if self._is_color:
            return tuple([min(255, max(0, round(part))) for part in parts])
        return tuple(parts)


_COLORS = frozenset(("color", "tint", "outline", "fill", "stroke"))


def _channels(color: Any, name: str) -> tuple[float, ...]:
    """Red, green, blue and alpha, from a tuple or from hex digits."""
    if not isinstance(color, str):
        return (*color, 255)[:4]
    digits = color[1:] if len(color) > 5 else "".join(digit * 2 for digit in color[1:])
    if color[:1] != "#" or len(digits) not in (6, 8) or digits.strip("0123456789abcdefABCDEF"):
        raise ValueError(
            f'Cannot tween {name} through {color!r}: write colours as "#rrggbb" or (r, g, b).'
        )
    return (*bytes.fromhex(digits), 255)[:4]


def blend(entity: Entity, name: str, goal: Any) -> Track:
    """The track that takes any attribute to ``goal``."""
    origin = getattr(entity, name)
    if isinstance(origin, str | tuple | list) and isinstance(goal, str | tuple | list):
        return Mix(entity, name, goal)
    if not isinstance(origin, int | float):
        raise TypeError(f"Cannot tween {name} from {origin!r:.60} to {goal!r:.60}.")
    number(goal, name)
    return Blend(entity, name, goal)


class Add(Track):
    """Adds to a number, whatever else changes it meanwhile."""

    __slots__ = ("added", "amount", "base", "name", "written")

    def __init__(self, entity: Entity, name: str, amount: float) -> None:
        self.entity = entity
        self.name = name
        self.amount = amount
        self.added = 0.0
        self.base = self.written = getattr(entity, name)

    def show(self, way: float) -> None:
        """Counted from a base rather than summed, so that left alone it ends exactly."""
        name, added = self.name, self.amount * way
        self.base += getattr(self.entity, name) - self.written
        if name in self.holders:
            self.holders[name].shift(name, added - self.added)
        self.added = added
        self.written = self.base + added
        setattr(self.entity, name, self.written)


class Multiply(Add):
    """Multiplies a number, whatever else changes it meanwhile."""

    __slots__ = ()

    def show(self, way: float) -> None:
        """``added`` is the factor so far, less one."""
        name, before = self.name, 1.0 + self.added
        factor = self.amount if way == 1.0 else 1.0 + (self.amount - 1.0) * way
        value = getattr(self.entity, name)
        if before and value != self.written:
            self.base = value / before
        if before and factor and name in self.holders:
            self.holders[name].shift(name, 0.0, factor / before)
        self.added = factor - 1.0
        self.written = self.base * factor
        setattr(self.entity, name, self.written)


class Progress(Track):
    """Reports the fraction of the time."""

    __slots__ = ("call",)

    def __init__(self, entity: Entity, call: Callable[[float], object]) -> None:
        self.entity = entity
        self.call = call

    @classmethod
    def run(cls, tracks: Collection[Any], now: float, journal: Journal | None) -> None:
        """Report each track's fraction, which starts again with each pass of an endless loop."""
        for track in tracks:
            if track.live:
                track.show(max(0.0, (now - track.start) * track.rate) % 1.0)

    def show(self, way: float) -> None:
        """Make the call."""
        self.entity._invoke(self.call, way)


class Glide(Track):
    """Takes the position to a goal. An axis whose distance is None is left alone."""

    __slots__ = ("dx", "dy", "goal_x", "goal_y", "x", "y")

    def __init__(self, entity: Entity, x: float | None, y: float | None) -> None:
        self.entity = entity
        self.x, self.y = entity._x, entity._y
        self.goal_x, self.goal_y = x or 0.0, y or 0.0
        self.dx = None if x is None else x - self.x
        self.dy = None if y is None else y - self.y

    @classmethod
    def run(cls, tracks: Collection[Any], now: float, journal: Journal | None) -> None:
        """The hot loop. As in ``integrate``, plain entities have their record written here."""
        if journal is None:
            super().run(tracks, now, journal)
            return
        records, strayed = journal.records, journal.strayed
        for track in tracks:
            entity, ease = track.entity, track.ease
            way = ease((now - track.start) * track.rate)
            far = track.dx
            entity._x = x = entity._x if far is None else track.x + far * way
            far = track.dy
            entity._y = y = entity._y if far is None else track.y + far * way
            if not entity._plain:
                mark_moved((entity,))
            elif entity._world is not None:
                entity._world = ()
                write_position(records, entity._pose_at, x, y)
                cell = entity._cell
                if x < cell.left or x > cell.right or y < cell.top or y > cell.bottom:
                    strayed[entity] = None
        if journal.watches:
            journal.tell_watches([track.entity for track in tracks])

    def show(self, way: float) -> None:
        """Write the position for a fraction of the way."""
        if self.dx is not None:
            self.entity.x = self.x + self.dx * way
        if self.dy is not None:
            self.entity.y = self.y + self.dy * way

    def finish(self) -> None:
        """Write the exact goal."""
        if self.dx is not None:
            self.entity.x = self.goal_x
        if self.dy is not None:
            self.entity.y = self.goal_y

    def held(self) -> tuple[str, ...]:
        """The axes that it still moves."""
        if self.dx is None:
            return () if self.dy is None else ("y",)
        return ("x",) if self.dy is None else ("x", "y")

    def release(self, name: str) -> None:
        """Leave an axis alone from now on."""
        setattr(self, f"d{name}", None)

    def shift(self, name: str, add: float, times: float = 1.0) -> None:
        """Move the whole path along an axis."""
        for field in (name, f"goal_{name}"):
            setattr(self, field, getattr(self, field) + add)


def glide(entity: Entity, x: float | None, y: float | None) -> list[Track]:
    """The tracks that take the position to a goal."""
    cls = type(entity)
    if cls.x is Spatial.x and cls.y is Spatial.y and (x is not None or y is not None):
        return [Glide(entity, x, y)]
    return [Blend(entity, axis, goal) for axis, goal in (("x", x), ("y", y)) if goal is not None]


def drift(entity: Entity, x: float, y: float) -> list[Track]:
    """The tracks that add to the position."""
    return [Add(entity, axis, far) for axis, far in (("x", x), ("y", y)) if far]
