"""The fixtures, marker and options that pytest loads."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from bee_web.testing.headless import open_headless

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from bee_web.testing.game import Game

_HOSTS = ("headless", "browser")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "bee_host(*hosts): run on 'headless', 'browser' or both")


@pytest.fixture
def load_game(request: pytest.FixtureRequest) -> Iterator[Callable[..., Game]]:
    """``load_game(folder=None, *, seed=0)`` starts a game."""
    with ExitStack() as running:

        def load(folder: str | Path | None = None, *, seed: int = 0) -> Game:
            __tracebackhide__ = True
            running.close()
            here = request.path.parent
            found = (
                here / folder
                if folder
                else next(p for p in request.path.parents if (p / "main.py").is_file())
            )
            return running.enter_context(open_headless(found, seed=seed))

        yield load


@pytest.fixture
def game(load_game: Callable[..., Game]) -> Game:
    """The game whose ``main.py`` is nearest above the test, before its first frame."""
    return load_game()
