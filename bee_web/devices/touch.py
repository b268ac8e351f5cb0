"""Shows the on-screen controls on a touch device, and gives them their fingers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from bee_web.devices.shared import DIRECTIONS, Demand
from bee_web.devices.touch_parts import TouchButton, TouchPart, TouchStick
from bee_web.errors import UsageError, warn_once
from bee_web.geometry.matrix import bounds
from bee_web.geometry.vector import Pair, Vec2
from bee_web.phases import Phase

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.geometry.rect import Edges
    from bee_web.host import Event
    from bee_web.scene.entity import Entity
    from bee_web.ui.protocols import EngineWidgets

__all__ = ["TouchControls"]

P = TypeVar("P", bound=TouchPart)

# In units of the screen's shorter side, from the nearest bottom corner of the safe area.
_STICK_INSET, _STICK_RADIUS = 0.21, 0.14
_BUTTON_RADIUS = 0.085
_BUTTON_INSETS = (
    (0.15, 0.16),
    (0.36, 0.13),
    (0.13, 0.37),
    (0.34, 0.34),
    (0.57, 0.12),
    (0.12, 0.58),
    (0.55, 0.33),
    (0.33, 0.56),
    (0.54, 0.54),
    (0.12, 0.79),
    (0.33, 0.77),
    (0.54, 0.75),
)


class TouchControls:
    """``engine.touch_controls``: a stick and buttons, shown while the player uses a touch screen.

    Until the game adds its own, there is a stick if the running scene reads ``"left"``,
    ``"right"``, ``"up"`` or ``"down"``, and a button for each other action that it reads.
    """

    def __init__(self, engine: EngineWidgets) -> None:
        self.enabled = True
        """False hides the controls, and lets all touches through."""
        self.keep_clear: Sequence[Entity] = ()
        """Entities that no control may hide, besides those that a camera follows."""
        self._engine = engine
        self._unit, self._area = min(engine.size), engine.safe_area
        self._demand = Demand.of(engine)
        self._is_automatic = True
        self._automatic: dict[str, TouchPart] = {}
        self._parts: list[TouchPart] = []
        self._is_touching = False
        self._owners: dict[int, TouchPart | None] = {}
        """The fingers that began on a control, and what each is on now."""
        self._driven: dict[str, float] = {}
        # Above the widgets, since the controls are drawn over them.
        for kind in ("touchscreen", "key", "gamepad"):
            engine.on_event(kind, self._on_device, priority=50)
        engine.on_event("pointer", self._on_pointer, priority=50)
        engine.on_event("blur", self._on_blur, priority=50)
        engine.on_phase(Phase.BEFORE_DRAW, self._refresh)
        engine._overlays.append(self._draw)
        # First, so that a game's on_resize can place the controls anew.
        engine.canvas._screen_listeners.insert(0, self._follow_screen)

    @property
    def parts(self) -> Sequence[TouchPart]:
        """The sticks and buttons, shown or not."""
        return tuple(self._parts)

    @property
    def shown(self) -> bool:
        """Whether they are on the screen: after a touch, until a key or a gamepad is used."""
        in_dialog = "ui" in vars(self._engine) and self._engine.ui.modal is not None
        return self.enabled and self._is_touching and not in_dialog

    def add_stick(
        self,
        left: str = "left",
        right: str = "right",
        up: str = "up",
        down: str = "down",
        *,
        position: Pair | None = None,
        radius: float | None = None,
    ) -> TouchStick:
        """Add a stick for four actions. The first goes bottom left, and a second bottom right."""
        self._take_over(left, right, up, down)
        return self._add(self._new_stick((left, right, up, down)), position, radius)

    def add_button(
        self,
        action: str,
        *,
        label: str | None = None,
        position: Pair | None = None,
        radius: float | None = None,
    ) -> TouchButton:
        """Add a button for an action or a key. Twelve find their own places, bottom right."""
        self._take_over(action)
        room = len(self._button_places())
        if position is None and self._count(TouchButton) >= room:
            raise UsageError(f"After {room} touch buttons, each needs a position.")
        button = self._new_button(action)
        button.label = button.label if label is None else str(label)
        return self._add(button, position, radius)

    def clear(self) -> None:
        """Remove every control. None is added by itself from then on."""
        self._is_automatic = False
        self._parts.clear()

    def _take_over(self, *actions: str) -> None:
        for action in actions:
            self._engine.input._resolve(action)
        if self._is_automatic:
            self.clear()

    def _add(self, part: P, position: Pair | None, radius: float | None) -> P:
        if position is None:
            part._corner = (isinstance(part, TouchButton) or self._count(TouchStick) > 0, True)
        else:
            part.position = position
        if radius is not None:
            part.radius = radius
        self._parts.append(part)
        return part

    def _count(self, kind: type) -> int:
        return sum(isinstance(part, kind) for part in self._parts)

    def _new_stick(self, actions: tuple[str, ...]) -> TouchStick:
        inset = _STICK_INSET * self._unit
        x = self._area.right - inset if self._count(TouchStick) else self._area.left + inset
        position = Vec2(x, self._area.bottom - inset)
        return TouchStick(actions, position, _STICK_RADIUS * self._unit)

    def _button_places(self) -> list[Vec2]:
        """Those that are on the screen. A second stick pushes them up."""
        lift = 2 * _STICK_INSET - 0.04 if self._count(TouchStick) > 1 else 0.0
        insets = (Vec2(across, up + lift) * self._unit for across, up in _BUTTON_INSETS)
        corner = Vec2(self._area.right, self._area.bottom)
        return [corner - inset for inset in insets if inset.y < self._area.height]

    def _new_button(self, action: str) -> TouchButton:
        places = self._button_places()
        position = places[self._count(TouchButton) % len(places)]
        return TouchButton(action, action.replace("_", " "), position, _BUTTON_RADIUS * self._unit)

    def _follow_screen(self) -> None:
        """Keep each control's place by its nearest corner, and its share of the shorter side."""
        old, new, unit = self._area, self._engine.safe_area, min(self._engine.size)
        growth = unit / self._unit
        for part in self._parts:
            corner = part._corner or (
                part.position.x > old.center.x,
                part.position.y > old.center.y,
            )
            before, after = (Vec2(*area[:2]) + Vec2(*area[2:]) * corner for area in (old, new))
            part.position = after + (part.position - before) * growth
            part.radius *= growth
            part._corner = corner
        self._unit, self._area = unit, new

    def _lay_out_by_demand(self) -> None:
        asked, actions = self._demand.names, self._engine.input._actions
        wanted = [""] if any(name in asked for name in DIRECTIONS) else []
        buttons = [
            name
            for name in asked
            # A tap is mouse_left already.
            if name in actions and name not in DIRECTIONS and "mouse_left" not in actions[name]
        ]
        if left_out := buttons[len(_BUTTON_INSETS) :]:
            warn_once(
                f"There is no room for a touch button for {left_out[0]!r}. Choose the buttons "
                "with engine.touch_controls.add_button."
            )
        wanted += buttons[: len(_BUTTON_INSETS)]
        if wanted != list(self._automatic):
            old, self._automatic, self._parts = self._automatic, {}, []
            for name in wanted:
                new = self._new_button(name) if name else self._new_stick(DIRECTIONS)
                # The same object is kept, so that a finger on it stays on it.
                part = self._automatic[name] = old.get(name, new)
                part.position = new.position
                self._add(part, None, None)

    def _refresh(self, _: float = 0.0) -> None:
        if self._is_automatic and self._is_touching and not self._demand.is_stale:
            self._lay_out_by_demand()
        if self._owners:
            usable = self._usable()
            for finger, part in self._owners.items():
                if part not in usable:
                    self._move(finger, None, Vec2(), cancelled=True)

    def _usable(self) -> list[TouchPart]:
        return [part for part in self._parts if part.visible] if self.shown else []

    def _on_device(self, event: Event) -> None:
        if event["type"] == "touchscreen":
            self._is_touching = True
        elif not self._owners and (event.get("down") or any(event.get("buttons", ()))):
            self._is_touching = False

    def _on_blur(self, _: Event) -> None:
        for finger in self._owners:
            self._move(finger, None, Vec2(), cancelled=True)
        self._owners.clear()

    def _on_pointer(self, event: Event) -> bool:
        if event.get("kind") != "touch":
            return False
        finger, phase, point = event["id"], event["phase"], Vec2(event["x"], event["y"])
        if phase == "down":
            self._is_touching = True
            self._refresh()
            part = self._part_at(point)
            if part is None or self._is_on_a_widget(point):
                return False
        elif finger not in self._owners:
            return False
        elif phase != "move":
            part = None
        elif not isinstance(part := self._owners[finger], TouchStick):
            # A thumb can roll from one button to the next, but keeps the stick wherever it goes.
            part = self._part_at(point)
        self._move(finger, part, point, cancelled=phase == "cancel")
        if phase not in ("down", "move"):
            del self._owners[finger]
        return True

    def _part_at(self, point: Vec2) -> TouchPart | None:
        touched = [part for part in self._usable() if part._distance(point) <= 1]
        return min(touched, key=lambda part: part._distance(point), default=None)

    def _is_on_a_widget(self, point: Vec2) -> bool:
        """A menu's button that happens to lie under a control must still work."""
        if "ui" not in vars(self._engine):
            return False
        return bool(getattr(self._engine.ui.entity_at(*point), "focusable", False))

    def _move(self, finger: int, part: TouchPart | None, point: Vec2, *, cancelled: bool) -> None:
        old, self._owners[finger] = self._owners.get(finger), part
        if old is not None and old is not part:
            del old._fingers[finger]
        if part is not None:
            part._fingers[finger] = point
        driven = dict.fromkeys(self._driven, 0.0)
        for held in filter(None, self._owners.values()):
            for action, strength in held._strengths().items():
                driven[action] = max(strength, driven.get(action, 0.0))
        controls = self._engine.input
        for action, strength in driven.items():
            if strength != self._driven.get(action, 0.0):
                controls._set(controls._driven_by(action), strength, cancelled=cancelled)
        self._driven = {action: strength for action, strength in driven.items() if strength}

    def _draw(self, ctx: Any) -> None:
        parts = self._usable()
        heroes = self._hero_boxes() if parts else ()
        for part in parts:
            if any(map(part._covers, heroes)):
                part._draw_rim(ctx)
            else:
                part._draw(ctx)

    def _hero_boxes(self) -> list[Edges]:
        """Where the entities that must stay in sight are on the screen."""
        engine, scene = self._engine, self._engine.scenes.current
        seen = [(hero, engine.camera) for hero in self.keep_clear]
        for camera in (engine.camera, *engine.cameras, *(() if scene is None else scene.cameras)):
            if camera._following is not None and camera.target is None:
                seen.append((camera._following.entity, camera))
        return [
            bounds(camera._sight().pose, *hero.get_world_aabb())
            for hero, camera in seen
            if not hero.destroyed
        ]
