"""Loading a game into this interpreter, and leaving no trace of it."""

from __future__ import annotations

import importlib
import os
import sys
import time
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost
from bee_web.host.script import refuse_to_sleep, run_main
from bee_web.saves import preset_saves
from bee_web.seeding import seed_randomness
from bee_web.testing.game import Game
from bee_web.testing.probe import Probe
from bee_web.testing.refusals import refusing_what_a_page_lacks

if TYPE_CHECKING:
    from collections.abc import Iterator


__all__ = ["open_headless"]

_BUILT_IN_LIST = """
abc annotationlib array ast atexit binascii builtins cmath codecs codeop collections contextlib copy
copyreg dis encodings enum errno faulthandler fcntl functools gc genericpath importlib inspect io
itertools json keyword linecache marshal math mmap ntpath opcode operator os posix posixpath pyexpat
re reprlib runpy select site stat sys termios textwrap time token tokenize traceback types typing
unicodedata warnings weakref zipimport zlib
"""
BUILT_INTO_A_PAGE = frozenset(_BUILT_IN_LIST.split())
"""The standard modules that a page finds before a game's own files. Any other gives way to one,
as ``platform`` does to a ``platform.py``."""


@contextmanager
def open_headless(
    folder: str | os.PathLike[str], *, seed: int = 0, saves: dict[str, Any] | None = None
) -> Iterator[Game]:
    """Run the ``main.py`` in ``folder`` with no browser. The fixtures use this."""
    __tracebackhide__ = True
    with (
        game_environment(Path(folder), seed) as (host, main),
        refusing_what_a_page_lacks() as modules,
    ):
        host.check_source()
        if saves is not None:
            preset_saves(host, saves)
        probe = Probe(host)
        modules.append(main)
        with _swapped(time, "sleep", refuse_to_sleep):
            run_main(host, main)
        # One that the test imports later, such as a server beside main.py, is the test's.
        modules.extend(_own_modules(host).values())
        yield Game(probe)


@contextmanager
def game_environment(folder: Path, seed: int) -> Iterator[tuple[HeadlessHost, ModuleType]]:
    """What a page gives a game: a host, a working folder, modules and a ``__main__`` of its own."""
    host = HeadlessHost(folder)
    main = ModuleType("__main__")
    main.__file__ = str(host.folder / "main.py")
    with ExitStack() as stack:
        stack.enter_context(chdir(host.folder))
        stack.enter_context(_swapped(sys, "path", [str(host.folder), *sys.path]))
        stack.enter_context(_swapped(sys, "argv", ["main.py"]))
        # Bytecode is dated to the second, so a file edited twice in one would be stale.
        stack.enter_context(_swapped(sys, "dont_write_bytecode", True))
        stack.enter_context(_fresh_modules(host))
        sys.modules["__main__"] = main
        stack.callback(use_host, use_host(host))
        stack.callback(seed_randomness(seed))
        yield host, main


@contextmanager
def _swapped(owner: object, name: str, value: Any) -> Iterator[None]:
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


def _own_modules(host: HeadlessHost) -> dict[str, ModuleType]:
    """The imported modules that have the names of the game's files."""
    sources = (name for name in host.file_names() if name.endswith(".py"))
    packages = {name.removesuffix(".py").partition("/")[0] for name in sources}
    packages = packages - BUILT_INTO_A_PAGE - {"bee_web"} | {"__main__"}
    return {name: sys.modules[name] for name in [*sys.modules] if name.split(".")[0] in packages}


@contextmanager
def _fresh_modules(host: HeadlessHost) -> Iterator[None]:
    def take_out() -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in _own_modules(host)}

    before = take_out()
    importlib.invalidate_caches()
    try:
        yield
    finally:
        take_out()
        sys.modules.update(before)
