"""Turns a layer's objects into entities: prefabs, sprites, text and plain shapes."""

from __future__ import annotations

from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

from bee_web.assets.documents import number, reading
from bee_web.assets.library import fold
from bee_web.errors import unknown
from bee_web.geometry import matrix
from bee_web.host import DEFAULT_FONT
from bee_web.render.drawables.clip import Clip
from bee_web.render.drawables.sprite import Sprite
from bee_web.render.drawables.text import Text
from bee_web.scene.colliders import PolygonCollider
from bee_web.scene.entity import Entity
from bee_web.store.columns import store
from bee_web.store.pieces import around
from bee_web.store.pose import world_of
from bee_web.tilemap.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from bee_web.tilemap.fields import choice, color, css, flag
from bee_web.tilemap.images import frame_of
from bee_web.tilemap.layers import MapLayer
from bee_web.tilemap.objects import ALIGNMENTS
from bee_web.tilemap.shapes import (
    as_pieces,
    outline_of,
    pieces_of,
    polygons_of,
    to_local_area,
    to_world_boxes,
)
from bee_web.tilemap.stamps import tile_matrix

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from contextlib import AbstractContextManager

    from bee_web.geometry import Edges, Matrix
    from bee_web.tilemap.model import LayerData, MapObject
    from bee_web.tilemap.shapes import Polygon, SolidBox
    from bee_web.tilemap.tile_map import TileMap

__all__ = ["LegendLayer", "ObjectLayer", "Obstacle"]

_TILE_CLIP = "tile"


