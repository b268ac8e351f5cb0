"""The order of one frame's logic."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bee_web.movement import resolve_solids
from bee_web.phases import Phase
from bee_web.render.drawables.frames import play_clips
from bee_web.scene.entity import Entity
from bee_web.scene.hooks import repair_hook, run_hook
from bee_web.scene.kinematics import age, integrate
from bee_web.timing.clock import SLACK

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from bee_web.engine.engine import Engine
    from bee_web.engine.scene import Scene
    from bee_web.host import Event
    from bee_web.scene.stage import Stage
    from bee_web.timing.clock import Clock


_INPUT, _UPDATE, _PHYSICS, _EVENTS, _LATE_UPDATE, _POSE, _BEFORE_DRAW, _ = Phase


def run_logic(engine: Engine, real_dt: float, events: list[Event]) -> None:
    """Everything from input to the camera."""
    engine.input._begin_frame()
    if events:
        _dispatch(engine, iter(events))

    stages, scene, paused = engine._running_stages, engine.scenes.current, engine.paused
    for stage in stages:
        if stage.classes:
            stage.follow_classes()
    unfrozen_dt = _spend_hit_stop(engine, real_dt) if engine._hit_stop else real_dt
    dt = 0.0 if paused else unfrozen_dt * engine.time_scale
    hook_dt = real_dt if paused else dt
    engine.__dict__["time"] += dt  # Past its guard, which only a game's writes need.
    engine.real_dt = real_dt
    phases = engine._phases
    for call in phases[_INPUT]:
        call(dt)

    clocks = _advance_clocks(stages, dt, hook_dt, paused)
    for stage in stages:
        if stage.real_clock.waiting:  # Only its timers ever read it.
            stage.real_clock.now += real_dt
            stage.real_clock.fire_due()
    for clock in clocks:
        if clock.waiting:
            clock.fire_due()

    if scene is not None and paused and not scene.runs_when_paused:
        scene = None
    _run_hooks(stages, scene, "update", hook_dt, paused)
    for call in phases[_UPDATE]:
        call(dt)

    for clock in clocks:
        for runner in tuple(clock.runners.values()) if clock.runners else ():
            runner.run(clock.dt)

    if dt > 0:
        for stage in stages:
            integrate(stage, dt)
        resolve_solids(stages)
    for call in phases[_PHYSICS]:
        call(dt)
    for call in phases[_EVENTS]:
        call(dt)
    if not paused:
        engine._overlaps.report(stages, swept=dt > 0)

    _run_hooks(stages, scene, "late_update", hook_dt, paused)
    for call in phases[_LATE_UPDATE]:
        call(dt)

    engine.scenes._apply_pending()
    for call in phases[_POSE]:
        call(dt)
    engine._advance_cameras(dt if scene is None else hook_dt, dt)
    for call in phases[_BEFORE_DRAW]:
        call(dt)


def _dispatch(engine: Engine, events: Iterator[Event]) -> None:
    """If a handler raises, the events after its own wait for the next frame."""
    try:
        for event in events:
            engine._dispatch(event)
    finally:
        engine._held_events += events


def _spend_hit_stop(engine: Engine, real_dt: float) -> float:
    """The part of the frame that the hit stop leaves, so that it is as long at any frame rate."""
    left = engine._hit_stop - real_dt
    engine._hit_stop = left if left > SLACK else 0.0
    return -left if left < -SLACK else 0.0


def _advance_clocks(
    stages: Sequence[Stage], dt: float, hook_dt: float, paused: bool
) -> list[Clock]:
    """Move time on, and with it clips and lifetimes. Returns the clocks that run."""
    running, unpausable = [], []
    for stage in stages:
        clock, pause_clock = stage.clock, stage.pause_clock
        clock.dt, pause_clock.dt = dt, hook_dt
        clock.now += dt
        pause_clock.now += hook_dt
        running.append(clock)
        unpausable.append(pause_clock)
        if stage.busy.place[0]:
            play_clips(stage)
            age(stage)
    return unpausable if paused else running + unpausable


def _run_hooks(
    stages: Sequence[Stage], scene: Scene | None, name: str, dt: float, paused: bool
) -> None:
    """Run ``update`` or ``late_update``."""
    # Taken before any hook runs, so that one which reorders the lists repeats nothing.
    entities: tuple[Entity, ...] = ()
    for stage in stages:
        if hooked := stage.hooked[name]:
            entities += hooked.snapshot()
    if scene is not None:
        run_hook(scene, name, dt)
    is_late = name != "update"
    for entity in [each for each in entities if each._ignores_pause] if paused else entities:
        if entity._clock is not None:
            try:  # This is run_hook, spelt out to save a call for each entity.
                if is_late:
                    entity.late_update(dt)
                else:
                    entity.update(dt)
            except TypeError:
                if not repair_hook(entity, name):
                    raise
                getattr(entity, name)(dt)
