import random
from collections import Counter

import pytest
from pytest import approx

import bee_web as bee
from bee_web.physics import BoxBody, CapsuleBody, ChainBody, CircleBody, PolygonBody
from tests.physics.worlds import Log, ball, crate, floor, listen, make_engine, spawn

pytestmark = pytest.mark.cpython_only

COMB = [
    (-30, -9),
    (30, -9),
    (30, 9),
    (20, 9),
    (15, 0),
    (5, 9),
    (-5, 9),
    (-15, 0),
    (-20, 9),
    (-30, 9),
]


@pytest.mark.parametrize("floor_first", [True, False])
@pytest.mark.parametrize("speed", [30, 300, 3000])
def test_both_sides_hear_with_their_own_normal(floor_first, speed):
    engine = make_engine()
    makers = [floor, lambda e: ball(e, 40, 80, velocity=(0, speed), restitution=1)]
    made = {make: make(engine) for make in (makers if floor_first else makers[::-1])}
    ground, falling = (made[make] for make in makers)
    below, above = listen(ground), listen(falling)
    engine.step(30)
    assert above == [("enter", ground), ("exit", ground)]
    assert below == [("enter", falling), ("exit", falling)]
    assert (above.contacts[0].normal, below.contacts[0].normal) == ((0, -1), (0, 1))
    for contact in above.contacts + below.contacts:
        assert contact.point == approx((40, 100), abs=1.5)
        assert contact.speed == approx(speed, rel=1e-3)


def test_the_entity_its_components_and_listeners_hear_once_each():
    engine = make_engine((0, 900))
    ground, box, heard = floor(engine), crate(engine, 0, 85), []
    box.on_collision_enter = lambda other, contact: heard.append(other)
    component, listener, removed = box.add_component(Log()), listen(box), listen(box)
    box.body.add_listener(component)
    box.body.remove_listener(removed)
    engine.step(20)
    assert heard == [ground]
    assert component == listener == [("enter", ground)]
    assert removed == []


@pytest.mark.parametrize("how", ["hook", "component", "listener"])
def test_starting_to_listen_late(how):
    engine = make_engine((0, 900))
    ground, box, log = floor(engine), crate(engine, 0, 90), Log()
    engine.step(40)
    if how == "hook":
        box.on_collision_enter, box.on_collision_exit = (
            log.on_collision_enter,
            log.on_collision_exit,
        )
    else:
        (box.add_component if how == "component" else box.body.add_listener)(log)
    engine.step()
    box.y = -500
    engine.step(2)
    assert log == [("enter", ground), ("exit", ground)]


@pytest.mark.parametrize("terrain", ["box", "chain"])
def test_many_pieces_make_one_event_even_while_growing(terrain):
    engine = make_engine((0, 900))
    points = [(x, 100) for x in range(-200, 300, 15)]
    ground = floor(engine) if terrain == "box" else spawn(engine, ChainBody(points))
    parent = engine.add(bee.Entity())
    comb = spawn(parent, PolygonBody(COMB, velocity=(80, 0)), 0, 90)
    log = listen(comb)
    engine.step(60)
    for step in range(40):
        (parent if step % 2 else comb).scale *= 1.02
        ground.scale_x *= 1.001
        engine.step()
    assert log == [("enter", ground)]
    ground.destroy()
    engine.step()
    assert log == [("enter", ground), ("exit", ground)]


@pytest.mark.parametrize("speed", [200, 9000])
def test_a_trigger_reports_to_both_sides_and_stops_nothing(speed):
    engine = make_engine()
    zone = spawn(engine, PolygonBody(COMB, type="static", sensor=True), 70)
    crate(engine, 70, 15, type="static", mask=~2)
    visitor = ball(engine, category=2, velocity=(speed, 0))
    inside, outside = listen(zone), listen(visitor)
    engine.step(50)
    assert inside == [("trigger_enter", visitor), ("trigger_exit", visitor)]
    assert outside == [("trigger_enter", zone), ("trigger_exit", zone)]
    assert visitor.vx == speed


def test_a_trigger_that_is_rescaled_or_meets_another_reports_once():
    engine = make_engine()
    first = ball(engine, type="kinematic", sensor=True)
    second = ball(engine, 5, type="static", sensor=True)
    log = listen(first)
    for _ in range(5):
        first.scale *= 1.1
        engine.step(2)
        second.scale *= 1.1
        engine.step(2)
    assert log == [("trigger_enter", second)]


def test_a_coin_that_destroys_itself_is_collected_once():
    engine = make_engine()
    coin = ball(engine, type="static", sensor=True)
    coin.on_trigger_enter = lambda other: coin.destroy()
    logs = [listen(ball(engine, x)) for x in (-15, 15)]
    own = listen(coin)
    engine.step()
    assert sorted(logs, key=len) == [[], [("trigger_enter", coin), ("trigger_exit", coin)]]
    assert [name for name, _ in own] == ["trigger_enter", "trigger_exit"]


