"""Solid tiles as rigid bodies, and the merging of their boxes."""

import random
import sys

import pytest

import bee_web as bee
from bee_web.tilemap.merging import MergedTiles
from bee_web.tilemap.shapes import merge
from tests.tilemap.maps import layer, properties, tmx
from tests.tilemap.solid_tiles import (
    LEDGE,
    PLAIN,
    RAMP,
    SOLID,
    TILES,
    load,
)


def test_merging_covers_the_same_cells_once_each():
    rng = random.Random(1)
    cells = {(x, y) for x in range(20) for y in range(20) if rng.random() < 0.8}
    merged = merge((x, y, x + 1, y + 1) for x, y in cells)
    covered = [(x, y) for a, b, c, d in merged for x in range(a, c) for y in range(b, d)]
    assert sorted(covered) == sorted(cells) and len(merged) < len(cells) / 3


@pytest.mark.cpython_only
def test_rigid_bodies_meet_merged_shapes_that_follow_edits(start):
    from bee_web.physics import CircleBody, CompoundBody

    game, ground = load(start, [[0] * 39 + [RAMP]] + [[PLAIN] * 40] * 20, physics=True)
    body = ground.get_component(CompoundBody)
    assert list(body.rectangles) == [(0, 16, 640, 320)] and len(body.polygons) == 1
    game.physics.gravity = (0, 900)
    ball = game.add(bee.Entity(36, -20, 8, 8))
    ball.add_component(CircleBody())
    game.step(60)
    assert ball.center.y == pytest.approx(12, abs=0.5)
    ground.set_tile(2, 1, None)
    game.step(60)
    assert ball.center.y == pytest.approx(28, abs=0.5)


@pytest.mark.cpython_only
def test_edits_leave_the_body_that_a_fresh_map_would_get(start):
    from bee_web.physics import CompoundBody

    def pieces(ground):
        body = ground.get_component(CompoundBody)
        return sorted(map(tuple, body.rectangles)), sorted(map(tuple, body.polygons))

    rng, rows = random.Random(1), [[PLAIN] * 20 for _ in range(20)]
    game, ground = load(start, rows, physics=True)
    for _ in range(150):
        for _ in range(rng.choice([1, 4])):
            column, row, gid = rng.randrange(20), rng.randrange(20), rng.choice([0, 0, PLAIN, RAMP])
            rows[row][column] = gid
            ground.set_tile(column, row, gid)
        game.step()
    plain = sum(row.count(PLAIN) for row in rows)
    assert sum(width * height for _, _, width, height in pieces(ground)[0]) == 256 * plain
    assert pieces(ground) == pieces(load(start, rows, physics=True)[1])


@pytest.mark.cpython_only
@pytest.mark.parametrize("marked", ["tile", "layer", "in code", "object"])
def test_rigid_bodies_jump_through_what_is_one_way_and_land_on_it(start, marked):
    from bee_web.physics import CircleBody

    one_way = properties(one_way=True)
    body = {
        "tile": layer([[LEDGE, PLAIN]], SOLID),
        "layer": layer([[PLAIN, PLAIN]], one_way),
        "in code": layer([[PLAIN, PLAIN]], SOLID),
        "object": f'<objectgroup><object width="16" height="16">{one_way}</object></objectgroup>',
    }[marked]
    game = start(tmx(body, TILES, height=1))
    level = game.add(bee.TileMap("level.tmx", physics=True))
    game.step()
    if marked == "in code":
        level.layer("Ground").one_way = True
    game.physics.gravity = (0, 900)
    ball = game.add(bee.Entity(4, 30, 8, 8))
    ball.add_component(CircleBody(velocity=(0, -300)))
    game.step(60)
    assert ball.bottom == pytest.approx(0, abs=0.5)


@pytest.mark.cpython_only
def test_rigid_queries_see_an_edit_at_once_and_an_edited_layer_can_be_destroyed(start):
    game, ground = load(start, [[0, PLAIN]], physics=True)
    ground.set_tile(0, 0, PLAIN)
    assert game.physics.at((8, 8)) == [ground]
    ground.solid = False
    assert game.physics.at((8, 8)) == []
    ground.solid = True
    ground.destroy()
    game.step()
    assert not game.physics.bodies


@pytest.mark.cpython_only
def test_a_shape_that_no_body_can_take_names_its_map(start):
    bow = '<objectgroup><object><polygon points="0,0 12,4 12,0 0,16"/></object></objectgroup>'
    game = start(tmx(layer([[0, 0]]), f'<tile id="0">{bow}</tile>', height=1))
    game.add(bee.TileMap("level.tmx", physics=True)).layer("Ground").set_tile(0, 0, 1)
    with pytest.raises(bee.AssetError, match=r"level\.tmx: layer 'Ground': The polygon crosses"):
        game.step()


def test_boxes_that_come_and_go_merge_as_fresh_ones_do():
    def boxes_in(across):
        lefts = [8 * across + rng.randrange(8) for _ in range(rng.randrange(6))]
        return [
            (left, row, left + rng.choice([1, 2, 20]), row + rng.choice([1, 2])) for left in lefts
        ]

    rng, merged, strips, rectangles = random.Random(2), MergedTiles(), {}, set()
    for _ in range(400):
        edits = {}
        for _ in range(rng.choice([1, 3])):
            across, row = rng.randrange(5), rng.randrange(4)
            edits[across, row] = boxes_in(across)
        strips |= edits
        changes = merged.replace((strip, boxes, []) for strip, boxes in edits.items())
        assert rectangles.issuperset(changes.removed) and rectangles.isdisjoint(changes.rectangles)
        rectangles = rectangles - set(changes.removed) | set(changes.rectangles)
        fresh = merge(box for boxes in strips.values() for box in boxes)
        assert rectangles == {(x, y, right - x, bottom - y) for x, y, right, bottom in fresh}


@pytest.mark.cpython_only
def test_the_cost_of_an_edit_to_rigid_tiles_does_not_grow_with_the_map(start):
    def calls_for_an_edit(columns):
        game, ground = load(start, [[PLAIN] * columns, [PLAIN, 0] * (columns // 2)], physics=True)
        game.step()
        ground.set_tile(40, 0, None)
        ground.set_tile(41, 1, PLAIN)
        calls = []
        sys.setprofile(lambda *event: calls.append(None))
        try:
            assert not game.physics.at(ground.cell_center(40, 0))
        finally:
            sys.setprofile(None)
        return len(calls)

    assert calls_for_an_edit(2000) < 1.2 * calls_for_an_edit(100)
