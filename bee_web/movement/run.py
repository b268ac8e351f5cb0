"""A frame's run of the solver, and the order in which it moves the entities."""

from __future__ import annotations

from math import floor

from bee_web.kernels import kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.movement.carrying import drift_of
from bee_web.movement.solids import Solids, follow_solid, follow_solids, list_near_solids
from bee_web.movement.step import solve_entity
from bee_web.movement.tables import STARTING, Body, Movers
from bee_web.store.changes import add_id
from bee_web.store.columns import RESOLVED, WAS_GROUNDED, Store
from bee_web.store.motion import write_step, write_travel
from bee_web.store.resolve import resolve_pose
from bee_web.store.rows import next_in_subtree

FINISHED = -1
_PLACES = 4096.0
"""Positions are put in order to the nearest 1/4096 of a pixel."""


@kernel
def begin_run(store: Store, movers: Movers, first: Solids, last: Solids) -> None:
    """List the blocked entities in ``order``.

    Those that are in others' way come first, in an order of place and never of adding: parents
    before children, each pile from the bottom up, and each queue from its head. On moving ground
    the head is the one that is carried in front.
    """
    order, count = movers.order, 0
    stages = 1 if first.stage[0] == last.stage[0] else 2
    for which in range(stages):
        solids = last if which else first
        follow_solids(store, movers, solids)
        for at in range(solids.blocked.place[0]):
            i = solids.blocked.ids[at]
            if store.pace[i] and (movers.solid[i] or store.first_child[i]):
                edges = store.collider_bounds if store.has_collider[i] else store.bounds
                write_travel(store, i)
                left, bottom = edges[4 * i] - store.travel[0], edges[4 * i + 3] - store.travel[1]
                movers.by_depth[i], movers.by_height[i] = store.depth[i], -rounded(bottom)
                write_step(store, i)
                goes_right = (drift_of(store, movers, i) or store.travel[0]) > 0.0
                movers.by_heading[i] = 0.0 if goes_right else 1.0
                movers.by_place[i] = rounded(-left if goes_right else left)
                order[count], movers.is_waiting[i] = i, 1
                count += 1
    if count > 1:
        sort_by_key(order, count, store.scratch, store.join_rank)
        sort_by_key(order, count, store.scratch, movers.by_place)
        sort_by_key(order, count, store.scratch, movers.by_heading)
        sort_by_key(order, count, store.scratch, movers.by_height)
        sort_by_key(order, count, store.scratch, movers.by_depth)
    for which in range(stages):
        solids = last if which else first
        for at in range(solids.blocked.place[0]):
            i = solids.blocked.ids[at]
            if store.pace[i] and not (movers.solid[i] or store.first_child[i]):
                order[count] = i
                count += 1
    movers.order_count[0] = count


@kernel
def rounded(position: float) -> float:
    """Makes places equal that differ only by a rounding error, as two on one moving deck do."""
    return floor(position * _PLACES + 0.5) / _PLACES if abs(position) < 1e12 else position


@kernel
def continue_run(store: Store, body: Body, first: Solids, last: Solids, start: int) -> int:
    """Solve ``order`` from ``start`` on. Returns ``FINISHED``, or the place that needs Python."""
    movers = body.movers
    for at in range(start, movers.order_count[0]):
        top = movers.order[at]
        if body.is_rerun[0]:
            if body.progress[0] == STARTING and not is_stirred(store, body, first, last, top):
                movers.is_waiting[top] = 0
                continue
        elif body.progress[0] == STARTING:
            store.touches[top] &= WAS_GROUNDED
        if not solve_entity(store, body, first, last, top):
            return at
        # Even if it stands still, the next frame's integration must end its contacts.
        add_id(first.busy if store.stage[top] == first.stage[0] else last.busy, top)
        i = top if movers.is_waiting[top] else 0
        movers.is_waiting[top] = 0
        while i:
            resolve_pose(store, i)
            solids = first if first.members.place[i] else last
            if solids.members.place[i]:
                follow_solid(store, movers, solids, i)
            i = next_in_subtree(store, i, top)
    return FINISHED


@kernel
def is_stirred(store: Store, body: Body, first: Solids, last: Solids, i: int) -> bool:
    """Whether its ground or a neighbour has moved since an entity was solved in this frame."""
    movers, now = body.movers, body.movers.now[0]
    if not store.touches[i] & RESOLVED:
        return False
    if store.grounded[i] and movers.moved_at[movers.ride[i]] == now:
        return True
    edges = store.collider_bounds if store.has_collider[i] else store.bounds
    for side in range(4):
        body.area[side] = edges[4 * i + side]
    body.id[0], movers.near_count[0] = i, 0
    list_near_solids(store, body, first, False)
    if last.stage[0] != first.stage[0]:
        list_near_solids(store, body, last, False)
    for at in range(movers.near_count[0]):  # noqa: SIM110
        if movers.moved_at[movers.near[at]] == now:
            return True
    return False


@kernel
def abandon_run(movers: Movers) -> None:
    for at in range(movers.order_count[0]):
        movers.is_waiting[movers.order[at]] = 0
