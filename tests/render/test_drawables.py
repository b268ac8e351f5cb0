import pytest
from pytest import approx

import bee_web as bee
from bee_web.render.color import css


def test_a_sprite_knows_its_size_with_no_engine():
    sprite = bee.Sprite(".\\HERO.png", 100, 100)
    assert sprite.get_world_aabb() == (84, 84, 32, 32)
    sprite.image = "coin.png"
    assert (sprite.width, sprite.height) == (64, 16)
    assert bee.Sprite("coin.png", region=(16, 0, 10, 8)).get_world_aabb() == (-5, -4, 10, 8)


def test_a_size_that_was_given_stays():
    sprite = bee.Sprite("hero.png", width=10)
    sprite.image = "coin.png"
    assert (sprite.width, sprite.height) == (10, 32)


def test_a_sheet_is_cut_once_however_its_size_is_written(engine):
    coin = engine.assets.image("coin.png")
    frames = coin.grid(16)
    assert all(coin.grid(size) is frames for size in (16, 16.0, (16, 16), [16, 16]))
    assert [frame.x for frame in coin.grid(16, spacing=8)] == [0, 24, 48]
    for size in (0, (16, -1)):
        with pytest.raises(ValueError, match="frame_size must be more than zero"):
            coin.grid(size)


def test_bad_images_name_the_cause():
    with pytest.raises(bee.AssetError, match=r"Did you mean 'hero\.png'"):
        bee.Sprite("heor.png")
    with pytest.raises(ValueError, match="not within"):
        bee.Sprite("hero.png", region=(30, 0, 9, 9))
    with pytest.raises(ValueError, match="frames 0 to 3"):
        bee.Sprite("coin.png", frame_size=16, frame=4)
    with pytest.raises(TypeError, match="frames must be a list"):
        bee.Sprite("coin.png", frame_size=16).add_clip("spin", 4)


def test_a_flip_leaves_the_children_alone():
    assert bee.Sprite("hero.png", flip_x=True).add_child(bee.Entity(9)).world_x == 9


def test_a_clip_can_be_changed_while_it_plays(engine):
    ended = []
    sprite = engine.add(bee.Sprite("coin.png", frame_size=16, on_animation_end=ended.append))
    sprite.add_clip("spin", range(4), fps=10).play("spin")
    sprite.clips["spin"].durations = (0.5,) * 4
    engine.step(30)
    assert sprite.frame == 1
    sprite.clips["spin"].loop = False
    engine.step(120)
    assert (sprite.frame, sprite.animation, ended) == (3, None, ["spin"])


@pytest.mark.parametrize("rate", [20, 144])
def test_animation(engine, rate):
    ended = []
    sprite = engine.add(bee.Sprite("coin.png", frame_size=(16, 16), on_animation_end=ended.append))
    sprite.add_clip("spin", range(4), fps=10).add_clip("once", [3, 1], fps=4, loop=False)
    for _ in range(rate):
        sprite.play("spin")
        engine.step(dt=1 / rate)
    assert (sprite.frame, sprite.region) == (2, (32, 0, 16, 16))
    sprite.play("once")
    engine.step(rate, dt=1 / rate)
    assert (sprite.frame, sprite.animation, ended) == (1, None, ["once"])
    with pytest.raises(ValueError, match="Did you mean 'spin'"):
        sprite.play("spni")


def test_the_boxes_of_shapes():
    assert bee.Circle(50, 50, 10).get_world_aabb() == (40, 40, 20, 20)
    triangle = bee.Polygon([(-10, 5), (30, 5), (0, 25)], 100, 100)
    assert triangle.get_world_aabb() == approx((90, 105, 40, 20))
    triangle.points = [(0, 0), (9, 0), (0, 9)]
    assert triangle.get_world_aabb() == approx((100, 100, 9, 9))
    assert bee.Line([(7, 0), (7, 50)]).left == approx(7)
    with pytest.raises(ValueError, match="at least 3 points"):
        bee.Polygon([(0, 0), (1, 1)])


def test_colours():
    assert [css(c) for c in ("Red", (255, 0, 16), (0, 0, 0, 128), "hsl(9 50% 50% / 0.5)")] == [
        "red",
        "#ff0010",
        "#00000080",
        "hsl(9 50% 50% / 0.5)",
    ]
    assert bee.Circle(color=(1, 2, 3)).color == (1, 2, 3)
    for bad, cause in (("gren", "Did you mean 'green'"), ((0, 0, 300), "0 to 255"), ("#12", "#12")):
        with pytest.raises(ValueError, match=cause):
            bee.Rectangle(color=bad)


def test_text_fits_its_box_and_starts_on_ui():
    text = bee.Text(42, font_size=20)
    assert (text.text, text.draw_layer, text.height) == ("42", "ui", 25)
    narrow = text.width
    text.text = "a longer line\r\nand another"
    assert text.width > narrow and text.lines == ["a longer line", "and another"]
    text.width = 90
    assert text.width == 90 and text.lines == ["a longer", "line", "and", "another"]


def test_text_with_its_words_last_says_so():
    with pytest.raises(TypeError, match=r"Text\('hi', 100, 200\)"):
        bee.Text(100, 200, "hi")


def test_a_frame_can_be_tweened(engine):
    sprite, shown = engine.add(bee.Sprite("coin.png", frame_size=16)), []
    sprite.run_action(bee.Tween(0.5, frame=3))
    for _ in range(5):
        engine.step(dt=0.1)
        shown.append(sprite.frame)
    assert shown == [0, 1, 1, 2, 3]
