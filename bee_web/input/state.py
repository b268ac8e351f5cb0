"""What is held, and what changed since the last frame."""

from __future__ import annotations

from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from bee_web.errors import fraction, unknown
from bee_web.geometry.vector import Vec2
from bee_web.input.names import (
    CONTROLS,
    DEFAULT_ACTIONS,
    EITHER_SIDE,
    MOUSE_BUTTONS,
    SPECIAL_KEYS,
    control_named,
    device_of,
    on_any_pad,
)

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.host import Event
    from bee_web.input.capture import Capture
    from bee_web.input.labels import Labels
    from bee_web.render.protocols import EngineScreen

_HELD_FROM = 0.5
"""An analogue control counts as held from this far."""
_STILL = Vec2()


class Touch(NamedTuple):
    """A finger on the screen, in screen pixels."""

    id: int
    position: Vec2
    start: Vec2


class Controls:
    """The questions that follow from ``strength``, for all devices as one or for a single pad."""

    def strength(self, name: str) -> float:
        """How far an action or a control is pushed, from 0 to 1."""
        raise NotImplementedError

    def held(self, name: str) -> bool:
        """Whether an action or a control is down: pushed at least half way."""
        return self.strength(name) >= _HELD_FROM

    def axis(self, negative: str, positive: str) -> float:
        """From -1 to 1: ``axis("left", "right")``."""
        return self.strength(positive) - self.strength(negative)

    def vector(
        self, left: str = "left", right: str = "right", up: str = "up", down: str = "down"
    ) -> Vec2:
        """Two axes as a direction no longer than 1, so that diagonals are no faster."""
        direction = Vec2(self.axis(left, right), self.axis(up, down))
        return direction.normalized() if direction.length > 1 else direction


