import random

import pytest

import bee_web as bee
from bee_web.tilemap.cells import FLIP_X, FLIP_Y
from tests.tilemap.maps import layer, properties, tmx
from tests.tilemap.solid_tiles import (
    EVERYWHERE,
    LEDGE,
    OPEN,
    PLAIN,
    POST,
    RAMP,
    SOLID,
    TILES,
    count_calls,
    load,
)


def mover(game, x, y, **settings):
    return game.add(bee.Entity(x, y, 8, 8, gravity=900, blocked_by_solids=True, **settings))


def test_a_runner_crosses_the_floor_stops_at_the_wall_and_falls_when_it_is_dug_out(start):
    game, ground = load(start, [[0] * 9 + [PLAIN], [PLAIN] * 10], x=50, y=100)
    runner = mover(game, 50, 60, vx=120)
    game.step(120)
    assert (runner.right, runner.bottom) == pytest.approx((194, 116))
    assert runner.ground is ground and runner.on_wall
    ground.set_tile(8, 1, None)
    game.step(20)
    assert runner.top > 116


def test_one_way_tiles_only_land(start):
    game, _ = load(start, [[LEDGE]], inner="")
    jumper = mover(game, 4, 30, vy=-300)
    game.step(60)
    assert jumper.bottom == pytest.approx(0) and jumper.is_grounded


@pytest.mark.parametrize(
    ("inner", "lefts"), [(SOLID, [0, 32]), ("", [32]), (properties(solid=False), None)]
)
def test_which_tiles_block(start, inner, lefts):
    _, ground = load(start, [[PLAIN, OPEN, POST]], inner)
    assert ground.solid is bool(lefts)
    assert not lefts or [box[0] for box in ground.solid_boxes(*EVERYWHERE)] == lefts


def test_solidity_can_come_later(start):
    game, ground = load(start, [[PLAIN, 0]], inner="")
    assert not ground.solid
    ground.set_tile(1, 0, POST)
    on_post, on_plain = mover(game, 17, -20), mover(game, 0, -20)
    game.step(30)
    assert on_post.bottom == pytest.approx(10) and on_plain.top > 16
    ground.solid = True
    assert len(ground.solid_boxes(*EVERYWHERE)) == 2


def test_shapes_flip_and_scale_with_their_tiles(start):
    _, ground = load(start, [[POST | FLIP_X | FLIP_Y]], scale=2)
    assert ground.solid_boxes(*EVERYWHERE) == [(24, 0, 32, 12, False)]


def test_a_slope_is_followed_in_thin_boxes(start):
    _, ground = load(start, [[RAMP]])
    boxes = ground.solid_boxes(*EVERYWHERE)
    assert sum((r - x) * (b - y) for x, y, r, b, _ in boxes) == pytest.approx(128)
    assert all(abs(left + top - 16) <= 1 for left, top, *_ in boxes)


def test_queries_see_tiles_and_not_the_whole_map(start):
    game, ground = load(start, [[0, 0, PLAIN]])
    assert game.overlapping(bee.Rect(2, 2, 4, 4)) == []
    assert game.overlapping(bee.Rect(30, 2, 4, 4)) == [ground]


def test_queries_and_hooks_lose_a_layer_while_it_is_not_solid(start):
    game, ground = load(start, [[PLAIN]])
    probe, heard = game.add(bee.Entity(2, 2, 4, 4)), []
    probe.on_overlap_enter = probe.on_overlap_exit = heard.append
    for changes, solid in enumerate([True, False, True], 1):
        ground.solid = solid
        game.step()
        assert game.overlapping(probe) == [ground] * solid and heard == [ground] * changes
        assert len(game.raycast((12, -20), (12, 20))) == solid


def test_a_layer_that_is_named_by_hand_carries_its_rider(start):
    game, ground = load(start, [[0] * 8, [PLAIN] * 8], inner="")
    rider = game.add(bee.Entity(50, 8, 8, 8, gravity=900))
    rider.late_update = lambda dt: rider.resolve_platform_collision(ground)
    game.step(3)
    ground.map.vx = 60
    game.step(30)
    assert rider.x == pytest.approx(80)


def test_solid_objects_block_with_their_own_shape(start):
    cup = '<object x="0" y="50"><polyline points="0,0 0,30 40,30 40,0"/></object>'
    turned = '<object x="120" y="50" width="20" height="20" rotation="90"/>'
    post = f'<object gid="{POST}" x="200" y="80" width="32" height="32"/>'
    game = start(tmx(f"<objectgroup>{SOLID}{cup}{turned}{post}</objectgroup>", TILES))
    game.add(bee.TileMap("level.tmx"))
    movers = [mover(game, x, 0) for x in (16, 104, 200)]
    game.step(60)
    assert [each.bottom for each in movers] == pytest.approx([80, 50, 68])


