"""An entity's shape as parts, and the exact tests of whole entities."""

from __future__ import annotations

from collections.abc import Sized
from math import ceil, inf, nextafter
from typing import TYPE_CHECKING

from bee_web.collision.narrow_phase import (
    INSIDE,
    MISS,
    TOUCH,
    holds_point,
    overlap_depth,
    sweep_part,
)
from bee_web.collision.parts import (
    ROUND,
    Parts,
    add_box,
    add_circle,
    add_pieces,
    localize_area,
    scratch_parts,
    want_area,
)
from bee_web.collision.tile_grids import TileTable, add_tiles, tile_table
from bee_web.geometry.rect import rect
from bee_web.geometry.vector import pair
from bee_web.kernels import Floats, kernel
from bee_web.scene.colliders import PixelCollider
from bee_web.scene.mixins.bounds import hit_box
from bee_web.store.colliders import place_collider
from bee_web.store.columns import BOX, CIRCLE, SUPPLIED, TILES, Store, store
from bee_web.store.motion import write_travel
from bee_web.store.pieces import Piece, Shape

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity

Ray = tuple[float, float, float, float]
"""The x and y of its start, and how far it goes along each."""

_FIRST_LIMIT = 16
_FIRST_REACH = 32.0
_LEG = 64.0
_MOST_LEGS = 4096
_SAME_TIME = 1e-9
_GRAZE = -1e-9
"""The slack of a slanted ray, which must not slip between two pieces along their seam."""


def supplies_boxes(entity: Entity) -> bool:
    """Whether an entity's shape is what its own ``solid_boxes`` method says."""
    return hasattr(entity, "solid_boxes") and store.shape[entity._store_id] in (BOX, SUPPLIED)


def is_box(entity: Entity) -> bool:
    """Whether it fills its hit box, so that the broad phase has already said everything."""
    return not (store.shape[entity._store_id] or hasattr(entity, "solid_boxes"))


def supply_boxes(entity: Any, area: Edges) -> None:
    """Kernels cannot call ``solid_boxes``, so its answer becomes the entity's shape for now."""
    boxes = entity.solid_boxes(*area)
    if supplies_boxes(entity):
        entity._supplied_shape = Shape(Piece(box[:4], (), bool(box[4])) for box in boxes)
        store.shape[entity._store_id] = SUPPLIED
        store.shape_row[entity._store_id] = entity._supplied_shape.row


def prepare_shape(entity: Entity, area: Edges) -> int:
    """Bring the entity's shape up to date within an area, and return its id."""
    if isinstance(entity._collider, PixelCollider):
        entity._collider._follow_frame()
    elif supplies_boxes(entity):
        supply_boxes(entity, area)
    return entity._store_id


def _run(test: Callable[..., float], *arguments: float, enough: float | None = None) -> float:
    """Call a kernel with more room for parts until they fit, or until it has found ``enough``."""
    limit = _FIRST_LIMIT
    while True:
        if scratch_parts.limit[0] != limit:
            scratch_parts.allow(limit)
        result = test(store, scratch_parts, tile_table, *arguments)
        if not scratch_parts.overflowed[0] or result == enough:
            return result
        limit *= 8


def run_overlap_kernel(
    test: Callable[..., float], *arguments: Any, target: Entity | None, area: Edges
) -> float:
    """Call ``test(store, parts, tiles, *arguments, i, *area)``, with all the room that it needs.

    ``i`` is the id of the target, whose shape is then up to date; or 0 if ``area`` is the shape.
    """
    i = 0 if target is None or is_box(target) else prepare_shape(target, area)
    return _run(test, *arguments, i, *area)


def parts_in(entity: Entity, area: Edges, most: int) -> Parts:
    """An entity's parts in an area. They hold until the next test."""
    i = prepare_shape(entity, area)
    scratch_parts.allow(most)
    scratch_parts.count[0] = scratch_parts.overflowed[0] = 0
    want_area(scratch_parts, *area)
    add_shape(store, scratch_parts, tile_table, i)
    return scratch_parts


def overlaps_area(entity: Entity, area: Edges) -> bool:
    """Whether an entity's shape overlaps a box, or a point that ``area_edges`` made."""
    return bool(_run(shape_overlaps_box, prepare_shape(entity, area), *area, enough=True))


def area_edges(area: Sequence[float], name: str) -> Edges:
    """The edges of a box or a point that a game gave to a query, in place of an entity."""
    if not isinstance(area, Sized):
        raise TypeError(f"{name} is an entity, (x, y, width, height) or (x, y), not {area!r}.")
    if len(area) != 2:
        return rect(area, name).edges
    # A box holds the points on its left and top edges, and not those on the other two.
    x, y = pair(area, name)
    return x, y, nextafter(x, inf), nextafter(y, inf)


def overlaps(one: Entity, other: Entity) -> bool:
    """Whether two entities' shapes overlap."""
    ids = prepare_shape(one, hit_box(other)), prepare_shape(other, hit_box(one))
    return _run(shapes_meet, *ids, 0.0, 0.0, enough=INSIDE) == INSIDE


