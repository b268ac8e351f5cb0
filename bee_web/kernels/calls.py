"""Declaring a kernel, and calling whichever of its two forms is in use."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from bee_web.kernels.table import Table

if TYPE_CHECKING:
    from collections.abc import Callable

F = TypeVar("F", bound="Callable[..., Any]")

DECLARED: list[Any] = []
"""The Python form of every kernel that has been imported."""

_unlinkers: list[Callable[[], None]] = []
"""One for each function that has been linked to its translation."""


def kernel(function: F) -> F:
    """Declare a function of tables and numbers that the build translates to JavaScript.

    ``bee_web.translation.subset`` says what it may contain. Under CPython it stays as it is.
    """
    DECLARED.append(function)
    return _linked(function, lambda made, *_: Table.bridge.link(id(made), function.__name__))


def kernel_setter(write: Any, table: Table, id_name: str, limit: float) -> Callable[[F], F]:
    """Have a property's setter skipped in the browser, where it would only call a kernel.

    A number within ``limit`` of zero goes straight to ``write(table, id, number)``. The setter
    gets any other value, and any for which ``write`` returns True. ``id_name`` is the slot that
    holds the owner's id.
    """

    def decorate(setter: F) -> F:
        def link(made: list[Any], owner: object, *_: object) -> None:
            name, address = write.__wrapped__.__name__, float(table)
            Table.bridge.linkSetter(id(made), name, address, id(id_name), limit, id(setter))
            # The property itself can hold the built-in function, which saves a fifth of a write.
            for base in type(owner).__mro__:
                member = vars(base).get(setter.__name__)
                if isinstance(member, property) and member.fset is linked:
                    _replace_setter(member, made[0])
                    _unlinkers.append(partial(_replace_setter, member, linked))

        linked = _linked(setter, link)
        return linked

    return decorate


def _replace_setter(member: property, setter: Callable[[Any, Any], None]) -> None:
    property.__init__(member, member.fget, setter, member.fdel, member.__doc__)


def _linked(function: F, link: Callable[..., None]) -> F:
    """Stands for ``function`` until there is a bridge, and then for what ``link`` puts in a list.

    ``link`` is given the list and the arguments of the first call.
    It is a ``partial``, since that adds no Python frame and can be pointed at another function.
    """
    if sys.platform != "emscripten":
        return function

    def point_at(target: Callable[..., Any]) -> None:
        call.__setstate__((target, (), None, vars(call)))

    def first_call(*arguments: Any) -> Any:
        if Table.bridge is None:
            return function(*arguments)
        made: list[Any] = []
        link(made, *arguments)
        point_at(made[0])
        _unlinkers.append(partial(point_at, first_call))
        return call(*arguments)

    call: Any = partial(first_call)
    call.__wrapped__ = function
    return cast("F", call)


def use_translated(bridge: Any) -> None:
    """Run kernels through ``static/bridges/kernels.js`` from now on; with None, as Python."""
    while _unlinkers:
        _unlinkers.pop()()
    Table.use_bridge(bridge)
