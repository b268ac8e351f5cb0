import gc
import random

import pytest
from pytest import approx

import bee_web as bee
from bee_web import Entity


def test_by_entity_rect_and_point(engine):
    a, b = engine.add(Entity(0, 0, 10, 10)), engine.add(bee.Circle(10, 10, 3, tags="round"))
    engine.add(Entity(10, 0, 5, 5))
    assert engine.overlapping(a) == [b] == engine.overlapping((0, 0, 99, 99), bee.Circle)
    assert engine.overlapping((8, 8)) == [a, b] and engine.overlapping((0, 0)) == [a]
    assert engine.overlapping((8, 8), tag="round") == [b]
    with pytest.raises(TypeError, match="tag="):
        engine.overlapping(a, "round")
    with pytest.raises(TypeError, match="tag is one string"):
        engine.raycast(a, (0, 0), tag=("round", "flat"))
    with pytest.raises(TypeError, match="tag is one string"):
        engine.find_all(tag=("round", "flat"))
    with pytest.raises(TypeError, match="area is an entity"):
        engine.overlapping(None)


def test_the_collider_is_the_box_and_the_screen_is_apart(engine):
    entity = engine.add(Entity(0, 0, 100, 100))
    entity.add_rect_collider(40, 40, 10, 10)
    entity.add_child(Entity(40, 40, 1, 1))
    engine.add(bee.Text("score", 40, 40))
    engine.layers.add("hills", parallax=0.5)
    engine.add(Entity(0, 0, 99, 99, draw_layer="hills"))
    assert engine.overlapping((5, 5)) == [] and engine.overlapping((45, 45)) == [entity]
    assert engine.overlapping(entity) == []


def test_a_ray_gives_hits_nearest_first(engine):
    far, near = engine.add(Entity(900, 0, 10, 99)), engine.add(Entity(100, 0, 10, 99))
    eye = engine.add(Entity(0, 20))
    hits = engine.raycast(eye, (1000, 20))
    assert [(hit.entity, hit.normal) for hit in hits] == [(near, (-1, 0)), (far, (-1, 0))]
    assert (*hits[0].point, hits[0].distance) == approx((100, 20, 100))
    assert engine.raycast((50, 20), (99, 20)) == [] == engine.raycast((0, 120), (1000, 120))


def test_nearby_measures_to_each_shape_and_gives_the_nearest_first(engine):
    tower = engine.add(Entity(0, 0, 4, 4))
    tower.add_child(Entity(1, 1, 4, 4))
    corner = engine.add(Entity(30, 40, 10, 10, tags="creep"))
    ball = engine.add(bee.Circle(-30, -40, 20, tags="creep"))
    ball.add_circle_collider()
    wall = engine.add(Entity(-900, 10, 1000, 5))
    slope = engine.add(Entity(0, 0, 1, 1))
    slope.add_polygon_collider([(50, 0), (50, -50), (0, -50)])
    for entity, gap in {wall: 10, ball: 30, slope: 50 / 2**0.5, corner: 50}.items():
        assert entity in engine.nearby(tower, gap + 0.01)
        assert entity not in engine.nearby(tower, gap - 0.01)
    assert engine.nearby(tower, 1e9) == [wall, ball, slope, corner]
    assert engine.nearby((0, 0), 60, tag="creep") == [ball, corner]
    assert engine.nearby((0, 0), 60, bee.Circle) == [ball] == engine.nearby(ball.position, 0)
    with pytest.raises(ValueError, match="radius cannot be negative"):
        engine.nearby(tower, -1)


def test_nearby_finds_the_nearest_of_a_shapes_many_parts(engine):
    class Fence(Entity):
        def solid_boxes(self, *area):
            return [(x, 500 - x, x + 2, 502 - x, False) for x in range(0, 501, 5)]

    fence = engine.add(Fence(0, 0, 502, 502))
    assert engine.nearby((600, 0), 98.01) == [fence] and engine.nearby((600, 0), 97.99) == []
    post = engine.add(Entity(600, 99, 1, 1))
    assert engine.nearby((600, 0), 2000) == [fence, post]


def edit_at_random(engine, rng, entities):
    victim, other = rng.choice(entities), rng.choice(entities)
    far = rng.uniform(-300, 300)
    edits = [
        lambda: setattr(victim, rng.choice(["x", "y", "vx", "vy", "rotation"]), far),
        lambda: setattr(victim, "width", rng.choice([0, 3, 16, 40, 500])),
        lambda: setattr(victim, "scale_y", rng.choice([0, -1, 0.3, 1, 3])),
        lambda: setattr(victim, "anchor", rng.choice([(0, 0), (0.5, 0.5), (1, 1), (-9, 4)])),
        lambda: setattr(victim, "draw_layer", rng.choice([None, "ui", "ysort", "hills"])),
        lambda: engine.layers.configure("hills", parallax=rng.choice([0.5, 1])),
        lambda: victim.add_rect_collider(rng.choice([1, far]), 2, 8, 8),
        lambda: victim.run_action(bee.MoveTo(0.3, x=far, y=-far)),
        lambda: other.children or other is victim or victim.add_child(other),
        lambda: engine.add(victim.detach()),
        victim.destroy,
        lambda: engine.step(rng.choice([1, 1, 20])),
    ]
    rng.choice(edits)()


