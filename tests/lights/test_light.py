import random
from itertools import pairwise
from math import cos, hypot, sin, tau

import pytest

import bee_web as bee
from bee_web.lights.shadows import trace
from bee_web.store.resolve import flush


def test_it_reaches_what_is_in_its_radius_and_cone(engine):
    holder = engine.add(bee.Entity(100, 100, rotation=90, scale=2))
    light = holder.add_child(bee.Light(radius=50, cone=60))
    points = [(100, 199), (100, 201), (140, 180), (150, 180), (100, 90), (100, 100)]
    assert [light.reaches(point) for point in points] == [True, False, True, False, False, True]


def test_a_wall_is_lit_and_its_shadow_starts_behind_it(engine):
    light = engine.add(bee.Light(0, 5, radius=500, shadows=True))
    engine.add(bee.Entity(20, 0, 10, 10))
    for x in (70, 60, 50):
        wall = engine.add(bee.Entity(x, 0, 10, 10, solid=True))
    assert [light.reaches((x, 5)) for x in (40, 55, 79, 81)] == [True, True, True, False]
    wall.x = -30
    assert not light.reaches((-31, 5))
    light.shadows = False
    assert light.reaches((81, 5))


def test_a_solid_character_that_leans_on_a_wall_is_no_part_of_it(engine):
    light = engine.add(bee.Light(0, 5, shadows=True))
    engine.add(bee.Entity(50, -50, 10, 100, solid=True))
    hero = engine.add(bee.Entity(60, 0, 10, 10, solid=True, blocked_by_solids=True))
    assert light.reaches((59, 5)) and not light.reaches(hero.center)
    hero.x = 40
    assert light.reaches(hero.center) and not light.reaches((55, 5))


def test_its_carrier_and_a_solid_that_it_is_in_cast_no_shadow(engine):
    hero = engine.add(bee.Entity(0, 0, 10, 10, solid=True))
    light = hero.add_child(bee.Light(-20, 5, shadows=True))
    engine.add(bee.Entity(-25, 0, 10, 10, solid=True))
    assert light.reaches((50, 5)) and light.reaches((-60, 5))


def test_shapes_and_tiles_cast_their_exact_shadows(engine):
    light = engine.add(bee.Light(0, 0, radius=900, shadows=True))
    engine.add(bee.Circle(100, 0, 60, solid=True)).add_circle_collider()
    assert not light.reaches((400, 299)) and light.reaches((400, 301))
    level = bee.TileMap.blank(4, 4, image=bee.Surface(8, 8), tile_size=8, solid=True, x=-40, y=-16)
    tiles = engine.add(level).layer("tiles")
    tiles.set_tile(0, 2, 0)
    assert not light.reaches((-80, 4)) and light.reaches((-80, -4))
    tiles.set_tile(0, 2, None)
    assert light.reaches((-80, 4))


def is_inside(polygon, x, y):
    edges = zip(polygon, polygon[1:] + polygon[:1], strict=True)
    return (
        sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges)
        % 2
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_lit_area_is_what_a_walk_from_the_light_finds(engine, seed):
    chance = random.Random(seed)
    cells = {(chance.randrange(-6, 6), chance.randrange(-6, 6)) for _ in range(35)} - {(0, 0)}
    for column, row in sorted(cells):
        engine.add(bee.Entity(10 * column, 10 * row, 10, 10, solid=True))
    x, y, start, width = 3.3, 6.1, chance.uniform(-4, 4), (tau, 4.0)[seed % 2]
    light = engine.add(bee.Light(x, y))
    flush()
    rays = trace(light._store_id, (x, y, 60, start, width), [engine._stage], (-99, -99, 99, 99))
    polygon = [(x, y)] + [
        (
            x + rays.direction[2 * at] * rays.length[at],
            y + rays.direction[2 * at + 1] * rays.length[at],
        )
        for at in range(rays.count[0])
    ]
    verdicts = []
    for _ in range(100):
        turn, far = chance.uniform(0, tau), chance.uniform(1, 59)
        dx, dy = far * cos(start + turn), far * sin(start + turn)
        steps = [
            ((x + dx * at / 600) // 10, (y + dy * at / 600) // 10) in cells for at in range(601)
        ]
        has_left_a_solid = (True, False) in pairwise(steps)
        verdicts.append(turn < width and not has_left_a_solid)
        assert is_inside(polygon, x + dx, y + dy) == verdicts[-1], (turn, hypot(dx, dy))
    assert 10 < sum(verdicts) < 90


def test_it_has_no_box_to_be_hit_by(engine):
    engine.add(bee.Light(10, 10))
    assert engine.overlapping((0, 0, 100, 100)) == []


def test_an_ambient_is_checked_and_may_be_set_in_a_class(engine):
    class Cave(bee.Scene):
        ambient = "#203040"

    cave = Cave()
    assert (cave.ambient, bee.Scene().ambient, engine.ambient) == ("#203040", None, None)
    for owner in (cave, engine):
        with pytest.raises(ValueError, match="Did you mean 'black'"):
            owner.ambient = "blak"


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"radius": -1}, "negative"), ({"cone": 400}, "0 to 360"), ({"radious": 1}, "'radius'")],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bee.Light(**settings)


def test_its_settings_can_be_tweened(engine):
    light = engine.add(bee.Light(radius=100, color="black"))
    light.run_action(bee.Tween(1, radius=200, color="red"))
    engine.step(30)
    assert light.reaches((149, 0)) and not light.reaches((151, 0))
    assert light.color in ("#7f0000ff", "#800000ff")
