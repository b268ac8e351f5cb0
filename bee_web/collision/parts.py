"""Convex shapes in world space, as the narrow phase takes them."""

from __future__ import annotations

from array import array
from math import cos, inf, pi, sin, sqrt

from bee_web.kernels import Table, kernel
from bee_web.store.colliders import piece_corner
from bee_web.store.columns import Store
from bee_web.store.pieces import CORNERS_WIDTH

ROUND = -1
"""The ``corner_count`` of a circle."""
_ARC_SIDES = 6
"""For each quarter of a stretched circle."""


class Parts(Table):
    """A list of boxes, circles and convex polygons, made for one test or one move."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__(64)
        self.edges = self.floats(4)
        self.corner_count = self.ints()
        """0 for a box, and ``ROUND`` for the circle that fills its ``edges``."""
        self.corners, self.normals = self.floats(CORNERS_WIDTH), self.floats(CORNERS_WIDTH)
        """Each normal points out of the side that starts at its corner."""
        self.owner, self.one_way = self.ints(), self.flags()

        self.count = array("i", [0])
        self.limit = array("i", [self.capacity - 1])
        """Parts beyond this many are dropped, and ``overflowed`` is set."""
        self.overflowed = array("B", [0])
        self.area, self.local_area = array("d", [0.0]) * 4, array("d", [0.0]) * 4
        """Where parts are wanted: in the world, and in the units of the shape being listed."""
        self.normal = array("d", [0.0, 0.0])
        """What the narrow phase last found."""

    def allow(self, count: int) -> None:
        """Make room for this many parts, and for no more."""
        self.reserve(count + 1)
        self.limit[0] = count


scratch_parts = Parts()
"""For any test that is over when its kernel returns. The JIT does best with few such lists."""


@kernel
def want_area(parts: Parts, left: float, top: float, right: float, bottom: float) -> None:
    parts.area[0], parts.area[1], parts.area[2], parts.area[3] = left, top, right, bottom


@kernel
def localize_area(store: Store, parts: Parts) -> bool:
    """Work out ``local_area`` for ``store.placement``. Returns False under a scale of 0."""
    matrix, area, local = store.placement, parts.area, parts.local_area
    a, b, c, d = matrix[0], matrix[1], matrix[2], matrix[3]
    scale = a * d - b * c
    if not scale:
        return False
    x, y = (area[0] + area[2]) / 2.0 - matrix[4], (area[1] + area[3]) / 2.0 - matrix[5]
    # The extra hundredth of a pixel covers rounding.
    width, height = (area[2] - area[0]) / 2.0 + 0.01, (area[3] - area[1]) / 2.0 + 0.01
    u, v = (d * x - c * y) / scale, (a * y - b * x) / scale
    across = (abs(d) * width + abs(c) * height) / abs(scale)
    down = (abs(b) * width + abs(a) * height) / abs(scale)
    local[0], local[1], local[2], local[3] = u - across, v - down, u + across, v + down
    return True


@kernel
def add_box(
    parts: Parts, owner: int, one_way: int, left: float, top: float, right: float, bottom: float
) -> int:
    """Add a part, and return its index."""
    part = parts.count[0]
    if part < parts.limit[0]:
        parts.count[0] = part + 1
    else:
        part, parts.overflowed[0] = len(parts.owner) - 1, 1
    edges, at = parts.edges, 4 * part
    edges[at], edges[at + 1], edges[at + 2], edges[at + 3] = left, top, right, bottom
    parts.corner_count[part], parts.owner[part], parts.one_way[part] = 0, owner, one_way
    return part


@kernel
def add_to_row(
    parts: Parts, owner: int, one_way: int, left: float, top: float, right: float, bottom: float
) -> None:
    """Add a box, or lengthen the last one if that comes to the same, as with a floor of tiles."""
    last = parts.count[0] - 1
    edges, at = parts.edges, 4 * last
    if (
        last >= 0
        and (edges[at + 2] == left and edges[at + 1] == top and edges[at + 3] == bottom)
        and (parts.owner[last] == owner and parts.one_way[last] == one_way)
        and not parts.corner_count[last]
    ):
        edges[at + 2] = right
    else:
        add_box(parts, owner, one_way, left, top, right, bottom)


@kernel
def add_pieces(store: Store, parts: Parts, owner: int, row: int, u: float, v: float) -> None:
    """Add a shape's pieces in ``local_area``, moved by (u, v) and then by ``store.placement``."""
    pieces, local, matrix = store.pieces, parts.local_area, store.placement
    edges = pieces.edges
    while row:
        at = 4 * row
        left, top, right, bottom = (
            edges[at] + u,
            edges[at + 1] + v,
            edges[at + 2] + u,
            edges[at + 3] + v,
        )
        if left <= local[2] and right >= local[0] and top <= local[3] and bottom >= local[1]:
            if pieces.first_inside[row]:
                row = pieces.first_inside[row]
                continue
            if pieces.corner_count[row] or matrix[1] or matrix[2]:
                part = add_box(parts, owner, pieces.one_way[row], inf, inf, -inf, -inf)
                for corner in range(pieces.corner_count[row] or 4):
                    x, y = piece_corner(store, row, corner, 0), piece_corner(store, row, corner, 1)
                    add_corner(store, parts, part, x + u, y + v)
                close_polygon(store, parts, part)
            else:
                left, right = matrix[0] * left + matrix[4], matrix[0] * right + matrix[4]
                top, bottom = matrix[3] * top + matrix[5], matrix[3] * bottom + matrix[5]
                if left > right:
                    left, right = right, left
                if top > bottom:
                    top, bottom = bottom, top
                add_to_row(parts, owner, pieces.one_way[row], left, top, right, bottom)
        row = pieces.following[row]


