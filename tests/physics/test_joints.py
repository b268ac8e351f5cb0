import math

import pytest
from pytest import approx

import bee_web as bee
from bee_web.physics import (
    DistanceJoint,
    PrismaticJoint,
    RectangleBody,
    RevoluteJoint,
    WeldJoint,
    WheelJoint,
)
from tests.physics.worlds import ball, crate, floor, make_engine, spawn

pytestmark = pytest.mark.cpython_only


def test_a_pendulum_keeps_its_length_and_period():
    engine = make_engine((0, 200 * math.pi**2))
    bob = ball(engine, 200 * math.sin(0.1), 200 * math.cos(0.1))
    DistanceJoint(bob, anchor_b=(0, 0))
    start = bob.x
    engine.step(30)
    assert bob.x == approx(0, abs=0.5)
    engine.step(30)
    assert (bob.x, bob.position.length) == approx((-start, 200), abs=0.5)


def test_a_spring_sags_by_its_frequency():
    engine = make_engine((0, 900))
    weight = ball(engine, 0, 100)
    DistanceJoint(ball(engine, type="static"), weight.body, frequency=1, damping=1)
    engine.step(100)
    assert weight.y == approx(100 + 900 / math.tau**2, abs=0.5)


def test_a_rope_is_slack_up_to_its_limit_and_a_winch_winds_it_in():
    engine = make_engine((0, 900))
    weight = ball(engine, 0, 20)
    rope = DistanceJoint(weight, anchor_b=(0, 0), limits=(0, 100))
    engine.step(10)
    assert weight.vy == approx(150, rel=0.01)
    engine.step(50)
    assert weight.y == approx(100, abs=0.5)
    rope.motor_speed = -40
    engine.step(60)
    assert weight.y == approx(60, abs=1)


def test_a_hinge_has_a_motor_and_limits():
    engine = make_engine((0, 900))
    arm = spawn(engine, RectangleBody(), 50, 0, 100, 10)
    hinge = RevoluteJoint(arm, anchor=(0, 0), limits=(-60, 30), motor_speed=-45)
    engine.step(60)
    assert (hinge.angle, arm.rotation) == approx((-45, -45), abs=0.5)
    engine.step(60)
    assert hinge.angle == approx(-60, abs=0.5)
    hinge.motor_speed = None
    engine.step(90)
    assert hinge.angle == approx(30, abs=0.5)
    assert arm.position == approx(bee.Vec2.from_angle(30, 50), abs=0.5)


@pytest.mark.parametrize(("share", "holds"), [(1.1, True), (0.9, False)])
def test_motor_strength_is_a_torque_in_pixels(share, holds):
    engine = make_engine((0, 900))
    arm = spawn(engine, RectangleBody(mass=2), 50, 0, 100, 10)
    hinge = RevoluteJoint(arm, anchor=(0, 0), motor_speed=0, motor_strength=2 * 900 * 50 * share)
    engine.step(30)
    assert (hinge.angle < 1) is holds


def test_a_slider_keeps_to_its_axis():
    engine = make_engine((0, 900))
    block = spawn(engine, RectangleBody(), rotation=10)
    slider = PrismaticJoint(block, axis=(3, -4), limits=(-10, 100), motor_speed=50)
    engine.step(60)
    assert (*block.position, block.rotation) == approx((30, -40, 10), abs=0.5)
    slider.motor_strength = 0.5 * 900 * block.body.mass
    engine.step(90)
    assert slider.translation == approx(-10, abs=0.5)


def test_a_weld_makes_two_bodies_one():
    engine = make_engine()
    first, second = crate(engine), spawn(engine, RectangleBody(), 20, 0, rotation=40)
    WeldJoint(first, second)
    first.body.apply_impulse((0, 20))
    engine.step(60)
    assert abs(first.rotation) > 30
    assert second.rotation - first.rotation == approx(40, abs=0.5)
    assert (second.position - first.position).length == approx(20, abs=0.2)


def test_a_car_drives_at_its_wheels_rim_speed():
    engine = make_engine((0, 900))
    floor(engine, friction=1)
    chassis = spawn(engine, RectangleBody(), 0, 70, 80, 10)
    for x in (-30, 30):
        WheelJoint(chassis, ball(engine, x, 90, friction=1), motor_speed=360, limits=(-5, 5))
    engine.step(90)
    assert chassis.vx == approx(math.tau * 10, rel=0.03)
    assert 70 < chassis.y < 75.5


def test_an_anchor_stays_on_its_spot_when_the_body_grows():
    engine = make_engine((0, 900))
    sign = crate(engine, 0, 10)
    hinge = RevoluteJoint(sign, anchor=(0, 0))
    engine.step(5)
    sign.scale = 3
    engine.step(60)
    assert sign.top == approx(0, abs=0.5)
    assert hinge.anchors[1] == approx((0, 0), abs=0.5)


def test_a_joint_waits_for_its_bodies_and_ends_with_either():
    engine, scene = make_engine((0, 900)), bee.Scene()
    hook, weight = ball(scene, type="static"), ball(scene, 0, 50)
    rod = DistanceJoint(hook, weight)
    engine.scenes.switch(scene)
    engine.step(40)
    engine.scenes.push(bee.Scene())
    engine.step(2)
    engine.scenes.pop()
    hook.y = -20
    engine.step(40)
    assert weight.y == approx(30, abs=0.5)
    hook.destroy()
    engine.step(30)
    assert rod.destroyed
    assert weight.body.joints == ()
    assert weight.y > 100


def test_bodies_collide_again_once_their_joint_is_destroyed():
    engine = make_engine()
    first, second = ball(engine), ball(engine, 5)
    weld = WeldJoint(first, second)
    engine.step(10)
    assert second.x - first.x == approx(5, abs=0.01)
    weld.destroy()
    engine.step(30)
    assert second.x - first.x > 19


def point(engine, phase, x, y):
    engine.host.post({"type": "pointer", "phase": phase, "x": x, "y": y, "button": 0, "id": 1})


@pytest.mark.parametrize("draggable", [True, False])
def test_the_pointer_drags_only_draggable_bodies(draggable):
    engine = make_engine((0, 900))
    floor(engine, top=500)
    box = crate(engine, 100, 490, draggable=draggable)
    point(engine, "down", 100, 490)
    engine.step()
    point(engine, "move", 400, 200)
    engine.step(45)
    assert engine.physics.dragged is (box if draggable else None)
    assert box.position == approx((400, 200) if draggable else (100, 490), abs=2)
    point(engine, "move", 400, 590)
    engine.step(45)
    assert box.y == approx(490, abs=4)
    point(engine, "up", 400, 590)
    engine.step()
    assert engine.physics.dragged is None
    assert box.body.joints == ()


def test_a_brake_still_holds_a_body_that_is_made_denser():
    engine = make_engine((0, 900))
    lift = crate(engine)
    PrismaticJoint(lift, axis=(0, 1), motor_speed=0)
    engine.step(5)
    start, lift.body.density = lift.y, 100
    engine.step(30)
    assert lift.y == approx(start, abs=0.5)
