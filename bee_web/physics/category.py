"""Bits that say what a body is, and what it meets."""

from __future__ import annotations

from enum import IntFlag

__all__ = ["Category"]


class Category(IntFlag):
    """Two bodies meet when the ``category`` of each shares a bit with the ``mask`` of the other.

    The names carry no rules of their own. Bits ``1 << 6`` to ``1 << 31`` are free for a game.
    """

    DEFAULT = 1 << 0
    PLAYER = 1 << 1
    WORLD = 1 << 2
    TRIGGER = 1 << 3
    PROJECTILE = 1 << 4
    GHOST = 1 << 5
    ALL = (1 << 32) - 1
