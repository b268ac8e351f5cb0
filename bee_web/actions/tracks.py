"""The tracks that Python shows, one at a time.

Kernels see to a track whose value is in the store and whose easing is a built-in one. Any other
has an object beside its row while its step lasts.
"""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from bee_web.actions.changing import step_relative
from bee_web.actions.tables import actions, tracks
from bee_web.errors import number
from bee_web.render.color import css
from bee_web.scene.entity import Entity
from bee_web.store.motion import CHANNELS

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from bee_web.actions.easing import Easing
    from bee_web.actions.running import RunningAction

_COLORS = frozenset(("color", "tint", "outline", "shadow"))
"""The attributes whose tuples are colours, unless they are a shader's vectors."""
_attribute_numbers = {name: channel for channel, name in enumerate(CHANNELS)}


def attribute_number(name: str) -> int:
    """The number by which kernels tell that two tracks change the same attribute."""
    return _attribute_numbers.setdefault(name, len(_attribute_numbers))


@lru_cache(maxsize=256)
def channels_of(cls: type) -> dict[str, int]:
    """The properties that a class has left as they are, so that a kernel may stand in for them."""
    return {
        name: channel
        for channel, name in enumerate(CHANNELS)
        if _declared(cls, name) is _declared(Entity, name)
    }


def _declared(cls: type, name: str) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)


def value_of(entity: Entity, name: str) -> Any:
    """The value to animate. A swarm's ``x`` reads as its members', but actions move the swarm."""
    value = getattr(entity, name)
    if isinstance(value, array) and hasattr(Entity, name):
        return getattr(Entity, name).fget(entity)
    return value


class Track:
    """One value of one entity on its way."""

    __slots__ = ("ease", "entity", "name", "row", "run")

    ease: Easing | None
    """A game's own easing. Kernels apply a built-in one."""
    entity: Entity
    name: str
    row: int
    run: RunningAction
    """Its rows are not used again while this lasts."""

    def show(self, way: float) -> None:
        """Write the value for a fraction of the way."""
        raise NotImplementedError

    def finish(self) -> None:
        """Write the exact end value."""
        self.show(1.0)


def show_tracks(shown: Iterable[Track]) -> None:
    """Write the values to which ``advance_tracks`` has brought these."""
    live, is_behind, ways = tracks.live, tracks.is_behind, tracks.way
    for track in tuple(shown):
        row = track.row
        if is_behind[row] and live[row]:
            way, is_behind[row] = ways[row], 0
            if track.ease is not None:
                way = track.ease(way)
                if not live[row]:  # The easing has ended it.
                    continue
            track.show(way)


class AbsoluteTrack(Track):
    """Takes an attribute to a goal."""

    __slots__ = ("goal", "shown")

    def __init__(self, entity: Entity, name: str, row: int, goal: Any) -> None:
        self.entity, self.name, self.row, self.goal = entity, name, row, goal
        self.shown = 0.0
        """The last fraction of the way that the attribute accepted."""

    def show(self, way: float) -> None:
        """Write the value for a fraction of the way."""
        try:
            setattr(self.entity, self.name, self._between(way))
        except ValueError:
            if 0.0 <= way <= 1.0:
                raise
            # The easing overshot the attribute's range. Wait as far out as is known to be in it.
            way = max(1.0, self.shown) if way > 1.0 else min(0.0, self.shown)
            setattr(self.entity, self.name, self._end() if way == 1.0 else self._between(way))
        self.shown = way

    def finish(self) -> None:
        """Write the exact end value."""
        setattr(self.entity, self.name, self._end())

    def _between(self, way: float) -> Any:
        raise NotImplementedError

    def _end(self) -> Any:
        return self.goal


