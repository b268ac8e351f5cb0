"""Groups: an entity that has effects, with the descendants that are drawn with it.

A group is drawn as one picture, which then takes the place of its records. The picture turns with
the entity and has a pixel for each of the target's, so it can be kept as the entity moves.
"""

from __future__ import annotations

from array import array
from math import atan2, ceil, floor, inf, sqrt
from typing import TYPE_CHECKING

from bee_web.effects.effect import EntityChains, entity_chains
from bee_web.kernels import Table, kernel
from bee_web.render.packing import box_of
from bee_web.render.records import (
    BASE_ALPHA,
    BLANK,
    BLEND_LIMIT,
    FARTHEST_SNAPPED,
    IMAGE,
    MIXING,
    SNAPS,
    SPRITE,
    STRIDE,
    TEXT,
    A,
    B,
    C,
    D,
    Records,
    X,
    Y,
    snap,
)
from bee_web.render.view.visible_set import is_unbounded
from bee_web.store.colliders import write_bounds
from bee_web.store.columns import PerEntityTable, Store
from bee_web.store.resolve import opacity

if TYPE_CHECKING:
    from bee_web.render.backends.protocol import DrawList

# The doubles of a group, which ``static/bridges/effects/groups.js`` reads.
FIRST, END = 0, 1
"""Its places in the list that is drawn."""
OWNER, CHAIN, OPACITY, SCALE = range(2, 6)
IS_SINGLE = 6
"""Whether it is one small record with no hook. Its picture then depends only on that record."""
COSINE, SINE, ORIGIN_X, ORIGIN_Y = range(7, 11)
"""How the picture is turned and placed on the target."""
BOX = 11
"""The edges, in the picture, of the owner's box and its outline. An owner with no box has its
group's bounds, or the viewport if those are endless."""
BOUNDS = 15
"""Those of all that the group draws."""
BOX_TURN = 19
"""Radians by which the box is turned about its middle. Only a viewport's ever is."""
GROUP_STRIDE = 20

_LARGEST_SINGLE = 1024.0
_LETTER_OVERHANG = 4.0
_ENDLESS = 1e9
"""The edge of a group that may draw anywhere. The bridge cuts its picture down to the target."""


class OwnBounds(PerEntityTable):
    """The x, y, width and height from ``get_draw_bounds``, for members that have their own."""

    def __init__(self) -> None:
        super().__init__()
        self.box = self.floats(4)


_own_bounds = OwnBounds()


class Groups(Table):
    """The outermost groups of a part of a list."""

    def __init__(self) -> None:
        super().__init__(8)
        self.values = self.floats(GROUP_STRIDE)
        self.live, self.live_count = self.ints(), array("i", [0])
        """The groups that are not single, and so are drawn anew on each frame."""
        self.corner = array("d", [0.0]) * 6
        """The matrix from an entity's pixels, which start at its box's corner, to the target."""
        self.viewport = array("d", [0.0]) * 6
        """The matrix from a square of side 1 to the viewport, in the list's own space."""
        self.own_bounds, self.chains = _own_bounds, entity_chains


@kernel
def find_groups(
    store: Store,
    chains: EntityChains,
    listed: DrawList,
    groups: Groups,
    start: int,
    stop: int,
    within: int,
    across_layers: bool,
) -> int:
    """List the groups below ``within``, and count them, even those for which there is no room."""
    values, number, parent, count, last = groups.values, chains.number, store.parent, 0, 0
    for place in range(start, stop):
        i, owner = listed.drawn[place], 0
        while i and i != within:
            if number[i]:
                owner = i
            i = parent[i] if parent[i] and (across_layers or store.sort_root[i] != i) else 0
        if owner and owner != last:
            count += 1
        if owner and count * GROUP_STRIDE <= len(values):
            at = (count - 1) * GROUP_STRIDE
            if owner != last:
                values[at + FIRST], values[at + OWNER] = place, owner
                values[at + CHAIN] = number[owner]
            values[at + END] = place + 1
        last = owner
    return count


