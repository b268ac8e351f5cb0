"""The frame's pass over what moves or ages by itself."""

from __future__ import annotations

from collections import deque
from math import inf
from typing import TYPE_CHECKING

from bee_web.kernels import kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.phases import Phase
from bee_web.scene.lifecycle import sync_subtrees
from bee_web.store.columns import ON_GAME_TIME, Store, store
from bee_web.store.motion import integrate_all
from bee_web.timing.clock import SLACK

if TYPE_CHECKING:
    from bee_web.scene.entity import Entity
    from bee_web.scene.protocols import EngineStages
    from bee_web.scene.stage import Stage
    from bee_web.store.changes import IdSet


def integrate(stage: Stage, dt: float) -> None:
    """Move a stage's entities on by ``dt`` seconds."""
    if stage.busy.place[0]:
        integrate_all(store, stage.busy, stage.number, dt)


def age(stage: Stage) -> None:
    """Count lifetimes down. Those that end wait among the timers, each for its exact moment."""
    dts = stage.clock.dt, stage.pause_clock.dt
    for i in store.found[: count_lifetimes(store, stage.busy, stage.number, *dts)]:
        entity = stage.members[i]
        if (clock := entity._clock) is not None:
            # A timer that is due at the same moment goes first, however the sums were rounded.
            due = clock.now + min(store.lifetime[i] + SLACK / 2, SLACK / 2)
            clock.schedule(due, Expiry(entity))


def expire(entity: Entity) -> None:
    """Destroy an entity if its lifetime has run out."""
    if _has_run_out(entity):
        store.lifetime[entity._store_id] = -inf
        entity._invoke(entity.destroy)


def is_on_last_move(entity: Entity) -> bool:
    """Whether ``LastMoves`` holds it. Nothing else leaves a ticking entity without a clock."""
    return entity._ticking and entity._clock is None


def _has_run_out(entity: Entity) -> bool:
    return entity._enabled and -inf < store.lifetime[entity._store_id] <= SLACK


class Expiry:
    """The end of an entity's lifetime."""

    __slots__ = ("_entity",)

    def __init__(self, entity: Entity) -> None:
        self._entity = entity

    def fire(self, due: float) -> None:
        """End the entity, unless an earlier timer stopped it or gave it more time."""
        entity = self._entity
        i, stage = entity._store_id, entity._stage
        if stage is None or not _has_run_out(entity):
            return
        is_moving = store.vx[i] or store.vy[i] or store.gravity[i] or store.driven[i]
        if is_moving and stage.clock.dt + store.lifetime[i] > SLACK:
            stage.engine._stage.feature(LastMoves, stage.engine).hold(entity)
        else:
            expire(entity)


class LastMoves:
    """Lets the movers whose lifetime ends in this frame make the rest of their move.

    They and their descendants have no clock meanwhile. So they move and hit things, but their
    updates, timers and actions are over.
    """

    def __init__(self, engine: EngineStages) -> None:
        self._held: deque[Entity] = deque()
        engine.on_phase(Phase.LATE_UPDATE, self._end)

    def hold(self, entity: Entity) -> None:
        """Take an entity off its clock until the frame's logic is over."""
        self._held.append(entity)
        entity._clock = None
        if entity._attachments:
            entity._refresh_attachments()
        if entity._children:
            for child in entity._children.snapshot():
                if child.destroy_with_parent:
                    self.hold(child)

    def _end(self, dt: float) -> None:
        while self._held:  # If one raises, the rest wait for the next frame.
            entity = self._held.popleft()
            try:
                expire(entity)
            finally:
                if not entity._ended:  # Such as one that a hit has given more time.
                    sync_subtrees((entity,))

    def close(self) -> None:
        """Let go of the entities."""
        self._held.clear()


@kernel
def count_lifetimes(store: Store, busy: IdSet, stage: int, dt: float, pause_dt: float) -> int:
    """List in ``store.found`` the entities whose time is up, in the order of joining."""
    lifetime, count = store.lifetime, 0
    for at in range(busy.place[0]):
        i = busy.ids[at]
        if -inf < lifetime[i] < inf and store.stage[i] == stage and store.pace[i]:
            lifetime[i] -= dt if store.pace[i] == ON_GAME_TIME else pause_dt
            if lifetime[i] <= SLACK:
                store.found[count] = i
                count += 1
    if count > 1:
        sort_by_key(store.found, count, store.scratch, store.join_rank)
    return count
