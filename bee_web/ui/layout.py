"""Rows and columns."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Any

from bee_web.errors import number
from bee_web.geometry.matrix import bounds
from bee_web.render.drawables.base import Style
from bee_web.scene.entity import E, Entity
from bee_web.scene.mixins.bounds import local_box
from bee_web.scene.parts import Part
from bee_web.ui.panel import Panel
from bee_web.ui.parts import Area, Insets
from bee_web.ui.placement import Size
from bee_web.ui.settings import given, one_of, optional, sides
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.ui.manager import UI

_SHARES = {"start": 0.0, "center": 0.5, "end": 1.0}
_NO_BOX = (0.0, 0.0, 0.0, 0.0)


def _after_layout(name: str) -> Any:
    """An entity's property that depends on the size, with any waiting layout done first."""
    plain = getattr(Entity, name)

    def read(layout: Layout) -> Any:
        layout._settle_size()
        return plain.fget(layout)

    def write(layout: Layout, value: Any) -> None:
        layout._settle_size()
        plain.fset(layout, value)

    return property(read, write, doc=plain.__doc__)


class Layout(Panel):
    """Places its children one after another. Hidden and pinned ones take no room."""

    framed = False

    _axis = 0
    _stale = _arranging = False
    _origin = (0.0, 0.0)
    """The top left of the box when the children were last placed. The anchor moves it."""
    _content: Size = (0.0, 0.0)
    """The room that the children take, with the padding."""

    _align: str
    _justify: str
    _padding: Insets | None
    spacing = optional(
        number, "Pixels between children, less than 0 to overlap; None for the theme's."
    )
    padding = optional(
        sides,
        "Pixels inside the edges: one number, (across, down) or (left, top, right, bottom). "
        "None is the theme's where there is a background, and 0 elsewhere.",
    )
    align = Style(
        "center",
        one_of(*_SHARES, "stretch"),
        "Of each child, across the line: start, center, end or stretch.",
    )
    justify = Style(
        "start",
        one_of(*_SHARES, "space-between"),
        "Where spare room along the line leaves them: start, center, end or space-between.",
    )

    if not TYPE_CHECKING:
        left, top, right, bottom, center = map(
            _after_layout, ("left", "top", "right", "bottom", "center")
        )

    def __init__(self, *children: Entity, **settings: Any) -> None:
        for child in children:
            if not isinstance(child, Entity):
                hint = (
                    "Unpack a list with *." if isinstance(child, list | tuple) else "Write x=, y=."
                )
                raise TypeError(f"{type(self).__name__} takes entities, not {child!r}. {hint}")
        self._seats: dict[Entity, _Seat] = {}
        self._first_children = children
        self._line = _Line([])
        self._changed: dict[Entity, None] = {}
        """The children that have changed since the last layout."""
        super().__init__(**settings)

    def add_child(self, child: E, keep_world: bool = False) -> E:
        """Put ``child`` last in the line, and return it."""
        super().add_child(child, keep_world)
        if child is not None and child._parent is self and child not in self._seats:
            self._seats[child] = _Seat(self, child)
            child._attach(self._seats[child])
            self._line.is_reordered |= child in self._line.places
            self._child_changed(child)
        return child

    def _build(self) -> None:
        super()._build()
        for child in vars(self).pop("_first_children"):
            self.add_child(child)

    def _child_changed(self, child: Entity) -> None:
        if not (self._arranging or isinstance(child, Part)):
            self._changed[child] = None
            if not self._stale:
                self._stale = True
                self._moved_home()
                self._tell_parent()

    def _moved_home(self) -> None:
        if self._ui is not None:
            self._stale = True
            self._ui._stale[self] = None

    def _settle_size(self) -> None:
        if self._stale:
            # Outside a game nothing reports a change of a child that is no widget.
            self._arrange(self._line if self._changed and self._ui is not None else None)

    def _restyle(self) -> None:
        self._arrange(None)

    def _arrange(self, line: _Line | None) -> None:
        """With the last layout's ``line``, only what the changed children affect is redone."""
        if not self._built or self._arranging:
            return
        if line is None:
            self._line = _Line(self._in_line())
        else:
            changed = self._changed
            if line.is_reordered or any((c in line.places) != self._is_in_line(c) for c in changed):
                changed |= dict.fromkeys(line.reseat(self._in_line()))
            line.due = sorted(line.places[child] for child in changed if child in line.places)
        self._arranging = True
        try:
            super()._restyle()
            for child in self._changed if line else self._seats:
                if child in self._seats:
                    self._seats[child].remember()
        finally:
            self._arranging = self._stale = False
            self._changed = {}

    def _inner_padding(self) -> Insets:
        return self._padding or sides(self._theme.padding * self._has_background, "padding")

    def _is_in_line(self, child: Entity) -> bool:
        pinned = isinstance(child, Widget) and child._pin
        return child in self._seats and child.visible and not pinned

    def _in_line(self) -> list[Entity]:
        return list(filter(self._is_in_line, self._seats))

    def _measure(self) -> Size:
        line, padding = self._line, self._inner_padding()
        for at in line.due:
            if isinstance(child := line.children[at], Widget):
                child._settle_size()
                line.grows[at] = child._grow
        # Widths come first, since the height of wrapped text depends on them.
        width, height = (self._fit_axis(axis, padding[axis] + padding[axis + 2]) for axis in (0, 1))
        return width, height

    def _fit_axis(self, axis: int, padding: float) -> float:
        """Stretch the children along one axis, and return the natural length."""
        line = self._line
        wanted, along = line.update_wanted(axis), axis == self._axis
        needed = sum(wanted) + self._gap * (len(wanted) - 1) if along else max(wanted, default=0)
        natural = padding + max(needed, 0.0)
        inner = max(given(self._room(axis), natural) - padding, 0.0)
        shares = sum(line.grows) if along else 0.0
        across = inner if not along and self._align == "stretch" else None
        line.depend_on(("stretch", axis), (shares and (inner - needed) / shares, across))
        for at in line.due:
            if isinstance(widget := line.children[at], Widget):
                length, scale = across, abs(widget.scale[axis]) or 1.0
                if along and widget._grow:
                    length = max(wanted[at] + (inner - needed) * widget._grow / shares, 0.0)
                widget._stretch(axis, None if length is None else length / scale)
        return natural

    @property
    def _gap(self) -> float:
        return float(given(self.spacing, self._theme.spacing))

    def _dress(self, area: Area) -> None:
        super()._dress(area)
        if self._arranging or (area[:2] != self._origin and not self._stale):
            self._place_children(area)

    def _scrolled(self, area: Area) -> Size:
        """How far the children are shifted up and to the left."""
        return 0.0, 0.0

    def _place_children(self, area: Area) -> None:
        line, padding, gap = self._line, self._inner_padding(), self._gap
        main, cross, count = self._axis, 1 - self._axis, len(self._line.children)
        first_resized = line.measure(main)
        used = [0.0, 0.0]
        used[main] = max(sum(line.lengths[main]) + gap * (count - 1), 0.0) if count else 0.0
        used[cross] = max(line.lengths[cross], default=0.0)
        self._content = (used[0] + padding[0] + padding[2], used[1] + padding[1] + padding[3])
        self._origin, shift = area[:2], self._scrolled(area)
        start = [area[axis] + padding[axis] - shift[axis] for axis in (0, 1)]
        inner = [area[axis + 2] - padding[axis] - padding[axis + 2] for axis in (0, 1)]
        spare = max(inner[main] - used[main], 0.0)
        start[main] += spare * _SHARES.get(self._justify, 0.0)
        if self._justify == "space-between" and count > 1:
            gap += spare / (count - 1)
        share = _SHARES.get(self._align, 0.0)
        measured = line.due
        line.depend_on("place", (*start, gap, share and inner[cross]))
        if line.due is not measured or first_resized < count:
            steps = (length + gap for length in line.lengths[main])
            line.starts = list(accumulate(steps, initial=start[main]))
        for at in sorted({*line.due, *range(first_resized, count)}):
            child, box = line.children[at], line.boxes[at]
            free = max(inner[cross] - line.lengths[cross][at], 0.0)
            across, along = start[cross] + free * share - box[cross], line.starts[at] - box[main]
            position = (across, along) if main else (along, across)
            if position != child.position and not child._lifted:
                child.position = position
        self._remember(measured)

    def _remember(self, places: Sequence[int]) -> None:
        # A mere move has not fitted the layout to them, so their changes must still be noticed.
        for at in places if self._arranging else ():
            if (seat := self._seats.get(self._line.children[at])) is not None:
                seat.remember()


