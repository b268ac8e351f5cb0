"""The parts that draw a rich ``Text``, and how they appear and move."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING

from bee_web.assets import current_assets
from bee_web.render.color import css
from bee_web.render.drawables.sprite import Sprite
from bee_web.render.drawables.text import Text
from bee_web.render.rich_text.layout import Line, Typesetter
from bee_web.render.rich_text.pieces import FILL, OUTLINE, Piece, pieces_of, start_of
from bee_web.render.rich_text.sway import Sway, sway_letters
from bee_web.render.text_layout import letters_of
from bee_web.scene.mixins.bounds import local_box
from bee_web.scene.parts import Family, Part
from bee_web.store.columns import store
from bee_web.text.markup import PICTURE, Run, RunStyle, parse_markup

if TYPE_CHECKING:
    from collections.abc import Sequence

_id_of = attrgetter("_store_id")


def checked_runs(markup: str) -> list[Run]:
    """The runs of some markup, whose colours and images must exist."""
    runs = parse_markup(markup)
    for style in dict.fromkeys(run.style for run in runs):
        if style.color is not None:
            css(style.color)
        if style.img is not None:
            current_assets().image(style.img)
    return runs


class _String(Part, Text):
    """A run of one line in a browser's font."""

    def show(self, piece: Piece, owner: Text) -> None:
        face, words = piece.face, piece.content
        assert face and isinstance(words, str) and piece.color
        # The owner has laid it out. This only has to paint one line.
        self._font_size, self._line_height = face.size, piece.box[3] / face.size
        self._css_font, self._string, self._unseen = face.css_font, words, piece.unseen
        self._show_only(words)
        self._align = "right" if piece.backwards else "left"
        self._color, self._outline_width = piece.color, owner._outline_width
        self._outline = piece.color if piece.coat == OUTLINE else None
        self._shadow = None if piece.coat == FILL and owner._outline else owner._shadow
        self._set_size(*piece.box[2:])

    def _show_only(self, words: str) -> None:
        before, after = self._unseen
        self._lines = [words]
        self._painted_lines = [before + words + after]


class _Picture(Part, Sprite):
    """An image, or a letter of a bitmap font."""

    def show(self, piece: Piece, owner: Text) -> None:
        if self.image is not piece.content:
            self.image = piece.content
        self.tint = piece.color
        if piece.box[2:] != (self._width, self._height) or not self._sized:
            self._resize(*piece.box[2:])


class RichView(Part):
    """Lies on its text's box, and has a child for each piece."""

    def __init__(self, text: Text) -> None:
        super().__init__(width=0, height=0)
        self._owner = text
        self._typesetter: Typesetter | None = None
        self.lines: list[Line] = []
        self.letter_ends = [0]
        """How many characters the first 0, 1, 2... letters have. An emoji can have several."""
        self._pieces: list[Piece] = []
        self._parts: list[_String | _Picture] = []
        self._moving: list[_String | _Picture] = []
        self._sway: Sway | None = None
        self._revealed, self._time = 0, 0.0
        if not isinstance(text._children, Family):
            text._children = Family(text._children)
        if not text.destroyed:
            self.join(text)

    def lay_out(self, runs: list[Run] | None) -> tuple[float, float]:
        """Break the lines, and return the size of the box. ``runs`` is None for plain text."""
        text = self._owner
        runs = [Run(text._string, RunStyle())] if runs is None else runs
        self._typesetter = Typesetter(text, runs)
        self.lines = self._typesetter.lines(text._wrap_width)
        letters = letters_of(self._typesetter.characters)
        self.letter_ends = list(accumulate(map(len, letters), initial=0))
        width = max(line.width for line in self.lines)
        return width if text._wrap_width is None else text._wrap_width, self.lines[-1].bottom

    def natural_width(self) -> float:
        """That of its longest line, were it not wrapped."""
        assert self._typesetter
        return max(line.width for line in self._typesetter.lines(None))

    def words(self) -> Sequence[str]:
        """Each line, without its images."""
        joined = ("".join(each.text for each in line.stretches) for line in self.lines)
        return [line.replace(PICTURE, "") for line in joined]

    def dress(self) -> None:
        """Make the parts match the lines and the text's colours. Old parts are used again."""
        text = self._owner
        if text.destroyed:
            return
        self.place(*local_box(text)[:2])
        self._pieces = list(pieces_of(text, self.lines, text._width))
        spare: dict[type, list[_String | _Picture]] = {_String: [], _Picture: []}
        for part in reversed(self._parts):
            spare[type(part)].append(part)
        self._parts = []
        for piece in self._pieces:
            kind = _String if piece.face else _Picture
            if spare[kind]:
                part = spare[kind].pop()
            else:
                part = kind(anchor=(0, 0))
                part.join(self)
            part.show(piece, text)
            part.z_order, part.blend = piece.coat, text.blend
            part.place(*piece.box[:2])
            self._parts.append(part)
        for part in (*spare[_String], *spare[_Picture]):
            part.destroy()
        moving = [at for at, p in enumerate(self._pieces) if p.style.wave or p.style.shake]
        self._moving = [self._parts[at] for at in moving]
        if moving:
            self._sway = self._sway or Sway()
            self._sway.fill([self._pieces[at] for at in moving], text._font_size)
            if "update" not in self._hooks:
                self.update = self._move  # type: ignore[method-assign]
        self._move(0.0)
        self._revealed = self._characters_shown()
        self._show_up_to(range(len(self._pieces)))

    def reveal(self) -> None:
        """Follow ``visible_characters``, touching only the pieces between its old and new value."""
        low, high = sorted((self._revealed, revealed := self._characters_shown()))
        if low != high:
            self._revealed, pieces = revealed, self._pieces
            first = bisect_left(pieces, low, key=start_of)
            if first:
                first = bisect_left(pieces, pieces[first - 1].start, key=start_of)
            self._show_up_to(range(first, bisect_left(pieces, high, key=start_of)))

    def _characters_shown(self) -> int:
        count, last = self._owner._visible_characters, len(self.letter_ends) - 1
        return self.letter_ends[last if count is None else min(int(count), last)]

    def _show_up_to(self, places: range) -> None:
        for at in places:
            piece, part = self._pieces[at], self._parts[at]
            part.visible = piece.start < self._revealed
            if isinstance(part, _String) and part.visible:
                words = part._string[: self._revealed - piece.start]
                if [words] != part._lines:
                    part._show_only(words)
                    part._restyle()

    def _move(self, dt: float) -> None:
        self._time += dt
        if self._moving and self._sway:
            sway_letters(store, self._sway, store.give([*map(_id_of, self._moving)]), self._time)
