"""A stage's solids: following them as they move, and gathering those near the body."""

from __future__ import annotations

from array import array

from bee_web.collision.box_index import Boxes, refile
from bee_web.collision.grid import list_near, unfile
from bee_web.collision.narrow_phase import TOUCH
from bee_web.collision.parts import Parts, add_box, want_area
from bee_web.collision.shapes import add_hit_box, add_shape, want_trail
from bee_web.kernels import kernel
from bee_web.movement.tables import NO_PEER, PEER, STARTING, UNBLOCKED_PEER, Body, Movers, TagSets
from bee_web.store.changes import ANY_CHANGE, IdSet, add_id, changed_among, discard_id
from bee_web.store.columns import BOX, CIRCLE, PIXELS, POLYGON, Store, store
from bee_web.store.motion import write_travel
from bee_web.store.pieces import CORNERS_WIDTH
from bee_web.store.rows import is_below

_FEW_SOLIDS = 8
"""Testing this many, such as a tile map and its lifts, is quicker than searching the grid."""


class Solids(Boxes):
    """Made by ``stage.feature`` when the solver first runs on the stage."""

    def __init__(self, number: int, busy: IdSet) -> None:
        super().__init__(colliders=True, read_at=store.now[0])
        self.stage = array("i", [number])
        self.members, self.blocked, self.busy = IdSet(), IdSet(), busy

    def close(self) -> None:
        """It holds nothing but its columns."""


@kernel
def list_on_stage(store: Store, movers: Movers, solids: Solids, i: int) -> None:
    """Follow a change of whether an entity is on the stage, solid or blocked."""
    is_here = store.stage[i] == solids.stage[0]
    if is_here and movers.blocked[i]:
        add_id(solids.blocked, i)
    else:
        discard_id(solids.blocked, i)
    if not (is_here and movers.solid[i]):
        discard_id(solids.members, i)
        unfile(solids.grid, i)
    elif not solids.members.place[i]:
        add_id(solids.members, i)
        edges = store.collider_bounds if store.has_collider[i] else store.bounds
        write_travel(store, i)
        for side in range(4):
            movers.last_edges[4 * i + side] = edges[4 * i + side] - store.travel[side & 1]
        movers.last_tilt[i] = store.world[6 * i + 1]
        follow_solid(store, movers, solids, i)


@kernel
def follow_solids(store: Store, movers: Movers, solids: Solids) -> None:
    for at in range(changed_among(store, solids.members, solids.read_at[0], ANY_CHANGE)):
        follow_solid(store, movers, solids, store.found[at])
    solids.read_at[0] = store.now[0]


@kernel
def has_solid_moved(store: Store, movers: Movers, solids: Solids) -> bool:
    """Whether a solid's hit box is no longer where the solver last saw it."""
    for at in range(changed_among(store, solids.members, solids.read_at[0], ANY_CHANGE)):
        i = store.found[at]
        edges = store.collider_bounds if store.has_collider[i] else store.bounds
        for side in range(4 * i, 4 * i + 4):
            if edges[side] != movers.last_edges[side]:
                return True
    return False


@kernel
def follow_solid(store: Store, movers: Movers, solids: Solids, i: int) -> None:
    """Each solid is filed with its own trail, so a fast one slows no search that is elsewhere."""
    refile(store, solids, i)
    edges, at = store.collider_bounds if store.has_collider[i] else store.bounds, 4 * i
    write_travel(store, i)
    last, shift, trail, dx, dy = (
        movers.last_edges,
        movers.shift,
        movers.trail,
        store.travel[0],
        store.travel[1],
    )
    movers.travel[2 * i], movers.travel[2 * i + 1] = dx, dy
    trail[at], trail[at + 1] = edges[at] - max(dx, 0.0), edges[at + 1] - max(dy, 0.0)
    trail[at + 2], trail[at + 3] = edges[at + 2] - min(dx, 0.0), edges[at + 3] - min(dy, 0.0)
    wider = edges[at + 2] - edges[at] - last[at + 2] + last[at]
    taller = edges[at + 3] - edges[at + 1] - last[at + 3] + last[at + 1]
    if abs(wider) + abs(taller) > TOUCH or store.world[6 * i + 1] != movers.last_tilt[i]:
        movers.last_tilt[i], movers.reshaped_at[i] = store.world[6 * i + 1], movers.now[0]
    if movers.moved_at[i] != movers.now[0]:
        shift[2 * i] = shift[2 * i + 1] = 0.0
    for side in range(4):
        if edges[at + side] != last[at + side] or dx or dy:
            shift[2 * i + (side & 1)] += (edges[at + side] - last[at + side]) / 2.0
            last[at + side], movers.moved_at[i] = edges[at + side], movers.now[0]


