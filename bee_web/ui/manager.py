"""``engine.ui``."""

from __future__ import annotations

from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from bee_web.assets.library import fold
from bee_web.errors import UsageError, choice, number, unknown
from bee_web.geometry import matrix
from bee_web.geometry.rect import Rect
from bee_web.geometry.vector import Vec2
from bee_web.phases import Phase
from bee_web.scene.mixins.bounds import local_box
from bee_web.store.changes import OWN_CHANGE, Subscription
from bee_web.ui.directions import DIRECTIONS
from bee_web.ui.focus import Focus
from bee_web.ui.handles import Handle, Handles, entity_of
from bee_web.ui.mirror import Mirror
from bee_web.ui.pointer import Pointer
from bee_web.ui.scroll import ScrollView, reveal
from bee_web.ui.shortcuts import Shortcuts
from bee_web.ui.targets import Targets
from bee_web.ui.theme import Theme, checked_theme, expect_theme
from bee_web.ui.tree import lineage, tree_order
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.host import Event
    from bee_web.scene.entity import Entity
    from bee_web.ui.protocols import EngineWidgets

_SAMPLES = (0.5, 0.3, 0.7, 0.1, 0.9)


class UI:
    """The theme, the keyboard focus and hit tests. A frame costs what changed in it."""

    def __init__(self, engine: EngineWidgets) -> None:
        self._engine = engine
        self._theme = Theme()
        expect_theme(self._theme)
        self._widgets: dict[int, Widget] = {}
        self._joined = 0
        self._dialogs: dict[Widget, None] = {}
        self._stale: dict[Widget, None] = {}
        self._asking: dict[Widget, None] = {}
        """Called ``focus`` before they joined."""
        self._followed: dict[Entity, Callable[[], None]] = {}
        self._watch: Subscription[Entity] = Subscription(OWN_CHANGE)
        self._context: tuple[object, ...] = ()
        self._was_modal = False
        self._targets = Targets(engine)
        self._mirror = Mirror(engine, self._targets)
        self._focus = Focus(self)
        self._pointer = Pointer(self)
        self._handles = Handles(self)
        engine.on_event("pointer", self._pointer.on_pointer)
        engine.on_event("wheel", self._pointer.on_wheel)
        engine.on_event("blur", self._pointer.on_blur)
        engine.on_event("blur", lambda _: self._focus.release_key())
        engine.on_event("key", self._focus.on_key)
        engine.on_event("ui", self._on_page_event)
        engine.on_phase(Phase.INPUT, self._begin_frame)
        engine.on_phase(Phase.BEFORE_DRAW, self._before_draw)

    @property
    def theme(self) -> Theme:
        """The theme of every widget that has no other. Change it, or write a new one."""
        return self._theme

    @theme.setter
    def theme(self, value: Theme) -> None:
        self._theme = checked_theme(value)
        expect_theme(value)
        for widget in self._in_order():
            widget._inherit()

    @property
    def widgets(self) -> list[Widget]:
        """The widgets that are shown and not shut out by a dialog, in the order of Tab."""
        return [each for each in self._shown_widgets() if not isinstance(each, Handle)]

    @property
    def focused(self) -> Entity | None:
        """The widget, or other ``focusable`` entity, that has the keyboard."""
        self._catch_up()
        widget = self._focus.widget
        return None if widget is None else entity_of(widget)

    @property
    def modal(self) -> Widget | None:
        """The dialog in front, while one is open."""
        self._catch_up()
        return self._targets.modal

    @property
    def has_keys(self) -> bool:
        """Whether the arrow keys, Enter and Space go to widgets and not to the game."""
        return self.focused is not None or self._targets.modal is not None

    def navigate(self, direction: str) -> bool:
        """Act as an arrow key; with nothing focused, focus the first. Returns whether it did."""
        direction = choice(direction, "direction", DIRECTIONS)
        self._catch_up()
        return self._focus.navigate(direction)

    def activate(self) -> bool:
        """Act as Enter. Returns whether a widget took it."""
        self._catch_up()
        return self._focus.activate()

    def cancel(self) -> bool:
        """Act as Escape. Returns whether a widget took it."""
        self._catch_up()
        return self._focus.cancel()

    def find(self, name: str) -> Widget:
        """The shown widget with a ``name``, or else a ``label`` or text. Controls come first."""
        widgets = sorted(self.widgets, key=lambda widget: not widget._focusable)
        names = [(widget._entity_name or "", widget) for widget in widgets]
        names += [(widget.accessible_name, widget) for widget in widgets]
        for each, widget in names:
            if each and fold(each) == fold(str(name)):
                return widget
        raise LookupError(unknown("widget", name, [each for each, _ in names if each]))

    def entity_at(self, x: float, y: float) -> Entity | None:
        """What a press at a point of the screen would land on."""
        self._catch_up()
        return self._targets.first(self._targets.under(Vec2(number(x, "x"), number(y, "y"))))

    def point_on(self, entity: Entity) -> Vec2:
        """A screen point at which a press reaches an entity, after scrolling it into view."""
        reveal(entity)
        self._catch_up()
        targets = self._targets
        if not targets.is_shown(entity):
            covered = targets.modal is not None and targets.modal not in lineage(entity)
            raise UsageError(f"{entity!r} is {'behind a dialog' if covered else 'not shown'}.")
        if not targets.is_awake(entity):
            raise UsageError(f"{entity!r} is disabled, inactive or paused.")
        renderer = targets.renderer
        cameras = renderer.cameras_of(entity._stage or self._engine._stage)
        poses = [renderer.screen_matrix(entity, each) or matrix.IDENTITY for each in cameras]
        (left, top, width, height), screen = local_box(entity), Rect(0, 0, *self._engine.size)
        reason = "is off the screen"
        for pose, across, down in product(poses, _SAMPLES, _SAMPLES):
            point = Vec2(*matrix.apply(pose, left + width * across, top + height * down))
            if screen.contains(*point):
                found = self.entity_at(*point)
                if found is entity:
                    return point
                reason = "takes no clicks" if found is None else f"is covered by {found!r}"
        raise UsageError(f"{entity!r} {reason}.")

    @cached_property
    def _shortcuts(self) -> Shortcuts:
        return Shortcuts(self._engine)

    def _shown_widgets(self) -> list[Widget]:
        self._catch_up()
        return list(filter(self._targets.is_shown, self._in_order()))

    def _in_order(self) -> list[Widget]:
        return sorted(self._widgets.values(), key=tree_order)

    def _join(self, widget: Widget) -> None:
        widget._id = self._joined = self._joined + 1
        self._widgets[widget._id] = widget
        self._targets.add(widget)
        self._mirror.add(widget)
        if widget._is_modal:
            self._dialogs[widget] = None
        if widget._wants_focus:
            self._asking[widget] = None
        if widget._shortcut is not None:
            self._shortcuts.follow(widget)

    def _leave(self, widget: Widget) -> None:
        del self._widgets[widget._id]
        for registry in (self._dialogs, self._stale, self._asking):
            registry.pop(widget, None)
        self._mirror.discard(widget)
        if widget._shortcut is not None:
            self._shortcuts.follow(widget)

    def _follow(self, entity: Entity, call: Callable[[], None]) -> None:
        """Call when an entity moves, changes size, or is shown or hidden."""
        self._followed[entity] = call
        self._watch.add(entity)

    def _unfollow(self, entity: Entity) -> None:
        del self._followed[entity]
        self._watch.discard(entity)

    def _catch_up(self) -> None:
        """Do the waiting layouts, and see whether a dialog or a scene came or went."""
        for dialog in tuple(self._dialogs):
            dialog._follow_scenes()
        self._handles.catch_up()
        renderer = self._targets.renderer
        renderer.collect()
        for entity in self._watch.take():
            if entity in self._followed:
                self._followed[entity]()
        if self._stale:
            while self._stale:
                self._stale.popitem()[0]._settle_size()
            renderer.collect()
        self._change_context()
        while self._asking:
            widget = next(iter(self._asking))
            del self._asking[widget]
            wanted, widget._wants_focus = widget._wants_focus, False
            if wanted:
                self._focus.offer(widget)
        self._focus.check()

    def _change_context(self) -> None:
        targets, stages = self._targets, self._engine._running_stages
        renderer = targets.renderer
        running = [d for d in self._dialogs if d._stage in stages and renderer.cameras_drawing(d)]
        shown = renderer.front_to_back(running) if running else ()
        targets.modal = next((each for each in shown if isinstance(each, Widget)), None)
        drawn = [(each._layers, each._hidden_layers) for each in renderer.cameras_of(stages[0])]
        context = (targets.modal, stages, drawn, *renderer.specs.values())
        if context != self._context:
            self._context = context
            for widget in self._widgets.values():
                self._mirror.touch(widget)
            self._focus.change_context()

    def _follow_screen(self) -> None:
        self._mirror.resize()
        for widget in tuple(self._widgets.values()):
            if not isinstance(widget._parent, Widget):
                widget._restyle()  # A dialog is as large as the screen.
                widget._repin()

    def _begin_frame(self, _: float) -> None:
        is_modal = self._targets.modal is not None
        if is_modal and not self._was_modal:
            # Or else a hero who walks into a conversation would walk on through it.
            self._engine.input._cancel_held()
            if (pads := vars(self._engine).get("gamepads")) is not None:
                pads._take_held()
        self._was_modal = is_modal
        self._pointer.advance(self._engine.real_dt)

    def _before_draw(self, _: float) -> None:
        self._catch_up()
        self._mirror.flush(self._focus.widget)

    def _addressee(self, event: Event) -> Widget | None:
        """The widget that a ``ui`` event is for."""
        return self._widgets.get(event["id"]) if "id" in event else self._focus.widget

    def _on_page_event(self, event: Event) -> None:
        self._catch_up()
        action = event["action"]
        widget = self._addressee(event)
        if action in ("focus", "refocus", "leave"):
            self._mirror.refocus()
        elif widget is not None:
            self._mirror.resend(widget)
        if action == "leave":
            self._focus.leave()
        elif widget is None or not self._targets.is_usable(widget):
            return
        elif action == "focus":
            self._focus.offer(widget, by_player=True)
        elif action == "click":
            widget.click()
        elif action == "text":
            widget._edit(str(event["text"]))
        elif action == "scroll" and isinstance(widget, ScrollView):
            widget._scroll(Vec2(number(event["x"], "x"), number(event["y"], "y")))
