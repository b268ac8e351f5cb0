"""How a widget gets its size and its place."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from bee_web.errors import non_negative
from bee_web.render.drawables.base import Style
from bee_web.scene.entity import Entity
from bee_web.scene.mixins.bounds import local_box
from bee_web.ui.pins import checked_pin, pinned_position
from bee_web.ui.settings import given, sides

if TYPE_CHECKING:
    from bee_web.scene.parts import Family
    from bee_web.ui.manager import UI
    from bee_web.ui.parts import Insets

Size = tuple[float, float]
Room = tuple[float | None, float | None]
"""A width and a height, either of which may be left to the widget."""


def _keeping_pin(name: str) -> Any:
    """A property that changes the box. The distance from the pin is kept, so it can also slide."""
    plain = getattr(Entity, name)

    def write(widget: Placed, value: Any) -> None:
        before = widget._pinned_position()
        plain.fset(widget, value)
        if before is not None and (after := widget._pinned_position()) is not None:
            widget.position = widget.position - before + after

    return property(plain.fget, write, doc=plain.__doc__)


class Placed(Entity):
    """A widget's box, which may be pinned. Its size is given, stretched by a layout or natural."""

    _children: Family
    _ui: UI | None = None
    _built = False
    _given: Room = (None, None)
    _stretched: Room = (None, None)
    _wanted: Size = (0.0, 0.0)
    """The size that it has when no layout stretches it."""
    _pinned: WeakSet[Placed] | None = None
    """The widgets that have been pinned to it, so that a resize need not visit every child."""

    _pin: tuple[float, float] | None
    _margin: Insets
    _grow: float
    pin: Style[str | None] = Style(
        None,
        checked_pin,
        "Holds it to an edge of its parent widget, or else of the screen: center, top, "
        "top-left, left, bottom-right and so on.",
        "_rearranged",
    )
    margin: Style[Any] = Style(16.0, sides, "Pixels from the edges that it is pinned to.", "_repin")
    grow = Style(0.0, non_negative, "Its share of a row's or column's spare room.", "_rearranged")

    @property
    def width(self) -> float:
        """The width of the box in pixels. Write None for its natural width."""
        self._settle_size()
        return self._width

    @width.setter
    def width(self, value: float | None) -> None:
        self._given = (None if value is None else non_negative(value, "width"), self._given[1])
        self._restyle()

    @property
    def height(self) -> float:
        """The height of the box in pixels. Write None for its natural height."""
        self._settle_size()
        return self._height

    @height.setter
    def height(self, value: float | None) -> None:
        self._given = (self._given[0], None if value is None else non_negative(value, "height"))
        self._restyle()

    def _measure(self) -> Size:
        """The natural size."""
        return 32.0, 32.0

    def _settle_size(self) -> None:
        """Do any layout that was put off."""

    def _child_changed(self, child: Entity) -> None:
        """A child came, went, was hidden or changed size."""

    def _redress(self) -> None:
        """Bring the parts in line with the size and the state."""

    def _room(self, axis: int) -> float | None:
        return given(self._given[axis], self._stretched[axis])

    def _restyle(self) -> None:
        if not self._built or self._ended:
            return
        width, height = self._measure()
        wanted = given(self._given[0], width), given(self._given[1], height)
        size = given(self._room(0), width), given(self._room(1), height)
        changed, self._wanted = wanted != self._wanted, wanted
        if size != (self._width, self._height) or not self._sized:
            self._resize(*size)
        else:
            self._redress()
        if changed:
            self._tell_parent()

    def _box_changed(self) -> None:
        super()._box_changed()
        self._redress()
        self._repin()
        for child in tuple(self._pinned or ()):
            if child._parent is self:
                child._repin()
        self._tell_parent()

    def _restructured(self) -> None:
        super()._restructured()
        self._tell_parent()

    def _stretch(self, axis: int, length: float | None) -> None:
        if length != self._stretched[axis]:
            width, height = self._stretched
            self._stretched = (width, length) if axis else (length, height)
            self._restyle()

    def _unstretch(self) -> None:
        self._stretch(0, None)
        self._stretch(1, None)

    def _tell_parent(self) -> None:
        if isinstance(self._parent, Placed):
            self._parent._child_changed(self)

    def _rearranged(self) -> None:
        if self._pin is not None:
            self._unstretch()
        self._repin()
        self._tell_parent()

    def _repin(self) -> None:
        if (position := self._pinned_position()) is not None:
            self.position = position

    def _pinned_position(self) -> tuple[float, float] | None:
        if self._pin is None or not self._built:
            return None
        if isinstance(parent := self._parent, Placed):
            parent._pinned = parent._pinned or WeakSet()
            parent._pinned.add(self)
            return pinned_position(self, local_box(parent), self._pin, self._margin)
        if self._ui is not None:
            return pinned_position(self, self.engine.safe_area, self._pin, self._margin)
        return None

    if not TYPE_CHECKING:
        scale, scale_x, scale_y = map(_keeping_pin, ("scale", "scale_x", "scale_y"))
