"""Packs living particles into records."""

from __future__ import annotations

from array import array
from math import cos, floor, pi, sin
from typing import TYPE_CHECKING

from bee_web.kernels import Table, kernel
from bee_web.particles.batch import (
    NOW_ALPHA,
    NOW_ROTATION,
    NOW_SHARE,
    NOW_SIZE,
    NOW_X,
    NOW_Y,
    Batch,
    evaluate_particle,
    is_particle_alive,
    look_up,
)
from bee_web.particles.curves import LOOK_STEPS
from bee_web.render.color_channels import color_numbers
from bee_web.render.records import (
    ALPHA,
    BASE_ALPHA,
    BLEND_MODES,
    COLOR,
    ELLIPSE,
    HEIGHT,
    IMAGE,
    MIXING,
    OWN_ALPHA,
    OWN_COLOR,
    OWN_EVERYTHING,
    OWN_MATRIX,
    OWN_POSITION,
    OWN_SIZE,
    OWN_SOURCE,
    RECTANGLE,
    SECOND_ALPHA,
    SOURCE_X,
    SOURCE_Y,
    STRIDE,
    TARGET_HEIGHT,
    TARGET_WIDTH,
    WHITE,
    WIDTH,
    A,
    B,
    C,
    D,
    Records,
    X,
    Y,
    place,
)

if TYPE_CHECKING:
    from bee_web.assets import Frame
    from bee_web.particles.curves import Look

MAX_TINTED_PIXELS = 1_500_000
"""Canvas 2D keeps a copy of the image in each colour, so a large image gets fewer colours."""
_RADIANS = pi / 180


