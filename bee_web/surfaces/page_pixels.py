"""A surface's pixels in a browser: a canvas, and a copy of the patches that Python has used."""

from __future__ import annotations

from array import array
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from bee_web.assets.image import PATCH, paste
from bee_web.render.backends.protocol import Painter, Target
from bee_web.render.records import BLEND_MODES
from bee_web.render.uploads import upload_changes
from bee_web.surfaces.patches import Patches, note_change, take_outdated_patches

if TYPE_CHECKING:
    from bee_web.assets import Frame
    from bee_web.assets.image import Box
    from bee_web.host import Host
    from bee_web.surfaces.stamping import Stamp


class PagePixels:
    """Patches are copied in either direction only when the other side needs them.

    A game may keep the context and paint on it at any time. So the bridge itself takes what is
    unsent before each painting, and notes which patches that changed.
    """

    _unsent: ClassVar[set[PagePixels]] = set()
    is_lent = False
    """Whether the game has been given the canvas, and so may use it after the surface has gone."""

    def __init__(self, host: Host, bridge: Any, width: int, height: int) -> None:
        self._host, self._replay = host, host.bridge("replay")
        self._width, self._height = width, height
        self._painters: list[Painter] = []
        self.patches = patches = Patches(width, height)
        self.target = Target(*self._replay.createTarget(width, height, True))
        self._canvas = bridge.watch(self._replay, *self.target, patches.bridge, float(patches))
        # Kept, since looking a method up on the bridge takes as long as calling it.
        self._stamp = self._canvas.stamp

    def __del__(self) -> None:
        if hasattr(self, "_canvas"):
            self._canvas.stopWatching()
            self._replay.releaseTarget(self.target.handle, self.is_lent)

    @cached_property
    def _copy(self) -> memoryview:
        pixels = array("B", [0]) * (4 * self._width * self._height)
        self._canvas.useCopy(self._host.address_of(pixels))
        return memoryview(pixels)

    def get(self, left: int, top: int, right: int, bottom: int) -> memoryview:
        pixels = self._copy
        if count := take_outdated_patches(self.patches, left, top, right, bottom):
            self._canvas.download(count)
        return pixels

    def set(self, x: int, y: int, pixel: bytes) -> None:
        patches, at = self.patches, 4 * (y * self._width + x)
        if patches.outdated[y // PATCH * patches.across + x // PATCH]:
            self.get(x, y, x + 1, y + 1)  # The rest of its patch is sent too.
        self._copy[at : at + 4] = pixel
        note_change(patches, x, y, x + 1, y + 1, False)
        self._unsent.add(self)

    def fill(self, pixel: bytes) -> None:
        self._canvas.fill(f"#{pixel.hex()}")

    def write(self, rgba: memoryview, box: Box) -> None:
        """The box is made of whole patches."""
        paste(self._copy, self._width, rgba, box)
        note_change(self.patches, *box, False)
        self._unsent.add(self)

    def stamp_frame(self, frame: Frame, left: int, top: int, blend: str) -> None:
        if frame.image._can_change:
            upload_changes()
        source = (frame.image.handle, *frame[1:5], frame.rotated)
        self._stamp(BLEND_MODES.index(blend), left, top, *source)

    def stamp_entity(self, stamp: Stamp, *, pixel_art: bool) -> None:
        self._canvas.enter()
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
