"""Packs entities into records."""

from __future__ import annotations

from math import fmod
from typing import TYPE_CHECKING, Any

from bee_web.kernels import kernel
from bee_web.render.color_channels import color_numbers
from bee_web.render.drawables.frames import (
    FULL_HEIGHT,
    FULL_WIDTH,
    HANDLE,
    OFFSET_X,
    OFFSET_Y,
    QUARTER_TURNS,
    TRIMMED_HEIGHT,
    TRIMMED_WIDTH,
)
from bee_web.render.drawables.frames import SOURCE_X as FRAME_X
from bee_web.render.drawables.frames import SOURCE_Y as FRAME_Y
from bee_web.render.records import (
    ALPHA,
    BASE_ALPHA,
    BLANK,
    BLEND_LIMIT,
    BOX_ALPHA,
    BOX_CLIP,
    BOX_ID,
    BOX_PERIOD,
    BOX_STRIDE,
    COLOR,
    CORNER_RADIUS,
    FARTHEST_SNAPPED,
    HEIGHT,
    IMAGE,
    MIXING,
    OUTLINE_WIDTH,
    PAINT,
    PATH,
    RECTANGLE,
    REPEATED,
    REPEATS,
    SECOND_ALPHA,
    SECOND_COLOR,
    SNAPS,
    SOURCE_X,
    SOURCE_Y,
    SPRITE,
    STRIDE,
    TEXT,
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
    snap,
    snapped_scale,
)
from bee_web.store.colliders import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from bee_web.store.columns import FRAME_WIDTH, NO_IMAGE, PerEntityTable, Store
from bee_web.store.resolve import opacity

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.render.backends.protocol import DrawList

TINTED, FLASHING = 1, 2
"""The bits of ``store.tinted``, which say whether a sprite uses its first and second colour."""


class Paints(PerEntityTable):
    """The numbers of each look's colours and outline. A colour is 0xRRGGBB and an opacity."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__()
        self.color, self.alpha = self.ints(), self.floats()
        """A shape's fill, or a sprite's tint."""
        self.second_color, self.second_alpha = self.ints(), self.floats()
        """A shape's outline, or the colour that a sprite flashes in."""
        self.outline_width, self.corner_radius = self.floats(), self.floats()
        self.repeat_offset = self.floats(2)

    def write_shape(self, i: int, look: int, paint: Sequence[Any]) -> None:
        """Take the numbers from a shape's ``_paint()``."""
        self.color[i], self.alpha[i] = color_numbers(paint[0])
        self.second_color[i], self.second_alpha[i] = color_numbers(paint[1])
        self.outline_width[i] = paint[2]
        self.corner_radius[i] = paint[3] if look == RECTANGLE else 0.0


paints = Paints()


@kernel
def pack_records(
    store: Store, paints: Paints, listed: DrawList, records: Records, start: int, stop: int
) -> bool:
    """Pack a part of a list, from the first record on. False means too little room for boxes."""
    values, drawn, look, clipper = records.values, listed.drawn, store.look, store.clipper
    records.boxes.count[0] = 0
    place_in_list = start
    while place_in_list < stop:
        i, at = drawn[place_in_list], (place_in_list - start) * STRIDE
        if look[i] == SPRITE:
            place_in_list = pack_sprites(store, paints, listed, records, start, place_in_list, stop)
            continue
        if look[i] == REPEATED:
            pack_repeated(store, paints, listed, records, start, place_in_list)
            place_in_list += 1
            continue
        if look[i]:
            pack_shape(store, paints, records, i, at)
        else:
            values[at + IMAGE] = BLANK
        place_in_list += 1
        clip = box_of(store, records, clipper[i]) if clipper[i] else 0
        values[at + MIXING] = store.blend[i] + BLEND_LIMIT * clip
    for hook in range(listed.hook_count[0]):
        at = listed.hook_places[hook]
        if start <= at < stop:
            records.hook_box[at - start] = box_of(store, records, drawn[at])
    return (records.boxes.count[0] + 1) * BOX_STRIDE < len(records.boxes.values)


@kernel
def box_of(store: Store, records: Records, i: int) -> int:
    """The number of an entity's box. It is packed if it is new, along with those that clip it."""
    boxes, count, number_of = records.boxes.values, records.boxes.count, store.scratch
    first, clipped = i, 0
    while i:
        is_packed = 0 < number_of[i] <= count[0] and boxes[number_of[i] * BOX_STRIDE + BOX_ID] == i
        if not is_packed:
            if (count[0] + 1) * BOX_STRIDE == len(boxes):
                return 0
            count[0] += 1
            number_of[i] = count[0]
            pack_box(store, records, i, count[0] * BOX_STRIDE)
        if clipped:
            boxes[clipped * BOX_STRIDE + BOX_CLIP] = number_of[i]
        clipped, i = number_of[i], 0 if is_packed else store.clipper[i]
    return number_of[first]


