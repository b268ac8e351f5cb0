import math

import pytest
from pytest import approx

from bee_web.physics import BoxBody, CapsuleBody, ChainBody, CircleBody, PolygonBody, RectangleBody
from tests.physics.worlds import ball, crate, floor, make_engine, spawn

pytestmark = pytest.mark.cpython_only

L_SHAPE = [(0, 0), (20, 0), (20, 40), (60, 40), (60, 60), (0, 60)]


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_free_fall(rate):
    engine = make_engine((0, 900))
    stone, feather = ball(engine), ball(engine, 100, gravity_scale=0.5)
    engine.step(rate, dt=1 / rate)
    assert (stone.vy, feather.vy) == approx((900, 450), rel=1e-4)
    assert (stone.y, feather.y) == approx((450, 225), rel=0.005)


@pytest.mark.parametrize("restitution", [0.5, 0.8])
def test_a_bounce_keeps_the_square_of_the_restitution_in_height(restitution):
    engine = make_engine((0, 500))
    floor(engine, top=410)
    dropped = ball(engine, restitution=restitution)
    while dropped.vy >= 0:
        engine.step()
    while dropped.vy < 0:
        engine.step()
    assert 400 - dropped.y == approx(400 * restitution**2, rel=0.06)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_a_collision_keeps_momentum(restitution):
    engine = make_engine()
    heavy = ball(engine, mass=3, velocity=(200, 0), restitution=restitution)
    light = ball(engine, 100, mass=1)
    engine.step(40)
    assert 3 * heavy.vx + light.vx == approx(600, rel=1e-4)
    assert light.vx - heavy.vx == approx(200 * restitution, abs=0.5)


@pytest.mark.parametrize("friction", [0, 0.3, 0.7])
def test_sliding_on_a_slope(friction):
    engine, angle = make_engine((0, 600)), math.radians(30)
    spawn(engine, RectangleBody(type="static", friction=friction), 0, 0, 2000, 20, rotation=30)
    x, y = 20 * math.sin(angle), -20 * math.cos(angle)
    block = spawn(engine, RectangleBody(friction=friction), x, y, 40, 20, rotation=30)
    engine.step(60)
    expected = max(600 * (math.sin(angle) - friction * math.cos(angle)), 0)
    assert block.velocity.length == approx(expected, rel=0.01, abs=0.5)


@pytest.mark.parametrize("scale", [(1, 1), (2, 2), (3, 0.5), (-2, 1), (-1, -1.5)])
@pytest.mark.parametrize(
    ("make", "area"),
    [
        (lambda: BoxBody(30, density=2), 900),
        (lambda: RectangleBody(40, density=2), 800),
        (lambda: CircleBody(15, density=2), math.pi * 225),
        (lambda: CapsuleBody(20, 50, density=2), math.pi * 100 + 600),
        (lambda: PolygonBody(L_SHAPE, density=2), 2000),
    ],
)
def test_mass_after_scaling_is_what_box2d_uses(make, area, scale):
    engine = make_engine()
    entity = spawn(engine, make())
    engine.step()
    entity.scale = scale
    mass = 2 * area * abs(scale[0] * scale[1]) / 1024
    assert entity.body.mass == approx(mass, rel=0.005)
    entity.body.apply_impulse((entity.body.mass * 120, 0))
    assert entity.velocity == approx((120, 0), rel=1e-4)
    engine.step(2)
    assert (*entity.velocity, entity.body.angular_velocity) == approx((120, 0, 0), rel=1e-4)


@pytest.mark.parametrize("rate", [24, 30, 60, 90, 144])
def test_a_force_and_a_torque_do_the_same_at_any_frame_rate(rate):
    engine = make_engine()
    disc = ball(engine, mass=2)

    def push(dt):
        disc.body.apply_force((600, 0))
        disc.body.apply_torque(300)

    disc.update = push
    engine.step(rate, dt=1 / rate)
    assert disc.vx == approx(300, rel=1e-4)
    assert disc.x == approx(150, rel=0.005)
    assert disc.body.angular_velocity == approx(math.degrees(300 / (2 * 10**2 / 2)), rel=1e-3)


