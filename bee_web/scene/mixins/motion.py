"""An entity's velocity, gravity, friction and contacts."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, cast

from bee_web.errors import UsageError, choice, non_negative, number, within
from bee_web.geometry.vector import Pair, Vec2, split, vec2
from bee_web.scene.mixins.collider import ColliderMixin
from bee_web.store.columns import ON_CEILING, ON_WALL, RESOLVED, WALL_LEFT, WALL_RIGHT, store
from bee_web.store.motion import integrate_one, wake
from bee_web.store.rows import ENTITY_DEFAULTS
from bee_web.store.setters import set_vx, set_vy, straight_to

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.scene.entity import Entity

_FORCES = ("gravity", "friction", "air_friction", "max_fall_speed")
_INSTEAD = {
    "gravity": "engine.physics.gravity and the body's gravity_scale",
    "friction": "the body's friction",
    "air_friction": "the body's linear_damping",
    "max_fall_speed": "the body's linear_damping",
    "blocked_by_solids": "static bodies for the walls",
    "resolve_platform_collision": "static bodies for the platforms",
}


class Driver(Protocol):
    """What owns an entity's pose in place of ``integrate``: a dynamic body."""

    @property
    def velocity(self) -> Vec2:
        """In px/s."""

    @velocity.setter
    def velocity(self, value: Pair) -> None: ...

    def drawn_position(self) -> Pair:
        """The world position at which the entity is shown in this frame."""


class Contact(NamedTuple):
    """A solid that an entity stood on or was stopped by."""

    entity: Entity
    """The solid."""
    normal: Vec2
    """The unit vector that points out of its surface."""


class Solver(Protocol):
    """What entities need of ``bee_web.movement``, which lies above this package."""

    def resolve_against(self, entity: Entity, platforms: Sequence[Any]) -> bool: ...
    def ground_of(self, entity: Entity) -> Contact | None: ...
    def contacts_of(self, entity: Entity) -> list[Contact]: ...
    def drop_through(self, entity: Entity) -> bool: ...