@kernel
def is_held_back(store: Store, movers: Movers, i: int) -> bool:
    """Whether an entity, or an ancestor that it moves with, is still to be solved."""
    while i and not movers.is_waiting[i]:
        i = store.parent[i]
    return i != 0


@kernel
def passes_filter(sets: TagSets, wanted: int, tags: int) -> bool:
    if not wanted:
        return True
    for one in range(wanted + 1, wanted + 1 + sets.items[wanted]):
        for other in range(tags + 1, tags + 1 + sets.items[tags]):
            if sets.items[one] == sets.items[other]:
                return True
    return False


@kernel
def list_candidates(store: Store, body: Body, solids: Solids) -> int:
    """List in ``store.found`` the solids that may be in ``body.area``, and return their number."""
    members, area, count = solids.members, body.area, 0
    if members.place[0] > _FEW_SOLIDS:
        return list_near(solids.grid, store.found, area[0], area[1], area[2], area[3])
    for at in range(members.place[0]):
        if solids.grid.level[members.ids[at]]:  # One with no area is not filed.
            store.found[count] = members.ids[at]
            count += 1
    return count


@kernel
def list_near_solids(store: Store, body: Body, solids: Solids, held_back: bool) -> None:
    """Add a stage's solids in ``body.area`` to ``movers.near``, in an order of place alone.

    With ``held_back``, add only those that are still to be solved, and not yet listed.
    """
    i, movers, area, found, count = body.id[0], body.movers, body.area, store.found, 0
    left, top, right, bottom = area[0], area[1], area[2], area[3]
    near, trail, wanted = movers.near, movers.trail, movers.blocking_tags[i]
    # This loop has no branch, since in a crowd the processor cannot predict which solids are near.
    for index in range(list_candidates(store, body, solids)):
        at, found[count] = 4 * found[index], found[index]
        is_beside = (trail[at] > right) | (trail[at + 2] < left)
        count += 1 - (is_beside | (trail[at + 1] > bottom) | (trail[at + 3] < top))
    for index in range(count):
        other = found[index]
        if held_back and (is_listed(movers, other) or not is_held_back(store, movers, other)):
            continue
        if other != i and passes_filter(movers.tag_sets, wanted, movers.tags[other]):
            place = movers.near_count[0]
            movers.near_count[0] = place + 1
            while place and lies_before(store, movers, other, near[place - 1]):
                near[place] = near[place - 1]
                place -= 1
            near[place] = other


@kernel
def is_listed(movers: Movers, i: int) -> bool:
    at = movers.near_count[0]
    while at and movers.near[at - 1] != i:
        at -= 1
    return at != 0


@kernel
def list_left_behind(store: Store, body: Body, first: Solids, last: Solids) -> None:
    """Add those that will be in ``body.area`` once they have been carried as the body has."""
    area = body.area
    left, top, right, bottom = area[0], area[1], area[2], area[3]
    for turn in range(2):
        move = body.carried if turn else body.shared
        if move[0] or move[1]:
            for side in range(4):
                area[side] -= move[side & 1]
            list_near_solids(store, body, first, True)
            list_near_solids(store, body, last, True)
    area[0], area[1], area[2], area[3] = left, top, right, bottom


@kernel
def write_wake(store: Store, body: Body, owner: int) -> None:
    """Put in ``store.travel`` how far beyond ``body.area`` a solid's parts can matter.

    One that crossed the area has ended its travel beyond it, unless the body went along.
    """
    write_travel(store, owner)
    apart = abs(store.travel[0] - body.shared[0]) + abs(store.travel[1] - body.shared[1])
    if body.ride_legs[0] > 1 and (owner == body.ridden[0] or apart < TOUCH):
        store.travel[0], store.travel[1] = body.shortfall[0], body.shortfall[1]


@kernel
def lies_before(store: Store, movers: Movers, one: int, other: int) -> bool:
    edges = movers.last_edges
    for side in range(4):
        if edges[4 * one + side] != edges[4 * other + side]:
            return edges[4 * one + side] < edges[4 * other + side]
    return store.join_rank[one] < store.join_rank[other]


