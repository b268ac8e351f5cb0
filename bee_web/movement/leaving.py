"""Putting the body out of the solids that it is inside, as after a teleport."""

from __future__ import annotations

from math import inf, sqrt

from bee_web.collision.narrow_phase import TOUCH, gap_along, holds_point, overlap_depth, sweep_part
from bee_web.kernels import kernel
from bee_web.movement.contacts import is_floor, land_on, touch_part
from bee_web.movement.sliding import PROBE, cast_body
from bee_web.movement.tables import UNBLOCKED_PEER, Body
from bee_web.store.columns import Store

DEEPER_THAN_TOUCH = 4 * TOUCH
_MOST_EXITS = 8
_DIAGONAL = sqrt(0.5)


@kernel
def depth_in(body: Body, part: int) -> float:
    """How deep the body is in a part, with the way out in ``body.normal``; 0 if it is not."""
    parts, x, y, box, at = body.parts, body.x[0], body.y[0], body.edges, 4 * part
    edges = parts.edges
    if (
        edges[at + 1] >= box[3] + y - DEEPER_THAN_TOUCH
        or edges[at + 3] <= box[1] + y + DEEPER_THAN_TOUCH
    ):
        return 0.0
    if (
        edges[at] >= box[2] + x - DEEPER_THAN_TOUCH
        or edges[at + 2] <= box[0] + x + DEEPER_THAN_TOUCH
    ):
        return 0.0
    deepest = 0.0
    for mine in range(body.own_count[0]):
        depth = overlap_depth(parts, mine, part, x, y)
        if depth > max(deepest, DEEPER_THAN_TOUCH):
            deepest, body.normal[0], body.normal[1] = depth, parts.normal[0], parts.normal[1]
    return deepest


@kernel
def is_hard(body: Body, part: int) -> bool:
    """Whether a part pushes the body from every side. A peer does only as its ground."""
    is_ground = body.parts.owner[part] == body.ridden[0]
    return not body.parts.one_way[part] and (is_ground or not body.is_peer[part])


@kernel
def get_out(store: Store, body: Body) -> None:
    """Leave whatever the body is inside.

    Leaving one part at a time can get stuck among several, or end on the far side of a thin wall.
    A free place close to the start is then better.
    """
    x, y, box, was_in_solid = body.x[0], body.y[0], body.edges, first_hard_overlap(body) >= 0
    push_out(store, body)
    if not was_in_solid:
        return
    out_x, out_y, is_free = body.x[0], body.y[0], first_hard_overlap(body) < 0
    across, down = out_x - x, out_y - y
    went_far = 2.0 * abs(across) > box[2] - box[0] or 2.0 * abs(down) > box[3] - box[1]
    if is_free and (body.was_placed[0] or not went_far):
        return
    if not dig_out(body, x, y, False) and is_buried(body):
        dig_out(body, body.x[0], body.y[0], True)
    dx, dy = body.x[0] - x, body.y[0] - y
    is_further = abs(dx) > abs(across) - TOUCH and abs(dy) > abs(down) - TOUCH
    if is_free and is_further and dx * across + dy * down > 0.0:
        body.x[0], body.y[0] = out_x, out_y  # The other place only lies further the same way.


@kernel
def push_out(store: Store, body: Body) -> None:
    """Leave each part that the body is inside, the largest overlap first."""
    parts, edges, box = body.parts, body.parts.edges, body.edges
    for part in range(body.own_count[0], parts.count[0]):
        # The body stays in a peer that passes through it, or that is on top and will give way.
        is_on_top = edges[4 * part + 1] < box[1] + body.y[0] - TOUCH and not body.is_top_down[0]
        is_harmless = body.is_peer[part] == UNBLOCKED_PEER or (body.is_peer[part] and is_on_top)
        body.handled[part] = 1 if body.ignored[part] or is_harmless else 0
    for _ in range(_MOST_EXITS):
        largest, chosen = 0.0, -1
        for part in range(body.own_count[0], parts.count[0]):
            if not body.handled[part] and depth_in(body, part):
                at, x, y = 4 * part, body.x[0], body.y[0]
                across = min(edges[at + 2], box[2] + x) - max(edges[at], box[0] + x)
                down = min(edges[at + 3], box[3] + y) - max(edges[at + 1], box[1] + y)
                if across * down > largest:
                    largest, chosen = across * down, part
        if chosen < 0:
            return
        body.handled[chosen] = 1
        leave_part(store, body, chosen)


