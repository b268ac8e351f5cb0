"""The state of the interpreter that each run starts from."""

from __future__ import annotations

import atexit
import builtins
import gc
import random
import sys
from typing import NoReturn

from .library import Library

__all__ = ["Baseline"]


class Baseline:
    """What a game can change in the modules that are not loaded afresh for each run."""

    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(write_through=True)  # type: ignore[union-attr]
        builtins.input = _refuse_input
        self._library = Library()
        self._recursion_limit = sys.getrecursionlimit()
        self._collects, self._thresholds = gc.isenabled(), gc.get_threshold()

    def restore(self) -> None:
        """Undo the last run's changes."""
        self._library.restore()
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.Context())
        (gc.enable if self._collects else gc.disable)()
        gc.set_threshold(*self._thresholds)
        atexit._clear()  # A page never exits, so these would only pile up.
        sys.setrecursionlimit(self._recursion_limit)
        random.seed()


def _refuse_input(prompt: object = "", /) -> NoReturn:
    raise RuntimeError(
        "input() would freeze the game while it waits. Read keys with game.input, "
        "or add a bee.TextInput for the player to type in."
    )
