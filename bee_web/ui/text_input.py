"""Text that the player types."""

from __future__ import annotations

import re
from bisect import bisect_right
from math import ceil
from typing import Any

from bee_web.render.color import Color, css
from bee_web.render.drawables.base import Style, flag
from bee_web.render.drawables.text import MAX_TEXT_LENGTH
from bee_web.render.text_layout import letters_of
from bee_web.scene.hooks import hook
from bee_web.text.direction import is_right_to_left
from bee_web.ui.button import CONTROL_HEIGHT
from bee_web.ui.label import Worded
from bee_web.ui.parts import Area, Box
from bee_web.ui.placement import Size
from bee_web.ui.settings import count_up_to, words
from bee_web.ui.theme import mix

_DEFAULT_WIDTH = 240.0
_INDENT = 0.7
"""Font sizes between the edge and the text."""
_LINE_HEIGHT = 1.25


def _no_markup(value: object, name: str) -> bool:
    if value:
        raise ValueError("A TextInput shows what the player types, so it takes no markup.")
    return False


def _shared_start(short: list[str], long: list[str]) -> int:
    return next((at for at, letter in enumerate(short) if letter != long[at]), len(short))


def _within(limit: int, old: str, new: str) -> str:
    """``new``, with as much of what was just entered as the limit of letters allows."""
    before, after = letters_of(old), letters_of(new[:MAX_TEXT_LENGTH])
    # Text that the game made too long can be edited without losing any more of it.
    excess = len(after) - max(limit, len(before))
    if excess > 0:
        kept = _shared_start(before, after)
        end = len(after) - _shared_start(before[kept:][::-1], after[::-1])
        del after[end - excess : end]
    return "".join(after)


class TextInput(Worded):
    """A text field. The browser's own input does the editing, so paste and IME work."""

    role = "textbox"
    _cursor = "text"
    _takes_text = True
    focusable = True

    _placeholder: str
    _max_length: int
    _lines: int
    placeholder = Style("", words, "A hint that shows while it is empty.")
    max_length = Style(
        1000,
        count_up_to(MAX_TEXT_LENGTH),
        "The most letters that the player can enter. An emoji is one.",
    )
    lines = Style(
        1, count_up_to(1000), "Its height in lines. With more than 1, Enter breaks a line."
    )
    markup = Style(False, _no_markup, "Always False.")
    password = Style(False, flag, "Shows dots in place of the characters, on one line.")

    @hook
    def on_change(self, value: str) -> Any:
        """Called with the whole text after each edit by the player."""

    @hook
    def on_submit(self, value: str) -> Any:
        """Called with the text when the player presses Enter, or Ctrl+Enter on several lines."""

    @property
    def _is_tall(self) -> bool:
        return self._lines > 1 and not self.password

    def _element_tag(self) -> str:
        return "textarea" if self._is_tall else "input"

    def _edit(self, text: str) -> None:
        text = re.sub("\r\n?", "\n", text) if self._is_tall else " ".join(text.splitlines())
        text = _within(self._max_length, self._text, text)
        if text != self._text:
            self.text = text
            self.on_change(text)

    def _confirm(self) -> None:
        self.on_submit(self._text)

    def _own_words(self) -> str:
        return self._placeholder

    def _build(self) -> None:
        self._well = Box(self)
        super()._build()

    def _measure(self) -> Size:
        more_lines = self._lines - 1 if self._is_tall else 0
        return _DEFAULT_WIDTH, ceil((CONTROL_HEIGHT + more_lines * _LINE_HEIGHT) * self._em)

    def _dress(self, area: Area) -> None:
        theme, indent, (left, top, width, height) = self._theme, _INDENT * self._em, area
        edge: Color = mix(theme.control, theme.muted, 70 if self._hovered else 20)
        fill, edge = (theme.field, edge) if self._usable else (theme.disabled, theme.disabled)
        self._well.show(area, fill, theme.corner_radius, edge, 1.5)
        text = "•" * len(self._text) if self.password else self._text
        inset = self._inset()
        inner = (left + indent, top + inset, max(width - 2 * indent, 0.0), height - 2 * inset)
        shown = self._fitted(text or self._placeholder, *inner[2:])
        self._say(shown)
        self._caption.align = "right" if is_right_to_left(shown) else "left"
        if text and self._focused and self._ui is not None and self._ui._mirror.is_live:
            self._caption.visible = False
        self._caption.color = theme.text if text and self._usable else theme.muted
        self._caption.place_in(inner, float(is_right_to_left(shown)), 0.0 if self._is_tall else 0.5)

    def _inset(self) -> float:
        """Pixels above the first line of several, which put it where a single line is."""
        return (CONTROL_HEIGHT - _LINE_HEIGHT) / 2 * self._em if self._is_tall else 0.0

    def _fitted(self, text: str, width: float, height: float) -> str:
        """As much of the text as there is room for."""
        if not self._is_tall:
            self._caption.font, self._caption.font_size = self.font or self._theme.font, self._em
            return self._shortened(" ".join(text.splitlines()), width)
        self._say(text, width)
        lines, count = (
            list(self._caption.lines),
            max(int(height / _LINE_HEIGHT / self._em + 0.01), 1),
        )
        if len(lines) > count:
            lines[count - 1 :] = [self._shortened(lines[count - 1] + "…", width)]
        return "\n".join(lines)

    def _shortened(self, text: str, room: float) -> str:
        caption = self._caption
        measure = (lambda words: self._say(words)[0]) if caption._bitmap_font else caption._measure
        if measure(text) <= room:
            return text
        letters = letters_of(text[: max(int(room), 0)])
        ends = range(1, len(letters) + 1)
        count = bisect_right(ends, room, key=lambda end: measure("".join(letters[:end]) + "…"))
        return "".join(letters[:count]) + "…"

    def _describe_state(self) -> dict[str, Any]:
        return {
            "role": None,
            "type": "password" if self.password else None if self._is_tall else "text",
            # The browser counts an emoji as two or more, so `_edit` keeps to `max_length`.
            "maxlength": MAX_TEXT_LENGTH,
            "placeholder": self._placeholder or None,
            "field": {
                "value": self._text,
                "font": self._caption._css_font,
                "color": css(self._theme.text) if self._focused else "transparent",
                "padding": f"{self._inset()}px {_INDENT * self._em}px",
                "lineHeight": _LINE_HEIGHT if self._is_tall else "normal",
            },
        }
