"""Runs a game's ``main.py`` in the browser, drives it, and tidies up after it."""

from __future__ import annotations

import gc
import os
import sys
import time
from collections.abc import Mapping, Sequence, Set
from types import ModuleType
from typing import Any, clear_overloads

from pyodide.code import eval_code
from pyodide.ffi import jsnull, to_js

from bee_web.host import use_host
from bee_web.host.browser import BrowserHost
from bee_web.host.script import refuse_to_sleep, run_main
from bee_web.kernels import use_translated

__all__ = ["Launcher"]

_MAX_DEPTH = 100


class Launcher:
    """One run of the game in ``folder``.

    The methods that run the game's code return None, or the report of its error as JSON.
    """

    def __init__(self, folder: str, loader: Any) -> None:
        self._folder = folder
        self._host = BrowserHost(folder, loader)
        self._main = ModuleType("__main__")
        self._main.__file__ = f"{folder}/main.py"
        self._before = (sys.modules["__main__"], sys.path[:], os.getcwd(), time.sleep)
        self._streams = (sys.stdout, sys.stderr)
        use_host(self._host)
        os.chdir(folder)
        sys.path.insert(0, folder)
        sys.argv[:] = ["main.py"]
        sys.modules["__main__"] = self._main
        sys.dont_write_bytecode = True
        time.sleep = refuse_to_sleep

    def start(self, prelude: str) -> str | None:
        """Run ``prelude`` in a namespace of its own, and then ``main.py``."""
        try:
            exec(prelude, {})
            run_main(self._host, self._main)
        except BaseException as error:
            return self._report(error)
        return None

    def advance(self, elapsed: float) -> str | None:
        """Run one frame of the real-time loop."""
        try:
            if game := self._host.game:
                game.advance(elapsed)
        except BaseException as error:
            return self._report(error)
        return None

    def step(self, frames: int) -> str | None:
        """Run whole frames."""
        try:
            if game := self._host.game:
                game.step(frames)
        except BaseException as error:
            return self._report(error)
        return None

    def evaluate(self, code: str) -> Any:
        """A JavaScript object with the ``value`` of ``code``, or its ``error``."""
        try:
            value = eval_code(code, vars(self._main), filename="<evaluate>", dont_inherit=True)
            return to_js({"value": _plain(value)})
        except BaseException as error:
            return to_js({"error": self._report(error)})

    def end(self) -> None:
        """Forget the game, and the engine with it, so that the next run starts afresh."""
        if tasks := sys.modules.get("asyncio.tasks"):
            for task in tasks.all_tasks():
                task.cancel()
        use_host(None)
        use_translated(None)
        sys.modules["__main__"], sys.path[:], previous_folder, time.sleep = self._before
        sys.stdout, sys.stderr = self._streams
        os.chdir(previous_folder)
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] == "bee_web" or self._is_own(module):
                del sys.modules[name]
        _remove_tree(self._folder)
        for path in list(sys.path_importer_cache):
            if path.startswith(self._folder):
                del sys.path_importer_cache[path]
        if linecache := sys.modules.get("linecache"):
            linecache.clearcache()
        # typing remembers each Generic[Class] and overload it has seen, and so their modules.
        for clear_cache in (*getattr(sys.modules["typing"], "_cleanups", ()), clear_overloads):
            clear_cache()
        del self._host, self._main
        gc.collect()

    def _is_own(self, module: object) -> bool:
        if type(module) is not ModuleType:
            return False
        places = [vars(module).get("__file__"), *vars(module).get("__path__", ())]
        return any(str(place).startswith(f"{self._folder}/") for place in places)

    def _report(self, error: BaseException) -> str:
        import json

        from bee_web.host.report import describe_error

        if isinstance(error, SystemExit):
            error.add_note(
                "sys.exit() stopped the game, but a page cannot quit. "
                "To end a round, switch to another scene."
            )
        return json.dumps(describe_error(error, self._folder))


def _remove_tree(path: str) -> None:
    """``shutil`` would be a download."""
    if os.path.islink(path) or not os.path.isdir(path):
        os.remove(path)
        return
    for name in os.listdir(path):
        _remove_tree(f"{path}/{name}")
    os.rmdir(path)


def _plain(value: object, depth: int = 0) -> object:
    """``value`` as numbers, text, lists and dicts. Any other object becomes its ``repr``."""
    if depth > _MAX_DEPTH:
        raise ValueError(f"The value holds itself, or is nested over {_MAX_DEPTH} deep.")
    if value is None:
        return jsnull
    if isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, Sequence | Set):
        return [_plain(item, depth + 1) for item in value]
    return repr(value)
