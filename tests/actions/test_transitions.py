import gc
import weakref

import pytest

import bee_web as bee


@pytest.fixture
def first(engine):
    engine.scenes.switch(bee.Scene())
    engine.step()
    return engine.scenes.current


def cover(engine):
    """The opacity of the red that lies over the last frame."""
    fills = [call.state for call in engine.canvas.context.calls if call.name == "fillRect"]
    return sum(state["globalAlpha"] for state in fills if state["fillStyle"] == "red")


@pytest.mark.parametrize(("paused", "time_scale"), [(False, 1), (True, 1), (False, 0)])
def test_a_fade_changes_the_scene_under_full_cover_on_real_time(engine, first, paused, time_scale):
    engine.paused, engine.time_scale = paused, time_scale
    engine.scenes.switch(bee.Scene(), transition=bee.Fade(1, color="red"))
    seen = []
    for _ in range(5):
        engine.step(dt=0.25)
        seen.append((cover(engine), engine.scenes.current is first))
    assert seen == [(0.5, True), (1, False), (0.5, False), (0, False), (0, False)]


def test_the_first_scene_only_fades_in(engine):
    scene = bee.Scene()
    engine.scenes.switch(scene, transition=bee.Fade(1, color="red"))
    assert engine.scenes.current is scene
    engine.step(dt=0.125)
    assert cover(engine) == 0.75


@pytest.mark.parametrize("transition", [bee.Fade(0.5), bee.Slide(0.5), bee.Fade(0)])
def test_asking_in_every_frame_changes_the_scene_once(engine, first, transition):
    first.update = lambda dt: engine.scenes.push(bee.Scene(), transition=transition)
    engine.step(60)
    assert len(engine.scenes.stack) == 2
    first.update = None
    engine.scenes.pop(transition=transition)
    engine.step(60)
    assert engine.scenes.stack == (first,)


def test_a_fade_takes_over_from_one_that_is_clearing(engine, first):
    fade, last = bee.Fade(1, color="red"), bee.Scene()
    engine.scenes.switch(bee.Scene(), transition=fade)
    engine.step(3, dt=0.25)
    engine.scenes.switch(last, transition=fade)
    engine.step(dt=0.125)
    assert cover(engine) == 0.75
    engine.step(dt=0.125)
    assert engine.scenes.current is last


def test_a_plain_switch_overrules_a_change_on_its_way(engine, first):
    title = bee.Scene()
    engine.scenes.switch(bee.Scene(), transition=bee.Fade())
    engine.scenes.switch(title)
    engine.step(60)
    assert engine.scenes.current is title


def test_presses_are_dropped_only_while_a_slide_lasts(engine, first):
    engine.scenes.switch(bee.Scene(), transition=bee.Slide(0.5))
    heard = []
    engine.on_event("pointer", lambda event: heard.append(engine.frame))
    press = {"type": "pointer", "phase": "down", "id": 1, "kind": "mouse", "button": 0}
    for _ in range(2):
        engine.host.post({**press, "x": 5, "y": 5})
        engine.step(40)
    assert heard == [41]


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="Did you mean 'left'"):
        bee.Slide(direction="lef")
    with pytest.raises(ValueError, match="Did you mean 'black'"):
        bee.Fade(color="blak")


def test_the_entities_of_a_scene_that_was_left_are_freed(engine):
    engine.scenes.switch(level := bee.Scene())
    coin, kept = weakref.ref(level.add(bee.Circle(10, 10))), level.add(bee.Entity())
    engine.step()
    engine.scenes.switch(bee.Scene(), transition=bee.Fade(0.1))
    engine.step(10)
    gc.collect()
    assert coin() is None and kept.destroyed
