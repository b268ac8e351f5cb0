import json

import pytest
from PIL import Image, ImageChops

from build_scripts.compare_maps import GAME, capture, count_differences, snapshot
from tests.tilemap import gallery
from tests.tilemap.maps import layer, properties, tmx

GREEN, RED = (0, 200, 0), (255, 0, 0)
FLAT = '<tileset firstgid="1" tilewidth="10" tileheight="10" spacing="2">'
FLAT += '<image source="flat.png"/>{}</tileset>'
FRAMES = '<frame tileid="0" duration="100"/><frame tileid="1" duration="100"/>'
BLINK = f'<tile id="1"><animation>{FRAMES}</animation></tile>'

TURNED_XML = """<TextureAtlas imagePath="turned.png"><SubTexture name="a" x="0" y="0" rotated="true"
    width="4" height="6" frameX="-1" frameY="-2" frameWidth="10" frameHeight="12"/>
</TextureAtlas>"""
TURNED_PAGES = "\n".join(
    f"{image}.png\n{degrees}\nbounds:0,0,6,4\noffsets:1,6,10,12\nrotate:{degrees}\n"
    for image, degrees in [(90, 90), (180, 180), ("turned", 270)]
)

PRELUDE = """
def load(file, zoom=1, rotation=0, at=(256, 256), smooth=False):
    global level
    show(file)
    level = game.find(bee.TileMap)
    game.canvas.pixel_art = not smooth
    game.camera.zoom, game.camera.rotation, game.camera.position = zoom, rotation, at
    game.step(dt=0)
"""


def flat_map(side, inner=""):
    body = layer([[1] * side] * side, inner)
    return tmx(body, BLINK, FLAT, width=side, height=side, tilewidth=10, tileheight=10)


def files():
    """A green tile with red all round it, so that any bleeding shows as well as any gap."""
    flat = Image.new("RGB", (22, 22), RED)
    flat.paste(GREEN, (0, 0, 10, 10))
    level = tmx(
        layer(gallery.scatter(120, 120)), tileset=gallery.tileset(20, 28), width=120, height=120
    )
    return gallery.FILES | {
        "flat.png": gallery.encode(flat),
        "flat.tmx": flat_map(480),
        "sorted.tmx": flat_map(120, properties(y_sort=True)),
        "pane.png": gallery.encode(Image.new("RGBA", (22, 22), (*GREEN, 128))),
        "panes.tmx": flat_map(120, properties(y_sort=True)).replace("flat.png", "pane.png"),
        "wide.tmx": level,
        "turned.atlas": TURNED_PAGES,
        "turned.xml": TURNED_XML,
        "90.png": gallery.encode(picture().transpose(Image.Transpose.ROTATE_90)),
        "180.png": gallery.encode(picture().transpose(Image.Transpose.ROTATE_180)),
        "glass.atlas": "glass.png\npma:true\na\nbounds:0,0,4,4",
        "glass.png": gallery.encode(Image.new("RGBA", (4, 4), (128, 64, 0, 128))),
        "turned.json": json.dumps(turned_atlas()),
        "turned.png": gallery.encode(picture().transpose(Image.Transpose.ROTATE_270)),
    }


def picture():
    image = Image.new("RGB", (6, 4), GREEN)
    image.paste(RED, (0, 0, 2, 1))
    return image


