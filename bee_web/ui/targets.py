"""Finding what is under a point of the screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.collision.box_index import BoxIndex
from bee_web.geometry import matrix
from bee_web.geometry.rect import Rect
from bee_web.geometry.vector import Vec2
from bee_web.scene.mixins.bounds import local_box
from bee_web.scene.mixins.pointer import HOVER_HOOKS, POINTER_HOOKS, PRESS_HOOKS
from bee_web.ui.tree import lineage
from bee_web.ui.widget import Widget, widget_above

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry.rect import Edges
    from bee_web.render.picking import PickingRenderer as Renderer
    from bee_web.render.protocols import EngineScreen
    from bee_web.render.view.camera import Camera
    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage

_NEAR = 1e-3


class Targets:
    """Where things are drawn and whether they can be used, as of the last collection."""

    def __init__(self, engine: EngineScreen) -> None:
        self._engine = engine
        self._entries: dict[Entity, _Entry] = {}
        self.modal: Widget | None = None

    @property
    def renderer(self) -> Renderer:
        """What knows the draw order and the cameras."""
        return self._engine.layers.renderer(self._engine)

    def add(self, entity: Entity) -> None:
        """Index an entity, for as long as it is in the game and wants the pointer."""
        if entity not in self._entries:
            self._entries[entity] = _Entry(self._engine, self._entries, entity)
            entity._attach(self._entries[entity])

    def is_present(self, entity: Entity) -> bool:
        """Whether it is visible in the running scene, and not shut out by a dialog."""
        return (
            entity._stage in self._engine._running_stages
            and self.renderer.is_placed(entity)
            and (self.modal is None or self.modal in lineage(entity))
        )

    def is_shown(self, entity: Entity) -> bool:
        """Whether it is present and drawn, and neither faded nor scaled to nothing."""
        renderer = self.renderer
        if not self.is_present(entity) or not renderer.opacity(entity):
            return False
        cameras = renderer.cameras_drawing(entity)
        pose = renderer.screen_matrix(entity, cameras[0]) if cameras else None
        return pose is not None and pose[0] * pose[3] != pose[1] * pose[2]

    def is_awake(self, entity: Entity) -> bool:
        """Whether it is enabled and active, and no pause holds it."""
        widget = entity if isinstance(entity, Widget) else widget_above(entity)
        running = entity._enabled and (entity._ignores_pause or not self._engine.paused)
        return running and (widget is None or widget._usable)

    def is_usable(self, entity: Entity) -> bool:
        """Whether the player can make it fire."""
        return self.is_shown(entity) and self.is_awake(entity)

    def to_local(self, entity: Entity, point: Vec2, camera: Camera | None) -> Vec2:
        """A screen point in the own space of a shown entity."""
        inverse = matrix.invert(self.renderer.screen_matrix(entity, camera) or matrix.IDENTITY)
        return Vec2(*matrix.apply(inverse or matrix.IDENTITY, *point))

    def screen_box(self, entity: Entity, camera: Camera | None) -> Edges:
        """The upright box around a shown entity, on the screen."""
        pose = self.renderer.screen_matrix(entity, camera) or matrix.IDENTITY
        return matrix.bounds(pose, *local_box(entity))

    def under(self, point: Vec2) -> list[Entity]:
        """Every shown widget or entity with a pointer hook at a screen point, front first."""
        near = self._near(_around(point), self._indexes())
        covering = [e for e in near if self.renderer.covers(e, *point) and self.is_shown(e)]
        return self.renderer.front_to_back(covering)

    def widgets_near(self, area: Edges) -> list[Widget]:
        """The widgets that may overlap an area of the screen's plane, shown or not."""
        return [each for each in self._near(area, self._indexes()[::2]) if isinstance(each, Widget)]

    def takers_of_drops(self) -> list[Entity]:
        """The usable entities that have an ``on_drop``."""
        stages = self._engine._running_stages
        return [e for stage in stages for e in stage.hooked["on_drop"] if self.is_usable(e)]

    def first(self, found: Iterable[Entity], hooks: Iterable[str] = PRESS_HOOKS) -> Entity | None:
        """The first that has one of the hooks, or that is a widget in the way."""
        for entity in found:
            if isinstance(entity, Widget) and entity._stops_pointer():
                return entity
            if isinstance(entity, Widget) and entity._tooltip and HOVER_HOOKS[0] in hooks:
                return entity
            if not entity._hooks.isdisjoint(hooks) and self.is_awake(entity):
                return entity
        return None

    def hovered(self, point: Vec2) -> Entity | None:
        """What the mouse is over. Entities that only take clicks cost nothing until one is."""
        if not self._near(_around(point), self._indexes()[::2]):
            return None
        return self.first(self.under(point), PRESS_HOOKS + HOVER_HOOKS)

    def _indexes(self) -> list[BoxIndex]:
        """For each running stage, the index of what feels a hover, then that of the rest."""
        found: list[BoxIndex] = []
        for stage in self._engine._running_stages:
            indexes = stage.feature(_Indexes, stage)
            for entity in indexes.newly_hooked(stage):
                self.add(entity)
            found += (indexes.hovering, indexes.others)
        return found

    def _near(self, area: Edges, indexes: list[BoxIndex]) -> set[Entity]:
        indexes = [index for index in indexes if len(index)]
        if not indexes:
            return set()
        engine, renderer = self._engine, self.renderer
        areas, near = {area}, set()
        cameras = {each for stage in engine._running_stages for each in renderer.cameras_of(stage)}
        for parallax in {s.parallax for s in renderer.specs.values() if s.space == "world"}:
            for camera in cameras:
                areas.add(matrix.bounds(camera._sight(parallax).inverse, *Rect.from_edges(*area)))
        for index in indexes:
            for each in areas:
                near.update(index.overlapping(each))
        # A screen child of a world parent is not drawn where its world box is.
        for entity in renderer.anchored_in_view():
            entry = self._entries.get(entity)
            if entry is not None and entry.index in indexes:
                near.add(entity)
        return near


