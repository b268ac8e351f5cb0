"""A shape that grows or turns into the walls is put out on its own side of them."""

import random
from itertools import product

import pytest
from pytest import approx

import bee_web as bee

SIDE = 64


def add_room(engine, walls):
    """Walls of 8 px cells around the square from (0, 0) to (SIDE, SIDE)."""
    rows = ["#" * 10, *["#........#"] * 8, "#" * 10]
    if walls == "tiles":
        legend, sheet = {"#": 0, ".": None}, {"image": "walls.png", "tile_size": 8}
        engine.add(bee.TileMap.from_rows(rows, legend, **sheet, solid="#", x=-8, y=-8))
        return
    for column, row in product(range(10), repeat=2):
        if rows[row][column] == "#":
            engine.add(bee.Entity(8 * column - 8, 8 * row - 8, 8, 8, solid=True))


@pytest.mark.parametrize("walls", ["tiles", "blocks"])
@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("rate", [0.7, 5])
def test_what_grows_in_a_corner_stays_in_that_corner(engine, walls, motion, rate):
    add_room(engine, walls)
    for across, down in product((0, 1), repeat=2):
        blob = bee.Entity(6 + 52 * across, 6 + 52 * down, 12, 12, anchor=(0.5, 0.5), motion=motion)
        blob.blocked_by_solids = True
        engine.add(blob)
        engine.step()
        while blob.width < 28:
            blob.width = blob.height = blob.width + rate
            engine.step()
            room = SIDE - blob.width
            assert (blob.left, blob.top) == approx((room * across, room * down), abs=1e-6)
        blob.destroy()


@pytest.mark.parametrize("walls", ["tiles", "blocks"])
def test_what_outgrows_its_room_stays_in_it(engine, walls):
    add_room(engine, walls)
    blob = engine.add(bee.Entity(20, 32, 30, 60, anchor=(0.5, 0.5), blocked_by_solids=True))
    engine.step()
    for _ in range(30):
        blob.width, blob.height = blob.width + 1.5, blob.height + 0.5
        engine.step()
        assert 0 < blob.x < SIDE and 0 < blob.y < SIDE


@pytest.mark.parametrize("rotation", [45, -45])
@pytest.mark.parametrize("y", [30, 33, 37, 41])
def test_a_rod_that_turns_across_a_thin_wall_of_blocks_stays_on_its_side(engine, rotation, y):
    for top in range(-30, 105, 15):
        engine.add(bee.Entity(3, top, 2, 15, solid=True))
    rod = engine.add(bee.Entity(0, y, blocked_by_solids=True, motion="top_down"))
    rod.add_polygon_collider([(-3, -15), (3, -15), (3, 15), (-3, 15)])
    engine.step()
    rod.rotation = rotation
    engine.step()
    assert rod.collider.get_world_aabb().right <= 3 + 1e-6


def test_a_ball_that_is_put_in_a_corner_comes_out_on_the_inside(engine):
    engine.add(bee.Entity(-16, 90, 122, 16, solid=True))
    engine.add(bee.Entity(90, 0, 16, 90, solid=True))
    ball = engine.add(bee.Entity(82.5, 88, 8, 8, blocked_by_solids=True, motion="top_down"))
    ball.add_circle_collider()
    engine.step()
    assert ball.right <= 90 + 1e-6 and ball.bottom <= 90 + 1e-6


def test_small_feet_that_grow_into_a_one_way_platform_still_land(engine):
    engine.add(bee.Entity(0, 100, 100, 20, solid=True, one_way=True))
    flea = engine.add(bee.Entity(40, 96, 30, 4, blocked_by_solids=True))
    engine.step()
    flea.height = 12
    engine.step()
    assert flea.bottom == 100 and flea.is_grounded


