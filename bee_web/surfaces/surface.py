"""An image that can be drawn on."""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from bee_web.assets import Frame, Image, current_assets
from bee_web.assets.image import without_color
from bee_web.assets.library import as_frame
from bee_web.errors import UsageError, choice, number, suggests_keywords, within
from bee_web.host import ImageInfo, current_host
from bee_web.render.color_channels import channels
from bee_web.render.records import BLEND_MODES
from bee_web.render.uploads import uploaders
from bee_web.scene.entity import Entity
from bee_web.scene.mixins.bounds import local_box
from bee_web.store.columns import store
from bee_web.surfaces.page_pixels import PagePixels
from bee_web.surfaces.patches import list_changed_patches, read_version
from bee_web.surfaces.stamping import Stamp, plain_frame

if TYPE_CHECKING:
    from bee_web.assets.image import Box
    from bee_web.render.backends.protocol import Target
    from bee_web.render.color import Color
    from bee_web.surfaces.headless_pixels import HeadlessPixels

MAX_SIDE = 16384
MAX_PIXELS = 4096 * 4096
"""Safari on iOS draws nothing on a larger canvas."""
_SCRATCH_STEP = 32
"""A scratch surface's sides are rounded up to this, so that the next stamp can use it too."""


class Surface(Image):
    """An image that can be changed, and goes wherever one does. It starts transparent."""

    __slots__ = ("__weakref__", "_scratch", "_store")

    _can_change = True

    def __init__(self, width: int, height: int) -> None:
        width, height = _side(width, "width"), _side(height, "height")
        if width * height > MAX_PIXELS:
            raise ValueError(f"A Surface holds at most 4096x4096 pixels, not {width}x{height}.")
        host = current_host()
        self._scratch: Surface | None = None
        self._store: PagePixels | HeadlessPixels
        if (bridge := host.bridge("surfaces")) is None:
            from bee_web.surfaces import headless_pixels

            self._store = headless_pixels.HeadlessPixels(host, width, height)
        else:
            self._store = PagePixels(host, bridge, width, height)
        super().__init__("surface", ImageInfo(self._target.handle, width, height), host)

    def __repr__(self) -> str:
        return f"<Surface {self.width}x{self.height}>"

    def __copy__(self) -> Surface:
        copy = Surface(self.width, self.height)
        copy.stamp(self)
        return copy

    def __deepcopy__(self, _: object) -> Surface:
        return self.__copy__()

    @property
    def context(self) -> Any:
        """A Canvas 2D context that paints on it; headless, one that records."""
        self._store.is_lent = True
        return self._target.context

    @property
    def source(self) -> Any:
        """What to pass to ``ctx.drawImage`` in a ``draw`` hook."""
        self._store.is_lent = True
        self._store.upload()
        return super().source

    def fill(self, color: Color) -> None:
        """Give every pixel one colour. ``"transparent"`` clears it."""
        self._store.fill(bytes(channels(color, "color")))

    def set_pixel(self, x: float, y: float, color: Color) -> None:
        """Replace the pixel that a point lies in, its alpha too."""
        self._store.set(*self._pixel_at(x, y), bytes(channels(color, "color")))

    def write(self, rgba_bytes: Any) -> None:
        """Replace every pixel, from bytes in the order that ``read`` gives. Any buffer will do."""
        try:
            given = memoryview(rgba_bytes)
        except TypeError:
            kind = type(rgba_bytes).__name__
            raise TypeError(f"write needs bytes or a bytearray, not a {kind}.") from None
        if given.nbytes != (wanted := 4 * self.width * self.height):
            raise ValueError(
                f"{self!r} needs {wanted:,} bytes, four for each pixel, not {given.nbytes:,}."
            )
        rgba = (given if given.c_contiguous else memoryview(bytes(given))).cast("B")
        self._store.write(rgba, (0, 0, self.width, self.height))

    @suggests_keywords
    def stamp(
        self,
        what: str | Image | Frame | Entity,
        x: float = 0,
        y: float = 0,
        *,
        blend: str = "normal",
    ) -> None:
        """Draw an image with its top left at a pixel, or an entity with its position there.

        An entity is drawn with its children, turned and scaled as it is within its parent.
        ``blend="erase"`` cuts a hole of its shape.
        """
        x, y = number(x, "x"), number(y, "y")
        blend = choice(blend, "blend mode", BLEND_MODES)
        if isinstance(what, Entity):
            self._stamp_entity(what, x, y, blend)
        else:
            frame = as_frame(what)
            left, top = floor(x + frame.offset_x + 0.5), floor(y + frame.offset_y + 0.5)
            self._store.stamp_frame(frame, left, top, blend)

    def _stamp_entity(self, entity: Entity, x: float, y: float, blend: str) -> None:
        if entity.destroyed:
            raise UsageError(f"{entity!r} cannot be stamped. Stamp it before destroying it.")
        if (frame := plain_frame(entity)) is not None:
            left, top, _, _ = local_box(entity)
            if not ((x + left) % 1 or (y + top) % 1):
                own_blend = BLEND_MODES[store.blend[entity._store_id]]
                self.stamp(
                    frame, x + left, y + top, blend=own_blend if blend == "normal" else blend
                )
                return
        stamp = Stamp(entity, x, y)
        if blend == "normal":
            self._store.stamp_entity(stamp, pixel_art=current_assets()._are_pixel_art)
            return
        # Its parts are mixed with each other first, and then with the surface as one.
        left, top, right, bottom = stamp.edges()
        left, top = floor(max(left - 1, 0)), floor(max(top - 1, 0))
        right, bottom = ceil(min(right + 1, self.width)), ceil(min(bottom + 1, self.height))
        if left < right and top < bottom:
            whole = self._take_scratch(right - left, bottom - top)
            whole.stamp(entity, x - left, y - top)
            self.stamp(whole.region((0, 0, right - left, bottom - top)), left, top, blend=blend)
            self._scratch = whole

    def _take_scratch(self, width: int, height: int) -> Surface:
        """An empty surface of at least this size, which no stamp in a ``draw`` hook can reuse."""
        width = min(ceil(width / _SCRATCH_STEP) * _SCRATCH_STEP, self.width)
        height = min(ceil(height / _SCRATCH_STEP) * _SCRATCH_STEP, self.height)
        scratch, self._scratch = self._scratch, None
        if scratch is None or (scratch.width, scratch.height) != (width, height):
            return Surface(width, height)
        scratch.fill("transparent")
        return scratch

    @property
    def _target(self) -> Target:
        return self._store.target

    @property
    def _version(self) -> float:  # type: ignore[override]
        return read_version(self._store.patches)

    def _changes_since(self, version: float) -> list[Box]:
        patches = self._store.patches
        return patches.listed(list_changed_patches(patches, version))

    def _rgba(self, left: int, top: int, right: int, bottom: int) -> memoryview:
        return self._store.get(left, top, right, bottom)

    def _keyed(self, key: bytes) -> Image:
        if (key,) not in self._copies:
            self._copies[key,] = KeyedSurface(self, key)
        return self._copies[key,]


