"""Surfaces, stamps, tints, repeating sprites and trails, by the pixels that they give."""

import pytest
from PIL import ImageChops, ImageStat

from tests.e2e.picture_stage import (
    BLACK,
    BLUE,
    GREY,
    LIME,
    RED,
    WHITE,
    near,
    open_stage,
    row,
    worst_difference,
)


@pytest.fixture(scope="module")
def stage(open_shared_game):
    return open_stage(open_shared_game)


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


def test_cameras_share_a_surface_that_is_cleared_once_in_a_frame(stage):
    stage.show("""
        s = bee.Surface(60, 20)
        square(50, 80, "red"), square(150, 80, "blue")
        left, right = (scene.add_camera((x, 0, 20, 20), target=s) for x in (0, 20))
        left.position, right.position = (50, 80), (150, 80)
    """)
    pixels = "[s.get_pixel(x, 10) for x in (10, 30, 50)]"
    assert stage.page.evaluate(pixels) == [[*RED, 255], [*BLUE, 255], [0, 0, 0, 0]]
    stage.then("right.viewport = (40, 0, 20, 20)")
    assert stage.page.evaluate(pixels) == [[*RED, 255], [0, 0, 0, 0], [*BLUE, 255]]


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


def test_a_trail_in_a_screen_pass_lies_where_it_would_in_the_world(stage):
    def picture(layer):
        stage.show(f"""
            mover = add(bee.Entity(520, 380, vx=150))
            mover.add_child(bee.Trail(thickness=6, duration=0.5, draw_layer={layer!r}))
            scene.camera.position, scene.camera.zoom, scene.camera.rotation = (550, 370), 1.5, 20
        """)
        stage.then(frames=20)
        return stage.then("mover.vx = 0; scene.camera.run_action(bee.MoveBy(1, y=90))", frames=5)

    in_world = picture("world")
    assert in_world.getextrema()[0][1] > 200
    assert worst_difference(picture("ui"), in_world) <= 3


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
