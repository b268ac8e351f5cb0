"""Keeping the body out of still solids, on the side of each that its middle is on.

This comes before all else: it is better to overlap a mover or a peer than a wall.
"""

from __future__ import annotations

from bee_web.collision.narrow_phase import MISS, TOUCH, gap_along, overlap_depth, sweep_part
from bee_web.collision.parts import add_box
from bee_web.kernels import kernel
from bee_web.movement.contacts import is_floor, touch_part
from bee_web.movement.leaving import depth_in, exit_distance, get_out
from bee_web.movement.relative import has_moved
from bee_web.movement.tables import Body
from bee_web.store.columns import Store

CLEAR, WEDGED, SIDELESS = range(3)
"""The body is in no still solid; has no room among them; or has no side of its own."""
_CORE = 0.005
"""Half the side of the box that stands for the body's middle. A point would slip along a seam."""
_MOST_PUSHES = 12


@kernel
def write_core(body: Body) -> int:
    """Write a speck at the body's middle just beyond the list of parts, and return its index."""
    parts, box, count = body.parts, body.edges, body.parts.count[0]
    x, y = (box[0] + box[2]) / 2.0, (box[1] + box[3]) / 2.0
    core = add_box(parts, 0, 0, x - _CORE, y - _CORE, x + _CORE, y + _CORE)
    parts.count[0], parts.overflowed[0] = count, 0
    return core


@kernel
def is_still(store: Store, body: Body, part: int) -> bool:
    """Whether a part is one that the body may never be left inside."""
    owner, movers = body.parts.owner[part], body.movers
    if body.parts.one_way[part] or movers.blocked[owner] or owner == movers.crusher[body.id[0]]:
        return False
    return not has_moved(store, body, owner)


@kernel
def nearest_still_overlap(store: Store, body: Body, core: int) -> int:
    """Of the still parts that the body is in, the one nearest to its middle; or -1."""
    chosen, deepest = -1, 0.0
    for part in range(body.own_count[0], body.parts.count[0]):
        if depth_in(body, part) and is_still(store, body, part):
            depth = overlap_depth(body.parts, core, part, body.x[0], body.y[0])
            if chosen < 0 or depth > deepest:
                chosen, deepest = part, depth
    return chosen


@kernel
def crosses_still_solid(store: Store, body: Body, core: int, x: float, y: float) -> bool:
    """Whether the middle meets one in coming straight from (x, y)."""
    for part in range(body.own_count[0], body.parts.count[0]):
        time = sweep_part(body.parts, core, part, x, y, body.x[0] - x, body.y[0] - y, TOUCH)
        if 0.0 <= time < MISS and is_still(store, body, part):
            return True
    return False


@kernel
def leave_still_solids(store: Store, body: Body) -> int:
    """Push the body out of each still solid. Unless that leaves it ``CLEAR``, it does not move."""
    parts, core, start_x, start_y = body.parts, write_core(body), body.x[0], body.y[0]
    part = nearest_still_overlap(store, body, core)
    if part < 0:
        return CLEAR
    if overlap_depth(parts, core, part, start_x, start_y) > 2.0 * _CORE:
        return SIDELESS
    for push in range(_MOST_PUSHES):
        x, y = body.x[0], body.y[0]
        depth_in(body, part)
        nx, ny = body.normal[0], body.normal[1]
        # The shortest way out may lead through the part, or to and fro in a corner.
        if 2 * push >= _MOST_PUSHES or gap_along(parts, core, part, x, y, nx, ny) < -TOUCH:
            overlap_depth(parts, core, part, x, y)
            nx, ny = parts.normal[0], parts.normal[1]
        is_ground = is_floor(body, part, ny)  # That pushes straight up, so the body does not creep.
        ux, uy = 0.0 if is_ground else nx, -1.0 if is_ground else ny
        distance = exit_distance(body, part, ux, uy)
        body.x[0], body.y[0] = x + ux * distance, y + uy * distance
        if crosses_still_solid(store, body, core, x, y):
            break
        left, part = part, nearest_still_overlap(store, body, core)
        if part < 0:
            if not is_ground:
                touch_part(store, body, left, nx, ny)
            return CLEAR
    body.x[0], body.y[0] = start_x, start_y
    return WEDGED


@kernel
def get_out_on_own_side(store: Store, body: Body, fit: int) -> None:
    """``get_out``, unless that would take the body into a still solid or across one.

    One that has no room, as in a tunnel, is not thrown further than its own size to find some.
    """
    x, y, box = body.x[0], body.y[0], body.edges
    get_out(store, body)
    if fit != SIDELESS and (body.x[0] != x or body.y[0] != y):
        core = write_core(body)
        has_entered = fit == CLEAR and nearest_still_overlap(store, body, core) >= 0
        is_far = abs(body.x[0] - x) > box[2] - box[0] or abs(body.y[0] - y) > box[3] - box[1]
        if (
            has_entered
            or (is_far and fit == WEDGED)
            or crosses_still_solid(store, body, core, x, y)
        ):
            body.x[0], body.y[0] = x, y


@kernel
def trim_to_room(store: Store, body: Body) -> None:
    """Have a body with no room make its own move as the part of its box that does fit.

    As a whole it would stop at the next seam of what it is in, or sink through it.
    """
    parts, edges, box, core = body.parts, body.parts.edges, body.edges, write_core(body)
    if nearest_still_overlap(store, body, core) < 0:
        return
    for mine in range(body.own_count[0]):
        parts.corner_count[mine] = 0
        for side in range(4):
            edges[4 * mine + side] = box[side]
    for _ in range(_MOST_PUSHES):
        part = nearest_still_overlap(store, body, core)
        if part < 0:
            return
        overlap_depth(parts, core, part, body.x[0], body.y[0])
        axis = 1 if abs(parts.normal[1]) >= abs(parts.normal[0]) else 0
        sign = 1.0 if parts.normal[axis] > 0.0 else -1.0
        side = axis if sign > 0.0 else axis + 2
        cut = exit_distance(body, part, 0.0 if axis else sign, sign if axis else 0.0)
        cut = min(cut, (edges[4 * core + side] - edges[side]) * sign)
        for mine in range(body.own_count[0]):
            edges[4 * mine + side] += cut * sign
