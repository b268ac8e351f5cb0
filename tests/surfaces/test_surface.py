import copy
import gc
import random
import weakref
from array import array

import pytest

import bee_web as bee
from bee_web.store.pieces import Shape

RED, LIME, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
NEEDS_BROWSER = r"bee_host\('browser'\)"


def surface_of(*rows):
    surface = bee.Surface(len(rows[0]), len(rows))
    surface.write(bytes(part for row in rows for pixel in row for part in pixel))
    return surface


def rows_of(image):
    return [[image.get_pixel(x, y) for x in range(image.width)] for y in range(image.height)]


def test_pixels_that_code_sets_are_exact():
    surface = bee.Surface(3, 1)
    assert isinstance(surface, bee.Image) and rows_of(surface) == [[CLEAR] * 3]
    surface.fill((10, 20, 30, 40))
    surface.set_pixel(1.5, 0, "hsl(120, 100%, 50%)")
    assert rows_of(surface) == [[(10, 20, 30, 40), LIME, (10, 20, 30, 40)]]
    surface.write(array("I", [0xFF0000FF] * 3))
    assert surface.read() == bytes(RED * 3)


def test_a_stamp_is_mixed_in_and_cut_off_at_the_edges():
    surface = surface_of([BLUE] * 3, [CLEAR] * 3)
    stamp = surface_of(
        [LIME, LIME, LIME], [LIME, RED, (255, 0, 0, 51)], [LIME, CLEAR, (255, 0, 0, 51)]
    )
    surface.stamp(stamp, -1, -1)
    surface.stamp(stamp, 500, 0)
    assert rows_of(surface) == [[RED, (51, 0, 204, 255), BLUE], [CLEAR, (255, 0, 0, 51), CLEAR]]
    surface.stamp(stamp.region((1, 1, 2, 1)), 1, 0, blend="erase")
    assert rows_of(surface)[0] == [RED, CLEAR, (0, 0, 255, 204)]


def test_a_surface_can_be_stamped_on_itself_and_copied():
    surface = surface_of([RED], [LIME], [BLUE])
    before = copy.copy(surface)
    surface.stamp(surface, 0, 1)
    assert (rows_of(surface), rows_of(before)) == ([[RED], [RED], [LIME]], [[RED], [LIME], [BLUE]])


def test_a_frame_that_is_stored_turned_is_stamped_upright():
    frame = bee.Frame(surface_of([RED], [LIME]), 0, 0, 2, 1, 3, 1, offset_x=1, rotated=1)
    surface = bee.Surface(3, 1)
    surface.stamp(frame)
    assert rows_of(surface) == [[CLEAR, RED, LIME]]


def test_a_sprite_is_stamped_by_its_position_and_with_its_color_key():
    surface = bee.Surface(3, 2)
    surface.stamp(bee.Sprite(surface_of([RED, LIME], [BLUE, RED]), 70, 70, color_key="red"), 2, 1)
    assert rows_of(surface) == [[CLEAR, CLEAR, LIME], [CLEAR, BLUE, CLEAR]]


def test_what_a_context_painted_cannot_be_read_until_code_sets_it_again():
    surface = bee.Surface(2, 1)
    surface.context.fillStyle = "red"
    assert surface.get_pixel(0, 0) == CLEAR
    surface.context.fillRect(0, 0, 1, 1)
    assert surface.context.calls[-1].state["fillStyle"] == "red"
    surface.set_pixel(1, 0, "lime")
    assert surface.get_pixel(1, 0) == LIME
    other = bee.Surface(2, 1)
    other.stamp(surface)
    for read in (surface.read, lambda: surface.get_pixel(0, 0), other.read):
        with pytest.raises(bee.UsageError, match=NEEDS_BROWSER):
            read()
    surface.fill("blue")
    assert rows_of(surface) == [[BLUE, BLUE]]


@pytest.mark.parametrize("blend", ["normal", "erase"])
def test_a_stamped_shape_hides_only_the_pixels_that_it_covers(blend):
    surface = bee.Surface(40, 40)
    surface.stamp(bee.Circle(300, 300, 5), 10, 10, blend=blend)
    assert surface.get_pixel(30, 30) == CLEAR
    with pytest.raises(bee.UsageError, match=NEEDS_BROWSER):
        surface.get_pixel(10, 10)


def test_a_camera_paints_its_target(engine):
    surface = bee.Surface(40, 40)
    engine.add_camera(target=surface)
    engine.step()
    with pytest.raises(bee.UsageError, match=NEEDS_BROWSER):
        surface.get_pixel(0, 0)


