"""What real sticks and on-screen ones have in common."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING

from bee_web.geometry.maths import clamp
from bee_web.input.names import on_any_pad
from bee_web.phases import Phase

if TYPE_CHECKING:
    from collections.abc import Collection

    from bee_web.input.protocols import EngineInput
    from bee_web.scene.stage import Stage

__all__ = ["DIRECTIONS", "Demand", "stick_strengths"]

DIRECTIONS = ("left", "right", "up", "down")


def stick_strengths(x: float, y: float, dead_zone: float) -> tuple[float, float, float, float]:
    """How far a stick is pushed in each of ``DIRECTIONS``, rising from 0 at the dead zone's rim."""
    length = hypot(x, y)
    if length <= dead_zone:
        return 0.0, 0.0, 0.0, 0.0
    gain = (min(length, 1.0) - dead_zone) / (1 - dead_zone) / length
    x, y = clamp(x * gain, -1.0, 1.0), clamp(y * gain, -1.0, 1.0)  # Rounding can pass 1.
    return max(-x, 0.0), max(x, 0.0), max(-y, 0.0), max(y, 0.0)


class Demand:
    """The actions and keys that the game has asked about since the running scene began."""

    def __init__(self, engine: EngineInput) -> None:
        self._engine = engine
        self._stage = engine._running_stages[0]
        self._suspended: dict[Stage, list[str]] = {}
        engine.on_phase(Phase.INPUT, self._follow_scene)

    @classmethod
    def of(cls, engine: EngineInput) -> Demand:
        """An engine's one."""
        return engine._stage.feature(cls, engine)

    def close(self) -> None:
        """Forget the scenes."""
        self._suspended.clear()

    @property
    def is_stale(self) -> bool:
        """Whether the scene has changed, and the new one has not had its first update."""
        return self._engine._running_stages[0] is not self._stage

    @property
    def names(self) -> Collection[str]:
        """In the order in which they were first asked about."""
        return self._engine.input._resolved.keys()

    def includes_any(self, controls: Collection[str]) -> bool:
        """Whether it has asked about one of these, itself or through an action."""
        asked = self._engine.input._resolved.values()
        return any(on_any_pad(control) in controls for each in asked for control in each)

    def _follow_scene(self, _: float) -> None:
        if not self.is_stale:
            return
        # A scene that resumes gets its names back, so that no button moves under a thumb.
        known = self._suspended | {self._stage: list(self.names)}
        self._stage, controls = self._engine._running_stages[0], self._engine.input
        controls._resolved.clear()
        for name in known.pop(self._stage, ()):
            controls._resolve(name)
        self._suspended = {stage: names for stage, names in known.items() if stage.is_open}
