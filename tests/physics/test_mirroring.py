import pytest
from pytest import approx

import bee_web as bee
from bee_web.physics import (
    CircleBody,
    PrismaticJoint,
    RectangleBody,
    RevoluteJoint,
    WeldJoint,
    WheelJoint,
)
from tests.physics.worlds import make_engine

pytestmark = pytest.mark.cpython_only


def bar(parent, x, y, width=60, rotation=0, **options):
    entity = bee.Entity(x, y, width, 10, anchor=(0.5, 0.5), rotation=rotation)
    parent.add_child(entity).add_component(RectangleBody(**options))
    return entity


def tip(entity):
    return entity.to_world(30, 0)


@pytest.mark.parametrize("when", ["before joining", "at once", "later"])
@pytest.mark.parametrize("scale", [(-1, 1), (1, -1), (-1, -1)])
def test_a_mirrored_machine_ends_as_the_mirror_image_of_one_that_is_not(scale, when):
    def machine(scale):
        engine, rig = make_engine((0, 0)), bee.Entity()
        if when != "before joining":
            engine.add(rig)
        base, arm = bar(rig, 0, 0, type="kinematic"), bar(rig, 60, 0)
        ram, claw = bar(rig, 120, 0), bar(rig, 170, 20, rotation=30)
        RevoluteJoint(base, arm, anchor=(30, 0), limits=(-45, 0), motor_speed=-100)
        PrismaticJoint(arm, ram, axis=(2, 1), limits=(0, 50), motor_speed=100)
        WeldJoint(ram, claw)
        engine.step(150 * (when == "later"))  # Until it is at rest.
        rig.scale = scale
        engine.add(rig)
        engine.step(2 if when == "later" else 150)
        return [tip(each) for each in (arm, ram, claw)]

    for (x, y), mirrored in zip(machine((1, 1)), machine(scale), strict=True):
        assert mirrored == approx((x * scale[0], y * scale[1]), abs=1)


@pytest.mark.parametrize("mirrored", ["rig", "chassis"])
def test_a_car_turns_round_where_it_is_and_stays_on_its_wheels(mirrored):
    engine = make_engine((0, 900))
    rig = engine.add(bee.Entity())
    bar(engine.add(bee.Entity()), 300, 33, width=2000, type="static")
    chassis, wheels = bar(rig, 300, 0, width=90), []
    for x, axis in ((272, (0, 1)), (340, (1, 2))):
        wheels.append(rig.add_child(bee.Circle(x, 16, 12)))
        wheels[-1].add_component(CircleBody())
        WheelJoint(chassis, wheels[-1], axis=axis, motor_speed=0)
    for side in (1, -1, 1):
        (rig if mirrored == "rig" else chassis).scale_x = side
        engine.step(40)
        offsets = [wheel.world_x - chassis.world_x for wheel in wheels]
        assert offsets == approx([-28 * side, 40 * side], abs=1.5)
        assert (chassis.world_x, chassis.rotation) == approx((300, 0), abs=3)
