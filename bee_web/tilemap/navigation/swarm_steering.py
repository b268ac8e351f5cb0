"""The kernels that steer a swarm's members. Only a game with swarms downloads them."""

from __future__ import annotations

from bee_web.kernels import kernel
from bee_web.store.columns import Store
from bee_web.swarms.members import Members
from bee_web.tilemap.navigation.steering import Chasers, localize_velocity

_NOWHERE = 1e11
"""In pixels: off any map."""


@kernel
def measure_members(store: Store, chasers: Chasers, members: Members, swarm: int) -> None:
    world, first = store.world, 6 * swarm
    across = (0.5 - store.anchor_x[swarm]) * store.width[swarm]
    down = (0.5 - store.anchor_y[swarm]) * store.height[swarm]
    for at in range(len(members.x)):
        x, y = members.x[at] + across * members.scale[at], members.y[at] + down * members.scale[at]
        for axis in range(2):
            along = world[first + axis] * x + world[first + 2 + axis] * y + world[first + 4 + axis]
            # A column can hold any float, and one that is no number must count as off the map.
            chasers.middle[2 * at + axis] = along if abs(along) < _NOWHERE else _NOWHERE


@kernel
def push_members(store: Store, chasers: Chasers, members: Members, swarm: int) -> None:
    for at in range(len(members.x)):
        localize_velocity(store, chasers, at, swarm)
        members.vx[at], members.vy[at] = chasers.velocity[2 * at], chasers.velocity[2 * at + 1]
