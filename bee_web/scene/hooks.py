"""Hooks: methods that the engine calls only where they were overridden or assigned."""

from __future__ import annotations

from functools import partial, wraps
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from bee_web.errors import UsageError, at_definition, callback, takes
from bee_web.timing.clock import Timed

if TYPE_CHECKING:
    from collections.abc import Callable

F = TypeVar("F", bound="Callable[..., Any]")
_GENERATOR, _COROUTINE = 0x20, 0x80
_UNWATCHED = ("update", "late_update")
"""Their overrides stay plain methods, which are the quickest to call; see ``repair_hook``."""
_NEVER_ASYNC = ("on_exit", "on_render")
"""After the first the owner may be gone, and the second runs in every frame."""
_LISTENER_HOOKS = {
    "on_added": ("entity",),
    "on_removed": ("entity",),
    "on_collision_enter": ("other", "contact"),
    "on_collision_exit": ("other",),
    "on_trigger_enter": ("other",),
    "on_trigger_exit": ("other",),
}
_checked_listeners: set[type] = set()
"""The classes that ``check_listener`` has passed, so that spawning pays for it only once."""


class Hook:
    """An empty method that notices when a function is assigned over it."""

    def __init__(self, empty: Any) -> None:
        self.empty = self.__wrapped__ = empty
        self.name: str = empty.__name__
        self.parameters = _parameters(empty)[1:]
        self.__doc__ = empty.__doc__
        self.may_be_async = False
        """Whether an ``async def`` is welcome here, and is started on the hook's owner."""

    def __set_name__(self, cls: type, name: str) -> None:
        is_event = name.startswith("on_") and name not in _NEVER_ASYNC
        self.may_be_async = is_event and issubclass(cls, Timed)

    def __get__(self, owner: Hooked | None, cls: type | None = None) -> Any:
        if owner is None:
            return self
        assigned = owner._assigned
        return (assigned and assigned.get(self.name)) or MethodType(self.empty, owner)

    def __set__(self, owner: Hooked, function: Any) -> None:
        assigned = dict(owner._assigned or {})
        if function is None:
            assigned.pop(self.name, None)
        else:
            assigned[self.name] = self.bind(owner, function)
        vars(owner)["_assigned"] = assigned
        owner._hooks_changed(owner._class_hooks.union(assigned))

    def __delete__(self, owner: Hooked) -> None:
        self.__set__(owner, None)

    def __call__(self, *arguments: Any) -> Any:
        return self.empty(*arguments)

    def bind(self, owner: Hooked, function: Any) -> Any:
        """An assigned function, in the form that takes just the hook's own arguments."""
        if isinstance(function, FunctionType):
            count = len(self.parameters)
            wants_self = not takes(function, count) and takes(function, count + 1)
            self.check(function, count + wants_self, f"The function given as {self.name}")
            function = MethodType(function, owner) if wants_self else function
        else:
            callback(function, self.name, self.parameters)
        if self.may_be_async and isinstance(owner, Timed):
            # Any callable may give a coroutine: `lambda: self.cut_scene()` does.
            function = partial(owner._invoke, function)
        return function

    def check(self, function: FunctionType, count: int, subject: str) -> None:
        """Raise unless the engine can call ``function`` with ``count`` arguments."""
        right = _header(self.name, self.parameters)
        if not takes(function, count):
            problem = f"has the wrong parameters. Write: {right}"
        elif function.__code__.co_flags & (_GENERATOR | (0 if self.may_be_async else _COROUTINE)):
            problem = (
                f"cannot be async or yield. Write a plain `{right}`, and begin "
                "the coroutine from it with self.start(...)."
            )
        else:
            return
        raise at_definition(TypeError(f"{subject} {problem}"), function)


