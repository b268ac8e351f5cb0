"""Children in rows and columns."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Any

from bee_web.errors import choice
from bee_web.render.drawables.base import Style
from bee_web.ui.layout import _SHARES, Layout
from bee_web.ui.placement import Size
from bee_web.ui.settings import count_up_to, given
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.ui.parts import Area

_MOST_COLUMNS = 10_000


def _alignments(value: Any, name: str) -> tuple[str, str]:
    """One word or ``(across, down)``, as the two."""
    both = value if isinstance(value, tuple | list) and len(value) == 2 else (value, value)
    across, down = (choice(each, name, (*_SHARES, "stretch")) for each in both)
    return across, down


class Grid(Layout):
    """Its children row by row: ``Grid(*slots, columns=4)``.

    A column is as wide as its widest child, and a row as high as its highest. ``align`` places each
    child in its cell, and ``"stretch"`` also shares the grid's spare room among the cells.
    """

    _columns: int
    columns = Style(2, count_up_to(_MOST_COLUMNS), "How many children each row has.")
    _align: Any
    align: Style[Any] = Style(
        "center",
        _alignments,
        "Of each child in its cell: start, center, end or stretch, or two as (across, down).",
    )

    _tracks: tuple[list[float], list[float]] = ([], [])
    """The width of each column, and the height of each row."""

    def _cell(self, place: int) -> tuple[int, int]:
        """The column and the row."""
        return place % self._columns, place // self._columns

    def _depend_on_tracks(self, step: str, axis: int, inputs: Sequence[object]) -> None:
        """Make the children of each column or row due, if what they share has changed."""
        line, columns = self._line, self._columns
        places = range(len(line.children))
        line.include(
            place
            for at in line.changed_among((step, axis), inputs)
            for place in (
                places[at * columns : (at + 1) * columns] if axis else places[at::columns]
            )
        )

    def _measure(self) -> Size:
        line = self._line
        line.include(range(line.first_moved, len(line.children)))  # They are in other cells now.
        self._tracks = [], []
        return super()._measure()

    def _fit_axis(self, axis: int, padding: float) -> float:
        line, columns = self._line, self._columns
        wanted, tracks = line.update_wanted(axis), self._tracks[axis]
        if axis:
            tracks += (max(wanted[at : at + columns]) for at in range(0, len(wanted), columns))
        else:
            tracks += (max(wanted[at::columns]) for at in range(min(len(wanted), columns)))
        natural, stretches = padding + self._span(tracks), self._align[axis] == "stretch"
        if stretches:
            spare = given(self._room(axis), natural) - natural
            tracks[:] = [max(length + spare / len(tracks), 0.0) for length in tracks]
            self._depend_on_tracks("stretch", axis, tracks)
        for at in line.due:
            if isinstance(child := line.children[at], Widget):
                length = tracks[self._cell(at)[axis]] / (abs(child.scale[axis]) or 1.0)
                child._stretch(axis, length if stretches else None)
        return natural

    def _span(self, tracks: list[float]) -> float:
        return max(sum(tracks) + self._gap * max(len(tracks) - 1, 0), 0.0)

    def _place_children(self, area: Area) -> None:
        line, self._origin = self._line, area[:2]
        line.measure(0)
        measured, starts = line.due, [self._starts(area, axis) for axis in (0, 1)]
        for axis, tracks in enumerate(self._tracks):
            self._depend_on_tracks("place", axis, [*zip(starts[axis], tracks, strict=False)])
        shares = [_SHARES.get(each, 0.0) for each in self._align]
        for at in line.due:
            child, position = line.children[at], []
            for axis, track in enumerate(self._cell(at)):
                free = max(self._tracks[axis][track] - line.lengths[axis][at], 0.0)
                position.append(starts[axis][track] + free * shares[axis] - line.boxes[at][axis])
            if tuple(position) != child.position and not child._lifted:
                child.position = (position[0], position[1])
        self._remember(measured)

    def _starts(self, area: Area, axis: int) -> list[float]:
        """Where each column or row begins."""
        tracks, padding, gap = self._tracks[axis], self._inner_padding(), self._gap
        spare = max(area[axis + 2] - padding[axis] - padding[axis + 2] - self._span(tracks), 0.0)
        first = area[axis] + padding[axis] + spare * _SHARES.get(self._justify, 0.0)
        if self._justify == "space-between" and len(tracks) > 1:
            gap += spare / (len(tracks) - 1)
        return list(accumulate((length + gap for length in tracks), initial=first))
