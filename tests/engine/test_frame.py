import pytest
from pytest import approx

import bee_web as bee
from bee_web import Entity
from bee_web.phases import Phase


def test_the_order_of_a_frame(engine):
    log = []

    def note(name):
        return lambda *_: log.append(name)

    scene = bee.Scene()
    engine.scenes.switch(scene)
    entity = scene.add(Entity(vx=60))
    scene.add(Entity())
    scene.add(Entity(draw_layer="ui", draw=note("screen")))
    for hook in ("update", "late_update", "draw_world", "draw_ui"):
        setattr(scene, hook, note(f"scene.{hook}"))
    entity.update = lambda dt: log.append(f"update at {entity.x:g}")
    entity.on_overlap_enter = lambda other: log.append(f"overlap at {entity.x:g}")
    entity.late_update, entity.draw = note("late_update"), note("world")
    engine.on_render = note("on_render")
    engine.on_phase(Phase.PHYSICS, note("physics"))
    engine.after(0.001, lambda: log.append(f"timer sees {engine.input.held('a')}"))
    engine.input.press("a")
    engine.step()
    assert log == [
        *("timer sees True", "scene.update", "update at 0", "physics", "overlap at 1"),
        *("scene.late_update", "late_update"),
        *("scene.draw_world", "world", "on_render", "screen", "scene.draw_ui"),
    ]


def test_real_time_is_capped_before_it_is_scaled(engine):
    engine.time_scale = 2
    engine.advance(3.0)
    assert (engine.frame, engine.time) == (1, approx(0.1))
    engine.step(2, dt=0.5)
    assert (engine.frame, engine.time) == (3, approx(2.1))


def test_an_entity_added_in_a_frame_is_drawn_in_it_and_updated_in_the_next(engine):
    log = []
    newcomer = bee.Circle(50, 50, vx=60, update=log.append, late_update=log.append)
    engine.after(0, lambda: engine.add(newcomer))
    engine.step()
    assert (engine.layers.drawn(), log, newcomer.x) == ([newcomer], [], 50)
    engine.step()
    assert (len(log), newcomer.x) == (2, 51)


@pytest.mark.parametrize("change", ["destroy", "remove", "reparent", "switch", "push"])
def test_no_sibling_is_skipped_or_repeated(engine, change):
    scene, counts = bee.Scene(), [0] * 4
    engine.scenes.switch(scene)

    def update(index, entity):
        counts[index] += 1
        if index == 1:
            {
                "destroy": entity.destroy,
                "remove": lambda: scene.remove(entity),
                "reparent": lambda: scene.entities[3].add_child(entity),
                "switch": lambda: engine.scenes.switch(bee.Scene()),
                "push": lambda: engine.scenes.push(bee.Scene()),
            }[change]()

    for index in range(4):
        entity = scene.add(Entity())
        entity.update = lambda dt, index=index, entity=entity: update(index, entity)
    engine.step()
    assert counts == [1] * 4


def test_a_pause_stops_all_but_what_runs_when_paused(engine):
    log = []
    still = engine.add(bee.Circle(vx=60, update=lambda dt: log.append("still")))
    still.after(0.01, lambda: log.append("still timer"))
    menu = engine.add(Entity(runs_when_paused=True))
    menu.add_child(Entity(update=log.append)).after(0.25, lambda: log.append("menu timer"))
    engine.paused, engine.time_scale = True, 0.1
    engine.input.press("a")
    engine.step(dt=0.25)
    assert log == ["menu timer", 0.25] and (still.x, engine.time) == (0, 0)
    assert engine.input.held("a") and engine.layers.drawn() == [still]


@pytest.mark.parametrize("rate", [7, 60, 144])
def test_timers_do_not_drift(engine, rate):
    calls = []
    timer = engine.every(0.1, lambda: calls.append("every"))
    engine.after(1, lambda: calls.append("after"))
    engine.step(rate, dt=1 / rate)
    assert (calls.count("every"), calls.count("after")) == (10, 1)
    timer.stop()
    engine.step(rate)
    assert len(calls) == 11


def test_a_timer_that_restarts_itself_at_once_does_not_hang(engine):
    calls = []

    def again():
        calls.append(engine.after(0, again))

    again()
    engine.step(3)
    assert len(calls) == 4


def test_a_timer_given_the_result_of_a_call_says_so(engine):
    with pytest.raises(TypeError, match=r"without \(\)"):
        engine.after(1, None)


def test_run_only_returns_under_pytest(engine):
    engine.run()
    assert engine.host.game is engine and engine.frame == 0


def test_entities_is_a_read_only_view(engine):
    view = engine.entities
    entity = engine.add(engine.add(Entity()))
    assert view == [entity] and not hasattr(view, "append")


def test_the_debug_keys_slow_freeze_and_step(engine):
    engine.add(Entity(10, 10)).add_rect_collider(1, 1, 5, 5)

    def tap(key):
        engine.input.press(key), engine.input.release(key)
        before = engine.time
        engine.advance(0.01)
        engine.advance(0.01)
        return engine.time - before

    assert tap("f4") == approx(0.02) and tap("f3") == approx(0.02)
    calls = engine.canvas.context.calls
    assert [c.args for c in calls if c.name == "strokeRect"] == [(10, 10, 32, 32), (11, 11, 5, 5)]
    assert any("1 entities" in c.args[0] for c in calls if c.name == "fillText")
    tap("f4")
    assert tap("a") == approx(0.004)
    tap("f8")
    assert tap("a") == 0 and tap("f9") == approx(1 / 60)


def test_the_debug_overlay_times_frames_when_only_code_shows_it():
    engine = bee.Engine(640, 480, debug_key=None)
    engine.step(3, dt=1 / 10)
    engine.debug.visible = True
    engine.step(3, dt=1 / 50)
    assert "50 fps, frame 6, running" in str(engine.canvas.context.calls)
