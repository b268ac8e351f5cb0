import random
from types import SimpleNamespace

import pytest
from pytest import approx

from bee_web import Entity


@pytest.fixture(params=["automatic", "by hand", "one at a time"])
def add_hero(request, engine):
    """Every way of using the solver must behave alike."""

    def add(x, y, **settings):
        hero = engine.add(Entity(x, y, 20, 20, **{"gravity": 1000, **settings}))

        def solids():
            return [each for each in engine.find_all() if each.solid]

        if request.param == "automatic":
            hero.blocked_by_solids = True
        elif request.param == "by hand":
            hero.late_update = lambda dt: hero.resolve_platform_collision(*solids())
        else:
            hero.late_update = lambda dt: [hero.resolve_platform_collision(s) for s in solids()]
        return hero

    return add


def block(engine, *box, **settings):
    return engine.add(Entity(*box, solid=True, **settings))


def test_least_overlap_decides_the_axis():
    platform = Entity(0, 100, 100, 100)
    lands, side, head = Entity(30, 72, vy=50), Entity(-28, 130, vx=-9, vy=7), Entity(30, 196, vy=-9)
    assert [e.resolve_platform_collision(platform) for e in (lands, side, head)] == [1, 0, 0]
    assert (lands.bottom, lands.vy, lands.is_grounded, lands.ground) == (100, 0, True, platform)
    assert (side.right, side.velocity, side.on_wall) == (0, (-9, 7), True)
    assert (head.top, head.vy, head.on_ceiling) == (200, 0, True)


@pytest.mark.parametrize(
    ("depth", "vy", "landed"), [(10, 0, True), (15, 0, False), (15, 60, True), (5, -60, False)]
)
def test_a_landing_needs_falling_and_tolerance(depth, vy, landed):
    e = Entity(30, 68 + depth, vy=vy)
    assert e.resolve_platform_collision(SimpleNamespace(x=0, y=100, width=99, height=99)) is landed
    assert e.bottom == 100 and e.vy == (0 if landed else vy)


def test_it_works_in_world_space_and_writes_local_with_the_collider():
    e = Entity(100, 40, scale=2).add_child(Entity(0, 0, 20, 40, vy=1))
    e.add_rect_collider(5, 2, 10, 30)
    assert e.resolve_platform_collision(Entity(0, 100, 500, 50))
    assert e.position == (0, -2)


def test_resting_is_a_landing_on_every_frame(engine, add_hero):
    floor, hero = block(engine, -99, 100, 500, 20), add_hero(0, 80)
    for _ in range(30):
        engine.step()
        assert hero.is_grounded and hero.ground is floor and hero.y == 80


def test_fast_feet_land_on_a_sliver_of_a_thin_platform(engine, add_hero):
    block(engine, 19.9, 500, 50, 0.5)
    hero = add_hero(0, 0, vy=90_000)
    engine.step()
    assert (hero.x, hero.bottom, hero.is_grounded) == (0, approx(500), True)


def test_a_thin_wall_stops_a_fast_runner(engine, add_hero):
    block(engine, 300, -500, 1, 1000)
    hero = add_hero(0, 0, vx=90_000, gravity=0)
    engine.step()
    assert (hero.right, hero.wall_side, hero.vx) == (approx(300), 1, 90_000)


def test_the_seams_of_a_floor_catch_nothing(engine, add_hero):
    for column in range(40):
        block(engine, column * 16, 100, 16, 16)
    hero = add_hero(0, 80, vx=301)
    engine.step(60)
    assert (hero.x, hero.y, hero.is_grounded) == (approx(301), 80, True)


def test_the_seams_of_a_wall_catch_nothing(engine, add_hero):
    for row in range(60):
        block(engine, 20, row * 16, 16, 16)
    hero = add_hero(0, 0, vx=200)
    engine.step(60)
    assert hero.position == approx((0, 500))


def test_shared_faces_are_not_exposed_to_something_put_inside():
    floor = [Entity(x, 100, 16, 16) for x in (0, 16, 32)]
    hero = Entity(14, 86, 20, 20)
    assert hero.resolve_platform_collision(*floor) and hero.position == (14, 80)


