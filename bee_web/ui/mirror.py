"""Keeps a DOM element for each shown widget, for screen readers, tests and typing."""

from __future__ import annotations

import json
from bisect import bisect_left
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from bee_web.geometry import matrix
from bee_web.geometry.maths import clamp
from bee_web.render.drawables.text import spoken_words
from bee_web.scene.mixins.bounds import local_box
from bee_web.scene.mixins.pointer import PRESS_HOOKS
from bee_web.store.changes import OWN_CHANGE, RESTRUCTURING, Subscription
from bee_web.store.columns import store
from bee_web.store.pose import local_matrix
from bee_web.ui.scroll import ScrollView
from bee_web.ui.tree import lineage, tree_order
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Collection

    from bee_web.render.protocols import EngineScreen
    from bee_web.ui.targets import Targets

_MOVES_PER_FRAME = 32
"""When a crowd of widgets moves, their elements take turns to follow."""
_HIGHEST_Z = 2**30
_order = attrgetter("order")


class _Element:
    """What the page was last told about a widget."""

    def __init__(self, widget: Widget | None) -> None:
        self.widget = widget
        self.id = 0 if widget is None else widget._id
        self.tag = "" if widget is None else widget._element_tag()
        self.parent: _Element | None = None
        self.order: tuple[int, ...] = ()
        self.children: list[_Element] = []
        self.state: dict[str, Any] = {}
        self.place: list[float] = []
        self.corner = (0.0, 0.0)
        """The top left of its box, from which its children's places are measured."""
        self.rigid = False
        """Whether its place within the parent's element depends on its own pose alone."""


