"""A window onto more than fits."""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING, Any

from bee_web.errors import number
from bee_web.geometry import matrix
from bee_web.geometry.maths import clamp
from bee_web.geometry.vector import Vec2
from bee_web.render.drawables.base import Style, flag
from bee_web.scene.mixins.bounds import local_box
from bee_web.store.columns import store
from bee_web.store.motion import shift_given
from bee_web.store.pose import world_of
from bee_web.ui.layout import Layout
from bee_web.ui.parts import IN_FRONT, Area, Box, Insets
from bee_web.ui.placement import Size
from bee_web.ui.theme import mix
from bee_web.ui.tree import descendants, lineage
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from bee_web.scene.entity import Entity

_DEFAULT_LENGTH = 240.0
_EDGE, _BAR, _BAR_LANE, _SHORTEST_THUMB = 6.0, 6.0, 18.0, 24.0
_KEY_STEP = 40.0
_GLIDE_TIME = 0.3
"""Seconds in which a flick slows to about a third of its speed."""
_SLOWEST_GLIDE = 20.0


class ScrollView(Layout):
    """A column, or with ``horizontal`` a row, that scrolls by wheel, drag, bar and keys."""

    align = "stretch"
    """As for a column, but it starts as ``"stretch"``."""
    clip_children = True
    focusable = True

    _axis = 1
    _offset = Vec2()
    _speed = Vec2()
    _grip = Vec2()
    _held_bar: int | None = None

    horizontal = Style(False, flag, "Whether the children are side by side.", "_turned")

    @property
    def max_scroll(self) -> Vec2:
        """The most that ``scroll_x`` and ``scroll_y`` can be."""
        self._settle_size()
        hidden = self._content[0] - self._width, self._content[1] - self._height
        return Vec2(*(length if length > 1e-6 else 0.0 for length in hidden))

    @property
    def scroll_x(self) -> float:
        """Pixels that are out of sight to the left."""
        self._settle_size()
        return self._offset.x

    @scroll_x.setter
    def scroll_x(self, value: float) -> None:
        self._scroll(Vec2(number(value, "scroll_x"), self._offset.y))

    @property
    def scroll_y(self) -> float:
        """Pixels that are out of sight above."""
        self._settle_size()
        return self._offset.y

    @scroll_y.setter
    def scroll_y(self, value: float) -> None:
        self._scroll(Vec2(self._offset.x, number(value, "scroll_y")))

    def scroll_to(self, entity: Entity) -> None:
        """Scroll as little as brings something inside it into view."""
        if self not in lineage(entity._parent):
            raise ValueError(f"{entity!r} is not inside {self!r}.")
        self._settle_size()
        to_own = matrix.invert(world_of(self))
        if to_own is not None:
            box = matrix.bounds(matrix.multiply(to_own, world_of(entity)), *local_box(entity))
            area, shift = local_box(self), []
            for axis in (0, 1):
                beyond = box[axis + 2] + _EDGE - area[axis] - area[axis + 2]
                shift.append(min(max(beyond, 0.0), box[axis] - _EDGE - area[axis]))
            self._scroll(self._offset + shift)

    def _turned(self) -> None:
        self._axis = 0 if self.horizontal else 1
        self._restyle()

    def _within_reach(self, offset: Vec2) -> Vec2:
        most = self.max_scroll
        return Vec2(clamp(offset.x, 0.0, most.x), clamp(offset.y, 0.0, most.y))

    def _scroll(self, offset: Vec2) -> bool:
        """Go as near to ``offset`` as there is content, and return whether that is a change."""
        offset = self._within_reach(offset)
        dx, dy = self._offset - offset
        if dx or dy:
            self._offset = offset
            rows = [child._store_id for child in self._line.children if not child._lifted]
            shift_given(store, store.give(rows), dx, dy)
            self._redress()
        return bool(dx or dy)

    def _scrolled(self, area: Area) -> Size:
        before, self._offset = self._offset, self._within_reach(self._offset)
        if self._offset != before and self._ui is not None:
            # A row that stands still on the screen has then moved within the content.
            for row in self._seats:
                if isinstance(row, Widget):
                    self._ui._mirror.touch(row)
        return self._offset

    def _inner_padding(self) -> Insets:
        if self._padding is not None:
            return self._padding
        edge = _EDGE * (1 + self._has_background)
        return (edge, edge, _BAR_LANE, edge) if self._axis else (edge, edge, edge, _BAR_LANE)

    def _stops_pointer(self) -> bool:
        return self._blocks_pointer

    def _takes_focus(self) -> bool:
        """Only where the keys have no other way to scroll it."""
        if not (self._focusable and self.max_scroll and self._ui):
            return False
        if self._focused:  # This is asked on every frame then, and the search below is long.
            return True
        usable = (
            e for e in descendants(self) if isinstance(e, Widget) and e._usable and e._enabled
        )
        return not any(e._takes_focus() and self._ui._targets.is_shown(e) for e in usable)

    def _build(self) -> None:
        self._thumbs = (Box(self, IN_FRONT), Box(self, IN_FRONT))
        super()._build()

    def _measure(self) -> Size:
        width, height = super()._measure()
        return (width, _DEFAULT_LENGTH) if self._axis else (_DEFAULT_LENGTH, height)

    def _thumb(self, axis: int) -> tuple[float, float, float]:
        """Where a scroll bar's thumb starts, its length, and how far it can travel."""
        area, most = local_box(self), self.max_scroll[axis]
        lane = area[axis + 2] - 2 * _EDGE
        if not most or lane <= 0:
            return 0.0, 0.0, 0.0
        length = min(max(lane * area[axis + 2] / self._content[axis], _SHORTEST_THUMB), lane)
        travel = lane - length
        return area[axis] + _EDGE + travel * self._offset[axis] / most, length, travel

    def _dress(self, area: Area) -> None:
        super()._dress(area)
        theme = self._theme
        color = mix(theme.control, theme.muted, 70 if self._hovered else 30)
        for axis, thumb in enumerate(self._thumbs):
            start, length, _ = self._thumb(axis)
            side = area[1 - axis] + area[3 - axis] - _BAR - 4.0
            box = (side, start, _BAR, length) if axis else (start, side, length, _BAR)
            thumb.show(box, color, theme.corner_radius)

    def _bar_at(self, x: float, y: float) -> int | None:
        left, top, width, height = local_box(self)
        depths = (top + height - y, left + width - x)
        return next((a for a in (1, 0) if depths[a] < _BAR_LANE and self._thumb(a)[2]), None)

    def _slide(self, x: float, y: float, first: bool) -> None:
        point = Vec2(x, y)
        if first:
            self._held_bar, self._speed = self._bar_at(x, y), Vec2()
        axis = self._held_bar
        if axis is None:
            if first:
                self._grip = self._offset + point
            before = self._offset
            self._scroll(self._grip - point)
            dt = self.engine.real_dt or 1 / 60
            self._speed = (self._speed + (self._offset - before) / dt) / 2
            return
        start, length, travel = self._thumb(axis)
        if first:
            held = point[axis] - start
            self._grip = Vec2(held if 0 <= held <= length else length / 2, 0.0)
        shift = (point[axis] - self._grip.x - start) * self.max_scroll[axis] / (travel or 1.0)
        self._scroll(self._offset + ((0.0, shift) if axis else (shift, 0.0)))

    def _glide(self, dt: float) -> bool:
        """Carry a flick on, and return whether it still goes."""
        kept = exp(-dt / _GLIDE_TIME)
        way, self._speed = self._speed * (_GLIDE_TIME * (1 - kept)), self._speed * kept
        return self._speed.length > _SLOWEST_GLIDE and self._scroll(self._offset + way)

    def _steer(self, key: str) -> bool:
        page, all_of_it = 0.9 * local_box(self)[self._axis + 2], self._content[self._axis]
        along = {"page_up": -page, "page_down": page, "home": -all_of_it, "end": all_of_it}
        moves = {name: (0.0, by) if self._axis else (by, 0.0) for name, by in along.items()}
        moves |= {"left": (-_KEY_STEP, 0.0), "right": (_KEY_STEP, 0.0)}
        moves |= {"up": (0.0, -_KEY_STEP), "down": (0.0, _KEY_STEP)}
        return self._scroll(self._offset + moves[key])

    def _describe_state(self) -> dict[str, Any]:
        return {"scroll": [*self._offset, *self._content]}


def scrollers_around(entity: Entity | None) -> list[ScrollView]:
    """The scroll views among an entity and its ancestors, innermost first."""
    return [each for each in lineage(entity) if isinstance(each, ScrollView)]


def reveal(entity: Entity) -> None:
    """Scroll whatever an entity is inside, so that it shows."""
    for view in scrollers_around(entity._parent):
        view.scroll_to(entity)
