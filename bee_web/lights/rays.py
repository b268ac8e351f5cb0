"""How far a light gets in each direction.

A ray is cast just to either side of each corner, so joining the rays' ends gives the lit area
exactly. A ray ends where it first comes out of solids, not where it goes in. So a wall is lit, and
its shadow starts behind it, however many tiles it is made of. It goes on only through parts of one
``owner``, which all the scenery shares.
"""

from __future__ import annotations

from array import array
from math import atan2, ceil, cos, floor, inf, pi, sin, sqrt, tau

from bee_web.collision.parts import ROUND, Parts, spell_out_corners
from bee_web.kernels import Table, kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.store.pieces import CORNERS_WIDTH

EVEN_RAYS = 32
"""Rays in a whole turn besides those at corners."""
RAYS_FOR_A_PART = 16
_OVERSHOOT = 1.01
"""The line between two even rays of this many radii stays outside the light."""
_ASIDE = 1e-5
"""Radians from a corner to its two rays."""
_SEAM = 0.01
"""Solids that are this many pixels apart count as one."""


class Rays(Table):
    """The rays of one light. Angles are in radians from the start of its cone."""

    def __init__(self) -> None:
        super().__init__(2 * EVEN_RAYS)
        self.source = array("d", [0.0]) * 5
        """The light's x, y and radius, then the start and the width of its cone, in radians."""
        self.count = array("i", [0])
        self.angle, self.direction, self.length = self.floats(), self.floats(2), self.floats()
        self.owner = self.ints()
        """That of the part at which a ray ends."""
        self.unsorted, self.order, self.scratch = self.floats(), self.ints(), self.ints(3)
        self.distance, self.sector = self.floats(), self.floats(2)
        """For each part: how near it is, and the angles between which it lies."""
        self.crossing = array("d", [0.0, 0.0])
        """Where a ray enters and leaves a part."""

    def make_room(self, parts: int) -> None:
        self.reserve(EVEN_RAYS + 2 + RAYS_FOR_A_PART * parts)


@kernel
def cast_light_rays(rays: Rays, parts: Parts) -> None:
    """Work out each ray's ``direction`` and ``length``, in clockwise order."""
    width, order = rays.source[4], rays.order
    steps = ceil(width / tau * EVEN_RAYS)
    rays.count[0] = 0
    for step in range(steps + 1):
        add_light_ray(rays, width * (step / steps) if steps else 0.0)
    for part in range(parts.count[0]):
        aim_at_part(rays, parts, part)
    count = rays.count[0]
    for ray in range(count):
        order[ray] = ray
    sort_by_key(order, count, rays.scratch, rays.unsorted)
    for ray in range(count):
        angle = rays.angle[ray] = rays.unsorted[order[ray]]
        angle += rays.source[3]
        rays.direction[2 * ray], rays.direction[2 * ray + 1] = cos(angle), sin(angle)
        rays.length[ray] = inf

    for part in range(parts.count[0]):
        order[part] = part
        meet_light_rays(rays, parts, part, False)
    # Nearest first, one round nearly always takes a ray through a whole wall.
    sort_by_key(order, parts.count[0], rays.scratch, rays.distance)
    went_on = True
    while went_on:
        went_on = False
        for at in range(parts.count[0]):
            went_on = meet_light_rays(rays, parts, order[at], True) or went_on
    for ray in range(count):
        if rays.length[ray] == inf:
            rays.length[ray] = rays.source[2] * _OVERSHOOT


@kernel
def add_light_ray(rays: Rays, angle: float) -> None:
    if angle < 0.0 or angle > tau:
        angle -= tau * floor(angle / tau)
    if angle <= rays.source[4]:
        rays.unsorted[rays.count[0]] = angle
        rays.count[0] += 1


