"""An entity's size, anchor and world box."""

from __future__ import annotations

from typing import Any

from bee_web.errors import non_negative, number
from bee_web.geometry.matrix import bounds
from bee_web.geometry.rect import Edges, Rect, overlap
from bee_web.geometry.vector import Pair, Vec2, pair, vec2
from bee_web.scene.node import Node
from bee_web.store.columns import resized, store
from bee_web.store.pose import shift, world_of
from bee_web.store.resolve import boxes_overlap, has_area, hit_edges, world_edges


def local_box(node: Node) -> tuple[float, float, float, float]:
    """The left, top, width and height of the box, measured from the anchor."""
    i = node._store_id
    width, height = store.width[i], store.height[i]
    return -store.anchor_x[i] * width, -store.anchor_y[i] * height, width, height


def world_box(node: Node) -> Edges:
    """The upright box around the entity, in world space."""
    return world_edges(node._store_id)


def hit_box(node: Node) -> Edges:
    """The collider's world box where there is one, else the entity's."""
    return hit_edges(node._store_id)


class BoundsMixin(Node):
    """The box."""

    __slots__ = ()

    def _box_changed(self) -> None:
        resized.add(self._store_id)

    def _set_size(self, width: float, height: float) -> None:
        store.width[self._store_id], store.height[self._store_id] = width, height
        self._box_changed()

    def _resize(self, width: float, height: float) -> None:
        """The game chose the size, so a picture no longer has a say in it."""
        store.sized[self._store_id] = 1
        self._set_size(width, height)

    @property
    def _width(self) -> float:
        """The stored width, whatever a subclass makes of ``width``."""
        return store.width[self._store_id]

    @property
    def _height(self) -> float:
        return store.height[self._store_id]

    @property
    def _sized(self) -> bool:
        return bool(store.sized[self._store_id])

    @property
    def width(self) -> float:
        """The width of the box in pixels, before scaling."""
        return store.width[self._store_id]

    @width.setter
    def width(self, value: float) -> None:
        self._resize(non_negative(value, "width"), store.height[self._store_id])

    @property
    def height(self) -> float:
        """The height of the box in pixels, before scaling."""
        return store.height[self._store_id]

    @height.setter
    def height(self, value: float) -> None:
        self._resize(store.width[self._store_id], non_negative(value, "height"))

    @property
    def anchor(self) -> Vec2:
        """The point of the box that sits at the position: (0, 0) top left, (1, 1) bottom right."""
        return Vec2(store.anchor_x[self._store_id], store.anchor_y[self._store_id])

    @anchor.setter
    def anchor(self, value: Pair) -> None:
        i = self._store_id
        store.anchor_x[i], store.anchor_y[i] = pair(value, "anchor")
        store.anchored[i] = 1
        self._box_changed()

    @property
    def left(self) -> float:
        """The left edge of the world box. Writing it moves the entity."""
        return world_edges(self._store_id)[0]

    @left.setter
    def left(self, value: float) -> None:
        shift(self, number(value, "left") - self.left, 0.0)

    @property
    def top(self) -> float:
        """The top edge of the world box. Writing it moves the entity."""
        return world_edges(self._store_id)[1]

    @top.setter
    def top(self, value: float) -> None:
        shift(self, 0.0, number(value, "top") - self.top)

    @property
    def right(self) -> float:
        """The right edge of the world box. Writing it moves the entity."""
        return world_edges(self._store_id)[2]

    @right.setter
    def right(self, value: float) -> None:
        shift(self, number(value, "right") - self.right, 0.0)

    @property
    def bottom(self) -> float:
        """The bottom edge of the world box. Writing it moves the entity."""
        return world_edges(self._store_id)[3]

    @bottom.setter
    def bottom(self, value: float) -> None:
        shift(self, 0.0, number(value, "bottom") - self.bottom)

    @property
    def center(self) -> Vec2:
        """The middle of the world box. Writing it moves the entity."""
        left, top, right, bottom = world_edges(self._store_id)
        return vec2(left + (right - left) / 2, top + (bottom - top) / 2)

    @center.setter
    def center(self, value: Pair) -> None:
        shift(self, *(pair(value, "center") - self.center))

    def get_world_aabb(self) -> Rect:
        """The upright box around the entity, in world space."""
        return Rect.from_edges(*world_box(self))

    def get_draw_bounds(self) -> Rect:
        """The world box outside which it draws nothing. Override it if ``draw`` paints wider."""
        left, top, width, height = local_box(self)
        margin = self._draw_margin()
        grown = (left - margin, top - margin, width + 2 * margin, height + 2 * margin)
        return Rect.from_edges(*bounds(world_of(self), *grown))

    def _draw_margin(self) -> float:
        """Pixels by which a built-in look spills over its box."""
        return 0.0

    def collides_with(self, other: Any) -> bool:
        """Whether the boxes overlap; touching is not enough. Colliders play no part.

        ``other`` is an entity, or any object with a position and a size.
        """
        if isinstance(other, Node):
            return boxes_overlap(self._store_id, other._store_id)
        if not hasattr(other, "width"):
            raise TypeError(f"collides_with needs one entity or one box, not {other!r:.80}.")
        x, y = self.world_x_of(other), self.world_y_of(other)
        theirs = (x, y, x + other.width, y + other.height)
        return overlap(world_box(self), theirs) and has_area(store, self._store_id)