def test_a_long_object_gives_the_solver_only_its_parts_nearby(start):
    points = " ".join(f"{40 * at},{20 * (at % 2)}" for at in range(200))
    line = f'<object id="1"><polyline points="{points}"/></object>'
    game = start(tmx(f"<objectgroup>{SOLID}{line}</objectgroup>"))
    (hills,) = game.add(bee.TileMap("level.tmx")).entity(1).children
    assert 0 < len(hills.solid_boxes(400, 0, 420, 30)) < 20 < len(hills.solid_boxes(*EVERYWHERE))


def test_an_edit_among_other_tiles_does_not_measure_the_layer_again(start, monkeypatch):
    _, ground = load(start, [[PLAIN, 0]])
    ground.solid_boxes(*EVERYWHERE)
    monkeypatch.setattr(type(ground._cells), "bounds", None)
    ground.set_tile(1, 0, PLAIN)
    assert len(ground.solid_boxes(*EVERYWHERE)) == 2


@pytest.mark.parametrize(
    ("settings", "box"),
    [
        ("", (0, 0, 32, 16)),
        ('tilerendersize="grid"', (0, 0, 16, 16)),
        ('tilerendersize="grid" fillmode="preserve-aspect-fit"', (0, 4, 16, 12)),
    ],
)
def test_a_wide_tile_follows_its_tilesets_render_size_and_fill_mode(start, settings, box):
    tileset = (
        f'<tileset firstgid="1" tilewidth="32" tileheight="16" {settings}>'
        '<image source="land.png"/>{}</tileset>'
    )
    whole = '<tile id="0"><objectgroup><object width="32" height="16"/></objectgroup></tile>'
    game = start(tmx(layer([[1, 0]]), whole, tileset, height=1))
    ground = game.add(bee.TileMap("level.tmx")).layer("Ground")
    assert ground.solid_boxes(*EVERYWHERE) == [(*box, False)]


def test_a_tile_dug_out_or_laid_is_felt_at_once_by_what_stands_or_walks(start):
    game, ground = load(start, [[0] * 10, [PLAIN] * 10])
    stander, walker = mover(game, 4, 8), mover(game, 100, 8, vx=30)
    game.step(5)
    ground.set_tile(0, 1, None)
    ground.set_tile(7, 0, PLAIN)
    game.step()
    assert not stander.is_grounded
    game.step(10)
    assert walker.right == pytest.approx(112) and walker.on_wall


def test_a_layer_that_stops_being_one_way_blocks_at_once(start):
    game, ground = load(start, [[PLAIN]])
    ground.one_way = True
    jumper = game.add(bee.Entity(4, 20, 8, 8, vy=-6, blocked_by_solids=True))
    game.step(5)
    ground.one_way = False
    game.step(60)
    assert jumper.top == pytest.approx(16)


