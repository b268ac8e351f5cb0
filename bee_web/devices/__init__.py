"""Gamepads and on-screen controls. Both drive the same named actions as the keyboard."""

from bee_web.devices.gamepads import Gamepad, Gamepads
from bee_web.devices.touch import TouchControls
from bee_web.devices.touch_parts import TouchButton, TouchStick

__all__ = ["Gamepad", "Gamepads", "TouchButton", "TouchControls", "TouchStick"]
