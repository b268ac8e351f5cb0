"""The kernels that move many entities at once."""

from __future__ import annotations

from math import exp, floor, inf

from bee_web.kernels import Floats, kernel
from bee_web.store.changes import IdSet, add_id, discard_id
from bee_web.store.columns import (
    ON_GAME_TIME,
    ON_PAUSE_TIME,
    WAS_GROUNDED,
    PerEntityTable,
    Store,
    mark,
)
from bee_web.store.resolve import resolve_pose
from bee_web.store.rows import next_in_subtree
from bee_web.store.setters import set_alpha

_STANDSTILL = 1e-6
"""Friction never quite stops anything; below this many px/s it has."""
_ROUNDING = 1e-9

X, Y, ROTATION, SCALE_X, SCALE_Y, ALPHA = range(6)
CHANNELS = ("x", "y", "rotation", "scale_x", "scale_y", "alpha")
"""The properties that a kernel can animate, by number."""


class HeldSteps(PerEntityTable):
    """Where ``hold_steps`` keeps the steps. It is all 0 at other times."""

    def __init__(self) -> None:
        super().__init__()
        self.steps = self.floats(2)


@kernel
def integrate_all(store: Store, busy: IdSet, stage: int, dt: float) -> None:
    """Move a stage's entities on, and drop from ``busy`` those with nothing left to do."""
    ids, stages, pace = busy.ids, store.stage, store.pace
    vx, vy, gravity, grounded = store.vx, store.vy, store.gravity, store.grounded
    for at in range(busy.place[0] - 1, -1, -1):
        i = ids[at]
        if stages[i] != stage or not pace[i]:
            let_rest(store, busy, stage, i)
            if not pace[i]:
                store.path[4 * i] = store.path[4 * i + 1] = 0.0
        elif (vx[i] or vy[i] or gravity[i] or grounded[i]) and not store.driven[i]:
            integrate_one(store, i, time_lived(store, i, dt))
        else:
            store.path[4 * i] = store.path[4 * i + 1] = 0.0
            store.touches[i] = 0
            if abs(store.lifetime[i]) == inf and not store.clip_step[i]:
                let_rest(store, busy, stage, i)


@kernel
def time_lived(store: Store, i: int, dt: float) -> float:
    """How much of a frame came before the end of a lifetime that has been counted down."""
    left = store.lifetime[i]
    return max(dt + left, 0.0) if -inf < left < 0.0 else dt


@kernel
def wake(store: Store, busy: IdSet, i: int) -> None:
    """Add an entity to its stage's ``busy``, as it may have begun to move, age or play a clip."""
    add_id(busy, i)
    store.busy_on[i] = store.stage[i]


@kernel
def set_going(store: Store, busy: IdSet, i: int, ignores_pause: bool) -> None:
    """An entity begins to run on one of its stage's clocks."""
    store.pace[i] = ON_PAUSE_TIME if ignores_pause else ON_GAME_TIME
    wake(store, busy, i)


@kernel
def let_rest(store: Store, busy: IdSet, stage: int, i: int) -> None:
    discard_id(busy, i)
    if store.busy_on[i] == stage:
        store.busy_on[i] = 0


@kernel
def integrate_one(store: Store, i: int, dt: float) -> None:
    """Apply gravity and friction in closed form, so the path is the same at any frame rate."""
    vx, start, cap, grounded = store.vx[i], store.vy[i], store.max_fall_speed[i], store.grounded[i]
    if start > cap:
        start = cap
    gravity = 0.0 if grounded and start >= 0.0 else store.gravity[i]
    end = start + gravity * dt
    if end > cap:
        speeding_up = (cap - start) / gravity
        dy = (start + cap) * 0.5 * speeding_up + cap * (dt - speeding_up)
        end = cap
    else:
        dy = (start + end) * 0.5 * dt
    store.vy[i], store.grounded[i], store.touches[i] = end, 0, WAS_GROUNDED if grounded else 0

    dx = vx * dt
    friction = store.friction[i] if grounded or store.top_down[i] else store.air_friction[i]
    if friction:
        kept = exp(-friction * dt)
        share = (1.0 - kept) / (friction * dt) if kept != 1.0 else 1.0
        dx, store.vx[i] = dx * share, vx * kept if abs(vx * kept) > _STANDSTILL else 0.0
        if store.top_down[i]:
            dy, store.vy[i] = dy * share, end * kept if abs(end * kept) > _STANDSTILL else 0.0
    path, at = store.path, 4 * i
    path[at], path[at + 1] = dx, dy
    if dx or dy:
        path[at + 2] = store.x[i] = store.x[i] + dx
        path[at + 3] = store.y[i] = store.y[i] + dy
        mark(store, i)


@kernel
def write_step(store: Store, i: int) -> None:
    """Put in ``store.travel`` how far its own velocity has just moved an entity in the world.

    An axis that was written since then was a teleport.
    """
    path, at, world = store.path, 4 * i, store.world
    dx = path[at] if store.x[i] == path[at + 2] else 0.0
    dy = path[at + 1] if store.y[i] == path[at + 3] else 0.0
    at = 6 * store.parent[i]
    if at:
        dx, dy = world[at] * dx + world[at + 2] * dy, world[at + 1] * dx + world[at + 3] * dy
    store.travel[0], store.travel[1] = dx, dy


