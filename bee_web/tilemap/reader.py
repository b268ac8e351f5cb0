"""Reads a Tiled map, with its tilesets and templates, into the model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.assets.documents import (
    FormatError,
    Node,
    number,
    parse_json,
    reading,
    resolve_name,
    whole,
)
from bee_web.tilemap.cells import BLOCK, ID_MASK, Cells, decode
from bee_web.tilemap.fields import PropertyReader, choice, color, css, flag, pair
from bee_web.tilemap.grid import Grid, IsometricGrid, StaggeredGrid
from bee_web.tilemap.model import (
    WHITE,
    LayerData,
    MapData,
    MapObject,
    Picture,
    Rgba,
    Tileset,
    Tilesets,
    TileType,
)
from bee_web.tilemap.objects import class_of, read_object

if TYPE_CHECKING:
    from collections.abc import Callable

__all__ = ["ALIGNMENTS", "MAX_CELLS", "MAX_LAYERS", "MAX_SIDE", "MapReader"]

MAX_CELLS = 2**25
"""In all of a map's layers together. At four bytes each this bounds decompression too."""
MAX_SIDE = 100_000
"""How far from cell (0, 0) a map may reach, in cells."""
MAX_LAYERS = 1_000
MAX_TILE_SIZE = 16_384
"""Pixels along a side of a cell or a tile."""

