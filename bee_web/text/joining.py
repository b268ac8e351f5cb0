"""Where Arabic letters are joined, so that a word can be drawn in parts."""

from __future__ import annotations

import unicodedata
from itertools import chain

__all__ = ["is_joined"]


def _letters_with(form: str) -> set[str]:
    """Unicode has a presentation form for each way that a letter joins."""
    codes = chain(range(0xFB50, 0xFC00), range(0xFE80, 0xFEF5))
    forms = (unicodedata.decomposition(chr(code)).split() for code in codes)
    return {chr(int(each[1], 16)) for each in forms if len(each) == 2 and each[0] == form}


_TATWEEL = {"\u0640"}
_JOIN_THE_NEXT = _letters_with("<initial>") | _TATWEEL
_JOIN_THE_LAST = _letters_with("<final>") | _TATWEEL


def is_joined(text: str, at: int) -> bool:
    """Whether the letters on both sides of an index are. Accents between them do not count."""

    def letter(places: range) -> str:
        return next((text[each] for each in places if not unicodedata.combining(text[each])), "")

    return (
        letter(range(at - 1, -1, -1)) in _JOIN_THE_NEXT
        and letter(range(at, len(text))) in _JOIN_THE_LAST
    )