class Obstacle(Entity):
    """A solid object's shape, which may be slanted, round or hollow. It draws nothing."""

    def __init__(self, polygons: list[Polygon], *, one_way: bool, physics: bool) -> None:
        self._outline = outline = outline_of(polygons)
        super().__init__(width=0, height=0, solid=True, one_way=one_way)
        self._corners = [point for points in polygons for point in points] or [(0.0, 0.0)]
        self._pieces = pieces_of(outline)
        self._lend_shape(self)
        self._physics = physics
        self._refresh_body()

    def _refresh_body(self) -> None:
        """Give rigid bodies what ``solid`` and ``one_way`` now say."""
        if not self._physics or self.destroyed:
            return
        from bee_web.physics import CompoundBody

        if (body := self.get_component(CompoundBody)) is None:
            if self.solid:
                pieces = as_pieces(self._outline.rectangles, self._outline.polygons)
                self.add_component(CompoundBody(type="static", **pieces))
        elif self.solid:
            body.one_way = self.one_way
        else:
            self.remove_component(CompoundBody)

    def _lend_shape(self, entity: Entity) -> None:
        PolygonCollider(entity, self._corners, steady=False, pieces=self._pieces)

    def _tags_as_solid(self) -> Iterable[str]:
        """Its object's class is a tag of its parent."""
        return (*super()._tags_as_solid(), *(self._parent._tags_as_solid() if self._parent else ()))

    def solid_boxes(self, left: float, top: float, right: float, bottom: float) -> list[SolidBox]:
        """The shape's boxes in a world area, and whether each is one-way."""
        world = world_of(self)
        area = to_local_area(world, (left, top, right, bottom))
        if area is None:
            return []
        left, top, right, bottom = area
        boxes = (
            (box, False)
            for box in self._outline.boxes
            if box[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top
        )
        return to_world_boxes(world, boxes, all_one_way=False)


def _of_obstacle(name: str) -> Any:
    def write(entity: SolidObject, value: bool) -> None:
        setattr(entity._obstacle, name, value)
        entity._obstacle._refresh_body()

    doc = getattr(Entity, name).__doc__
    return property(lambda entity: getattr(entity._obstacle, name), write, doc=doc)


class SolidObject(Entity):
    """The entity of an object that blocks. It does so through a child, which has its shape."""

    _obstacle: Obstacle

    if not TYPE_CHECKING:
        solid, one_way = map(_of_obstacle, ("solid", "one_way"))


class SolidSprite(SolidObject, Sprite):
    """That of a tile object."""


class ObjectLayer(MapLayer):
    """Its objects become its children when the map first joins a running game."""

    def __init__(self, tile_map: TileMap, data: LayerData) -> None:
        super().__init__(tile_map, data)
        self._y_sort = flag(data.properties, "y_sort")
        self._entities: dict[int, Entity] | None = None
        self._kinds: Mapping[int, type[Entity]] = {}
        """By id, the objects that are made straight from a class."""

    def on_enter(self) -> None:
        """Spawns its objects, the first time."""
        if self._entities is not None:
            return
        self._entities = {}
        objects = self._data.objects
        prefabs: dict[str, Any] = {}
        if any(each.class_name and each.id not in self._kinds for each in objects):
            prefabs = {fold(name): name for name in self.engine.prefabs}
        for each in sorted(objects, key=lambda o: o.y) if self._data.sorts_objects else objects:
            if self.destroyed:
                return
            if (kind := self._kinds.get(each.id)) is not None:
                self._fit(each, entity := kind())
                self.add_child(entity)
            elif (prefab := prefabs.get(fold(each.class_name))) is not None:
                self.engine.prefabs.spawn_child(prefab, self, prepare=partial(self._fit, each))
            else:
                with self._reading(each):
                    stand_in = self._stand_in(each)
                self.add_child(stand_in)

    def _reading(self, source: MapObject) -> AbstractContextManager[None]:
        """Errors name the object. The game's own code stays outside, to keep its errors."""
        return reading(f"{self.map.file}: layer {self.name!r}: object {source.id}")

    def _fit(self, source: MapObject, entity: Entity) -> None:
        """Lay an entity of the game's own over its object."""
        with self._reading(source):
            if source.gid and isinstance(entity, Sprite) and entity.image is None:
                self._show_tile(entity, source)
            elif source.gid or not isinstance(entity, Sprite):
                self._take_size(entity, source)
            self._adopt(entity, source)

    def _stand_in(self, source: MapObject) -> Entity:
        """The entity for an object that is no prefab."""
        settings = self.properties | source.properties
        blocks = flag(settings, "solid") or (flag(settings, "one_way") and "solid" not in settings)
        entity: Entity
        if source.gid:
            entity = (SolidSprite if blocks else Sprite)(anchor=self._alignment(source))
            self._show_tile(entity, source)
        else:
            entity = (SolidObject if blocks else Entity)(width=0, height=0)
            self._take_size(entity, source)
        self._adopt(entity, source)
        if source.shape == "text":
            entity.add_child(_text(source))
        if isinstance(entity, SolidObject):
            one_way, polygons = flag(settings, "one_way"), self._polygons(source, entity)
            obstacle = Obstacle(polygons, one_way=one_way, physics=self.map._physics)
            entity._obstacle = entity.add_child(obstacle)
            # Queries by tag find the entity, so it must not reach beyond what blocks.
            fills_box = obstacle._outline.rectangles == [(0, 0, entity.width, entity.height)]
            if source.points and (source.rotation or not fills_box):
                obstacle._lend_shape(entity)
        return entity

    def _adopt(self, entity: Entity, source: MapObject) -> None:
        """Name an entity after its object, and put its anchor on that point of the object's box."""
        left, top, right, bottom = self._box(source)
        across, down = entity.anchor
        pose = (*matrix.linear(source.rotation, 1, 1), source.x, source.y)
        entity.position = matrix.apply(
            pose, left + across * (right - left), top + down * (bottom - top)
        )
        if source.rotation:
            entity.rotation = source.rotation
        entity.name = source.name or entity.name
        entity.visible = source.visible and entity.visible
        # A swarm's `alpha` reads as a column of its members.
        entity.alpha = store.alpha[entity._store_id] * source.opacity
        if source.class_name:
            entity.tags.add(source.class_name)
        if self._y_sort:
            entity.draw_layer = "ysort"
        entity.map_object = self.map._placed(self, source)  # type: ignore[attr-defined]
        if self._entities is not None:
            self._entities[source.id] = entity

    def _take_size(self, entity: Entity, source: MapObject) -> None:
        left, top, right, bottom = self._box(source)
        if right > left or bottom > top:
            entity.width, entity.height = right - left, bottom - top

    def _show_tile(self, sprite: Sprite, source: MapObject) -> None:
        tile, tint = self.map._level.tilesets.tile(source.gid), self._data.tint
        sprite.image = frame_of(tile.picture, tint)
        sprite.flip_x, sprite.flip_y = bool(source.gid & FLIP_X), bool(source.gid & FLIP_Y)
        sprite.flip_diagonal = bool(source.gid & FLIP_DIAGONAL)
        self._take_size(sprite, source)
        if frames := [(picture, seconds) for picture, seconds in tile.frames() if seconds]:
            pictures, durations = zip(*frames, strict=True)
            clip = Clip((frame_of(picture, tint) for picture in pictures), durations)
            sprite.clips = {**sprite.clips, _TILE_CLIP: clip}
            sprite.play(_TILE_CLIP)

    def _alignment(self, source: MapObject) -> tuple[float, float]:
        level = self.map._level
        usual = "bottom" if level.orientation == "isometric" else "bottomleft"
        return ALIGNMENTS.get(level.tilesets.tile(source.gid).tileset.alignment, ALIGNMENTS[usual])

    def _tile_matrix(self, source: MapObject) -> Matrix:
        """From a tile object's picture to its origin, before rotation."""
        tile = self.map._level.tilesets.tile(source.gid)
        size, (across, down) = (source.width, source.height), self._alignment(source)
        a, b, c, d, x, y = tile_matrix(tile, tile.picture, source.gid, size)
        return a, b, c, d, x - across * source.width, y + (1 - down) * source.height

    def _box(self, source: MapObject) -> Edges:
        """What an object covers, from its origin and before rotation."""
        if source.gid:
            picture = self.map._level.tilesets.tile(source.gid).picture
            return matrix.bounds(self._tile_matrix(source), 0, 0, picture.width, picture.height)
        return around(source.points) if source.points else (0, 0, source.width, source.height)

    def _polygons(self, source: MapObject, entity: Entity) -> list[Polygon]:
        """An object's shape as its entity's children would measure it."""
        to_layer = (*matrix.linear(source.rotation, 1, 1), source.x, source.y)
        to_entity = matrix.invert(entity.local_transform.matrix) or matrix.IDENTITY
        if source.gid and (shapes := self.map._level.tilesets.tile(source.gid).shapes):
            placed = matrix.multiply(to_layer, self._tile_matrix(source))
            return polygons_of(shapes, matrix.multiply(to_entity, placed))
        if not source.points:
            left, top, right, bottom = self._box(source)
            source = source._replace(
                points=((left, top), (right, top), (right, bottom), (left, bottom))
            )
        return polygons_of([source], to_entity)


class LegendLayer(ObjectLayer):
    """The entities that the rows of a map from code name. It is none of the map's ``layers``."""

    def __init__(
        self, tile_map: TileMap, data: LayerData, kinds: Mapping[int, type[Entity]]
    ) -> None:
        super().__init__(tile_map, data)
        self._kinds = kinds

    def _take_size(self, entity: Entity, source: MapObject) -> None:
        """A cell is only a place, so a size of the entity's own stays."""
        if not entity._sized:
            super()._take_size(entity, source)

    def _stand_in(self, source: MapObject) -> Entity:
        raise ValueError(
            f"{unknown('prefab', source.class_name, self.engine.prefabs)} "
            "Register a legend's prefabs before the map is added."
        )

    def _reading(self, source: MapObject) -> AbstractContextManager[None]:
        return nullcontext()


def _text(source: MapObject) -> Text:
    style = source.text
    align = choice(style, "halign", "left", "center", "right")
    across, down = (
        ALIGNMENTS[align][0],
        ALIGNMENTS[choice(style, "valign", "top", "center", "bottom")][1],
    )
    text = Text(
        style.get("text", ""),
        source.width * across,
        source.height * down,
        anchor=(across, down),
        align=align,
        font=style.get("fontfamily") or DEFAULT_FONT,
        font_size=number(style, "pixelsize", 16),
        line_height=1.17,
        bold=flag(style, "bold"),
        italic=flag(style, "italic"),
        color=css(color(style, "color")) or "black",
        draw_layer=None,
    )
    if flag(style, "wrap") and source.width:
        text.width = source.width
    return text
