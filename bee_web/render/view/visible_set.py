"""What some stages have in one pass, and the part of that which is in view, in draw order.

Whatever changed is tested against the view's area. What is outside waits in a grid, which is
searched only when the area moves. So still things cost nothing, in view or out of it.
"""

from __future__ import annotations

from array import array
from math import inf
from typing import TYPE_CHECKING

from bee_web.collision.grid import Grid, file_box, list_near, unfile
from bee_web.kernels import Floats, Ints, kernel
from bee_web.kernels.sorting import merge_sort, sort_by_key
from bee_web.render.view.draw_order import insert_in_tree_order, precedes_in_tree
from bee_web.render.view.passes import Passes, pass_of, screen_anchor_of
from bee_web.render.view.screen_anchors import CAMERA_WIDTH, hang, hang_clippers
from bee_web.store.changes import changed_since
from bee_web.store.colliders import write_bounds
from bee_web.store.columns import PerEntityTable, Store, store
from bee_web.store.resolve import flush

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.scene.entity import Entity
    from bee_web.scene.stage import Stage

ABSENT, BLANK, OUT_OF_VIEW, IN_VIEW, ENTERING = range(5)
"""The values of ``state``. A blank member draws nothing itself."""
_SPARE = 1 / 16
"""The area overhangs the view by this share of it, so that a scrolling view seldom leaves it."""


class VisibleSet(PerEntityTable):
    """The canvas clips the few entities that are in the area but not in the view."""

    def __init__(self, passes: Passes, name: str, stages: Sequence[Stage]) -> None:
        super().__init__()
        self.passes, self.stages = passes, stages
        self.pass_number = array("i", [passes.numbers[name]])
        self.stage_numbers = array("i", [stages[0].number, stages[-1].number])
        self.by_y = array("B", [passes.specs[name].sort == "y"])
        self.read_at = array("d", [min(stage.opened_at for stage in stages)])

        self.state, self.is_sort_root = self.flags(), self.flags()
        self.z, self.y = self.floats(), self.floats()
        """The keys to sort by. Others take their sort root's, just before a sort."""
        self.uses_z = array("B", [0])
        self.grid = Grid()
        self.area = array("d", [inf, inf, -inf, -inf])

        self.in_tree_order, self.count = self.ints(), array("i", [0])
        self.drawn, self.is_arranged = self.ints(), array("B", [0])
        self.hook_places, self.hook_count = self.ints(), array("i", [0])
        """Where in ``drawn`` the entities with a ``draw`` hook are."""

        self.anchor_passes = array("B", [0]) * len(passes.names)
        """Which passes hold screen anchors. The first says whether any does."""
        self.anchored_reach = array("d", [0.0])
        """The most screen pixels by which anything has stuck out from its anchor."""
        self.cameras = array("d", [0.0]) * (2 * len(passes.names) * CAMERA_WIDTH)

        self._has_moved = False
        self._drawn_count = 0
        self._entities: list[Entity] | None = None
        self._hooks: list[tuple[int, Entity]] = []

    def entity(self, i: int) -> Entity | None:
        """The entity that had an id when it was last collected."""
        for stage in self.stages:
            entity = stage.members.get(i, stage.departed.get(i))
            if entity is not None:
                return entity
        return None

    def catch_up(self) -> None:
        """Follow what the store has logged."""
        flush()
        if self.read_at[0] != store.now[0]:
            follow_changes(store, self)

    def look_at(self, view: Edges) -> None:
        """Move the area along with the view. The next ``arrange`` finds what is in it."""
        (left, top, right, bottom), (west, north, east, south) = view, self.area
        spare = max(right - left, bottom - top) * _SPARE
        inside = west <= left and north <= top and right <= east and bottom <= south
        if not (inside and east - west < right - left + 4 * spare):
            self.area[:] = array("d", (left - spare, top - spare, right + spare, bottom + spare))
            self._has_moved = True

    def arrange(self) -> None:
        """Put what is in the area in draw order."""
        if self._has_moved or self.anchor_passes[0]:
            self._has_moved = False
            self.catch_up()  # A draw hook may have reordered what is about to be compared.
            cull(store, self)
        if not self.is_arranged[0]:
            arrange(store, self)
            self._drawn_count, self._entities = self.count[0], None
            places = self.hook_places[: self.hook_count[0]]
            self._hooks = [
                (at, e) for at in places if (e := self.entity(self.drawn[at])) is not None
            ]

    def hooks(self) -> list[tuple[int, Entity]]:
        """The entities in view that have a ``draw`` hook, each with its place in the order."""
        return self._hooks

    def entities(self) -> list[Entity]:
        """What is in view, in draw order."""
        if self._entities is None:
            ids, members = self.drawn[: self._drawn_count], self.stages[0].members
            self._entities = [members[i] if i in members else self.entity(i) for i in ids]  # type: ignore[misc]
        return self._entities

    def sorted(self, entities: Sequence[Entity]) -> list[Entity]:
        """Some of its members, in draw order."""
        by_id = {entity._store_id: entity for entity in entities}
        sort_given(store, self, store.give(by_id))
        return [by_id[i] for i in store.given[: len(by_id)]]


