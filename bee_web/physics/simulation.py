"""One engine's bodies through a frame: catch up, step, place, report, show."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NoReturn

from bee_web.geometry.vector import Vec2
from bee_web.movement import follow_bodies, show_riders
from bee_web.phases import Phase
from bee_web.physics import frames
from bee_web.physics.mirroring import follow_mirrors
from bee_web.physics.pacing import Forces, Pace, Steering
from bee_web.physics.placing import Placer
from bee_web.physics.touches import Touches
from bee_web.physics.world import STEP, TOP_SPEED, Motion, Moves, World, link_of
from bee_web.store.changes import Subscription
from bee_web.store.pose import local_pose

if TYPE_CHECKING:
    from collections.abc import Callable

    from bee_web.physics.binding import Binding
    from bee_web.physics.joint import Joint
    from bee_web.scene.entity import Entity
    from bee_web.scene.protocols import EngineStages

__all__ = ["Simulation"]

_SLOWEST_BOUNCE = 0.5
"""In px/s. Box2D's own threshold would stop a slow billiard ball dead on a cushion."""
_PUSH_SPEED = 300.0
"""The px/s at which overlapping bodies are pushed apart."""


class Simulation:
    """All scenes share one world, so that the engine's own entities meet theirs.

    Changes are only noted when they are made, and passed on together by ``catch_up``.
    That is why hooks may scale, spawn and destroy as they please.
    """

    def __init__(self, engine: EngineStages) -> None:
        self._engine = engine
        self.link = link_of(engine.host)
        self.world: World | None = None
        """Exists only while it holds a body."""
        self.gravity = Vec2()
        self.bindings: dict[float, Binding] = {}
        """By key, the bodies in the world."""
        self.forces = Forces()
        self.outdated_joints: dict[Joint, None] = {}
        self.chores: dict[Callable[[], None], None] = {}
        """Edits of bodies that were put off, to be made together before anything is read."""
        self._noted: dict[Binding, None] = {}
        self._watched: dict[Entity, Binding] = {}
        self._stages = engine._running_stages
        self._suspended: dict[Binding, None] = {}
        self._watch: Subscription[Entity] = Subscription()
        self._spinning: dict[Binding, None] = {}
        self.placer = Placer(self.bindings)
        self._pace = Pace()
        self.steering = Steering()
        self._touches = Touches()
        engine.on_phase(Phase.PHYSICS, self._step)
        engine.on_phase(Phase.EVENTS, self._report)
        engine.on_phase(Phase.POSE, self._show)

    @property
    def settled(self) -> bool:
        """Whether a step would change nothing."""
        self.catch_up()
        busy = self.forces or self.steering or self._spinning
        return self.world is None or not (self.world.restless or busy)

    def set_gravity(self, gravity: Vec2) -> None:
        """Change the gravity, which wakes every body."""
        if gravity != self.gravity:
            self.gravity = gravity
            self._tune()

    def note(self, binding: Binding) -> None:
        """Have a body looked at before the next step."""
        self._noted[binding] = None

    def catch_up(self) -> None:
        """Pass on every change. If one is refused, the others are still noted."""
        while self.chores:
            self.chores.popitem()[0]()
        noted = self._noted
        if self._stages is not self._engine._running_stages:
            self._stages = self._engine._running_stages
            noted.update(dict.fromkeys((*self._watched.values(), *self._suspended)))
        # Placing a body under its parent can displace bodies further down, hence the loop.
        while (changed := self._watch.take()) or noted:
            noted.update(dict.fromkeys(map(self._watched.__getitem__, changed)))
            for binding in sorted(noted, key=_parents_first):
                del noted[binding]
                self._update(binding)
        if self.outdated_joints and follow_mirrors(self.outdated_joints):
            self.catch_up()  # Bodies further down may have been displaced.
        if self.outdated_joints:
            joints, self.outdated_joints = self.outdated_joints, {}
            for joint in joints:
                joint._send()
        if self.world is not None and not self.bindings:
            self._close(self.world)

    def drop(self, binding: Binding) -> None:
        """Take a body out of this engine's hands."""
        self._noted.pop(binding, None)
        self._suspended.pop(binding, None)
        if self._watched.get(binding.entity) is binding:
            del self._watched[binding.entity]
            self._watch.discard(binding.entity)
        self._take_out(binding)
        self._touches.left(binding)

    def _update(self, binding: Binding) -> None:
        if not binding.running:
            self.drop(binding)
            if binding.suspended:
                self._suspended[binding] = None
            return
        if binding.type != binding.body.type:
            self._take_out(binding)
        if binding.world is None:
            self._put_in(binding)
        elif binding.follow(binding.world):
            self._touches.reshaped(binding)
        if binding.type != "dynamic":
            if binding.type == "kinematic" and binding.pose != binding.earlier:
                self.steering.add(binding)
            if binding.body.angular_velocity:
                self._spinning[binding] = None
            else:
                self._spinning.pop(binding, None)

    def _put_in(self, binding: Binding) -> None:
        self._suspended.pop(binding, None)
        self._watched[binding.entity] = binding
        self._watch.add(binding.entity, as_changed=False)
        if self.world is None:
            self.world, self._pace = World(self.link), Pace()
            self._tune()
        binding.enter(self.world)
        self.bindings[binding.key] = binding
        self._touches.reshaped(binding)

    def _take_out(self, binding: Binding) -> None:
        if binding.world is not None:
            binding.leave(binding.world)
            del self.bindings[binding.key]
            self.forces.discard(binding)
            self.steering.discard(binding)
            self._spinning.pop(binding, None)

    def _close(self, world: World) -> None:
        world.close()
        self.world = None
        self.placer.clear()

    def _tune(self) -> None:
        if self.world is not None:
            tuning = {
                "gravity": self.gravity,
                # Under gravity, bounces slower than one step's fall only make things tremble.
                "bounceSpeed": max(_SLOWEST_BOUNCE, math.hypot(*self.gravity) * STEP),
                "topSpeed": TOP_SPEED,
                "pushSpeed": _PUSH_SPEED,
            }
            self.world.tell("tune", tuning)

    def _step(self, dt: float) -> None:
        self.catch_up()
        if dt and self._spinning:
            for binding in self._spinning:
                turn = binding.body.angular_velocity * dt
                binding.entity.rotation = local_pose(binding.entity)[2] + turn
            self.catch_up()
        world, pace = self.world, self._pace
        if world is None:
            return
        if not dt:
            self.forces.take(0.0, None)
            world.flush()
            return
        pace.advance(dt, self._engine.time_scale)
        forces = self.forces.take(pace.dt, pace)
        self.steering.steer(world, pace)
        if not pace.steps:
            return
        if world.restless or forces:
            touches, moves, lost = world.step(pace.steps, forces, pace.shown)
            self._touches.read(touches, self.bindings)
            if lost:
                self._start_afresh(world, self.bindings[lost])
            self._place(moves)
            follow_bodies(self._engine._running_stages)
        else:
            self.placer.clear()

    def _start_afresh(self, world: World, lost: Binding) -> NoReturn:
        """Go back to the poses before this frame, in a new world."""
        for binding in tuple(self.bindings.values()):
            self._take_out(binding)
            self.note(binding)
        lost.body._resting_motion = Motion()
        self._close(world)
        raise OverflowError(
            f"The physics could not be solved for {lost.entity!r}, which was stopped. Look for "
            "joints that contradict each other, or for a force, speed or anchor far out of "
            "scale with its body."
        )

    def _place(self, moves: Moves) -> None:
        self._watch.set_aside()
        with_parents = self.placer.place(moves)
        # These moves are the bodies' own. A body that is a child of one has been moved, though.
        self._watch.skip_own_writes()
        for binding in with_parents:
            self.note(binding)
        self.catch_up()

    def _report(self, dt: float) -> None:
        while self._touches.waiting and (dt or not self._engine.paused):
            self._touches.deliver()
            self.catch_up()

    def _show(self, dt: float) -> None:
        self.catch_up()
        if self.world is not None and self.placer.moved:
            self.placer.show(self.world.moves(self._pace.shown))
            show_riders(self._engine._running_stages)


def _parents_first(binding: Binding) -> tuple[int, int]:
    return frames.depth_of(binding.entity), binding.key
