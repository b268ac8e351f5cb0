"""Sweeping the body among the gathered parts. Every move goes through ``cast_body``."""

from __future__ import annotations

from math import ceil, inf, sqrt

from bee_web.collision.narrow_phase import INSIDE, MISS, TOUCH, overlap_depth, sweep_part
from bee_web.kernels import kernel
from bee_web.movement.contacts import is_floor, is_level, land_on, touch_part
from bee_web.movement.tables import UNBLOCKED_PEER, Body
from bee_web.store.columns import Store

PROBE = 1e-4
"""A cast looks this much further than it goes, so that it finds what the body only touches."""
_TIE = TOUCH / 4
_MOST_SUBSTEPS = 32
_MOST_TURNS = 12


@kernel
def cast_body(body: Body, ux: float, uy: float, distance: float) -> float:
    """How much of a distance the body can go in a direction. Sets ``hit`` and ``normal``."""
    parts, x, y, own = body.parts, body.x[0], body.y[0], body.own_count[0]
    edges, normal, box, area = parts.edges, parts.normal, body.edges, body.area
    # It never leaves the area whose solids are known. Most casts end well inside, with no division.
    room = area[2] - box[2] - x if ux > 0.0 else box[0] - area[0] + x
    if ux and room < distance:
        distance = min(distance, room / abs(ux))
    room = area[3] - box[3] - y if uy > 0.0 else box[1] - area[1] + y
    if uy and room < distance:
        distance = min(distance, room / abs(uy))
    distance = max(distance, 0.0)
    reach = distance + PROBE
    dx, dy = ux * reach, uy * reach
    left, right = box[0] + x + min(dx, 0.0) + TOUCH, box[2] + x + max(dx, 0.0) - TOUCH
    top, bottom = box[1] + y + min(dy, 0.0) + TOUCH, box[3] + y + max(dy, 0.0) - TOUCH
    nearest, best, hit, approach = inf, 0.0, -1, body.approach
    for part in range(own, parts.count[0]):
        at = 4 * part
        # Two peers that head for each other share the gap, whichever is solved first.
        oncoming = come = 0.0
        if body.is_peer[part]:
            oncoming = -ux * approach[2 * part] - uy * approach[2 * part + 1]
            oncoming = (oncoming + abs(oncoming)) / 2.0
            if body.legs[0] > 1:
                come = oncoming * body.legs_made[0] / body.legs[0]  # During the earlier legs.
                oncoming = come + oncoming / body.legs[0]
        # One branch in place of five, since in a crowd the processor can predict none of them.
        is_beside = (edges[at] - oncoming >= right) | (edges[at + 2] + oncoming <= left)
        is_clear = (edges[at + 1] - oncoming >= bottom) | (edges[at + 3] + oncoming <= top)
        if is_beside | is_clear | body.ignored[part]:
            continue
        for mine in range(own):
            time = sweep_part(
                parts, mine, part, x, y, dx + ux * oncoming, dy + uy * oncoming, TOUCH
            )
            if time == INSIDE:
                # It may leave what it is inside, but not go deeper.
                overlap_depth(parts, mine, part, x, y)
                is_deeper = normal[0] * ux + normal[1] * uy < -TOUCH
                is_passable = parts.one_way[part] or body.is_peer[part] == UNBLOCKED_PEER
                time = 0.0 if is_deeper and not is_passable else MISS
            elif come:
                time = max((time * (reach + oncoming) - come) / (reach + oncoming - come), 0.0)
            if time == MISS or time * reach > nearest + _TIE:
                continue
            if parts.one_way[part] and not is_floor(body, part, normal[1]):
                continue
            # Of two surfaces met at once, take the one that faces the move more, then the wider.
            shared = min(edges[at + 2], right) - max(edges[at], left)
            score = shared * 1e-9 - normal[0] * ux - normal[1] * uy
            if time * reach < nearest - _TIE or score > best:
                best, hit, body.normal[0], body.normal[1] = score, part, normal[0], normal[1]
            nearest = min(nearest, time * reach)
    body.hit[0] = hit
    return distance if hit < 0 else nearest


@kernel
def advance_body(body: Body, ux: float, uy: float, distance: float) -> float:
    """Cast, and go that far."""
    gone = cast_body(body, ux, uy, distance)
    body.x[0] += ux * gone
    body.y[0] += uy * gone
    return gone


@kernel
def move_body(store: Store, body: Body, dx: float, dy: float) -> None:
    """Go across, then up or down, in steps no longer than the box, so that no corner is cut."""
    if body.is_top_down[0]:
        slide_freely(store, body, dx, dy)
        return
    width, height, steps = body.edges[2] - body.edges[0], body.edges[3] - body.edges[1], 1
    if dx and (dy or body.near_slopes[0]) and (abs(dx) > width or abs(dy) > height):
        steps = ceil(
            min(max(abs(dx) / max(width, 1.0), abs(dy) / max(height, 1.0)), _MOST_SUBSTEPS)
        )
        dx, dy = dx / steps, dy / steps
    for _ in range(steps):
        start = body.y[0]
        if dx:
            walk_across(store, body, dx)
        climbed, body.ground[0] = max(start - body.y[0], 0.0), -1
        if dy < 0.0:
            go_upright(store, body, -1.0, max(-dy - climbed, 0.0))
        else:
            go_upright(store, body, 1.0, dy)
            if body.ground[0] < 0 and body.is_walking[0]:
                across = abs(dx) + abs(body.written[0] - body.inherited[0])
                keep_to_ground(store, body, across, climbed)


