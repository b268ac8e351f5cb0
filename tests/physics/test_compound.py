import random

import pytest
from pytest import approx

from bee_web.physics import CompoundBody
from tests.physics.worlds import ball, crate, listen, make_engine, spawn

pytestmark = pytest.mark.cpython_only


def tile(column):
    return (40 * column - 20, 10, 40, 40)


@pytest.mark.parametrize("sensor", [False, True])
def test_swapping_a_part_is_silent_and_removing_it_is_an_exit(sensor):
    engine = make_engine((0, 0 if sensor else 900))
    tiles = spawn(engine, CompoundBody(map(tile, range(9)), type="static", sensor=sensor))
    near, far = crate(engine, 0, 0.1), crate(engine, 280, 0.1)
    log, prefix = listen(near), "trigger_" * sensor
    engine.step(45)
    wider = (-25, 10, 45, 40)
    tiles.body.amend(remove=[tile(0)], add=[wider])
    engine.step(5)
    assert log == [(f"{prefix}enter", tiles)]
    assert far.body.sleeping
    tiles.body.amend(remove=[wider])
    engine.step(3)
    assert log[1:] == [(f"{prefix}exit", tiles)]


def test_a_new_part_wakes_what_it_touches_and_has_the_bodys_surface():
    engine = make_engine()
    tiles = spawn(engine, CompoundBody(type="static", restitution=1))
    sleeper = ball(engine, 0, 5)
    engine.step(45)
    tiles.body.amend(add=[tile(0), tile(5)])
    bouncer = ball(engine, 200, -20, velocity=(0, 100))
    engine.step(40)
    assert sleeper.y < 0.5
    assert bouncer.vy == approx(-100, rel=0.01)


@pytest.mark.parametrize("kind", ["static", "kinematic", "dynamic"])
def test_random_edits_match_a_body_made_whole(kind):
    engine, rng, parts = make_engine(), random.Random(4), []
    edited = spawn(engine, CompoundBody(type=kind), scale=(2, -1))
    for _ in range(60):
        x = 40 * rng.randrange(6)
        new = rng.choice([(x, 0, 30, 30), [(x, 0), (x + 30, 0), (x + 10, 10), (x, 30)]])
        old = [parts.pop(rng.randrange(len(parts))) for _ in range(len(parts) > 3)]
        parts.append(new)
        edited.body.amend(old, [new])
        engine.step(rng.randrange(2))
        body = edited.body
        assert len(body.rectangles) + len(body.polygons) == len(parts)
        other = make_engine()
        whole = spawn(other, CompoundBody(body.rectangles, body.polygons), scale=(2, -1))
        assert (body.mass, *body.center_of_mass) == approx(
            (whole.body.mass, *whole.body.center_of_mass), abs=0.01
        )
        probe = (2 * x + rng.choice([5, 50, 85]), -rng.choice([3, 25]))
        assert len(engine.physics.at(probe)) == len(other.physics.at(probe))


def test_a_refused_edit_changes_nothing():
    body = CompoundBody([tile(0)])
    with pytest.raises(ValueError, match="not a part"):
        body.amend(remove=[tile(0), tile(1)])
    with pytest.raises(ValueError, match="flat"):
        body.amend(remove=[tile(0)], add=[tile(2), [(0, 0), (1, 1), (2, 2)]])
    assert (body.rectangles, body.polygons) == ((tile(0),), ())
