"""Moves entities to where Box2D put their bodies. These loops run for every awake body."""

from __future__ import annotations

from array import array
from struct import Struct
from typing import TYPE_CHECKING

from bee_web.kernels import Table, kernel
from bee_web.physics import frames
from bee_web.store.columns import Store, store
from bee_web.store.motion import draw_at, set_pose
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from collections.abc import Mapping

    from bee_web.physics.binding import Binding
    from bee_web.physics.world import Moves

__all__ = ["Placer"]

_POSE = Struct("3d")


class Placer(Table):
    """Holds the bodies that the last steps moved, with a row for each."""

    def __init__(self, bindings: Mapping[float, Binding]) -> None:
        super().__init__()
        self.ids, self.poses, self.drawn = self.ints(), self.floats(3), self.floats(6)
        self.moved: list[Binding] = []
        self._bindings = bindings
        self._keys = b""
        self._rows: dict[Binding, int] = {}
        """The inverse of ``moved``, made only when it is asked for."""

    def clear(self) -> None:
        """Nothing is moving."""
        self.moved, self._keys, self._rows = [], b"", {}

    def place(self, moves: Moves) -> list[Binding]:
        """Give roots their new poses. Returns the bodies whose entity has a parent."""
        self._look_up(moves)
        self.poses[: len(moves.poses)] = moves.poses
        for binding, pose in zip(self.moved, _POSE.iter_unpack(moves.poses), strict=True):
            binding.pose = pose
        count = place_roots(store, self, len(self.moved))
        return [self.moved[row] for row in store.found[:count]]

    def show(self, moves: Moves) -> None:
        """Draw the entities between their last two steps."""
        self._look_up(moves)
        flush()
        rows = store.found[: show_roots(store, self, len(self.moved))]
        for row in sorted(rows, key=lambda row: frames.depth_of(self.moved[row].entity)):
            show_body(store, self, row)

    def drawn_position(self, binding: Binding) -> tuple[float, float]:
        """Where ``show`` last put a body."""
        self._rows = self._rows or dict(zip(self.moved, range(len(self.moved)), strict=True))
        if binding not in self._rows:
            return binding.pose[:2]
        start = 6 * self._rows[binding]
        return self.drawn[start + 4], self.drawn[start + 5]

    def _look_up(self, moves: Moves) -> None:
        if (keys := moves.keys.tobytes()) != self._keys:
            self._keys, self.moved = keys, list(map(self._bindings.__getitem__, moves.keys))
            self._rows = {}
            self.reserve(len(self.moved))
            self.ids[: len(self.moved)] = array("i", [each.entity._store_id for each in self.moved])
        self.drawn[: len(moves.drawn)] = moves.drawn


@kernel
def place_roots(store: Store, bodies: Placer, count: int) -> int:
    """The rows of the others are listed in ``store.found``, and their number returned."""
    poses, others = bodies.poses, 0
    for row in range(count):
        if store.parent[bodies.ids[row]]:
            store.found[others] = row
            others += 1
        else:
            set_pose(store, bodies.ids[row], poses[3 * row], poses[3 * row + 1], poses[3 * row + 2])
    return others


@kernel
def show_roots(store: Store, bodies: Placer, count: int) -> int:
    """The others are listed as by ``place_roots``. Each must be shown after its ancestors."""
    others = 0
    for row in range(count):
        if store.parent[bodies.ids[row]]:
            store.found[others] = row
            others += 1
        else:
            show_body(store, bodies, row)
    return others


@kernel
def show_body(store: Store, bodies: Placer, row: int) -> None:
    draw_at(store, bodies.ids[row], bodies.drawn, 6 * row)
