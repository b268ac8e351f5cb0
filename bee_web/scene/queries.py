"""The list of entities that a scene and the engine each hold, and the ways to search it."""

from __future__ import annotations

from math import ceil, inf, nextafter
from typing import TYPE_CHECKING, NamedTuple, TypeVar, overload

from bee_web.errors import UsageError, number, warn_once
from bee_web.geometry.maths import point_of
from bee_web.geometry.rect import rect, segment_entry
from bee_web.geometry.vector import Pair, Vec2, pair
from bee_web.scene.boxes import has_area, hit_box, parts_in
from bee_web.scene.clock import Timed
from bee_web.scene.crowds import WORLD_PLANE
from bee_web.scene.entity import Entity
from bee_web.scene.hooks import Hooked
from bee_web.scene.lifecycle import settle
from bee_web.scene.members import EntityView

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.scene.stage import Label, Stage

E = TypeVar("E", bound=Entity)
_RAY_PIECE = 128.0
_MOST_RAY_PIECES = 256


class RayHit(NamedTuple):
    """Where a ray met an entity. A ray that starts inside one has a zero ``normal``."""

    entity: Entity
    point: Vec2
    normal: Vec2
    distance: float


class Holder(Timed, Hooked):
    """Holds entities. A scene searches its own; the engine searches the running scene's too."""

    _stage: Stage

    def _searched(self) -> Sequence[Stage]:
        return (self._stage,)

    @property
    def entities(self) -> EntityView:
        """What was added, in order: a read-only view that leaves children out."""
        return EntityView(self._stage.listed)

    def add(self, entity: E) -> E:
        """Put an entity and its children in the list, and return it."""
        if not isinstance(entity, Entity):
            hint = f" Call it: {entity.__name__}(...)." if isinstance(entity, type) else ""
            raise TypeError(f"add needs an entity, not {entity!r}.{hint}")
        if entity._ended:
            warn_once("add was given a destroyed entity, and did nothing.")
        elif self._stage not in entity._listings:
            self._stage.enlist(entity)
            settle((entity,))
        return entity

    def remove(self, entity: Entity) -> None:
        """Take an entity off the list without destroying it. It can be added again."""
        if entity in self._stage.listed:
            self._stage.unlist(entity)
            settle((entity,))

    @overload
    def find_all(
        self, kind: type[E], *, name: str | None = None, tag: str | None = None
    ) -> list[E]: ...
    @overload
    def find_all(self, *, name: str | None = None, tag: str | None = None) -> list[Entity]: ...
    def find_all(
        self, kind: type[Entity] = Entity, *, name: str | None = None, tag: str | None = None
    ) -> Sequence[Entity]:
        """Every entity, children included, that has the class, name and tag given."""
        return [entity for stage in self._searched() for entity in _find(stage, kind, name, tag)]

    @overload
    def find(
        self, kind: type[E], *, name: str | None = None, tag: str | None = None
    ) -> E | None: ...
    @overload
    def find(self, *, name: str | None = None, tag: str | None = None) -> Entity | None: ...
    def find(
        self, kind: type[Entity] = Entity, *, name: str | None = None, tag: str | None = None
    ) -> Entity | None:
        """The first entity that ``find_all`` would give, or None."""
        found = (entity for stage in self._searched() for entity in _find(stage, kind, name, tag))
        return next(found, None)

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
            found = overlapping_entity(area, self._open_stages())
        elif len(area) == 2:
            x, y = pair(area, "area")
            found = self._in_world((x, y, nextafter(x, inf), nextafter(y, inf)))
        else:
            found = self._in_world(rect(area, "area").edges)
        return _matching(found, kind, tag)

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
        origin = pair(point_of(start), "start")
        travel = pair(point_of(end), "end") - origin
        # Short pieces keep a long diagonal from searching the whole box around it.
        pieces = max(1, min(ceil(number(travel.length, "ray") / _RAY_PIECE), _MOST_RAY_PIECES))
        near: dict[Entity, set[Edges]] = {}
        for piece in range(pieces):
            x0, y0 = origin + travel * (piece / pieces)
            x1, y1 = origin + travel * ((piece + 1) / pieces)
            box = (min(x0, x1) - 1, min(y0, y1) - 1, max(x0, x1) + 1, max(y0, y1) + 1)
            for entity in _matching(self._in_world(box), kind, tag):
                near.setdefault(entity, set()).update(parts_in(entity, box))
        hits = []
        for entity, parts in near.items():
            if isinstance(start, Entity) and _related(start, entity):
                continue
            entries = [entry for part in parts if (entry := segment_entry(part, origin, travel))]
            if entries:
                fraction, normal = min(entries)
                point = origin + travel * fraction
                hits.append(RayHit(entity, point, normal, travel.length * fraction))
        return sorted(hits, key=lambda hit: hit.distance)

    def _open_stages(self) -> Sequence[Stage]:
        if not self._stage.is_open:
            raise UsageError("A scene can be searched by place only once it runs: use on_enter.")
        return self._searched()

    def _in_world(self, box: Edges) -> list[Entity]:
        return _in_space(box, self._open_stages(), None)


def overlapping_entity(entity: Entity, stages: Sequence[Stage]) -> list[Entity]:
    """What overlaps an entity in its own space, its relatives apart."""
    box = hit_box(entity)
    if not has_area(box):
        return []
    found = _in_space(box, stages, entity)
    if found and (entity._parent is not None or entity._children):
        return [other for other in found if not _related(entity, other)]
    return found


def _in_space(box: Edges, stages: Sequence[Stage], asker: Entity | None) -> list[Entity]:
    layers = stages[0].engine.layers
    plane = WORLD_PLANE if asker is None else layers._plane_of(asker)
    for holder, report in stages[0].journal.owed.items():
        if layers._plane_of(holder) == plane:
            report()
    found: list[Entity] = []
    for stage in stages:
        if stage.members:
            found += stage.boxes.in_plane(box, plane, layers, asker)
    return found


def _related(one: Entity, other: Entity) -> bool:
    for start, target in ((one, other), (other, one)):
        ancestor: Entity | None = start
        while ancestor is not None:
            if ancestor is target:
                return True
            ancestor = ancestor._parent
    return False


def _check_kind(kind: object) -> None:
    if not isinstance(kind, type):
        raise TypeError(f"Expected a class, not {kind!r}. For a string, use name= or tag=.")


def _matching(entities: list[Entity], kind: type[Entity], tag: str | None) -> list[Entity]:
    if kind is not Entity:
        _check_kind(kind)
        entities = [entity for entity in entities if isinstance(entity, kind)]
    if tag is not None:
        entities = [entity for entity in entities if entity._tags and tag in entity._tags]
    return entities


def _find(stage: Stage, kind: type[Entity], name: str | None, tag: str | None) -> Iterator[Entity]:
    _check_kind(kind)
    wanted: list[Label] = [("class", kind), ("name", name), ("tag", tag)]
    groups = sorted((stage.labelled(label) for label in wanted if label[1] is not None), key=len)
    return (entity for entity in groups[0] if all(entity in group for group in groups))
