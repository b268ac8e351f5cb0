"""A map, from Tiled or from code, as an entity."""

from __future__ import annotations

from posixpath import commonpath
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

from bee_web.assets import current_assets
from bee_web.assets.documents import Names, image_size, reading
from bee_web.errors import UsageError, unknown
from bee_web.geometry import Vec2
from bee_web.phases import Phase
from bee_web.scene.container import check_kind
from bee_web.scene.entity import Entity
from bee_web.scene.keyword_properties import ZERO
from bee_web.scene.mixins.bounds import local_box
from bee_web.tilemap.cells import Cells
from bee_web.tilemap.grid import IsometricGrid
from bee_web.tilemap.layers import ImageLayer, MapLayer
from bee_web.tilemap.model import plain_layer
from bee_web.tilemap.object_layer import LegendLayer, ObjectLayer
from bee_web.tilemap.tile_layer import TileLayer

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping, Sequence
    from typing import Self

    from bee_web.assets import Image
    from bee_web.geometry import Pair
    from bee_web.render.protocols import EngineScreen
    from bee_web.render.view.camera import Camera
    from bee_web.tilemap.from_code import Legend, Rows
    from bee_web.tilemap.model import LayerData, MapData, MapObject

    _Found = tuple[ObjectLayer, MapObject]

__all__ = ["TileMap"]

L = TypeVar("L", bound=MapLayer)


class _MadeInCode(str):
    """Takes the place of a file's name, and brings the map's data with it."""

    level: MapData


