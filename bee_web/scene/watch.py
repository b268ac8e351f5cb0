"""Following the moves of some entities."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Journal


class Watch:
    """Collects which of some entities changed their world transform, size or collider."""

    __slots__ = ("changed", "journal", "members", "sliders")

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.members: set[Entity] = set()
        self.changed: set[Entity] = set()
        self.sliders = self.members
        """The members whose mere change of position counts too. Unless replaced, all do."""
        journal.watches.append(self)

    def add(self, entity: Entity) -> None:
        """Watch an entity. It counts as changed to begin with."""
        self.members.add(entity)
        self.changed.add(entity)

    def discard(self, entity: Entity) -> None:
        """Stop watching an entity."""
        self.members.discard(entity)
        self.sliders.discard(entity)
        self.changed.discard(entity)

    def take(self) -> set[Entity]:
        """The members that changed since the last call, in no particular order."""
        if self.journal.moved:
            self.journal.flush()
        changed, self.changed = self.changed, set()
        return changed

    def close(self) -> None:
        """Stop for good."""
        if self in self.journal.watches:
            self.journal.watches.remove(self)
