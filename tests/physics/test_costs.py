"""Leaks and costs, as counts."""

import gc
import sys

import pytest

import bee_web as bee
from bee_web.physics import Body, CapsuleBody, ChainBody, PolygonBody, RevoluteJoint, WeldJoint
from bee_web.physics.binding import Binding
from tests.physics.worlds import ball, crate, floor, listen, make_engine, spawn

pytestmark = pytest.mark.cpython_only


def furnish(holder):
    spawn(holder, ChainBody([(-50, 9), (50, 9)]))
    listen(spawn(holder, PolygonBody([(0, -9), (9, 9), (0, 0), (-9, 9)])))
    RevoluteJoint(spawn(holder, CapsuleBody(10), 12), ball(holder, 30, sensor=True))


def usage(link):
    gc.collect()
    return link.usage(), sum(isinstance(each, Body) for each in gc.get_objects())


@pytest.mark.parametrize("world_lives_on", [False, True])
def test_a_thousand_scene_changes_leak_nothing(world_lives_on):
    engine = make_engine((0, 900))
    if world_lives_on:
        floor(engine, top=8).on_collision_exit = lambda other: None
    marks = []
    for index in range(1001 if not world_lives_on else 201):
        engine.scenes.switch(bee.Scene())
        furnish(engine.scenes.current)
        engine.step()
        if index % 100 == 0 and index:
            marks.append(usage(engine.physics._simulation.link))
    assert marks[-1] == marks[0]


def test_a_thousand_engines_leak_nothing():
    link = make_engine().physics._simulation.link
    before = usage(link)
    for _ in range(1000):
        engine = make_engine((0, 900))
        furnish(engine)
        engine.physics.raycast((0, -50), (0, 50))
        engine.step()
    del engine
    bee.Engine().step()  # The host keeps the latest engine.
    assert usage(link) == before


def test_a_finished_scene_frees_its_world():
    engine = make_engine()
    link = engine.physics._simulation.link
    before = usage(link)
    engine.scenes.switch(bee.Scene())
    furnish(engine.scenes.current)
    engine.step()
    assert usage(link)[0][0] == before[0][0] + 1
    engine.scenes.switch(bee.Scene())
    engine.step()
    assert usage(link) == before


def test_too_many_live_engines_get_a_clear_error():
    engines = []
    with pytest.raises(bee.UsageError, match="128"):
        for _ in range(129):
            engines.append(make_engine())
            ball(engines[-1])
            engines[-1].step()
    for engine in engines:
        engine.entities[0].destroy()
        engine.step()


def crossings_in_a_frame(count, busy):
    engine = make_engine((0, 900))
    for index in range(count):
        entity = ball(engine, 30 * index)
        if busy:

            def steer(self, dt):
                self.vx += 1
                self.body.apply_impulse((0, -self.vy * 0.01))
                self.body.apply_force((self.body.mass * self.vx, 0))

            entity.update = steer
    engine.step(2)
    link = engine.physics._simulation.link
    before = link.crossings
    engine.step()
    return link.crossings - before


def test_crossings_do_not_grow_with_the_number_of_bodies():
    assert crossings_in_a_frame(10, busy=False) == crossings_in_a_frame(300, busy=False) == 1
    assert crossings_in_a_frame(10, busy=True) == crossings_in_a_frame(300, busy=True) == 1


def test_a_motion_that_came_with_the_step_is_not_used_once_it_is_out_of_date():
    engine = make_engine((0, 0))
    pushed, gone = ball(engine, 0), ball(engine, 100)
    engine.step()
    pushed.vx = gone.vx = 60
    gone.destroy()
    engine.step()
    pushed.body.apply_impulse((40 * pushed.body.mass, 0))
    assert round(pushed.vx) == 100


def test_a_watched_sleeper_is_seen_to_wake_when_what_it_touches_is_pushed():
    engine = make_engine((0, 0))
    pushed, watched = ball(engine, 0), ball(engine, 100)
    WeldJoint(pushed, watched)
    while not engine.physics.settled:
        assert not watched.body.sleeping
        engine.step()
    pushed.vx = 60
    assert not watched.body.sleeping


def lines_run_in_a_frame(engine):
    lines = []

    def trace(frame, event, argument):
        if "bee_web/physics" in frame.f_code.co_filename.replace("\\", "/"):
            lines.append(event)
            return trace
        return None

    before = sys.gettrace()
    gc.collect()
    sys.settrace(trace)
    try:
        engine.step()
    finally:
        sys.settrace(before)
    return len(lines)


def test_sleeping_bodies_cost_no_python():
    def cost(count):
        engine = make_engine((0, 900))
        floor(engine)
        for index in range(count):
            crate(engine, 22 * index - 1900, 90)
        ball(engine, 5000)
        engine.step(45)
        return lines_run_in_a_frame(engine)

    assert 0 < cost(150) < cost(1) + 10


def test_contacts_with_no_listener_cost_no_python():
    def cost(top, listening):
        engine = make_engine()
        ground = floor(engine, top)
        for index in range(50):
            ball(engine, 30 * index, velocity=(0, 600))
        if listening:
            listen(ground)
        engine.step()
        return lines_run_in_a_frame(engine)

    assert cost(20, listening=False) == cost(9000, listening=False) < cost(20, listening=True)


def test_a_drawn_position_is_found_without_searching_the_moving_bodies(monkeypatch):
    engine = make_engine((0, 900))
    balls = [ball(engine, 30 * at) for at in range(50)]
    engine.step(dt=1 / 40)
    compared = []
    monkeypatch.setattr(Binding, "__eq__", lambda one, other: compared.append(1) or one is other)
    assert [each.body.drawn_position().x for each in balls] == pytest.approx(range(0, 1500, 30))
    balls.pop(0).destroy()
    engine.step(dt=1 / 40)
    assert [each.body.drawn_position().x for each in balls] == pytest.approx(range(30, 1500, 30))
    assert len(compared) < 100
