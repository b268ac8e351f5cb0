"""Works out what follows from a write: world matrices, world boxes and inherited settings."""

from __future__ import annotations

from math import cos, floor, fmod, pi, sin
from struct import Struct
from typing import TYPE_CHECKING

from bee_web.kernels import kernel
from bee_web.store.colliders import resolve_collider, write_bounds
from bee_web.store.columns import LOG_LENGTH, Store, resized, store
from bee_web.store.rows import next_in_subtree

if TYPE_CHECKING:
    from bee_web.geometry.matrix import Matrix
    from bee_web.geometry.rect import Edges

_RADIANS = pi / 180
_read_matrix = Struct("6d").unpack_from
_read_edges = Struct("4d").unpack_from
_marked_count = store.marked_count


def flush() -> None:
    """Resolve everything that is marked, and log it."""
    if _marked_count[0]:
        resolve_marked(store)
    if resized:
        resolve_resized(store, store.give(resized))
        resized.clear()


def _freshen(i: int) -> None:
    """Resolve one row now. A flush would also resolve its descendants, which may be many."""
    if not (_marked_count[0] and resolve_lineage(store, i)) and i in resized:
        resolve_pose(store, i)


def world_matrix(i: int) -> Matrix:
    """From an entity's own space to the world."""
    _freshen(i)
    return _read_matrix(store.world, 48 * i)


def drawn_matrix(i: int) -> Matrix:
    """The matrix that an entity is drawn with, which for a rigid body lies between two steps."""
    return _read_matrix(store.drawn_pose, 48 * i) if store.has_drawn_pose[i] else world_matrix(i)


def world_edges(i: int) -> Edges:
    """The upright box around an entity, in world space."""
    _freshen(i)
    return _read_edges(store.bounds, 32 * i)


def hit_edges(i: int) -> Edges:
    """The collider's world box where there is one, else the entity's."""
    _freshen(i)
    return _read_edges(store.collider_bounds if store.has_collider[i] else store.bounds, 32 * i)


def boxes_overlap(one: int, other: int) -> bool:
    """Whether two entities' world boxes share area. One with scale 0 shares none."""
    if resized:
        _freshen(one)
        _freshen(other)
    return overlap_now(store, one, other)


@kernel
def overlap_now(store: Store, one: int, other: int) -> bool:
    resolve_lineage(store, one)
    resolve_lineage(store, other)
    box, i, j = store.bounds, 4 * one, 4 * other
    across = box[i] < box[j + 2] and box[j] < box[i + 2]
    down = box[i + 1] < box[j + 3] and box[j + 1] < box[i + 3]
    return across and down and has_area(store, one) and has_area(store, other)


@kernel
def has_area(store: Store, i: int) -> bool:
    """Whether a resolved row is scaled to 0 along neither axis."""
    world, at = store.world, 6 * i
    return world[at] * world[at + 3] != world[at + 1] * world[at + 2]


@kernel
def resolve_marked(store: Store) -> None:
    """Resolve and log each marked subtree."""
    now, logged, count = begin_flush(store), store.log_count[0], store.marked_count[0]
    marked, marked_ids, parents = store.marked, store.marked_ids, store.parent
    for at in range(count):
        top = marked_ids[at]
        above = parents[top]
        while above and not marked[above]:
            above = parents[above]
        i = 0 if above else top  # Else it is reached from that ancestor.
        while i:
            resolve_pose(store, i)
            if store.restructured[i] or (i != top and store.restructured_at[parents[i]] == now):
                store.restructured[i], store.restructured_at[i] = 0, now
                resolve_inheritance(store, i)
            store.has_drawn_pose[i] = 0
            store.changed_at[i] = store.log_times[logged] = now
            store.log_ids[logged] = i
            logged += 1
            i = next_in_subtree(store, i, top) if i != top or store.first_child[i] else 0
    for at in range(count):
        i = marked_ids[at]
        marked[i], store.written_at[i] = 0, now
    store.marked_count[0], store.log_count[0] = 0, logged


@kernel
def resolve_resized(store: Store, given: int) -> None:
    now = begin_flush(store)
    for at in range(given):
        i, entry = store.given[at], store.log_count[0] + at
        resolve_pose(store, i)
        store.changed_at[i] = store.written_at[i] = store.log_times[entry] = now
        store.log_ids[entry] = i
    store.log_count[0] += given


