"""Platforms that move fast, change size or stand on each other."""

import pytest
from pytest import approx

import bee_web as bee


def add_hero(engine, x, y, **settings):
    return engine.add(bee.Entity(x, y, 16, 16, blocked_by_solids=True, **settings))


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("start", [200, 211, 227, 238])
def test_a_thin_platform_that_rises_fast_catches_feet(engine, start, one_way, by_hand):
    lift = engine.add(bee.Entity(0, start, 100, 2, vy=-1500, solid=True, one_way=one_way))
    hero = add_hero(engine, 10, 100, gravity=100)
    if by_hand:
        hero.blocked_by_solids = False
        hero.late_update = lambda dt: hero.resolve_platform_collision(lift)
    engine.step(15, dt=1 / 30)
    assert hero.is_grounded and hero.bottom == approx(lift.top)


@pytest.mark.parametrize("speed", [100, 1500, -1500])
def test_a_thin_wall_shoves_what_is_ahead_and_leaves_what_is_behind(engine, speed):
    wall = engine.add(bee.Entity(0, 0, 4, 100, vx=speed, solid=True))
    left, right = add_hero(engine, -40, 40), add_hero(engine, 30, 40)
    engine.step(30, dt=1 / 30)
    expected = (-40, wall.right) if speed > 0 else (wall.left - 16, 30)
    assert (left.x, right.x) == approx(expected) and left.y == right.y == 40


@pytest.mark.parametrize("velocity", [(100, 200), (-100, -200)])
def test_a_pile_rides_as_one_whatever_the_order_of_adding(engine, velocity):
    pile = [add_hero(engine, 10, y, gravity=900, solid=True) for y in (52, 84, 68)]
    lift = engine.add(bee.Entity(0, 100, 100, 10, solid=True))
    engine.step(3)
    lift.velocity = velocity
    for _ in range(30):
        engine.step()
        assert all(crate.is_grounded and crate.x == approx(lift.x + 10) for crate in pile)
        assert [crate.y - lift.y for crate in pile] == approx([-48, -16, -32])


def test_growing_neither_drags_a_rider_nor_shakes_one_off(engine):
    lift = engine.add(bee.Entity(0, 100, 400, 10, anchor=(0.5, 0), solid=True))
    hero = add_hero(engine, 0, 92, gravity=900, anchor=(0.5, 0.5))
    engine.step(2)
    lift.vx = 60
    lift.run_action(bee.ScaleTo(0.5, scale=(3, 1)))
    hero.run_action(bee.ScaleTo(0.2, scale=3))
    engine.step(60)
    assert (hero.x, hero.bottom) == approx((lift.x, 100))


def test_short_written_steps_do_not_cross_a_thin_wall_but_do_drop_through_a_ledge(engine):
    engine.add(bee.Entity(100, 0, 2, 100, solid=True))
    engine.add(bee.Entity(0, 56, 100, 2, solid=True, one_way=True))
    hero = add_hero(engine, 0, 40, gravity=900)
    hero.update = lambda dt: setattr(hero, "x", hero.x + 15)
    engine.step(20)
    assert hero.position == (84, 40)
    hero.y += 12
    engine.step(5)
    assert hero.y > 52


def test_a_head_bump_stops_a_fall_under_an_upside_down_parent(engine):
    engine.add(bee.Entity(-100, -100, 200, 5, solid=True))
    hero = engine.add(bee.Entity(rotation=180)).add_child(add_hero(engine, 0, 0, gravity=900))
    engine.step(60)
    assert hero.on_ceiling and (hero.top, hero.vy) == approx((-95, 0))
