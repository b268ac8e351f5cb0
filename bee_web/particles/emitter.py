"""The entity that emits particles."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Self

from bee_web.assets import Frame
from bee_web.assets.library import as_frame
from bee_web.errors import UsageError, choice, fraction, non_negative, number, positive, within
from bee_web.geometry import matrix
from bee_web.geometry.maths import point_of
from bee_web.geometry.rect import Rect
from bee_web.geometry.vector import Pair, Vec2, pair
from bee_web.particles.batch import Batch, Particle, Recipe
from bee_web.particles.curves import LOOK_STEPS, Look, motion_of
from bee_web.particles.launch import Span, give_birth
from bee_web.particles.system import Link, ParticleSystem
from bee_web.render.color import Color, css
from bee_web.render.drawables.base import Drawable, Style, flag
from bee_web.render.left_behind import pose_under, vector_in_world
from bee_web.render.records import BLEND_MODES
from bee_web.scene.keyword_properties import ZERO
from bee_web.scene.mixins.bounds import local_box, world_box
from bee_web.store.columns import store
from bee_web.store.pose import world_of
from bee_web.timing.clock import SLACK

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.render.drawables.sprite import Picture
    from bee_web.scene.entity import Entity

__all__ = ["Particles"]

MAX_PARTICLES = 500_000
DEFAULT_SIZE = 8.0
_MOST_RESERVED = 1024
"""The rows that a stream takes ahead of need, since each growth of a batch has a cost."""


def _span(check: Callable[[Any, str], float], value: Any, name: str) -> Span:
    low, high = (value, value) if not isinstance(value, list | tuple) else _two(value, name)
    low, high = sorted((check(low, name), check(high, name)))
    return low, high


def _two(value: Sequence[Any], name: str) -> Sequence[Any]:
    if len(value) != 2:
        raise TypeError(f"{name} is a number or (lowest, highest), not {value!r}.")
    return value


def _stops(check: Callable[[Any, str], Any], value: Any, name: str) -> tuple[Any, ...]:
    if value is None:
        return ()
    is_several = isinstance(value, list | tuple) and not isinstance(value, Frame)
    if is_several and check is css and value and isinstance(value[0], int | float):
        is_several = False
    stops = value if is_several else (value,)
    if not 0 < len(stops) <= LOOK_STEPS:
        raise ValueError(f"{name} takes from 1 to {LOOK_STEPS} values, not {len(stops)}.")
    return tuple(check(stop, name) for stop in stops)


def _frame(value: Picture, _: str) -> Frame:
    return as_frame(value)


class Particles(Drawable):
    """Emits particles from its box, which is a point unless given a ``width`` or ``height``.

    ``life``, ``speed``, ``angle`` and ``spin`` are a number or ``(lowest, highest)``. ``sizes``,
    ``colors`` and ``alphas`` are one value, or several that a particle passes through in its life.
    A change applies to the particles that are born after it.
    """

    _has_paint = False
    _default_anchor = Vec2(0.5, 0.5)
    _pull = Vec2()
    _rate = 0.0

    _life: Span
    _speed: Span
    _angle: Span
    _spin: Span
    _drag: float
    _size_variation: float
    _sizes: tuple[float, ...]
    _colors: tuple[str, ...]
    _alphas: tuple[float, ...]
    _image: tuple[Frame, ...]
    _shape: str
    _local: bool
    life: Style[float | Pair] = Style((0.4, 0.8), partial(_span, positive), "Seconds each lasts.")
    speed: Style[float | Pair] = Style((40, 120), partial(_span, number), "At birth, in px/s.")
    angle: Style[float | Pair] = Style(
        (0, 360), partial(_span, number), "The direction, in degrees clockwise: -90 is up."
    )
    spin: Style[float | Pair] = Style(
        0, partial(_span, number), "Degrees a second. Spinning particles start at any rotation."
    )
    drag: Style[float] = Style(0, non_negative, "How fast particles slow down, in 1/s.")
    sizes: Style[float | Sequence[float] | None] = Style(
        None, partial(_stops, non_negative), "Widths in pixels. None is the image's, or 8."
    )
    size_variation: Style[float] = Style(
        0, fraction, "0.5 makes each from half to one and a half times its size."
    )
    colors: Style[Color | Sequence[Color] | None] = Style(
        None, partial(_stops, css), "The colours of a shape, or what an image is multiplied by."
    )
    alphas: Style[float | Sequence[float]] = Style(
        (1, 0), partial(_stops, fraction), "Opacities, from 0 to 1."
    )
    image: Style[Picture | Sequence[Picture] | None] = Style(
        None, partial(_stops, _frame), "A picture, or several to show in turn, instead of a shape."
    )
    shape = Style(
        "circle", lambda value, _: choice(value, "shape", ("circle", "square")), "Or square."
    )
    local = Style(
        False, flag, "True has particles move with the emitter instead of staying behind."
    )

    def __init__(self, x: float = ZERO, y: float = ZERO, **settings: Any) -> None:
        self._batches: list[Batch] = []
        self._waiting: list[tuple[int, Vec2 | None]] = []
        self._recipe: Recipe | None = None
        self._now = self._owed = 0.0
        self._last_origin: tuple[float, float] | None = None
        self._at_most = 0
        """It holds no more particles than this."""
        self._finishing = False
        self._link = Link(self)
        super().__init__(x, y, **settings)
        self._update_draw_hook()
        self._attach(self._link)

    def _prepare(self, settings: dict[str, Any]) -> None:
        self._set_size(0.0, 0.0)

    @property
    def gravity(self) -> Any:
        """What pulls the particles, not the emitter, in px/s²: downwards, or ``(x, y)``."""
        return self._pull if self._pull.x else self._pull.y

    @gravity.setter
    def gravity(self, value: float | Pair) -> None:
        self._pull = pair(value if isinstance(value, list | tuple) else (0, value), "gravity")
        self._restyle()

    @property
    def rate(self) -> float:
        """Particles a second. 0 stops the stream, and lets those in flight live on."""
        return self._rate

    @rate.setter
    def rate(self, value: float) -> None:
        rate = within(value, "rate", 0, MAX_PARTICLES)
        if not self._rate:
            self._last_origin = None
        self._rate = rate
        self._link.refresh()

    @property
    def count(self) -> int:
        """How many particles are alive."""
        waiting = sum(count for count, _ in self._waiting)
        return waiting + sum(batch.count(self._now) for batch in self._batches)

    def particles(self) -> list[Particle]:
        """The living particles, oldest first, in world space unless ``local``. This is slow."""
        return [each for batch in self._batches for each in batch.alive(self._now)]

    def burst(self, count: int, at: Entity | Pair | None = None) -> Self:
        """Emit ``count`` particles at once, from an entity or a world point if one is given."""
        count = round(non_negative(count, "count"))
        point = None if at is None else pair(point_of(at), "at")
        self._check_room(count)
        if count and not self._ended:
            # Until it is in the game it may yet get a parent, and so has no place in the world.
            self._waiting.append((count, point))
            self._link.refresh()
        return self

    def finish(self) -> Self:
        """Stop the stream, and destroy the emitter once its last particle has died."""
        self._finishing = True
        self.rate = 0
        return self

    def clear(self) -> None:
        """Remove every particle."""
        self._batches.clear()
        self._waiting.clear()
        self._update_draw_hook()

    def fast_forward(self, seconds: float) -> Self:
        """Skip ahead, so that rain or smoke is under way from the first frame."""
        self._link.tick(non_negative(seconds, "seconds"))
        return self

    def draw(self, ctx: Any) -> None:
        """Paint the particles. A subclass that draws more calls this through ``super()``."""
        if self._batches:
            ParticleSystem.of(self.engine).paint(self, ctx)

    def get_draw_bounds(self) -> Rect:
        """A world box around the emitter and everywhere that its particles can reach."""
        left, top, right, bottom = world_box(self)
        for batch in self._batches:
            x, y, far_x, far_y = batch.edges
            if batch.recipe.local:
                x, y, far_x, far_y = matrix.bounds(world_of(self), x, y, far_x - x, far_y - y)
            left, top, right, bottom = (
                min(left, x),
                min(top, y),
                max(right, far_x),
                max(bottom, far_y),
            )
        return Rect(left, top, right - left, bottom - top)

    def _restyle(self) -> None:
        self._recipe = None

    def _update_draw_hook(self) -> None:
        """With nothing to draw it has no ``draw`` hook, and so costs a frame nothing."""
        draws = bool(self._batches) or getattr(self.draw, "__func__", None) is not Particles.draw
        if draws != store.has_draw_hook[self._store_id]:
            store.has_draw_hook[self._store_id] = draws
            self._restructured()

    def _birth_pose(self) -> matrix.Matrix:
        """From its own space to that of its particles."""
        return matrix.IDENTITY if self._local else pose_under(self) or world_of(self)

    def _from_world(self, point: Vec2) -> Pair:
        under = pose_under(self)
        inverse = under and matrix.invert(under)
        return matrix.apply(inverse, *point) if inverse else self.to_local(*point)

    def _release_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for count, point in waiting:
            pose = self._birth_pose()
            if point is not None:
                x, y = self._from_world(point) if self._local else point
                pose = (*pose[:4], x, y)
            batch, now = self._open_batch(count), self._now
            give_birth(batch, count, self._spans(), pose, now, latest=now)

    def _advance(self, dt: float) -> None:
        now = self._now = self._now + dt
        if self._batches:
            self._batches = [batch for batch in self._batches if batch.ends[0] > now + SLACK]
            if not self._batches:
                self._update_draw_hook()
        if self._rate and dt and not self._ended:
            self._stream(dt)
        elif self._finishing and not self._batches and not self._rate:
            self.destroy()

    def _stream(self, dt: float) -> None:
        """Give each particle its exact time and place, so a trail is even at any frame rate."""
        pose = self._birth_pose()
        last_x, last_y = (not self._local and self._last_origin) or pose[4:]
        self._last_origin = None if self._local else pose[4:]
        due = self._owed + self._rate * dt
        count = int(due + SLACK)
        self._owed = due - count
        # After a long step, the earliest would be dead already.
        count = min(count, int(self._rate * self._life[1]) + 1)
        if count:
            self._check_room(count)
            gap = 1 / self._rate
            latest = self._now - min(max(self._owed, 0.0) * gap, dt)
            velocity = (pose[4] - last_x) / dt, (pose[5] - last_y) / dt
            batch, spans = self._open_batch(count), self._spans()
            give_birth(
                batch, count, spans, pose, self._now, latest=latest, gap=gap, velocity=velocity
            )

    def _check_room(self, count: int) -> None:
        """Count only when the limit may be near, or many small bursts would be quadratic."""
        if self._at_most + count > MAX_PARTICLES:
            young = sum(len(batch) - batch.first_alive(self._now) for batch in self._batches)
            self._at_most = young + sum(waiting for waiting, _ in self._waiting)
        if self._at_most + count > MAX_PARTICLES:
            raise UsageError(
                f"An emitter can hold {MAX_PARTICLES:,} particles. "
                "Lower its rate, its life or the size of its bursts."
            )
        self._at_most += count

    def _spans(self) -> tuple[Span, ...]:
        left, top, width, height = local_box(self)
        return (
            self._life,
            self._speed,
            self._angle,
            (left, left + width),
            (top, top + height),
            (1 - self._size_variation, 1 + self._size_variation),
            (0.0, 360.0 if any(self._spin) else 0.0),
            self._spin,
        )

    def _open_batch(self, count: int) -> Batch:
        if self._recipe is None:
            natural = self._image[0].full_width if self._image else DEFAULT_SIZE
            colors = self._colors or (() if self._image else ("white",))
            sizes, alphas = self._sizes or (natural,), self._alphas or (1.0,)
            look = Look(sizes, colors, alphas, self._image, self._shape, BLEND_MODES[self._blend])
            motion = motion_of(self._life[1], self._drag)
            self._recipe = Recipe(look, motion, self._pull, self._local)
        recipe, last = self._recipe, self._batches[-1] if self._batches else None
        if any(self._pull) and not self._local:
            recipe = recipe._replace(gravity=Vec2(*vector_in_world(self, *self._pull)))
        # A batch takes births for one lifetime, which bounds its dead rows and its box.
        if last is None or last.recipe != recipe or self._now > last.opened + self._life[1]:
            expected = min(int(self._rate * self._life[1]) + 1, _MOST_RESERVED)
            last = Batch(recipe, self._now, count + expected)
            self._batches.append(last)
            self._update_draw_hook()
        return last
