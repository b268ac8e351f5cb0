"""Sends a view's lights to the page, which mixes them and multiplies the view by the result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.lights.shadows import trace
from bee_web.lights.table import (
    ID,
    LIGHT_STRIDE,
    SOURCE_WIDTH,
    LightsInView,
    StageLights,
    light_table,
    list_lights_in_view,
)
from bee_web.store.columns import layer_names, layer_number, store
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.render.protocols import EngineScreen
    from bee_web.render.view.view import View
    from bee_web.scene.stage import Stage


class Lighting:
    """Lights the views of one engine, in a browser."""

    def __init__(self, engine: EngineScreen) -> None:
        self._engine, self._address_of = engine, engine.host.address_of
        self._lightmap = engine.host.bridge("effects").lightmap
        self._listed = LightsInView()

    def shine(self, ctx: Any, view: View, ambient: str, *, is_opaque: bool) -> None:
        """Light what a view has drawn on a context that is in the game's pixels."""
        camera = view.camera
        pose = self._engine.layers.renderer(self._engine).pose_of(camera)
        self._lightmap.open(ctx, ambient, *camera.viewport, *pose)
        try:
            flush()
            for stage in view.stages:
                if lights := stage.features.get(StageLights):
                    self._add_lights(view, stage, lights)
        finally:
            self._lightmap.close(ctx, is_opaque)

    def _add_lights(self, view: View, stage: Stage, lights: StageLights) -> None:
        listed, address_of, seen = self._listed, self._address_of, view.camera._sight((1, 1)).edges
        listed.reserve(len(lights))
        self._note_layers(view, stage)
        list_lights_in_view(store, light_table, lights, listed, *seen)
        plain, shadowed = listed.counts
        self._lightmap.add(address_of(listed.values), plain)
        end = len(listed.values)
        for at in range(end - shadowed * LIGHT_STRIDE, end, LIGHT_STRIDE):
            self._add_shadowed(view, at, seen)

    def _add_shadowed(self, view: View, at: int, seen: Edges) -> None:
        values, address_of = self._listed.values, self._address_of
        i, (x, y, *shape) = int(values[at + ID]), values[at : at + SOURCE_WIDTH]
        # The light was shifted by its pass's parallax. Solids are filed without that shift.
        dx, dy = self._listed.layers.shift[2 * store.layer[i] : 2 * store.layer[i] + 2]
        seen = (seen[0] - dx, seen[1] - dy, seen[2] - dx, seen[3] - dy)
        rays = trace(i, (x - dx, y - dy, *shape), view.stages, seen)
        ends = address_of(rays.direction), address_of(rays.length), rays.count[0]
        self._lightmap.addRays(address_of(values) + 8 * at, *ends)

    def _note_layers(self, view: View, stage: Stage) -> None:
        layers, table = self._engine.layers, self._listed.layers
        table.reserve(len(layer_names))
        for name in stage.layers:
            spec, number = layers.get(name) or layers.get("world"), layer_number(name)
            table.shines[number] = spec is None or (
                spec.visible and spec.space == "world" and view.camera._draws(spec.name)
            )
            is_shifted = spec is not None and spec.parallax != (1.0, 1.0)
            shift = view.camera._sight(spec.parallax).shift if spec and is_shifted else (0, 0)
            table.shift[2 * number], table.shift[2 * number + 1] = shift
