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


@pytest.mark.parametrize("seed", range(5))
def test_the_index_agrees_with_testing_every_pair(engine, seed):
    rng, entities = random.Random(seed), []
    for _ in range(250):
        entity = Entity(
            rng.uniform(-400, 400), rng.uniform(-400, 400), rng.choice([3, 40, 500]), 20
        )
        entities.append(entity)
        (rng.choice(entities[:-1]).add_child if len(entities) % 4 == 0 else engine.add)(entity)
        victim = rng.choice(entities)
        name = rng.choice(["x", "vx", "rotation", "width", "scale_y"])
        setattr(victim, name, rng.uniform(0.1, 3 if name == "scale_y" else 300))
        if rng.random() < 0.1:
            victim.destroy()
            entities = [each for each in entities if not each.destroyed] or [engine.add(Entity())]
        if rng.random() < 0.3:
            engine.step()
        area = bee.Rect(rng.uniform(-400, 400), rng.uniform(-400, 400), 120, 90)
        expected = {each for each in entities if each.get_world_aabb().overlaps(area)}
        assert set(engine.overlapping(area)) == expected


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
    assert engine._stage._boxes is None and engine._stage._solids is None
