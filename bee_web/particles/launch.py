"""The birth of particles."""

from __future__ import annotations

import random
from array import array
from itertools import repeat, starmap
from math import cos, pi, sin, sqrt
from typing import TYPE_CHECKING

from bee_web.kernels import Table, kernel

if TYPE_CHECKING:
    from bee_web.geometry.matrix import Matrix
    from bee_web.particles.batch import Batch

__all__ = ["Span", "give_birth"]

Span = tuple[float, float]
"""The lowest and the highest of a number that each particle draws for itself."""
LIFE, SPEED, ANGLE, ACROSS, DOWN, SCALE, ROTATION, SPIN = range(8)
"""The spans, in the order in which their random numbers are drawn."""
_SPANS = 8
_RADIANS = pi / 180


class Launch(Table):
    """What one call of ``launch_particles`` is given."""

    def __init__(self) -> None:
        super().__init__()
        self.spans = array("d", [0.0]) * (2 * _SPANS)
        self.pose = array("d", [0.0]) * 6
        self.chances = self.floats(_SPANS)
        """Random numbers from 0 to 1: for each span that has a width, one for each particle."""


_launch = Launch()


def give_birth(
    batch: Batch,
    count: int,
    spans: tuple[Span, ...],
    pose: Matrix,
    now: float,
    *,
    latest: float,
    gap: float = 0.0,
    velocity: tuple[float, float] = (0.0, 0.0),
) -> None:
    """Add particles that are born ``gap`` seconds apart, up to the time ``latest``.

    Their emitter came to ``pose`` at ``velocity``. The random numbers are Python's, so that a
    game's seed decides them.
    """
    _launch.reserve(count)
    batch.reserve(batch.length[0] + count)
    _launch.spans[:], _launch.pose[:] = array("d", sum(spans, ())), array("d", pose)
    wanted = count * sum([low != high for low, high in spans])
    _launch.chances[:wanted] = array("d", starmap(random.random, repeat((), wanted)))
    launch_particles(batch, _launch, count, now, latest, gap, *velocity)


@kernel
def pick_in(launch: Launch, span: int, count: int, index: int) -> float:
    """One particle's number in a span. Only spans with a width have had numbers drawn for them."""
    spans, at = launch.spans, index
    for earlier in range(span):
        if spans[2 * earlier] != spans[2 * earlier + 1]:
            at += count
    low, high = spans[2 * span], spans[2 * span + 1]
    return low if low == high else low + (high - low) * launch.chances[at]


@kernel
def launch_particles(
    batch: Batch,
    launch: Launch,
    count: int,
    now: float,
    latest: float,
    gap: float,
    emitter_vx: float,
    emitter_vy: float,
) -> None:
    pose, spans, edges, motion = launch.pose, launch.spans, batch.edges, batch.motion
    a, b, c, d = pose[0], pose[1], pose[2], pose[3]
    scale = sqrt(abs(a * d - b * c))
    fastest = max(abs(spans[2 * SPEED]), abs(spans[2 * SPEED + 1]))
    reach = fastest * sqrt(a * a + b * b + c * c + d * d) * motion.travel[len(motion.travel) - 1]
    reach += batch.radius[0] * scale * spans[2 * SCALE + 1]
    fall = motion.fall[len(motion.fall) - 1]
    across, down = batch.gravity[0] * fall, batch.gravity[1] * fall
    for index in range(count):
        row, born = batch.length[0] + index, latest - (count - 1 - index) * gap
        speed = pick_in(launch, SPEED, count, index)
        angle = pick_in(launch, ANGLE, count, index) * _RADIANS
        u, v = speed * cos(angle), speed * sin(angle)
        batch.vx[row], batch.vy[row] = a * u + c * v, b * u + d * v
        u, v = pick_in(launch, ACROSS, count, index), pick_in(launch, DOWN, count, index)
        x = batch.x[row] = a * u + c * v + pose[4] - emitter_vx * (now - born)
        y = batch.y[row] = b * u + d * v + pose[5] - emitter_vy * (now - born)
        batch.born[row], batch.life[row] = born, pick_in(launch, LIFE, count, index)
        batch.scale[row] = scale * pick_in(launch, SCALE, count, index)
        batch.rotation[row] = pick_in(launch, ROTATION, count, index)
        batch.spin[row] = pick_in(launch, SPIN, count, index)

        batch.ends[0] = max(batch.ends[0], latest + batch.life[row])
        edges[0] = min(edges[0], x - reach + min(across, 0.0))
        edges[1] = min(edges[1], y - reach + min(down, 0.0))
        edges[2] = max(edges[2], x + reach + max(across, 0.0))
        edges[3] = max(edges[3], y + reach + max(down, 0.0))
    batch.length[0] += count
