"""What changed since the display list and the indexes last looked."""

from __future__ import annotations

from array import array
from itertools import filterfalse
from struct import Struct
from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.geometry.grid import ANYWHERE
from bee_web.scene.fences import fence_in
from bee_web.scene.places import Places
from bee_web.scene.poses import world_of
from bee_web.scene.roster import Roster

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable

    from bee_web.host import Host
    from bee_web.scene.entity import Entity
    from bee_web.scene.watch import Watch

write_position = Struct("2d").pack_into
write_pose = Struct("6d").pack_into
"""A record starts with x, y, a, b, c, d."""
_FEWEST_IN_BULK = 48


class Journal:
    """One engine's changes. Only what is listed here costs anything in a frame."""

    def __init__(self, host: Host | None = None) -> None:
        self._host = host
        self._bridge = None if host is None else host.bridge("replay")
        self.moved: list[Entity] = []
        self.strayed: list[Entity] = []
        """Left their fence."""
        self.left_cell: dict[Entity, None] = {}
        """Those of them that left their cell of the display list's grid."""
        self.outgrown: dict[Entity, None] = {}
        """May now reach further from their position than their cell allows for."""
        self.restructured: dict[Entity, None] = {}
        """Their subtree's place in the passes may have changed."""
        self.restyled: dict[Entity, None] = {}
        self.faded: dict[Entity, None] = {}
        self.sighted: set[Entity] = set()
        """Entities whose showing, hiding and fading somebody follows."""
        self.resighted: set[Entity] = set()
        """Those of them that the display list has placed, dropped or faded since."""
        self.owed: dict[Entity, Callable[[], None]] = {}
        """Entities that hold back their children's moves, each with the call that reports them."""
        self.watches: list[Watch] = []
        self.reader: object = None
        """The display list that the entities' records belong to."""
        self.record_places = Places(lambda entities: [each._pose_at for each in entities])
        self.records = array("d", bytes(48))
        self.roster = Roster()

    def flush(self) -> None:
        """Resolve everything that moved, and write its pose into its record."""
        moved = self.moved
        if not moved:
            return
        records, strayed, others = self.records, self.strayed, []
        for entity in moved:
            if entity._plain:
                x = entity._x
                y = entity._y
                entity._world = ()
                entity._steady_until = -1.0
            else:
                others.append(entity)
                a, b, c, d, x, y = world_of(entity)
                write_pose(records, entity._pose_at, x, y, a, b, c, d)
                if entity._parent is None and not entity._children:
                    entity._plain, entity._world = True, ()
                if a * a + b * b + c * c + d * d > entity._max_stretch:
                    self.outgrown[entity] = None
            fence = entity._fence
            if x < fence.left or x > fence.right or y < fence.top or y > fence.bottom:
                strayed.append(entity)
        if not others:
            self.write_positions(moved.copy())
        elif len(others) < len(moved):
            self.write_positions(list(filterfalse(set(others).__contains__, moved)))
        self.tell_watches(others)
        moved.clear()

    def sort_strays(self) -> None:
        """Find out which grid each entity that left its fence has to be filed anew in."""
        for entity in self.strayed:
            cell, square = entity._cell, entity._square
            if square is ANYWHERE:  # Then its fence was its cell.
                self.left_cell[entity] = None
                continue
            x, y = entity._x, entity._y  # Only roots have a square, so this is in world space.
            if not (cell.left <= x <= cell.right and cell.top <= y <= cell.bottom):
                self.left_cell[entity] = None
            if not (square.left <= x <= square.right and square.top <= y <= square.bottom):
                # Until somebody asks, it can then wander for nothing.
                self.roster.lost[entity] = None
                fence_in(entity, cell, ANYWHERE)
        self.strayed.clear()

    def write_positions(self, plain: list[Entity]) -> None:
        """Bring the records of plain entities up to date, and pass their moves on."""
        if self._bridge is None or len(plain) < _FEWEST_IN_BULK:
            records = self.records
            for entity in plain:
                write_position(records, entity._pose_at, entity._x, entity._y)
            self.tell_slides(plain)
            return
        column = Struct(f"{len(plain)}d").pack
        xs = array("d", column(*[entity._x for entity in plain]))
        ys = array("d", column(*[entity._y for entity in plain]))
        places, roster = self.record_places.of(plain), self.roster
        self.scatter(self.records, places, xs)
        self.scatter(self.records, places, ys, start=1)
        if roster.count:
            places = roster.places.of(plain)
            self.scatter(roster.xs, places, xs)
            self.scatter(roster.ys, places, ys)
        self._tell_sliders(plain)

    def scatter(
        self, into: array[float], places: array[int], rows: array[float], start: int = 0
    ) -> None:
        """Copy a row to each place, ``start`` fields on. A call for each costs thrice this."""
        width = len(rows) // len(places)
        if self._host is None or self._bridge is None:
            for row, place in enumerate(places):
                at = place // 8 + start
                into[at : at + width] = rows[row * width : (row + 1) * width]
        else:
            address = self._host.address_of
            target = address(into) + 8 * start
            self._bridge.scatter(target, address(places), address(rows), len(places), width)

    def forget_places(self) -> None:
        """Records have been given out anew, or entities have left and must not be kept alive."""
        self.record_places.forget()
        self.roster.places.forget()

    def tell_watches(self, moved: Collection[Entity]) -> None:
        """Pass moves on to whoever asked for them."""
        for watch in self.watches:
            if watch.members:
                watch.changed |= watch.members.intersection(moved)

    def tell_slides(self, moved: list[Entity]) -> None:
        """Pass on moves of plain entities, which changed only their position."""
        if self.roster.count:
            xs, ys = self.roster.xs, self.roster.ys
            for entity in moved:
                xs[entity._row] = entity._x
                ys[entity._row] = entity._y
        self._tell_sliders(moved)

    def _tell_sliders(self, moved: list[Entity]) -> None:
        for watch in self.watches:
            if watch.sliders:
                watch.changed |= watch.sliders.intersection(moved)

    def show_poses(self, poses: Iterable[tuple[Entity, matrix.Matrix]]) -> None:
        """Draw entities and their subtrees at these world matrices, until they next move."""
        self.flush()
        records = self.records
        for entity, world in poses:
            a, b, c, d, x, y = world
            write_pose(records, entity._pose_at, x, y, a, b, c, d)
            entity._plain = False
            if entity._children:
                self.show_poses(
                    (child, matrix.multiply(world, (*child._linear, child._x, child._y)))
                    for child in entity._children
                )
