"""Messages that teach, and the checks that raise them."""

from __future__ import annotations

import sys
import warnings
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable

__all__ = [
    "FallbackWarning",
    "UsageError",
    "callback",
    "choice",
    "first_of",
    "fraction",
    "non_negative",
    "number",
    "positive",
    "suggests_keywords",
    "unknown",
    "warn_once",
    "within",
]

LARGEST = 1e12
"""No size, speed or duration may pass this, which keeps products of them finite."""

_MOST_NOTES = 5

F = TypeVar("F", bound="Callable[..., Any]")
Site = tuple[str, int]
_warned: set[tuple[Site, str]] = set()


class UsageError(RuntimeError):
    """The engine was asked for something at the wrong time or in the wrong way."""


class FallbackWarning(UserWarning):
    """The engine carried on with a documented fallback."""


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among ``known``, with the nearest match."""
    from difflib import get_close_matches

    by_folded = {option.casefold(): option for option in known}
    nearest = get_close_matches(str(name).casefold(), by_folded, n=1)
    message = f"Unknown {kind} {name!r}."
    if nearest:
        return f"{message} Did you mean {by_folded[nearest[0]]!r}?"
    if 0 < len(by_folded) <= 12:
        return f"{message} Choose from: {', '.join(by_folded.values())}."
    return message


def suggests_keywords(function: F) -> F:
    """Have a method's unknown keyword name the nearest one, as Python does only from 3.13."""
    if sys.version_info >= (3, 13):
        return function
    code = function.__code__
    known = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    subject = function.__qualname__.partition(".__")[0]

    @wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        for name in keywords:
            if name not in known:
                raise TypeError(f"{subject}: {unknown('keyword', name, known)}")
        return function(*arguments, **keywords)

    return cast("F", checked)


def choice(value: object, kind: str, options: Collection[str]) -> str:
    """``value`` in lower case, if that is one of ``options``."""
    if isinstance(value, str) and value.lower() in options:
        return value.lower()
    raise ValueError(unknown(kind, value, options))


def number(value: Any, name: str) -> float:
    """``value`` as a float, if it is a finite number of sane size."""
    try:
        if -LARGEST <= value <= LARGEST:
            return float(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {value!r}.") from None
    raise ValueError(f"{name} must be a finite number within ±{LARGEST:g}, not {value!r}.")


def non_negative(value: Any, name: str) -> float:
    """``value`` as a float, if it is zero or more."""
    result = number(value, name)
    if result < 0:
        raise ValueError(f"{name} cannot be negative, but is {value!r}.")
    return result


def positive(value: Any, name: str) -> float:
    """``value`` as a float, if it is more than zero."""
    result = number(value, name)
    if result <= 0:
        raise ValueError(f"{name} must be more than zero, not {value!r}.")
    return result


def within(value: Any, name: str, lowest: float, highest: float) -> float:
    """``value`` as a float, if it is in the range, ends included."""
    result = number(value, name)
    if not lowest <= result <= highest:
        raise ValueError(f"{name} goes from {lowest:,g} to {highest:,g}, but is {value!r}.")
    return result


def fraction(value: Any, name: str) -> float:
    """``value`` as a float, if it is from 0 to 1."""
    return within(value, name, 0, 1)


def callback(value: object, name: str) -> None:
    """Raise unless ``value`` can be called."""
    if not callable(value):
        raise TypeError(
            f"{name} needs a function, not {value!r}. Pass the function itself, without (), "
            "or wrap the call: lambda: ..."
        )


def first_of(first: Exception | None, later: Exception) -> Exception:
    """The error to raise once a clean-up is complete. Later ones become notes on it."""
    if first is None:
        return later
    if len(getattr(first, "__notes__", ())) < _MOST_NOTES:
        first.add_note(f"Then also: {later!r}")
    return first


def user_site() -> Site:
    """The file and line of the nearest caller outside the engine."""
    frame = sys._getframe(1)
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith("bee_web."):
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


def warn_once(message: str, site: Site | None = None) -> None:
    """Warn of a fallback, once for each line of the user's code."""
    site = site or user_site()
    if (site, message) not in _warned:
        _warned.add((site, message))
        warnings.warn_explicit(message, FallbackWarning, *site)


def forget_warnings() -> None:
    """Let a new game hear every warning again."""
    _warned.clear()
