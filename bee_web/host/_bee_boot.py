"""``sitecustomize`` in the browser: it runs before Pyodide's own Python does, to speed that up."""

from __future__ import annotations

import gc
import sys
import time
from types import ModuleType


def _postpone_asyncio() -> None:
    """Pyodide imports asyncio and makes its loop: a fifth of start-up, which few games need.

    Empty modules stand in, and become the real ones when something is first asked of them.
    """
    asyncio, webloop = ModuleType("asyncio"), ModuleType("pyodide.webloop")

    def load() -> None:
        from importlib.util import find_spec, module_from_spec

        for module in (asyncio, webloop):
            del sys.modules[module.__name__]
            spec = find_spec(module.__name__)
            assert spec and spec.loader
            vars(module).clear()
            vars(module).update(vars(module_from_spec(spec)))
            sys.modules[spec.name] = module
            spec.loader.exec_module(module)
        sleep = time.sleep
        webloop._initialize_event_loop()
        time.sleep = sleep

    def stand_in(module: ModuleType) -> None:
        def get(name: str) -> object:
            is_package_question = module is asyncio and name == "__path__"
            if name.startswith("__") and name != "__all__" and not is_package_question:
                raise AttributeError(name)  # Tools ask every module for its __file__.
            load()
            return getattr(module, name)

        vars(module)["__getattr__"] = get
        sys.modules[module.__name__] = module

    stand_in(asyncio)
    stand_in(webloop)
    vars(webloop)["_initialize_event_loop"] = lambda: None


# Nothing made during start-up is garbage. The loader turns collection on again.
gc.disable()
_postpone_asyncio()