class TileMap(Entity):
    """A map from Tiled, saved as TMX or JSON, or one made by ``blank`` or ``from_rows``.

    Its top-left corner is at its position. With ``physics=True`` whatever is solid in it also
    blocks rigid bodies.
    """

    def __init__(
        self, file: str, x: float = ZERO, y: float = ZERO, *, physics: bool = False, **settings: Any
    ) -> None:
        assets = current_assets()
        if isinstance(file, _MadeInCode):
            level, file = file.level, str(file)
        else:
            from bee_web.tilemap.reader import MapReader

            file = assets.resolve(file)
            project = _nearest_project(file, assets.host.file_names())
            level = MapReader(file, assets.read_bytes, image_size, project).read()
        left, top, right, bottom = level.grid.extent(*level.area)
        if level.infinite and isinstance(level.grid, IsometricGrid):
            left -= level.grid.apex  # Where Tiled's own picture of such a map begins.
        self._root: _Root | None = None
        super().__init__(x, y, right - left, bottom - top, **settings)
        # Its box is the whole level, which everything in it would otherwise overlap.
        self.add_rect_collider(0, 0, 0, 0)
        self.file = file
        """The map file's name, or ``"the map"`` for one made in code."""
        self.orientation = level.orientation
        """``"orthogonal"``, ``"isometric"``, ``"staggered"`` or ``"hexagonal"``."""
        self.columns = level.area[2]
        """Its width in cells. For an infinite map, that of the part in use when it was saved."""
        self.rows = level.area[3]
        """Its height in cells."""
        self.tile_size = Vec2(level.grid.tile_width, level.grid.tile_height)
        """The size of a cell, in pixels."""
        self.class_name = level.class_name
        """Its class in Tiled."""
        self.properties = level.properties
        """Its custom properties, by name."""
        self.background = level.background
        """Its background colour, or None. Give it to ``engine.canvas.background`` to use it."""
        self._host = assets.host
        self._level = level
        self._physics = physics
        self._corner = Vec2(left, top)
        self._time = 0.0
        self._object_index: tuple[Names[_Found], dict[int, _Found]] | None = None
        self._layers: list[MapLayer] = []
        self._paths: list[tuple[str, MapLayer]] = []
        self._legend_layers: list[MapLayer] = []
        self._root = _Root(self, plain_layer("group", ""))
        with reading(file):
            self._add_layers(self._root, level.layers, "")
        self._name_layers()
        self._box_changed()
        self._arrange()
        self.add_child(self._root)

    def __getstate__(self) -> NoReturn:
        # A deep copy would follow its host into the rest of the game, and fail on something there.
        raise UsageError(f"{self!r} cannot be copied. Load or make the map again instead.")

    @classmethod
    def blank(
        cls,
        columns: int,
        rows: int,
        *,
        image: str | Image,
        tile_size: float | Pair,
        solid: bool | Iterable[int] = False,
        tile_properties: Mapping[int, Mapping[str, Any]] | None = None,
        margin: int = 0,
        spacing: int = 0,
        **settings: Any,
    ) -> Self:
        """A map with one empty layer, ``"tiles"``. A tile's number is its index in ``image``.

        ``solid`` is the tiles that block, in any layer, or True for all of the first layer's.
        """
        from bee_web.tilemap.from_code import blank_level, describe_tiles, sheet_of

        sheet = sheet_of(image, tile_size, margin, spacing)
        level = blank_level(columns, rows, sheet)
        describe_tiles(level, sheet, solid, tile_properties, None)
        return cls._made(level, settings)

    @classmethod
    def from_rows(
        cls,
        rows: Rows,
        legend: Legend,
        *,
        image: str | Image,
        tile_size: float | Pair,
        solid: bool | Iterable[int | str] = False,
        tile_properties: Mapping[int, Mapping[str, Any]] | None = None,
        margin: int = 0,
        spacing: int = 0,
        **settings: Any,
    ) -> Self:
        """A map drawn as text, with one layer, ``"tiles"``. The keywords are those of ``blank``.

        ``legend`` maps a character to a tile's index, None, a class of entity, a prefab's name,
        or a pair of an index and one of the last two. ``solid`` may name tiles by their characters.
        """
        from bee_web.tilemap.from_code import describe_tiles, level_from_rows, read_legend, sheet_of

        sheet = sheet_of(image, tile_size, margin, spacing)
        gids, spawns = read_legend(legend, sheet)
        level, objects, kinds = level_from_rows(rows, gids, spawns, sheet)
        describe_tiles(level, sheet, solid, tile_properties, gids)
        made = cls._made(level, settings)
        if objects and made._root:
            data = plain_layer("objectgroup", "legend")._replace(objects=tuple(objects))
            made._legend_layers.append(layer := LegendLayer(made, data, kinds))
            layer.z_order = 1  # Above the layers that are added later.
            made._root.add_child(layer)
        return made

    @classmethod
    def _made(cls, level: MapData, settings: dict[str, Any]) -> Self:
        name = _MadeInCode("the map")
        name.level = level
        return cls(name, **settings)

    def add_layer(self, name: str) -> TileLayer:
        """A new, empty tile layer in front of the others."""
        if not isinstance(name, str) or not name or name in self._layer_names:
            raise ValueError(f"A new layer needs a name that no other has, not {name!r}.")
        if self._root is None or self.destroyed:
            raise UsageError("Cannot add a layer to a map that was destroyed.")
        layer = self._root.add_child(TileLayer(self, plain_layer("tilelayer", name), Cells()))
        self._layers.append(layer)
        self._paths.append((name, layer))
        self._name_layers()
        self._arrange()
        return layer

    @property
    def layers(self) -> Sequence[MapLayer]:
        """Every layer from back to front, with each group before its own."""
        return tuple(self._layers)

    @overload
    def layer(self, name: str) -> TileLayer: ...
    @overload
    def layer(self, name: str, kind: type[L]) -> L: ...
    def layer(self, name: str, kind: type[MapLayer] = MapLayer) -> MapLayer:
        """A layer by its name, or by its path through groups, such as ``"Town/Roofs"``.

        An editor takes it for a ``TileLayer``, unless ``kind`` names its class.
        """
        check_kind(kind)
        layer = self._layer_names.find(name)
        if not isinstance(layer, kind):
            found = type(layer).__name__
            raise TypeError(f"The layer {name!r} is of the class {found}, not {kind.__name__}.")
        return layer

    @property
    def objects(self) -> list[MapObject]:
        """The objects of every layer as they were saved, placed from the map's top-left corner."""
        layers = self._layers + self._legend_layers
        return [self._placed(layer, each) for layer in layers for each in layer._data.objects]

    def object(self, name: str | int) -> MapObject:
        """An object by its name or its id."""
        return self._placed(*self._find_object(name))

    def entity(self, name: str | int) -> Entity:
        """The entity that was made for the object with this name or id."""
        layer, source = self._find_object(name)
        if layer._entities is None or source.id not in layer._entities:
            raise UsageError(
                f"The object {name!r} has no entity yet. Objects are spawned, layer by layer, "
                "when the map is added to a running game."
            )
        return layer._entities[source.id]

    def gid(self, tileset: str, tile_id: int) -> int:
        """The number to give ``set_tile`` for the tile that Tiled shows with this id."""
        tilesets = ((each.name, each) for each in self._level.tilesets)
        found = Names(f"tileset in {self.file}", tilesets).find(tileset)
        if found.get(tile_id) is None:
            raise ValueError(f"The tileset {tileset!r} has no tile {tile_id!r}.")
        return self._level.tilesets.gid(found, tile_id) - self._level.tilesets.shift

    def _name_layers(self) -> None:
        names = [(layer.name or "", layer) for layer in self._layers]
        self._layer_names = Names(f"layer in {self.file}", self._paths + names)

    def _share_properties(self, gids: Collection[int]) -> None:
        """In a map from code, one wall of an auto-tiled set stands for all of them."""
        from bee_web.tilemap.from_code import share_properties

        tilesets = self._level.tilesets
        if tilesets.shift and share_properties(list(map(tilesets.tile, gids))):
            for layer in self._layers:
                if isinstance(layer, TileLayer):
                    layer._set_solids(every_tile=layer._every_tile)

    def _find_object(self, name: str | int) -> _Found:
        layers = (
            each for each in self._layers + self._legend_layers if isinstance(each, ObjectLayer)
        )
        if self._object_index is None:
            every = [(layer, each) for layer in layers for each in layer._data.objects]
            named = ((pair[1].name, pair) for pair in every if pair[1].name)
            self._object_index = Names(f"object in {self.file}", named), {p[1].id: p for p in every}
        by_name, by_id = self._object_index
        if isinstance(name, str):
            return by_name.find(name)
        if name not in by_id:
            raise ValueError(unknown(f"object id in {self.file}", name, ()))
        return by_id[name]

    def _placed(self, layer: MapLayer, source: MapObject) -> MapObject:
        x, y = -self._corner + (source.x, source.y)
        ancestor: Entity | None = layer
        while isinstance(ancestor, MapLayer):
            x, y = x + ancestor._data.offset[0], y + ancestor._data.offset[1]
            ancestor = ancestor.parent
        return source._replace(x=x, y=y)

    def _add_layers(self, group: MapLayer, layers: Iterable[LayerData], path: str) -> None:
        for data in layers:
            with reading(f"layer {data.name!r}"):
                if data.cells is not None:
                    layer: MapLayer = TileLayer(self, data, data.cells)
                else:
                    layer = _KINDS[data.kind](self, data)
            self._layers.append(group.add_child(layer))
            self._paths.append((path + data.name, layer))
            self._add_layers(layer, data.layers, f"{path}{data.name}/")

    def _arrange(self) -> None:
        """Layers above the last y-sorted one must cover it, so they end the same pass."""
        last = max((at for at, layer in enumerate(self._layers) if layer._y_sort), default=None)
        for at, layer in enumerate(self._layers):
            above = last is not None and at > last and layer._data.kind != "group"
            if above != layer._covers_sorted:
                layer._covers_sorted = above
                layer.draw_layer, layer.z_order = ("ysort", 1000 + at) if above else (None, 0)

    def _box_changed(self) -> None:
        super()._box_changed()
        if self._root is not None:
            self._root.position = -self._corner + local_box(self)[:2]


