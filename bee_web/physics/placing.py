"""Moves entities to where Box2D put their bodies. These loops run for every awake body."""

from __future__ import annotations

from math import cos, pi, sin
from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.physics import frames
from bee_web.physics.pacing import between
from bee_web.scene.journal import write_pose

if TYPE_CHECKING:
    from bee_web.physics.binding import Binding
    from bee_web.scene.journal import Journal

__all__ = ["place_entities", "show_entities"]


def place_entities(
    moved: list[Binding], columns: list[list[float]], journal: Journal
) -> list[Binding]:
    """Give entities their new poses, leaving their records to ``show_entities``.

    Returns the bodies whose entity has a parent or children: those take the general way.
    """
    _, xs, ys, angles, *earlier, cosines, sines = columns
    strayed, in_families = journal.strayed, []
    poses = zip(xs, ys, angles, strict=True)
    rows = zip(moved, poses, zip(*earlier, strict=True), cosines, sines, strict=True)
    for binding, pose, before, cosine, sine in rows:
        binding.pose = pose
        binding.earlier = before
        entity = binding.entity
        if entity._children or entity._parent is not None:
            in_families.append(binding)
            continue
        x, y, entity._rotation = pose
        entity._x = x
        entity._y = y
        across = entity._scale_x
        down = entity._scale_y
        entity._linear = (cosine * across, sine * across, -sine * down, cosine * down)
        entity._world = ()
        cell = entity._cell
        if x < cell.left or x > cell.right or y < cell.top or y > cell.bottom:
            strayed[entity] = None
    return in_families


def show_entities(moved: list[Binding], fraction: float, journal: Journal) -> None:
    """Draw entities part of the way through their last step."""
    journal.flush()
    records, in_families = journal.records, []
    back, radian = 1.0 - fraction, pi / 180.0
    for binding in moved:
        entity = binding.entity
        if entity._children or entity._parent is not None:
            in_families.append(binding)
            continue
        x, y, angle = binding.pose
        old_x, old_y, old_angle = binding.earlier
        angle = (angle + (old_angle - angle) * back) * radian
        cosine = cos(angle)
        sine = sin(angle)
        across = entity._scale_x
        down = entity._scale_y
        write_pose(
            records,
            entity._pose_at,
            x + (old_x - x) * back,
            y + (old_y - y) * back,
            cosine * across,
            sine * across,
            -sine * down,
            cosine * down,
        )
    in_families.sort(key=lambda binding: frames.depth_of(binding.entity))
    journal.show_poses([(each.entity, _drawn_matrix(each, fraction)) for each in in_families])


def _drawn_matrix(binding: Binding, fraction: float) -> matrix.Matrix:
    x, y, angle = between(binding.earlier, binding.pose, fraction)
    return matrix.multiply((*matrix.linear(angle, 1.0, 1.0), x, y), (*binding.stretch, 0.0, 0.0))
