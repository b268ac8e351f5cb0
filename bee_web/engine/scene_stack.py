"""The stack of scenes."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from bee_web.engine.scene import Scene
from bee_web.errors import UsageError, callback, first_of, suggests_keywords, unknown
from bee_web.scene.lifecycle import sync_subtrees
from bee_web.scene.stage import RUNNING, SUSPENDED

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.engine.engine import Engine
    from bee_web.scene.stage import Stage

_MOST_CHANGES_AT_ONCE = 1000


class Transition(Protocol):
    """An effect around a change of scene."""

    def begin(self, engine: Engine, change: Callable[[], None]) -> None:
        """Start the effect, and call ``change()`` at the moment for the scene to change."""


class _Change(NamedTuple):
    """A request to change the stack."""

    kind: Literal["switch", "push", "pop"]
    frame: int
    """The frame in which it was made."""
    scene: Scene | None = None
    overlay: bool = False

    def repeats(self, earlier: _Change) -> bool:
        """Whether this asks for the same again, as an ``update`` does in every frame."""
        if self.kind == "pop":
            return earlier.kind == "pop" and earlier.frame != self.frame
        return self.kind == earlier.kind and type(self.scene) is type(earlier.scene)


class _Waiting:
    """The changes that a transition will make, all at one moment."""

    def __init__(self, first: _Change, leaving: Stage) -> None:
        self.changes = [first]
        self.leaving = leaving
        """What was running as the transition began. If that ends first, nothing is changed."""
        self.due = False
        """Whether that moment has come, so that only the end of the frame is awaited."""

    def join(self, change: _Change) -> None:
        """Take a further request. After a switch, only another switch means anything."""
        if change.kind == "switch":
            self.changes = [change]
        elif not any(each.kind == "switch" or change.repeats(each) for each in self.changes):
            self.changes.append(change)


class Scenes:
    """``engine.scenes``. A change asked for during a frame is made just before that is drawn."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._stack: list[Scene] = []
        self._makers: dict[str, Callable[[], Scene]] = {}
        self._pending: deque[Callable[[], None]] = deque()
        self._waiting: _Waiting | None = None
        self._changing = False
        self._first_was_pushed = False
        """Whether the lowest scene covers the game with no scene, or was switched to."""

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
        self._request(_Change("switch", self._engine.frame, self._make(scene)), transition)

    @suggests_keywords
    def push(
        self, scene: Scene | str, *, overlay: bool = False, transition: Transition | None = None
    ) -> None:
        """Suspend the running scene under ``scene``. With ``overlay`` it is still drawn."""
        self._request(_Change("push", self._engine.frame, self._make(scene), overlay), transition)

    @suggests_keywords
    def pop(self, *, transition: Transition | None = None) -> None:
        """End the running scene, and resume the one beneath it."""
        if not self._stack and not self._pending:
            raise UsageError("There is no scene to pop.")
        self._request(_Change("pop", self._engine.frame), transition)

    def _make(self, scene: Scene | str) -> Scene:
        if isinstance(scene, str):
            if scene not in self._makers:
                raise ValueError(unknown("scene", scene, self._makers))
            scene = self._makers[scene]()
        if not isinstance(scene, Scene):
            hint = f" Call it: {scene.__name__}()." if isinstance(scene, type) else ""
            raise TypeError(f"Expected a scene or a scene's name, not {scene!r}.{hint}")
        if scene not in self._stack:
            scene._refuse_if_emptied()
        return scene

    def _request(self, change: _Change, transition: Transition | None) -> None:
        if transition is None:
            self._enqueue(lambda: self._apply(change))
        elif self._pending and not (self._waiting and self._waiting.due):
            # Only once the changes before it are made is it known which scene it leaves.
            self._enqueue(lambda: self._begin(change, transition))
        else:
            self._begin(change, transition)

    def _enqueue(self, step: Callable[[], None]) -> None:
        self._pending.append(step)
        if not self._engine._in_frame:
            self._apply_pending()

    def _begin(self, change: _Change, transition: Transition) -> None:
        if self._waiting is not None and self._waiting.leaving.is_open:
            self._waiting.join(change)
            return
        waiting = self._waiting = _Waiting(change, self._engine._running_stages[0])

        def on_time() -> None:
            waiting.due = True
            self._enqueue(lambda: self._apply_waiting(waiting))

        try:
            transition.begin(self._engine, on_time)
        except BaseException:
            self._waiting = None
            raise

    def _apply_waiting(self, waiting: _Waiting) -> None:
        if waiting is not self._waiting:
            return
        self._waiting = None
        covered = self._engine._running_stages[0] is not waiting.leaving
        for change in waiting.changes if waiting.leaving.is_open else ():
            # A pop must not close a scene that was pushed while the transition ran.
            if not (covered and change.kind == "pop"):
                self._apply(change)

    def _apply(self, change: _Change) -> None:
        if change.scene is None:
            self._pop()
        elif change.kind == "push":
            self._push(change.scene, change.overlay)
        else:
            self._switch(change.scene)

    def _apply_pending(self) -> None:
        if self._changing or not self._pending:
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
        scene._refuse_if_emptied()
        _do_all(*[self._end_top] * len(self._stack), lambda: self._start_afresh(scene))

    def _start_afresh(self, scene: Scene) -> None:
        self._engine.paused = scene._overlay = self._first_was_pushed = False
        self._start(scene)

    def _push(self, scene: Scene, overlay: bool) -> None:
        if scene in self._stack:
            raise UsageError(f"That {type(scene).__name__} is on the stack already.")
        scene._refuse_if_emptied()
        scene._overlay = overlay
        self._first_was_pushed |= not self._stack
        _do_all(self._suspend_top, lambda: self._start(scene))

    def _pop(self) -> None:
        if not self._stack:
            raise UsageError("There is no scene to pop.")
        _do_all(self._end_top, self._resume_top)

    def _suspend_top(self) -> None:
        if (top := self.current) is not None:
            _do_all(top.on_suspend, lambda: self._set_priority(top, SUSPENDED))

    def _resume_top(self) -> None:
        if (top := self.current) is not None:
            _do_all(lambda: self._set_priority(top, RUNNING), top.on_resume)

    def _start(self, scene: Scene) -> None:
        self._stack.append(scene)
        scene._stage.priority = RUNNING
        self._engine._stack_changed()
        _do_all(lambda: scene._open(self._engine), scene.on_enter)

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
        sync_subtrees([entity for entity in self._engine._stage.listed if entity in stage.listed])

    def _is_covered(self, stage: Stage | None) -> bool:
        """Whether a scene's stage, or the engine's own, waits under a pushed scene."""
        if stage is self._engine._stage:
            return bool(self._stack) and self._first_was_pushed
        return any(scene._stage is stage for scene in self._stack[:-1])

    def _shown_beneath(self) -> list[Scene | None]:
        """The suspended scenes that overlays leave in sight, bottom first.

        None stands for the game as it was with no scene, which is beneath the whole stack.
        """
        stack = [None, *self._stack]
        lowest = len(self._stack)
        while (scene := stack[lowest]) is not None and scene._overlay:
            lowest -= 1
        return stack[lowest:-1]


def _do_all(*steps: Callable[[], object]) -> None:
    """A hook that raises must not leave a change half made, so its error waits for the rest."""
    failure = None
    for step in steps:
        try:
            step()
        except Exception as error:
            failure = first_of(failure, error)
    if failure is not None:
        raise failure
