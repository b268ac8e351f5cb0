"""An image, or a part of one, that can be animated."""

from __future__ import annotations

from collections.abc import Iterable
from math import floor
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from bee_web.assets import Frame, Image, current_assets
from bee_web.assets.image import keyed
from bee_web.assets.library import as_frame
from bee_web.errors import UsageError, non_negative, number, positive, suggests_keywords, unknown
from bee_web.geometry.vector import Pair, Vec2, pair
from bee_web.render.color import Color, optional_css
from bee_web.render.color_channels import channels, color_numbers
from bee_web.render.drawables.base import Drawable, Style, flag
from bee_web.render.drawables.clip import Clip
from bee_web.render.drawables.frames import (
    ClipEnd,
    advance_clip,
    clip_steps,
    fit_to_frame,
    show_frame,
)
from bee_web.render.packing import FLASHING, TINTED, paints
from bee_web.render.records import REPEATED, SPRITE
from bee_web.scene.hooks import hook
from bee_web.scene.keyword_properties import ZERO
from bee_web.store.colliders import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from bee_web.store.columns import store
from bee_web.timing.clock import Timer

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from bee_web.render.drawables.clip import Steps

Picture = str | Image | Frame


def _rgba(color: Color, name: str) -> bytes:
    return bytes(channels(color, name))


def _optional_rgb(color: Color | None, name: str) -> bytes | None:
    return None if color is None else _rgba(color, name)[:3]


