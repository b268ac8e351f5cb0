"""The actions that change something."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Unpack

from bee_web.actions.action import Action, Options
from bee_web.actions.changing import add_track
from bee_web.actions.easing import BuiltInEasing, easing
from bee_web.actions.tables import (
    ADD,
    AT_END,
    CHANGE,
    MULTIPLY,
    OWN_EASING,
    TO,
    TO_ANYTHING,
    TURN_TO,
    WAIT,
    actions,
    nodes,
    tracks,
)
from bee_web.actions.tracks import NumberTrack, PanTrack, RelativeTrack, attribute_number, track_to
from bee_web.errors import LARGEST, callback, fraction, non_negative, number, unknown
from bee_web.geometry.vector import number_or_pair, pair
from bee_web.render.view.camera import Camera
from bee_web.scene.entity import Entity

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.actions.easing import Easing
    from bee_web.actions.running import RunningAction
    from bee_web.actions.tracks import Track
    from bee_web.geometry.vector import Pair

# Stands for a required keyword, so that a misspelt one is reported as that, not as missing.
_NEEDED: Any = object()

Change = tuple[str, int, float]
"""An attribute's name, the mode of its track, and the goal, distance or factor."""


class Eased(Action):
    """An action that lasts ``duration`` seconds. ``ease`` is an easing's name, or a function."""

    _changes: tuple[Change, ...] = ()

    def __init__(self, duration: float, ease: str | Easing, options: Options) -> None:
        super().__init__(non_negative(duration, "duration"), options)
        function = easing(ease)
        self._ease = function.number if type(function) is BuiltInEasing else OWN_EASING
        self._own_ease = function if self._ease == OWN_EASING else None

    if not TYPE_CHECKING:

        def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
            if len(arguments) > 1 and cls.__init__.__module__.startswith("bee_web."):
                named = ", ".join(f"{name}=..." for name in cls._keywords or ("ease",))
                raise TypeError(f"Name what follows the duration: {cls.__name__}(1, {named}).")
            return object.__new__(cls)

    def _given(self, value: Any, name: str) -> Any:
        if value is _NEEDED:
            raise TypeError(f"{type(self).__name__} needs {name}=...")
        return value

    def _build(self, run: RunningAction, parent: int) -> int:
        step = run._add_node(self, parent, CHANGE, self._duration, self._ease, self._calls)
        channels, free = run._performer.channels, tracks.free_rows
        for name, mode, given in self._changes[::-1]:
            row = free.pop() if free else tracks.take_free_row(free)
            run._track_rows.append(row)
            in_store = name in channels and self._own_ease is None and mode != TO_ANYTHING
            attribute = channels[name] if in_store else attribute_number(name)
            add_track(actions, row, step, attribute, mode, given, in_store)
        return step

    def _prepare(self, run: RunningAction, node: int) -> None:
        super()._prepare(run, node)
        made, row = [], nodes.first_track[node]
        for change in self._changes:
            if not tracks.in_store[row]:
                self._require(run.entity, change[0])
                made.append(self._track(run.entity, row, change))
            row = tracks.next[row]
        if not run._done:  # A game's own getter may have ended it.
            run._interpreted[node] = made
            for track in made:
                track.run, track.ease = run, self._own_ease
                run._performer.add_track(track)

    def _require(self, entity: Entity, name: str) -> None:
        if not hasattr(entity, name):
            # A class also has names that are only there to catch a misspelling.
            cls = type(entity)
            names = set(dir(entity)) - {each for each in dir(cls) if not hasattr(cls, each)}
            known = sorted(each for each in names if not each.startswith("_"))
            message = unknown("attribute", name, [*known, "ease", *Options.__annotations__])
            raise AttributeError(f"{type(self).__name__} of {entity!r}: {message}")

    def _track(self, entity: Entity, row: int, change: Change) -> Track:
        """The object for a track that kernels cannot see to."""
        name, mode, given = change
        if mode < ADD:
            return NumberTrack(entity, name, row, given)
        return RelativeTrack(entity, name, row)


class Delay(Eased):
    """Do nothing for a while."""

    def __init__(
        self, duration: float, *, ease: str | Easing = "linear", **options: Unpack[Options]
    ) -> None:
        super().__init__(duration, ease, options)


class CallFunc(Action):
    """Call ``function()``. It takes no time: an ``async def`` is started, not waited for."""

    def __init__(self, function: Callable[[], object], **options: Unpack[Options]) -> None:
        super().__init__(0.0, options)
        self._calls |= AT_END
        callback(function, "CallFunc")
        self._function = function

    def _build(self, run: RunningAction, parent: int) -> int:
        return run._add_node(self, parent, WAIT, 0.0, 0, self._calls)

    def _complete(self, run: RunningAction, node: int) -> None:
        run.entity._invoke(self._function)
        super()._complete(run, node)