class _Line:
    """The children that take room, and what the last layout found out about each."""

    def __init__(self, children: list[Entity]) -> None:
        count = len(children)
        self.children = children
        self.places = {child: at for at, child in enumerate(children)}
        self.is_reordered = False
        """Whether one of them has since left and come back, which puts it last."""
        self.due: Sequence[int] = range(count)
        """The places of the children that this layout has to look at."""
        self.grows = [0.0] * count
        self.wanted = ([0.0] * count, [0.0] * count)
        self.lengths = ([0.0] * count, [0.0] * count)
        self.boxes: list[Edges] = [_NO_BOX] * count
        self.starts: list[float] = []
        self.first_moved = count
        """The first place that has had another child since they were last measured."""
        self._inputs: dict[object, Any] = {}

    def reseat(self, children: list[Entity]) -> list[Entity]:
        """Take a new list, and keep what is known of those that stay. Returns the newcomers."""
        old = [self.places.get(child, -1) for child in children]
        for numbers in (self.grows, *self.wanted, *self.lengths):
            numbers[:] = map([*numbers, 0.0].__getitem__, old)
        self.boxes[:] = map([*self.boxes, _NO_BOX].__getitem__, old)
        self.children, self.is_reordered = children, False
        self.places = dict(zip(children, range(len(children)), strict=True))
        self.first_moved = next((at for at, was in enumerate(old) if at != was), len(old))
        return [child for child, was in zip(children, old, strict=True) if was < 0]

    def depend_on(self, step: object, inputs: object) -> None:
        """Make every child due, if what a step of the layout shares among them has changed."""
        if self._inputs.get(step) != inputs:
            self._inputs[step], self.due = inputs, range(len(self.children))

    def changed_among(self, step: object, inputs: Sequence[object]) -> list[int]:
        """The indexes at which a step's inputs differ from those of the last layout."""
        before, self._inputs[step] = self._inputs.get(step, ()), inputs
        return [at for at, each in enumerate(inputs) if at >= len(before) or before[at] != each]

    def include(self, places: Iterable[int]) -> None:
        """Make more children due."""
        if len(self.due) < len(self.children):
            self.due = sorted({*self.due, *places})

    def update_wanted(self, axis: int) -> list[float]:
        """Ask the due children for their natural lengths, and return those of all."""
        for at in self.due:
            self.wanted[axis][at] = _wanted(self.children[at], axis)
        return self.wanted[axis]

    def measure(self, main: int) -> int:
        """Note the due children's boxes. Returns the first place whose child or length is new."""
        first, self.first_moved = self.first_moved, len(self.children)
        for at in self.due:
            left, top, right, bottom = self.boxes[at] = _extent(self.children[at])
            size = (right - left, bottom - top)
            if size[main] != self.lengths[main][at]:
                first = min(first, at)
            self.lengths[0][at], self.lengths[1][at] = size
        return first


