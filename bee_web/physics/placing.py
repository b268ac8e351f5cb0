"""Moves entities to where Box2D put their bodies. These loops run for every awake body."""

from __future__ import annotations

from array import array
from struct import Struct
from typing import TYPE_CHECKING

from bee_web.physics import frames

if TYPE_CHECKING:
    from collections.abc import Mapping

    from bee_web.geometry.matrix import Matrix
    from bee_web.physics.binding import Binding
    from bee_web.physics.world import Moves
    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Journal

__all__ = ["Placer"]

_POSE, _LINEAR = Struct("3d"), Struct("4d")


class Placer:
    """Holds the entities that the last steps moved."""

    def __init__(self, journal: Journal, bindings: Mapping[float, Binding]) -> None:
        self._journal, self._bindings = journal, bindings
        self.entities: list[Entity] = []
        self._moved: list[Binding] = []
        self._keys = b""
        self._drawn = array("d")

    def clear(self) -> None:
        """Nothing is moving."""
        self.entities, self._moved, self._keys = [], [], b""

    def place(self, moves: Moves) -> list[Binding]:
        """Give entities their new poses, leaving their records to ``show``.

        Returns the bodies whose entity has a parent or children: those take the general way.
        """
        self._look_up(moves)
        self._journal.flush()
        strayed, in_families = self._journal.strayed, []
        poses, linears = _POSE.iter_unpack(moves.poses), _LINEAR.iter_unpack(moves.linears)
        for binding, pose, linear in zip(self._moved, poses, linears, strict=True):
            binding.pose = pose
            entity = binding.entity
            if entity._parent is not None or entity._children:
                in_families.append(binding)
                continue
            x, y, entity._rotation = pose
            entity._x = x
            entity._y = y
            entity._linear = linear
            entity._world = ()
            fence = entity._fence
            if x < fence.left or x > fence.right or y < fence.top or y > fence.bottom:
                strayed.append(entity)
        return in_families

    def show(self, moves: Moves) -> None:
        """Draw the entities between their last two steps."""
        self._look_up(moves)
        self._drawn = moves.drawn
        journal, entities = self._journal, self.entities
        journal.flush()
        if entities:
            # A drawn pose is laid out as a record starts, so it is copied with no float made.
            journal.scatter(journal.records, journal.record_places.of(entities), moves.drawn)
        in_families = [
            (entity, _matrix(*moves.drawn[6 * row : 6 * row + 6]))
            for row, entity in enumerate(entities)
            if entity._parent is not None or entity._children
        ]
        in_families.sort(key=lambda shown: frames.depth_of(shown[0]))
        journal.show_poses(in_families)

    def drawn_position(self, binding: Binding) -> tuple[float, float]:
        """Where ``show`` last put a body."""
        if binding not in self._moved:
            return binding.pose[:2]
        start = 6 * self._moved.index(binding)
        return self._drawn[start], self._drawn[start + 1]

    def _look_up(self, moves: Moves) -> None:
        if (keys := moves.keys.tobytes()) != self._keys:
            self._keys, self._drawn = keys, moves.drawn
            self._moved = list(map(self._bindings.__getitem__, moves.keys))
            self.entities = [binding.entity for binding in self._moved]


def _matrix(x: float, y: float, a: float, b: float, c: float, d: float) -> Matrix:
    return a, b, c, d, x, y