class MotionMixin(ColliderMixin):
    """Kinematics."""

    __slots__ = ()

    _load_solver: ClassVar[Callable[[], Solver]]
    """Set by ``bee_web.movement``."""

    @property
    def vx(self) -> float:
        """Pixels a second to the right, in the parent's space."""
        return store.vx[self._store_id] if self._driver is None else self._driver.velocity.x

    @vx.setter
    @straight_to(set_vx)
    def vx(self, value: float) -> None:
        if self._driver is not None:
            self.velocity = (number(value, "vx"), self.vy)
        elif set_vx(store, self._store_id, number(value, "vx")):
            self._keep_busy()

    @property
    def vy(self) -> float:
        """Pixels a second downwards, in the parent's space."""
        return store.vy[self._store_id] if self._driver is None else self._driver.velocity.y

    @vy.setter
    @straight_to(set_vy)
    def vy(self, value: float) -> None:
        if self._driver is not None:
            self.velocity = (self.vx, number(value, "vy"))
        elif set_vy(store, self._store_id, number(value, "vy")):
            self._keep_busy()

    @property
    def velocity(self) -> Vec2:
        """``vx`` and ``vy`` together."""
        i = self._store_id
        return vec2(store.vx[i], store.vy[i]) if self._driver is None else self._driver.velocity

    @velocity.setter
    def velocity(self, value: Pair) -> None:
        vx, vy = split(value, "velocity")
        vx, vy = number(vx, "velocity"), number(vy, "velocity")
        if self._driver is not None:
            self._driver.velocity = vec2(vx, vy)
        else:
            set_vx(store, self._store_id, vx)
            if set_vy(store, self._store_id, vy):
                self._keep_busy()

    def _keep_busy(self) -> None:
        """Have the frame's passes visit the entity, until they find nothing to do for it."""
        if self._stage is not None:
            wake(store, self._stage.busy, self._store_id)

    @property
    def gravity(self) -> float:
        """Downward acceleration, in px/s²."""
        return store.gravity[self._store_id]

    @gravity.setter
    def gravity(self, value: float) -> None:
        self._set_force("gravity", number(value, "gravity"))

    @property
    def friction(self) -> float:
        """How fast ``vx`` decays on the ground, in 1/s. Top-down, both axes do, always."""
        return store.friction[self._store_id]

    @friction.setter
    def friction(self, value: float) -> None:
        self._set_force("friction", non_negative(value, "friction"))

    @property
    def air_friction(self) -> float:
        """How fast ``vx`` decays in the air, in 1/s."""
        return store.air_friction[self._store_id]

    @air_friction.setter
    def air_friction(self, value: float) -> None:
        self._set_force("air_friction", non_negative(value, "air_friction"))

    @property
    def max_fall_speed(self) -> float:
        """The cap on ``vy``, in px/s."""
        return store.max_fall_speed[self._store_id]

    @max_fall_speed.setter
    def max_fall_speed(self, value: float) -> None:
        limit = inf if value == inf else non_negative(value, "max_fall_speed")
        self._set_force("max_fall_speed", limit)

    def _set_force(self, name: str, value: float) -> None:
        if value != ENTITY_DEFAULTS[name]:
            self._refuse_when_driven(name)
        getattr(store, name)[self._store_id] = value
        self._keep_busy()

    def _refuse_when_driven(self, name: str) -> None:
        if self._driver is not None:
            raise _conflict(name)

    def _set_driver(self, driver: Driver | None) -> None:
        """Hand the pose to a dynamic body, or take it back."""
        if driver is not None:
            for name in _FORCES:
                if getattr(store, name)[self._store_id] != ENTITY_DEFAULTS[name]:
                    raise _conflict(name)
            if self._blocked_by_solids:
                raise _conflict("blocked_by_solids")
            store.vx[self._store_id] = store.vy[self._store_id] = 0.0
        self._driver = driver
        store.driven[self._store_id] = driver is not None
        self._keep_busy()

    @property
    def landing_tolerance(self) -> float:
        """How many pixels deep the feet may be in a platform and still land."""
        return self._landing_tolerance

    @landing_tolerance.setter
    def landing_tolerance(self, value: float) -> None:
        self._landing_tolerance = non_negative(value, "landing_tolerance")
        self._tell_solver()

    @property
    def velocity_lookahead(self) -> float:
        """Seconds of falling that are added to ``landing_tolerance``."""
        return self._velocity_lookahead

    @velocity_lookahead.setter
    def velocity_lookahead(self, value: float) -> None:
        self._velocity_lookahead = non_negative(value, "velocity_lookahead")
        self._tell_solver()

    @property
    def motion(self) -> str:
        """``"platform"``; or ``"top_down"``, in which every solid is a wall to slide along."""
        return "top_down" if store.top_down[self._store_id] else "platform"

    @motion.setter
    def motion(self, value: str) -> None:
        kind = choice(value, "motion", ("platform", "top_down"))
        store.top_down[self._store_id] = kind == "top_down"

    @property
    def max_slope(self) -> float:
        """The steepest ground that it can stand on, in degrees. It slides down anything steeper."""
        return self._slope_limit

    @max_slope.setter
    def max_slope(self, value: float) -> None:
        self._slope_limit = within(value, "max_slope", 0, 90)
        self._tell_solver()

    @property
    def step_height(self) -> float:
        """The height in pixels of the ledges that it walks up and down without jumping."""
        return self._step_limit

    @step_height.setter
    def step_height(self, value: float) -> None:
        self._step_limit = non_negative(value, "step_height")
        self._tell_solver()

    @property
    def one_way(self) -> bool:
        """As a platform, it can be jumped through from below and only catches landings."""
        return self._one_way

    @one_way.setter
    def one_way(self, value: bool) -> None:
        self._one_way = bool(value)
        self._tell_solver()

    @property
    def solid(self) -> bool:
        """Whether it stops entities that are ``blocked_by_solids``."""
        return self._solid

    @solid.setter
    def solid(self, value: bool) -> None:
        self._solid = bool(value)
        self._tell_solver()

    @property
    def blocked_by_solids(self) -> bool | frozenset[str]:
        """Whether ``solid`` entities stop it. Write a tag or several for only those to do so."""
        return self._blocking_tags or self._blocked_by_solids

    @blocked_by_solids.setter
    def blocked_by_solids(self, value: bool | str | Iterable[str]) -> None:
        tags = (
            [value]
            if isinstance(value, str)
            else list(value)
            if isinstance(value, Iterable)
            else None
        )
        if not all(isinstance(tag, str) for tag in tags or ()):
            raise TypeError(f"blocked_by_solids is True, False, a tag or several, not {value!r}.")
        if blocked := bool(value if tags is None else tags):
            self._refuse_when_driven("blocked_by_solids")
        if tags or self._blocking_tags:
            self._blocking_tags = frozenset(tags or ())
        self._blocked_by_solids = blocked
        self._tell_solver()

    def _tell_solver(self) -> None:
        if self._stage is not None:
            self._stage.refresh_solidity(cast("Entity", self))

    def _tags_as_solid(self) -> Iterable[str]:
        """The tags by which ``blocked_by_solids`` can choose it."""
        return self._tags or ()

    @property
    def is_grounded(self) -> bool:
        """Whether it stood on something when it was last resolved."""
        return store.grounded[self._store_id] == 1

    @is_grounded.setter
    def is_grounded(self, value: bool) -> None:
        store.grounded[self._store_id] = bool(value)
        self._keep_busy()

    @property
    def ground(self) -> Entity | None:
        """What it stands on."""
        contact = self._ground_contact()
        return contact and contact.entity

    @property
    def ground_normal(self) -> Vec2 | None:
        """The unit vector that points out of the ground underfoot; None in the air."""
        contact = self._ground_contact()
        return contact and contact.normal

    def _ground_contact(self) -> Contact | None:
        if store.touches[self._store_id] & RESOLVED:
            return MotionMixin._load_solver().ground_of(cast("Entity", self))
        return None

    @property
    def contacts(self) -> list[Contact]:
        """The solids that held it up, stopped it or pushed it in the last frame."""
        if store.touches[self._store_id] & RESOLVED:
            return MotionMixin._load_solver().contacts_of(cast("Entity", self))
        return []

    @property
    def wall_side(self) -> int:
        """-1 while it presses against a wall on its left, 1 on its right, else 0."""
        touches = store.touches[self._store_id]
        return -1 if touches & WALL_LEFT else 1 if touches & WALL_RIGHT else 0

    @property
    def on_wall(self) -> bool:
        """Whether a wall stopped it in the last frame."""
        return store.touches[self._store_id] & ON_WALL != 0

    @property
    def on_ceiling(self) -> bool:
        """Whether it bumped its head in the last frame."""
        return store.touches[self._store_id] & ON_CEILING != 0

    def drop_through(self) -> bool:
        """Fall through the one-way platform underfoot, and return whether there was one."""
        return self.ground is not None and MotionMixin._load_solver().drop_through(
            cast("Entity", self)
        )

    def integrate(self, dt: float) -> None:
        """Apply gravity, friction and velocity for ``dt`` seconds. The engine does this itself."""
        if number(dt, "dt") > 0 and self._active and self._driver is None:
            integrate_one(store, self._store_id, dt)

    def resolve_platform_collision(self, *platforms: Any) -> bool:
        """Get out of ``platforms``, and return whether that was a landing.

        Call it from ``late_update``. ``blocked_by_solids`` does the same with no code.
        """
        self._refuse_when_driven("resolve_platform_collision")
        return not self._ended and MotionMixin._load_solver().resolve_against(
            cast("Entity", self), platforms
        )


def _conflict(name: str) -> UsageError:
    return UsageError(
        f"An entity with a dynamic body cannot use its own {name}. Use {_INSTEAD[name]}."
    )