def meeting_time(one: Entity, other: Entity) -> float:
    """The fraction of this frame's travel at which two shapes met; or ``MISS`` or ``INSIDE``."""
    write_travel(store, one._store_id)
    dx, dy = store.travel
    write_travel(store, other._store_id)
    dx, dy = dx - store.travel[0], dy - store.travel[1]
    i = prepare_shape(one, trail_of(hit_box(other), -dx, -dy))
    j = prepare_shape(other, trail_of(hit_box(one), dx, dy))
    return _run(shapes_meet, i, j, dx, dy, enough=INSIDE)


def trail_of(box: Sequence[float], dx: float, dy: float) -> Edges:
    """The area that a box has crossed in coming (dx, dy) to where it is."""
    left, top, right, bottom = box
    return left - max(dx, 0.0), top - max(dy, 0.0), right - min(dx, 0.0), bottom - min(dy, 0.0)


def gap_from(x: float, y: float, entity: Entity, reach: float, area: Edges) -> float:
    """How far a point is from an entity's shape, if within ``reach``. ``area`` holds that."""
    i = prepare_shape(entity, area)
    # A layer is searched outwards, so that the cost follows the nearest tile and not the reach.
    searched = min(reach, _FIRST_REACH) if store.shape[i] == TILES else reach
    while (gap := _run(gap_to_shape, i, x, y, searched)) > searched and searched < reach:
        searched = min(2 * searched, gap, reach)
    return gap


def ray_entry(entity: Entity, ray: Ray, area: Edges) -> tuple[float, float, float]:
    """The fraction of a ray at which it enters an entity's shape, or ``MISS``; and the normal.

    ``area`` holds the whole ray.
    """
    time = _run(cast_ray, prepare_shape(entity, area), *ray, enough=INSIDE)
    if time == INSIDE:
        return 0.0, 0.0, 0.0
    return time, scratch_parts.normal[0] + 0.0, scratch_parts.normal[1] + 0.0


@kernel
def add_hit_box(store: Store, parts: Parts, i: int) -> None:
    edges, at = store.collider_bounds if store.has_collider[i] else store.bounds, 4 * i
    if edges[at] < edges[at + 2] and edges[at + 1] < edges[at + 3]:
        add_box(parts, i, 0, edges[at], edges[at + 1], edges[at + 2], edges[at + 3])


@kernel
def add_shape(store: Store, parts: Parts, tiles: TileTable, i: int) -> None:
    """Add at least those parts of an entity's shape that lie in ``parts.area``."""
    shape, matrix = store.shape[i], store.placement
    if shape == BOX:
        add_hit_box(store, parts, i)
        return
    if shape == SUPPLIED:
        matrix[0] = matrix[3] = 1.0
        matrix[1] = matrix[2] = matrix[4] = matrix[5] = 0.0
    else:
        place_collider(store, i)
    if not localize_area(store, parts):
        return
    if shape == CIRCLE:
        add_circle(store, parts, i)
    elif shape == TILES:
        add_tiles(store, parts, tiles, i)
    else:
        add_pieces(store, parts, i, store.shape_row[i], 0.0, 0.0)


@kernel
def shape_overlaps_box(
    store: Store,
    parts: Parts,
    tiles: TileTable,
    i: int,
    left: float,
    top: float,
    right: float,
    bottom: float,
) -> bool:
    parts.count[0] = parts.overflowed[0] = 0
    add_box(parts, 0, 0, left, top, right, bottom)
    edges, at = store.collider_bounds if store.has_collider[i] else store.bounds, 4 * i
    # A vast area would cost the search its precision.
    want_area(
        parts,
        max(left, edges[at]),
        max(top, edges[at + 1]),
        min(right, edges[at + 2]),
        min(bottom, edges[at + 3]),
    )
    add_shape(store, parts, tiles, i)
    is_point = right - left < TOUCH and bottom - top < TOUCH
    for part in range(1, parts.count[0]):
        if is_point and parts.corner_count[part]:
            if holds_point(parts, part, left, top):
                return True
        elif parts_overlap(parts, 0, part):
            return True
    return False


@kernel
def parts_overlap(parts: Parts, a: int, b: int) -> bool:
    """Boxes are compared exactly, as the broad phase compares them."""
    is_exact = parts.corner_count[a] == 0 and parts.corner_count[b] == 0
    return overlap_depth(parts, a, b, 0.0, 0.0) > (0.0 if is_exact else TOUCH)


@kernel
def want_trail(parts: Parts, edges: Floats, at: int, dx: float, dy: float) -> None:
    """Set ``parts.area`` to the ``trail_of`` the box at ``edges[at]``."""
    left, top = edges[at] - max(dx, 0.0), edges[at + 1] - max(dy, 0.0)
    want_area(parts, left, top, edges[at + 2] - min(dx, 0.0), edges[at + 3] - min(dy, 0.0))