@kernel
def follow_changes(store: Store, view: VisibleSet) -> None:
    state, since, by_y = view.state, view.read_at[0], view.by_y[0]
    entering, some_left, area, bounds = 0, False, view.area, store.bounds
    in_world = not view.passes.on_screen[view.pass_number[0]]
    for at in range(changed_since(store, since)):
        i = store.changed[at]
        before = state[i]
        if store.restructured_at[i] > since:
            # It may have another place in the order, so it leaves, and enters anew.
            some_left = some_left or before == IN_VIEW
            if before == OUT_OF_VIEW:
                unfile(view.grid, i)
            before = state[i] = enrol(store, view, i)
        if before and (by_y or store.z_order[i] != view.z[i]) and view.is_sort_root[i]:
            note_keys(store, view, i)
        if before == IN_VIEW and in_world and touches_area(bounds, 4 * i, area):
            continue  # The usual case, which is too quick to be worth a call.
        if before > BLANK:
            if not test_or_file(store, view, i):
                some_left = some_left or before == IN_VIEW
            elif before != IN_VIEW:
                store.found[entering] = i
                entering += 1
                state[i] = ENTERING
    view.read_at[0] = store.now[0]
    mend_order(store, view, store.found, entering, some_left)


@kernel
def enrol(store: Store, view: VisibleSet, i: int) -> int:
    """Note an entity's keys if it belongs here, and return the state that it starts in."""
    stage, root = store.stage[i], store.sort_root[i]
    on_stage = stage == view.stage_numbers[0] or stage == view.stage_numbers[1]
    if not (on_stage and store.shown[i] and pass_of(store, view.passes, i) == view.pass_number[0]):
        return ABSENT
    view.is_sort_root[i] = root == i
    if root == i:
        note_keys(store, view, i)
    return OUT_OF_VIEW if store.look[i] or store.has_draw_hook[i] else BLANK


@kernel
def note_keys(store: Store, view: VisibleSet, root: int) -> None:
    z, y = inf if store.lifted[root] else store.z_order[root], 0.0
    if view.by_y[0]:
        y = store.bounds[4 * root + 3] if store.sort_y[root] == inf else store.sort_y[root]
    if z != view.z[root] or y != view.y[root]:
        view.z[root], view.y[root] = z, y
        if view.state[root] != OUT_OF_VIEW or store.first_child[root]:
            view.is_arranged[0] = 0
    if z:
        view.uses_z[0] = 1


@kernel
def is_unbounded(store: Store, i: int) -> bool:
    """Whether a ``draw`` hook could paint anywhere, for all the engine knows."""
    has_size = (store.sized[i] or store.look[i]) and store.width[i] and store.height[i]
    return store.has_draw_hook[i] != 0 and not has_size


@kernel
def measure_drawn(store: Store, view: VisibleSet, i: int) -> int:
    """Put in ``store.numbers`` the edges of what a member draws, and return its screen anchor."""
    anchor, edges, pose = 0, store.numbers, store.world
    if view.passes.on_screen[view.pass_number[0]]:
        anchor = screen_anchor_of(store, view.passes, i)
    if anchor:
        view.anchor_passes[0] = view.anchor_passes[pass_of(store, view.passes, anchor)] = 1
        hang(store, view, i, anchor)
        pose = store.drawn_pose
    at, margin, width, height = 6 * i, store.margin[i], store.width[i], store.height[i]
    a, b, c, d, x, y = (
        pose[at],
        pose[at + 1],
        pose[at + 2],
        pose[at + 3],
        pose[at + 4],
        pose[at + 5],
    )
    left, top = -store.anchor_x[i] * width - margin, -store.anchor_y[i] * height - margin
    write_bounds(edges, 0, a, b, c, d, x, y, left, top, width + 2 * margin, height + 2 * margin)
    return anchor


@kernel
def touches_area(edges: Floats, at: int, area: Floats) -> bool:
    is_level = edges[at + 1] <= area[3] and edges[at + 3] >= area[1]
    return is_level and edges[at] <= area[2] and edges[at + 2] >= area[0]


