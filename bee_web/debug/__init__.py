"""The debug overlay."""

from bee_web.debug.overlay import Debug

__all__ = ["Debug"]