@kernel
def shapes_meet(
    store: Store, parts: Parts, tiles: TileTable, i: int, j: int, dx: float, dy: float
) -> float:
    """When ``i`` first overlapped ``j``, in coming (dx, dy) to where it is."""
    if store.shape[i] == TILES and store.shape[j] != TILES:
        i, j, dx, dy = j, i, -dx, -dy
    parts.count[0] = parts.overflowed[0] = 0
    edges = store.collider_bounds if store.has_collider[j] else store.bounds
    want_trail(parts, edges, 4 * j, -dx, -dy)
    add_shape(store, parts, tiles, i)
    count, first, edges = parts.count[0], MISS, parts.edges
    # A layer is searched a leg at a time, so that a long diagonal does not list the box around it.
    legs = count_legs(min(abs(dx), abs(dy)), 0.0) if store.shape[j] == TILES else 1
    for a in range(count):
        for leg in range(legs):
            if first < leg / legs:
                break
            parts.count[0], back, at = count, 1.0 - (leg + 1) / legs, 4 * a
            x, y = dx * back, dy * back
            want_area(parts, edges[at] - x, edges[at + 1] - y, edges[at + 2] - x, edges[at + 3] - y)
            want_trail(parts, parts.area, 0, dx / legs, dy / legs)
            add_shape(store, parts, tiles, j)
            for b in range(count, parts.count[0]):
                if dx or dy:
                    first = min(first, sweep_part(parts, a, b, -dx, -dy, dx, dy, TOUCH))
                elif parts_overlap(parts, a, b):
                    first = INSIDE
                if first == INSIDE:
                    return INSIDE
    return first


@kernel
def count_legs(distance: float, size: float) -> int:
    """In how many equal legs a long way is searched. None is much shorter than the mover's size."""
    return ceil(min(distance / max(_LEG, size), _MOST_LEGS)) if distance > _LEG else 1


@kernel
def sweep_ray_at_box(
    store: Store, parts: Parts, i: int, x: float, y: float, dx: float, dy: float
) -> float:
    """Start the parts with a ray's start and an entity's hit box, and sweep one at the other."""
    parts.count[0] = parts.overflowed[0] = 0
    # As for a point, a ray along a box's left or top edge is inside it.
    right, bottom = x if dx else x + TOUCH / 8.0, y if dy else y + TOUCH / 8.0
    add_box(parts, 0, 0, x, y, right, bottom)
    add_hit_box(store, parts, i)
    return sweep_part(parts, 0, 1, 0.0, 0.0, dx, dy, _GRAZE if dx and dy else 0.0)


@kernel
def cast_ray(
    store: Store, parts: Parts, tiles: TileTable, i: int, x: float, y: float, dx: float, dy: float
) -> float:
    """Walk the ray through the entity's box a leg at a time, up to the first part in its way."""
    start, slack = sweep_ray_at_box(store, parts, i, x, y, dx, dy), _GRAZE if dx and dy else 0.0
    if start == MISS:
        return MISS
    start = max(start, 0.0)
    end = 1.0 - min(max(sweep_part(parts, 0, 1, dx, dy, -dx, -dy, slack), 0.0), 1.0 - start)
    legs = count_legs((abs(dx) + abs(dy)) * (end - start), 0.0) if store.shape[i] == TILES else 1
    first, nx, ny = MISS, 0.0, 0.0
    for leg in range(legs):
        near = start + (end - start) * leg / legs
        far = start + (end - start) * (leg + 1) / legs
        left, top = x + min(dx * near, dx * far), y + min(dy * near, dy * far)
        want_area(parts, left, top, x + max(dx * near, dx * far), y + max(dy * near, dy * far))
        parts.count[0] = 1
        add_shape(store, parts, tiles, i)
        for part in range(1, parts.count[0]):
            time = sweep_part(parts, 0, part, 0.0, 0.0, dx, dy, slack)
            # At a seam two parts are met at once. The surface is the one that faces the ray more.
            facing = parts.normal[0] * dx + parts.normal[1] * dy
            if time < first - _SAME_TIME or (
                time < first + _SAME_TIME and facing < nx * dx + ny * dy
            ):
                first, nx, ny = time, parts.normal[0], parts.normal[1]
        if first <= far:
            break
    parts.normal[0], parts.normal[1] = nx, ny
    return first


@kernel
def start_with_point(parts: Parts, x: float, y: float) -> None:
    """Make a circle of no size the only part."""
    parts.count[0] = parts.overflowed[0] = 0
    parts.corner_count[add_box(parts, 0, 0, x, y, x, y)] = ROUND


@kernel
def gap_to_shape(
    store: Store, parts: Parts, tiles: TileTable, i: int, x: float, y: float, reach: float
) -> float:
    """How far a point is from a shape, if that is within ``reach``. It is negative inside."""
    start_with_point(parts, x, y)
    edges, at = store.collider_bounds if store.has_collider[i] else store.bounds, 4 * i
    want_area(
        parts,
        max(x - reach, edges[at]),
        max(y - reach, edges[at + 1]),
        min(x + reach, edges[at + 2]),
        min(y + reach, edges[at + 3]),
    )
    add_shape(store, parts, tiles, i)
    gap = inf
    for part in range(1, parts.count[0]):
        gap = min(gap, -overlap_depth(parts, 0, part, 0.0, 0.0))
    return gap
