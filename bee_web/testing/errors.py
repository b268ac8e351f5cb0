"""What a test sees when its game fails in a browser."""

from __future__ import annotations

import builtins
from typing import Any

import bee_web
from bee_web.host import script

__all__ = ["GameError", "error_from"]


class GameError(Exception):
    """The page of a game in a browser reported an error."""


def error_from(report: dict[str, Any], base: type | None = None) -> BaseException:
    """An exception to raise here for one in the browser, with its name, message and traceback.

    It derives from the nearest class that both sides have, so ``pytest.raises`` holds on both.
    """
    name, message = report["type"], report["message"]
    for home in (builtins, script, bee_web):
        base = base or vars(home).get(name)
    if not (isinstance(base, type) and issubclass(base, Exception)) or base is ExceptionGroup:
        base = GameError
    methods = {"__init__": lambda self: None, "__str__": lambda self: message}
    error: BaseException = type(name, (base,), {"__module__": "builtins", **methods})()
    if isinstance(error, SyntaxError):
        error.msg = message
    error.add_note(f"\nIn the browser:\n{report['traceback'].rstrip()}")
    return error
