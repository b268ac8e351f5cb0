"""Packs a swarm's members into records."""

from __future__ import annotations

from array import array
from math import cos, floor, radians, sin, sqrt, tau
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakValueDictionary

from bee_web.kernels import Floats, Table, kernel
from bee_web.render.backends import backend_of
from bee_web.render.packing import Paints, pack_sprites, paints
from bee_web.render.records import (
    ALPHA,
    BASE_ALPHA,
    BLANK,
    HEIGHT,
    IMAGE,
    MIXING,
    OWN_ALPHA,
    OWN_MATRIX,
    OWN_POSITION,
    OWN_SOURCE,
    SNAPS,
    SOURCE_X,
    STRIDE,
    TARGET_HEIGHT,
    TARGET_WIDTH,
    WIDTH,
    A,
    B,
    C,
    D,
    Records,
    X,
    Y,
    is_along_grid,
    place_on_target,
    snap,
)
from bee_web.store.columns import Store, store
from bee_web.store.resolve import opacity
from bee_web.swarms.members import FRAME, OPACITY, ROTATION, SCALE

if TYPE_CHECKING:
    from bee_web.host import Host
    from bee_web.swarms.members import Members

_STEPS = 512
"""The directions in a whole turn whose cosine and sine are listed. A power of two."""
_STEP_DEGREES = 360 / _STEPS
_RADIANS = radians(1)
_LARGEST = 1e15
"""A rotation or a frame beyond this has lost its last digits."""


def _directions() -> array[float]:
    """The cosine and sine of each step. They are exact at right angles, so that those snap."""
    angles = (tau * step / _STEPS for step in range(_STEPS))
    return array("d", [round(wave(angle), 12) for angle in angles for wave in (cos, sin)])


_DIRECTIONS = _directions()


class SwarmPainter(Table):
    """Each member is a copy of the record that the swarm would have as a sprite at the origin."""

    is_singleton = True
    _by_host: ClassVar[WeakValueDictionary[Host, SwarmPainter]] = WeakValueDictionary()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.model, self.drawn = Records(), array("i", [0])
        self.directions, self.direction = _DIRECTIONS, array("d", [1.0, 0.0])
        self.upright, self.sideways, self.first_pose = (array("d", [0.0]) * 6 for _ in range(3))
        """The model's matrix on the target: as it is, after a quarter turn, and as the first member
        has it. A member's is its cosine times the first, plus its sine times the second."""
        self.reach = array("d", [0.0])
        """However it is turned, a member of scale 1 stays within this distance of its position."""
        self.origin = array("d", [0.0, 0.0])
        """Where on the target a member at (0, 0) is."""
        painter: Any = backend_of(host).create_painter()
        self._painter, painter.records.is_singleton = painter, True

    @classmethod
    def of(cls, host: Host) -> SwarmPainter:
        """The one that a host's swarms share, for as long as any of them holds it."""
        return cls._by_host.get(host) or cls._by_host.setdefault(host, cls(host))

    def paint(self, ctx: Any, i: int, members: Members, frame: int, snaps: bool) -> None:
        """Draw on a context that is set up for the ``draw`` hook of entity ``i``.

        Members count their frames of the sheet from ``frame``.
        """
        self._painter.begin(ctx, len(members.dying) + 1, snap=snaps)
        self.drawn[0] = i
        pack_model(store, paints, self, i)
        records = self._painter.records
        self._painter.finish_copies(pack_members(store, self, members.ready(), records, i, frame))


@kernel
def pack_model(store: Store, paints: Paints, painter: SwarmPainter, i: int) -> None:
    """Pack the swarm as a sprite with no pose, since the context has its pose already."""
    pose, had_pose = store.drawn_pose, store.has_drawn_pose[i]
    for part in range(6):
        store.numbers[part] = pose[6 * i + part]
        pose[6 * i + part] = 0.0
    pose[6 * i + A] = pose[6 * i + D] = 1.0
    store.has_drawn_pose[i] = 1
    pack_sprites(store, paints, painter, painter.model, 0, 0, 1)  # type: ignore[arg-type]
    store.has_drawn_pose[i] = had_pose
    for part in range(6):
        pose[6 * i + part] = store.numbers[part]


@kernel
def varies(members: Members, column: Floats, bit: int) -> bool:
    first = column[0]
    for i in range(len(column) if members.in_use[0] & bit else 0):  # noqa: SIM110
        if column[i] != first:
            return True
    return False