@kernel
def descent_for(body: Body, distance: float) -> float:
    """The most that walkable ground can fall or rise over a distance, if it tilts as well."""
    i, movers = body.id[0], body.movers
    is_tilting = movers.reshaped_at[body.ridden[0]] == movers.now[0]
    return distance * movers.steepness[i] + (movers.landing_tolerance[i] if is_tilting else 0.0)


@kernel
def is_over_slope(body: Body, across: float, down: float) -> bool:
    """Whether the body, or a part within so far of its feet, is not a box."""
    parts, edges, box, x, y = body.parts, body.parts.edges, body.edges, body.x[0], body.y[0]
    left, right = box[0] + x - across - PROBE, box[2] + x + across + PROBE
    top, bottom = box[3] + y - down - PROBE, box[3] + y + down + PROBE
    for part in range(body.own_count[0], parts.count[0]):
        at = 4 * part
        is_beside = edges[at] > right or edges[at + 2] < left
        is_near = not (is_beside or edges[at + 1] > bottom or edges[at + 3] < top)
        if is_near and parts.corner_count[part]:
            return True
    return parts.corner_count[0] != 0


@kernel
def keep_to_ground(store: Store, body: Body, across: float, climbed: float) -> None:
    """Follow ground that has fallen away as the body went so far across, and climbed so far."""
    reach, descent = climbed + body.movers.step_height[body.id[0]], descent_for(body, across)
    if body.near_slopes[0] and is_over_slope(body, across, reach + descent):
        reach += descent
    if reach > 0.0:
        gone = cast_body(body, 0.0, 1.0, reach)
        body.y[0] += gone
        if body.hit[0] >= 0 and is_floor(body, body.hit[0], body.normal[1]):
            land_on(store, body, body.hit[0], body.normal[0], body.normal[1])
        else:
            body.y[0] -= gone


@kernel
def walk_across(store: Store, body: Body, dx: float) -> None:
    """Go ``dx`` to the side, up any slope or step that the body can take."""
    side, remaining = 1.0 if dx > 0.0 else -1.0, abs(dx)
    ux, uy = side, 0.0
    for _ in range(_MOST_TURNS):
        gone = advance_body(body, ux, uy, remaining / abs(ux))
        part, nx, ny = body.hit[0], body.normal[0], body.normal[1]
        if part < 0:
            return
        remaining = max(remaining - gone * abs(ux), 0.0)
        if is_floor(body, part, ny) and uy <= 0.0:
            ux, uy = -ny * side, nx * side
        elif ny > 0.0 and uy < 0.0 and gone > TOUCH:
            ux, uy = side, 0.0  # It went on past the top of a slope, up to a ceiling.
        elif ny > 0.0 and is_level(body, ny) and uy == 0.0 and not body.is_walking[0]:
            touch_part(store, body, part, nx, ny)
            ux, uy = ny * side, -nx * side
        else:
            gone = climb_step(body, side, remaining)
            if not gone:
                touch_part(store, body, part, nx, ny)
                return
            remaining, ux, uy = remaining - gone, side, 0.0
        if remaining <= 0.0:
            return


@kernel
def climb_step(body: Body, side: float, distance: float) -> float:
    """Go up, across and down onto a ledge, if there is one. Returns how far across."""
    height, x, y = body.movers.step_height[body.id[0]], body.x[0], body.y[0]
    if not (height and body.is_walking[0]):
        return 0.0
    rise = advance_body(body, 0.0, -1.0, height)
    gone = advance_body(body, side, 0.0, distance)
    advance_body(body, 0.0, 1.0, rise)
    part = body.hit[0]
    if gone > TOUCH and part >= 0 and is_floor(body, part, body.normal[1]):
        # A round body can come to rest on the corner of a box that is higher than it rose.
        is_low = body.parts.edges[4 * part + 1] >= body.edges[3] + y - height - TOUCH
        if is_low or body.parts.corner_count[part]:
            return gone
    body.x[0], body.y[0] = x, y
    return 0.0


@kernel
def go_upright(store: Store, body: Body, down: float, distance: float) -> None:
    """Fall (``down`` is 1) or rise (-1), sliding along whatever is too steep to stop it."""
    ux, uy = 0.0, down
    for _ in range(_MOST_TURNS):
        gone = advance_body(body, ux, uy, distance)
        part, nx, ny = body.hit[0], body.normal[0], body.normal[1]
        if part < 0:
            return
        is_stopped = is_floor(body, part, ny) if down > 0.0 else is_level(body, ny)
        if not is_stopped:
            touch_part(store, body, part, nx, ny)
            if nx * ux >= 0.0 and ny * down < 0.0:
                side = 1.0 if nx > 0.0 else -1.0
                distance = max(distance - gone, 0.0) * (ux * side * abs(ny) + uy * down * abs(nx))
                ux, uy = side * abs(ny), down * abs(nx)
                continue
            nx, ny = 0.0, -down  # It is wedged between two faces, which hold it as one would.
        if down < 0.0:
            touch_part(store, body, part, nx, ny)
        elif body.falling[0] >= 0.0 and not body.too_deep[0]:
            land_on(store, body, part, nx, ny)
        return


@kernel
def slide_freely(store: Store, body: Body, dx: float, dy: float) -> None:
    """Go as far as possible, then on along each wall that is met."""
    wanted_x, wanted_y = dx, dy
    for _ in range(4):
        distance = sqrt(dx * dx + dy * dy)
        if distance < _TIE or dx * wanted_x + dy * wanted_y <= 0.0:
            return
        share = max(
            1.0 - advance_body(body, dx / distance, dy / distance, distance) / distance, 0.0
        )
        if body.hit[0] < 0:
            return
        nx, ny = body.normal[0], body.normal[1]
        touch_part(store, body, body.hit[0], nx, ny)
        along = (dy * nx - dx * ny) * share
        dx, dy = -ny * along, nx * along
