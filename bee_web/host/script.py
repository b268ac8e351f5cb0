"""Running a game's ``main.py``, by the same rules in a page and in a test."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from types import ModuleType

    from bee_web.host.browser import BrowserHost
    from bee_web.host.headless import HeadlessHost

__all__ = ["GameNotStartedError", "refuse_to_sleep", "run_main"]


class GameNotStartedError(Exception):
    """``main.py`` came to its end without calling ``Engine.run``."""


def run_main(host: BrowserHost | HeadlessHost, main: ModuleType) -> None:
    """Run ``main.py`` in ``main``, whose ``__file__`` is set, and see that it starts a game."""
    code = compile(host.read_bytes("main.py"), str(main.__file__), "exec", dont_inherit=True)
    try:
        exec(code, vars(main))
    except SystemExit as stop:
        # sys.exit(main()) is a usual last line.
        if stop.code or host.game is None:
            raise
    if host.game is None:
        raise GameNotStartedError(
            "main.py came to its end without starting a game. "
            "Make one with game = bee.Engine(800, 600), and call game.run() last."
        )


def refuse_to_sleep(seconds: object, /) -> NoReturn:
    """Stands in for ``time.sleep``."""
    raise RuntimeError(
        "time.sleep() would freeze the whole page: nothing is drawn until your code returns. "
        f"To do something later, use game.after({seconds}, function)."
    )
