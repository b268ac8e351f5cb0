import pytest
from pytest import approx

import bee_web as bee
from bee_web import Rect, Transform, Vec2


def test_vec2_has_arithmetic_and_cannot_change():
    v = Vec2(3, 4)
    assert (v + (1, 1), (1, 1) - v, 2 * v, v / 2, -v) == (  # noqa: RUF005
        (4, 5),
        (-2, -3),
        (6, 8),
        (1.5, 2),
        (-3, -4),
    )
    assert v.length == 5 and v.normalized() == (0.6, 0.8) and Vec2().normalized() == (0, 0)
    assert Vec2(1, 0).rotated(90) == (0, 1) and Vec2.from_angle(180, 2) == (-2, 0)
    assert v.dot((1, 1)) == 7 and not Vec2()
    with pytest.raises(AttributeError):
        v.x = 1


def test_combine_gives_the_documented_pose():
    world = Transform(100, 50, 90, 2).combine(Transform(10, 0, 15, 0.5))
    assert world == (100, 70, 105, (1, 1))


@pytest.mark.parametrize("scale", [2, -0.5, (2, 3), (-1, 1)])
def test_relative_undoes_combine(scale):
    parent, local = Transform(5, 6, 30, scale), Transform(7, -8, 0, (2, 3))
    assert parent.relative(parent.combine(local)).matrix == approx(local.matrix)


def test_a_turn_under_a_mirror_goes_the_other_way():
    world = Transform(scale=(-1, 1)).combine(Transform(rotation=30))
    assert (world.rotation, *world.scale) == approx((-30, -1, 1))


def test_touching_rects_do_not_overlap():
    box = Rect(0, 0, 10, 10)
    assert not box.overlaps(Rect(10, 0, 5, 5)) and box.overlaps(Rect(9.9, 0, 5, 5))
    assert box.contains(0, 0) and not box.contains(10, 5)


def test_small_sums():
    assert bee.distance((0, 0), bee.Entity(3, 4)) == 5
    assert bee.angle_to((0, 0), (0, 9)) == 90
    assert (bee.clamp(5, 0, 3), bee.clamp(-1, 0, 3), bee.clamp(2, 0, 3)) == (3, 0, 2)
    assert bee.lerp(2, 4, 0.25) == 2.5 and bee.lerp((0, 0), (4, 8), 0.5) == (2, 4)
    assert bee.move_toward(0, -10, 3) == -3 and bee.move_toward(9, 10, 3) == 10
    assert bee.move_toward((0, 0), (30, 40), 5) == approx((3, 4))
    with pytest.raises(ValueError, match="low <= high"):
        bee.clamp(1, 3, 0)


def test_changing_a_vector_says_what_to_write_instead():
    with pytest.raises(AttributeError, match=r"hero\.x \+= 1"):
        Vec2(1, 2).x = 3


def test_a_vector_scales_by_a_number_for_each_axis():
    assert Vec2(1, 2) * (2, 3) == [2, 3] * Vec2(1, 2) == Vec2(1, 2) * Vec2(2, 3) == (2, 6)
    assert Vec2(2, 6) / (2, 3) == (1, 2)
    with pytest.raises(TypeError, match="must be a pair"):
        Vec2(1, 2) * (1, 2, 3)


def test_a_rect_overlaps_any_four_numbers():
    box = Rect(0, 0, 10, 10)
    assert box.overlaps((9, 9, 5, 5)) and not box.overlaps([10, 0, 5, 5])
    with pytest.raises(TypeError, match="x, y, width, height"):
        box.overlaps((9, 9))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Vec2(1, 2) + 5, "added to a Vec2 must be a pair .* not 5"),
        (lambda: Vec2(1, 2) - bee.Entity(), "taken from a Vec2 must be a pair .* not <Entity"),
        (lambda: 5 - Vec2(1, 2), "a Vec2 is taken from must be a pair"),
        (lambda: bee.distance((0, 0), None), "must be a pair .* not None"),
        (lambda: bee.angle_to((0, 0), (1,)), r"must be a pair .* not \(1,\)"),
        (lambda: bee.lerp((0, 0, 0), (9, 9, 9), 0.5), "lerp takes two numbers or two pairs"),
        (lambda: bee.move_toward((0, 0), bee.Entity(), 1), "two pairs, not .* and <Entity"),
    ],
)
def test_what_is_no_pair_is_named(mistake, message):
    with pytest.raises(TypeError, match=message):
        mistake()


@pytest.mark.parametrize("degrees", range(5, 90, 12))
def test_a_scale_of_0_between_two_turns_has_no_inverse(degrees):
    inner = bee.Entity(rotation=20, scale=(0, 1)).add_child(bee.Entity(rotation=degrees))
    child = inner.add_child(bee.Entity(10, 5), keep_world=True)
    assert child.scale == (1, 1) and inner.to_local(10, 5).length < 100