class _Override:
    """A game's method for a hook. Assigning over it works as it does over the empty hook."""

    def __init__(self, declared: Hook, method: Callable[..., object]) -> None:
        self._declared = declared
        self.__wrapped__ = method

    def __get__(self, owner: Hooked | None, cls: type | None = None) -> Any:
        method, name = self.__wrapped__, self._declared.name
        if owner is None:
            return method
        assigned = owner.__dict__.get(name)
        # Reached through super(), it must give the method, or an assigned wrapper would recurse.
        if assigned is not None and getattr(type(owner), name) is method:
            return assigned
        return MethodType(method, owner)

    def __set__(self, owner: Hooked, function: Any) -> None:
        if function is None:
            vars(owner).pop(self._declared.name, None)
        else:
            vars(owner)[self._declared.name] = self._declared.bind(owner, function)

    def __delete__(self, owner: Hooked) -> None:
        self.__set__(owner, None)


def repair_hook(owner: Hooked, name: str) -> bool:
    """After a hook raised TypeError: bind what was assigned over an override, unnoticed.

    Returns whether that was the cause, in which case nothing has run, and the call can be made.
    """
    own = vars(owner)
    if name not in own:
        return False
    function = own[name]
    if function is None:
        del own[name]
        return True
    own[name] = owner._declared_hooks[name].bind(owner, function)
    return own[name] is not function


def run_hook(owner: Hooked, name: str, dt: float) -> None:
    """Call ``update`` or ``late_update``, however it was assigned."""
    try:
        getattr(owner, name)(dt)
    except TypeError:
        if not repair_hook(owner, name):
            raise
        getattr(owner, name)(dt)


def check_listener(listener: object) -> None:
    """Raise if a component's or a listener's class has a hook with the wrong parameters."""
    cls = type(listener)
    if cls in _checked_listeners:
        return
    for name, parameters in _LISTENER_HOOKS.items():
        method = next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)
        if isinstance(method, FunctionType) and not takes(method, len(parameters) + 1):
            message = f"{cls.__name__}.{name} has the wrong parameters. Write: "
            raise at_definition(TypeError(message + _header(name, parameters)), method)
    _checked_listeners.add(cls)


def hook(empty: F) -> F:
    """Declare a hook. One that may be async returns ``Any``, for a game's type checker."""
    return cast("F", Hook(empty))


class Hooked:
    """A class with hooks. Its subclasses are checked for a beginner's slips when defined."""

    __slots__ = ()

    _declared_hooks: ClassVar[dict[str, Hook]] = {}
    _class_hooks: ClassVar[frozenset[str]] = frozenset()
    """The hooks that a class of entity overrides. Other classes leave it empty."""
    _assigned: dict[str, Any] | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._declared_hooks = {
            name: member
            for base in reversed(cls.__mro__)
            for name, member in vars(base).items()
            if isinstance(member, Hook)
        }
        if not cls.__module__.startswith("bee_web."):
            _check_methods(cls)
            _check_mixins(cls)
            if "__init__" in vars(cls):
                cls.__init__ = _demanding_super(cls)  # type: ignore[method-assign]

    def _hooks_changed(self, names: frozenset[str]) -> None:
        """A hook was assigned, and ``names`` are now the ones in use."""


def _starting_on_self(method: FunctionType) -> Callable[..., object]:
    """The task is returned, so that a subclass can ``await super().on_enter()``."""

    @wraps(method)
    def call(self: Timed, *arguments: object) -> object:
        return Timed.start(self, method(self, *arguments))

    return call


def _header(name: str, parameters: tuple[str, ...]) -> str:
    return f"def {name}({', '.join(('self', *parameters))}):"


def _parameters(function: FunctionType) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def adopt_hook_methods(cls: type) -> None:
    """Check the hooks of a game's class and its bases, and let the async ones be started."""
    for base in cls.__mro__:
        if issubclass(base, Hooked) and not base.__module__.startswith("bee_web."):
            _adopt_own_methods(base)
            _check_mixins(base)


def _adopt_own_methods(cls: type[Hooked]) -> None:
    for name, declared in cls._declared_hooks.items():
        if isinstance(method := vars(cls).get(name), FunctionType):
            declared.check(method, len(declared.parameters) + 1, f"{cls.__name__}.{name}")
            if method.__code__.co_flags & _COROUTINE:
                setattr(cls, name, _Override(declared, _starting_on_self(method)))
            elif name not in _UNWATCHED:
                setattr(cls, name, _Override(declared, method))


