"""Breaking text into lines."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Measure = Callable[[str], float]
    MeasureAt = Callable[[str, int], float]
    """The width of some text, were it at an index of the paragraph."""

SOFT_HYPHEN = "\xad"

# Plain Latin text breaks only after spaces, and after a hyphen between letters. It is told by the
# lack of anything else, and is spared the time that Unicode's tables take to load and to apply.
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
_NOT_PLAIN = rf"""(?x)
    [^{_LETTER}0-9 '",.:;!?-]
    | [ ][,.:;!?]                           # Stops after a space,
    | [!?][^ !?'"]                          # marks with no space after them,
    | -(?<![{_LETTER}]-) | -(?![{_LETTER}])  # and dashes or signs.
"""
_PLAIN_PIECE = "[^ -]+-? *| +"

# Thai and Lao write some vowels as letters of their own, before or after their consonant. Annex 29
# makes each a grapheme, but no line may part them.
_VOWELS_BEFORE = "เแโใไເແໂໃໄ"
_VOWELS_AFTER = "ะาๅๆฯະາໆ"


def wrap(paragraph: str, width: float, measure: Measure) -> list[str]:
    """Break between words, and within a word that is too long for a line of its own."""
    if measure(paragraph) <= width:
        return [paragraph]
    space = measure(" ")
    *lines, last = _broken(
        paragraph, width, lambda text, _: space if text == " " else measure(text)
    )
    return [*map(finished, lines), finished(last, is_last=True)]


def unfinished_lines(paragraph: str, width: float, measure: MeasureAt) -> list[str]:
    """Like ``wrap``, for text whose font varies. The lines add up to the paragraph."""
    return [paragraph] if measure(paragraph, 0) <= width else _broken(paragraph, width, measure)


def finished(line: str, *, is_last: bool = False) -> str:
    """A line as it is drawn: with no spaces at its end, and a hyphen where a soft one broke it."""
    return line[:-1] + "-" if line.endswith(SOFT_HYPHEN) and not is_last else line.rstrip(" ")


def _broken(paragraph: str, width: float, measure: MeasureAt) -> list[str]:
    lines, start, at, used = [], 0, 0, 0.0
    for word in words_of(paragraph):
        bare, end = word.rstrip(" "), at + len(word)
        room = width - measure("-", end - 1) if word[-1] == SOFT_HYPHEN else width
        bare_width = measure(bare, at)
        fits = bare_width <= room
        for piece in [bare] if fits else _letters(bare):
            piece_width = bare_width if fits else measure(piece, at)
            if at > start and used + piece_width > room:
                lines.append(paragraph[start:at])
                start, used = at, 0.0
            at, used = at + len(piece), used + piece_width
        if at < end:
            at, used = end, used + measure(" ", at) * (end - at)
    return [*lines, paragraph[start:]]


def letters_of(text: str) -> list[str]:
    """What a reader sees as single characters."""
    if text.isascii() and "\r" not in text:
        return list(text)
    from bee_web.text.graphemes import graphemes

    return graphemes(text)


def words_of(paragraph: str) -> list[str]:
    """The paragraph, cut wherever a line may break."""
    if not re.search(_NOT_PLAIN, paragraph):
        return re.findall(_PLAIN_PIECE, paragraph)
    from bee_web.text.line_breaks import unbreakable_pieces

    return unbreakable_pieces(paragraph)


def _letters(word: str) -> Iterator[str]:
    """The smallest parts of a word that a line can end with."""
    letter = ""
    for grapheme in letters_of(word):
        if letter and letter[-1] not in _VOWELS_BEFORE and grapheme[0] not in _VOWELS_AFTER:
            yield letter
            letter = ""
        letter += grapheme
    yield letter
