"""Splits an entity's world matrix into the rigid pose that Box2D moves, and the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.store.columns import store
from bee_web.store.motion import set_pose
from bee_web.store.pose import from_world, local_pose, world_of

if TYPE_CHECKING:
    from bee_web.geometry.matrix import Linear
    from bee_web.geometry.polygons import Point
    from bee_web.physics.world import Pose
    from bee_web.scene.entity import Entity

__all__ = ["depth_of", "out_of", "place", "pose_of", "stretch_of", "within"]


def _inherited_turn(entity: Entity) -> tuple[float, float]:
    """The degrees that the ancestors add, and -1 if they mirror the entity's own."""
    degrees, sense = 0.0, 1.0
    ancestor = entity._parent
    while ancestor is not None:
        if (ancestor.scale_x < 0) != (ancestor.scale_y < 0):
            degrees, sense = -degrees, -sense
        degrees += local_pose(ancestor)[2]
        ancestor = ancestor._parent
    return degrees, sense


def pose_of(entity: Entity) -> Pose:
    """Where the entity is. Its own scale has no say, so mirroring it turns nothing."""
    if entity._parent is None:
        return local_pose(entity)
    degrees, sense = _inherited_turn(entity)
    return *world_of(entity)[4:], degrees + sense * local_pose(entity)[2]


def stretch_of(entity: Entity) -> Linear:
    """What is left of the world matrix once the pose is taken out."""
    if entity._parent is None:
        return entity.scale_x, 0.0, 0.0, entity.scale_y
    unturn = (*matrix.linear(-pose_of(entity)[2], 1.0, 1.0), 0.0, 0.0)
    return matrix.multiply(unturn, world_of(entity))[:4]


def _is_flat(parent: Entity | None) -> bool:
    """Under a scale of 0, rounding can leave a matrix that inverts into nonsense."""
    if parent is None:
        return False
    a, b, c, d = world_of(parent)[:4]
    return abs(a * d - b * c) < 1e-9 * max(a * a + b * b + c * c + d * d, 1.0)


def place(entity: Entity, pose: Pose) -> Pose:
    """Give the entity a world pose, and return its local one."""
    degrees, sense = _inherited_turn(entity)
    x, y = local_pose(entity)[:2] if _is_flat(entity._parent) else from_world(entity, *pose[:2])
    local = (x, y, sense * (pose[2] - degrees))
    if local != local_pose(entity):
        set_pose(store, entity._store_id, *local)
    return local


def out_of(pose: Pose, point: Point) -> Point:
    """A point of a body, in world space."""
    return matrix.apply((*matrix.linear(pose[2], 1.0, 1.0), pose[0], pose[1]), *point)


def within(pose: Pose, point: Point) -> Point:
    """A world point, as a point of a body."""
    return out_of((0.0, 0.0, -pose[2]), (point[0] - pose[0], point[1] - pose[1]))


def depth_of(entity: Entity) -> int:
    """How many ancestors it has."""
    return 0 if entity._parent is None else 1 + depth_of(entity._parent)
