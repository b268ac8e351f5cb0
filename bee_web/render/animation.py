"""Frame animation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.errors import positive
from bee_web.scene.clock import SHORTEST_INTERVAL

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.assets import Frame


class Clip:
    """Frames to show in turn. ``durations`` is seconds for each, or one number for all."""

    __slots__ = ("durations", "frames", "loop")

    def __init__(
        self, frames: Iterable[Frame], durations: float | Iterable[float], loop: bool = True
    ) -> None:
        self.frames = tuple(frames)
        """The frames, in order."""
        if not self.frames:
            raise ValueError("A clip needs at least one frame.")
        if isinstance(durations, int | float):
            durations = [durations] * len(self.frames)
        self.durations = tuple(
            max(positive(duration, "A frame's duration"), SHORTEST_INTERVAL)
            for duration in durations
        )
        """Seconds for each frame."""
        if len(self.durations) != len(self.frames):
            raise ValueError(
                f"The clip has {len(self.frames)} frames but {len(self.durations)} durations."
            )
        self.loop = loop
        """Whether it starts again after its last frame."""
