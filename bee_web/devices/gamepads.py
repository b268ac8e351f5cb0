"""Turns what gamepads report into controls, and into moves of the widgets' focus."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from bee_web.devices.shared import DIRECTIONS, Demand, stick_strengths
from bee_web.errors import non_negative, within
from bee_web.input.names import PAD_BUTTONS, PAD_STICKS, on_any_pad, on_pad
from bee_web.input.state import _HELD_FROM, Controls
from bee_web.phases import Phase
from bee_web.scene.hooks import Hooked, hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.host import Event
    from bee_web.ui.protocols import EngineWidgets

__all__ = ["Gamepad", "Gamepads"]

_STEERING = {
    f"{part}_{direction}": direction for part in ("pad", "left_stick") for direction in DIRECTIONS
}
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.12
_TRIGGER_DEAD_ZONE = 0.05
MAX_RUMBLE = 5.0


class Gamepad(Controls):
    """One pad, for games with several players. ``engine.input`` hears all pads as one."""

    def __init__(self, engine: EngineWidgets, index: int, name: str, number: int) -> None:
        self.number = number
        """The 2 in ``"pad_a@2"``: the lowest, from 1, that was free when it was connected."""
        self.index = index
        """The browser's number for it, which stays the same while it is connected."""
        self.name = name
        """What the browser calls the device."""
        self.connected = True
        """False once it has been unplugged."""
        self._engine = engine
        self._values: dict[str, float] = {}
        self._pressed: set[str] = set()
        self._taken: set[str] = set()
        """Down, but the widgets took the press, so the game does not see it."""

    def __repr__(self) -> str:
        return f"<Gamepad {self.index} {self.name!r}>"

    def strength(self, name: str) -> float:
        """How far an action or a control is pushed on this pad, from 0 to 1."""
        controls = self._resolve(name)
        if any(self._strength(each) < _HELD_FROM for each in self._pressed.intersection(controls)):
            return 1.0  # A tap shorter than a frame.
        return max(map(self._strength, controls))

    def just_pressed(self, name: str) -> bool:
        """Whether it went down on this pad since the last frame."""
        return not self._pressed.isdisjoint(self._resolve(name))

    def rumble(self, seconds: float = 0.2, strength: float = 1) -> None:
        """Shake the pad, if it and the browser can, for up to 5 seconds."""
        seconds = min(non_negative(seconds, "seconds"), MAX_RUMBLE)
        strength = min(non_negative(strength, "strength"), 1.0)
        bridge = self._engine.host.bridge("devices")
        if bridge is not None and self.connected:
            bridge.rumble(self.index, seconds, strength)

    def _owns(self, control: str) -> bool:
        return control == on_pad(on_any_pad(control), self.number)

    def _resolve(self, name: str) -> list[str]:
        controls = self._engine.input._resolve(name)
        return [on_any_pad(each) if self._owns(each) else each for each in controls]

    def _strength(self, control: str) -> float:
        return 0.0 if control in self._taken else self._values.get(control, 0.0)


