"""The engine."""

from __future__ import annotations

from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Any

from bee_web.assets import current_assets
from bee_web.collision.overlap_events import Overlaps
from bee_web.collision.queries import SearchableContainer
from bee_web.debug import Debug
from bee_web.engine.ambient import Ambient
from bee_web.engine.drawing import draw
from bee_web.engine.features import Features
from bee_web.engine.frame import run_logic
from bee_web.engine.guards import GuardedAttributes
from bee_web.engine.scene_stack import Scenes
from bee_web.engine.systems import Systems
from bee_web.errors import (
    UsageError,
    callback,
    forget_warnings,
    non_negative,
    positive,
    suggests_keywords,
    within,
)
from bee_web.host import current_host
from bee_web.input import Input
from bee_web.phases import Phase
from bee_web.quick_attributes import keep_quick
from bee_web.render.canvas import Canvas
from bee_web.render.layers import Layers
from bee_web.render.screen import MAX_SIDE
from bee_web.render.view.camera import Camera, CameraBinding
from bee_web.render.view.cameras import CameraOwner
from bee_web.scene.hooks import hook
from bee_web.scene.keyword_properties import apply_class_settings
from bee_web.scene.mixins.pointer import POINTER_HOOKS
from bee_web.scene.stage import Stage

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.geometry.rect import Rect
    from bee_web.geometry.vector import Vec2
    from bee_web.host import Event
    from bee_web.loading import Loader
    from bee_web.render.color import Color

MAX_DT = 0.05
"""A longer gap between frames, such as a hitch, counts as this many seconds."""
MAX_FRAME_TIME = 3600.0


