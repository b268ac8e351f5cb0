"""The test kit: a pytest plugin that plays a game, headless or in a browser."""

from __future__ import annotations

from bee_web.testing.errors import GameError
from bee_web.testing.game import Game
from bee_web.testing.headless import open_headless

__all__ = ["Game", "GameError", "open_headless"]
