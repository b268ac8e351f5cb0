"""A frame's opaque pixels as boxes, in a square of side 1 around the origin."""

from __future__ import annotations

from array import array
from math import nan
from typing import TYPE_CHECKING

from bee_web.assets.image import PATCH
from bee_web.store.pieces import Piece, Shape, piece_table

if TYPE_CHECKING:
    from collections.abc import Iterator

    from bee_web.assets import Frame
    from bee_web.assets.image import Box

_IS_OPAQUE = bytes(128) + b"\x01" * 128
_MOST_FRAMES = 1024
"""An image keeps the shapes of this many frames, the latest."""
_NOWHERE = (nan, nan, nan, nan)
"""The edges of a group that no search enters."""


def shape_of(frame: Frame) -> Shape:
    """The shape of a frame as it is now."""
    shapes, key = frame.image._shapes, frame[1:]
    shape = shapes[key] = shapes.pop(key, None) or _PixelShape(frame)
    if len(shapes) > _MOST_FRAMES:
        del shapes[next(iter(shapes))]
    shape.catch_up(frame)
    return shape


class _Patch(Shape):
    """The pieces of one square of a frame. A search goes on from them to the row ``following``."""

    __slots__ = ("mask",)

    def __init__(self, mask: bytes, pieces: list[Piece], following: int) -> None:
        self._rows, self.mask = [], mask
        self.row = self._write_all(pieces, following)


class _PixelShape(Shape):
    """A group for each square of a frame, so that a change rewrites only those that it touches."""

    __slots__ = ("_area", "_group_rows", "_patches", "_side", "_version")

    def __init__(self, frame: Frame) -> None:
        image, left, top = frame.image, round(frame.x), round(frame.y)
        width, height = _stored_size(frame)
        self._area = left, top, min(left + width, image.width), min(top + height, image.height)
        self._side = PATCH if image._can_change else max(width, height, 1)
        self._version = -1.0
        self._patches: dict[Box, _Patch] = {}
        self._group_rows: dict[tuple[float, ...], int] = {}
        """By their edges."""
        super().__init__(_piece(frame, square) for square in self._squares_in(self._area))

    def catch_up(self, frame: Frame) -> None:
        """Follow the image's pixels."""
        image = frame.image
        if self._version == image._version:
            return
        for changed in [self._area] if self._version < 0 else image._changes_since(self._version):
            if squares := self._squares_in(changed):
                image._rgba(*squares[0][:2], *squares[-1][2:])  # One fetch for them all.
            for square in squares:
                self._rewrite(frame, square, image._part(*square)[3::4].translate(_IS_OPAQUE))
        self._version = image._version

    def _rewrite(self, frame: Frame, square: Box, mask: bytes) -> None:
        if square in self._patches and self._patches[square].mask == mask:
            return
        edges = _piece(frame, square).edges
        pieces, row = [_piece(frame, box) for box in _boxes(mask, square)], self._group_rows[edges]
        patch = self._patches[square] = _Patch(mask, pieces, piece_table.following[row])
        piece_table.first_inside[row] = patch.row
        piece_table.edges[4 * row : 4 * row + 4] = array("d", edges if pieces else _NOWHERE)

    def _squares_in(self, box: Box) -> list[Box]:
        """Those that a box of the image touches."""
        (left, top, right, bottom), side = self._area, self._side
        first_x = left + max(box[0] - left, 0) // side * side
        first_y = top + max(box[1] - top, 0) // side * side
        return [
            (x, y, min(x + side, right), min(y + side, bottom))
            for y in range(first_y, min(box[3], bottom), side)
            for x in range(first_x, min(box[2], right), side)
        ]

    def _write(self, piece: Piece, first_inside: int, following: int) -> int:
        row = super()._write(piece, first_inside, following)
        if not first_inside:
            self._group_rows[piece.edges] = row
        return row


def _stored_size(frame: Frame) -> tuple[int, int]:
    width, height = round(frame.width), round(frame.height)
    return (height, width) if frame.rotated % 2 else (width, height)


def _piece(frame: Frame, box: Box) -> Piece:
    """A box of the image, upright and in the units of the shape."""
    x, y = round(frame.x), round(frame.y)
    left, top, right, bottom = box[0] - x, box[1] - y, box[2] - x, box[3] - y
    if frame.rotated:
        width, height = _stored_size(frame)
        for _ in range(frame.rotated % 4):
            left, top, right, bottom = top, width - right, bottom, width - left
            width, height = height, width
    full_width, full_height, dx, dy = frame[5:9]
    west, east = (left + dx) / full_width - 0.5, (right + dx) / full_width - 0.5
    north, south = (top + dy) / full_height - 0.5, (bottom + dy) / full_height - 0.5
    return Piece((west, north, east, south))


def _boxes(mask: bytes, square: Box) -> Iterator[Box]:
    """Runs of opaque pixels, with equal runs of neighbouring rows as one box."""
    x, width, above = square[0], square[2] - square[0], b""
    tops: dict[tuple[int, int], int] = {}
    for y, start in enumerate(range(0, len(mask) + 1, width), square[1]):
        if (row := mask[start : start + width]) != above:
            runs = {run: tops.pop(run, y) for run in _runs(row)}
            for (left, right), top in tops.items():
                yield x + left, top, x + right, y
            tops, above = runs, row


def _runs(row: bytes) -> Iterator[tuple[int, int]]:
    row, end = row + b"\0", 0
    while (start := row.find(1, end)) >= 0:
        end = row.find(0, start)
        yield start, end
