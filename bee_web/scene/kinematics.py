"""Velocity into position, for a whole batch of entities."""

from __future__ import annotations

from math import exp, inf
from typing import TYPE_CHECKING

from bee_web.scene.poses import mark_moved

if TYPE_CHECKING:
    from collections.abc import Collection

    from bee_web.scene.entity import Entity
    from bee_web.scene.journal import Journal
    from bee_web.scene.node import Node

_STANDSTILL = 1e-6
"""Friction never quite stops anything; below this many px/s it has."""


def refresh_motion(node: Node) -> None:
    """Keep an entity among its stage's movers for exactly as long as it has to be."""
    stage, node._steady_until = node._stage, -1.0
    if stage is not None:
        restless = node._vx or node._vy or node._gravity or node._footing
        if restless and node._ticking and node._driver is None:
            stage.movers[node] = None  # type: ignore[index]
        else:
            stage.movers.pop(node, None)  # type: ignore[call-overload]


def integrate(movers: Collection[Entity], dt: float, journal: Journal, now: float = 0.0) -> None:
    """Move entities on by ``dt`` seconds, to their stage's time ``now``.

    Plain ones skip the list of moves: their records are written at once, in bulk.
    """
    strayed, linked, resting = journal.strayed, [], []
    plain = list(movers)  # Quicker to copy and walk than a dict is to walk.
    for entity in plain:
        if now < entity._steady_until:
            entity._x += entity._vx * dt
            entity._y += entity._vy * dt
            continue
        if entity._forced:
            x, y = _accelerate(entity, dt)
            if x == entity._x and y == entity._y:
                resting.append(entity)
                continue
            entity._x = x
            entity._y = y
        else:
            entity._x = x = entity._x + entity._vx * dt
            entity._y = y = entity._y + entity._vy * dt
        fence = entity._fence
        if not entity._plain:
            linked.append(entity)
        elif x < fence.left or x > fence.right or y < fence.top or y > fence.bottom:
            strayed.append(entity)
        elif entity._steady_until < 0.0:
            # It was disturbed. What is steered in every frame is thus spared the sums below.
            entity._steady_until = 0.0
        elif not entity._forced:
            vx, vy = entity._vx, entity._vy
            across = ((fence.right if vx > 0.0 else fence.left) - x) / vx if vx else inf
            down = ((fence.bottom if vy > 0.0 else fence.top) - y) / vy if vy else inf
            entity._steady_until = now + (across if across < down else down)
    if linked or resting:
        still = set(resting)
        plain = [entity for entity in plain if entity._plain and entity not in still]
    journal.write_positions(plain)
    mark_moved(linked)
    for entity in resting:
        refresh_motion(entity)


def _accelerate(entity: Entity, dt: float) -> tuple[float, float]:
    """Apply gravity and friction in closed form, so the path is the same at any frame rate."""
    footing = entity._footing
    grounded = footing is not None and footing.grounded
    vx, start, cap = entity._vx, entity._vy, entity._max_fall_speed

    if start > cap:
        start = cap
    gravity = 0.0 if grounded and start >= 0.0 else entity._gravity
    end = start + gravity * dt
    if end > cap:
        speeding_up = (cap - start) / gravity
        dy = (start + cap) * 0.5 * speeding_up + cap * (dt - speeding_up)
        end = cap
    else:
        dy = (start + end) * 0.5 * dt
    entity._vy = end

    friction = entity._friction if grounded else entity._air_friction
    if friction and vx:
        slowed = vx * exp(-friction * dt)
        dx = (vx - slowed) / friction if slowed != vx else vx * dt
        entity._vx = slowed if abs(slowed) > _STANDSTILL else 0.0
    else:
        dx = vx * dt

    x, y = entity._x + dx, entity._y + dy
    if footing is not None:
        # Last frame's contacts are over.
        if not grounded:
            footing.ride = None
        footing.grounded = footing.on_ceiling = False
        footing.wall_side = 0
        footing.ground = None
        footing.path = (entity._x, entity._y, x, y)
    return x, y