def add_post(engine, walls, parent=None):
    """A wall 2 px thick at x = 120, with a seam at y = 0."""
    if walls == "tiles":
        sheet = {"image": "walls.png", "tile_size": 2, "solid": "#"}
        parts = [bee.TileMap.from_rows(["#"] * 200, {"#": 0}, **sheet, x=120, y=-200)]
    else:
        parts = [bee.Entity(120, top, 2, 200, solid=True) for top in (-200, 0)]
    for part in parts:
        parent.add_child(part) if parent else engine.add(part)


@pytest.mark.parametrize("walls", ["tiles", "blocks"])
@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("scale", [1 + 0.06 * at for at in range(12)]),
        ("scale", [1, 1.5, 3]),
        ("scale_x", [-1, 1.3]),
        ("rotation", [90, 80, 70, 0]),
        ("anchor", [(0, 0), (-0.7, 0), (-2, 0)]),
    ],
)
def test_a_collider_that_is_swung_by_its_entity_stops_at_a_thin_wall(
    engine, walls, motion, is_round, name, values
):
    add_post(engine, walls)
    probe = bee.Entity(60 if name == "rotation" else 0, blocked_by_solids=True, motion=motion)
    if is_round:
        probe.add_circle_collider(2, 84, -16)
    else:
        probe.add_rect_collider(98, -2, 4, 4)
    setattr(probe, name, values[0])
    engine.add(probe)
    for value in values:
        setattr(probe, name, value)
        engine.step()
        assert probe.collider.get_world_aabb().right <= 120 + 1e-6
    assert probe.collider.get_world_aabb().right == approx(120)


@pytest.mark.parametrize("by_velocity", [False, True])
def test_what_grows_fast_from_its_corner_stays_behind_a_ships_thin_wall(engine, by_velocity):
    ship = engine.add(bee.Entity(vx=180 * by_velocity))
    add_post(engine, "blocks", ship)
    blob = ship.add_child(bee.Entity(116, 0, 4, 4, blocked_by_solids=True))
    engine.step(2)
    ship.x += 3 * (not by_velocity)
    blob.width = 30
    engine.step()
    assert blob.position == approx((90, 0))


@pytest.mark.parametrize("is_solid", [False, True])
def test_what_grows_between_a_wall_and_a_character_stays_out_of_the_wall(engine, is_solid):
    engine.add(bee.Entity(-2, -50, 2, 100, solid=True))
    engine.add(bee.Entity(12, -20, 40, 40, solid=True, blocked_by_solids=True))
    blob = engine.add(bee.Entity(6, 0, 12, 12, anchor=(0.5, 0.5), blocked_by_solids=True))
    blob.solid = is_solid
    engine.step()
    blob.scale = 1.5
    engine.step()
    assert blob.left >= -1e-6


def test_a_written_step_and_a_ships_move_together_do_not_reach_into_a_wall(engine):
    engine.add(bee.Entity(36, 0, 2, 99, solid=True))
    ship = engine.add(bee.Entity())
    sailor = ship.add_child(bee.Entity(blocked_by_solids=True))
    engine.step()
    ship.vx, sailor.x = 180, 2
    engine.step()
    assert sailor.right == approx(36)


def add_square(engine, rng, side):
    """Walls 2 px thick, in one piece each or in many."""
    length = side + 4 if rng.random() < 0.5 else 50
    for at in range(-2 if length > 50 else -50, side + (0 if length > 50 else 50), length):
        for across in (-2, side):
            engine.add(bee.Entity(at, across, length, 2, solid=True))
            engine.add(bee.Entity(across, at, 2, length, solid=True))


def new_contortionist(rng, x):
    between, is_solid = rng.uniform, rng.random() < 0.3
    entity = bee.Entity(x, 60, 12, 12, blocked_by_solids=True, solid=is_solid, gravity=900)
    entity.anchor = rng.choice([(0, 0), (0.5, 0.5), (0.5, 1)])
    if rng.random() < 0.3:
        entity.motion, entity.gravity = "top_down", 0
    shape = rng.random()
    if shape < 0.3:
        entity.add_rect_collider(between(-30, 30), between(-30, 30), 5, 5)
    elif shape < 0.5:
        entity.add_circle_collider(3, between(-30, 30), between(-30, 30))
    elif shape < 0.6:
        entity.add_polygon_collider([(20, 20), (30, 20), (25, 28)])
    return entity


