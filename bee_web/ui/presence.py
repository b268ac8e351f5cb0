"""Following a widget in and out of games."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bee_web.ui.widget import Widget


class Presence:
    """An attachment and no hook, so that a subclass cannot lose it by leaving out ``super()``."""

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._home: tuple[object, object] = (None, None)

    def refresh(self) -> None:
        """Register the widget, and let it inherit from its new surroundings."""
        widget = self._widget
        stage, parent = home = widget._stage, widget._parent
        ui = None if stage is None else stage.engine.ui
        if ui is not widget._ui:
            if widget._ui is not None:
                widget._ui._leave(widget)
            widget._ui = ui
            if ui is not None:
                ui._join(widget)
        if widget._ended:
            self._home = (None, None)
            widget._moved_home()
            return
        widget._inherit()
        if home != self._home:
            left_parent, self._home = self._home[1] not in (None, parent), home
            if left_parent:
                widget._stretch(0, None)
                widget._stretch(1, None)
            widget._repin()
            widget._moved_home()
        if ui is not None:
            ui._mirror.touch(widget)

    def tick(self, dt: float) -> None:
        """Nothing here depends on time."""