class Row(Layout):
    """Its children side by side: ``Row(ok, cancel, pin="bottom-right")``."""


class Column(Layout):
    """Its children from top to bottom: ``Column(play, options, pin="center")``."""

    _axis = 1


def _extent(child: Entity) -> Edges:
    """A child's box around its position. Scale counts; rotation does not."""
    return bounds((child.scale_x, 0.0, 0.0, child.scale_y, 0.0, 0.0), *local_box(child))


def _wanted(child: Entity, axis: int) -> float:
    size = child._wanted if isinstance(child, Widget) else (child._width, child._height)
    return size[axis] * abs(child.scale_y if axis else child.scale_x)


class _Seat:
    """A child's place in a layout. It notices the child leaving, hiding and changing size."""

    def __init__(self, layout: Layout, child: Entity) -> None:
        self._layout, self._child = layout, child
        self._ui: UI | None = None
        self._known: tuple[object, ...] = ()

    def _shape(self) -> tuple[object, ...]:
        e = self._child
        return e.visible, e._width, e._height, e.scale_x, e.scale_y, e.anchor

    def remember(self) -> None:
        """The child was just placed as it is now."""
        self._known = self._shape()

    def check(self) -> None:
        """The child may have changed."""
        if self._shape() != self._known:
            self._layout._child_changed(self._child)

    def refresh(self) -> None:
        layout, child = self._layout, self._child
        seated = child._parent is layout
        ui = child.engine.ui if seated and child._stage is not None else None
        if ui is not self._ui:
            if self._ui is not None:
                self._ui._unfollow(child)
            if ui is not None:
                ui._follow(child, self.check)
            self._ui = ui
        if not seated:
            child._detach(self)
            del layout._seats[child]
            layout._child_changed(child)

    def tick(self, dt: float) -> None:
        """Nothing here depends on time."""
