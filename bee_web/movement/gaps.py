"""Turning into a gap that the body would pass within one frame.

A box that fits a gap exactly is in line with it for only an instant, and no frame need end there.
"""

from __future__ import annotations

from math import inf

from bee_web.collision.narrow_phase import TOUCH
from bee_web.kernels import kernel
from bee_web.movement.sliding import cast_body, move_body
from bee_web.movement.tables import Body
from bee_web.store.columns import Store

_LIP = 1 / 256
"""Pixels that count as being in a gap, or past its near side."""
_LEAST_SLANT = 1 / 20
"""A move that heads into a surface by less than this is along it, as when friction has all but
ended one part of a velocity."""


@kernel
def is_near_corner(store: Store, body: Body) -> bool:
    """Whether a part lies diagonally off a box, as the far side of a gap does."""
    if body.parts.corner_count[0]:
        return False  # Only a box looks for gaps.
    edges, box, x, y = body.parts.edges, body.edges, body.x[0], body.y[0]
    across, down = abs(body.written[0]) + TOUCH, abs(body.written[1]) + TOUCH
    left, right = box[0] + x + across, box[2] + x - across
    top, bottom = box[1] + y + down, box[3] + y - down
    for part in range(body.own_count[0], body.parts.count[0]):
        at = 4 * part
        if (
            not is_passer_by(store, body, part)
            and (edges[at] >= right or edges[at + 2] <= left)
            and (edges[at + 1] >= bottom or edges[at + 3] <= top)
        ):
            return True
    return False


@kernel
def is_passer_by(store: Store, body: Body, part: int) -> bool:
    """Whether a part is a peer on the move. A gap in a crowd closes again."""
    owner = body.parts.owner[part]
    return body.is_peer[part] != 0 and (store.vx[owner] != 0.0 or store.vy[owner] != 0.0)


@kernel
def move_through_gap(store: Store, body: Body, dx: float, dy: float) -> bool:
    """Make a move by way of a gap in a surface that a box presses on. Returns whether it did."""
    across, down = skipped_by_write(body, 0), skipped_by_write(body, 1)
    has_weight = store.gravity[body.id[0]] and (dy or body.is_walking[0])
    if (has_weight or presses(dy, dx + across)) and turn_into_gap(store, body, 0, dx, dy, across):
        return True
    if not presses(dx, dy + down) or is_jumping(store, body):
        return False
    return turn_into_gap(store, body, 1, dy, dx, down)


@kernel
def ride_into_gap(store: Store, body: Body, dx: float, dy: float) -> bool:
    """As ``move_through_gap``, for a move that carries the body. Its own move does the pressing."""
    axis = 1 if abs(dy) > abs(dx) else 0
    along, other = dy if axis else dx, 1 - axis
    press = body.step[other] + skipped_by_write(body, other)
    if not (presses(press, along) and is_near_corner(store, body)):
        return False
    lip = _LIP if press > 0.0 else -_LIP
    return abs(dx if axis else dy) <= TOUCH and turn_into_gap(store, body, axis, along, lip, 0.0)


@kernel
def presses(press: float, along: float) -> bool:
    return abs(press) > _LEAST_SLANT * abs(along)


@kernel
def is_jumping(store: Store, body: Body) -> bool:
    """Whether the body flies against its weight. The roof of a niche would end that."""
    i = body.id[0]
    if body.is_top_down[0] or store.gravity[i]:
        return not body.is_top_down[0] and store.gravity[i] * store.vy[i] < 0.0
    # A game may apply gravity itself. Then a rise slows down, as a climb does not.
    return store.vy[i] < 0.0 and not store.vy[i] <= body.movers.last_vy[i] < 0.0


@kernel
def skipped_by_write(body: Body, axis: int) -> float:
    """How far a short write, as by ``x += speed * dt``, took the body before this leg, unswept."""
    skipped = body.written[axis] - body.inherited[axis] - body.undone[axis]
    return skipped if abs(skipped) > TOUCH and not body.legs_made[0] else 0.0


