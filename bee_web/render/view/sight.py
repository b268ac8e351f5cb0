"""How a camera sees the passes of one parallax."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from bee_web.geometry.matrix import IDENTITY, Matrix, invert

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges


class Sight:
    """A camera's matrices and visible box. A frame needs them often, so the camera caches them."""

    def __init__(self, pose: Matrix, shift: tuple[float, float], edges: Edges) -> None:
        self.pose = pose
        """From the pass's space to the screen."""
        self.shift = shift
        """How far the pass is moved along with the camera, so that it seems to scroll less."""
        self.edges = edges
        """The box around what the camera shows of the pass's space."""

    @cached_property
    def inverse(self) -> Matrix:
        """From the screen to the pass's space."""
        return invert(self.pose) or IDENTITY
