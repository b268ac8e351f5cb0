"""One test of a moved entity's position serves both grids that it can be in.

The display list files it in a cell, and box queries in a square. Their sides are powers of two,
so the smaller usually lies inside the larger, and is then its fence. A fence must never reach
outside either of them, or a move there would go unnoticed.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from bee_web.geometry.grid import ANYWHERE, NOWHERE

if TYPE_CHECKING:
    from typing import Any

    from bee_web.geometry.grid import Cell
    from bee_web.scene.node import Node


def fence_in(node: Node, cell: Cell[Any], square: Cell[Any]) -> None:
    """Note where an entity is filed."""
    node._cell, node._square = cell, square
    if square is ANYWHERE:
        node._fence = cell
    else:
        small, large = (square, cell) if square.level.size < cell.level.size else (cell, square)
        # They lie apart if it is on an edge, or has been filed anew in only one of them so far.
        nested = large.left <= small.left < large.right and large.top <= small.top < large.bottom
        node._fence = small if nested else NOWHERE
    node._steady_until = 0.0


def forget_record(node: Node) -> None:
    """The entity has no record, and no cell of the display list's."""
    node._pose_at, node._max_stretch = 0, inf
    node._cell, node._fence = ANYWHERE, node._square