@kernel
def add_circle(store: Store, parts: Parts, owner: int) -> None:
    """Add the unit circle as ``store.placement`` puts it. An ellipse becomes four polygons."""
    matrix = store.placement
    a, b, c, d, x, y = matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]
    square = a * a + b * b
    if abs(square - c * c - d * d) + abs(a * c + b * d) <= 1e-9 * square:
        radius = sqrt(square)
        part = add_box(parts, owner, 0, x - radius, y - radius, x + radius, y + radius)
        parts.corner_count[part] = ROUND
        return
    for quarter in range(4):
        part = add_box(parts, owner, 0, inf, inf, -inf, -inf)
        add_corner(store, parts, part, 0.0, 0.0)
        for corner in range(_ARC_SIDES + 1):
            angle = (quarter + corner / _ARC_SIDES) * pi / 2.0
            add_corner(store, parts, part, cos(angle), sin(angle))
        close_polygon(store, parts, part)


@kernel
def add_corner(store: Store, parts: Parts, part: int, u: float, v: float) -> None:
    matrix, edges, at = store.placement, parts.edges, 4 * part
    x, y = matrix[0] * u + matrix[2] * v + matrix[4], matrix[1] * u + matrix[3] * v + matrix[5]
    corner = CORNERS_WIDTH * part + 2 * parts.corner_count[part]
    parts.corners[corner], parts.corners[corner + 1] = x, y
    parts.corner_count[part] += 1
    edges[at], edges[at + 1] = min(edges[at], x), min(edges[at + 1], y)
    edges[at + 2], edges[at + 3] = max(edges[at + 2], x), max(edges[at + 3], y)


@kernel
def close_polygon(store: Store, parts: Parts, part: int) -> None:
    """Work out its normals. A mirroring placement has reversed the order of its corners."""
    matrix, corners, first = store.placement, parts.corners, CORNERS_WIDTH * part
    outwards = 1.0 if matrix[0] * matrix[3] > matrix[1] * matrix[2] else -1.0
    start = first + 2 * parts.corner_count[part] - 2
    for end in range(first, start + 2, 2):
        dx, dy = corners[end] - corners[start], corners[end + 1] - corners[start + 1]
        length = outwards * sqrt(dx * dx + dy * dy)
        parts.normals[start] = dy / length if length else 1.0
        parts.normals[start + 1] = -dx / length if length else 0.0
        start = end


@kernel
def spell_out_corners(parts: Parts, part: int) -> int:
    """The number of a polygon's corners. A box's are written only now, as few tests need them."""
    if parts.corner_count[part]:
        return parts.corner_count[part]
    for corner in range(4):
        at = CORNERS_WIDTH * part + 2 * corner
        parts.corners[at] = parts.edges[4 * part + ((corner + 1) & 2)]
        parts.corners[at + 1] = parts.edges[4 * part + 1 + (corner & 2)]
        parts.normals[at] = 2.0 - corner if corner & 1 else 0.0
        parts.normals[at + 1] = 0.0 if corner & 1 else corner - 1.0
    return 4
