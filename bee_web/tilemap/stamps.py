"""Where a tile's picture lands, given its flips, its tileset and the size it is drawn at."""

from __future__ import annotations

from math import copysign
from typing import TYPE_CHECKING

from bee_web.geometry.matrix import linear
from bee_web.tilemap.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120

if TYPE_CHECKING:
    from bee_web.geometry import Matrix
    from bee_web.tilemap.grid import Point
    from bee_web.tilemap.model import MapData, Picture, TileType

__all__ = ["cell_matrix", "tile_matrix"]


def tile_matrix(
    tile: TileType, picture: Picture, gid: int, size: Point, *, hexagonal: bool = False
) -> Matrix:
    """From ``picture``'s pixels to a box of ``size`` whose bottom-left corner is the origin."""
    width, height = size
    scale_x, scale_y = width / picture.width, height / picture.height
    if tile.tileset.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
    x = width / 2 + tile.tileset.offset[0] * scale_x
    y = -height / 2 + tile.tileset.offset[1] * scale_y
    scale_x *= -1 if gid & FLIP_X else 1
    scale_y *= -1 if gid & FLIP_Y else 1
    if gid & FLIP_DIAGONAL and not hexagonal:
        # The axes swap before the other flips, and the bottom-left corner stays put.
        a, b, c, d = 0.0, copysign(scale_x, scale_y), copysign(scale_y, scale_x), 0.0
        x += (height - width) / 2
        y += (height - width) / 2
    else:
        turn = 60 * bool(gid & FLIP_DIAGONAL) + 120 * bool(gid & TURN_120) if hexagonal else 0
        a, b, c, d = linear(turn, scale_x, scale_y)
    half_x, half_y = picture.width / 2, picture.height / 2
    return a, b, c, d, x - a * half_x - c * half_y, y - b * half_x - d * half_y


def cell_matrix(level: MapData, gid: int, picture: Picture) -> Matrix:
    """From ``picture``, shown for the tile ``gid``, to the top-left corner of a cell's box."""
    tile, grid = level.tilesets.tile(gid), level.grid
    size = (tile.picture.width, tile.picture.height)
    if tile.tileset.fits_grid:
        size = (grid.tile_width, grid.tile_height)
    hexagonal = level.orientation == "hexagonal"
    a, b, c, d, e, f = tile_matrix(tile, picture, gid, size, hexagonal=hexagonal)
    return a, b, c, d, e, f + grid.tile_height
