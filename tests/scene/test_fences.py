"""Moves that pass the one test of the fence must leave both grids, and the records, right."""

import gc
import random
import weakref

import pytest
from pytest import approx

import bee_web as bee
from bee_web.scene import journal


def write_in_bulk(engine, monkeypatch):
    """Take the browser's path, with a ``scatter`` that cannot write beyond its array."""

    def scatter(into, places, column, start=0):
        for place, value in zip(places, column, strict=True):
            into[place // 8 + start] = value

    monkeypatch.setattr(journal, "_FEWEST_IN_BULK", 2)
    monkeypatch.setattr(engine._journal, "_bridge", object())
    monkeypatch.setattr(engine._journal, "scatter", scatter)


def is_found(entity):
    corners = (entity.left + 1, entity.top + 1), (entity.right - 1, entity.bottom - 1)
    return all(entity in entity.engine.overlapping(corner) for corner in corners)


def test_what_is_tried_elsewhere_and_put_back_is_found(engine):
    crate = engine.add(bee.Rectangle(60, 60, 50, 50, anchor=(0.5, 0.5)))
    engine.step()
    for x in (60, 700, 60):
        crate.x = x
        assert is_found(crate)


def test_a_sprite_that_was_first_searched_for_on_the_edge_of_its_cell_is_drawn(engine):
    engine.camera.x += 155
    sprite = engine.add(bee.Rectangle(120, 60, 8, 8))
    engine.step()
    for x in (128, 158):
        sprite.x = x
        assert is_found(sprite)
        engine.step()
    assert engine.layers.drawn() == [sprite]


def test_movers_are_not_written_to_the_records_of_a_replaced_display_list(engine, monkeypatch):
    write_in_bulk(engine, monkeypatch)
    movers = [engine.add(bee.Rectangle(vx=60)) for _ in range(5)]
    engine.step(3)
    engine.layers.add("sky").renderer(engine)
    engine.step()
    assert engine.layers.drawn() == movers


def test_movers_that_were_written_in_bulk_are_freed(engine, monkeypatch):
    write_in_bulk(engine, monkeypatch)
    engine.add(bee.Entity())
    movers = [engine.add(bee.Entity(0, 0, 0, 0, vx=60)) for _ in range(5)]
    engine.overlapping((1, 1))
    engine.step(3)
    left = weakref.WeakSet(movers)
    while movers:
        movers.pop().destroy()
    engine.step()
    gc.collect()
    assert not left


def disturb(rng, engines, entity):
    home, far = entity.position, rng.randrange(-16, 16) * 16

    def try_elsewhere():
        entity.x = far
        assert is_found(entity)
        entity.position = home

    def hand_over():
        entity.engine.remove(entity)
        rng.choice(engines).add(entity)

    edits = [
        try_elsewhere,
        hand_over,
        lambda: setattr(entity, rng.choice("xy"), far),
        lambda: setattr(entity, "x", home.x + rng.choice([-30, -16, 16, 30])),
        lambda: setattr(entity, rng.choice(["vx", "vy"]), rng.choice([0, 60, -240, 960])),
        lambda: setattr(entity, "visible", rng.random() < 0.8),
        lambda: setattr(entity, "width", rng.choice([8, 50, 90])),
        lambda: bee.Layers().renderer(entity.engine),
    ]
    rng.choice(edits)()


@pytest.mark.parametrize("seed", range(10))
def test_random_moves_along_the_edges_of_cells(engine, monkeypatch, seed):
    rng, engines = random.Random(seed), [engine, bee.Engine(100, 100)]
    write_in_bulk(engine, monkeypatch)
    entities = [engine.add(bee.Rectangle(0, 0, 8, 8, anchor=(0.5, 0.5))) for _ in range(8)]
    for _ in range(150):
        for _ in range(rng.randrange(4)):
            disturb(rng, engines, rng.choice(entities))
        if rng.random() < 0.5:
            assert all(map(is_found, entities))
        for each in engines:
            each.step()
            display = each.layers.renderer(each).display
            for entity, placement in display.placements.items():
                cell, (x, y) = placement.cell, entity.position
                assert cell.left - 1e-6 <= x <= cell.right + 1e-6
                assert cell.top - 1e-6 <= y <= cell.bottom + 1e-6
                assert display.records.pose(placement.slot)[4:] == approx((x, y))
