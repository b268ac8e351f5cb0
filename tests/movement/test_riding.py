"""A rider moves just as far as its ground does, whatever else happens to it."""

import pytest
from pytest import approx

import bee_web as bee


def new_hero(x, y, **settings):
    return bee.Entity(x, y, 20, 30, **{"gravity": 1500, "blocked_by_solids": True, **settings})


def new_floor(**settings):
    return bee.Entity(-5000, 100, 10_000, 20, solid=True, **settings)


@pytest.mark.parametrize("in_group", [False, True])
@pytest.mark.parametrize("change", [{"scale": 1.5}, {"scale": (0.5, 1)}, {"rotation": 10}])
def test_an_ancestor_that_scales_or_turns_both_does_not_slide_the_rider(engine, change, in_group):
    level = engine.add(bee.Entity(400, 300))
    deck = level.add_child(bee.Entity(-200, 100, solid=True))
    deck.add_polygon_collider([(0, 0), (600, 0), (600, 20), (0, 20)])
    hero = (level.add_child(bee.Entity(50, 0)) if in_group else level).add_child(new_hero(100, 70))
    hero.add_circle_collider(15, steady=True)
    engine.step(5)
    start = hero.position
    level.run_action(bee.Tween(0.5, **change))
    for _ in range(30):
        engine.step()
        assert hero.is_grounded and hero.position == approx(start, abs=1e-4)


def test_a_ship_that_flips_keeps_its_rider_on_the_same_plank(engine):
    ship = engine.add(bee.Entity(400, 0))
    ship.add_child(bee.Entity(-100, 100, 400, 20, solid=True))
    hero = ship.add_child(new_hero(200, 70))
    engine.step(5)
    ship.scale_x = -1
    engine.step(2)
    assert hero.position == (200, 70) and hero.is_grounded


@pytest.mark.parametrize("x", [5, 500])
def test_a_new_parent_does_not_move_a_rider(engine, x):
    engine.add(new_floor())
    hero, room = engine.add(new_hero(600, 70)), engine.add(bee.Entity(x, 0))
    engine.step(5)
    room.add_child(hero, keep_world=True)
    engine.step(2)
    assert hero.world_position == (600, 70) and hero.is_grounded


def test_a_rider_that_is_teleported_along_with_its_ground_moves_once(engine):
    floor, hero = engine.add(new_floor()), engine.add(new_hero(1200, 70))
    engine.step(5)
    floor.x -= 1000
    hero.x -= 1000
    engine.step(2)
    assert hero.position == (200, 70) and hero.is_grounded


def test_the_ground_does_not_undo_a_teleport_of_the_riders_parent(engine):
    engine.add(new_floor())
    player = engine.add(bee.Entity())
    hero = player.add_child(new_hero(0, 70))
    engine.step(5)
    player.x += 300
    engine.step(2)
    assert hero.world_position == (300, 70) and hero.is_grounded


def test_a_pooled_walker_stays_where_it_is_put_back(engine):
    engine.add(new_floor(vx=60))
    walker = engine.add(new_hero(300, 70))
    engine.step(5)
    engine.remove(walker)
    engine.step(60)
    walker.x = 200
    engine.add(walker)
    engine.step()
    assert walker.x == 200


def test_a_lift_in_a_fast_train_still_carries(engine):
    train = engine.add(bee.Entity())
    lift = train.add_child(bee.Entity(0, 100, 100, 10, solid=True, velocity=(30, 60)))
    hero = train.add_child(new_hero(40, 70))
    engine.step(20)
    start = hero.position - lift.position
    train.run_action(bee.MoveBy(0.5, x=3000))
    engine.step(30)
    assert hero.position - lift.position == approx(start)


def test_ground_that_no_longer_blocks_it_no_longer_carries_it(engine):
    engine.add(new_floor(vx=600, tags="floor"))
    hero = engine.add(new_hero(0, 70))
    engine.step(5)
    hero.blocked_by_solids, start = "wall", hero.x
    engine.step()
    assert hero.x == start


@pytest.mark.parametrize("velocity", [(120, 0), (-120, 0), (120, 100), (-120, -100)])
def test_a_wall_of_crates_rides_as_one(engine, velocity):
    floor = engine.add(new_floor())
    places = [(100 + 20 * column, 70 - 30 * row) for column in range(3) for row in range(2)]
    crates = [engine.add(new_hero(*place, solid=True)) for place in places]
    engine.step(2)
    floor.velocity, start = velocity, floor.position
    engine.step(10)
    assert [each.position - (floor.position - start) for each in crates] == list(
        map(approx, places)
    )


@pytest.mark.parametrize("floor_speed", [120, -120])
@pytest.mark.parametrize("side", [1, -1])
def test_walking_into_a_crate_on_moving_ground_does_not_push_it(engine, side, floor_speed):
    floor = engine.add(new_floor())
    crate, hero = (engine.add(new_hero(x, 70, solid=True)) for x in (100, 100 + 30 * side))
    engine.step(2)
    floor.vx, hero.vx = floor_speed, -200 * side
    engine.step(30)
    assert (crate.x - floor_speed / 2, hero.x - crate.x) == approx((100, 20 * side))


def test_a_row_of_riders_stops_at_a_wall_without_overlapping(engine):
    floor = engine.add(new_floor())
    engine.add(bee.Entity(200, 0, 4, 100, solid=True))
    crates = [engine.add(new_hero(x, 70, solid=True)) for x in (100, 120, 145)]
    engine.step(2)
    floor.vx = 170
    engine.step(40)
    assert [each.position for each in crates] == [approx((x, 70)) for x in (140, 160, 180)]


@pytest.mark.parametrize("velocity", [(400, -260), (-70, 400), (-300, 0)])
@pytest.mark.parametrize("by_action", [False, True])
def test_a_ships_motion_changes_nothing_on_board(engine, velocity, by_action):
    def play(velocity):
        ship = engine.add(bee.Entity())
        ship.add_child(bee.Entity(0, 100, 400, 20, solid=True))
        ship.add_child(bee.Entity(200, 0, 4, 100, solid=True))
        ship.add_child(bee.Entity(120, 60, 70, 6, solid=True, velocity=(40, -7)))
        crew = [
            ship.add_child(new_hero(x, y, solid=True)) for x, y in [(0, 70), (25, 70), (160, 30)]
        ]
        engine.step(2)
        crew[0].velocity, log = (90, -200), []
        if by_action:
            ship.run_action(bee.MoveBy(1, x=velocity[0], y=velocity[1]))
        else:
            ship.velocity = velocity
        for frame in range(50):
            if frame == 40:
                crew[2].velocity = (-150, -250)
            engine.step()
            log += [number for each in crew for number in (*each.position, each.is_grounded * 1)]
        ship.destroy()
        return log

    assert play(velocity) == approx(play((0, 0)), abs=1e-5)
