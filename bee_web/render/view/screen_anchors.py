"""Screen-pass children of world parents, such as name tags.

That parent is their screen anchor. They hang from its point on the screen, with their own offsets
in screen pixels.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.kernels import kernel
from bee_web.render.view.passes import pass_of, screen_anchor_of
from bee_web.store.pose import local_matrix

if TYPE_CHECKING:
    from bee_web.geometry.vector import Pair
    from bee_web.render.view.camera import Camera
    from bee_web.render.view.visible_set import VisibleSet
    from bee_web.scene.entity import Entity
    from bee_web.store.columns import Store

CAMERA_WIDTH = 10
"""For each stage and each pass of anchors: the matrix to the screen, then the world edges within
which an anchor may have something in view."""
_BODY_LAG = 128.0
"""A rigid body is drawn up to a step behind its position, by which it is filed."""


def set_camera(view: VisibleSet, stage: int, number: int, camera: Camera, parallax: Pair) -> None:
    """Say how the anchors in pass ``number`` of the view's first or second stage are seen."""
    to_screen = camera._sight(parallax).pose
    x, y, width, height = camera.viewport
    reach = view.anchored_reach[0]
    around = (x - reach, y - reach, width + 2 * reach, height + 2 * reach)
    left, top, right, bottom = matrix.bounds(camera._sight(parallax).inverse, *around)
    edges = (left - _BODY_LAG, top - _BODY_LAG, right + _BODY_LAG, bottom + _BODY_LAG)
    at = (2 * number + stage) * CAMERA_WIDTH
    view.cameras[at : at + CAMERA_WIDTH] = array("d", (*to_screen, *edges))


def pose_from_anchor(entity: Entity, anchor: int) -> matrix.Matrix:
    """From an entity's own space to screen pixels, measured from its anchor's point."""
    pose = matrix.IDENTITY
    while entity._store_id != anchor and entity._parent is not None:
        pose, entity = matrix.multiply(local_matrix(entity), pose), entity._parent
    return pose


@kernel
def hang(store: Store, view: VisibleSet, i: int, anchor: int) -> None:
    """Give an entity its pose on the screen. The anchor's point is left in ``numbers[4:6]``."""
    a, b, c, d, x, y = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0
    link = i
    while link != anchor:
        cosine, sine = 1.0, 0.0
        if store.rotation[link]:
            cosine, sine = store.turn[3 * link + 1], store.turn[3 * link + 2]
        e, f = cosine * store.scale_x[link], sine * store.scale_x[link]
        g, h = -sine * store.scale_y[link], cosine * store.scale_y[link]
        a, b, c, d = e * a + g * b, f * a + h * b, e * c + g * d, f * c + h * d
        x, y = e * x + g * y + store.x[link], f * x + h * y + store.y[link]
        link = store.parent[link]

    pose, at = store.drawn_pose if store.has_drawn_pose[anchor] else store.world, 6 * anchor
    if pose[at] * pose[at + 3] == pose[at + 1] * pose[at + 2]:
        a = b = c = d = 0.0  # The anchor is scaled to nothing, and takes its children with it.
    u, v, camera = pose[at + 4], pose[at + 5], view.cameras
    stage = 0 if store.stage[i] == view.stage_numbers[0] else 1
    at = (2 * pass_of(store, view.passes, anchor) + stage) * CAMERA_WIDTH
    store.numbers[4] = camera[at] * u + camera[at + 2] * v + camera[at + 4]
    store.numbers[5] = camera[at + 1] * u + camera[at + 3] * v + camera[at + 5]

    pose, at = store.drawn_pose, 6 * i
    pose[at], pose[at + 1], pose[at + 2], pose[at + 3] = a, b, c, d
    pose[at + 4], pose[at + 5] = x + store.numbers[4], y + store.numbers[5]
    store.has_drawn_pose[i] = 1


@kernel
def hang_clippers(store: Store, view: VisibleSet, i: int) -> None:
    """The boxes that cut an entity off need their poses too, though they may draw nothing."""
    anchor = screen_anchor_of(store, view.passes, i) if store.clipper[i] else 0
    while anchor and store.clipper[i]:
        i = store.clipper[i]
        hang(store, view, i, anchor)
