"""Bits that say what a body is, and what it meets."""

from __future__ import annotations

from enum import IntFlag

__all__ = ["Category"]


class Category(IntFlag):
    """Two bodies meet when the ``category`` of each shares a bit with the ``mask`` of the other.

    The names carry no rules of their own. Bits ``1 << 6`` to ``1 << 31`` are free for a game.
    """

    DEFAULT = 1 << 0
    """What a body is unless it says otherwise."""
    PLAYER = 1 << 1
    """For the player."""
    WORLD = 1 << 2
    """For the ground and walls."""
    TRIGGER = 1 << 3
    """For sensors."""
    PROJECTILE = 1 << 4
    """For bullets and the like."""
    GHOST = 1 << 5
    """For what most bodies should leave out of their ``mask``."""
    ALL = (1 << 32) - 1
    """Every bit: the ``mask`` that meets everything."""
