"""What every action has."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypedDict

from bee_web.actions.progress import Progress
from bee_web.actions.running import RunningAction
from bee_web.actions.tables import AT_BEGINNING, AT_END
from bee_web.errors import callback, unknown

if TYPE_CHECKING:
    from collections.abc import Mapping

    from bee_web.scene.entity import Entity


class Options(TypedDict, total=False):
    """The keywords that every action takes."""

    tag: str | None
    on_complete: Callable[[], object] | None
    on_progress: Callable[[float], object] | None


class Action:
    """A reusable description of a change: one object may run on many entities at once.

    ``tag`` names it on its entity, where it replaces a running action with the same tag.
    ``on_complete()`` is called when it ends, unless it was stopped. ``on_progress(fraction)`` is
    called every frame with the part of its time that has passed, and last with 1.
    """

    _keywords: ClassVar[tuple[str, ...]] = ()
    _depth = 1
    _steps = 1
    _calls = 0
    """When its node needs Python."""
    _tag: str | None = None
    _on_complete: Callable[[], object] | None = None
    _on_progress: Callable[[float], object] | None = None

    def __init__(self, duration: float, options: Mapping[str, Any]) -> None:
        self._duration = duration
        if options:
            self._take(options)

    def _take(self, options: Mapping[str, Any]) -> None:
        for name, value in options.items():
            if name not in Options.__optional_keys__:
                known = (*self._keywords, *Options.__annotations__)
                raise TypeError(f"{type(self).__name__}: {unknown('keyword', name, known)}")
            if value is not None and name != "tag":
                callback(value, name, ("progress",) if name == "on_progress" else ())
        self._tag = options.get("tag")
        self._on_complete = options.get("on_complete")
        self._on_progress = options.get("on_progress")
        self._calls = 0 if self._on_complete is None else AT_END
        if self._on_progress is not None:
            self._calls = AT_BEGINNING | AT_END
        if self._tag is not None and not isinstance(self._tag, str):
            raise TypeError(f"A tag must be a string, not {self._tag!r}.")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._duration:g} s>"

    @property
    def duration(self) -> float:
        """Seconds from start to end; ``inf`` for a loop without end."""
        return self._duration

    @property
    def tag(self) -> str | None:
        """The name to stop or replace it by."""
        return self._tag

    def _run_on(self, entity: Entity) -> RunningAction:
        return RunningAction(entity, self)

    def _build(self, run: RunningAction, parent: int) -> int:
        """Give a run the node for this action, with its parts and tracks, and return it."""
        raise NotImplementedError

    def _prepare(self, run: RunningAction, node: int) -> None:
        """Its node is about to begin, and has AT_BEGINNING among its calls."""
        if self._on_progress is not None:
            run._reporting[node] = Progress(run._performer, node, self._on_progress, self._period())

    def _complete(self, run: RunningAction, node: int) -> None:
        """Its node has ended, and has AT_END among its calls."""
        if self._on_progress is not None and not run._done:
            run._reporting.pop(node).end()
            run.entity._invoke(self._on_progress, 1.0)
        if self._on_complete is not None and not run._done:
            run.entity._invoke(self._on_complete)

    def _period(self) -> float:
        """The seconds in which ``on_progress`` goes from 0 to 1."""
        return self._duration
