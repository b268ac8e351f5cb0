"""Plays with the sandbox."""

import pytest

pytestmark = pytest.mark.filterwarnings("error")


def test_the_car_drives_over_the_hills(game):
    car = game.find("Car")
    game.hold("right", seconds=2)
    assert car.x > 400 and abs(car.rotation) < 30


def test_a_body_can_be_dragged_and_a_click_on_nothing_drops_a_shape(game):
    car, count = game.find("Car"), len(game.engine.physics.bodies)
    game.drag(car.position, (150, 330), frames=40)
    assert car.y < 400
    game.click((600, 120))
    assert len(game.engine.physics.bodies) == count + 1
    game.tap("r")
    assert len(game.engine.physics.bodies) == count


def test_the_machines_hold_together(game):
    game.run_for(8)
    bodies = game.engine.physics.bodies
    joints = {joint for body in bodies for joint in body.joints}
    assert len({type(joint) for joint in joints}) == 5
    for joint in joints:
        if type(joint).__name__ in ("RevoluteJoint", "WeldJoint"):
            assert (joint.anchors[0] - joint.anchors[1]).length < 3
