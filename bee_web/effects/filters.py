"""The built-in effects. Their sizes are in the pixels of the pass, so they zoom with the camera."""

from __future__ import annotations

from functools import partial
from math import cos, radians, sin
from typing import TYPE_CHECKING, Any

from bee_web.assets.library import as_frame
from bee_web.effects.effect import Effect
from bee_web.errors import fraction, non_negative, number, within
from bee_web.geometry.vector import Pair, Vec2, pair
from bee_web.render.color import Color, css, optional_css
from bee_web.render.drawables.base import Style, flag

if TYPE_CHECKING:
    from bee_web.assets import Frame, Image

MAX_SIZE = 512
"""The most pixels that a radius, a width or an offset may be."""
_distance = partial(within, lowest=0, highest=MAX_SIZE)
_factor = partial(within, lowest=0, highest=8)
_BLUR_REACH = 1.5
"""A blur's radius is two standard deviations, and nothing shows beyond three."""
_LUMINANCE = (0.213, 0.715, 0.072)
_NO_IMAGE: Any = object()


def _shift(value: Pair, name: str) -> Vec2:
    x, y = (within(part, name, -MAX_SIZE, MAX_SIZE) for part in pair(value, name))
    return Vec2(x, y)


class _Offset(Style[Pair]):
    """It reads back as a ``Vec2``. A list that was changed in place would not be sent."""

    _reads_as_written = False


class Blur(Effect):
    """Makes the picture soft."""

    _kind = "blur"
    _radius: float
    radius = Style(4.0, _distance, "Pixels over which a point is spread, to each side.")

    def __init__(self, radius: float = 4, **settings: Any) -> None:
        super().__init__(radius=radius, **settings)

    def _reach(self) -> float:
        return self._radius * _BLUR_REACH

    def _values(self) -> dict[str, Any]:
        return {"radius": self._radius}


class Glow(Effect):
    """A halo behind the picture. With no ``color``, its own bright parts shine: bloom."""

    _kind = "glow"
    _color: str | None
    _radius: float
    _strength: float
    color: Style[Color | None] = Style(None, optional_css, "The halo's colour, or None.")
    radius = Style(8.0, _distance, "Pixels that the halo reaches.")
    strength = Style(1.0, _factor, "How bright it is, from 0 to 8.")

    def __init__(
        self, color: Color | None = None, radius: float = 8, strength: float = 1, **settings: Any
    ) -> None:
        super().__init__(color=color, radius=radius, strength=strength, **settings)

    def _reach(self) -> float:
        return self._radius * _BLUR_REACH

    def _values(self) -> dict[str, Any]:
        return {"color": self._color, "radius": self._radius, "strength": self._strength}


class Outline(Effect):
    """A line around whatever is not transparent. With ``pixel_art`` its corners are square."""

    _kind = "outline"
    _color: str
    _width: float
    color: Style[Color] = Style("white", css, "The line's colour.")
    width = Style(2.0, _distance, "The line's width, in pixels.")

    def __init__(self, color: Color = "white", width: float = 2, **settings: Any) -> None:
        super().__init__(color=color, width=width, **settings)

    def _reach(self) -> float:
        return self._width

    def _values(self) -> dict[str, Any]:
        return {"color": self._color, "width": self._width}


class Shadow(Effect):
    """A drop shadow. It falls the same way however its entity is turned."""

    _kind = "shadow"
    _color: str
    _offset: Vec2
    _blur: float
    color: Style[Color] = Style("#00000080", css, "The shadow's colour.")
    offset: Style[Pair] = _Offset((4, 4), _shift, "Pixels to the right and down.")
    blur = Style(4.0, _distance, "The radius of its soft edge, in pixels.")

    def __init__(
        self, color: Color = "#00000080", offset: Pair = (4, 4), blur: float = 4, **settings: Any
    ) -> None:
        super().__init__(color=color, offset=offset, blur=blur, **settings)

    def _reach(self) -> float:
        return self._offset.length + self._blur * _BLUR_REACH

    def _values(self) -> dict[str, Any]:
        return {"color": self._color, "offset": self._offset, "blur": self._blur}