def test_it_goes_wherever_an_image_does(engine):
    surface = bee.Surface(32, 16)
    sprite = engine.add(bee.Sprite(surface, frame_size=16, frame=1))
    engine.add(bee.Particles(image=surface, rate=60))
    engine.add(bee.TileMap.blank(2, 2, image=surface, tile_size=16)).layer("tiles").fill(1)
    engine.step(2)
    assert sprite.region == (16, 0, 16, 16) and sprite in engine.layers.drawn()


def test_a_pixel_collider_follows_the_surface_and_the_color_key(engine):
    surface = surface_of([RED, LIME])
    sprite = engine.add(bee.Sprite(surface, anchor=(0, 0), scale=10, color_key="red"))
    sprite.add_pixel_collider()

    def hits():
        return [bool(engine.overlapping((x, 5))) for x in (5, 15)]

    assert hits() == [False, True]
    surface.write(bytes(BLUE + RED))
    assert hits() == [True, False]


@pytest.mark.parametrize(("key", "turns"), [(None, 0), ("red", 0), (None, 1), ("red", 3)])
def test_a_large_pixel_collider_is_its_pixels_after_any_changes(engine, key, turns):
    rng, surface = random.Random(turns), bee.Surface(150, 140)
    frame = bee.Frame(surface, 7, 3, 135, 135, 135, 135, rotated=turns)
    sprite = engine.add(bee.Sprite(frame, anchor=(0, 0), color_key=key))
    sprite.add_pixel_collider()
    for step in range(12):
        brush = bee.Surface(rng.randint(1, 90), rng.randint(1, 90))
        brush.fill(rng.choice(["red", "lime", "lime"]))
        blend = rng.choice(["normal", "normal", "erase"])
        surface.stamp(brush, rng.randint(-20, 130), rng.randint(-20, 130), blend=blend)
        surface.set_pixel(rng.randrange(150), rng.randrange(140), "blue")
        if step == 6:
            surface.fill("transparent")
        shown = bee.Surface(135, 135)
        shown.stamp(frame)
        for x, y in [(rng.randrange(135), rng.randrange(135)) for _ in range(40)]:
            is_there = shown.get_pixel(x, y) not in (CLEAR, key and RED)
            assert bool(engine.overlapping((x + 0.5, y + 0.5))) == is_there, (step, x, y)


@pytest.mark.parametrize("key", [None, "red"])
def test_a_small_change_rewrites_a_small_part_of_a_pixel_collider(engine, monkeypatch, key):
    surface = bee.Surface(640, 64)
    surface.write(bytes(LIME * 8 + CLEAR * 8) * (40 * 64))
    engine.add(bee.Sprite(surface, anchor=(0, 0), color_key=key)).add_pixel_collider()
    assert engine.overlapping((0.5, 0.5))
    written, write = [], Shape._write
    monkeypatch.setattr(Shape, "_write", lambda *given: written.append(1) or write(*given))
    surface.set_pixel(0, 0, "transparent")
    assert not engine.overlapping((0.5, 0.5)) and engine.overlapping((624.5, 0.5))
    assert len(written) == 5


def test_a_surface_that_had_a_pixel_collider_is_freed(engine):
    sprite = engine.add(bee.Sprite(surface_of([RED])))
    sprite.add_pixel_collider()
    assert engine.overlapping((0, 0))
    surface = weakref.ref(sprite.image)
    sprite.image = None
    gc.collect()
    assert surface() is None


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda s: bee.Surface(0, 5), ValueError, "width goes from 1"),
        (lambda s: bee.Surface(2.5, 5), ValueError, "whole number"),
        (lambda s: bee.Surface(5000, 5000), ValueError, "at most 4096x4096"),
        (lambda s: s.write(bytes(3)), ValueError, "needs 16 bytes"),
        (lambda s: s.write([0] * 16), TypeError, "needs bytes"),
        (lambda s: s.set_pixel(2, 0, "red"), IndexError, "not within <Surface 2x2>"),
        (lambda s: s.fill("bleu"), ValueError, "Did you mean 'blue'"),
        (lambda s: s.fill("oklch(0.5 0.1 20)"), ValueError, "use a name"),
        (lambda s: s.stamp("hro.png"), bee.AssetError, "hero.png"),
        (lambda s: s.stamp(s, blend="erse"), ValueError, "Did you mean 'erase'"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, error, message):
    surface = surface_of([RED, RED], [RED, RED])
    with pytest.raises(error, match=message):
        call(surface)
    assert surface.read() == bytes(RED * 4)
