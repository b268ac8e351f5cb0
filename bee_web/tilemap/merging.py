"""A layer's solid tiles as few pieces for Box2D, kept up to date a row at a time."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from bee_web.tilemap.shapes import joined

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry import Edges

__all__ = ["Changes", "Corners", "MergedRows"]

Corners = tuple[tuple[float, float], ...]
_Span = tuple[float, float]


class Changes(NamedTuple):
    """Pieces that have gone and come. A rectangle is x, y, width and height."""

    removed: list[Edges | Corners]
    rectangles: list[Edges]
    polygons: list[Corners]


class MergedRows:
    """Boxes are joined into runs along each row, and equal runs are stacked: floors have no seams.

    A change to a row looks again only at the runs with the same ends as those that changed.
    """

    def __init__(self) -> None:
        self._rows: dict[int, tuple[set[Edges], set[Corners]]] = {}
        self._runs: dict[_Span, Counter[Edges]] = {}
        self._stacks: dict[_Span, set[Edges]] = {}

    def replace(self, rows: Iterable[tuple[int, list[Edges], list[Corners]]]) -> Changes:
        """Give some rows other boxes and polygons."""
        changes = Changes([], [], [])
        spans: dict[_Span, None] = {}
        for row, boxes, outlines in rows:
            old_runs, old_polygons = self._rows.pop(row, (set(), set()))
            runs, polygons = set(joined(boxes)), set(outlines)
            if runs or polygons:
                self._rows[row] = runs, polygons
            changes.removed.extend(sorted(old_polygons - polygons))
            changes.polygons.extend(sorted(polygons - old_polygons))
            for run in sorted(runs ^ old_runs):
                spans[span := run[1::2]] = None
                self._runs.setdefault(span, Counter())[run] += 1 if run in runs else -1
        for span in spans:
            self._restack(span, changes)
        return changes

    def _restack(self, span: _Span, changes: Changes) -> None:
        old, runs = self._stacks.pop(span, set()), +self._runs.pop(span)
        new = {(x, y, right - x, bottom - y) for x, y, right, bottom in joined(runs)}
        if new:
            self._runs[span], self._stacks[span] = runs, new
        changes.removed.extend(sorted(old - new))
        changes.rectangles.extend(sorted(new - old))
