"""Giving out rows of the store, and linking them into trees."""

from __future__ import annotations

from math import inf
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bee_web.kernels import kernel
from bee_web.store.columns import (
    FRAME_WIDTH,
    NO_IMAGE,
    STOPPED,
    Store,
    mark,
    mark_restructured,
    store,
)

if TYPE_CHECKING:
    from array import array

DEFAULT_SIZE = 32

ENTITY_DEFAULTS = MappingProxyType(
    {
        "width": DEFAULT_SIZE,
        "height": DEFAULT_SIZE,
        "gravity": 0,
        "friction": 0,
        "air_friction": 0,
        "landing_tolerance": 10,
        "velocity_lookahead": 0.1,
        "max_fall_speed": inf,
    }
)
"""The size and the kinematic settings that an entity starts with."""

free_ids = list(range(store.capacity - 1, 0, -1))
"""An id comes back when its entity is collected, which may be at any moment. So nothing that a
game can see may depend on the values of ids."""


def take_id() -> int:
    """An id that no entity has. Its row holds anything until ``reset_row``."""
    if not free_ids:
        first = store.capacity
        store.reserve(first + 1)
        free_ids.extend(range(store.capacity - 1, first - 1, -1))
    return free_ids.pop()


@kernel
def reset_row(
    store: Store,
    i: int,
    look: int,
    anchor_x: float,
    anchor_y: float,
    own_layer: int,
    root_layer: int,
    has_draw_hook: int,
    has_own_bounds: int,
) -> None:
    """Give a row the values that an entity starts with. The parameters are its class's."""
    store.x[i] = store.y[i] = store.rotation[i] = 0.0
    store.scale_x[i] = store.scale_y[i] = 1.0
    store.turn[3 * i] = store.turn[3 * i + 2] = 0.0
    store.turn[3 * i + 1] = 1.0
    # A family that was collected together is still linked.
    if store.parent[i]:
        set_parent(store, i, 0, 0.0)
    while store.first_child[i]:
        set_parent(store, store.first_child[i], 0, 0.0)
    store.width[i] = store.height[i] = DEFAULT_SIZE
    store.anchor_x[i], store.anchor_y[i] = anchor_x, anchor_y
    store.sized[i] = store.anchored[i] = store.has_collider[i] = 0
    store.shape[i] = store.steady_collider[i] = store.touches[i] = store.top_down[i] = 0
    store.path[4 * i] = store.path[4 * i + 1] = 0.0
    store.vx[i] = store.vy[i] = store.gravity[i] = store.friction[i] = store.air_friction[i] = 0.0
    store.max_fall_speed[i] = store.lifetime[i] = store.sort_y[i] = inf
    store.grounded[i] = store.driven[i] = store.stage[i] = store.pace[i] = store.busy_on[i] = 0
    store.visible[i] = store.restructured[i] = 1
    store.alpha[i] = 1.0
    store.z_order[i] = store.margin[i] = 0.0
    store.own_layer[i], store.root_layer[i] = own_layer, root_layer
    store.look[i] = look
    store.has_draw_hook[i], store.has_own_bounds[i] = has_draw_hook, has_own_bounds
    store.clips_children[i] = store.lifted[i] = store.clip_step[i] = 0
    store.blend[i] = store.flips[i] = store.tinted[i] = 0
    store.frame[FRAME_WIDTH * i] = NO_IMAGE
    mark(store, i)


def read_row(i: int) -> dict[str, array[Any]]:
    """By column, the numbers of a row that a copy of its entity takes along."""
    columns = {name: getattr(store, name) for name in _COPIED.split()}
    return {name: column[_span(column, i)] for name, column in columns.items()}


def write_row(i: int, numbers: dict[str, array[Any]]) -> None:
    """Put what ``read_row`` gave in a row that has just been reset."""
    for name, row in numbers.items():
        column = getattr(store, name)
        column[_span(column, i)] = row


def _span(column: array[Any], i: int) -> slice:
    width = len(column) // store.capacity
    return slice(i * width, (i + 1) * width)


_COPIED = """
    x y rotation scale_x scale_y width height anchor_x anchor_y sized anchored has_collider collider
    vx vy gravity friction air_friction max_fall_speed grounded lifetime visible clips_children
    alpha z_order sort_y look blend flips tinted has_draw_hook margin frame clip_step
    clip_wait lifted steady_collider shape shape_row top_down
"""


@kernel
def set_parent(store: Store, i: int, parent: int, rank: float) -> None:
    """Move a row to another parent, or with 0 to none."""
    if store.parent[i]:
        previous, following = store.previous_sibling[i], store.next_sibling[i]
        if previous:
            store.next_sibling[previous] = following
        else:
            store.first_child[store.parent[i]] = following
        store.previous_sibling[following] = previous
    store.parent[i], store.sibling_rank[i] = parent, rank
    if parent:
        following = store.first_child[parent]
        store.first_child[parent] = store.previous_sibling[following] = i
        store.previous_sibling[i], store.next_sibling[i] = 0, following
    mark_restructured(store, i)


@kernel
def set_stage(store: Store, i: int, stage: int) -> None:
    """Put a row on a stage, as the last to have joined, or with 0 on none."""
    store.stage[i] = stage
    if stage:
        store.join_rank[i] = store.join_count[0] = store.join_count[0] + 1.0
    else:
        store.pace[i] = STOPPED
    mark_restructured(store, i)


@kernel
def next_in_subtree(store: Store, i: int, top: int) -> int:
    """The row after ``i`` in a walk of ``top``'s subtree, parents first; 0 at the end."""
    if store.first_child[i]:
        return store.first_child[i]
    while i != top:
        if store.next_sibling[i]:
            return store.next_sibling[i]
        i = store.parent[i]
    return 0


@kernel
def is_below(store: Store, i: int, ancestor: int) -> bool:
    """Whether ``i`` is ``ancestor`` or one of its descendants."""
    while i and i != ancestor:
        i = store.parent[i]
    return i != 0
