"""Draws a row of a y-sorted tile layer by way of a picture of its own.

The picture is painted upright and then turned as a whole. So it can have effects, and its tiles
meet each other and the next row's without a seam, however translucent they are.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.geometry.matrix import apply, invert
from bee_web.render.uploads import upload_changes

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.geometry import Edges
    from bee_web.scene.effect_list import Chain
    from bee_web.scene.entity import Entity


def draw_strip(
    ctx: Any, row: Entity, edges: Edges, chains: Sequence[Chain], draw: Callable[[Any], None]
) -> None:
    """``draw`` stays within ``edges``, which are in the row's own space."""
    engine, stage = row.engine, row._stage
    renderer = engine.layers.renderer(engine)
    seen, to_screen = renderer.area_and_scale(row), renderer.screen_matrix(row)
    if not (stage and seen and to_screen and (to_row := invert(to_screen))):
        return
    camera = renderer.camera_of(stage)
    ratio, viewport = engine.canvas._pixel_ratio_for(camera), camera.viewport
    # What is out of view matters only as far as the effects can spread it.
    scale = camera.zoom * ratio
    spare = sum(chain.reach for chain in chains) * scale / seen[1]
    left, top = (max(edges[side], seen[0][side] - spare) for side in (0, 1))
    right, bottom = (min(edges[side], seen[0][side] + spare) for side in (2, 3))
    if left >= right or top >= bottom:
        return
    upload_changes()
    strips, alpha = engine.host.bridge("effects").strips, ctx.globalAlpha
    # With effects it is faded as a whole. Otherwise an outline would show through its tiles.
    inner, outer = (1.0, alpha) if chains else (alpha, 1.0)
    inside = strips.open(ctx, inner, left, top, right, bottom)
    try:
        draw(inside)
    finally:
        box = *apply(to_row, *viewport.center), viewport.width * ratio, viewport.height * ratio
        strips.close(outer, scale, *box, *(chain.number for chain in chains))
