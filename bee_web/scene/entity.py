"""The one node class."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from bee_web.errors import UsageError, non_negative, suggests_keywords
from bee_web.scene import lifecycle
from bee_web.scene.class_changes import ClassSnapshot, follow_class, take_snapshot
from bee_web.scene.dataclass_support import hide_properties_from_dataclass, uncover_properties
from bee_web.scene.entity_set import EntityView, OrderedEntitySet
from bee_web.scene.hooks import Hook, adopt_hook_methods, hook, run_hook
from bee_web.scene.identity import keep_identity
from bee_web.scene.keyword_properties import (
    ZERO,
    apply_settings,
    class_watchers,
    lift_class_settings,
)
from bee_web.scene.kinematics import expire, is_on_last_move
from bee_web.scene.mixins.appearance import AppearanceMixin
from bee_web.scene.mixins.bounds import BoundsMixin
from bee_web.scene.mixins.components import ComponentsMixin
from bee_web.scene.mixins.motion import MotionMixin
from bee_web.scene.mixins.pointer import PointerMixin
from bee_web.scene.node import Node
from bee_web.scene.reserved_names import refuse_reserved_names
from bee_web.scene.tags import Tags
from bee_web.store.columns import layer_number, store
from bee_web.store.motion import time_lived
from bee_web.store.pose import local_pose
from bee_web.timing.clock import SLACK, SOONEST

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bee_web.engine import Engine, Scene
    from bee_web.scene.stage import Label

E = TypeVar("E", bound="Entity")


class Entity(MotionMixin, AppearanceMixin, ComponentsMixin, PointerMixin):
    """A thing in the game: a box with a transform, children and hooks. It draws nothing.

    Any settable property can be given as a keyword, or as an attribute of a subclass.
    ``width`` and ``height`` are 32 unless given.
    """

    __slots__ = ()

    _class_settings: ClassVar[dict[str, Any]] = {}
    _settable: ClassVar[frozenset[str] | None] = None
    _instantiated: ClassVar[bool] = False
    _class_snapshot: ClassVar[ClassSnapshot | None] = None

    destroy_with_parent = True
    """False keeps it in the scene, where it last was, when its parent is destroyed."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        keep_identity(cls)
        refuse_reserved_names(cls)
        if cls.__del__ is not Node.__del__:
            cls.__del__ = _giving_row_back(cls)  # type: ignore[method-assign]
        cls._class_settings = lift_class_settings(cls)
        cls._instantiated, cls._class_snapshot = False, None
        for watch in class_watchers:
            watch(cls)
        hide_properties_from_dataclass(cls)

    @classmethod
    def _read_class(cls) -> None:
        """Read the class's defaults and hooks: for its first entity, and after it has changed.

        The class's definition is too early, since a decorator may still add to it.
        """
        uncover_properties(cls)
        adopt_hook_methods(cls)
        cls._class_settings, cls._settable = lift_class_settings(cls), None
        cls._hooks = cls._class_hooks = frozenset(
            name for name in cls._declared_hooks if not isinstance(getattr(cls, name), Hook | None)
        )
        cls._instantiated = True
        cls._row_defaults = (
            cls._look,
            *cls._default_anchor,
            layer_number(cls._draw_layer),
            layer_number(cls._root_layer),
            "draw" in cls._hooks,
            cls.get_draw_bounds is not BoundsMixin.get_draw_bounds,
        )
        cls._class_snapshot = take_snapshot(cls)

    def __init__(
        self,
        x: float = ZERO,
        y: float = ZERO,
        width: float | None = None,
        height: float | None = None,
        **settings: Any,
    ) -> None:
        if not self._instantiated:
            self._read_class()
        elif self._class_snapshot is not None and self._class_snapshot.is_outdated():
            follow_class(type(self))
        Node.__init__(self)
        if self._class_settings:
            settings = self._class_settings | settings
        self._prepare(settings)
        if x is not ZERO:
            settings.pop("x", None)
            self.x = x
        if y is not ZERO:
            settings.pop("y", None)
            self.y = y
        if width is not None:
            settings["width"] = width
        if height is not None:
            settings["height"] = height
        if settings:
            apply_settings(self, settings)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if not self._instantiated:
            self._read_class()
        super().__setstate__(state)

    def _prepare(self, settings: dict[str, Any]) -> None:
        """Lets a subclass take the settings that others depend on, such as a sprite's image."""

    def __repr__(self) -> str:
        if not hasattr(self, "_ended"):
            return f"<{type(self).__name__}>"
        name = "" if self._entity_name is None else f" {self._entity_name!r}"
        x, y, _ = local_pose(self)
        state = "destroyed" if self._ended else f"at ({x:g}, {y:g})"
        return f"<{type(self).__name__}{name} {state}>"

    @hook
    def update(self, dt: float) -> None:
        """Called every frame, before anything moves. ``dt`` is in seconds."""

    @hook
    def late_update(self, dt: float) -> None:
        """Called every frame, after everything has moved and collided."""

    @hook
    def draw(self, ctx: Any) -> None:
        """Paint on the Canvas 2D context, where (0, 0) is the top left of the box."""

    @hook
    def on_enter(self) -> Any:
        """Called on joining the running game. ``self.engine`` works from here on."""

    @hook
    def on_exit(self) -> None:
        """Called on leaving the running game, by removal or destruction."""

    @hook
    def on_overlap_enter(self, other: Entity) -> Any:
        """Called when another entity's shape begins to overlap this one's."""

    @hook
    def on_overlap_exit(self, other: Entity) -> Any:
        """Called when an overlap ends, also because ``other`` was destroyed."""

    @hook
    def on_crush(self, other: Entity) -> Any:
        """Called when the moving solid ``other`` leaves it no room, once for each squeeze."""

    @hook
    def on_collision_enter(self, other: Entity, contact: Any) -> Any:
        """Called when this entity's rigid body begins to touch another."""

    @hook
    def on_collision_exit(self, other: Entity) -> Any:
        """Called when two rigid bodies part."""

    @hook
    def on_trigger_enter(self, other: Entity) -> Any:
        """Called on both sides when a rigid body enters a sensor."""

    @hook
    def on_trigger_exit(self, other: Entity) -> Any:
        """Called on both sides when a rigid body leaves a sensor."""

    def _hooks_changed(self, names: frozenset[str]) -> None:
        before, self._hooks = self._hooks, names
        store.has_draw_hook[self._store_id] = "draw" in names
        if self._stage is not None and names != before:
            self._stage.unhook(self, before)
            lifecycle.sync_subtrees((self,), reordered=True)
            self._restructured()

    @property
    def engine(self) -> Engine:
        """The engine whose game it has joined."""
        if self._engine is None:
            raise UsageError(
                f"This {type(self).__name__} has no engine yet: it gets one when it is added to "
                "a running game. Move the code from __init__ to `def on_enter(self):`."
            )
        return self._engine  # type: ignore[return-value]  # Only an Engine opens a stage.

    @property
    def scene(self) -> Scene | None:
        """The scene that it belongs to; None if it is the engine's own, or in no list."""
        if self._home is not None:
            return self._home.scene  # type: ignore[no-any-return]
        inherited = self._parent.scene if self._parent is not None else None
        return self._listings[0].scene if inherited is None and self._listings else inherited

    @property
    def name(self) -> str | None:
        """A name to find it by."""
        return self._entity_name

    @name.setter
    def name(self, value: str | None) -> None:
        if value is not None and not isinstance(value, str):
            raise TypeError(f"name must be a string or None, not {value!r}.")
        old, self._entity_name = self._entity_name, value
        self._relabel(
            None if old is None else ("name", old), None if value is None else ("name", value)
        )

    @property
    def tags(self) -> Tags:
        """A set of strings to find it by. Write one string, or several."""
        if self._tags is None:
            self._tags = Tags(self)
        return self._tags

    @tags.setter
    def tags(self, value: str | Iterable[str]) -> None:
        self.tags._replace(value)

    def _labels(self) -> list[Label]:
        labels: list[Label] = [("class", cls) for cls in type(self).__mro__ if cls not in _BASES]
        if self._entity_name is not None:
            labels.append(("name", self._entity_name))
        return labels + [("tag", tag) for tag in self._tags or ()]

    def _relabel(self, old: Label | None, new: Label | None) -> None:
        if self._stage is not None:
            self._stage.relabel(self, old, new)
            if self._solid:
                self._stage.refresh_solidity(self)

    @property
    def active(self) -> bool:
        """False stops the updates, movement, actions and timers of the whole subtree."""
        return self._active

    @active.setter
    def active(self, value: bool) -> None:
        if bool(value) != self._active and not self._ended:
            self._active = bool(value)
            lifecycle.sync_subtrees((self,))

    @property
    def runs_when_paused(self) -> bool:
        """Whether its hooks, actions and timers go on during a pause. Write None to inherit."""
        if self._runs_when_paused is not None:
            return self._runs_when_paused
        return self._ignores_pause if self._parent is None else self._parent.runs_when_paused

    @runs_when_paused.setter
    def runs_when_paused(self, value: bool | None) -> None:
        self._runs_when_paused = None if value is None else bool(value)
        lifecycle.sync_subtrees((self,))

    @property
    def lifetime(self) -> float | None:
        """Seconds of game time until it destroys itself; None for never."""
        left = store.lifetime[self._store_id]
        if left <= SLACK and is_on_last_move(self) and self._stage is not None:
            left += self._stage.clock.dt  # It must not read as 0 yet, as a game may divide by it.
        return None if left == inf else 0.0 if self._ended else max(left, 0.0)

    @lifetime.setter
    def lifetime(self, seconds: float | None) -> None:
        left = inf if seconds is None else max(non_negative(seconds, "lifetime"), SOONEST)
        store.lifetime[self._store_id] = left
        self._keep_busy()

    def _count_down(self, dt: float) -> None:
        """``tick`` is running it, and no clock is."""
        store.lifetime[self._store_id] -= dt

    @property
    def destroyed(self) -> bool:
        """Whether ``destroy`` has ended it."""
        return self._ended

    def destroy(self) -> None:
        """End the entity and its children for good. Calling it again does nothing."""
        lifecycle.destroy((self,))

    @property
    def parent(self) -> Entity | None:
        """The entity that it is a child of."""
        return self._parent

    @property
    def children(self) -> EntityView:
        """A live, read-only view of the children, in the order of adding."""
        if self._children is None:
            self._children = OrderedEntitySet()
        # Where there are parts among them, `own` has the game's children alone.
        children: Any = getattr(self._children, "own", self._children)
        return EntityView(children)

    @suggests_keywords
    def add_child(self, child: E, keep_world: bool = False) -> E:
        """Take ``child`` from its old parent and return it. ``keep_world`` keeps its place."""
        if child is not None and not isinstance(child, Entity):
            raise TypeError(f"add_child needs an entity, not {child!r}.")
        lifecycle.adopt(self, child, keep_world)
        return child

    def remove_child(self, child: Entity) -> None:
        """Let a child go without destroying it."""
        if self._children and child in self._children:
            lifecycle.orphan(child)

    def remove_all_children(self) -> None:
        """Let every child go without destroying it."""
        for child in self.children:
            lifecycle.orphan(child)

    def detach(self) -> Self:
        """Leave the parent, and return self."""
        lifecycle.orphan(self)
        return self

    def reorder_child(self, child: Entity, z: float) -> None:
        """Set a child's ``z_order``."""
        if child not in self.children:
            raise ValueError(f"{child!r} is not a child of {self!r}.")
        child.z_order = z

    def tick(self, dt: float) -> None:
        """Run one frame's hooks, actions and kinematics on this subtree, with no engine."""
        dt = non_negative(dt, "dt")
        subtree = [self] if self._active else []
        for entity in subtree:
            subtree += [child for child in entity._children or () if child._active]
        for entity in subtree:
            if entity._enabled:
                run_hook(entity, "update", dt)
        for entity in subtree:
            for attachment in tuple(entity._attachments or ()) if entity._enabled else ():
                attachment.tick(dt)
            if entity._enabled and entity._clock is None:
                entity._count_down(dt)
        for entity in subtree:
            if entity._enabled:
                entity.integrate(time_lived(store, entity._store_id, dt))
                expire(entity)
        for entity in subtree:
            if entity._enabled:
                run_hook(entity, "late_update", dt)


_BASES = frozenset(Entity.__mro__[1:])


def _giving_row_back(cls: type[Entity]) -> Callable[..., None]:
    """A game's own ``__del__`` must not keep the entity's row from being used again."""
    own = cls.__del__

    def finalize(self: Entity) -> None:
        try:
            own(self)
        finally:
            if type(self) is cls:
                Node.__del__(self)

    return finalize
