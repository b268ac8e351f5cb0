"""What a cell holds."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bee_web.tilemap.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y, ID_MASK, TURN_120

if TYPE_CHECKING:
    from bee_web.tilemap.model import Properties, Tilesets

__all__ = ["Tile"]


class Tile(NamedTuple):
    """A tile as it lies in a cell. Pass it to ``set_tile`` to copy it, flips and all."""

    column: int
    """Of its cell, numbered as in Tiled."""
    row: int
    """Of its cell, numbered as in Tiled."""
    gid: int
    """Its number within the map, without flips. In a map from code, the same as ``id``."""
    tileset: str
    """The name of its tileset."""
    id: int
    """Its number within its tileset, as Tiled shows it."""
    class_name: str
    """Its class in Tiled, or empty."""
    properties: Properties
    """Shared by every cell that holds this tile."""
    flip_x: bool
    """Whether it is mirrored left to right."""
    flip_y: bool
    """Whether it is mirrored top to bottom."""
    flip_diagonal: bool
    """Its axes are swapped. On a hexagonal map: it is turned by 60 degrees."""
    turn_120: bool
    """On a hexagonal map: it is turned by 120 degrees."""

    def __hash__(self) -> int:
        # A tuple's own hash would fail on the dict of properties.
        return hash((self.column, self.row, self.gid))


_FLAGS = (FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120)


def unpack(tilesets: Tilesets, column: int, row: int, gid: int) -> Tile:
    kind = tilesets.tile(gid)
    number = (gid & ID_MASK) - tilesets.shift
    about = (number, kind.tileset.name, kind.id, kind.class_name, kind.properties)
    x, y, diagonal, turned = (bool(gid & bit) for bit in _FLAGS)
    return Tile(column, row, *about, x, y, diagonal, turned)


def pack(tile: Tile | int, *flips: bool) -> int:
    """A gid with its flags, of which ``flips`` toggle the first three."""
    gid = pack(tile.gid, *tile[-4:]) if isinstance(tile, Tile) else tile
    return gid ^ sum(bit for bit, wanted in zip(_FLAGS, flips, strict=False) if wanted)
