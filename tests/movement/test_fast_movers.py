"""A move of many tiles in one frame is exact, and costs its length."""

import sys

import pytest
from pytest import approx

import bee_web as bee
from bee_web.collision import stage_boxes, tile_grids

interpreted = pytest.mark.skipif(sys.platform == "emscripten", reason="counts a kernel's calls")


def is_rock(column, row):
    """Every other cell, but for a corridor along the diagonal."""
    return abs(column - row) > 3 and (column + row) % 2 == 1


def add_rock(engine, size):
    rows = ["".join(".#"[is_rock(column, row)] for column in range(size)) for row in range(size)]
    sheet = {"image": "walls.png", "tile_size": 8, "solid": "#"}
    engine.add(bee.TileMap.from_rows(rows, {"#": 0, ".": None}, **sheet))
    return "".join(rows).count("#")


def calls_in_a_dash(engine, monkeypatch, dart, module, name):
    """How often a kernel is called as a dart crosses the whole square along its diagonal."""
    calls, kernel = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(1) or kernel(*args))
    for _ in range(2):  # The first dash makes room for the parts.
        calls.clear()
        dart.position, dart.velocity = (8, 8), (60 * 850, 60 * 850)
        engine.step()
        assert dart.position == approx((858, 858))
    return len(calls)


@interpreted
@pytest.mark.parametrize(
    "settings",
    [
        {"blocked_by_solids": True},
        {"blocked_by_solids": True, "motion": "top_down"},
        {"blocked_by_solids": True, "solid": True},
        {"on_overlap_enter": pytest.fail},
    ],
)
@pytest.mark.parametrize("is_carried", [False, True])
def test_a_dash_among_tiles_tests_only_those_near_its_way(
    engine, monkeypatch, settings, is_carried
):
    rocks = add_rock(engine, 110)
    add = engine.add(bee.Entity(vx=60)).add_child if is_carried else engine.add
    dart = add(bee.Entity(8, 8, 4, 4, **settings))
    tiles_listed = calls_in_a_dash(engine, monkeypatch, dart, tile_grids, "add_pieces")
    assert 0 < tiles_listed < rocks / 4


@interpreted
def test_a_dash_among_entities_tests_only_those_near_its_way(engine, monkeypatch):
    for column in range(0, 110, 3):
        for row in range(0, 110, 3):
            if is_rock(column, row):
                engine.add(bee.Entity(8 * column, 8 * row, 8, 8))
    dart = engine.add(bee.Entity(8, 8, 4, 4, on_overlap_enter=pytest.fail))
    boxes_tested = calls_in_a_dash(engine, monkeypatch, dart, stage_boxes, "add_hit_box")
    assert 0 < boxes_tested < len(engine.entities) / 4


@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("ship_speed", [0, 600, -600])
def test_two_characters_that_dash_at_each_other_share_the_gap(engine, motion, ship_speed):
    ship = engine.add(bee.Entity(vx=ship_speed))
    both = {"solid": True, "blocked_by_solids": True, "motion": motion}
    fast = ship.add_child(bee.Entity(-8, 0, 8, 8, vx=60 * 900, **both))
    slow = ship.add_child(bee.Entity(1000, 0, 8, 8, vx=-60 * 600, **both))
    engine.step()
    assert (fast.x + 8, slow.x) == approx((600, 600), abs=0.01)


@pytest.mark.parametrize("lift_speed", [600, -600])
@pytest.mark.parametrize("side", [1, -1])
def test_a_dash_on_a_lift_stops_at_a_rider_far_along_it(engine, lift_speed, side):
    lift = engine.add(bee.Entity(-900, 8, 1800, 8, solid=True))
    both = {"solid": True, "blocked_by_solids": True, "gravity": 900}
    dart, crate = (engine.add(bee.Entity(x, 0, 8, 8, **both)) for x in (0, 500 * side))
    engine.step(2)
    lift.vx, dart.vx = lift_speed, 60 * 800 * side
    engine.step()
    assert crate.x == approx(500 * side + lift_speed / 60)
    assert 8 - 1e-6 <= (crate.x - dart.x) * side <= 18 + 1e-6 and dart.ground is lift


class Stairs(bee.Entity):
    """A thin floor at y = 500 in hundreds of pieces, and a wall at its end."""

    def solid_boxes(self, left, top, right, bottom):
        boxes = [(x, 500, x + 1, 502 + x % 2, False) for x in range(900)] + [(900, 0, 902, 502, 0)]
        return [box for box in boxes if box[2] >= left and box[0] <= right and box[3] >= top]


