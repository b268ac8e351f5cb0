"""The order in which a frame is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bee_web.engine.engine import Engine
    from bee_web.engine.scene import Scene
    from bee_web.render.renderer import Renderer
    from bee_web.render.view.camera import Camera
    from bee_web.render.view.view import Stages, View
    from bee_web.scene.hooks import Hooked

    Hooks = Sequence[Callable[[Any], object]]


def draw(engine: Engine) -> None:
    """Draw the scenes in sight, then whatever lies over the game."""
    canvas, stack, debug = engine.canvas, engine.scenes._stack, engine.debug
    scene = stack[-1] if stack else None
    beneath = engine.scenes._shown_beneath() if scene is not None and scene._overlay else ()
    # Name tags keep their place in the order of their pass, unless a camera must clip, hide or
    # cover them. Then each camera draws its own.
    is_split = engine._splits_name_tags()
    engine._stage.forget_departed()
    for each in stack:
        each._stage.forget_departed()
        is_split = is_split or ((each is scene or each in beneath) and each._splits_name_tags())
    renderer = engine.layers.renderer(engine)
    running = renderer.collect()
    renderer.begin_frame(is_split)
    canvas._clear()

    # The engine's part of the world stays with the scene that it was seen in.
    engines_own: Stages = (engine._stage,)
    for suspended in beneath:
        own: Stages = () if suspended is None else (suspended._stage,)
        _draw_world(renderer, suspended, renderer.view_of(own + engines_own), (), is_split)
        if own:
            _draw_screen(renderer, suspended, renderer.view_of(own), is_split)
        engines_own = ()

    over = _in_use(engine, "on_render")
    if debug.visible:
        over = (*over, debug._draw_shapes)
    world = renderer.view_of(running.stages[:1]) if beneath else running
    _draw_world(renderer, scene, world, over, is_split)
    _draw_screen(renderer, scene, running, is_split)
    for overlay in engine._overlays and tuple(engine._overlays):
        canvas._paint(overlay)
    if debug.visible:
        canvas._paint(debug._draw_panel)


def _draw_world(
    renderer: Renderer, scene: Scene | None, main: View, over: Hooks, is_split: bool
) -> None:
    engine, stages = renderer.engine, main.stages
    main.camera = engine._own_camera if scene is None else scene.camera
    if engine._ambient_color is not None or (
        scene is not None and scene._ambient_color is not None
    ):
        engine._composite()
    behind = () if scene is None else _in_use(scene, "draw_world")
    if not is_split:
        renderer.draw_view(main, behind, over, with_anchored=False)
        return
    added = renderer.cameras_of(stages[0])[1:]
    views = [main, *(renderer.view_of(stages, camera) for camera in added)]
    # Surfaces come first, so that what shows one shows this frame.
    for view in sorted(views, key=lambda view: view.camera._target is None):
        _turn_to(renderer, view.camera)
        hooks = (behind, over) if view.camera._layers is None else ((), ())
        renderer.draw_view(view, *hooks, with_anchored=True)
    _turn_to(renderer, main.camera)


def _turn_to(renderer: Renderer, camera: Camera) -> None:
    for call in renderer.engine.canvas._turning_to:
        call(camera)
        renderer.collect()


def _draw_screen(renderer: Renderer, scene: Scene | None, view: View, is_split: bool) -> None:
    canvas = renderer.engine.canvas
    if not view.is_empty:
        renderer.draw_passes(canvas.context, "screen", view, False if is_split else None)
    if scene is not None:
        for hook in _in_use(scene, "draw_ui"):
            canvas._paint(hook)


def _in_use(owner: Hooked, name: str) -> Hooks:
    """A hook, unless it is the empty one. Calling that would cross the bridge twice."""
    hook = getattr(owner, name)
    return () if getattr(hook, "__func__", None) is owner._declared_hooks[name].empty else (hook,)
