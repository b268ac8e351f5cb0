"""The stack of scenes."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Protocol

from bee_web.engine.scene import Scene
from bee_web.errors import UsageError, callback, suggests_keywords, unknown
from bee_web.scene.lifecycle import settle
from bee_web.scene.stage import RUNNING, SUSPENDED

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.engine.engine import Engine

_MOST_CHANGES_AT_ONCE = 1000


class Transition(Protocol):
    """An effect around a change of scene."""

    def begin(self, engine: Engine, change: Callable[[], None]) -> None:
        """Start the effect, and call ``change()`` at the moment for the scene to change."""


class Scenes:
    """``engine.scenes``. A change asked for during a frame is made just before that is drawn."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._stack: list[Scene] = []
        self._makers: dict[str, Callable[[], Scene]] = {}
        self._pending: deque[Callable[[], None]] = deque()
        self._changing = False

    @property
    def current(self) -> Scene | None:
        """The running scene."""
        return self._stack[-1] if self._stack else None

    @property
    def stack(self) -> Sequence[Scene]:
        """The suspended scenes, then the running one."""
        return tuple(self._stack)

    def register(self, name: str, make: Callable[[], Scene]) -> None:
        """Let ``switch`` and ``push`` take ``name``. ``make`` is a class or a function."""
        callback(make, "register")
        self._makers[name] = make

    @suggests_keywords
    def switch(self, scene: Scene | str, *, transition: Transition | None = None) -> None:
        """End the running scene and any beneath it, clear the pause, and start ``scene``."""
        made = self._make(scene)
        self._request(lambda: self._switch(made), transition)

    @suggests_keywords
    def push(
        self, scene: Scene | str, *, overlay: bool = False, transition: Transition | None = None
    ) -> None:
        """Suspend the running scene under ``scene``. With ``overlay`` it is still drawn."""
        made = self._make(scene)
        self._request(lambda: self._push(made, overlay), transition)

    @suggests_keywords
    def pop(self, *, transition: Transition | None = None) -> None:
        """End the running scene, and resume the one beneath it."""
        leaving = self.current
        if leaving is None and not self._pending:
            raise UsageError("There is no scene to pop.")
        # Two requests to close one menu must not close the level beneath it too.
        after_others = bool(self._pending) and self._pending[-1].__name__ != "pop_once"

        def pop_once() -> None:
            if self._stack and (after_others or self.current is leaving):
                self._pop()

        self._request(pop_once, transition)

    def _make(self, scene: Scene | str) -> Scene:
        if isinstance(scene, str):
            if scene not in self._makers:
                raise ValueError(unknown("scene", scene, self._makers))
            scene = self._makers[scene]()
        if not isinstance(scene, Scene):
            hint = f" Call it: {scene.__name__}()." if isinstance(scene, type) else ""
            raise TypeError(f"Expected a scene or a scene's name, not {scene!r}.{hint}")
        return scene

    def _request(self, change: Callable[[], None], transition: Transition | None) -> None:
        if transition is not None:
            transition.begin(self._engine, lambda: self._request(change, None))
            return
        self._pending.append(change)
        if not self._engine._in_frame:
            self._apply_pending()

    def _apply_pending(self) -> None:
        if self._changing:
            return
        self._changing = True
        try:
            for _ in range(_MOST_CHANGES_AT_ONCE):
                if not self._pending:
                    return
                self._pending.popleft()()
            self._pending.clear()
            raise UsageError("Scenes keep changing without end: does an on_enter always switch?")
        finally:
            self._changing = False

    def _switch(self, scene: Scene) -> None:
        while self._stack:
            self._end_top()
        self._engine.paused = False
        self._start(scene)

    def _push(self, scene: Scene, overlay: bool) -> None:
        if scene in self._stack:
            raise UsageError(f"That {type(scene).__name__} is on the stack already.")
        if self._stack:
            self._stack[-1].on_suspend()
            self._set_priority(self._stack[-1], SUSPENDED)
        scene._overlay = overlay
        self._start(scene)

    def _pop(self) -> None:
        self._end_top()
        if self._stack:
            self._set_priority(self._stack[-1], RUNNING)
            self._stack[-1].on_resume()

    def _start(self, scene: Scene) -> None:
        self._stack.append(scene)
        scene._stage.priority = RUNNING
        self._engine._stack_changed()
        scene._open(self._engine)
        scene.on_enter()

    def _end_top(self) -> None:
        scene = self._stack[-1]
        try:
            scene.on_exit()
        finally:
            try:
                scene._close()
            finally:
                self._stack.pop()
                self._engine._stack_changed()

    def _set_priority(self, scene: Scene, priority: int) -> None:
        """An entity that the engine also lists goes on running while its scene is suspended."""
        stage = scene._stage
        stage.priority = priority
        settle([entity for entity in self._engine._stage.listed if entity in stage.listed])

    def _shown_beneath(self) -> list[Scene]:
        """The suspended scenes that overlays leave in sight, bottom first."""
        lowest = len(self._stack) - 1
        while lowest > 0 and self._stack[lowest]._overlay:
            lowest -= 1
        return self._stack[lowest:-1]
