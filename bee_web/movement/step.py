"""One entity's move from start to end."""

from __future__ import annotations

from bee_web.collision.narrow_phase import TOUCH
from bee_web.kernels import kernel
from bee_web.movement.carrying import (
    carry_fellow_riders,
    carry_shipmates,
    move_with_ancestors,
    move_with_ground,
)
from bee_web.movement.contacts import is_floor, land_on, touch_part
from bee_web.movement.digging import dig_if_buried, dig_to_surface, review_entombment
from bee_web.movement.gaps import is_near_corner, move_through_gap, note_walking_off
from bee_web.movement.leaving import depth_in
from bee_web.movement.own_side import (
    SIDELESS,
    WEDGED,
    get_out_on_own_side,
    leave_still_solids,
    trim_to_room,
)
from bee_web.movement.planning import choose_area, measure_disturbance, note_size, plan_move
from bee_web.movement.pushing import be_shoved, ignore_squeezers, stay_on_own_side
from bee_web.movement.riding import continue_dropping, note_slip, origin_of, stand_on_ground
from bee_web.movement.sliding import move_body
from bee_web.movement.solids import Solids, gather_solids
from bee_web.movement.tables import (
    CONTACTS_WIDTH,
    DIGGING,
    GROUND,
    MOVING,
    RIDING,
    STARTING,
    Body,
)
from bee_web.movement.writes import fit_new_shape, sweep_written_step
from bee_web.store.columns import RESOLVED, WAS_GROUNDED, Store
from bee_web.store.motion import correct_step, stay_put


@kernel
def solve_entity(store: Store, body: Body, first: Solids, last: Solids, i: int) -> bool:
    """Take an entity back to where the frame began, and make its move again among the solids.

    It is carried by its ground, shoved by what moved, put out of whatever it is inside, and then
    swept along its own path. Returns False if Python is needed, after which it is called again.
    """
    if body.progress[0] > RIDING:
        return make_own_move(store, body, first, last)
    if body.progress[0] == STARTING:
        if not plan_move(store, body, i):
            stay_put(store, i)
            if store.grounded[i]:  # Its last ground is still its one contact.
                store.touches[i] |= RESOLVED
                body.movers.contact_count[i] = 0
            return True
        if body.parts.overflowed[0]:
            return False
    if body.ride_legs[0] > 1 and not ride_in_legs(store, body, first, last):
        return False
    share = 0.0 if body.ride_legs[0] > 1 else 1.0  # Of the carry, this much is still to be made.
    if not gather_around(store, body, first, last, 0.0, share):
        return False
    disturbance = measure_disturbance(store, body, share)
    if disturbance and not gather_around(store, body, first, last, disturbance, share):
        return False

    movers, carry, shared = body.movers, body.carry, body.shared
    if share:
        begin_contacts(store, body)
    if movers.is_entombed[i]:
        review_entombment(body)
    if movers.drop_from[i]:
        continue_dropping(store, body)
    if share and (shared[0] or shared[1]):
        carry_shipmates(store, body)
        move_with_ancestors(store, body, share)
    if disturbance or abs(body.lag[0]) + abs(body.lag[1]) > TOUCH:
        sweep_written_step(store, body)
    if share and (carry[0] != shared[0] or carry[1] != shared[1]):
        move_with_ground(store, body, share)
        carry_fellow_riders(store, body)
    start_x, start_y = body.outset[0] - body.undone[0], body.outset[1] - body.undone[1]
    lag = abs(body.x[0] - start_x - carry[0]) + abs(body.y[0] - start_y - carry[1])
    if disturbance or lag > TOUCH:
        make_way(store, body, start_x, start_y)
    else:
        movers.crusher[i] = 0
    body.start[0], body.start[1] = body.x[0], body.y[0]
    return make_own_move(store, body, first, last)


@kernel
def begin_contacts(store: Store, body: Body) -> None:
    """Forget the last frame's. Those of an earlier turn in this frame stay."""
    i, movers = body.id[0], body.movers
    if store.touches[i] & RESOLVED:
        movers.is_solved_twice[i] |= 1 - body.is_rerun[0]
        return
    movers.contact_count[i] = movers.contact[CONTACTS_WIDTH * i + GROUND] = 0
    if not store.touches[i] & WAS_GROUNDED:
        movers.ride[i] = 0
    store.touches[i] |= RESOLVED


