"""What a write or a new size puts into a corner comes out by the shortest way."""

import pytest
from pytest import approx

import bee_web as bee


def add_hero(engine, by_hand, boxes, *box, **settings):
    solids = [engine.add(bee.Entity(*each, solid=True)) for each in boxes]
    hero = engine.add(bee.Entity(*box, blocked_by_solids=not by_hand, **settings))
    if by_hand:
        hero.late_update = lambda dt: hero.resolve_platform_collision(*solids)
    engine.step()
    return hero, solids


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("lip", "end"), [(3, (40, 81)), (5, (4, 84))])
def test_a_written_step_climbs_a_lip_that_is_lower_than_it_is_long(engine, by_hand, lip, end):
    boxes = [(0, 100, 99, 9), (20, 100 - lip, 79, lip)]
    hero, _ = add_hero(engine, by_hand, boxes, 0, 84, 16, 16, gravity=900)
    for _ in range(10):
        hero.x += 4
        engine.step()
        assert hero.is_grounded
    assert hero.position == end


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("speed", [0, -30])
def test_a_written_step_lands_on_a_ledge_that_the_feet_have_just_missed(engine, by_hand, speed):
    hero, (ledge,) = add_hero(engine, by_hand, [(16, 14, 50, 50)], 0, 0, 16, 16)
    hero.x, hero.gravity, ledge.vx = 4, 900, speed
    engine.step()
    assert hero.position == (4, -2) and hero.ground is ledge


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("has_neighbour", [False, True])
def test_a_written_step_slips_round_a_corner_but_not_into_a_seam(
    engine, by_hand, side, has_neighbour
):
    boxes = [(14 * side, 16, 16, 16), (-2 * side, 16, 16, 16)]
    hero, _ = add_hero(engine, by_hand, boxes[: 1 + has_neighbour], 0, 0, 16, 16)
    hero.y += 4
    engine.step()
    assert hero.position == ((0, 0) if has_neighbour else (-2 * side, 4))


def test_a_jump_is_not_ended_by_a_corner_that_the_head_is_written_into(engine):
    hero, _ = add_hero(engine, False, [(16, -48, 50, 50)], 0, 0, 16, 16)
    hero.x, hero.gravity, hero.vy = 4, 900, -300
    engine.step()
    assert hero.x == 0 and hero.vy == approx(-285) and not hero.on_ceiling


def test_a_narrow_hero_comes_straight_out_of_a_wall_that_it_was_written_deep_into(engine):
    hero, _ = add_hero(engine, True, [(12, -99, 50, 200)], 0, 0, 12, 32)
    hero.x += 9
    engine.step()
    assert hero.position == (0, 0)


@pytest.mark.parametrize("by_hand", [False, True])
def test_growing_on_a_moving_platform_beside_a_wall_is_no_crush(engine, by_hand):
    boxes = [(-86, 10, 96, 16), (18, -99, 50, 200)]
    hero, (platform, _) = add_hero(engine, by_hand, boxes, 0, 0, 12, 10, on_crush=pytest.fail)
    platform.vx, hero.width, hero.height = 20, 25, 21
    engine.step()
    assert hero.bottom == approx(platform.top) and hero.right <= 18
