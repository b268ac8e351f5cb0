"""Surfaces, lights and effects, by the pixels that they give."""

import base64
import textwrap
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

SOURCE = """
    import bee_web as bee
    game = bee.Engine(200, 160, background="#404040", scaling="fixed")

    def image(width, height, color):
        surface = bee.Surface(width, height)
        surface.fill(color)
        return surface

    def restart():
        global scene, add
        game.canvas.renderer, game.canvas.pixel_art, game.ambient = "auto", False, None
        for layer in game.layers.list():
            game.layers.configure(layer.name, effects=[])
        scene = bee.Scene()
        add = scene.add
        game.scenes.switch(scene)

    def square(x=100, y=80, color="red", **settings):
        return add(bee.Sprite(image(20, 20, color), x, y, **settings))

    def floor(color="white"):
        add(bee.Rectangle(0, 0, 200, 160, anchor=(0, 0), color=color))

    game.run()
"""
# Safari has no such property, so nothing may lean on it.
NO_FILTER = """for (const kind of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
    delete kind.prototype.filter;"""
NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : real.call(this, kind, ...rest);
    };"""
GREY, WHITE, BLACK = (64, 64, 64), (255, 255, 255), (0, 0, 0)
RED, LIME, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


class Stage:
    def __init__(self, page):
        self.page = page

    def show(self, code):
        """The picture of a new scene."""
        self.page.evaluate("restart()")
        self.page.step()
        return self.then(code)

    def then(self, code="", frames=1):
        self.page.evaluate(textwrap.dedent(code) + "\nNone")
        self.page.step(frames)
        return Image.open(BytesIO(base64.b64decode(self.data_url().partition(",")[2]))).convert(
            "RGB"
        )

    def data_url(self):
        return self.page.canvas.evaluate("canvas => canvas.toDataURL()")


def sheet():
    """Two frames of 4x4: magenta, with a green or a blue top left quarter."""
    picture, out = Image.new("RGB", (8, 4), "magenta"), BytesIO()
    picture.paste("lime", (0, 0, 2, 2))
    picture.paste("blue", (4, 0, 6, 2))
    picture.save(out, "PNG")
    return out.getvalue()


@pytest.fixture(scope="module")
def stage(open_shared_game):
    files = {"sheet.png": sheet(), "broken.glsl": "void main() {\r\n  color = oops;\r\n}\r\n"}
    return Stage(open_shared_game(SOURCE, files, paused=True, init_script=NO_FILTER))


def near(color, tolerance=3):
    return pytest.approx(color, abs=tolerance)


def row(picture, y, *xs):
    return [picture.getpixel((x, y)) for x in xs]


def worst_difference(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def test_a_sprite_shows_each_change_of_its_surface(stage):
    assert row(stage.show("s = square().image"), 80, 100) == [RED]
    picture = stage.then("s.set_pixel(10, 10, 'lime'); s.set_pixel(11, 10, 'transparent')")
    assert row(picture, 80, 99, 100, 101) == [RED, LIME, GREY]
    stage.then("kept = s.context; kept.fillStyle = 'blue'")
    picture = stage.then("s.set_pixel(0, 10, 'white'); kept.fillRect(10, 0, 1, 20)")
    assert row(picture, 80, 90, 100, 102) == [WHITE, BLUE, RED]
    assert stage.page.evaluate("s.get_pixel(10, 3), s.get_pixel(0, 10)") == [
        [*BLUE, 255],
        [*WHITE, 255],
    ]
    picture = stage.then("s.write(bytes([0, 255, 0, 255]) * 400)")
    assert picture.crop((90, 70, 110, 90)).getcolors() == [(400, LIME)]


def test_tiles_and_particles_show_a_change_of_their_surface(stage):
    stage.show("""
        s = image(10, 10, "red")
        add(bee.TileMap.blank(4, 4, image=s, tile_size=10)).layer("tiles").fill(0)
        add(bee.Particles(100, 80, image=s, rate=60, speed=0, sizes=10, alphas=1, colors="white"))
    """)
    assert stage.then(frames=30).getpixel((20, 20)) == RED
    picture = stage.then("s.fill('lime')")
    assert [picture.getpixel(point) for point in ((20, 20), (100, 80))] == [LIME, LIME]


def test_pixels_set_far_apart_keep_what_was_painted_between_them(stage):
    picture = stage.show(
        "s = square().image; s.set_pixel(0, 0, 'lime'); s.set_pixel(0, 19, 'lime')"
    )
    assert sorted(picture.crop((90, 70, 110, 90)).getcolors()) == [(2, LIME), (398, RED)]


PAINTINGS = [
    "c.fillRect(150, 150, -100, '20')",
    "c.translate(200, 20); c.rotate(1); c.scale(3, 1); c.fillRect(0, 0, 70, 9)",
    "c.lineWidth = 80; c.strokeRect(150, 150, 9, 9)",
    "c.moveTo(20, 90); c.translate(200, 0); c.bezierCurveTo(0, 300, 99, 300, 0, 0); c.fill()",
    "c.lineWidth = 30; c.moveTo(9, 80); c.lineTo(99, 95); c.lineTo(9, 110); c.stroke()",
    "c.arc(160, 160, 40, 0, 7); c.resetTransform(); c.ellipse(300, 99, 9, 80, 1, 0, 7); c.fill()",
    "c.moveTo(9, 9); c.arcTo(40, 9, 9, 19, 60); c.fill()",
    "c.fill(js.Path2D.new('M 9 9 h 200 v 99'))",
    "c.font = '90px serif'; c.textAlign = 'right'; c.fillText('Ågj', 300, 180)",
    "c.font = '20px serif'; c.wordSpacing = '-150px'; c.fillText('a b c', 200, 100, 99)",
    "c.globalCompositeOperation = 'clear'; c.shadowColor = 'red'; c.shadowBlur = 1; "
    "c.drawImage(image(9, 9, 'lime').source, 9, 9)",
    "s.fill('red'); c.rect(99, 99, 70, 70); s.read(); c.fill()",
    "s.fill('red'); s.set_pixel(9, 9, 'lime'); c.fillRect(0, 0, 30, 30)",
    "c.shadowColor = 'lime'; c.shadowBlur = 40; c.shadowOffsetX = 99; c.fillRect(80, 80, 30, 30)",
    "c.globalCompositeOperation = 'destination-in'; c.fillRect(0, 0, 30, 30)",
    "c.drawImage(image(80, 80, 'lime').source, 100, 100)",
    "c.drawImage(s.source, 0, 0, 9, 9, 100, 100, 99, 99); c.clearRect(200, 200, 70, 70)",
    "c.translate(99, 0); c.putImageData(js.ImageData.new(40, 40), 40, 40)",
    "s.stamp(bee.Circle(0, 0, 20), 130, 130, blend='erase')",
    "s.set_pixel(70, 70, 'lime'); c.fillRect(0, 0, 9, 9); s.set_pixel(9, 9, 'lime')",
]


def test_what_python_reads_follows_each_kind_of_painting(stage):
    stage.show("import js; s = bee.Surface(384, 320); c = s.context")
    for painting in PAINTINGS:
        assert stage.page.evaluate(f"""
            s.fill("blue"); before = s.read()
            c.save(); c.beginPath(); {painting}; c.restore()
            s.source; before != s.read() == c.getImageData(0, 0, 384, 320).data.to_bytes()
        """), painting


def test_the_context_reads_what_python_has_set(stage):
    stage.show("s = bee.Surface(4, 4); c = s.context")
    read = "s.set_pixel(1, 1, 'red'); list(c.getImageData(1, 1, 1, 1).data)"
    assert stage.page.evaluate(read) == [*RED, 255]


@pytest.mark.parametrize("look", ["tint='cyan'", "color_key='red'"])
def test_painting_on_a_surface_that_is_all_new_is_not_measured_and_is_not_missed(stage, look):
    stage.show(f"""
        from pyodide.ffi import create_proxy
        s = image(200, 160, "white")
        add(bee.Sprite(s, anchor=(0, 0), {look}))
        c, measured = s.context, []
        real = c.getTransform.bind(c)
        c.getTransform = create_proxy(lambda: measured.append(1) or real())
    """)
    stage.then("s.fill('blue'); measured.clear(); c.rect(0, 0, 9, 9); c.fill()")
    assert stage.page.evaluate("measured") == []
    picture = stage.then("c.fillStyle = 'lime'; c.fillRect(0, 0, 9, 9)")
    assert row(picture, 4, 4, 20) == [LIME, BLUE]


def test_a_source_outlives_its_surface(stage):
    picture = stage.show("""
        import gc
        source = image(20, 20, "lime").source
        gc.collect()
        add(bee.Entity(0, 0, 20, 20, draw=lambda ctx: ctx.drawImage(source, 0, 0)))
    """)
    assert row(picture, 10, 10) == [LIME]


def test_an_erasing_stamp_holds_nothing_of_the_one_before(stage):
    stage.show("""
        s = image(60, 60, "blue")
        s.stamp(bee.Rectangle(0, 0, 20, 20), 2, 2, blend="erase")
        s.stamp(bee.Circle(0, 0, 10), 40, 40, blend="erase")
    """)
    assert stage.page.evaluate("[s.get_pixel(at, at)[3] for at in (9, 31, 40)]") == [0, 255, 0]


COUNT_SENT_PIXELS = """() => {
    window.sent = 0;
    const watch = ({ prototype }, name, pixels) => {
        const call = prototype[name];
        prototype[name] = function (...given) {
            sent += pixels(...given);
            return call.apply(this, given);
        };
        undo.push(() => (prototype[name] = call));
    };
    const area = ({ width, height }) => width * height;
    window.undo = [];
    for (const name of ["texImage2D", "texSubImage2D"])
        watch(WebGL2RenderingContext, name, (...given) => area(given.at(-1)));
    const offGpu = (image) => image.getContext("2d")?.getContextAttributes().willReadFrequently;
    watch(CanvasRenderingContext2D, "drawImage", (image) => (offGpu(image) ? area(image) : 0));
    watch(OffscreenCanvasRenderingContext2D, "putImageData", area);
}"""


@pytest.mark.parametrize("renderer", ["canvas", "webgl"])
def test_only_what_changed_of_a_surface_is_sent_again(stage, renderer):
    stage.show(f"""
        game.canvas.renderer, s = {renderer!r}, image(640, 640, "red")
        add(bee.Sprite(s, anchor=(0, 0)))
        for _ in range(200):
            add(bee.Rectangle(0, 0, 1, 1))
    """)
    stage.then("s.set_pixel(10, 100, 'lime')")
    stage.page.canvas.evaluate(COUNT_SENT_PIXELS)
    stage.then("s.context.clearRect(90, 90, 20, 20)")
    picture = stage.then("s.stamp(image(4, 4, '#00f8'), 150, 98)", frames=2)
    sent = stage.page.canvas.evaluate("() => (undo.forEach((each) => each()), sent)")
    assert row(picture, 100, 10, 50, 100, 151) == [LIME, RED, GREY, near((119, 0, 136))]
    assert sent == 2 * 64 * 64
    assert row(stage.then("s.fill('blue')"), 100, 10, 100) == [BLUE, BLUE]
    assert row(stage.then("s.set_pixel(10, 100, 'red')"), 100, 10, 100) == [RED, BLUE]


def test_stamps_of_images_and_entities(stage):
    picture = stage.show("""
        s = image(200, 160, "white")
        add(bee.Sprite(s, anchor=(0, 0)))
        s.stamp("sheet.png", 10, 10)
        bar = bee.Rectangle(500, 500, 40, 10, color="red", anchor=(0.5, 0.5), rotation=90)
        bar.add_child(bee.Sprite(image(4, 4, "lime"), 30, 0, effects=[bee.Outline("blue", 2)]))
        s.stamp(bar, 100, 50)
        s.stamp(bee.Circle(0, 0, 10), 150, 50, blend="erase")
    """)
    assert row(picture, 10, 9, 10, 14, 18) == [WHITE, LIME, BLUE, WHITE]
    assert row(picture, 65, 90, 100) == [WHITE, RED]
    assert row(picture, 80, 100, 103, 105) == [LIME, BLUE, WHITE]
    assert row(picture, 50, 150, 162) == [GREY, WHITE]


STAMPED = {
    "markup": "bee.Text('a[color=red]b[/color][img=sheet.png]', markup=True)",
    "widgets": "bee.Column(bee.Button('Go'), bee.Row(bee.Label('a'), bee.Label('b')))",
    "clipped": "bee.ScrollView(bee.Button('Go', width=90, height=90), width=50, height=40)",
    "effects": "bee.Sprite('sheet.png', scale=4, effects=[bee.Outline('blue', 2)])",
    "map": "bee.TileMap.from_rows(['#o'] * 9, {'#': 0, 'o': 1}, image='sheet.png', tile_size=4)",
    "swarm": "(lambda s: (s.spawn(scale=5), s)[1])(bee.Swarm('sheet.png', rotation=90))",
}
SURROUNDINGS = {
    "no game": "",
    "a parent that clips": "add(bee.Entity(0, 0, 2, 2, clip_children=True)).add_child(it)",
    "a faded parent": "add(bee.Entity(alpha=0)).add_child(it)",
    "a parent with effects": "add(bee.Entity(effects=[bee.Blur(9)])).add_child(it)",
    "a moved camera": "add(it); scene.camera.position = (-500, 0)",
}


@pytest.mark.parametrize("kind", STAMPED)
def test_a_stamp_looks_as_its_entity_does_whatever_surrounds_that(stage, kind):
    make = f"it = bee.Entity(60, 40); it.add_child({STAMPED[kind]})"
    on_screen = stage.show(f"{make}; add(it)")
    assert len(on_screen.getcolors(9999)) > 2
    for name, surround in SURROUNDINGS.items():
        stage.show(f"{make}; {surround}")
        stage.then("s = bee.Surface(200, 160); s.stamp(it, 60, 40)")
        stamped = stage.show("add(bee.Sprite(s, anchor=(0, 0)))")
        # Letters on a clear surface are smoothed a little differently.
        assert sum(ImageStat.Stat(ImageChops.difference(stamped, on_screen)).mean) < 0.1, name


def test_a_stamp_makes_a_minimap_of_more_than_is_in_view(stage):
    picture = stage.show("""
        level = add(bee.TileMap.blank(400, 400, image=image(4, 4, "lime"), tile_size=4))
        level.layer("tiles").fill(0)
        level.layer("tiles").y_sort = True
    """)
    picture = stage.then("""
        s, level.scale = bee.Surface(120, 120), 1 / 16
        s.stamp(level)
        level.destroy()
        add(bee.Sprite(s, anchor=(0, 0)))
    """)
    assert row(picture, 98, 1, 98, 102) == [LIME, LIME, GREY]


def test_stamping_leaves_the_entity_as_it_was_drawn(stage):
    before = stage.show("""
        holder = add(bee.Entity(50, 50, 30, 30, clip_children=True, alpha=0.5))
        it = holder.add_child(bee.Rectangle(10, 10, 40, 40))
        it.add_child(bee.Text("tag"))
        scene.camera.position = (70, 70)
    """)
    assert stage.then("bee.Surface(9, 9).stamp(it)").tobytes() == before.tobytes()


def test_styles_left_on_the_context_neither_change_a_stamp_nor_are_lost(stage):
    def stamped(styles):
        return stage.show(f"""
            s = image(200, 160, "white")
            add(bee.Sprite(s, anchor=(0, 0)))
            pen = s.context
            {styles}
            s.stamp(bee.Line([(0, 0), (150, 0)], color="red", thickness=6), 20, 20)
            s.stamp(bee.Rectangle(0, 0, 50, 30, outline="blue", outline_width=8), 20, 50)
            s.stamp(bee.Text("Pit lane", color="black"), 20, 110)
        """)

    plain = stamped("")
    styles = 'pen.setLineDash([9, 30]); pen.lineJoin = "bevel"; pen.letterSpacing = "9px"'
    assert stamped(styles).tobytes() == plain.tobytes()
    assert stage.page.evaluate("pen.lineJoin") == "bevel"


def test_a_camera_draws_a_lit_world_on_a_surface(stage):
    picture = stage.show("""
        s = bee.Surface(40, 40)
        square(color="white")
        scene.ambient = "red"
        scene.add_camera(target=s).position = (100, 80)
        add(bee.Sprite(s, anchor=(0, 0), draw_layer="ui"))
    """)
    assert row(picture, 20, 5, 20) == [(64, 0, 0), RED]
    assert stage.page.evaluate("s.get_pixel(20, 20)") == [*RED, 255]


WATCH_CUTTING = """() => {
    const { prototype } = OffscreenCanvasRenderingContext2D, real = prototype.fillRect;
    window.cut = [];
    prototype.fillRect = function (...box) {
        if (this.globalCompositeOperation === "multiply") cut.push(this.canvas);
        real.apply(this, box);
    };
    window.stopWatching = () => { prototype.fillRect = real; };
}"""


def test_large_tinted_images_are_cut_once_and_dropped_when_their_tint_has_passed(stage):
    stage.show("layers = [add(bee.Sprite(image(1500, 1000, 'white'), tint='red')) for _ in 'abcd']")
    stage.page.canvas.evaluate(WATCH_CUTTING)
    assert row(stage.then(frames=3), 80, 100) == [RED]
    for tint in ("blue", "lime"):
        picture = stage.then(f"layers[-1].tint = {tint!r}", frames=2)
    assert row(picture, 80, 100) == [LIME]
    # A dropped canvas has no width.
    widths = stage.page.canvas.evaluate("() => (stopWatching(), cut.map((each) => each.width))")
    assert widths == [0, 1500]


@pytest.mark.parametrize("repeat", [False, True])
def test_a_large_image_whose_tint_keeps_changing_needs_no_more_canvases(stage, repeat):
    stage.show(f"""
        s = image(256, 256, "#fff8")
        still = add(bee.Sprite(s, 100, 0, anchor=(0, 0), tint="lime"))
        it = add(bee.Sprite(s, anchor=(0, 0), width=100, repeat={repeat}))
        it.update = lambda dt: setattr(it, "tint", (game.frame % 2 * 255, 0, game.frame % 256))
    """)
    stage.then(frames=2)
    stage.page.canvas.evaluate(WATCH_CUTTING)
    picture = stage.then(frames=8)
    count = "() => (stopWatching(), [cut.length, new Set(cut).size])"
    assert stage.page.canvas.evaluate(count) == [8, 2]
    tinted = [30 + 136 * level / 255 for level in stage.page.evaluate("it.tint")]
    assert row(picture, 80, 50, 150) == [near(tinted), near((30, 166, 30))]


def test_a_tinted_surface_is_tinted_again_only_where_it_changed(stage):
    stage.show("""
        s = image(400, 400, "white")
        it = add(bee.Sprite(s.region((10, 0, 290, 300)), anchor=(0, 0), tint="yellow"))
    """)
    stage.page.canvas.evaluate(WATCH_CUTTING)
    stage.then("s.set_pixel(390, 80, 'red'); s.set_pixel(20, 390, 'red')")
    picture = stage.then("s.set_pixel(20, 80, 'cyan'); s.set_pixel(21, 80, 'transparent')")
    assert row(picture, 80, 9, 10, 11) == [(255, 255, 0), LIME, GREY]
    widths = stage.page.canvas.evaluate("() => (stopWatching(), cut.map((each) => each.width))")
    assert widths == [54]
    assert row(stage.then("it.tint = 'blue'"), 80, 9, 10, 11) == [BLUE, BLUE, GREY]
    assert row(stage.then("s.fill('red')"), 80, 9, 11) == [BLACK, BLACK]


def test_a_flash_ends_by_itself_and_keeps_the_tint(stage):
    picture = stage.show("hit = square(color='white', tint='blue'); hit.flash('lime', 0.1)")
    assert row(picture, 80, 100, 111) == [LIME, GREY]
    assert row(stage.then(frames=4), 80, 100) == [LIME]
    assert row(stage.then(frames=2), 80, 100) == [BLUE]


def test_a_color_key_holds_through_a_clip_and_follows_a_surface(stage):
    picture = stage.show("""
        keyed = add(bee.Sprite("sheet.png", 10, 10, frame_size=4, color_key="magenta"))
        keyed.add_clip("blink", [0, 1], fps=10).play("blink")
        s = square(color_key="red").image
    """)
    assert row(picture, 8, 8, 11) == [LIME, GREY]
    assert row(picture, 80, 100) == [GREY]
    picture = stage.then("s.context.fillRect(0, 0, 20, 20)", frames=7)
    assert row(picture, 8, 8, 11) == [BLUE, GREY]
    assert row(picture, 80, 100) == [BLACK]
    assert row(stage.then("keyed.color_key = None"), 8, 8, 11) == [BLUE, (255, 0, 255)]


@pytest.mark.parametrize("pixel_art", [False, True])
def test_a_repeating_sprite_is_its_frame_side_by_side(stage, pixel_art):
    repeated = stage.show(f"""
        game.canvas.pixel_art = {pixel_art}
        look = dict(frame_size=4, frame=1, flip_x=True, tint="cyan", anchor=(0, 0))
        add(bee.Sprite("sheet.png", 20, 30, width=42, height=21, repeat=True, **look,
                       repeat_offset=(-4001, 2)))
    """)
    by_hand = stage.show("""
        box = add(bee.Entity(20, 30, 42, 21, clip_children=True))
        for x in range(-1, 44, 4):
            for y in range(-2, 24, 4):
                box.add_child(bee.Sprite("sheet.png", x, y, **{**look, "tint": "cyan"}))
    """)
    assert worst_difference(repeated, by_hand) == 0
    assert repeated.getpixel((20, 30)) == BLUE


def test_a_trail_follows_the_way_and_fades(stage):
    stage.show("""
        mover = add(bee.Entity(20, 80, vx=300))
        mover.add_child(bee.Trail(color="white", thickness=10, duration=0.3, taper=False))
    """)
    picture = stage.then(frames=29)
    head, middle, tail, before = (color[0] for color in row(picture, 80, 168, 125, 84, 76))
    assert (head, middle, tail, before) == near((250, 160, 72, 64), 10)
    assert row(picture, 87, 168) == [GREY]
    picture = stage.then("mover.vx = 0; mover.effects = [bee.Shadow('blue', (0, 20), 0)]")
    assert row(picture, 100, 168, 76) == [near(BLUE, 25), GREY]


@pytest.mark.parametrize("degrees", [50, 330])
def test_a_trail_that_bends_fades_by_age_however_far_it_turns(stage, degrees):
    stage.show(f"""
        floor("black")
        arm = add(bee.Entity(100, 80))
        trail = arm.add_child(bee.Trail(70, 0, thickness=6, duration=0.5, taper=False))
        arm.update = lambda dt: setattr(arm, "rotation", arm.rotation + 2 * {degrees} * dt)
    """)
    picture, points = stage.then(frames=35), stage.page.evaluate("trail.points[-31:]")
    for age in range(3, 30, 4):
        x, y = points[-1 - age]
        assert picture.getpixel((int(x), int(y)))[0] == near(255 * (1 - age / 30), 14), age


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
