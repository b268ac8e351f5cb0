from math import inf, nan
from types import SimpleNamespace

import pytest
from pytest import approx

import bee_web as bee
from bee_web import Entity


def test_defaults():
    e = Entity()
    for name, value in bee.ENTITY_DEFAULTS.items():
        assert getattr(e, name) == value
    assert (e.position, e.rotation, e.scale, e.anchor) == ((0, 0), 0, (1, 1), (0, 0))
    assert (e.active, e.visible, e.alpha, e.is_grounded) == (True, True, 1, False)
    assert (e.draw_layer, e.sort_y, e.z_order, e.name, e.tags) == (None, None, 0, None, set())
    with pytest.raises(TypeError):
        bee.ENTITY_DEFAULTS["gravity"] = 1


@pytest.mark.parametrize("name", ["parent", "children", "destroyed", "collider", "engine", "scene"])
def test_read_only(name):
    with pytest.raises(AttributeError):
        setattr(Entity(), name, None)


@pytest.mark.parametrize("bad", [nan, inf, None, "3", 10**400])
def test_a_position_that_is_no_finite_number_becomes_zero_with_one_warning(bad):
    e = Entity(5, 5)
    with pytest.warns(bee.FallbackWarning) as heard:
        for _ in range(3):
            e.x = bad
    assert e.position == (0, 5)
    assert [warning.filename for warning in heard] == [__file__]


def test_world_position_is_fresh_and_writable():
    parent = Entity(100, 50, rotation=90, scale=2)
    child = parent.add_child(Entity(10, 0, rotation=15, scale=0.5))
    assert child.world_transform == (100, 70, 105, (1, 1))
    parent.x = 0
    assert (child.world_x, child.world_y) == (0, 70)
    child.world_x = 20
    assert child.position == approx((10, -10)) and child.world_position == approx((20, 70))
    assert child.to_local(*child.to_world(3, 4)) == approx((3, 4))


def test_the_anchor_is_the_childrens_origin_and_not_in_the_matrix():
    parent = Entity(100, 100, 40, 20, anchor=(0.5, 1))
    assert parent.add_child(Entity()).world_position == (100, 100)
    assert parent.get_world_aabb() == (80, 80, 40, 20)


def test_edges_are_of_the_world_box_and_writable():
    e = Entity(scale=2).add_child(Entity(0, 0, 10, 20, rotation=90))
    assert (e.left, e.right, e.top, e.bottom) == (-40, 0, 0, 20)
    e.left, e.bottom = 0, 100
    assert e.position == (20, 40)
    e.center = (0, 0)
    assert e.get_world_aabb() == (-20, -10, 40, 20)
    assert Entity(center=(0, 0), width=10, height=10).position == (-5, -5)


def test_scale_zero_never_raises_and_is_not_hit(engine):
    flat = engine.add(bee.Rectangle(10, 10, scale=0))
    child = flat.add_child(Entity(3, 3))
    child.world_x, child.left = 50, 9
    flat.add_child(Entity(), keep_world=True)
    engine.step()
    assert flat.to_local(1, 1) == (0, 0) and not flat.collides_with(Entity(0, 0, 99, 99))
    assert engine.overlapping((0, 0, 99, 99)) == [] and engine.layers.drawn() == []


def test_collides_with_is_strict_and_takes_any_object():
    e = Entity(0, 0, 10, 10)
    e.add_rect_collider(50, 50, 1, 1)
    assert not e.collides_with(Entity(10, 0)) and e.collides_with(Entity(9, 9))
    assert e.collides_with(SimpleNamespace(x=5, y=5, width=1, height=1))
    assert not e.collides_with(SimpleNamespace(x=5, y=5, world_x=99, world_y=5, width=1, height=1))


def test_an_unknown_keyword_suggests_the_nearest():
    with pytest.raises(TypeError, match="Did you mean 'gravity'"):
        Entity(gravty=9)


def test_class_attributes_are_defaults_and_do_not_hide_properties(engine):
    class Rock(Entity):
        gravity = 100
        tags = "rock"
        width = 8
        hardness = 1

    rock = engine.add(Rock(hardness=3))
    engine.step(60)
    assert rock.y == approx(50) and rock.hardness == 3 and engine.find(tag="rock") is rock
    assert Rock.gravity == 100
    assert (rock.width, Rock(0, 0, 20).width, Rock(gravity=1).gravity) == (8, 20, 1)


def test_collides_with_sees_each_write_at_once(engine):
    cart = engine.add(Entity(0, 0, 10, 10))
    rider, post = cart.add_child(Entity(0, 0, 10, 10)), engine.add(Entity(100, 0, 10, 10))
    for thing, name, value, meets in [
        (cart, "x", 95, True),
        (rider, "width", 5, False),
        (post, "anchor", (0.5, 0), True),
        (cart, "scale_y", -1, False),
    ]:
        engine.step()
        setattr(thing, name, value)
        assert (rider.collides_with(post), post.collides_with(rider)) == (meets, meets)
