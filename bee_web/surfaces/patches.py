"""Which parts of a surface have changed, so that whatever follows it can skip the rest."""

from __future__ import annotations

from array import array
from math import ceil, floor
from typing import TYPE_CHECKING

from bee_web.assets.image import PATCH
from bee_web.kernels import Table, kernel

if TYPE_CHECKING:
    from bee_web.assets.image import Box


class Patches(Table):
    """A row for each square of ``PATCH`` pixels. ``bridges/surfaces.js`` calls its kernels too."""

    def __init__(self, width: int, height: int) -> None:
        self.across = ceil(width / PATCH)
        super().__init__(self.across * ceil(height / PATCH))
        self.size = array("i", [width, height, self.across])
        self.version = array("d", [0.0])
        """The number of changes so far."""
        self.changed_in = self.floats()
        """The version that last changed it."""
        self.outdated = self.flags()
        """Whether the page has painted it since Python copied it."""
        self.is_all_new = array("B", [0])
        """Whether the page has painted every patch since anything last looked at the surface.

        Further painting then need not be noted, which spares a camera's target most of the work.
        """
        self.sent = array("d", [0.0])
        """The version up to which the page has what Python wrote."""
        self.boxes = self.ints(4)
        """What the last kernel listed."""

    def listed(self, count: int) -> list[Box]:
        """The boxes of a kernel that returned ``count``."""
        edges = iter(self.boxes[: 4 * count])
        return list(zip(edges, edges, edges, edges, strict=True))


@kernel
def note_change(
    patches: Patches, left: float, top: float, right: float, bottom: float, by_page: bool
) -> None:
    """The box may reach beyond the surface, or be infinite."""
    width, height = patches.size[0], patches.size[1]
    left, top, right, bottom = max(left, 0.0), max(top, 0.0), min(right, width), min(bottom, height)
    if left < right and top < bottom and not (by_page and patches.is_all_new[0]):
        patches.is_all_new[0] = by_page and right - left == width and bottom - top == height
        patches.version[0] += 1.0
        for row in range(floor(top / PATCH), ceil(bottom / PATCH)):
            for column in range(floor(left / PATCH), ceil(right / PATCH)):
                at = row * patches.size[2] + column
                patches.changed_in[at], patches.outdated[at] = patches.version[0], by_page


@kernel
def read_version(patches: Patches) -> float:
    """The version, which the next change is then sure to raise."""
    patches.is_all_new[0] = 0
    return patches.version[0]


@kernel
def list_changed_patches(patches: Patches, since: float) -> int:
    """List those that changed after a version, and return the number of boxes."""
    count = 0
    for at in range(len(patches.changed_in)):
        if patches.changed_in[at] > since:
            count = list_patch(patches, count, at)
    return count


@kernel
def take_outdated_patches(patches: Patches, left: int, top: int, right: int, bottom: int) -> int:
    """List the outdated ones that a box touches, which the caller must then copy."""
    count = patches.is_all_new[0] = 0
    for row in range(top // PATCH, ceil(bottom / PATCH)):
        for column in range(left // PATCH, ceil(right / PATCH)):
            at = row * patches.size[2] + column
            if patches.outdated[at]:
                patches.outdated[at], count = 0, list_patch(patches, count, at)
    return count


@kernel
def list_patch(patches: Patches, count: int, patch: int) -> int:
    """Add a patch to ``count`` boxes, and return their new number. Those side by side share one."""
    boxes, row, at = patches.boxes, patch // patches.size[2], 4 * count
    left, top = (patch - row * patches.size[2]) * PATCH, row * PATCH
    right, bottom = min(left + PATCH, patches.size[0]), min(top + PATCH, patches.size[1])
    if count and boxes[at - 2] == left and boxes[at - 3] == top:
        boxes[at - 2] = right
        return count
    boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3] = left, top, right, bottom
    return count + 1
