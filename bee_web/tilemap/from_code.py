"""The data of a map that is made in code, from one sheet of tiles."""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterable, Mapping, Sequence
from operator import index
from posixpath import basename, splitext
from typing import TYPE_CHECKING, Any

from bee_web.assets import Image
from bee_web.assets.documents import image_size
from bee_web.geometry.vector import number_or_pair
from bee_web.scene.entity import Entity
from bee_web.tilemap.cells import BLOCK, MAX_CELLS, MAX_SIDE, Cells
from bee_web.tilemap.grid import Grid
from bee_web.tilemap.model import (
    MapData,
    MapObject,
    Picture,
    Tileset,
    Tilesets,
    TileType,
    plain_layer,
)

if TYPE_CHECKING:
    from bee_web.geometry import Pair

Legend = Mapping[Any, Any]  # Not the union of its values, which mypy would not infer for a dict.
Rows = str | Iterable[Sequence[Any]]
Spawned = str | type[Entity]
"""What a legend puts on a cell: a prefab's name, or a class."""


def sheet_of(image: str | Image, tile_size: float | Pair, margin: int, spacing: int) -> Tileset:
    """The tiles that an image is cut into."""
    image = os.fspath(image) if isinstance(image, os.PathLike) else image
    if not isinstance(image, str | Image):
        raise TypeError(f"image must be a file's name or an Image, not {image!r}.")
    name = image if isinstance(image, str) else image.name
    size = image_size(image) if isinstance(image, str) else (image.width, image.height)
    width, height = (
        _whole(side, "tile_size", 1) for side in number_or_pair(tile_size, "tile_size")
    )
    sheet = Tileset(splitext(basename(name))[0])
    picture = Picture(image, 0, 0, int(size[0]), int(size[1]), None)
    sheet.cut(picture, width, height, _whole(margin, "margin", 0), _whole(spacing, "spacing", 0))
    if not sheet.count:
        raise ValueError(f"Tiles of {width}×{height} do not fit {name!r} ({size[0]}×{size[1]}).")
    return sheet


def describe(sheet: Tileset, tile_id: object, properties: Mapping[str, Any]) -> None:
    """Add to a tile's properties."""
    tile = sheet.get(checked_id(sheet, tile_id))
    assert tile
    sheet.described[tile.id] = tile._replace(properties=tile.properties | dict(properties))


def share_properties(tiles: Sequence[TileType]) -> bool:
    """Give the first properties among some tiles to those with none. Returns whether any took."""
    given = next((tile.properties for tile in tiles if tile.properties), {})
    bare = [tile for tile in tiles if given and not tile.properties]
    for tile in bare:
        describe(tile.tileset, tile.id, given)
    return bool(bare)


def describe_tiles(
    level: MapData,
    sheet: Tileset,
    solid: bool | Iterable[int | str],
    tile_properties: Mapping[int, Mapping[str, Any]] | None,
    gids: Mapping[Any, int] | None,
) -> None:
    """Apply a map's ``solid`` and ``tile_properties``. ``gids`` is its legend, if it has one."""
    if solid is True:
        level.layers[0].properties["solid"] = True
    elif isinstance(solid, Iterable):
        for tile in solid:
            describe(sheet, _solid_id(tile, gids), {"solid": True})
    elif solid is not False:
        raise TypeError(f"solid is True, False or a list of tiles, such as [0], not {solid!r}.")
    given = tile_properties or {}
    if not (isinstance(given, Mapping) and all(isinstance(v, Mapping) for v in given.values())):
        raise TypeError(
            f'tile_properties is a dict such as {{3: {{"one_way": True}}}}, not {given!r}.'
        )
    for tile_id, properties in given.items():
        describe(sheet, tile_id, properties)


def _solid_id(tile: int | str, gids: Mapping[Any, int] | None) -> int | str:
    """The index of a tile that is given by index, or by its character in the legend."""
    if gids is None or not isinstance(tile, str):
        return tile
    if not gids.get(tile):
        raise ValueError(f"solid names {tile!r}, for which the legend has no tile.")
    return gids[tile] - 1


def checked_id(sheet: Tileset, tile_id: object) -> int:
    if isinstance(tile_id, bool) or not isinstance(tile_id, int):
        raise TypeError(f"A tile is its index in the sheet, not {tile_id!r}.")
    if not 0 <= tile_id < sheet.count:
        raise ValueError(
            f"The sheet {sheet.name!r} has the tiles 0 to {sheet.count - 1}, and no tile {tile_id}."
        )
    return tile_id


