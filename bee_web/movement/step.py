"""One entity's move from start to end, and the order in which a frame's moves are made."""

from __future__ import annotations

from math import ceil, floor

from bee_web.collision.narrow_phase import TOUCH
from bee_web.kernels import kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.movement.carrying import (
    drift_of,
    move_with_ancestors,
    move_with_ground,
    plan_shared_move,
)
from bee_web.movement.contacts import is_floor, land_on, touch_part
from bee_web.movement.leaving import (
    FURTHEST_ESCAPE,
    depth_in,
    is_buried,
    is_hard,
)
from bee_web.movement.own_side import SIDELESS, get_out_on_own_side, leave_still_solids
from bee_web.movement.pushing import be_shoved, ignore_squeezers, stay_on_own_side
from bee_web.movement.relative import has_moved, is_aboard
from bee_web.movement.riding import (
    continue_dropping,
    origin_of,
    plan_ride,
    stand_on_ground,
)
from bee_web.movement.sliding import descent_for, move_body
from bee_web.movement.solids import (
    Solids,
    add_own_shape,
    follow_solid,
    follow_solids,
    gather_solids,
    is_held_back,
)
from bee_web.movement.tables import CONTACTS_WIDTH, GROUND, Body, Movers
from bee_web.movement.writes import fit_new_shape, sweep_written_step
from bee_web.store.changes import add_id
from bee_web.store.columns import RESOLVED, WAS_GROUNDED, Store
from bee_web.store.motion import correct_step, write_step, write_travel
from bee_web.store.resolve import resolve_pose
from bee_web.store.rows import next_in_subtree

FINISHED = -1
_PLACES = 4096.0
_LEG = 64.0
_MOST_LEGS = 256
_CLEARANCE = 0.01
"""Pixels around a body's way within which solids are gathered, to find those it only touches."""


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
        if not body.legs_made[0]:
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
def abandon_run(movers: Movers) -> None:
    for at in range(movers.order_count[0]):
        movers.is_waiting[movers.order[at]] = 0


@kernel
def solve_entity(store: Store, body: Body, first: Solids, last: Solids, i: int) -> bool:
    """Take an entity back to where the frame began, and make its move again among the solids.

    It is carried by its ground, shoved by what moved, put out of whatever it is inside, and then
    swept along its own path. Returns False if Python is needed, after which it is called again.
    """
    if body.legs_made[0]:
        return make_own_move(store, body, first, last)
    plan_move(store, body, i)
    if not body.own_count[0]:
        return not body.parts.overflowed[0]
    choose_area(body, 0.0)
    if not gather_solids(store, body, first, last):
        return False
    disturbance = measure_disturbance(store, body)
    if disturbance:
        choose_area(body, disturbance)
        if not gather_solids(store, body, first, last):
            return False

    movers, carry = body.movers, body.carry
    if not store.touches[i] & RESOLVED:
        movers.contact_count[i] = movers.contact[CONTACTS_WIDTH * i + GROUND] = 0
        if not store.touches[i] & WAS_GROUNDED:
            movers.ride[i] = 0
        store.touches[i] |= RESOLVED
    if movers.drop_from[i]:
        continue_dropping(store, body)
    start_x, start_y, shared = body.x[0], body.y[0], body.shared
    if shared[0] or shared[1]:
        move_with_ancestors(store, body)
    body.undone[0] = body.undone[1] = 0.0
    if disturbance or abs(body.lag[0]) + abs(body.lag[1]) > TOUCH:
        sweep_written_step(store, body)
        start_x, start_y = start_x - body.undone[0], start_y - body.undone[1]
    if carry[0] != shared[0] or carry[1] != shared[1]:
        move_with_ground(store, body, carry[0] - shared[0], carry[1] - shared[1])
    lag = abs(body.x[0] - start_x - carry[0]) + abs(body.y[0] - start_y - carry[1])
    if disturbance or lag > TOUCH:
        make_way(store, body, start_x, start_y)
    else:
        movers.crusher[i] = 0
    body.start[0], body.start[1] = body.x[0], body.y[0]
    return make_own_move(store, body, first, last)


@kernel
def make_own_move(store: Store, body: Body, first: Solids, last: Solids) -> bool:
    """Make the legs of ``step`` that are left, and finish. Returns False if Python is needed."""
    i, movers, legs = body.id[0], body.movers, body.legs[0]
    for leg in range(body.legs_made[0], legs):
        if leg:
            body.legs_made[0], body.parts.overflowed[0] = leg, 0
            choose_area(body, 0.0)
            if not gather_solids(store, body, first, last):
                return False
            if movers.drop_from[i]:
                continue_dropping(store, body)
            if movers.crusher[i]:
                ignore_squeezers(store, body)
        x, y = body.x[0], body.y[0]
        move_body(store, body, body.step[0] / legs, body.step[1] / legs)
        if body.x[0] == x and body.y[0] == y:
            break
    body.legs_made[0] = 0
    if movers.crusher[i]:
        feel_crusher(store, body)
    finish_move(store, body)
    return True