@kernel
def begin_flush(store: Store) -> float:
    """Make room in the log for every row, and return the new time."""
    if store.log_count[0] > (LOG_LENGTH - 1) * len(store.parent):
        compact_log(store)
    store.now[0] += 1.0
    return store.now[0]


@kernel
def compact_log(store: Store) -> None:
    """Keep only the latest entry of each id."""
    ids, times, kept = store.log_ids, store.log_times, 0
    for at in range(store.log_count[0]):
        if store.changed_at[ids[at]] == times[at]:
            ids[kept], times[kept] = ids[at], times[at]
            kept += 1
    store.log_count[0] = kept


@kernel
def resolve_lineage(store: Store, i: int) -> bool:
    """Resolve from a row's highest marked ancestor down to it, and return whether there was one.

    The row itself counts as one. The marks stay.
    """
    parent = store.parent[i]
    is_stale = (parent != 0 and resolve_lineage(store, parent)) or store.marked[i] != 0
    if is_stale:
        resolve_pose(store, i)
    return is_stale


@kernel
def resolve_turn(store: Store, i: int) -> None:
    """Exact at right angles, so that turned boxes still only touch."""
    degrees = store.turn[3 * i] = store.rotation[i]
    if fmod(degrees, 90.0):
        cosine, sine = cos(degrees * _RADIANS), sin(degrees * _RADIANS)
    else:
        quarters = degrees / 90.0 - 4.0 * floor(degrees / 360.0)
        cosine = 1.0 if quarters == 0.0 else -1.0 if quarters == 2.0 else 0.0
        sine = 1.0 if quarters == 1.0 else -1.0 if quarters == 3.0 else 0.0
    store.turn[3 * i + 1], store.turn[3 * i + 2] = cosine, sine


@kernel
def resolve_pose(store: Store, i: int) -> None:
    """Write a row's world matrix and boxes. Its parent's must be up to date."""
    world, x, y = store.world, store.x[i], store.y[i]
    a, b, c, d = store.scale_x[i], 0.0, 0.0, store.scale_y[i]
    if store.rotation[i]:
        if store.rotation[i] != store.turn[3 * i]:
            resolve_turn(store, i)
        cosine, sine = store.turn[3 * i + 1], store.turn[3 * i + 2]
        a, b, c, d = cosine * a, sine * a, -sine * d, cosine * d
    at = 6 * store.parent[i]
    if at:
        e, f, g, h = world[at], world[at + 1], world[at + 2], world[at + 3]
        a, b, c, d = e * a + g * b, f * a + h * b, e * c + g * d, f * c + h * d
        x, y = e * x + g * y + world[at + 4], f * x + h * y + world[at + 5]
    at = 6 * i
    world[at], world[at + 1], world[at + 2] = a, b, c
    world[at + 3], world[at + 4], world[at + 5] = d, x, y

    width, height = store.width[i], store.height[i]
    left, top = -store.anchor_x[i] * width, -store.anchor_y[i] * height
    write_bounds(store.bounds, 4 * i, a, b, c, d, x, y, left, top, width, height)
    if store.has_collider[i]:
        resolve_collider(store, i)


@kernel
def resolve_inheritance(store: Store, i: int) -> None:
    """Write what a row inherits for drawing. Its parent's must be up to date."""
    parent, layer = store.parent[i], store.own_layer[i]
    shown = store.stage[i] and store.visible[i]
    store.sort_root[i], store.clipper[i] = i, 0
    if store.stage[parent]:
        shown = shown and store.shown[parent]
        store.depth[i] = store.depth[parent] + 1
        layer = layer or store.layer[parent]
        if layer == store.layer[parent] and not store.lifted[i]:
            store.sort_root[i] = store.sort_root[parent]
            store.clipper[i] = parent if store.clips_children[parent] else store.clipper[parent]
    else:
        store.depth[i] = 0
        layer = layer or store.root_layer[i]
        # An ancestor that is in no list is not drawn, but can still hide it.
        while parent and shown:
            shown, parent = store.visible[parent], store.parent[parent]
    store.layer[i], store.shown[i] = layer, 1 if shown else 0


@kernel
def opacity(store: Store, i: int) -> float:
    """The product of an entity's alpha and its ancestors'."""
    product = 1.0
    while i:
        product, i = product * store.alpha[i], store.parent[i]
    return product
