"""The calls of an action's ``on_progress``."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.actions.tables import nodes, performers
from bee_web.timing.clock import SLACK

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.actions.performer import Performer


class Progress:
    """The performer's timeline has it report in each frame, from its making until ``end``."""

    __slots__ = ("_call", "_node", "_performer", "_rate")

    def __init__(
        self, performer: Performer, node: int, call: Callable[[float], object], period: float
    ) -> None:
        self._performer, self._node, self._call = performer, node, call
        self._rate = 1.0 / period if period > SLACK else 0.0
        performer.timeline.reporting[self] = None
        performers.changing[performer.row] += 1

    def report(self, now: float) -> None:
        """The fraction starts again with each pass of an endless loop."""
        way = max(0.0, (now - nodes.start[self._node]) * self._rate) % 1.0
        self._performer.entity._invoke(self._call, way)

    def end(self) -> None:
        """Report no more."""
        del self._performer.timeline.reporting[self]
        performers.changing[self._performer.row] -= 1
