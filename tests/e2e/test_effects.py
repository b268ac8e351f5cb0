"""Lights and effects, by the pixels that they give."""

import pytest
from PIL import ImageChops, ImageFilter, ImageStat

from tests.e2e.picture_stage import (
    BLACK,
    BLUE,
    GREY,
    LIME,
    NO_WEBGL,
    RED,
    SOURCE,
    WHITE,
    Stage,
    near,
    open_stage,
    row,
    sheet,
    worst_difference,
)


@pytest.fixture(scope="module")
def stage(open_shared_game):
    return open_stage(open_shared_game)


def test_lights_add_to_the_ambient_and_spare_the_screen(stage):
    picture = stage.show("""
        floor()
        scene.ambient = (0, 0, 100)
        light = add(bee.Light(100.5, 80.5, radius=60, color="red"))
        square(20, 20, "white", draw_layer="ui")
    """)
    assert row(picture, 80, 100, 130, 165) == [
        near((255, 0, 100)),
        near((143, 0, 100)),
        (0, 0, 100),
    ]
    assert row(picture, 20, 20) == [WHITE]
    picture = stage.then("light.cone, light.rotation, light.alpha = 90, 180, 0.5")
    assert row(picture, 80, 70, 130) == [near((72, 0, 100)), (0, 0, 100)]
    picture = stage.then("light.cone = None; scene.camera.zoom = 2; scene.camera.x = 130")
    assert row(picture, 80, 41, 101) == [near((128, 0, 100)), near((72, 0, 100))]
    assert row(stage.then("scene.ambient = None"), 80, 41) == [WHITE]


def test_a_camera_has_only_the_lights_of_its_passes_and_may_be_unlit(stage):
    picture = stage.show("""
        floor()
        scene.ambient = "black"
        add(bee.Light(50, 80, radius=40, intensity=2, draw_layer="ysort"))
        scene.camera.viewport = (0, 0, 100, 160)
        right = scene.add_camera((100, 0, 100, 160))
        right.hidden_layers = ["ysort"]
    """)
    assert row(picture, 80, 50, 150, 199) == [near(WHITE), BLACK, BLACK]
    assert row(stage.then("right.lit = False"), 80, 99, 199) == [BLACK, WHITE]


def test_warm_lights_stay_warm_where_they_overlap(stage):
    picture = stage.show("""
        floor()
        scene.ambient = "#202038"
        for x in (70, 130):
            add(bee.Light(x, 80, radius=90, color="#ff9a40"))
    """)
    # Their plain sum is (255, 255, 157).
    assert row(picture, 80, 100) == [near((245, 194, 127))]


def test_solids_and_solid_tiles_cast_shadows(stage):
    picture = stage.show("""
        floor()
        game.ambient = "black"
        hero = add(bee.Entity(100, 80, 10, 10, anchor=(0.5, 0.5), solid=True))
        hero.add_child(bee.Light(radius=1000, shadows=True))
        wall = add(bee.Entity(130, 70, 10, 20, solid=True))
        sheet = image(10, 10, "white")
        level = add(bee.TileMap.blank(10, 16, image=sheet, tile_size=10, solid=True))
        tiles = level.layer("tiles")
        for cell in ((5, 7), (6, 7), (5, 8), (6, 8)):
            tiles.set_tile(*cell, 0)
    """)
    lit = near(WHITE, 8)
    assert row(picture, 80, 40, 55, 65, 120, 135, 150) == [BLACK, lit, lit, lit, lit, BLACK]
    assert row(picture, 55, 40, 150) == [lit, lit]
    assert row(stage.then("wall.solid = False"), 80, 150) == [lit]


def test_a_scene_on_top_is_lit_apart_from_the_one_beneath(stage):
    picture = stage.show("""
        floor()
        game.ambient = "#808080"
        menu = bee.Scene()
        menu.add(bee.Sprite(image(20, 20, "#ff000080"), 100, 80))
        game.scenes.push(menu, overlay=True)
    """)
    stage.then("game.scenes.pop()")
    assert row(picture, 80, 50, 100) == [(128, 128, 128), near((128, 64, 64), 5)]


