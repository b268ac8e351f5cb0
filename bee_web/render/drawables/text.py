"""Text in any script."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from bee_web.assets import current_assets
from bee_web.errors import choice, non_negative, positive
from bee_web.host import DEFAULT_FONT, current_host
from bee_web.render.color import Color, css, optional_css
from bee_web.render.drawables.base import Drawable, Style, flag
from bee_web.render.records import TEXT
from bee_web.render.text_layout import letters_of, wrap
from bee_web.scene.keyword_properties import ZERO
from bee_web.text.direction import is_right_to_left

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.render.rich_text.view import RichView
    from bee_web.text.bmfont import BitmapFont
    from bee_web.text.markup import Run

MAX_TEXT_LENGTH = 100_000
_ALIGNMENTS = ("left", "center", "right")
_GENERIC_FAMILIES = ("serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui")


def css_family(font: str, name: str = "font") -> str:
    """A font file of the game, or a list of families, as CSS."""
    if not isinstance(font, str) or not font.strip():
        raise TypeError(f"{name} must be a family or a font file's name, not {font!r}.")
    if bitmap_font(font):
        families = [DEFAULT_FONT]  # For the characters that it lacks.
    elif font.lower().endswith((".ttf", ".otf", ".woff", ".woff2")):
        families = [current_assets().font(font)]
    else:
        families = font.split(",")
    bare = (family.strip(" \"'").replace("\\", "").replace('"', "") for family in families)
    quoted = [each if each in _GENERIC_FAMILIES else f'"{each}"' for each in bare]
    fallbacks = [] if quoted[-1] in _GENERIC_FAMILIES else [f'"{DEFAULT_FONT}"', "sans-serif"]
    return ", ".join(dict.fromkeys([*quoted, *fallbacks]))


def css_font(family: str, size: float, bold: bool, italic: bool) -> str:
    """The value for a canvas's ``font``."""
    return f"{'italic ' * italic}{'bold ' * bold}{size:g}px {family}"


def bitmap_font(font: str) -> BitmapFont | None:
    """The BMFont that a ``font`` setting names, if it names one."""
    if not font.lower().endswith((".fnt", ".xml")):
        return None
    from bee_web.text.bmfont import load_bitmap_font

    return load_bitmap_font(current_assets(), font)


def spoken_words(text: str, *, markup: bool) -> str:
    """``text`` without its tags, if it is markup. Raises if they are wrong."""
    if not markup:
        return text
    from bee_web.text.markup import plain_words

    return plain_words(_runs_of(text))


def _runs_of(markup: str) -> list[Run]:
    from bee_web.render.rich_text.view import checked_runs

    return checked_runs(markup)


def optional_count(value: float | None, name: str) -> float | None:
    """The check for ``visible_characters``. A tween may pass through fractions."""
    return None if value is None else non_negative(value, name)