@kernel
def add_own_shape(store: Store, body: Body, i: int, is_speck: bool) -> None:
    """Start the list of parts with the mover's. Only circles and polygons move as themselves."""
    parts, box = body.parts, body.edges
    parts.count[0] = parts.overflowed[0] = 0
    if (store.shape[i] == CIRCLE or store.shape[i] == POLYGON) and not is_speck:
        want_area(parts, box[0], box[1], box[2], box[3])
        add_shape(store, parts, body.tiles, i)
    if not parts.count[0]:
        add_box(parts, i, 0, box[0], box[1], box[2], box[3])
    body.own_count[0] = parts.count[0]


@kernel
def gather_solids(store: Store, body: Body, first: Solids, last: Solids) -> bool:
    """List the parts in ``body.area``. Returns False if Python must supply boxes or room first."""
    i, movers, parts, is_by_hand = body.id[0], body.movers, body.parts, body.named_count[0] >= 0
    movers.near_count[0], parts.overflowed[0] = max(body.named_count[0], 0), 0
    has_set_out = body.progress[0] != STARTING
    if not is_by_hand:
        list_near_solids(store, body, first, False)
        if last.stage[0] != first.stage[0]:
            list_near_solids(store, body, last, False)
        if has_set_out:
            list_left_behind(store, body, first, last)
    count, counts, ignored, approach = parts.count, parts.corner_count, body.ignored, body.approach
    count[0], near_slopes, is_top_down = body.own_count[0], counts[0], body.is_top_down[0]
    now, has_peers, is_parent = (
        movers.now[0],
        movers.solid[i] and not is_by_hand,
        store.first_child[i],
    )
    for index in range(movers.near_count[0]):
        owner, start, dx, dy, is_peer = movers.near[index], count[0], 0.0, 0.0, NO_PEER
        if is_below(store, owner, i) if is_parent else owner == i:
            continue
        if is_by_hand:
            write_travel(store, owner)
            dx, dy = store.travel[0], store.travel[1]
        elif movers.moved_at[owner] == now:
            dx, dy = movers.travel[2 * owner], movers.travel[2 * owner + 1]
        if movers.supplies_boxes[owner] and not is_supplied(body):
            return False
        if store.shape[owner] == BOX or store.shape[owner] == PIXELS:
            add_hit_box(store, parts, owner)
        else:
            if has_set_out and store.shape[owner] <= POLYGON and movers.is_waiting[owner]:
                want_trail(parts, movers.last_edges, 4 * owner, 0.0, 0.0)
            elif dx or dy:
                write_wake(store, body, owner)
                want_trail(parts, body.area, 0, -store.travel[0], -store.travel[1])
            else:
                want_trail(parts, body.area, 0, 0.0, 0.0)
            add_shape(store, parts, body.tiles, owner)
        if has_peers and movers.blocked[owner]:
            is_mutual = passes_filter(movers.tag_sets, movers.blocking_tags[owner], movers.tags[i])
            is_peer = PEER if is_mutual else UNBLOCKED_PEER
        if (dx or dy) and not is_held_back(store, movers, owner):
            dx = dy = 0.0
        for part in range(start, count[0]):
            one_way = parts.one_way[part] = parts.one_way[part] | movers.one_way[owner]
            ignored[part], body.is_peer[part] = one_way & is_top_down, is_peer
            approach[2 * part] = dx if is_peer == PEER else 0.0
            approach[2 * part + 1] = dy if is_peer == PEER else 0.0
            near_slopes |= counts[part]
            if dx or dy:
                shift_part(parts, part, -dx, -dy)
    body.near_slopes[0] = 1 if near_slopes else 0
    return not parts.overflowed[0]


@kernel
def is_supplied(body: Body) -> bool:
    """Whether the ``solid_boxes`` methods have been called for this body and all of its area."""
    had, area = body.supplied_area, body.area
    covers = had[0] <= area[0] and had[1] <= area[1] and had[2] >= area[2] and had[3] >= area[3]
    return covers and body.supplied_for[0] == body.id[0]


@kernel
def shift_part(parts: Parts, part: int, dx: float, dy: float) -> None:
    edges, at = parts.edges, 4 * part
    edges[at], edges[at + 1] = edges[at] + dx, edges[at + 1] + dy
    edges[at + 2], edges[at + 3] = edges[at + 2] + dx, edges[at + 3] + dy
    for corner in range(parts.corner_count[part]):
        parts.corners[CORNERS_WIDTH * part + 2 * corner] += dx
        parts.corners[CORNERS_WIDTH * part + 2 * corner + 1] += dy
