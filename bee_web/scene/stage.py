"""One list of entities at work: a scene's, or the engine's own."""

from __future__ import annotations

from collections import defaultdict
from itertools import count
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar
from weakref import ref

from bee_web.scene.class_changes import follow_class
from bee_web.scene.entity_set import OrderedEntitySet
from bee_web.scene.lifecycle import (
    OVERLAP_HOOKS,
    destroy,
    is_listed_in_a_game,
    sync_subtrees,
    update_ticking,
)
from bee_web.store.changes import IdSet, add_id, discard_id
from bee_web.store.columns import mark, store
from bee_web.store.rows import set_stage
from bee_web.timing.clock import Clock

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from bee_web.scene.entity import Entity
    from bee_web.scene.protocols import EngineStages

P = ParamSpec("P")
T = TypeVar("T")
Label = tuple[str, Any]
SUSPENDED, ENGINE, RUNNING = range(3)
"""An entity in several lists belongs to the stage with the highest of these."""

_numbers = count(1)


class Stage:
    """Registries of the entities that need something, so that the rest cost nothing."""

    engine: EngineStages
    busy: IdSet
    overlap_listeners: IdSet

    def __init__(self, scene: Any) -> None:
        self.scene = scene
        """The scene whose list it is, or None for an engine's own."""
        self.number = -next(_numbers) if scene is None else next(_numbers)
        """What stands for it in the store: below 0 for an engine's own."""
        self.opened_at = 0.0
        """The store's time before any of its members joined."""
        self.is_open = False
        self.priority = ENGINE
        self.unpausable = False
        self.real_clock = Clock()
        self.clock = Clock(self.real_clock)
        self.pause_clock = Clock(self.real_clock)
        """The clock of whatever ``runs_when_paused``."""
        self.listed = OrderedEntitySet()
        self.members: dict[int, Entity] = {}
        """Every entity on the stage, children included, by id."""
        self.departed: dict[int, Entity] = {}
        """Left since the last draw, whose lists may still have their ids."""
        self.closed: list[Stage] = []
        """For an engine's own, the stages that have closed since the last draw."""
        self.newcomers: dict[Entity, None] = {}
        """Joined during this frame, and so not updated in it."""
        self.hooked: defaultdict[str, OrderedEntitySet] = defaultdict(OrderedEntitySet)
        """By hook name, the entities that have it, parents before children."""
        self.classes: dict[ref[type[Entity]], None] = {}
        """The game's own classes that members have had."""
        self.blocked = OrderedEntitySet()
        self.solids: dict[Entity, None] | None = None
        """Once the solver is in use, the entities whose part in it has changed since it ran."""
        self.layers: set[str] = set()
        """The layers that members have been in."""
        self.has_lifted = False
        self.restyled: dict[Entity, None] = {}
        """Those with a new paint or layer, for the renderer to take."""
        self.features: dict[object, Any] = {}
        """What ``feature`` has made, by class."""
        self._labelled: dict[Label, dict[Entity, None]] | None = None

    def open(self, engine: EngineStages) -> None:
        """Become part of a game."""
        self.engine, self.is_open, self.opened_at = engine, True, store.now[0]
        self.busy, self.overlap_listeners = IdSet(), IdSet()

    def populate(self) -> None:
        """Bring in the entities that were listed before it opened."""
        sync_subtrees(self.listed.snapshot())

    def close(self) -> None:
        """Destroy the entities that no other list holds, and free what features kept."""
        self.is_open = False
        listed = self.listed.snapshot()
        for entity in listed:
            self.unlist(entity)
        owned = [
            entity
            for entity in listed
            if entity._stage is self
            and (entity._parent is None or entity._parent._stage is None)
            and not (entity._listings and is_listed_in_a_game(entity))
        ]
        try:
            destroy(owned, with_scene=True)
        finally:
            try:
                sync_subtrees([entity for entity in listed if not entity._ended], reordered=True)
            finally:
                self._free()

    def _free(self) -> None:
        for feature in self.features.values():
            feature.close()
        self.features.clear()
        self.solids = self._labelled = None
        self.engine._stage.closed.append(self)

    def forget_departed(self) -> None:
        """A new draw begins. Whatever still refers to a closed stage then keeps no entity alive."""
        self.departed.clear()
        while self.closed:
            self.closed.pop().departed.clear()

    def enlist(self, entity: Entity) -> None:
        """Put an entity in the list. It joins the game when the caller syncs its subtree."""
        if self not in entity._listings:
            entity._listings += (self,)
            self.listed.add(entity)

    def unlist(self, entity: Entity) -> None:
        """Take an entity off the list. It leaves the game when the caller syncs its subtree."""
        listings = entity._listings
        is_only = listings == (self,)
        entity._listings = () if is_only else tuple(each for each in listings if each is not self)
        self.listed.discard(entity)

    def take(self, entity: Entity, waiting: bool) -> None:
        """Register an entity. One that is ``waiting`` sits out a frame that is under way."""
        i = entity._store_id
        entity._stage = entity._home = self
        entity._engine = self.engine
        self.members[i] = entity
        set_stage(store, i, self.number)
        if waiting and self.engine._in_frame:
            self.newcomers[entity] = None
        self.note_look(entity)
        if entity._class_snapshot is not None:
            self.classes[ref(type(entity))] = None
        if entity._hooks:
            self.requeue(entity)
        if entity._solid or entity._blocked_by_solids:
            self.refresh_solidity(entity)
        if self._labelled is not None:
            for label in entity._labels():
                self.relabel(entity, None, label)

    def release(self, entity: Entity) -> None:
        """Forget an entity, and stop its updates."""
        i, entity._ticking = entity._store_id, False
        entity._stage = entity._clock = None
        self.departed[i] = self.members.pop(i)
        set_stage(store, i, 0)
        if self.restyled:
            self.restyled.pop(entity, None)
        if self.newcomers:
            self.newcomers.pop(entity, None)
        if entity._hooks:
            self.unhook(entity, entity._hooks)
        if entity._solid or entity._blocked_by_solids:
            self.refresh_solidity(entity)
        if self._labelled is not None:
            for label in entity._labels():
                self.relabel(entity, label, None)

    def follow_classes(self) -> None:
        """Take in what has been assigned to the members' classes."""
        for reference in tuple(self.classes):
            cls = reference()
            if cls is None:
                del self.classes[reference]
            elif cls._class_snapshot is not None and cls._class_snapshot.is_outdated():
                follow_class(cls)

    def requeue(self, entity: Entity) -> None:
        """Put an entity's hooks last, which is after its parent's."""
        for name in entity._hooks:
            self.hooked[name].discard(entity)
            self.hooked[name].add(entity)
            if name in OVERLAP_HOOKS:
                add_id(self.overlap_listeners, entity._store_id)

    def unhook(self, entity: Entity, names: Iterable[str]) -> None:
        """Take an entity off the lists of these hooks."""
        for name in names:
            self.hooked[name].discard(entity)
            if name in OVERLAP_HOOKS:
                discard_id(self.overlap_listeners, entity._store_id)

    def note_look(self, entity: Entity) -> None:
        """Tell the renderer of a member's layer and paint."""
        self.layers.add(entity._draw_layer or entity._root_layer)
        if store.lifted[entity._store_id]:
            self.has_lifted = True
        if entity._has_paint or entity._layer_site:
            self.restyled[entity] = None

    def admit_newcomers(self) -> None:
        """Start updating the entities that joined during the frame that just ended."""
        newcomers, self.newcomers = self.newcomers, {}
        for entity in newcomers:
            update_ticking(entity)
            if entity._attachments:
                entity._refresh_attachments()

    def feature(self, cls: Callable[P, T], *args: P.args, **keywords: P.kwargs) -> T:
        """The stage's one ``cls``, made on first use. Its ``close()`` is called at the end."""
        if cls not in self.features:
            self.features[cls] = cls(*args, **keywords)
        state: T = self.features[cls]
        return state

    def refresh_solidity(self, entity: Entity) -> None:
        """Follow a change of ``solid``, ``blocked_by_solids`` or another setting of the solver."""
        here = entity._stage is self
        if here and entity._blocked_by_solids:
            self.blocked.add(entity)
        else:
            self.blocked.discard(entity)
        if self.solids is not None:
            self.solids[entity] = None
        mark(store, entity._store_id)

    def labelled(self, label: Label) -> dict[Entity, None]:
        """The entities with a name, a tag or a class. A scene can be asked before it runs."""
        if not self.is_open:
            every = (entity for root in self.listed for entity in _subtree(root))
            return {entity: None for entity in every if label in entity._labels()}
        if self._labelled is None:
            self._labelled = {}
            for entity in self.members.values():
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