class Text(Drawable):
    """Text, on the ``ui`` pass unless told otherwise. Its box fits it; a ``width`` wraps it."""

    __slots__ = ()

    _look = TEXT
    _draw_layer: str | None = "ui"
    _string = ""
    _lines: Sequence[str] = ()
    _painted_lines: Sequence[str] = ()
    """The lines, with the unseen characters that set their direction."""
    _css_font = ""
    _wrap_width: float | None = None
    _laid_out = False
    _runs: list[Run] | None = None
    """The parsed text, if it is markup."""
    _bitmap_font: BitmapFont | None = None
    _rich: RichView | None = None
    """What draws it while its own record cannot: with markup, a bitmap font or a typewriter."""

    _font: str
    _font_size: float
    _bold: bool
    _italic: bool
    _line_height: float
    _align: str
    _color: str
    _outline: str | None
    _outline_width: float
    _shadow: str | None
    _visible_characters: float | None
    font = Style(DEFAULT_FONT, css_family, "A font file of the game, or a family.", "_refont")
    font_size = Style(24.0, positive, "In pixels.", "_refont")
    bold = Style(False, flag, "Whether it is bold.", "_refont")
    italic = Style(False, flag, "Whether it is italic.", "_refont")
    line_height = Style(1.25, positive, "The distance between lines, in font sizes.", "_lay_out")
    align = Style(
        "left",
        lambda value, name: choice(value, name, _ALIGNMENTS),
        "Of the lines within the box: left, center or right. The anchor places the box.",
    )
    color: Style[Color] = Style("white", css, "The colour of the letters.")
    outline: Style[Color | None] = Style(None, optional_css, "The colour around the letters.")
    outline_width = Style(2.0, non_negative, "In pixels, outside the letters.", "_box_changed")
    shadow: Style[Color | None] = Style(None, optional_css, "The colour of a drop shadow.")
    visible_characters: Style[float | None] = Style(
        None,
        optional_count,
        "How many letters show, in their final places; None for all.",
        "_reveal",
    )

    def __init__(
        self, text: object = None, x: float = ZERO, y: float = ZERO, **settings: Any
    ) -> None:
        if isinstance(y, str) and not isinstance(text, str):
            raise TypeError(f"The words come first: {type(self).__name__}({y!r}, {text!r}, {x!r}).")
        if text is not None:
            settings["text"] = text
        super().__init__(x, y, **settings)

    def _prepare(self, settings: dict[str, Any]) -> None:
        # Lay out once, and before any setting that depends on the size.
        is_sized = "font_size" in settings
        for name in (
            "text",
            "markup",
            "font",
            "font_size",
            "bold",
            "italic",
            "line_height",
            "width",
        ):
            if name in settings:
                setattr(self, name, settings.pop(name))
        if self._bitmap_font and not is_sized:
            self.font_size = self._bitmap_font.size
        self._laid_out = True
        self._refont()

    @property
    def text(self) -> str:
        """What it says. Anything that is written is turned into a string."""
        return self._string

    @text.setter
    def text(self, value: object) -> None:
        string = str(value)
        if string != self._string:
            if len(string) > MAX_TEXT_LENGTH:
                raise ValueError(f"Text can have {MAX_TEXT_LENGTH} characters, not {len(string)}.")
            if self._runs is not None:
                self._runs = _runs_of(string)
            self._string = string
            self._lay_out()

    @property
    def markup(self) -> bool:
        """Whether tags such as ``[b]`` and ``[color=gold]`` style the text."""
        return self._runs is not None

    @markup.setter
    def markup(self, value: bool) -> None:
        if bool(value) != self.markup:
            self._runs = _runs_of(self._string) if value else None
            self._lay_out()

    @property
    def plain_text(self) -> str:
        """What it says, without any markup."""
        return spoken_words(self._string, markup=self.markup)

    @property
    def character_count(self) -> int:
        """The ``visible_characters`` at which all of it shows. An emoji or an image is one."""
        return len(self._rich.letter_ends) - 1 if self._rich else len(letters_of(self._string))

    @property
    def lines(self) -> Sequence[str]:
        """The lines as they are drawn."""
        return self._lines

    @property
    def width(self) -> float:
        """The width of the box. Write a number to wrap the text to it, or None not to."""
        return self._width

    @width.setter
    def width(self, value: float | None) -> None:
        self._wrap_width = None if value is None else non_negative(value, "width")
        self._lay_out()

    def __getstate__(self) -> object:
        """The host's measuring function cannot be copied, so a copy asks for its own."""
        attributes, *rest = cast("Any", super().__getstate__())
        return {name: value for name, value in attributes.items() if name != "_measure"}, *rest

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        super().__setstate__(state)
        self._measure = current_host().text_measurer(self._css_font)

    def _refont(self) -> None:
        self._css_font = css_font(self._font, self._font_size, self._bold, self._italic)
        self._bitmap_font = bitmap_font(self.font)
        self._measure = current_host().text_measurer(self._css_font)
        self._lay_out()

    def _lay_out(self) -> None:
        if not self._laid_out:
            return
        if self._runs is not None or self._bitmap_font or self._visible_characters is not None:
            self._lay_out_rich()
            return
        if self._rich is not None:
            self._rich.destroy()
            self._rich = None
        lines = paragraphs = self._string.splitlines() or [""]
        width, wrapped = self._wrap_width, None
        if width is None:
            width = max(map(self._measure, lines))
        else:
            wrapped = [wrap(each, width, self._measure) for each in paragraphs]
            lines = [line for each in wrapped for line in each]
        self._lines = self._painted_lines = lines
        if len(paragraphs) > 1 and not self._string.isascii():
            # A text is painted in one direction, and each paragraph has its own.
            marks = ("\u202a", "") if is_right_to_left(self._string) else ("", "\u202b")
            self._painted_lines = [
                marks[is_right_to_left(paragraph)] + line
                for at, paragraph in enumerate(paragraphs)
                for line in (wrapped[at] if wrapped else [paragraph])
            ]
        self._set_size(width, len(lines) * self._font_size * self._line_height)

    def _lay_out_rich(self) -> None:
        from bee_web.render.rich_text.view import RichView

        self._rich = self._rich or RichView(self)
        size = self._rich.lay_out(self._runs)
        self._lines = self._rich.words()
        self._set_size(*size)

    def _natural_width(self) -> float:
        """That of its longest line, were it not wrapped."""
        if self._rich is not None:
            return self._rich.natural_width()
        return max(map(self._measure, self._string.splitlines() or [""]))

    def _longest_line(self) -> float:
        if self._rich is not None:
            return max(line.width for line in self._rich.lines)
        return max(map(self._measure, self._lines))

    def _reveal(self) -> None:
        if self._rich is None:
            self._lay_out()
        else:
            self._rich.reveal()

    def _restyle(self) -> None:
        super()._restyle()
        if self._rich is not None:
            self._rich.dress()

    def _box_changed(self) -> None:
        super()._box_changed()
        self._restyle()

    def _draw_margin(self) -> float:
        return self._outline_width + self._font_size / 2

    def _paint(self) -> Any:
        return (
            self._color,
            self._outline,
            self._outline_width * 2,
            () if self._rich else self._painted_lines,
            self._css_font,
            self._font_size * self._line_height,
            self._align,
            is_right_to_left(self._string),
            self._shadow,
            max(1.0, self._font_size / 12),
        )
