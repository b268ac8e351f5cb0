"""The order of one frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.scene.entity import Entity
from bee_web.scene.hooks import repair_hook, run_hook
from bee_web.scene.kinematics import integrate
from bee_web.scene.phases import Phase
from bee_web.scene.solver import fast_moves, longest, ridden_by, solve

if TYPE_CHECKING:
    from collections.abc import Sequence

    from bee_web.engine.engine import Engine
    from bee_web.engine.scene import Scene
    from bee_web.geometry.rect import Edges
    from bee_web.host import Event
    from bee_web.render.camera import Camera
    from bee_web.scene.box_index import Entry
    from bee_web.scene.stage import Stage


def run_logic(engine: Engine, real_dt: float, events: list[Event]) -> None:
    """Everything from input to the camera."""
    engine.input._begin_frame()
    for event in events:
        engine._dispatch(event)

    stages, scene, paused = engine._running_stages, engine.scenes.current, engine.paused
    dt = 0.0 if paused else real_dt * engine.time_scale
    hook_dt = real_dt if paused else dt
    engine.time += dt
    engine.real_dt = real_dt
    engine._run_phase(Phase.INPUT, dt)

    for stage in stages:
        stage.clock.dt, stage.pause_clock.dt = dt, hook_dt
    clocks = [stage.pause_clock for stage in stages]
    if not paused:
        clocks = [stage.clock for stage in stages] + clocks
    for clock in clocks:
        clock.now += clock.dt
    for clock in clocks:
        clock.fire_due()

    if scene is not None and paused and not scene.runs_when_paused:
        scene = None
    # Taken before any hook runs, so that one which reorders the lists repeats nothing.
    updating = _with_hook(stages, "update", paused)
    if scene is not None:
        run_hook(scene, "update", hook_dt)
    for entity in updating:
        if entity._ticking:
            try:  # This is run_hook, spelt out to save a call for each entity.
                entity.update(hook_dt)
            except TypeError:
                if not repair_hook(entity, "update"):
                    raise
                entity.update(hook_dt)
    engine._run_phase(Phase.UPDATE, dt)

    for clock in clocks:
        for runner in tuple(clock.runners.values()):
            runner.run(clock.dt)

    if dt > 0:
        for stage in stages:
            integrate(stage.movers, dt, engine._journal)
        _resolve_solids(stages)
    engine._run_phase(Phase.PHYSICS, dt)
    engine._run_phase(Phase.EVENTS, dt)
    if not paused:
        engine._overlaps.report(stages)

    updating = _with_hook(stages, "late_update", paused)
    if scene is not None:
        run_hook(scene, "late_update", hook_dt)
    for entity in updating:
        if entity._ticking:
            try:
                entity.late_update(hook_dt)
            except TypeError:
                if not repair_hook(entity, "late_update"):
                    raise
                entity.late_update(hook_dt)
    engine._run_phase(Phase.LATE_UPDATE, dt)

    engine.scenes._apply_pending()
    engine._run_phase(Phase.POSE, dt)
    engine.camera._advance(dt if scene is None else hook_dt)
    engine._run_phase(Phase.BEFORE_DRAW, dt)


def _with_hook(stages: Sequence[Stage], name: str, paused: bool) -> Sequence[Entity]:
    entities: tuple[Entity, ...] = ()
    for stage in stages:
        entities += stage.hooked[name].snapshot()
    return [entity for entity in entities if entity._ignores_pause] if paused else entities


def _resolve_solids(stages: Sequence[Stage]) -> None:
    if not any(stage.blocked for stage in stages):
        return
    indexes = [stage.solids for stage in stages if stage.solids]

    def solids_near(area: Edges) -> list[Entry]:
        return [entry for index in indexes for entry in index.entries(area)]

    moves = fast_moves(solid for stage in stages for solid in stage.solids.among(stage.movers))
    reach = longest(moves)
    blocked = [entity for stage in stages for entity in stage.blocked if entity._ticking]
    for entity in _grounds_first(blocked):
        solve(entity, entity._need_footing(), solids_near, moves, reach)
        if entity in moves:
            del moves[entity]
            moves |= fast_moves((entity,))


def _grounds_first(entities: list[Entity]) -> list[Entity]:
    """Each pile from the bottom up, so that a rider sees where its ground has got to."""
    if not any(entity._solid for entity in entities):
        return entities
    waiting = set(entities)
    ordered: list[Entity] = []
    for top in entities:
        pile, entity = [], top
        while isinstance(entity, Entity) and entity in waiting:
            waiting.remove(entity)
            pile.append(entity)
            entity = ridden_by(entity)
        ordered += reversed(pile)
    return ordered


def draw(engine: Engine) -> None:
    """Draw the scenes in sight, then whatever lies over the game."""
    ctx, layers, scene = engine.canvas.context, engine.layers, engine.scenes.current
    engine.canvas._clear()
    for beneath in engine.scenes._shown_beneath():
        _draw_suspended(engine, ctx, beneath)

    _enter_camera(engine, ctx, engine.camera)
    try:
        if scene is not None:
            engine.canvas._paint(scene.draw_world)
        layers.draw_world(ctx, engine)
        engine.canvas._paint(engine.on_render)
        if engine.debug.visible:
            engine.canvas._paint(engine.debug._draw_shapes)
    finally:
        ctx.restore()
    layers.draw_screen(ctx, engine)
    if scene is not None:
        engine.canvas._paint(scene.draw_ui)
    for overlay in tuple(engine._overlays):
        engine.canvas._paint(overlay)
    if engine.debug.visible:
        engine.canvas._paint(engine.debug._draw_panel)


def _draw_suspended(engine: Engine, ctx: Any, scene: Scene) -> None:
    renderer = engine.layers.renderer(engine)
    renderer.collect()
    _enter_camera(engine, ctx, scene.camera)
    try:
        engine.canvas._paint(scene.draw_world)
        renderer.draw(ctx, "world", (scene._stage,), scene.camera)
    finally:
        ctx.restore()
    renderer.draw(ctx, "screen", (scene._stage,), scene.camera)
    engine.canvas._paint(scene.draw_ui)


def _enter_camera(engine: Engine, ctx: Any, camera: Camera) -> None:
    a, b, c, d, x, y = camera._matrix((1.0, 1.0))
    if engine.canvas.pixel_art:
        # On whole device pixels, still things do not shimmer as the view scrolls.
        ratio = engine.canvas.pixel_ratio
        x, y = round(x * ratio, 0) / ratio, round(y * ratio, 0) / ratio
    ctx.save()
    ctx.transform(a, b, c, d, x, y)
