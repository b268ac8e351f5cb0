"""Turns joined bodies round as one when they are mirrored.

A mirror moves the anchors to the other side but no dynamic body. Left to the joints, the bodies
would be hauled through each other, which turns a car on its roof.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from bee_web.physics import frames

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.geometry.polygons import Point
    from bee_web.physics.binding import Binding
    from bee_web.physics.joint import Joint
    from bee_web.physics.world import Pose

__all__ = ["follow_mirrors"]


def follow_mirrors(joints: Iterable[Joint]) -> bool:
    """Mirror those of the joints whose bodies have been. Returns whether there were any."""
    turned = {joint: flip for joint in [*joints] if (flip := joint._follow_mirror())}
    has_turned = bool(turned)
    while turned:
        first, flip = next(iter(turned.items()))
        bodies, group = [first._bindings[0]], []
        for binding in bodies:
            for joint in binding.joints:
                if turned.get(joint) == flip:
                    del turned[joint]
                    group.append(joint)
                    bodies += [each for each in joint._bindings if each not in bodies]
        _reflect(bodies, group, flip)
    return has_turned


def _reflect(bodies: list[Binding], joints: list[Joint], flip: Point) -> None:
    carried = {joint._bindings[1]: joint for joint in joints if joint._carries}
    pivot = max(bodies, key=lambda each: (each not in carried, _is_held(each, joints), each.mass))

    def across(point: Point) -> Point:
        x, y = frames.within(pivot.pose, point)
        return frames.out_of(pivot.pose, (x * flip[0], y * flip[1]))

    def reflected(binding: Binding) -> Pose:
        x, y, degrees = binding.pose
        if binding.type != "dynamic":
            return binding.pose
        if binding in carried:
            anchor = frames.out_of(binding.pose, carried[binding]._ends[1].frame[1:3])
            new_x, new_y = across(anchor)
            return x + new_x - anchor[0], y + new_y - anchor[1], degrees
        return *across((x, y)), pivot.pose[2] + flip[0] * flip[1] * (degrees - pivot.pose[2])

    poses = {binding: reflected(binding) for binding in bodies}
    # They may be in place already: the game moved them, or mirrored them before they joined it.
    if _gaps(joints, poses) < _gaps(joints, {binding: binding.pose for binding in bodies}):
        for binding in sorted(bodies, key=lambda each: frames.depth_of(each.entity)):
            if binding.type == "dynamic":
                binding.teleport(poses[binding])


def _is_held(binding: Binding, joints: list[Joint]) -> bool:
    """Whether it is fixed, or joined to something outside the group."""
    return binding.type != "dynamic" or not set(joints).issuperset(binding.joints)


def _gaps(joints: list[Joint], poses: dict[Binding, Pose]) -> float:
    """How far apart the joints' ends would be, in all."""

    def ends(joint: Joint) -> Iterable[Point]:
        for binding, end in zip(joint._bindings, joint._ends, strict=True):
            yield frames.out_of(poses[binding], end.frame[1:3])

    return sum(math.dist(*ends(joint)) for joint in joints)