def test_an_outline_is_faded_moved_and_zoomed_with_its_entity(stage):
    picture = stage.show("line = bee.Outline('lime', 3); hero = square(effects=[line])")
    assert row(picture, 80, 86, 87, 89, 90, 112, 113) == [GREY, LIME, LIME, RED, LIME, GREY]
    picture = stage.then("hero.x += 30; hero.alpha = 0.5; hero.rotation = 90")
    assert row(picture, 80, 100, 130, 141) == [GREY, near((160, 32, 32)), near((32, 160, 32))]
    picture = stage.then("hero.x, hero.alpha, scene.camera.zoom = 100, 1, 2")
    assert row(picture, 80, 119, 120, 125, 126) == [RED, LIME, LIME, GREY]
    picture = stage.then("hero.image.fill('blue'); line.color = 'red'")
    assert row(picture, 80, 119, 120) == [
        BLUE,
        RED,
    ]
    assert row(stage.then("line.enabled = False"), 80, 119, 120) == [BLUE, GREY]


def test_children_and_hooks_share_their_parents_effects(stage):
    picture = stage.show("""
        pair = add(bee.Entity(80, 80, effects=[bee.Outline("lime", 2)]))
        pair.add_child(bee.Sprite(image(20, 20, "red"), effects=[bee.ColorAdjust(brightness=0)]))
        painted = pair.add_child(bee.Entity(10, -10, 20, 20))
        def draw(ctx):
            ctx.fillStyle = "blue"
            ctx.fillRect(0, 0, 20, 20)
        painted.draw = draw
        square(115, 80, "white")
    """)
    assert row(picture, 80, 67, 68, 89, 90, 104, 105) == [GREY, LIME, BLACK, BLUE, BLUE, WHITE]
    assert row(picture, 69, 100) == [LIME]


def test_a_parents_effects_leave_room_for_those_of_its_children(stage):
    alone = stage.show("""
        holder = add(bee.Entity(100, 80))
        inner = holder.add_child(bee.Entity(effects=[bee.Outline("lime", 6)]))
        inner.add_child(bee.Sprite(image(20, 20, "red"), effects=[bee.Outline("blue", 9)]))
    """)
    assert row(alone, 80, 115, 122) == [BLUE, LIME]
    assert worst_difference(stage.then("holder.effects = [bee.Vignette(0)]"), alone) <= 3


def test_a_shadow_falls_one_way_and_comes_into_view_before_its_entity(stage):
    picture = stage.show("""
        shadow = bee.Shadow("blue", (30, 0), blur=0)
        square(rotation=180, effects=[shadow])
        square(-30, 20, effects=[shadow])
    """)
    assert row(picture, 80, 70, 100, 130) == [GREY, RED, BLUE]
    assert row(picture, 20, 5, 11) == [BLUE, GREY]


@pytest.mark.parametrize("radius", [1.5, 4, 9, 24])
def test_a_blur_is_gaussian_up_to_the_edge_of_the_view(stage, radius):
    sharp = stage.show("square(color='white', scale=3); square(0, 0, 'lime', scale=2)")
    blurred = stage.then(f"scene.camera.effects = [bee.Blur({radius})]")
    wanted = sharp.filter(ImageFilter.GaussianBlur(radius / 2))
    assert worst_difference(blurred, wanted) <= 20 < worst_difference(sharp, wanted)
    assert blurred.getpixel((199, 159)) == near(GREY, 2)


def test_a_layers_effects_leave_the_other_layers_alone(stage):
    picture = stage.show("""
        square(50, 80, draw_layer="background"), square(100, 80), square(150, 80, draw_layer="ui")
        game.layers.configure("world", effects=[bee.ColorAdjust(saturation=0)])
        game.layers.configure("ui", effects=[bee.Glow("lime", 10)])
    """)
    assert row(picture, 80, 20, 50, 100, 150) == [GREY, RED, near((54, 54, 54)), RED]
    assert picture.getpixel((161, 80))[1] > 180 > picture.getpixel((166, 80))[1] > 70


