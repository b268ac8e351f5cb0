import pytest

import bee_web as bee
from bee_web import Entity


class Logged(bee.Scene):
    def __init__(self, log, name):
        super().__init__()
        for hook in ("enter", "exit", "suspend", "resume"):
            setattr(self, f"on_{hook}", lambda hook=hook: log.append(f"{hook} {name}"))
        self.box = self.add(bee.Rectangle(vx=60))


def test_switch_exits_destroys_and_clears_the_pause(engine):
    log = []
    old, new, kept = Logged(log, "old"), Logged(log, "new"), engine.add(Entity())
    engine.scenes.switch(old)
    shared = engine.add(old.add(Entity()))
    timer = old.every(1, print)
    engine.paused = True
    engine.scenes.switch(new)
    assert log == ["enter old", "exit old", "enter new"] and engine.scenes.current is new
    assert old.box.destroyed and not kept.destroyed and not shared.destroyed
    assert not engine.paused and not timer.running and new.box.scene is new and kept.scene is None


@pytest.mark.parametrize("overlay", [False, True])
def test_push_suspends_and_pop_resumes(engine, overlay):
    log = []
    level, menu = Logged(log, "level"), Logged(log, "menu")
    engine.scenes.switch(level)
    level.after(0.5, lambda: log.append("timer"))
    engine.scenes.push(menu, overlay=overlay)
    engine.step(60)
    assert engine.layers.drawn() == [level.box] * overlay + [menu.box]
    assert level.box.x == 0 and engine.camera is menu.camera is not level.camera
    engine.scenes.pop()
    engine.step(30)
    assert log[1:] == ["suspend level", "enter menu", "exit menu", "resume level", "timer"]
    assert menu.box.destroyed and engine.layers.drawn() == [level.box]


@pytest.mark.parametrize("transition", [None, bee.Fade(), bee.Slide()])
def test_two_pops_in_a_frame_close_two_scenes(engine, transition):
    level, menu, options = bee.Scene(), bee.Scene(), bee.Scene()
    for scene in (level, menu, options):
        engine.scenes.push(scene)
    options.update = lambda dt: [engine.scenes.pop(transition=transition) for _ in range(2)]
    engine.step(60)
    assert engine.scenes.stack == (level,)


def test_one_pop_too_many_is_refused_in_a_frame_as_between_frames(engine):
    engine.scenes.push(bee.Scene())
    engine.after(0, lambda: (engine.scenes.pop(), engine.scenes.pop()))
    with pytest.raises(bee.UsageError, match="no scene to pop"):
        engine.step()


class Map(bee.Scene):
    pass


class Over(bee.Scene):
    pass


@pytest.mark.parametrize("transition", [bee.Fade(), bee.Slide()])
@pytest.mark.parametrize(
    ("first", "second", "stack"),
    [
        ("push", "switch", [Over]),
        ("pop", "switch", [Over]),
        ("switch", "switch", [Over]),
        ("push", "push", [bee.Scene, bee.Scene, Map, Over]),
        ("pop", "push", [bee.Scene, Over]),
        ("switch", "push", [Map]),
        ("switch", "pop", [Map]),
    ],
)
def test_a_request_joins_a_transition_that_is_under_way(engine, transition, first, second, stack):
    def ask(kind, scene):
        getattr(engine.scenes, kind)(*([] if kind == "pop" else [scene]), transition=transition)

    for _ in range(2):
        engine.scenes.push(bee.Scene())
    engine.step()
    ask(first, Map())
    engine.step()
    ask(second, Over())
    engine.step(60)
    assert [type(scene) for scene in engine.scenes.stack] == stack


def test_a_transition_follows_a_plain_change_of_the_same_frame(engine):
    scenes = engine.scenes
    scenes.switch(bee.Scene())
    engine.after(0, lambda: (scenes.switch(Map()), scenes.push(Over(), transition=bee.Fade())))
    engine.step(60)
    assert [type(scene) for scene in scenes.stack] == [Map, Over]