@kernel
def measure_groups(
    store: Store, listed: DrawList, records: Records, groups: Groups, count: int, may_keep: bool
) -> None:
    values, corner, base = groups.values, groups.corner, records.base
    groups.live_count[0] = 0
    for group in range(count):
        at = group * GROUP_STRIDE
        owner, first = int(values[at + OWNER]), int(values[at + FIRST])
        values[at + OPACITY] = base[BASE_ALPHA] * opacity(store, owner)
        values[at + SCALE] = sqrt(abs(base[A] * base[D] - base[B] * base[C]))
        find_corner(store, records, groups, owner)
        # By its y axis, so that an entity with a negative scale_x is not upside down.
        length = sqrt(corner[C] * corner[C] + corner[D] * corner[D])
        is_upright = abs(corner[C]) <= 1e-9 * length and corner[D] >= 0.0
        values[at + COSINE] = 1.0 if is_upright else corner[D] / length
        values[at + SINE] = 0.0 if is_upright else -corner[C] / length

        size = max(
            length * store.height[owner], (abs(corner[A]) + abs(corner[B])) * store.width[owner]
        )
        is_alone = values[at + END] == first + 1 and listed.drawn[first] == owner
        is_single = is_alone and size <= _LARGEST_SINGLE and not store.has_draw_hook[owner]
        is_single = may_keep and is_single and SPRITE <= store.look[owner] <= TEXT
        values[at + IS_SINGLE] = 1.0 if is_single else 0.0
        if not is_single:
            groups.live[groups.live_count[0]] = group
            groups.live_count[0] += 1
        x, y = corner[X], corner[Y]
        if is_upright and (base[SNAPS] or not is_single) and abs(x) + abs(y) < FARTHEST_SNAPPED:
            x, y = snap(x), snap(y)
        values[at + ORIGIN_X], values[at + ORIGIN_Y] = x, y

        for side in range(4):
            values[at + BOUNDS + side] = inf if side < 2 else -inf
        for place in range(first, int(values[at + END])):
            include_in_group(store, records, groups, at, listed.drawn[place])
        has_box = has_own_box(store, groups, owner)
        if has_box:
            measure_in_group(store, records, groups, at, owner, store.margin[owner])
        for side in range(4):
            values[at + BOX + side] = store.numbers[side] if has_box else values[at + BOUNDS + side]
        values[at + BOX_TURN] = 0.0
        if values[at + BOX + 2] - values[at + BOX] > _ENDLESS:
            take_viewport_as_box(records, groups, at)


@kernel
def take_viewport_as_box(records: Records, groups: Groups, at: int) -> None:
    values, view, base = groups.values, groups.viewport, records.base
    cosine, sine = values[at + COSINE], values[at + SINE]
    u, v = view[X] + (view[A] + view[C]) / 2.0, view[Y] + (view[B] + view[D]) / 2.0
    x = base[A] * u + base[C] * v + base[X] - values[at + ORIGIN_X]
    y = base[B] * u + base[D] * v + base[Y] - values[at + ORIGIN_Y]
    x, y = cosine * x + sine * y, cosine * y - sine * x
    a, b = base[A] * view[A] + base[C] * view[B], base[B] * view[A] + base[D] * view[B]
    c, d = base[A] * view[C] + base[C] * view[D], base[B] * view[C] + base[D] * view[D]
    across, down = sqrt(a * a + b * b) / 2.0, sqrt(c * c + d * d) / 2.0
    values[at + BOX], values[at + BOX + 2] = x - across, x + across
    values[at + BOX + 1], values[at + BOX + 3] = y - down, y + down
    values[at + BOX_TURN] = atan2(b, a) - atan2(sine, cosine)


@kernel
def has_own_box(store: Store, groups: Groups, i: int) -> bool:
    """Whether its box says where it draws. That of a holder, a tile layer or a swarm does not."""
    has_bounds = store.has_own_bounds[i] and store.has_draw_hook[i]
    if has_bounds and groups.own_bounds.box[4 * i + 2] > _ENDLESS:
        return False
    return (store.look[i] or store.sized[i]) != 0 and store.width[i] * store.height[i] > 0.0


@kernel
def find_corner(store: Store, records: Records, groups: Groups, i: int) -> None:
    pose, start = store.drawn_pose if store.has_drawn_pose[i] else store.world, 6 * i
    left, top = -store.anchor_x[i] * store.width[i], -store.anchor_y[i] * store.height[i]
    a, b, c, d = pose[start], pose[start + 1], pose[start + 2], pose[start + 3]
    x, y = pose[start + 4] + a * left + c * top, pose[start + 5] + b * left + d * top
    base, corner = records.base, groups.corner
    p, q, r, s = base[A], base[B], base[C], base[D]
    corner[A], corner[B], corner[C], corner[D] = (
        p * a + r * b,
        q * a + s * b,
        p * c + r * d,
        q * c + s * d,
    )
    corner[X], corner[Y] = p * x + r * y + base[X], q * x + s * y + base[Y]