@kernel
def plan_move(store: Store, body: Body, i: int) -> None:
    """Put the body where the frame began, and work out what is to move it."""
    movers, box, carry, written = body.movers, body.edges, body.carry, body.written
    edges, at = store.collider_bounds if store.has_collider[i] else store.bounds, 4 * i
    box[0], box[1], box[2], box[3] = edges[at], edges[at + 1], edges[at + 2], edges[at + 3]
    body.id[0], body.is_top_down[0], body.ground[0], body.too_deep[0] = i, store.top_down[i], -1, 0
    add_own_shape(store, body, i)
    write_step(store, i)
    body.step[0], body.step[1] = store.travel[0], store.travel[1]
    carry[0] = carry[1] = 0.0
    if store.parent[i]:
        write_travel(store, store.parent[i])
        carry[0], carry[1] = store.travel[0], store.travel[1]
    body.x[0], body.y[0] = -body.step[0] - carry[0], -body.step[1] - carry[1]
    is_upside_down = store.parent[i] and store.world[6 * store.parent[i] + 3] < 0.0
    body.falling[0] = -store.vy[i] if is_upside_down else store.vy[i]

    written[0] = store.world[6 * i + 4] + body.x[0] - movers.position[2 * i]
    written[1] = store.world[6 * i + 5] + body.y[0] - movers.position[2 * i + 1]
    is_short = abs(written[0]) < box[2] - box[0] and abs(written[1]) < box[3] - box[1]
    body.was_placed[0] = 0 if is_short and movers.solved_at[i] else 1
    inherited, swing = body.inherited, body.swing
    inherited[0] = inherited[1] = 0.0
    if body.was_placed[0] or body.named_count[0] >= 0:
        written[0] = written[1] = swing[0] = swing[1] = 0.0
    else:
        swing[0] = (box[0] + box[2]) / 2.0 - store.world[6 * i + 4] - movers.middle[2 * i]
        swing[1] = (box[1] + box[3]) / 2.0 - store.world[6 * i + 5] - movers.middle[2 * i + 1]
        if abs(swing[0]) + abs(swing[1]) <= TOUCH:
            swing[0] = swing[1] = 0.0
        if store.parent[i] and store.parent[i] == movers.parent[i]:
            inherited[0] = origin_of(store, i, 0) - carry[0] - movers.origin[2 * i]
            inherited[1] = origin_of(store, i, 1) - carry[1] - movers.origin[2 * i + 1]
    body.ridden[0] = body.is_walking[0] = 0
    if movers.ride[i] and store.touches[i] & (WAS_GROUNDED | RESOLVED):
        plan_ride(store, body, movers.ride[i])
    body.shared[0] = body.shared[1] = body.lag[0] = body.lag[1] = 0.0
    if store.parent[i]:
        plan_shared_move(store, body)
    # Peers share out the gaps of one whole move, and a carry rearranges the gathered parts.
    length, body.legs[0] = abs(body.step[0]) + abs(body.step[1]), 1
    if length > _LEG and not (movers.solid[i] or carry[0] or carry[1]):
        leg = max(_LEG, box[2] - box[0] + box[3] - box[1])
        body.legs[0] = ceil(min(length / leg, _MOST_LEGS))


@kernel
def choose_area(body: Body, margin: float) -> None:
    """Set ``area`` to wherever the body can get to in a leg, if it may be pushed by ``margin``."""
    box, area, shared = body.edges, body.area, body.shared
    dx, dy, carry = body.step[0], body.step[1], body.carry
    if body.legs[0] > 1:
        dx, dy = dx / body.legs[0], dy / body.legs[0]
    # Its moves, in any order, keep within half of their total length of their halfway point.
    x, y = body.x[0] + (dx + carry[0]) / 2.0, body.y[0] + (dy + carry[1]) / 2.0
    across = abs(dx) + abs(shared[0]) + abs(carry[0] - shared[0])
    down = abs(dy) + abs(shared[1]) + abs(carry[1] - shared[1])
    spare = abs(body.written[0]) + margin
    # Sliding turns some of a move aside.
    wide, tall = _CLEARANCE + spare + (across + down) / 2.0, _CLEARANCE + margin + down / 2.0
    if body.is_top_down[0]:
        tall += (across + spare) / 2.0
    else:
        tall += descent_for(body, across + spare) + 2.0 * body.movers.step_height[body.id[0]]
    area[0], area[1] = box[0] + x - wide, box[1] + y - tall
    area[2], area[3] = box[2] + x + wide, box[3] + y + tall


