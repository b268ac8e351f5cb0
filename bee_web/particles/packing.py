"""Packs living particles into records."""

from __future__ import annotations

from math import cos, pi, sin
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
)
from bee_web.particles.curves import LOOK_STEPS, blend_at
from bee_web.render.color_channels import color_numbers
from bee_web.render.records import (
    ALPHA,
    BASE_ALPHA,
    BLEND_MODES,
    COLOR,
    CORNER_RADIUS,
    ELLIPSE,
    HEIGHT,
    IMAGE,
    MIXING,
    OUTLINE_WIDTH,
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
    """What a particle shows, with a row for each step of its life."""

    def __init__(self, look: Look) -> None:
        super().__init__(LOOK_STEPS)
        self.image, self.blend, self.color = self.ints(), self.flags(), self.ints()
        self.alpha, self.turn = self.floats(), self.floats()
        self.source = self.floats(4)
        self.box = self.floats(3)
        """Its left and top from the centre, and one of its pixels, in units of the size."""
        colors = [color_numbers(color) for color in look.colors] or [(WHITE, 1.0)]
        pixels = max((frame.width * frame.height for frame in look.frames), default=1)
        tints = max(1, min(LOOK_STEPS, int(MAX_TINTED_PIXELS // max(pixels, 1))))
        for step in range(LOOK_STEPS):
            share = step / LOOK_STEPS
            self.blend[step] = BLEND_MODES.index(look.blend)
            mixed = _mixed(*blend_at(colors, round(share * tints) / tints))
            self.color[step], self.alpha[step] = mixed
            if look.frames:
                self._show(step, look.frames[int(share * len(look.frames))])
            else:
                self.image[step] = -ELLIPSE if look.shape == "circle" else -RECTANGLE

    def _show(self, step: int, frame: Frame) -> None:
        left = frame.offset_x - frame.full_width / 2
        top = frame.offset_y - frame.full_height / 2
        width, height = frame.width, frame.height
        for _ in range(frame.rotated):
            left, top, width, height = -top - height, left, height, width
        self.image[step], self.turn[step] = frame.image.handle, -90 * frame.rotated
        for at, number in enumerate((frame.x, frame.y, width, height), 4 * step):
            self.source[at] = number
        for at, number in enumerate((left, top, 1), 3 * step):
            self.box[at] = number / frame.full_width


def _mixed(one: tuple[int, float], other: tuple[int, float], share: float) -> tuple[int, float]:
    """As in CSS, a colour counts by its opacity, so that fading to transparent does not darken."""
    alpha = one[1] * (1 - share) + other[1] * share
    weight = other[1] * share / alpha if alpha else 0.0
    pairs = zip(one[0].to_bytes(3), other[0].to_bytes(3), strict=True)
    return int.from_bytes(round(a + (b - a) * weight) for a, b in pairs), alpha


@kernel
def pack_particles(
    batch: Batch, pictures: Pictures, records: Records, count: int, first: int, now: float
) -> int:
    """Add to ``count`` records those from row ``first`` on that show. Returns the new count."""
    values, base, state = records.values, records.base, batch.state
    for row in range(first, batch.length[0]):
        if not evaluate_particle(batch, row, now):
            continue
        step, size, at = int(state[NOW_SHARE] * LOOK_STEPS), state[NOW_SIZE], count * STRIDE
        image = pictures.image[step]
        width, height, left, top, pixel = size, size, -size / 2, -size / 2, 1.0
        if image >= 0:
            source, box = pictures.source, pictures.box
            values[at + SOURCE_X], values[at + SOURCE_Y] = source[4 * step], source[4 * step + 1]
            width, height = source[4 * step + 2], source[4 * step + 3]
            left, top = box[3 * step] * size, box[3 * step + 1] * size
            pixel = box[3 * step + 2] * size
        else:
            values[at + OUTLINE_WIDTH] = values[at + CORNER_RADIUS] = 0.0
        alpha = base[BASE_ALPHA] * state[NOW_ALPHA] * pictures.alpha[step]
        if not (alpha > 0.0 and size > 0.0 and width and height):
            continue
        turn, cosine, sine = (state[NOW_ROTATION] + pictures.turn[step]) * _RADIANS, 1.0, 0.0
        if turn and image != -ELLIPSE:
            cosine, sine = cos(turn), sin(turn)
        x, y = state[NOW_X] + cosine * left - sine * top, state[NOW_Y] + sine * left + cosine * top
        a, b = cosine * pixel, sine * pixel
        place(records, at, a, b, -b, a, x, y, width, height, image >= 0)
        if is_on_target(records, at):
            values[at + IMAGE], values[at + MIXING] = image, pictures.blend[step]
            values[at + COLOR], values[at + ALPHA] = pictures.color[step], alpha
            values[at + SECOND_ALPHA] = 0.0
            count += 1
    return count


@kernel
def is_on_target(records: Records, at: int) -> bool:
    values, base = records.values, records.base
    width, height, x, y = values[at + WIDTH], values[at + HEIGHT], values[at + X], values[at + Y]
    across = abs(values[at + A]) * width + abs(values[at + C]) * height
    down = abs(values[at + B]) * width + abs(values[at + D]) * height
    return -across < x < base[TARGET_WIDTH] + across and -down < y < base[TARGET_HEIGHT] + down
