"""WebGL beside Canvas 2D, which is the reference for pictures."""

import io

import pytest
from PIL import Image

from tests.e2e.back_ends import SCENES, SOURCE, assert_alike, check_scene, drawn_by, sheets


@pytest.fixture(scope="module")
def game(open_shared_game):
    return open_shared_game(SOURCE, sheets(), paused=True, viewport=(320, 240))


@pytest.mark.parametrize("name", SCENES)
def test_both_back_ends_give_the_same_picture(game, name):
    check_scene(game.evaluate, name)


def test_the_tolerance_notices_a_shift_of_one_pixel(game):
    game.evaluate("scatter(1, [sprite]) and None")
    before, _ = drawn_by(game.evaluate, "canvas")
    game.evaluate("game.camera.x += 1")
    with pytest.raises(AssertionError):
        assert_alike(before, drawn_by(game.evaluate, "canvas")[0])


def test_hooks_and_what_webgl_cannot_draw_keep_their_places(game):
    game.evaluate("""
        scene, rng = start(), random.Random(1)
        def cover(ctx):
            ctx.fillStyle = "lime"
            ctx.fillRect(0, 0, 100, 240)
        between = [
            bee.Entity(0, 0, 100, 240, draw=cover),
            bee.Circle(160, 120, width=90, height=200, outline="red"),
            bee.Rectangle(200, 0, 90, 200, color="gold", blend="multiply"),
        ]
        for other in between:
            for _ in range(210):
                scene.add(sprite(rng)).position = rng.uniform(0, 320), rng.uniform(0, 240)
            scene.add(other)
    """)
    picture, instances = drawn_by(game.evaluate, "webgl")
    assert 630 <= instances <= 631
    assert_alike(drawn_by(game.evaluate, "canvas")[0], picture)


def test_a_lost_context_falls_back_in_the_same_frame_and_is_used_again_once_restored(game):
    game.evaluate("scatter(1, [sprite, lettering]) and None")
    reference, _ = drawn_by(game.evaluate, "webgl", 14)
    game.page.evaluate("""() => {
        window.loser = drawingGl.getExtension("WEBGL_lose_context");
        const { canvas } = drawingGl;
        window.next = (type) => new Promise((done) => canvas.addEventListener(type, done));
        window.lost = next("webglcontextlost");
    }""")
    # In one call, the frame comes before the browser's event.
    picture, instances = drawn_by(
        lambda code: game.evaluate(f"js.loser.loseContext(); {code}"), "webgl"
    )
    assert instances == 0
    assert_alike(reference, picture)

    game.page.evaluate("""async () => {
        await lost;
        await new Promise((done) => setTimeout(done));
        loser.restoreContext();
        await next("webglcontextrestored");
    }""")
    picture, instances = drawn_by(game.evaluate, "webgl", 14)
    assert instances == 250
    assert_alike(reference, picture)


def test_a_surface_that_goes_while_webgl_is_off_leaves_no_texture_for_the_next(game):
    for name, color in (("red", (255, 0, 0)), ("blue", (0, 0, 255))):
        game.evaluate(f"""
            import gc
            game.canvas.renderer, surface = "canvas", None
            start(), game.step(3), gc.collect()
            surface = bee.Surface(20, 20)
            surface.fill({name!r})
            scatter(1, [sprite]).add(bee.Sprite(surface, 160, 120)) and None
        """)
        assert drawn_by(game.evaluate, "webgl")[0].getpixel((160, 120)) == color


def test_a_changed_image_gets_a_new_texture_and_an_oversized_one_none(game):
    game.evaluate("""
        from bee_web.assets import Image
        from bee_web.host import ImageInfo
        scene, backend = scatter(1, [sprite]), game.canvas._backend
        scene.camera.zoom = 1
        def paint(target, color):
            target.context.fillStyle = color
            target.context.fillRect(0, 0, 99999, 8)
            backend.image_changed(target.handle)
        targets, largest = [], js.drawingGl.getParameter(js.drawingGl.MAX_TEXTURE_SIZE)
        for width, y in ((8, 10), (largest + 1, 30)):
            targets.append(backend.create_target(width, 8))
            image = Image("made", ImageInfo(targets[-1].handle, width, 8), game.host)
            scene.add(bee.Sprite(image, 10, y))
    """)
    for name, color in (("red", (255, 0, 0)), ("blue", (0, 0, 255))):
        game.evaluate(f"for target in targets: paint(target, {name!r})")
        picture, instances = drawn_by(game.evaluate, "webgl")
        assert [picture.getpixel((10, y)) for y in (10, 30)] == [color] * 2 and instances == 251


