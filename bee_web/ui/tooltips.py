"""The hint that appears beside a widget which the player lingers on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry.maths import clamp
from bee_web.phases import Phase
from bee_web.scene.parts import Part
from bee_web.ui.parts import Box, Caption

if TYPE_CHECKING:
    from bee_web.geometry.rect import Edges
    from bee_web.host import Event
    from bee_web.ui.protocols import EngineWidgets
    from bee_web.ui.widget import Widget

_DELAY = 0.5
_TEXT_SCALE = 0.85
_WIDEST, _PADDING, _GAP = 18.0, 0.5, 0.5
"""In font sizes."""


class Bubble(Part):
    """Words on a card, over everything else."""

    def __init__(self) -> None:
        super().__init__(width=0, height=0, draw_layer="ui", runs_when_paused=True)
        self._card, self.caption = Box(self), Caption(self)
        self._lift(True)

    def describe(self, widget: Widget, beside: Edges) -> None:
        """Show a widget's tooltip above its box, or below if the safe area has no room."""
        theme, caption, safe = widget._theme, self.caption, widget.engine.safe_area
        em = theme.font_size * _TEXT_SCALE
        padding, gap = _PADDING * em, _GAP * em
        widest = max(min(_WIDEST * em, safe.width - 4 * padding), em)
        caption.say(widget._tooltip or "", theme.font, em, widest, markup=widget._markup)
        caption.color = theme.text
        caption.place(padding, padding)
        width, height = caption._longest_line() + 2 * padding, caption.height + 2 * padding
        self._card.show((0, 0, width, height), theme.field, theme.corner_radius / 2, theme.muted, 1)
        x, y = (beside[0] + beside[2] - width) / 2, beside[1] - gap - height
        y = y if y >= safe.top else beside[3] + gap
        self.place(
            clamp(x, safe.left, max(safe.right - width, safe.left)),
            clamp(y, safe.top, max(safe.bottom - height, safe.top)),
        )


class Tooltips:
    """One engine's. Of the widgets that are hovered, focused or touched, the latest has its say."""

    def __init__(self, engine: EngineWidgets) -> None:
        self._engine = engine
        self._waiting: dict[Widget, tuple[bool, bool, bool]] = {}
        """Each with whether it is hovered, focused and pressed."""
        self._seconds_left = _DELAY
        self._dismissed = False
        self.bubble: Bubble | None = None
        engine.on_phase(Phase.POSE, self._advance)
        engine.on_event("key", self._on_key, priority=1)

    @classmethod
    def of(cls, engine: EngineWidgets) -> Tooltips:
        return engine._stage.feature(cls, engine)

    def close(self) -> None:
        self._waiting.clear()

    def follow(self, widget: Widget) -> None:
        """A widget's state or tooltip may have changed."""
        state = hovered, _, pressed = widget._pointed, widget._focused, widget._pressed
        state = state if widget._tooltip else (False, False, False)
        before = self._waiting.get(widget, (False, False, False))
        if state == before:
            return
        self._waiting.pop(widget, None)
        if any(state):
            self._waiting[widget] = state
        # A click or a key puts it away. A finger has no other way to linger than to press.
        self._dismissed = any(state[:2]) and (pressed or before[2]) and hovered == before[0]
        self._seconds_left = _DELAY

    def _on_key(self, event: Event) -> None:
        if event["code"] == "Escape":
            self._dismissed = True

    def _advance(self, _: float) -> None:
        if not (self._waiting or self.bubble):
            return
        ui = self._engine.ui
        self._waiting = {each: state for each, state in self._waiting.items() if each._ui is ui}
        widget = next(reversed(self._waiting), None)
        self._seconds_left -= self._engine.real_dt
        if widget and self._seconds_left <= 0 and not self._dismissed:
            ui._catch_up()
            if ui._targets.is_shown(widget):
                if self.bubble is None or self.bubble.destroyed:
                    self.bubble = self._engine.add(Bubble())
                camera = ui._pointer.camera_on(widget) or ui._targets.renderer.camera_for(widget)
                self.bubble.describe(widget, ui._targets.screen_box(widget, camera))
                ui._pointer.excuse_fingers_on(widget)
                return
        if self.bubble is not None:
            self.bubble.destroy()
            self.bubble = None
