"""Exact tests of two convex parts. The first is offset by (x, y), and the second stays still.

Each test leaves in ``parts.normal`` the unit vector that points from the second to the first.
"""

from __future__ import annotations

from math import inf, sqrt

from bee_web.collision.parts import ROUND, Parts, spell_out_corners
from bee_web.kernels import kernel
from bee_web.store.pieces import CORNERS_WIDTH

TOUCH = 1e-6
"""Shapes that overlap by less only touch: the rounding of world positions stays below it."""
MISS, INSIDE = inf, -1.0
"""The times of a sweep that meets nothing, and of one that starts in an overlap."""
_SKIN = 4.0
"""A sweep that starts this many times its ``slack`` deep still starts outside."""
_PARALLEL = 1e-10
_AT_ONCE = 1e-9


@kernel
def lowest_along(parts: Parts, part: int, nx: float, ny: float) -> float:
    """The least that a part's points measure along a direction."""
    edges, at, count = parts.edges, 4 * part, parts.corner_count[part]
    if count == 0:
        return nx * edges[at if nx > 0.0 else at + 2] + ny * edges[at + 1 if ny > 0.0 else at + 3]
    if count == ROUND:
        radius = (edges[at + 2] - edges[at]) / 2.0
        return nx * (edges[at] + radius) + ny * (edges[at + 1] + radius) - radius
    lowest, corners, at = inf, parts.corners, CORNERS_WIDTH * part
    for corner in range(at, at + 2 * count, 2):
        lowest = min(lowest, nx * corners[corner] + ny * corners[corner + 1])
    return lowest


@kernel
def gap_along(parts: Parts, a: int, b: int, x: float, y: float, nx: float, ny: float) -> float:
    """How far ``a`` lies beyond ``b`` in a direction. It is negative while they overlap in it."""
    return lowest_along(parts, a, nx, ny) + nx * x + ny * y + lowest_along(parts, b, -nx, -ny)


@kernel
def gap_on_axis(parts: Parts, a: int, b: int, x: float, y: float, index: int) -> float:
    """Put in ``normal`` a direction that may separate two parts, and return ``gap_along`` it.

    ``index`` counts up, down, left, right, and then the parts' sides. A level or upright side,
    which the first four have covered, gives no direction and minus infinity.
    """
    normal, edges, sides = parts.normal, parts.edges, parts.corner_count[b]
    if index < 4:
        axis, offset = 0 if index & 2 else 1, x if index & 2 else y
        normal[axis], normal[1 - axis] = 1.0 if index & 1 else -1.0, 0.0
        if index & 1:
            return edges[4 * a + axis] + offset - edges[4 * b + axis + 2]
        return edges[4 * b + axis] - edges[4 * a + axis + 2] - offset
    at, other, sign = CORNERS_WIDTH * b + 2 * (index - 4), a, 1.0
    if index - 4 >= sides:
        at, other, sign = CORNERS_WIDTH * a + 2 * (index - 4 - (sides if sides > 0 else 0)), b, -1.0
    nx, ny = parts.normals[at], parts.normals[at + 1]
    if not (nx and ny):
        normal[0] = normal[1] = 0.0
        return -inf
    normal[0], normal[1] = sign * nx, sign * ny
    # No point of a part is further out than the side itself.
    side = nx * parts.corners[at] + ny * parts.corners[at + 1]
    return lowest_along(parts, other, nx, ny) + sign * (nx * x + ny * y) - side


@kernel
def overlap_depth(parts: Parts, a: int, b: int, x: float, y: float) -> float:
    """How far ``a`` must move along the normal to only touch ``b``. Not positive if apart."""
    normal, count_a, count_b = parts.normal, parts.corner_count[a], parts.corner_count[b]
    widest, nx, ny = -inf, 0.0, 0.0
    for index in range(4 + max(count_a, 0) + max(count_b, 0)):
        gap = gap_on_axis(parts, a, b, x, y, index)
        if gap > widest:
            widest, nx, ny = gap, normal[0], normal[1]
    if count_a == ROUND or count_b == ROUND:
        if count_a == ROUND:
            aim_at_centre(parts, a, b, x, y, 1.0)
        else:
            aim_at_centre(parts, b, a, -x, -y, -1.0)
        gap = gap_along(parts, a, b, x, y, normal[0], normal[1])
        if gap > widest:
            return -gap
    normal[0], normal[1] = nx, ny
    return -widest