@kernel
def aim_at_part(rays: Rays, parts: Parts, part: int) -> None:
    """Add a part's rays, and note its ``distance`` and ``sector``."""
    x, y, edges, at = rays.source[0], rays.source[1], parts.edges, 4 * part
    left, top, right, bottom = (
        edges[at] - x,
        edges[at + 1] - y,
        edges[at + 2] - x,
        edges[at + 3] - y,
    )
    gap_x, gap_y = max(max(left, -right), 0.0), max(max(top, -bottom), 0.0)
    rays.distance[part] = sqrt(gap_x * gap_x + gap_y * gap_y)
    rays.sector[2 * part], rays.sector[2 * part + 1] = inf, -inf
    corner_count = spell_out_corners(parts, part)
    cross_part(rays, parts, part, 0.6, 0.8)
    if rays.distance[part] > rays.source[2] or rays.crossing[0] < -_SEAM < _SEAM < rays.crossing[1]:
        return  # It is out of reach, or the light is inside it.

    to_x, to_y, low, high = (left + right) / 2.0, (top + bottom) / 2.0, 0.0, 0.0
    if parts.corner_count[part] == ROUND:
        radius, middle = (right - left) / 2.0, atan2(to_y, to_x) - rays.source[3]
        high = atan2(radius, sqrt(max(0.0, to_x * to_x + to_y * to_y - radius * radius)))
        low = -high
        add_light_ray(rays, middle + low - _ASIDE)
        add_light_ray(rays, middle + high + _ASIDE)
        for step in range(RAYS_FOR_A_PART - 2):
            add_light_ray(rays, middle + (high - _ASIDE) * cos(pi * step / (RAYS_FOR_A_PART - 3)))
    else:
        corners, first = parts.corners, CORNERS_WIDTH * part
        end, to_x, to_y = first + 2 * corner_count, 0.0, 0.0
        for at in range(first, end, 2):
            to_x, to_y = to_x + corners[at] - x, to_y + corners[at + 1] - y
        middle = atan2(to_y, to_x) - rays.source[3]
        for at in range(first, end, 2):
            u, v = corners[at] - x, corners[at + 1] - y
            turn = atan2(to_x * v - to_y * u, to_x * u + to_y * v) if u or v else 0.0
            low, high = min(low, turn), max(high, turn)
            add_light_ray(rays, middle + turn - _ASIDE)
            add_light_ray(rays, middle + turn + _ASIDE)
    start = middle + low - _ASIDE
    start -= tau * floor(start / tau)
    rays.sector[2 * part], rays.sector[2 * part + 1] = start, start + high - low + 2.0 * _ASIDE


@kernel
def meet_light_rays(rays: Rays, parts: Parts, part: int, lengthen: bool) -> bool:
    """End the rays that leave a part there; or ``lengthen`` those that end in or against it."""
    changed, count, crossing = False, rays.count[0], rays.crossing
    # The second turn is for a sector that goes on past the start of the cone.
    for turn in range(2):
        low, high = rays.sector[2 * part] - turn * tau, rays.sector[2 * part + 1] - turn * tau
        ray, end = 0, count if high >= 0.0 else 0
        while ray < end:
            middle = (ray + end) // 2
            if rays.angle[middle] < low:
                ray = middle + 1
            else:
                end = middle
        while ray < count and rays.angle[ray] <= high:
            length, is_joined = rays.length[ray], rays.owner[ray] == parts.owner[part]
            if rays.distance[part] <= length + _SEAM:
                cross_part(rays, parts, part, rays.direction[2 * ray], rays.direction[2 * ray + 1])
                if crossing[0] <= crossing[1] and crossing[1] > _SEAM:
                    if not lengthen:
                        if crossing[1] < length:
                            rays.length[ray], rays.owner[ray] = crossing[1], parts.owner[part]
                    elif is_joined and crossing[0] <= length + _SEAM and crossing[1] > length:
                        rays.length[ray], changed = crossing[1], True
            ray += 1
    return changed


@kernel
def cross_part(rays: Rays, parts: Parts, part: int, dx: float, dy: float) -> None:
    """Write the ``crossing`` of a line from the light. One that misses leaves before it enters."""
    x, y, edges, at = rays.source[0], rays.source[1], parts.edges, 4 * part
    enter, leave = -inf, inf
    if parts.corner_count[part] == ROUND:
        radius = (edges[at + 2] - edges[at]) / 2.0
        u, v = edges[at] + radius - x, edges[at + 1] + radius - y
        along, aside = u * dx + v * dy, u * dy - v * dx
        enter, leave = inf, -inf
        if abs(aside) <= radius:
            half = sqrt(radius * radius - aside * aside)
            enter, leave = along - half, along + half
    else:
        corners, normals, first = parts.corners, parts.normals, CORNERS_WIDTH * part
        for at in range(first, first + 2 * (parts.corner_count[part] or 4), 2):
            room = (corners[at] - x) * normals[at] + (corners[at + 1] - y) * normals[at + 1]
            outwards = dx * normals[at] + dy * normals[at + 1]
            if outwards > 0.0:
                leave = min(leave, room / outwards)
            elif outwards < 0.0:
                enter = max(enter, room / outwards)
            elif room < 0.0:
                leave = -inf
    rays.crossing[0], rays.crossing[1] = enter, leave
