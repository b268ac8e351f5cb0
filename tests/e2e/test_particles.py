import io

import pytest
from PIL import Image, ImageChops
from pytest import approx

SOURCE = """
    import bee_web as bee
    from bee_web.assets import Frame
    game = bee.Engine(200, 200, background="black", scaling="fixed", pixel_art=True)
    SOLID = dict(life=2, speed=0, alphas=1, sizes=20)

    def fresh():
        game.scenes.switch(bee.Scene())
        return game.scenes.current

    game.run()
"""


@pytest.fixture(scope="module")
def game(open_shared_game):
    sheet = Image.new("RGB", (40, 20), "white")
    sheet.paste("lime", (20, 0, 40, 20))
    sheet.paste("blue", (20, 0, 30, 5))
    png = io.BytesIO()
    sheet.save(png, "PNG")
    return open_shared_game(SOURCE, {"sheet.png": png.getvalue()}, paused=True)


def test_they_are_drawn_where_python_says_wherever_the_emitter_and_camera_go(game):
    game.evaluate("""
        scene = fresh()
        sparks = scene.add(bee.Particles(100, 80, life=(1, 3), speed=(20, 60), gravity=(9, 30),
                                         drag=1, sizes=6, alphas=1, colors=(255, 0, 0), width=9))
        sparks.burst(30)
        sparks.x, sparks.rotation, sparks.scale = -5000, 30, 3
        scene.camera.zoom, scene.camera.rotation = 1.25, 20
    """)
    game.step(90)
    points = game.evaluate(
        "tuple(tuple(game.camera.world_to_screen(*p.position)) for p in sparks.particles())"
    )
    picture = game.screenshot()
    assert 5 < len(points) < 30
    assert {picture.getpixel((int(x), int(y))) for x, y in points} == {(255, 0, 0)}
    for x, y in points:
        picture.paste("black", (int(x) - 6, int(y) - 6, int(x) + 7, int(y) + 7))
    assert picture.getbbox() is None


@pytest.mark.parametrize("effects", ["[]", "[bee.Outline('black', 1)]"])
def test_those_of_a_name_tag_stay_behind_in_the_world(game, effects):
    game.evaluate(f"""
        scene = fresh()
        scene.camera.position, scene.camera.zoom, scene.camera.rotation = (100, 100), 4, 90
        hero = scene.add(bee.Entity(100, 100))
        sparks = bee.Particles(0, -70, **SOLID, draw_layer="ui", effects={effects})
        hero.add_child(sparks).burst(1)
    """)
    game.step()
    assert game.screenshot().getbbox() == approx((90, 20, 110, 40), abs=1)
    game.evaluate("hero.x += 10; hero.rotation = 70")
    game.step()
    assert game.screenshot().getbbox() == approx((90, 20, 110, 40), abs=1)


def test_many_colours_at_once_are_each_mixed_only_once(game):
    game.evaluate("""
        from bee_web.particles.system import ParticleSystem
        sparks, mixing = fresh().add(bee.Particles(**SOLID)), ParticleSystem.of(game)._pictures_of
        mixing.cache_clear()
        for red in range(200):
            sparks.colors = (red, 255, 0)
            sparks.burst(1, at=(red, 100))
    """)
    game.step(3)
    assert game.evaluate("mixing.cache_info().misses") == 200
    assert game.screenshot().getpixel((199, 100)) == (199, 255, 0)


def test_size_colour_alpha_and_blend_over_life(game):
    game.evaluate("""
        scene = fresh()
        scene.add(bee.Particles(50, 50, life=2, speed=0, shape="square", sizes=(60, 20),
                                colors=("red", "hsl(240 100% 50%)"), alphas=(1, 0))).burst(1)
        for color in ("red", "lime"):
            scene.add(bee.Particles(150, 50, **SOLID, colors=color, blend="add")).burst(1)
        ship = scene.add(bee.Entity(0, 150, alpha=0.5))
        ship.add_child(bee.Particles(**SOLID, local=True)).burst(1)
        ship.x = 50
    """)
    game.step(60)
    picture = game.screenshot()
    assert picture.crop((0, 0, 100, 100)).getbbox() == approx((30, 30, 70, 70), abs=1)
    assert picture.getpixel((50, 50)) == approx((64, 0, 64), abs=4)
    assert (picture.getpixel((150, 50)), picture.getpixel((141, 41))) == ((255, 255, 0), (0, 0, 0))
    assert picture.getpixel((50, 150)) == approx((128, 128, 128), abs=2)


def test_images_are_tinted_and_shown_in_turn(game):
    game.evaluate("""
        frames = game.assets.image("sheet.png").grid(20)
        fresh().add(bee.Particles(50, 50, **SOLID, image=frames, colors="yellow")).burst(1)
    """)
    game.step(30)
    assert game.pixel(55, 55) == (255, 255, 0)
    game.step(60)
    assert game.pixel(55, 55) == (0, 255, 0)


def test_a_rotated_trimmed_frame_looks_as_it_does_on_a_sprite(game):
    game.evaluate("""
        frame = Frame(game.assets.image("sheet.png"), 20, 0, 10, 20, 20, 30, 2, 6, True)
        scene = fresh()
        scene.add(bee.Particles(50, 50, **SOLID, image=frame)).burst(1)
        scene.add(bee.Sprite(frame, 150, 50))
    """)
    game.step()
    picture = game.screenshot()
    particle, sprite = picture.crop((0, 0, 100, 100)), picture.crop((100, 0, 200, 100))
    assert sprite.getbbox() and not ImageChops.difference(particle, sprite).getbbox()
