"""The hit boxes of everything on a stage, and the rule of what can overlap what."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.collision.box_index import Boxes, list_overlapping, refile
from bee_web.collision.grid import list_along, unfile
from bee_web.collision.narrow_phase import MISS, TOUCH, sweep_box
from bee_web.collision.parts import scratch_parts
from bee_web.collision.shapes import add_hit_box
from bee_web.kernels import Table, kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.store.changes import changed_since, first_entry_after
from bee_web.store.columns import PerEntityTable, Store, layer_names
from bee_web.store.motion import write_travel
from bee_web.store.rows import is_below

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable

    from bee_web.scene.stage import Stage

WORLD_PLANE = (1.0, 1.0)
"""The parallax of an ordinary pass."""
EVER = -1.0
"""A time before every change, for a search that leaves nothing out."""


class Planes(Table):
    """Boxes meet only within one plane: the layers that the camera moves alike. The world is 0."""

    def __init__(self, plane_named: Callable[[str], Hashable]) -> None:
        super().__init__()
        self.of_layer = self.ints()
        self.version = 0
        """Grows whenever a layer moves to another plane."""
        self._plane_named = plane_named
        self._known = 0

    def forget(self) -> None:
        """The passes have changed."""
        self._known = 0

    def catch_up(self) -> None:
        """Give every layer's name its plane."""
        if self._known != len(layer_names):
            self._known = len(layer_names)
            self.reserve(self._known)
            numbers: dict[Hashable, int] = {WORLD_PLANE: 0}
            for layer, name in enumerate(layer_names):
                plane = numbers.setdefault(self._plane_named(name), len(numbers))
                self.version += plane != self.of_layer[layer]
                self.of_layer[layer] = plane


class Meetings(PerEntityTable):
    """What ``search_trail`` found out about each id that it listed."""

    def __init__(self) -> None:
        super().__init__()
        self.time = self.floats()
        """The result of sweeping the two boxes."""
        self.lasts = self.flags()
        """Whether they overlap at the end of the frame."""
        self.neighbours = self.ints()
        """By asker: how many ids the grid last listed for it, which is what a search costs."""
        self.parts = scratch_parts


class StageBoxes(Boxes):
    """Made by ``stage.feature`` when the stage is first searched."""

    def __init__(self, stage: Stage, planes: Planes) -> None:
        super().__init__(colliders=True, read_at=stage.opened_at)
        self.stage = array("i", [stage.number])
        self.planes, self.meetings = planes, Meetings()

    def close(self) -> None:
        """It holds nothing but its columns."""


@kernel
def follow_stage(store: Store, boxes: StageBoxes) -> None:
    if boxes.read_at[0] != store.now[0]:
        stage = boxes.stage[0]
        for at in range(changed_since(store, boxes.read_at[0])):
            i = store.changed[at]
            if store.stage[i] == stage:
                refile(store, boxes, i)
            elif boxes.grid.level[i]:
                unfile(boxes.grid, i)
        boxes.read_at[0] = store.now[0]


@kernel
def can_meet(store: Store, planes: Planes, asker: int, i: int) -> bool:
    """Whether ``i`` is in the plane of ``asker``, or with 0 in the world, and no relative."""
    plane = planes.of_layer[store.layer[asker]] if asker else 0
    return planes.of_layer[store.layer[i]] == plane and not are_related(store, asker, i)


@kernel
def are_related(store: Store, one: int, other: int) -> bool:
    return is_below(store, one, other) or is_below(store, other, one)


@kernel
def search_area(
    store: Store,
    boxes: StageBoxes,
    asker: int,
    left: float,
    top: float,
    right: float,
    bottom: float,
) -> int:
    """List in ``store.found`` what ``can_meet`` in an area, in the order of joining."""
    follow_stage(store, boxes)
    found, count = store.found, 0
    for at in range(list_overlapping(store, boxes, left, top, right, bottom)):
        i = found[at]
        if can_meet(store, boxes.planes, asker, i):
            found[count] = i
            count += 1
    if count > 1:
        sort_by_key(found, count, store.scratch, store.join_rank)
    return count


@kernel
def list_changed_near(
    store: Store, boxes: StageBoxes, asker: int, since: float, dx: float, dy: float
) -> int:
    """List in ``store.found`` the ids that changed after ``since``, and that the first part may
    have met in coming (dx, dy).

    It walks whichever is shorter: the log of changes, or the asker's part of the grid.
    """
    ids, box, neighbours = store.found, boxes.meetings.parts.edges, boxes.meetings.neighbours
    if since > 0.0 and store.log_count[0] - first_entry_after(store, since) < neighbours[asker]:
        ids, listed = store.changed, changed_since(store, since)
    else:
        listed = list_along(boxes.grid, ids, box[0], box[1], box[2], box[3], -dx, -dy)
        neighbours[asker] = listed
    count = 0
    for at in range(listed):
        i = ids[at]
        if store.changed_at[i] > since and boxes.grid.level[i]:
            store.found[count] = i
            count += 1
    return count


@kernel
def search_trail(store: Store, boxes: StageBoxes, asker: int, since: float) -> int:
    """As ``search_area`` for the asker's hit box, with what met that on the way in this frame.

    Only those that changed after ``since`` are listed. ``boxes.meetings`` says more of each.
    """
    follow_stage(store, boxes)
    parts = boxes.meetings.parts
    parts.count[0] = 0
    add_hit_box(store, parts, asker)
    if not parts.count[0]:
        return 0
    write_travel(store, asker)
    own_x, own_y, edges = store.travel[0], store.travel[1], parts.edges
    found, count = store.found, 0
    for at in range(list_changed_near(store, boxes, asker, since, own_x, own_y)):
        i, parts.count[0] = found[at], 1
        add_hit_box(store, parts, i)
        write_travel(store, i)
        dx, dy = own_x - store.travel[0], own_y - store.travel[1]
        time = sweep_box(parts, 0, 1, -dx, -dy, dx, dy, TOUCH) if dx or dy else MISS
        still = (
            edges[0] < edges[6]
            and edges[4] < edges[2]
            and edges[1] < edges[7]
            and edges[5] < edges[3]
        )
        if (still or time != MISS) and can_meet(store, boxes.planes, asker, i):
            boxes.meetings.time[i], boxes.meetings.lasts[i] = time, 1 if still else 0
            found[count] = i
            count += 1
    if count > 1:
        sort_by_key(found, count, store.scratch, store.join_rank)
    return count
