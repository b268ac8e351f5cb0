"""Keys, pointers and named actions."""

from bee_web.input.state import Input, Touch

__all__ = ["Input", "Touch"]
