"""Which of several boxes lies nearest in a direction."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges

DIRECTIONS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
"""Each one's axis and sign."""
_SIDEWAYS_COST = 3.0


def cost_of_step(here: Edges, there: Edges, direction: str) -> float | None:
    """How far away a box is in a direction, or None if it does not lie that way."""
    axis, sign = DIRECTIONS[direction]
    if min(sign * (there[edge] - here[edge]) for edge in (axis, axis + 2)) < 1.0:
        return None
    side = 1 - axis
    ahead = max(there[axis] - here[axis + 2], here[axis] - there[axis + 2], 0.0)
    aside = max(there[side] - here[side + 2], here[side] - there[side + 2], 0.0)
    middle, far_edge = (there[axis] + there[axis + 2]) / 2, here[axis + 2 * (sign > 0)]
    if aside and sign * (middle - far_edge) < 0:
        return None  # It is in the next row, and only a little out of line.
    off_centre = abs(there[side] + there[side + 2] - here[side] - here[side + 2]) / 2
    return ahead + _SIDEWAYS_COST * aside + off_centre / 100


def area_ahead(here: Edges, direction: str, reach: float) -> Edges:
    """An area that overlaps every box to which a step costs less than ``reach``."""
    axis, sign = DIRECTIONS[direction]
    area = [here[0] - reach, here[1] - reach, here[2] + reach, here[3] + reach]
    area[axis + 2 * (sign < 0)] = here[axis + 2 * (sign > 0)] + sign / 2
    return area[0], area[1], area[2], area[3]
