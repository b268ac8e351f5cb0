"""Keeps a game's own private names from overwriting the engine's."""

from __future__ import annotations

from types import FunctionType
from typing import TYPE_CHECKING

from bee_web.errors import UsageError
from bee_web.scene.hooks import mixins_of

if TYPE_CHECKING:
    from collections.abc import Callable


def refuse_reserved_names(cls: type) -> None:
    """Raise if a game's class or mixin defines, or stores on ``self``, a name the engine uses."""
    if _is_the_engines(cls):
        return
    bases = [base for base in cls.__mro__ if _is_the_engines(base)]

    def is_reserved(name: str) -> bool:
        private = name.startswith("_") and not name.startswith("__")
        return private and any(name in vars(base) or name in _set_up_by(base) for base in bases)

    for each in (cls, *mixins_of(cls)):
        _refuse_clashes(each, is_reserved)


def _refuse_clashes(cls: type, is_reserved: Callable[[str], bool]) -> None:
    # Hooked has given every class its _declared_hooks by now.
    clashes = [name for name in vars(cls) if is_reserved(name) and name != "_declared_hooks"]
    for member in vars(cls).values():
        if isinstance(member, staticmethod | classmethod):
            continue
        for function in (member.fget, member.fset) if isinstance(member, property) else (member,):
            function = getattr(function, "__wrapped__", function)
            # With `@Entity.x.getter`, the property's setter is still the engine's.
            if isinstance(function, FunctionType) and not _is_the_engines(function):
                suspects = [name for name in function.__code__.co_names if is_reserved(name)]
                clashes += [name for name in suspects if _stores_on_self(function, name)]
    if clashes:
        raise UsageError(
            f"{cls.__name__} sets {clashes[0]!r}, which the engine uses for itself. "
            f"Give yours another name, such as '_my{clashes[0]}'."
        )


def _is_the_engines(defined: type | FunctionType) -> bool:
    return str(defined.__module__).startswith("bee_web.")


def _set_up_by(base: type) -> tuple[str, ...]:
    setup = vars(base).get("__init__")
    return setup.__code__.co_names if isinstance(setup, FunctionType) else ()


def _stores_on_self(function: FunctionType, name: str) -> bool:
    from dis import get_instructions
    from itertools import pairwise

    code = function.__code__
    own = code.co_varnames[:1] if code.co_argcount else ("self",)
    for before, step in pairwise(get_instructions(function)):
        # Newer Pythons load two variables in one instruction.
        loaded = before.argval if isinstance(before.argval, tuple) else (before.argval,)
        if step.opname == "STORE_ATTR" and step.argval == name and loaded[-1:] == own:
            return True
    return False
