"""The frame's pass over what moves or ages by itself."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from bee_web.kernels import kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.phases import Phase
from bee_web.store.columns import ON_GAME_TIME, Store, store
from bee_web.store.motion import integrate_all
from bee_web.timing.clock import SLACK, Timer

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
    """Count lifetimes down.

    Those that end wait among the timers, each for its exact moment. An entity that moves by
    velocity also waits until it has made the rest of its move, and has hit what lay in the way.
    """
    dts = stage.clock.dt, stage.pause_clock.dt
    for i in store.found[: count_lifetimes(store, stage.busy, stage.number, *dts)]:
        entity, left = stage.members[i], store.lifetime[i]
        if (clock := entity._clock) is None:
            continue
        # A timer that is due at the same moment goes first, however the sums were rounded.
        due = clock.now + min(left + SLACK / 2, SLACK / 2)
        is_moving = store.vx[i] or store.vy[i] or store.gravity[i] or store.driven[i]
        if is_moving and dts[0] + left > SLACK:
            stage.engine._stage.feature(LastMoves, stage.engine).movers.append(entity)
            if entity._attachments:
                clock.schedule(due, TimerHold(entity))
        else:
            clock.schedule(due, Expiry(entity))


class Expiry:
    """The end of an entity's lifetime."""

    __slots__ = ("_entity",)

    def __init__(self, entity: Entity) -> None:
        self._entity = entity

    def fire(self, due: float) -> None:
        """Destroy the entity, unless an earlier timer stopped it or gave it more time."""
        _expire(self._entity)


class TimerHold(Expiry):
    """The end of the lifetime of an entity that is still to make its last move."""

    __slots__ = ()

    def fire(self, due: float) -> None:
        """Take its timers off the clock, so that none which is due later fires in this frame."""
        entity = self._entity
        clock, entity._clock = entity._clock, None
        for attachment in tuple(entity._attachments or ()):
            if isinstance(attachment, Timer):
                attachment.refresh()
        entity._clock = clock


class LastMoves:
    """An engine's entities whose lifetime has ended in this frame, and that are still moving."""

    def __init__(self, engine: EngineStages) -> None:
        self.movers: list[Entity] = []
        engine.on_phase(Phase.LATE_UPDATE, self._end)

    def _end(self, dt: float) -> None:
        if self.movers:
            movers, self.movers = self.movers, []
            for entity in movers:
                _expire(entity)
                if entity._attachments:  # It lives on, so its timers go back on the clock.
                    entity._refresh_attachments()

    def close(self) -> None:
        """Let go of the entities."""
        self.movers.clear()


def _expire(entity: Entity) -> None:
    if entity._enabled and -inf < store.lifetime[entity._store_id] <= SLACK:
        store.lifetime[entity._store_id] = -inf
        entity._invoke(entity.destroy)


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