def test_each_camera_has_its_own_effects(stage):
    picture = stage.show("""
        floor()
        scene.camera.viewport = (0, 0, 100, 160)
        right = scene.add_camera((100, 0, 100, 160), effects=[bee.Vignette(1, 0.5, "blue")])
        game.layers.configure("world", effects=[bee.ColorAdjust(brightness=0.5)])
    """)
    half = near((128, 128, 128))
    assert row(picture, 0, 0, 99, 100, 199) == [half, half, near(BLUE), near(BLUE)]
    assert row(picture, 80, 150) == [half]


def test_pixelate_and_mask(stage):
    picture = stage.show("square(90, 70, 'white'); scene.camera.effects = [bee.Pixelate(40)]")
    assert sorted(picture.getcolors()) == [(1600, near((112, 112, 112))), (30400, GREY)]
    picture = stage.show("""
        mask = bee.Mask(image(2, 2, "black"), scale=0.5, offset=(5, 0))
        square(effects=[mask])
    """)
    assert row(picture, 80, 99, 100, 109) == [GREY, RED, RED]
    assert row(stage.then("mask.invert = True"), 80, 99, 100) == [RED, GREY]
    picture = stage.show("""
        line = add(bee.Line([(50, 80), (150, 80)], thickness=20))
        line.effects = [bee.Mask(image(2, 2, "black"))]
    """)
    assert row(picture, 72, 100) == row(picture, 80, 42) == [WHITE]


BOXLESS = {
    "tiles": 'bee.TileMap.from_rows(["#" * 20] * 20, {"#": 0}, image=red, tile_size=20, x=-100, '
    'y=-120).layer("tiles")',
    "swarm": "bee.Swarm(red, width=400, height=400); thing.spawn(x=290, y=80); "
    "thing.spawn(x=-90, y=80)",
}


def show_boxless(stage, kind, code):
    """Something red with no box of its own, which is 400 high and fills the screen."""
    return stage.show(f"""
        red = image(20, 20, "red")
        thing = {BOXLESS[kind]}
        add(thing.parent or thing)
        {code}
    """)


@pytest.mark.parametrize("kind", BOXLESS)
def test_the_mask_of_what_has_no_box_is_stretched_over_the_screen(stage, kind):
    picture = show_boxless(stage, kind, "thing.effects = [bee.Mask(red, scale=0.5)]")
    assert row(picture, 80, 45, 55, 145, 155) == [GREY, RED, RED, GREY]
    turned = stage.then("scene.camera.rotation = 30")
    for y, inside in ((36, GREY), (44, RED), (116, RED), (124, GREY)):
        assert row(turned, y, 45, 55, 145, 155) == [GREY, inside, inside, GREY]


@pytest.mark.parametrize("kind", BOXLESS)
@pytest.mark.parametrize(
    "view",
    [
        "others = []",
        "others = [bee.Shadow(offset=(40, 40))]",
        "others = []; scene.camera.rotation, scene.camera.zoom = 30, 1.5",
        "others = []; scene.camera.viewport = (110, 20, 80, 100)",
    ],
)
def test_the_vignette_of_what_has_no_box_is_that_of_its_camera(stage, kind, view):
    setup = f"{view}; vignette = bee.Vignette(1, 0.1, 'blue')"
    on_thing = show_boxless(stage, kind, f"{setup}; thing.effects = [vignette, *others]")
    on_camera = stage.then("thing.effects, scene.camera.effects = [], [vignette]")
    assert on_camera.getextrema()[2][1] > 240
    assert worst_difference(on_thing, on_camera) <= 6


