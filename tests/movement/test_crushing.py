"""Whatever pushes an entity, it never goes through a still solid."""

import pytest
from pytest import approx

import bee_web as bee


def add_hero(engine, x, y, **settings):
    hero = engine.add(bee.Entity(x, y, 16, 16, blocked_by_solids=True, **settings))
    hero.crushes = []
    hero.on_crush = hero.crushes.append
    return hero


def move(engine, solid, how, dx, dy, seconds):
    if how == "action":
        solid.run_action(bee.MoveBy(seconds, x=dx, y=dy))
        return
    mover = solid if how == "velocity" else solid.parent
    mover.velocity = dx / seconds, dy / seconds
    mover.after(seconds + 1e-3, lambda: setattr(mover, "velocity", (0, 0)))


@pytest.mark.parametrize("how", ["velocity", "action", "parent"])
@pytest.mark.parametrize("seconds", [0.1, 1])
@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_it_stays_on_its_own_side_and_hears_of_each_squeeze_once(engine, way, motion, seconds, how):
    way, middle = bee.Vec2(*way), {"anchor": (0.5, 0.5)}
    size = (2, 200) if way.x else (200, 2)
    engine.add(bee.Entity(*way * 29, *size, solid=True, **middle))
    press = engine.add(bee.Entity()).add_child(bee.Entity(*way * -60, 60, 60, solid=True, **middle))
    hero = add_hero(engine, 0, 0, motion=motion, **middle)
    engine.step()
    for squeezes in (1, 2):
        move(engine, press, how, *way * 57, seconds)
        engine.step(int(seconds * 60) + 5)
        assert hero.position == approx(way * 20) and hero.crushes == [press] * squeezes
        move(engine, press, how, *way * -57, 0.1)
        engine.step(8)
        hero.position = (0, 0)


def test_a_falling_crate_crushes_and_the_hero_can_walk_out(engine):
    engine.add(bee.Entity(0, 300, 800, 16, solid=True))
    hero = add_hero(engine, 280, 284, gravity=1800)
    crate = engine.add(bee.Entity(264, 0, 48, 48, solid=True, blocked_by_solids=True, gravity=1800))
    engine.step(60)
    assert hero.position == (280, 284) and crate.bottom == 300 and hero.crushes == [crate]
    hero.velocity = (120, -300)
    engine.step(30)
    assert hero.position == approx((340, 284)) and hero.crushes == [crate]


def test_a_lift_crushes_against_a_ceiling_but_a_one_way_lift_passes(engine):
    engine.add(bee.Entity(0, 0, 400, 2, solid=True))
    lifts = [engine.add(bee.Entity(x, 50, 50, 90, solid=True, one_way=x, vy=-45)) for x in (0, 99)]
    caught, spared = (add_hero(engine, x, 34, gravity=900) for x in (10, 110))
    engine.step(60)
    assert caught.top == 2 and caught.crushes == lifts[:1] and caught.is_grounded
    assert spared.top >= 2 and not spared.crushes


def test_two_presses_that_close_in_are_one_squeeze(engine):
    presses = [engine.add(bee.Entity(x, -20, 50, 60, solid=True)) for x in (-70, 36)]
    hero = add_hero(engine, 0, 0)
    for press, x in zip(presses, (26, -26), strict=True):
        press.run_action(bee.MoveBy(0.5, x=x))
    engine.step(40)
    assert len(hero.crushes) == 1 and hero.y == 0 and abs(hero.x) < 8


def test_a_thin_press_that_goes_on_through_the_wall_leaves_the_hero_behind(engine):
    engine.add(bee.Entity(40, -99, 16, 200, solid=True))
    engine.add(bee.Entity(-10, -99, 2, 200, solid=True, vx=50))
    hero = add_hero(engine, 0, 0)
    engine.step(120)
    assert hero.position == (24, 0) and len(hero.crushes) == 1


def test_a_solid_that_grows_crushes_too(engine):
    engine.add(bee.Entity(30, -99, 2, 200, solid=True))
    balloon = engine.add(bee.Entity(-30, 8, 20, 20, anchor=(0.5, 0.5), solid=True))
    hero = add_hero(engine, 0, 0)
    balloon.run_action(bee.ScaleTo(0.5, scale=5.5))
    engine.step(40)
    assert hero.position == (14, 0) and hero.crushes == [balloon]


def test_a_hero_that_is_squashed_wide_by_its_crush_stays_out_of_the_wall(engine):
    engine.add(bee.Entity(40, -99, 2, 200, solid=True))
    engine.add(bee.Entity(-60, -99, 50, 200, solid=True, vx=50))
    hero = add_hero(engine, 0, 0, anchor=(0.5, 0.5))
    hero.on_crush = lambda other: setattr(hero, "scale_x", 1.5)
    engine.step(70)
    assert hero.x <= 32


