"""The retained display list against the naive reference, under random edits."""

import random

import pytest
from pytest import approx

import bee_web as bee
from bee_web.geometry import matrix
from bee_web.geometry.rect import overlap
from bee_web.render.packing import pack_box, pack_records, paints
from bee_web.render.records import BOX_ALPHA, ELLIPSE, PATH, RECTANGLE, STRIDE, WIDTH, Records
from bee_web.store.columns import store
from tests.render import naive

pytestmark = pytest.mark.filterwarnings("ignore::bee_web.FallbackWarning")
LAYERS = [None, None, None, "world", "ysort", "ysort", "background", "far", "nowhere"]


def edit(rng, engine, entities):
    scene, e, other = engine.scenes.current, rng.choice(entities), rng.choice(entities)

    def spawn():
        new = rng.choice([bee.Rectangle, bee.Rectangle, bee.Circle, bee.Entity])()
        new.position = (rng.uniform(-400, 1100), rng.uniform(-400, 900))
        new.draw_layer = rng.choice(LAYERS)
        entities.append(new)
        if rng.random() < 0.4:
            e.add_child(new).position /= 8
        else:
            rng.choice([scene, scene, engine]).add(new)

    def setter(target, name, value):
        return lambda: setattr(target, name, value)

    rng.choice(
        [
            *[spawn] * 6,
            lambda: e.add_child(other, keep_world=rng.random() < 0.5),
            e.detach,
            lambda: rng.random() < 0.4 and e.destroy(),
            lambda: rng.choice([scene, engine]).add(e),
            lambda: rng.choice([scene, engine]).remove(e),
            lambda: e.world_x,
            lambda: engine.overlapping((0, 0, 50, 50)),
            setter(e, "destroy_with_parent", False),
            setter(e, "visible", rng.random() < 0.7),
            setter(e, "active", rng.random() < 0.7),
            setter(e, "alpha", rng.uniform(0.1, 1)),
            setter(e, "draw_layer", rng.choice(LAYERS)),
            setter(e, "z_order", rng.choice([-1, 0, 0, 2])),
            setter(e, "sort_y", rng.choice([None, 0, 300])),
            setter(e, "x", rng.uniform(-900, 1500)),
            setter(e, "velocity", (rng.uniform(-3000, 3000), rng.uniform(-3000, 3000))),
            setter(e, "rotation", rng.uniform(0, 360)),
            setter(e, "scale", rng.choice([1, 0.5, 7, (-1, 2)])),
            setter(e, "width", rng.choice([5, 90, 1400])),
            setter(e, "anchor", (rng.uniform(-3, 3), rng.random())),
            setter(engine.camera, "position", (rng.uniform(0, 900), rng.uniform(0, 700))),
            lambda: engine.layers.configure("far", parallax=rng.choice([0, 0.5, 1])),
            lambda: engine.layers.configure("ysort", visible=rng.random() < 0.7),
            setter(engine.camera, "zoom", rng.choice([0.3, 1, 3])),
            setter(engine.camera, "rotation", rng.choice([0, 0, 40])),
        ]
    )()


def check(engine):
    passes, expected = naive.collect(engine), []
    for spec in engine.layers.list():
        assert engine.layers.items(spec.name) == [entity for entity, _ in passes[spec.name]]
        view = engine.camera._sight(spec.parallax).edges
        expected += [
            entity
            for item in passes[spec.name]
            if spec.visible
            for entity in naive.flatten(*item)
            if type(entity) is not bee.Entity and overlap(naive.world_edges(entity), view)
        ]
    assert engine.layers.drawn() == expected

    records = Records()
    for entity in expected:
        pack_box(store, records, entity._store_id, 0)
        box, pose = records.boxes.values, naive.world_matrix(entity)
        corner = matrix.apply(
            pose, -entity.anchor.x * entity.width, -entity.anchor.y * entity.height
        )
        assert tuple(box[:6]) == approx((*pose[:4], *corner), abs=1e-6)
        assert (box[BOX_ALPHA], box[WIDTH]) == approx((naive.alpha(entity), entity.width))
    return len(expected)


@pytest.mark.parametrize("seed", range(25))
def test_random_edits_between_frames(engine, seed):
    rng, entities, checked = random.Random(seed), [engine.add(bee.Rectangle())], 0
    engine.layers.add("far", order=-1, sort="y", parallax=0.5)
    engine.scenes.switch(bee.Scene())
    for frame in range(60):
        for _ in range(rng.choice([0, 1, 3, 20])):
            edit(rng, engine, entities)
        if frame == 45 and seed % 3 == 0:
            engine.scenes.switch(bee.Scene())
        if frame == 30 and seed % 4 == 0:
            engine.layers.remove("background")
        engine.step()
        checked += check(engine)
    assert checked > 50


@pytest.mark.parametrize(
    "disturb",
    [
        lambda e: setattr(e, "vx", 6000),
        lambda e: setattr(e, "gravity", 90000),
        lambda e: setattr(e, "x", -129),
        lambda e: e.add_child(bee.Rectangle(x=1500)).world_x,
        lambda e: e.run_action(bee.MoveTo(0.2, y=e.y + 20)),
        lambda e: setattr(e, "visible", True),
    ],
)
def test_a_mover_out_of_view_is_drawn_when_it_arrives_however_it_is_disturbed(engine, disturb):
    movers = [
        engine.add(bee.Rectangle(x, y, 4, 4, velocity=velocity, visible=visible))
        for x, y in ((-1000, 300), (300, -1000), (-250, 300), (-250, -900))
        for velocity in ((0.01, 0.01), (30, 30), (300, 0), (1200, 0))
        for visible in (True, False)
    ]
    engine.step(3)
    for mover in movers:
        disturb(mover)
    seen = 0
    for _ in range(60):
        engine.step()
        seen += check(engine)
    assert seen


def packed_records(engine):
    """By id, what a back end would be given for the last frame."""
    by_id = {}
    for shown in engine.layers.renderer(engine)._painted:
        visible, records = shown.visible, Records()
        # Only a page's back end keeps the table of paints up to date.
        for shape in visible.entities():
            if shape._look in (RECTANGLE, ELLIPSE, PATH):
                paints.write_shape(shape._store_id, shape._look, shape._paint())
        records.reserve(visible.count[0])
        records.boxes.reserve(2 * visible.count[0] + 2)
        assert pack_records(store, paints, visible, records, 0, visible.count[0])
        for at in range(visible.count[0]):
            by_id[visible.drawn[at]] = records.values[at * STRIDE : (at + 1) * STRIDE]
    return by_id