class Input(Controls):
    """``engine.input``. Each question takes an action's name, or a key's or a button's."""

    def __init__(self, engine: EngineScreen) -> None:
        self._engine = engine
        self._bridge = engine.host.bridge("input")
        self._actions: dict[str, tuple[str, ...]] = dict(DEFAULT_ACTIONS)
        self._resolved: dict[str, tuple[str, ...]] = {}
        self._values: dict[str, float] = {}
        self._pressed: set[str] = set()
        self._released: set[str] = set()
        self._cancelled: set[str] = set()
        self._device = "keyboard"
        self._touches: dict[int, Touch] = {}
        self._pointer_touch: int | None = None
        self.pointer = Vec2()
        """Where the mouse, or the first finger, is or last was, in screen pixels."""
        self.wheel = _STILL
        """Pixels scrolled in this frame; y is positive towards the user."""
        self._tell_size()
        self._claim_controls()

    def bind(self, action: str, *controls: str) -> None:
        """Make ``action`` stand for these keys, buttons and actions, in place of any it had."""
        if not isinstance(action, str) or not action:
            raise TypeError(f"An action needs a name, not {action!r}.")
        for name in controls:
            if not isinstance(name, str):
                raise TypeError(
                    f"bind takes names, as in bind({action!r}, 'space', 'pad_a'), not {name!r}. "
                    "Put * before a list."
                )
        known = self._actions
        named = (known[name] if name in known else _controls(name, known) for name in controls)
        self._actions[action] = tuple(control for each in named for control in each)
        # Not cleared: the touch controls are made from which names have been resolved.
        if action in self._resolved:
            self._resolved[action] = self._look_up(action)
        self._claim_controls()

    def bindings(self, action: str) -> Sequence[str]:
        """The keys and buttons of an action."""
        if action not in self._actions:
            raise ValueError(unknown("action", action, self._actions))
        return self._actions[action]

    async def next_control(self) -> str:
        """Wait for a key, a mouse button or a gamepad control, and give its name, for ``bind``.

        The game, the widgets and the browser do not act on that press.
        """
        return await self._capture.next_control()

    def label(self, name: str) -> str:
        """What to call a control on the screen, in the player's keyboard layout where it is known.

        An action is called by its first control on the ``device`` in use, or else by its first.
        One such as ``pad_a@2`` comes first for as long as that pad is connected.
        """
        if name not in self._actions:
            controls = _controls(name, self._actions)
            return self._labels.label(name.lower() if len(controls) > 1 else controls[0])
        controls = self._actions[name]
        control = min(controls, key=self._remoteness, default="")
        for modifier, sides in EITHER_SIDE.items():
            if control in sides and set(sides) <= set(controls):
                control = modifier
        return self._labels.label(control)

    def hint(
        self,
        keyboard: str,
        *,
        gamepad: str | None = None,
        touch: str | None = None,
        markup: bool = False,
    ) -> str:
        """The words for the ``device`` in use, or else the keyboard's.

        In them, ``{jump}`` becomes the ``label`` of that action or control. With ``markup``,
        labels are escaped, since a key may be called ``[``.
        """
        words = {"gamepad": gamepad, "touch": touch}.get(self._device)
        words = keyboard if words is None else words
        return self._labels.fill_in(words, self.label, markup=markup)

    @property
    def device(self) -> str:
        """What was last pressed: ``"keyboard"`` (the mouse too), ``"gamepad"`` or ``"touch"``."""
        return self._device

    def just_pressed(self, name: str) -> bool:
        """Whether it went down since the last frame."""
        return not self._pressed.isdisjoint(self._resolve(name))

    def just_released(self, name: str) -> bool:
        """Whether it went up since the last frame, with no other key of the action still down."""
        controls = self._resolve(name)
        return not self._released.isdisjoint(controls) and not any(
            self._values.get(control, 0.0) >= _HELD_FROM
            for control in controls
            if control not in self._released
        )

    def just_cancelled(self, name: str) -> bool:
        """Whether it is ``just_released`` although the player did not let go.

        The game lost the focus, a dialog opened, the system took a touch for a gesture of its own,
        an on-screen control was hidden under the finger, or a gamepad was pulled out.
        """
        return self.just_released(name) and not self._cancelled.isdisjoint(self._resolve(name))

    def strength(self, name: str) -> float:
        """How far it is pushed, from 0 to 1. A tap shorter than a frame gives 1 for that frame."""
        controls = self._resolve(name)
        if self._released and not self._released.isdisjoint(self._pressed.intersection(controls)):
            return 1.0
        return max(filter(None, map(self._values.get, controls)), default=0.0)

    @property
    def any_just_pressed(self) -> bool:
        """Whether any key, button or finger went down since the last frame, media keys apart."""
        return not self._pressed <= SPECIAL_KEYS

    @property
    def pointer_world(self) -> Vec2:
        """``pointer`` in world space, through the camera whose viewport it is in."""
        engine = self._engine
        under = engine.layers.renderer(engine).camera_at(engine._running_stages[0], *self.pointer)
        return (under or engine.camera).screen_to_world(*self.pointer)

    @property
    def touches(self) -> Sequence[Touch]:
        """The fingers on the screen, oldest first. The first also acts as ``mouse_left``."""
        return tuple(self._touches.values())

    def capture_wheel(self, captured: bool = True) -> None:
        """Keep the wheel from scrolling the page while it is over the focused game."""
        if self._bridge is not None:
            self._bridge.captureWheel(bool(captured))

    def press(self, name: str) -> None:
        """Act as if a key, or the first key of an action, went down before the next frame."""
        self._engine.host.post({"type": "key", "code": self._look_up(name)[0], "down": True})

    def release(self, name: str) -> None:
        """Undo ``press``."""
        self._engine.host.post({"type": "key", "code": self._look_up(name)[0], "down": False})

    def drive(self, name: str, value: float) -> None:
        """Set a control, or an action itself, to a strength from 0 to 1, as a device does."""
        self._set(self._driven_by(name), fraction(value, "value"))

    @cached_property
    def _capture(self) -> Capture:
        from bee_web.input.capture import Capture

        return Capture(self._engine)

    @cached_property
    def _labels(self) -> Labels:
        from bee_web.input.labels import Labels

        return Labels(self._engine)

    def _remoteness(self, control: str) -> int:
        """Least for the controls that a player has in hand."""
        if control == on_any_pad(control):
            return 1 if device_of(control) == self._device else 2
        pads = vars(self._engine).get("gamepads")
        is_connected = pads is not None and any(pad._owns(control) for pad in pads.connected)
        return 0 if is_connected else 3

    def _tell_size(self) -> None:
        if self._bridge is not None:
            self._bridge.listen(self._engine.width, self._engine.height)

    def _offer_pad_press(self, control: str) -> bool:
        """A gamepad's control went down. Returns whether ``next_control`` took it."""
        self._device = "gamepad"
        return "_capture" in vars(self) and self._capture.take(control)

    def _direction_of(self, control: str) -> str | None:
        """Which of the four direction actions a control is bound to, for steering menus."""
        return next((way for way in DEFAULT_ACTIONS if control in self._look_up(way)), None)

    def _resolve(self, name: str) -> tuple[str, ...]:
        try:
            controls = self._resolved.get(name)
        except TypeError:
            controls = None  # Looking it up says what is wrong.
        if controls is None:
            controls = self._resolved[name] = self._look_up(name)
            if name not in self._actions:
                self._claim_controls()
        return controls

    def _claim_controls(self) -> None:
        """Tell the page what the game uses, so that the browser does not act on it."""
        if self._bridge is not None:
            self._bridge.claim(" ".join(self._used_controls()))

    def _used_controls(self) -> Iterable[str]:
        """Those that the game binds or asks about."""
        asked = (each for name, each in self._resolved.items() if name not in self._actions)
        return chain(*self._actions.values(), *asked)

    def _look_up(self, name: str) -> tuple[str, ...]:
        if isinstance(name, list | set | dict):
            raise TypeError(
                f"Expected the name of one key or action, not {name!r}. "
                "For any of several keys, bind them to an action."
            )
        if name in self._actions:
            return *self._actions[name], f"action:{name}"
        return _controls(name, self._actions)

    def _driven_by(self, name: str) -> str:
        """The control that a device sets for a name. Each action has one of its own."""
        return self._look_up(name)[-1 if name in self._actions else 0]

    def _set(self, control: str, value: float, *, cancelled: bool = False) -> None:
        """``cancelled`` says that a release is not the player's doing."""
        was_held = self._values.get(control, 0.0) >= _HELD_FROM
        if value:
            self._values[control] = value
        else:
            self._values.pop(control, None)
        if (value >= _HELD_FROM) is not was_held:
            (self._released if was_held else self._pressed).add(control)
            if was_held and cancelled:
                self._cancelled.add(control)

    def _note_device(self, event: Event) -> None:
        if event["type"] == "touchscreen":
            self._device = "touch"
        elif event.get("phase") == "down":
            self._device = "touch" if event.get("kind") == "touch" else "keyboard"
        elif event.get("down"):
            self._device = device_of(event["code"])

    def _begin_frame(self) -> None:
        self.wheel = _STILL
        if self._pressed or self._released:
            self._cancelled.clear()
            self._pressed.clear()
            self._released.clear()

    def _on_key(self, event: Event) -> None:
        code = event["code"]
        control = code if code.startswith("action:") else control_named(code)
        if control is None or event.get("repeat"):
            return
        self._set(control, float(event["down"]))
        if device_of(control) == "gamepad" and (shared := on_any_pad(control)) != control:
            pads = (each for each in self._values if each.startswith(f"{shared}@"))
            self._set(shared, float(any(pads)))

    def _on_pointer(self, event: Event) -> None:
        phase, position = event["phase"], Vec2(event["x"], event["y"])
        if event.get("kind") == "touch" and not self._on_touch(event["id"], phase, position):
            return
        if phase != "cancel":
            self.pointer = position
        button = event.get("button", 0)
        if phase == "cancel":
            # The event does not say which buttons were down.
            for control in MOUSE_BUTTONS[: 1 if event.get("kind") == "touch" else None]:
                self._set(control, 0.0, cancelled=True)
        elif phase in ("down", "up") and 0 <= button < len(MOUSE_BUTTONS):
            self._set(MOUSE_BUTTONS[button], float(phase == "down"))

    def _on_touch(self, finger: int, phase: str, position: Vec2) -> bool:
        """Track a finger, and return whether it is the one that acts as the mouse."""
        if phase == "down":
            if not self._touches:
                self._pointer_touch = finger
            self._touches[finger] = Touch(finger, position, position)
        elif finger not in self._touches:
            return False
        elif phase == "move":
            self._touches[finger] = self._touches[finger]._replace(position=position)
        else:
            del self._touches[finger]
        return finger == self._pointer_touch

    def _on_wheel(self, event: Event) -> None:
        self.wheel += (event["dx"], event["dy"])

    def _on_blur(self, _: Event) -> None:
        self._touches.clear()
        self._cancel_held()

    def _cancel_held(self) -> None:
        for control in tuple(self._values):
            self._set(control, 0.0, cancelled=True)


def _controls(name: str, actions: Iterable[str]) -> tuple[str, ...]:
    if isinstance(name, str):
        if name.lower() in EITHER_SIDE:
            return EITHER_SIDE[name.lower()]
        if control := control_named(name):
            return (control,)
    raise ValueError(unknown("key or action", name, (*actions, *CONTROLS, *EITHER_SIDE)))
