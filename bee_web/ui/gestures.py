"""What one pointer does between going down and coming up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.geometry import matrix
from bee_web.store.pose import local_matrix
from bee_web.ui.scroll import ScrollView, scrollers_around
from bee_web.ui.tree import lineage
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from bee_web.geometry.vector import Vec2
    from bee_web.scene.entity import Entity
    from bee_web.ui.targets import Targets

_SLOP = {"mouse": 4.0, "pen": 6.0, "touch": 8.0}
"""Screen pixels that a press may wander before it is a drag."""


class Gesture:
    """A press on an entity. It ends as a click, a slide, a scroll, a drag, or nothing."""

    def __init__(self, targets: Targets, entity: Entity, point: Vec2, kind: str) -> None:
        self._targets = targets
        self.entity = self._pressed = entity
        self.kind = kind
        self.point = self._start = point
        self._camera = targets.renderer.camera_showing(entity, *point)
        """A drag stays with the camera that it began in, wherever the pointer goes."""
        self._grip = targets.to_local(entity, point, self._camera)
        self._mode = "press"
        self.may_click = True

    def begin(self) -> None:
        """The pointer went down."""
        entity = self.entity
        self._show_pressed(True)
        if isinstance(entity, Widget) and entity._holds_pointer:
            self._mode = "slide"
            entity._slide(*self._grip, first=True)
        elif isinstance(entity, ScrollView) and entity._bar_at(*self._grip) is not None:
            self._scroll(entity)
        if not entity._ended:
            entity.on_pointer_down()

    def follow(self) -> None:
        """The pointer moved, or what is under it may have."""
        if self._mode == "press":
            if (self.point - self._start).length > _SLOP.get(self.kind, 0.0):
                self._wander()
            if self._mode == "press":
                self._show_pressed(self._targets.renderer.covers(self.entity, *self.point))
                return
        entity = self.entity
        if entity._stage is None:
            return
        local = self._targets.to_local(entity, self.point, self._camera)
        if self._mode == "drag":
            shift = matrix.apply((*local_matrix(entity)[:4], 0.0, 0.0), *(local - self._grip))
            if abs(shift[0]) + abs(shift[1]) > 1e-6:
                entity.position += shift
                entity.on_drag_move()
        elif isinstance(entity, Widget) and (self._mode == "scroll" or self.point != self._start):
            if self._mode == "slide":
                self._start = self.point
            entity._slide(*local, first=False)

    def finish(self, *, completed: bool) -> bool:
        """End it, and return whether it was a click. One that is not completed fires no click."""
        entity, targets = self.entity, self._targets
        self._show_pressed(False)
        clicked = False
        if self._mode == "drag":
            self._drop(self._drop_target(self.point) if completed else None)
        elif completed and self.may_click and self._mode != "scroll":
            clicked = targets.first(targets.under(self.point)) is entity
        if not self._pressed._ended:
            self._pressed.on_pointer_up()
        return clicked and not entity._ended

    @property
    def flicked(self) -> ScrollView | None:
        """The scroll view that it was dragging, if any."""
        entity = self.entity
        return entity if self._mode == "scroll" and isinstance(entity, ScrollView) else None

    def _show_pressed(self, pressed: bool) -> None:
        if isinstance(self.entity, Widget):
            self.entity._set_state("_pressed", pressed)

    def _wander(self) -> None:
        if self.entity.draggable:
            self._start_drag()
            return
        way = self.point - self._start
        views = [view for view in scrollers_around(self.entity) if view.max_scroll]
        along = [view for view in views if view.max_scroll[abs(way.y) > abs(way.x)]]
        if views:
            self._show_pressed(False)
            self._scroll((along or views)[0])

    def _start_drag(self) -> None:
        self._mode = "drag"
        self.entity._lift(True)
        self.entity.on_drag_start()

    def _scroll(self, view: ScrollView) -> None:
        self.entity, self._mode = view, "scroll"
        view._slide(*self._targets.to_local(view, self._start, self._camera), first=True)

    def _drop_target(self, point: Vec2) -> Entity | None:
        targets = self._targets
        others = [each for each in targets.under(point) if self.entity not in lineage(each)]
        takers = (e for e in lineage(targets.first(others, ("on_drop",))) if "on_drop" in e._hooks)
        return next(filter(targets.is_awake, takers), None)

    def _drop(self, target: Entity | None) -> None:
        entity = self.entity
        entity._lift(False)
        if isinstance(entity._parent, Widget):
            entity._parent._child_changed(entity)
        if target is not None:
            target.on_drop(entity)
        if not entity._ended:
            entity.on_drag_end(target)
