from itertools import combinations

import pytest
from pytest import approx

import bee_web as bee
from bee_web.errors import UsageError
from tests.hosts import engine_in


class Level(bee.Scene):
    def update(self, dt):
        keys = self.engine.input
        keys.axis("left", "right"), keys.held("jump"), keys.held("fire"), keys.held("aim")


@pytest.fixture
def engine(tmp_path):
    with engine_in(tmp_path) as engine:
        for action, key in {"jump": "space", "fire": "x", "aim": "mouse_left", "map": "m"}.items():
            engine.input.bind(action, key)
        engine.scenes.switch(Level())
        engine.host.post({"type": "touchscreen"})
        engine.step()
        yield engine


def touch(engine, phase, point, finger=1, kind="touch", step=True):
    x, y = point
    engine.host.post(
        {"type": "pointer", "phase": phase, "id": finger, "kind": kind, "x": x, "y": y}
    )
    engine.step(int(step))


def labels(engine):
    return [call.args[0] for call in engine.canvas.context.calls if call.name == "fillText"]


def test_controls_appear_for_what_the_scene_reads(engine):
    assert isinstance(engine.touch_controls.parts[0], bee.TouchStick)
    assert labels(engine) == ["jump", "fire"]


def test_two_thumbs_steer_and_jump_and_neither_clicks(engine):
    stick, jump, _ = engine.touch_controls.parts
    touch(engine, "down", stick.position)
    assert engine.input.vector() == (0, 0)
    touch(engine, "move", stick.position + bee.Vec2(400, 0))
    touch(engine, "down", jump.position, finger=2)
    assert engine.input.vector() == approx((1, 0)) and engine.input.just_pressed("jump")
    assert not engine.input.held("mouse_left") and engine.input.touches == ()
    touch(engine, "cancel", (0, 0))
    assert engine.input.vector() == (0, 0) and engine.input.held("jump")
    engine.host.post({"type": "blur"})
    engine.step()
    assert not engine.input.held("jump") and not jump.held


def test_a_tap_within_a_frame_counts_and_a_thumb_can_roll(engine):
    _, jump, fire = engine.touch_controls.parts
    touch(engine, "down", jump.position, step=False)
    touch(engine, "up", jump.position)
    assert engine.input.just_pressed("jump")
    touch(engine, "down", jump.position)
    touch(engine, "move", fire.position)
    assert engine.input.just_pressed("fire") and engine.input.just_released("jump")


def test_other_touches_and_the_mouse_reach_the_game(engine):
    jump = engine.touch_controls.parts[1]
    for point, kind in (((400, 100), "touch"), (jump.position, "mouse")):
        touch(engine, "down", point, kind=kind)
        assert engine.input.held("mouse_left") and not engine.input.held("jump")
        touch(engine, "up", point, kind=kind)


def test_a_thumb_keeps_the_stick_into_the_next_level_but_not_into_a_menu(engine):
    touch(engine, "down", engine.touch_controls.parts[0].position - (80, 0))
    engine.scenes.switch(Level())
    engine.step(3)
    assert engine.input.held("left")
    engine.scenes.switch(bee.Scene())
    engine.step(3)
    assert engine.touch_controls.parts == () and not engine.input.held("left")


def test_a_key_hides_them_and_a_touch_brings_them_back(engine):
    engine.input.press("x")
    engine.step()
    assert labels(engine) == []
    touch(engine, "down", (400, 100))
    assert labels(engine) == ["jump", "fire"]
    engine.touch_controls.enabled = False
    engine.step()
    assert labels(engine) == []


def test_a_widget_under_a_control_still_works(engine):
    clicks, point = [], engine.touch_controls.parts[1].position
    engine.add(bee.Button("OK", on_click=lambda: clicks.append(1))).center = point
    engine.step()
    touch(engine, "down", point)
    touch(engine, "up", point)
    assert clicks == [1] and not engine.input.just_released("jump")


def test_a_layout_of_the_games_own_replaces_the_automatic_one(engine):
    controls = engine.touch_controls
    with pytest.raises(ValueError, match="Did you mean 'jump'"):
        controls.add_button("jmup")
    controls.add_button("enter", label="Go", position=(400, 300), radius=20)
    touch(engine, "down", (410, 300))
    assert labels(engine) == ["Go"] and engine.input.held("enter")
    for key in "abcdeghijkl":
        controls.add_button(key)
    with pytest.raises(UsageError, match="position"):
        controls.add_button("f")


def test_binding_a_key_during_play_takes_no_control_from_under_a_thumb(engine):
    _, jump, _ = parts = engine.touch_controls.parts
    touch(engine, "down", jump.position)
    engine.add(bee.Entity(late_update=lambda dt: engine.input.bind("jump", "z")))
    engine.step(2)
    assert engine.touch_controls.parts == parts and jump.held
    touch(engine, "up", jump.position)
    engine.input.press("z")
    engine.step()
    assert engine.input.held("jump")


def test_twelve_actions_get_buttons_that_are_apart_and_a_thirteenth_is_named(engine):
    actions = [f"spell {number}" for number in range(13)]
    for action in actions:
        engine.input.bind(action, "z")
    scene = bee.Scene()
    scene.update = lambda dt: [engine.input.held(name) for name in ("left", *actions)]
    engine.scenes.switch(scene)
    with pytest.warns(bee.FallbackWarning, match="'spell 12'"):
        engine.step(2)
    assert labels(engine) == actions[:12]
    for one, other in combinations(engine.touch_controls.parts, 2):
        assert bee.distance(one.position, other.position) > one.radius + other.radius


@pytest.mark.parametrize("ending", ["up", "cancel", "blur", "dialog"])
def test_only_lifting_the_finger_is_the_players_own_release(engine, ending):
    jump = engine.touch_controls.parts[1]
    touch(engine, "down", jump.position)
    if ending == "dialog":
        engine.add(bee.Dialog("Wait"))
    elif ending == "blur":
        engine.host.post({"type": "blur"})
    else:
        touch(engine, ending, jump.position, step=False)
    engine.step()
    assert engine.input.just_released("jump")
    assert engine.input.just_cancelled("jump") is (ending != "up")


def test_buttons_keep_their_places_after_a_pause_menu(engine):
    class Level(bee.Scene):
        can_jump = True

        def update(self, dt):
            for action in ("jump", "fire") if self.can_jump else ("fire",):
                engine.input.held(action)

    def places():
        engine.step(2)
        return {part.label: part.position for part in engine.touch_controls.parts}

    engine.input.bind("jump", "z")
    engine.input.bind("fire", "x")
    engine.host.post({"type": "touchscreen"})
    engine.host.post({"type": "gamepad"})
    engine.scenes.switch(level := Level())
    before, level.can_jump = places(), False
    engine.scenes.push(bee.Scene())
    assert (len(before), places()) == (2, {})
    engine.scenes.pop()
    assert places() == before
