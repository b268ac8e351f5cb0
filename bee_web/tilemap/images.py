"""A map's images, with its tints and transparent colours applied."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from bee_web.assets import Assets, Frame, Image, current_assets
from bee_web.host import ImageInfo
from bee_web.tilemap.model import WHITE

if TYPE_CHECKING:
    from bee_web.tilemap.model import Picture, Rgba

__all__ = ["frame_of"]

_recolored: WeakKeyDictionary[Assets, dict[tuple[Image, int, int], Image]] = WeakKeyDictionary()


def frame_of(picture: Picture, tint: Rgba) -> Frame:
    assets = current_assets()
    image = assets.image(picture.file)
    if (picture.key or tint != WHITE) and (bridge := assets.host.bridge("tiles")) is not None:
        tint_code = int.from_bytes(bytes(tint))
        key_code = int.from_bytes(bytes(picture.key[:3])) if picture.key else -1
        made, recipe = _recolored.setdefault(assets, {}), (image, tint_code, key_code)
        if recipe not in made:
            handle = bridge.recolor(image.handle, float(tint_code), key_code)
            made[recipe] = Image(
                image.name, ImageInfo(handle, image.width, image.height), assets.host
            )
        image = made[recipe]
    _, x, y, width, height, _ = picture
    return Frame(image, x, y, width, height, width, height)
