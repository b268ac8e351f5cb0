import pytest
from pytest import approx

from bee_web.physics import Category, ChainBody, PolygonBody, RevoluteJoint
from tests.physics.worlds import ball, crate, make_engine, spawn

pytestmark = pytest.mark.cpython_only

CUP = [(-20, -20), (-10, -20), (-10, 10), (10, 10), (10, -20), (20, -20), (20, 20), (-20, 20)]


def test_a_ray_gives_each_entity_once_nearest_first():
    engine = make_engine()
    assert engine.physics.raycast((0, 0), (9, 9)) == []
    cup, near = spawn(engine, PolygonBody(CUP), 200), ball(engine, 100)
    eye, wall = ball(engine), spawn(engine, ChainBody([(0, 9), (0, -9)]), 300)
    hits = engine.physics.raycast(eye, (400, 0))
    assert [hit.entity for hit in hits] == [near, cup, wall]
    assert [hit.distance for hit in hits] == approx([90, 180, 300], abs=0.01)
    assert (*hits[0].point, *hits[0].normal) == approx((90, 0, -1, 0), abs=0.01)
    assert engine.physics.raycast((400, 0), eye)[0].normal == approx((1, 0))
    assert engine.physics.raycast((100, 0), (150, 0)) == [(near, (100, 0), (0, 0), 0)]
    assert engine.physics.raycast((50, 0), (50, 0)) == []


def test_points_and_boxes_see_shapes_not_bounds():
    engine = make_engine()
    cup, disc = spawn(engine, PolygonBody(CUP)), ball(engine, 100)
    physics = engine.physics
    assert (physics.at((0, 0)), physics.at((15, 0))) == ([], [cup])
    assert physics.overlapping((108.5, 8.5, 20, 20)) == []
    assert physics.overlapping((-50, -50, 200, 100)) == [cup, disc]
    assert physics.overlapping((100, 0, 0, 0)) == [disc]
    disc.scale = (3, 1)
    assert (physics.at((128, 0)), physics.at((100, 12))) == ([disc], [])
    disc.scale = 0
    cup.destroy()
    assert physics.overlapping((-50, -50, 200, 100)) == []


@pytest.mark.parametrize("distance", [50, 5000])
def test_a_kinematic_body_is_found_where_its_entity_is(distance):
    engine = make_engine()
    physics, door = engine.physics, crate(engine, type="kinematic")
    engine.step()
    door.x = distance
    assert (physics.at((0, 0)), physics.at((distance, 0))) == ([], [door])
    assert physics.overlapping((distance + 9, 9, 5, 5)) == [door]
    (hit,) = physics.raycast((-100, 0), (distance + 100, 0))
    assert (*hit.point, *hit.normal) == approx((distance - 10, 0, -1, 0), abs=0.01)


def test_a_kinematic_body_is_found_as_its_entity_has_turned():
    engine = make_engine()
    physics, bar = engine.physics, crate(engine, type="kinematic", width=400)
    engine.step()
    bar.rotation = 90
    assert (physics.at((190, 0)), physics.at((0, 190))) == ([], [bar])
    (hit,) = physics.raycast((-100, 150), (100, 150))
    assert (*hit.point, *hit.normal) == approx((-10, 150, -1, 0), abs=0.01)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_queries_follow_a_moving_kinematic_body_and_disturb_nothing(rate):
    def play(asks):
        engine = make_engine()
        paddle, pushed = crate(engine, type="kinematic"), ball(engine, 60, 3)
        paddle.vx = 300
        for _ in range(rate // 2):
            engine.step(dt=1 / rate)
            if asks:
                assert engine.physics.at((paddle.x - 10.5, 0)) == []
                assert paddle in engine.physics.at((paddle.x + 9.5, -9))
        return pushed.position

    assert play(asks=True) == play(asks=False) != (60, 3)


def test_masks_and_sensors():
    engine = make_engine()
    loner, zone = crate(engine, category=Category.GHOST, mask=0), crate(engine, sensor=True)
    at = engine.physics.at
    assert at((0, 0)) == [loner]
    assert at((0, 0), sensors=True) == [loner, zone]
    assert at((0, 0), sensors=True, mask=~Category.GHOST) == [zone]
    assert engine.physics.raycast((-50, 0), (50, 0), mask=Category.DEFAULT) == []


def test_the_debug_overlay_draws_shapes_and_joints():
    engine = make_engine()
    RevoluteJoint(ball(engine, 100, 100), anchor=(140, 100))
    spawn(engine, PolygonBody(CUP), 300, 100)
    ball(engine, -900, 0)

    class Recorder(list):
        def __getattr__(self, name):
            return lambda *arguments: self.append((name, *arguments))

    calls = Recorder()
    for paint in engine.debug.painters:
        paint(calls)
    assert [call[1:] for call in calls if call[0] == "translate"] == [(100, 100), (300, 100)]
    assert {call[3] for call in calls if call[0] == "arc"} == {10}
    assert {call[1:] for call in calls if call[0] in ("moveTo", "lineTo")} >= {*CUP, (140, 100)}


def test_the_debug_overlay_outlines_the_bodies_in_each_cameras_view():
    engine = make_engine()
    ball(engine, 5000, 100)
    engine.add_camera(viewport=(0, 0, 100, 100)).position = (5000, 100)
    engine.debug.visible = True
    engine.step()
    calls = engine.canvas.context.calls
    assert [call.args for call in calls if call.name == "translate"] == [(5000, 100)]
