"""The part of a layer that is in view, kept as one picture and painted a chunk at a time.

Drawn in a single call, it can have no seams at any zoom, rotation or pixel ratio, and its
memory follows the size of the view, not of the map.
"""

from __future__ import annotations

from functools import partial
from math import floor, hypot, isclose
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from bee_web.tilemap.buffer import CHUNK, Buffer, Chunk, Region, is_far
from bee_web.tilemap.shapes import intersection

if TYPE_CHECKING:
    from bee_web.geometry import Edges
    from bee_web.host import Host
    from bee_web.render.view.camera import Camera
    from bee_web.tilemap.cells import Cells
    from bee_web.tilemap.grid import Grid
    from bee_web.tilemap.palette import Palette

__all__ = ["Window", "Windows", "region_over"]

_MAX_CHUNKS = 32
"""Along each side of the buffer. 4096 pixels is the most that every browser allows."""
_MAX_STEP = 256
_CELLS_PER_FRAME, _FAR_CHUNKS_PER_FRAME = 1024, 4
"""How fast a layer sharpens after a zoom. Counts and not times, so that every run is alike."""
_NOWHERE = Region(range(0), range(0), 1)


def region_over(area: Edges, step: int = 1) -> Region:
    """The chunks that an area of the layer touches."""
    (left, top, right, bottom), size = area, CHUNK * step
    columns = range(floor(left / size), floor(right / size) + 1)
    return Region(columns, range(floor(top / size), floor(bottom / size) + 1), step)


class Window:
    """Decides which of a layer's chunks are kept, and when each is painted."""

    def __init__(self, host: Host, grid: Grid, cells: Cells, palette: Palette) -> None:
        self._grid = grid
        self._new_buffer = partial(Buffer, host, grid, cells, palette)
        self._buffer: Buffer | None = None
        self._scale = 0.0
        self._view = _NOWHERE
        """What was last drawn, in which every chunk has a picture of some kind."""
        self._is_complete = False
        """Whether all of the view is painted, so that most frames check nothing."""
        self.painted: dict[Chunk, set[int]] = {}
        """The animated gids in each chunk that is up to date."""
        self._rough: set[Chunk] = set()
        """Chunks that show a scaled or sketched picture until their turn comes."""

    def release(self) -> None:
        if self._buffer is not None:
            self._buffer.release()
        self._buffer, self._view = None, _NOWHERE
        self.painted, self._rough = {}, set()

    def forget_area(self, area: Edges) -> None:
        if self._buffer is not None:
            held = self._buffer.region
            if shared := intersection(area, held.edges):
                for chunk in region_over(shared, held.step).chunks():
                    self.painted.pop(chunk, None)
                    self._rough.discard(chunk)
                self._is_complete = False

    def forget_gids(self, gids: set[int]) -> None:
        self.painted = {key: held for key, held in self.painted.items() if held.isdisjoint(gids)}
        self._is_complete = False

    def draw(self, ctx: Any, area: Edges, scale: float, alpha: float, *, smooth: bool) -> None:
        """Draw ``area``, at ``scale`` device pixels to a pixel, with ``alpha`` on each tile."""
        left, top, right, bottom = area
        step, least_step = 1, max(right - left, bottom - top) / (CHUNK * (_MAX_CHUNKS - 3))
        while (2 * step * scale <= 1 and step < _MAX_STEP) or step < least_step:
            step *= 2
        if step > _MAX_STEP:
            return
        if self._buffer is None or (self._buffer.alpha, self._buffer.smooth) != (alpha, smooth):
            self.release()
            self._buffer, self._scale = self._new_buffer(alpha, smooth), scale
        # Smoothing reads one pixel further.
        view = region_over((left - step, top - step, right + step, bottom + step), step)
        if view != self._view or not self._is_complete:
            self._cover(self._buffer, view, zoomed=not isclose(scale, self._scale))
            self._paint(self._buffer, view)
        self._view, self._scale = view, scale
        if not self._buffer.draw(ctx):
            self.release()
            self.draw(ctx, area, scale, alpha, smooth=smooth)

    def _cover(self, buffer: Buffer, view: Region, *, zoomed: bool) -> None:
        """Move or renew the buffer until it holds the view."""
        old, last = buffer.region, self._view
        if view.step != old.step:
            self.painted, self._rough = {}, set()
        hurried = zoomed and len(self._blank(view)) > self._chunks_per_frame(view.step)
        fits = len(view.columns) <= len(old.columns) and len(view.rows) <= len(old.rows)
        if fits and view.step == old.step and not hurried:
            region = Region(
                _slide(old.columns, view.columns), _slide(old.rows, view.rows), old.step
            )
            if region != old:
                buffer.slide(region)
                self._keep_within(region)
            return
        # The view covers one chunk more or less as it moves.
        columns, rows = (range(span.start, span.stop + 1) for span in view[:2])
        buffer.renew(Region(columns, rows, view.step), last.edges)
        self._keep_within(last)
        self._keep_within(view)
        if hurried:
            buffer.sketch(last.edges)
            self._rough.update(self._blank(view))

    def _paint(self, buffer: Buffer, view: Region) -> None:
        """Paint what shows nothing, and a few rough chunks. Those at the edges are roughest."""
        x, y = ((span.start + span.stop - 1) / 2 for span in view[:2])
        rough = sorted(
            filter(view.holds, self._rough), key=lambda c: (-hypot(c[0] - x, c[1] - y), c)
        )
        turn = self._chunks_per_frame(view.step)
        if view.step == 1 and (strip := _mostly_filled_by(self._blank(view))):
            self.painted |= buffer.paint_whole(strip)
        for chunk in self._blank(view) + rough[:turn]:
            self.painted[chunk] = buffer.paint(chunk)
            self._rough.discard(chunk)
        self._is_complete = len(rough) <= turn

    def _blank(self, view: Region) -> list[Chunk]:
        return [c for c in view.chunks() if c not in self.painted and c not in self._rough]

    def _keep_within(self, region: Region) -> None:
        self.painted = {chunk: held for chunk, held in self.painted.items() if region.holds(chunk)}
        self._rough = set(filter(region.holds, self._rough))

    def _chunks_per_frame(self, step: int) -> int:
        if is_far(self._grid, 1 / step):
            return _FAR_CHUNKS_PER_FRAME
        cells = (CHUNK * step) ** 2 / (self._grid.step_width * self._grid.line_height)
        return max(int(_CELLS_PER_FRAME / cells), 1)