def _check_methods(cls: type[Hooked]) -> None:
    methods = {name: f for name, f in vars(cls).items() if isinstance(f, FunctionType)}
    called = {name for method in methods.values() for name in method.__code__.co_names}
    _adopt_own_methods(cls)
    for name, method in methods.items():
        if name not in called and not any(hasattr(base, name) for base in cls.__bases__):
            meant = _meant(name, method, cls._declared_hooks)
            if meant and meant not in methods:
                error = UsageError(
                    f"{cls.__name__}.{name} would never be called. Did you mean {meant!r}? "
                    "If it is a method of your own, give it a name less like that hook's."
                )
                raise at_definition(error, method)


def mixins_of(cls: type) -> list[type]:
    """The game's plain classes among the bases. Nothing checked those when they were defined."""
    return [
        base
        for base in cls.__mro__[1:-1]
        if not (issubclass(base, Hooked) or base.__module__.startswith("bee_web."))
    ]


def _check_mixins(cls: type[Hooked]) -> None:
    mixins = mixins_of(cls)
    for name, declared in cls._declared_hooks.items() if mixins else ():
        owner = next(base for base in cls.__mro__ if name in vars(base))
        if owner in mixins and isinstance(method := vars(owner)[name], FunctionType):
            declared.check(method, len(declared.parameters) + 1, f"{owner.__name__}.{name}")
            if method.__code__.co_flags & _COROUTINE:
                setattr(cls, name, _Override(declared, _starting_inherited(cls, name)))


def _starting_inherited(cls: Any, name: str) -> Callable[..., object]:
    """It goes by ``super``, since a subclass may put another base before the mixin."""

    def call(self: Timed, *arguments: object) -> object:
        return self._invoke(getattr(super(cls, self), name), *arguments)

    return call


def _meant(name: str, method: FunctionType, hooks: dict[str, Hook]) -> str | None:
    """The hook that ``name`` misspells. A near miss counts only with the hook's parameters."""
    if name in ("__int__", "_init_", "__init", "_init__", "__innit__", "__Init__"):
        return None if name == "__int__" and len(_parameters(method)) == 1 else "__init__"
    if name.startswith("_"):
        return None
    written = name.replace("_", "").lower()
    for hook_name, declared in hooks.items():
        wanted = hook_name.replace("_", "")
        if written == wanted:
            return hook_name
        near = written == f"on{wanted}" or _one_slip_apart(written, wanted)
        if near and _parameters(method)[1:] == declared.parameters:
            return hook_name
    return None


def _one_slip_apart(one: str, other: str) -> bool:
    """Whether one letter was added, dropped or changed, or two were swapped."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    swapped = one[1::-1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])


def _read_only_name(cls: type, error: AttributeError) -> str | None:
    """The engine's property that ``error`` says has no setter. Only its words tell which."""
    name, _, rest = str(error).removeprefix("property '").partition("'")
    getter = getattr(getattr(cls, name, None), "fget", None)
    is_the_engines = str(getattr(getter, "__module__", "")).startswith("bee_web.")
    is_about_cls = rest.endswith(f"{cls.__name__}' object has no setter")
    return name if is_the_engines and is_about_cls else None


def _demanding_super(cls: type) -> Callable[..., None]:
    original = vars(cls)["__init__"]
    advice = (
        f"{cls.__name__}.__init__ must call super().__init__(...) before it uses self. "
        "Make that its first line."
    )

    @wraps(original)
    def checked(self: Any, *arguments: Any, **keywords: Any) -> None:
        try:
            original(self, *arguments, **keywords)
        except AttributeError as early:
            if name := _read_only_name(type(self), early):
                message = (
                    f"{cls.__name__} sets {name!r}, which is the engine's and can only be read. "
                    f"Give yours another name, such as 'my_{name}'."
                )
                raise AttributeError(message).with_traceback(early.__traceback__) from None
            if hasattr(self, "_ended"):
                raise
            raise UsageError(advice).with_traceback(early.__traceback__) from None
        if not hasattr(self, "_ended"):
            error = UsageError(advice)
            raise at_definition(error, original) if isinstance(original, FunctionType) else error

    return checked