def _around(point: Vec2) -> Edges:
    return point.x - _NEAR, point.y - _NEAR, point.x + _NEAR, point.y + _NEAR


class _Indexes:
    """One stage's grids of pointer targets."""

    def __init__(self, stage: Stage) -> None:
        self.hovering = BoxIndex(colliders=False)
        self.others = BoxIndex(colliders=False)
        self._seen = dict.fromkeys(POINTER_HOOKS, 0)

    def newly_hooked(self, stage: Stage) -> list[Entity]:
        """The entities that got a pointer hook since the last call."""
        found = []
        for name, seen in self._seen.items():
            members = stage.hooked[name]
            if members._count != seen:
                self._seen[name] = members._count
                for entity, rank in reversed(members.items()):
                    if rank <= seen:
                        break
                    found.append(entity)
        return found

    def close(self) -> None:
        """They hold nothing but their columns."""


class _Entry:
    """Keeps an entity in the right index."""

    def __init__(self, engine: EngineScreen, entries: dict[Entity, _Entry], entity: Entity) -> None:
        self._engine, self._entries, self._entity = engine, entries, entity
        self.index: BoxIndex | None = None

    def refresh(self) -> None:
        entity, stage, index = self._entity, self._entity._stage, None
        if stage is not None and stage.engine is self._engine:
            if isinstance(entity, Widget) or not entity._hooks.isdisjoint(HOVER_HOOKS):
                index = stage.feature(_Indexes, stage).hovering
            elif not entity._hooks.isdisjoint(POINTER_HOOKS):
                index = stage.feature(_Indexes, stage).others
        if index is not self.index:
            if self.index is not None:
                self.index.discard(entity)
            if index is not None:
                index.add(entity)
            self.index = index
        if index is None:
            entity._detach(self)
            self._entries.pop(entity, None)

    def tick(self, dt: float) -> None:
        """Nothing here depends on time."""
