"""Searching a scene or the engine by place."""

from __future__ import annotations

from itertools import filterfalse
from math import hypot
from operator import attrgetter
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast, overload

from bee_web.collision.findings import (
    find_in_area,
    find_on_ray,
    find_overlaps,
    find_within,
    findings,
)
from bee_web.collision.narrow_phase import MISS
from bee_web.collision.shapes import (
    area_edges,
    gap_from,
    is_box,
    overlaps,
    overlaps_area,
    ray_entry,
)
from bee_web.collision.stage_boxes import StageBoxes
from bee_web.errors import UsageError, non_negative, number
from bee_web.geometry.maths import point_of
from bee_web.geometry.vector import Pair, Vec2, pair, vec2
from bee_web.scene.container import EntityContainer, check_kind, check_tag
from bee_web.scene.entity import E, Entity
from bee_web.store.columns import store
from bee_web.store.resolve import flush, world_matrix

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.collision.stage_boxes import Planes
    from bee_web.scene.stage import Stage

    class _Layers(Protocol):
        _planes: Planes

    class _Layered(Protocol):
        layers: _Layers


_needs_shapes, _distances, _normals = findings.needs_shapes, findings.distance, findings.normal
_new, _by_distance = tuple.__new__, attrgetter("distance")
_set_where = Struct("4d").pack_into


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
            found = self._search(find_overlaps, area._store_id, kind, tag)
            if _needs_shapes[0]:
                is_plain = _is_plain(area)
                return [e for e in found if (is_plain and _is_plain(e)) or overlaps(area, e)]
            return found
        box = area_edges(area, "area")
        _set_where(findings.where, 0, *box)
        found = self._search(find_in_area, 0, kind, tag)
        if _needs_shapes[0]:
            return [each for each in found if _is_plain(each) or overlaps_area(each, box)]
        return found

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
        asker, x, y = _viewpoint(center, "center")
        radius = non_negative(radius, "radius")
        _set_where(findings.where, 0, x, y, radius, 0.0)
        found = self._search(find_within, asker, kind, tag)
        gaps = {each: _distances[each._store_id] for each in found}
        if _needs_shapes[0]:
            box = (x - radius - 1, y - radius - 1, x + radius + 1, y + radius + 1)
            for entity in filterfalse(_is_plain, found):
                gap = gap_from(x, y, entity, radius, box)
                gaps[entity] = max(gap, 0.0)
                if gap >= radius:
                    del gaps[entity]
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
        (asker, x, y), (_, end_x, end_y) = _viewpoint(start, "start"), _viewpoint(end, "end")
        dx, dy = end_x - x, end_y - y
        length = number(hypot(dx, dy), "ray")
        _set_where(findings.where, 0, x, y, dx, dy)
        found = self._search(find_on_ray, asker, kind, tag)
        entries = {
            each: (_distances[i], _normals[2 * i], _normals[2 * i + 1])
            for each in found
            for i in [each._store_id]
        }
        if _needs_shapes[0]:
            area = min(x, end_x) - 1, min(y, end_y) - 1, max(x, end_x) + 1, max(y, end_y) + 1
            for entity in filterfalse(_is_plain, found):
                entries[entity] = ray_entry(entity, (x, y, dx, dy), area)
        hits = [
            _new(RayHit, (each, vec2(x + dx * way, y + dy * way), vec2(nx, ny), length * way))
            for each, (way, nx, ny) in entries.items()
            if way != MISS
        ]
        hits.sort(key=_by_distance)
        return hits

    def _search(
        self, find: Callable[..., int], asker: int, kind: type[Entity], tag: str | None
    ) -> list[Entity]:
        """A search of hit boxes, and the filters, which cost far less than testing a shape."""
        if not self._stage.is_open:
            raise UsageError("A scene can be searched by place only once it runs: use on_enter.")
        flush()
        _needs_shapes[0] = 0
        found: list[Entity] = []
        for stage in self._searched():
            members = stage.members
            if members and (count := find(store, boxes_of(stage), findings, asker)):
                for i in store.found[:count]:
                    found.append(members[i])
        if kind is not Entity:
            check_kind(kind)
            found = [each for each in found if isinstance(each, kind)]
        if tag is not None:
            check_tag(tag)
            found = [each for each in found if each._tags is not None and tag in each._tags._names]
        return found


def boxes_of(stage: Stage) -> StageBoxes:
    """A stage's index, ready for a search."""
    boxes = stage.features.get(StageBoxes)
    if boxes is None:
        layers = cast("_Layered", stage.engine).layers
        boxes = stage.feature(StageBoxes, stage, layers._planes)
    boxes.planes.catch_up()
    return boxes


def _viewpoint(place: Entity | Pair, name: str) -> tuple[int, float, float]:
    """An entity's id and world position, or 0 and a point."""
    if isinstance(place, Entity):
        return place._store_id, *world_matrix(place._store_id)[4:]
    return 0, *pair(point_of(place), name)


def _is_plain(entity: Entity) -> bool:
    """Whether it ``is_box``. If so, later searches can tell without Python."""
    if is_box(entity):
        findings.plain_rank[entity._store_id] = store.join_rank[entity._store_id]
        return True
    return False
