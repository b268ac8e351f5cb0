"""Telling floors from walls and ceilings, and noting what the body has touched."""

from __future__ import annotations

from bee_web.collision.narrow_phase import TOUCH
from bee_web.kernels import kernel
from bee_web.movement.tables import CONTACTS_WIDTH, MOST_CONTACTS, Body, Movers
from bee_web.store.columns import ON_CEILING, ON_WALL, WALL_LEFT, WALL_RIGHT, Store


@kernel
def is_level(body: Body, ny: float) -> bool:
    """Whether a surface is within ``max_slope`` of level, be it a floor or a ceiling."""
    return not body.is_top_down[0] and abs(ny) >= body.movers.flatness[body.id[0]]


@kernel
def is_floor(body: Body, part: int, ny: float) -> bool:
    """Whether the body can stand where it meets a part."""
    if ny >= 0.0 or body.is_top_down[0]:
        return False
    if is_level(body, ny):
        return True
    # A round body meets the corner of a low step at any angle.
    rise = body.edges[3] + body.y[0] - body.parts.edges[4 * part + 1]
    is_low = TOUCH < rise <= body.movers.step_height[body.id[0]]
    return is_low and not body.parts.corner_count[part]


@kernel
def land_on(store: Store, body: Body, part: int, nx: float, ny: float) -> None:
    body.ground[0], body.ground_normal[0], body.ground_normal[1] = part, nx, ny
    store.vy[body.id[0]] = body.falling[0] = 0.0


@kernel
def touch_part(store: Store, body: Body, part: int, nx: float, ny: float) -> None:
    """Note a wall or a ceiling."""
    i, movers, owner = body.id[0], body.movers, body.parts.owner[part]
    if ny > 0.0 and is_level(body, ny):
        store.touches[i] |= ON_CEILING
        if body.falling[0] < 0.0:
            store.vy[i] = body.falling[0] = 0.0
    elif abs(nx) > TOUCH:
        others = store.touches[i] ^ (store.touches[i] & (WALL_LEFT | WALL_RIGHT))
        store.touches[i] = others | ON_WALL | (WALL_LEFT if nx > 0.0 else WALL_RIGHT)
    elif body.is_top_down[0]:
        store.touches[i] |= ON_WALL
    first, count, normals = CONTACTS_WIDTH * i, movers.contact_count[i], movers.contact_normal
    for at in range(first, first + count):
        if movers.contact[at] == owner and normals[2 * at] * nx + normals[2 * at + 1] * ny > 0.999:
            return
    if count < MOST_CONTACTS:
        movers.contact_count[i] = count + 1
        write_contact(movers, first + count, owner, nx, ny)


@kernel
def write_contact(movers: Movers, at: int, owner: int, nx: float, ny: float) -> None:
    movers.contact[at] = owner
    movers.contact_normal[2 * at], movers.contact_normal[2 * at + 1] = nx, ny
