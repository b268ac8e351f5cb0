"""Lets an entity or a scene be a ``@dataclass``, which sees a class only after the engine has."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from bee_web.errors import UsageError

if TYPE_CHECKING:
    from collections.abc import Iterable


def prepare_for_dataclass(cls: Any) -> None:
    """Have the base's ``__init__`` run, should a game's new class become a dataclass."""
    if is_dataclass(cls):  # Only slots=True makes a class that is one from the start.
        raise UsageError(
            f"{cls.__name__} cannot be a dataclass with slots=True, since an entity or a scene "
            "has a __dict__ anyway. Leave slots out."
        )
    # Only a class with annotations has fields. The others are spared a call for each instance.
    annotated = any(name.startswith("__annotat") for name in vars(cls))
    if (annotated or hasattr(cls, "__dataclass_fields__")) and cls.__new__ is object.__new__:
        cls.__new__ = staticmethod(_new)


class _NoDefault(property):
    """An inherited property, which ``@dataclass`` alone does not find on the class."""

    def __init__(self, inherited: property) -> None:
        super().__init__(inherited.fget, inherited.fset)
        self._inherited = inherited

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None and sys._getframe(1).f_globals.get("__name__") == "dataclasses":
            raise AttributeError
        return self._inherited.__get__(instance, owner)


def hide_properties_from_dataclass(cls: type) -> None:
    """``@dataclass`` would take the property ``x`` for the default of a bare ``x: float``."""
    if "dataclasses" in sys.modules and not cls.__module__.startswith("bee_web."):
        for name in _annotated_names(cls):
            if name not in vars(cls) and isinstance(found := getattr(cls, name, None), property):
                setattr(cls, name, _NoDefault(found))


def uncover_properties(cls: type) -> None:
    """Undo ``hide_properties_from_dataclass``, so that instances use the properties directly."""
    for base in cls.__mro__:
        for name in [name for name, each in vars(base).items() if type(each) is _NoDefault]:
            delattr(base, name)


def _annotated_names(cls: type) -> Iterable[str]:
    # From Python 3.14 annotations are evaluated on demand, and may name what is not yet defined.
    if library := sys.modules.get("annotationlib"):
        return tuple(library.get_annotations(cls, format=library.Format.FORWARDREF))
    return tuple(vars(cls).get("__annotations__", ()))


def _new(cls: Any, /, *arguments: object, **keywords: object) -> Any:
    """Run the inherited ``__init__``, which a dataclass leaves out, before its fields are set."""
    instance = object.__new__(cls)
    if not hasattr(cls, "__dataclass_fields__"):
        return instance
    if _post_init_calls_init(cls):
        if not getattr(cls, "_instantiated", False):
            _refuse_early_properties(cls)
        return instance
    skipped = False
    for base in cls.__mro__:
        if _has_generated_init(base):
            skipped = True
        elif "__init__" in vars(base) and skipped:
            base.__init__(instance)
            break
        elif base.__module__.startswith("bee_web.") and not skipped:
            break
    return instance


def _refuse_early_properties(cls: Any) -> None:
    """Fields are set before ``__post_init__``, when the engine's properties do not work yet."""
    engines = next(base for base in cls.__mro__ if base.__module__.startswith("bee_web."))
    for field in sys.modules["dataclasses"].fields(cls):
        if isinstance(getattr(engines, field.name, None), property):
            raise UsageError(
                f"{cls.__name__} has the field {field.name!r}, which is a property of the "
                "engine's, so its __post_init__ cannot call super().__init__. Declare the field "
                "as an InitVar and pass it on, or give the other values as class attributes."
            )


def is_dataclass(cls: type) -> bool:
    """Whether the class itself is one, and not just a base of it."""
    return "__dataclass_fields__" in vars(cls)


def _has_generated_init(cls: type) -> bool:
    code = getattr(vars(cls).get("__init__"), "__code__", None)
    return is_dataclass(cls) and code is not None and code.co_filename == "<string>"


def _post_init_calls_init(cls: Any) -> bool:
    """The usual way for a dataclass to pass arguments to its base class."""
    return any(
        "__init__" in vars(base)["__post_init__"].__code__.co_names
        for base in cls.__mro__
        if "__post_init__" in vars(base)
    )