@kernel
def note_walking_off(body: Body, dx: float) -> None:
    """A walker does not fall until the frame after it leaves its ground, so a gap may span both."""
    has_left = body.is_walking[0] and body.ground[0] < 0
    body.movers.walked_off[body.id[0]] = dx + skipped_by_write(body, 0) if has_left else 0.0


@kernel
def turn_into_gap(
    store: Store, body: Body, axis: int, along: float, press: float, skipped: float
) -> bool:
    """``move_through_gap`` for the surfaces that lie along one axis."""
    # If it is solved twice, what looks like a gap may be closed by a solid of the other turn.
    if not along + skipped or body.movers.is_solved_twice[body.id[0]]:
        return False
    edges, box, other = body.parts.edges, body.edges, 1 - axis
    forwards, inwards = 1.0 if along + skipped > 0.0 else -1.0, -1.0 if press < 0.0 else 1.0
    # These are the body's leading sides. Those that face them are at the same index ^ 2.
    front, face = axis + 2 if forwards > 0.0 else axis, other + 2 if inwards > 0.0 else other
    front_at = box[front] + (body.y[0] if axis else body.x[0])
    face_at = box[face] + (body.x[0] if axis else body.y[0])
    skipped, length, push = skipped * forwards, (along + skipped) * forwards, press * inwards
    nearest, depth = inf, 0.0
    for part in range(1, body.parts.count[0]):
        ahead = (edges[4 * part + (front ^ 2)] - front_at) * forwards + skipped
        if -TOUCH <= ahead <= length + TOUCH and ahead < nearest:
            apart = (edges[4 * part + (face ^ 2)] - face_at) * inwards
            is_in_time = apart >= -TOUCH and (apart - TOUCH) * length <= max(ahead, 0.0) * push
            is_in_time = is_in_time and not is_passer_by(store, body, part)
            if is_in_time and is_far_side(body, part, axis, forwards, inwards, skipped):
                nearest, depth = ahead, max(apart, 0.0)
    if nearest == inf:
        return False
    before, into = (nearest - skipped) * forwards, depth * inwards
    move_body(store, body, into if axis else before, before if axis else into)
    body.is_walking[0] = 0
    rest = max(push - depth, _LIP) * inwards
    move_body(store, body, rest if axis else 0.0, 0.0 if axis else rest)
    if abs(along - before) > TOUCH:
        move_body(store, body, 0.0 if axis else along - before, along - before if axis else 0.0)
    return True


@kernel
def is_far_side(
    body: Body, part: int, axis: int, forwards: float, inwards: float, skipped: float
) -> bool:
    """Whether a part ends a gap that the body fits, and that it is not yet falling through."""
    parts, box, x, y = body.parts, body.edges, body.x[0], body.y[0]
    if parts.corner_count[part] or body.ignored[part] or parts.one_way[part]:
        return False  # It has no square side that would stop the body.
    is_floor = not (axis or body.is_top_down[0]) and inwards > 0.0
    other, place, across = 1 - axis, body.y if axis else body.x, x if axis else y
    front, face = axis + 2 if forwards > 0.0 else axis, other + 2 if inwards > 0.0 else other
    apart = max((parts.edges[4 * part + (face ^ 2)] - box[face] - across) * inwards, 0.0)
    ux, uy, start = inwards if axis else 0.0, 0.0 if axis else inwards, place[0]
    start -= skipped * forwards
    # A dip that it can step out of is no gap.
    step = body.movers.step_height[body.id[0]] if is_floor and body.is_walking[0] else 0.0
    place[0] = parts.edges[4 * part + (front ^ 2)] - box[front]
    cast_body(body, ux, uy, apart + step + _LIP)
    is_gap = body.hit[0] < 0
    # The gap needs a near side, which the body is still against or has just walked off.
    has_left = is_floor and apart <= TOUCH and body.movers.walked_off[body.id[0]] * forwards > 0.0
    if is_gap and not has_left:
        place[0] = start - _LIP * forwards
        cast_body(body, ux, uy, apart + _LIP)
        is_gap = body.hit[0] >= 0
    body.x[0], body.y[0] = x, y
    return is_gap
