"""Buttons."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, Any

from bee_web.render.color import css
from bee_web.render.drawables.base import Style, flag
from bee_web.ui.label import Worded
from bee_web.ui.parts import Area, Box, Skin
from bee_web.ui.settings import frame_of, optional, sides
from bee_web.ui.theme import legible, mix

if TYPE_CHECKING:
    from bee_web.assets import Frame
    from bee_web.render.color import Color
    from bee_web.ui.parts import Insets
    from bee_web.ui.placement import Size

CONTROL_HEIGHT = 2.4
"""Of buttons and text inputs, in font sizes."""
_LIP = 3.0
_TINTS = {"pressed": "#c4c4c4", "disabled": "#85858f"}


class Button(Worded):
    """Text on a colour, or on an ``image``. It calls ``on_click``."""

    role = "button"
    _cursor = "pointer"
    focusable = True

    _image: Frame | None
    _insets: Insets | None
    secondary = Style(False, flag, "Gives it the theme's quiet colours in place of the accent.")
    color = optional(css, "The fill; None for the theme's.")
    hover_color = optional(css, "The fill under the mouse; None for a lighter ``color``.")
    pressed_color = optional(css, "The fill while held down; None for a darker ``color``.")
    disabled_color = optional(css, "The fill while disabled; None for the theme's.")
    text_color = optional(css, "The colour of the text; None for one that shows on the fill.")
    image = optional(frame_of, "A file name, an ``Image`` or an atlas frame, in place of the fill.")
    hover_image = optional(frame_of, "Shown under the mouse; None for a larger ``image``.")
    pressed_image = optional(frame_of, "Shown while held down; None for a darker ``image``.")
    disabled_image = optional(frame_of, "Shown while disabled; None for a greyer ``image``.")
    insets = optional(sides, "Pixels at the image's edges that do not stretch: a nine-slice.")

    def _build(self) -> None:
        self._skin, self._lip, self._face = Skin(self), Box(self), Box(self)
        super()._build()
        self._caption.bold, self._caption.align = True, "center"

    def _measure(self) -> Size:
        (width, height), em = self._say(self._text), self._em
        if self._image is not None and not (self._insets and self._text):
            return self._image.full_width, self._image.full_height
        return ceil(width + 2.4 * em), ceil(height + (CONTROL_HEIGHT - 1.25) * em)

    def _dress(self, area: Area) -> None:
        theme = self._theme
        state = "pressed" if self._pressed else "hover" if self._hovered else ""
        state = state if self._usable else "disabled"
        if self._image is None:
            area = self._dress_plain(area, state)
        else:
            self._dress_image(area, state, self._image)
        self._caption.color = (self.text_color or self._ink()) if self._usable else theme.muted
        self._caption.place_in(area)

    def _ink(self) -> Color:
        theme = self._theme
        if self._image is not None:
            return theme.text
        if self.color is not None:
            return legible(self.color, theme.text, theme.accent_text)
        return theme.text if self.secondary else theme.accent_text

    def _dress_plain(self, area: Area, state: str) -> Area:
        """Returns the face, which sinks onto its lip while pressed."""
        theme, (left, top, width, height) = self._theme, area
        fill: Color = self.color or (theme.control if self.secondary else theme.accent)
        if state == "disabled":
            fill = self.disabled_color or theme.disabled
        elif state == "pressed":
            fill = self.pressed_color or mix(fill, "black", 10)
        elif state == "hover":
            fill = self.hover_color or mix(fill, "white", 18)
        face = (left, top + (_LIP if state == "pressed" else 0.0), width, height - _LIP)
        lip = (left, top + _LIP, width, height - _LIP)
        self._skin.show(area, None, None)
        self._lip.show(lip, mix(fill, "black", 32), theme.corner_radius)
        self._face.show(face, fill, theme.corner_radius)
        return face

    def _dress_image(self, area: Area, state: str, image: Frame) -> None:
        own: Frame | None = getattr(self, f"_{state}_image", None)
        if state == "hover" and own is None:
            left, top, width, height = area
            more = min(2.0, min(width, height) / 16)
            area = (left - more, top - more, width + 2 * more, height + 2 * more)
        self._lip.visible = self._face.visible = False
        self._skin.show(area, own or image, self._insets, None if own else _TINTS.get(state))

    def _describe_state(self) -> dict[str, Any]:
        return {"text": self._own_words()}
