"""The running actions of one clock."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from bee_web.actions.changing import advance_tracks
from bee_web.actions.stepping import NEEDS, admit_deferred, end_due_steps
from bee_web.actions.tables import Pool, actions, nodes, timelines
from bee_web.actions.tracks import show_tracks
from bee_web.store.columns import store

if TYPE_CHECKING:
    from bee_web.actions.progress import Progress
    from bee_web.actions.running import RunningAction
    from bee_web.actions.tracks import Track


class Timeline:
    """Steps end from a queue, in exact order. In between, a frame only evaluates tracks."""

    __slots__ = ("_queues", "dt", "interpreted", "moment", "reporting", "row", "runs")

    def __init__(self) -> None:
        row = self.row = timelines.take_free_row(timelines.free_rows)
        queue, deferred = self._queues = [nodes.take_free_row(nodes.free_rows) for _ in range(2)]
        timelines.queue[row], timelines.deferred[row] = queue, deferred
        timelines.first_performer[row] = nodes.child[queue] = nodes.child[deferred] = 0
        timelines.now[row] = self.dt = 0.0
        self.runs: dict[int, RunningAction] = {}
        """By their root nodes."""
        self.interpreted: dict[Track, None] = {}
        """The tracks that the kernel cannot advance."""
        self.reporting: dict[Progress, None] = {}
        """The calls of ``on_progress``, which come last."""
        self.moment: float | None = None
        """While it runs, the exact time of the step that is ending."""

    def __del__(self, timelines: Pool = timelines, nodes: Pool = nodes) -> None:
        timelines.retired.append(self.row)
        nodes.retired += self._queues

    def __reduce__(self) -> NoReturn:
        raise TypeError("A clock that has run actions cannot be copied.")

    def run(self, dt: float) -> None:
        """Advance by ``dt`` seconds."""
        row, self.dt = self.row, dt
        now = timelines.now[row] = timelines.now[row] + dt
        if not self.runs:
            return
        try:
            while request := end_due_steps(store, actions, row):
                self.moment = timelines.moment[row]
                self.runs[nodes.root[request // NEEDS]]._serve(request, False)
            self.moment = now
            advance_tracks(store, actions, row, 0)
            if self.interpreted:
                show_tracks(self.interpreted)
            for progress in tuple(self.reporting):
                if progress in self.reporting:  # An earlier call may have ended it.
                    progress.report(now)
        finally:
            self.moment = None
            if nodes.child[self._queues[1]]:
                admit_deferred(actions, row)
