"""The searches behind the queries. They test hit boxes, which for most entities is all there is."""

from __future__ import annotations

from array import array

from bee_web.collision.grid import list_along
from bee_web.collision.narrow_phase import INSIDE, MISS, overlap_depth
from bee_web.collision.parts import scratch_parts
from bee_web.collision.shapes import add_hit_box, start_with_point, sweep_ray_at_box
from bee_web.collision.stage_boxes import (
    StageBoxes,
    are_related,
    can_meet,
    follow_stage,
    search_area,
)
from bee_web.kernels import kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.store.columns import PerEntityTable, Store


class Findings(PerEntityTable):
    """What the last query found out about each id that it listed in ``store.found``."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__()
        self.distance, self.normal = self.floats(), self.floats(2)
        """To its hit box, in pixels from a point or as a fraction of a ray; and the normal."""
        self.plain_rank = self.floats()
        """Equal to its ``join_rank`` once it is known to have no ``solid_boxes`` method.

        A flag would outlast the entity, since ids are used again.
        """
        self.needs_shapes = array("B", [0])
        """Set if any of them, or the entity that they overlap, may not fill its hit box."""
        self.where = array("d", [0.0]) * 4
        """The edges, the centre and radius, or the start and way that are to be searched."""
        self.parts = scratch_parts


findings = Findings()


@kernel
def note_shapes(store: Store, findings: Findings, count: int) -> int:
    """Set ``needs_shapes`` if any that were found needs it. Returns ``count``."""
    for at in range(count):
        note_shape(store, findings, store.found[at])
    return count


@kernel
def note_shape(store: Store, findings: Findings, i: int) -> None:
    if store.shape[i] or not store.stage[i] or findings.plain_rank[i] != store.join_rank[i]:
        findings.needs_shapes[0] = 1


@kernel
def is_in_sight(store: Store, boxes: StageBoxes, asker: int, i: int) -> bool:
    """Whether ``i`` is in the world, and no relative of ``asker``, which may be 0."""
    return can_meet(store, boxes.planes, 0, i) and not are_related(store, asker, i)


@kernel
def find_overlaps(store: Store, boxes: StageBoxes, findings: Findings, asker: int) -> int:
    edges, at = store.collider_bounds if store.has_collider[asker] else store.bounds, 4 * asker
    left, top, right, bottom = edges[at], edges[at + 1], edges[at + 2], edges[at + 3]
    if not (left < right and top < bottom):
        return 0
    note_shape(store, findings, asker)
    return note_shapes(store, findings, search_area(store, boxes, asker, left, top, right, bottom))


@kernel
def find_in_area(store: Store, boxes: StageBoxes, findings: Findings, asker: int) -> int:
    where = findings.where
    left, top, right, bottom = where[0], where[1], where[2], where[3]
    return note_shapes(store, findings, search_area(store, boxes, 0, left, top, right, bottom))


@kernel
def find_within(store: Store, boxes: StageBoxes, findings: Findings, asker: int) -> int:
    x, y, radius = findings.where[0], findings.where[1], findings.where[2]
    parts, found, reach, count = findings.parts, store.found, radius + 1.0, 0
    for at in range(search_area(store, boxes, 0, x - reach, y - reach, x + reach, y + reach)):
        i = found[at]
        start_with_point(parts, x, y)
        add_hit_box(store, parts, i)
        gap = -overlap_depth(parts, 0, 1, 0.0, 0.0)
        if gap < radius and is_in_sight(store, boxes, asker, i):
            found[count], findings.distance[i] = i, max(gap, 0.0)
            count += 1
    return note_shapes(store, findings, count)


@kernel
def find_on_ray(store: Store, boxes: StageBoxes, findings: Findings, asker: int) -> int:
    x, y, dx, dy = findings.where[0], findings.where[1], findings.where[2], findings.where[3]
    follow_stage(store, boxes)
    parts, found, normal, count = findings.parts, store.found, findings.normal, 0
    for at in range(list_along(boxes.grid, found, x, y, x + 1.0, y + 1.0, dx, dy)):
        i = found[at]
        time = sweep_ray_at_box(store, parts, i, x, y, dx, dy)
        if time != MISS and is_in_sight(store, boxes, asker, i):
            found[count], findings.distance[i] = i, max(time, 0.0)
            for axis in range(2):
                normal[2 * i + axis] = 0.0 if time == INSIDE else parts.normal[axis]
            count += 1
    sort_by_key(found, count, store.scratch, store.join_rank)
    return note_shapes(store, findings, count)