class _Move(Eased):
    _keywords = ("x", "y", "ease")
    _mode: ClassVar[int]

    def __init__(
        self,
        duration: float,
        *,
        x: float | None = None,
        y: float | None = None,
        ease: str | Easing = "linear",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(duration, ease, options)
        if x is None and y is None:
            raise TypeError(f"{type(self).__name__} needs x=..., y=... or both.")
        for axis, value in (("x", x), ("y", y)):
            if value is not None and ((given := number(value, axis)) or self._mode == TO):
                self._changes += ((axis, self._mode, given),)


class MoveTo(_Move):
    """Move to a local position, in pixels. An axis that is left out is left alone."""

    _mode = TO


class MoveBy(_Move):
    """Move by a distance in pixels, on top of any other movement."""

    _mode = ADD

    def _track(self, entity: Entity, row: int, change: Change) -> Track:
        return (PanTrack if isinstance(entity, Camera) else RelativeTrack)(entity, change[0], row)


class _Scale(Eased):
    _keywords = ("scale", "ease")
    _mode: ClassVar[int]

    def __init__(
        self,
        duration: float,
        *,
        scale: float | Pair = _NEEDED,
        ease: str | Easing = "linear",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(duration, ease, options)
        x, y = number_or_pair(self._given(scale, "scale"), "scale")
        self._changes = (("scale_x", self._mode, x), ("scale_y", self._mode, y))


class ScaleTo(_Scale):
    """Scale to a number or a pair."""

    _mode = TO


class ScaleBy(_Scale):
    """Multiply the scale by a number or a pair, on top of any other scaling."""

    _mode = MULTIPLY


class _Rotate(Eased):
    _keywords = ("degrees", "ease")
    _mode: ClassVar[int]

    def __init__(
        self,
        duration: float,
        *,
        degrees: float = _NEEDED,
        ease: str | Easing = "linear",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(duration, ease, options)
        degrees = number(self._given(degrees, "degrees"), "degrees")
        self._changes = (("rotation", self._mode, degrees),)


class RotateTo(_Rotate):
    """Turn to an angle, the short way round."""

    _mode = TURN_TO


class RotateBy(_Rotate):
    """Turn clockwise by an angle, on top of any other turning."""

    _mode = ADD


class FadeTo(Eased):
    """Fade to an ``alpha`` between 0 and 1."""

    _keywords = ("alpha", "ease")

    def __init__(
        self,
        duration: float,
        *,
        alpha: float = _NEEDED,
        ease: str | Easing = "linear",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(duration, ease, options)
        self._changes = (("alpha", TO, fraction(self._given(alpha, "alpha"), "alpha")),)


class FadeIn(FadeTo):
    """Fade from the present ``alpha`` to 1. Give the entity ``alpha=0`` to start unseen."""

    def __init__(
        self, duration: float, *, ease: str | Easing = "linear", **options: Unpack[Options]
    ) -> None:
        super().__init__(duration, alpha=1.0, ease=ease, **options)


class FadeOut(FadeTo):
    """Fade from the present ``alpha`` to 0."""

    def __init__(
        self, duration: float, *, ease: str | Easing = "linear", **options: Unpack[Options]
    ) -> None:
        super().__init__(duration, alpha=0.0, ease=ease, **options)


class Tween(Eased):
    """Take any attributes to new values: numbers, tuples of numbers, or colours."""

    def __init__(
        self,
        duration: float,
        *,
        ease: str | Easing = "linear",
        tag: str | None = None,
        on_complete: Callable[[], object] | None = None,
        on_progress: Callable[[float], object] | None = None,
        **attributes: Any,
    ) -> None:
        super().__init__(
            duration, ease, {"tag": tag, "on_complete": on_complete, "on_progress": on_progress}
        )
        if not attributes:
            raise TypeError("Tween needs an attribute to change, as in Tween(1, width=200).")
        self._as_given = dict(attributes)
        # By their parts, so that other actions on the same parts are noticed.
        if "position" in attributes:
            attributes["x"], attributes["y"] = pair(attributes.pop("position"), "position")
        if "scale" in attributes:
            scale = number_or_pair(attributes.pop("scale"), "scale")
            attributes["scale_x"], attributes["scale_y"] = scale
        changes: list[Change] = [
            (axis, TO, number(attributes.pop(axis), axis)) for axis in "xy" if axis in attributes
        ]
        self._attributes = attributes
        self._changes = (*changes, *_changes_to(attributes))

    def _build(self, run: RunningAction, parent: int) -> int:
        is_split = "position" in self._as_given or "scale" in self._as_given
        if not is_split or isinstance(run.entity, Entity | Camera):
            return super()._build(run, parent)
        # An effect's `position` or `scale` has no parts.
        whole = object.__new__(Tween)
        vars(whole).update(vars(self))
        whole._attributes, whole._changes = self._as_given, _changes_to(self._as_given)
        return Eased._build(whole, run, parent)

    def _track(self, entity: Entity, row: int, change: Change) -> Track:
        name = change[0]
        if name not in self._attributes:
            return super()._track(entity, row, change)
        return track_to(entity, name, row, self._attributes[name])


def _changes_to(goals: dict[str, Any]) -> tuple[Change, ...]:
    return tuple(
        (name, TO, goal)
        if isinstance(goal, (int, float)) and abs(goal) <= LARGEST
        else (name, TO_ANYTHING, 0.0)
        for name, goal in goals.items()
    )
