"""The kinds of setting that widgets have, and the checks on their values."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar, cast

from bee_web.assets import Frame, Image
from bee_web.assets.library import as_frame
from bee_web.errors import choice, non_negative, positive
from bee_web.host import current_host
from bee_web.render.drawables.base import Style
from bee_web.render.drawables.text import MAX_TEXT_LENGTH, spoken_words

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.ui.parts import Insets
    from bee_web.ui.widget import Widget

T = TypeVar("T")


class Plain(Style[T]):
    """A setting that reads back as checked: text as a string, a flag as True or False."""

    _reads_as_written = False

    def _write(self, widget: Any, value: Any) -> None:
        # A score that is written in every frame seldom changes.
        value = self._check(value, self._name)
        if value != getattr(widget, self._checked):
            setattr(widget, self._checked, value)
            getattr(widget, self._then)()


class Marked(Plain[T]):
    """Words that may be markup, or the setting that says so. Wrong tags are refused at once."""

    def _write(self, widget: Any, value: Any) -> None:
        value = self._check(value, self._name)
        if value != getattr(widget, self._checked):
            if isinstance(value, str):
                spoken_words(value, markup=widget._markup)
            elif value:
                for text in (getattr(widget, "_text", ""), widget._tooltip or ""):
                    spoken_words(text, markup=True)
            super()._write(widget, value)


def optional(check: Callable[[Any, str], Any], doc: str, then: str = "_restyle") -> Style[Any]:
    """A setting that is None until it is given."""
    return Style(None, lambda value, name: None if value is None else check(value, name), doc, then)


def given(value: T | None, otherwise: T) -> T:
    """``value`` unless it is None. Unlike with ``or``, 0 counts as given."""
    return otherwise if value is None else value


def one_of(*options: str) -> Callable[[Any, str], str]:
    """The check for a word from a list."""
    return lambda value, name: choice(value, name, options)


def words(value: object, name: str) -> str:
    """The check for text: anything, as a string of sane length."""
    text = str(value)
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"{name} can have {MAX_TEXT_LENGTH} characters, not {len(text)}.")
    return text


def control_name(value: object, name: str) -> str:
    """The check for a key, a button or an action that is bound by now."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must name a key or an action, such as 'x' or '1', not {value!r}.")
    if (engine := current_host().engine) is not None:
        try:
            engine.input._look_up(value)
        except ValueError as error:
            raise ValueError(f"{name}: {error} Bind an action before you name it.") from None
    return value


def frame_of(picture: Any, name: str) -> Frame:
    """The frame that a file name, an image or a frame stands for."""
    if not isinstance(picture, str | PathLike | Image | Frame):
        raise TypeError(f"{name} must be a file name, an Image or a Frame, not {picture!r}.")
    return as_frame(cast("str | Image | Frame", picture))


def sides(value: Any, name: str) -> Insets:
    """One number, ``(across, down)`` or ``(left, top, right, bottom)``, as the four."""
    values = list(value) if isinstance(value, tuple | list) else [value]
    if len(values) not in (1, 2, 4):
        raise ValueError(
            f"{name} must be a number, (across, down) or (left, top, right, bottom), not {value!r}."
        )
    left, top, right, bottom = (non_negative(each, name) for each in (values * 4)[:4])
    return left, top, right, bottom


def captions(value: object, name: str) -> tuple[str, ...]:
    """The check for the words of some buttons."""
    if not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of words, such as ['Yes', 'No'], not {value!r}.")
    return tuple(words(each, name) for each in ([value] if isinstance(value, str) else value))


def count_up_to(most: int) -> Callable[[Any, str], int]:
    """The check for a whole number from 1."""

    def check(value: Any, name: str) -> int:
        if positive(value, name) % 1 or value > most:
            raise ValueError(f"{name} must be a whole number from 1 to {most}, not {value!r}.")
        return int(value)

    return check


def refuse_misplaced(cls: type[Widget], x: object, y: object, settings: dict[str, Any]) -> None:
    """Name the keyword for what other toolkits take by position, or as ``value``."""
    caption = settings.get("text") if cls.role == "button" else None
    if any(map(callable, (x, y, caption))):
        keyword = "on_change" if hasattr(cls, "on_change") else "on_click"
        raise TypeError(f"{cls.__name__} takes a function only by name. Write {keyword}=.")
    if isinstance(x, bool) and hasattr(cls, "checked"):
        raise TypeError(f"{cls.__name__} takes x after its text. Write checked={x}.")
    if "value" in settings and not hasattr(cls, "value") and hasattr(cls, "text"):
        keyword = "checked" if hasattr(cls, "checked") else "text"
        raise TypeError(f"{cls.__name__} has no value. Write {keyword}=.")
