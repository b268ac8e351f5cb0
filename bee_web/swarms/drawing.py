"""Packs a swarm's members into records."""

from __future__ import annotations

from array import array
from math import cos, floor, radians, sin, sqrt, tau
from typing import TYPE_CHECKING, Any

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
    SOURCE_Y,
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

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.assets import Frame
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

    def __init__(self, host: Host) -> None:
        super().__init__(1)
        self.model, self.drawn = Records(), array("i", [0])
        self.sources, self.frame_count = self.floats(2), array("i", [0])
        """Where each frame of the sheet starts in the image."""
        self.directions = _DIRECTIONS
        self._sheet: Sequence[Frame] = ()
        self._painter: Any = backend_of(host).create_painter()

    def paint(
        self, ctx: Any, i: int, members: Members, sheet: Sequence[Frame], frame: int, snaps: bool
    ) -> None:
        """Draw on a context that is set up for the ``draw`` hook of entity ``i``.

        Members count their frames of the ``sheet`` from ``frame``.
        """
        if sheet is not self._sheet:
            self.reserve(len(sheet))
            corners = array("d", [part for frame in sheet for part in (frame.x, frame.y)])
            self._sheet, self.frame_count[0] = sheet, len(sheet)
            self.sources[: len(corners)] = corners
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
def varies(column: Floats) -> bool:
    first = column[0]
    for i in range(len(column)):  # noqa: SIM110
        if column[i] != first:
            return True
    return False


@kernel
def pack_members(
    store: Store, painter: SwarmPainter, members: Members, records: Records, swarm: int, first: int
) -> int:
    """Pack them as copies, and return their number. Those that are off the target are left out."""
    model, base, inherited = painter.model.values, records.base, opacity(store, swarm)
    if model[IMAGE] == BLANK or not inherited:
        return 0
    width, height = model[WIDTH], model[HEIGHT]
    alpha = base[BASE_ALPHA] * model[ALPHA] / inherited
    sources, frames = painter.sources, painter.frame_count[0]
    if not frames:
        sources[0], sources[1], frames = model[SOURCE_X], model[SOURCE_Y], 1

    # A hook paints from the top left of the box, and members are measured from the anchor.
    p, q, r, s, snaps = base[A], base[B], base[C], base[D], base[SNAPS] != 0.0
    left = store.anchor_x[swarm] * store.width[swarm]
    top = store.anchor_y[swarm] * store.height[swarm]
    origin_x, origin_y = p * left + r * top + base[X], q * left + s * top + base[Y]

    # A member's matrix is its cosine times the upright one, plus its sine times the sideways one.
    a, b, c, d, x, y = model[A], model[B], model[C], model[D], model[X], model[Y]
    up_a, up_b, side_a, side_b = p * a + r * b, q * a + s * b, r * a - p * b, s * a - q * b
    up_c, up_d, side_c, side_d = p * c + r * d, q * c + s * d, r * c - p * d, s * c - q * d
    up_x, up_y, side_x, side_y = p * x + r * y, q * x + s * y, r * x - p * y, s * x - q * y

    # However it is turned, a member of scale 1 stays within this distance of its position.
    far_x = max(abs(x), abs(x + a * width + c * height))
    far_y = max(abs(y), abs(y + b * width + d * height))
    reach = sqrt((far_x * far_x + far_y * far_y) * max(p * p + r * r, q * q + s * s))
    half_width, half_height = base[TARGET_WIDTH] / 2.0, base[TARGET_HEIGHT] / 2.0

    xs, ys, rotations, scales = members.x, members.y, members.rotation, members.scale
    alphas, shown_frames = members.alpha, members.frame
    values, directions, at, count = records.values, painter.directions, STRIDE, 0
    turns, fades = varies(rotations) or varies(scales), varies(alphas)
    animates, has_matrix = frames > 1 and varies(shown_frames), turns
    is_finite, margin, dx, dy, shown_alpha, frame = False, 0.0, 0.0, 0.0, 0.0, first
    for i in range(len(xs)):
        # What is the same for all is worked out for the first, and goes into the model.
        if turns or not i:
            rotation, scale = rotations[i], scales[i]
            margin = reach * abs(scale)
            is_finite = abs(rotation) + margin < _LARGEST
            rotation = rotation if is_finite else 0.0

            # Turn on from the nearest listed direction. Over so small a rest the series for the
            # cosine and the sine can stop early, which is several times quicker than calling them.
            step = floor(rotation * (1.0 / _STEP_DEGREES) + 0.5)
            rest, listed = (rotation - step * _STEP_DEGREES) * _RADIANS, 2 * (step & (_STEPS - 1))
            along, aside = (1.0 - 0.5 * rest * rest) * scale, rest * scale
            cosine = directions[listed] * along - directions[listed + 1] * aside
            sine = directions[listed + 1] * along + directions[listed] * aside
            a, b = cosine * up_a + sine * side_a, cosine * up_b + sine * side_b
            c, d = cosine * up_c + sine * side_c, cosine * up_d + sine * side_d
            dx, dy = cosine * up_x + sine * side_x, cosine * up_y + sine * side_y
            if not turns:
                snaps = snaps and is_finite and is_along_grid(a, b, c, d)
                # Snapping stretches a size that is not whole, by where the member is.
                across, down = (a + b) * width, (c + d) * height
                has_matrix = snaps and (across != floor(across) or down != floor(down))
        if fades or not i:
            shown_alpha = alpha if alphas[i] >= 1.0 else alpha * alphas[i]
        if animates or not i:
            frame = first
            if frames > 1 and abs(shown_frames[i]) < _LARGEST:
                whole = first + floor(shown_frames[i])
                frame = (whole - frames * (whole // frames)) | 0  # The JIT then sees an int.

        x, y = p * xs[i] + r * ys[i] + origin_x, q * xs[i] + s * ys[i] + origin_y
        if not (
            abs(x - half_width) < half_width + margin
            and abs(y - half_height) < half_height + margin
            and shown_alpha > 0.0
            and is_finite
        ):
            continue
        x, y, count = x + dx, y + dy, count + 1
        if has_matrix:
            place_on_target(records, at, a, b, c, d, x, y, width, height, True)
            at += X
        else:
            values[at], values[at + 1] = snap(x) if snaps else x, snap(y) if snaps else y
        at += 2
        if animates:
            values[at], values[at + 1] = sources[2 * frame], sources[2 * frame + 1]
            at += 2
        if fades:
            values[at] = shown_alpha
            at += 1

    for field in range(STRIDE):
        values[field] = model[field]
    values[A], values[B], values[C], values[D] = a, b, c, d
    values[SOURCE_X], values[SOURCE_Y] = sources[2 * frame], sources[2 * frame + 1]
    values[ALPHA], values[MIXING] = shown_alpha, store.blend[swarm]
    varying = OWN_POSITION + (OWN_MATRIX if has_matrix else 0)
    records.varying[0] = varying + (OWN_SOURCE if animates else 0) + (OWN_ALPHA if fades else 0)
    return count
