"""Which way a paragraph reads."""

from __future__ import annotations

import unicodedata

__all__ = ["ISOLATES", "is_right_to_left"]

ISOLATES = ("LRI", "RLI", "FSI")


def is_right_to_left(text: str) -> bool:
    """Whether the first letter, outside any isolate, is of a script such as Arabic or Hebrew."""
    if text.isascii():
        return False
    depth = 0
    for kind in map(unicodedata.bidirectional, text):
        if kind in ISOLATES:
            depth += 1
        elif kind == "PDI":
            depth = max(depth - 1, 0)
        elif not depth and kind in ("L", "R", "AL"):
            return kind != "L"
    return False