def test_the_vignette_of_a_stamped_swarm_spans_the_surface(stage):
    picture = stage.show("""
        swarm = bee.Swarm(image(400, 400, "red"), effects=[bee.Vignette(1, 0.1, "blue")])
        add(swarm).spawn()
        surface = bee.Surface(100, 60)
        surface.stamp(swarm, 30, 10)
        swarm.destroy()
        add(bee.Sprite(surface, 0, 0, anchor=(0, 0)))
    """)
    assert row(picture, 30, 50) == [near(RED)]
    assert row(picture, 0, 0, 99) == row(picture, 59, 0, 99) == [near(BLUE)] * 2


@pytest.mark.parametrize("kind", BOXLESS)
def test_the_squares_of_what_has_no_box_move_with_it(stage, kind):
    stripe = "red.context.fillRect(0, 0, 5, 20); thing.effects = [bee.Pixelate(20)]"
    before = show_boxless(stage, kind, f"{stripe}; scene.camera.y -= 7")
    after = stage.then("scene.camera.x += 7")
    assert worst_difference(before.crop((7, 0, 200, 160)), after.crop((0, 0, 193, 160))) <= 3
    plain = stage.then("thing.effects = []")
    assert len(set(row(after, 80, *range(13, 33)))) == 1 and worst_difference(after, plain) > 40


def test_a_level_line_is_shaded_and_pixelated_over_its_thickness(stage):
    picture = stage.show("""
        line = add(bee.Line([(50, 80), (150, 80)], thickness=20))
        line.effects = [bee.Vignette(1, 0, "blue")]
    """)
    middle, end = row(picture, 80, 100, 41)
    assert middle == near(WHITE, 6) and end[0] < 200
    assert picture.getpixel((100, 70))[0] < 200 and picture.getpixel((100, 60)) == GREY
    picture = stage.then("line.effects = [bee.Pixelate(20)]")
    half = near((160, 160, 160))
    assert [picture.getpixel((100, y)) for y in (59, 60, 99, 100)] == [GREY, half, half, GREY]


def test_colours_are_adjusted_as_css_does(stage, open_game):
    picture = stage.show("""
        floor("#c06030")
        adjust = bee.ColorAdjust(brightness=0.9, contrast=1.2, saturation=0.7, hue=100)
        scene.camera.effects = [adjust]
    """)
    by_css = open_game.page().page.evaluate("""() => {
        const ctx = new OffscreenCanvas(1, 1).getContext("2d");
        ctx.filter = "hue-rotate(100deg) saturate(0.7) brightness(0.9) contrast(1.2)";
        ctx.fillStyle = "#c06030";
        ctx.fillRect(0, 0, 1, 1);
        return [...ctx.getImageData(0, 0, 1, 1).data].slice(0, 3);
    }""")
    assert picture.getpixel((5, 5)) == near(tuple(by_css))


def test_a_shader_gets_its_picture_and_uniforms(stage):
    picture = stage.show('''
        shader = bee.Shader("""
            uniform float edge;
            void main() {
                color = uv.y < 0.5 ? tone : texture(other, uv);
                if (uv.x * size.x < edge) color = texture(image, uv).gbra;
            }""", edge=5, tone="lime", other=image(1, 1, "white"))
        square(effects=[shader])
    ''')
    assert row(picture, 75, 89, 94, 95) == [GREY, BLUE, LIME]
    assert row(picture, 85, 95, 110) == [WHITE, GREY]
    picture = stage.then("shader.run_action(bee.Tween(0.1, edge=15, tone='red'))", frames=7)
    assert row(picture, 75, 104, 105) == [BLUE, RED]


def test_a_picture_that_was_made_while_the_context_was_lost_is_shaded_afterwards(stage):
    page = stage.page.page
    page.evaluate("""() => {
        const { prototype } = WebGL2RenderingContext, real = prototype.drawArrays;
        prototype.drawArrays = function (...given) {
            [prototype.drawArrays, window.shading] = [real, this];
            real.apply(this, given);
        };
    }""")
    stage.show("""
        green = bee.Shader("void main() { color = vec4(0, 1, 0, 1); }")
        square(50, effects=[green])
    """)
    page.evaluate("""() => new Promise((done) => {
        shading.canvas.addEventListener("webglcontextlost", () => setTimeout(done));
        window.loser = shading.getExtension("WEBGL_lose_context");
        loser.loseContext();
    })""")
    assert row(stage.then("square(150, color='blue', effects=[green])"), 80, 150) == [BLUE]
    page.evaluate("""() => new Promise((done) => {
        shading.canvas.addEventListener("webglcontextrestored", done);
        loser.restoreContext();
    })""")
    assert row(stage.then(), 80, 50, 150) == [LIME, LIME]