@kernel
def write_travel(store: Store, i: int) -> None:
    """As ``write_step``, with its ancestors' velocities too."""
    dx = dy = 0.0
    while i:
        write_step(store, i)
        dx, dy, i = dx + store.travel[0], dy + store.travel[1], store.parent[i]
    store.travel[0], store.travel[1] = dx, dy


@kernel
def correct_step(store: Store, i: int, x: float, y: float, dx: float, dy: float) -> None:
    """Move an entity by (x, y), and make its step (dx, dy). Both are in the world."""
    world, at = store.world, 6 * store.parent[i]
    if at:
        a, b, c, d = world[at], world[at + 1], world[at + 2], world[at + 3]
        scale = a * d - b * c
        x, y = (d * x - c * y) / scale, (a * y - b * x) / scale
        dx, dy = (d * dx - c * dy) / scale, (a * dy - b * dx) / scale
    if abs(x) > _ROUNDING:
        store.x[i] = tidied(store.x[i] + x)
        mark(store, i)
    if abs(y) > _ROUNDING:
        store.y[i] = tidied(store.y[i] + y)
        mark(store, i)
    path, at = store.path, 4 * i
    path[at], path[at + 1], path[at + 2], path[at + 3] = dx, dy, store.x[i], store.y[i]


@kernel
def hold_steps(store: Store, busy: IdSet, held: HeldSteps) -> None:
    """Move a stage's steps to ``held``. Its entities then count as still."""
    for at in range(busy.place[0]):
        i = busy.ids[at]
        for axis in range(2):
            held.steps[2 * i + axis] += store.path[4 * i + axis]
            store.path[4 * i + axis] = 0.0


@kernel
def release_steps(store: Store, busy: IdSet, held: HeldSteps) -> None:
    """Undo ``hold_steps``."""
    for at in range(busy.place[0]):
        i = busy.ids[at]
        for axis in range(2):
            store.path[4 * i + axis] += held.steps[2 * i + axis]
            held.steps[2 * i + axis] = 0.0


@kernel
def stay_put(store: Store, i: int) -> None:
    """Take back the step that velocity has just made. It keeps its ground, and does not fall."""
    path, at = store.path, 4 * i
    if store.x[i] == path[at + 2]:
        store.x[i] = tidied(store.x[i] - path[at])
    if store.y[i] == path[at + 3]:
        store.y[i] = tidied(store.y[i] - path[at + 1])
    path[at] = path[at + 1] = 0.0
    store.grounded[i] = store.touches[i] & WAS_GROUNDED
    if store.gravity[i] * store.vy[i] > 0.0:
        store.vy[i] = 0.0
    mark(store, i)


@kernel
def tidied(position: float) -> float:
    """Undo rounding, so that what stops at a round number is exactly there."""
    if abs(position) > 1e15:  # It has no fraction left, and could overflow below.
        return position
    nearest = floor(position * 256.0 + 0.5) / 256.0
    return nearest if abs(nearest - position) < _ROUNDING else position


@kernel
def shift_given(store: Store, given: int, dx: float, dy: float) -> None:
    """Move the ``given`` children of one parent together, as a scrolling list does.

    This is logged as a change of the parent, since they stay where they are among themselves.
    """
    for at in range(given):
        store.x[store.given[at]] += dx
        store.y[store.given[at]] += dy
    if given:
        mark(store, store.parent[store.given[0]])


@kernel
def set_pose(store: Store, i: int, x: float, y: float, rotation: float) -> None:
    store.x[i], store.y[i], store.rotation[i] = x, y, rotation
    mark(store, i)


@kernel
def draw_at(store: Store, top: int, matrices: Floats, start: int) -> None:
    """Draw a subtree as if its top had the world matrix at ``start``, until it next changes."""
    for at in range(6):
        store.world[6 * top + at] = matrices[start + at]
    i = top
    while i:
        if i != top:
            resolve_pose(store, i)
        store.has_drawn_pose[i] = 1
        for at in range(6 * i, 6 * i + 6):
            store.drawn_pose[at] = store.world[at]
        i = next_in_subtree(store, i, top)
    i = top
    while i:
        resolve_pose(store, i)
        i = next_in_subtree(store, i, top)


@kernel
def read_channel(store: Store, i: int, channel: int) -> float:
    if channel <= Y:
        return store.y[i] if channel else store.x[i]
    if channel == ROTATION:
        return store.rotation[i]
    if channel == ALPHA:
        return store.alpha[i]
    return store.scale_x[i] if channel == SCALE_X else store.scale_y[i]


@kernel
def write_channel(store: Store, i: int, channel: int, value: float) -> None:
    if channel == ALPHA:
        set_alpha(store, i, value)
        return
    if channel == X:
        store.x[i] = value
    elif channel == Y:
        store.y[i] = value
    elif channel == ROTATION:
        store.rotation[i] = value
    elif channel == SCALE_X:
        store.scale_x[i] = value
    else:
        store.scale_y[i] = value
    mark(store, i)
