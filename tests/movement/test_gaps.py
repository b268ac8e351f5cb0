"""A box that is pressed against a wall or a floor goes into a gap that only just fits it."""

import pytest
from pytest import approx

import bee_web as bee

ROWS = ["........", "........", "####.###", "####.###", "####.###", "########"]
"""The gap is from x = 64 to 80, and from y = 32 to 80."""


def add_level(engine, rows, kind="tiles"):
    if kind == "tiles":
        sheet = {"image": "walls.png", "tile_size": 16, "solid": "#"}
        engine.add(bee.TileMap.from_rows(rows, {"#": 0, ".": None}, **sheet))
        return
    for y, row in enumerate(rows):
        for x in (x for x, cell in enumerate(row) if cell == "#"):
            engine.add(bee.Entity(16 * x, 16 * y, 16, 16, solid=True))


@pytest.mark.parametrize("by_writes", [False, True])
@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("way", ["down", "up", "right", "left"])
@pytest.mark.parametrize(
    ("start", "along", "rate"), [(40, 120, 60), (41.3, 173, 30), (90.7, -97, 144), (64, 120, 60)]
)
def test_it_turns_into_a_corridor(engine, start, along, rate, way, motion, by_writes):
    is_flipped, is_turned = way in ("up", "left"), way in ("right", "left")
    rows = ROWS[::-1] if is_flipped else ROWS
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    add_level(engine, columns if is_turned else rows)

    def turned(x, y):
        return bee.Vec2(y, x) if is_turned else bee.Vec2(x, y)

    hero = engine.add(bee.Entity(0, 0, 16, 16, blocked_by_solids=True, motion=motion))
    hero.position = turned(start, 64 if is_flipped else 16)
    velocity = turned(along, -110 if is_flipped else 110)
    engine.step()
    for _ in range(rate):
        if by_writes:
            hero.position += velocity / rate
        else:
            hero.velocity = velocity
        engine.step(dt=1 / rate)
    assert hero.position == approx(turned(64, 16 if is_flipped else 64))


@pytest.mark.parametrize("kind", ["tiles", "blocks"])
@pytest.mark.parametrize("step_height", [0, 5])
@pytest.mark.parametrize("width", [16, 15, 11])
@pytest.mark.parametrize(("speed", "rate"), [(120, 60), (250, 30), (250, 144), (9000, 60)])
def test_a_walker_falls_into_a_hole(engine, speed, rate, width, step_height, kind):
    add_level(engine, ROWS, kind)
    hero = engine.add(bee.Entity(2, 16, width, 16, gravity=900, blocked_by_solids=True))
    hero.step_height = step_height
    engine.step(2)
    hero.vx = speed
    engine.step(rate, dt=1 / rate)
    assert (hero.right, hero.bottom) == approx((80, 80)) and hero.is_grounded


@pytest.mark.parametrize(
    "settings",
    [
        {"width": 16.01, "gravity": 900},
        {"width": 16.01, "motion": "top_down", "vy": 50},
        {"motion": "top_down"},
        {"is_grounded": True},
        {"gravity": 900, "step_height": 48},
    ],
)
def test_one_that_is_too_wide_or_not_pressed_or_can_step_out_keeps_its_speed(engine, settings):
    add_level(engine, ROWS)
    hero = engine.add(bee.Entity(2, 16, 16, 16, vx=150, blocked_by_solids=True))
    for name, value in settings.items():
        setattr(hero, name, value)
    engine.step(40)
    assert hero.position == approx((102, 16))


def test_a_hero_who_falls_down_a_wall_gets_into_a_niche(engine):
    add_level(engine, ["..##"] * 6 + ["...#"] + ["..##"] * 3)
    hero = engine.add(bee.Entity(16, 0, 16, 16, vx=100, gravity=900, blocked_by_solids=True))
    engine.step(60)
    assert hero.position == (32, 96) and hero.is_grounded


def test_a_jump_that_only_just_reaches_a_ledge_still_lands(engine):
    engine.add(bee.Entity(20, 17, 50, 50, solid=True))
    hero = engine.add(bee.Entity(0, 0, 16, 16, vx=300, vy=600, blocked_by_solids=True))
    engine.step()
    assert hero.position == (5, 1) and hero.is_grounded


def test_a_solid_hero_turns_in_between_two_crates(engine):
    both = {"solid": True, "blocked_by_solids": True, "motion": "top_down"}
    for x in (0, 16, 48, 64):
        engine.add(bee.Entity(x, 16, 16, 16, **both))
    hero = engine.add(bee.Entity(0.5, 0, 16, 16, vx=130, vy=100, **both))
    engine.step(22)
    assert hero.x == 32 and hero.y > 8


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("drift", [1e-14, 0.01, 5])
def test_what_is_left_of_a_velocity_does_not_snag_it_in_a_doorway(engine, drift, motion, rate):
    add_level(engine, ["..##"] * 3 + ["...#"] + ["..##"] * 9)
    hero = engine.add(bee.Entity(16, 1, 16, 16, blocked_by_solids=True, motion=motion))
    hero.velocity = (drift, 157)
    engine.step(rate, dt=1 / rate)
    assert hero.position == approx((16, 158))


