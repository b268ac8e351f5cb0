"""What the built-in looks share."""

from __future__ import annotations

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from bee_web.errors import choice
from bee_web.render.records import BLEND_MODES
from bee_web.scene.entity import Entity
from bee_web.store.columns import store

if TYPE_CHECKING:
    from collections.abc import Callable

T = TypeVar("T")


class Style(property, Generic[T]):
    """A checked property of a look. It reads back as written; ``_NAME`` is the checked value."""

    _reads_as_written = True

    def __init__(
        self, default: T, check: Callable[[Any, str], Any], doc: str, then: str = "_restyle"
    ) -> None:
        """``then`` names the method that a change calls."""
        self.__doc__ = doc
        self._default, self._check, self._then = default, check, then

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._written, self._checked = name, f"_{name}_as_written", f"_{name}"
        setattr(owner, self._written, self._default)
        setattr(owner, self._checked, self._check(self._default, name))
        read = attrgetter(self._written if self._reads_as_written else self._checked)
        # Not a bound method: the collector cannot break a cycle of only a property and that.
        super().__init__(read, partial(type(self)._write, self), doc=self.__doc__)

    def _write(self, drawable: Drawable, value: Any) -> None:
        if value is not getattr(drawable, self._written) or isinstance(value, list):
            setattr(drawable, self._checked, self._check(value, self._name))
            setattr(drawable, self._written, value)
            getattr(drawable, self._then)()

    if TYPE_CHECKING:

        @overload  # type: ignore[no-overload-impl]
        def __get__(self, drawable: None, owner: type, /) -> Self: ...
        @overload
        def __get__(self, drawable: object, owner: type | None = None, /) -> T: ...

        def __set__(self, drawable: object, value: T, /) -> None: ...


def flag(value: object, _: str) -> bool:
    """The check for a true-or-false style."""
    return bool(value)


class Drawable(Entity):
    """An entity with a built-in look, which the bridge draws from a record."""

    __slots__ = ()

    _has_paint = True
    _blend: int
    blend = Style(
        "normal",
        lambda value, _: BLEND_MODES.index(choice(value, "blend mode", BLEND_MODES)),
        "How it mixes with what is behind: normal, add, multiply, screen, overlay, darken, "
        "lighten, difference or erase.",
    )

    def _restyle(self) -> None:
        i = self._store_id
        store.blend[i], store.margin[i] = self._blend, self._draw_margin()
        if self._stage is not None and self._has_paint:
            self._stage.restyled[self] = None

    def _margin_changed(self) -> None:
        """``_draw_margin`` has a new value, so each view must test again whether it is in sight."""
        self._restyle()
        self._box_changed()

    def _paint(self) -> Any:
        """The strings and lists that go with its record."""
        return None
