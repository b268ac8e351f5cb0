"""The passes of one engine as seen through its cameras."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from bee_web.errors import unknown, warn_once
from bee_web.geometry.matrix import Matrix
from bee_web.render.uploads import upload_changes
from bee_web.render.view.passes import Passes
from bee_web.render.view.screen_anchors import set_camera
from bee_web.render.view.view import Stages, View
from bee_web.store.columns import mark_restructured, store
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from bee_web.geometry.vector import Pair
    from bee_web.render.layers import LayerSpec
    from bee_web.render.protocols import EngineScreen, Viewed
    from bee_web.render.view.camera import Camera
    from bee_web.render.view.shown_pass import ShownPass
    from bee_web.render.view.visible_set import VisibleSet
    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage

    Hooks = Sequence[Callable[[Any], object]]


class Renderer:
    """Keeps a view for each camera that is in use, and draws them."""

    def __init__(self, engine: EngineScreen, specs: Mapping[str, LayerSpec]) -> None:
        self.engine = engine
        self.specs = specs
        self.passes = Passes(specs)
        self.stages: Stages = ()
        """As of the last collection: the running scene's stage, if any, and the engine's."""
        self.drawing: View | None = None
        """The view whose world is being drawn."""
        self.is_split = False
        """Whether each camera draws its own name tags, behind the rest of the screen passes."""
        self._backend = engine.canvas._backend
        self._views: dict[Stages, View] = {}
        """Those of the main cameras. An added camera's go with it."""
        self._running = self.view_of(engine._running_stages)
        self._painted: dict[ShownPass, None] = {}
        """The passes that the last frame drew."""
        self._cleared: set[int] = set()
        """The handles of the surfaces that a camera has begun on in this frame."""
        self._collected_at = -1.0
        for stage in engine._all_stages():
            for i, entity in stage.members.items():
                if entity._draw_layer or entity._root_layer != "world":
                    stage.note_look(entity)
                    # With other passes, it may lose its screen anchor.
                    mark_restructured(store, i)

    def begin_frame(self, is_split: bool) -> None:
        """Forget what the last frame drew."""
        self.is_split = is_split
        self._painted.clear()
        self._cleared.clear()

    def collect(self) -> View:
        """Catch up with the store, and return the main view of the running stages."""
        flush()
        stages = self.engine._running_stages
        if stages is not self.stages:
            self.stages, self._collected_at = stages, -1.0
            self._views = {
                seen: view for seen, view in self._views.items() if all(s.is_open for s in seen)
            }
            self._running.is_empty = False
            self._running = self.view_of(stages)
        if self._collected_at != store.now[0]:
            self._collected_at = store.now[0]
            self._running.catch_up()
            self._running.is_empty = not self._running._shown
        for stage in stages:
            if stage.restyled:
                self._restyle(stage)
        return self._running

    def _restyle(self, stage: Stage) -> None:
        entities = list(stage.restyled)
        stage.restyled.clear()
        self._backend.send_paints(entities)
        for entity in entities:
            layer = entity._draw_layer
            if layer and layer not in self.specs and entity._layer_site:
                message = unknown("layer", layer, self.specs)
                warn_once(f"{message} Drawing in 'world'.", entity._layer_site)

    def view_of(self, stages: Stages, camera: Camera | None = None) -> View:
        """How some stages are seen by an added camera, or else by the main one."""
        if camera is None:
            view = self._views.get(stages)
            if view is None:
                view = View(self._backend, self.passes, stages, self.engine.camera)
                self._views[stages] = view
            return view
        view = camera._view
        if view is None or view.stages != stages or view._passes is not self.passes:
            view = camera._view = View(self._backend, self.passes, stages, camera)
        return view

    def visible_sets(self, stages: Stages) -> dict[str, VisibleSet]:
        """By name, in draw order, those of the main camera."""
        return {name: each.visible for name, each in self.view_of(stages).shown_passes().items()}

    def camera_of(self, stage: Stage) -> Camera:
        """The camera that is drawing, or else a stage's main one.

        That of the engine's entities is that of the lowest scene in sight.
        """
        if self.drawing is not None and stage in self.drawing.stages:
            return self.drawing.camera
        scene = self._lowest_in_sight() if stage.scene is None else stage.scene
        return self.engine._own_camera if scene is None else scene.camera

    def _lowest_in_sight(self) -> Viewed | None:
        scenes = self.engine.scenes
        return next(iter(scenes._shown_beneath()), scenes.current)

    def cameras_of(self, stage: Stage) -> Sequence[Camera]:
        """Every camera that shows a stage, the main one first."""
        engine, lowest = self.engine, self._lowest_in_sight()
        scene = lowest if stage.scene is None else stage.scene
        own = (engine._own_camera,) if scene is None else (scene.camera, *scene._added_cameras)
        return own + engine._added_cameras if scene is lowest else own

    def parallax_of(self, number: int) -> Pair:
        """The parallax of the pass with a number."""
        return self.specs[self.passes.names[number]].parallax if number else (1.0, 1.0)

    def pose_of(self, camera: Camera) -> Matrix:
        """The matrix through which a camera draws the world."""
        canvas = self.engine.canvas
        if canvas.pixel_art:
            return camera._snapped_matrix(canvas._pixel_ratio_for(camera))
        return camera._sight().pose

    def draw_view(self, view: View, behind: Hooks, over: Hooks, *, with_anchored: bool) -> None:
        """Draw a camera's viewport: hooks, the world passes, hooks, and maybe its name tags."""
        camera, canvas, backend = view.camera, self.engine.canvas, self._backend
        ctx, background = canvas.context, camera._background
        for name in camera._layers or ():
            if name not in self.specs:
                warn_once(
                    f"{unknown('layer', name, self.specs)} No camera can draw it.",
                    camera._layers_site,
                )
        if camera._is_added:
            background = background or canvas._background_css
        if (target := camera._target) is not None:
            ctx = target._target.context
            if target._target.handle not in self._cleared:  # Cameras may share it.
                self._cleared.add(target._target.handle)
                backend.clear(ctx, target.width, target.height, not canvas.pixel_art, None)
        is_framed = camera._viewport is not None or background is not None
        if is_framed:
            backend.push_viewport(ctx, camera.viewport, background)
        self.drawing = view
        try:
            if canvas._compositor is None:
                self._draw_world(view, behind, over, ctx)
            else:
                draw = partial(self._draw_world, view, behind, over)
                canvas._compositor.draw_view(view, ctx, draw)
            if with_anchored:
                self.draw_passes(ctx, "screen", view, anchored=True)
            if camera._veil is not None:
                backend.call_hook(ctx, partial(camera._veil.paint, camera.viewport))
        finally:
            self.drawing = None
            if is_framed:
                ctx.restore()
            if target is not None:
                backend.image_changed(target._target.handle)

    def _draw_world(self, view: View, behind: Hooks, over: Hooks, ctx: Any) -> None:
        if not (behind or over) and view.is_empty:
            return
        backend = self._backend
        backend.push_transform(ctx, self.pose_of(view.camera))
        try:
            for hook in behind:
                backend.call_hook(ctx, hook)
            if behind:
                self.collect()
            self.draw_passes(ctx, "world", view)
            for hook in over:
                backend.call_hook(ctx, hook)
        finally:
            ctx.restore()

    def draw_passes(self, ctx: Any, space: str, view: View, anchored: bool | None = None) -> None:
        """Draw the visible passes of one space.

        ``anchored`` picks only what hangs from a screen anchor, or only what does not.
        """
        camera, compositor = view.camera, self.engine.canvas._compositor
        is_collected, is_world = view is self._running, space == "world"
        if not is_collected:
            view.shown_passes()
        may_skip = (is_world or anchored) and (camera._layers is not None or camera._hidden_layers)
        for shown in view.in_space[space]:
            spec, visible = self.specs[shown.name], shown.visible
            if not spec.visible or (may_skip and not camera._draws(shown.name)):
                continue
            if not is_collected:
                visible.catch_up()
            if anchored and not visible.anchor_passes[0]:
                continue
            for stage in view.stages:
                if stage.restyled:  # By a hook of an earlier pass, or on a suspended stage.
                    self._restyle(stage)
            if is_world:
                edges = camera._sight(spec.parallax).edges
            else:
                edges = (0.0, 0.0, *(camera._target_size if anchored else self.engine.size))
                self._show_anchors(visible)
            if compositor and (reach := compositor.reach):
                left, top, right, bottom = edges
                edges = (left - reach, top - reach, right + reach, bottom + reach)
            if edges != shown.edges:
                shown.edges = edges
                visible.look_at(edges)
            visible.arrange()
            if visible.count[0]:
                self._paint(ctx, spec, view, shown, anchored if visible.anchor_passes[0] else None)

    def _show_anchors(self, visible: VisibleSet) -> None:
        for number, is_used in enumerate(visible.anchor_passes if visible.anchor_passes[0] else ()):
            for at, stage in enumerate(visible.stages if is_used else ()):
                set_camera(visible, at, number, self.camera_of(stage), self.parallax_of(number))

    def _paint(
        self, ctx: Any, spec: LayerSpec, view: View, shown: ShownPass, anchored: bool | None
    ) -> None:
        canvas = self.engine.canvas
        upload_changes()
        self._painted[shown], shown.snap = None, canvas.pixel_art
        spans = (
            [(0, shown.visible.count[0])] if anchored is None else shown.spans(anchored=anchored)
        )
        is_shifted = spec.space == "world" and spec.parallax != (1.0, 1.0)
        if is_shifted:
            x, y = view.camera._sight(spec.parallax).shift
            self._backend.push_transform(ctx, (1.0, 0.0, 0.0, 1.0, x, y))
        try:
            for start, stop in spans:
                if canvas._compositor is None:
                    shown.draw(ctx, start, stop)
                elif start < stop:
                    canvas._compositor.draw_pass(view, shown, ctx, start, stop)
        finally:
            if is_shifted:
                ctx.restore()

    def drawn(self) -> list[Entity]:
        """The entities that the last frame drew, back to front."""
        flush()
        entities = (
            e for shown in self._painted for e in shown.visible.entities() if shown.shows(e)
        )
        return list(dict.fromkeys(entities))

    def items(self, name: str) -> list[Entity]:
        """The sort roots that the last collection put in a pass, in draw order."""
        view = self._views.get(self.stages)
        if view is None or name not in view._shown:
            return []
        visible = view._shown[name].visible
        held = [(stage.members | stage.departed).items() for stage in self.stages]
        state, is_root = visible.state, visible.is_sort_root
        return visible.sorted([e for each in held for i, e in each if state[i] and is_root[i]])
