"""The lazy cache of world matrices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.geometry.matrix import UPRIGHT

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.scene.node import Node


def world_of(node: Node) -> matrix.Matrix:
    """The world matrix, resolved from the ancestors down."""
    world = node._world
    if world:
        return world
    parent = node._parent
    if parent is None:
        a, b, c, d = node._linear
        world = (a, b, c, d, node._x, node._y)
        if node._plain:
            return world  # Not kept, so that the batch loops can move it with nothing to undo.
    elif node._linear is UPRIGHT:
        # Most children are only offset, and the full product takes three times as long.
        a, b, c, d, x, y = parent._world or world_of(parent)
        u, v = node._x, node._y
        world = (a, b, c, d, a * u + c * v + x, b * u + d * v + y)
    else:
        a, b, c, d = node._linear
        world = matrix.multiply(parent._world or world_of(parent), (a, b, c, d, node._x, node._y))
    node._world = world
    return world


def mark_moved(nodes: Iterable[Node]) -> None:
    """Mark whole subtrees as out of date, stopping at nodes that already are."""
    for node in nodes:
        if node._world is not None:
            node._world = None
            node._moves.append(node)
            if node._children:
                mark_moved(node._children)


def mark_reshaped(node: Node) -> None:
    """Mark a change of more than the position."""
    node._plain, node._steady_until = False, -1.0
    if node._world is not None:
        node._world = None
        node._moves.append(node)
        if node._children:
            mark_moved(node._children)


def from_world(node: Node, x: float, y: float) -> tuple[float, float]:
    """The local position that puts ``node`` at a world point; its own under scale 0."""
    if node._parent is None:
        return x, y
    inverse = matrix.invert(world_of(node._parent))
    return matrix.apply(inverse, x, y) if inverse else (node._x, node._y)


def shift(node: Node, dx: float, dy: float) -> None:
    """Move by a distance in world space."""
    if dx or dy:
        if node._parent is not None:
            inverse = matrix.invert(world_of(node._parent)) or (0.0,) * 6
            dx, dy = inverse[0] * dx + inverse[2] * dy, inverse[1] * dx + inverse[3] * dy
        node._x += dx
        node._y += dy
        mark_moved((node,))
