import heapq
import math
import random
from itertools import pairwise

import pytest

import bee_web as bee
from bee_web.tilemap.navigation import navigator
from tests.tilemap.maps import layer, tmx

SHEET = {"image": "land.png", "tile_size": 16}
LEGEND = {"#": 0, ".": None, "~": 1, "=": 2}
SHAPES = {
    "orthogonal": {},
    "isometric": {"orientation": "isometric"},
    "staggered": {"orientation": "staggered", "staggerindex": "even"},
    "hexagon rows": {"orientation": "hexagonal", "hexsidelength": 8},
    "hexagon columns": {"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x"},
}


@pytest.fixture
def game(start):
    return start(tmx(layer([[1, 1], [1, 1]])))


def walls(game, *rows, **settings):
    level = bee.TileMap.from_rows(rows, LEGEND, solid="#", **SHEET, **settings)
    return game.add(level).layer("tiles")


def scattered(start, shape, seed, side=9):
    rng = random.Random(seed)
    rows = [[int(rng.random() < 0.25) for _ in range(side)] for _ in range(side)]
    game = start(tmx(layer(rows), width=side, height=side, **SHAPES[shape]))
    tiles = game.add(bee.TileMap("level.tmx")).layer("Ground")
    tiles.solid = True
    return game, tiles, [(c, r) for c in range(side) for r in range(side) if not rows[r][c]]


def steps_between(tiles, floor, diagonal):
    """Each cell's neighbours and the lengths to them, from the corners that they share."""
    grid = tiles._level.grid
    every = [
        (c, r) for c in range(-2, tiles.map.columns + 2) for r in range(-2, tiles.map.rows + 2)
    ]
    corners = {c: {bee.Vec2(*grid.corner(*c)) + p for p in grid.outline()} for c in every}
    steps = {cell: {} for cell in floor}
    for cell in floor:
        for other in floor:
            shared = corners[cell] & corners[other]
            if len(shared) == 2:
                steps[cell][other] = 1
            elif (
                len(shared) == 1
                and diagonal
                and all(c in steps for c in every if shared <= corners[c])
            ):
                steps[cell][other] = math.sqrt(2)
    return steps


def dijkstra(steps, goal, cost):
    best, frontier = {}, [(0, goal)]
    while frontier:
        distance, cell = heapq.heappop(frontier)
        if cell not in best:
            best[cell] = distance
            for other, length in steps[cell].items():
                heapq.heappush(frontier, (distance + length * cost(*cell), other))
    return best


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("cost", [None, lambda column, row: 0.2 + (column * 7 + row * 3) % 5])
def test_paths_and_fields_are_the_cheapest(start, shape, diagonal, cost):
    _, tiles, floor = scattered(start, shape, 3)
    steps, goal, price = steps_between(tiles, floor, diagonal), floor[30], cost or (lambda *_: 1)
    best, field = dijkstra(steps, goal, price), tiles.flow_to(goal, diagonal, cost)
    assert len(best) > 20
    for cell in floor:
        path = tiles.find_path(cell, goal, diagonal, cost)
        if cell not in best:
            assert path is field.distance(cell) is field.next_cell(cell) is None
            continue
        assert (path[0], path[-1]) == (cell, goal)
        assert sum(steps[a][b] * price(*b) for a, b in pairwise(path)) == pytest.approx(best[cell])
        assert field.distance(cell) == pytest.approx(best[cell])


def test_costs_by_tile(game):
    tiles = walls(game, "===", ".~.", "...")
    assert tiles.find_path((0, 1), (2, 1)) == [(0, 1), (1, 1), (2, 1)]
    assert (1, 0) in tiles.find_path((0, 1), (2, 1), cost={2: 0.1})
    assert (1, 2) in tiles.find_path((0, 1), (2, 1), cost={1: 9, 2: None})
    assert tiles.find_path((0, 1), (2, 1), cost=lambda c, r: None if c == 1 else 1) is None
    with pytest.raises(ValueError, match="cannot be negative"):
        tiles.find_path((0, 1), (2, 1), cost=lambda c, r: -1)
    with pytest.raises(TypeError, match="cell_at"):
        tiles.find_path((0.5, 1), (2, 1))


def test_the_ends(game):
    tiles = walls(game, ".#")
    assert tiles.find_path((0, 0), (0, 0)) == [(0, 0)]
    for bad in [(1, 0), (-1, 0), (0, 10**12)]:
        assert tiles.find_path((0, 0), bad) is tiles.find_path(bad, (0, 0)) is None
        assert tiles.flow_to(bad).distance((0, 0)) is tiles.flow_to((0, 0)).distance(bad) is None


def test_everything_follows_edits(game):
    tiles = walls(game, "..#..")
    field = tiles.flow_to((4, 0))

    def is_open():
        answers = {
            tiles.find_path((0, 0), (4, 0)) is not None,
            field.next_cell((0, 0)) == (1, 0),
            (4, 0) in tiles.visible_from((0, 0), 9),
            not tiles.blocks(2, 0),
        }
        assert len(answers) == 1
        return answers.pop()

    assert not is_open()
    tiles.set_tile(2, 0, 5)
    assert is_open()
    tiles.solid = True
    assert not is_open()
    tiles.one_way = True
    assert is_open()