@kernel
def pack_members(
    store: Store, painter: SwarmPainter, members: Members, records: Records, swarm: int, first: int
) -> int:
    """Pack them as copies, and return their number. Those that are off the target are left out.

    What is the same for all is worked out for the first, and goes into the model. Each field that
    varies is filled by a loop of its own, since short loops keep their numbers in registers.
    """
    model, base, inherited = painter.model.values, records.base, opacity(store, swarm)
    if model[IMAGE] == BLANK or not inherited:
        return 0
    turns = varies(members, members.rotation, ROTATION) or varies(members, members.scale, SCALE)
    fades = varies(members, members.alpha, OPACITY)
    animates = len(members.sources) > 2 and varies(members, members.frame, FRAME)
    alpha = base[BASE_ALPHA] * model[ALPHA] / inherited
    if not alpha > 0.0:
        return 0

    # A hook paints from the top left of the box, and members are measured from the anchor.
    left = store.anchor_x[swarm] * store.width[swarm]
    top = store.anchor_y[swarm] * store.height[swarm]
    aim_model(painter, records, left, top)
    find_direction(painter, members.rotation[0], members.scale[0])
    values, pose, direction = records.values, painter.first_pose, painter.direction
    for field in range(STRIDE):
        values[field] = model[field]
    for part in range(6):
        pose[part] = direction[0] * painter.upright[part] + direction[1] * painter.sideways[part]
        values[part] = pose[part]
    values[MIXING] = store.blend[swarm]
    pack_alpha(records, ALPHA, alpha, members.alpha[0])
    if len(members.sources):
        pack_source(members, records, SOURCE_X, first, members.frame[0])

    snaps = base[SNAPS] != 0.0 and is_along_grid(pose[A], pose[B], pose[C], pose[D])
    # Snapping stretches a size that is not whole, by where the member is.
    across, down = (pose[A] + pose[B]) * model[WIDTH], (pose[C] + pose[D]) * model[HEIGHT]
    has_matrix = turns or (snaps and (across != floor(across) or down != floor(down)))
    varying = OWN_POSITION + (OWN_MATRIX if has_matrix else 0)
    records.varying[0] = varying + (OWN_SOURCE if animates else 0) + (OWN_ALPHA if fades else 0)
    source_at = 6 if has_matrix else 2
    row = source_at + (2 if animates else 0) + (1 if fades else 0)

    count, shown = pack_positions(painter, members, records, row, snaps), members.found
    if has_matrix:
        pack_matrices(painter, members, records, row, count)
    for number in range(count if animates else 0):
        at = STRIDE + number * row + source_at
        pack_source(members, records, at, first, members.frame[shown[number]])
    for number in range(count if fades else 0):
        pack_alpha(records, STRIDE + (number + 1) * row - 1, alpha, members.alpha[shown[number]])
    return count


@kernel
def aim_model(painter: SwarmPainter, records: Records, left: float, top: float) -> None:
    """Work out the painter's matrices, origin and reach, given the anchor's place in the box."""
    base, model = records.base, painter.model.values
    p, q, r, s = base[A], base[B], base[C], base[D]
    for at in range(0, 6, 2):
        u, v = model[at], model[at + 1]
        painter.upright[at], painter.upright[at + 1] = p * u + r * v, q * u + s * v
        painter.sideways[at], painter.sideways[at + 1] = r * u - p * v, s * u - q * v
    painter.origin[0], painter.origin[1] = (
        p * left + r * top + base[X],
        q * left + s * top + base[Y],
    )
    far_x = max(abs(model[X]), abs(model[X] + model[A] * model[WIDTH] + model[C] * model[HEIGHT]))
    far_y = max(abs(model[Y]), abs(model[Y] + model[B] * model[WIDTH] + model[D] * model[HEIGHT]))
    painter.reach[0] = sqrt((far_x * far_x + far_y * far_y) * max(p * p + r * r, q * q + s * s))


