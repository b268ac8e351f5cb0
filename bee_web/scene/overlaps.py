"""The hooks ``on_overlap_enter`` and ``on_overlap_exit``."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.scene.queries import overlapping_entity

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage


class Overlaps:
    """Compares what each listener overlaps with what it did in the frame before."""

    def __init__(self) -> None:
        self._touching: dict[Entity, dict[Entity, None]] = {}

    def report(self, stages: Sequence[Stage]) -> None:
        """Run the hooks for whatever began or ceased to overlap."""
        for gone in [listener for listener in self._touching if listener._stage is None]:
            del self._touching[gone]
        for stage in stages:
            for listener in {**stage.hooked["on_overlap_enter"], **stage.hooked["on_overlap_exit"]}:
                if listener._ticking:
                    self._report_to(listener, stages)

    def _report_to(self, listener: Entity, stages: Sequence[Stage]) -> None:
        now = overlapping_entity(listener, stages)
        if not now and listener not in self._touching:
            return
        touching = self._touching.setdefault(listener, {})
        still = set(now)
        for other in [other for other in touching if other not in still]:
            del touching[other]
            if listener._ticking:
                listener.on_overlap_exit(other)
        for other in now:
            # An earlier hook may have destroyed either side: a bullet hits only one enemy.
            if other not in touching and listener._ticking and other._stage is not None:
                touching[other] = None
                listener.on_overlap_enter(other)
        if not touching:
            del self._touching[listener]
