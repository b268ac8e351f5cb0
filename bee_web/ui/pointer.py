"""Routes the mouse, fingers and the wheel to entities."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry.vector import Vec2
from bee_web.scene.mixins.pointer import HOVER_HOOKS
from bee_web.ui.carry import Carry
from bee_web.ui.gestures import Gesture
from bee_web.ui.scroll import ScrollView, scrollers_around
from bee_web.ui.tree import lineage
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from bee_web.host import Event
    from bee_web.render.view.camera import Camera
    from bee_web.scene.entity import Entity
    from bee_web.ui.manager import UI

_KEYBOARD = ("key", None)
"""The kind and id under which a carry is kept among the gestures."""


class Pointer:
    """Only a press is ever consumed: the game ignores a release whose press it did not see."""

    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._targets = ui._targets
        self._gestures: dict[object, Gesture] = {}
        self._gliding: dict[ScrollView, None] = {}
        self._mouse: Vec2 | None = None
        self._hovering: list[Entity] = []
        self._pointed: Widget | None = None

    def on_pointer(self, event: Event) -> bool:
        """A move is only noted, so that many in one frame cost one hit test."""
        phase, kind, point = (
            event["phase"],
            event.get("kind", "mouse"),
            Vec2(event["x"], event["y"]),
        )
        key = (kind, event.get("id"))
        if kind != "touch":
            self._mouse = None if phase in ("leave", "cancel") else point
        if key in self._gestures and phase != "cancel":
            self._gestures[key].point = point
        if phase == "down":
            return self._down(key, kind, point, event.get("button", 0))
        if phase == "cancel" or (phase == "up" and not event.get("button")):
            self._end(key, completed=phase == "up")
        return False

    def on_wheel(self, event: Event) -> bool:
        """Scroll the innermost view that can go that way."""
        self._ui._catch_up()
        target = self._targets.first(self._targets.under(Vec2(event["x"], event["y"])), ())
        views = [v for v in scrollers_around(target) if v.max_scroll and self._targets.is_usable(v)]
        for view in views:
            dx, dy = event["dx"], event["dy"]
            self._gliding.pop(view, None)
            if view._scroll(view._offset + ((dx, dy) if view.max_scroll.y else (dx or dy, 0.0))):
                break
        return bool(views) or self._targets.modal is not None

    def on_blur(self, _: Event) -> None:
        """The game lost the focus, so no release may come."""
        for key in tuple(self._gestures):
            self._end(key, completed=False)

    def advance(self, dt: float) -> None:
        """Follow the pointers, once in a frame."""
        if self._gestures:
            self._ui._catch_up()
            for key, gesture in tuple(self._gestures.items()):
                if self._targets.is_usable(gesture.entity):
                    gesture.follow()
                else:
                    self._end(key, completed=False)
        for view in tuple(self._gliding) if dt else ():
            if view._stage is None or not view._glide(dt):
                self._gliding.pop(view, None)
        if self._mouse is not None or self._hovering or self._pointed:
            self._ui._catch_up()
            self._hover()

    @property
    def carry(self) -> Carry | None:
        """The drag that the keyboard is making."""
        carry = self._gestures.get(_KEYBOARD)
        return carry if isinstance(carry, Carry) else None

    def pick_up(self, entity: Entity) -> None:
        """Begin a drag by keyboard, unless a pointer holds the entity."""
        if not self._holds(entity):
            self._gestures[_KEYBOARD] = carry = Carry(self._targets, entity)
            carry.begin()

    def put_down(self, *, completed: bool) -> bool:
        """End the drag by keyboard, and return whether there was one."""
        carried = self.carry is not None
        self._end(_KEYBOARD, completed=completed)
        return carried

    def excuse_fingers_on(self, widget: Widget) -> None:
        """Its tooltip shows, which is what a finger that rests on it was for."""
        for gesture in self._gestures.values():
            if gesture.kind == "touch" and gesture.entity is widget:
                gesture.may_click = False

    def camera_on(self, widget: Widget) -> Camera | None:
        """The camera through which a pointer presses a widget or rests on it, if one does."""
        points = [each.point for each in self._gestures.values() if each.entity is widget]
        if widget is self._pointed and self._mouse is not None:
            points.append(self._mouse)
        return self._targets.renderer.camera_showing(widget, *points[0]) if points else None

    def _holds(self, entity: Entity) -> bool:
        return any(gesture.entity is entity for gesture in self._gestures.values())

    def _down(self, key: object, kind: str, point: Vec2, button: int) -> bool:
        targets = self._targets
        if button == 0:
            self._end(key, completed=False)
        self._ui._catch_up()
        self._hover()
        entity = targets.first(targets.under(point))
        taken = isinstance(entity, Widget) or targets.modal is not None
        if button != 0:
            return taken
        for view in scrollers_around(entity):
            if view in self._gliding:
                # The press that stops a flick is no click on whatever is passing.
                del self._gliding[view]
                entity = view
        if kind != "touch" or not (isinstance(entity, Widget) and entity._takes_text):
            self._ui._focus.follow_pointer(entity)
        if entity is not None and not self._holds(entity) and targets.is_usable(entity):
            gesture = self._gestures[key] = Gesture(targets, entity, point, kind)
            gesture.begin()
        return taken

    def _end(self, key: object, *, completed: bool) -> None:
        gesture = self._gestures.pop(key, None)
        if gesture is None:
            return
        self._ui._catch_up()
        completed = completed and self._targets.is_usable(gesture.entity)
        if completed:
            gesture.follow()
            self._ui._catch_up()
            if gesture.flicked is not None:
                self._gliding[gesture.flicked] = None
        if gesture.finish(completed=completed):
            entity = gesture.entity
            if not isinstance(entity, Widget):
                entity.on_click()
                return
            if entity._takes_text:
                self._ui._focus.follow_pointer(entity)
            entity.click()

    def _point_at(self, widget: Widget | None) -> None:
        """Unlike a hover, a tooltip is for a disabled widget too, and only for the innermost."""
        if widget is not self._pointed:
            for each in filter(None, (self._pointed, widget)):
                each._set_state("_pointed", each is widget)
            self._pointed = widget

    def _hover(self) -> None:
        targets = self._targets
        top = None if self._mouse is None else targets.hovered(self._mouse)
        self._point_at(
            next((e for e in lineage(top) if isinstance(e, Widget) and e._tooltip), None)
        )
        now = [
            entity
            for entity in lineage(top)
            if (isinstance(entity, Widget) or not entity._hooks.isdisjoint(HOVER_HOOKS))
            and targets.is_awake(entity)
        ]
        before, self._hovering = self._hovering, now
        changes = [(entity, False) for entity in before if entity not in now]
        changes += [(entity, True) for entity in reversed(now) if entity not in before]
        for entity, over in changes:
            if isinstance(entity, Widget):
                entity._set_state("_hovered", over)
            if not entity._ended:
                (entity.on_hover_enter if over else entity.on_hover_exit)()