@kernel
def exit_distance(body: Body, part: int, ux: float, uy: float) -> float:
    """How far the body must go in a direction to be clear of a part."""
    parts, x, y, furthest = body.parts, body.x[0], body.y[0], 0.0
    for mine in range(body.own_count[0]):
        clear = -gap_along(parts, mine, part, x, y, ux, uy)
        # That is exact for two boxes along an axis. Otherwise sweep back from there.
        if clear > 0.0 and (parts.corner_count[mine] or parts.corner_count[part] or ux * uy):
            time = sweep_part(
                parts, mine, part, x + ux * clear, y + uy * clear, -ux * clear, -uy * clear, TOUCH
            )
            clear *= 1.0 - min(time, 1.0)
        furthest = max(furthest, clear)
    return furthest


@kernel
def is_exposed(body: Body, part: int, ux: float, uy: float) -> bool:
    """Whether no other part covers a face. One-way parts cover only each other's sides."""
    parts, edges, at, box = body.parts, body.parts.edges, 4 * part, body.edges
    if parts.corner_count[part] and not ux:
        return True
    x = (max(edges[at], box[0] + body.x[0]) + min(edges[at + 2], box[2] + body.x[0])) / 2.0
    y = (max(edges[at + 1], box[1] + body.y[0]) + min(edges[at + 3], box[3] + body.y[0])) / 2.0
    if ux:
        x = edges[at] - 2.0 * TOUCH if ux < 0.0 else edges[at + 2] + 2.0 * TOUCH
    else:
        y = edges[at + 1] - 2.0 * TOUCH if uy < 0.0 else edges[at + 3] + 2.0 * TOUCH
    for other in range(body.own_count[0], parts.count[0]):
        covers = not parts.one_way[other] or (parts.one_way[part] and ux != 0.0)
        if covers and holds_point(parts, other, x, y):
            return False
    return True


@kernel
def has_room(body: Body, leaving: int, ux: float, uy: float, distance: float) -> bool:
    """Whether the body can go a distance to leave a part.

    It must meet nothing new, and must not sink past its middle into another part that it is in.
    """
    x, y, box, aside, sinks = body.x[0], body.y[0], body.edges, 0.0, False
    for part in range(body.own_count[0], body.parts.count[0]):
        depth, nx, ny = depth_in(body, part), body.normal[0], body.normal[1]
        if depth:
            body.ignored[part] += 1
        if depth and part != leaving and is_hard(body, part):
            deeper = -(nx * ux + ny * uy) * distance
            middle = (abs(nx) * (box[2] - box[0]) + abs(ny) * (box[3] - box[1])) / 2.0
            sinks = sinks or (deeper > TOUCH and depth + deeper > middle)
            if abs(ny * ux - nx * uy) * depth > abs(aside):
                aside = (ny * ux - nx * uy) * depth
    gone = cast_body(body, ux, uy, distance)
    if aside and gone < distance - TOUCH:
        # While it is in a wall beside its way, that wall's seams stop it. So try from outside.
        body.x[0], body.y[0] = x - uy * aside, y + ux * aside
        gone = cast_body(body, ux, uy, distance)
        body.x[0], body.y[0] = x, y
    for part in range(body.own_count[0], body.parts.count[0]):
        if depth_in(body, part):
            body.ignored[part] -= 1
    return gone >= distance - TOUCH and not sinks