class _Root(MapLayer):
    """Holds the layers at Tiled's origin. A subclass of the map cannot override its hooks."""

    def on_enter(self) -> None:
        _RunningMaps.of(self.engine).roots[self] = None

    def on_exit(self) -> None:
        _RunningMaps.of(self.engine).roots.pop(self, None)

    def update_layers(self) -> None:
        tile_map = self.map
        if self._clock is not None:
            tile_map._time += self._clock.dt
        self.scroll_with(self.engine.camera)
        for layer in tile_map._layers:
            if layer._stage is not None:
                layer._before_draw(tile_map._time)

    def scroll_with(self, camera: Camera) -> None:
        tile_map = self.map
        if any(layer._parallax != (1, 1) or layer._drift for layer in tile_map._layers):
            focus = self.to_local(*camera.position) - tile_map._level.parallax_origin
            self._scroll(focus, Vec2(1, 1))


class _RunningMaps:
    """The maps of one engine, and what they need of its frame."""

    def __init__(self, engine: EngineScreen) -> None:
        self._engine = engine
        self.roots: dict[_Root, None] = {}
        engine.on_phase(Phase.BEFORE_DRAW, self._before_draw)
        engine.canvas._turning_to.append(self._turn_to)

    @classmethod
    def of(cls, engine: EngineScreen) -> _RunningMaps:
        return engine._stage.feature(cls, engine)

    def close(self) -> None:
        self.roots.clear()

    def _before_draw(self, _: float) -> None:
        for root in self.roots:
            if root._stage in self._engine._running_stages:
                root.update_layers()

    def _turn_to(self, camera: Camera) -> None:
        renderer = self._engine.layers.renderer(self._engine)
        for root in self.roots:
            if root._stage is not None and camera in renderer.cameras_of(root._stage):
                root.scroll_with(camera)


_KINDS = {"group": MapLayer, "imagelayer": ImageLayer, "objectgroup": ObjectLayer}


def _nearest_project(file: str, names: Iterable[str]) -> str | None:
    """The Tiled project that shares the most folders with a map."""
    projects = sorted(name for name in names if name.lower().endswith(".tiled-project"))
    return max(projects, key=lambda p: len(commonpath([p, file])), default=None)
