"""Collision shapes as boxes and polygons, for the platform solver and for Box2D."""

from __future__ import annotations

from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.geometry.matrix import IDENTITY, apply, bounds, invert, linear, multiply
from bee_web.scene.colliders import convex_parts
from bee_web.store.pieces import Piece, around

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.geometry import Edges, Matrix
    from bee_web.tilemap.grid import Point
    from bee_web.tilemap.model import MapObject

__all__ = [
    "Outline",
    "SolidBox",
    "Span",
    "as_pieces",
    "intersection",
    "joined",
    "merge",
    "outline_of",
    "pieces_of",
    "polygons_of",
    "to_local_area",
    "to_world_boxes",
    "united",
]

Polygon = list[tuple[float, float]]
Span = tuple[float, float]
"""The two ends of a stretch of one axis."""
SolidBox = tuple[float, float, float, float, bool]
"""Left, top, right, bottom, and whether it is one-way."""

_SLICE = 2.0
"""Pixels: how closely boxes follow a slanted or curved edge."""
_MOST_SLICES = 256
_LINE_WIDTH = 1.0


class Outline(NamedTuple):
    """One shape twice: exactly, as ``rectangles`` and ``polygons``, and as ``boxes`` alone."""

    rectangles: list[Edges]
    polygons: list[Polygon]
    boxes: list[Edges]


def intersection(one: Edges | None, other: Edges) -> Edges | None:
    if one is None:
        return None
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return (left, top, right, bottom) if left <= right and top <= bottom else None


def to_local_area(world: Matrix, area: Edges) -> Edges | None:
    """The box around a world area, in the space that ``world`` places. None at scale 0."""
    inverse, (left, top, right, bottom) = invert(world), area
    return inverse and bounds(inverse, left, top, right - left, bottom - top)


def to_world_boxes(
    world: Matrix, boxes: Iterable[tuple[Edges, bool]], all_one_way: bool
) -> list[SolidBox]:
    return [
        (*bounds(world, left, top, right - left, bottom - top), one_way or all_one_way)
        for (left, top, right, bottom), one_way in boxes
    ]


def as_pieces(boxes: Iterable[Edges], polygons: list[Polygon]) -> dict[str, Any]:
    """The keywords of a compound body."""
    rectangles = [(left, top, right - left, bottom - top) for left, top, right, bottom in boxes]
    return {"rectangles": rectangles, "polygons": polygons}


def polygons_of(shapes: Iterable[MapObject], matrix: Matrix = IDENTITY) -> list[Polygon]:
    """The areas that objects cover, placed by ``matrix``. A polyline is a thin wall."""
    polygons = []
    for shape in shapes:
        placed = multiply(matrix, (*linear(shape.rotation, 1, 1), shape.x, shape.y))
        points = [apply(placed, x, y) for x, y in shape.points]
        if shape.shape == "polyline":
            polygons += [_thicken(start, end) for start, end in pairwise(points) if start != end]
        elif len(points) > 2:
            polygons.append(points)
    return polygons


def outline_of(polygons: Iterable[Polygon]) -> Outline:
    outline = Outline([], [], [])
    for points in polygons:
        left, top, right, bottom = box = around(points)
        area = abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in _edges(points))) / 2
        if area < 1e-6:
            continue
        if abs(area - (right - left) * (bottom - top)) < 1e-6:
            outline.rectangles.append(box)
            outline.boxes.append(box)
        else:
            outline.polygons.append(points)
            outline.boxes.extend(merge(_slices(points, top, bottom)))
    return outline


def pieces_of(outline: Outline, *, one_way: bool = False) -> list[Piece]:
    """The exact shape for the solver. A polygon that crosses itself is followed in thin boxes."""
    pieces = [Piece(box, (), one_way) for box in outline.rectangles]
    for points in outline.polygons:
        try:
            pieces += convex_parts(points, one_way=one_way)
        except ValueError:
            pieces += [Piece(box, (), one_way) for box in outline_of([points]).boxes]
    return pieces


def merge(boxes: Iterable[Edges]) -> list[Edges]:
    """Join boxes into rows, then stack equal rows, so that a floor has no seams."""
    return joined(joined(boxes))


def joined(boxes: Iterable[Edges]) -> list[Edges]:
    """Join along x, and give the result with x and y swapped."""
    lanes: dict[Span, list[Span]] = {}
    for left, top, right, bottom in boxes:
        lanes.setdefault((top, bottom), []).append((left, right))
    return [
        (top, left, bottom, right)
        for top, bottom in sorted(lanes)
        for left, right in united(lanes[top, bottom])
    ]


def united(spans: Iterable[Span]) -> list[Span]:
    """Join the spans that touch or overlap, and give the result in order."""
    runs: list[Span] = []
    for start, end in sorted(spans):
        if not runs or start > runs[-1][1]:
            runs.append((start, end))
        elif end > runs[-1][1]:
            runs[-1] = runs[-1][0], end
    return runs


def _slices(points: Polygon, top: float, bottom: float) -> list[Edges]:
    count = min(ceil((bottom - top) / _SLICE), _MOST_SLICES)
    cuts = {top + (bottom - top) * index / count for index in range(count)} | {bottom}
    # A level edge gets a cut of its own, so that feet rest exactly on it.
    cuts.update(y1 for (_, y1), (_, y2) in _edges(points) if y1 == y2)
    boxes = []
    ahead = sorted(_edges(points), key=lambda edge: -min(edge[0][1], edge[1][1]))
    crossing: list[tuple[Point, Point]] = []
    for upper, lower in pairwise(sorted(cuts)):
        middle = (upper + lower) / 2
        while ahead and min(y for _, y in ahead[-1]) <= middle:
            crossing.append(ahead.pop())
        crossing = [(start, end) for start, end in crossing if max(start[1], end[1]) > middle]
        crossings = sorted(
            x1 + (x2 - x1) * (middle - y1) / (y2 - y1) for (x1, y1), (x2, y2) in crossing
        )
        spans = zip(crossings[::2], crossings[1::2], strict=True)
        boxes += [(left, upper, right, lower) for left, right in spans if left < right]
    return boxes


def _edges(points: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    return pairwise([*points, points[0]])


def _thicken(start: Point, end: Point) -> Polygon:
    """A line as a sliver that hangs below it, or to its right if it is steep."""
    (x1, y1), (x2, y2) = start, end
    dx, dy = (0.0, _LINE_WIDTH) if abs(x2 - x1) >= abs(y2 - y1) else (_LINE_WIDTH, 0.0)
    return [start, end, (x2 + dx, y2 + dy), (x1 + dx, y1 + dy)]
