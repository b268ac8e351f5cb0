"""A sprite's frame as numbers in the store, and the kernels that show and step through frames."""

from __future__ import annotations

from itertools import cycle
from struct import Struct
from typing import TYPE_CHECKING, Any

from bee_web.kernels import Floats, Table, kernel
from bee_web.kernels.sorting import sort_by_key
from bee_web.scene.kinematics import is_on_last_move
from bee_web.store.colliders import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from bee_web.store.columns import FRAME_WIDTH, NO_IMAGE, ON_GAME_TIME, Store, mark, store
from bee_web.timing.clock import SLACK

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.assets import Frame
    from bee_web.scene.stage import Stage
    from bee_web.store.changes import IdSet

# The numbers of a frame, as ``Frame`` describes them.
HANDLE, SOURCE_X, SOURCE_Y, TRIMMED_WIDTH, TRIMMED_HEIGHT, FULL_WIDTH, FULL_HEIGHT = range(7)
OFFSET_X, OFFSET_Y, QUARTER_TURNS, PIVOT_X, PIVOT_Y = range(7, FRAME_WIDTH)

_pack_frame = Struct(f"{FRAME_WIDTH}d").pack_into
_MIDDLE = (0.5, 0.5)


def _write_frame(column: Floats, row: int, frame: Frame) -> None:
    # Passing the numbers one by one is quicker than slicing the frame and spreading the slice.
    image, x, y, width, height, full_x, full_y, left, top, turns, pivot = frame
    across, down = _MIDDLE if pivot is None else pivot
    at, handle = row * FRAME_WIDTH * 8, image.handle
    _pack_frame(
        column, at, handle, x, y, width, height, full_x, full_y, left, top, turns, across, down
    )


def show_frame(i: int, frame: Frame | None) -> None:
    """Give a sprite a frame, and with it the frame's size and pivot."""
    if frame is None:
        store.frame[i * FRAME_WIDTH] = NO_IMAGE
    else:
        _write_frame(store.frame, i, frame)
        fit_to_frame(store, i)


@kernel
def fit_to_frame(store: Store, i: int) -> None:
    """The pivot moves with the flips, so that the picture mirrors about it."""
    frame, at, flips = store.frame, i * FRAME_WIDTH, store.flips[i]
    if frame[at + HANDLE] == NO_IMAGE:
        return
    width, height = frame[at + FULL_WIDTH], frame[at + FULL_HEIGHT]
    x, y = frame[at + PIVOT_X], frame[at + PIVOT_Y]
    if flips & FLIP_DIAGONAL:
        width, height, x, y = height, width, y, x
    x, y = 1.0 - x if flips & FLIP_X else x, 1.0 - y if flips & FLIP_Y else y
    if not store.anchored[i] and (x != store.anchor_x[i] or y != store.anchor_y[i]):
        store.anchor_x[i], store.anchor_y[i] = x, y
        mark(store, i)
    if not store.sized[i] and (width != store.width[i] or height != store.height[i]):
        store.width[i], store.height[i] = width, height
        mark(store, i)


class ClipSteps(Table):
    """A row for each frame of each clip that has been played. Row 0 stands for none."""

    is_singleton = True

    def __init__(self) -> None:
        super().__init__(1)
        self.frame, self.duration = self.floats(FRAME_WIDTH), self.floats()
        self.position = self.ints()
        """Which frame of its clip it is."""
        self.following = self.ints()
        """The row of the next frame; for the last, that of the first, or 0 if it does not loop."""
        self.free_rows: list[int] = []

    def add(self, frames: Sequence[Frame]) -> list[int]:
        """Write a clip, and return its rows. They go back to ``free_rows`` when it is dropped."""
        rows = [self.take_free_row(self.free_rows) for _ in frames]
        for position, row in enumerate(rows):
            _write_frame(self.frame, row, frames[position])
            self.position[row] = position
        return rows

    def set_timing(self, rows: list[int], durations: Sequence[float], *, loop: bool) -> None:
        """Say how long a clip's frames last, and what follows the last one."""
        successors = [*rows[1:], rows[0] if loop else 0]
        for row, following, duration in zip(rows, successors, cycle(durations), strict=False):
            self.following[row], self.duration[row] = following, duration


clip_steps = ClipSteps()


@kernel
def advance_clips(
    store: Store, steps: ClipSteps, busy: IdSet, stage: int, dt: float, pause_dt: float
) -> int:
    """List in ``store.found`` the sprites whose clips have ended, in the order of joining."""
    clip_step, pace, count = store.clip_step, store.pace, 0
    for at in range(busy.place[0]):
        i = busy.ids[at]
        if clip_step[i] and pace[i] and store.stage[i] == stage:
            advance_clip(store, steps, i, dt if pace[i] == ON_GAME_TIME else pause_dt)
            if store.clip_wait[i] <= SLACK:
                store.found[count] = i
                count += 1
    if count > 1:
        sort_by_key(store.found, count, store.scratch, store.join_rank)
    return count


@kernel
def advance_clip(store: Store, steps: ClipSteps, i: int, dt: float) -> None:
    """A clip that has ended stays on its last frame, with no time left in ``clip_wait``."""
    wait = store.clip_wait[i] - dt
    if wait <= SLACK:
        step = store.clip_step[i]
        while wait <= SLACK and steps.following[step]:
            step = steps.following[step]
            wait += steps.duration[step]
        store.clip_step[i] = step
        for at in range(FRAME_WIDTH):
            store.frame[i * FRAME_WIDTH + at] = steps.frame[step * FRAME_WIDTH + at]
        fit_to_frame(store, i)
    store.clip_wait[i] = wait


def play_clips(stage: Stage) -> None:
    """Step a stage's clips on. Those that end wait among the timers, each for its exact moment."""
    dts = stage.clock.dt, stage.pause_clock.dt
    for i in store.found[: advance_clips(store, clip_steps, stage.busy, stage.number, *dts)]:
        sprite = stage.members[i]
        if (clock := sprite._clock) is not None:
            clock.schedule(clock.now + store.clip_wait[i], ClipEnd(sprite))


class ClipEnd:
    """The end of a clip that does not loop."""

    __slots__ = ("_sprite",)

    def __init__(self, sprite: Any) -> None:
        self._sprite = sprite

    def fire(self, due: float) -> None:
        """Tell the sprite, unless an earlier timer stopped it or gave it another clip."""
        sprite, name = self._sprite, self._sprite._clip_name
        if is_on_last_move(sprite):
            return
        if name is not None and sprite._enabled and store.clip_wait[sprite._store_id] <= SLACK:
            sprite.stop_animation()
            sprite.on_animation_end(name)
