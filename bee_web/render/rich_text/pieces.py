"""Turns placed lines into the pieces that are drawn: short texts and sprites."""

from __future__ import annotations

import re
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from bee_web.render.rich_text.faces import BitmapFace, ImageFace, VectorFace
from bee_web.render.text_layout import letters_of

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from bee_web.assets import Frame
    from bee_web.render.drawables.text import Text
    from bee_web.render.rich_text.layout import Line, Stretch
    from bee_web.text.markup import RunStyle

SHADOW, OUTLINE, FILL = range(3)
"""The order of drawing, so that no letter's outline covers its neighbour."""
start_of = attrgetter("start")
_SHARES = {"left": 0.0, "center": 0.5, "right": 1.0}
_OVERRIDES = (("\u202d", "\u200e"), ("\u202e", "\u200f"))
"""The marks to put before and after a string, for left to right and for right to left. They make a
browser set all of it in that direction, trailing spaces included."""
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Piece(NamedTuple):
    """One record's worth of a text."""

    start: int
    """The first of the text's characters that it shows."""
    content: str | Frame
    face: VectorFace | None
    """For a string."""
    box: tuple[float, float, float, float]
    color: str | None
    coat: int
    style: RunStyle
    backwards: bool = False
    unseen: tuple[str, str] = ("", "")
    """What is drawn before and after a string, to set it as it would be within its line."""


def pieces_of(text: Text, lines: list[Line], width: float) -> Iterator[Piece]:
    """In the order of the characters."""
    for line in lines:
        left = (width - line.width) * _SHARES[text._align]
        for stretch, used in zip(line.stretches, line.lefts(), strict=True):
            x, face = left + used, stretch.face
            if isinstance(face, ImageFace):
                top = line.baseline + (face.descent - face.ascent - face.size) / 2
                box = (x, top, face.width, face.size)
                yield Piece(stretch.start, face.frame, None, box, None, FILL, stretch.style)
            elif isinstance(face, BitmapFace):
                yield from sorted(_glyphs(text, stretch, face, x, line.baseline), key=start_of)
            else:
                yield from _strings(text, stretch, face, x, line.baseline - face.ascent)


def _strings(
    text: Text, run: Stretch, face: VectorFace, left: float, top: float
) -> Iterator[Piece]:
    """A stretch that moves is cut into letters, or into words where the letters may be joined."""
    backwards, parts = bool((run.level or 0) % 2), [run.text]
    opening, closing = ("", "") if run.level is None else _OVERRIDES[backwards]
    if run.style.wave or run.style.shake:
        parts = re.findall(r"\S+\s*|\s+", run.text) if backwards else letters_of(run.text)
    start, used, color = run.start, 0.0, run.style.color or text._color
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        before = run.joiners[0] if start == run.start else ""
        after = "" if following else run.joiners[1]
        width, unseen = face.measure(before + part + after), (opening + before, after + closing)
        x = left + (run.width - used - width if backwards else used)
        box = (x, top, width, face.ascent + face.descent)
        if not part.isspace():
            if text._outline:
                yield Piece(
                    start, part, face, box, text._outline, OUTLINE, run.style, backwards, unseen
                )
            yield Piece(start, part, face, box, color, FILL, run.style, backwards, unseen)
        start += len(part)
        # Measuring the pair keeps the kerning between them.
        used += face.measure(before + part + following) - face.measure(following)


def _glyphs(text: Text, run: Stretch, face: BitmapFace, x: float, base: float) -> Iterator[Piece]:
    """Bold, an outline and a shadow are shifted copies."""
    scale, reach, color = face.scale, text._outline_width, run.style.color or text._color
    coats = [(0.0, 0.0, color, FILL)]
    if text._outline and reach:
        coats += [(dx * reach, dy * reach, text._outline, OUTLINE) for dx, dy in _AROUND]
    if text._shadow:
        drop = scale + (reach if text._outline else 0.0)
        coats.append((drop, drop, text._shadow, SHADOW))
    if face.bold:
        coats += [(dx + scale, dy, ink, coat) for dx, dy, ink, coat in coats]
    characters, places = _from_the_left(run, face)
    for index, (character, at) in enumerate(zip(characters, places, strict=True)):
        glyph = face.font.glyphs.get(character)
        if glyph and (frame := glyph.frame):
            left, top = x + glyph.x * scale, base + (glyph.y - face.font.base) * scale
            for dx, dy, ink, coat in coats:
                box = (left + dx, top + dy, frame.width * scale, frame.height * scale)
                tint = None if ink == "white" else ink
                yield Piece(run.start + at, frame, None, box, tint, coat, run.style)
        x += face.advance(character, characters[index + 1 : index + 2])


def _from_the_left(run: Stretch, face: BitmapFace) -> tuple[str, Sequence[int]]:
    """The characters as they are seen, and the index of each in the stretch."""
    if not (run.level or 0) % 2:
        return run.text, range(len(run.text))
    from bee_web.text.bidi import mirrored

    edges = accumulate(map(len, letters_of(run.text)), initial=0)
    places = [at for start, end in reversed([*pairwise(edges)]) for at in range(start, end)]
    turned = {each: other for each in run.text if (other := mirrored(each)) in face.font.glyphs}
    return "".join(turned.get(run.text[at], run.text[at]) for at in places), places
