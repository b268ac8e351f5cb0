"""Being shoved and crushed by solids that move.

Each push is a sweep like any other, so none takes the body through another solid.
"""

from __future__ import annotations

from bee_web.collision.narrow_phase import MISS, TOUCH, gap_along, sweep_part
from bee_web.kernels import kernel
from bee_web.movement.contacts import is_floor, touch_part
from bee_web.movement.leaving import DEEPER_THAN_TOUCH, depth_in, is_hard
from bee_web.movement.relative import has_moved, write_relative_shift, write_shift
from bee_web.movement.sliding import move_body
from bee_web.movement.tables import Body
from bee_web.store.columns import Store
from bee_web.store.motion import write_travel

COMPANY = 64
"""In ``body.ignored``, marks what moves with the body. Other reasons never add up to this."""


@kernel
def ignore_company(store: Store, body: Body, owner: int, dx: float, dy: float) -> bool:
    """Pass through what moves the body by (dx, dy). Returns whether anything else is near.

    That is ``owner``, whatever moved just as far, and what rides on the body.
    """
    movers, is_lifted = body.movers, dy < -TOUCH and not body.is_top_down[0]
    is_alone = True
    for part in range(body.own_count[0], body.parts.count[0]):
        other = body.parts.owner[part]
        is_above = body.parts.edges[4 * part + 3] <= body.edges[1] + body.y[0] + TOUCH
        is_load = movers.ride[other] == body.id[0] or (is_lifted and is_above)
        is_company = other == owner or (body.is_peer[part] != 0 and is_load)
        if not is_company and not body.is_peer[part] and has_moved(store, body, other):
            write_relative_shift(store, body, other)
            is_company = abs(store.travel[0] - dx) + abs(store.travel[1] - dy) < TOUCH
        if is_company and not body.ignored[part]:
            body.ignored[part] = COMPANY
        is_alone = is_alone and body.ignored[part] != 0
    return not is_alone


@kernel
def heed_company(body: Body) -> None:
    """Undo ``ignore_company``."""
    for part in range(body.own_count[0], body.parts.count[0]):
        if body.ignored[part] == COMPANY:
            body.ignored[part] = 0


@kernel
def be_shoved(store: Store, body: Body, start_x: float, start_y: float) -> int:
    """Keep ahead of each solid that moved into the body. Returns one that left it no room."""
    parts, movers, crusher = body.parts, body.movers, 0
    is_lifted = abs(body.carry[1] - body.shared[1] + body.lag[1]) > TOUCH
    for part in range(body.own_count[0], parts.count[0]):
        owner, at = parts.owner[part], 4 * part
        is_ground = owner == body.ridden[0]
        if body.ignored[part] or (body.is_peer[part] and not is_ground):
            continue
        if not (has_moved(store, body, owner) or (is_ground and is_lifted)):
            continue
        depth, nx, ny = depth_in(body, part), body.normal[0], body.normal[1]
        write_shift(store, body, owner)
        shift_x, shift_y = store.travel[0], store.travel[1]
        write_travel(store, owner)
        dx, dy = store.travel[0], store.travel[1]
        # A move that was written is a teleport, unless it is a short one that ends in the body.
        width = body.edges[2] - body.edges[0] + parts.edges[at + 2] - parts.edges[at]
        height = body.edges[3] - body.edges[1] + parts.edges[at + 3] - parts.edges[at + 1]
        is_short = abs(shift_x - dx) < width and abs(shift_y - dy) < height
        if is_ground:
            dx, dy = body.carry[0], body.carry[1]
        elif depth and is_short and not body.was_placed[0]:
            dx, dy = shift_x, shift_y
        dx, dy = dx - body.x[0] + start_x, dy - body.y[0] + start_y
        first = MISS
        for mine in range(body.own_count[0]):
            time = sweep_part(parts, mine, part, body.x[0] + dx, body.y[0] + dy, -dx, -dy, TOUCH)
            if 0.0 <= time < first:
                first, nx, ny = time, parts.normal[0], parts.normal[1]
        if first != MISS:
            depth = (1.0 - first) * (dx * nx + dy * ny)
        elif (
            parts.one_way[part] or movers.crusher[body.id[0]] or body.was_placed[0] or not is_short
        ):
            continue
        elif body.named_count[0] >= 0:
            continue  # By hand no change of shape is known, and it may be the body that grew.
        # If the sweep met nothing, the part has grown or turned into the body by `depth`.
        if depth <= TOUCH or (parts.one_way[part] and not is_floor(body, part, ny)):
            continue
        if not push_body(store, body, part, nx, ny, depth) and not parts.one_way[part]:
            crusher = owner
            movers.squeeze[2 * body.id[0]], movers.squeeze[2 * body.id[0] + 1] = nx, ny
    return crusher


