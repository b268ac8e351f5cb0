"""An entity at scale 0 hits nothing, but solids still hold it."""

import pytest
from pytest import approx

import bee_web as bee


def add_floor(add):
    """It is thin, and has a seam at x = 50."""
    return [add(bee.Entity(x, 100, 50, 2, solid=True)) for x in (0, 50)]


def new_hero(shape="box", **settings):
    hero = bee.Entity(50, 80, 16, 16, gravity=900, blocked_by_solids=True, **settings)
    if shape == "circle":
        hero.add_circle_collider()
    elif shape == "polygon":
        hero.add_polygon_collider([(-8, -8), (8, -8), (4, 8), (-4, 8)])
    elif shape == "steady":
        hero.add_rect_collider(steady=True)
    return hero


def feet(hero):
    return (hero.collider or hero).get_world_aabb().bottom


@pytest.mark.parametrize("seconds", [0, 0.5])
@pytest.mark.parametrize("anchor", [(0, 0), (0.5, 0.5), (0.5, 1)])
@pytest.mark.parametrize("shape", ["box", "circle", "polygon", "steady"])
def test_it_lands_at_scale_0_and_pops_in_on_the_floor(engine, shape, anchor, seconds):
    add_floor(engine.add)
    hero = engine.add(new_hero(shape, anchor=anchor, scale=0))
    engine.step(30)
    assert hero.position == (50, 100) and hero.is_grounded
    hero.run_action(bee.ScaleTo(seconds, scale=1, ease=lambda t: t**3))
    for _ in range(40):
        engine.step()
        assert feet(hero) <= 100 + 1e-6
    assert (hero.x, feet(hero)) == approx((50, 100)) and hero.is_grounded


@pytest.mark.parametrize("scale", [(0, 1), (1, 0)])
@pytest.mark.parametrize("shape", ["box", "circle"])
def test_one_that_is_flat_walks_up_to_a_wall(engine, shape, scale):
    add_floor(engine.add)
    engine.add(bee.Entity(90, 0, 2, 100, solid=True))
    hero = engine.add(new_hero(shape, scale=scale, vx=100))
    engine.step(40)
    assert (hero.right, hero.bottom) == approx((90, 100), abs=0.01)
    assert hero.is_grounded and hero.on_wall


def test_a_solid_one_blocks_nothing_and_overlaps_nothing(engine):
    add_floor(engine.add)
    speck = engine.add(new_hero(scale=0, solid=True, on_overlap_enter=pytest.fail))
    engine.step(30)
    walker = engine.add(bee.Entity(20, 84, 16, 16, vx=120, solid=True, blocked_by_solids=True))
    engine.step(25)
    assert walker.x == approx(70) and speck.position == (50, 100)


@pytest.mark.parametrize("floor_scales_too", [False, True])
def test_one_whose_parent_pops_in_ends_on_the_floor(engine, floor_scales_too):
    group = engine.add(bee.Entity(50, 60, scale=0))
    if floor_scales_too:
        group.add_child(bee.Entity(-50, 40, 100, 2, solid=True))
    else:
        engine.add(bee.Entity(0, 100, 100, 50, solid=True))
    hero = group.add_child(new_hero())
    hero.position = (0, 24)
    engine.step(60)
    assert hero.position == approx((0, 24))
    group.run_action(bee.ScaleTo(1, scale=1, ease=lambda t: t**3))
    engine.step(90)
    assert hero.position == approx((0, 24)) and hero.is_grounded


def test_one_whose_parent_flips_through_scale_0_keeps_its_ground(engine):
    floor = engine.add(bee.Entity(0, 96, 200, 8, solid=True))
    group = engine.add(bee.Entity(80, 0))
    hero = group.add_child(new_hero())
    engine.step(3)
    for scale in (0.5, 0, 0, -0.5, -1):
        group.scale = (scale, 1)
        engine.step()
        assert hero.is_grounded and hero.contacts == [(floor, (0, -1))] and hero.ground is floor


@pytest.mark.parametrize("shape", ["box", "circle", "polygon"])
@pytest.mark.parametrize("anchor", [(0, 0), (0.5, 0.5), (0.5, 1)])
@pytest.mark.parametrize(("speed", "frames"), [(1.5, 40), (3, 20), (3, 31), (9, 12)])
@pytest.mark.parametrize("walker", ["hero", "parent"])
def test_one_that_flips_as_it_is_written_along_stays_behind_a_thin_wall(
    engine, shape, anchor, speed, frames, walker
):
    add_floor(engine.add)
    engine.add(bee.Entity(70, 80 if shape == "box" else 0, 2, 100, solid=True))
    group = engine.add(bee.Entity())
    hero = group.add_child(new_hero(shape, anchor=anchor))
    engine.step(20)
    if walker == "parent":  # The ground would hold it back.
        hero.gravity, hero.y = 0, hero.y - 2
        engine.step()
    hero.run_action(bee.Tween(frames / 60, scale_x=-1))
    for _ in range(frames + 2):
        (hero if walker == "hero" else group).x += speed
        engine.step()
        assert (hero.collider or hero).get_world_aabb().right <= 70 + 1e-6
    assert hero.on_wall


def test_one_that_pops_in_as_it_is_written_along_stays_behind_a_thin_wall(engine):
    engine.add(bee.Entity(54, 0, 2, 200, solid=True))
    hero = engine.add(new_hero(scale=0))
    engine.step()
    hero.run_action(bee.ScaleTo(1, scale=1))
    for _ in range(10):
        hero.x += 3
        engine.step()
    assert hero.right == approx(54)


@pytest.mark.parametrize("one_way", [False, True])
def test_one_that_shrinks_away_as_it_is_written_down_stays_on_a_thin_floor(engine, one_way):
    engine.add(bee.Entity(0, 100, 100, 2, solid=True, one_way=one_way))
    hero = engine.add(bee.Entity(50, 100, 16, 16, anchor=(0.5, 1), blocked_by_solids=True))
    engine.step()
    hero.run_action(bee.ScaleTo(0.3, scale=0))
    for _ in range(25):
        hero.y += 4
        engine.step()
        assert hero.y == approx(100) and hero.is_grounded


def test_one_that_has_finished_shrinking_is_teleported_by_its_new_size(engine):
    engine.add(bee.Entity(70, 0, 2, 100, solid=True))
    hero = engine.add(bee.Entity(50, 0, 160, 160, anchor=(1, 0), blocked_by_solids=True))
    hero.run_action(bee.ScaleTo(0.1, scale=0.1))
    engine.step(10)
    hero.x += 50
    engine.step()
    assert hero.x == 100