class Mirror:
    """Sends the page one batch in a frame, and only if something changed."""

    def __init__(self, engine: EngineScreen, targets: Targets) -> None:
        self._engine, self._targets = engine, targets
        self._bridge = engine.host.bridge("ui")
        self.is_live = self._bridge is not None
        """Whether there is a page."""
        self._edited: Subscription[Widget] = Subscription(OWN_CHANGE)
        self._restructured: Subscription[Widget] = Subscription(RESTRUCTURING)
        self._carried: Subscription[Widget] = Subscription()
        """The widgets with no element, or with one that a move of an ancestor displaces."""
        self._root = _Element(None)
        self._elements: dict[Widget, _Element] = {}
        self._touched: dict[Widget, None] = {}
        self._restated: dict[Widget, None] = {}
        self._moved: dict[Widget, None] = {}
        self._under_camera: dict[Widget, None] = {}
        self._views: object = None
        self._changes: list[list[Any]] = []
        self._focus: int | None = 0
        if self._bridge is not None:
            self._bridge.open()
        self.resize()

    def resize(self) -> None:
        """Take the size of the screen."""
        if self._bridge is not None:
            self._bridge.resize(self._engine.width, self._engine.height)

    def add(self, widget: Widget) -> None:
        """A widget joined the game."""
        if self.is_live:
            for subscription in (self._edited, self._restructured, self._carried):
                subscription.add(widget)

    def discard(self, widget: Widget) -> None:
        """A widget left the game."""
        self._remove(widget)
        for subscription in (self._edited, self._restructured, self._carried):
            subscription.discard(widget)
        self._touched.pop(widget, None)

    def touch(self, widget: Widget) -> None:
        """Something about a widget may have changed."""
        if self.is_live:
            self._touched[widget] = None

    def restate(self, widget: Widget) -> None:
        """Only what a widget's ``_describe_state`` says has changed."""
        if widget in self._elements:
            self._restated[widget] = None

    def resend(self, widget: Widget) -> None:
        """The player changed a widget's element, perhaps to something that was refused."""
        if widget in self._elements:
            self._elements[widget].state = {}
            self.touch(widget)

    def refocus(self) -> None:
        """The browser moved its focus by itself."""
        self._focus = None

    def flush(self, focused: Widget | None) -> None:
        """Bring the page up to date."""
        if not self.is_live:
            return
        self._touched.update(self._restructured.take())
        self._follow_moves(self._edited.take() | self._carried.take())
        while self._touched:
            touched, self._touched = self._touched, {}
            for order, widget in sorted(((tree_order(w), w) for w in touched), key=lambda e: e[0]):
                self._update(widget, order)
        if self._restated:
            self._send_restated()
        focus = focused._id if focused in self._elements and focused is not None else 0
        if self._changes or focus != self._focus:
            changes, self._changes, self._focus = self._changes, [], focus
            self._bridge.apply(json.dumps(changes), focus)

    def _send_restated(self) -> None:
        restated, self._restated = self._restated, {}
        for widget in restated:
            if element := self._elements.get(widget):
                self._describe(element, element.state | widget._describe_state())

    def _follow_moves(self, moved: Collection[Widget]) -> None:
        if self._under_camera:
            cameras = self._targets.renderer.cameras_of(self._engine._running_stages[0])
            views = [(camera._sight().pose, camera._viewport) for camera in cameras]
            if views != self._views:
                self._views = views
                self._moved.update(self._under_camera)
        for widget in moved:
            if widget in self._touched:
                continue
            element = self._elements.get(widget)
            if element is None:
                if self._targets.is_shown(widget):
                    self.touch(widget)
            elif element.rigid and widget.scale_x and widget.scale_y:
                self._place(widget)
            else:
                self._moved[widget] = None
        for widget in list(islice(self._moved, _MOVES_PER_FRAME)):
            del self._moved[widget]
            if widget in self._touched or not self._targets.is_shown(widget):
                self.touch(widget)
            else:
                self._place(widget)

    def _update(self, widget: Widget, order: tuple[int, ...]) -> None:
        if not self._targets.is_shown(widget):
            self._remove(widget)
            return
        element = self._elements.get(widget)
        if element is None or element.tag != widget._element_tag():
            self._remove(widget)
            element = self._elements[widget] = _Element(widget)
            self._changes.append(["make", element.id, element.tag])
        above = (self._elements.get(e) for e in lineage(widget._parent) if isinstance(e, Widget))
        parent = next(filter(None, above), self._root)
        if parent is not element.parent or order != element.order:
            self._seat(element, parent, order)
        renderer, holder, roots = self._targets.renderer, parent.widget, store.sort_root
        together = holder is not None and roots[widget._store_id] == roots[holder._store_id]
        element.rigid = together and holder is widget._parent
        if element.rigid:
            self._carried.discard(widget)
        else:
            self._carried.add(widget, as_changed=False)
        if together or (holder is None and renderer.is_fixed_to_screen(widget)):
            self._under_camera.pop(widget, None)
        else:
            self._under_camera[widget] = None
        self._place(widget)
        state = _state_of(widget)
        if isinstance(widget, ScrollView) and state["scroll"] != element.state.get("scroll"):
            # Whatever stood still on the screen has moved within the content.
            for child in (each.widget for each in element.children):
                if child is not None and (
                    child._pin or child._lifted or child not in widget._seats
                ):
                    self.touch(child)
        if state["tabindex"] != element.state.get("tabindex"):
            self._touch_scrollers(element.parent)
        self._describe(element, state)

    def _describe(self, element: _Element, state: dict[str, Any]) -> None:
        if state != element.state:
            element.state = state
            self._changes.append(["describe", element.id, state])

    def _seat(self, element: _Element, parent: _Element, order: tuple[int, ...]) -> None:
        self._unseat(element)
        element.parent, element.order = parent, order
        self._touch_scrollers(parent)
        at = bisect_left(parent.children, order, key=_order)
        before = parent.children[at].id if at < len(parent.children) else 0
        parent.children.insert(at, element)
        # Widgets inside it that showed while it did not now belong in its element.
        for later in map(parent.children.__getitem__, range(at + 1, len(parent.children))):
            if later.widget is None or later.order[: len(order)] != order:
                break
            self.touch(later.widget)
        self._changes.append(["seat", element.id, parent.id, before])

    def _remove(self, widget: Widget | None) -> None:
        element = None if widget is None else self._elements.pop(widget, None)
        if element is None or widget is None:
            return
        self._under_camera.pop(widget, None)
        self._moved.pop(widget, None)
        self._carried.add(widget, as_changed=False)
        children, element.children = element.children, []
        for child in children:
            child.parent = None
            self._remove(child.widget)
            if child.widget is not None and child.widget._ui is not None:
                self.touch(child.widget)
        self._unseat(element)
        self._changes.append(["remove", element.id])

    def _unseat(self, element: _Element) -> None:
        if element.parent is not None:
            siblings = element.parent.children
            del siblings[siblings.index(element, bisect_left(siblings, element.order, key=_order))]
            self._touch_scrollers(element.parent)

    def _touch_scrollers(self, element: _Element | None) -> None:
        """Whether Tab stops at a scroll view depends on what is inside it."""
        while element is not None:
            if isinstance(element.widget, ScrollView):
                self.touch(element.widget)
            element = element.parent

    def _screen_matrix(self, widget: Widget) -> matrix.Matrix:
        renderer = self._targets.renderer
        return renderer.screen_matrix(widget, renderer.camera_for(widget)) or matrix.IDENTITY

    def _place(self, widget: Widget) -> None:
        element = self._elements[widget]
        holder = element.parent.widget if element.parent is not None else None
        if element.rigid:
            pose: matrix.Matrix = local_matrix(widget)
        else:
            pose = self._screen_matrix(widget)
            if holder is not None:
                to_holder = matrix.invert(self._screen_matrix(holder))
                pose = matrix.multiply(to_holder or matrix.IDENTITY, pose)
        left, top, width, height = local_box(widget)
        x, y = matrix.apply(pose, left, top)
        if holder is not None:
            origin = local_box(holder)
            scrolled = holder._offset if isinstance(holder, ScrollView) else (0.0, 0.0)
            x, y = x - origin[0] + scrolled[0], y - origin[1] + scrolled[1]
        place = [round(part, 4) for part in (width, height, *pose[:4], x, y)]
        if place != element.place:
            element.place = place
            self._changes.append(["place", element.id, place])
        if (left, top) != element.corner:
            element.corner = left, top
            for child in element.children:
                if child.widget is not None:
                    self.touch(child.widget)


def _state_of(widget: Widget) -> dict[str, Any]:
    usable, focusable = widget._usable and widget._enabled, widget._takes_focus()
    name = widget.accessible_name
    solid = widget._stops_pointer() or not widget._hooks.isdisjoint(PRESS_HOOKS)
    return {
        "role": widget.role if name or widget.role != "group" else None,
        "aria-label": name or None,
        "aria-description": spoken_words(widget._tooltip or "", markup=widget._markup) or None,
        "aria-disabled": None if usable else True,
        "tabindex": (0 if focusable else -1) if usable and (focusable or widget._cursor) else None,
        "disabled": "" if widget._takes_text and not usable else None,
        "style": {
            "cursor": widget._cursor if usable else "",
            "pointerEvents": "auto" if solid else "none",
            "overflow": "hidden" if widget.clip_children else "",
            "zIndex": str(round(clamp(widget.z_order, -_HIGHEST_Z, _HIGHEST_Z))),
        },
    } | widget._describe_state()