@kernel
def leave_part(store: Store, body: Body, part: int) -> None:
    """Go out by the nearest exposed face that has room behind it."""
    depth, nx, ny = depth_in(body, part), body.normal[0], body.normal[1]
    i, one_way, box = body.id[0], body.parts.one_way[part], body.edges
    is_slope = nx != 0.0 and is_floor(body, part, ny)
    if nx and ny and not (is_slope or one_way) and has_room(body, part, nx, ny, depth):
        body.x[0], body.y[0] = body.x[0] + nx * depth, body.y[0] + ny * depth
        touch_part(store, body, part, nx, ny)
        return
    left, right = exit_distance(body, part, -1.0, 0.0), exit_distance(body, part, 1.0, 0.0)
    up, down = exit_distance(body, part, 0.0, -1.0), exit_distance(body, part, 0.0, 1.0)
    ux, across = -1.0 if left <= right else 1.0, min(left, right)
    uy, upright = -1.0 if up <= down or is_slope else 1.0, up if is_slope else min(up, down)
    # The longer way out must not throw it far.
    furthest = min(across, upright) + box[2] - box[0] + box[3] - box[1]
    side_open = across <= furthest and is_exposed(body, part, ux, 0.0)
    side_open = side_open and (one_way > 0 or has_room(body, part, ux, 0.0, across))
    end_open = upright <= furthest and is_exposed(body, part, 0.0, uy)
    if (
        end_open
        and (upright <= across or is_slope or not side_open)
        and has_room(body, part, 0.0, uy, upright)
    ):
        falling = body.falling[0]
        is_shallow = (
            upright - falling * body.movers.lookahead[i] <= body.movers.landing_tolerance[i]
        )
        if uy < 0.0 and falling >= 0.0 and is_shallow and not body.is_top_down[0]:
            land_on(store, body, part, nx if is_slope else 0.0, ny if is_slope else -1.0)
        elif one_way:
            return
        elif uy > 0.0 or body.is_top_down[0]:
            touch_part(store, body, part, 0.0, uy)
        else:
            body.too_deep[0] = 1 if falling >= 0.0 else 0
        body.y[0] += uy * upright
    elif side_open and not one_way:
        touch_part(store, body, part, ux, 0.0)
        body.x[0] += ux * across


@kernel
def first_hard_overlap(body: Body) -> int:
    for part in range(body.own_count[0], body.parts.count[0]):
        if is_hard(body, part) and depth_in(body, part):
            return part
    return -1


@kernel
def is_buried(body: Body) -> bool:
    """Whether the body is in a part with no side of its own to go back to."""
    box = body.edges
    x, y = (box[0] + box[2]) / 2.0 + body.x[0], (box[1] + box[3]) / 2.0 + body.y[0]
    for part in range(body.own_count[0], body.parts.count[0]):
        is_inside = is_hard(body, part) and depth_in(body, part)
        if is_inside and (body.was_placed[0] or holds_point(body.parts, part, x, y)):
            return body.named_count[0] < 0
    return False


@kernel
def dig_out(body: Body, x: float, y: float, far: bool) -> bool:
    """Go to the nearest free place in a straight line from (x, y). Returns whether it went.

    If ``far``, it goes at most its width plus its height. Otherwise it goes at most half its own
    size, which cannot take it across a wall.
    """
    shortest, best_x, best_y = inf, body.x[0], body.y[0]
    width, height = body.edges[2] - body.edges[0], body.edges[3] - body.edges[1]
    for way in range(8):
        # Up, down, left and right come first, so that they win a tie.
        sign = 1.0 if way & 1 else -1.0
        ux, uy, distance = sign if way & 2 else 0.0, 0.0 if way & 2 else sign, 0.0
        if way & 4:
            ux, uy = sign * _DIAGONAL, _DIAGONAL if way & 2 else -_DIAGONAL
        limit = width + height if far else (abs(ux) * width + abs(uy) * height) / 2.0
        while distance < min(shortest, limit):
            body.x[0], body.y[0] = x + ux * distance, y + uy * distance
            part = first_hard_overlap(body)
            if part < 0:
                shortest, best_x, best_y = distance, body.x[0], body.y[0]
            else:
                distance += max(exit_distance(body, part, ux, uy), PROBE)
    body.x[0], body.y[0] = best_x, best_y
    return shortest < inf
