"""One entity's running actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.actions.stepping import add_performer, move_performer, shift_node
from bee_web.actions.tables import Pool, actions, nodes, performers, timelines
from bee_web.actions.timeline import Timeline
from bee_web.actions.tracks import channels_of
from bee_web.timing.tasks import resumed

if TYPE_CHECKING:
    from bee_web.actions.running import RunningAction
    from bee_web.actions.tracks import Track
    from bee_web.scene.entity import Entity
    from bee_web.timing.clock import Clock


class Performer:
    """It exists while the entity has any running action, and follows the entity's clock."""

    __slots__ = ("_clock", "channels", "entity", "interpreted", "row", "runs", "timeline")

    def __init__(self, entity: Entity) -> None:
        row = self.row = performers.take_free_row(performers.free_rows)
        self.entity = entity
        cls: type = type(entity)
        self.channels = channels_of(cls)
        self.runs: dict[RunningAction | str, RunningAction] = {}
        """By tag, where there is one."""
        self.interpreted: dict[Track, None] = {}
        self._clock = entity._clock
        self.timeline = _timeline_of(self._clock)
        add_performer(actions, row, entity._store_id if self.channels else 0, self.timeline.row)
        entity._performer = self
        entity._attach(self)

    def __del__(self, performers: Pool = performers) -> None:
        performers.retired.append(self.row)

    def add_track(self, track: Track) -> None:
        """Have Python show a track."""
        self.interpreted[track] = self.timeline.interpreted[track] = None
        performers.interpreted[self.row] += 1

    def remove_track(self, track: Track) -> None:
        """Show it no more."""
        del self.interpreted[track], self.timeline.interpreted[track]
        performers.interpreted[self.row] -= 1

    def present(self) -> float:
        """The time at which a new action starts: the exact moment of whatever starts it."""
        timeline, task = self.timeline, resumed[-1] if resumed else None
        now = timelines.now[timeline.row]
        if timeline.moment is not None:
            return max(timeline.moment, now - timeline.dt)
        if task is None or not task._late:
            return now
        # Coroutines run before actions, so this frame's time is still to be added.
        if self._clock is not None:
            return now + self._clock.dt - task._late
        return now - task._late if task._owner is self.entity else now

    def forget(self, run: RunningAction) -> None:
        """Drop an action that ended, and leave the entity with the last one."""
        key = run if run.action._tag is None else run.action._tag
        if self.runs.get(key) is run:
            del self.runs[key]
        if not self.runs:
            move_performer(actions, self.row, 0)
            self.entity._performer = None
            self.entity._detach(self)

    def stop_all(self) -> None:
        """Stop every action."""
        for run in tuple(self.runs.values()):
            run.stop()

    def stop_tag(self, tag: str) -> None:
        """Stop the action with a tag."""
        if tag in self.runs:
            self.runs[tag].stop()

    def refresh(self) -> None:
        """Follow the entity to its present clock, or end with it."""
        if self.entity._ended:
            self.stop_all()
        elif self.entity._clock is not self._clock:
            self._move_to(self.entity._clock)

    def tick(self, dt: float) -> None:
        """Advance by hand, on a timeline of its own."""
        if self._clock is not None:
            self._move_to(None)
        if self.runs:
            self.timeline.run(dt)
            self.refresh()

    def _move_to(self, clock: Clock | None) -> None:
        if not self.runs:
            return
        old, new = self.timeline, _timeline_of(clock)
        self._clock, self.timeline = clock, new
        ahead = timelines.now[new.row] - timelines.now[old.row]
        performers.offset[self.row] += ahead
        move_performer(actions, self.row, new.row)
        # A callback that keeps switching its entity off and on must not hang the frame.
        defers = new.moment is not None
        for run in self.runs.values():
            if run._root:
                new.runs[run._root] = old.runs.pop(run._root)
            for node in sorted(run._parts, key=nodes.turn.__getitem__):
                shift_node(actions, node, ahead, defers)
            for progress in run._reporting.values():
                new.reporting[progress] = old.reporting.pop(progress)
        for track in self.interpreted:
            new.interpreted[track] = old.interpreted.pop(track)


def _timeline_of(clock: Clock | None) -> Timeline:
    """An entity with no clock gets a timeline of its own."""
    if clock is None:
        return Timeline()
    timeline: Any = clock.runners.get(Timeline)
    if timeline is None:
        timeline = clock.runners[Timeline] = Timeline()
    return timeline  # type: ignore[no-any-return]