@pytest.mark.parametrize("seed", range(8))
def test_the_index_agrees_with_testing_every_pair(engine, seed):
    rng, entities = random.Random(seed), []
    engine.layers.add("hills", parallax=0.5)
    engine.scenes.switch(scene := bee.Scene())
    for _ in range(250):
        entity = Entity(rng.uniform(-300, 300), rng.uniform(-300, 300), 16, 20, vx=90)
        entities.append(rng.choice([engine, scene]).add(entity))
        for _ in range(2):
            edit_at_random(engine, rng, entities)
            entities = [each for each in entities if not each.destroyed] or [engine.add(Entity())]
        area = bee.Rect(rng.uniform(-300, 300), rng.uniform(-300, 300), 120, 90)
        expected = [
            each
            for each in entities
            if engine.layers._plane_of(each) == (1, 1)
            and (box := (each.collider or each).get_world_aabb()).overlaps(area)
            and box.width * box.height
        ]
        assert sorted(engine.overlapping(area), key=entities.index) == expected


def test_hits_come_in_the_order_of_adding_however_they_moved(engine):
    rng = random.Random(1)
    entities = [engine.add(Entity(0, 0, size, size)) for size in rng.choices([4, 30, 90], k=60)]
    for entity in entities:
        entity.velocity = (rng.uniform(-500, 500), rng.uniform(-500, 500))
    for _ in range(20):
        entities.pop(rng.randrange(50)).destroy()
        parent = rng.choice([None, entities[0]])
        entities.append((parent.add_child if parent else engine.add)(Entity()))
        engine.step()
        assert engine.overlapping((-999, -999, 2000, 2000)) == entities


def test_a_query_and_collides_with_agree_on_edges_that_barely_touch(engine):
    row = [engine.add(Entity(0.1 * at, 0, 0.1, 1, anchor=(0.3, 0), vx=0.7)) for at in range(60)]
    for _ in range(5):
        engine.step()
        for entity in row:
            touched = [
                other for other in row if other is not entity and entity.collides_with(other)
            ]
            assert engine.overlapping(entity) == touched


def test_a_box_too_long_for_the_precision_of_its_square_is_found(engine):
    beam = engine.add(Entity(-48, -13, 1e12, 90, scale_x=1e12))
    assert engine.overlapping((-47, -12)) == [beam]


def test_an_index_catches_up_after_many_frames_unasked(engine):
    mover = engine.add(Entity(vx=60))
    assert engine.overlapping((1, 1)) == [mover]
    engine.step(300)
    assert engine.overlapping((301, 1)) == [mover] and engine.overlapping((1, 1)) == []


def test_a_mover_is_found_in_the_engine_that_it_was_handed_to(engine):
    other, mover = bee.Engine(100, 100), engine.add(Entity())
    engine.step()
    assert engine.overlapping((1, 1)) == [mover]
    mover.x = 500
    engine.remove(mover)
    other.add(mover)
    assert other.overlapping((501, 1)) == [mover]
    mover.x = 900
    engine.step()
    assert engine.overlapping((901, 1)) == [] and other.overlapping((901, 1)) == [mover]


def test_overlap_hooks_pair_up_on_destruction_too(engine):
    log = []
    listener = engine.add(Entity(0, 0, 10, 10))
    listener.on_overlap_enter = lambda other: log.append(("enter", other))
    listener.on_overlap_exit = lambda other: log.append(("exit", other))
    passing, doomed = engine.add(Entity(-20, 0, 5, 5, vx=60)), engine.add(Entity())
    engine.step(60)
    doomed.destroy()
    engine.step()
    assert log == [("enter", doomed), ("enter", passing), ("exit", passing), ("exit", doomed)]


def test_a_bullet_that_destroys_itself_hits_one_enemy(engine):
    enemies = [engine.add(Entity()) for _ in range(2)]
    bullet = engine.add(Entity())
    bullet.on_overlap_enter = lambda other: (other.destroy(), bullet.destroy())
    engine.step()
    assert [enemy.destroyed for enemy in enemies] == [True, False]


def test_no_index_is_kept_unless_something_asks(engine):
    engine.add(Entity(vx=1))
    engine.step(3)
    assert not engine._stage.features and engine._stage.solids is None


def test_a_long_ray_finds_just_what_lies_on_it_in_any_direction(engine):
    rng = random.Random(2)
    sizes = [rng.choices([3, 20, 70, 200], [9, 9, 2, 1], k=2) for _ in range(300)]
    boxes = [Entity(rng.uniform(-900, 900), rng.uniform(-900, 900), *size) for size in sizes]
    for box in boxes:
        engine.add(box)

    def is_crossed(box, start, end):
        enter, leave = 0, 1
        for axis, sides in enumerate([(box.left, box.right), (box.top, box.bottom)]):
            near, far = sorted((side - start[axis]) / (end[axis] - start[axis]) for side in sides)
            enter, leave = max(enter, near), min(leave, far)
        return enter < leave

    for _ in range(40):
        start, end = [(rng.uniform(-900, 900), rng.uniform(-900, 900)) for _ in range(2)]
        hit = {each.entity for each in engine.raycast(start, end)}
        assert hit == {box for box in boxes if is_crossed(box, start, end)}


def test_an_id_that_was_a_plain_box_is_asked_for_its_solid_boxes_when_it_is_used_again(engine):
    class Frame(Entity):
        def solid_boxes(self, *area):
            return [(0, 0, 32, 2, False)]

    plain = engine.add(Entity())
    assert engine.overlapping((9, 9)) == [plain]
    plain.destroy()
    number = plain._store_id
    del plain
    engine.step(2)
    gc.collect()
    frames = [engine.add(Frame())]
    while frames[-1]._store_id != number:
        frames.append(engine.add(Frame()))
    assert engine.overlapping((9, 9)) == [] == engine.nearby((9, 9), 3)
    assert engine.raycast((0, 9), (30, 9)) == [] and engine.overlapping((9, 1)) == frames
