"""Working out what is to move the body, and which area it can reach."""

from __future__ import annotations

from bee_web.collision.narrow_phase import TOUCH
from bee_web.collision.shapes import count_legs
from bee_web.kernels import kernel
from bee_web.movement.carrying import plan_shared_move
from bee_web.movement.leaving import depth_in
from bee_web.movement.relative import has_moved, is_aboard
from bee_web.movement.riding import origin_of, plan_ride
from bee_web.movement.sliding import descent_for
from bee_web.movement.solids import add_own_shape, is_held_back
from bee_web.movement.tables import Body, Movers
from bee_web.movement.writes import has_hopped
from bee_web.store.columns import RESOLVED, WAS_GROUNDED, Store
from bee_web.store.motion import write_step, write_travel

_SPECK = 1 / 64
"""Pixels. No body is narrower or lower, since a point would slip between two solids."""
_SETTLING = 3
"""Frames for which a size must hold. A flip has the same size on both sides of scale 0."""
_CLEARANCE = 0.01
"""Pixels around a body's way within which solids are gathered, to find those it only touches."""


@kernel
def plan_move(store: Store, body: Body, i: int) -> bool:
    """Put the body where the frame began, and work out what is to move it.

    Returns False if its parent is scaled to nothing, so that it has no place to be put in.
    """
    movers, box, carry, written = body.movers, body.edges, body.carry, body.written
    edges, at = store.collider_bounds if store.has_collider[i] else store.bounds, 4 * i
    box[0], box[1], box[2], box[3] = edges[at], edges[at + 1], edges[at + 2], edges[at + 3]
    body.id[0], body.is_top_down[0], body.ground[0], body.too_deep[0] = i, store.top_down[i], -1, 0
    is_speck = box[2] - box[0] < _SPECK or box[3] - box[1] < _SPECK
    if store.parent[i] and is_collapsed(store, store.parent[i], _SPECK if is_speck else 0.0):
        return False
    if is_speck:
        spare = max(_SPECK - box[2] + box[0], 0.0) / 2.0
        box[0], box[1], box[2] = box[0] - spare, min(box[1], box[3] - _SPECK), box[2] + spare
    add_own_shape(store, body, i, is_speck)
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
    across, down, stride = abs(written[0]), abs(written[1]), movers.stride
    is_short = across < box[2] - box[0] or across < stride[2 * i]
    is_short = is_short and (down < box[3] - box[1] or down < stride[2 * i + 1])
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
    body.carried[0] = body.carried[1] = body.undone[0] = body.undone[1] = 0.0
    body.outset[0], body.outset[1] = body.x[0], body.y[0]
    length, size = abs(body.step[0]) + abs(body.step[1]), box[2] - box[0] + box[3] - box[1]
    body.legs[0], body.legs_made[0] = count_legs(length, size), 0
    shared = body.shared
    length = abs(shared[0]) + abs(shared[1]) + abs(carry[0] - shared[0]) + abs(carry[1] - shared[1])
    body.ride_legs[0] = count_legs(length, size)
    return True


@kernel
def note_size(store: Store, body: Body) -> None:
    i, movers, box = body.id[0], body.movers, body.edges
    width, height, size = box[2] - box[0], box[3] - box[1], movers.size
    has_changed = abs(width - size[2 * i]) + abs(height - size[2 * i + 1]) > TOUCH
    if has_changed or movers.settling[i] or not movers.solved_at[i]:
        size[2 * i], size[2 * i + 1] = width, height
        update_stride(store, movers, i, has_changed)


@kernel
def update_stride(store: Store, movers: Movers, i: int, has_changed: bool) -> None:
    """Keep the stride of one that is shrinking, or flipping through scale 0."""
    width, height, stride = movers.size[2 * i], movers.size[2 * i + 1], movers.stride
    is_speck = min(width, height) < _SPECK + TOUCH
    movers.settling[i] = _SETTLING if is_speck or has_changed else max(movers.settling[i] - 1, 0)
    if is_speck and not movers.solved_at[i]:  # One that pops in goes by its size at scale 1.
        width, height = store.width[i], store.height[i]
    elif movers.settling[i] and movers.solved_at[i]:
        width, height = max(width, stride[2 * i]), max(height, stride[2 * i + 1])
    stride[2 * i], stride[2 * i + 1] = width, height


@kernel
def is_collapsed(store: Store, i: int, scale: float) -> bool:
    """Whether an entity's world scale in some direction is at most about ``scale``."""
    world, at = store.world, 6 * i
    a, b, c, d = world[at], world[at + 1], world[at + 2], world[at + 3]
    return abs(a * d - b * c) <= scale * max(abs(a), abs(b), abs(c), abs(d))


@kernel
def choose_area(body: Body, margin: float, share: float) -> None:
    """Set ``area`` to wherever the body can get to in a leg, and with a ``share`` of its carry.

    It may also be pushed by ``margin``.
    """
    box, area, shared = body.edges, body.area, body.shared
    dx, dy, carry = body.step[0], body.step[1], body.carry
    if body.legs[0] > 1:
        dx, dy = dx / body.legs[0], dy / body.legs[0]
    # Its moves, in any order, keep within half of their total length of their halfway point.
    x, y = body.x[0] + (dx + carry[0] * share) / 2.0, body.y[0] + (dy + carry[1] * share) / 2.0
    across = abs(dx) + (abs(shared[0]) + abs(carry[0] - shared[0])) * share
    down = abs(dy) + (abs(shared[1]) + abs(carry[1] - shared[1])) * share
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
def measure_disturbance(store: Store, body: Body, share: float) -> float:
    """How far the body may be pushed: 0 if it is inside nothing, and nothing moves near it.

    A ``share`` of its carry is still to be made.
    """
    box, margin, known, x, y = body.edges, 0.0, 0, body.x[0], body.y[0]
    size, swung = box[2] - box[0] + box[3] - box[1], abs(body.swing[0]) + abs(body.swing[1])
    has_vehicle = body.shared[0] or body.shared[1]
    for part in range(body.own_count[0], body.parts.count[0]):
        owner = body.parts.owner[part]
        is_new = owner != known and owner != body.ridden[0] and not body.is_peer[part]
        if is_new and has_moved(store, body, owner):
            write_travel(store, owner)
            dx, dy = store.travel[0], store.travel[1]
            gained = abs(dx - x + body.outset[0]) + abs(dy - y + body.outset[1])
            known, margin = owner, max(margin, min(abs(dx) + abs(dy), gained) + TOUCH)
        # It is expected to be inside what it moves with, until it has been carried.
        if owner == body.ridden[0]:
            body.x[0], body.y[0] = x + body.carry[0] * share, y + body.carry[1] * share
        elif (
            has_vehicle
            and is_aboard(store, body, owner)
            and not is_held_back(store, body.movers, owner)
        ):
            body.x[0], body.y[0] = x + body.shared[0] * share, y + body.shared[1] * share
        depth = depth_in(body, part)
        if depth:
            margin = max(margin, size + 2.0 * depth)
        body.x[0], body.y[0] = x, y
    written = abs(body.written[0]) + abs(body.written[1])
    # With a vehicle, where a write ends is known only once the body has been carried.
    if has_vehicle or (written > TOUCH and has_hopped(body)):
        swung += written
    return max(margin, size + swung) if swung > TOUCH else margin
