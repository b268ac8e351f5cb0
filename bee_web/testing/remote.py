"""Stand-ins for the objects of a game in a browser."""

from __future__ import annotations

import json
import warnings
from typing import TYPE_CHECKING, Any

from bee_web.testing import wire
from bee_web.testing.errors import error_from

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

__all__ = ["Link", "Remote"]


class CannotCrossError(TypeError):
    """The value lives in the test's process, where the game cannot reach it."""


class Link:
    """The test's end of the line to ``agent.serve``."""

    def __init__(self, send: Callable[[str], str]) -> None:
        self._send = send
        self._remotes: dict[int, Remote] = {}

    def remote(self, number: int, base: str = "builtins:object") -> Remote:
        """The one stand-in for an object, so that ``is`` holds."""
        if number not in self._remotes:
            self._remotes[number] = Remote(self, number, base)
        return self._remotes[number]

    def apply(self, function: str, /, *arguments: Any, **keywords: Any) -> Any:
        """Call a function of ``operator`` or ``builtins`` in the browser."""
        __tracebackhide__ = True
        request = [function, _encode(arguments), _encode(keywords)]
        reply = json.loads(self._send(json.dumps(request)))
        for message, category, file, line in reply["warnings"]:
            warnings.warn_explicit(message, wire.class_named(category), file, line)
        if "error" in reply:
            raise error_from(reply["error"], wire.class_named(reply["base"]))
        return wire.decode(reply["value"], self.remote)


class Remote:
    """Passes every read, write, call and operator on to the real object."""

    __slots__ = ("_remote_base", "_remote_link", "_remote_number")

    def __init__(self, link: Link, number: int, base: str) -> None:
        for name, value in zip(self.__slots__, (base, link, number), strict=True):
            object.__setattr__(self, name, value)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """What ``isinstance`` falls back on."""
        return wire.class_named(self._remote_base)

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        return self._remote_link.apply("getattr", self, name)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        __tracebackhide__ = True
        return self._remote_link.apply("call", self, *arguments, **keywords)

    def __iter__(self) -> Iterator[Any]:
        items: tuple[Any, ...] = self._remote_link.apply("tuple", self)
        return iter(items)

    def __eq__(self, other: object) -> Any:
        try:
            return self._remote_link.apply("eq", self, other)
        except CannotCrossError:
            return NotImplemented  # So that pytest.approx and its like get their turn.


def _forward(function: str, *, reflected: bool = False) -> Callable[..., Any]:
    def method(self: Remote, *arguments: Any) -> Any:
        __tracebackhide__ = True
        operands = (*arguments, self) if reflected else (self, *arguments)
        return self._remote_link.apply(function, *operands)

    return method


_PLAIN = """
abs bool contains delattr delitem dir float format ge getitem gt hash index int invert le len lt
neg next repr round setattr setitem str
"""
for _name in _PLAIN.split():
    setattr(Remote, f"__{_name}__", _forward(_name))
for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "and", "or", "xor"):
    setattr(Remote, f"__{_name}__", _forward(f"__{_name}__"))
    setattr(Remote, f"__i{_name}__", _forward(f"__i{_name}__"))
    setattr(Remote, f"__r{_name}__", _forward(f"__{_name}__", reflected=True))
setattr(Remote, "__instancecheck__", _forward("isinstance", reflected=True))  # noqa: B010


def _encode(value: Any) -> Any:
    return wire.encode(value, _encode_local)


def _encode_local(value: Any) -> Any:
    kind = type(value)
    if kind is Remote:
        return ["object", value._remote_number]
    if kind in (list, set, dict):
        return wire.encode_collection(value, _encode_local)
    raise CannotCrossError(
        f"{value!r} lives in the test, and cannot be handed to a game in a browser. Make it on "
        "the game's side, as in game.main.Enemy(...) or game.evaluate('lambda: ...')."
    )
