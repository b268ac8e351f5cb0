"""What every widget shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

from bee_web.errors import positive
from bee_web.render.drawables.base import Style, flag
from bee_web.scene.entity import Entity
from bee_web.scene.hooks import hook
from bee_web.scene.keyword_properties import ZERO, apply_settings
from bee_web.scene.mixins.bounds import local_box
from bee_web.scene.parts import Family
from bee_web.ui.parts import IN_FRONT, Area, Box, grown
from bee_web.ui.placement import Placed
from bee_web.ui.presence import Presence
from bee_web.ui.settings import Marked, control_name, given, optional, refuse_misplaced, words
from bee_web.ui.theme import Theme, checked_theme, expected_theme
from bee_web.ui.tree import descendants, lineage

_NEED_A_SIZE = ("value", "scroll_x", "scroll_y", "left", "right", "top", "bottom", "center")
_RING_GAP, _RING_THICKNESS = 2.0, 2.5


def _words_or_widget(value: object, name: str) -> str | Widget:
    if isinstance(value, Widget):
        return value
    if isinstance(value, Entity):
        raise TypeError(f"{name} must be words or a Label, not {value!r}.")
    return words(value, name)


class Widget(Placed):
    """The base of every widget. A root one is drawn on ``ui``, and runs during a pause.

    It takes its natural size unless given a ``width`` or a ``height``.
    """

    role: ClassVar[str] = "group"
    """Its ARIA role in the accessibility tree."""

    _root_layer = "ui"
    _runs_when_paused: bool | None = True
    _cursor: ClassVar[str] = ""
    _holds_pointer: ClassVar[bool] = False
    """Whether a press slides on it, so that a scroll view around it must not take over."""
    _takes_text: ClassVar[bool] = False
    _is_modal: ClassVar[bool] = False

    _id = 0
    _own_theme: Theme | None = None
    _switched_on = True
    _usable = True
    """Whether it and every widget above it is enabled."""
    _hovered = _pointed = _pressed = _focused = _wants_focus = False
    _ring: Box | None = None
    _named: WeakSet[Widget] | None = None
    """The widgets that were given it as their ``label``."""

    _label: str | Widget | None
    _focusable: bool
    _blocks_pointer: bool
    _font_size: float | None
    _tooltip: str | None
    _shortcut: str | None
    _markup = False
    label = optional(
        _words_or_widget,
        "What a screen reader calls it, if not its text: words, or a Label.",
        "_follow_label",
    )
    tooltip: Style[Any] = Marked(
        None,
        lambda value, name: None if value is None else words(value, name),
        "A hint that appears while the mouse, a finger or the focus rests on it.",
        "_follow_tooltip",
    )
    shortcut: Style[str | None] = optional(
        control_name, "A key, a pad's button or an action that clicks it.", "_follow_shortcut"
    )
    focusable = Style(False, flag, "Whether Tab and the arrow keys stop at it.")
    blocks_pointer = Style(True, flag, "Whether a click on it is kept from what lies behind.")
    font_size = optional(positive, "In pixels; None for the theme's.")

    def __init__(self, x: float = ZERO, y: float = ZERO, **settings: Any) -> None:
        refuse_misplaced(type(self), x, y, settings)
        self._theme = expected_theme()
        self._theme._wearers.add(self)
        super().__init__(x, y, **settings)
        self._build()
        self._built = True
        self._restyle()
        self._attach(Presence(self))
        apply_settings(self, vars(self).pop("_late_settings"))

    def _prepare(self, settings: dict[str, Any]) -> None:
        self._children = Family()
        self._late_settings = {
            name: settings.pop(name) for name in _NEED_A_SIZE if name in settings
        }

    @hook
    def on_cancel(self) -> Any:
        """Called for Escape or ``pad_b`` while it, or a widget inside it, keeps the focus."""

    @property
    def enabled(self) -> bool:
        """False greys it out and keeps it from firing, and every widget inside it too."""
        return self._switched_on

    @enabled.setter
    def enabled(self, value: bool) -> None:
        if bool(value) != self._switched_on:
            self._switched_on = bool(value)
            self._hand_down()

    @property
    def theme(self) -> Theme | None:
        """A theme for it and the widgets inside it; None to inherit."""
        return self._own_theme

    @theme.setter
    def theme(self, value: Theme | None) -> None:
        self._own_theme = None if value is None else checked_theme(value)
        self._hand_down()

    @property
    def accessible_name(self) -> str:
        """What a screen reader calls it: its ``label``, else its text, else its ``name``."""
        label = self._label._own_words() if isinstance(self._label, Widget) else self._label
        name = self._entity_name if self.role not in ("group", "text") else None
        return label or self._own_words() or name or ""

    @property
    def hovered(self) -> bool:
        """Whether the mouse is over it."""
        return self._hovered

    @property
    def pressed(self) -> bool:
        """Whether a pointer or a key is holding it down."""
        return self._pressed

    @property
    def focused(self) -> bool:
        """Whether it has the keyboard."""
        return self._focused

    def focus(self) -> None:
        """Take the keyboard, now or on joining the game, unless hidden or disabled."""
        if (ui := self._ui) is None:
            self._wants_focus = True
        else:
            ui._catch_up()  # This may call an on_blur that takes the widget out of the game.
            ui._focus.offer(self)

    def blur(self) -> None:
        """Give the keyboard back to the game."""
        self._wants_focus = False
        if self._ui is not None and self._focused:
            self._ui._focus.give(None)

    def click(self) -> None:
        """Act as if the player had clicked it. A hidden or disabled widget does nothing."""
        if self._usable and self._enabled and all(each.visible for each in lineage(self)):
            self._activate()
            if not self._ended:
                self.on_click()

    # What the kinds of widget fill in.

    def _build(self) -> None:
        """Make the parts."""

    def _dress(self, area: Area) -> None:
        """Bring the parts in line with the state."""

    def _ring_area(self, area: Area) -> Area | None:
        """What the focus ring goes around."""
        return area

    def _element_tag(self) -> str:
        """The kind of its element in the page."""
        return "div"

    def _own_words(self) -> str:
        return ""

    def _describe_state(self) -> dict[str, Any]:
        """What the accessibility mirror needs besides the role and the name."""
        return {}

    def _takes_focus(self) -> bool:
        return self._focusable

    def _stops_pointer(self) -> bool:
        return self._blocks_pointer

    def _activate(self) -> None:
        """It was clicked."""

    def _confirm(self) -> None:
        """Enter was pressed on it."""
        self.click()

    def _dismiss(self) -> None:
        """Escape was pressed while it is modal."""

    def _follow_scenes(self) -> None:
        """It is modal, and a scene may have come or gone."""

    def _edit(self, text: str) -> None:
        """The player changed its text."""

    def _slide(self, x: float, y: float, first: bool) -> None:
        """A pointer that holds it is at this point of its own space."""

    def _steer(self, key: str) -> bool:
        """Use a direction, ``home``, ``end``, ``page_up`` or ``page_down``, or return False."""
        return False

    def _moved_home(self) -> None:
        """It joined or left a game, or has a new parent."""

    # Keeping the parts up to date.

    @property
    def _em(self) -> float:
        return given(self._font_size, self._theme.font_size)

    def _redress(self) -> None:
        if not self._built or self._ended:
            return
        area = local_box(self)
        self._dress(area)
        if self._focused and (inside := self._ring_area(area)):
            self._ring = self._ring or Box(self, IN_FRONT)
            reach = 0.0 if self.clip_children else _RING_GAP + _RING_THICKNESS
            radius = self._theme.corner_radius
            ring = grown(inside, reach), None, radius and radius + reach
            self._ring.show(*ring, self._theme.focus, _RING_THICKNESS)
        elif self._ring is not None:
            self._ring.visible = False
        for widget in (self, *(self._named or ())):
            if widget._ui is not None:
                widget._ui._mirror.touch(widget)

    def _follow_label(self) -> None:
        if isinstance(label := self._label, Widget):
            label._named = label._named or WeakSet()
            label._named.add(self)
        self._redress()

    def _set_z_order(self, value: float) -> None:
        before = self.z_order
        Entity.z_order.fset(self, value)  # type: ignore[attr-defined]
        if self.z_order != before:
            self._restructured()  # Its element in the page has a z-index too.

    if not TYPE_CHECKING:
        z_order = Entity.z_order.setter(_set_z_order)

    def _relabel(self, old: Any, new: Any) -> None:
        super()._relabel(old, new)
        self._redress()

    def _set_state(self, name: str, value: bool) -> None:
        if getattr(self, name) is not value:
            setattr(self, name, value)
            self._redress()
            if self._tooltip:
                self._follow_tooltip()

    def _follow_tooltip(self) -> None:
        if self._ui is not None:
            from bee_web.ui.tooltips import Tooltips

            Tooltips.of(self.engine).follow(self)
            self._ui._mirror.touch(self)

    def _follow_shortcut(self) -> None:
        if self._ui is not None:
            self._ui._shortcuts.follow(self)

    def _inherit(self) -> None:
        above = widget_above(self)
        usable = self._switched_on and (above is None or above._usable)
        inherited = above._theme if above else self._ui.theme if self._ui else expected_theme()
        theme = self._own_theme or inherited
        if theme is not self._theme or usable is not self._usable:
            self._theme._wearers.discard(self)
            theme._wearers.add(self)
            self._theme, self._usable = theme, usable
            self._restyle()

    def _hand_down(self) -> None:
        for entity in (self, *descendants(self)):
            if isinstance(entity, Widget):
                entity._inherit()


def widget_above(entity: Entity) -> Widget | None:
    """The nearest ancestor that is a widget."""
    return next((each for each in lineage(entity._parent) if isinstance(each, Widget)), None)
