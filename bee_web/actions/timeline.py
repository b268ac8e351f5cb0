"""The running actions of one clock."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from bee_web.actions.tracks import Progress
from bee_web.scene.clock import Clock

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.actions.tracks import Track
    from bee_web.scene.journal import Journal


class Timeline(Clock):
    """Steps end from a heap, in exact order. In between, a frame only evaluates tracks.

    So a ``Delay`` costs nothing while it waits, and sequences and loops nothing between steps.
    """

    __slots__ = ("afterwards", "journal", "moment", "tracks")

    def __init__(self, journal: Journal | None) -> None:
        super().__init__()
        self.journal = journal
        self.tracks: defaultdict[type[Track], dict[Track, None]] = defaultdict(dict)
        self.moment: float | None = None
        """While it runs, the exact time of the step that is ending."""
        self.afterwards: list[Callable[[], None]] = []
        """What must wait until this frame's steps have ended, lest it never let them."""

    def run(self, dt: float) -> None:
        """Advance by ``dt`` seconds."""
        self.now = self.moment = self.now + dt
        self.dt = dt
        try:
            self.fire_due()
            self.moment = self.now
            for cls, tracks in tuple(self.tracks.items()):
                if tracks and cls is not Progress:
                    cls.run(tracks, self.now, self.journal)
            if self.tracks.get(Progress):
                Progress.run(self.tracks[Progress], self.now, self.journal)
        finally:
            self.moment = None
            afterwards, self.afterwards = self.afterwards, []
            for call in afterwards:
                call()
