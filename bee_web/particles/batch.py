"""Particles that were born under the same settings. Each is written once, at its birth."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from bee_web.geometry.vector import Vec2
from bee_web.kernels import Floats, Table, kernel
from bee_web.particles.curves import Look, Motion
from bee_web.timing.clock import SLACK

if TYPE_CHECKING:
    from collections.abc import Iterator

__all__ = ["Batch", "Particle", "Recipe"]

NOW_X, NOW_Y, NOW_AGE, NOW_SHARE, NOW_SIZE, NOW_ALPHA, NOW_ROTATION = range(7)
"""What ``Batch.state`` holds. The share is that of its life which the particle has behind it."""


class Particle(NamedTuple):
    """A particle as it is now, for tests and tools."""

    position: Vec2
    age: float
    """Seconds since its birth."""
    life: float
    """The age at which it dies."""
    size: float
    alpha: float
    rotation: float


class Recipe(NamedTuple):
    """What the particles of one batch share."""

    look: Look
    motion: Motion
    gravity: Vec2
    local: bool


class Batch(Table):
    """Columns in order of birth. The dead are skipped, and go when the whole batch does."""

    def __init__(self, recipe: Recipe, now: float, capacity: int) -> None:
        super().__init__(capacity)
        self.recipe = recipe
        self.opened = now
        self.born, self.life, self.x, self.y = (self.floats() for _ in range(4))
        self.vx, self.vy, self.scale, self.rotation, self.spin = (self.floats() for _ in range(5))
        self.length = array("i", [0])
        self.motion = recipe.motion
        self.sizes, self.alphas = array("d", recipe.look.sizes), array("d", recipe.look.alphas)
        self.gravity = array("d", recipe.gravity)
        self.radius = array("d", [recipe.look.radius])
        self.state = array("d", [0.0]) * 7
        """The particle that was last evaluated."""
        self.edges = array("d", [inf, inf, -inf, -inf])
        """Around everywhere that they will ever paint."""
        self.ends = array("d", [now])
        """When the last of them dies."""

    def __len__(self) -> int:
        return self.length[0]

    def first_alive(self, now: float) -> int:
        """All before this index are dead."""
        return bisect_right(self.born, now - self.motion.seconds + SLACK, hi=self.length[0])

    def count(self, now: float) -> int:
        """How many are alive."""
        rows = slice(self.first_alive(now), len(self))
        pairs = zip(self.born[rows], self.life[rows], strict=True)
        return len([None for born, life in pairs if now - born < life - SLACK])

    def alive(self, now: float) -> Iterator[Particle]:
        """Each living particle, as it is drawn."""
        for row in range(len(self)):
            if is_particle_alive(self, row, now):
                evaluate_particle(self, row, now)
                x, y, age, _, size, alpha, rotation = self.state
                yield Particle(Vec2(x, y), age, self.life[row], size, alpha, rotation)


@kernel
def is_particle_alive(batch: Batch, row: int, now: float) -> bool:
    return max(now - batch.born[row], 0.0) < batch.life[row] - SLACK


@kernel
def evaluate_particle(batch: Batch, row: int, now: float) -> None:
    """Have ``batch.state`` describe a living particle."""
    age, state, motion = max(now - batch.born[row], 0.0), batch.state, batch.motion
    share, moved = age / batch.life[row], age * motion.share_a_second[0]
    travel, across, down = look_up(motion.travel, moved), batch.gravity[0], batch.gravity[1]
    fall = look_up(motion.fall, moved) if across or down else 0.0
    state[NOW_X] = batch.x[row] + batch.vx[row] * travel + across * fall
    state[NOW_Y] = batch.y[row] + batch.vy[row] * travel + down * fall
    state[NOW_AGE], state[NOW_SHARE] = age, share
    state[NOW_SIZE] = look_up(batch.sizes, share) * batch.scale[row]
    state[NOW_ALPHA] = look_up(batch.alphas, share)
    state[NOW_ROTATION] = batch.rotation[row] + batch.spin[row] * age


@kernel
def look_up(stops: Floats, share: float) -> float:
    """The value at ``share`` (0 to 1) of a line through evenly spaced stops."""
    last = len(stops) - 1
    place = share * last
    before = int(place) | 0  # The JIT then sees an int.
    if before >= last:
        return stops[last]
    return stops[before] + (stops[before + 1] - stops[before]) * (place - before)