def turned_atlas():
    frame = {"frame": {"x": 0, "y": 0, "w": 6, "h": 4}, "rotated": True}
    frame |= {"spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 10, "h": 12}}
    return {"frames": {"a": frame}, "meta": {"image": "turned.png"}}


@pytest.fixture(scope="module")
def game(open_shared_game):
    return open_shared_game(GAME + PRELUDE, files=files(), paused=True)


@pytest.fixture(scope="module")
def dense_game(open_shared_game):
    return open_shared_game(GAME + PRELUDE, files=files(), paused=True, dpr=1.25)


def colours(game):
    return {colour for _, colour in view(game).getcolors(1 << 20)}


def view(game):
    return snapshot(game.evaluate)


@pytest.mark.parametrize("name", gallery.MAPS)
def test_the_picture_is_the_one_that_tiled_draws(game, name):
    expected = Image.open(gallery.PICTURES / f"{name}.png")
    game.evaluate("load('flips.tmx')")
    origin = game.evaluate(f"show('{name}.tmx')")
    assert count_differences(expected, capture(game.evaluate, origin, expected.size)) == 0


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize(
    ("file", "zoom", "rotation"),
    [("flat", zoom, 0) for zoom in (0.11, 0.7, 1, 3.3)]
    + [("flat", 1.3, 25), ("sorted", 0.7, 0), ("sorted", 2.37, 0)],
)
def test_no_seams(game, dense_game, file, zoom, rotation, smooth):
    middle = 2400 if file == "flat" else 600
    for page in (game, dense_game):
        page.evaluate(
            f"load('{file}.tmx', {zoom}, {rotation}, ({middle}.37, {middle}.61), {smooth})"
        )
        assert colours(page) == {GREEN}


@pytest.mark.parametrize(("zoom", "rotation", "smooth"), [(0.7, 45, False), (2.37, 3, True)])
def test_no_seams_in_a_sorted_layer_under_a_rotated_camera(game, zoom, rotation, smooth):
    game.evaluate(f"load('sorted.tmx', {zoom}, {rotation}, (600.37, 600.61), {smooth})")
    # Where tiles overlap, green is blended over green, and the sum is rounded.
    assert all(colour == pytest.approx(GREEN, abs=4) for colour in colours(game))


@pytest.mark.parametrize(("zoom", "rotation", "smooth"), [(0.7, 45, False), (2.37, 3, True)])
@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("sorted", "alpha = 0.5"),
        ("panes", "alpha = 1"),
        ("sorted", "effects = [bee.ColorAdjust()]"),
    ],
)
def test_no_seams_between_sorted_tiles_that_are_translucent_or_have_effects(
    dense_game, file, setting, zoom, rotation, smooth
):
    dense_game.evaluate(f"""
        load('{file}.tmx', {zoom}, {rotation}, (600.37, 600.61), {smooth})
        level.layer("Ground").{setting}
        game.step(dt=0)
    """)
    (red, green, _) = view(dense_game).getextrema()
    assert green[0] > red[1] + 50 and green[1] - green[0] <= 1


@pytest.mark.parametrize("rotation", [0, 25])
@pytest.mark.parametrize(
    "setting",
    [
        "ground.effects = [bee.ColorAdjust(hue=120)]",
        "ground.effects = [bee.Vignette()]; level.effects = [bee.ColorAdjust(hue=120)]",
        "ground.fill(None); ground.fill(1, (55, 60, 9, 1)); ground.alpha = 0.5; "
        "ground.effects = [bee.Outline('blue', 3), bee.Shadow('red', (9, 20), 0)]",
        "ground.fill(None); ground.fill(1, (55, 60, 9, 1)); level.scale_x, level.x = -1, 1200; "
        "ground.effects = [bee.Shadow('red', (20, 9), 0)]",
    ],
)
def test_effects_do_to_a_sorted_layer_what_they_do_to_another(game, setting, rotation):
    game.evaluate(f"""
        load("sorted.tmx", 2, {rotation}, (600, 600))
        ground = level.layer("Ground")
        {setting}
        game.step(dt=0)
    """)
    in_rows = view(game)
    game.evaluate("ground.y_sort = False; game.step(dt=0)")
    differences = ImageChops.difference(in_rows, view(game)).convert("L").histogram()
    assert sum(differences[5:]) <= (300 if rotation else 0)


def test_a_character_is_still_sorted_among_tiles_that_have_effects(game):
    game.evaluate("""
        load("sorted.tmx")
        level.layer("Ground").effects = [bee.ColorAdjust(brightness=0.5)]
        post = game.add(bee.Rectangle(100, 100, 10, 40, color="#ff0000", draw_layer="ysort"))
        post.sort_y = 125
        game.step(dt=0)
        post.destroy()
    """)
    assert [view(game).getpixel((105, y)) for y in (115, 125)] == [RED, (0, 100, 0)]