ALIGNMENTS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class MapReader:
    """Reads the map ``name``, through functions that take a name within the game."""

    def __init__(
        self,
        name: str,
        read_bytes: Callable[[str], bytes],
        image_size: Callable[[str], tuple[int, int]],
        project: str | None = None,
    ) -> None:
        self._name = name
        self._read_bytes = read_bytes
        self._image_size = image_size
        self._tilesets = Tilesets()
        self._external: dict[str, Tileset] = {}
        self._templates: dict[str, Node] = {}
        self._layer_count = 0
        self._cell_count = 0
        self._filled: list[tuple[int, int, int, int]] = []
        self._properties = PropertyReader()
        if project:
            with reading(project):
                self._properties = PropertyReader(parse_json(read_bytes(project)), project)

    def read(self) -> MapData:
        with reading(self._name):
            node = self._document(self._name, "map")
            if "orientation" not in node:
                raise FormatError("it has no orientation, so it is not a complete Tiled map")
            orientation = choice(
                node, "orientation", "orthogonal", "isometric", "staggered", "hexagonal"
            )
            self._infinite = flag(node, "infinite")
            area = (0, 0, 1, 1) if self._infinite else self._area(node)
            self._grid = _grid(node, orientation)
            for entry in node.get("tilesets", ()):
                self._add_tileset(entry, self._name, whole(entry, "firstgid", least=1))
            self._tilesets.sort(key=lambda tileset: tileset.first_gid)
            layers = self._layers(node, WHITE)
            return MapData(
                orientation=orientation,
                grid=self._grid,
                area=_union(self._filled) if self._infinite and self._filled else area,
                infinite=self._infinite,
                class_name=str(node.get("class", "")),
                properties=self._properties.read(node, self._name),
                background=css(color(node, "backgroundcolor")),
                parallax_origin=pair(node, "parallaxorigin", 0),
                tilesets=self._tilesets,
                layers=layers,
            )

    def _document(self, name: str, kind: str) -> Node:
        data = self._read_bytes(name)
        if data[:256].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") or name.lower().endswith(
            (".tmx", ".tsx", ".tx")
        ):
            from bee_web.tilemap.tmx import parse_xml

            node = parse_xml(data)
        else:
            node = parse_json(data)
        if node.get("type", kind) != kind:
            raise FormatError(f"it is a {node['type']}, not a Tiled {kind}")
        return node

    def _picture(self, node: Node, owner: str) -> Picture | None:
        if not node.get("image"):
            return None
        if node["image"].startswith("data:"):
            raise FormatError("images embedded in the file are not supported")
        name = resolve_name(owner, node["image"])
        return Picture(name, 0, 0, *self._image_size(name), color(node, "transparentcolor"))

    # Tilesets

    def _add_tileset(self, entry: Node, owner: str, first_gid: int) -> Tileset:
        if "source" in entry:
            name = resolve_name(owner, entry["source"])
            with reading(name):
                tileset = self._tileset(self._document(name, "tileset"), name, first_gid)
            self._external[name.casefold()] = tileset
        else:
            with reading(f"tileset {entry.get('name', '')!r}"):
                tileset = self._tileset(entry, owner, first_gid)
        self._tilesets.append(tileset)
        return tileset

    def _tileset(self, node: Node, owner: str, first_gid: int) -> Tileset:
        tileset = Tileset(str(node.get("name", "")), first_gid)
        tileset.properties = self._properties.read(node, owner)
        tileset.offset = pair(node.get("tileoffset", {}), "", 0)
        tileset.alignment = choice(node, "objectalignment", "unspecified", *ALIGNMENTS)
        tileset.fits_grid = choice(node, "tilerendersize", "tile", "grid") == "grid"
        tileset.keeps_aspect = (
            choice(node, "fillmode", "stretch", "preserve-aspect-fit") != "stretch"
        )
        if sheet := self._picture(node, owner):
            # Like Tiled, trust the image rather than the counts saved beside it.
            width, height = _tile_size(node, 1)
            margin, gap = whole(node, "margin", 0, least=0), whole(node, "spacing", 0, least=0)
            tileset.first_picture = sheet._replace(x=margin, y=margin, width=width, height=height)
            tileset.spacing = gap
            tileset.columns = max(0, (sheet.width - margin + gap) // (width + gap))
            tileset.count = tileset.columns * max(
                0, (sheet.height - margin + gap) // (height + gap)
            )
        if isinstance(node.get("tiles"), dict) or "tileproperties" in node:
            raise FormatError(
                "JSON tilesets from before Tiled 1.2 are not supported; save it again"
            )
        for entry in node.get("tiles", ()):
            with reading(f"tile {entry['id']}"):
                self._describe_tile(entry, owner, tileset, node.get("grid", {}))
        for tile in tileset.described.values():
            for frame, _ in tile.animation:
                if tileset.get(frame) is None:
                    raise FormatError(f"tile {tile.id} is animated with the missing tile {frame}")
        return tileset

    def _describe_tile(self, node: Node, owner: str, tileset: Tileset, grid_node: Node) -> None:
        tile_id = whole(node, "id", least=0)
        if image := self._picture(node, owner):
            picture = image._replace(
                x=whole(node, "x", 0),
                y=whole(node, "y", 0),
                width=whole(node, "width", image.width, least=1, most=MAX_TILE_SIZE),
                height=whole(node, "height", image.height, least=1, most=MAX_TILE_SIZE),
            )
        elif plain := tileset.get(tile_id):
            picture = plain.picture
        else:
            return  # Tiled keeps the notes on tiles that were cropped out of the image.
        grid, drop = Grid(1, 1), 0
        if grid_node.get("orientation") == "isometric":
            # Shapes are then drawn on a diamond at the foot of the tile.
            height = whole(grid_node, "height", least=1)
            grid = IsometricGrid(whole(grid_node, "width", least=1), height, 1)
            drop = picture.height - height
        shapes = (
            read_object(shape, grid, self._properties.read(shape, owner))
            for shape in node.get("objectgroup", {}).get("objects", ())
        )
        properties = self._properties.read(node, owner, self._properties.defaults(class_of(node)))
        number(properties, "sort_offset", 0)  # So that a bad one is not met in a later frame.
        tileset.described[tile_id] = TileType(
            tile_id,
            tileset,
            picture,
            class_of(node),
            properties,
            tuple(shape._replace(y=shape.y + drop) for shape in shapes),
            tuple(
                (whole(frame, "tileid"), whole(frame, "duration", least=0) / 1000)
                for frame in node.get("animation", ())
            ),
        )

    # Layers

    def _layers(self, parent: Node, tint: Rgba) -> tuple[LayerData, ...]:
        layers = []
        for node in parent.get("layers", ()):
            self._layer_count += 1
            if self._layer_count > MAX_LAYERS:
                raise FormatError(f"it has more than the limit of {MAX_LAYERS:,} layers")
            with reading(f"layer {node.get('name', '')!r}"):
                layers.append(self._layer(node, tint))
        return tuple(layers)

    def _layer(self, node: Node, outer_tint: Rgba) -> LayerData:
        if (mode := node.get("mode", "normal")) != "normal":
            raise FormatError(f"the blend mode {mode!r} is not supported")
        own_tint = color(node, "tintcolor") or WHITE
        red, green, blue, alpha = (
            round(a * b / 255) for a, b in zip(outer_tint, own_tint, strict=True)
        )
        layer = LayerData(
            kind=choice(node, "type", "tilelayer", "objectgroup", "imagelayer", "group"),
            name=str(node.get("name", "")),
            class_name=str(node.get("class", "")),
            properties=self._properties.read(node, self._name),
            visible=flag(node, "visible", True),
            opacity=number(node, "opacity", 1),
            offset=pair(node, "offset", 0),
            parallax=pair(node, "parallax", 1),
            tint=(red, green, blue, alpha),
        )
        match layer.kind:
            case "tilelayer":
                return layer._replace(cells=self._cells(node))
            case "objectgroup":
                return layer._replace(
                    objects=tuple(self._object(entry) for entry in node.get("objects", ())),
                    sorts_objects=choice(node, "draworder", "topdown", "index") == "topdown",
                )
            case "imagelayer":
                return layer._replace(
                    # Before Tiled 0.15 an image layer had a position in place of an offset.
                    offset=layer.offset if "offsetx" in node else pair(node, "", 0),
                    picture=self._picture(node, self._name),
                    repeat=(flag(node, "repeatx"), flag(node, "repeaty")),
                )
        return layer._replace(layers=self._layers(node, layer.tint))

    def _area(self, node: Node) -> tuple[int, int, int, int]:
        x, y = whole(node, "x", 0), whole(node, "y", 0)
        width, height = whole(node, "width", least=1), whole(node, "height", least=1)
        if max(-x, -y, x + width, y + height) > MAX_SIDE:
            raise FormatError(f"it reaches past the limit of {MAX_SIDE:,} cells from the origin")
        return x, y, width, height

    def _cells(self, node: Node) -> Cells:
        cells = Cells()
        data = node.get("data", "")
        if self._infinite and not (data.strip() if isinstance(data, str) else data):
            pieces = node.get("chunks", [])
        else:
            pieces = node.get("chunks", [node])
        areas = [self._area(piece) for piece in pieces]
        self._cell_count += sum(max(w, BLOCK) * max(h, BLOCK) for _, _, w, h in areas)
        if self._cell_count > MAX_CELLS:
            raise FormatError(f"the map has more than the limit of {MAX_CELLS:,} cells")
        encoding, compression = node.get("encoding", "csv"), node.get("compression", "")
        for piece, (x, y, width, height) in zip(pieces, areas, strict=True):
            cells.paste(x, y, width, decode(piece["data"], encoding, compression, width * height))
        for gid in cells.used:
            try:
                self._tilesets.tile(gid)
            except FormatError as error:
                cell = next(((c, r) for c, r, found in cells if found == gid), "")
                raise FormatError(f"cell {cell}: {error}") from None
        if bounds := cells.bounds():
            self._filled.append(bounds)
        return cells

    # Objects

    def _object(self, node: Node) -> MapObject:
        with reading(f"object {node.get('id', '')}"):
            sources = [(node, self._name)]
            if "template" in node:
                name = resolve_name(self._name, node["template"])
                sources.insert(0, (self._template(name), name))
                node = sources[0][0] | node
            gid = whole(node, "gid", 0, least=0)
            tile = self._tilesets.tile(gid) if gid else None
            properties = self._properties.defaults(class_of(node))
            if tile and tile.properties:
                from copy import deepcopy

                properties |= deepcopy(tile.properties)
            for source, owner in sources:
                properties = self._properties.read(source, owner, properties)
            return read_object(node, self._grid, properties, tile)

    def _template(self, name: str) -> Node:
        """A template's object, with its gid renumbered for this map."""
        if name not in self._templates:
            with reading(name):
                document = self._document(name, "template")
                node = document["object"]
                if gid := whole(node, "gid", 0):
                    entry = document["tileset"]
                    tileset = self._external.get(resolve_name(name, entry["source"]).casefold())
                    if tileset is None:
                        free = self._tilesets[-1].end_gid if self._tilesets else 1
                        tileset = self._add_tileset(entry, name, free)
                    tile_id = (gid & ID_MASK) - whole(entry, "firstgid")
                    if tileset.get(tile_id) is None:
                        raise FormatError(f"its tileset has no tile {tile_id}")
                    node["gid"] = gid & ~ID_MASK | tileset.first_gid + tile_id
                self._templates[name] = node
        return self._templates[name]


def _tile_size(node: Node, least: int) -> tuple[int, int]:
    width, height = (
        whole(node, key, least=least, most=MAX_TILE_SIZE) for key in ("tilewidth", "tileheight")
    )
    return width, height


def _grid(node: Node, orientation: str) -> Grid:
    width, height = _tile_size(node, 1 if orientation == "orthogonal" else 2)
    if orientation == "orthogonal":
        order = choice(node, "renderorder", "right-down", "right-up", "left-down", "left-up")
        return Grid(width, height, order)
    if orientation == "isometric":
        return IsometricGrid(width, height, whole(node, "height", most=MAX_SIDE))
    side = whole(node, "hexsidelength", 0, least=0) if orientation == "hexagonal" else 0
    axis, index = choice(node, "staggeraxis", "y", "x"), choice(node, "staggerindex", "odd", "even")
    if side > (width if axis == "x" else height) & ~1:
        raise FormatError(f"the hexagons' side of {side} is longer than their cells")
    return StaggeredGrid(width, height, axis, index, side)


def _union(areas: list[tuple[int, int, int, int]]) -> tuple[int, int, int, int]:
    left, top = min(area[0] for area in areas), min(area[1] for area in areas)
    right, bottom = max(x + w for x, _, w, _ in areas), max(y + h for _, y, _, h in areas)
    return left, top, right - left, bottom - top
