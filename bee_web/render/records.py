"""The array of records that the bridge replays. ``bridges/replay.js`` reads the same layout."""

from __future__ import annotations

from array import array
from struct import Struct
from typing import TYPE_CHECKING, Any

from bee_web.scene.journal import write_pose

if TYPE_CHECKING:
    from bee_web.geometry.matrix import Matrix

STRIDE = 20
"""Doubles in a record: x, y, a, b, c, d; alpha, clip; then the twelve of a ``Look``."""
RECORD_BYTES = STRIDE * 8
ALPHA = 6

Look = tuple[float, ...]
"""Left, top, width, height; kind, flips, blend; image, and its x, y, width and height."""

NOTHING, SPRITE, RECTANGLE, ELLIPSE, PATH, TEXT = range(6)
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1, 2, 4
BLEND_MODES = (
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "difference",
)

_write_look = Struct("12d").pack_into
_write_context = Struct("2d").pack_into
_BLANK = array("d", bytes(RECORD_BYTES))


class Records:
    """Numbers live in the array. Strings and lists are a slot's paint, sent when it changes."""

    __slots__ = ("_free", "paints", "unsent", "values")

    def __init__(self) -> None:
        # Slot 0 is scratch: entities that draw nothing write their pose there.
        self.values = array("d", _BLANK)
        self.paints: dict[int, Any] = {}
        self.unsent: dict[int, Any] = {}
        self._free: list[int] = []

    def allocate(self) -> int:
        """A slot for a new record."""
        if self._free:
            return self._free.pop()
        self.values.extend(_BLANK)
        return len(self.values) // STRIDE - 1

    def free(self, slot: int) -> None:
        """Give a slot back."""
        self._free.append(slot)

    def pose(self, slot: int) -> Matrix:
        """The matrix at which a record is drawn."""
        x, y, a, b, c, d = self.values[slot * STRIDE : slot * STRIDE + 6]
        return a, b, c, d, x, y

    def set_pose(self, slot: int, pose: Matrix) -> None:
        """Write the matrix."""
        a, b, c, d, x, y = pose
        write_pose(self.values, slot * RECORD_BYTES, x, y, a, b, c, d)

    def set_context(self, slot: int, alpha: float, clip: int) -> None:
        """Write what is inherited: the opacity, and the slot of the box that clips it."""
        _write_context(self.values, slot * RECORD_BYTES + 48, alpha, clip)

    def set_look(self, slot: int, look: Look, paint: Any) -> None:
        """Write what is drawn."""
        _write_look(self.values, slot * RECORD_BYTES + 64, *look)
        if paint != self.paints.get(slot):
            self.paints[slot] = self.unsent[slot] = paint
