"""What changed since the display list and the indexes last looked."""

from __future__ import annotations

from array import array
from collections import deque
from itertools import filterfalse
from struct import Struct, pack
from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.scene.poses import world_of

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Set

    from bee_web.host import Host
    from bee_web.scene.entity import Entity

write_position = Struct("2d").pack_into
write_pose = Struct("6d").pack_into
"""A record starts with x, y, a, b, c, d."""
_FEWEST_IN_BULK = 48
_MOST_SLIDES = 8
_NOTHING: frozenset[Entity] = frozenset()


class Journal:
    """One engine's changes. Only what is listed here costs anything in a frame."""

    def __init__(self, host: Host | None = None) -> None:
        self._host = host
        self._bridge = None if host is None else host.bridge("replay")
        self.moved: list[Entity] = []
        self.strayed: dict[Entity, None] = {}
        """Left their cell of the display list's grid."""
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
        self.known_places: deque[tuple[list[Entity], array[int]]] = deque(maxlen=4)
        """The last answers of ``places_of``, which hold until records are handed out anew."""
        self.records = array("d", bytes(48))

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
            cell = entity._cell
            if x < cell.left or x > cell.right or y < cell.top or y > cell.bottom:
                strayed[entity] = None
        if not others:
            self.write_positions(moved.copy())
        elif len(others) < len(moved):
            self.write_positions(list(filterfalse(set(others).__contains__, moved)))
        self.tell_watches(others)
        moved.clear()

    def write_positions(self, plain: list[Entity]) -> None:
        """Bring the records of plain entities up to date, and pass their moves on."""
        self.tell_slides(plain)
        if self._bridge is None or len(plain) < _FEWEST_IN_BULK:
            records = self.records
            for entity in plain:
                write_position(records, entity._pose_at, entity._x, entity._y)
            return
        column = Struct(f"{len(plain)}d").pack
        places = self.places_of(plain)
        self.scatter(places, array("d", column(*[entity._x for entity in plain])))
        self.scatter(places, array("d", column(*[entity._y for entity in plain])), start=1)

    def places_of(self, entities: list[Entity]) -> array[int]:
        """The byte at which each entity's record starts. The list must not change afterwards."""
        for known, places in self.known_places:
            if known == entities:
                return places
        places = array("i", pack(f"{len(entities)}i", *[entity._pose_at for entity in entities]))
        self.known_places.appendleft((entities, places))
        return places

    def scatter(self, places: array[int], rows: array[float], start: int = 0) -> None:
        """Copy a row into each record, from field ``start``. A call for each costs thrice this."""
        width = len(rows) // len(places)
        if self._host is None or self._bridge is None:
            for row, place in enumerate(places):
                at = place // 8 + start
                self.records[at : at + width] = rows[row * width : (row + 1) * width]
        else:
            address = self._host.address_of
            target = address(self.records) + 8 * start
            self._bridge.scatter(target, address(places), address(rows), len(places), width)

    def tell_watches(self, moved: Collection[Entity]) -> None:
        """Pass moves on to whoever asked for them."""
        for watch in self.watches:
            if watch.members:
                watch.changed |= watch.members.intersection(moved)

    def tell_slides(self, moved: list[Entity]) -> None:
        """Pass on moves that changed only the position. The list must not change afterwards."""
        for watch in self.watches:
            if watch.slides is not None:
                watch.slides.append(moved)
                if len(watch.slides) <= _MOST_SLIDES:
                    continue
                # Nobody is asking, and a set does not grow with the frames.
                watch.changed |= watch.members.intersection(watch.slides.pop(0))
            elif watch.members:
                watch.changed |= watch.members.intersection(moved)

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


class Watch:
    """Collects which of some entities changed their world transform, size or collider."""

    __slots__ = ("_journal", "changed", "members", "slides")

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.members: set[Entity] = set()
        self.changed: set[Entity] = set()
        self.slides: list[list[Entity]] | None = None
        """If a list, it gets the batches of mere changes of position, members or not."""
        journal.watches.append(self)

    def add(self, entity: Entity) -> None:
        """Watch an entity. It counts as changed to begin with."""
        self.members.add(entity)
        self.changed.add(entity)

    def discard(self, entity: Entity) -> None:
        """Stop watching an entity."""
        self.members.discard(entity)
        self.changed.discard(entity)

    def take(self) -> Set[Entity]:
        """The members that changed since the last call, in no particular order."""
        if self._journal.moved:
            self._journal.flush()
        if not self.changed:
            return _NOTHING
        changed, self.changed = self.changed, set()
        return changed

    def close(self) -> None:
        """Stop for good."""
        if self in self._journal.watches:
            self._journal.watches.remove(self)
