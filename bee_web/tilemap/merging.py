"""A layer's solid tiles as few pieces for Box2D, kept up to date at the cost of each edit."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from math import inf
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from bee_web.tilemap.shapes import joined, united

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry import Edges
    from bee_web.tilemap.shapes import Span

__all__ = ["Changes", "Corners", "MergedTiles", "Strip"]

Corners = tuple[tuple[float, float], ...]
Strip = tuple[int, int]
"""One row of one block: the block's column, and the row of the map."""


class Changes(NamedTuple):
    """Pieces that have gone and come. A rectangle is x, y, width and height."""

    removed: list[Edges | Corners]
    rectangles: list[Edges]
    polygons: list[Corners]


class _Lane:
    """Spans of one line, and the runs that they form where they touch. Both are kept sorted."""

    __slots__ = ("_longest", "_runs", "spans")

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self._runs: list[Span] = []
        self._longest = 0.0

    def change(self, gone: list[Span], come: list[Span]) -> tuple[Iterable[Span], Iterable[Span]]:
        """Take out and put in spans. Returns the runs that have gone, and those that have come."""
        self._longest = max([self._longest, *(end - start for start, end in come)])
        if not self.spans:
            self.spans, self._runs = sorted(come), united(come)
            return (), self._runs
        for span in gone:
            del self.spans[bisect_left(self.spans, span)]
        for span in come:
            insort(self.spans, span)
        tally: Counter[Span] = Counter()
        for low, high in united(gone + come):
            self._rejoin(low, high, tally)
        return -tally, +tally

    def _rejoin(self, low: float, high: float, tally: Counter[Span]) -> None:
        """Work out the runs between two points again. Beyond those, the old runs still hold."""
        spans, runs = self.spans, self._runs
        first, last = bisect_left(runs, low, key=itemgetter(1)), bisect_right(runs, (high, inf))
        old = runs[first:last]
        # The extra pixel covers rounding.
        earliest = bisect_left(spans, low - self._longest - 1, key=itemgetter(0))
        kept = [
            each for each in spans[earliest : bisect_right(spans, (high, inf))] if each[1] >= low
        ]
        kept += [(start, low) for start, _ in old if start < low]
        kept += [(high, end) for _, end in old if end > high]
        new = runs[first:last] = united(kept)
        tally.subtract(old)
        tally.update(new)


class _Joiner:
    """Joins boxes along x as they come and go, and gives the result with x and y swapped."""

    def __init__(self) -> None:
        self._lanes: dict[Span, _Lane] = {}

    def change(self, gone: list[Edges], come: list[Edges]) -> tuple[list[Edges], list[Edges]]:
        by_lane: dict[Span, tuple[list[Span], list[Span]]] = {}
        for which, boxes in enumerate((gone, come)):
            for left, top, right, bottom in boxes:
                by_lane.setdefault((top, bottom), ([], []))[which].append((left, right))
        result: tuple[list[Edges], list[Edges]] = [], []
        for (top, bottom), spans in by_lane.items():
            lane = self._lanes.pop((top, bottom), None) or _Lane()
            for boxes, runs in zip(result, lane.change(*spans), strict=True):
                boxes += [(top, left, bottom, right) for left, right in runs]
            if lane.spans:
                self._lanes[top, bottom] = lane
        return result


class MergedTiles:
    """Joins boxes into runs along each row and stacks equal runs, so floors have no seams."""

    def __init__(self) -> None:
        self._strips: dict[Strip, tuple[list[Edges], list[Corners]]] = {}
        self._across, self._down = _Joiner(), _Joiner()

    def replace(self, strips: Iterable[tuple[Strip, list[Edges], list[Corners]]]) -> Changes:
        """Give some strips other boxes and polygons."""
        changes = Changes([], [], [])
        gone: list[Edges] = []
        come: list[Edges] = []
        for strip, boxes, polygons in strips:
            old_runs, old_polygons = self._strips.pop(strip, ([], []))
            runs = [(left, top, right, bottom) for top, left, bottom, right in joined(boxes)]
            if runs or polygons:
                self._strips[strip] = runs, polygons
            if runs != old_runs:
                gone += old_runs
                come += runs
            if polygons != old_polygons:
                changes.removed.extend(sorted({*old_polygons} - {*polygons}))
                changes.polygons.extend(sorted({*polygons} - {*old_polygons}))
        gone, come = self._down.change(*self._across.change(gone, come))
        changes.removed.extend(_rectangles(gone))
        changes.rectangles.extend(_rectangles(come))
        return changes


def _rectangles(boxes: list[Edges]) -> list[Edges]:
    return [(left, top, right - left, bottom - top) for left, top, right, bottom in boxes]
