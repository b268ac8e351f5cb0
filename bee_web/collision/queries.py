"""Searching a scene or the engine by place."""

from __future__ import annotations

from collections.abc import Sized
from functools import partial
from itertools import compress, repeat
from math import ceil
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast, overload

from bee_web.collision.shapes import (
    Ray,
    are_boxes,
    gap_from,
    is_box,
    overlaps,
    overlaps_area,
    point_box,
    ray_entry,
)
from bee_web.collision.stage_boxes import StageBoxes, search_area, search_around
from bee_web.errors import UsageError, non_negative, number
from bee_web.geometry.maths import point_of
from bee_web.geometry.rect import rect
from bee_web.geometry.vector import Pair, Vec2, pair, vec2
from bee_web.kernels import kernel
from bee_web.scene.container import EntityContainer, check_kind, check_tag
from bee_web.scene.entity import E, Entity
from bee_web.store.columns import Store, store
from bee_web.store.resolve import flush
from bee_web.store.rows import is_below

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.collision.stage_boxes import Planes
    from bee_web.geometry.rect import Edges
    from bee_web.scene.stage import Stage

    class _Layers(Protocol):
        _planes: Planes

    class _Layered(Protocol):
        layers: _Layers


_RAY_PIECE = 128.0
_MOST_RAY_PIECES = 256


class RayHit(NamedTuple):
    """Where a ray met an entity. A ray that starts inside one has a zero ``normal``."""

    entity: Entity
    point: Vec2
    normal: Vec2
    distance: float


class SearchableContainer(EntityContainer):
    """A scene searches its own entities; the engine searches the running scene's too."""

    @overload
    def overlapping(
        self, area: Entity | Sequence[float], kind: type[E], *, tag: str | None = None
    ) -> list[E]: ...
    @overload
    def overlapping(
        self, area: Entity | Sequence[float], *, tag: str | None = None
    ) -> list[Entity]: ...
    def overlapping(
        self, area: Entity | Sequence[float], kind: type[Entity] = Entity, *, tag: str | None = None
    ) -> Sequence[Entity]:
        """What overlaps an entity, an ``(x, y, width, height)`` or an ``(x, y)`` in the world.

        An entity never overlaps its own ancestors or descendants, nor things that the
        camera moves differently: those on the screen, or in a pass with parallax.
        """
        if isinstance(area, Entity):
            return overlapping(self._open_stages(), area, kind, tag)
        if not isinstance(area, Sized):
            raise TypeError(f"area is an entity, (x, y, width, height) or (x, y), not {area!r}.")
        box = point_box(*pair(area, "area")) if len(area) == 2 else rect(area, "area").edges
        return overlapping(self._open_stages(), box, kind, tag)

    @overload
    def nearby(
        self, center: Entity | Pair, radius: float, kind: type[E], *, tag: str | None = None
    ) -> list[E]: ...
    @overload
    def nearby(
        self, center: Entity | Pair, radius: float, *, tag: str | None = None
    ) -> list[Entity]: ...
    def nearby(
        self,
        center: Entity | Pair,
        radius: float,
        kind: type[Entity] = Entity,
        *,
        tag: str | None = None,
    ) -> Sequence[Entity]:
        """What has any of its shape within ``radius`` of a world point, nearest shape first.

        An entity given as ``center`` is left out, with its ancestors and descendants.
        """
        x, y = pair(point_of(center), "center")
        radius = non_negative(radius, "radius")
        box = (x - radius - 1, y - radius - 1, x + radius + 1, y + radius + 1)
        gaps = {}
        for entity in _by_hit_box(self._open_stages(), box, kind, tag):
            gap = gap_from(x, y, entity, radius, box)
            if gap < radius and not (isinstance(center, Entity) and _related(center, entity)):
                gaps[entity] = max(gap, 0.0)
        return sorted(gaps, key=gaps.__getitem__)

    def raycast(
        self,
        start: Entity | Pair,
        end: Entity | Pair,
        kind: type[Entity] = Entity,
        *,
        tag: str | None = None,
    ) -> list[RayHit]:
        """What lies on the line from ``start`` to ``end``, nearest first.

        An entity given as ``start`` is left out, with its ancestors and descendants.
        """
        x, y = origin = pair(point_of(start), "start")
        dx, dy = travel = pair(point_of(end), "end") - origin
        ray, length, stages = (x, y, dx, dy), number(travel.length, "ray"), self._open_stages()
        # Short pieces keep a long diagonal from searching the whole box around it.
        pieces = max(1, min(ceil(length / _RAY_PIECE), _MOST_RAY_PIECES))
        near: list[Entity] = []
        for piece in range(pieces):
            box = _around(ray, piece / pieces, (piece + 1) / pieces)
            near += _by_hit_box(stages, box, kind, tag, ray)
        hits, area = [], _around(ray, 0.0, 1.0)
        for entity in dict.fromkeys(near):
            if isinstance(start, Entity) and _related(start, entity):
                continue
            if entry := ray_entry(entity, ray, area):
                way, normal = entry
                hits.append(RayHit(entity, vec2(x + dx * way, y + dy * way), normal, length * way))
        return sorted(hits, key=attrgetter("distance"))

    def _open_stages(self) -> Sequence[Stage]:
        if not self._stage.is_open:
            raise UsageError("A scene can be searched by place only once it runs: use on_enter.")
        return self._searched()


