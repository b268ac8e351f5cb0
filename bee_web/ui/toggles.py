"""Check boxes and radio buttons."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, Any

from bee_web.render.drawables.base import Style, flag
from bee_web.scene.hooks import hook
from bee_web.ui.label import Worded
from bee_web.ui.parts import Area, Box, Stroke, grown
from bee_web.ui.placement import Size
from bee_web.ui.settings import Plain, given, optional, words
from bee_web.ui.theme import mix

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bee_web.render.color import Color
    from bee_web.scene.entity import Entity

_MARK, _GAP = 1.3, 0.55
"""The side of the box, and the room between it and the text, in font sizes."""
_TICK = ((0.27, 0.52), (0.43, 0.68), (0.73, 0.34))


class Toggle(Worded):
    """A mark that is on or off, with text beside it."""

    _cursor = "pointer"
    focusable = True

    _checked: bool
    checked = Plain(False, flag, "Whether it is on. Writing it calls no hook.", "_toggled")

    @hook
    def on_change(self, value: Any) -> Any:
        """Called with a check box's new ``checked``, or the chosen radio button's ``value``."""

    def _toggled(self) -> None:
        self._redress()

    def _build(self) -> None:
        self._box = Box(self)
        super()._build()

    def _measure(self) -> Size:
        (width, height), em = self._say(self._text), self._em
        return ceil(_MARK * em + (width and _GAP * em + width)), ceil(max(height, 1.6 * em))

    def _dress(self, area: Area) -> None:
        theme, em, (left, top, width, height) = self._theme, self._em, area
        side = round(_MARK * em)
        mark = (left, top + round((height - side) / 2), side, side)
        lit = self._usable and (self._hovered or self._pressed)
        fill, edge = theme.field, theme.accent if lit else mix(theme.control, theme.muted, 45)
        if not self._usable:
            fill = edge = theme.disabled
        elif self._checked:
            fill = edge = mix(theme.accent, "white", 18) if lit else theme.accent
        radius = self._dress_mark(mark, theme.accent_text if self._usable else theme.muted)
        self._box.show(grown(mark, -1.0 * self._pressed), fill, radius, edge, 2.0)
        self._caption.color = theme.text if self._usable else theme.muted
        self._caption.place_in((left + side + _GAP * em, top, width, height), 0.0)

    def _dress_mark(self, mark: Area, color: Color) -> float:
        """Show whether it is on, and return the radius of the box's corners."""
        raise NotImplementedError

    def _describe_state(self) -> dict[str, Any]:
        return {"aria-checked": self._checked, "text": self._own_words()}


class CheckBox(Toggle):
    """On or off. A click calls ``on_change(checked)``."""

    role = "checkbox"

    def _build(self) -> None:
        super()._build()
        self._tick = Stroke(self, _TICK)

    def _dress_mark(self, mark: Area, color: Color) -> float:
        tick, side = self._tick, mark[2]
        tick.visible = self._checked
        if self._checked:
            tick.points = [(x * side, y * side) for x, y in _TICK]
            tick.color, tick.thickness = color, side / 8
            tick.place(mark[0], mark[1])
        return min(self._theme.corner_radius, side / 4)

    def _activate(self) -> None:
        self.checked = not self._checked
        self.on_change(self._checked)


class RadioButton(Toggle):
    """One of a group, of which at most one is checked. Choosing it calls ``on_change(value)``."""

    role = "radio"

    _value: Any = None
    _group: str | None
    group: Style[str | None] = optional(
        words,
        "Those of one scene with the same name exclude each other; with None, siblings do.",
        "_toggled",
    )

    @property
    def value(self) -> Any:
        """What it stands for: its text, unless given."""
        return given(self._value, self._text)

    @value.setter
    def value(self, value: Any) -> None:
        self._value = value

    @property
    def selected(self) -> RadioButton | None:
        """The checked button of its group."""
        return next((each for each in self._members() if each._checked), None)

    def _members(self) -> list[RadioButton]:
        stage, parent = self._stage, self._parent
        near: Iterable[Entity] = (self,)
        if stage is not None and (self._group is not None or parent is None):
            near = stage.labelled(("class", RadioButton))
        elif parent is not None:
            near = parent._children or ()
        return [
            each
            for each in near
            if isinstance(each, RadioButton)
            and each._group == self._group
            and (self._group is not None or each._parent is parent)
        ]

    def _toggled(self) -> None:
        self._moved_home()
        self._redress()

    def _moved_home(self) -> None:
        if self._checked and not self._ended:
            for member in self._members():
                member.checked = member is self

    def _build(self) -> None:
        super()._build()
        self._dot = Box(self)

    def _dress_mark(self, mark: Area, color: Color) -> float:
        self._dot.show(grown(mark, -0.3 * mark[2] if self._checked else -mark[2]), color, mark[2])
        return mark[2]

    def _activate(self) -> None:
        if not self._checked:
            self.checked = True
            self.on_change(self.value)