@pytest.mark.parametrize("by_writes", [False, True])
@pytest.mark.parametrize("rate", [30, 60, 144])
def test_one_that_steps_off_a_cliff_and_turns_at_once_gets_back_on(engine, rate, by_writes):
    engine.add(bee.Entity(0, 16, 50, 50, solid=True))
    hero = engine.add(bee.Entity(49.9, 0, 16, 16, gravity=900, blocked_by_solids=True))
    engine.step(2)
    for speed in (100, -100):
        if by_writes:
            hero.x += speed / rate
        else:
            hero.vx = speed
        engine.step(dt=1 / rate)
    assert hero.position == approx((49.9, 0)) and hero.is_grounded


@pytest.mark.parametrize("start", range(0, 64, 7))
def test_a_walker_falls_into_a_hole_in_which_a_leg_of_its_move_ends(engine, start):
    add_level(engine, ["." * 16] * 2 + ["#" * 6 + "." + "#" * 9] * 2 + ["#" * 16])
    hero = engine.add(bee.Entity(start, 16, 6, 16, gravity=900, blocked_by_solids=True))
    engine.step(2)
    hero.vx = 120 * 60
    engine.step(30)
    assert (hero.right, hero.bottom) == approx((112, 64))


@pytest.mark.parametrize("floor_is_named", [False, True])
def test_a_bridge_that_is_resolved_by_itself_closes_a_hole(engine, floor_is_named):
    floor = [engine.add(bee.Entity(x, 32, 64, 32, solid=True)) for x in (0, 80)]
    bridge = engine.add(bee.Entity(64, 32, 16, 4))

    class Hero(bee.Entity):
        def late_update(self, dt):
            if floor_is_named:
                self.resolve_platform_collision(*floor)
            self.resolve_platform_collision(bridge)

    hero = engine.add(Hero(2, 16, 16, 16, vx=150, gravity=900))
    hero.blocked_by_solids = not floor_is_named
    for frame in range(1, 41):
        engine.step()
        assert hero.position == approx((2 + 2.5 * frame, 16)) and hero.is_grounded


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_walker_stays_grounded_over_a_gap_that_ends_in_a_one_way_platform(engine, rate):
    """That has no side to stop it, and catches feet that have only just begun to fall."""
    for x in (0, 80):
        engine.add(bee.Entity(x, 32, 64, 4, solid=True, one_way=True))
    hero = engine.add(bee.Entity(2.1, 16, 16, 16, vx=100, gravity=900, blocked_by_solids=True))
    for _ in range(rate):
        engine.step(dt=1 / rate)
        assert hero.y == 16 and hero.is_grounded


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize(("gravity", "by_hand"), [(900, False), (900, True), (-900, False)])
def test_a_jump_along_a_wall_is_not_cut_short_by_a_niche(engine, rate, gravity, by_hand):
    add_level(engine, ["..##"] * 6 + ["...#"] + ["..##"] * 6)
    up = -1 if gravity > 0 else 1
    pressing, free = (
        engine.add(bee.Entity(16, 96 - 40.3 * up, 16, 16, vx=vx, vy=400 * up)) for vx in (100, 0)
    )
    for each in (pressing, free):
        each.blocked_by_solids, each.gravity = True, 0 if by_hand else gravity
    while free.vy * up > 0:
        for each in (pressing, free) if by_hand else ():
            each.vy += gravity / rate
        engine.step(dt=1 / rate)
        assert pressing.position == free.position
    assert (free.y - 96) * up > 30


@pytest.mark.parametrize("by_writes", [False, True])
@pytest.mark.parametrize("carrier", ["lift", "written lift", "parent"])
@pytest.mark.parametrize(("speed", "rate"), [(70, 60), (-70, 60), (130, 30), (-95, 144)])
def test_a_rider_that_presses_on_the_shaft_gets_into_a_passage(
    engine, speed, rate, carrier, by_writes
):
    add_level(engine, ["..######"] * 6 + ["........"] + ["..######"] * 6)
    start = 96 - 0.31 * speed
    lift = engine.add(bee.Entity(0, start + 16, 32, 4, solid=True))
    hero = bee.Entity(16, start, 16, 16, gravity=900, blocked_by_solids=True)
    if carrier == "parent":
        lift.add_child(hero).y = -16
    else:
        engine.add(hero)
    engine.step(2)
    for _ in range(rate // 2):
        if carrier == "written lift":
            lift.y += speed / rate
        else:
            lift.vy = speed
        if by_writes:
            hero.x += 120 / rate
        else:
            hero.vx = 120
        engine.step(dt=1 / rate)
    assert hero.world_x > 32 and hero.world_y == approx(96) and hero.is_grounded


@pytest.mark.parametrize("speed", [70, -70])
def test_a_rider_that_only_touches_the_shaft_is_carried_past_a_passage(engine, speed):
    add_level(engine, ["..######"] * 6 + ["........"] + ["..######"] * 6)
    lift = engine.add(bee.Entity(0, 112 - 0.31 * speed, 32, 4, solid=True, vy=speed))
    hero = engine.add(bee.Entity(16, lift.y - 16, 16, 16, gravity=900, blocked_by_solids=True))
    engine.step(40)
    assert (hero.x, hero.bottom) == approx((16, lift.top))
