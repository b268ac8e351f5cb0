"""One list of entities at work: a scene's, or the engine's own."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from bee_web.scene.clock import Clock
from bee_web.scene.lifecycle import destroy, is_listed_in_a_game, settle, wake
from bee_web.scene.members import Members
from bee_web.scene.node import UNHEARD
from bee_web.scene.poses import mark_moved
from bee_web.scene.solid_index import SolidIndex
from bee_web.scene.stage_index import StageIndex
from bee_web.scene.terrain import NO_PATCH
from bee_web.scene.watch import Watch

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from bee_web.engine import Engine, Scene
    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Journal

P = ParamSpec("P")
T = TypeVar("T")
Label = tuple[str, Any]
SUSPENDED, ENGINE, RUNNING = range(3)
"""An entity in several lists belongs to the stage with the highest of these."""


class Stage:
    """Registries of the entities that need something, so that the rest cost nothing."""

    engine: Engine
    journal: Journal

    def __init__(self, scene: Scene | None) -> None:
        self.scene = scene
        self.is_open = False
        self.priority = ENGINE
        self.unpausable = False
        self.clock = Clock()
        self.pause_clock = Clock()
        """The clock of whatever ``runs_when_paused``."""
        self.listed = Members()
        self.members: dict[Entity, None] = {}
        """Every entity on the stage, children included."""
        self.newcomers: dict[Entity, None] = {}
        """Joined during this frame, and so not updated in it."""
        self.hooked: defaultdict[str, Members] = defaultdict(Members)
        """By hook name, the entities that have it, parents before children."""
        self.movers: dict[Entity, None] = {}
        self.blocked = Members()
        self.features: dict[object, Any] = {}
        """What ``feature`` has made, by class."""
        self._watches: list[Watch] = []
        self._boxes: StageIndex | None = None
        self._solids: SolidIndex | None = None
        self._labelled: dict[Label, dict[Entity, None]] | None = None

    def open(self, engine: Engine, journal: Journal) -> None:
        """Become part of a game."""
        self.engine, self.journal, self.is_open = engine, journal, True

    def populate(self) -> None:
        """Bring in the entities that were listed before it opened."""
        settle(self.listed.snapshot())

    def close(self) -> None:
        """Destroy the entities that no other list holds, and free what features kept."""
        self.is_open = False
        listed = self.listed.snapshot()
        owned = [
            entity
            for entity in listed
            if entity._stage is self
            and (entity._parent is None or entity._parent._stage is None)
            and not is_listed_in_a_game(entity)
        ]
        for entity in listed:
            self.unlist(entity)
        try:
            destroy(owned, with_scene=True)
        finally:
            try:
                settle([entity for entity in listed if not entity._ended], reordered=True)
            finally:
                self._free()

    def _free(self) -> None:
        for feature in self.features.values():
            feature.close()
        self.features.clear()
        for watch in self._watches:
            watch.close()
        self._watches.clear()
        self._boxes = self._solids = self._labelled = None

    def enlist(self, entity: Entity) -> None:
        """Put an entity in the list. The caller settles it."""
        if self not in entity._listings:
            entity._listings += (self,)
            self.listed.add(entity)

    def unlist(self, entity: Entity) -> None:
        """Take an entity off the list. The caller settles it."""
        entity._listings = tuple([other for other in entity._listings if other is not self])
        self.listed.discard(entity)

    def take(self, entity: Entity, waiting: bool) -> None:
        """Register an entity. One that is ``waiting`` sits out a frame that is under way."""
        if entity._engine is not self.engine and entity._engine is not None:
            # Or the other engine would write this move to a record that it does not have.
            entity._engine._journal.flush()
            entity._engine._journal.sort_strays()
            if entity._footing is not None:
                entity._footing.patch = NO_PATCH  # It holds the other engine's solids.
        entity._stage = entity._home = self
        entity._engine = self.engine
        self.members[entity] = None
        if waiting and self.engine._in_frame:
            self.newcomers[entity] = None
        journal = self.journal
        entity._moves = journal.moved
        entity._plain = False
        entity._world = ()
        mark_moved((entity,))
        journal.restructured[entity] = None
        for name in entity._hooks:
            self.hooked[name].add(entity)
        if entity._solid or entity._blocked_by_solids:
            self.refresh_solidity(entity)
        if self._boxes is not None:
            self._boxes.add(entity)
        if self._labelled is not None:
            for label in entity._labels():
                self.relabel(entity, None, label)

    def release(self, entity: Entity) -> None:
        """Forget an entity."""
        entity._stage = None
        entity._moves = UNHEARD
        entity._pose_at = 0
        del self.members[entity]
        self.newcomers.pop(entity, None)
        self.movers.pop(entity, None)
        self.journal.restructured[entity] = None
        for name in entity._hooks:
            self.hooked[name].discard(entity)
        if entity._solid or entity._blocked_by_solids:
            self.refresh_solidity(entity)
        if self._boxes is not None:
            self._boxes.discard(entity)
        if self._labelled is not None:
            for label in entity._labels():
                self.relabel(entity, label, None)

    def requeue(self, entity: Entity) -> None:
        """Put an entity's hooks last, which is after its new parent's."""
        for name in entity._hooks:
            self.hooked[name].discard(entity)
            self.hooked[name].add(entity)

    def admit_newcomers(self) -> None:
        """Start updating the entities that joined during the frame that just ended."""
        newcomers, self.newcomers = self.newcomers, {}
        for entity in newcomers:
            wake(entity)
            if entity._attachments:
                entity._refresh_attachments()

    def feature(self, cls: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> T:
        """The stage's one ``cls``, made on first use. Its ``close()`` is called at the end."""
        if cls not in self.features:
            self.features[cls] = cls(*args, **keywords)
        state: T = self.features[cls]
        return state

    def watch(self) -> Watch:
        """A new ``Watch`` that ends with the stage."""
        self._watches.append(Watch(self.journal))
        return self._watches[-1]

    def refresh_solidity(self, entity: Entity) -> None:
        """Follow a change of ``solid``, ``blocked_by_solids`` or ``solid_boxes``."""
        here = entity._stage is self
        if here and entity._blocked_by_solids:
            self.blocked.add(entity)
        else:
            self.blocked.discard(entity)
        if self._solids is not None:
            (self._solids.add if here and entity._solid else self._solids.discard)(entity)

    @property
    def boxes(self) -> StageIndex:
        """Every member's box. Like the other indexes, it is built on first use."""
        if self._boxes is None:
            self._boxes = StageIndex(self.watch(), self.members)
        return self._boxes

    @property
    def solids(self) -> SolidIndex:
        """The solid members' boxes."""
        if self._solids is None:
            self._solids = SolidIndex(self.watch(), [e for e in self.members if e._solid])
        return self._solids

    def labelled(self, label: Label) -> dict[Entity, None]:
        """The entities with a name, a tag or a class. A scene can be asked before it runs."""
        if not self.is_open:
            every = (entity for root in self.listed for entity in _subtree(root))
            return {entity: None for entity in every if label in entity._labels()}
        if self._labelled is None:
            self._labelled = {}
            for entity in self.members:
                for each in entity._labels():
                    self.relabel(entity, None, each)
        return self._labelled.get(label, {})

    def relabel(self, entity: Entity, old: Label | None, new: Label | None) -> None:
        """Follow a change of name or tags."""
        if self._labelled is None:
            return
        if old is not None:
            del self._labelled[old][entity]
            if not self._labelled[old]:
                del self._labelled[old]
        if new is not None:
            self._labelled.setdefault(new, {})[entity] = None


def _subtree(entity: Entity) -> Iterator[Entity]:
    yield entity
    for child in entity._children or ():
        yield from _subtree(child)
