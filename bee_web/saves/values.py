"""JSON values whose lists and dicts report changes, so that ``saves["bag"].append`` is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import isfinite
from typing import Any, Self, SupportsIndex

__all__ = ["checked_key", "watched"]

MAX_DEPTH = 64
MAX_VALUES = 1_000_000
_LARGEST = 10**400

Notify = Callable[[], None]


def checked_key(key: object) -> str:
    """``key``, if it is text. JSON would turn any other into text, and it would not be found."""
    if not isinstance(key, str):
        raise TypeError(f"The keys in a save must be text, not {key!r}. Use str({key!r}).")
    return key


def watched(value: object, notify: Notify, depth: int = 0, most: float = MAX_VALUES) -> Any:
    """A copy of ``value`` as it will be read back, which calls ``notify`` when it is changed."""
    values_left = most

    def copy(value: object, depth: int) -> Any:
        nonlocal values_left
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, int | float):
            if abs(value) > _LARGEST or (isinstance(value, float) and not isfinite(value)):
                raise ValueError("A save can only hold finite numbers of up to 400 digits.")
            return int(value) if isinstance(value, int) else float(value)
        if not isinstance(value, list | tuple | Mapping):
            raise TypeError(
                f"A save cannot hold a {type(value).__name__}. "
                "Use numbers, text, True, False, None, lists and dicts."
            )
        values_left -= len(value)
        if depth >= MAX_DEPTH or values_left < 0:
            raise ValueError(
                f"A saved value can be {MAX_DEPTH} levels deep and have {MAX_VALUES:,} parts. "
                "This one is larger, or holds itself."
            )
        made: _List | _Dict
        if isinstance(value, Mapping):
            made = _Dict({checked_key(key): copy(each, depth + 1) for key, each in value.items()})
        else:
            made = _List([copy(each, depth + 1) for each in value])
        made._notify, made._depth = notify, depth + 1
        return made

    return copy(value, depth)


def _reporting(method: Callable[..., Any]) -> Any:
    def report(self: _Watched, *arguments: Any, **keywords: Any) -> Any:
        self._notify()
        return method(self, *arguments, **keywords)

    return report


class _Watched:
    # For one that is no part of a save, such as ``dataclasses.asdict`` makes from its type.
    _notify: Notify = staticmethod(lambda: None)
    _depth = 0

    def _take(self, value: object, *, several: bool = False) -> Any:
        taken = watched(value, self._notify, self._depth - several)
        self._notify()
        return taken


class _List(_Watched, list[Any]):
    __delitem__ = _reporting(list.__delitem__)
    clear = _reporting(list.clear)
    pop = _reporting(list.pop)
    remove = _reporting(list.remove)
    reverse = _reporting(list.reverse)
    sort = _reporting(list.sort)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies are plain, and no part of the save."""
        return list, (list(self),)

    def __setitem__(self, index: Any, value: Any) -> None:
        several = isinstance(index, slice)
        super().__setitem__(index, self._take(list(value) if several else value, several=several))

    def __iadd__(self, values: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.extend(values)
        return self

    def __imul__(self, times: SupportsIndex) -> Self:
        self[:] = list(self) * times
        return self

    def append(self, value: Any) -> None:
        super().append(self._take(value))

    def insert(self, index: SupportsIndex, value: Any) -> None:
        super().insert(index, self._take(value))

    def extend(self, values: Iterable[Any]) -> None:
        self[len(self) :] = values


class _Dict(_Watched, dict[str, Any]):
    __delitem__ = _reporting(dict.__delitem__)
    clear = _reporting(dict.clear)
    pop = _reporting(dict.pop)
    popitem = _reporting(dict.popitem)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies are plain, and no part of the save."""
        return dict, (dict(self),)

    def __setitem__(self, key: str, value: Any) -> None:
        if key in self and self[key] is value:  # As after ``+=``, which has reported already.
            return
        self.update({key: value})

    def __ior__(self, values: Any) -> Self:  # type: ignore[override,misc]
        self.update(values)
        return self

    def update(self, *arguments: Any, **keywords: Any) -> None:
        super().update(self._take(dict(*arguments, **keywords), several=True))

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]