@kernel
def aim_at_centre(parts: Parts, circle: int, other: int, x: float, y: float, sign: float) -> None:
    """Put in ``normal`` the direction to a circle's centre from the other's nearest corner."""
    edges, corners = parts.edges, parts.corners
    x += (edges[4 * circle] + edges[4 * circle + 2]) / 2.0
    y += (edges[4 * circle + 1] + edges[4 * circle + 3]) / 2.0
    dx = x - (edges[4 * other] + edges[4 * other + 2]) / 2.0
    dy = y - (edges[4 * other + 1] + edges[4 * other + 3]) / 2.0
    for corner in range(spell_out_corners(parts, other)):
        at = CORNERS_WIDTH * other + 2 * corner
        across, down = x - corners[at], y - corners[at + 1]
        if corner == 0 or across * across + down * down < dx * dx + dy * dy:
            dx, dy = across, down
    length = sign * sqrt(dx * dx + dy * dy)
    parts.normal[0], parts.normal[1] = (
        dx / length if length else 0.0,
        dy / length if length else -1.0,
    )


@kernel
def sweep_part(
    parts: Parts, a: int, b: int, x: float, y: float, dx: float, dy: float, slack: float
) -> float:
    """The fraction of a move by (dx, dy) at which ``a`` touches ``b``; or ``MISS`` or ``INSIDE``.

    It misses unless they would overlap by more than ``slack``, so sliding along a surface meets
    neither that nor its seams.
    """
    # This is kept short so that the JIT copies it, and the sweep of two boxes, into its callers.
    if parts.corner_count[a] or parts.corner_count[b]:
        return sweep_convex(parts, a, b, x, y, dx, dy, slack)
    return sweep_box(parts, a, b, x, y, dx, dy, slack)


@kernel
def sweep_convex(
    parts: Parts, a: int, b: int, x: float, y: float, dx: float, dy: float, slack: float
) -> float:
    """``sweep_part`` where either is a circle or a polygon."""
    count_a, count_b, normal = parts.corner_count[a], parts.corner_count[b], parts.normal
    if count_a == ROUND:
        return sweep_circle(parts, a, b, x, y, dx, dy, slack)
    if count_b == ROUND:
        time = sweep_circle(parts, b, a, -x, -y, -dx, -dy, slack)
        normal[0], normal[1] = -normal[0], -normal[1]
        return time
    enter, leave, time, widest, nx, ny = -inf, inf, 0.0, -inf, 0.0, 0.0
    parallel = _PARALLEL * (abs(dx) + abs(dy))
    for index in range(4 + count_a + count_b):
        gap = gap_on_axis(parts, a, b, x, y, index)
        closing, widest = -normal[0] * dx - normal[1] * dy, max(widest, gap)
        if closing > parallel:
            if (gap + slack) / closing > enter:
                enter, time, nx, ny = (gap + slack) / closing, gap / closing, normal[0], normal[1]
        elif closing < -parallel:
            leave = min(leave, (gap + slack) / closing)
        elif gap + slack >= 0.0:
            return MISS
    normal[0], normal[1] = nx, ny
    return time_of_meeting(enter, leave, time, widest, slack)


@kernel
def time_of_meeting(enter: float, leave: float, time: float, gap: float, slack: float) -> float:
    """``enter`` and ``leave`` bound the overlap, and ``gap`` is the widest at the start."""
    if gap < -_SKIN * abs(slack):
        return INSIDE
    if enter >= leave or enter > 1.0 or leave <= _AT_ONCE or enter == -inf:
        return MISS
    return max(time, 0.0)


@kernel
def sweep_box(
    parts: Parts, a: int, b: int, x: float, y: float, dx: float, dy: float, slack: float
) -> float:
    """The usual case, with the four directions taken two at a time."""
    edges, enter, leave, time, widest = parts.edges, -inf, inf, 0.0, -inf
    for axis in range(2):
        offset, speed = y if axis else x, dy if axis else dx
        ahead = edges[4 * b + axis] - edges[4 * a + axis + 2] - offset
        behind = edges[4 * a + axis] + offset - edges[4 * b + axis + 2]
        facing = -1.0
        if speed < 0.0:
            ahead, behind, speed, facing = behind, ahead, -speed, 1.0
        widest = max(widest, ahead, behind)
        if speed:
            leave = min(leave, -(behind + slack) / speed)
            if (ahead + slack) / speed > enter:
                enter, time = (ahead + slack) / speed, ahead / speed
                parts.normal[axis], parts.normal[1 - axis] = facing, 0.0
        elif ahead + slack >= 0.0 or behind + slack >= 0.0:
            return MISS
    return time_of_meeting(enter, leave, time, widest, slack)


