"""Keeping the body on its own side of a solid when a write has moved, turned or scaled it."""

from __future__ import annotations

from math import sqrt

from bee_web.collision.narrow_phase import MISS, TOUCH, sweep_part
from bee_web.kernels import kernel
from bee_web.movement.leaving import depth_in, first_hard_overlap, is_hard
from bee_web.movement.own_side import CLEAR, WEDGED, leave_still_solids, write_core
from bee_web.movement.relative import has_moved, shared_ancestor
from bee_web.movement.sliding import cast_body
from bee_web.movement.tables import Body
from bee_web.store.columns import Store

_MOST_SLIDES = 4


@kernel
def has_hopped(body: Body) -> bool:
    """Whether a body that has shrunk was written far enough for its middle to pass a wall."""
    box, written, stride, at = body.edges, body.written, body.movers.stride, 2 * body.id[0]
    width, height = box[2] - box[0] + TOUCH, box[3] - box[1] + TOUCH
    is_across = width < min(2.0 * abs(written[0]), stride[at])
    return is_across or height < min(2.0 * abs(written[1]), stride[at + 1])


@kernel
def first_in_way(body: Body, dx: float, dy: float) -> int:
    """The first part that the body meets in coming (dx, dy) to where it is; or -1."""
    x, y, length = body.x[0], body.y[0], sqrt(dx * dx + dy * dy)
    body.x[0], body.y[0] = x - dx, y - dy
    cast_body(body, dx / length, dy / length, length)
    body.x[0], body.y[0] = x, y
    return body.hit[0]


@kernel
def clips_corner(store: Store, body: Body, part: int, dx: float, dy: float) -> bool:
    """Whether a box's shortest way out is across its step, and free. It then slips round.

    That lifts feet onto a ledge. It never ducks a head under one, which would end a jump.
    """
    x, y, counts = body.x[0], body.y[0], body.parts.corner_count
    depth, nx, ny = depth_in(body, part), body.normal[0], body.normal[1]
    is_ridden = body.parts.owner[part] == body.ridden[0] and has_moved(store, body, body.ridden[0])
    if counts[0] or counts[part] or is_ridden or abs(nx * dx + ny * dy) > TOUCH:
        return False
    body.x[0], body.y[0] = x + nx * depth, y + ny * depth
    is_free = first_hard_overlap(body) < 0
    body.x[0], body.y[0] = x, y
    return is_free and ny * store.gravity[body.id[0]] <= 0.0


@kernel
def sweep_written_step(store: Store, body: Body) -> None:
    """A short step that was written, as by ``x += speed * dt``, is swept if it meets a solid."""
    across, down, x, y = body.written[0], body.written[1], body.x[0], body.y[0]
    part = first_hard_overlap(body) if abs(across) + abs(down) > TOUCH else -1
    is_hop = has_hopped(body)
    if part < 0 and is_hop:
        part = first_in_way(body, across, down)
    if part < 0:
        return
    if shared_ancestor(store, body.id[0], body.parts.owner[part]):
        across, down = across - body.inherited[0], down - body.inherited[1]  # The solid went too.
    if not is_hop and clips_corner(store, body, part, across, down):
        return
    # A rounding error upwards would count as a jump.
    down = down if abs(down) > TOUCH else 0.0
    # Only the axis that took it there is undone: first across, then upright, and else both.
    for axes in range(3 if is_hop else 1, 4):
        dx, dy = across if axes & 1 else 0.0, down if axes & 2 else 0.0
        body.x[0], body.y[0] = x - dx, y - dy
        if axes == 3 or first_hard_overlap(body) < 0:
            body.step[0], body.step[1] = body.step[0] + dx, body.step[1] + dy
            body.undone[0], body.undone[1] = dx, dy
            return


@kernel
def stop_swing(store: Store, body: Body) -> None:
    """Move the body back until its middle has crossed no solid in making its ``swing``.

    The middle then tells which side of a solid is the body's own.
    """
    parts, count, core = body.parts, body.parts.count[0], write_core(body)
    start_x = body.x[0] - body.swing[0] - body.written[0] + body.undone[0]
    start_y = body.y[0] - body.swing[1] - body.written[1] + body.undone[1]
    for slide in range(_MOST_SLIDES + 1):
        first, back_x, back_y = MISS, 0.0, 0.0
        for part in range(body.own_count[0], count):
            x, y = start_x, start_y
            if shared_ancestor(store, body.id[0], parts.owner[part]):  # The solid went too.
                x, y = x + body.inherited[0], y + body.inherited[1]
            dx, dy = body.x[0] - x, body.y[0] - y
            time = sweep_part(parts, core, part, x, y, dx, dy, TOUCH)
            if 0.0 <= time < first and is_hard(body, part):
                first, back_x, back_y = time, dx * (1.0 - time), dy * (1.0 - time)
                if slide < _MOST_SLIDES:
                    beyond = back_x * parts.normal[0] + back_y * parts.normal[1]
                    back_x, back_y = parts.normal[0] * beyond, parts.normal[1] * beyond
        if first == MISS:
            return
        body.x[0], body.y[0] = body.x[0] - back_x, body.y[0] - back_y


@kernel
def fit_new_shape(store: Store, body: Body) -> int:
    """As ``leave_still_solids``, after a swing. With no room where that ends, it is taken back."""
    x, y = body.x[0] - body.swing[0], body.y[0] - body.swing[1]
    stop_swing(store, body)
    fit, end_x, end_y = leave_still_solids(store, body), body.x[0], body.y[0]
    if fit != WEDGED:
        return fit
    body.x[0], body.y[0] = x, y
    if leave_still_solids(store, body) == CLEAR:
        return CLEAR
    body.x[0], body.y[0] = end_x, end_y
    return WEDGED