def test_scrolling_and_editing_leave_the_same_picture_as_a_fresh_paint(game):
    game.evaluate("""
        load("wide.tmx")
        ground = level.layer("Ground")
        for turn, (dx, dy) in enumerate([(61, 37)] * 14 + [(-90, 0)] * 4 + [(0, -75)] * 4):
            game.camera.position += (dx, dy)
            ground.set_tile(*ground.cell_at(*game.camera.position), turn % 5)
            game.step()
    """)
    scrolled = view(game)
    game.evaluate("ground._windows.release(); game.step()")
    assert len(scrolled.getcolors(1 << 20)) > 5
    assert count_differences(scrolled, view(game)) == 0


def test_edits_all_over_the_view_are_painted_in_one_run(game):
    runs = game.evaluate("""
        import sys
        load("flat.tmx")
        ground, names = level.layer("Ground"), []
        for x, y in [(x, y) for x in range(4) for y in range(4) if x != y]:
            ground.set_tile(*ground.cell_at(128 * x + 60, 128 * y + 60), None)
        sys.setprofile(lambda at, event, _: event == "call" and names.append(at.f_code.co_name))
        game.step()
        sys.setprofile(None)
        [name for name in names if name in ("paint_whole", "_stamp")]
    """)
    edited = view(game)
    game.evaluate("ground._windows.release(); game.step()")
    assert runs == ["paint_whole"] and len(edited.getcolors()) > 1
    assert count_differences(edited, view(game)) == 0


@pytest.mark.parametrize("zooms", [(1, 0.5), (0.25, 0.5), (2, 0.55), (0.25, 0.12), (0.51, 0.49)])
def test_a_zoom_is_painted_over_many_frames_with_no_holes_meanwhile(game, zooms):
    game.evaluate(f"load('flat.tmx', {zooms[0]}, at=(2400, 2400), smooth=True)")
    counts = game.evaluate(f"""
        window, game.camera.zoom = level.layer("Ground")._windows.of(game.camera), {zooms[1]}
        game.step()
        len(window.painted), len(window._rough)
    """)
    assert counts[1] > counts[0] > 0
    assert colours(game) == {GREEN}


def test_after_a_zoom_the_picture_is_rough_and_then_as_if_freshly_painted(game):
    game.evaluate("load('wide.tmx', at=(900, 900)); game.camera.zoom = 0.4; game.step()")
    rough = view(game)
    game.evaluate("game.camera.x += 300; game.step(); game.camera.x -= 300; game.step(20)")
    settled = view(game)
    game.evaluate("level.layer('Ground')._windows.release(); game.step()")
    assert count_differences(settled, view(game)) == 0 < count_differences(settled, rough)
    means = (each.resize((16, 16), Image.BOX) for each in (rough, settled))
    assert max(high for _, high in ImageChops.difference(*means).getextrema()) < 40


def test_the_cache_follows_the_view_and_not_the_distance_travelled(game):
    painted = game.evaluate("""
        load("flat.tmx")
        window, sizes = level.layer("Ground")._windows.of(game.camera), []
        for _ in range(35):
            game.camera.position += (100, 100)
            game.step()
            sizes.append(len(window.painted))
        level.destroy()
        max(sizes), len(window.painted)
    """)
    assert 25 <= painted[0] <= 49 and painted[1] == 0


@pytest.mark.parametrize("file", ["flat", "sorted"])
def test_a_changed_tile_shows_and_is_animated(game, file):
    game.evaluate(f"load('{file}.tmx'); level.layer('Ground').set_tile(12, 12, 2)")
    seen = []
    for frames in (1, 6, 6):
        game.step(frames)
        seen.append([view(game).getpixel(at) for at in ((120, 120), (129, 129), (130, 130))])
    assert seen == [[GREEN] * 3, [RED, RED, GREEN], [GREEN] * 3]


@pytest.mark.parametrize(
    ("flip", "transpose"),
    [
        ("visible", None),
        ("flip_x", Image.Transpose.FLIP_LEFT_RIGHT),
        ("flip_y", Image.Transpose.FLIP_TOP_BOTTOM),
        ("flip_diagonal", Image.Transpose.TRANSPOSE),
    ],
)
def test_a_rotated_and_trimmed_frame_is_drawn_upright(game, flip, transpose):
    count = game.evaluate(f"""
        load("flips.tmx")
        level.destroy()
        atlases = [bee.Atlas(f"turned.{{ending}}") for ending in ("json", "xml", "atlas")]
        frames = [atlas[name] for atlas in atlases for name in atlas]
        for at, frame in enumerate(frames):
            game.add(bee.Sprite(frame, at * 20, 0, anchor=(0, 0), {flip}=True))
        game.step()
        len(frames)
    """)
    drawn = view(game)
    expected = Image.new("RGB", (10, 12), drawn.getpixel((50, 50)))
    expected.paste(picture(), (1, 2))
    if transpose is not None:
        expected = expected.transpose(transpose)
    boxes = [(at * 20, 0, at * 20 + expected.width, expected.height) for at in range(count)]
    assert [count_differences(expected, drawn.crop(box)) for box in boxes] == [0] * 5


