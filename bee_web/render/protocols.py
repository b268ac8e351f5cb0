"""What code that draws may ask of the engine and its scenes, which lie above it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from bee_web.scene.protocols import EngineStages

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from bee_web.geometry import Rect, Vec2
    from bee_web.render.canvas import Canvas
    from bee_web.render.color import Color
    from bee_web.render.layers import Layers
    from bee_web.render.view.camera import Camera
    from bee_web.scene.stage import Stage


class Viewed(Protocol):
    """A scene, or the engine: a stage, and the cameras that it is seen through."""

    _stage: Stage
    _ambient_color: Color | None

    @property
    def camera(self) -> Camera: ...
    @property
    def cameras(self) -> Sequence[Camera]: ...
    @property
    def _added_cameras(self) -> tuple[Camera, ...]: ...


class SceneStack(Protocol):
    """``engine.scenes``."""

    @property
    def current(self) -> Viewed | None: ...

    def _shown_beneath(self) -> Sequence[Viewed | None]: ...


class EngineScreen(EngineStages, Viewed, Protocol):
    """The engine's screen, and what is shown on it."""

    canvas: Canvas
    layers: Layers
    _own_camera: Camera
    _overlays: list[Callable[[Any], object]]

    @property
    def scenes(self) -> SceneStack: ...
    @property
    def size(self) -> Vec2: ...
    @property
    def safe_area(self) -> Rect: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...

    def _all_stages(self) -> Iterable[Stage]: ...