class Sprite(Drawable):
    """Shows an image file, centred on its position, at the image's size unless given one.

    ``region=(x, y, width, height)`` shows a part; ``frame_size=(width, height)`` cuts a sheet.
    """

    __slots__ = ("_picture", "_still_frame")

    _look = SPRITE
    _has_paint = False
    _default_anchor = Vec2(0.5, 0.5)
    _frame_size: float | Pair | None = None
    _sheet: Sequence[Frame] = ()
    _frame_index = 0
    _clips: Mapping[str, Clip] = MappingProxyType({})
    _clip_name: str | None = None
    _clip_steps: Steps | None = None
    _end_of_flash: Timer | None = None

    _flip_x: bool
    _flip_y: bool
    _flip_diagonal: bool
    _tint: str | None
    flip_x = Style(False, flag, "Mirrors the image left to right, but not the children.", "_reflip")
    flip_y = Style(False, flag, "Mirrors the image top to bottom, but not the children.", "_reflip")
    flip_diagonal = Style(
        False, flag, "Swaps the image's axes before the other flips, as Tiled does.", "_reflip"
    )
    tint: Style[Color | None] = Style(
        None, optional_css, "A colour to multiply the image by.", "_retint"
    )
    _color_key: bytes | None
    color_key: Style[Color | None] = Style(
        None, _optional_rgb, "A colour of the image that is transparent.", "_rekey"
    )
    _repeat: bool
    _repeat_offset: Vec2
    repeat = Style(
        False, flag, "Fills the box with copies of the image, instead of stretching it.", "_retile"
    )
    repeat_offset: Style[Pair] = Style(
        (0, 0), pair, "Pixels by which the copies are moved. Change it to scroll them.", "_retile"
    )

    def __init__(
        self, image: Picture | None = None, x: float = ZERO, y: float = ZERO, **settings: Any
    ) -> None:
        self._picture = image
        self._still_frame: Frame | None = None
        super().__init__(x, y, **settings)

    def _prepare(self, settings: dict[str, Any]) -> None:
        default = settings.pop("image", None)
        if "frame_size" in settings:  # A plain sprite then needs no dict of its own.
            self._frame_size = settings.pop("frame_size")
        self.image = default if self._picture is None else self._picture
        if "clips" in settings:
            self.clips = settings.pop("clips")

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        self._take_clip_steps()
        self._retile()
        self._retint()

    @hook
    def on_animation_end(self, name: str) -> Any:
        """Called when a clip that does not loop has shown its last frame."""

    @property
    def image(self) -> Picture | None:
        """A file name, an ``Image`` or a ``Frame``. Writing it stops any animation."""
        return self._picture

    @image.setter
    def image(self, value: Picture | None) -> None:
        if value is None or isinstance(value, Frame):
            frame = value
        else:
            frame = (value if isinstance(value, Image) else current_assets().image(value)).whole
            if self._frame_size is not None:
                self._sheet = frame.image.grid(self._frame_size)
                frame, self._frame_index = self._sheet[0], 0
        if self._clip_name is not None:
            self.stop_animation()
        self._picture = value
        self._show(frame)

    @property
    def region(self) -> Sequence[float] | None:
        """The part of the image that is shown, as ``(x, y, width, height)``; None for all."""
        return None if self._shown is None else self._shown[1:5]

    @region.setter
    def region(self, value: Sequence[float] | None) -> None:
        if self._shown is None:
            raise UsageError("The sprite needs an image before it can show a region of it.")
        image = self._shown.image
        self._show(image.whole if value is None else image.region(value))

    @property
    def frame_size(self) -> float | Pair | None:
        """The size of one frame, if the image is a grid sheet."""
        return self._frame_size

    @frame_size.setter
    def frame_size(self, value: float | Pair | None) -> None:
        if value is not None and self._shown is not None:
            self._shown.image.grid(value)
        self._frame_size, self._sheet = value, ()
        self.image = self._picture

    @property
    def frame(self) -> int:
        """Which frame of the sheet is shown, counting from 0.

        Writing it stops any animation. A fraction is rounded down, so it can be tweened.
        """
        return self._shown_index()

    @frame.setter
    def frame(self, index: float) -> None:
        index = floor(number(index, "frame"))
        frame = self._sheet_frame(index)
        if frame is not self._still_frame or self._clip_name is not None:
            self.stop_animation()
            self._show(frame)
        self._frame_index = index

    @property
    def clips(self) -> Mapping[str, Clip]:
        """The animations that ``play`` knows, by name."""
        return self._clips

    @clips.setter
    def clips(self, value: Mapping[str, Clip]) -> None:
        self.stop_animation()
        self._clips = value

    def add_clip(
        self, name: str, frames: Iterable[int | Picture], *, fps: float = 10, loop: bool = True
    ) -> Self:
        """Name an animation made of frame numbers of the sheet, or of images."""
        if not isinstance(frames, Iterable):
            raise TypeError(f"frames must be a list such as [0, 1, 2], not {frames!r}.")
        clip = Clip(map(self._as_frame, frames), 1 / positive(fps, "fps"), loop)
        if name == self._clip_name:
            self.stop_animation()
        self._clips = {**self._clips, name: clip}
        return self

    @property
    def animation(self) -> str | None:
        """The name of the clip that is playing. Writing it is ``play``, or stops for None."""
        return self._clip_name

    @animation.setter
    def animation(self, name: str | None) -> None:
        if name is None:
            self.stop_animation()
        else:
            self.play(name)

    def play(self, name: str, *, restart: bool = False) -> None:
        """Start a clip. One that is playing carries on, so this can be called every frame."""
        if name == self._clip_name and not restart:
            return
        try:
            clip = self._clips[name]
        except (KeyError, TypeError):
            raise ValueError(unknown("clip", name, self._clips)) from None
        self.stop_animation()
        steps = self._clip_steps = clip._as_steps(self._color_key)
        self._clip_name, i = name, self._store_id
        store.clip_step[i], store.clip_wait[i] = steps.rows[0], clip.durations[0]
        self._show(clip.frames[0])
        self._keep_busy()

    def stop_animation(self) -> None:
        """Stay on the frame that is shown."""
        if self._clip_name is not None:
            self._frame_index, self._still_frame = self._shown_index(), self._shown
            self._clip_name = self._clip_steps = None
            store.clip_step[self._store_id] = 0

    @suggests_keywords
    def flash(self, color: Color = "white", duration: float = 0.1) -> None:
        """Show its shape in one colour for some seconds, as when it is hit.

        A translucent colour lets the image show through.
        """
        rgba, duration, i = (
            _rgba(color, "color"),
            non_negative(duration, "duration"),
            self._store_id,
        )
        if self._end_of_flash is not None:
            self._end_of_flash.stop()
        paints.second_color[i], paints.second_alpha[i] = int.from_bytes(rgba[:3]), rgba[3] / 255
        store.tinted[i] |= FLASHING
        self._end_of_flash = Timer(self, duration, self._end_flash)

    def _end_flash(self) -> None:
        store.tinted[self._store_id] &= ~FLASHING
        self._end_of_flash = None

    def _count_down(self, dt: float) -> None:
        if self._clip_name is not None:
            advance_clip(store, clip_steps, self._store_id, dt)
            ClipEnd(self).fire(0.0)
        super()._count_down(dt)

    @property
    def _shown(self) -> Frame | None:
        if self._clip_steps is None:
            return self._still_frame
        return self._clip_steps.frames[clip_steps.position[store.clip_step[self._store_id]]]

    def _as_frame(self, frame: int | Picture) -> Frame:
        return self._sheet_frame(frame) if isinstance(frame, int) else as_frame(frame)

    def _shown_index(self) -> int:
        if self._clip_name is not None and self._shown in self._sheet:
            return self._sheet.index(self._shown)
        return self._frame_index

    def _sheet_frame(self, index: int) -> Frame:
        if not self._sheet:
            raise UsageError("Frame numbers need a sheet: give the sprite frame_size=(w, h).")
        if not isinstance(index, int) or not 0 <= index < len(self._sheet):
            raise ValueError(f"The sheet has frames 0 to {len(self._sheet) - 1}, not {index!r}.")
        return self._sheet[index]

    def _show(self, frame: Frame | None) -> None:
        self._still_frame = frame
        if self._color_key is not None and frame is not None:
            frame = keyed(frame, self._color_key)
        show_frame(self._store_id, frame)

    def _rekey(self) -> None:
        shown = self._shown
        self._take_clip_steps()
        self._show(shown)

    def _take_clip_steps(self) -> None:
        """Go on with the same frame of the playing clip, in the steps for its ``color_key``."""
        if self._clip_name is not None:
            i = self._store_id
            self._clip_steps = self._clips[self._clip_name]._as_steps(self._color_key)
            store.clip_step[i] = self._clip_steps.rows[clip_steps.position[store.clip_step[i]]]

    def _retile(self) -> None:
        i = self._store_id
        store.look[i] = REPEATED if self._repeat else SPRITE
        paints.repeat_offset[2 * i], paints.repeat_offset[2 * i + 1] = self._repeat_offset

    def _reflip(self) -> None:
        flips = FLIP_X * self._flip_x + FLIP_Y * self._flip_y + FLIP_DIAGONAL * self._flip_diagonal
        store.flips[self._store_id] = flips
        fit_to_frame(store, self._store_id)
        if self._collider is not None:
            self._box_changed()

    def _retint(self) -> None:
        i = self._store_id
        if self._tint is None:
            store.tinted[i] &= ~TINTED
        else:
            paints.color[i], paints.alpha[i] = color_numbers(self._tint)
            store.tinted[i] |= TINTED