def test_a_fading_pop_spares_a_scene_that_was_pushed_meanwhile(engine):
    engine.scenes.switch(bee.Scene())
    engine.scenes.pop(transition=bee.Fade())
    engine.scenes.push(Over())
    engine.step(60)
    assert type(engine.scenes.current) is Over


@pytest.mark.parametrize("fill", [lambda s: s.add(Entity()), lambda s: s.every(1, list)])
def test_a_scene_that_was_filled_before_it_started_cannot_start_empty(engine, fill):
    level, menu = bee.Scene(), Map()
    fill(menu)
    engine.scenes.switch(level)
    engine.scenes.push(menu)
    with pytest.raises(bee.UsageError, match=r"Map cannot start again.*on_enter"):
        engine.scenes.switch(menu)
    engine.scenes.pop()
    with pytest.raises(bee.UsageError, match="cannot start again"):
        engine.scenes.push(menu, transition=bee.Fade())
    assert engine.scenes.stack == (level,)
    box = menu.add(bee.Rectangle())
    engine.scenes.push(menu)
    engine.step()
    assert engine.layers.drawn() == [box]


def test_a_scene_can_restart_itself(engine):
    scene = bee.Scene()
    scene.on_enter = lambda: scene.add(bee.Circle())
    engine.scenes.switch(scene)
    first = scene.entities[0]
    engine.scenes.switch(scene)
    engine.step()
    assert first.destroyed and engine.layers.drawn() == list(scene.entities) != []


def test_scenes_by_name(engine):
    engine.scenes.register("level", bee.Scene)
    engine.scenes.switch("level")
    assert type(engine.scenes.current) is bee.Scene
    with pytest.raises(ValueError, match="Did you mean 'level'"):
        engine.scenes.switch("levle")


def test_a_scene_that_runs_when_paused_passes_that_on(engine):
    class Menu(bee.Scene):
        runs_when_paused = True

    menu, seen = Menu(), []
    menu.update = seen.append
    menu.add(Entity(update=seen.append))
    engine.scenes.push(menu)
    engine.paused = True
    engine.step(dt=0.5)
    assert seen == [0.5, 0.5]


def test_endless_switching_is_an_error_and_not_a_hang(engine):
    scene = bee.Scene()
    scene.on_enter = lambda: engine.scenes.switch(scene)
    with pytest.raises(bee.UsageError, match="without end"):
        engine.scenes.switch(scene)


def test_the_engines_world_stays_with_the_scene_under_an_overlay(engine):
    sky = engine.add(bee.Rectangle(5000, 0, 100, 100, draw_layer="background", on_click=print))
    score, level, menu = engine.add(bee.Text("0")), bee.Scene(), bee.Scene()
    hero, shade = level.add(bee.Rectangle(5010, 10)), menu.add(bee.Rectangle())
    engine.scenes.switch(level)
    level.camera.position += (5000, 0)
    engine.scenes.push(menu, overlay=True)
    engine.step()
    assert engine.layers.drawn() == [sky, hero, shade, score]
    assert engine.ui.entity_at(90, 90) is sky


def test_an_overlay_leaves_a_game_with_no_scene_as_it_was(engine):
    hero = engine.add(bee.Rectangle(5000, 0, 100, 100, on_click=print))
    tag = hero.add_child(bee.Text("hero", y=200))
    score, menu = engine.add(bee.Text("0")), bee.Scene()
    shade = menu.add(bee.Rectangle(400, 400))
    engine.camera.x += 5000
    engine.scenes.push(menu, overlay=True)
    engine.step()
    assert engine.layers.drawn() == [hero, shade, tag, score]
    assert engine.ui.entity_at(90, 90) is hero


def test_a_scene_that_was_an_overlay_is_none_after_a_switch(engine):
    hero, level = engine.add(bee.Rectangle(5000, 0)), bee.Scene()
    engine.scenes.push(level, overlay=True)
    engine.scenes.switch(level)
    level.camera.x += 5000
    engine.step()
    assert engine.layers.drawn() == [hero]