@kernel
def gather_around(
    store: Store, body: Body, first: Solids, last: Solids, margin: float, share: float
) -> bool:
    """Gather the solids in the area of ``choose_area``. Returns False if Python is needed."""
    choose_area(body, margin, share)
    if not gather_solids(store, body, first, last):
        return False
    if body.progress[0] != STARTING:  # It has been carried, and those that wait have not.
        carry_shipmates(store, body)
        carry_fellow_riders(store, body)
    return True


@kernel
def ride_in_legs(store: Store, body: Body, first: Solids, last: Solids) -> bool:
    """Make the legs of a long ``carry`` that are left. Returns False if Python is needed."""
    legs, carry, shared, written = body.ride_legs[0], body.carry, body.shared, body.written
    if body.progress[0] == STARTING:
        begin_contacts(store, body)
        body.progress[0], body.legs_ridden[0] = RIDING, 0 if shared[0] or shared[1] else legs
        body.shortfall[0] = body.shortfall[1] = 0.0
    margin = abs(written[0]) + abs(written[1]) + abs(body.swing[0]) + abs(body.swing[1])
    end = 2 * legs if carry[0] != shared[0] or carry[1] != shared[1] else legs
    for leg in range(body.legs_ridden[0], end):
        if not gather_around(store, body, first, last, margin, 1.0 / legs):
            return False
        if leg < legs:
            move_with_ancestors(store, body, 1.0 / legs)
        else:  # The write is still to be swept, and may have put it in a wall.
            body.x[0], body.y[0] = body.x[0] - written[0], body.y[0] - written[1]
            move_with_ground(store, body, 1.0 / legs)
            body.x[0], body.y[0] = body.x[0] + written[0], body.y[0] + written[1]
        body.legs_ridden[0] = leg + 1
    body.shortfall[0] = body.outset[0] + carry[0] - body.x[0]
    body.shortfall[1] = body.outset[1] + carry[1] - body.y[0]
    return True


@kernel
def make_own_move(store: Store, body: Body, first: Solids, last: Solids) -> bool:
    """Make the legs of ``step`` that are left, and finish. Returns False if Python is needed."""
    if body.progress[0] == DIGGING and not dig_to_surface(store, body, first, last):
        return False
    legs = body.legs[0]
    for leg in range(body.legs_made[0], legs):
        body.legs_made[0] = leg
        if body.progress[0] == MOVING and not gather_again(store, body, first, last):
            return False
        x, y, body.progress[0] = body.x[0], body.y[0], MOVING
        dx, dy = body.step[0], body.step[1]
        if legs > 1:
            dx, dy = dx / legs, dy / legs
        if not (is_near_corner(store, body) and move_through_gap(store, body, dx, dy)):
            move_body(store, body, dx, dy)
        note_walking_off(body, dx)
        if body.x[0] == x and body.y[0] == y:
            break
    body.progress[0] = STARTING
    if body.movers.crusher[body.id[0]]:
        feel_crusher(store, body)
    finish_move(store, body)
    return True


@kernel
def gather_again(store: Store, body: Body, first: Solids, last: Solids) -> bool:
    """Gather the solids for a leg, and treat them as the earlier ones were treated."""
    i, movers = body.id[0], body.movers
    if not gather_around(store, body, first, last, 0.0, 0.0):
        return False
    if movers.drop_from[i]:
        continue_dropping(store, body)
    if movers.crusher[i]:
        ignore_squeezers(store, body)
    return True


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
    if fit == SIDELESS:
        dig_if_buried(body)
    elif fit == WEDGED:
        trim_to_room(store, body)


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
    if body.is_rerun[0]:
        note_slip(body)
    else:
        note_size(store, body)  # It counts frames, so it runs once in each.
    movers.last_vy[i] = store.vy[i]
    movers.solved_at[i], movers.parent[i] = movers.now[0], store.parent[i]
    if store.parent[i]:
        for axis in range(2):
            movers.origin[2 * i + axis] = origin_of(store, i, axis)
    dx, dy = x - body.start[0], y - body.start[1]
    ridden = body.ridden[0]
    if movers.moved_at[ridden] == movers.now[0] and not store.parent[i]:
        dx, dy = dx + movers.travel[2 * ridden], dy + movers.travel[2 * ridden + 1]
    correct_step(store, i, x, y, dx, dy)
    if body.ground[0] >= 0:
        stand_on_ground(store, body)
