"""Properties given as keywords, or as attributes of a subclass."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.errors import unknown
from bee_web.scene.hooks import Hook

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_DEPEND_ON_THE_BOX = frozenset({"left", "right", "top", "bottom", "center"})
class_watchers: list[Callable[[type], None]] = []
"""Each is given every new class of entity. Only a game in development has any."""


class _Zero(int):
    __slots__ = ()


ZERO = _Zero()
"""The default of ``x`` and ``y``. Unlike a 0 that is given, it yields to a class attribute."""


class _ClassSetting(property):
    """The inherited property for instances, and the value that was written for the class."""

    def __init__(self, inherited: property, value: object) -> None:
        super().__init__(inherited.fget, inherited.fset)
        self._read, self._value = inherited.__get__, value

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self._value if instance is None else self._read(instance)


class _BaseSetting(property):
    """The inherited property for instances, where a mixin or a base has a plain value for it."""

    def __init__(self, inherited: property, holder: type, name: str) -> None:
        super().__init__(inherited.fget, inherited.fset)
        self._read, self._holder, self._name = inherited.__get__, holder, name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return getattr(super(self._holder, owner), self._name)
        return self._read(instance)


def lift_class_settings(cls: type, names: Iterable[str] | None = None) -> dict[str, Any]:
    """Turn ``gravity = 900`` in a class or a mixin into a default, as it would hide the property.

    Returns the defaults, a base's first. It can be repeated, and limited to some ``names``.
    """
    namespaces = [vars(base) for base in cls.__mro__]
    if names is None:
        names = {
            name: None
            for base, namespace in zip(cls.__mro__[::-1], namespaces[::-1], strict=True)
            for name in (
                namespace.get("_class_settings", ())
                if base is not cls and base.__module__.startswith("bee_web.")
                else namespace
            )
            if not name.startswith("__")
        }
    defaults: dict[str, Any] = {}
    for name in names:
        members = [namespace[name] for namespace in namespaces if name in namespace]
        is_hidden = not hasattr(members[0], "__get__")
        members = [each for each in members if not isinstance(each, _BaseSetting)]
        declared = next((each for each in members if hasattr(each, "__get__")), None)
        # @dataclass has yet to replace a `field(...)` by its default.
        is_field = type(members[0]).__module__ == "dataclasses"
        if is_field or not (isinstance(declared, property) and declared.fset):
            continue
        if is_hidden and name in namespaces[0]:
            setattr(cls, name, _ClassSetting(declared, members[0]))
        elif is_hidden:
            setattr(cls, name, _BaseSetting(declared, cls, name))
        if members[0] is not declared:
            defaults[name] = members[0]
        elif setting := next((each for each in members if isinstance(each, _ClassSetting)), None):
            defaults[name] = setting._value
    return defaults


def apply_class_settings(target: object, *names: str) -> None:
    """Set those of these properties for which the class of ``target`` has a value."""
    for name, value in lift_class_settings(type(target), names).items():
        setattr(target, name, value)


def settable_names(cls: type) -> frozenset[str]:
    """The keywords that ``cls`` takes. The type stubs list the same."""

    def is_settable(member: object) -> bool:
        if isinstance(member, property):
            return member.fset is not None
        return isinstance(member, Hook) or not callable(member)

    public = (name for name in dir(cls) if not name.startswith("_") and hasattr(cls, name))
    hooks = getattr(cls, "_declared_hooks", ())
    settings = getattr(cls, "_class_settings", ())
    return frozenset(
        (*hooks, *settings, *(name for name in public if is_settable(getattr(cls, name))))
    )


def apply_settings(entity: Any, settings: dict[str, Any]) -> None:
    """Set each property, the edges last, since they depend on the size and the anchor."""
    cls = type(entity)
    settable = cls._settable
    if settable is None:
        settable = cls._settable = settable_names(cls)
    edges: tuple[str, ...] = ()
    for name in settings:
        if name not in settable:
            raise TypeError(f"{cls.__name__}: {unknown('keyword', name, settable)}")
        if name in _DEPEND_ON_THE_BOX:
            edges += (name,)
        else:
            setattr(entity, name, settings[name])
    for name in edges:
        setattr(entity, name, settings[name])