def test_a_force_in_a_frame_with_no_step_is_not_lost():
    engine = make_engine()
    disc = ball(engine, mass=1)
    disc.body.apply_force((2400, 0))
    engine.step(12, dt=1 / 240)
    assert disc.vx == approx(10, rel=1e-4)


@pytest.mark.parametrize("added_first", [True, False])
def test_an_impulse_off_centre_spins_clockwise(added_first):
    engine = make_engine()
    disc = ball(engine, 50, 50, mass=2)
    if not added_first:
        engine.remove(disc)
    disc.body.apply_impulse((100, 0), point=(50, 40))
    engine.add(disc)
    engine.step(6)
    assert disc.vx == approx(50, rel=1e-4)
    assert disc.body.angular_velocity == approx(math.degrees(1000 / 100), rel=1e-4)
    assert disc.rotation == approx(math.degrees(1), rel=0.01)


def test_damping_is_exponential():
    engine = make_engine()
    disc = ball(
        engine, velocity=(300, 0), angular_velocity=900, linear_damping=1, angular_damping=2
    )
    engine.step(60)
    assert disc.vx == approx(300 / math.e, rel=0.01)
    assert disc.body.angular_velocity == approx(900 / math.e**2, rel=0.01)
    assert disc.rotation == approx(450 * (1 - math.e**-2), rel=0.01)


def test_a_slow_ball_still_bounces():
    engine = make_engine()
    floor(engine, top=13)
    slow = ball(engine, velocity=(0, 4), restitution=1)
    engine.step(70)
    assert slow.vy == approx(-4, rel=0.01)


@pytest.mark.parametrize("speed", [3000, 20_000, 90_000])
@pytest.mark.parametrize("wall", ["static", "chain", "kinematic", "dynamic"])
def test_a_bullet_does_not_pass_through_a_thin_wall(speed, wall):
    engine = make_engine()
    if wall == "chain":
        spawn(engine, ChainBody([(0, -200), (0, 200)]), 333)
    else:
        spawn(engine, RectangleBody(type=wall, density=1e5), 333, 0, 1, 400)
    bullet = wall in ("kinematic", "dynamic")
    shots = [
        spawn(engine, make(size, velocity=(speed, 0), bullet=bullet), y=y)
        for make, size, y in ((CircleBody, 1, -50), (BoxBody, 2, 50))
    ]
    paths = [(engine.step(), [shot.x for shot in shots])[1] for _ in range(9)]
    assert [max(path) for path in zip(*paths, strict=True)] == approx([331.5, 331.5], abs=1)


def test_a_body_that_cannot_sleep_stays_awake_at_rest():
    engine = make_engine((0, 900))
    floor(engine)
    restless, other = crate(engine, -50, 89, can_sleep=False), crate(engine, 50, 89)
    engine.step(90)
    assert (restless.body.sleeping, other.body.sleeping) == (False, True)
    restless.body.can_sleep, other.body.can_sleep = True, False
    engine.step(90)
    assert (restless.body.sleeping, other.body.sleeping) == (True, False)


def test_bouncy_things_come_to_rest_and_wake_again():
    engine = make_engine((0, 900))
    floor(engine)
    stack = [crate(engine, 0, 89 - 21 * level, restitution=0.3) for level in range(4)]
    engine.step(5)
    assert not engine.physics.settled
    engine.step(150)
    assert engine.physics.settled
    assert [each.y for each in stack] == approx([90, 70, 50, 30], abs=1)
    assert all(each.body.sleeping for each in stack)
    stack[0].body.wake()
    assert not (engine.physics.settled or stack[0].body.sleeping)
    engine.step(40)
    engine.physics.gravity = (0, -900)
    engine.step(20)
    assert stack[0].y < 60
