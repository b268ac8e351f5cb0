"""Seeded decks of characters, crates and lifts play the same on a moving ship as on a still one."""

import random

import pytest
from pytest import approx

import bee_web as bee


def solid(*box, **settings):
    return bee.Entity(*box, solid=True, **settings)


def play(seed, velocity=(0, 0), *, is_written=False):
    """Where the crew were on the ship, in each frame of a second."""
    rng, engine = random.Random(seed), bee.Engine()
    between = rng.uniform
    fittings = [
        *(solid(0, 200, 300, 10), solid(-4, -4, 308, 4)),
        *(solid(-4, 0, 4, 200), solid(300, 0, 4, 200)),
        solid(between(20, 200), between(120, 170), 50, 6, one_way=rng.random() < 0.5),
        solid(between(20, 280), between(160, 190), 6, 40),
    ]
    if rng.random() < 0.5:
        fittings.append(solid(between(0, 200), 200))
        fittings[-1].add_polygon_collider([(0, 0), (80, -between(20, 60)), (80, 0)])
    lifts = [
        solid(between(20, 200), between(90, 170), 50, 8) for _ in range(rng.choice([0, 0, 1, 2]))
    ]
    crew = []
    for at in range(7):
        box = 10 + 35 * at + between(0, 9), between(10, 60), between(12, 22), between(12, 22)
        crew.append(bee.Entity(*box, gravity=900, blocked_by_solids=True, solid=rng.random() < 0.7))
    for each in crew:
        if rng.random() < 0.15:
            each.add_circle_collider()
    ship, log = engine.add(bee.Entity()), []
    for each in fittings + lifts + crew:
        ship.add_child(each)
    engine.step()
    if is_written:
        ship.run_action(bee.MoveBy(1, x=velocity[0], y=velocity[1]))
    else:
        ship.velocity = velocity
    for frame in range(60):
        if frame % 6 == 0:
            for each in rng.sample(crew, 3):
                each.vx = between(-200, 200) * (rng.random() < 0.8)
                each.vy = rng.choice([each.vy, each.vy, between(-300, -100), between(300, 900)])
            for lift in lifts:
                if rng.random() < 0.3:
                    lift.velocity = (between(-90, 90), between(-60, 60))
        engine.step()
        log += [number for each in crew for number in each.position]
    return log


# These seeds have ledges beside slopes, queues on decks and on lifts, and a crush.
@pytest.mark.parametrize("seed", [0, 4, 17, 28, 35, 291])
def test_a_ships_motion_changes_nothing_on_a_busy_deck(seed):
    rng, at_rest = random.Random(seed + 999), play(seed)
    velocity = (rng.uniform(-400, 400), rng.uniform(-400, 400))
    assert play(seed, velocity) == approx(at_rest, abs=1e-3)
    assert play(seed, velocity, is_written=True) == approx(at_rest, abs=1e-3)


def test_walking_off_a_gliding_lift_is_a_fall_even_above_a_ramp():
    engine = bee.Engine()
    lift = engine.add(solid(0, 100, 50, 4, vx=6))
    engine.add(solid(50, 108)).add_polygon_collider([(0, 0), (80, 0), (80, 40)])
    walker = engine.add(bee.Entity(30, 84, 16, 16, vx=60, gravity=900, blocked_by_solids=True))
    engine.step(2)
    while walker.ground is lift:
        engine.step()
    assert walker.ground is None and walker.bottom == approx(100)
