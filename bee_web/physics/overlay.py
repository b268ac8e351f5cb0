"""Shapes and joints in the debug overlay."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from bee_web.physics.body import Body

if TYPE_CHECKING:
    from bee_web.physics.joint import Joint
    from bee_web.physics.pieces import Piece
    from bee_web.physics.protocols import EnginePhysics

__all__ = ["draw_overlay"]

_COLORS = {
    "dynamic": "#ffd166",
    "asleep": "#9aa5b1",
    "kinematic": "#c77dff",
    "static": "#06d6a0",
    "sensor": "#f78c6b",
    "joint": "#ffffff",
}
_MOST_BODIES = 1500


def draw_overlay(ctx: Any, engine: EnginePhysics) -> None:
    """Outline the bodies in view as Box2D has them, and their joints."""
    joints: dict[Joint, None] = {}
    view = engine.debug._camera.view
    for entity in engine.physics.overlapping(view, sensors=True)[:_MOST_BODIES]:
        body = entity.get_component(Body)
        if body is None:
            continue
        joints.update(dict.fromkeys(body.joints))
        x, y, degrees = body._bound.pose
        ctx.save()
        ctx.translate(x, y)
        ctx.rotate(math.radians(degrees))
        state = "sensor" if body.sensor else "asleep" if body.sleeping else body.type
        ctx.strokeStyle = _COLORS[state]
        ctx.beginPath()
        for piece in body._bound.pieces:
            _trace(ctx, piece)
        ctx.stroke()
        ctx.restore()
    ctx.strokeStyle = _COLORS["joint"]
    ctx.beginPath()
    for joint in joints:
        first, second = joint.anchors
        ctx.moveTo(*first)
        ctx.lineTo(*second)
        for x, y in (first, second):
            ctx.rect(x - 2, y - 2, 4, 4)
    ctx.stroke()


def _trace(ctx: Any, piece: Piece) -> None:
    first, last = piece.points[0], piece.points[-1]
    ctx.moveTo(*first)
    if piece.radius:
        side = math.atan2(last[1] - first[1], last[0] - first[0]) + math.pi / 2
        ctx.arc(*first, piece.radius, side, side + math.pi)
        ctx.arc(*last, piece.radius, side + math.pi, side + math.tau)
        ctx.arc(*first, piece.radius, side, side)
        return
    for point in piece.points[1:]:
        ctx.lineTo(*point)
    if piece.kind != "chain":
        ctx.closePath()