def hill(start):
    """A floor at y = 48, up two ramps, over a plateau, and down two."""
    up, down = RAMP, RAMP | FLIP_X
    rows = [
        [0] * 10,
        [0, 0, 0, up, PLAIN, down, 0, 0, 0, 0],
        [0, 0, up, PLAIN, PLAIN, PLAIN, down, 0, 0, 0],
    ]
    return load(start, [*rows, [PLAIN] * 10])


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("speed", [60, 120, 720])
def test_a_walker_follows_slope_tiles_exactly(start, speed, rate):
    game, _ = hill(start)
    walker = mover(game, 8, 40)
    game.step()
    walker.vx = speed
    for frame in range(1, 120 * rate // speed + 1):
        game.step(dt=1 / rate)
        height = min(max(min(walker.right - 32, 112 - walker.left), 0), 32)
        assert (walker.x, walker.bottom) == pytest.approx((8 + speed * frame / rate, 48 - height))
        assert walker.is_grounded and not walker.on_wall


def test_rays_and_points_meet_a_tiles_own_shape(start):
    game, ground = hill(start)
    (hit,) = game.raycast((40, -900), (40, 900))
    assert hit.entity is ground
    assert (*hit.point, *hit.normal) == pytest.approx((40, 40, -(0.5**0.5), -(0.5**0.5)))
    assert game.raycast((-1e6, 32), (1e6, 32))[0].point == pytest.approx((48, 32))
    assert game.raycast((0, 15), (160, 15)) == []
    assert [game.overlapping((40, y)) for y in (39, 41)] == [[], [ground]]


def test_a_drop_passes_one_row_of_a_layer(start):
    game, _ = load(start, [[LEDGE, LEDGE], [LEDGE, LEDGE]])
    hero = mover(game, 12, -8)
    game.step()
    assert hero.drop_through()
    game.step(30)
    assert hero.bottom == 16 and hero.is_grounded


@pytest.mark.parametrize(
    "grid",
    [
        {"orientation": "isometric", "tilewidth": 32},
        {"orientation": "staggered", "tilewidth": 32, "staggeraxis": "y", "staggerindex": "even"},
        {"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x", "staggerindex": "odd"},
        {
            "orientation": "hexagonal",
            "hexsidelength": 8,
            "staggeraxis": "x",
            "staggerindex": "even",
        },
    ],
)
def test_a_cell_blocks_with_its_own_outline_in_any_grid(start, grid):
    rng = random.Random(1)
    rows = [[rng.choice([0, PLAIN]) for _ in range(20)] for _ in range(20)]
    game = start(tmx(layer(rows, SOLID), TILES, width=20, height=20, **grid))
    ground = game.add(bee.TileMap("level.tmx", rotation=20)).layer("Ground")
    for _ in range(150):
        cell = rng.randrange(20), rng.randrange(20)
        point = ground.cell_center(*cell) + bee.Vec2(rng.uniform(-12, 12), rng.uniform(-12, 12))
        assert bool(game.overlapping(point)) == (ground.tile_at(*point) is not None)


@pytest.mark.cpython_only
def test_a_far_fast_solid_does_not_slow_the_walkers(start, no_collections):
    game, _ = load(start, [[0] * 99, [PLAIN] * 99])
    for at in range(20):
        mover(game, 50 * at, 8, vx=120)
    game.step(5)
    usual = count_calls(lambda: game.step(5))
    mover(game, -500, 5000, solid=True, vy=18000)
    assert count_calls(lambda: game.step(5)) < 1.3 * usual


@pytest.mark.cpython_only
def test_queries_and_rays_stop_at_the_first_tile_and_filter_before_that(start):
    game, ground = load(start, [[PLAIN, RAMP] * 50] * 100)
    hero = game.add(bee.Entity(5, 5, tags="hero"))
    assert game.overlapping((0, 0, 1600, 1600)) == [ground, hero]
    assert count_calls(lambda: game.overlapping((0, 0, 1600, 1600), tag="hero")) < 60
    assert count_calls(lambda: game.overlapping((0, 0, 1600, 1600))) < 1500
    assert count_calls(lambda: game.raycast((-9, -9), (1600, 1500))) < 3000
    assert count_calls(lambda: game.nearby((-50, -50), 3000)) < 1500
    assert game.nearby((-100, 8), 101) == [ground] and game.nearby((-100, 8), 100) == []


def test_the_kernels_copy_of_a_layer_is_freed_with_it(start):
    from bee_web.collision.tile_grids import tile_table

    game, ground = load(start, [[PLAIN] * 40] * 40)
    capacity = tile_table.blocks.capacity
    for _ in range(capacity + 20):
        ground.solid = True
    assert tile_table.blocks.capacity <= 3 * capacity and game.overlapping((630, 630)) == [ground]


@pytest.mark.parametrize(
    ("shape", "top"),
    [
        ('x="0" y="40"><polygon points="0,40 40,0 40,40"/>', 70),
        ('x="0" y="40"><polyline points="0,0 40,0"/>', 40),
        ('x="20" y="40" width="40" height="40" rotation="45">', 50),
        ('x="0" y="40" width="40" height="40">', 40),
    ],
)
def test_a_query_by_tag_meets_a_solid_objects_outline(start, shape, top):
    game = start(
        tmx(f'<objectgroup>{SOLID}<object id="1" type="Hill" {shape}</object></objectgroup>')
    )
    hill = game.add(bee.TileMap("level.tmx")).entity(1)
    (hit,) = game.raycast((10, 0), (10, 200), tag="Hill")
    assert hit.entity is hill and hit.distance == pytest.approx(top)
    assert game.raycast((10, 0), (10, 200))[0].distance == pytest.approx(top)
    assert game.overlapping((10, top - 1), tag="Hill") == []
    assert game.overlapping((10, top + 0.5), tag="Hill") == [hill]


@pytest.mark.parametrize("physics", [False, pytest.param(True, marks=pytest.mark.cpython_only)])
@pytest.mark.parametrize("place", ['y="20"', f'y="36" gid="{PLAIN}"'])
def test_an_objects_entity_opens_and_closes_it(start, place, physics):
    door = f'<object id="1" {place} width="16" height="16"/>'
    game = start(tmx(f"<objectgroup>{SOLID}{door}</objectgroup>", TILES))
    door = game.add(bee.TileMap("level.tmx", physics=physics)).entity(1)

    def stops(y, vy):
        probe = game.add(bee.Entity(4, y, 8, 8, vy=vy, blocked_by_solids=not physics))
        if physics:
            from bee_web.physics import CircleBody

            probe.add_component(CircleBody(velocity=(0, vy)))
        game.step(30)
        stopped = abs(probe.y - y) < 30
        probe.destroy()
        return stopped

    assert (door.solid, door.one_way, stops(0, 120)) == (True, False, True)
    door.solid = False
    assert (door.solid, stops(0, 120)) == (False, False)
    door.solid = True
    assert stops(0, 120) and stops(50, -120)
    door.one_way = True
    assert stops(0, 120) and not stops(50, -120)