@kernel
def push_body(store: Store, body: Body, part: int, nx: float, ny: float, depth: float) -> bool:
    """Move the body ``depth`` along a part's normal. Returns whether there was room."""
    owner, x, y, step = body.parts.owner[part], body.x[0], body.y[0], body.step
    write_relative_shift(store, body, owner)
    dx, dy, remaining, is_walking = store.travel[0], store.travel[1], depth, body.is_walking[0]
    ignore_company(store, body, owner, dx, dy)
    body.is_walking[0] = 0
    # A floor first pushes straight up, so that the body does not creep. The other attempts go
    # along the normal, then across, then up or down.
    for attempt in range(0 if is_floor(body, part, ny) else 1, 4):
        if attempt == 1:
            move_body(store, body, nx * remaining, ny * remaining)
        elif attempt == 2 and abs(nx) > 0.2 and ny:
            move_body(store, body, remaining / nx, 0.0)
        elif attempt == 0 or (attempt == 3 and abs(ny) > 0.2 and nx):
            move_body(store, body, 0.0, remaining / ny)
        remaining = depth - (body.x[0] - x) * nx - (body.y[0] - y) * ny
        if remaining <= DEEPER_THAN_TOUCH:
            break
    heed_company(body)
    body.is_walking[0] = is_walking
    # The push has already covered the part of the body's own step that goes the same way.
    spent = min(max(step[0] * nx + step[1] * ny, 0.0), depth)
    if not is_floor(body, part, ny):
        step[0], step[1] = step[0] - nx * spent, step[1] - ny * spent
        touch_part(store, body, part, nx, ny)
    elif step[1] < 0.0:
        step[1] = min(step[1] + y - body.y[0], 0.0)
    return remaining <= DEEPER_THAN_TOUCH


@kernel
def is_squeezing(store: Store, body: Body, part: int) -> bool:
    """Whether a part belongs to the crusher, or to something that moves the same way."""
    i, movers, owner = body.id[0], body.movers, body.parts.owner[part]
    if owner == movers.crusher[i]:
        return True
    write_relative_shift(store, body, owner)
    nx, ny = movers.squeeze[2 * i], movers.squeeze[2 * i + 1]
    return store.travel[0] * nx + store.travel[1] * ny > TOUCH


@kernel
def stay_on_own_side(store: Store, body: Body) -> bool:
    """Leave a crusher the way it pushes, if there is room by now. Returns whether still caught."""
    parts, squeeze, i = body.parts, body.movers.squeeze, body.id[0]
    nx, ny, depth, deepest, is_pinned = squeeze[2 * i], squeeze[2 * i + 1], 0.0, -1, False
    for part in range(body.own_count[0], parts.count[0]):
        if is_hard(body, part) and depth_in(body, part):
            is_pinned = is_pinned or not is_squeezing(store, body, part)
            for mine in range(body.own_count[0]):
                overlap = -gap_along(parts, mine, part, body.x[0], body.y[0], nx, ny)
                if overlap > depth:
                    depth, deepest = overlap, part
    if deepest < 0 or (not is_pinned and push_body(store, body, deepest, nx, ny, depth)):
        return False
    ignore_squeezers(store, body)
    return True


@kernel
def ignore_squeezers(store: Store, body: Body) -> None:
    """Let the body walk out of what is crushing it."""
    for part in range(body.own_count[0], body.parts.count[0]):
        if is_hard(body, part) and depth_in(body, part) and is_squeezing(store, body, part):
            body.ignored[part] += 1
