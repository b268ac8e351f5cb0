"""Keeps one entity, its ``Body`` and their counterpart in Box2D in step."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Any

from bee_web.geometry.matrix import UPRIGHT
from bee_web.physics import checks, frames
from bee_web.physics.pieces import (
    Piece,
    at_least_a_speck,
    combined,
    for_box2d,
    measure,
    reach_of,
    stretched,
)
from bee_web.physics.touches import listens
from bee_web.physics.world import Motion, Pose, World
from bee_web.scene.mixins.bounds import local_box
from bee_web.scene.stage import SUSPENDED
from bee_web.store.columns import mark, store
from bee_web.store.pose import local_pose

if TYPE_CHECKING:
    from bee_web.geometry.matrix import Linear
    from bee_web.geometry.polygons import Point
    from bee_web.physics.body import Body
    from bee_web.physics.joint import Joint
    from bee_web.physics.simulation import Simulation
    from bee_web.scene.entity import Entity

__all__ = ["UNIT_AREA", "Binding"]

UNIT_AREA = 32.0 * 32.0
"""The px² that weigh 1 at density 1: a square metre, to Box2D."""

_SLEEP_SPEED = 1.0
"""A dynamic body that stays below this many px/s falls asleep."""
_FURTHEST_CORNER = 1e7

_keys = count(1)


class Binding:
    """It is in a world for as long as its entity is active in a running scene."""

    __slots__ = (
        "_pieces",
        "area",
        "body",
        "box",
        "center",
        "collapsed",
        "detached",
        "earlier",
        "entity",
        "joints",
        "key",
        "listening",
        "local",
        "outdated",
        "owed_moment",
        "parent",
        "pose",
        "reach",
        "simulation",
        "stretch",
        "type",
        "world",
    )

    def __init__(self, body: Body, entity: Entity) -> None:
        self.body, self.entity = body, entity
        self.key = next(_keys)
        self.simulation: Simulation | None = None
        self.world: World | None = None
        self.type = body.type
        self.detached = self.listening = self.collapsed = False
        self.outdated: set[str] = set()
        self.joints: dict[Joint, None] = {}
        self.pose: Pose = (0.0, 0.0, 0.0)
        self.earlier = self.pose
        """A kinematic body's pose a frame ago."""
        self.parent: Entity | None = None
        self.local = self.pose
        """What was last written to an entity with a parent. A difference is the user's doing."""
        self.box: tuple[float, ...] | None = None
        self.stretch: Linear = UPRIGHT
        self._pieces: list[Piece] | None = []
        self.reach = 0.0
        """About how far its shapes go from its position, along either axis."""
        self.area = 0.0
        self.center: Point = (0.0, 0.0)
        self.owed_moment = 0.0
        """Of the impulses that it was given while out of any world."""

    @property
    def ended(self) -> bool:
        """Whether the entity was destroyed, or the body taken off it."""
        return self.detached or self.entity._ended

    @property
    def suspended(self) -> bool:
        """Whether its scene waits beneath another."""
        stage = self.entity._stage
        return not self.detached and stage is not None and stage.priority == SUSPENDED

    @property
    def running(self) -> bool:
        """Whether it belongs in a world."""
        entity = self.entity
        in_game = entity._stage is not None and entity._enabled
        return in_game and not self.detached and not self.suspended

    @property
    def pieces(self) -> list[Piece]:
        """The shapes as Box2D has them."""
        if self._pieces is None:
            self._pieces = stretched(self.body._pieces(local_box(self.entity)), self.stretch)
        return self._pieces

    @property
    def mass(self) -> float:
        """As of the last ``catch_up``."""
        return self.body.density * self.area / UNIT_AREA

    @property
    def world_center(self) -> Point:
        """The centre of mass."""
        return frames.out_of(self.pose, self.center)

    def refresh(self) -> None:
        """The entity joined, left, or gained a hook or a component."""
        stage = None if self.ended else self.entity._stage
        simulation = None if stage is None else self.entity.engine.physics._simulation
        if self.ended:
            self.body._release()
            for joint in tuple(self.joints):
                joint.destroy()
        if simulation is not None and simulation is not self.simulation:
            if self.simulation is not None:
                self.simulation.drop(self)
            self.simulation = simulation
        if self.simulation is not None:
            self.simulation.note(self)

    def tick(self, dt: float) -> None:
        """Bodies move only in an engine's frames."""

    def outdate(self, aspect: str) -> None:
        """Have something sent to Box2D again, before the next step."""
        self.outdated.add(aspect)
        if aspect == "outline":
            self.box = None
        elif aspect == "shapes":
            self._outdate_joints()  # Their strength goes by the mass.
        if self.simulation is not None:
            self.simulation.note(self)

    def catch_up(self) -> None:
        """Take in what has changed, so that the pose and the mass can be read."""
        if self.simulation is not None:
            self.simulation.catch_up()
        if self.world is None and not (self.ended and self.box):
            self._read_pose()
            self._read_shape()

    def enter(self, world: World) -> None:
        """Make the body in Box2D."""
        self._read_pose()
        self._read_shape()
        self.world, self.type, self.listening = world, self.body.type, False
        fast_spin = self.type != "dynamic" or all(piece.kind == "circle" for piece in self.pieces)
        world.tell("create", self.key, self.type, self.pose, fast_spin)
        self.outdated = {"motion", "shapes"}
        self._send_outdated(world)
        if self.type == "dynamic":
            world.set_motion(self.key, self.body._resting_motion)
            moment, self.owed_moment = self.owed_moment, 0.0
            if moment:
                self.push(0.0, 0.0, moment)
        self._outdate_joints()

    def leave(self, world: World) -> None:
        """Take the body out of Box2D, keeping its velocity."""
        if self.type == "dynamic" and self.entity._driver is self.body:
            self.body._resting_motion = world.motion_of(self.key)._replace(awake=True)
        for joint in self.joints:
            joint._leave()
        world.tell("destroy", self.key)
        self.world = None
        mark(store, self.entity._store_id)  # It may have been drawn between two steps.

    def follow(self, world: World) -> bool:
        """Pass the entity's changes on. Returns whether the shapes were replaced."""
        if self.type == "dynamic":
            self._follow_writes(world)
        elif (pose := frames.pose_of(self.entity)) != self.pose:
            self.pose = self._checked(pose)
            if self.type == "static":
                world.tell("teleport", self.key, *pose)
                self._outdate_joints()
        self._read_shape()
        return self._send_outdated(world)

    def teleport(self, pose: Pose) -> None:
        """Put a dynamic body that is in a world, and its entity, somewhere else."""
        assert self.world is not None
        self.world.tell("teleport", self.key, *pose)
        self.pose, self.local = pose, frames.place(self.entity, pose)

    def amend(self, removed: list[Piece], added: list[Piece]) -> None:
        """Follow a change of some parts, at the cost of those alone where that can be done."""
        up_to_date = self.box is not None and self.type == self.body.type != "dynamic"
        reach = reach_of(added, self.stretch)
        if self.world is None or not up_to_date or reach > _FURTHEST_CORNER:
            self.outdate("outline")
            return
        self.reach = max(self.reach, reach)
        pieces = stretched(added, self.stretch)
        self.world.tell("amend", self.key, [each.part for each in removed], pieces, self._fill())
        lost_area, lost_center = measure(stretched(removed, self.stretch))
        weights = [(self.area, self.center), (-lost_area, lost_center), measure(pieces)]
        self.area, self.center = combined(weights)
        self._pieces = None

    def push(self, x: float, y: float, moment: float) -> None:
        """Apply an impulse."""
        world, mass = self.world, self.mass
        if not mass:
            return
        if world is None:
            self.body._resting_motion = self.body._resting_motion.plus(x / mass, y / mass)
            self.owed_moment += moment
            return
        known = world.known_motion(self.key)
        world.tell("impulse", self.key, x, y, moment)
        if known is not None and not moment:
            world.expect_motion(self.key, known.plus(x / mass, y / mass))

    @property
    def motion(self) -> Motion | None:
        """A dynamic body's motion in Box2D; None while it is not there."""
        if self.world is None or self.type != "dynamic":
            return None
        return self.world.motion_of(self.key)

    def _checked(self, pose: Pose) -> Pose:
        for value in pose:
            if abs(value) > checks.LARGEST:
                checks.bounded(
                    value, f"The position and rotation of a body's entity ({self.entity!r})"
                )
        return pose

    def _read_pose(self) -> None:
        entity = self.entity
        self.pose = self.earlier = self._checked(frames.pose_of(entity))
        self.parent, self.local = entity._parent, local_pose(entity)

    def _follow_writes(self, world: World) -> None:
        """A write to the entity teleports the body. An ancestor's move leaves it where it is."""
        entity = self.entity
        x, y, degrees = self.pose if self.parent is None else self.local
        adopted = entity._parent is not self.parent
        local = local_pose(entity)
        moved, turned = adopted or local[:2] != (x, y), adopted or local[2] != degrees
        if moved or turned:
            new = frames.pose_of(entity)
            x, y, _ = new if moved else self.pose
            self.pose = self._checked((x, y, (new if turned else self.pose)[2]))
            self.parent = entity._parent
            world.tell("teleport", self.key, *self.pose)
            if entity._lifted:  # Held by the pointer, it must not gather speed from gravity.
                world.set_motion(self.key, Motion())
        if self.parent is not None:
            self.local = frames.place(entity, self.pose)

    def _read_shape(self) -> None:
        body, box, stretch = self.body, local_box(self.entity), frames.stretch_of(self.entity)
        if box == self.box and _alike(stretch, self.stretch):
            return
        unscaled = body._pieces(box)
        reach = reach_of(unscaled, stretch)
        if not reach <= _FURTHEST_CORNER:
            raise ValueError(
                f"The size and scale of {self.entity!r} make its body reach {reach:g} px. "
                f"The limit is {_FURTHEST_CORNER:g}."
            )
        # With no shape at all, a dynamic body would fall through the floor.
        kept = at_least_a_speck(unscaled, stretch) if body.type == "dynamic" else stretch
        pieces = stretched(unscaled, kept)
        self.box, self.stretch, self.reach = box, stretch, reach
        self.collapsed = stretch[0] * stretch[3] == stretch[1] * stretch[2]
        self._pieces = pieces
        self.area, self.center = measure(pieces)
        self._outdate_joints()
        self.outdated.add("shapes")
        body._settle_mass(self.area if kept is stretch else measure(unscaled)[0])

    def _outdate_joints(self) -> None:
        for joint in self.joints:
            joint._outdate("all")

    def _send_outdated(self, world: World) -> bool:
        outdated = self.outdated
        if not self.listening and listens(self):
            # New shapes make Box2D report the contacts that began before anyone listened.
            self.listening = True
            world.tell("listen", self.key)
            outdated.add("shapes")
        if not outdated:
            return False
        self.outdated = set()
        if "motion" in outdated:
            world.tell("configure", self.key, self._motion_settings())
        if "shapes" in outdated:
            world.tell("reshape", self.key, for_box2d(self.pieces), self._fill())
        elif "surface" in outdated:
            world.tell("surface", self.key, self._fill())
        world.known_motion(self.key)
        return "shapes" in outdated

    def _fill(self) -> dict[str, Any]:
        body = self.body
        return {
            "density": body.density,
            "friction": body.friction,
            "restitution": body.restitution,
            "sensor": body.sensor,
            "oneWay": body.one_way,
            "category": int(body.category),
            "mask": int(body.mask),
            "findable": not self.collapsed,
            "stretch": self.stretch,
        }

    def _motion_settings(self) -> dict[str, Any]:
        body, dynamic = self.body, self.type == "dynamic"
        return {
            "linearDamping": body.linear_damping * dynamic,
            "angularDamping": body.angular_damping * dynamic,
            "gravityScale": body.gravity_scale,
            "fixedRotation": body.fixed_rotation and dynamic,
            "bullet": body.bullet and dynamic,
            "canSleep": body.can_sleep or not dynamic,
            "sleepSpeed": _SLEEP_SPEED * dynamic,
        }


def _alike(one: Linear, other: Linear) -> bool:
    """Turning under a parent leaves rounding errors, which are no change of shape."""
    if one == other:
        return True
    slack = 1e-9 * max(map(abs, one))
    return all(abs(a - b) <= slack for a, b in zip(one, other, strict=True))
