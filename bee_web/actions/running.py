"""An action at work on an entity."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.actions.changing import end_track
from bee_web.actions.performer import Performer
from bee_web.actions.stepping import (
    CHECKING,
    COMPLETING,
    MAX_TRACKS,
    NEEDS,
    PREPARING,
    REFUSING,
    add_node,
    begin_node,
    leave_node,
    stop_nodes,
)
from bee_web.actions.tables import Pool, actions, nodes, performers, timelines, tracks
from bee_web.actions.tracks import show_tracks
from bee_web.errors import UsageError
from bee_web.store.columns import store
from bee_web.timing.future import Future
from bee_web.timing.tasks import sleep

if TYPE_CHECKING:
    from collections.abc import Generator

    from bee_web.actions.action import Action
    from bee_web.actions.progress import Progress
    from bee_web.actions.tracks import Track
    from bee_web.scene.entity import Entity


class RunningAction(Future[bool]):
    """What ``run_action`` returns. Awaiting it gives True if it finished, False if stopped."""

    __slots__ = (
        "_interpreted",
        "_parts",
        "_performer",
        "_reporting",
        "_root",
        "_track_rows",
        "action",
        "entity",
    )

    def __init__(self, entity: Entity, action: Action) -> None:
        Future.__init__(self)
        self.entity = entity
        """The entity that it runs on."""
        self.action = action
        """The action that is running."""
        self._root = 0
        self._track_rows: list[int] = []
        # These three are by node.
        self._parts: dict[int, Action] = {}
        self._interpreted: dict[int, list[Track]] = {}
        self._reporting: dict[int, Progress] = {}
        if entity._ended:
            self._done, self._result = True, False
            return
        shared: Any = entity._performer
        performer = self._performer = shared or Performer(entity)
        tag = action._tag
        replaced = None if tag is None else performer.runs.get(tag)
        performer.runs[self if tag is None else tag] = self
        if replaced is not None:
            replaced.stop()
            if self._done:
                return
        try:
            root = self._root = action._build(self, 0)
        except BaseException:
            self.stop()
            raise
        timeline = performer.timeline
        timeline.runs[root] = self
        # A callback that keeps starting instant actions must not hang the frame.
        defers = timeline.moment is not None
        at = performer.present() - performers.offset[performer.row]
        if request := begin_node(store, actions, root, at, False, defers):
            self._serve(request, defers)

    def __del__(self, nodes: Pool = nodes, tracks: Pool = tracks) -> None:
        nodes.retired += self._parts
        tracks.retired += self._track_rows

    def __reduce__(self) -> tuple[Any, ...]:
        """For ``copy`` and ``pickle``. Only one object may own the rows, so a copy has none."""
        if not self._done:
            raise UsageError(f"{self.action!r} cannot be copied while it runs.")
        kept = ("entity", "action", "_done", "_result", "_error", "_late", "_listeners")
        return _without_rows, (), (None, {name: getattr(self, name) for name in kept})

    @property
    def running(self) -> bool:
        """False once it has finished or been stopped."""
        return not self._done

    def stop(self) -> None:
        """Stop it where it is. No ``on_complete`` is called."""
        self.set_result(False)

    def __await__(self) -> Generator[Any, None, bool]:
        if self._done and not self._result:
            # Or `while True: await destroyed.run_action(...)` would hang the frame.
            yield from sleep(0.0)
        return (yield from super().__await__())

    def _settle(self) -> None:
        performer = self._performer
        if self._root:
            stop_nodes(actions, self._root)
            del performer.timeline.runs[self._root]
        while self._interpreted:
            for track in self._interpreted.popitem()[1]:
                performer.remove_track(track)
        while self._reporting:
            self._reporting.popitem()[1].end()
        performer.forget(self)
        Future._settle(self)

    def _add_node(
        self, part: Action, parent: int, kind: int, length: float, ease: int, calls: int
    ) -> int:
        """Give one of its parts a node, which comes before those that ``parent`` has so far."""
        free = nodes.free_rows
        node = free.pop() if free else nodes.take_free_row(free)
        self._parts[node] = part
        add_node(nodes, node, parent, self._performer.row, kind, length, ease, calls)
        return node

    def _serve(self, request: int, defers: bool) -> None:
        """Do what the kernels ask, until every step that has begun is waiting for its end."""
        try:
            while request:
                node, need = request // NEEDS, request % NEEDS
                at = nodes.at[node]
                if need == COMPLETING:
                    if (part := self._parts[node])._calls:
                        part._complete(self, node)
                    if node == self._root:
                        self._succeed(at)
                elif need == PREPARING:
                    self._parts[node]._prepare(self, node)
                elif need == REFUSING:
                    raise UsageError(
                        f"{self.entity!r} has {MAX_TRACKS} values changing at once. If an action "
                        "is run in every frame, give it a tag, so that each replaces the last."
                    )
                else:
                    if need == CHECKING:
                        self._check_values()
                    self._finish_step(node)
                if self._done:
                    return
                if need == PREPARING:
                    request = begin_node(store, actions, node, at, True, defers)
                else:
                    request = leave_node(store, actions, node, at, need == COMPLETING)
        except BaseException:
            self.stop()
            raise

    def _check_values(self) -> None:
        """Let the setters refuse a value that a kernel has found too large."""
        for name in self._performer.channels:
            setattr(self.entity, name, getattr(self.entity, name))

    def _finish_step(self, step: int) -> None:
        """Do for the tracks that Python shows what the kernel has done for the others."""
        performer = self._performer
        own = self._interpreted.get(step, ())
        if len(performer.interpreted) > len(own):
            show_tracks(performer.interpreted)
        for track in own:
            if tracks.live[track.row]:
                track.finish()
            if tracks.live[track.row]:
                end_track(actions, performer.row, track.row)
        for track in self._interpreted.pop(step, ()):
            performer.remove_track(track)

    def _succeed(self, end: float) -> None:
        if not self._done:
            performer = self._performer
            late = timelines.now[performer.timeline.row] - performers.offset[performer.row] - end
            self._late, self._result = late if late > 0.0 else 0.0, True
            self._settle()


def _without_rows() -> RunningAction:
    run = object.__new__(RunningAction)
    run._parts, run._track_rows = {}, []
    return run
