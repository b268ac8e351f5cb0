import math
import random
import subprocess
import sys
from contextlib import suppress

import pytest

import bee_web as bee
from bee_web.physics import (
    BoxBody,
    CapsuleBody,
    ChainBody,
    CircleBody,
    CompoundBody,
    DistanceJoint,
    DragJoint,
    PolygonBody,
    PrismaticJoint,
    RectangleBody,
    RevoluteJoint,
    WeldJoint,
    WheelJoint,
)
from tests.physics.worlds import ball, floor, listen, make_engine, spawn

pytestmark = pytest.mark.cpython_only

NAN = math.nan


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda e: CircleBody(0), "radius"),
        (lambda e: BoxBody(-3), "size"),
        (lambda e: RectangleBody(5, NAN), "height"),
        (lambda e: CapsuleBody("5"), "width must be a number"),
        (lambda e: bee.Entity(width=0).add_component(BoxBody()), "takes from its entity"),
        (lambda e: bee.Entity().add_component(PolygonBody()), "needs points"),
        (lambda e: PolygonBody([(0, 0), (5, 5), (9, 9)]), "flat"),
        (lambda e: PolygonBody([(0, 0), (9, 9), (9, 0), (0, 9)]), "crosses"),
        (lambda e: PolygonBody([(0, 0), (9, NAN), (9, 0)]), "points"),
        (lambda e: PolygonBody((i, i * i % 7) for i in range(10**9)), "at most 100,000"),
        (lambda e: CompoundBody([(0, 0, 0, 5)]), "width"),
        (lambda e: ChainBody([(1, 1), (1, 1)]), "2 different"),
        (lambda e: ChainBody([(0, 0), (9, 0)], type="dynamic"), "no mass"),
        (lambda e: ChainBody([(0, 0), (9, 0)], sensor=True), "no inside"),
        (lambda e: BoxBody(densty=1), "Did you mean 'density'"),
        (lambda e: BoxBody(type="statc"), "Did you mean 'static'"),
        (lambda e: BoxBody(density=0), "density"),
        (lambda e: BoxBody(density=1, mass=1), "not both"),
        (lambda e: BoxBody(friction=-1), "friction"),
        (lambda e: BoxBody(sensor="no"), "sensor"),
        (lambda e: BoxBody(category=1 << 32), "32 bits"),
        (lambda e: BoxBody().apply_force((1, 0)), "on no entity"),
        (lambda e: setattr(e.body, "velocity", (NAN, 0)), "velocity"),
        (lambda e: setattr(e.body, "mass", math.inf), "mass"),
        (lambda e: setattr(e.engine.physics, "gravity", 900), "pair"),
        (lambda e: e.body.apply_impulse((0, NAN)), "impulse"),
        (lambda e: e.body.apply_force((1, 0), (NAN, 0)), "point"),
        (lambda e: e.body.apply_torque(NAN), "torque"),
        (lambda e: floor(e.engine).body.apply_impulse((1, 0)), "static body"),
        (lambda e: e.body.add_listener(print), "on_collision_enter"),
        (lambda e: e.add_component(BoxBody()), "already"),
        (lambda e: bee.Entity().add_component(e.body), "in use"),
        (lambda e: setattr(e, "gravity", 900), r"engine\.physics\.gravity"),
        (lambda e: bee.Entity(friction=2).add_component(BoxBody()), "body's friction"),
        (lambda e: e.resolve_platform_collision(), "static bodies"),
        (lambda e: e.engine.physics.raycast((0, 0), (NAN, 0)), "end"),
        (lambda e: WeldJoint(e, e.body), "different"),
        (lambda e: WeldJoint(e, bee.Entity()), "no body"),
        (lambda e: RevoluteJoint(e, limits=(30, -30)), "lower, upper"),
        (lambda e: RevoluteJoint(e, limits=(0, 270)), "178"),
        (lambda e: RevoluteJoint(e, anchor=(NAN, 0)), "anchor"),
        (lambda e: PrismaticJoint(e, axis=(0, 0)), "direction"),
        (lambda e: DistanceJoint(e), "anchor_b"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(misuse, cause):
    engine = make_engine()
    entity = ball(engine, velocity=(60, 0))
    with pytest.raises((TypeError, ValueError, bee.UsageError), match=cause):
        misuse(entity)
    engine.step(10)
    assert entity.position == pytest.approx((10, 0), abs=1e-3)


def test_a_destroyed_body_can_be_read_but_not_used():
    engine = make_engine()
    gone, other = ball(engine, velocity=(60, 0), mass=2), ball(engine, 100)
    joint = RevoluteJoint(gone)
    gone.destroy()
    for misuse in (
        lambda: gone.body.apply_impulse((1, 0)),
        lambda: setattr(gone.body, "velocity", (1, 0)),
        lambda: setattr(gone.body, "friction", 1),
        lambda: setattr(joint, "motor_speed", 1),
        lambda: WeldJoint(other, gone.body),
    ):
        with pytest.raises(bee.UsageError, match="destroyed"):
            misuse()
    engine.step()
    assert (gone.vx, gone.body.mass) == pytest.approx((60, 2))


@pytest.mark.parametrize(("name", "value"), [("scale", 1e9), ("x", 1e14)])
def test_a_pose_beyond_box2ds_reach_is_refused_and_can_be_mended(name, value):
    engine = make_engine()
    entity, other = ball(engine), ball(engine, 100, velocity=(60, 0))
    engine.step()
    setattr(entity, name, value)
    with pytest.raises(ValueError, match="Rectangle"):
        engine.step()
    setattr(entity, name, 1)
    engine.step()
    assert other.x == pytest.approx(102, abs=1e-3)


def test_a_world_that_the_solver_loses_is_rebuilt():
    engine = make_engine((0, 900))
    first, second = ball(engine, angular_velocity=500), spawn(engine, CircleBody(1), 50)
    bystander = ball(engine, 900, gravity_scale=0, velocity=(60, 0))
    weld = WeldJoint(first, second, anchor=(1e9, -1e9))
    with pytest.raises(OverflowError, match="joints"):
        engine.step(30)
    weld.destroy()
    start = bystander.x
    engine.step(10)
    assert bystander.x == pytest.approx(start + 10, abs=0.01)
    assert math.isfinite(first.x + second.x)


def test_without_mini_racer_the_error_names_the_extra():
    code = (
        "import sys; sys.modules['py_mini_racer'] = None\n"
        "import bee_web; bee_web.Engine().physics.gravity = (0, 9)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "bee-web[physics]. To add it: pip install mini-racer" in result.stderr


def play_with_extremes(seed):
    rng = random.Random(seed)

    def big():
        return rng.choice([0, 1e-9, 1e-3, 0.1, 1, 30, 1e3, 1e6, 1e9, 1e12])

    def any_number():
        return big() * rng.choice([1, -1])

    def vector():
        return any_number(), any_number()

    engine = make_engine((0, 900))
    floor(engine)
    shapes = [
        lambda: CircleBody(big()),
        lambda: RectangleBody(big(), big()),
        lambda: CapsuleBody(big(), big()),
        lambda: PolygonBody([vector() for _ in range(4)]),
        lambda: ChainBody([vector() for _ in range(4)], loop=rng.random() < 0.5),
    ]
    amounts = "density mass friction restitution linear_damping gravity_scale angular_velocity"
    powered = [RevoluteJoint, PrismaticJoint, WheelJoint, DistanceJoint]
    entities = [ball(engine), ball(engine, 5)]
    changes = [
        lambda e: entities.append(spawn(engine, rng.choice(shapes)())) or listen(entities[-1]),
        lambda e: setattr(e, rng.choice(["scale", "position", "velocity"]), vector()),
        lambda e: setattr(e.body, rng.choice(amounts.split()), any_number()),
        lambda e: setattr(e.body, "type", rng.choice(["static", "kinematic", "dynamic"])),
        lambda e: e.body.apply_impulse(vector(), vector()),
        lambda e: e.body.apply_force(vector(), vector()),
        lambda e: setattr(DragJoint(e), "target", vector()),
        lambda e: WeldJoint(e, rng.choice(entities), anchor=vector()),
        lambda e: rng.choice(powered)(
            e, rng.choice(entities), motor_speed=any_number(), frequency=big()
        ),
        lambda e: engine.physics.raycast(vector(), vector()),
    ]
    for _ in range(60):
        for _ in range(3):
            with suppress(ValueError, bee.UsageError):
                rng.choice(changes)(rng.choice(entities))
        with suppress(ValueError, OverflowError):
            engine.step()
    return entities


@pytest.mark.parametrize("seed", range(8))
def test_extreme_values_neither_trap_nor_make_nan(seed):
    for entity in play_with_extremes(seed):
        assert all(map(math.isfinite, (*entity.position, entity.rotation, *entity.velocity)))