@kernel
def find_direction(painter: SwarmPainter, rotation: float, scale: float) -> None:
    """Put in ``painter.direction`` a rotation's cosine and sine, times a scale."""
    # Turn on from the nearest listed direction. Over so small a rest the series for the
    # cosine and the sine can stop early, which is several times quicker than calling them.
    step = floor(rotation * (1.0 / _STEP_DEGREES) + 0.5) if abs(rotation) < _LARGEST else 0
    rest, listed = (rotation - step * _STEP_DEGREES) * _RADIANS, 2 * (step & (_STEPS - 1))
    along, aside = (1.0 - 0.5 * rest * rest) * scale, rest * scale
    cosine, sine = painter.directions[listed], painter.directions[listed + 1]
    painter.direction[0] = cosine * along - sine * aside
    painter.direction[1] = sine * along + cosine * aside


@kernel
def margin_of(members: Members, i: int, reach: float) -> float:
    """How far off the target a member can be and still show. Far below 0 if it cannot be drawn."""
    margin = reach * abs(members.scale[i])
    is_shown = members.alpha[i] > 0.0 and abs(members.rotation[i]) + margin < _LARGEST
    return margin if is_shown else -_LARGEST


@kernel
def pack_positions(
    painter: SwarmPainter, members: Members, records: Records, row: int, snaps: bool
) -> int:
    """Start a row for each member that is on the target, and return how many there are.

    A row gets the position that its member has with the first one's rotation and scale. If there
    is more to a row, the member is listed in ``members.found``.
    """
    base = records.base
    p, q, r, s = base[A], base[B], base[C], base[D]
    # Measured from the middle of the target, a position needs only one test for each axis.
    half_width, half_height = base[TARGET_WIDTH] / 2.0, base[TARGET_HEIGHT] / 2.0
    origin_x, origin_y = painter.origin[0] - half_width, painter.origin[1] - half_height
    dx, dy = painter.first_pose[X] + half_width, painter.first_pose[Y] + half_height
    xs, ys, values = members.x, members.y, records.values
    margin, count = margin_of(members, 0, painter.reach[0]), 0
    for i in range(len(xs)):
        if row > 2:
            # Keep `reach` a read of the table. If this call had only local variables for its
            # arguments, V8 would make the whole loop a third slower, even where it is never called.
            margin, members.found[count] = margin_of(members, i, painter.reach[0]), i
        x, y = p * xs[i] + r * ys[i] + origin_x, q * xs[i] + s * ys[i] + origin_y
        if abs(x) < half_width + margin and abs(y) < half_height + margin:
            at = STRIDE + count * row
            values[at] = snap(x + dx) if snaps else x + dx
            values[at + 1] = snap(y + dy) if snaps else y + dy
            count += 1
    return count


@kernel
def pack_matrices(
    painter: SwarmPainter, members: Members, records: Records, row: int, count: int
) -> None:
    """Start each row with its own member's whole matrix, in place of the position."""
    base, up, side, model = records.base, painter.upright, painter.sideways, painter.model.values
    p, q, r, s, width, height = base[A], base[B], base[C], base[D], model[WIDTH], model[HEIGHT]
    up_a, up_b, up_c, up_d, up_x, up_y = up[A], up[B], up[C], up[D], up[X], up[Y]
    side_a, side_b, side_c, side_d = side[A], side[B], side[C], side[D]
    side_x, side_y, origin_x, origin_y = side[X], side[Y], painter.origin[0], painter.origin[1]
    for number in range(count):
        i = members.found[number]
        find_direction(painter, members.rotation[i], members.scale[i])
        cosine, sine, u, v = painter.direction[0], painter.direction[1], members.x[i], members.y[i]
        a, b = cosine * up_a + sine * side_a, cosine * up_b + sine * side_b
        c, d = cosine * up_c + sine * side_c, cosine * up_d + sine * side_d
        x = p * u + r * v + origin_x + cosine * up_x + sine * side_x
        y = q * u + s * v + origin_y + cosine * up_y + sine * side_y
        place_on_target(records, STRIDE + number * row, a, b, c, d, x, y, width, height, True)


@kernel
def pack_source(members: Members, records: Records, at: int, first: int, own: float) -> None:
    frames, whole = len(members.sources) >> 1, first + floor(own) if abs(own) < _LARGEST else first
    frame = (whole - frames * (whole // frames)) | 0  # The JIT then sees an int.
    records.values[at] = members.sources[2 * frame]
    records.values[at + 1] = members.sources[2 * frame + 1]


@kernel
def pack_alpha(records: Records, at: int, shared: float, own: float) -> None:
    records.values[at] = shared if own >= 1.0 else shared * own
