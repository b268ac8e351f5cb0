"""What a Tiled map holds, whichever format it was saved in."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.assets.documents import FormatError
from bee_web.tilemap.cells import ID_MASK

if TYPE_CHECKING:
    from bee_web.tilemap.cells import Cells
    from bee_web.tilemap.grid import Grid, Point

__all__ = [
    "WHITE",
    "LayerData",
    "MapData",
    "MapObject",
    "Picture",
    "Properties",
    "Rgba",
    "TileType",
    "Tileset",
    "Tilesets",
]

Properties = dict[str, Any]
Rgba = tuple[int, int, int, int]
WHITE: Rgba = (255, 255, 255, 255)


class Picture(NamedTuple):
    """A rectangle of an image file. ``key`` is the colour that stands for transparent."""

    file: str
    x: int
    y: int
    width: int
    height: int
    key: Rgba | None


class MapObject(NamedTuple):
    """An object of an object layer, or a tile's collision shape. Sizes are in pixels."""

    id: int
    """Its number in Tiled, which no other object of the map has."""
    name: str
    """Its name in Tiled, or empty."""
    class_name: str
    """Its class in Tiled, or else its tile's."""
    shape: str
    """``rectangle``, ``ellipse``, ``capsule``, ``point``, ``polygon``, ``polyline``, ``text`` or
    ``tile``."""
    x: float
    """With ``y``, its origin."""
    y: float
    """Where Tiled draws the object's origin, within its layer."""
    width: float
    """In pixels, before rotation."""
    height: float
    """In pixels, before rotation."""
    rotation: float
    """Degrees clockwise, around the origin."""
    points: tuple[Point, ...]
    """The outline as it is drawn, from the origin and before rotation."""
    gid: int
    """A tile object's tile, with its flips. Otherwise 0."""
    text: dict[str, Any]
    """A text object's ``text`` and style, under Tiled's JSON names."""
    visible: bool
    """Whether it is shown in Tiled."""
    opacity: float
    """From 0 to 1."""
    properties: Properties
    """Its own, over those of its template, its tile and its class."""


class TileType(NamedTuple):
    """One tile of a tileset."""

    id: int
    tileset: Tileset
    picture: Picture
    class_name: str
    properties: Properties
    shapes: tuple[MapObject, ...] = ()
    animation: tuple[tuple[int, float], ...] = ()
    """Each frame's tile id and seconds."""

    def frames(self) -> list[tuple[Picture, float]]:
        """Each frame's picture and seconds; empty unless the tile is animated."""
        tiles = ((self.tileset.get(frame), seconds) for frame, seconds in self.animation)
        return [(tile.picture, seconds) for tile, seconds in tiles if tile]


class Tileset:
    """Tiles cut from one image, or a collection with an image for each."""

    def __init__(self, name: str, first_gid: int) -> None:
        self.name = name
        self.first_gid = first_gid
        self.properties: Properties = {}
        self.offset: Point = (0, 0)
        self.alignment = "unspecified"
        self.fits_grid = False
        self.keeps_aspect = False
        self.described: dict[int, TileType] = {}
        self.first_picture: Picture | None = None
        self.spacing = 0
        self.columns = 0
        self.count = 0
        """How many tiles the one image has; 0 for a collection."""

    def get(self, tile_id: int) -> TileType | None:
        if tile_id in self.described:
            return self.described[tile_id]
        first = self.first_picture
        if first is None or not 0 <= tile_id < self.count:
            return None
        row, column = divmod(tile_id, self.columns)
        x = first.x + column * (first.width + self.spacing)
        y = first.y + row * (first.height + self.spacing)
        return TileType(tile_id, self, first._replace(x=x, y=y), "", {})

    @property
    def end_gid(self) -> int:
        return self.first_gid + max(self.count, max(self.described, default=-1) + 1)


class Tilesets(list[Tileset]):
    """A map's tilesets, in the order of their first gids."""

    def tile(self, gid: int) -> TileType:
        number = gid & ID_MASK
        index = bisect_right(self, number, key=lambda tileset: tileset.first_gid) - 1
        tile = self[index].get(number - self[index].first_gid) if index >= 0 else None
        if tile is None:
            raise FormatError(f"no tileset has a tile with the gid {number}")
        return tile


class LayerData(NamedTuple):
    """A layer of any kind. ``tint`` includes the tints of the groups around it."""

    kind: str
    name: str
    class_name: str
    properties: Properties
    visible: bool
    opacity: float
    offset: Point
    parallax: Point
    tint: Rgba
    cells: Cells | None = None
    objects: tuple[MapObject, ...] = ()
    sorts_objects: bool = True
    picture: Picture | None = None
    repeat: tuple[bool, bool] = (False, False)
    layers: tuple[LayerData, ...] = ()


class MapData(NamedTuple):
    """A whole map. ``area`` is its first column and row, and how many it has of each."""

    orientation: str
    grid: Grid
    area: tuple[int, int, int, int]
    infinite: bool
    class_name: str
    properties: Properties
    background: str | None
    parallax_origin: Point
    tilesets: Tilesets
    layers: tuple[LayerData, ...]