@pytest.mark.parametrize("seed", [3, 7, 16, 34, 39, 50])
def test_no_mix_of_dashes_turns_scales_and_shoves_gets_into_the_walls(engine, seed):
    rng, side = random.Random(seed), 400
    between = rng.uniform
    add_square(engine, rng, side)
    ship = engine.add(bee.Entity())
    for add in [ship.add_child] * 3 + [engine.add] * 2:
        place = between(0, side), between(100, side)
        add(bee.Entity(*place, *rng.choice([(90, 6), (6, 90)]), solid=True))
    cast = []
    for at in range(8):
        cast.append(new_contortionist(rng, 60 + 35 * at))
        (ship.add_child if rng.random() < 0.5 else engine.add)(cast[-1])
    engine.step()
    for frame in range(90):
        if frame % 15 == 0:
            sails = rng.random() < 0.7
            ship.velocity = (between(-200, 200), between(-200, 200)) if sails else (0, 0)
        for each in rng.sample(cast, 3):
            change = rng.random()
            if change < 0.4:
                each.velocity = [between(-1, 1) * rng.choice([300, 3000, 30000]) for _ in "xy"]
            elif change < 0.6:
                each.scale = between(0.7, 2.5)
            elif change < 0.7:
                each.scale_x *= -1
            elif change < 0.85:
                each.rotation = between(0, 360)
            else:
                each.position += (between(-2, 2), between(-2, 2))
        engine.step()
        for each in cast:
            edges = (each.collider or each).get_world_aabb().edges
            assert min(edges) > -1e-3 and max(edges) < side + 1e-3


@pytest.mark.parametrize("x", [120, 142, 160, 400])
def test_a_hero_who_stands_up_in_a_tunnel_is_not_thrown_to_its_mouth(engine, x):
    engine.add(bee.Entity(0, 100, 900, 10, solid=True))
    engine.add(bee.Entity(100, 0, 700, 80, solid=True))
    hero = bee.Entity(x, 100, 16, 16, anchor=(0.5, 1), gravity=900, blocked_by_solids=True)
    engine.add(hero)
    engine.step(2)
    hero.height = 32
    engine.step(5)
    assert hero.position == (x, 100) and hero.is_grounded


@pytest.mark.parametrize("by_writes", [False, True])
@pytest.mark.parametrize("shape", ["box", "circle", "concave"])
@pytest.mark.parametrize("anchor", [(0, 0), (0.5, 0.5), (0.5, 1)])
def test_one_that_outgrows_a_tunnel_of_blocks_keeps_its_ground_and_walks_out(
    engine, anchor, shape, by_writes
):
    for y, length in ((0, 128), (32, 256)):
        for x in range(0, length, 16):
            engine.add(bee.Entity(x, y, 16, 16, solid=True))
    hero = engine.add(bee.Entity(50, 0, 14, 14, anchor=anchor, gravity=900, blocked_by_solids=True))
    hero.bottom = 32
    if shape == "circle":
        hero.add_circle_collider()
    elif shape == "concave":
        corners = [(0, 0), (7, 4), (14, 0), (14, 14), (0, 14)]
        hero.add_polygon_collider([(x - 14 * anchor[0], y - 14 * anchor[1]) for x, y in corners])
    engine.step(2)
    hero.scale = 1.6
    engine.step()
    for frame in range(50):
        if by_writes:
            hero.x += 2
        else:
            hero.vx = 120
        engine.step()
        assert 16 < hero.center.y < 32 and (hero.is_grounded or frame > 20)
    assert hero.left > 128 and hero.bottom == approx(32) and hero.is_grounded