def test_a_detour_far_outside_the_first_region(game, monkeypatch):
    monkeypatch.setattr(navigator, "_SMALL_REGION", 0)
    tiles = game.add(bee.TileMap.blank(5, 400, solid=True, **SHEET)).layer("tiles")
    tiles.fill(0, (2, 0, 1, 300))
    chaser = game.add(bee.Entity(20, 4, 8, 8))
    tiles.flow_to((3, 0)).steer(chaser, 10)
    assert chaser.velocity == (0, 10)
    assert len(tiles.find_path((1, 0), (3, 0))) == 603


@pytest.mark.parametrize("shape", SHAPES)
def test_sight_is_mutual(start, shape):
    _, tiles, floor = scattered(start, shape, 5)
    views = {cell: tiles.visible_from(cell, 6) for cell in floor}
    steps = steps_between(tiles, floor, diagonal=False)
    for cell, view in views.items():
        assert {cell, *steps[cell]} <= view
        assert all(cell in views[other] for other in view if other in views)


def test_sight_is_round_and_ends_at_walls(game):
    room = walls(game, *["." * 11] * 11)
    disc = {(c, r) for c in range(11) for r in range(11) if math.dist((c, r), (5, 5)) <= 4}
    assert room.visible_from((5, 5), 4) == disc
    assert len(room.visible_from((0, 0), math.inf)) == 121
    room.fill(0, (7, 0, 1, 11))
    assert room.visible_from((5, 5), 4) == {cell for cell in disc if cell[0] <= 7}
    odd = walls(game, ".#.~.", tile_properties={0: {"opaque": False}, 1: {"opaque": True}})
    assert odd.visible_from((0, 0), 9) == {(0, 0), (1, 0), (2, 0), (3, 0)}


@pytest.mark.parametrize("shape", SHAPES)
def test_chasers_arrive_on_a_turned_and_scaled_map(start, shape):
    game, tiles, floor = scattered(start, shape, 3)
    tiles.map.rotation, tiles.map.scale, tiles.map.x = 30, 2, 50
    field, parent = tiles.flow_to(floor[30]), game.add(bee.Entity(rotation=90, scale=3))
    chasers = [parent.add_child(bee.Entity(0, 0, 2, 2, anchor=(0.5, 0.5))) for _ in floor]
    for chaser, cell in zip(chasers, floor, strict=True):
        chaser.world_position = tiles.cell_center(*cell)
    parent.update = lambda dt: field.steer(chasers, 400)
    game.step(120)
    for chaser, cell in zip(chasers, floor, strict=True):
        end = cell if field.distance(cell) is None else floor[30]
        assert chaser.world_position == pytest.approx(tiles.cell_center(*end), abs=0.01)


def test_a_field_follows_an_entity_and_leads_out_of_walls(game):
    tiles = walls(game, "...#")
    hero, bat = game.add(bee.Entity(4, 4, 8, 8)), game.add(bee.Entity(52, 4, 8, 8))
    field = tiles.flow_to(hero)
    field.steer(bat, 10)
    assert (bat.velocity, field.direction_at(24, 8)) == ((-10, 0), (-1, 0))
    hero.x = 36
    assert field.direction_at(24, 8) == (1, 0)
    hero.destroy()
    field.steer([bat], 10)
    assert bat.velocity == (0, 0)


def test_a_fields_path_is_the_one_that_its_chasers_walk(game):
    tiles = walls(game, ".....", ".#...", "...#.", "..#..")
    field = tiles.flow_to((4, 3))
    chaser, walked = game.add(bee.Circle(8, 8, 2)), []
    for _ in range(180):
        walked.append(tiles.cell_at(*chaser.position))
        field.steer(chaser, 60)
        game.step()
    assert field.path_from((0, 0)) == list(dict.fromkeys(walked))
    assert (len(set(walked)), field.path_from((4, 3))) == (8, [(4, 3)])
    tiles.set_tile(4, 2, 0)
    assert [field.path_from(cell) for cell in ((0, 0), (1, 1), (9, 9))] == [None] * 3


def test_each_chaser_can_have_a_speed_of_its_own(game):
    field = walls(game, ".....").flow_to((4, 0))
    chasers = [game.add(bee.Circle(8, 8, radius)) for radius in range(1, 21)]
    field.steer(chasers, lambda chaser: 10 * chaser.radius)
    assert [each.vx for each in chasers] == pytest.approx(range(10, 210, 10))
    with pytest.raises(ValueError, match="speed"):
        field.steer(chasers, lambda chaser: -1)


def test_a_cost_of_false_is_refused(game):
    tiles = walls(game, "...")
    with pytest.raises(TypeError, match="None to block"):
        tiles.find_path((0, 0), (2, 0), cost=lambda column, row: column != 1)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_swarms_members_are_steered_as_entities_are(start, shape):
    game, tiles, floor = scattered(start, shape, 3)
    field = tiles.flow_to(floor[30], diagonal=True)
    swarm = game.add(bee.Swarm("land.png", position=(7, 9), rotation=30, scale=2, anchor=(0, 1)))
    twins = []
    for cell in floor:
        x, y = swarm.to_local(*tiles.cell_center(*cell) + bee.Vec2(1, 2))
        swarm.spawn(x=x - 8, y=y + 8, scale=0.25)
        twins.append(swarm.add_child(bee.Entity(x, y, 2, 2, anchor=(0.5, 0.5))))
    lost = swarm.spawn(vx=5)
    swarm.x[lost] = math.nan
    field.steer([swarm, *twins], 60)
    assert list(swarm.vx) == pytest.approx([*(each.vx for each in twins), 0])
    assert list(swarm.vy) == pytest.approx([*(each.vy for each in twins), 0])
    assert any(swarm.vx) and swarm.velocity == (0, 0)