@kernel
def pack_box(store: Store, records: Records, i: int, at: int) -> None:
    boxes, base = records.boxes.values, records.base
    pose, start = store.drawn_pose if store.has_drawn_pose[i] else store.world, 6 * i
    left, top = -store.anchor_x[i] * store.width[i], -store.anchor_y[i] * store.height[i]
    a, b, c, d = pose[start], pose[start + 1], pose[start + 2], pose[start + 3]
    x, y = pose[start + 4] + a * left + c * top, pose[start + 5] + b * left + d * top
    p, q, r, s = base[A], base[B], base[C], base[D]
    boxes[at + A], boxes[at + B] = p * a + r * b, q * a + s * b
    boxes[at + C], boxes[at + D] = p * c + r * d, q * c + s * d
    boxes[at + X], boxes[at + Y] = p * x + r * y + base[X], q * x + s * y + base[Y]
    boxes[at + WIDTH], boxes[at + HEIGHT] = store.width[i], store.height[i]
    boxes[at + BOX_ALPHA] = base[BASE_ALPHA] * opacity(store, i)
    boxes[at + BOX_CLIP], boxes[at + BOX_ID] = 0.0, i


@kernel
def pack_shape(store: Store, paints: Paints, records: Records, i: int, at: int) -> None:
    values, look, width, height = records.values, store.look[i], store.width[i], store.height[i]
    pose, start = store.drawn_pose if store.has_drawn_pose[i] else store.world, 6 * i
    left, top = -store.anchor_x[i] * width, -store.anchor_y[i] * height
    a, b, c, d = pose[start], pose[start + 1], pose[start + 2], pose[start + 3]
    x, y = pose[start + 4] + a * left + c * top, pose[start + 5] + b * left + d * top
    place(records, at, a, b, c, d, x, y, width, height, False)
    alpha = records.base[BASE_ALPHA] * opacity(store, i)
    values[at + IMAGE] = -look if alpha else BLANK
    if look == TEXT:
        values[at + ALPHA], values[at + SECOND_ALPHA], values[at + PAINT] = alpha, 0.0, i
        return
    values[at + COLOR], values[at + ALPHA] = paints.color[i], alpha * paints.alpha[i]
    values[at + SECOND_COLOR] = paints.second_color[i]
    values[at + SECOND_ALPHA] = alpha * paints.second_alpha[i]
    values[at + OUTLINE_WIDTH] = paints.outline_width[i]
    values[at + CORNER_RADIUS] = i if look == PATH else paints.corner_radius[i]


@kernel
def pack_sprites(
    store: Store,
    paints: Paints,
    listed: DrawList,
    records: Records,
    start: int,
    first_place: int,
    stop: int,
) -> int:
    """Pack sprites up to the first entity that is none, and return its place in the list."""
    values, frame, drawn = records.values, store.frame, listed.drawn
    base_alpha = records.base[BASE_ALPHA]
    for place_in_list in range(first_place, stop):
        i, at = drawn[place_in_list], (place_in_list - start) * STRIDE
        if store.look[i] != SPRITE and place_in_list > first_place:
            return place_in_list
        first, clip, alpha = i * FRAME_WIDTH, 0, store.alpha[i]
        if store.parent[i]:
            alpha = opacity(store, i)
            clip = box_of(store, records, store.clipper[i]) if store.clipper[i] else 0
        values[at + MIXING] = store.blend[i] + BLEND_LIMIT * clip
        handle = frame[first + HANDLE]
        width, height = frame[first + TRIMMED_WIDTH], frame[first + TRIMMED_HEIGHT]
        if handle == NO_IMAGE or width * height == 0.0:
            values[at + IMAGE] = BLANK
            continue
        values[at + IMAGE], values[at + ALPHA] = handle, base_alpha * alpha
        values[at + SOURCE_X], values[at + SOURCE_Y] = (
            frame[first + FRAME_X],
            frame[first + FRAME_Y],
        )
        values[at + COLOR], values[at + SECOND_ALPHA] = WHITE, 0.0
        if store.tinted[i]:
            pack_tints(store, paints, records, i, at)
        if store.flips[i] or frame[first + QUARTER_TURNS] != 0.0:
            place_flipped(store, records, i, at)
            continue

        box_width, box_height = store.width[i], store.height[i]
        across, down = (
            box_width / frame[first + FULL_WIDTH],
            box_height / frame[first + FULL_HEIGHT],
        )
        left = frame[first + OFFSET_X] * across - store.anchor_x[i] * box_width
        top = frame[first + OFFSET_Y] * down - store.anchor_y[i] * box_height
        pose, row = store.drawn_pose if store.has_drawn_pose[i] else store.world, 6 * i
        a, b, c, d = pose[row], pose[row + 1], pose[row + 2], pose[row + 3]
        x, y = pose[row + 4] + a * left + c * top, pose[row + 5] + b * left + d * top
        place(records, at, a * across, b * across, c * down, d * down, x, y, width, height, True)
    return stop


