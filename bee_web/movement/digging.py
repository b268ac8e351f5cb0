"""Bringing a buried body out in the open, when that is beyond the gathered solids."""

from __future__ import annotations

from bee_web.kernels import kernel
from bee_web.movement.leaving import exit_distance, first_hard_overlap, is_buried
from bee_web.movement.sliding import PROBE
from bee_web.movement.solids import Solids, gather_solids
from bee_web.movement.tables import DIGGING, MOVING, Body
from bee_web.store.columns import Store

_MOST_PROBES = 1 << 22
"""Each passes one solid or tile."""
_SUPPLIED_PROBE = 2048
"""A box from a game's ``solid_boxes`` counts as so many, since it is slow and may have no end."""


@kernel
def review_entombment(body: Body) -> None:
    """A search that failed is made again only from another place, or for another burial."""
    if body.was_placed[0] or (body.named_count[0] < 0 and first_hard_overlap(body) < 0):
        body.movers.is_entombed[body.id[0]] = 0


@kernel
def dig_if_buried(body: Body) -> None:
    """Have ``dig_to_surface`` go on where no way out was found among the gathered parts."""
    if not body.movers.is_entombed[body.id[0]] and is_buried(body):
        body.progress[0], body.is_walking[0], body.probes[0] = DIGGING, 0, 0
        body.dug[0] = body.dug[1] = body.dug[2] = body.dug[3] = 0.0


@kernel
def dig_to_surface(store: Store, body: Body, first: Solids, last: Solids) -> bool:
    """Go to the nearest free place straight up, down, left or right of ``start``.

    The shortest of the four tunnels is lengthened each time, and only the solids at its end are
    gathered, so the cost follows the depth. Returns False if Python is needed.
    """
    dug, box, area, movers = body.dug, body.edges, body.area, body.movers
    while body.probes[0] < _MOST_PROBES:
        way = 0
        for other in range(1, 4):
            way = other if dug[other] < dug[way] else way
        sign = 1.0 if way & 1 else -1.0
        ux, uy = sign if way & 2 else 0.0, 0.0 if way & 2 else sign
        x, y = body.start[0] + ux * dug[way], body.start[1] + uy * dug[way]
        area[0], area[1], area[2], area[3] = box[0] + x, box[1] + y, box[2] + x, box[3] + y
        body.x[0], body.y[0] = x, y
        if not gather_solids(store, body, first, last):
            return False
        part = first_hard_overlap(body)
        if part < 0:
            body.start[0], body.start[1] = x, y
            break
        dug[way] += max(exit_distance(body, part, ux, uy), PROBE)
        body.probes[0] += _SUPPLIED_PROBE if movers.supplies_boxes[body.parts.owner[part]] else 1
    body.x[0], body.y[0], body.progress[0] = body.start[0], body.start[1], MOVING
    body.gave_up[0] = movers.is_entombed[body.id[0]] = 1 if body.probes[0] >= _MOST_PROBES else 0
    return not body.gave_up[0]
