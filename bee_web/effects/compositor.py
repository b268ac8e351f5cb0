"""Stands between each view and its target, once a game has light or effects."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from bee_web.effects.painter import EffectPainter
from bee_web.geometry.matrix import IDENTITY
from bee_web.geometry.rect import Rect
from bee_web.phases import Phase
from bee_web.render.color import optional_css
from bee_web.render.color_channels import color_numbers
from bee_web.render.uploads import upload_changes

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.lights.lighting import Lighting
    from bee_web.render.protocols import EngineScreen
    from bee_web.render.view.camera import Camera
    from bee_web.render.view.shown_pass import ShownPass
    from bee_web.render.view.view import View
    from bee_web.scene.effect_list import EffectList


class EffectCompositor:
    """A ``Compositor``. It costs a view nothing while that has no ambient colour and no effects."""

    def __init__(self, engine: EngineScreen) -> None:
        self._engine, self._bridge = engine, engine.host.bridge("effects")
        self._painter = EffectPainter(engine.host)
        self.reach = 0.0
        self._begin_frame(0.0)
        engine.on_phase(Phase.BEFORE_DRAW, self._begin_frame)

    def _begin_frame(self, _: float) -> None:
        self._bridge.beginFrame(self._engine.time, self._engine.canvas.renderer != "canvas")

    @cached_property
    def _lighting(self) -> Lighting:
        from bee_web.lights.lighting import Lighting

        return Lighting(self._engine)

    def draw_view(self, view: View, ctx: Any, draw: Callable[[Any], None]) -> None:
        """Light a view's world, then apply its camera's effects."""
        engine, camera, scene = self._engine, view.camera, view.stages[0].scene
        ambient = (None if scene is None else scene._ambient_color) or engine._ambient_color
        ambient = optional_css(ambient, "ambient") if camera._lit else None
        chain = _chain_of(camera._effect_list)
        if ambient is None and not chain:
            draw(ctx)
            return
        # An overlay gets no background, which would hide the scene beneath.
        background = camera._background
        if camera._is_added or view.stages[-1] is engine._stage:
            background = background or engine.canvas._background_css
        is_opaque = color_numbers(background)[1] == 1
        if ambient is not None and is_opaque and not chain:
            draw(ctx)
            self._lighting.shine(ctx, view, ambient, is_opaque=True)
            return
        upload_changes()
        inside = self._open(ctx, camera, background if is_opaque else None)
        try:
            draw(inside)
            if ambient is not None:
                self._lighting.shine(inside, view, ambient, is_opaque=is_opaque)
        finally:
            self._bridge.closeView(chain)

    def draw_pass(self, view: View, shown: ShownPass, ctx: Any, start: int, stop: int) -> None:
        """Draw a part of a pass with its entities' effects, and apply the layer's."""
        if not hasattr(ctx, "js_id"):  # `Layers.draw_world` takes any object like a context.
            shown.draw(ctx, start, stop)
            return
        chain = _chain_of(self._engine.layers._effect_lists.get(shown.name))
        # A camera draws the world passes and its name tags. Other things use the whole screen.
        is_cameras = self._engine.layers.renderer(self._engine).drawing is view
        camera = view.camera if is_cameras else None
        inside = self._open(ctx, camera, None) if chain else ctx
        try:
            if self.reach and self._painter.has_groups(shown.visible, start, stop):
                spec = self._engine.layers._specs[shown.name]
                sight = view.camera._sight(spec.parallax) if spec.space == "world" else None
                self._painter.set_viewport(
                    self._area_of(camera), sight.inverse if sight else IDENTITY
                )
                self._painter.paint(
                    inside, shown.visible, start, stop, shown._is_due, snap=shown.snap
                )
            else:
                shown.draw(inside, start, stop)
        finally:
            if chain:
                self._bridge.closeView(chain)

    def _area_of(self, camera: Camera | None) -> Rect:
        return Rect(0, 0, *self._engine.size) if camera is None else camera.viewport

    def _open(self, ctx: Any, camera: Camera | None, background: str | None) -> Any:
        """A context that stands in for a camera's viewport, or with None for the whole screen."""
        (width, height), (across, down) = self._engine.size, self._engine.canvas._pixels
        left, top, right, bottom = self._area_of(camera).edges
        x, y = (
            (across / width, down / height) if camera is None or camera.target is None else (1, 1)
        )
        return self._bridge.openView(ctx, background, left * x, top * y, right * x, bottom * y)


def _chain_of(effects: EffectList | None) -> int:
    return 0 if effects is None or effects._applied is None else effects._applied.number
