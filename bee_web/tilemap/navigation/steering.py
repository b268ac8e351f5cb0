"""The kernels that turn many chasers down a flow field at once."""

from __future__ import annotations

from array import array
from math import floor, sqrt

from bee_web.kernels import Table, kernel
from bee_web.store.changes import IdSet
from bee_web.store.columns import Store
from bee_web.store.motion import wake
from bee_web.tilemap.navigation.search import FOUND, NO_WAY, Search
from bee_web.tilemap.navigation.settling import settle_cell

_ARRIVAL_RATE = 20.0
"""In the goal's cell a chaser covers at most this many times its gap in a second. A frame is at
most a twentieth of one, so it never overshoots."""
FARTHEST = 10**9
"""In cells: off any map, and still an ``int32``."""

# Where each part of `Chasers.space` starts.
TO_CELLS, TO_WORLD, GOAL, STAGGER = 0, 6, 12, 14


class Chasers(Table):
    """A row for each entity of one call to ``steer``, or for each member of a swarm."""

    def __init__(self) -> None:
        super().__init__(16)
        self.ids, self.cells, self.velocity = self.ints(), self.ints(2), self.floats(2)
        self.speed = self.floats()
        self.middle = self.floats(2)
        """In the world."""
        self.span = array("i", [0]) * 4
        """The least column and row among them, and the greatest."""
        self.space = array("d", [0.0]) * 16
        """The matrices from the world to cells and from a cell to its centre; the goal's point;
        and by how much of a column odd rows are shifted, and of a row odd columns."""


@kernel
def chaser_middle(store: Store, i: int, axis: int) -> float:
    boxes = store.collider_bounds if store.has_collider[i] else store.bounds
    return (boxes[4 * i + axis] + boxes[4 * i + 2 + axis]) / 2


@kernel
def measure_entities(store: Store, chasers: Chasers, count: int) -> None:
    for at in range(count):
        for axis in range(2):
            chasers.middle[2 * at + axis] = chaser_middle(store, chasers.ids[at], axis)


@kernel
def locate_chasers(chasers: Chasers, count: int) -> None:
    """Find their cells, on a grid that is not staggered."""
    space = chasers.space
    for at in range(count):
        x, y = chasers.middle[2 * at], chasers.middle[2 * at + 1]
        for axis in range(2):
            along = space[axis] * x + space[2 + axis] * y + space[4 + axis] + 0.5
            chasers.cells[2 * at + axis] = floor(max(-FARTHEST, min(along, FARTHEST)))


@kernel
def span_chasers(chasers: Chasers, count: int, left: int, top: int, width: int, height: int) -> int:
    """Fill ``span`` for those within an area, and return their number."""
    span, inside = chasers.span, 0
    for at in range(count):
        column, row = chasers.cells[2 * at], chasers.cells[2 * at + 1]
        if column >= left and row >= top and column < left + width and row < top + height:
            if not inside:
                span[0], span[1], span[2], span[3] = column, row, column, row
            span[0], span[1] = min(span[0], column), min(span[1], row)
            span[2], span[3] = max(span[2], column), max(span[3], row)
            inside += 1
    return inside


@kernel
def aim_chasers(chasers: Chasers, search: Search, start: int, count: int) -> int:
    """Work out world velocities, up to the first chaser for which the search needs Python."""
    frame, space = search.region.frame, chasers.space
    for at in range(start, count):
        column, row = chasers.cells[2 * at] - frame[0], chasers.cells[2 * at + 1] - frame[1]
        if column < 0 or row < 0 or column >= frame[2] or row >= frame[3]:
            continue
        cell = row * frame[2] + column
        outcome = settle_cell(search, cell) if search.region.kind[cell] else NO_WAY
        if outcome == NO_WAY:
            continue
        if outcome != FOUND:
            return at
        x, y, following = space[GOAL], space[GOAL + 1], search.toward[cell]
        if following != cell:
            row = following // frame[2]
            column, row = following - row * frame[2] + frame[0], row + frame[1]
            across = column + space[STAGGER] * (row & 1)
            down = row + space[STAGGER + 1] * (column & 1)
            x = space[TO_WORLD] * across + space[TO_WORLD + 2] * down + space[TO_WORLD + 4]
            y = space[TO_WORLD + 1] * across + space[TO_WORLD + 3] * down + space[TO_WORLD + 5]
        x, y = x - chasers.middle[2 * at], y - chasers.middle[2 * at + 1]
        gap = sqrt(x * x + y * y)
        if gap > 1e-6:
            speed = chasers.speed[at]
            rate = speed / gap if following != cell else min(speed / gap, _ARRIVAL_RATE)
            chasers.velocity[2 * at], chasers.velocity[2 * at + 1] = x * rate, y * rate
    return count


@kernel
def push_chasers(store: Store, chasers: Chasers, count: int) -> int:
    """Give each its velocity, in its parent's space. Returns how many have dynamic bodies."""
    driven = 0
    for at in range(count):
        i = chasers.ids[at]
        if store.driven[i]:
            driven += 1
            continue
        if store.parent[i]:
            localize_velocity(store, chasers, at, store.parent[i])
        store.vx[i], store.vy[i] = chasers.velocity[2 * at], chasers.velocity[2 * at + 1]
    return driven


@kernel
def localize_velocity(store: Store, chasers: Chasers, at: int, parent: int) -> None:
    world, first, velocity = store.world, 6 * parent, chasers.velocity
    a, b, c, d = world[first], world[first + 1], world[first + 2], world[first + 3]
    x, y, area = velocity[2 * at], velocity[2 * at + 1], a * d - b * c
    velocity[2 * at] = (d * x - c * y) / area if area else 0.0
    velocity[2 * at + 1] = (a * y - b * x) / area if area else 0.0


@kernel
def wake_chasers(store: Store, chasers: Chasers, count: int, busy: IdSet) -> None:
    for at in range(count):
        wake(store, busy, chasers.ids[at])
