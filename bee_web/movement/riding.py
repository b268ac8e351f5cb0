"""Moving with the ground, and dropping through it.

A rider's *grip* is where its ground was, measured from the rider's parent. The rider is carried by
any change of that, so a move that it gets from its parent anyway is not made twice.
"""

from __future__ import annotations

from bee_web.kernels import kernel
from bee_web.movement.contacts import write_contact
from bee_web.movement.leaving import depth_in
from bee_web.movement.relative import shared_ancestor
from bee_web.movement.solids import passes_filter
from bee_web.movement.tables import CONTACTS_WIDTH, GROUND, Body, Movers
from bee_web.store.columns import BOX, WAS_GROUNDED, Store
from bee_web.store.motion import draw_at

_ROUNDING = 1e-9


@kernel
def grip_y(store: Store, platform: int) -> float:
    """The y that a rider follows. A box's is its top, so that it lifts the rider as it grows."""
    if store.shape[platform] != BOX:
        return store.world[6 * platform + 5]
    edges = store.collider_bounds if store.has_collider[platform] else store.bounds
    return edges[4 * platform + 1]


@kernel
def origin_of(store: Store, i: int, axis: int) -> float:
    """Where in the world an entity's parent is."""
    return store.world[6 * store.parent[i] + 4 + axis] if store.parent[i] else 0.0


@kernel
def stand_on_ground(store: Store, body: Body) -> None:
    """Note a landing, and where the ground is, so that the entity can move with it."""
    i, movers, part, normal = body.id[0], body.movers, body.ground[0], body.ground_normal
    ground, y = body.parts.owner[part], origin_of(store, i, 1)
    write_contact(movers, CONTACTS_WIDTH * i + GROUND, ground, normal[0], normal[1])
    store.grounded[i], movers.ride[i], movers.ride_rank[i] = 1, ground, store.join_rank[ground]
    movers.ground_is_one_way[i] = body.parts.one_way[part]
    movers.grip[2 * i] = store.world[6 * ground + 4] - origin_of(store, i, 0)
    movers.grip[2 * i + 1] = grip_y(store, ground) - y
    movers.feet[i], movers.own_y[i] = body.edges[3] + body.y[0] - y, store.y[i]
    if store.parent[i]:
        ancestor = movers.grip_ancestor[i] = shared_ancestor(store, i, ground)
        for at in range(4):
            movers.grip_axes[4 * i + at] = store.world[6 * ancestor + at]


@kernel
def update_grip(store: Store, movers: Movers, i: int, ground: int) -> bool:
    """Turn and scale a grip as the shared ancestor has turned and scaled both entities.

    Returns False if a change of parents has left the grip with no meaning.
    """
    if store.parent[i] != movers.parent[i]:
        return False
    if not store.parent[i]:
        return True
    ancestor = shared_ancestor(store, i, ground)
    if ancestor != movers.grip_ancestor[i]:
        return False
    axes, world, grip, at = movers.grip_axes, store.world, movers.grip, 6 * ancestor
    a, b, c, d = axes[4 * i], axes[4 * i + 1], axes[4 * i + 2], axes[4 * i + 3]
    e, f, g, h = world[at], world[at + 1], world[at + 2], world[at + 3]
    scale = a * d - b * c
    if ancestor and scale and (a != e or b != f or c != g or d != h):
        u = (d * grip[2 * i] - c * grip[2 * i + 1]) / scale
        v = (a * grip[2 * i + 1] - b * grip[2 * i]) / scale
        grip[2 * i], grip[2 * i + 1] = e * u + g * v, f * u + h * v
        axes[4 * i], axes[4 * i + 1], axes[4 * i + 2], axes[4 * i + 3] = e, f, g, h
    return True


