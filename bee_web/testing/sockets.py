"""Refuses Python's own sockets to a headless game, since a page has none. The test keeps them.

The functions are wrapped and not audited: ``connect`` looks a name up before it tells an audit
hook, and such a hook would be called for each ``id()`` of the run.
"""

from __future__ import annotations

import socket
import sys
import threading
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from bee_web.bundle.kinds import Reason, reason_by_kind
from bee_web.errors import UsageError, warn_once

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import FrameType, ModuleType

__all__ = ["refusing_sockets"]

_REFUSAL = (
    "The game tried to reach the network through Python's socket module, as urllib and requests "
    "do, but a browser has no sockets. Use 'await bee.fetch(url)' or bee.WebSocket(url), and "
    "answer them in a test with game.web."
)
_WAYS_OUT = {
    socket.socket: ("connect", "connect_ex", "sendto", "sendmsg"),
    socket: ("getaddrinfo", "getnameinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr"),
}
_RUN_THE_GAME = ("bee_web.engine", "bee_web.host.script", "bee_web.testing.probe")
"""Whatever these modules call is the game's, even if a package holds all of its code."""
_OWN_PAIRS = ("socketpair", "_fallback_socketpair")
"""On Windows these connect the process to itself, for the event loop that Box2D runs on."""
_GAMES_THREAD = "_started_by_a_bee_web_game"

_open_games: list[list[ModuleType]] = []
_wrappers: WeakSet[Callable[..., Any]] = WeakSet()


@contextmanager
def refusing_sockets() -> Iterator[list[ModuleType]]:
    """Gives a list for the game's modules, whose functions a test may call between frames."""
    # The wrappers stay, since a thread can outlive its game. They let anyone else through.
    for owner, names in _WAYS_OUT.items():
        for name in names:
            _call_first(_refuse_a_game, owner, name)
    _call_first(_note_a_games_thread, threading.Thread, "start")
    modules: list[ModuleType] = []
    _open_games.append(modules)
    try:
        yield modules
    finally:
        _open_games.remove(modules)


def _call_first(check: Callable[..., None], owner: object, name: str) -> None:
    real = getattr(owner, name, None)
    if real is None or real in _wrappers:
        return

    @wraps(real)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        check(*arguments)
        return real(*arguments, **keywords)

    _wrappers.add(wrapper)
    setattr(owner, name, wrapper)


def _refuse_a_game(*_: object) -> None:
    if frame := _games_frame():
        # The warning still shows if the game catches the error, to play on offline.
        warn_once(_REFUSAL, (frame.f_code.co_filename, frame.f_lineno))
        raise UsageError(_REFUSAL)


def _note_a_games_thread(thread: threading.Thread) -> None:
    if _games_frame():
        setattr(thread, _GAMES_THREAD, True)


def _games_frame() -> FrameType | None:
    """The game's nearest call on the stack; None if the test's own code is nearer."""
    in_games_thread = hasattr(threading.current_thread(), _GAMES_THREAD)
    if not (_open_games or in_games_thread):
        return None
    namespaces = {id(vars(module)) for modules in _open_games for module in modules}
    caller = sys._getframe(3)
    frame: FrameType | None = caller
    while frame is not None:
        code, namespace = frame.f_code, frame.f_globals
        if id(namespace) in namespaces or str(namespace.get("__name__")).startswith(_RUN_THE_GAME):
            return frame
        if code.co_name in _OWN_PAIRS or reason_by_kind(Path(code.co_filename)) is Reason.TEST:
            return None
        frame = frame.f_back
    return caller if in_games_thread else None
