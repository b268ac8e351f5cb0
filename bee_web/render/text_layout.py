"""Measuring text and breaking it into lines."""

from __future__ import annotations

import re
import unicodedata
from functools import partial
from typing import TYPE_CHECKING

from bee_web.host import current_host

if TYPE_CHECKING:
    from collections.abc import Callable

    Measure = Callable[[str], float]

# Scripts without spaces may break after any character, but not before a closing mark.
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_CLOSING = "\u3001\u3002\u300d\u300f\u3011\u30fc\uff01\uff09\uff0c\uff0e\uff1a\uff1b\uff1f"
_WORD = f"[{_UNSPACED}][{_CLOSING}]* *|[^ {_UNSPACED}-]+-* *|-+ *| +"
_JOINER = "\u200d"


def estimate_width(font: str, text: str) -> float:
    """A width for where there is no browser to ask. Wide characters count double."""
    size = re.search(r"([\d.]+)px", font)
    cells = len(text)
    if not text.isascii():
        cells = sum(1 + (unicodedata.east_asian_width(c[0]) in "WF") for c in graphemes(text))
    return cells * 0.55 * (float(size[1]) if size else 10.0)


def measurer(font: str) -> Measure:
    """A function that gives the width of a line in ``font``, in pixels."""
    bridge = current_host().bridge("replay")
    return partial(estimate_width if bridge is None else bridge.measureText, font)


def graphemes(text: str) -> list[str]:
    """What a reader sees as single characters: accents, skin tones and flags stay whole."""
    clusters: list[str] = []
    for character in text:
        last = clusters[-1] if clusters else ""
        joins = (
            unicodedata.category(character)[0] == "M"
            or _JOINER in (character, last[-1:])
            or "\U0001f3fb" <= character <= "\U0001f3ff"
            or (len(last) == 1 and _is_flag_half(last) and _is_flag_half(character))
        )
        if last and joins:
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def is_right_to_left(text: str) -> bool:
    """Whether the first letter is of a script such as Arabic or Hebrew."""
    if text.isascii():
        return False
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def wrap(paragraph: str, width: float, measure: Measure) -> list[str]:
    """Break between words, and within a word that is too long for a line of its own."""
    if measure(paragraph) <= width:
        return [paragraph]
    lines, line, used = [], "", 0.0
    space = measure(" ")
    for word in re.findall(_WORD, paragraph):
        bare = word.rstrip(" ")
        pieces = [(bare, measure(bare))]
        if pieces[0][1] > width:
            pieces = [(piece, measure(piece)) for piece in graphemes(bare)]
        for piece, piece_width in pieces:
            if line and used + piece_width > width:
                lines.append(line.rstrip(" "))
                line, used = "", 0.0
            line, used = line + piece, used + piece_width
        line, used = line + word[len(bare) :], used + space * (len(word) - len(bare))
    return [*lines, line.rstrip(" ")]
