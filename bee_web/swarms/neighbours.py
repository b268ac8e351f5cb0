"""Finding the members of a swarm that are near one of them.

All of them move in every frame, so they are sorted into cells afresh. That leaves the members of
a row of cells side by side in memory, so a search is far quicker than in the broad phase.
The grid wraps round at its edges, so it covers any area.
"""

from __future__ import annotations

from array import array
from math import sqrt
from typing import TYPE_CHECKING

from bee_web.collision.grid import cell_of
from bee_web.errors import LARGEST
from bee_web.kernels import Ints, Table, kernel

if TYPE_CHECKING:
    from bee_web.swarms.members import Members

_FIRST_CELL = 32.0


class Neighbourhood(Table):
    """Where each member was at the first search after the engine moved or spawned it.

    Searching a copy of the positions gives one answer, whatever a kernel has moved meanwhile.
    """

    def __init__(self, members: Members) -> None:
        super().__init__(16)
        self.members = members
        self.x, self.y, self.near = self.floats(), self.floats(), self.ints()
        self.count, self.copied_count = array("i", [0]), array("i", [0])
        self.sorted_ids, self.sorted_places = self.ints(), self.floats(2)
        self.cell_starts = self.ints(2)
        self.side = array("i", [1])
        """The number of cells across and down: a power of two."""
        self.cell_size = array("d", [_FIRST_CELL])
        self.searches, self.radius_sum = array("d", [0.0]), array("d", [0.0])
        """Those since the last sort. The next makes its cells as large as their mean radius."""
        self.sorted_count = array("i", [0])
        """The members after these were spawned since the sort, so each search tests them all."""

    def ready(self) -> Neighbourhood:
        """The table, for a search."""
        count = self.count[0] = len(self.members.dying)
        if self.copied_count[0] != count:
            self.reserve(count + 1)
            self.members.ready()
        return self

    def forget(self) -> None:
        """Members have moved or gone."""
        self.copied_count[0] = self.sorted_count[0] = 0


@kernel
def sort_into_cells(places: Neighbourhood) -> None:
    """A counting sort."""
    xs, ys, starts, cells = places.x, places.y, places.cell_starts, places.near
    count, size, side = places.count[0], places.cell_size[0], 1
    if places.searches[0]:
        size = max(places.radius_sum[0] / places.searches[0], 1.0)
    places.searches[0] = places.radius_sum[0] = 0.0
    while 4 * side * side <= 2 * count:
        side *= 2
    places.cell_size[0], places.side[0], places.sorted_count[0] = size, side, count
    for cell in range(side * side + 1):
        starts[cell] = 0
    for i in range(count):
        cells[i] = (cell_of(ys[i], size) & (side - 1)) * side + (cell_of(xs[i], size) & (side - 1))
        starts[cells[i]] += 1
    for cell in range(side * side):
        starts[cell + 1] += starts[cell]
    for i in range(count - 1, -1, -1):
        at = starts[cells[i]] - 1
        starts[cells[i]], places.sorted_ids[at] = at, i
        places.sorted_places[2 * at], places.sorted_places[2 * at + 1] = xs[i], ys[i]


@kernel
def list_neighbours(places: Neighbourhood, out: Ints, i: int, radius: float) -> int:
    """List the other members within ``radius`` of one, and return their number."""
    for new in range(places.copied_count[0], places.count[0]):
        places.x[new], places.y[new] = places.members.x[new], places.members.y[new]
    places.copied_count[0] = places.count[0]
    # With this many, testing them in each search costs about as much as sorting again.
    if places.count[0] - places.sorted_count[0] > sqrt(places.sorted_count[0]):
        sort_into_cells(places)
    ids, points, starts = places.sorted_ids, places.sorted_places, places.cell_starts
    x, y, size, side, count = places.x[i], places.y[i], places.cell_size[0], places.side[0], 0
    # The limit keeps one huge radius from making all the cells huge.
    places.radius_sum[0] += min(radius, 4.0 * side * size, LARGEST)
    places.searches[0] += 1.0
    west, north = cell_of(x - radius, size), cell_of(y - radius, size)
    columns = min(cell_of(x + radius, size) - west + 1, side)
    for row in range(north, min(cell_of(y + radius, size) + 1, north + side)):
        row_start, column, left = (row & (side - 1)) * side, west & (side - 1), columns
        while left > 0:  # Twice, where the span wraps round.
            run = min(left, side - column)
            for at in range(starts[row_start + column], starts[row_start + column + run]):
                dx, dy = points[2 * at] - x, points[2 * at + 1] - y
                # An `if` here would be slow, since the processor could not predict it.
                out[count] = other = ids[at]
                count += (dx * dx + dy * dy <= radius * radius) & (other != i)
            column, left = 0, left - run
    for other in range(places.sorted_count[0], places.count[0]):
        dx, dy, out[count] = places.x[other] - x, places.y[other] - y, other
        count += (dx * dx + dy * dy <= radius * radius) & (other != i)
    return count


@kernel
def find_neighbours(places: Neighbourhood, i: int, radius: float) -> int:
    return list_neighbours(places, places.near, i, radius)