def test_an_error_in_one_hook_loses_no_other():
    engine = make_engine()
    first, second = ball(engine), ball(engine, 19)
    first.on_collision_enter = lambda other, contact: 1 / 0
    log = listen(second)
    with pytest.raises(ZeroDivisionError):
        engine.step()
    engine.step()
    assert log[0] == ("enter", first)


def test_a_suspended_scene_stands_still_and_touches_nothing():
    engine, level, menu = make_engine((0, 900)), bee.Scene(), bee.Scene()
    engine.scenes.switch(level)
    ground, resting, flying = (
        floor(level),
        crate(level, 0, 90),
        ball(level, 0, -900, velocity=(50, 0)),
    )
    visitor = crate(engine, 200, 90)
    own, visitors = listen(resting), listen(visitor)
    engine.step(10)
    before = flying.position, flying.velocity
    engine.scenes.push(menu)
    passing = ball(menu, 0, 50)
    engine.step(40)
    assert (flying.position, flying.velocity) == before
    assert passing.y > 200
    assert engine.physics.at((0, 90)) == []
    assert visitors == [("enter", ground), ("exit", ground)]
    engine.scenes.pop()
    engine.step()
    assert flying.velocity == approx(before[1] + (0, 15))
    engine.step(5)
    assert own == [("enter", ground)]
    engine.scenes.push(bee.Scene())
    engine.step()
    engine.scenes.switch(bee.Scene())
    engine.step()
    assert own == [("enter", ground), ("exit", ground)]


class Chaos:
    """Checks its own events, and changes the world from inside each."""

    def __init__(self, engine, rng, tally):
        self.engine, self.rng, self.tally = engine, rng, tally
        self.open = set()
        options = {
            "type": rng.choice(["dynamic"] * 4 + ["kinematic", "static"]),
            "sensor": rng.random() < 0.2,
            "restitution": rng.random(),
            "velocity": (rng.uniform(-200, 200), rng.uniform(-200, 200)),
        }
        make = rng.choice([BoxBody, CircleBody, CapsuleBody, lambda **o: PolygonBody(COMB, **o)])
        parent = self.anyone() if rng.random() < 0.15 else None
        where = rng.uniform(-90, 90), rng.uniform(-90, 90)
        self.entity = spawn(parent or engine, make(**options), *where, 20, 30)
        self.entity.add_component(self)
        tally["made"] += 1

    def anyone(self):
        bodies = [body for body in self.engine.physics.bodies if not isinstance(body, ChainBody)]
        return self.rng.choice(bodies).entity if bodies else None

    def on_collision_enter(self, other, contact):
        assert contact.normal.length == approx(1, abs=1e-3)
        self.note("collision", other, entering=True)

    def on_collision_exit(self, other):
        self.note("collision", other, entering=False)

    def on_trigger_enter(self, other):
        self.note("trigger", other, entering=True)

    def on_trigger_exit(self, other):
        self.note("trigger", other, entering=False)

    def note(self, kind, other, entering):
        assert ((kind, other) in self.open) != entering
        self.open ^= {(kind, other)}
        self.tally[kind, entering] += 1
        rng, victim = self.rng, self.anyone()
        roll = rng.random()
        if victim is None or self.tally["over"]:
            return
        if roll < 0.03:
            rng.choice([victim, self.entity]).destroy()
        elif roll < 0.1 and len(self.engine.physics.bodies) < 25:
            Chaos(self.engine, rng, self.tally)
        elif roll < 0.25:
            victim.scale = [rng.choice([0, -1, 0.5, 1, 1.5]) for _ in "xy"]
        elif roll < 0.28:
            victim.body.sensor = not victim.body.sensor
        elif roll < 0.31:
            victim.body.type = rng.choice(["dynamic", "kinematic", "static"])
        elif roll < 0.33:
            victim.active = False
            self.engine.after(0.05, lambda: setattr(victim, "active", True))


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 68])
def test_random_changes_inside_events_pair_every_enter_with_an_exit(seed):
    engine, rng, tally = make_engine((0, 300)), random.Random(seed), Counter()
    spawn(engine, ChainBody([(-130, -130), (130, -130), (130, 130), (-130, 130)], loop=True))
    for frame in range(120):
        if frame < 15 or frame % 5 == 0:
            Chaos(engine, rng, tally)
        engine.step(dt=rng.choice([1 / 144, 1 / 60, 1 / 25]))
    tally["over"] = True
    for entity in engine.entities:
        entity.destroy()
    engine.step()
    assert tally["collision", True] == tally["collision", False] > 20
    assert tally["trigger", True] == tally["trigger", False] > 10


@pytest.mark.parametrize("asleep", [False, True])
def test_doubling_a_resting_body_lifts_it_with_no_false_events(asleep):
    engine = make_engine((0, 900))
    ground, resting = floor(engine), ball(engine, 0, 90)
    log = listen(resting)
    engine.step(45 if asleep else 5)
    resting.scale = 2
    engine.step(60)
    assert resting.y == approx(80, abs=0.5)
    assert log == [("enter", ground)]
