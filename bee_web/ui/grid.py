"""Children in rows and columns."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Any

from bee_web.errors import choice
from bee_web.render.drawables.base import Style
from bee_web.ui.layout import _SHARES, Layout, _extent, _wanted
from bee_web.ui.placement import Size
from bee_web.ui.settings import count_up_to, given
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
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

    _tracks: list[list[float]]
    """The width of each column, and the height of each row."""

    def _track_of(self, place: int, axis: int) -> int:
        return place // self._columns if axis else place % self._columns

    def _measure(self) -> Size:
        for child in self._line.children:
            if isinstance(child, Widget):
                child._settle_size()
        self._tracks = []
        # Widths come first, since the height of wrapped text depends on them.
        return self._fit_tracks(0), self._fit_tracks(1)

    def _fit_tracks(self, axis: int) -> float:
        """Size the columns or the rows, and return the natural length."""
        children, padding = self._line.children, self._inner_padding()
        longest: dict[int, float] = {}
        for place, child in enumerate(children):
            track = self._track_of(place, axis)
            longest[track] = max(longest.get(track, 0.0), _wanted(child, axis))
        tracks, stretches = list(longest.values()), self._align[axis] == "stretch"
        natural = padding[axis] + padding[axis + 2] + self._span(tracks)
        if stretches:
            spare = given(self._room(axis), natural) - natural
            tracks = [max(length + spare / len(tracks), 0.0) for length in tracks]
        for place, child in enumerate(children):
            if isinstance(child, Widget):
                length = tracks[self._track_of(place, axis)] / (abs(child.scale[axis]) or 1.0)
                child._stretch(axis, length if stretches else None)
        self._tracks.append(tracks)
        return natural

    def _span(self, tracks: list[float]) -> float:
        return max(sum(tracks) + self._gap * max(len(tracks) - 1, 0), 0.0)

    def _place_children(self, area: Area) -> None:
        self._origin, padding = area[:2], self._inner_padding()
        shares = [_SHARES.get(each, 0.0) for each in self._align]
        starts = []
        for axis, tracks in enumerate(self._tracks):
            spare = max(
                area[axis + 2] - padding[axis] - padding[axis + 2] - self._span(tracks), 0.0
            )
            first = area[axis] + padding[axis] + spare * _SHARES.get(self._justify, 0.0)
            gap = self._gap
            if self._justify == "space-between" and len(tracks) > 1:
                gap += spare / (len(tracks) - 1)
            starts.append(list(accumulate((length + gap for length in tracks), initial=first)))
        for place, child in enumerate(self._line.children):
            box, position = _extent(child), []
            for axis in (0, 1):
                track = self._track_of(place, axis)
                free = max(self._tracks[axis][track] - (box[axis + 2] - box[axis]), 0.0)
                position.append(starts[axis][track] + free * shares[axis] - box[axis])
            if tuple(position) != child.position and not child._lifted:
                child.position = (position[0], position[1])
