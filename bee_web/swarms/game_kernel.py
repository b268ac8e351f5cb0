"""``@bee.kernel``."""

from __future__ import annotations

import sys
from contextlib import suppress
from functools import wraps
from types import FunctionType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from bee_web.errors import UsageError
from bee_web.host import Host, current_host
from bee_web.kernels import Table
from bee_web.swarms.native_call import NOT_RUN, NativeCall, module_name

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.translation.game_kernels import Translation

F = TypeVar("F", bound="Callable[..., Any]")
_BUILT_KERNELS = "game-kernels"


def kernel(function: F) -> F:
    """Have a function of swarms, arrays and numbers run at native speed in the browser.

    It gives what Python would. Anything that it cannot contain is refused here, with its line.
    """
    if not isinstance(function, FunctionType) or function.__name__ == "<lambda>":
        raise TypeError(f"@bee.kernel goes on the line above a def, but was given {function!r}.")
    host = current_host()
    if host.bridge("swarms") is None:
        _checked(function)
        return function
    native = _native_form(function, host)

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        nonlocal native
        if native.is_outdated():
            native = _native_form(function, host)
        result = native.run(arguments, keywords)
        if result is NOT_RUN:
            result = function(*arguments, **keywords)
            native.explain_slowness()
        return result

    return cast("F", call)


def _native_form(function: FunctionType, host: Host) -> NativeCall:
    """Take the translation from the build. In development and the playground, make it now."""
    bridge = host.bridge("swarms")
    key = f"{module_name(function)}:{function.__code__.co_firstlineno}"
    bridge.useTablesOf(Table.bridge)
    if not host.debug:
        with suppress(LookupError):  # Only bee-web's builds have this bridge.
            bridge.add(host.bridge(_BUILT_KERNELS))
    if host.debug or bridge.kernel(key) is None:
        bridge.evaluate(_checked(function).script())
    return NativeCall(function, bridge.kernel(key))


def _checked(function: FunctionType) -> Translation:
    from bee_web.translation.game_kernels import Translation
    from bee_web.translation.sources import Source

    own = module_name(function)

    def source_of(name: str) -> Source | None:
        file = function.__code__.co_filename if name == own else None
        file = file or getattr(sys.modules.get(name), "__file__", None)
        if file is None or not file.endswith(".py") or name.partition(".")[0] == "bee_web":
            return None
        try:
            with open(file, "rb") as opened:
                return Source(file, opened.read())
        except OSError:
            return None

    translation = Translation(source_of, watched=True)
    translation.add(own, [function.__code__.co_firstlineno])
    if not translation:
        raise UsageError(
            f"{function.__name__} cannot be a kernel: its source was not found. Define it in a "
            "file of the game, with @bee.kernel on the line above its def."
        )
    return translation
