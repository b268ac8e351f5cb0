"""A frame's opaque pixels as boxes, in a square of side 1 around the origin."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.store.pieces import Piece, Shape

if TYPE_CHECKING:
    from collections.abc import Iterator

    from bee_web.assets import Frame

_IS_OPAQUE = bytes(128) + b"\x01" * 128
_MOST_FRAMES = 1024

_shapes: dict[tuple[object, ...], tuple[int, Shape]] = {}
"""The latest frames' shapes, each with the version of the image that it was read from."""


def shape_of(frame: Frame) -> Shape:
    """The shape of a frame as it is now."""
    version, shape = _shapes.pop(frame, (None, None))
    if shape is None or version != frame.image._version:
        shape = Shape(_pieces(frame))
    _shapes[frame] = frame.image._version, shape
    if len(_shapes) > _MOST_FRAMES:
        del _shapes[next(iter(_shapes))]
    return shape


def _pieces(frame: Frame) -> Iterator[Piece]:
    """Runs of pixels, with equal runs of neighbouring rows as one box."""
    tops: dict[tuple[int, int], int] = {}
    for y, row in enumerate([*_upright_rows(frame), b""]):
        runs = {run: tops.pop(run, y) for run in _runs(row)}
        for (left, right), top in tops.items():
            across = ((x + frame.offset_x) / frame.full_width - 0.5 for x in (left, right))
            down = ((each + frame.offset_y) / frame.full_height - 0.5 for each in (top, y))
            (west, east), (north, south) = across, down
            yield Piece((west, north, east, south))
        tops = runs


def _upright_rows(frame: Frame) -> list[bytes]:
    """A byte for each pixel of the trimmed picture: 1 if it is opaque."""
    image, left, top = frame.image, round(frame.x), round(frame.y)
    width, height = round(frame.width), round(frame.height)
    if frame.rotated % 2:
        width, height = height, width
    line = 4 * image.width
    pixels = bytes(image._rgba(top * line, min(top + height, image.height) * line))
    starts = range(4 * left, len(pixels), line)
    rows = [pixels[at + 3 : at + 4 * width : 4].translate(_IS_OPAQUE) for at in starts]
    for _ in range(frame.rotated % 4):
        rows = [bytes(column) for column in zip(*rows, strict=False)][::-1]
    return rows


def _runs(row: bytes) -> Iterator[tuple[int, int]]:
    row, end = row + b"\0", 0
    while (start := row.find(1, end)) >= 0:
        end = row.find(0, start)
        yield start, end
