"""Text that belongs to a widget tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.errors import non_negative, positive
from bee_web.render.color import css
from bee_web.render.drawables.base import Style, flag
from bee_web.render.drawables.text import css_family, optional_count, spoken_words
from bee_web.scene.keyword_properties import ZERO
from bee_web.ui.parts import Area, Caption
from bee_web.ui.placement import Size
from bee_web.ui.settings import Marked, one_of, optional, words
from bee_web.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Sequence

_DOWN = ("top", "middle", "bottom")


class Worded(Widget):
    """A widget whose first argument is its text."""

    _text: str
    text: Style[Any] = Marked("", words, "What it says. Anything is shown as a string.")
    markup: Style[bool] = Marked(False, flag, "Whether its text and its tooltip are markup.")
    font = optional(css_family, "A font file of the game, or a family; None for the theme's.")

    def __init__(
        self, text: object = None, x: float = ZERO, y: float = ZERO, **settings: Any
    ) -> None:
        if text is not None:
            settings["text"] = text
        super().__init__(x, y, **settings)

    def _build(self) -> None:
        self._caption = Caption(self)

    def _say(self, text: str, wrap_width: float | None = None) -> Size:
        self._caption.say(
            text, self.font or self._theme.font, self._em, wrap_width, markup=self._markup
        )
        return self._caption._width, self._caption._height

    def _own_words(self) -> str:
        return spoken_words(self._text, markup=self._markup)


class Label(Worded):
    """Text in the theme's style, drawn in its parent's pass. A ``width`` wraps it."""

    role = "text"
    blocks_pointer = False

    _align: str
    _vertical_align: str
    color = optional(css, "The colour of the letters; None for the theme's.")
    bold = Style(False, flag, "Whether it is bold.")
    italic = Style(False, flag, "Whether it is italic.")
    line_height = Style(1.25, positive, "The distance between lines, in font sizes.")
    align = Style("left", one_of("left", "center", "right"), "left, center or right.")
    vertical_align = Style("middle", one_of(*_DOWN), "top, middle or bottom.")
    outline = optional(css, "The colour around the letters.")
    outline_width = Style(2.0, non_negative, "In pixels, outside the letters.")
    shadow = optional(css, "The colour of a drop shadow.")
    live = Style(False, flag, "Whether a screen reader reads out each change of the text.")
    visible_characters: Style[float | None] = Style(
        None,
        optional_count,
        "How many letters show, in their final places; None for all.",
        "_reveal",
    )

    @property
    def plain_text(self) -> str:
        """What it says, without any markup."""
        return self._own_words()

    @property
    def character_count(self) -> int:
        """The ``visible_characters`` at which all of it shows. An emoji or an image is one."""
        return self._caption.character_count

    @property
    def lines(self) -> Sequence[str]:
        """The lines as they are drawn."""
        return self._caption.lines

    def _reveal(self) -> None:
        if self._built:
            self._caption.visible_characters = self.visible_characters

    def _measure(self) -> Size:
        self._reveal()
        caption = self._caption
        caption.bold, caption.italic, caption.line_height = self.bold, self.italic, self.line_height
        _, height = self._say(self._text, self._room(0))
        return caption._natural_width(), height

    def _dress(self, area: Area) -> None:
        caption, theme = self._caption, self._theme
        caption.color = (self.color or theme.text) if self._usable else theme.muted
        caption.outline, caption.outline_width = self.outline, self.outline_width
        caption.shadow, caption.align = self.shadow, self._align
        caption.place_in(area, 0.0, _DOWN.index(self._vertical_align) / 2)

    def _describe_state(self) -> dict[str, Any]:
        return {
            "role": "status" if self.live else None,
            "aria-label": None,
            "text": self.accessible_name,
        }