def test_a_premultiplied_page_is_not_drawn_darker(game):
    game.evaluate("""
        load("flips.tmx")
        level.destroy()
        game.add(bee.Rectangle(0, 0, 20, 20, color="black"))
        game.add(bee.Atlas("glass.atlas").sprite("a", 2, 2))
        game.step()
    """)
    assert view(game).getpixel((2, 2)) == pytest.approx((128, 64, 0), abs=1)


@pytest.mark.parametrize(
    ("name", "tolerance"),
    # Tiles that overlap are mixed rather than laid over each other.
    [("flips", 12), ("layers", 12), ("isometric", 12), ("hexagonal-x-odd", 24), ("y-sorted", 24)],
)
def test_from_afar_a_map_is_its_own_picture_made_small(game, name, tolerance):
    def mean(zoom):
        game.evaluate(f"load('{name}.tmx', {zoom}, at=(0, 0), smooth=True)")
        left, top, side = 256, 256, round(192 * zoom)
        return view(game).crop((left, top, left + side, top + side)).resize((3, 3), Image.BOX)

    near, far = mean(1), mean(0.125)
    assert max(high for _, high in ImageChops.difference(near, far).getextrema()) < tolerance
    assert len(near.getcolors()) > 2


@pytest.mark.parametrize("file", ["flat", "sorted"])
def test_from_afar_no_tile_is_stamped_and_an_edit_still_shows(game, file):
    stamped = game.evaluate(f"""
        load("{file}.tmx")
        ground, counts = level.layer("Ground"), []
        from bee_web.tilemap.packing import TilePainter
        draw = TilePainter.draw
        TilePainter.draw = lambda *given: counts.append(given[-1]) or draw(*given)
        game.camera.zoom = 0.25
        game.step()
        ground.set_tile(26, 26, 3)
        game.step()
        TilePainter.draw = draw
        sum(counts)
    """)
    assert stamped < 10 and view(game).getpixel((258, 258)) != GREEN
    assert view(game).getpixel((250, 250)) == GREEN


@pytest.mark.parametrize(
    "setting",
    ["", "ground.y_sort = True", "ground.parallax = 0.5", "ground.y_sort = True; zoom = 0.125"],
)
def test_a_second_camera_shows_what_the_first_would_from_there(game, setting):
    game.evaluate(f"""
        load("wide.tmx")
        ground, zoom = level.layer("Ground"), 1
        {setting}
        def look_afar(camera):
            camera.viewport, camera.position, camera.zoom = (256, 0, 256, 512), (1500, 1300), zoom
            game.step(12, dt=0)
        game.camera.viewport = (0, 0, 256, 512)
        game.step(dt=0)
    """)
    left = view(game).crop((0, 0, 256, 512))
    game.evaluate("look_afar(game.add_camera())")
    both = view(game)
    game.evaluate("game.remove_camera(game.cameras[0]); look_afar(game.camera)")
    alone = view(game)
    game.evaluate("game.camera.viewport = None")
    alone.paste(left)
    assert len(left.getcolors()) > 3 and count_differences(alone, both) == 0


@pytest.mark.parametrize(("file", "far"), [("flat", 3000), ("sorted", 900)])
def test_a_jump_runs_no_python_for_each_tile(game, file, far):
    calls = game.evaluate(f"""
        import sys
        load("{file}.tmx")
        game.camera.position, events = ({far}, {far}), []
        sys.setprofile(lambda _, event, __: events.append(event))
        game.step()
        sys.setprofile(None)
        events.count("call")
    """)
    assert colours(game) == {GREEN} and calls < 51 * 51
