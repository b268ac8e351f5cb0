"""The frames that need no solving: flying through clear air, and walking on still, level ground."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from bee_web.scene.boxes import hit_box
from bee_web.scene.solver import blocks_of, stand_on
from bee_web.scene.swept_box import TOUCH

if TYPE_CHECKING:
    from bee_web.scene.entity import Entity
    from bee_web.scene.solver import Footing
    from bee_web.scene.terrain import Terrain

_NEAR = 0.001
_LEVEL = 1e-9


def coast(entity: Entity, footing: Footing, terrain: Terrain, shoving: bool) -> bool:
    """Note the contacts and return True, unless ``solve`` might have to move the entity.

    The entity holds no solid. With ``shoving``, some solid is fast enough to have passed it.
    """
    patch, path = footing.patch, footing.path
    if path is None or entity._parent is not None:
        return False
    from_x, from_y, x, y = path
    if x != entity._x or y != entity._y:
        return False
    left, top, right, bottom = box = hit_box(entity)
    dx, dy = x - from_x, y - from_y
    west = left - dx - _NEAR if dx > 0.0 else left - _NEAR
    east = right + _NEAR if dx > 0.0 else right - dx + _NEAR
    north = top - dy - _NEAR if dy > 0.0 else top - _NEAR
    south = bottom + _NEAR if dy > 0.0 else bottom - dy + _NEAR
    if west < patch.left or east > patch.right or north < patch.top or south > patch.bottom:
        if shoving or patch.left == inf:
            return False
        patch = footing.patch = terrain.patch_over((west, north, east, south))
        if patch.left == inf:
            return False
    blocks = patch.blocks
    if blocks is None:
        square = (patch.left, patch.top, patch.right, patch.bottom)
        blocks = patch.blocks = blocks_of(patch.entries, square)

    ground, support = None, TOUCH
    for block in blocks:
        if block[1] < south and block[0] < east and block[2] > west and block[3] > north:
            start, surface, end, _, _, platform = block
            if dy or entity._vy or not -_LEVEL < surface - bottom < _LEVEL:
                return False
            under = (end if end < right else right) - (start if start > left else left)
            if under > support:
                ground, support = platform, under
    if ground is not None:
        ride = footing.ride
        if ride is not None and ride[0] is ground and ride[3] == bottom and ride[4] == y:
            footing.grounded, footing.ground = True, ground
        else:
            stand_on(entity, footing, ground, bottom)
    footing.was = box
    return True
