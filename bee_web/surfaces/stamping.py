"""Drawing an entity, with its children, somewhere other than where it is."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from bee_web.assets.image import Frame, keyed
from bee_web.geometry import matrix
from bee_web.render.backends import backend_of
from bee_web.render.drawables.sprite import Sprite
from bee_web.render.entity_list import EntityList, in_draw_order
from bee_web.render.uploads import upload_changes
from bee_web.store.apart import apart
from bee_web.store.columns import store
from bee_web.store.pose import local_matrix
from bee_web.store.resolve import flush, world_matrix

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.host import Host
    from bee_web.render.backends.protocol import Painter
    from bee_web.scene.entity import Entity


class Stamp:
    """An entity as if it had no parent and stood at (x, y)."""

    def __init__(self, entity: Entity, x: float, y: float) -> None:
        self.entities = list(in_draw_order(entity))
        self._top = entity._store_id
        flush()
        wanted = (*local_matrix(entity)[:4], x, y)
        from_world = matrix.invert(world_matrix(entity._store_id))
        self.pose = matrix.multiply(wanted, from_world or (0.0, 0.0, 0.0, 0.0, 0.0, 0.0))
        """From the world to the surface."""
        lists = (each._effect_list for each in self.entities)
        self.chains = [each._applied for each in lists if each and each._applied is not None]

    def edges(self) -> Edges:
        """A box of the surface outside which it draws nothing."""
        boxes = []
        for entity in self.entities:
            i = entity._store_id
            if store.has_draw_hook[i] and not (store.sized[i] or store.has_own_bounds[i]):
                return -inf, -inf, inf, inf
            if entity._look or store.has_draw_hook[i]:
                boxes.append(matrix.bounds(self.pose, *entity.get_draw_bounds()))
        lefts, tops, rights, bottoms = zip(*boxes or [(0.0, 0.0, 0.0, 0.0)], strict=True)
        reach = sum(chain.reach for chain in self.chains)
        return min(lefts) - reach, min(tops) - reach, max(rights) + reach, max(bottoms) + reach

    def draw(self, host: Host, ctx: Any, idle: list[Painter], *, pixel_art: bool) -> None:
        """Draw it on a context that is in the surface's pixels.

        A painter is slow to make, so it is borrowed from ``idle``. A ``draw`` hook may stamp too.
        """
        backend, listed, count = backend_of(host), EntityList(self.entities), len(self.entities)
        backend.send_paints(self.entities)
        upload_changes()
        painter = borrowed = idle.pop() if idle else backend.create_painter()
        if self.chains and hasattr(ctx, "js_id"):
            from bee_web.effects.painter import EffectPainter

            painter = EffectPainter(host, is_stamping=True)
            painter.within = store.parent[self._top]
            whole = (0, 0, ctx.canvas.width, ctx.canvas.height)
            painter.set_viewport(whole, matrix.invert(self.pose) or matrix.IDENTITY)
            painter.has_groups(listed, 0, count)
        backend.push_transform(ctx, self.pose)
        try:
            ctx.imageSmoothingEnabled = not pixel_art
            with apart(self._top, listed.drawn):
                painter.paint(ctx, listed, 0, count, lambda _: True, snap=pixel_art)
        finally:
            ctx.restore()
            idle.append(borrowed)


def plain_frame(entity: Entity) -> Frame | None:
    """The frame of a sprite that shows only that. Stamping it is quick, and exact headless."""
    if not isinstance(entity, Sprite) or (frame := entity._shown) is None:
        return None
    i = entity._store_id
    has_more = entity._children or entity._effect_list or store.has_draw_hook[i] or entity._repeat
    is_altered = store.tinted[i] or store.flips[i] or store.rotation[i] or store.alpha[i] != 1
    sizes = (entity.width, entity.height, entity.scale_x, entity.scale_y)
    if has_more or is_altered or sizes != (frame.full_width, frame.full_height, 1, 1):
        return None
    return keyed(frame, entity._color_key)