@kernel
def measure_in_group(
    store: Store, records: Records, groups: Groups, at: int, i: int, margin: float
) -> None:
    """Put in ``store.numbers`` the edges, in the group's picture, of a box and its margin."""
    find_corner(store, records, groups, i)
    width, height = store.width[i] + 2.0 * margin, store.height[i] + 2.0 * margin
    bound_in_group(store, groups, at, -margin, -margin, width, height)
    if records.base[SNAPS] and not groups.values[at + SINE] and not margin:
        for side in range(4):
            store.numbers[side] = snap(store.numbers[side])


@kernel
def bound_in_group(
    store: Store, groups: Groups, at: int, left: float, top: float, width: float, height: float
) -> None:
    """Put in ``store.numbers`` the edges, in the group's picture, of a box under ``corner``."""
    values, m = groups.values, groups.corner
    cosine, sine = values[at + COSINE], values[at + SINE]
    x, y = m[X] - values[at + ORIGIN_X], m[Y] - values[at + ORIGIN_Y]
    a, b = cosine * m[A] + sine * m[B], cosine * m[B] - sine * m[A]
    c, d = cosine * m[C] + sine * m[D], cosine * m[D] - sine * m[C]
    x, y = cosine * x + sine * y, cosine * y - sine * x
    write_bounds(store.numbers, 0, a, b, c, d, x, y, left, top, width, height)


@kernel
def include_in_group(store: Store, records: Records, groups: Groups, at: int, i: int) -> None:
    """Widen the group's bounds, to whole pixels."""
    values, edges = groups.values, store.numbers
    margin = store.margin[i] + (_LETTER_OVERHANG if store.look[i] == TEXT else 0.0)
    is_endless = is_unbounded(store, i)
    if store.has_own_bounds[i] and store.has_draw_hook[i]:
        is_endless, box, margin = False, groups.own_bounds.box, 0.0
        # They are in the world, and the entity may be drawn a little away from its place there.
        for part in range(6 * i + X, 6 * i + Y + 1 if store.has_drawn_pose[i] else 0):
            margin += abs(store.drawn_pose[part] - store.world[part])
        for part in range(6):
            groups.corner[part] = records.base[part]
        width, height = box[4 * i + 2] + 2.0 * margin, box[4 * i + 3] + 2.0 * margin
        bound_in_group(
            store, groups, at, box[4 * i] - margin, box[4 * i + 1] - margin, width, height
        )
    else:
        measure_in_group(store, records, groups, at, i, margin)
    reach = inner_reach(store, groups.chains, i, int(values[at + OWNER])) * values[at + SCALE]
    for side in range(2):
        low, high = at + BOUNDS + side, at + BOUNDS + side + 2
        if is_endless or not abs(edges[side]) + abs(edges[side + 2]) < _ENDLESS:
            values[low], values[high] = -_ENDLESS, _ENDLESS
        else:
            values[low] = min(values[low], floor(edges[side] - reach + 0.001))
            values[high] = max(values[high], ceil(edges[side + 2] + reach - 0.001))


@kernel
def inner_reach(store: Store, chains: EntityChains, i: int, owner: int) -> float:
    """How far the effects of groups within an owner's spread a member, however they are turned."""
    reach = 0.0
    while i != owner:
        if chains.number[i]:
            reach += chains.reach[i]
        i = store.parent[i]
    return reach * sqrt(2.0)


@kernel
def merge_groups(
    store: Store,
    listed: DrawList,
    records: Records,
    groups: Groups,
    count: int,
    start: int,
    stop: int,
    within: int,
) -> None:
    """Leave each group one record, with its owner's blend and clip, for the bridge to fill in."""
    values = records.values
    # The picture that this list is drawn into will get the blend of `within`.
    for place in range(start, stop if within else start):
        if listed.drawn[place] == within:
            values[(place - start) * STRIDE + MIXING] -= store.blend[within]
    for at in range(0, count * GROUP_STRIDE, GROUP_STRIDE):
        first, owner = int(groups.values[at + FIRST]) - start, int(groups.values[at + OWNER])
        clip = box_of(store, records, store.clipper[owner]) if store.clipper[owner] else 0
        values[first * STRIDE + MIXING] = store.blend[owner] + BLEND_LIMIT * clip
        for place in range(first + 1, int(groups.values[at + END]) - start):
            values[place * STRIDE + IMAGE] = BLANK
