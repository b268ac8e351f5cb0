"""How a solid has moved, as the body sees it.

A *vehicle* is an ancestor of the body that moves. The solids *aboard* it get the same move, so
among them only the rest of their moves counts.
"""

from __future__ import annotations

from bee_web.collision.narrow_phase import TOUCH
from bee_web.kernels import kernel
from bee_web.movement.solids import is_held_back
from bee_web.movement.tables import Body
from bee_web.store.columns import Store
from bee_web.store.motion import write_travel
from bee_web.store.rows import is_below


@kernel
def shared_ancestor(store: Store, mover: int, solid: int) -> int:
    """The mover's nearest ancestor that is the solid or one of its ancestors; else 0."""
    ancestor = store.parent[mover]
    while ancestor and not is_below(store, solid, ancestor):
        ancestor = store.parent[ancestor]
    return ancestor


@kernel
def is_aboard(store: Store, body: Body, owner: int) -> bool:
    """Whether ``body.shared`` is a move that a solid gets from the same ancestors."""
    dx, dy = body.shared[0], body.shared[1]
    if not (dx or dy):
        return False
    write_travel(store, shared_ancestor(store, body.id[0], owner))
    return abs(store.travel[0] - dx) + abs(store.travel[1] - dy) < TOUCH


@kernel
def write_shift(store: Store, body: Body, owner: int) -> None:
    """Put in ``store.travel`` how far a solid has moved in this frame, by any means.

    A write to an ancestor that it shares with the body has moved both alike, and is left out.
    """
    movers = body.movers
    if movers.moved_at[owner] != movers.now[0]:
        write_travel(store, owner)
        return
    dx, dy = movers.shift[2 * owner], movers.shift[2 * owner + 1]
    if shared_ancestor(store, body.id[0], owner):
        dx, dy = dx - body.inherited[0], dy - body.inherited[1]
    store.travel[0], store.travel[1] = dx, dy


@kernel
def write_relative_shift(store: Store, body: Body, owner: int) -> None:
    """As ``write_shift``, less what the body has made of the move that they share."""
    is_company = is_aboard(store, body, owner)
    write_shift(store, body, owner)
    if is_company:
        store.travel[0] += body.lag[0] - body.shared[0]
        store.travel[1] += body.lag[1] - body.shared[1]


@kernel
def has_moved(store: Store, body: Body, owner: int) -> bool:
    """Whether a solid's hit box has changed in this frame, other than along with the body."""
    movers = body.movers
    if body.named_count[0] < 0:
        if movers.moved_at[owner] != movers.now[0] or is_held_back(store, movers, owner):
            return False
        if movers.reshaped_at[owner] == movers.now[0] or not store.parent[body.id[0]]:
            return True
    else:
        write_travel(store, owner)
        if not (store.travel[0] or store.travel[1]):
            return False
    write_relative_shift(store, body, owner)
    return abs(store.travel[0]) + abs(store.travel[1]) > TOUCH
