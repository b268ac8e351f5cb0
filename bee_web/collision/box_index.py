"""Finding entities by where their boxes are. An index catches up only when it is asked."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.collision.grid import Grid, file_box, list_near, unfile
from bee_web.kernels import Table, kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.store.changes import ANY_CHANGE, IdSet, add_id, changed_among, discard_id
from bee_web.store.columns import Store, store
from bee_web.store.motion import write_travel
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity


class Boxes(Table):
    """A grid, and how far it has followed the store."""

    def __init__(self, *, colliders: bool, read_at: float) -> None:
        super().__init__()
        self.grid = Grid()
        self.uses_colliders = array("B", [colliders])
        self.read_at = array("d", [read_at])


@kernel
def refile(store: Store, boxes: Boxes, i: int) -> None:
    """File a box along with its trail in this frame. One with no area cannot be hit."""
    use_collider = boxes.uses_colliders[0] and store.has_collider[i]
    edges, at = store.collider_bounds if use_collider else store.bounds, 4 * i
    left, top, right, bottom = edges[at], edges[at + 1], edges[at + 2], edges[at + 3]
    if left < right and top < bottom:
        if store.parent[i] or store.path[at] or store.path[at + 1]:
            write_travel(store, i)
            dx, dy = store.travel[0], store.travel[1]
            left, right = left - max(dx, 0.0), right - min(dx, 0.0)
            top, bottom = top - max(dy, 0.0), bottom - min(dy, 0.0)
        file_box(boxes.grid, i, left, top, right, bottom)
    else:
        unfile(boxes.grid, i)


@kernel
def list_overlapping(
    store: Store, boxes: Boxes, left: float, top: float, right: float, bottom: float
) -> int:
    """List in ``store.found`` the filed ids that overlap an area, and return their number."""
    found, count, uses_colliders = store.found, 0, boxes.uses_colliders[0]
    for index in range(list_near(boxes.grid, found, left, top, right, bottom)):
        i = found[index]
        edges = store.collider_bounds if uses_colliders and store.has_collider[i] else store.bounds
        at = 4 * i
        # There is no branch, since the processor could not predict it.
        found[count], across = i, (edges[at] < right) & (edges[at + 2] > left)
        count += across & (edges[at + 1] < bottom) & (edges[at + 3] > top)
    return count


class BoxIndex(Boxes):
    """The boxes of chosen entities."""

    def __init__(self, *, colliders: bool = True) -> None:
        super().__init__(colliders=colliders, read_at=store.now[0])
        self.members = IdSet()
        self._entities: dict[int, Entity] = {}

    def __len__(self) -> int:
        return len(self._entities)

    def add(self, entity: Entity) -> None:
        """Index an entity."""
        self._entities[entity._store_id] = entity
        add_id(self.members, entity._store_id)
        refile(store, self, entity._store_id)

    def discard(self, entity: Entity) -> None:
        """Forget an entity."""
        if self._entities.pop(entity._store_id, None) is not None:
            discard_id(self.members, entity._store_id)
            unfile(self.grid, entity._store_id)

    def overlapping(self, box: Edges) -> list[Entity]:
        """The entities whose box overlaps ``box``, in the order in which they joined the game."""
        flush()
        count = search_members(store, self, *box)
        return [*map(self._entities.__getitem__, store.found[:count])]


@kernel
def search_members(
    store: Store, index: BoxIndex, left: float, top: float, right: float, bottom: float
) -> int:
    if index.read_at[0] != store.now[0]:
        for at in range(changed_among(store, index.members, index.read_at[0], ANY_CHANGE)):
            refile(store, index, store.found[at])
        index.read_at[0] = store.now[0]
    count = list_overlapping(store, index, left, top, right, bottom)
    sort_by_key(store.found, count, store.scratch, store.join_rank)
    return count