@kernel
def plan_ride(store: Store, body: Body, ground: int) -> None:
    """Add the ground's move to ``carry``, if the body is still on it."""
    i, movers, box, carry = body.id[0], body.movers, body.edges, body.carry
    if body.falling[0] < 0.0 or body.is_top_down[0]:
        return
    # It was put elsewhere only if both its y and its feet moved. Growing moves just one of them.
    y, step_y = origin_of(store, i, 1), store.path[4 * i + 1]
    if (
        abs(store.y[i] - step_y - movers.own_y[i]) >= 1.0
        and abs(box[3] - body.step[1] - y - movers.feet[i]) >= 1.0
    ):
        return
    body.is_walking[0] = 1
    if not (can_ride(store, body, ground) and update_grip(store, movers, i, ground)):
        return
    dx = store.world[6 * ground + 4] - origin_of(store, i, 0) - movers.grip[2 * i]
    dy = grip_y(store, ground) - y - movers.grip[2 * i + 1]
    # A rider that was teleported stays where it was put, even if its ground has jumped too.
    if body.was_placed[0] and (abs(dx) >= box[2] - box[0] or abs(dy) >= box[3] - box[1]):
        return
    edges = store.collider_bounds if store.has_collider[ground] else store.bounds
    x = dx - body.step[0]
    is_over = box[2] + x > edges[4 * ground] and box[0] + x < edges[4 * ground + 2]
    # What is named by hand and supplies boxes, such as a layer that is not solid, needs no box.
    if is_over or (body.named_count[0] >= 0 and movers.supplies_boxes[ground]):
        body.ridden[0] = ground
        if abs(dx) + abs(dy) > _ROUNDING:
            carry[0], carry[1] = carry[0] + dx, carry[1] + dy


@kernel
def can_ride(store: Store, body: Body, ground: int) -> bool:
    """Whether the body's last ground is among the solids that it is now solved against."""
    i, movers = body.id[0], body.movers
    if body.named_count[0] < 0:
        # The rank tells it from an entity that has been given its id since.
        is_same = store.join_rank[ground] == movers.ride_rank[i]
        if not (is_same and movers.solid[ground] and store.stage[ground]):
            return False
        return passes_filter(movers.tag_sets, movers.blocking_tags[i], movers.tags[ground])
    for index in range(body.named_count[0]):
        if movers.near[index] == ground:
            return movers.enrolled_at[ground] <= movers.solved_at[i]
    return False


@kernel
def note_slip(body: Body) -> None:
    wanted = body.carry[0] - body.shared[0]
    share = body.carried[0] / wanted if abs(wanted) > _ROUNDING else 1.0
    body.movers.slip[body.id[0]] = 1.0 - min(max(share, 0.0), 1.0)


@kernel
def draw_with_grounds(store: Store, movers: Movers) -> None:
    """Shift each rider's picture as its ground's is shifted. ``order`` has the grounds first."""
    matrix = store.placement
    for at in range(movers.order_count[0]):
        i = movers.order[at]
        ground, is_carried = movers.ride[i], store.has_drawn_pose[store.parent[i]]
        if store.grounded[i] and store.stage[i] and store.has_drawn_pose[ground] and not is_carried:
            for part in range(6):
                matrix[part] = store.world[6 * i + part]
            drawn, world, x = store.drawn_pose, store.world, 6 * ground + 4
            matrix[4] += (drawn[x] - world[x]) * (1.0 - movers.slip[i])
            matrix[5] += drawn[x + 1] - world[x + 1]
            draw_at(store, i, matrix, 0)


@kernel
def start_dropping(store: Store, movers: Movers, i: int) -> bool:
    if not (store.grounded[i] and movers.ride[i] and movers.ground_is_one_way[i]):
        return False
    movers.drop_from[i] = movers.ride[i]
    movers.drop_line[i] = movers.feet[i] - movers.grip[2 * i + 1]
    store.grounded[i] = movers.contact[CONTACTS_WIDTH * i + GROUND] = 0
    return True


@kernel
def continue_dropping(store: Store, body: Body) -> None:
    """Pass the one-way parts at the level that the body dropped from, until it is clear of them."""
    i, movers, parts = body.id[0], body.movers, body.parts
    platform, is_passing = movers.drop_from[i], False
    if (
        body.falling[0] < 0.0
        or body.was_placed[0]
        or movers.enrolled_at[platform] > movers.solved_at[i]
    ):
        movers.drop_from[i] = 0
        return
    line = grip_y(store, platform) + movers.drop_line[i]
    for part in range(body.own_count[0], parts.count[0]):
        if parts.one_way[part] and parts.edges[4 * part + 1] <= line + 0.5:
            body.ignored[part] += 1
            is_passing = is_passing or depth_in(body, part) > 0.0
    is_past = body.edges[1] + body.y[0] >= line or store.touches[i] & WAS_GROUNDED
    if is_past and not is_passing:
        movers.drop_from[i] = 0