class ColorAdjust(Effect):
    """Changes colours as CSS's filters of the same names do."""

    _kind = "colorMatrix"
    _brightness: float
    _contrast: float
    _saturation: float
    _hue: float
    brightness = Style(1.0, non_negative, "0 is black, and 1 no change.")
    contrast = Style(1.0, non_negative, "0 is a flat grey, and 1 no change.")
    saturation = Style(1.0, non_negative, "0 is black and white, and 1 no change.")
    hue = Style(0.0, number, "Degrees around the colour wheel.")

    def __init__(
        self,
        *,
        brightness: float = 1,
        contrast: float = 1,
        saturation: float = 1,
        hue: float = 0,
        **settings: Any,
    ) -> None:
        super().__init__(
            brightness=brightness, contrast=contrast, saturation=saturation, hue=hue, **settings
        )

    def _values(self) -> dict[str, Any]:
        # The matrix of hueRotate in CSS's Filter Effects, with the part that is not grey scaled.
        kept, turned = (self._saturation * wave(radians(self._hue)) for wave in (cos, sin))
        quarter_turn = ((-0.213, -0.715, 0.928), (0.143, 0.140, -0.283), (-0.787, 0.715, 0.072))
        gain = self._brightness * self._contrast
        matrix = [
            gain * (grey + kept * ((row == column) - grey) + turned * quarter_turn[row][column])
            for row in range(3)
            for column, grey in enumerate(_LUMINANCE)
        ]
        return {"matrix": matrix, "lift": (1 - self._contrast) / 2}


class Pixelate(Effect):
    """Turns the picture into squares of one colour each."""

    _kind = "pixelate"
    _size: float
    size = Style(8.0, _distance, "A square's side, in pixels.")

    def __init__(self, size: float = 8, **settings: Any) -> None:
        super().__init__(size=size, **settings)

    def _reach(self) -> float:
        return self._size

    def _values(self) -> dict[str, Any]:
        return {"size": self._size}


class Vignette(Effect):
    """Darkens the picture towards its corners."""

    _kind = "vignette"
    _strength: float
    _radius: float
    _color: str
    strength = Style(0.6, fraction, "How much of ``color`` the corners get, from 0 to 1.")
    radius = Style(0.4, fraction, "The share of the way to the corners that stays clear.")
    color: Style[Color] = Style("black", css, "The colour to fade to.")

    def __init__(
        self, strength: float = 0.6, radius: float = 0.4, color: Color = "black", **settings: Any
    ) -> None:
        super().__init__(strength=strength, radius=radius, color=color, **settings)

    def _values(self) -> dict[str, Any]:
        return {"strength": self._strength, "radius": self._radius, "color": self._color}


class Mask(Effect):
    """Keeps the picture only where an image, stretched over its box, is opaque."""

    _kind = "mask"
    _image: Frame
    _invert: bool
    _scale: float
    _offset: Vec2
    image: Style[str | Image | Frame] = Style(
        _NO_IMAGE,
        lambda value, _: None if value is _NO_IMAGE else as_frame(value),
        "A file name, an image or a surface.",
    )
    invert = Style(False, flag, "Keeps it where the image is transparent instead.")
    scale = Style(1.0, non_negative, "The image's size about its middle: 1 covers the box.")
    offset: Style[Pair] = _Offset((0, 0), pair, "Pixels by which the image is moved.")

    def __init__(
        self,
        image: str | Image | Frame,
        *,
        invert: bool = False,
        scale: float = 1,
        offset: Pair = (0, 0),
        **settings: Any,
    ) -> None:
        super().__init__(image=image, invert=invert, scale=scale, offset=offset, **settings)

    def _values(self) -> dict[str, Any]:
        frame = self._image
        return {
            "images": [frame.image.handle],
            "frame": frame[1:10],
            "invert": self._invert,
            "scale": self._scale,
            "offset": self._offset,
        }