class Engine(SearchableContainer, CameraOwner, Ambient, Features, Systems, GuardedAttributes):
    """A game of ``width`` by ``height`` pixels. What is added to it outlives scenes.

    ``scaling`` is ``"fit"``, ``"integer"``, ``"fixed"``, or ``"expand"``, with which the screen
    grows from that size to the shape of the player's. A ``background`` of None lets the
    page show through. ``debug_key`` opens the debug overlay: ``"auto"`` is F3, but none in a
    built game. A key's name works there too, and None nowhere. ``renderer`` is ``"auto"``,
    ``"canvas"`` or ``"webgl"``.
    """

    @suggests_keywords
    def __init__(
        self,
        width: int = 800,
        height: int = 600,
        *,
        background: Color | None = "#1b1e2b",
        pixel_art: bool = False,
        scaling: str = "fit",
        renderer: str = "auto",
        debug_key: str | None = "auto",
    ) -> None:
        super().__init__()
        forget_warnings()
        size = _side(width, "width"), _side(height, "height")
        self.host = current_host()
        """The page, or its headless stand-in: ``host.post(event)`` queues a page event."""
        self.assets = current_assets()
        """The game's files."""
        self.canvas = Canvas(self.host, size, background, scaling, pixel_art, renderer)
        """The background, the scaling and fullscreen."""
        self.layers = Layers()
        """The passes in which a frame is drawn."""
        self.input = Input(self)
        """Keys, pointers and named actions."""
        self.scenes = Scenes(self)
        """The stack of scenes."""
        self.debug = Debug(self, debug_key)
        """The debug overlay."""
        self.frame = 0
        """How many frames have run."""
        self.time = 0.0
        """Seconds of game time."""
        self.real_dt = 0.0
        """The length of this frame in seconds, whatever the pause and the time scale."""
        self.paused: bool = False
        """Stops game time from the next frame on. Input and drawing go on."""

        self._time_scale = 1.0
        self._hit_stop = 0.0
        self._overlaps = Overlaps()
        self._in_frame = False
        self._held_events: list[Event] = []
        self._phases: dict[Phase, tuple[Callable[[float], object], ...]] = dict.fromkeys(Phase, ())
        self._handlers: dict[str, list[tuple[int, Callable[[Event], object]]]] = {}
        self._overlays: list[Callable[[Any], object]] = []
        self._stage = Stage(None)
        self._running_stages: tuple[Stage, ...] = (self._stage,)
        self._clock = self._stage.clock
        self._stage.open(self)
        self._tether = CameraBinding(Camera(), self)
        self._own_camera = self._tether.camera
        self._own_camera._fit_screen(self.size)

        self.on_event("resize", self.canvas._on_resize)
        self.on_event("screen", self.canvas._on_screen)
        self.canvas._screen_listeners.append(self._follow_screen)
        self.on_event("key", self.debug._on_key, priority=100)
        for kind in ("key", "pointer", "wheel", "blur"):
            self.on_event(kind, getattr(self.input, f"_on_{kind}"), priority=-100)
        for kind in ("key", "pointer", "touchscreen"):
            self.on_event(kind, self.input._note_device, priority=200)
        self.host.bridge("devices")  # From now on it reports gamepads and a touch screen.
        self.assets._loader = lambda: self._loader
        self.assets._are_pixel_art = self.canvas.pixel_art
        self.layers._belong_to(self)
        apply_class_settings(self, "ambient", "time_scale")
        self.host.engine = self
        keep_quick(self)

    @hook
    def on_render(self, ctx: Any) -> None:
        """Paint over the world passes, through the camera."""

    @hook
    def on_resize(self) -> None:
        """``size``, ``safe_area`` or ``canvas.scale`` has changed."""

    @property
    def width(self) -> int:
        """The width of the screen, in the game's pixels."""
        return self.canvas._width

    @property
    def height(self) -> int:
        """The height of the screen, in the game's pixels."""
        return self.canvas._height

    @property
    def size(self) -> Vec2:
        """``width`` and ``height`` together."""
        return self.canvas._screen.size

    @property
    def safe_area(self) -> Rect:
        """The part of the screen that no notch or system bar covers."""
        return self.canvas._screen.safe_area

    @property
    def camera(self) -> Camera:
        """The running scene's camera, or the engine's own while there is no scene."""
        scene = self.scenes.current
        return self._own_camera if scene is None else scene.camera

    @property
    def time_scale(self) -> float:
        """How fast game time runs: 0.5 is slow motion."""
        return self._time_scale

    @time_scale.setter
    def time_scale(self, value: float) -> None:
        self._time_scale = within(value, "time_scale", 0, 1000)

    def hit_stop(self, seconds: float) -> None:
        """Freeze game time for ``seconds`` of real time, from the next frame on.

        Of several that overlap, the one that ends last counts. ``time_scale`` is left as it is.
        """
        self._hit_stop = max(self._hit_stop, non_negative(seconds, "seconds"))

    def run(self) -> None:
        """Start the game: the last line of ``main.py``. It returns at once in a browser or test."""
        self.host.run(self)

    @suggests_keywords
    def step(self, frames: int = 1, *, dt: float = 1 / 60) -> None:
        """Run whole frames of ``dt`` seconds each."""
        if not isinstance(frames, int) or frames < 0:
            raise ValueError(f"frames must be a whole number of 0 or more, not {frames!r}.")
        within(dt, "dt, in seconds,", 0, MAX_FRAME_TIME)
        for _ in range(frames):
            self._run_frame(dt, dt)

    def advance(self, elapsed: float) -> None:
        """Run one frame of the real-time loop. The host calls this."""
        dt = self.debug._pace(min(max(elapsed, 0.0), MAX_DT))
        if dt is not None:
            self._run_frame(dt, elapsed)
            return
        for event in self.host.poll_events():
            if event["type"] == "resize":
                self._dispatch(event)
            elif not (event["type"] == "key" and self.debug._on_key(event)):
                self._held_events.append(event)
        draw(self)

    def on_event(self, kind: str, handler: Callable[[Event], object], priority: int = 0) -> None:
        """Hear the host's events, highest priority first. Returning True consumes one."""
        callback(handler, f"on_event({kind!r}, ...)", ("event",))
        handlers = [*self._handlers.get(kind, ()), (priority, handler)]
        self._handlers[kind] = sorted(handlers, key=lambda each: -each[0])

    def on_phase(self, phase: Phase, call: Callable[[float], object]) -> None:
        """Have ``call(dt)`` run at one point of every frame. It is how features plug in."""
        self._phases[phase] += (call,)

    def _run_frame(self, dt: float, elapsed: float) -> None:
        if self._in_frame:
            raise UsageError("step() cannot be called from inside a frame.")
        # In a browser, reading the clock is a sixth of an empty frame. Only the overlay needs it.
        is_timed = self.debug.visible or self.debug._key
        started = perf_counter() if is_timed else 0.0
        self._in_frame = True
        try:
            events = self.host.poll_events()
            if self._held_events:
                events, self._held_events = self._held_events + events, []
            run_logic(self, dt, events)
            updated = perf_counter() if is_timed else 0.0
            self.__dict__["frame"] += 1  # Past its guard, which only a game's writes need.
            draw(self)
            self._run_phase(Phase.DRAWN, self._stage.clock.dt)
        finally:
            self._in_frame = False
            for stage in self._all_stages():
                if stage.newcomers:
                    stage.admit_newcomers()
        self.scenes._apply_pending()
        if is_timed:
            self.debug._note(elapsed, updated - started, perf_counter() - updated)

    def _dispatch(self, event: Event) -> None:
        if event["type"] == "gamepad":
            self.gamepads  # noqa: B018
        elif event["type"] == "touchscreen" or event.get("kind") == "touch":
            self.touch_controls  # noqa: B018
        if event["type"] == "pointer" and "ui" not in vars(self):
            stages = self._running_stages
            if any(stage.hooked[name] for stage in stages for name in POINTER_HOOKS):
                self.ui  # noqa: B018 - the first use loads it, and it starts to listen
        for _, handler in self._handlers.get(event["type"], ()):
            if self._invoke(handler, event) is True:
                return

    @cached_property
    def _loader(self) -> Loader:
        from bee_web.loading import Loader

        return Loader(self, self.assets)

    def _run_phase(self, phase: Phase, dt: float) -> None:
        for call in self._phases[phase]:
            call(dt)

    def _advance_cameras(self, scene_dt: float, dt: float) -> None:
        scene = self.scenes.current
        if scene is None:
            self._own_camera._advance(dt)
        else:
            for camera in (scene.camera, *scene._added_cameras):
                camera._advance(scene_dt)
        for camera in self._added_cameras:
            camera._advance(dt)

    def _follow_screen(self) -> None:
        scenes = tuple(self.scenes._stack)
        owners: tuple[CameraOwner, ...] = (self, *scenes)
        for owner in owners:
            for camera in (owner._tether.camera, *owner._added_cameras):
                camera._fit_screen(self.size)
        self.input._tell_size()
        if "ui" in vars(self):
            self.ui._follow_screen()
        self.on_resize()
        for scene in scenes:
            if not scene._ended:
                scene.on_resize()

    def _stack_changed(self) -> None:
        scene = self.scenes.current
        self._running_stages = (self._stage,) if scene is None else (scene._stage, self._stage)

    def _all_stages(self) -> list[Stage]:
        return [scene._stage for scene in self.scenes._stack] + [self._stage]

    def _searched(self) -> Sequence[Stage]:
        return self._running_stages


def _side(value: int, name: str) -> int:
    if positive(value, name) != int(value) or value > MAX_SIDE:
        raise ValueError(f"{name} must be a whole number from 1 to {MAX_SIDE}, not {value!r}.")
    return int(value)