class Windows:
    """A layer's window for each camera that has drawn it."""

    def __init__(self, host: Host, grid: Grid, cells: Cells, palette: Palette) -> None:
        self._new_window = partial(Window, host, grid, cells, palette)
        self._windows: WeakKeyDictionary[Camera, Window] = WeakKeyDictionary()

    def of(self, camera: Camera) -> Window:
        return self._windows.get(camera) or self._windows.setdefault(camera, self._new_window())

    def draw_once(self, ctx: Any, area: Edges, scale: float, alpha: float) -> None:
        """Draw for no camera, and keep nothing."""
        window = self._new_window()
        try:
            window.draw(ctx, area, scale, alpha, smooth=ctx.imageSmoothingEnabled)
        finally:
            window.release()

    def release(self) -> None:
        for window in self._windows.values():
            window.release()

    def forget_area(self, area: Edges) -> None:
        for window in self._windows.values():
            window.forget_area(area)

    def forget_gids(self, gids: set[int]) -> None:
        for window in self._windows.values():
            window.forget_gids(gids)


def _mostly_filled_by(chunks: list[Chunk]) -> Region | None:
    """The rectangle around some chunks, if they fill half of it. One long run then paints it all.

    They do after a jump or a scroll, and when tiles all over the view change or animate.
    """
    if not chunks:
        return None
    columns, rows = (range(min(each), max(each) + 1) for each in zip(*chunks, strict=True))
    return Region(columns, rows, 1) if len(columns) * len(rows) <= 2 * len(chunks) else None


def _slide(window: range, wanted: range) -> range:
    """``window`` moved to hold ``wanted``, with its spare room ahead."""
    if wanted.start < window.start:
        return range(wanted.stop - len(window), wanted.stop)
    if wanted.stop > window.stop:
        return range(wanted.start, wanted.start + len(window))
    return window
