"""The stamps of one layer: what it takes to draw each of its gids."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from itertools import accumulate, product
from math import inf
from typing import TYPE_CHECKING, Any

from bee_web.assets.documents import number
from bee_web.geometry.matrix import bounds
from bee_web.kernels import Table
from bee_web.store.pieces import union
from bee_web.tilemap.images import frame_of
from bee_web.tilemap.stamps import cell_matrix

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.assets import Image
    from bee_web.geometry import Edges
    from bee_web.tilemap.model import MapData, Picture, Rgba

__all__ = ["STAMP_LENGTH", "Palette", "Stamps"]

STAMP_LENGTH = 11
"""A stamp is an image's handle, a source rectangle and a matrix."""
_FINEST_FOOT = 2**-16
"""Sums of its multiples are exact, so a line has the same y however it is added up."""
_SAMPLES = tuple(product((0.0, 0.5, 1.0), repeat=2))


class Stamps(Table):
    """A row for each gid, in the order of learning."""

    def __init__(self) -> None:
        super().__init__(16)
        self.values = self.floats(STAMP_LENGTH)
        self.sorted_gids, self.sorted_rows = self.floats(), self.ints()
        """For a kernel to find a gid's row by bisection."""
        self.foot = self.floats()
        """In a y-sorted layer, how far below the top of its cell the tile stands."""
        self.count = array("i", [0])

    def add(self, gid: int) -> int:
        row = self.count[0]
        self.reserve(row + 1)
        at = bisect_left(self.sorted_gids, gid, hi=row)
        column: Any
        for column, value in ((self.sorted_gids, gid), (self.sorted_rows, row)):
            column[at + 1 : row + 1] = column[at:row]
            column[at] = value
        self.count[0] += 1
        return row


class Palette:
    """Keeps the stamps up to date as tiles are animated."""

    def __init__(self, level: MapData, tint: Rgba, gids: Iterable[int]) -> None:
        self._level = level
        self._tint = tint
        self.stamps = Stamps()
        self.rows: dict[int, int] = {}
        self.gids: list[int] = []
        """The row of ``stamps`` for each gid, and the gid of each row."""
        self._shown: dict[int, Picture] = {}
        self._known_feet = self._known_alphas = 0
        self._is_translucent = False
        self.above_foot = self.below_foot = 0.0
        """No tile reaches further than these from the line on which it stands."""
        self._surfaces: dict[Image, float] = {}
        """The images that can change, each with the version that was last drawn."""
        self._now = 0
        self._next_change = inf
        self.animated: dict[int, tuple[tuple[Picture, ...], list[int]]] = {}
        """Each animated gid's pictures, and the millisecond at which each ends."""
        self.reach: Edges = (0, 0, level.grid.tile_width, level.grid.tile_height)
        """The box around all of its tiles, measured from the corner of a cell's box."""
        for gid in gids:
            self.learn(gid)

    def learn(self, gid: int) -> None:
        if gid in self.rows:
            return
        tile = self._level.tilesets.tile(gid)
        picture = tile.picture
        box = bounds(cell_matrix(self._level, gid, picture), 0, 0, picture.width, picture.height)
        self.reach = union([self.reach, box])
        self.rows[gid] = self.stamps.add(gid)
        self.gids.append(gid)
        self._show(gid, picture)
        if any(seconds for _, seconds in tile.animation):
            pictures, durations = zip(*tile.frames(), strict=True)
            self.animated[gid] = (pictures, [round(end * 1000) for end in accumulate(durations)])
            self._animate(gid)

    def learn_feet(self) -> None:
        """A tile stands on the bottom of a square cell, or on the middle of any other.

        Only a y-sorted layer asks, since to another a ``sort_offset`` may mean anything.
        """
        level = self._level
        depth = level.grid.tile_height * (1 if level.orientation == "orthogonal" else 0.5)
        for row in range(self._known_feet, len(self.gids)):
            foot = depth + number(level.tilesets.tile(self.gids[row]).properties, "sort_offset", 0)
            self.stamps.foot[row] = round(foot / _FINEST_FOOT) * _FINEST_FOOT
        self._known_feet, feet = len(self.gids), self.stamps.foot[: len(self.gids)]
        self.above_foot = max(feet, default=0) - self.reach[1]
        self.below_foot = self.reach[3] - min(feet, default=0)

    def has_translucent_tiles(self) -> bool:
        """Judged by a few pixels of each. One or two may be the soft edge of an opaque shape."""
        for gid in self.gids[self._known_alphas :]:
            image, left, top, width, height, *_ = frame_of(self._shown[gid], self._tint)
            points = ((left + (width - 1) * u, top + (height - 1) * v) for u, v in _SAMPLES)
            self._is_translucent |= sum(0 < image.get_pixel(*at)[3] < 255 for at in points) > 2
        self._known_alphas = len(self.gids)
        return self._is_translucent

    def advance(self, time: float) -> set[int]:
        """Move the animations on to ``time``, and return the gids that now look different."""
        # In whole milliseconds, so that a sum of sixtieths changes frame on time.
        self._now = round(time * 1000)
        if self._now < self._next_change:
            return set()
        self._next_change = inf
        return {gid for gid in self.animated if self._animate(gid)}

    def has_new_pixels(self) -> bool:
        """Whether one of its sheets is a ``Surface`` that has changed since the last call."""
        if not self._surfaces:
            return False
        seen, self._surfaces = self._surfaces, {each: each._version for each in self._surfaces}
        return seen != self._surfaces

    def _animate(self, gid: int) -> bool:
        pictures, ends = self.animated[gid]
        phase = self._now % ends[-1]
        frame = bisect_right(ends, phase)
        self._next_change = min(self._next_change, self._now + ends[frame] - phase)
        if changed := pictures[frame] != self._shown[gid]:
            self._show(gid, pictures[frame])
        return changed

    def _show(self, gid: int, picture: Picture) -> None:
        frame = frame_of(picture, self._tint)
        stamp = (frame.image.handle, *frame[1:5], *cell_matrix(self._level, gid, picture))
        at = self.rows[gid] * STAMP_LENGTH
        self.stamps.values[at : at + STAMP_LENGTH] = array("d", stamp)
        self._shown[gid] = picture
        if hasattr(frame.image, "stamp"):
            self._surfaces.setdefault(frame.image, frame.image._version)
