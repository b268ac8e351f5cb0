"""The prefabs of one game, and how they are spawned."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from bee_web.errors import UsageError, callback, unknown, warn_once
from bee_web.scene import lifecycle
from bee_web.scene.entity import Entity
from bee_web.scene.keyword_properties import apply_settings, settable_names

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from bee_web.render.protocols import EngineScreen
    from bee_web.scene.stage import Stage

E = TypeVar("E", bound=Entity)
F = TypeVar("F", bound=Entity)
_MOST_NESTED_BUILDS = 64


class Prefab(Generic[E]):
    """A recipe: ``kind(**settings)`` creates the entity, and ``build(entity)`` completes it."""

    def __init__(
        self,
        name: str,
        build: Callable[[E], object] | None,
        kind: type[E],
        scene_owned: bool,
        settings: dict[str, Any],
    ) -> None:
        self.name = name
        """What ``spawn`` knows it by."""
        self.build = build
        """The function that completes each new entity, or None if its class is enough."""
        self.kind = kind
        """The class of the entities that it makes."""
        self.scene_owned = scene_owned
        """Whether what it spawns ends with the running scene."""
        self._settings = settings
        self._arguments = _own_arguments(kind, settings)
        self._awaits_build = build is None

    def __call__(self, build: Callable[[F], object]) -> Prefab[F]:
        """Take its ``build``. This is what makes ``register`` a decorator."""
        _check_build(build)
        prefab: Prefab[Any] = self
        if self._awaits_build:
            prefab.build, self._awaits_build = build, False
        return prefab

    def __repr__(self) -> str:
        return f"<Prefab {self.name!r}>"


class Prefabs:
    """``engine.prefabs``. Iterating gives the names."""

    def __init__(self, engine: EngineScreen) -> None:
        self._engine = engine
        self._by_name: dict[str, Prefab[Any]] = {}
        self._registered_in: dict[str, Stage] = {}
        """By name, the stage that was running when each prefab was registered."""
        self._depth = 0

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self._by_name))

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    @overload
    def register(
        self,
        name: str,
        build: Callable[[E], object] | None = None,
        *,
        kind: type[E],
        scene_owned: bool = True,
        **settings: Any,
    ) -> Prefab[E]: ...
    @overload
    def register(
        self, name: str, build: Callable[[E], object], *, scene_owned: bool = True, **settings: Any
    ) -> Prefab[E]: ...
    @overload
    def register(
        self, name: str, *, scene_owned: bool = True, **settings: Any
    ) -> Prefab[Entity]: ...
    def register(
        self,
        name: str,
        build: Callable[[Any], object] | None = None,
        *,
        kind: type[Entity] = Entity,
        scene_owned: bool = True,
        **settings: Any,
    ) -> Prefab[Any]:
        """Name a recipe and return it. ``build`` can be left out, or be the decorated function.

        ``kind`` is the class to create, and other keywords go to its constructor. If the name
        is taken, the existing prefab is kept and returned, with a warning. One that was registered
        in a scene that has since ended is replaced, so that ``on_enter`` can register its own.
        """
        if not isinstance(name, str) or not name:
            raise TypeError(
                f'A prefab needs a name, not {name!r}. Write: @prefabs.register("goblin")'
            )
        if not (isinstance(kind, type) and issubclass(kind, Entity)):
            raise TypeError(f"kind must be a class of entity, such as bee.Sprite, not {kind!r}.")
        _check_keywords(kind, settings)
        if build is not None:
            _check_build(build)
        if name in self._by_name and self._registered_in[name].is_open:
            warn_once(f"There is a prefab named {name!r} already; keeping the first.")
            self._by_name[name]._awaits_build = False
        else:
            self._by_name[name] = Prefab(name, build, kind, bool(scene_owned), settings)
            self._registered_in[name] = self._engine._running_stages[0]
        return self._by_name[name]

    def find(self, name: str) -> Prefab[Any] | None:
        """The prefab with this name, or None."""
        return self._by_name.get(name)

    @overload
    def spawn(self, prefab: Prefab[E], **settings: Any) -> E: ...
    @overload
    def spawn(self, prefab: str, **settings: Any) -> Entity: ...
    def spawn(self, prefab: Prefab[Any] | str, **settings: Any) -> Entity:
        """Create an entity in the running scene, or else in the engine, and return it.

        ``x``, ``y``, ``rotation``, ``scale`` and any other property can be given. They are set
        before ``build`` runs, and ``on_enter`` runs after it. Other keywords go to the
        constructor, if the class has one of its own that names them.
        """
        prefab = self._resolve(prefab)
        entity: Entity = self._create(prefab, settings)
        scene = self._engine.scenes.current if prefab.scene_owned else None
        (self._engine if scene is None else scene)._stage.enlist(entity)
        self._complete(prefab, entity, None)
        return entity

    @overload
    def spawn_child(
        self,
        prefab: Prefab[E],
        parent: Entity,
        *,
        prepare: Callable[[E], object] | None = None,
        **settings: Any,
    ) -> E: ...
    @overload
    def spawn_child(
        self,
        prefab: str,
        parent: Entity,
        *,
        prepare: Callable[[Entity], object] | None = None,
        **settings: Any,
    ) -> Entity: ...
    def spawn_child(
        self,
        prefab: Prefab[Any] | str,
        parent: Entity,
        *,
        prepare: Callable[[Any], object] | None = None,
        **settings: Any,
    ) -> Entity:
        """Like ``spawn``, but as a child, with a local transform, and in no list.

        ``prepare(entity)`` runs just before ``build``, to give it data of its own.
        """
        if not isinstance(parent, Entity):
            raise TypeError(f"parent must be an entity, not {parent!r}.")
        if parent._ended:
            raise UsageError(f"Cannot spawn a child of {parent!r}.")
        prefab = self._resolve(prefab)
        entity: Entity = self._create(prefab, settings)
        parent.add_child(entity)
        self._complete(prefab, entity, prepare)
        return entity

    def _resolve(self, prefab: Prefab[Any] | str) -> Prefab[Any]:
        if isinstance(prefab, Prefab):
            return prefab
        if not isinstance(prefab, str):
            raise TypeError(f"Expected a prefab or a prefab's name, not {prefab!r}.")
        if prefab not in self._by_name:
            raise ValueError(unknown("prefab", prefab, self._by_name))
        return self._by_name[prefab]

    def _create(self, prefab: Prefab[E], settings: dict[str, Any]) -> E:
        if self._depth >= _MOST_NESTED_BUILDS:
            raise UsageError(
                f"Prefabs are being built {_MOST_NESTED_BUILDS} deep: does {prefab.name!r} always "
                "spawn itself?"
            )
        arguments = prefab._settings
        if prefab._arguments:
            given = {name: settings.pop(name) for name in prefab._arguments if name in settings}
            arguments = arguments | given
        entity = prefab.kind(**arguments)
        if settings:
            apply_settings(entity, settings)
        entity._engine = self._engine
        entity._building = True
        return entity

    def _complete(
        self, prefab: Prefab[E], entity: E, prepare: Callable[[E], object] | None
    ) -> None:
        self._depth += 1
        try:
            if prepare is not None:
                prepare(entity)
            if prefab.build is not None:
                entity._invoke(prefab.build, entity)
        except BaseException:
            entity.destroy()
            raise
        finally:
            self._depth -= 1
            entity._building = False
        lifecycle.sync_subtrees((entity,))


def _check_build(build: object) -> None:
    if isinstance(build, type):
        raise TypeError(
            f"build is a function of the new entity. To create a {build.__name__}, "
            f"pass kind={build.__name__}."
        )
    callback(build, "A prefab", ("entity",))


def _constructors(kind: type[Entity]) -> list[Any]:
    own = (vars(cls)["__init__"] for cls in kind.__mro__[:-1] if "__init__" in vars(cls))
    return [getattr(each, "__wrapped__", each) for each in own]


def _is_the_engines(constructor: Any) -> bool:
    return str(getattr(constructor, "__module__", "")).startswith("bee_web.")


def _own_arguments(kind: type[Entity], registered: dict[str, Any]) -> frozenset[str]:
    """What ``spawn`` must give a game's constructor: that which is no property, or is required."""
    names: set[str] = set()
    required: set[str] = set()
    for place, each in enumerate(_constructors(kind)):
        if not _is_the_engines(each) and (code := getattr(each, "__code__", None)):
            names.update(code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount])
            if place == 0:
                required.update(
                    code.co_varnames[1 : code.co_argcount - len(each.__defaults__ or ())]
                )
    if names:
        names -= settable_names(kind)
    return frozenset(names | (required - registered.keys()))


def _check_keywords(kind: type[Entity], settings: dict[str, Any]) -> None:
    """Catch a slip at ``register``, unless a constructor of the game's own may know better."""
    makers = _constructors(kind)
    if settings and all(map(_is_the_engines, makers)):
        known = {"kind", "scene_owned", *settable_names(kind)}
        known.update(name for maker in makers for name in maker.__code__.co_varnames)
        for name in settings:
            if name not in known:
                raise TypeError(f"register: {unknown('keyword', name, known)}")
