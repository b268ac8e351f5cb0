"""Where an entity leaves things in the world, as an emitter and a trail do, and how it draws them.

One that hangs from a screen anchor is posed in screen pixels. What it leaves lies in the world,
under the place where the main camera shows it. Each camera draws that like the rest of the world.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.render.view.screen_anchors import pose_from_anchor
from bee_web.scene.mixins.bounds import local_box
from bee_web.store.apart import being_stamped
from bee_web.store.resolve import drawn_matrix, flush, world_matrix

if TYPE_CHECKING:
    from bee_web.geometry.matrix import Matrix
    from bee_web.scene.entity import Entity


def pose_under(entity: Entity) -> Matrix | None:
    """From an anchored entity's own space to the world under it; None for any other entity."""
    if (hanging := _hanging(entity)) is None:
        return None
    anchor, view = hanging
    to_world = (*_undo(view)[:4], *world_matrix(anchor)[4:])
    return matrix.multiply(to_world, pose_from_anchor(entity, anchor))


def vector_in_world(entity: Entity, x: float, y: float) -> tuple[float, float]:
    """A vector that is given in the pixels of an entity's pass, in those of the world."""
    hanging = _hanging(entity)
    return (x, y) if hanging is None else matrix.apply(_undo(hanging[1]), x, y)


def world_to_hook(entity: Entity) -> Matrix | None:
    """From the world to the context of an entity's ``draw`` hook; None at scale 0."""
    to_own = matrix.invert(drawn_matrix(entity._store_id))
    if to_own is None:
        return None
    if hanging := _hanging(entity):
        to_own = matrix.multiply(to_own, hanging[1])
    left, top, _, _ = local_box(entity)
    return *to_own[:4], to_own[4] - left, to_own[5] - top


def _hanging(entity: Entity) -> tuple[int, Matrix] | None:
    """Its screen anchor, and the matrix from that one's pass to the screen."""
    stage = entity._stage
    if stage is None or not _leaves_roots_layer(entity) or entity._store_id in being_stamped:
        return None
    flush()
    renderer = entity.engine.layers.renderer(entity.engine)
    anchor = renderer.screen_anchor(entity)
    return (anchor, renderer.anchors_view(anchor, renderer.camera_of(stage))) if anchor else None


def _leaves_roots_layer(entity: Entity) -> bool:
    """Whether it, or an ancestor below the root, names a layer. Only then can it have an anchor."""
    while entity._parent is not None and not entity._draw_layer:
        entity = entity._parent
    return entity._parent is not None


def _undo(view: Matrix) -> Matrix:
    """The inverse of a view's zoom and rotation."""
    return matrix.invert((*view[:4], 0.0, 0.0)) or matrix.IDENTITY
