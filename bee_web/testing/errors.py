"""What a test sees when its game fails in a browser."""

from __future__ import annotations

__all__ = ["GameError"]


class GameError(Exception):
    """A page's error, or an exception whose class only the game in the browser has."""
