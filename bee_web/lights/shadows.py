"""Finds the solids that stand in a light's way."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.collision.parts import Parts, want_area
from bee_web.collision.queries import boxes_of
from bee_web.collision.shapes import add_shape, prepare_shape
from bee_web.collision.stage_boxes import search_area
from bee_web.collision.tile_grids import TileTable, tile_table
from bee_web.kernels import kernel
from bee_web.lights.rays import Rays, cast_light_rays
from bee_web.store.columns import Store, store

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.scene.stage import Stage

_parts, _rays = Parts(), Rays()


def trace(light: int, source: Sequence[float], stages: Sequence[Stage], seen: Edges) -> Rays:
    """A light's rays, which are right within ``seen`` and good until the next call.

    Its ancestors and descendants cast no shadow, so a solid hero can carry a torch.
    """
    x, y, radius = source[:3]
    # Only what lies between the light and what is seen matters, however far the light reaches.
    left, top = max(x - radius, min(x, seen[0])) - 1, max(y - radius, min(y, seen[1])) - 1
    right, bottom = min(x + radius, max(x, seen[2])) + 1, min(y + radius, max(y, seen[3])) + 1
    area, solids = (left, top, right, bottom), []
    for stage in stages:
        if stage.members:
            count = search_area(store, boxes_of(stage), light, *area)
            solids += [e for e in map(stage.members.__getitem__, store.found[:count]) if e._solid]
    # Scenery counts as one solid. A character that hides behind a wall must not be lit with it.
    scenery = [solid for solid in solids if not solid._blocked_by_solids]
    characters = [solid for solid in solids if solid._blocked_by_solids]
    count = store.give([prepare_shape(solid, area) for solid in scenery + characters])
    while not gather_occluders(store, _parts, tile_table, count, len(scenery), *area):
        _parts.allow(2 * _parts.capacity)
    _rays.make_room(_parts.count[0])
    _rays.source[:] = array("d", source)
    cast_light_rays(_rays, _parts)
    return _rays


@kernel
def gather_occluders(
    store: Store,
    parts: Parts,
    tiles: TileTable,
    count: int,
    scenery: int,
    left: float,
    top: float,
    right: float,
    bottom: float,
) -> bool:
    """List the parts of the ``given`` solids in an area. False means too little room.

    Those of the first ``scenery`` solids get the owner 0.
    """
    parts.count[0] = parts.overflowed[0] = 0
    want_area(parts, left, top, right, bottom)
    for at in range(count):
        add_shape(store, parts, tiles, store.given[at])
        if at == scenery - 1:
            for part in range(parts.count[0]):
                parts.owner[part] = 0
    return not parts.overflowed[0]