def test_a_pusher_takes_the_hero_up_a_ramp(engine):
    engine.add(bee.Entity(solid=True)).add_polygon_collider(
        [(0, 0), (200, -100), (200, 9), (-99, 9), (-99, 0)]
    )
    pusher = engine.add(bee.Entity(-60, -200, 10, 200, solid=True, vx=120))
    hero = add_hero(engine, -40, -16, gravity=900)
    engine.step(60)
    assert (hero.left, hero.bottom) == approx((pusher.right, -43)) and not hero.crushes


def test_a_thin_solid_that_its_parent_moves_is_swept(engine):
    blade = engine.add(bee.Entity(vx=3000)).add_child(bee.Entity(0, -20, 2, 60, solid=True))
    hero = add_hero(engine, 70, 0)
    engine.step(5)
    assert hero.left == approx(blade.right)


def test_a_child_that_its_parent_moves_is_swept(engine):
    engine.add(bee.Entity(70, -20, 2, 60, solid=True))
    hero = engine.add(bee.Entity(vx=3000)).add_child(add_hero(engine, 0, 0))
    engine.step(5)
    assert hero.right == approx(70)


def test_a_solid_that_is_put_far_away_drags_nothing_along(engine):
    wall, hero = engine.add(bee.Entity(0, -20, 10, 60, solid=True)), add_hero(engine, 70, 0)
    engine.step()
    wall.x = 500
    engine.step()
    assert hero.position == (70, 0)


def test_what_is_put_deep_among_blocks_comes_out(engine):
    for x in range(-48, 64, 16):
        for y in range(0, 96, 16):
            engine.add(bee.Entity(x, y, 16, 16, solid=True))
    hero = add_hero(engine, 3, 21, gravity=900)
    engine.step(2)
    assert hero.position == (3, -16) and not hero.crushes


def test_a_pushed_crate_stops_at_another_and_a_lifted_one_crushes_its_rider(engine):
    engine.add(bee.Entity(-20, -99, 10, 200, solid=True, vx=60))
    first, second = (add_hero(engine, x, 0, solid=True) for x in (0, 30))
    engine.add(bee.Entity(200, -50, 99, 2, solid=True))
    engine.add(bee.Entity(200, 16, 99, 40, solid=True, vy=-60))
    lower, upper = (add_hero(engine, 220, y, solid=True, gravity=900) for y in (0, -16))
    engine.step(36)
    assert (first.x, second.x) == (14, 30) and len(first.crushes) == 1 and not second.crushes
    assert (upper.top, lower.top) == approx((-48, -36)) and upper.crushes == [lower]
    assert upper.x == lower.x == 220 and not lower.crushes


@pytest.mark.parametrize("speed", [60, 900])
def test_a_lift_that_meets_a_falling_pile_takes_it_all_up(engine, speed):
    lift = engine.add(bee.Entity(0, 40, 99, 4, solid=True, vy=-speed))
    pile = [add_hero(engine, 9, -16 * at, solid=True, gravity=900) for at in range(4)]
    engine.step(30)
    assert [each.bottom - lift.top for each in pile] == approx([0, -16, -32, -48])
    assert not any(each.crushes or each.x != 9 for each in pile)


def test_a_crush_hook_that_raises_costs_the_others_nothing(engine):
    engine.add(bee.Entity(0, 100, 800, 20, solid=True))
    press = engine.add(bee.Entity(0, 0, 800, 80, solid=True, vy=600))
    faulty, hero = add_hero(engine, 10, 84), add_hero(engine, 100, 84)
    faulty.on_crush = lambda other: 1 / 0
    with pytest.raises(ZeroDivisionError):
        engine.step()
    assert hero.crushes == [press]


@pytest.mark.parametrize("how", ["velocity", "action"])
@pytest.mark.parametrize("way", [(300, 0), (-300, 0), (0, 300), (0, -300)])
def test_a_crush_on_a_moving_ship_takes_nothing_through_its_walls(engine, way, how):
    ship = engine.add(bee.Entity())
    ship.add_child(bee.Entity(-4, -50, 4, 100, solid=True))
    press = ship.add_child(bee.Entity(30, -30, 60, 60, solid=True))
    hero = ship.add_child(add_hero(engine, 0, 0, motion="top_down"))
    engine.step()
    move(engine, ship, how, *way, 1)
    press.run_action(bee.MoveBy(0.25, x=-25))
    engine.step(30)
    assert hero.position == approx((0, 0), abs=1e-5) and hero.crushes == [press]
