"""Properties of bodies and joints that are checked when written, and applied before a step."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, overload

if TYPE_CHECKING:
    from collections.abc import Callable

__all__ = ["Setting", "optional"]

T = TypeVar("T")


class Configured(Protocol):
    """A body or a joint."""

    def _check_alive(self) -> None: ...

    def _outdate(self, aspect: str) -> None: ...


class Setting(Generic[T]):
    """``aspect`` names what Box2D must be told again when the value changes."""

    def __init__(self, default: T, check: Callable[[Any, str], T], aspect: str, doc: str) -> None:
        self._default, self._check, self._aspect = default, check, aspect
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, owner: None, cls: type) -> Self: ...
    @overload
    def __get__(self, owner: Configured, cls: type) -> T: ...
    def __get__(self, owner: Configured | None, cls: type) -> Any:
        return self if owner is None else vars(owner).get(self._name, self._default)

    def __set__(self, owner: Configured, value: T) -> None:
        owner._check_alive()
        value = self._check(value, self._name)
        if value != vars(owner).get(self._name, self._default):
            vars(owner)[self._name] = value
            owner._outdate(self._aspect)


def optional(check: Callable[[Any, str], T]) -> Callable[[Any, str], T | None]:
    """A check that also lets None through."""
    return lambda value, name: None if value is None else check(value, name)
