import gc

import pytest

import bee_web as bee
from bee_web.physics import ChainBody, RectangleBody
from tests.physics.worlds import ball, crate, floor, listen, make_engine, spawn

pytestmark = pytest.mark.cpython_only


def ledge(holder, x=0, width=200):
    """Its top is at 100, and its bottom at 116."""
    return spawn(holder, RectangleBody(type="static"), x, 108, width, 16, one_way=True)


@pytest.mark.parametrize("make", [ball, crate])
@pytest.mark.parametrize("speed", [500, 3000])
def test_a_body_jumps_through_and_is_heard_only_when_it_lands(make, speed):
    engine = make_engine((0, 900))
    platform, jumper = ledge(engine), make(engine, y=160, velocity=(0, -speed))
    log = listen(jumper)
    engine.step(20)
    assert jumper.bottom < 95 and not log
    engine.step(480)
    assert jumper.bottom == pytest.approx(100, abs=0.5)
    assert log[0] == ("enter", platform) and log.contacts[0].normal == (0, -1)


@pytest.mark.parametrize("make", [ball, crate])
def test_a_jump_that_falls_short_is_not_lifted(make):
    engine = make_engine((0, 900))
    ledge(engine)
    jumper = make(engine, y=160, velocity=(0, -345))  # Its feet get to 4 px below the top.
    engine.step(60)
    assert jumper.top > 116


def test_a_crate_slides_on_from_solid_ground():
    engine = make_engine((0, 900))
    spawn(engine, RectangleBody(type="static"), -200, 108, 200, 16)
    ledge(engine)
    slider = crate(engine, -150, 90, velocity=(150, 0), friction=0)
    engine.step(60)
    assert slider.position == pytest.approx((0, 90), abs=1)


def test_it_can_be_switched_and_works_for_a_chain():
    engine = make_engine((0, 900))
    line = spawn(engine, ChainBody([(-50, 100), (50, 100)]))
    ground = floor(engine, top=170)
    jumper = ball(engine, y=160, velocity=(0, -500))
    engine.step(60)
    assert jumper.bottom == pytest.approx(ground.top, abs=0.5)
    line.body.one_way = True
    jumper.vy = -500
    engine.step(90)
    assert jumper.bottom == pytest.approx(100, abs=0.5)


def test_a_dynamic_one_still_rests_on_the_ground():
    engine = make_engine((0, 900))
    floor(engine)
    plank = crate(engine, one_way=True)
    engine.step(60)
    assert plank.bottom == pytest.approx(100, abs=0.5)


def test_it_leaks_nothing():
    engine, marks = make_engine((0, 900)), []
    for _ in range(4):
        engine.scenes.switch(bee.Scene())
        ledge(engine.scenes.current)
        ball(engine.scenes.current, y=130, velocity=(0, -400))
        engine.step(50)
        gc.collect()
        marks.append(engine.physics._simulation.link.usage())
    assert marks[-1] == marks[1]