class Gamepads(Hooked):
    """``engine.gamepads``. Pads work without it: it is for settings and for several players."""

    def __init__(self, engine: EngineWidgets) -> None:
        self._engine = engine
        self._pads: dict[int, Gamepad] = {}
        self._dead_zone = 0.2
        self._demand = Demand.of(engine)
        self._repeating: tuple[Gamepad, str] | None = None
        self._until_repeat = 0.0
        self._frame = engine.frame
        engine.on_event("gamepad", self._on_event)
        engine.on_event("blur", lambda _: self._take_held())
        engine.on_phase(Phase.INPUT, self._begin_frame)

    @hook
    def on_connect(self, pad: Gamepad) -> None:
        """Called for a new pad. Browsers show one only once a button on it has been pressed."""

    @hook
    def on_disconnect(self, pad: Gamepad) -> None:
        """Called when a pad goes. Whatever it held has been released."""

    @property
    def connected(self) -> Sequence[Gamepad]:
        """The pads, in the order in which they came."""
        return tuple(self._pads.values())

    @property
    def dead_zone(self) -> float:
        """How far a stick can be off centre and count as at rest, from 0 to 0.9."""
        return self._dead_zone

    @dead_zone.setter
    def dead_zone(self, value: float) -> None:
        self._dead_zone = within(value, "dead_zone", 0, 0.9)

    def _on_event(self, event: Event) -> None:
        self._forget_old_presses()
        index = event.get("index", 0)
        pad = self._pads.get(index)
        if not event.get("connected", True):
            if pad is not None:
                pad.connected = False
                del self._pads[index]
                self._update(pad, {})
                self._engine._invoke(self.on_disconnect, pad)
            return
        if pad is None:
            taken = {each.number for each in self._pads.values()}
            number = next(each for each in count(1) if each not in taken)
            pad = self._pads[index] = Gamepad(self._engine, index, event.get("name", ""), number)
            self._engine._invoke(self.on_connect, pad)
        self._update(pad, self._controls_of(event))

    def _controls_of(self, event: Event) -> dict[str, float]:
        buttons = zip(PAD_BUTTONS, event.get("buttons", ()), strict=False)
        values = {
            name: min(float(push), 1.0) for name, push in buttons if push > _TRIGGER_DEAD_ZONE
        }
        left_x, left_y, right_x, right_y = (*event.get("axes", ()), 0, 0, 0, 0)[:4]
        strengths = (
            *stick_strengths(left_x, left_y, self._dead_zone),
            *stick_strengths(right_x, right_y, self._dead_zone),
        )
        return values | {
            name: push for name, push in zip(PAD_STICKS, strengths, strict=True) if push
        }

    def _update(self, pad: Gamepad, values: dict[str, float]) -> None:
        before, pad._values = pad._values, values
        pad._taken.intersection_update(values)
        for control in before | values:
            if before.get(control, 0.0) < _HELD_FROM <= values.get(control, 0.0):
                if self._engine.input._offer_pad_press(control):
                    pad._taken.add(control)
                elif self._offer_to_widgets(control):
                    pad._taken.add(control)
                    self._repeating, self._until_repeat = (pad, control), _FIRST_REPEAT
                else:
                    pad._taken.discard(control)
                    pad._pressed.add(control)
            elif control in values and self._is_for_widgets(control, values[control]):
                pad._taken.add(control)  # A stick or a trigger on its way to a press.
            strongest = max((each._strength(control) for each in self._pads.values()), default=0.0)
            strengths = {control: strongest, on_pad(control, pad.number): pad._strength(control)}
            for name, strength in strengths.items():
                self._engine.input._set(name, strength, cancelled=not pad.connected)

    def _take_held(self) -> None:
        """Keep what is down from the game, until it is pressed anew."""
        for pad in self._pads.values():
            pad._taken.update(pad._values)

    def _offer_to_widgets(self, control: str) -> bool:
        """Whether they took it. A game that steers keeps its stick until a widget is focused."""
        if "ui" not in vars(self._engine):
            return False
        ui = self._engine.ui
        if control == "pad_a":
            return ui.has_keys and ui.activate()
        if control == "pad_b" and ui.has_keys:
            ui.cancel()
            return True
        if direction := self._direction_of(control):
            steers = self._demand.includes_any((control, *_STEERING))
            return (ui.has_keys or not steers) and ui.navigate(direction)
        return self._has_dialog()

    def _is_for_widgets(self, control: str, strength: float) -> bool:
        steers = strength < _HELD_FROM and self._direction_of(control) is not None
        return self._has_dialog() or (
            steers and "ui" in vars(self._engine) and self._engine.ui.has_keys
        )

    def _has_dialog(self) -> bool:
        return "ui" in vars(self._engine) and self._engine.ui.modal is not None

    def _direction_of(self, control: str) -> str | None:
        """The D-pad and the left stick always steer menus, whatever else is bound."""
        if control in ("pad_a", "pad_b"):
            return None
        return _STEERING.get(control) or self._engine.input._direction_of(control)

    def _begin_frame(self, _: float) -> None:
        self._forget_old_presses()
        if self._repeating is None:
            return
        pad, control = self._repeating
        self._until_repeat -= self._engine.real_dt
        if not self._direction_of(control) or pad._values.get(control, 0.0) < _HELD_FROM:
            self._repeating = None
        elif self._until_repeat <= 0:
            self._until_repeat = _NEXT_REPEAT
            self._offer_to_widgets(control)

    def _forget_old_presses(self) -> None:
        if self._frame != self._engine.frame:
            self._frame = self._engine.frame
            for pad in self._pads.values():
                pad._pressed.clear()