class Pictures(Table):
    """What a particle shows: a row for each frame, or one for a shape, and a colour by its age."""

    def __init__(self, look: Look) -> None:
        super().__init__(len(look.frames) or 1)
        self.image, self.turn, self.source = self.ints(), self.floats(), self.floats(4)
        self.box = self.floats(3)
        """Its left and top from the centre, and one of its pixels, in units of the size."""
        self.blend = array("i", [BLEND_MODES.index(look.blend)])
        self.image[0] = -ELLIPSE if look.shape == "circle" else -RECTANGLE
        for row, frame in enumerate(look.frames):
            self._show(row, frame)
        self.model = array("f", [0.0]) * STRIDE
        """The record that its particles are copies of."""
        self.model[SOURCE_X], self.model[SOURCE_Y], self.model[WIDTH], self.model[HEIGHT] = (
            self.source[:4]
        )
        self.model[IMAGE], self.model[MIXING] = self.image[0], self.blend[0]
        self.varying = OWN_MATRIX | OWN_POSITION | OWN_ALPHA | OWN_COLOR
        if len(set(self.image)) > 1:
            self.varying = OWN_EVERYTHING
        elif len(look.frames) != 1:
            self.varying |= OWN_SIZE | (OWN_SOURCE if look.frames else 0)

        # As in CSS, a colour counts by its opacity, so that fading to transparent does not darken.
        stops = [color_numbers(color) for color in look.colors] or [(WHITE, 1.0)]
        self.reds, self.greens, self.blues = (
            array("d", [(rgb >> shift & 255) * alpha for rgb, alpha in stops])
            for shift in (16, 8, 0)
        )
        self.opacities = array("d", [alpha for _, alpha in stops])
        self.color, self.alpha = array("i", [0]) * LOOK_STEPS, array("d", [0.0]) * LOOK_STEPS
        pixels = max((frame.width * frame.height for frame in look.frames), default=1)
        mix_colors(self, max(1, min(LOOK_STEPS, int(MAX_TINTED_PIXELS // max(pixels, 1)))))

    def _show(self, row: int, frame: Frame) -> None:
        left = frame.offset_x - frame.full_width / 2
        top = frame.offset_y - frame.full_height / 2
        width, height = frame.width, frame.height
        for _ in range(frame.rotated):
            left, top, width, height = -top - height, left, height, width
        self.image[row], self.turn[row] = frame.image.handle, -90 * frame.rotated
        for at, number in enumerate((frame.x, frame.y, width, height), 4 * row):
            self.source[at] = number
        for at, number in enumerate((left, top, 1), 3 * row):
            self.box[at] = number / frame.full_width


@kernel
def mix_colors(pictures: Pictures, tints: int) -> None:
    """Work out the colour at each step of a life, in which it changes ``tints`` times at most."""
    for step in range(LOOK_STEPS):
        share = floor(step * tints / LOOK_STEPS + 0.5) / tints
        alpha = pictures.alpha[step] = look_up(pictures.opacities, share)
        if alpha > 0.0:
            red = int(look_up(pictures.reds, share) / alpha + 0.5)
            green = int(look_up(pictures.greens, share) / alpha + 0.5)
            blue = int(look_up(pictures.blues, share) / alpha + 0.5)
            pictures.color[step] = 65536 * red + 256 * green + blue


@kernel
def pack_particles(
    batch: Batch, pictures: Pictures, records: Records, at: int, first: int, now: float
) -> int:
    """Pack those from row ``first`` on that show, as copies. Returns where the next would start."""
    values, base, state, frames = records.values, records.base, batch.state, len(pictures.image)
    source, box, varying = pictures.source, pictures.box, records.varying[0]
    base_alpha, zoom = base[BASE_ALPHA], abs(base[A]) + abs(base[B]) + abs(base[C]) + abs(base[D])
    half_width, half_height = base[TARGET_WIDTH] / 2.0, base[TARGET_HEIGHT] / 2.0
    shown, image, frame_turn = -1, 0, 0.0
    frame_width = frame_height = frame_left = frame_top = frame_pixel = 0.0
    for row in range(first, batch.length[0]):
        if not is_particle_alive(batch, row, now):
            continue
        evaluate_particle(batch, row, now)
        share, size = state[NOW_SHARE], state[NOW_SIZE]
        # Neighbours are of about one age, and so mostly show one frame.
        if not shown <= share * frames < shown + 1:
            shown = int(share * frames) | 0
            image, frame_turn = pictures.image[shown], pictures.turn[shown]
            frame_width, frame_height = source[4 * shown + 2], source[4 * shown + 3]
            frame_left, frame_top = box[3 * shown], box[3 * shown + 1]
            frame_pixel = box[3 * shown + 2]
        width, height, left, top, pixel = size, size, -size / 2, -size / 2, 1.0
        if image >= 0:
            width, height = frame_width, frame_height
            left, top, pixel = frame_left * size, frame_top * size, frame_pixel * size
        step = int(share * LOOK_STEPS) | 0
        alpha = base_alpha * state[NOW_ALPHA] * pictures.alpha[step]
        if not (alpha > 0.0 and size > 0.0 and width and height):
            continue
        turn, cosine, sine = (state[NOW_ROTATION] + frame_turn) * _RADIANS, 1.0, 0.0
        if turn and image != -ELLIPSE:
            cosine, sine = cos(turn), sin(turn)
        x, y = state[NOW_X] + cosine * left - sine * top, state[NOW_Y] + sine * left + cosine * top
        a, b = cosine * pixel, sine * pixel
        place(records, at, a, b, -b, a, x, y, width, height, image >= 0)
        reach = (width + height) * pixel * zoom
        across, down = abs(values[at + X] - half_width), abs(values[at + Y] - half_height)
        if not (across < half_width + reach and down < half_height + reach):
            continue
        # What `place` wrote is the start of the row. A size that is not its own is written over.
        end = at + (SOURCE_X if varying & OWN_SIZE else WIDTH)
        if varying & OWN_SOURCE:
            # For a shape these are zero, which is no outline and no rounding.
            values[end], values[end + 1] = source[4 * shown], source[4 * shown + 1]
            end += 2
        if varying == OWN_EVERYTHING:
            values[at + IMAGE], values[at + MIXING] = image, pictures.blend[0]
            values[at + ALPHA], values[at + COLOR] = alpha, pictures.color[step]
            values[at + SECOND_ALPHA] = 0.0
            at += STRIDE
        else:
            values[end], values[end + 1] = alpha, pictures.color[step]
            at = end + 2
    return at
