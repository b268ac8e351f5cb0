"""A surface's pixels with no browser: exact where code set them, and unknown where it painted."""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING, Any

from bee_web.assets.image import paste
from bee_web.errors import UsageError
from bee_web.render.backends import backend_of
from bee_web.render.backends.protocol import Target
from bee_web.render.backends.recorded_values import needs_pixels
from bee_web.render.backends.recording_context import RecordingContext
from bee_web.surfaces.patches import Patches, note_change

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from bee_web.assets import Frame
    from bee_web.assets.image import Box
    from bee_web.host import Host
    from bee_web.scene.entity import Entity
    from bee_web.surfaces.stamping import Stamp

_PAINTING = frozenset(
    [
        "clearRect",
        "drawImage",
        "fill",
        "fillRect",
        "fillText",
        "putImageData",
        "reset",
        "stroke",
        "strokeRect",
        "strokeText",
    ]
)
_MOST_CALLS = 20_000


class HeadlessPixels:
    """Reading an unknown pixel raises, since any answer could let a test pass for no reason."""

    is_lent = False

    def __init__(self, host: Host, width: int, height: int) -> None:
        handle, self._plain_context = backend_of(host).create_target(width, height)
        self._host, self.patches = host, Patches(width, height)
        self.target = Target(handle, SurfaceContext(self._forget_all))
        self.target.context.canvas.resize(width, height, 1.0)
        self._width, self._height = width, height
        self._rgba = bytearray(4 * width * height)
        self._unknown = bytearray(width * height)
        self._is_all_unknown = False

    def get(self, left: int, top: int, right: int, bottom: int) -> memoryview:
        spans = self._spans(left, top, right, bottom)
        if any(self._unknown.find(1, start, stop) >= 0 for _, start, stop in spans):
            needs_pixels("Reading what a context, a camera or an entity painted on a Surface")
        return memoryview(self._rgba)

    def set(self, x: int, y: int, pixel: bytes) -> None:
        at = y * self._width + x
        self._rgba[4 * at : 4 * at + 4], self._unknown[at] = pixel, 0
        self._changed(x, y, x + 1, y + 1)

    def fill(self, pixel: bytes) -> None:
        self.write(memoryview(pixel * len(self._unknown)), (0, 0, self._width, self._height))

    def write(self, rgba: memoryview, box: Box) -> None:
        paste(memoryview(self._rgba), self._width, rgba, box)
        for _, start, stop in self._spans(*box):
            self._unknown[start:stop] = bytes(stop - start)
        self._changed(*box)

    def stamp_frame(self, frame: Frame, left: int, top: int, blend: str) -> None:
        width, height = ceil(frame.width), ceil(frame.height)
        rows = _rows_of(frame) if blend in _MIXERS else None
        if rows is None:
            self._forget(left, top, left + width, top + height)
            return
        mix = _MIXERS[blend]
        for y, start, stop in self._spans(left, top, left + width, top + height):
            skipped = 4 * max(0, -left)
            row = rows[y - top][skipped : skipped + 4 * (stop - start)]
            if blend == "normal" and min(row[3::4]) == 255:
                self._rgba[4 * start : 4 * stop] = row
                self._unknown[start:stop] = bytes(stop - start)
                continue
            for at, alpha in enumerate(row[3::4], start):
                if alpha:
                    over, under = row[4 * (at - start) :][:4], self._rgba[4 * at : 4 * at + 4]
                    self._rgba[4 * at : 4 * at + 4] = mix(over, under)
                    self._unknown[at] &= alpha < 255
        self._changed(left, top, left + width, top + height)

    def stamp_entity(self, stamp: Stamp, *, pixel_art: bool) -> None:
        self._plain_context.forget()
        stamp.draw(self._host, self._plain_context, [], pixel_art=pixel_art)  # For its hooks.
        self._forget(*stamp.edges())

    def upload(self) -> None:
        """There is no page to send anything to."""

    def _spans(
        self, left: int, top: int, right: int, bottom: int
    ) -> Iterator[tuple[int, int, int]]:
        """Each row of a box that is on the surface, with the numbers of its first and end pixel."""
        left, right = max(left, 0), min(right, self._width)
        for y in range(max(top, 0), min(bottom, self._height) if left < right else 0):
            yield y, y * self._width + left, y * self._width + right

    def _forget(self, left: float, top: float, right: float, bottom: float) -> None:
        left, top = floor(max(left, 0)), floor(max(top, 0))
        right, bottom = ceil(min(right, self._width)), ceil(min(bottom, self._height))
        for _, start, stop in self._spans(left, top, right, bottom):
            self._unknown[start:stop] = b"\1" * (stop - start)
        note_change(self.patches, left, top, right, bottom, False)

    def _forget_all(self) -> None:
        if not self._is_all_unknown:
            self._forget(0, 0, self._width, self._height)
        self._is_all_unknown = True

    def _changed(self, left: int, top: int, right: int, bottom: int) -> None:
        note_change(self.patches, left, top, right, bottom, False)
        self._is_all_unknown = False


class SurfaceContext(RecordingContext):
    """No frame empties its ``calls``, so it keeps only the latest."""

    def __init__(self, on_paint: Callable[[], None]) -> None:
        super().__init__()
        vars(self)["_on_paint"] = on_paint

    def note_run(self, run: list[Entity]) -> None:
        super().note_run(run)
        self._on_paint()

    def _perform(self, name: str, args: tuple[Any, ...]) -> Any:
        if name in _PAINTING:
            self._on_paint()
        if len(self.calls) > _MOST_CALLS:
            del self.calls[: _MOST_CALLS // 2]
        return super()._perform(name, args)


def _rows_of(frame: Frame) -> list[memoryview] | None:
    """A frame's pixels, upright, or None if they take a browser to know."""
    image, x, y, width, height = frame.image, *map(ceil, frame[1:5])
    if (x, y, width, height) != frame[1:5]:
        return None
    if frame.rotated % 2:
        width, height = height, width
    if not (0 <= x < x + width <= image.width and 0 <= y < y + height <= image.height):
        return None
    try:
        part = memoryview(image._part(x, y, x + width, y + height))
    except UsageError:
        return None
    rows = [part[at : at + 4 * width] for at in range(0, len(part), 4 * width)]
    for _ in range(frame.rotated):
        # A quarter turn back: the last column becomes the first row.
        columns = range(len(rows[0]) - 4, -4, -4)
        rows = [memoryview(b"".join([row[at : at + 4] for row in rows])) for at in columns]
    return rows


def _paint_over(over: memoryview, under: bytearray) -> bytes:
    share = over[3] / 255
    rest = under[3] / 255 * (1 - share)
    color = [round((over[at] * share + under[at] * rest) / (share + rest)) for at in range(3)]
    return bytes([*color, round(255 * (share + rest))])


def _erase(over: memoryview, under: bytearray) -> bytes:
    alpha = round(under[3] * (1 - over[3] / 255))
    return bytes([*under[:3], alpha]) if alpha else bytes(4)


_MIXERS = {"normal": _paint_over, "erase": _erase}
