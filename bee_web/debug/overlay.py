"""Boxes, frame times and counts over the game, with slow motion and single steps."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any, Protocol

from bee_web.debug.shapes import draw_shape
from bee_web.errors import unknown
from bee_web.input.names import CONTROLS, control_named
from bee_web.scene.mixins.bounds import world_box

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.host import Event
    from bee_web.render.protocols import EngineScreen
    from bee_web.render.view.camera import Camera
    from bee_web.scene.entity import Entity

    class _Searchable(EngineScreen, Protocol):
        def overlapping(self, area: Sequence[float]) -> list[Entity]: ...


_SLOW_MOTION = 0.2
_MOST_BOXES = 1500
_FRAMES_SHOWN = 120
_PANEL_WIDTH = 264


class Debug:
    """``engine.debug``. Its key shows it; F4 then slows time, F8 freezes it and F9 steps."""

    def __init__(self, engine: _Searchable, key: str | None) -> None:
        self._engine = engine
        if engine.host.debug:
            from bee_web.debug.near_misses import watch_for_near_misses

            watch_for_near_misses()
        if key == "auto":
            key = "f3" if engine.host.debug else None
        self._key = key and control_named(key)
        if key is not None and not self._key:
            raise ValueError(unknown("key", key, CONTROLS))
        self.visible = False
        """Whether the overlay is shown."""
        self.slow = False
        """Whether the real-time loop runs at a fifth of its speed."""
        self.frozen = False
        """Whether the real-time loop only draws."""
        self.painters: list[Callable[[Any], object]] = []
        """Functions that add shapes to the overlay. Each gets the context in world space."""
        self._steps = 0
        self._timings: deque[tuple[float, float, float]] = deque(maxlen=_FRAMES_SHOWN)

    def _on_key(self, event: Event) -> bool:
        key = control_named(event["code"])
        if not event["down"] or key is None:
            return False
        if key == self._key:
            self.visible = not self.visible
            self.slow = self.frozen = False
        elif not (self.visible and (self._key or self._engine.host.debug)):
            # A built game that shows the overlay by code has not asked for its keys.
            return False
        elif key == "f4":
            self.slow = not self.slow
        elif key == "f8":
            self.frozen = not self.frozen
        elif key == "f9":
            self.frozen, self._steps = True, 1
        else:
            return False
        return True

    def _pace(self, dt: float) -> float | None:
        """The dt for a frame of the real-time loop, or None for no frame."""
        if self.frozen:
            steps, self._steps = self._steps, 0
            return 1 / 60 if steps else None
        return dt * _SLOW_MOTION if self.slow else dt

    def _note(self, elapsed: float, logic: float, drawing: float) -> None:
        self._timings.append((elapsed, logic, drawing))

    @property
    def _camera(self) -> Camera:
        """The one whose viewport is being drawn."""
        engine = self._engine
        return engine.layers.renderer(engine).camera_of(engine._running_stages[0])

    def _draw_shapes(self, ctx: Any) -> None:
        engine, camera = self._engine, self._camera
        ctx.lineWidth = 1 / camera.zoom
        for entity in engine.overlapping(camera.view)[:_MOST_BOXES]:
            left, top, right, bottom = world_box(entity)
            ctx.strokeStyle = "#ff5d73" if entity.solid else "#4cc9f0"
            ctx.strokeRect(left, top, right - left, bottom - top)
            if entity.collider is not None:
                ctx.strokeStyle = "#80ff72"
                draw_shape(ctx, entity, camera.view.edges)
        for painter in self.painters:
            painter(ctx)

    def _draw_panel(self, ctx: Any) -> None:
        engine, timings = self._engine, self._timings or [(0.0, 0.0, 0.0)]
        elapsed, logic, drawing = (sum(part) / len(timings) for part in zip(*timings, strict=True))
        stages = engine._running_stages
        state = "frozen" if self.frozen else "slow" if self.slow else "running"
        lines = (
            f"{1 / elapsed if elapsed else 0:.0f} fps, frame {engine.frame}, {state}",
            f"logic {logic * 1000:.1f} ms, draw {drawing * 1000:.1f} ms",
            f"{sum(len(stage.members) for stage in stages)} entities, "
            f"{len(engine.layers.drawn())} drawn",
            f"{sum(len(stage.busy) for stage in stages)} moving or ageing, "
            f"{sum(len(stage.hooked['update']) for stage in stages)} updating",
            "F4 slow, F8 freeze, F9 step",
        )
        # The panel keeps a readable size in a small game that is scaled up.
        shrink = min(1.0, engine.width / 640)
        ctx.scale(shrink, shrink)
        ctx.fillStyle = "#000000c0"
        ctx.fillRect(6, 6, _PANEL_WIDTH, 130)
        ctx.font, ctx.textAlign, ctx.textBaseline = "12px monospace", "left", "top"
        ctx.fillStyle = "#ffffff"
        for row, line in enumerate(lines):
            ctx.fillText(line, 16, 14 + row * 16)
        for column, (frame_time, _, _) in enumerate(timings):
            height = min(32.0, frame_time * 1000)
            ctx.fillStyle = "#80ff72" if frame_time < 0.02 else "#ff5d73"
            ctx.fillRect(16 + column * 2, 130 - height, 2, height)