class NumberTrack(AbsoluteTrack):
    """Takes a number to a goal."""

    __slots__ = ()

    def __init__(self, entity: Entity, name: str, row: int, goal: Any) -> None:
        AbsoluteTrack.__init__(self, entity, name, row, goal)
        tracks.base[row], tracks.given[row] = value_of(entity, name), goal

    def _between(self, way: float) -> float:
        return tracks.base[self.row] + tracks.distance[self.row] * way

    def _end(self) -> Any:
        """A goal that nothing has shifted is written as it was given, so an int stays one."""
        shifted = tracks.goal[self.row]
        return self.goal if shifted == float(self.goal) else shifted


class TupleTrack(AbsoluteTrack):
    """Takes a tuple of numbers to a goal. A ``Vec2``, other named tuple or list stays one."""

    __slots__ = ("distance", "origin", "remake")

    def __init__(self, entity: Entity, name: str, row: int, goal: Any) -> None:
        super().__init__(entity, name, row, goal)
        written = getattr(entity, name)
        self.remake: Callable[[Any], Any] = (
            list if isinstance(written, list) else getattr(written, "_make", tuple)
        )
        self.origin, end = self._numbers(written), self._numbers(goal)
        if len(self.origin) != len(end):
            raise ValueError(f"Cannot tween {name} from {written!r} to {goal!r}.")
        self.distance = [last - first for first, last in zip(self.origin, end, strict=True)]

    def _numbers(self, value: Any) -> Sequence[float]:
        return [number(part, self.name) for part in value]

    def _between(self, way: float) -> Any:
        return self.remake(
            [part + far * way for part, far in zip(self.origin, self.distance, strict=True)]
        )

    def _end(self) -> Any:
        return self.goal if self.remake is tuple else self.remake(self.goal)


class ColorTrack(TupleTrack):
    """Takes a colour to a goal. A tint of None is white."""

    __slots__ = ()

    def _numbers(self, value: Any) -> Sequence[float]:
        from bee_web.render.color_channels import channels

        return channels("white" if value is None else value, self.name)

    def _between(self, way: float) -> Any:
        return css([min(255.0, max(0.0, part)) for part in super()._between(way)])

    def _end(self) -> Any:
        return self.goal


def track_to(entity: Entity, name: str, row: int, goal: Any) -> Track:
    """The track that takes any attribute to ``goal``."""
    origin = value_of(entity, name)
    if isinstance(origin, (int, float)) and not isinstance(origin, bool):
        number(goal, name)
        return NumberTrack(entity, name, row, goal)
    is_color = name in _COLORS and name not in getattr(entity, "_uniforms", ())
    if not is_color and all(isinstance(end, tuple | list) for end in (origin, goal)):
        return TupleTrack(entity, name, row, goal)
    if name == "tint" or all(isinstance(end, str | tuple | list) for end in (origin, goal)):
        return ColorTrack(entity, name, row, goal)
    raise TypeError(f"Cannot tween {name} from {origin!r:.60} to {goal!r:.60}.")


class RelativeTrack(Track):
    """Adds to a number or multiplies it, whatever else changes it meanwhile."""

    __slots__ = ()

    def __init__(self, entity: Entity, name: str, row: int) -> None:
        self.entity, self.name, self.row = entity, name, row
        tracks.base[row], tracks.written[row] = value_of(entity, name), self._read()

    def _read(self) -> Any:
        """The value in which a change made by something else shows."""
        return value_of(self.entity, self.name)

    def show(self, way: float) -> None:
        """Write the value for a fraction of the way."""
        value = step_relative(actions, self.run._performer.row, self.row, way, self._read())
        setattr(self.entity, self.name, float(value))
        if tracks.live[self.row]:
            # Read back, so that a setter's clamping or rounding is not taken for such a change.
            tracks.written[self.row] = self._read()


class PanTrack(RelativeTrack):
    """Adds to where a camera was sent, so that brushing its bounds takes nothing off the move."""

    __slots__ = ()

    def _read(self) -> Any:
        return getattr(self.entity._unbounded_position, self.name)  # type: ignore[attr-defined]
