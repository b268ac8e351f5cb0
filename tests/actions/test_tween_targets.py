"""Actions on the camera, and colours written as functions."""

import pytest
from pytest import approx

import bee_web as bee


def test_the_camera_runs_actions_on_game_time(engine):
    camera = engine.camera
    camera.position = (0, 0)
    camera.run_action(bee.Spawn(bee.Tween(1, zoom=3), bee.MoveBy(1, x=60), bee.MoveTo(1, y=8)))
    engine.step(30)
    engine.paused = True
    engine.step(30)
    assert (camera.zoom, *camera.position) == approx((2, 30, 4))
    engine.paused = False
    engine.step(30)
    assert (camera.zoom, *camera.position) == approx((3, 60, 8))


def test_a_cameras_actions_wait_and_end_with_its_scene(engine):
    scene = bee.Scene()
    scene.camera = bee.Camera()
    turn = scene.camera.run_action(bee.RotateBy(1, degrees=60))
    engine.scenes.switch(scene)
    engine.step(10)
    engine.scenes.push(bee.Scene())
    engine.step(10)
    assert scene.camera.rotation == approx(10)
    engine.scenes.switch(scene)
    assert not turn.running
    scene.camera.run_action(bee.RotateTo(0.1, degrees=0))
    engine.step(6)
    assert scene.camera.rotation == 0


@pytest.mark.parametrize(
    ("goal", "halfway"),
    [
        ("rgb(200, 100, 0)", "#643200ff"),
        ("RGBA(200 100 0 / 20%)", "#64320099"),
        ("rgb(40%, 0%, 0%, 0.2)", "#33000099"),
        ("hsl(120, 100%, 20%)", "#003300ff"),
        ("hsl(-0.5turn 100% 20%)", "#003333ff"),
    ],
)
def test_rgb_and_hsl_strings_mix(goal, halfway):
    box = bee.Rectangle(color="black")
    box.run_action(bee.Tween(1, color=goal))
    box.tick(0.5)
    assert box.color == halfway
    box.tick(0.5)
    assert box.color == goal


@pytest.mark.parametrize("origin", [bee.Vec2(0, 0), [0, 0], (0, 0)])
def test_a_pair_keeps_its_type(engine, origin):
    entity = engine.add(bee.Entity())
    entity.aim = origin
    entity.run_action(bee.Tween(1, aim=(10, 20)))
    for expected in ([5, 10], [10, 20]):
        engine.step(dt=0.5)
        assert (type(entity.aim), list(entity.aim)) == (type(origin), expected)