@kernel
def measure_disturbance(store: Store, body: Body) -> float:
    """How far the body may be pushed: 0 if it is inside nothing, and nothing moves near it."""
    box, margin, known, x, y = body.edges, 0.0, 0, body.x[0], body.y[0]
    size, swung = box[2] - box[0] + box[3] - box[1], abs(body.swing[0]) + abs(body.swing[1])
    has_vehicle = body.shared[0] or body.shared[1]
    for part in range(body.own_count[0], body.parts.count[0]):
        owner = body.parts.owner[part]
        is_new = owner != known and owner != body.ridden[0] and not body.is_peer[part]
        if is_new and has_moved(store, body, owner):
            write_travel(store, owner)
            known, margin = owner, max(margin, abs(store.travel[0]) + abs(store.travel[1]) + TOUCH)
        # It is expected to be inside what it moves with, until it has been carried.
        if owner == body.ridden[0]:
            body.x[0], body.y[0] = x + body.carry[0], y + body.carry[1]
        elif (
            has_vehicle
            and is_aboard(store, body, owner)
            and not is_held_back(store, body.movers, owner)
        ):
            body.x[0], body.y[0] = x + body.shared[0], y + body.shared[1]
        depth = depth_in(body, part)
        if depth:
            must_dig = is_hard(body, part) and is_buried(body, part)
            margin = max(margin, size + 2.0 * depth + (FURTHEST_ESCAPE if must_dig else 0.0))
        body.x[0], body.y[0] = x, y
    if has_vehicle:  # Where a write ends is known only once the body has been carried.
        swung += abs(body.written[0]) + abs(body.written[1])
    return max(margin, size + swung) if swung > TOUCH else margin


@kernel
def make_way(store: Store, body: Body, start_x: float, start_y: float) -> None:
    """Give way to solids that moved into the body, or that it was put inside."""
    i, movers, step, squeeze = body.id[0], body.movers, body.step, body.movers.squeeze
    if body.was_placed[0]:
        movers.crusher[i] = 0
    fit = SIDELESS
    if body.swing[0] or body.swing[1]:
        fit = fit_new_shape(store, body)
    elif not body.was_placed[0] and body.named_count[0] < 0:
        fit = leave_still_solids(store, body)
    crusher = be_shoved(store, body, start_x, start_y)
    if crusher:
        if not movers.crusher[i]:
            movers.crushed[2 * movers.crushed_count[0]] = i
            movers.crushed[2 * movers.crushed_count[0] + 1] = crusher
            movers.crushed_count[0] += 1
        movers.crusher[i] = crusher
    if movers.crusher[i] and stay_on_own_side(store, body):
        against = min(step[0] * squeeze[2 * i] + step[1] * squeeze[2 * i + 1], 0.0)
        step[0], step[1] = (
            step[0] - against * squeeze[2 * i],
            step[1] - against * squeeze[2 * i + 1],
        )
        return
    movers.crusher[i] = 0
    get_out_on_own_side(store, body, fit)


@kernel
def feel_crusher(store: Store, body: Body) -> None:
    """The body overlaps its crusher, so no sweep has met it."""
    i, movers = body.id[0], body.movers
    nx, ny = movers.squeeze[2 * i], movers.squeeze[2 * i + 1]
    for part in range(body.own_count[0], body.parts.count[0]):
        if body.parts.owner[part] == movers.crusher[i] and depth_in(body, part):
            if not is_floor(body, part, ny):
                touch_part(store, body, part, nx, ny)
            elif body.ground[0] < 0 and body.falling[0] >= 0.0:
                land_on(store, body, part, nx, ny)


@kernel
def finish_move(store: Store, body: Body) -> None:
    """Put the entity where the body has got to."""
    i, movers, x, y = body.id[0], body.movers, body.x[0], body.y[0]
    movers.position[2 * i], movers.position[2 * i + 1] = (
        store.world[6 * i + 4] + x,
        store.world[6 * i + 5] + y,
    )
    movers.middle[2 * i] = (body.edges[0] + body.edges[2]) / 2.0 - store.world[6 * i + 4]
    movers.middle[2 * i + 1] = (body.edges[1] + body.edges[3]) / 2.0 - store.world[6 * i + 5]
    movers.solved_at[i], movers.parent[i] = movers.now[0], store.parent[i]
    if store.parent[i]:
        for axis in range(2):
            movers.origin[2 * i + axis] = origin_of(store, i, axis)
    dx, dy = x - body.start[0], y - body.start[1]
    if body.ridden[0] and body.named_count[0] < 0 and not store.parent[i]:
        write_travel(store, body.ridden[0])
        dx, dy = dx + store.travel[0], dy + store.travel[1]
    correct_step(store, i, x, y, dx, dy)
    if body.ground[0] >= 0:
        stand_on_ground(store, body)