def test_a_one_way_platform_only_lands(engine, add_hero):
    platform = block(engine, -50, 100, 100, 10, one_way=True)
    jumper, walker = add_hero(0, 130, vy=-400), add_hero(-90, 98, vx=200, gravity=0)
    engine.step(60)
    assert jumper.ground is platform and jumper.bottom == approx(100)
    assert walker.position == approx((110, 98))


@pytest.mark.parametrize("by_velocity", [True, False])
@pytest.mark.parametrize("velocity", [(90, 0), (-40, 900), (30, -900)])
def test_a_rider_moves_with_its_platform(engine, add_hero, velocity, by_velocity):
    lift, hero = block(engine, 0, 100, 60, 8), add_hero(20, 80)
    engine.step()
    if by_velocity:
        lift.velocity = velocity
    else:
        lift.update = lambda dt: setattr(
            lift, "position", lift.position + dt * lift.velocity_by_hand
        )
        lift.velocity_by_hand = type(lift.position)(*velocity)
    for _ in range(30):
        engine.step()
        assert hero.is_grounded and hero.position - lift.position == approx((20, -20))


def test_a_wall_stops_a_rider_and_a_teleport_is_not_swept(engine):
    block(engine, 0, 100, 300, 8, vx=60)
    block(engine, 60, 0, 10, 99)
    hero = engine.add(Entity(30, 80, 20, 20, gravity=1000, blocked_by_solids=True))
    engine.step(30)
    assert hero.right == approx(60)
    hero.position = (200, 0)
    engine.step()
    assert hero.x == 200


def test_a_walker_notices_each_change_to_the_solids_around_it(engine):
    floor = block(engine, -99, 100, 900, 20)
    hero = engine.add(Entity(0, 80, 20, 20, vx=30, gravity=1000, blocked_by_solids=True))
    engine.step(10)
    wall = block(engine, 27, 0, 5, 100)
    engine.step(10)
    assert hero.right == approx(27)
    wall.x = 30
    engine.step(10)
    assert hero.right == approx(30)
    wall.solid = False
    engine.step(10)
    floor.destroy()
    engine.step(5)
    assert hero.right > 35 and hero.y > 80


def test_nothing_collides_unasked(engine):
    block(engine, -99, 50, 500, 20)
    ghost = engine.add(Entity(vy=100))
    engine.step(60)
    assert ghost.y == approx(100)


@pytest.mark.parametrize("seed", range(8))
def test_random_running_never_ends_inside_a_block_or_outside_the_room(engine, seed):
    rng = random.Random(seed)
    cells = [(x, y) for x in range(16) for y in range(12)]
    walls = [
        block(engine, x * 24, y * 24, 24, 24)
        for x, y in cells
        if x in (0, 15) or y in (0, 11) or ((x, y) != (1, 1) and rng.random() < 0.2)
    ]
    hero = engine.add(Entity(25, 25, 20, 20, gravity=1500, blocked_by_solids=True))
    for _ in range(200):
        if rng.random() < 0.2:
            hero.velocity = (rng.uniform(-4000, 4000), rng.uniform(-4000, 500))
        engine.step(dt=rng.choice([1 / 30, 1 / 144]))
        inner = Entity(hero.x + 0.001, hero.y + 0.001, 19.998, 19.998)
        assert not any(map(inner.collides_with, walls))
        assert 0 < hero.x < 360 and 0 < hero.y < 264


@pytest.mark.parametrize("far_solids", [0, 40])
def test_wide_and_tall_solids_block_at_their_far_ends_among_few_or_many(engine, far_solids):
    for index in range(far_solids):
        block(engine, 5000 + 50 * index, 5000, 10, 10)
    floor, wall = block(engine, -900, 100, 1000, 4), block(engine, 90, -900, 4, 1000)
    block(engine, 50, 0, 0, 100)
    hero = engine.add(Entity(0, 70, 20, 20, vx=200, gravity=1000, blocked_by_solids=True))
    engine.step(60)
    assert (hero.right, hero.bottom) == (90, 100)
    assert [contact.entity for contact in hero.contacts] == [floor, wall]
