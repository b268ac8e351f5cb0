"""Which widget has the keyboard, and what the keys do to it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from bee_web.errors import LARGEST
from bee_web.geometry.rect import overlap
from bee_web.input.names import control_named, on_any_pad
from bee_web.ui.directions import DIRECTIONS, area_ahead, cost_of_step
from bee_web.ui.handles import entity_of
from bee_web.ui.scroll import reveal, scrollers_around
from bee_web.ui.tree import lineage, tree_order
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from bee_web.host import Event
    from bee_web.scene.entity import Entity
    from bee_web.ui.manager import UI

# A pad's buttons arrive as keys from `input.press` and the test kit.
_ACTIVATING = ("enter", "numpad_enter", "space", "pad_a")
_PAGING = ("home", "end", "page_up", "page_down")
_REACHES = (64.0, 256.0, 1024.0, LARGEST)
"""Pixels within which an arrow looks for the next stop, in turn."""


class Focus:
    """With nothing focused and no dialog, every key is the game's but an unused Tab."""

    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._targets = ui._targets
        self.widget: Widget | None = None
        self._visiting = False
        """The player came from the game, and a click elsewhere or Escape goes back to it."""
        self._waiting: dict[Widget, bool] = {}
        """Had the focus when a dialog or a scene came over them, and whether as a visit."""
        self._key_held: Widget | None = None

    def give(self, widget: Widget | None) -> None:
        """Move the focus, whether or not the widget can use it."""
        before = self.widget
        if widget is before:
            return
        self.widget = widget
        self.release_key()
        self._ui._pointer.put_down(completed=False)
        if before is not None:
            before._set_state("_focused", False)
        if widget is not None:
            widget._set_state("_focused", True)
            reveal(widget)
        if before is not None and not before._ended:
            before.on_blur()
        if widget is not None and self.widget is widget:
            widget.on_focus()

    def offer(self, widget: Widget, *, by_player: bool = False) -> None:
        """Move the focus to a widget that can use it."""
        if self._can_hold(widget):
            self._visiting = by_player and (self._visiting or self.widget is None)
            self.give(widget)

    def forget(self, widget: Widget) -> None:
        """A widget left the game."""
        self._waiting.pop(widget, None)
        if widget is self.widget:
            self.give(None)

    def check(self) -> None:
        """Take the focus from a widget that was hidden or disabled."""
        if self.widget is not None and not self._can_hold(self.widget):
            self.give(None)

    def change_context(self) -> None:
        """A dialog or a scene opened or closed."""
        if self.widget is not None and not self._targets.is_present(self.widget):
            self._waiting[self.widget] = self._visiting
            self.give(None)
        for widget in [each for each in self._waiting if self._targets.is_present(each)][::-1]:
            visiting = self._waiting.pop(widget, False)
            if self.widget is None:
                self.offer(widget, by_player=visiting)
        if self.widget is None and self._targets.modal is not None:
            first = next(filter(self._can_hold, self._ui._in_order()), None)
            if first is not None:
                self.offer(first)

    def follow_pointer(self, entity: Entity | None) -> None:
        """A click gives the keyboard only to a text input, so that Space stays the game's."""
        widget = self._ui._handles.widget_for(entity)
        if widget is not None and not self._can_hold(widget):
            widget = None
        keeps_keys = self.widget is not None and not self._visiting
        if widget is not None and (widget._takes_text or keeps_keys):
            self.offer(widget, by_player=True)
        elif widget is not self.widget:
            self.leave()

    def leave(self) -> bool:
        """End a visit or typing, and return whether there was one. A menu keeps its focus."""
        leaves = self.widget is not None and (self._visiting or self.widget._takes_text)
        if leaves:
            self.give(None)
        return leaves

    def on_key(self, event: Event) -> bool:
        """Returns whether the key was taken."""
        key = on_any_pad(control_named(event["code"]) or "")
        if not event["down"]:
            if key in _ACTIVATING:
                self.release_key()
            return False
        self._ui._catch_up()
        widget, modal = self._usable_widget(), self._targets.modal is not None
        if key == "tab" and (widget or modal or key not in self._ui._engine.input._used_controls()):
            return self._tab(backwards=bool(event.get("shift"))) or modal
        if widget is None and not modal:
            return False
        if key in ("escape", "pad_b"):
            return (not event.get("repeat") and self.cancel()) or modal or key == "pad_b"
        if direction := self._direction_of(key, widget):
            self.navigate(direction)
            return True
        if widget is None:
            return True
        if key in _ACTIVATING:
            if not event.get("repeat") and not (widget._takes_text and key == "space"):
                self._key_held = widget
                widget._set_state("_pressed", True)
                self.activate()
            return True
        return (key in _PAGING and self._page(widget, key)) or widget._takes_text or modal

    def release_key(self) -> None:
        """Enter or Space is no longer holding a widget down."""
        if self._key_held is not None:
            self._key_held._set_state("_pressed", False)
            self._key_held = None

    def activate(self) -> bool:
        """Press the focused widget. One that is draggable is picked up, or put down."""
        widget, pointer = self._usable_widget(), self._ui._pointer
        if widget is not None and not pointer.put_down(completed=True):
            if entity_of(widget).draggable and not widget._takes_text:
                pointer.pick_up(entity_of(widget))
            else:
                widget._confirm()
        return widget is not None or self._targets.modal is not None

    def cancel(self) -> bool:
        """End a carry, a dialog or a visit, in that order, or call the nearest ``on_cancel``."""
        if self._ui._pointer.put_down(completed=False):
            return True
        if self._targets.modal is not None:
            self._targets.modal._dismiss()
            return True
        if self.leave():
            return True
        for each in lineage(self._usable_widget()):
            if isinstance(each, Widget) and "on_cancel" in each._hooks:
                each.on_cancel()
                return True
        return False

    def navigate(self, direction: str) -> bool:
        """Let the focused widget use a direction, or else move the focus that way."""
        widget = self._usable_widget()
        if widget is None:
            return self._tab(backwards=False) or self._targets.modal is not None
        if (carry := self._ui._pointer.carry) is not None:
            carry.steer(direction)
        elif not (
            widget._steer(direction) or (widget._takes_text and not DIRECTIONS[direction][0])
        ):
            neighbour = self._neighbour(widget, direction)
            if neighbour is not None:
                self.offer(neighbour, by_player=True)
        return True

    def _direction_of(self, key: str, widget: Widget | None) -> str | None:
        """The arrows always steer. So do the direction actions' keys, unless they type or press."""
        if key.startswith("arrow_"):
            return key.removeprefix("arrow_")
        if key in _ACTIVATING or (widget is not None and widget._takes_text):
            return None
        return self._ui._engine.input._direction_of(key)

    def _can_hold(self, widget: Widget) -> bool:
        targets = self._targets
        return widget._takes_focus() and targets.is_present(widget) and targets.is_awake(widget)

    def _usable_widget(self) -> Widget | None:
        return self.widget if self.widget and self._targets.is_usable(self.widget) else None

    def _is_stop(self, widget: Widget) -> bool:
        return self._can_hold(widget) and self._targets.is_shown(widget)

    def _tab(self, *, backwards: bool) -> bool:
        """Past either end the focus leaves the widgets, as the browser's leaves the game."""
        before, later = self.widget, self._ui._in_order()[:: -1 if backwards else 1]
        if before is not None and self._is_stop(before):
            later = later[later.index(before) + 1 :]
        if (stop := next(filter(self._is_stop, later), None)) is not None:
            self.offer(stop, by_player=True)
        else:
            self.give(None)
        return self.widget is not before

    def _page(self, widget: Widget, key: str) -> bool:
        if widget._takes_text:
            return False
        return widget._steer(key) or any(view._steer(key) for view in scrollers_around(widget))

    def _neighbour(self, widget: Widget, direction: str) -> Widget | None:
        """The nearest stop that way: in the same scroll view first, then among those in sight."""
        box_of = partial(self._targets.screen_box, camera=self._targets.renderer.camera_for(widget))
        own_views, here = scrollers_around(widget._parent), box_of(widget)
        costs: dict[Widget, tuple[int, float, tuple[int, ...]]] = {}
        seen: set[Widget] = set()
        for reach in _REACHES:
            for stop in self._targets.widgets_near(area_ahead(here, direction, reach)):
                if stop in seen:
                    continue
                seen.add(stop)
                box = box_of(stop)
                cost = cost_of_step(here, box, direction)
                if cost is None or not self._is_stop(stop):
                    continue
                others = [view for view in scrollers_around(stop._parent) if view not in own_views]
                if all(overlap(box, box_of(view)) for view in others):
                    views_left = sum(view not in lineage(stop) for view in own_views)
                    costs[stop] = (views_left, cost, tree_order(stop))
            if costs and min(costs.values()) < (0, reach):
                break  # Whatever lies out of reach costs more.
        return min(costs, key=costs.__getitem__, default=None)