def test_a_broken_shader_file_names_its_line(stage):
    found = stage.page.evaluate("""
        try:
            bee.Shader("broken.glsl")
        except bee.ShaderError as error:
            found = error.filename.rpartition("/")[2], error.lineno, error.text.strip()
        found
    """)
    assert found == ["broken.glsl", 2, "color = oops;"]


def test_a_broken_shader_shows_its_own_line_on_the_error_page(open_game):
    source = '''\
        import bee_web as bee
        game = bee.Engine(400, 300)
        WAVE = """
        void main() {
            color = textur(image, uv);
        }
        """
        game.camera.effects = [bee.Shader(WAVE)]
    '''
    page = open_game(source, wait=False)
    report = page.wait_for_error()
    assert (report["type"], report["file"], report["line"]) == ("ShaderError", "main.py", 5)
    assert "textur" in report["message"]
    page.page.get_by_text("color = textur(image, uv);").first.wait_for()


EVERYTHING = """
    import random
    random.seed(1)
    scene.ambient = "#506080"
    add(bee.Light(60, 60, radius=150, color="orange", shadows=True))
    effects = [[], [bee.Outline()], [bee.Glow("cyan")], [bee.Shadow()], [bee.Blur(3)],
               [bee.ColorAdjust(hue=70, saturation=1.5)], [bee.Pixelate(3)]]
    for at in range(700):
        place = random.uniform(0, 200), random.uniform(0, 160)
        sprite = add(bee.Sprite("sheet.png", *place, scale=2, rotation=at % 3 * 25, solid=at < 4))
        sprite.effects = effects[at % len(effects)] if at % 10 == 0 else []
    scene.camera.effects = [bee.Glow(strength=0.3), bee.Vignette(), bee.ColorAdjust(contrast=1.1)]
"""


def test_the_picture_is_the_same_without_webgl_and_shaders_warn_once(stage, open_game):
    with_webgl = stage.show(f"    game.canvas.renderer = 'webgl'{EVERYTHING}")
    plain = Stage(open_game(SOURCE, {"sheet.png": sheet()}, paused=True, init_script=NO_WEBGL))
    plain.show(EVERYTHING)
    without = plain.then("""
        import warnings
        with warnings.catch_warnings(record=True) as heard:
            scene.camera.effects.append(bee.Shader("void main() { color = vec4(1); }"))
            scene.camera.effects.append(bee.Shader("void main() { color = vec4(0); }"))
    """)
    assert plain.page.evaluate("[str(each.message) for each in heard]") == [
        "Shaders are skipped, since this browser has no WebGL2."
    ]
    assert min(ImageStat.Stat(without).stddev) > 20
    assert max(ImageStat.Stat(ImageChops.difference(with_webgl, without)).mean) < 4


def test_tweened_effects_and_dropped_surfaces_take_no_more_images(stage):
    stage.show("""
        import gc
        glow = bee.Glow("white")
        glow.run_action(bee.Tween(10, radius=40))
        square(effects=[glow]).add_child(bee.Circle(0, 0, 4, effects=[glow]))
        square(effects=[glow])

        def highest_handle():
            gc.collect()
            return len(game.host.bridge("replay").imageVersions)
    """)
    counts = []
    for _ in range(3):
        stage.then("for _ in range(20): bee.Surface(8, 8)", frames=30)
        counts.append(stage.page.evaluate("highest_handle()"))
    assert counts[2] == counts[1]
