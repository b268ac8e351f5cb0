"""What all layers share, with the two simple kinds: groups and images."""

from __future__ import annotations

from math import hypot, prod
from typing import TYPE_CHECKING, Any

from bee_web.geometry import Vec2, matrix
from bee_web.geometry.vector import number_or_pair
from bee_web.render.drawables.sprite import Sprite
from bee_web.scene.entity import Entity
from bee_web.store.apart import being_stamped
from bee_web.tilemap.images import frame_of

if TYPE_CHECKING:
    from bee_web.geometry import Edges, Pair
    from bee_web.tilemap.model import LayerData
    from bee_web.tilemap.tile_map import TileMap

__all__ = ["ImageLayer", "MapLayer"]


class MapLayer(Entity):
    """A layer of a ``TileMap``; by itself, a group. Its children are drawn at its depth."""

    def __init__(self, tile_map: TileMap, data: LayerData) -> None:
        super().__init__(
            *data.offset, 0, 0, name=data.name, visible=data.visible, alpha=data.opacity
        )
        self.map = tile_map
        """The map that it belongs to."""
        self.class_name = data.class_name
        """Its class in Tiled."""
        self.properties = data.properties
        """Its custom properties, by name."""
        self._data = data
        self._parallax = Vec2(*data.parallax)
        self._drift = Vec2()
        self._y_sort = self._covers_sorted = False

    @property
    def parallax(self) -> Vec2:
        """How fast it scrolls: 1 with the world, 0 not at all. It multiplies down groups."""
        return self._parallax

    @parallax.setter
    def parallax(self, value: float | Pair) -> None:
        self._parallax = number_or_pair(value, "parallax")

    def _scroll(self, focus: Vec2, outer: Vec2) -> None:
        """Follow the camera, which is at ``focus``. ``outer`` is the parallax of the groups."""
        own = self._parallax
        drift = Vec2(focus.x * outer.x * (1 - own.x), focus.y * outer.y * (1 - own.y))
        if drift != self._drift:
            self.position += drift - self._drift
            self._drift = drift
        if self._data.kind == "group":
            for child in self.children:
                if isinstance(child, MapLayer):
                    child._scroll(focus, Vec2(outer.x * own.x, outer.y * own.y))

    def _parallax_placement(self) -> tuple[Pair, Pair, Pair] | None:
        """What a camera needs to follow something in this layer. None if it has no parallax.

        That is its parallax times its groups', the camera position at which it is at rest, and how
        far it has drifted from rest, in the world.
        """
        layers = [self]
        while isinstance(group := layers[-1]._parent, MapLayer):
            layers.append(group)
        if all(layer._parallax == (1, 1) for layer in layers):
            return None
        across, down = map(prod, zip(*(layer._parallax for layer in layers), strict=True))
        to_world, drift = layers[-1].to_world, sum((layer._drift for layer in layers), Vec2())
        origin = to_world(*self.map._level.parallax_origin)
        return (across, down), origin, to_world(*drift) - to_world(0, 0)

    def _before_draw(self, time: float) -> None:
        """Called on each frame once the camera is in place. ``time`` is the map's, in seconds."""

    def _in_view(self, ctx: Any) -> tuple[Edges | None, float]:
        """The part of the layer's space that ``draw`` can paint, and its device pixels per unit."""
        if self._store_id not in being_stamped:
            return self.engine.layers.renderer(self.engine).area_and_scale(self) or (None, 0.0)
        m = ctx.getTransform()
        inverse = matrix.invert((m.a, m.b, m.c, m.d, m.e, m.f))
        area = inverse and matrix.bounds(inverse, 0, 0, ctx.canvas.width, ctx.canvas.height)
        return area, max(hypot(m.a, m.b), hypot(m.c, m.d))


class ImageLayer(MapLayer):
    """One picture, which may repeat without end."""

    def __init__(self, tile_map: TileMap, data: LayerData) -> None:
        super().__init__(tile_map, data)
        if data.picture is None:
            return
        self._frame = frame_of(data.picture, data.tint)
        if any(data.repeat):
            self.draw = self._draw_repeated  # type: ignore[method-assign]
        else:
            self.add_child(Sprite(self._frame, anchor=(0, 0)))

    def _draw_repeated(self, ctx: Any) -> None:
        if not hasattr(ctx, "js_id") or (view := self._in_view(ctx)[0]) is None:
            return
        image, (across, down) = self._frame.image, self._data.repeat
        left, right = (view[0] - 1, view[2] + 1) if across else (0, image.width)
        top, bottom = (view[1] - 1, view[3] + 1) if down else (0, image.height)
        bridge = self.map._host.bridge("tiles")
        bridge.fill(ctx, image.handle, left, top, right - left, bottom - top)
