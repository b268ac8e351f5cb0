"""A member's record is the one that a sprite in its place would have."""

import math
import random
from array import array
from types import SimpleNamespace

import pytest

import bee_web as bee
from bee_web.render.packing import pack_sprites, paints
from bee_web.render.records import STRIDE, Records
from bee_web.store.columns import store
from bee_web.store.resolve import flush
from bee_web.swarms import drawing

TARGET = 300


def records_on(matrix, snaps):
    records = Records()
    records.base[:] = array("d", (*matrix, 1, TARGET, TARGET, snaps))
    return records


@pytest.fixture
def painter(monkeypatch):
    backend = SimpleNamespace(create_painter=lambda: SimpleNamespace(records=Records()))
    monkeypatch.setattr(drawing, "backend_of", lambda _: backend)
    return drawing.SwarmPainter(None)


def pack_members(painter, matrix, snaps, look, members):
    """The whole records of those that are not left out, and how many floats each had packed."""
    swarm = bee.Swarm("coin.png", **look)
    for member in members:
        swarm.spawn(**member)
    left, top = swarm.anchor.x * swarm.width, swarm.anchor.y * swarm.height
    a, b, c, d, x, y = matrix
    records = records_on((a, b, c, d, x - a * left - c * top, y - b * left - d * top), snaps)
    i = painter.drawn[0] = swarm._store_id
    drawing.pack_model(store, paints, painter, i)
    count = drawing.pack_members(store, painter, swarm._members.ready(), records, i, 0)
    fields = [field for field in range(STRIDE) if records.varying[0] >> field & 1]
    model, rows = records.values[:STRIDE], iter(records.values[STRIDE:])
    whole = [[next(rows) if f in fields else model[f] for f in range(STRIDE)] for _ in range(count)]
    return whole, len(fields)


def pack_sprite(painter, matrix, snaps, look, member):
    sprite, records = bee.Sprite("coin.png", **look, **member), records_on(matrix, snaps)
    flush()
    painter.drawn[0] = sprite._store_id
    pack_sprites(store, paints, painter, records, 0, 0, 1)
    return list(records.values[:STRIDE])


@pytest.mark.parametrize(
    ("snaps", "shared", "own", "floats"),
    [
        (True, {}, [], 2),
        (True, {"rotation": 90, "scale": 2, "alpha": 0.5}, [], 2),
        (True, {"rotation": 30, "scale": 0.7}, ["alpha"], 3),
        (False, {"scale": 0.7}, [], 2),
        (True, {"scale": 0.7}, [], 6),
        (True, {}, ["scale"], 6),
        (False, {}, ["rotation", "alpha"], 7),
    ],
)
def test_only_what_varies_is_packed_for_each_member(painter, snaps, shared, own, floats):
    rng, matrix = random.Random(1), (1, 0, 0, 1, 0, 0)
    members = [
        shared | {name: rng.uniform(0.1, 1) for name in own} | {"x": x, "y": rng.uniform(0, 300)}
        for x in (-999, 10.2, 50.5, 90.9, 130.4)
    ]
    got, packed = pack_members(painter, matrix, snaps, {}, members)
    wanted = [pack_sprite(painter, matrix, snaps, {}, member) for member in members[1:]]
    assert got == [pytest.approx(each, abs=1e-4) for each in wanted] and packed == floats


@pytest.mark.parametrize("snaps", [False, True])
@pytest.mark.parametrize("look", [{}, {"anchor": (0, 1), "flip_x": True}, {"flip_diagonal": True}])
@pytest.mark.parametrize("matrix", [(2, 0, 0, 1.5, 3, 4), (0.8, 0.6, -1.2, 1.6, 150, -50)])
def test_any_pose_is_packed_as_a_sprites_and_left_out_only_off_the_target(
    painter, matrix, look, snaps
):
    rng, left_out = random.Random(1), 0
    for _ in range(120):
        member = {
            "x": rng.uniform(-150, 300),
            "y": rng.uniform(-150, 300),
            "rotation": rng.choice([90 * rng.randrange(-9, 9), rng.uniform(-2000, 2000)]),
            "scale": rng.uniform(-2, 2),
            "alpha": rng.uniform(0.1, 1),
        }
        got, _ = pack_members(painter, matrix, snaps, look, [member])
        wanted = pack_sprite(painter, matrix, snaps, look, member)
        a, b, c, d, x, y, width, height, *_ = wanted
        if got:
            assert got == [pytest.approx(wanted, abs=1e-4)]
            continue
        left_out += 1
        xs = [x + a * u + c * v for u in (0, width) for v in (0, height)]
        ys = [y + b * u + d * v for u in (0, width) for v in (0, height)]
        assert min(max(xs), max(ys)) < 1 or max(min(xs), min(ys)) > TARGET - 1
    assert 10 < left_out < 100


@pytest.mark.parametrize("value", [math.nan, math.inf])
@pytest.mark.parametrize("column", ["x", "rotation", "scale"])
def test_a_member_with_no_finite_pose_is_left_out(painter, column, value):
    swarm, records = bee.Swarm("coin.png"), records_on((1, 0, 0, 1, 0, 0), False)
    swarm.spawn()
    swarm.spawn()
    getattr(swarm, column)[0] = value
    i = painter.drawn[0] = swarm._store_id
    drawing.pack_model(store, paints, painter, i)
    assert drawing.pack_members(store, painter, swarm._members.ready(), records, i, 0) == 1


@pytest.mark.parametrize("column", ["rotation", "scale", "alpha"])
def test_a_column_that_the_game_kept_is_searched_for_differences(painter, column):
    swarm, records = bee.Swarm("coin.png"), records_on((1, 0, 0, 1, 0, 0), False)
    kept, fields = getattr(swarm, column), []
    swarm.spawn()
    swarm.spawn()
    i = painter.drawn[0] = swarm._store_id
    drawing.pack_model(store, paints, painter, i)
    for value in (kept[0], 0.5):
        kept[1] = value
        assert drawing.pack_members(store, painter, swarm._members.ready(), records, i, 0) == 2
        fields.append(records.varying[0].bit_count())
    assert fields == [2, 3 if column == "alpha" else 6]
