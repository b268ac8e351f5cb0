"""The playground's stand-in for pytest: it runs a learner's test, or the check of a task."""

from __future__ import annotations

import json
import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bee_web.host import current_host
from bee_web.host.report import describe_error
from bee_web.testing.game import Game
from bee_web.testing.probe import Probe

__all__ = ["outcome_of", "prepare", "run_test"]

MAX_FRAMES = 7200
"""Two minutes of play. A test that wants more is taken to be in a loop."""
_USE_PYTEST = "download the project's folder and run pytest in it"


def prepare() -> None:
    """Before ``main.py``: no sound, and the random numbers that it would get under pytest."""
    host: Any = current_host()
    bridge = host.bridge
    host.bridge = lambda name: None if name == "audio" else bridge(name)
    random.seed(0)


def run_test(file: str, name: str, before_frame: Callable[[], None]) -> str:
    """``outcome_of`` a function for the game that has just started, as JSON."""

    class LimitedProbe(Probe):
        def step(self, frames: int, dt: float) -> None:
            for _ in range(frames):
                if self.engine.frame >= MAX_FRAMES:
                    raise RuntimeError(f"The test was stopped after {MAX_FRAMES:,} frames.")
                before_frame()
                super().step(1, dt)

    return json.dumps(outcome_of(Game(LimitedProbe(current_host())), file, name))


def outcome_of(game: Game, file: str, name: str) -> dict[str, Any] | None:
    """None if the function passes, and otherwise the report of its error."""
    folder = os.path.dirname(game.main.__file__)
    try:
        path = f"{folder}/{file}"
        names: dict[str, Any] = {"__name__": Path(file).stem, "__file__": path}
        exec(compile(Path(path).read_bytes(), path, "exec", dont_inherit=True), names)
        _call(names[name], game)
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "pytest":
            advice = RuntimeError(f"There is no pytest here. For this test, {_USE_PYTEST}.")
            return describe_error(advice.with_traceback(error.__traceback__), folder)
        return describe_error(error, folder)
    return None


def _call(test: Callable[..., object], game: Game) -> None:
    code = test.__code__
    fixtures = code.co_varnames[: code.co_argcount]
    if others := [each for each in fixtures if each != "game"]:
        raise RuntimeError(f"Here a test can ask only for game. For {others[0]}, {_USE_PYTEST}.")
    test(*[game] * len(fixtures))
