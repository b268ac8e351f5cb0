"""Joining and leaving the game, changing parent, and being destroyed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.errors import UsageError, first_of, warn_once
from bee_web.scene.entity_set import OrderedEntitySet
from bee_web.store.columns import STOPPED, mark, store
from bee_web.store.motion import set_going
from bee_web.store.rows import set_parent

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage

MAX_DEPTH = 256
"""The longest chain of parents and children."""
OVERLAP_HOOKS = frozenset(("on_overlap_enter", "on_overlap_exit"))


def sync_subtrees(roots: Iterable[Entity], *, reordered: bool = False) -> None:
    """Bring subtrees in line with their lists and ancestors, then run their hooks."""
    synced: list[Entity] = []
    for root in roots:
        _sync(root, reordered, synced)
    _announce(synced)


def _announce(synced: list[Entity]) -> None:
    """Hooks wait until the whole change is made, so they may change anything themselves.

    One that raises does not rob the others of theirs: the first error is raised at the end.
    """
    failure = None
    for entity in synced:
        if entity._attachments:
            try:
                entity._refresh_attachments()
            except Exception as error:
                failure = first_of(failure, error)
    for entity in synced:
        in_game = entity._stage is not None
        if in_game is not entity._entered:
            entity._entered = in_game
            try:
                if in_game:
                    if "on_enter" in entity._hooks:
                        entity.on_enter()
                elif "on_exit" in entity._hooks:
                    entity.on_exit()
            except Exception as error:
                failure = first_of(failure, error)
            if entity._stage is None and not entity._ended:
                entity._home = None
    if failure is not None:
        raise failure


def _sync(entity: Entity, reordered: bool, synced: list[Entity]) -> None:
    parent, old = entity._parent, entity._stage
    outside = entity._ended or entity._building
    inherited = None if parent is None else parent._stage
    stage = None if outside else inherited or _listed_stage(entity)
    if stage is not old:
        # A listed child may be on this stage already, and its hooks must follow these.
        reordered = True
        waiting = old is None or entity in old.newcomers
        if old is not None:
            old.release(entity)
        if stage is not None:
            stage.take(entity, waiting)
    elif stage is not None and reordered:
        stage.requeue(entity)
    if stage is not None and inherited is None:
        store.list_rank[entity._store_id] = stage.listed[entity]

    entity._enabled = entity._active and (parent is None or parent._enabled)
    ignores_pause = entity._runs_when_paused
    if ignores_pause is None:
        if parent is not None and inherited is not None:
            ignores_pause = parent._ignores_pause
        else:
            ignores_pause = stage is not None and stage.unpausable
    if ignores_pause is not entity._ignores_pause:
        entity._ignores_pause = ignores_pause
    update_ticking(entity)

    synced.append(entity)
    if entity._children:
        for child in entity._children:
            _sync(child, reordered, synced)


def update_ticking(entity: Entity) -> None:
    """Start or stop an entity's updates, as its stage and its ancestors now require."""
    stage = entity._stage
    if stage is not None and entity._enabled and entity not in stage.newcomers:
        entity._ticking = True
        entity._clock = stage.pause_clock if entity._ignores_pause else stage.clock
        set_going(store, stage.busy, entity._store_id, entity._ignores_pause)
        if entity._hooks and not entity._hooks.isdisjoint(OVERLAP_HOOKS):
            mark(store, entity._store_id)  # It has missed what happened while it was stopped.
    elif entity._ticking:
        entity._ticking, entity._clock = False, None
        store.pace[entity._store_id] = STOPPED


def _listed_stage(entity: Entity) -> Stage | None:
    """The list that counts most, in the engine that listed the entity last."""
    best = None
    for stage in entity._listings:
        if stage.is_open and (
            best is None or stage.priority > best.priority or stage.engine is not best.engine
        ):
            best = stage
    return best


def adopt(parent: Entity, child: Entity | None, keep_world: bool) -> None:
    """Make ``child`` the last child of ``parent``, unless that makes no sense."""
    if child is None or child._ended or parent._ended:
        what = "None" if child is None else "a destroyed entity"
        warn_once(f"add_child was used with {what}, and did nothing.")
        return
    if child._parent is parent:
        return
    depth, ancestor = 1, parent
    while ancestor is not child and ancestor._parent is not None:
        depth, ancestor = depth + 1, ancestor._parent
    if ancestor is child:
        warn_once("An entity cannot be its own ancestor; add_child did nothing.")
        return
    if depth + _height(child) > MAX_DEPTH:
        raise UsageError(f"Entities can be nested at most {MAX_DEPTH} deep.")
    _link(child, parent, keep_world)
    sync_subtrees((child,), reordered=True)


def orphan(child: Entity) -> None:
    """Take an entity from its parent. It leaves the game unless it is in a list."""
    if child._parent is not None:
        _link(child, None, keep_world=False)
        sync_subtrees((child,), reordered=True)


def _height(entity: Entity) -> int:
    return 1 + max(map(_height, entity._children)) if entity._children else 1


def _link(child: Entity, parent: Entity | None, keep_world: bool) -> None:
    pose = child.world_transform if keep_world else None
    if child._parent is not None and child._parent._children is not None:
        child._parent._children.discard(child)
    child._parent = parent
    if parent is None:
        set_parent(store, child._store_id, 0, 0.0)
    else:
        if parent._children is None:
            parent._children = OrderedEntitySet()
        parent._children.add(child)
        set_parent(store, child._store_id, parent._store_id, parent._children[child])
    if pose is not None:
        child.world_transform = pose
    child._restructured()


def is_listed_in_a_game(entity: Entity) -> bool:
    """Whether an engine, or a scene on its stack, has the entity in its own list."""
    return _listed_stage(entity) is not None


def destroy(roots: Iterable[Entity], *, with_scene: bool = False) -> None:
    """End subtrees for good, but for the children that ask to outlive their parent.

    When they end ``with_scene``, the children that are spared are those that other lists hold.
    """
    doomed: list[Entity] = []
    spared: list[Entity] = []
    for root in roots:
        if not root._ended:
            _mark_destroyed(root, doomed, spared, with_scene)
    for entity in doomed:
        for stage in entity._listings:
            stage.listed.discard(entity)
        entity._listings = ()
        if entity._parent is not None:
            _link(entity, None, keep_world=False)
        if entity._stage is not None:
            entity._stage.release(entity)
    for entity in spared:
        _sync(entity, True, doomed)
    _announce(doomed)


def _mark_destroyed(
    entity: Entity, doomed: list[Entity], spared: list[Entity], with_scene: bool
) -> None:
    entity._ended = True
    entity._active = entity._enabled = False
    store.visible[entity._store_id] = 0
    if entity._collider is not None:
        entity._collider = None
        store.has_collider[entity._store_id] = store.shape[entity._store_id] = 0
    doomed.append(entity)
    for child in entity._children.snapshot() if entity._children else ():
        if child._ended:
            continue
        if is_listed_in_a_game(child) if with_scene else not child.destroy_with_parent:
            stage = None if with_scene else child._stage or _future_stage(child)
            if stage is not None:
                stage.enlist(child)
            _link(child, None, keep_world=True)
            spared.append(child)
        else:
            _mark_destroyed(child, doomed, spared, with_scene)


def _future_stage(entity: Entity) -> Stage | None:
    """Where an entity belongs whose scene has not started, or whose prefab is being built."""
    while not entity._listings and entity._parent is not None:
        entity = entity._parent
    return entity._listings[0] if entity._listings else None
