"""What part of the world the screen shows."""

from __future__ import annotations

from math import cos, radians, sin, tau
from typing import TYPE_CHECKING, Protocol, cast

from bee_web.errors import (
    UsageError,
    non_negative,
    number,
    positive,
    suggests_keywords,
    unknown,
    user_site,
    within,
)
from bee_web.geometry import matrix
from bee_web.geometry.rect import Rect, rect
from bee_web.geometry.vector import Pair, Vec2, number_or_pair, pair, vec2
from bee_web.host import current_host
from bee_web.render.color import Color, css, optional_css
from bee_web.render.records import snap
from bee_web.render.view.following import NO_PARALLAX, Following
from bee_web.render.view.sight import Sight
from bee_web.render.view.veil import Ramp, Veil
from bee_web.scene.entity import Entity
from bee_web.scene.mixins.effects import EffectsMixin
from bee_web.timing.acting import Acting

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.errors import Site
    from bee_web.render.backends.protocol import Target
    from bee_web.render.view.view import View
    from bee_web.scene.container import EntityContainer
    from bee_web.scene.stage import Stage

_SMALLEST_ZOOM = 1e-6
_STILL = Vec2()
_MOST_SIGHTS = 32
"""A parallax that changes in every frame would otherwise fill a still camera's cache."""


class Paintable(Protocol):
    """What a camera can draw on instead of the screen: a ``Surface``."""

    width: int
    """In pixels."""
    height: int
    """In pixels."""
    _target: Target