@kernel
def pack_tints(store: Store, paints: Paints, records: Records, i: int, at: int) -> None:
    values = records.values
    if store.tinted[i] & TINTED:
        values[at + COLOR] = paints.color[i]
        values[at + ALPHA] *= paints.alpha[i]
    if store.tinted[i] & FLASHING:
        values[at + SECOND_COLOR] = paints.second_color[i]
        values[at + SECOND_ALPHA] = paints.second_alpha[i]


@kernel
def place_flipped(store: Store, records: Records, i: int, at: int) -> None:
    """Place a sprite that is flipped, or whose frame is stored turned."""
    frame, first, wanted = store.frame, i * FRAME_WIDTH, store.flips[i]
    width, height = frame[first + TRIMMED_WIDTH], frame[first + TRIMMED_HEIGHT]
    full_width, full_height = frame[first + FULL_WIDTH], frame[first + FULL_HEIGHT]
    left, top = frame[first + OFFSET_X], frame[first + OFFSET_Y]

    # The flips that stand the stored frame upright, followed by the sprite's own.
    turns = frame[first + QUARTER_TURNS]
    diagonal, flip_x, flip_y = fmod(turns, 2.0) == 1.0, turns >= 2.0, turns == 1.0 or turns == 2.0
    if wanted & FLIP_DIAGONAL:
        diagonal, flip_x, flip_y = not diagonal, flip_y, flip_x
        width, height, left, top = height, width, top, left
        full_width, full_height = full_height, full_width
    if wanted & FLIP_X:
        flip_x, left = not flip_x, full_width - width - left
    if wanted & FLIP_Y:
        flip_y, top = not flip_y, full_height - height - top

    across, down = store.width[i] / full_width, store.height[i] / full_height
    left = (left + width if flip_x else left) * across - store.anchor_x[i] * store.width[i]
    top = (top + height if flip_y else top) * down - store.anchor_y[i] * store.height[i]
    across, down = -across if flip_x else across, -down if flip_y else down
    pose, start = store.drawn_pose if store.has_drawn_pose[i] else store.world, 6 * i
    a, b, c, d = pose[start], pose[start + 1], pose[start + 2], pose[start + 3]
    x, y = pose[start + 4] + a * left + c * top, pose[start + 5] + b * left + d * top
    a, b, c, d = a * across, b * across, c * down, d * down
    if diagonal:
        a, b, c, d, width, height = c, d, a, b, height, width
    place(records, at, a, b, c, d, x, y, width, height, True)


@kernel
def pack_repeated(
    store: Store, paints: Paints, listed: DrawList, records: Records, start: int, place_in_list: int
) -> None:
    """Pack one copy of a repeating sprite's frame, and the box to fill with such copies."""
    i, at = listed.drawn[place_in_list], (place_in_list - start) * STRIDE
    values, boxes, frame, first = records.values, records.boxes.values, store.frame, i * FRAME_WIDTH
    snaps, records.base[SNAPS] = records.base[SNAPS], 0.0
    pack_sprites(store, paints, listed, records, start, place_in_list, place_in_list + 1)
    records.base[SNAPS], number = snaps, box_of(store, records, i)
    values[at + MIXING], box = store.blend[i] + REPEATS + BLEND_LIMIT * number, number * BOX_STRIDE
    a, b, c, d = boxes[box + A], boxes[box + B], boxes[box + C], boxes[box + D]
    x, y, width, height = boxes[box + X], boxes[box + Y], store.width[i], store.height[i]
    area = (a * d - b * c) * width * height
    if values[at + IMAGE] == BLANK or not (number and area):
        values[at + IMAGE] = BLANK
        return
    across, down = frame[first + FULL_WIDTH], frame[first + FULL_HEIGHT]
    is_sideways = fmod(frame[first + QUARTER_TURNS], 2.0) == 1.0
    boxes[box + BOX_PERIOD] = down if is_sideways else across
    boxes[box + BOX_PERIOD + 1] = across if is_sideways else down
    if store.flips[i] & FLIP_DIAGONAL:
        across, down = down, across

    # The record is stretched over the box. Shrink it, along the box's axes, to the frame's size.
    for part in range(A, X + 1, 2):
        dx, dy, u, v = values[at + part], values[at + part + 1], 0.0, 0.0
        if part == X:
            dx, dy = dx - x, dy - y
            u, v = (
                fmod(paints.repeat_offset[2 * i], across),
                fmod(paints.repeat_offset[2 * i + 1], down),
            )
        u += (d * dx - c * dy) * height * across / area
        v += (a * dy - b * dx) * width * down / area
        values[at + part], values[at + part + 1] = a * u + c * v, b * u + d * v
    if snaps and not (b or c) and abs(x) + abs(y) < FARTHEST_SNAPPED:
        values[at + X], values[at + Y] = snap(values[at + X]), snap(values[at + Y])
        boxes[box + A] = snapped_scale(x, a, width)
        boxes[box + D] = snapped_scale(y, d, height)
        x, y = snap(x), snap(y)
        boxes[box + X], boxes[box + Y] = x, y
    values[at + X] += x
    values[at + Y] += y