class KeyedSurface(Surface):
    """Follows another surface, with one colour made transparent."""

    __slots__ = ("_key", "_original", "_version_copied")

    def __init__(self, original: Surface, key: bytes) -> None:
        super().__init__(original.width, original.height)
        self._original, self._key, self._version_copied = original, key, 0.0
        if isinstance(self._store, PagePixels):
            _keyed_surfaces.add(self)

    def _catch_up(self) -> None:
        original = self._original
        if self._version_copied != original._version:
            for box in original._changes_since(self._version_copied):
                self._store.write(memoryview(without_color(original._part(*box), self._key)), box)
            self._version_copied = original._version

    @property
    def _version(self) -> float:  # type: ignore[override]
        return self._original._version

    def _changes_since(self, version: float) -> list[Box]:
        return self._original._changes_since(version)

    def _rgba(self, left: int, top: int, right: int, bottom: int) -> memoryview:
        self._catch_up()
        return super()._rgba(left, top, right, bottom)


_keyed_surfaces: WeakSet[KeyedSurface] = WeakSet()


def _upload() -> None:
    for surface in _keyed_surfaces or ():
        surface._catch_up()
    PagePixels.upload_all()


uploaders.append(_upload)


def _side(value: float, name: str) -> int:
    if within(value, f"A Surface's {name}", 1, MAX_SIDE) % 1:
        raise ValueError(f"A Surface's {name} is a whole number of pixels, not {value!r}.")
    return int(value)
