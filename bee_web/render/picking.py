"""Where on the screen each entity is drawn, and what is in front."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.geometry.rect import Edges, Rect
from bee_web.render.renderer import Renderer
from bee_web.render.view.passes import pass_of, screen_anchor_of
from bee_web.render.view.screen_anchors import pose_from_anchor
from bee_web.scene.mixins.bounds import local_box
from bee_web.store.columns import store
from bee_web.store.pose import world_of
from bee_web.store.resolve import drawn_matrix, opacity

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.geometry.vector import Pair
    from bee_web.render.layers import LayerSpec
    from bee_web.render.view.camera import Camera
    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage


class PickingRenderer(Renderer):
    """Its answers are as of the last collection."""

    def is_placed(self, entity: Entity) -> bool:
        """Whether it is in this game, and it and its ancestors are visible."""
        return entity._engine is self.engine and store.shown[entity._store_id] == 1

    def opacity(self, entity: Entity) -> float:
        """Its alpha times its ancestors'."""
        return opacity(store, entity._store_id)

    def spec_of(self, entity: Entity) -> LayerSpec | None:
        """The pass that a placed entity is in."""
        return self.specs.get(self.passes.names[self._pass_number(entity._store_id)])

    def screen_anchor(self, entity: Entity) -> int:
        """For a screen-pass child of a world parent, that parent's id; else 0."""
        self.passes.catch_up()
        return screen_anchor_of(store, self.passes, entity._store_id)

    def anchored_in_view(self) -> list[Entity]:
        """The members of the screen passes that hang from a screen anchor, and may be in view."""
        added = [camera._view for stage in self.stages for camera in self.cameras_of(stage)[1:]]
        views = dict.fromkeys([self.view_of(self.stages), *filter(None, added)])
        return [
            entity
            for view in views
            for visible in (shown.visible for shown in view.shown_passes().values())
            if visible.anchor_passes[0]
            for i in visible.in_tree_order[: visible.count[0]]
            for entity in _with_ancestors(visible.entity(i))
            if self.screen_anchor(entity)
        ]

    def camera_at(self, stage: Stage, x: float, y: float, layer: str = "") -> Camera | None:
        """The camera through which a screen point shows a stage, or one pass of it."""
        for camera in reversed(self.cameras_of(stage)):
            if camera._target is None and (not camera._viewport or camera._viewport.contains(x, y)):
                if not layer or camera._draws(layer):
                    return camera
                if camera._background != "transparent":
                    break
        return None

    def camera_showing(self, entity: Entity, x: float, y: float) -> Camera | None:
        """The camera through which a screen point shows an entity's pass, if any does."""
        spec, stage = self.spec_of(entity), entity._stage
        if spec is None or stage is None:
            return None
        if self.is_fixed_to_screen(entity):
            return self.camera_of(stage)
        return self.camera_at(stage, x, y, spec.name)

    def cameras_drawing(self, entity: Entity) -> Sequence[Camera]:
        """The cameras that draw a placed entity. What is fixed to the screen is always drawn."""
        spec, stage = self.spec_of(entity), entity._stage
        if spec is None or stage is None or not spec.visible:
            return ()
        if self.is_fixed_to_screen(entity):
            return (self.camera_of(stage),)
        return [camera for camera in self.cameras_of(stage) if camera._draws(spec.name)]

    def middle_on_screen(self, entity: Entity) -> tuple[Camera, Pair] | None:
        """The first camera that shows an entity's middle, and where on the screen."""
        middle, screen = Rect(*local_box(entity)).center, Rect(0, 0, *self.engine.size)
        for camera in self.cameras_drawing(entity):
            if pose := self.screen_matrix(entity, camera):
                point = matrix.apply(pose, *middle)
                if screen.contains(*point) and self.camera_showing(entity, *point) is camera:
                    return camera, point
        return None

    def camera_for(self, entity: Entity) -> Camera | None:
        """The first camera that shows an entity's middle, or else the first that draws its pass."""
        cameras = self.cameras_drawing(entity)
        seen = self.middle_on_screen(entity) if len(cameras) > 1 else None
        return seen[0] if seen else next(iter(cameras), None)

    def screen_matrix(self, entity: Entity, camera: Camera | None = None) -> matrix.Matrix | None:
        """From an entity's local space to the screen's pixels; None while it is hidden."""
        spec = self.spec_of(entity) if self.is_placed(entity) else None
        if spec is None or not spec.visible or entity._stage is None:
            return None
        camera = camera or self.camera_of(entity._stage)
        if spec.space == "world":
            return matrix.multiply(camera._sight(spec.parallax).pose, world_of(entity))
        anchor = self.screen_anchor(entity)
        if not anchor:
            return world_of(entity)
        pose = pose_from_anchor(entity, anchor)
        x, y = matrix.apply(self.anchors_view(anchor, camera), *drawn_matrix(anchor)[4:])
        return *pose[:4], pose[4] + x, pose[5] + y

    def anchors_view(self, anchor: int, camera: Camera) -> matrix.Matrix:
        """From the world to the screen's pixels, in the pass that a screen anchor is in."""
        return camera._sight(self.parallax_of(self._pass_number(anchor))).pose

    def area_and_scale(
        self, entity: Entity, camera: Camera | None = None
    ) -> tuple[Edges, float] | None:
        """The part of an entity's local space that is in view, and its device pixels per unit."""
        to_screen = self.screen_matrix(entity, camera)
        inverse = to_screen and matrix.invert(to_screen)
        if not (to_screen and inverse) or entity._stage is None:
            return None
        camera = camera or self.camera_of(entity._stage)
        area: Sequence[float] = camera.viewport
        if self.passes.on_screen[self._pass_number(entity._store_id)]:
            area = (0, 0, *self.engine.size)
        a, b, c, d, _, _ = to_screen
        scale = max(hypot(a, b), hypot(c, d)) * self.engine.canvas._pixel_ratio_for(camera)
        return matrix.bounds(inverse, *area), scale

    def visible_area(self, entity: Entity, camera: Camera | None = None) -> Rect | None:
        """The part of an entity's local space that is in view."""
        seen = self.area_and_scale(entity, camera)
        return seen and Rect.from_edges(*seen[0])

    def covers(self, entity: Entity, x: float, y: float) -> bool:
        """Whether a screen point is on the entity's box as it is drawn, and not clipped off."""
        camera = self.camera_showing(entity, x, y)
        if camera is None or not self._in_box(entity, camera, x, y):
            return False
        root = store.sort_root[entity._store_id]
        while entity._store_id != root and entity._parent is not None:
            entity = entity._parent
            if entity.clip_children and not self._in_box(entity, camera, x, y):
                return False
        return True

    def front_to_back(self, entities: Iterable[Entity]) -> list[Entity]:
        """Those of the running stages' entities that are shown, in reverse draw order."""
        entities, ordered = list(entities), []
        sets = self.visible_sets(self.stages)
        for name in sorted(sets, key=lambda name: self.specs[name].space == "screen"):
            members = [each for each in entities if sets[name].state[each._store_id]]
            if members and self.specs[name].visible:
                ordered += sets[name].sorted(members)
        if self.is_split:
            ordered.sort(key=self.is_fixed_to_screen)
        return ordered[::-1]

    def is_fixed_to_screen(self, entity: Entity) -> bool:
        """Whether it is in a screen pass with no anchor, so that no camera moves it."""
        in_screen_pass = self.passes.on_screen[self._pass_number(entity._store_id)]
        return bool(in_screen_pass) and not self.screen_anchor(entity)

    def _pass_number(self, i: int) -> int:
        self.passes.catch_up()
        return pass_of(store, self.passes, i)

    def _in_box(self, entity: Entity, camera: Camera, x: float, y: float) -> bool:
        to_screen = self.screen_matrix(entity, camera)
        inverse = to_screen and matrix.invert(to_screen)
        return bool(inverse and Rect(*local_box(entity)).contains(*matrix.apply(inverse, x, y)))


def _with_ancestors(entity: Entity | None) -> Iterable[Entity]:
    while entity is not None:
        yield entity
        entity = entity._parent
