"""The stamps of one layer: what the bridge needs in order to draw each of its gids."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.geometry.matrix import bounds
from bee_web.tilemap.images import frame_of
from bee_web.tilemap.shapes import union
from bee_web.tilemap.stamps import cell_matrix, frame_at

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry import Edges
    from bee_web.tilemap.model import MapData, Picture, Rgba, TileType

__all__ = ["Palette"]


class Palette:
    """A stamp is 11 numbers: an image's handle, a source rectangle and a matrix."""

    def __init__(self, level: MapData, tint: Rgba, gids: Iterable[int]) -> None:
        self._level = level
        self._tint = tint
        self._stamps: dict[int, tuple[array[float], float, float]] = {}
        self._shown: dict[int, Picture] = {}
        self._time = 0.0
        self.animated: dict[int, TileType] = {}
        self.reach: Edges = (0, 0, level.grid.tile_width, level.grid.tile_height)
        """The box around all of its tiles, measured from the corner of a cell's box."""
        for gid in gids:
            self.learn(gid)

    def learn(self, gid: int) -> None:
        if gid in self._stamps:
            return
        tile = self._level.tilesets.tile(gid)
        if tile.animation:
            self.animated[gid] = tile
        picture = tile.picture
        box = bounds(cell_matrix(self._level, gid, picture), 0, 0, picture.width, picture.height)
        self.reach = union([self.reach, box])
        self._show(gid, frame_at(tile, self._time))

    def advance(self, time: float) -> set[int]:
        """Move the animations on to ``time``, and return the gids that now look different."""
        self._time = time
        changed = set()
        for gid, tile in self.animated.items():
            if (picture := frame_at(tile, time)) != self._shown[gid]:
                self._show(gid, picture)
                changed.add(gid)
        return changed

    def stamp(
        self, tiles: Iterable[tuple[float, float, int]], left: float, top: float
    ) -> array[float]:
        """The stamps for ``(x, y, gid)`` tiles, measured from ``left`` and ``top``."""
        values, stamps = array("d"), self._stamps
        for x, y, gid in tiles:
            fixed, dx, dy = stamps[gid]
            values += fixed
            values.append(x + dx - left)
            values.append(y + dy - top)
        return values

    def _show(self, gid: int, picture: Picture) -> None:
        frame = frame_of(picture, self._tint)
        *linear, x, y = cell_matrix(self._level, gid, picture)
        self._stamps[gid] = (array("d", (frame.image.handle, *frame[1:5], *linear)), x, y)
        self._shown[gid] = picture