@kernel
def sweep_circle(
    parts: Parts, a: int, b: int, x: float, y: float, dx: float, dy: float, slack: float
) -> float:
    """The centre of ``a`` is swept against ``b`` grown by the radius: flat sides, round corners."""
    edges, normal, parallel = parts.edges, parts.normal, _PARALLEL * (abs(dx) + abs(dy))
    depth = overlap_depth(parts, a, b, x, y)
    if depth > _SKIN * abs(slack):
        return INSIDE
    if depth >= slack:
        return 0.0 if -normal[0] * dx - normal[1] * dy > parallel else MISS
    radius = (edges[4 * a + 2] - edges[4 * a]) / 2.0
    x, y = x + edges[4 * a] + radius, y + edges[4 * a + 1] + radius
    enter, nx, ny = MISS, 0.0, 0.0
    for corner in range(max(spell_out_corners(parts, b), 1)):
        at, reach = CORNERS_WIDTH * b + 2 * corner, radius - slack
        if parts.corner_count[b] == ROUND:
            other = (edges[4 * b + 2] - edges[4 * b]) / 2.0
            across, down = x - edges[4 * b] - other, y - edges[4 * b + 1] - other
            reach += other
        else:
            across, down = x - parts.corners[at], y - parts.corners[at + 1]
            side_x, side_y = parts.normals[at], parts.normals[at + 1]
            closing, gap = -side_x * dx - side_y * dy, side_x * across + side_y * down - reach
            if closing > parallel and 0.0 <= gap < enter * closing:
                along = (y + dy * gap / closing) * side_x - (x + dx * gap / closing) * side_y
                if side_spans(parts, b, corner, along):
                    enter, nx, ny = gap / closing, side_x, side_y
        closing, square = -across * dx - down * dy, dx * dx + dy * dy
        aside = across * dy - down * dx
        room = reach * reach * square - aside * aside
        if closing > 0.0 and room > 0.0 and reach > 0.0 and closing - sqrt(room) < enter * square:
            enter = (closing - sqrt(room)) / square
            nx, ny = (across + dx * enter) / reach, (down + dy * enter) / reach
    closing = -nx * dx - ny * dy
    if enter > 1.0 or closing <= parallel:
        return MISS
    normal[0], normal[1] = nx, ny
    return max(enter - slack / closing, 0.0)


@kernel
def side_spans(parts: Parts, part: int, corner: int, along: float) -> bool:
    """Whether a distance along a side's tangent lies between the side's two ends."""
    corners, at = parts.corners, CORNERS_WIDTH * part + 2 * corner
    end = at + 2 if corner + 1 < (parts.corner_count[part] or 4) else CORNERS_WIDTH * part
    nx, ny = parts.normals[at], parts.normals[at + 1]
    one, other = corners[at + 1] * nx - corners[at] * ny, corners[end + 1] * nx - corners[end] * ny
    return min(one, other) <= along <= max(one, other)


@kernel
def holds_point(parts: Parts, part: int, x: float, y: float) -> bool:
    """Whether a point is inside a part or on its outline."""
    edges, at, count = parts.edges, 4 * part, parts.corner_count[part]
    if x < edges[at] or x > edges[at + 2] or y < edges[at + 1] or y > edges[at + 3]:
        return False
    if count == ROUND:
        radius = (edges[at + 2] - edges[at]) / 2.0
        x, y = x - edges[at] - radius, y - edges[at + 1] - radius
        return x * x + y * y <= radius * radius
    corners, normals = parts.corners, parts.normals
    for at in range(CORNERS_WIDTH * part, CORNERS_WIDTH * part + 2 * count, 2):
        if (x - corners[at]) * normals[at] + (y - corners[at + 1]) * normals[at + 1] > _AT_ONCE:
            return False
    return True
