"""The passes of one engine as seen through its cameras."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from bee_web.geometry import matrix
from bee_web.geometry.rect import Rect, overlap
from bee_web.render.display_list import DisplayList
from bee_web.render.painter import Painter, is_in_view
from bee_web.render.pass_list import Order, in_tree_order, in_y_order
from bee_web.render.pins import offset_from
from bee_web.scene.boxes import local_box
from bee_web.scene.poses import world_of

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from bee_web.engine import Engine
    from bee_web.geometry.rect import Edges
    from bee_web.geometry.vector import Pair
    from bee_web.render.camera import Camera
    from bee_web.render.layers import LayerSpec
    from bee_web.render.pass_list import PassList, Placement
    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage


class Renderer:
    """Draws passes, and answers where things are drawn, as of the last collection."""

    def __init__(self, engine: Engine, specs: Mapping[str, LayerSpec]) -> None:
        self.engine = engine
        self.specs = specs
        self.display = DisplayList(engine._journal, specs, engine._all_stages())
        self.stages: Sequence[Stage] = ()
        """The running scene's stage, if there is one, and the engine's."""
        self._painter = Painter(engine.host, self.display.records)
        self._painted: list[tuple[Order, Edges]] = []
        self._painted_frame = -1

    def collect(self) -> None:
        """Catch up with the journal."""
        self.display.catch_up()
        self.stages = self.engine._running_stages

    def camera_of(self, stage: Stage) -> Camera:
        """A scene's own camera; for the engine's entities, that of the lowest scene in sight."""
        scene = stage.scene
        if scene is None:
            scene = next(iter(self.engine.scenes._shown_beneath()), None)
        return self.engine.camera if scene is None else scene.camera

    def pass_lists(self, stages: Sequence[Stage], name: str) -> list[PassList]:
        """What each of the stages has in a pass."""
        passes = self.display.passes
        return [passes[stage][name] for stage in stages if name in passes.get(stage, ())]

    def draw(self, ctx: Any, space: str, stages: Sequence[Stage], camera: Camera) -> None:
        """Draw every visible pass of one space."""
        if self._painted_frame != self.engine.frame:
            self._painted_frame, self._painted = self.engine.frame, []
        for spec in self.specs.values():
            if spec.space != space or not spec.visible:
                continue
            lists = self.pass_lists(stages, spec.name)
            if not lists:
                continue
            view = self._view(spec, camera)
            for pass_list in lists:
                pass_list.look_at(view)
            for stage in stages if space == "screen" else ():
                for pass_list in self.pass_lists((stage,), spec.name):
                    self._hang_pinned(pass_list, self.camera_of(stage))
            for order in _merged([each for each in lists if each.in_view]):
                self._painted.append((order, view))
                ctx.save()
                if space == "world" and spec.parallax != (1.0, 1.0):
                    ctx.translate(*camera._parallax_shift(spec.parallax))
                try:
                    self._painter.paint(ctx, order, view, snap=self.engine.canvas.pixel_art)
                finally:
                    ctx.restore()

    def drawn(self) -> list[Entity]:
        """The entities that the last frame drew, back to front."""
        return [
            placement.entity
            for order, view in self._painted
            for placement in order.placements
            if placement.alpha and is_in_view(placement, view)
        ]

    def screen_matrix(self, entity: Entity) -> matrix.Matrix | None:
        """From an entity's local space to the screen's pixels; None while it is hidden."""
        placement = self.display.placements.get(entity)
        if placement is None or placement.pass_list is None or entity._stage is None:
            return None
        spec = self.specs[placement.pass_list.name]
        if not spec.visible:
            return None
        camera = self.camera_of(entity._stage)
        pose = self._pose(placement, camera)
        if spec.space == "screen":
            return pose
        return matrix.multiply(camera._matrix(spec.parallax), pose)

    def visible_area(self, entity: Entity) -> Rect | None:
        """The part of an entity's local space that is on the screen."""
        to_screen = self.screen_matrix(entity)
        inverse = to_screen and matrix.invert(to_screen)
        if not inverse:
            return None
        return Rect.from_edges(*matrix.bounds(inverse, 0, 0, self.engine.width, self.engine.height))

    def covers(self, entity: Entity, x: float, y: float) -> bool:
        """Whether a screen point is on the entity's box as it is drawn, and not clipped off."""
        placement = self.display.placements.get(entity)
        if placement is None or not self._in_box(entity, x, y):
            return False
        while entity is not placement.head.entity and entity._parent is not None:
            entity = entity._parent
            if entity._clip_children and not self._in_box(entity, x, y):
                return False
        return True

    def front_to_back(self, entities: Iterable[Entity]) -> list[Entity]:
        """Those of the entities that are shown, in reverse draw order."""
        ranks = {
            name: (spec.space == "screen", at) for at, (name, spec) in enumerate(self.specs.items())
        }
        depths = {}
        for entity in entities:
            placement = self.display.placements.get(entity)
            if placement and placement.pass_list and self.specs[placement.pass_list.name].visible:
                y = placement.head.y if placement.pass_list.by_y else 0.0
                rank = ranks[placement.pass_list.name]
                depths[entity] = (rank, placement.key[0], y, placement.key)
        return sorted(depths, key=depths.__getitem__, reverse=True)

    def _in_box(self, entity: Entity, x: float, y: float) -> bool:
        to_screen = self.screen_matrix(entity)
        inverse = to_screen and matrix.invert(to_screen)
        return bool(inverse and Rect(*local_box(entity)).contains(*matrix.apply(inverse, x, y)))

    def _view(self, spec: LayerSpec, camera: Camera) -> Edges:
        if spec.space == "screen":
            return 0.0, 0.0, self.engine.width, self.engine.height
        return camera._view_edges(spec.parallax)

    def _pose(self, placement: Placement, camera: Camera) -> matrix.Matrix:
        """The matrix into the pass's space. A pinned entity hangs from its pin's screen point."""
        entity, pin = placement.entity, placement.pin
        if pin is None:
            return world_of(entity)
        pins_pass = self.display.placements[pin].pass_list
        to_screen = camera._matrix(self._parallax(pins_pass.name if pins_pass else ""))
        x, y = self._pin_point(pin, to_screen)
        a, b, c, d, u, v = offset_from(pin, entity)
        return a, b, c, d, u + x, v + y

    def _parallax(self, layer: str) -> Pair:
        return self.specs[layer].parallax if layer in self.specs else (1.0, 1.0)

    def _pin_point(self, pin: Entity, to_screen: matrix.Matrix) -> tuple[float, float]:
        slot = self.display.placements[pin].slot
        shown = self.display.records.pose(slot) if slot else world_of(pin)
        return matrix.apply(to_screen, shown[4], shown[5])

    def _hang_pinned(self, pass_list: PassList, camera: Camera) -> None:
        """Pose the pinned placements that are on the screen. Those far from it cost nothing."""
        set_pose, (width, height) = self.display.records.set_pose, self.engine.size
        shown: dict[Placement, None] = {}
        for layer in pass_list.pins.grids:
            parallax = self._parallax(layer)
            to_screen, view = camera._matrix(parallax), camera._view_edges(parallax)
            for placement, (offset, box, _) in pass_list.pins.near(layer, view, camera.zoom):
                x, y = self._pin_point(cast("Entity", placement.pin), to_screen)
                if overlap(box, (-x, -y, width - x, height - y)):
                    a, b, c, d, u, v = offset
                    set_pose(placement.slot, (a, b, c, d, u + x, v + y))
                    shown[placement] = None
        # What has just left is posed once more, since it may be the box that clips another.
        for placement in (*pass_list.pins.unbounded, *pass_list.pinned):
            if placement not in shown:
                set_pose(placement.slot, self._pose(placement, camera))
                if placement in pass_list.pins.unbounded:
                    shown[placement] = None
        pass_list.show_pinned(shown)


def _merged(lists: list[PassList]) -> list[Order]:
    """The scene's and the engine's part of a pass, as one order unless they simply follow."""
    orders = [pass_list.order() for pass_list in lists]
    if len(orders) < 2:
        return orders
    first, second = (order.placements for order in orders)
    if not lists[0].by_y and first[-1].key < second[0].key:
        return orders
    together = in_tree_order(first + second)
    return [Order(in_y_order(together) if lists[0].by_y else together)]