@pytest.mark.parametrize("renderer", ["canvas", "webgl"])
def test_a_tint_multiplies_soft_edges_with_no_fringe_and_reads_no_pixels(game, renderer):
    game.evaluate("""
        scene = scatter(1, [sprite], pixel_art=True)
        scene.camera.zoom = 1
        scene.add(bee.Rectangle(0, 0, 24, 24, color="black"))
        scene.add(bee.Sprite("9.png", 12, 12, tint=(255, 128, 30)))
        picture("canvas")
        scene.entities[-1].tint = (250, 100, 0)
    """)
    game.page.evaluate("""() => {
        const pen = OffscreenCanvasRenderingContext2D.prototype, { getImageData } = pen;
        pen.getImageData = null;
        window.allowReading = () => (pen.getImageData = getImageData);
    }""")
    picture, _ = drawn_by(game.evaluate, renderer)
    game.page.evaluate("() => void allowReading()")
    source = Image.open(io.BytesIO(sheets()["9.png"]))
    for x in range(24):
        for y in range(24):
            *color, alpha = source.getpixel((x, y))
            tinted = [
                part * tint * alpha / 255**2
                for part, tint in zip(color, (250, 100, 0), strict=True)
            ]
            assert picture.getpixel((x, y)) == pytest.approx(tinted, abs=3)


CROWD = """
    import bee_web as bee
    game = bee.Engine(320, 240, background="black"{})
    for _ in range({}):
        game.add(bee.Rectangle(0, 0, 320, 240, color="red"))
    game.run()
"""
AS_IF_ON_A_GPU = """{
  const { getContext } = HTMLCanvasElement.prototype, gl = WebGL2RenderingContext.prototype;
  const { getParameter, drawArraysInstanced } = gl;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false });
  };
  gl.getParameter = function (name) {
    const value = getParameter.call(this, name);
    return typeof value === "string" ? "A GPU" : value;
  };
  gl.drawArraysInstanced = () => (window.usedWebgl = true);
}"""
HAS_FETCHED = (
    "performance.getEntriesByType('resource').some((each) => /bridge-webgl/.test(each.name))"
)


def test_auto_fetches_webgl_at_the_first_long_run(open_game):
    game = open_game(CROWD.format("", 10), paused=True, init_script=AS_IF_ON_A_GPU)
    game.step(3)
    assert not game.page.evaluate(HAS_FETCHED)
    game.evaluate("for _ in range(300): game.add(bee.Rectangle())")
    game.page.wait_for_function("document.querySelector('bee-game').step(1), window.usedWebgl")
    assert game.page.evaluate(HAS_FETCHED)


def test_with_no_webgl_it_is_all_drawn_by_canvas_2d(open_game):
    without = """{
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "2d" ? getContext.call(this, kind, options) : null;
      };
    }"""
    source = CROWD.format(", renderer='webgl'", 210)
    game = open_game(source, paused=True, init_script=without, viewport=(320, 240))
    game.step()
    assert game.screenshot().getpixel((9, 9)) == (255, 0, 0)


def test_things_that_look_alike_share_a_picture_and_others_do_not(game):
    """More than the atlas would hold, or could make in these few frames, were each its own."""
    game.evaluate("""
        scene, rng = start(), random.Random(1)
        for at in range(1500):
            x, y, color = rng.randrange(320), rng.randrange(240), rng.choice(["red", "gold"])
            scene.add(bee.Polygon([(0, 0), (40, 0), (0, 30)], x, y, color=color))
            scene.add(bee.Text(f"-{at % 3}", x, y, font_size=40, color=color, draw_layer="world"))
    """)
    picture, instances = drawn_by(game.evaluate, "webgl", 10)
    assert instances == 3000
    assert_alike(drawn_by(game.evaluate, "canvas")[0], picture)
