"""Breaks styled text into lines, and places each stretch of one style along its line."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cache, partial
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, NamedTuple

from bee_web.assets import current_assets
from bee_web.render.rich_text.faces import BitmapFace, Face, ImageFace, VectorFace
from bee_web.render.text_layout import SOFT_HYPHEN, finished, unfinished_lines
from bee_web.text.direction import is_right_to_left
from bee_web.text.markup import RunStyle

if TYPE_CHECKING:
    from collections.abc import Iterator

    from bee_web.render.drawables.text import Text
    from bee_web.text.markup import Run

_JOINER_BEFORE, _JOINER_AFTER = "\u200f\u200d", "\u200d\u200f"
"""A joiner counts only between things of its own direction, so each has a mark on its far side."""
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefe"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
"""The blocks of such scripts, and their controls. Other text is spared the rules for them."""


class Stretch(NamedTuple):
    """Characters of one line that are set alike."""

    text: str
    start: int
    """Where they begin among all the text's characters."""
    face: Face
    style: RunStyle
    width: float
    joiners: tuple[str, str]
    """Drawn before and after it, where its letters are joined to those of its neighbours."""
    level: int | None
    """Odd if it runs from right to left. None in a line that has nothing of the kind."""


class Line(NamedTuple):
    """Its stretches are in reading order."""

    stretches: list[Stretch]
    end: int
    """Where the next line's characters begin."""
    top: float
    baseline: float
    bottom: float
    width: float

    def lefts(self) -> list[float]:
        """Where each stretch begins, from the line's left end."""
        order = list(range(len(self.stretches)))
        if any(each.level for each in self.stretches):
            from bee_web.text.bidi import visual_order

            order = visual_order([each.level or 0 for each in self.stretches])
        lefts, used = [0.0] * len(order), 0.0
        for at in order:
            lefts[at], used = used, used + self.stretches[at].width
        return lefts


class Typesetter:
    """One text's runs, each with its face."""

    def __init__(self, text: Text, runs: list[Run]) -> None:
        self._text = text
        self._vector = cache(partial(VectorFace, text._font, spacing=text._line_height))
        self._plain = self._face(RunStyle())
        self._spans = [span for run in runs for span in self._in_faces(run)]
        self._starts = list(accumulate((len(span[0]) for span in self._spans), initial=0))
        self.characters = "".join(run.text for run in runs)

    def lines(self, width: float | None) -> list[Line]:
        lines: list[Line] = []
        start, top = 0, 0.0
        for whole in self.characters.splitlines(keepends=True) or [""]:
            paragraph, after = (whole.splitlines() or [""])[0], start + len(whole)
            pieces = [paragraph] if width is None else self._wrapped(paragraph, start, width)
            backwards = is_right_to_left(paragraph)
            for count, piece in enumerate(pieces, 1):
                is_last = count == len(pieces)
                shown = piece if len(pieces) == 1 else finished(piece, is_last=is_last)
                stretches = list(self._directed(shown, start, backwards))
                faces = [each.face for each in stretches] or [self._plain]
                baseline = top + max(face.ascent for face in faces)
                bottom = baseline + max(face.descent for face in faces)
                start = after if is_last else start + len(piece)
                length = sum(each.width for each in stretches)
                lines.append(Line(stretches, start, top, baseline, bottom, length))
                top = bottom
        return lines

    def _wrapped(self, paragraph: str, start: int, width: float) -> list[str]:
        def measure(text: str, at: int) -> float:
            return sum(each.width for each in self._stretches(text, start + at))

        return unfinished_lines(paragraph, width, measure)

    def _directed(self, line: str, start: int, backwards: bool) -> Iterator[Stretch]:
        """A line's stretches, cut where the direction changes too."""
        if not (backwards or _RIGHT_TO_LEFT.search(line)):
            yield from self._stretches(line, start)
            return
        from bee_web.text.bidi import levels_of

        at = 0
        for level, run in groupby(levels_of(line, int(backwards))):
            end = at + len(list(run))
            yield from self._stretches(line[at:end], start + at, level)
            at = end

    def _stretches(self, text: str, start: int, level: int | None = None) -> Iterator[Stretch]:
        """``text`` cut where the style changes, if it began at the character ``start``."""
        at, end, before = start, start + len(text), ""
        while at < end:
            span = bisect_right(self._starts, at) - 1
            _, face, style = self._spans[span]
            piece = text[at - start : self._starts[span + 1] - start]
            cut = at + len(piece)
            after = _JOINER_AFTER if cut < end and _is_joined(text, cut - start) else ""
            width = face.measure(before + piece + after)
            yield Stretch(piece, at, face, style, width, (before, after), level)
            at, before = cut, after and _JOINER_BEFORE

    def _look(self, style: RunStyle) -> tuple[float, bool, bool]:
        text = self._text
        return style.size or text._font_size, style.bold or text._bold, style.italic or text._italic

    def _face(self, style: RunStyle) -> VectorFace | BitmapFace:
        size, bold, _ = look = self._look(style)
        if font := self._text._bitmap_font:
            return BitmapFace(font, size, bold, self._text._line_height)
        return self._vector(*look)

    def _in_faces(self, run: Run) -> Iterator[tuple[str, Face, RunStyle]]:
        """What a bitmap font lacks is set in the default font."""
        style, face = run.style, self._face(run.style)
        if style.img is not None:
            frame = current_assets().image(style.img).whole
            yield run.text, ImageFace(frame, face.size, face), style
        elif isinstance(face, BitmapFace):
            glyphs = face.font.glyphs
            for has, characters in groupby(run.text, lambda c: c in glyphs or c == SOFT_HYPHEN):
                yield "".join(characters), face if has else self._vector(*self._look(style)), style
        else:
            yield run.text, face, style


def _is_joined(text: str, at: int) -> bool:
    if not _RIGHT_TO_LEFT.match(text, at):
        return False
    from bee_web.text.joining import is_joined

    return is_joined(text, at)
