"""One screen of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.collision.queries import SearchableContainer
from bee_web.engine.ambient import Ambient
from bee_web.errors import UsageError
from bee_web.render.view.camera import Camera, CameraBinding
from bee_web.render.view.cameras import CameraOwner
from bee_web.scene.hooks import adopt_hook_methods, hook
from bee_web.scene.identity import keep_identity
from bee_web.scene.keyword_properties import apply_class_settings
from bee_web.scene.lifecycle import sync_subtrees
from bee_web.scene.reserved_names import refuse_reserved_names
from bee_web.scene.stage import Stage

if TYPE_CHECKING:
    from bee_web.engine.engine import Engine


class Scene(SearchableContainer, CameraOwner, Ambient):
    """A title, a level or a menu: its own entities, camera and timers, which end with it."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        keep_identity(cls)
        refuse_reserved_names(cls)

    def __init__(self) -> None:
        super().__init__()
        adopt_hook_methods(type(self))
        self._stage = Stage(self)
        self._tether = CameraBinding(Camera(), self)
        self._engine: Engine | None = None
        self._overlay = False
        self._was_filled_early = False
        apply_class_settings(self, "ambient", "runs_when_paused")

    @hook
    def on_enter(self) -> Any:
        """Called when it starts to run. Add its entities here."""

    @hook
    def on_exit(self) -> None:
        """Called when it ends, just before its entities are destroyed."""

    @hook
    def on_suspend(self) -> Any:
        """Called when another scene is pushed on top of it."""

    @hook
    def on_resume(self) -> Any:
        """Called when the scene on top of it is popped."""

    @hook
    def update(self, dt: float) -> None:
        """Called every frame, before the entities' ``update``."""

    @hook
    def late_update(self, dt: float) -> None:
        """Called every frame, before the entities' ``late_update``."""

    @hook
    def on_resize(self) -> None:
        """The engine's ``size``, ``safe_area`` or ``canvas.scale`` has changed."""

    @hook
    def draw_world(self, ctx: Any) -> None:
        """Paint behind the entities, through the camera."""

    @hook
    def draw_ui(self, ctx: Any) -> None:
        """Paint over the entities, in screen pixels."""

    @property
    def engine(self) -> Engine:
        """The engine that runs it."""
        if self._engine is None:
            raise UsageError(
                f"This {type(self).__name__} has no engine yet: it gets one when it is switched "
                "to. Move the code from __init__ to `def on_enter(self):`."
            )
        return self._engine

    @property
    def camera(self) -> Camera:
        """The scene's own camera."""
        return self._tether.camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        if not isinstance(camera, Camera):
            raise TypeError(f"A scene's camera must be a Camera, not {camera!r}.")
        camera._fit_screen(self.camera._screen)
        self._detach(self._tether)
        self._tether = CameraBinding(camera, self)

    @property
    def runs_when_paused(self) -> bool:
        """Whether the scene, and by default its entities, go on during a pause."""
        return self._stage.unpausable

    @runs_when_paused.setter
    def runs_when_paused(self, value: bool) -> None:
        self._stage.unpausable = bool(value)
        if self._stage.is_open:
            self._choose_clock()
            sync_subtrees(self._stage.listed.snapshot())

    def _choose_clock(self) -> None:
        stage = self._stage
        self._clock = stage.pause_clock if stage.unpausable else stage.clock
        self._refresh_attachments()

    def _has_content(self) -> bool:
        """Whether it holds an entity, a timer or a coroutine."""
        attached = any(each is not self._tether for each in self._attachments or ())
        return attached or bool(self._stage.listed)

    def _refuse_if_emptied(self) -> None:
        """Raise if starting it now would leave out what it was given before its last start."""
        if self._was_filled_early and (self._stage.is_open or not self._has_content()):
            name = type(self).__name__
            raise UsageError(
                f"This {name} cannot start again: it was filled before it started, and its "
                f"entities and timers end with it. Make a new {name}(...) each time, or fill it "
                "in `def on_enter(self):`."
            )

    def _open(self, engine: Engine) -> None:
        self._was_filled_early = self._has_content()
        self._engine, self._ended = engine, False
        for camera in (self.camera, *self._added_cameras):
            camera._fit_screen(engine.size)
        self._stage.open(engine)
        self._choose_clock()
        self._stage.populate()

    def _close(self) -> None:
        self._ended, self._clock = True, None
        try:
            for camera in self._added_cameras:
                self.remove_camera(camera)
            self._refresh_attachments()
        finally:
            self._replace_stage()

    def _replace_stage(self) -> None:
        """The same scene may be switched to again, and then starts empty."""
        try:
            self._stage.close()
        finally:
            unpausable, self._stage = self._stage.unpausable, Stage(self)
            self._stage.unpausable = unpausable