class Camera(Acting, EffectsMixin):
    """Its position is the world point in the middle of its viewport.

    It starts with the world's origin at the top left. It runs the actions that move, turn and
    tween, on its scene's time.
    """

    def __init__(self) -> None:
        super().__init__()
        self._stage: Stage | None = None
        self._screen: Vec2 | None = None
        self._x: float | None = None
        self._y: float | None = None
        self._zoom = 1.0
        self._rotation = 0.0
        self._bounds: Rect | None = None
        self._viewport: Rect | None = None
        self._target: Paintable | None = None
        self._layers: tuple[str, ...] | None = None
        self._layers_site: Site | None = None
        self._hidden_layers: tuple[str, ...] = ()
        self._background: str | None = None
        self._lit = True
        self._binding: CameraBinding | None = None
        self._is_added = False
        self._view: View | None = None
        """For an added camera, what it last saw."""
        self._following: Following | None = None
        self._has_followed = False
        self._veil: Veil | None = None
        self._position: Vec2 | None = None
        """A cache of ``position``."""
        self._sights: dict[Pair, Sight] = {}
        """A cache, by parallax."""
        self._shake = _STILL
        self._shake_strength = self._shake_duration = self._shake_elapsed = 0.0

    @property
    def viewport(self) -> Rect:
        """Where it draws, as ``(x, y, width, height)``. Writing None means everywhere."""
        return Rect(0, 0, *self._target_size) if self._viewport is None else self._viewport

    @viewport.setter
    def viewport(self, value: Sequence[float] | None) -> None:
        area = None if value is None else rect(value, "viewport")
        if area is not None and not (area.width > 0 and area.height > 0):
            raise ValueError(f"A viewport needs a width and a height above 0, not {value!r}.")
        self._viewport = area
        self._changed()

    @property
    def layers(self) -> Sequence[str] | None:
        """The names of the passes that it draws; None for all, and for the drawing hooks."""
        return self._layers

    @layers.setter
    def layers(self, value: Iterable[str] | None) -> None:
        self._layers = None if value is None else _names(value, "layers")
        self._layers_site = user_site()

    @property
    def hidden_layers(self) -> Sequence[str]:
        """The names of the passes that it leaves out. Unlike ``layers``, it keeps the hooks."""
        return self._hidden_layers

    @hidden_layers.setter
    def hidden_layers(self, value: Iterable[str]) -> None:
        names = _names(value, "hidden_layers")
        if (engine := current_host().engine) is not None:
            for name in names:
                if name not in engine.layers._specs:
                    advice = "Add a pass before you hide it."
                    raise ValueError(f"{unknown('layer', name, engine.layers._specs)} {advice}")
        self._hidden_layers = names

    @property
    def target(self) -> Paintable | None:
        """The ``Surface`` that it draws on in every frame; None for the screen."""
        return self._target

    @target.setter
    def target(self, value: Paintable | None) -> None:
        if value is not None and (isinstance(value, Camera) or not hasattr(value, "_target")):
            raise TypeError(
                f"A camera's target is a Surface to draw on, not {value!r}. "
                "To keep an entity in view, call camera.follow(entity)."
            )
        self._target = value
        self._changed()

    @property
    def background(self) -> Color | None:
        """The colour that its viewport starts with; None for the game's."""
        return self._background

    @background.setter
    def background(self, value: Color | None) -> None:
        self._background = optional_css(value, "background")

    @property
    def lit(self) -> bool:
        """False shows the world without the ``ambient`` colour and lights, as a minimap should."""
        return self._lit

    @lit.setter
    def lit(self, value: bool) -> None:
        self._lit = bool(value)

    @property
    def _target_size(self) -> Vec2:
        if self._target is not None:
            return Vec2(self._target.width, self._target.height)
        if self._screen is None:
            raise UsageError("A scene's camera has no size until the scene runs: use on_enter.")
        return self._screen

    @property
    def _size(self) -> Vec2:
        return self._target_size if self._viewport is None else vec2(*self._viewport[2:])

    @property
    def _unbounded_position(self) -> Vec2:
        x, y, (width, height) = self._x, self._y, self._size
        return vec2(width / 2 if x is None else x, height / 2 if y is None else y)

    @property
    def position(self) -> Vec2:
        """The middle of the view, within ``bounds``."""
        if self._position is None:
            x, y = self._unbounded_position
            if self._bounds is not None:
                left, top, across, down = self._bounds
                half_width, half_height = self._reach()
                x = _keep_within(x, left + half_width, left + across - half_width)
                y = _keep_within(y, top + half_height, top + down - half_height)
            self._position = vec2(x, y)
        return self._position

    @position.setter
    def position(self, value: Pair) -> None:
        self._x, self._y = pair(value, "The camera's position")
        self._changed()

    @property
    def x(self) -> float:
        """The x of ``position``."""
        return self.position.x

    @x.setter
    def x(self, value: float) -> None:
        self._x = number(value, "The camera's x")
        self._changed()

    @property
    def y(self) -> float:
        """The y of ``position``."""
        return self.position.y

    @y.setter
    def y(self, value: float) -> None:
        self._y = number(value, "The camera's y")
        self._changed()

    @property
    def zoom(self) -> float:
        """Screen pixels to a world pixel: 2 makes everything twice as big."""
        return self._zoom

    @zoom.setter
    def zoom(self, value: float) -> None:
        self._zoom = max(positive(value, "zoom"), _SMALLEST_ZOOM)
        self._changed()

    @property
    def rotation(self) -> float:
        """Degrees by which the camera is turned clockwise. The world seems to turn back."""
        return self._rotation

    @rotation.setter
    def rotation(self, value: float) -> None:
        self._rotation = number(value, "The camera's rotation")
        self._changed()

    @property
    def bounds(self) -> Rect | None:
        """The world box that the view stays in. A box smaller than the view is centred."""
        return self._bounds

    @bounds.setter
    def bounds(self, value: Sequence[float] | None) -> None:
        self._bounds = None if value is None else rect(value, "bounds")
        self._changed()

    @property
    def view(self) -> Rect:
        """The world box around all that it shows."""
        return Rect.from_edges(*self._sight().edges)

    @suggests_keywords
    def follow(
        self,
        target: Entity | None,
        *,
        smoothing: float = 0.0,
        offset: Pair = (0, 0),
        dead_zone: float | Pair = 0,
        look_ahead: float = 0.0,
    ) -> None:
        """Stay with ``target``, trailing by ``smoothing`` seconds. None stops.

        It jumps to its first target, and glides to later ones. ``dead_zone`` is the size of a box
        in which the target moves freely. ``look_ahead`` leads it by that many seconds.
        """
        if target is not None and not isinstance(target, Entity):
            raise TypeError(f"follow needs an entity or None, not {target!r}.")
        zone = Vec2(
            *(non_negative(side, "dead_zone") for side in number_or_pair(dead_zone, "dead_zone"))
        )
        settings = non_negative(smoothing, "smoothing"), non_negative(look_ahead, "look_ahead")
        shift, following = pair(offset, "offset"), self._following
        if target is None:
            self._following = None
            return
        if following is None or following.entity is not target:
            following = Following(target)
        following.smoothing, following.look_ahead = settings
        following.offset, following.dead_zone = shift, zone
        if following is not self._following:
            self._following = following
            self._track(following, 0.0)
            self._has_followed = True

    @suggests_keywords
    def flash(self, color: Color = "white", duration: float = 0.25) -> None:
        """Cover the viewport with a colour that clears in ``duration`` seconds."""
        ramp = Ramp(css(color), 1.0, 0.0, non_negative(duration, "duration"))
        self._veil = self._veil or Veil()
        self._veil.flash = ramp

    @suggests_keywords
    def fade(self, color: Color = "black", duration: float = 0.5, *, to: float = 1.0) -> None:
        """Cover the viewport with a colour in ``duration`` seconds, until a fade ``to=0``.

        ``to`` is the opacity that it ends at. Fading to 0 from no cover starts at a full one.
        """
        ramp = Ramp(css(color), 0.0, within(to, "to", 0, 1), non_negative(duration, "duration"))
        veil = self._veil = self._veil or Veil()
        veil.fade = ramp._replace(start=veil.fade.opacity or (0.0 if to else 1.0))

    @suggests_keywords
    def shake(self, strength: float = 8.0, duration: float = 0.3) -> None:
        """Shake by up to ``strength`` screen pixels, dying down over ``duration`` seconds."""
        self._shake_strength = non_negative(strength, "strength")
        self._shake_duration = non_negative(duration, "duration")
        self._shake_elapsed = 0.0

    def world_to_screen(self, x: float, y: float) -> Vec2:
        """Where a world point is on the screen."""
        return vec2(*matrix.apply(self._sight().pose, x, y))

    def screen_to_world(self, x: float, y: float) -> Vec2:
        """The world point at a place on the screen."""
        return vec2(*matrix.apply(self._sight().inverse, x, y))

    def _advance(self, dt: float) -> None:
        if self._following is not None:
            self._track(self._following, dt)
        if self._veil is not None and not self._veil.advance(dt):
            self._veil = None
        self._shake_elapsed += dt
        if self._shake is not _STILL:
            self._shake = _STILL
            self._changed()
        if self._shake_elapsed < self._shake_duration:
            # Waves, not random numbers: the same at any frame rate and in every replay.
            phase = self._shake_elapsed * tau
            fading = 1 - self._shake_elapsed / self._shake_duration
            self._shake = Vec2(sin(phase * 13), sin(phase * 17 + 1)) * (
                self._shake_strength * fading
            )
            self._changed()

    def _track(self, following: Following, dt: float) -> None:
        if following.entity.destroyed:
            self._following = None
            return
        has_size = self._screen is not None or self._viewport or self._target
        parallax = following.parallax() if has_size else None
        # A first jump that was made before the parallax was known has missed, so it is made again.
        jumps = following.has_to_jump and parallax not in (None, NO_PARALLAX)
        position = None
        if self._has_followed and not jumps and self._x is not None and self._y is not None:
            position = self._x, self._y
        following.has_to_jump = parallax is None and (following.has_to_jump or position is None)
        size = self._size if has_size else _STILL
        x, y = following.advance(position, dt, size, self._zoom, parallax or NO_PARALLAX)
        if x != self._x or y != self._y:
            self._x, self._y = x, y
            self._changed()

    def _fit_screen(self, size: Vec2 | None) -> None:
        self._screen = size
        self._changed()

    def _changed(self) -> None:
        """Drop the caches. Whatever writes something that they depend on must call this."""
        self._position, self._sights = None, {}

    def _draws(self, layer: str) -> bool:
        return (self._layers is None or layer in self._layers) and layer not in self._hidden_layers

    def _reach(self) -> tuple[float, float]:
        """Half the width and height of the world box around what it shows."""
        (width, height), zoom = self._size, 2 * self._zoom
        if self._rotation:
            angle = radians(self._rotation)
            along, across = abs(cos(angle)), abs(sin(angle))
            width, height = width * along + height * across, width * across + height * along
        return width / zoom, height / zoom

    def _sight(self, parallax: Pair = NO_PARALLAX) -> Sight:
        sight = self._sights.get(parallax)
        if sight is None:
            if len(self._sights) > _MOST_SIGHTS:
                self._changed()
            sight = self._sights[parallax] = self._work_out_sight(*parallax)
        return sight

    def _work_out_sight(self, across: float, down: float) -> Sight:
        x, y = self.position
        left, top, width, height = self._viewport or (0.0, 0.0, *self._target_size)
        shift = (x - width / 2) * (1 - across), (y - height / 2) * (1 - down)
        x, y, (shake_x, shake_y) = x - shift[0], y - shift[1], self._shake
        a, b, c, d = matrix.linear(-self._rotation, self._zoom, self._zoom)
        middle_x, middle_y = left + width / 2 + shake_x, top + height / 2 + shake_y
        pose = a, b, c, d, middle_x - a * x - c * y, middle_y - b * x - d * y
        if self._rotation or self._shake is not _STILL:
            inverse = matrix.invert(pose) or matrix.IDENTITY
            return Sight(pose, shift, matrix.bounds(inverse, left, top, width, height))
        half_width, half_height = width / (2 * self._zoom), height / (2 * self._zoom)
        return Sight(
            pose, shift, (x - half_width, y - half_height, x + half_width, y + half_height)
        )

    def _snapped_matrix(self, ratio: float) -> matrix.Matrix:
        """On whole device pixels, still things do not shimmer as the view scrolls."""
        a, b, c, d, x, y = pose = self._sight().pose
        if self._following is None:
            x, y = snap(x * ratio), snap(y * ratio)
        else:
            shift = self._sight(self._following.parallax() or NO_PARALLAX).shift
            x, y = self._following.snapped_shift(pose, shift, ratio)
        return a, b, c, d, x / ratio, y / ratio


class CameraBinding:
    """Keeps a camera on its owner's clock, and ends its actions with the owner."""

    def __init__(self, camera: Camera, owner: EntityContainer) -> None:
        self.camera = camera
        self._owner, camera._binding = owner, self
        owner._attach(self)

    def refresh(self) -> None:
        """Follow the owner."""
        camera, owner = self.camera, self._owner
        camera._stage, camera._clock, camera._ended = owner._stage, owner._clock, owner._ended
        camera._refresh_attachments()

    def end(self) -> None:
        """Let go of the camera."""
        camera = self.camera
        self._owner._detach(self)
        camera._binding = camera._view = camera._clock = None
        camera._ended = True
        camera._refresh_attachments()

    def tick(self, dt: float) -> None:
        """Only entities are ticked."""


def _names(value: Iterable[str], setting: str) -> tuple[str, ...]:
    names = (value,) if isinstance(value, str) or not hasattr(value, "__iter__") else tuple(value)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"{setting} must be names such as ['world', 'ysort'], not {value!r}.")
    return cast("tuple[str, ...]", names)


def _keep_within(value: float, low: float, high: float) -> float:
    return (low + high) / 2 if low > high else min(max(value, low), high)
