"""Dragging with the keyboard or a gamepad."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry.vector import Vec2
from bee_web.ui.directions import DIRECTIONS, cost_of_step
from bee_web.ui.gestures import Gesture
from bee_web.ui.tree import lineage

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity
    from bee_web.ui.targets import Targets

_STEP = 16.0
"""Screen pixels for each press, where nothing takes drops."""
_LIFT = Vec2(4.0, -8.0)
"""How far it rises on the screen, to show that it has been picked up."""


class Carry(Gesture):
    """A drag whose pointer jumps from one taker of drops to the next. The game cannot tell."""

    def __init__(self, targets: Targets, entity: Entity) -> None:
        self._box = targets.screen_box(entity, targets.renderer.camera_for(entity))
        super().__init__(targets, entity, _middle(self._box), "key")
        self._home = entity.position
        self._moved = False

    def begin(self) -> None:
        """Pick it up."""
        super().begin()
        if not self.entity._ended:
            self._start_drag()
            self.point += _LIFT

    def steer(self, direction: str) -> None:
        """Go to the nearest taker that way, or if there are no takers at all, a step."""
        targets = self._targets
        takers = [each for each in targets.takers_of_drops() if self.entity not in lineage(each)]
        if takers:
            boxes = {each: targets.screen_box(each, self._camera) for each in takers}
            costs = {each: cost_of_step(self._box, box, direction) for each, box in boxes.items()}
            ahead = {each: cost for each, cost in costs.items() if cost is not None}
            for taker in sorted(ahead, key=ahead.__getitem__):
                # One that is covered, as a card under another, would not get the drop.
                if self._drop_target(_middle(boxes[taker])) is taker:
                    self._box, self.point = boxes[taker], _middle(boxes[taker])
                    break
            else:
                return
        else:
            axis, sign = DIRECTIONS[direction]
            origin = self.point if self._moved else self._start
            self.point = origin + Vec2(1 - axis, axis) * (sign * _STEP)
        self._moved = True
        self.follow()

    def finish(self, *, completed: bool) -> bool:
        """Drop it, or put it back. Putting it down where it was picked up is a click."""
        dropped = completed and self._moved
        if not dropped and not self.entity._ended:
            self.entity.position = self._home
        super().finish(completed=dropped)
        return completed and not self._moved and not self.entity._ended


def _middle(box: Edges) -> Vec2:
    return Vec2(box[0] + box[2], box[1] + box[3]) / 2
