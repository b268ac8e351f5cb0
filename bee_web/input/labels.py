"""What to call a key or a button on the screen."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from bee_web.input.names import control_named, on_any_pad

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.host import Event
    from bee_web.host.protocol import EngineEvents

_LABELS = {
    "backquote": "`",
    "minus": "-",
    "equal": "=",
    "bracket_left": "[",
    "bracket_right": "]",
    "backslash": "\\",
    "semicolon": ";",
    "quote": "'",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "escape": "Esc",
    "control": "Ctrl",
    "control_left": "Left Ctrl",
    "control_right": "Right Ctrl",
    "numpad_add": "Numpad +",
    "numpad_subtract": "Numpad -",
    "numpad_multiply": "Numpad *",
    "numpad_divide": "Numpad /",
    "numpad_decimal": "Numpad .",
    "numpad_equal": "Numpad =",
    "mouse_left": "Left Click",
    "mouse_middle": "Middle Click",
    "mouse_right": "Right Click",
    **{f"{key}_left": f"Left {key.title()}" for key in ("shift", "alt", "meta")},
    **{f"{key}_right": f"Right {key.title()}" for key in ("shift", "alt", "meta")},
    **{f"arrow_{way}": f"{way.title()} Arrow" for way in ("left", "right", "up", "down")},
    **{f"pad_{way}": f"D-pad {way.title()}" for way in ("left", "right", "up", "down")},
}


class Labels:
    """Names for players. A key that types a character is named by the player's layout."""

    def __init__(self, engine: EngineEvents) -> None:
        self._layout: dict[str | None, str] = {}
        engine.on_event("layout", self._on_layout)
        if (bridge := engine.host.bridge("input")) is not None:
            # A title screen asks before the first frame, when no event has been delivered yet.
            self._on_layout(json.loads(bridge.watchLayout()))

    def label(self, control: str) -> str:
        """The label of a control, or of a modifier on either side."""
        control = on_any_pad(control)
        if (character := self._layout.get(control)) is not None:
            # The capital of ß is SS, which no key shows.
            return character.upper() if character.upper().lower() == character else character
        return _LABELS.get(control) or control.removesuffix("_key").replace("_", " ").title()

    @staticmethod
    def fill_in(words: str, label: Callable[[str], str], *, markup: bool) -> str:
        """Put the label of each name in braces in its place."""
        escape: Callable[[str], str] = str
        if markup:
            from bee_web.text.markup import escape_markup as escape
        return re.sub(r"\{([^{}]+)\}", lambda found: escape(label(found[1])), words)

    def _on_layout(self, event: Event) -> None:
        self._layout = {control_named(code): str(key) for code, key in event["keys"].items()}