def blank_level(columns: int, rows: int, sheet: Tileset, cells: Cells | None = None) -> MapData:
    """A map with the one layer ``"tiles"``."""
    assert sheet.first_picture
    return MapData(
        orientation="orthogonal",
        grid=Grid(sheet.first_picture.width, sheet.first_picture.height),
        area=(0, 0, _whole(columns, "columns", 1), _whole(rows, "rows", 1)),
        infinite=False,
        class_name="",
        properties={},
        background=None,
        parallax_origin=(0, 0),
        tilesets=Tilesets([(1, sheet)], shift=1),
        layers=(plain_layer("tilelayer", "tiles")._replace(cells=cells or Cells()),),
    )


def read_legend(legend: Legend, sheet: Tileset) -> tuple[dict[Any, int], dict[Any, Spawned]]:
    """The gid for each key, and what is spawned for those that name something."""
    if not isinstance(legend, Mapping):
        raise TypeError(f'legend must be a dict such as {{"#": 0, ".": None}}, not {legend!r}.')
    gids: dict[Any, int] = {" ": 0}
    spawns: dict[Any, Spawned] = {}
    for key, entry in legend.items():
        tile: object = entry
        if _is_spawned(entry):
            tile, spawns[key] = None, entry
        elif isinstance(entry, tuple) and len(entry) == 2:
            tile, spawns[key] = entry
            if not _is_spawned(entry[1]):
                raise TypeError(
                    f"After its tile, the legend's {key!r} needs a class of entity or a prefab's "
                    f"name, not {entry[1]!r}."
                )
        gids[key] = 0 if tile is None else checked_id(sheet, tile) + 1
    return gids, spawns


def _is_spawned(entry: object) -> bool:
    return isinstance(entry, str) or (isinstance(entry, type) and issubclass(entry, Entity))


def level_from_rows(
    rows: Rows, gids: Mapping[Any, int], spawns: Mapping[Any, Spawned], sheet: Tileset
) -> tuple[MapData, list[MapObject], dict[int, type[Entity]]]:
    """The map, an object for each cell that spawns something, and by id the classes among those.

    Short rows end in empty cells.
    """
    lines = _lines_of(rows, is_space_empty=not gids[" "] and " " not in spawns)
    columns = max(map(len, lines), default=0)
    if not columns:
        raise ValueError("from_rows needs at least one row with something in it.")
    if max(columns, BLOCK) * max(len(lines), BLOCK) > MAX_CELLS:
        raise ValueError(f"{columns:,}×{len(lines):,} is past the limit of {MAX_CELLS:,} cells.")
    level = blank_level(columns, len(lines), sheet, cells := Cells())
    numbers, objects = array("I"), list[MapObject]()
    kinds = {}
    width, height = level.grid.tile_width, level.grid.tile_height
    for row, line in enumerate(lines):
        try:
            numbers.fromlist([gids[key] for key in line])
        except KeyError as error:
            key = error.args[0]
            raise ValueError(
                f"The legend has no {key!r}, which is at column {line.index(key)} of row {row}."
            ) from None
        numbers.frombytes(bytes(numbers.itemsize * (columns - len(line))))
        if spawns and not spawns.keys().isdisjoint(line):
            for column, key in enumerate(line):
                if key in spawns:
                    box = (column * width, row * height, width, height)
                    look: Any = (0, (), 0, {}, True, 1.0, {})
                    number, name = len(objects) + 1, spawns[key]
                    if not isinstance(name, str):
                        kinds[number], name = name, name.__name__
                    objects.append(MapObject(number, "", name, "rectangle", *box, *look))
    cells.paste(0, 0, columns, numbers)
    return level, objects, kinds


def _lines_of(rows: Rows, *, is_space_empty: bool) -> list[Sequence[Any]]:
    """One string is a picture of the map, as written between triple quotes or read from a file."""
    if isinstance(rows, str):
        from textwrap import dedent

        picture = rows.removeprefix("\ufeff").splitlines()
        if is_space_empty:  # Spaces that nobody can see must not add columns.
            picture = [line.rstrip(" \t") for line in picture]
        return list(dedent("\n".join(picture)).strip("\n").split("\n"))
    if not isinstance(rows, Iterable):
        raise TypeError(f"rows is a list of rows, or one string with line breaks, not {rows!r}.")
    lines = [line.rstrip("\r\n") if isinstance(line, str) else line for line in rows]
    for line in lines:
        if not isinstance(line, Sequence):
            raise TypeError(f"A row is a string or a list, not {line!r}.")
    return lines


def _whole(value: Any, name: str, least: int) -> int:
    try:
        result = int(value) if isinstance(value, float) and value.is_integer() else index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}.") from None
    if not least <= result <= MAX_SIDE:
        raise ValueError(f"{name} goes from {least} to {MAX_SIDE:,}, but is {value!r}.")
    return result
