"""The solver that keeps entities out of solids. It is loaded when a game first needs it.

``solver``     what entities and the frame call, and the calls back that kernels cannot make
``tables``     what is known of each solid and mover, and the body that is being moved
``solids``     a stage's solids: following them, and gathering those near a body
``relative``   how a solid has moved, as the body sees it
``run``        the order of a frame's moves
``step``       one entity's whole move
``planning``   what is to move it, and which area it can reach
``riding``     how far the ground has moved, and dropping through it
``carrying``   moving with ancestors and the ground
``writes``     sweeping what a write has moved, turned or scaled
``own_side``   keeping out of still solids before all else
``pushing``    being shoved and crushed
``leaving``    being put out of what it is inside
``digging``    being brought out from deep inside
``gaps``       turning into a gap that only just fits
``sliding``    sweeping the body along floors, slopes, steps and walls
``contacts``   what the body has touched
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from bee_web.scene.mixins.motion import MotionMixin

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.movement.solver import Solver
    from bee_web.scene.stage import Stage


@cache
def _load_solver() -> Solver:
    from bee_web.movement.solver import Solver

    return Solver()


MotionMixin._load_solver = _load_solver


def resolve_solids(stages: Sequence[Stage]) -> None:
    """Resolve each blocked entity against the solids of the running stages."""
    first, last = stages[0], stages[-1]
    if first.blocked or last.blocked or first.solids or last.solids:
        _load_solver().resolve_stages(first, last)


def follow_bodies(stages: Sequence[Stage]) -> None:
    """Bring the blocked entities up to date with solids that the physics has just moved."""
    first, last = stages[0], stages[-1]
    if first.blocked or last.blocked:
        _load_solver().follow_bodies(first, last)


def show_riders(stages: Sequence[Stage]) -> None:
    """Have the blocked entities drawn with the bodies that they stand on."""
    if stages[0].blocked or stages[-1].blocked:
        _load_solver().show_riders()
