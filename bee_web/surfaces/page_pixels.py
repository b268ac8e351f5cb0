"""A surface's pixels in a browser: a canvas, and a copy of the rows that Python has used."""

from __future__ import annotations

from array import array
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from bee_web.render.backends.protocol import Painter, Target
from bee_web.render.records import BLEND_MODES
from bee_web.render.uploads import upload_changes

if TYPE_CHECKING:
    from bee_web.assets import Frame
    from bee_web.host import Host
    from bee_web.surfaces.stamping import Stamp

# The numbers that ``bridges/surfaces.js`` shares. A game may keep the context and paint on it at
# any time, so the bridge itself takes the unsent rows first, and counts each time it paints.
ADDRESS, FIRST_UNSENT, END_UNSENT, PAINTS = range(4)


class PagePixels:
    """Rows are copied in either direction only when the other side needs them."""

    _unsent: ClassVar[set[PagePixels]] = set()

    def __init__(self, host: Host, bridge: Any, width: int, height: int) -> None:
        self._host, self._replay = host, host.bridge("replay")
        self._row_size, self._height = 4 * width, height
        self._shared = array("I", [0, height, 0, 0])
        self._writes = self._paints_seen = 0
        self._painters: list[Painter] = []
        self._outdated = bytearray(height)
        """For each row, whether the canvas was painted since it was copied."""
        self.target = Target(*self._replay.createTarget(width, height, True))
        self._canvas = bridge.watch(self._replay, *self.target, host.address_of(self._shared))

    def __del__(self) -> None:
        if hasattr(self, "_canvas"):
            self._canvas.stopWatching()
            self._replay.releaseTarget(self.target.handle)

    @cached_property
    def _copy(self) -> memoryview:
        pixels = array("B", [0]) * (self._row_size * self._height)
        self._shared[ADDRESS] = self._host.address_of(pixels)
        return memoryview(pixels)

    @property
    def version(self) -> int:
        return self._writes + self._shared[PAINTS]

    def get(self, start: int, stop: int) -> memoryview:
        pixels = self._copy
        if self._paints_seen != self._shared[PAINTS]:
            self._mark_rows(outdated=True)
        end = (stop - 1) // self._row_size + 1
        first = self._outdated.find(1, start // self._row_size, end)
        if first >= 0:
            self._canvas.download(first, end)
            self._outdated[first:end] = bytes(end - first)
        return pixels[start:stop]

    def set(self, at: int, pixel: bytes) -> None:
        row, shared = at // self._row_size, self._shared
        first, end = min(shared[FIRST_UNSENT], row), max(shared[END_UNSENT], row + 1)
        if first != shared[FIRST_UNSENT] or end != shared[END_UNSENT]:
            # All the rows between are sent too, so they must be up to date.
            self.get(first * self._row_size, end * self._row_size)
            self._await_upload(first, end)
        self._copy[at : at + 4] = pixel
        self._writes += 1

    def fill(self, pixel: bytes) -> None:
        self._shared[FIRST_UNSENT], self._shared[END_UNSENT] = self._height, 0
        self._canvas.fill(f"#{pixel.hex()}")

    def write(self, rgba: memoryview) -> None:
        self._copy[:] = rgba
        self._writes += 1
        self._mark_rows(outdated=False)
        self._await_upload(0, self._height)

    def stamp_frame(self, frame: Frame, left: int, top: int, blend: str) -> None:
        upload_changes()
        source = (frame.image.handle, *frame[1:5], frame.rotated)
        self._canvas.stamp(BLEND_MODES.index(blend), left, top, *source)

    def stamp_entity(self, stamp: Stamp, *, pixel_art: bool) -> None:
        self._canvas.enter(0)
        try:
            stamp.draw(self._host, self.target.context, self._painters, pixel_art=pixel_art)
        finally:
            self.target.context.restore()

    def upload(self) -> None:
        if self in self._unsent:
            self._unsent.remove(self)
            self._canvas.upload()

    @classmethod
    def upload_all(cls) -> None:
        for pixels in tuple(cls._unsent):
            pixels.upload()

    def _await_upload(self, first: int, end: int) -> None:
        self._shared[FIRST_UNSENT], self._shared[END_UNSENT] = first, end
        self._unsent.add(self)

    def _mark_rows(self, *, outdated: bool) -> None:
        self._outdated[:] = bytes([outdated]) * self._height
        self._paints_seen = self._shared[PAINTS]
