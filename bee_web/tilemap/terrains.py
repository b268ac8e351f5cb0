"""Sets of tiles that join up: the usual 16- and 47-tile sheets, and Tiled's terrain sets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from bee_web.assets.documents import FormatError, Names, number, reading, whole
from bee_web.errors import choice

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.tilemap.model import Tilesets

MAX_COLORS = 63
"""Eight of them then fit in one number."""

_BITS = {
    # The bit of each direction that a sheet tells apart, clockwise from north.
    ("clockwise", 16): (1, 0, 2, 0, 4, 0, 8, 0),
    ("clockwise", 47): (1, 2, 4, 8, 16, 32, 64, 128),
    ("rows", 16): (1, 0, 4, 0, 8, 0, 2, 0),
    ("rows", 47): (2, 4, 16, 128, 64, 32, 8, 1),
}


class TerrainTile(NamedTuple):
    """A tile of a set."""

    gid: int
    colors: tuple[int, ...]
    """The terrain at its edges and corners, clockwise from the top. 0 is none."""
    weight: float = 1.0
    """How often it is chosen among tiles that fit equally well."""


def sheet_terrain(gids: Sequence[int], layout: str | Sequence[int | None]) -> list[TerrainTile]:
    """The tiles of a sheet, whose neighbour masks are in ascending order or are listed."""
    masks: Sequence[int | None]
    if isinstance(layout, str):
        if len(gids) not in (16, 47):
            raise ValueError(
                f"autotile needs 16 or 47 tiles, not {len(gids)}. For another sheet, give each "
                "tile's mask as layout=[...]."
            )
        bits = _BITS[choice(layout, "layout", ("clockwise", "rows")), len(gids)]
        masks = [mask for mask in range(sum(bits) + 1) if _is_possible(_colors(mask, bits))]
    else:
        masks = list(layout)
        if len(masks) != len(gids):
            raise ValueError(f"layout has {len(masks)} masks, but there are {len(gids)} tiles.")
        used = [mask for mask in masks if mask is not None]
        if not used or not all(isinstance(mask, int) and 0 <= mask < 256 for mask in used):
            raise ValueError(f"layout needs masks from 0 to 255, or None for a gap: {layout!r}.")
        bits = _BITS["clockwise", 16 if max(used) < 16 else 47]
    pairs = [(gid, mask) for gid, mask in zip(gids, masks, strict=True) if mask is not None]
    if not all(gid for gid, _ in pairs):
        raise ValueError("autotile cannot show an empty tile. For a gap, put None in layout.")
    return [TerrainTile(gid, _colors(mask, bits)) for gid, mask in pairs]


def _colors(mask: int, bits: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(int(bool(mask & bit)) for bit in bits)


def _is_possible(colors: tuple[int, ...]) -> bool:
    """A corner is filled only between two filled edges, which leaves 47 of the 256 masks."""
    return all(colors[at] <= min(colors[at - 1], colors[(at + 1) % 8]) for at in (1, 3, 5, 7))


def tiled_terrain(tilesets: Tilesets, name: str, file: str) -> list[TerrainTile]:
    """The tiles of the terrain set with this name. It is read only now, since few maps use one."""
    sets = (
        (str(node.get("name", "")), (each, node)) for each in tilesets for node in each.terrains
    )
    tileset, node = Names(f"terrain set in {file}", sets).find(name)
    tiles = []
    with reading(f"{file}: terrain set {name!r}"):
        if "type" not in node:
            raise FormatError("it is from before Tiled 1.5; save it again")
        for entry in node.get("wangtiles", ()):
            tile = tileset.get(whole(entry, "tileid", least=0))
            colors = _wang_id(entry["wangid"])
            if tile is not None and any(colors):
                weight = number(tile.source[0], "probability", 1) if tile.source else 1.0
                tiles.append(TerrainTile(tilesets.gid(tileset, tile.id), colors, max(weight, 0.0)))
        if not tiles:
            raise FormatError("none of its tiles is marked with a terrain")
    return tiles


def _wang_id(value: Any) -> tuple[int, ...]:
    parts = value.split(",") if isinstance(value, str) else value
    colors = tuple(whole({"wangid": part}, "wangid", least=0, most=MAX_COLORS) for part in parts)
    if len(colors) != 8:
        raise FormatError(f"the wangid {value!r} does not have eight parts")
    return colors
