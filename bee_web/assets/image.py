"""Images, and the parts of them that sprites show."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.errors import non_negative, number, positive
from bee_web.geometry.rect import rect
from bee_web.geometry.vector import Pair, Vec2, number_or_pair
from bee_web.host import ImageInfo

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.host import Host

Box = tuple[int, int, int, int]
"""The left, top, right and bottom of some pixels."""
PATCH = 64
"""A surface knows which squares of this many pixels across have changed."""


class Frame(NamedTuple):
    """A part of an image. All sizes are of the picture as it is shown, upright."""

    image: Image
    """The image that it is a part of."""
    x: float
    """Its left edge in the image, in pixels."""
    y: float
    """Its top edge in the image, in pixels."""
    width: float
    """In pixels, after trimming."""
    height: float
    """In pixels, after trimming."""
    full_width: float
    """The width before empty borders were trimmed off."""
    full_height: float
    """The height before empty borders were trimmed off."""
    offset_x: float = 0.0
    """Where the trimmed part sits within the full size."""
    offset_y: float = 0.0
    """Pixels that were trimmed off the top."""
    rotated: int = 0
    """Quarter turns clockwise that it is stored with. At 1 or 3 it takes up height by width."""
    pivot: Vec2 | None = None
    """The point that a sprite is placed by and flips about, unless it was given an anchor."""


class Image:
    """A decoded image file, with its ``name``, ``width`` and ``height``."""

    __slots__ = (
        "_copies",
        "_grids",
        "_host",
        "_pixels",
        "_shapes",
        "handle",
        "height",
        "name",
        "whole",
        "width",
    )

    _can_change = False
    _version = 0.0
    """Goes up when the pixels change, which only a ``Surface``'s do."""

    def __init__(self, name: str, info: ImageInfo, host: Host) -> None:
        self.name = name
        """The file's name."""
        self.handle, self.width, self.height = info
        self.whole = Frame(self, 0, 0, self.width, self.height, self.width, self.height)
        """All of it, as a frame."""
        self._host = host
        self._pixels: memoryview | None = None
        self._grids: dict[tuple[float | Pair, float, float], tuple[Frame, ...]] = {}
        self._copies: dict[tuple[object, ...], Image] = {}
        self._shapes: dict[tuple[object, ...], Any] = {}
        """Those of its frames that have had a pixel collider."""

    def __repr__(self) -> str:
        return f"<Image {self.name!r} {self.width}x{self.height}>"

    def __deepcopy__(self, _: object) -> Image:
        """A file's pixels never change, so copies of a sprite share them."""
        return self

    @property
    def source(self) -> Any:
        """What to pass to ``ctx.drawImage`` in a ``draw`` hook."""
        bridge = self._host.bridge("replay")
        return self if bridge is None else bridge.image(self.handle)

    def get_pixel(self, x: float, y: float) -> tuple[int, int, int, int]:
        """The red, green, blue and alpha, from 0 to 255, of the pixel that a point lies in."""
        x, y = self._pixel_at(x, y)
        at = 4 * (y * self.width + x)
        red, green, blue, alpha = self._rgba(x, y, x + 1, y + 1)[at : at + 4]
        return red, green, blue, alpha

    def read(self) -> bytes:
        """Every pixel's red, green, blue and alpha, row by row from the top left."""
        return bytes(self._rgba(0, 0, self.width, self.height))

    def _rgba(self, left: int, top: int, right: int, bottom: int) -> memoryview:
        """All the bytes of ``read``, with no copy made. Only those in the box need be right."""
        if self._pixels is None:
            self._pixels = memoryview(self._decode())
        return self._pixels

    def _part(self, left: int, top: int, right: int, bottom: int) -> bytes:
        """The bytes of a box's pixels, row by row."""
        pixels = self._rgba(left, top, right, bottom)
        line, size = 4 * self.width, 4 * (right - left)
        starts = range(top * line + 4 * left, bottom * line, line)
        return b"".join([pixels[at : at + size] for at in starts])

    def _changes_since(self, version: float) -> list[Box]:
        """Boxes of whole patches, which hold all that has changed since that ``_version``."""
        return []

    def _decode(self) -> bytes | bytearray:
        return self._host.read_pixels(self.handle)

    def _pixel_at(self, x: float, y: float) -> tuple[int, int]:
        if not (0 <= number(x, "x") < self.width and 0 <= number(y, "y") < self.height):
            raise IndexError(f"The pixel ({x}, {y}) is not within {self!r}.")
        return int(x), int(y)

    def _changed(self, change: str, *settings: float) -> Image:
        """A copy made by the method ``change`` of ``bridges/images.js``. Headless, itself."""
        recipe = (change, *settings)
        if recipe not in self._copies and (bridge := self._host.bridge("images")) is not None:
            handle = getattr(bridge, change)(self.handle, *settings)
            info = ImageInfo(handle, self.width, self.height)
            self._copies[recipe] = Image(self.name, info, self._host)
        return self._copies.get(recipe, self)

    def _keyed(self, key: bytes) -> Image:
        """A copy in which one red, green and blue is transparent."""
        if (key,) not in self._copies:
            self._copies[key,] = KeyedImage(self, key)
        return self._copies[key,]

    def region(self, area: Sequence[float]) -> Frame:
        """The part ``(x, y, width, height)``, in pixels."""
        x, y, width, height = rect(area, "region")
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            raise ValueError(f"The region {tuple(area)} is not within {self!r}.")
        return Frame(self, x, y, width, height, width, height)

    def grid(self, size: float | Pair, margin: float = 0, spacing: float = 0) -> Sequence[Frame]:
        """The frames of a sheet, row by row. ``size`` is one frame's, in pixels."""
        # Each new sprite of a sheet calls this, so arguments that were checked once are not again.
        try:
            return self._grids[size, margin, spacing]
        except (KeyError, TypeError):
            width, height = (positive(side, "frame_size") for side in number_or_pair(size, "size"))
        key = ((width, height), non_negative(margin, "margin"), non_negative(spacing, "spacing"))
        if key not in self._grids:
            self._grids[key] = self._cut(width, height, margin, spacing)
        if isinstance(size, int | float):
            self._grids[size, margin, spacing] = self._grids[key]
        return self._grids[key]

    def _cut(self, width: float, height: float, margin: float, spacing: float) -> tuple[Frame, ...]:
        if not (1 <= width <= self.width - margin and 1 <= height <= self.height - margin):
            raise ValueError(f"Frames of {width:g}x{height:g} do not fit {self!r}.")
        columns = int((self.width - margin + spacing) // (width + spacing))
        rows = int((self.height - margin + spacing) // (height + spacing))
        across, down = width + spacing, height + spacing
        return tuple(
            self.region((margin + column * across, margin + row * down, width, height))
            for row in range(rows)
            for column in range(columns)
        )


class KeyedImage(Image):
    """Another image, with one colour made transparent."""

    __slots__ = ("_key", "_original")

    def __init__(self, original: Image, key: bytes) -> None:
        handle = original._changed("recolor", float(0xFFFFFFFF), int.from_bytes(key)).handle
        info = ImageInfo(handle, original.width, original.height)
        super().__init__(original.name, info, original._host)
        self._original, self._key = original, key

    def _decode(self) -> bytearray:
        return without_color(self._original.read(), self._key)


def keyed(frame: Frame, key: bytes | None) -> Frame:
    """The same frame, with one red, green and blue made transparent."""
    return frame if key is None else frame._replace(image=frame.image._keyed(key))


def without_color(rgba: bytes, key: bytes) -> bytearray:
    """The pixels, with those of one red, green and blue made transparent."""
    # Each channel is one long number, so that Python has no loop over the pixels.
    result, kept = bytearray(rgba), 0
    for channel, level in enumerate(key):
        differs = b"\xff" * level + b"\0" + b"\xff" * (255 - level)
        kept |= int.from_bytes(rgba[channel::4].translate(differs))
    result[3::4] = (kept & int.from_bytes(rgba[3::4])).to_bytes(len(rgba) // 4)
    return result


def paste(pixels: memoryview, width: int, rgba: memoryview, box: Box) -> None:
    """Replace a box of an image's bytes with those of a picture of its size."""
    left, top, right, bottom = box
    line, size = 4 * width, 4 * (right - left)
    if size == line:
        pixels[top * line : bottom * line] = rgba
        return
    for row, at in enumerate(range(top * line + 4 * left, bottom * line, line)):
        pixels[at : at + size] = rgba[row * size : (row + 1) * size]
