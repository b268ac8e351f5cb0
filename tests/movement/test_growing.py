"""A shape that grows or turns into the walls is put out on its own side of them."""

from itertools import product

import pytest
from pytest import approx

import bee_web as bee

SIDE = 64


def add_room(engine, walls):
    """Walls of 8 px cells around the square from (0, 0) to (SIDE, SIDE)."""
    rows = ["#" * 10, *["#........#"] * 8, "#" * 10]
    if walls == "tiles":
        legend, sheet = {"#": 0, ".": None}, {"image": "walls.png", "tile_size": 8}
        engine.add(bee.TileMap.from_rows(rows, legend, **sheet, solid="#", x=-8, y=-8))
        return
    for column, row in product(range(10), repeat=2):
        if rows[row][column] == "#":
            engine.add(bee.Entity(8 * column - 8, 8 * row - 8, 8, 8, solid=True))


@pytest.mark.parametrize("walls", ["tiles", "blocks"])
@pytest.mark.parametrize("motion", ["platform", "top_down"])
@pytest.mark.parametrize("rate", [0.7, 5])
def test_what_grows_in_a_corner_stays_in_that_corner(engine, walls, motion, rate):
    add_room(engine, walls)
    for across, down in product((0, 1), repeat=2):
        blob = bee.Entity(6 + 52 * across, 6 + 52 * down, 12, 12, anchor=(0.5, 0.5), motion=motion)
        blob.blocked_by_solids = True
        engine.add(blob)
        engine.step()
        while blob.width < 28:
            blob.width = blob.height = blob.width + rate
            engine.step()
            room = SIDE - blob.width
            assert (blob.left, blob.top) == approx((room * across, room * down), abs=1e-6)
        blob.destroy()


@pytest.mark.parametrize("walls", ["tiles", "blocks"])
def test_what_outgrows_its_room_stays_in_it(engine, walls):
    add_room(engine, walls)
    blob = engine.add(bee.Entity(20, 32, 30, 60, anchor=(0.5, 0.5), blocked_by_solids=True))
    engine.step()
    for _ in range(30):
        blob.width, blob.height = blob.width + 1.5, blob.height + 0.5
        engine.step()
        assert 0 < blob.x < SIDE and 0 < blob.y < SIDE
