"""The half of the kit that runs beside the game. A browser is sent this file's text."""

from __future__ import annotations

import ast
import json
import sys
import time
from typing import TYPE_CHECKING, Any, cast

from bee_web.errors import UsageError, unknown
from bee_web.geometry.vector import Vec2, pair
from bee_web.host.script import refuse_to_sleep
from bee_web.saves import stored_saves
from bee_web.scene.entity import Entity
from bee_web.scene.mixins.pointer import PRESS_HOOKS
from bee_web.testing.web import Web

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from bee_web.engine import Engine
    from bee_web.host import Event

_ABSENT = object()
_RICH_TEXT = "bee_web.render.rich_text.view"
"""Named and not imported, since a page has it only if the game uses it."""
_own_rotation = cast("property", Entity.rotation).__get__


class Probe:
    """Drives and reads the game on ``host``. Tuples are returned, since they cross whole.

    It is made before ``main.py`` runs, which may already call a server.
    """

    def __init__(self, host: Any) -> None:
        self.host = host
        self.web = Web(host)
        self.main = sys.modules["__main__"]
        self.has_arrived: Callable[[str], bool] = host.is_loaded
        self._down: set[str] = set()
        self._unheard: set[str] = set()
        """The deferred files whose arrival a replay has yet to reach."""

    @property
    def engine(self) -> Engine:
        engine: Engine = self.host.game
        return engine

    def step(self, frames: int, dt: float) -> None:
        __tracebackhide__ = True
        while frames and self._unheard:  # The test plays on from the middle of a replay.
            self.host.fetch(self._unheard.pop())
        self._step(frames, dt)

    def hold_back(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Fetch the files that a replay will need, and hide each until its frame. Returns them."""
        host = self.host
        self._unheard = {name for name in names if name in host.file_names()}
        for name in self._unheard:
            host.fetch(name)
        host.is_loaded = lambda name: name not in self._unheard and self.has_arrived(name)
        return tuple(self._unheard)

    def _step(self, frames: int, dt: float) -> None:
        __tracebackhide__ = True
        sleep, time.sleep = time.sleep, refuse_to_sleep
        try:
            self.engine.step(frames, dt=dt)
        finally:
            time.sleep = sleep

    def replay(self, frames: str) -> None:
        """Run recorded frames. What the host queues meanwhile is in the recording already."""
        __tracebackhide__ = True
        engine, poll = self.engine, self.host.poll_events
        # The window stays the test's own, whatever size the player's was.
        window = {"width": engine.width, "height": engine.height, "ratio": 1}
        try:
            for dt, recorded in json.loads(frames):
                events = [event for event in poll() if event["type"] == "resize"]
                events += [e | window if e["type"] == "resize" else e for e in recorded]
                self.host.poll_events = events.copy
                self._unheard -= arrivals_among(recorded)
                self._step(1, dt)
        finally:
            self.host.poll_events = poll

    def evaluate(self, code: str) -> Any:
        __tracebackhide__ = True
        module, namespace = ast.parse(code, "<evaluate>"), vars(self.main)
        last = module.body[-1] if module.body else None
        if isinstance(last, ast.Expr):
            module.body.pop()
        exec(compile(module, "<evaluate>", "exec", dont_inherit=True), namespace)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), "<evaluate>", "eval"), namespace)
        return None

    def set_keys(self, names: tuple[str, ...], down: bool) -> None:
        for code in [self.engine.input._look_up(name)[0] for name in names]:
            (self._down.add if down else self._down.discard)(code)
            shift = not self._down.isdisjoint(("shift_left", "shift_right"))
            self.host.post(
                {"type": "key", "code": code, "down": down, "repeat": False, "shift": shift}
            )

    def find_all(self, what: object, tag: str | None, wanted: dict[str, Any]) -> tuple[Entity, ...]:
        found = self.engine.find_all(tag=tag)
        if isinstance(what, type):
            found = [entity for entity in found if isinstance(entity, what)]
        elif isinstance(what, str):
            named = [entity for entity in found if entity.name == what]
            found = named or [entity for entity in found if what in _class_names(entity)]
        elif what is not None:
            raise TypeError(f"Expected a name or a class, not {what!r}.")
        return tuple(
            entity
            for entity in found
            if all(getattr(entity, name, _ABSENT) == value for name, value in wanted.items())
        )

    def find(self, what: object, tag: str | None, wanted: dict[str, Any]) -> Entity:
        __tracebackhide__ = True
        if found := self.find_all(what, tag, wanted):
            return found[0]
        everything = self.engine.find_all()
        if isinstance(what, str) and not self.find_all(what, None, {}):
            names = {name for entity in everything for name in (entity.name, *_class_names(entity))}
            raise LookupError(unknown("entity", what, sorted(filter(None, names))))
        if tag is not None and not self.find_all(None, tag, {}):
            tags = {each for entity in everything for each in entity.tags}
            raise LookupError(unknown("tag", tag, sorted(tags)))
        terms = {**wanted, **({} if tag is None else {"tag": tag})}
        kind = "entity" if what is None else getattr(what, "__name__", what)
        described = "".join(f", {name}={value!r}" for name, value in terms.items())
        raise LookupError(f"There is no {kind}{described and ' with' + described[1:]} in the game.")

    def point_of(self, target: Any, to_press: bool) -> Vec2:
        __tracebackhide__ = True
        if isinstance(target, str):
            target = self._named(target)
        if not isinstance(target, Entity):
            return pair(target, "target")
        takes_press = to_press and not target._hooks.isdisjoint(PRESS_HOOKS)
        if takes_press or getattr(target, "_focusable", False):
            return self.engine.ui.point_on(target)
        point = self._middle_of(target)
        if point is None:
            raise UsageError(f"{target!r} is hidden or off the screen: nobody could point at it.")
        return point

    def on_screen(self, world_point: Any) -> Vec2:
        __tracebackhide__ = True
        engine, point = self.engine, pair(world_point, "world_point")
        renderer, stage = engine.layers.renderer(engine), engine._running_stages[0]
        for camera in renderer.cameras_of(stage):
            x, y = seen = camera.world_to_screen(*point)
            in_view = 0 <= x < engine.width and 0 <= y < engine.height
            if in_view and renderer.camera_at(stage, x, y) is camera:
                return seen
        raise UsageError(f"No camera shows the world point {point}: nobody could point at it.")

    def type_text(self, text: str) -> None:
        __tracebackhide__ = True
        from bee_web.ui import TextInput

        field = self.engine.ui.focused
        if not isinstance(field, TextInput):
            raise UsageError("No text field has the focus. Click one first.")
        self.host.post({"type": "ui", "action": "text", "text": field.text + text})

    def scene_name(self) -> str | None:
        scene = self.engine.scenes.current
        return None if scene is None else type(scene).__name__

    def played(self) -> tuple[str, ...]:
        return tuple(self.engine.audio.played) if "audio" in vars(self.engine) else ()

    def saves(self) -> str:
        if "saves" in vars(self.engine):
            self.engine.saves.flush()
        return json.dumps(stored_saves(self.host))

    def drawn(self) -> tuple[Entity, ...]:
        return tuple(self.engine.layers.drawn())

    def texts(self) -> tuple[str, ...]:
        texts = map(_words_of, self.drawn())
        return tuple(text for text in texts if isinstance(text, str) and text)

    def snapshot(self) -> tuple[tuple[str, str | None, float, float, float], ...]:
        return tuple(
            (kind, each.name, round(x, 3), round(y, 3), round(rotation, 3))
            for each in self.engine.find_all()
            for kind, x, y, rotation in _poses_of(each)
        )

    def _named(self, name: str) -> Entity:
        __tracebackhide__ = True
        entities = self.find_all(name, None, {})
        if "ui" in vars(self.engine):
            try:
                widget = self.engine.ui.find(name)
            except LookupError:
                if not entities:
                    raise
            else:
                # Words in another letter case are a worse match than an entity's very name.
                is_exact = name in (widget.name, widget.accessible_name)
                if is_exact or not any(e.name == name and self._middle_of(e) for e in entities):
                    return widget
        return next(filter(self._middle_of, entities), None) or self.find(name, None, {})

    def _middle_of(self, entity: Entity) -> Vec2 | None:
        renderer = self.engine.layers.renderer(self.engine)
        renderer.collect()
        seen = renderer.middle_on_screen(entity)
        return Vec2(*seen[1]) if seen and renderer.covers(entity, *seen[1]) else None


def arrivals_among(events: Iterable[Event]) -> set[str]:
    """The files that these events report as loaded."""
    return {event["name"] for event in events if event["type"] == "asset" and event.get("done")}


def _words_of(entity: Any) -> object:
    # Markup is drawn as runs, which only repeat their text's words.
    if entity._parent is not None and type(entity._parent).__module__ == _RICH_TEXT:
        return None
    return getattr(entity, "plain_text" if hasattr(entity, "plain_text") else "text", None)


def _poses_of(entity: Any) -> Iterator[tuple[str, float, float, float]]:
    kind = type(entity).__name__
    # A swarm's `rotation` is its members' column, so the entity's own is asked for.
    yield kind, entity.world_x, entity.world_y, _own_rotation(entity)
    # Importing swarms would have a page download them for a game that has none.
    swarms = sys.modules.get("bee_web.swarms")
    if swarms is not None and isinstance(entity, swarms.Swarm):
        for i in range(entity.count):
            x, y = entity.to_world(entity.x[i], entity.y[i])
            yield f"{kind}[{i}]", x, y, entity.rotation[i]


def _class_names(entity: Entity) -> list[str]:
    return [kind.__name__ for kind in type(entity).__mro__ if issubclass(kind, Entity)]