@kernel
def test_or_file(store: Store, view: VisibleSet, i: int) -> bool:
    """Whether a member is in the area. If not, it is filed as out of view."""
    anchor, edges, at = 0, store.bounds, 4 * i
    if store.margin[i] or (store.depth[i] and view.passes.on_screen[view.pass_number[0]]):
        anchor, edges, at = measure_drawn(store, view, i), store.numbers, 0
    inside = touches_area(edges, at, view.area)
    # Bounds of the game's own can change unannounced, so they are asked for as it is drawn.
    if inside or store.has_own_bounds[i] or (store.has_draw_hook[i] and is_unbounded(store, i)):
        if view.state[i] == OUT_OF_VIEW:
            unfile(view.grid, i)
        return True
    left, top, right, bottom = edges[at], edges[at + 1], edges[at + 2], edges[at + 3]
    if anchor:
        x, y = store.numbers[4], store.numbers[5]
        reach = max(max(x - left, right - x), max(y - top, bottom - y))
        view.anchored_reach[0] = max(view.anchored_reach[0], reach)
        left = right = store.world[6 * anchor + 4]
        top = bottom = store.world[6 * anchor + 5]
    file_box(view.grid, i, left, top, right, bottom)
    view.state[i] = OUT_OF_VIEW
    return False


@kernel
def cull(store: Store, view: VisibleSet) -> None:
    """The area or a camera has moved: test what was in view, and what the grid has nearby."""
    some_left, area = False, view.area
    for at in range(view.count[0]):
        i = view.in_tree_order[at]
        if not test_or_file(store, view, i):
            some_left = True
        elif view.anchor_passes[0]:
            hang_clippers(store, view, i)
    entering = enter_near(store, view, 0, area[0], area[1], area[2], area[3])
    for at in range(0, len(view.cameras) if view.anchor_passes[0] else 0, CAMERA_WIDTH):
        seen = view.cameras
        if seen[at + 6] < seen[at + 8]:
            left, top, right, bottom = seen[at + 6], seen[at + 7], seen[at + 8], seen[at + 9]
            entering = enter_near(store, view, entering, left, top, right, bottom)
    mend_order(store, view, store.found, entering, some_left)


@kernel
def enter_near(
    store: Store, view: VisibleSet, count: int, left: float, top: float, right: float, bottom: float
) -> int:
    """Add to the ``count`` ids in ``store.found`` those filed near a box that are now in view."""
    for at in range(list_near(view.grid, store.changed, left, top, right, bottom)):
        i = store.changed[at]
        if test_or_file(store, view, i):
            if view.anchor_passes[0]:
                hang_clippers(store, view, i)
            store.found[count], view.state[i] = i, ENTERING
            count += 1
    return count


@kernel
def mend_order(store: Store, view: VisibleSet, new: Ints, added: int, some_left: bool) -> None:
    """Drop from the order what is no longer in view, and insert what is entering."""
    order, state, count = view.in_tree_order, view.state, view.count[0]
    if some_left:
        kept = 0
        for at in range(count):
            if state[order[at]] == IN_VIEW:
                order[kept] = order[at]
                kept += 1
        count = kept
    if added:
        insert_in_tree_order(store, order, count, new, added)
        for at in range(added):
            state[new[at]] = IN_VIEW
    if some_left or added:
        view.count[0], view.is_arranged[0] = count + added, 0


@kernel
def sort_by_depth(store: Store, view: VisibleSet, ids: Ints, count: int) -> None:
    """The sorts are stable, so ties and the children of one root keep their tree order."""
    for at in range(count if view.by_y[0] or view.uses_z[0] else 0):
        i = ids[at]
        if not view.is_sort_root[i]:
            view.y[i], view.z[i] = view.y[store.sort_root[i]], view.z[store.sort_root[i]]
    if view.by_y[0]:
        sort_by_key(ids, count, store.scratch, view.y)
    if view.uses_z[0]:
        sort_by_key(ids, count, store.scratch, view.z)


@kernel
def arrange(store: Store, view: VisibleSet) -> None:
    drawn, count, hooks = view.drawn, view.count[0], 0
    for at in range(count):
        drawn[at] = view.in_tree_order[at]
    sort_by_depth(store, view, drawn, count)
    for at in range(count):
        if store.has_draw_hook[drawn[at]]:
            view.hook_places[hooks] = at
            hooks += 1
    view.hook_count[0], view.is_arranged[0] = hooks, 1


@kernel
def sort_given(store: Store, view: VisibleSet, count: int) -> None:
    merge_sort(store.given, count, store.scratch, precedes_in_tree, store)
    sort_by_depth(store, view, store.given, count)
