"""Refuses sockets, threads and processes to a headless game, as a page does. The test keeps them.

The functions are wrapped and not audited: ``connect`` looks a name up before it tells an audit
hook, and such a hook would be called for each ``id()`` of the run.
"""

from __future__ import annotations

import _thread
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import wraps
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from bee_web.bundle.kinds import Reason, reason_by_kind
from bee_web.errors import UsageError, warn_once

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import FrameType, ModuleType

__all__ = ["refusing_what_a_page_lacks"]


class NoProcessesError(UsageError, OSError):
    """An ``OSError`` too, so that a game which catches a page's error catches this one."""


_NO_SOCKETS = (
    "The game tried to reach the network through Python's socket module, as urllib and requests "
    "do, but a browser has no sockets. Use 'await bee.fetch(url)' or bee.WebSocket(url), and "
    "answer them in a test with game.web."
)
_NO_THREADS = (
    "The game tried to start a thread, but a browser has none. To do something later, use "
    "game.after(seconds, function). To spread work over frames, give a coroutine to game.start."
)
_NO_PROCESSES = "The game tried to start a process, but a browser cannot run other programs."
_LOOK_UPS = "getaddrinfo getnameinfo gethostbyname gethostbyname_ex gethostbyaddr"
_PROGRAMS = "system fork forkpty posix_spawn posix_spawnp execv execve spawnv spawnve startfile"
_REFUSED = (
    (socket.socket, "connect connect_ex sendto sendmsg", UsageError, _NO_SOCKETS),
    (socket, _LOOK_UPS, UsageError, _NO_SOCKETS),
    (threading.Thread, "start", UsageError, _NO_THREADS),
    (_thread, "start_new_thread", UsageError, _NO_THREADS),
    (subprocess.Popen, "_execute_child", NoProcessesError, _NO_PROCESSES),
    (BaseProcess, "start", NoProcessesError, _NO_PROCESSES),
    (os, _PROGRAMS, NoProcessesError, _NO_PROCESSES),
)
_RUN_THE_GAME = ("bee_web.engine", "bee_web.host.script", "bee_web.testing.probe")
"""Whatever these modules call is the game's, even if a package holds all of its code."""
_DESKTOP_ONLY = ("bee_web.host.box2d", "platform", "uuid", "ctypes.util", "webbrowser")
"""These need a thread or a process here, and do their work without one in a page."""
_OWN_PAIRS = ("socketpair", "_fallback_socketpair")
"""On Windows these connect the process to itself, for an event loop."""

_open_games: list[list[ModuleType]] = []
_wrappers: WeakSet[Callable[..., Any]] = WeakSet()


@contextmanager
def refusing_what_a_page_lacks() -> Iterator[list[ModuleType]]:
    """Gives a list for the game's modules, whose functions a test may call between frames."""
    # The wrappers stay, since modules import them by name. They let anyone else through.
    for owner, names, error, message in _REFUSED:
        for name in names.split():
            _guard(owner, name, error, message)
    modules: list[ModuleType] = []
    _open_games.append(modules)
    try:
        yield modules
    finally:
        _open_games.remove(modules)


def _guard(owner: object, name: str, error: type[Exception], message: str) -> None:
    real = getattr(owner, name, None)
    if real is None or real in _wrappers:
        return

    @wraps(real)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        if _open_games and (frame := _games_frame(sys._getframe(1))):
            # The warning still shows if the game catches the error, to play on without.
            warn_once(message, (frame.f_code.co_filename, frame.f_lineno))
            raise error(message)
        return real(*arguments, **keywords)

    _wrappers.add(wrapper)
    setattr(owner, name, wrapper)


def _games_frame(frame: FrameType | None) -> FrameType | None:
    """The game's nearest call on the stack; None if the test's own code is nearer."""
    namespaces = {id(vars(module)) for modules in _open_games for module in modules}
    while frame is not None:
        code, module = frame.f_code, str(frame.f_globals.get("__name__"))
        if id(frame.f_globals) in namespaces or module.startswith(_RUN_THE_GAME):
            return frame
        if module in _DESKTOP_ONLY or code.co_name in _OWN_PAIRS:
            return None
        if reason_by_kind(Path(code.co_filename)) is Reason.TEST:
            return None
        frame = frame.f_back
    return None
