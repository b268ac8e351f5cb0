"""Records: the numbers with which one thing is drawn, in the device pixels of its target.

Canvas 2D replays them, and WebGL takes them as they are for its instances. The build exports this
module's whole numbers to JavaScript, so the layout stands only here.
"""

from __future__ import annotations

from array import array
from math import floor

from bee_web.kernels import Table, kernel

# The 32-bit floats of a record.
A, B, C, D, X, Y = range(6)
"""The matrix from the thing's own pixels, which start at its top left."""
WIDTH, HEIGHT = 6, 7
SOURCE_X, SOURCE_Y = 8, 9
"""Where in its image a sprite's pixels start."""
OUTLINE_WIDTH, CORNER_RADIUS = 8, 9
"""What a shape has there instead."""
PAINT = 9
"""In place of a corner radius, the id by which the points of a path or a text's words were sent."""
IMAGE = 10
"""An image's handle, or else the negative of a look."""
ALPHA, COLOR = 11, 12
"""The opacity and the 0xRRGGBB of a shape's fill or an image's tint."""
SECOND_COLOR, SECOND_ALPHA = 13, 14
"""Those of a shape's outline or an image's flash."""
MIXING = 15
"""The blend mode, plus ``BLEND_LIMIT`` times the number of the box that clips it."""
STRIDE = 16

# Many things of one look are packed as *copies*: a whole record, which is their model, and then a
# row for each with only the fields that vary, in the same order. These are the bits for those.
OWN_MATRIX, OWN_POSITION, OWN_SIZE, OWN_SOURCE = 15 << A, 3 << X, 3 << WIDTH, 3 << SOURCE_X
OWN_ALPHA, OWN_COLOR = 1 << ALPHA, 1 << COLOR
OWN_EVERYTHING = (1 << STRIDE) - 1
"""Only with all the others can the image and the mixing vary."""

# The doubles of a box, in which a `draw` hook paints or to which something is clipped. It starts
# with a matrix and a size, as a record does.
BOX_ALPHA, BOX_CLIP, BOX_ID = range(8, 11)
BOX_PERIOD = 11
"""For a repeating sprite, the image's pixels from one copy to the next, across and down."""
BOX_STRIDE = 13

# What `Records.base` holds after a matrix.
BASE_ALPHA, TARGET_WIDTH, TARGET_HEIGHT, SNAPS = range(6, 10)

NOTHING, SPRITE, RECTANGLE, ELLIPSE, PATH, TEXT, REPEATED = range(7)
"""The looks."""
BLANK = -SPRITE
"""The ``IMAGE`` of a record that draws nothing."""
FARTHEST_SNAPPED = 1e9
WHITE = 0xFFFFFF
REPEATS = 16
"""Added to the blend mode of a sprite whose copies fill the box that clips it."""
BLEND_LIMIT = 32
BLEND_MODES = (
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "difference",
    "erase",
)


class Boxes(Table):
    """Numbered from 1. They are doubles, since a hook may paint far from its box."""

    def __init__(self) -> None:
        super().__init__(4)
        self.values = self.floats(BOX_STRIDE)
        self.count = array("i", [0])


class Records(Table):
    """Records in draw order."""

    def __init__(self) -> None:
        super().__init__(16)
        self.values = self.singles(STRIDE)
        self.boxes = Boxes()
        self.varying = array("i", [0])
        """For copies, the bits of the fields that each has of its own."""
        self.hook_box = self.ints()
        """For the record of an entity with a ``draw`` hook, the box that the hook paints in."""
        self.base = array("d", (1, 0, 0, 1, 0, 0, 1, 0, 0, 0))
        """The target's matrix, opacity and size, and whether things land on whole pixels."""


@kernel
def snap(position: float) -> float:
    """The nudge makes two sums that differ only by rounding error land on the same pixel."""
    return floor(position + 0.500001)


@kernel
def snapped_scale(start: float, scale: float, size: float) -> float:
    """The scale at which ``size`` pixels reach from one whole pixel to another."""
    length = scale * size
    return scale if length == floor(length) else (snap(start + length) - snap(start)) / size


@kernel
def is_along_grid(a: float, b: float, c: float, d: float) -> bool:
    """Whether a matrix keeps a box's edges along the rows and columns of pixels."""
    return a * b == 0.0 and c * d == 0.0


@kernel
def place(
    records: Records,
    at: int,
    a: float,
    b: float,
    c: float,
    d: float,
    x: float,
    y: float,
    width: float,
    height: float,
    is_image: bool,
) -> None:
    """Write a record's size and matrix, given the one within the space of ``records.base``."""
    base = records.base
    p, q, r, s = base[A], base[B], base[C], base[D]
    a, b, c, d = p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d
    x, y = p * x + r * y + base[X], q * x + s * y + base[Y]
    place_on_target(records, at, a, b, c, d, x, y, width, height, is_image)
    records.values[at + WIDTH], records.values[at + HEIGHT] = width, height


@kernel
def place_on_target(
    records: Records,
    at: int,
    a: float,
    b: float,
    c: float,
    d: float,
    x: float,
    y: float,
    width: float,
    height: float,
    is_image: bool,
) -> None:
    """Write a record's matrix, given in the target's pixels.

    What lies along the pixel grid starts on it. An image ends on it too, so that neighbours meet
    with no seam at any scale.
    """
    if records.base[SNAPS] and is_along_grid(a, b, c, d) and abs(x) + abs(y) < FARTHEST_SNAPPED:
        if is_image and b == 0.0:
            a, d = snapped_scale(x, a, width), snapped_scale(y, d, height)
        elif is_image:
            b, c = snapped_scale(y, b, width), snapped_scale(x, c, height)
        x, y = snap(x), snap(y)
    values = records.values
    values[at + A], values[at + B], values[at + C], values[at + D] = a, b, c, d
    values[at + X], values[at + Y] = x, y
