"""The state of an entity that is no number. The numbers are its row of the store."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, cast

from bee_web.errors import UsageError
from bee_web.geometry.vector import Vec2
from bee_web.scene.hooks import Hooked
from bee_web.store.columns import layer_number, store
from bee_web.store.pose import Posed
from bee_web.store.rows import (
    ENTITY_DEFAULTS,
    free_ids,
    read_row,
    reset_row,
    set_parent,
    take_id,
    write_row,
)
from bee_web.timing.clock import Timed

if TYPE_CHECKING:
    from bee_web.errors import Site
    from bee_web.scene.colliders import Collider
    from bee_web.scene.entity import Entity
    from bee_web.scene.entity_set import OrderedEntitySet
    from bee_web.scene.mixins.motion import Driver
    from bee_web.scene.protocols import EngineStages
    from bee_web.scene.stage import Stage
    from bee_web.scene.tags import Tags


class Node(Posed, Timed, Hooked):
    """What every entity needs is in slots. What is seldom set is a class default until it is."""

    __slots__ = (
        "__dict__",
        "__weakref__",
        "_children",
        "_enabled",
        "_engine",
        "_entered",
        "_has_row",
        "_home",
        "_listings",
        "_parent",
        "_stage",
        "_store_id",
        "_ticking",
    )

    _look: ClassVar[int] = 0
    """The kind of built-in record that draws this class; 0 for none."""
    _has_paint = False
    """Whether that record needs strings or lists too, which are sent when they change."""
    _default_anchor: ClassVar[Vec2] = Vec2(0.0, 0.0)
    _root_layer: ClassVar[str] = "world"
    """The pass of a root that names none."""
    _row_defaults: ClassVar[tuple[Any, ...]]
    """The class's arguments for ``reset_row``."""

    _collider: Collider | None = None
    _landing_tolerance: float = ENTITY_DEFAULTS["landing_tolerance"]
    _velocity_lookahead: float = ENTITY_DEFAULTS["velocity_lookahead"]
    _slope_limit = 50.0
    _step_limit = 0.0
    _one_way = False
    _blocking_tags: frozenset[str] = frozenset()
    _supplied_shape: object = None
    """Keeps alive what the entity's ``solid_boxes`` last gave."""
    _named_platforms: dict[int, Any] | None = None
    """By id, those that it touches of the platforms given to ``resolve_platform_collision``."""
    _solid = False
    _blocked_by_solids = False
    _driver: Driver | None = None

    _active = True
    _runs_when_paused: bool | None = None
    _ignores_pause = False
    _hooks: frozenset[str] = frozenset()
    _entity_name: str | None = None
    _tags: Tags | None = None

    _draw_layer: str | None = None
    _layer_site: Site | None = None

    def __init__(self) -> None:
        self._store_id = take_id()
        reset_row(store, self._store_id, *self._row_defaults)
        self._has_row = True
        self._attachments = self._clock = None
        self._parent: Entity | None = None
        self._children: OrderedEntitySet | None = None
        self._listings: tuple[Stage, ...] = ()
        self._stage: Stage | None = None
        # The last stage, kept so that on_exit and a destroyed entity still know their scene.
        self._home: Stage | None = None
        self._engine: EngineStages | None = None
        self._enabled = True
        self._ticking = self._entered = self._ended = False

    def __del__(self, give_back: Any = free_ids.append) -> None:
        """Free the row. ``_store_id`` stays, as a coroutine's ``finally`` may still read it."""
        # There is no row if its __init__ raised early, or if a subclass has called this already.
        if getattr(self, "_has_row", False):
            self._has_row = False
            give_back(self._store_id)

    def __getstate__(self) -> object:
        """For ``copy`` and ``pickle``. The new entity gets a row of its own, with these numbers."""
        if self._listings or self._stage is not None or self._attachments:
            raise UsageError(
                f"{self!r} cannot be copied. No light, particle emitter, trail, swarm or widget "
                "can, nor an entity that is in a game or a scene, is focusable, has timers, "
                "actions or effects, or has had a component. Make another by calling its class, "
                "or register a prefab."
            )
        attributes, slots = cast("Any", super().__getstate__())
        del slots["_has_row"]
        slots["_home"] = slots["_engine"] = None
        return attributes, slots, read_row(slots.pop("_store_id"))

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        attributes, slots, numbers = state
        vars(self).update(attributes or {})
        for name, value in slots.items():
            setattr(self, name, value)
        i = self._store_id = take_id()
        self._has_row = True
        reset_row(store, i, *self._row_defaults)
        write_row(i, numbers)
        store.own_layer[i] = layer_number(self._draw_layer)
        if self._parent is not None:
            _link_copies(self._parent, self)
        if self._children:
            for child in self._children:
                _link_copies(self, child)
        else:
            self._children = None  # A shallow copy must not share even an empty set.


def _link_copies(parent: Any, child: Any) -> None:
    """A family is restored in any order, so the later of two relatives links their rows."""
    if hasattr(parent, "_store_id") and hasattr(child, "_store_id"):
        if child._parent is not parent or child not in parent._children:
            raise UsageError("An entity with a parent or children needs copy.deepcopy.")
        set_parent(store, child._store_id, parent._store_id, parent._children[child])