def boxes_of(stage: Stage) -> StageBoxes:
    """A stage's index, ready for a search."""
    boxes = stage.features.get(StageBoxes)
    if boxes is None:
        layers = cast("_Layered", stage.engine).layers
        boxes = stage.feature(StageBoxes, stage, layers._planes)
    boxes.planes.catch_up()
    return boxes


def overlapping(
    stages: Sequence[Stage],
    area: Entity | Edges,
    kind: type[Entity] = Entity,
    tag: str | None = None,
) -> list[Entity]:
    """What has the class and the tag, and overlaps an entity in its plane or a box in the world."""
    found = _by_hit_box(stages, area, kind, tag)
    if not found:
        return found
    is_exact: Callable[[Entity], bool]
    if isinstance(area, tuple):
        is_exact = partial(overlaps_area, area=area)
    else:
        is_exact = partial(overlaps, area)
        if not is_box(area):
            return list(filter(is_exact, found))
    return found if are_boxes(found) else [e for e in found if is_box(e) or is_exact(e)]


def _by_hit_box(
    stages: Sequence[Stage],
    area: Entity | Edges,
    kind: type[Entity],
    tag: str | None,
    ray: Ray | None = None,
) -> list[Entity]:
    """The broad phase and the filters, which cost far less than testing a shape."""
    if tag is not None:
        check_tag(tag)
    flush()
    found: list[Entity] = []
    for stage in stages:
        if stage.members:
            if isinstance(area, tuple):
                count = search_area(store, boxes_of(stage), 0, *area)
            else:
                count = search_around(store, boxes_of(stage), area._store_id)
            if ray is not None:
                count = keep_on_line(store, count, *ray)
            if count:
                found += map(stage.members.__getitem__, store.found[:count])
    if kind is not Entity:
        check_kind(kind)
        found = list(compress(found, map(isinstance, found, repeat(kind))))
    if tag is not None and found:
        found = [each for each in found if each._tags is not None and tag in each._tags._names]
    return found


def _around(ray: Ray, start: float, end: float) -> Edges:
    """A box that holds the stretch between two fractions of a ray, with a pixel to spare."""
    x, y, dx, dy = ray
    x0, y0, x1, y1 = x + dx * start, y + dy * start, x + dx * end, y + dy * end
    return min(x0, x1) - 1, min(y0, y1) - 1, max(x0, x1) + 1, max(y0, y1) + 1


def _related(one: Entity, other: Entity) -> bool:
    i, j = one._store_id, other._store_id
    return is_below(store, i, j) or is_below(store, j, i)


@kernel
def keep_on_line(store: Store, count: int, x: float, y: float, dx: float, dy: float) -> int:
    """Keep in ``store.found`` the ids whose hit boxes come within a pixel of a line."""
    kept = 0
    for index in range(count):
        i = store.found[index]
        edges, at = store.collider_bounds if store.has_collider[i] else store.bounds, 4 * i
        left, top, right, bottom = edges[at], edges[at + 1], edges[at + 2], edges[at + 3]
        off_line = abs((left + right - 2.0 * x) * dy - (top + bottom - 2.0 * y) * dx)
        if not off_line > (right - left + 2.0) * abs(dy) + (bottom - top + 2.0) * abs(dx):
            store.found[kept] = i
            kept += 1
    return kept
