"""The rules of a particle's life: how it moves, and how it looks."""

from __future__ import annotations

from array import array
from functools import lru_cache
from math import expm1, hypot
from typing import TYPE_CHECKING, NamedTuple

from bee_web.kernels import Table

if TYPE_CHECKING:
    from bee_web.assets import Frame

__all__ = ["Look", "Motion", "motion_of"]

LOOK_STEPS = 60
"""The colours in a life. It divides by 1 to 6, so up to seven stops each fall exactly on a step."""
MOTION_STEPS = 256


class Motion(Table):
    """At each age a particle is at its start + its velocity × ``travel`` + gravity × ``fall``."""

    def __init__(self, seconds: float, travel: list[float], fall: list[float]) -> None:
        super().__init__()
        self.seconds = seconds
        """The age at the end of the tables."""
        self.share_a_second = array("d", [1 / seconds])
        self.travel, self.fall = array("d", travel), array("d", fall)


@lru_cache(maxsize=64)
def motion_of(seconds: float, drag: float) -> Motion:
    """The exact solution under gravity and drag, so the frame rate plays no part."""
    ages = [seconds * step / MOTION_STEPS for step in range(MOTION_STEPS + 1)]
    if drag * seconds < 1e-5:
        travel, fall = ages, [age * age / 2 for age in ages]
    else:
        travel = [-expm1(-drag * age) / drag for age in ages]
        fall = [(age - gone) / drag for age, gone in zip(ages, travel, strict=True)]
    return Motion(seconds, travel, fall)


class Look(NamedTuple):
    """How a particle is drawn over its life."""

    sizes: tuple[float, ...]
    colors: tuple[str, ...]
    alphas: tuple[float, ...]
    frames: tuple[Frame, ...]
    shape: str
    blend: str

    @property
    def radius(self) -> float:
        """How far from its centre a particle can paint, however it is turned."""
        tallest = max((each.full_height / each.full_width for each in self.frames), default=1)
        return max(self.sizes) * hypot(1, tallest) / 2