@pytest.mark.parametrize("motion", ["platform", "top_down"])
def test_a_dash_lands_slides_and_stops_among_boxes_that_python_supplies(engine, motion):
    stairs = engine.add(Stairs(0, 0, 902, 503, solid=True))
    dart = engine.add(bee.Entity(0, 0, 8, 8, blocked_by_solids=True, motion=motion))
    dart.velocity = (60 * 1200, 60 * 2000)
    engine.step()
    assert (dart.right, dart.bottom) == approx((900, 500))
    assert set(dart.contacts) == {(stairs, (0, -1)), (stairs, (-1, 0))}


def test_a_dive_through_a_one_way_platform_lands_on_the_next(engine):
    ledges = [engine.add(bee.Entity(0, y, 99, 2, solid=True, one_way=True)) for y in (32, 400)]
    diver = engine.add(bee.Entity(gravity=900, blocked_by_solids=True))
    engine.step(2)
    assert diver.drop_through()
    diver.vy = 60 * 900
    engine.step()
    assert diver.ground is ledges[1]


@interpreted
@pytest.mark.parametrize("carrier", ["platform", "written platform", "parent", "deck of tiles"])
def test_a_long_ride_tests_only_the_tiles_near_its_way(engine, monkeypatch, carrier):
    rocks = add_rock(engine, 210)
    if carrier == "deck of tiles":
        sheet = {"image": "walls.png", "tile_size": 8, "solid": "#"}
        raft = bee.TileMap.from_rows(["#" * 100] * 100, {"#": 0}, **sheet, x=6, y=12)
    else:
        raft = bee.Entity(6, 12, 8, 2, solid=True)
    engine.add(raft)
    rider = bee.Entity(8, 8, 4, 4, gravity=900, blocked_by_solids=True)
    raft.add_child(rider, keep_world=True) if carrier == "parent" else engine.add(rider)
    calls, kernel = [], tile_grids.add_pieces
    monkeypatch.setattr(tile_grids, "add_pieces", lambda *args: calls.append(1) or kernel(*args))
    engine.step(2)
    for distance in (1600, -1600):  # The first ride makes room for the parts.
        calls.clear()
        if carrier == "written platform":
            raft.position += (distance, distance)
        else:
            raft.velocity = (60 * distance, 60 * distance)
        engine.step()
        assert rider.world_position == approx((raft.x + 2, raft.y - 4)) and rider.is_grounded
    assert 0 < len(calls) < rocks / 4


@pytest.mark.parametrize("is_child", [False, True])
def test_a_long_ride_stops_at_a_thin_wall_and_is_crushed_at_a_ceiling(engine, is_child):
    engine.add(bee.Entity(700, -900, 2, 999, solid=True))
    engine.add(bee.Entity(0, -502, 999, 2, solid=True))
    deck = engine.add(bee.Entity(-2000, 100, 4000, 10, solid=True))
    crushers = []
    rider = bee.Entity(0, 84, 16, 16, gravity=900, blocked_by_solids=True, on_crush=crushers.append)
    deck.add_child(rider, keep_world=True) if is_child else engine.add(rider)
    engine.step(2)
    deck.vx = 60 * 1000
    engine.step()
    assert rider.world_position == approx((684, 84)) and rider.on_wall and rider.ground is deck
    deck.velocity = (0, -60 * 1000)
    engine.step()
    assert rider.world_position == approx((684, -500)) and crushers == [deck]


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("is_child", [False, True])
@pytest.mark.parametrize("side", [-1, 1])
def test_riders_meet_each_other_on_a_long_ride_as_at_rest(engine, side, is_child, is_round):
    deck = engine.add(bee.Entity(-200, 100, 400, 10, solid=True))
    both = {"gravity": 900, "solid": True, "blocked_by_solids": True}
    walker, crate = bee.Entity(0, 84, 16, 16, **both), bee.Entity(20 * side, 84, 16, 16, **both)
    if is_round:
        crate.add_polygon_collider([(0, 0), (16, 0), (16, 16), (8, 16), (0, 12)])
    for each in (walker, crate):
        deck.add_child(each, keep_world=True) if is_child else engine.add(each)
    engine.step(2)
    deck.vx, walker.vx = 60 * 1000, 60 * 9 * side
    engine.step()
    assert (walker.world_x, crate.world_x) == approx((1000 + 4 * side, 1000 + 20 * side))
