"""Moving the body with its ancestors, and then with its ground.

Each move is swept, but passes through whatever makes the same move.
"""

from __future__ import annotations

from bee_web.collision.narrow_phase import TOUCH
from bee_web.kernels import kernel
from bee_web.movement.gaps import ride_into_gap
from bee_web.movement.pushing import COMPANY, heed_company, ignore_company
from bee_web.movement.relative import is_aboard, shared_ancestor
from bee_web.movement.riding import origin_of
from bee_web.movement.sliding import move_body
from bee_web.movement.solids import is_held_back, shift_part
from bee_web.movement.tables import PEER, Body, Movers
from bee_web.store.columns import WAS_GROUNDED, Store
from bee_web.store.motion import write_travel

_DEEPEST_PILE = 8
"""Grounds beneath an entity that are asked which way it is carried."""


@kernel
def drift_of(store: Store, movers: Movers, i: int) -> float:
    """About how far across the pile beneath an entity will carry it, within its parent."""
    drift = vehicle = 0.0
    if store.parent[i] and store.parent[i] == movers.parent[i]:
        vehicle = origin_of(store, i, 0) - movers.origin[2 * i]
    for _ in range(_DEEPEST_PILE):
        if not (movers.ride[i] and store.touches[i] & WAS_GROUNDED):
            break
        i = movers.ride[i]
        if movers.moved_at[i] == movers.now[0]:
            drift += movers.shift[2 * i] - vehicle
    return drift if abs(drift) > TOUCH else 0.0


@kernel
def plan_shared_move(store: Store, body: Body) -> None:
    """Set ``body.shared`` for a body that has a parent."""
    ancestor = store.parent[body.id[0]]
    if body.ridden[0]:
        ancestor = shared_ancestor(store, body.id[0], body.ridden[0])
    write_travel(store, ancestor)
    body.shared[0], body.shared[1] = store.travel[0], store.travel[1]


@kernel
def be_carried(store: Store, body: Body, dx: float, dy: float, share: float) -> None:
    """Make a share of a move that is not the body's own, through whatever is marked as company.

    It is made before the body's swing, which may end in a wall or beyond one.
    """
    is_walking, body.is_walking[0], swing = body.is_walking[0], 0, body.swing
    body.x[0], body.y[0] = body.x[0] - swing[0], body.y[0] - swing[1]
    if not ignore_company(store, body, body.ridden[0], dx, dy):
        body.x[0], body.y[0] = body.x[0] + dx * share, body.y[0] + dy * share
    elif not ride_into_gap(store, body, dx * share, dy * share):
        move_body(store, body, dx * share, dy * share)
    body.x[0], body.y[0] = body.x[0] + swing[0], body.y[0] + swing[1]
    heed_company(body)
    body.is_walking[0] = is_walking


@kernel
def move_with_ancestors(store: Store, body: Body, share: float) -> None:
    """Make a share of the move ``body.shared``, and add to ``body.lag``."""
    parts, dx, dy = body.parts, body.shared[0], body.shared[1]
    for part in range(body.own_count[0], parts.count[0]):
        if is_aboard(store, body, parts.owner[part]):
            body.ignored[part] = body.ignored[part] or COMPANY
    # It sets out from where it was before any write, which may have put it in a wall.
    ahead_x, ahead_y = body.written[0], body.written[1]
    x, y = body.x[0] - ahead_x, body.y[0] - ahead_y
    body.x[0], body.y[0] = x, y
    be_carried(store, body, dx, dy, share)
    body.lag[0] += x + dx * share - body.x[0]
    body.lag[1] += y + dy * share - body.y[0]
    body.x[0], body.y[0] = body.x[0] + ahead_x, body.y[0] + ahead_y


@kernel
def move_with_ground(store: Store, body: Body, share: float) -> None:
    """Make a share of the rest of ``body.carry``, and add to ``body.carried``."""
    x, y, carry, shared = body.x[0], body.y[0], body.carry, body.shared
    be_carried(store, body, carry[0] - shared[0], carry[1] - shared[1], share)
    body.carried[0] += body.x[0] - x
    body.carried[1] += body.y[0] - y


@kernel
def carry_shipmates(store: Store, body: Body) -> None:
    """What is aboard and still to be solved was gathered where it began the frame."""
    parts, dx, dy = body.parts, body.shared[0], body.shared[1]
    for part in range(body.own_count[0], parts.count[0]):
        owner = parts.owner[part]
        if is_held_back(store, body.movers, owner) and is_aboard(store, body, owner):
            shift_part(parts, part, dx, dy)
            if body.is_peer[part] == PEER:
                body.approach[2 * part] -= dx
                body.approach[2 * part + 1] -= dy


@kernel
def carry_fellow_riders(store: Store, body: Body) -> None:
    """The body's own step must leave room for the riders that are still to be carried."""
    i, movers, parts = body.id[0], body.movers, body.parts
    if not (movers.solid[i] and body.ridden[0]):
        return
    for part in range(body.own_count[0], parts.count[0]):
        owner = parts.owner[part]
        is_riding = movers.ride[owner] == body.ridden[0] and store.touches[owner] & WAS_GROUNDED
        if is_riding and movers.is_waiting[owner] and store.parent[owner] == store.parent[i]:
            shift_part(parts, part, body.carried[0], body.carried[1])
