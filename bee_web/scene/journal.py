"""What changed since the display list and the indexes last looked."""

from __future__ import annotations

from array import array
from struct import Struct
from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.scene.poses import world_of

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable

    from bee_web.scene.entity import Entity

write_position = Struct("2d").pack_into
write_pose = Struct("6d").pack_into
"""A record starts with x, y, a, b, c, d."""


class Journal:
    """One engine's changes. Only what is listed here costs anything in a frame."""

    def __init__(self) -> None:
        self.moved: list[Entity] = []
        self.strayed: dict[Entity, None] = {}
        """Left their cell of the display list's grid, or outgrew it."""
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
        self.records = array("d", bytes(48))

    def flush(self) -> None:
        """Resolve everything that moved, and write its pose into its record."""
        moved = self.moved
        if not moved:
            return
        records, strayed = self.records, self.strayed
        for entity in moved:
            if entity._plain:
                x = entity._x
                y = entity._y
                entity._world = ()
                write_position(records, entity._pose_at, x, y)
            else:
                a, b, c, d, x, y = world_of(entity)
                write_pose(records, entity._pose_at, x, y, a, b, c, d)
                if entity._parent is None and not entity._children:
                    entity._plain = True
                if a * a + b * b + c * c + d * d > entity._max_stretch:
                    strayed[entity] = None
            cell = entity._cell
            if x < cell.left or x > cell.right or y < cell.top or y > cell.bottom:
                strayed[entity] = None
        self.tell_watches(moved)
        moved.clear()

    def tell_watches(self, moved: Collection[Entity]) -> None:
        """Pass moves on to whoever asked for them."""
        for watch in self.watches:
            if watch.members:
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

    __slots__ = ("_journal", "changed", "members")

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.members: set[Entity] = set()
        self.changed: set[Entity] = set()
        journal.watches.append(self)

    def add(self, entity: Entity) -> None:
        """Watch an entity. It counts as changed to begin with."""
        self.members.add(entity)
        self.changed.add(entity)

    def discard(self, entity: Entity) -> None:
        """Stop watching an entity."""
        self.members.discard(entity)
        self.changed.discard(entity)

    def take(self) -> set[Entity]:
        """The members that changed since the last call, in no particular order."""
        if self._journal.moved:
            self._journal.flush()
        changed, self.changed = self.changed, set()
        return changed

    def close(self) -> None:
        """Stop for good."""
        if self in self._journal.watches:
            self._journal.watches.remove(self)
