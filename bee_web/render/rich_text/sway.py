"""Moves the letters that wave or shake."""

from __future__ import annotations

from math import floor, sin, tau
from typing import TYPE_CHECKING

from bee_web.kernels import Table, kernel
from bee_web.store.setters import set_x, set_y

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.render.rich_text.pieces import Piece
    from bee_web.store.columns import Store

_WAVE_HEIGHT, _SHAKE_REACH = 0.12, 0.06
"""In font sizes."""
_WAVES_A_SECOND, _LETTERS_IN_A_WAVE, _SHAKES_A_SECOND = 1.2, 9, 20


class Sway(Table):
    """A row for each moving piece of a text."""

    def __init__(self) -> None:
        super().__init__()
        self.x, self.y, self.start = self.floats(), self.floats(), self.floats()
        """Where it rests, and the first of the text's characters that it shows."""
        self.wave, self.shake = self.floats(), self.floats()
        """The pixels by which each moves it at most."""

    def fill(self, pieces: Sequence[Piece], font_size: float) -> None:
        """Describe these pieces, in a text of this size."""
        self.reserve(len(pieces))
        for row, piece in enumerate(pieces):
            start, box, style = piece.start, piece.box, piece.style
            size = style.size or font_size
            self.x[row], self.y[row], self.start[row] = box[0], box[1], start
            self.wave[row] = size * _WAVE_HEIGHT if style.wave else 0.0
            self.shake[row] = size * _SHAKE_REACH if style.shake else 0.0


@kernel
def sway_letters(store: Store, sway: Sway, given: int, time: float) -> None:
    """Place the ``given`` parts, one for each row."""
    wave, shake = time * _WAVES_A_SECOND, floor(time * _SHAKES_A_SECOND)
    for row in range(given):
        i, start, x, y = store.given[row], sway.start[row], sway.x[row], sway.y[row]
        if sway.wave[row]:
            y += sway.wave[row] * sin(tau * (wave - start / _LETTERS_IN_A_WAVE))
        if sway.shake[row]:
            # Not `random`, which would change what a seeded game goes on to draw.
            x += sway.shake[row] * sin((shake * 7 + start) ** 2)
            y += sway.shake[row] * sin((shake * 5 + start + 3) ** 2)
        if x != store.x[i] or y != store.y[i]:
            set_x(store, i, x)
            set_y(store, i, y)
