"""A callback that raises robs no other of its turn, and the game can be stepped again."""

import pytest

import bee_web as bee


def fail(*_):
    raise ZeroDivisionError


def test_the_events_after_a_failing_one_are_delivered_in_the_next_frame(engine):
    seen = []
    engine.on_event("bad", fail)
    engine.on_event("good", lambda event: seen.append(event["number"]))
    for number, kind in enumerate(("good", "bad", "good")):
        engine.host.post({"type": kind, "number": number})
    with pytest.raises(ZeroDivisionError):
        engine.step()
    engine.host.post({"type": "good", "number": 3})
    engine.step(2)
    assert seen == [0, 2, 3]


def test_a_future_wakes_its_coroutines_though_a_listener_fails(engine):
    future = bee.Future()
    future.when_done(fail)

    async def waiting():
        return await future

    task = engine.start(waiting())
    with pytest.raises(ZeroDivisionError):
        future.set_result(7)
    engine.step()
    assert task.result == 7


def test_a_stopped_task_runs_its_finally_though_a_listener_fails(engine):
    seen = []

    async def waiting():
        try:
            await bee.wait(1)
        finally:
            seen.append("finally")

    task = engine.start(waiting())
    task.when_done(fail)
    with pytest.raises(ZeroDivisionError):
        task.stop()
    assert seen == ["finally"]


def test_every_component_hears_of_the_destruction(engine):
    seen, entity = [], engine.add(bee.Entity())
    entity.add_component(type("Failing", (), {"on_removed": fail})())
    entity.add_component(type("Tidy", (), {"on_removed": lambda _, each: seen.append(each)})())
    with pytest.raises(ZeroDivisionError):
        entity.destroy()
    assert seen == [entity]


@pytest.mark.parametrize(
    ("change", "failing"), [("switch", "on_exit"), ("push", "on_suspend"), ("pop", "on_exit")]
)
def test_a_change_of_scene_is_completed(engine, change, failing):
    seen, old, new = [], bee.Scene(), bee.Scene()
    if change == "pop":
        engine.scenes.push(new)
    engine.scenes.push(old)
    setattr(old, failing, fail)
    new.on_enter = new.on_resume = lambda: seen.append("running")
    with pytest.raises(ZeroDivisionError):
        getattr(engine.scenes, change)(*([] if change == "pop" else [new]))
    assert (engine.scenes.current, seen) == (new, ["running"])


def test_a_scene_is_entered_though_one_of_its_entities_fails_to(engine):
    seen, scene = [], bee.Scene()
    scene.on_enter = lambda: seen.append("entered")
    scene.add(bee.Entity(on_enter=fail))
    with pytest.raises(ZeroDivisionError):
        engine.scenes.switch(scene)
    assert seen == ["entered"]
