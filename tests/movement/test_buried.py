"""What is put deep inside solids comes out by the shortest straight way."""

import pytest

import bee_web as bee

CELL, SIDE = 16, 60
CAVES = {"up": (30, 8), "down": (30, 53), "left": (9, 30), "right": (51, 30)}


class Rock(bee.Entity):
    def solid_boxes(self, left, top, right, bottom):
        columns = range(max(int(left // CELL), 0), min(int(right // CELL) + 1, SIDE))
        rows = range(max(int(top // CELL), 0), min(int(bottom // CELL) + 1, SIDE))
        cells = [(c, r) for c in columns for r in rows if (c, r) != self.cave]
        return [(CELL * c, CELL * r, CELL * (c + 1), CELL * (r + 1), False) for c, r in cells]


def add_rock(engine, kind, cave):
    """A square of rock with one empty cell."""
    side, (x, y) = CELL * SIDE, (CELL * cave[0], CELL * cave[1])
    if kind == "tiles":
        rows = ["".join("#."[(c, r) == cave] for c in range(SIDE)) for r in range(SIDE)]
        sheet = {"image": "walls.png", "tile_size": CELL, "solid": "#"}
        engine.add(bee.TileMap.from_rows(rows, {"#": 0, ".": None}, **sheet))
    elif kind == "supplied":
        rock = Rock(0, 0, side, side, solid=True)
        rock.cave = cave
        engine.add(rock)
    else:
        for top in range(0, side, CELL):
            for left, right in [(0, x), (x + CELL, side)] if top == y else [(0, side)]:
                engine.add(bee.Entity(left, top, right - left, CELL, solid=True))


@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("way", CAVES)
@pytest.mark.parametrize("kind", ["tiles", "supplied", "slabs"])
def test_it_comes_out_in_the_nearest_cave(engine, kind, way, motion):
    add_rock(engine, kind, CAVES[way])
    miner = engine.add(bee.Entity(480, 480, 16, 16, blocked_by_solids=True, motion=motion))
    miner.gravity = 900
    engine.step()
    assert miner.position == (CELL * CAVES[way][0], CELL * CAVES[way][1])
    assert miner.is_grounded == (motion == "platform")


@pytest.mark.parametrize("kind", ["tiles", "slabs"])
def test_what_rock_appears_around_comes_out_and_walks_on(engine, kind):
    miner = engine.add(bee.Entity(400, 300, 16, 16, vx=60, gravity=900, blocked_by_solids=True))
    engine.step(2)
    add_rock(engine, kind, (0, 59))
    engine.step(3)
    assert miner.position == (405, -16) and miner.is_grounded


def test_it_comes_out_from_any_depth_of_tiles(engine):
    sheet = {"image": "walls.png", "tile_size": 1, "solid": "#"}
    engine.add(bee.TileMap.from_rows(["#"] * 2400, {"#": 0}, **sheet))
    for x in (-5000, 1):
        engine.add(bee.Entity(x, 0, 5000, 2400, solid=True))
    miner = engine.add(bee.Entity(0, 1100, 1, 1, blocked_by_solids=True))
    engine.step()
    assert miner.position == (0, -1)


class EndlessRock(bee.Entity):
    """All is rock but one room."""

    calls = 0

    def solid_boxes(self, left, top, right, bottom):
        self.calls += 1
        assert self.calls < 5000
        columns = range(int(left // CELL), int(right // CELL) + 1)
        rows = range(int(top // CELL), int(bottom // CELL) + 1)
        cells = [(c, r) for c in columns for r in rows if not (0 <= c < 20 and 0 <= r < 20)]
        return [(CELL * c, CELL * r, CELL * (c + 1), CELL * (r + 1), False) for c, r in cells]


def test_a_search_in_endless_rock_ends_and_is_made_again_only_after_a_teleport(engine):
    rock = engine.add(EndlessRock(-1e9, -1e9, 2e9, 2e9, solid=True))
    miner = engine.add(bee.Entity(-480, -480, 16, 16, gravity=900, blocked_by_solids=True))
    with pytest.warns(bee.FallbackWarning, match=r"<Entity at \(-480, .* is buried"):
        engine.step()
    rock.calls = 0
    engine.step(10)
    assert miner.position == (-480, -480) and rock.calls < 50
    miner.position = (-480, 304)
    engine.step()
    assert miner.position == (0, 304) and miner.is_grounded
