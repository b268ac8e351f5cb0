"""Several cameras, their viewports, and following."""

import cProfile
import pstats
from itertools import pairwise

import pytest
from pytest import approx

import bee_web as bee
from bee_web.render.packing import pack_shape, paints
from bee_web.render.records import Records, X
from bee_web.store.columns import store

LEFT, RIGHT = (0, 0, 400, 600), (400, 0, 400, 600)


def runs(engine):
    """For each run of records: the viewport that it is clipped to, or None, and its entities."""
    found, viewport, depth = [], None, 0
    for call in engine.canvas.context.calls:
        depth += (call.name == "save") - (call.name == "restore")
        viewport = call.args if call.name == "rect" else viewport if depth else None
        if call.name == "replay":
            found.append((viewport, list(call.args)))
    return found


@pytest.fixture
def split(engine):
    """The left half shows the world's origin, and the right half what lies at (5000, 0)."""
    engine.camera.viewport = LEFT
    right = engine.add_camera(viewport=RIGHT)
    right.position = (5200, 300)
    return right


def point(engine, phase, x, y):
    engine.host.post({"type": "pointer", "phase": phase, "x": x, "y": y, "button": 0, "id": 1})
    engine.step()


def test_each_camera_draws_its_own_part_with_its_name_tags_and_the_hud_comes_once(engine, split):
    near, far = engine.add(bee.Rectangle(100, 100)), engine.add(bee.Rectangle(5100, 100))
    engine.add(bee.Rectangle(600, 100))
    hud = engine.add(bee.Text("hud"))
    tags = [each.add_child(bee.Text("tag")) for each in (near, far)]
    engine.step()
    assert runs(engine) == [
        (LEFT, [near]),
        (LEFT, [tags[0]]),
        (RIGHT, [far]),
        (RIGHT, [tags[1]]),
        (None, [hud]),
    ]
    assert set(engine.layers.drawn()) >= {near, far, hud, *tags}
    assert split.world_to_screen(5100, 100) == (500, 100) and split.view == (5000, 0, 400, 600)


def test_layers_picks_passes_and_leaves_out_the_hooks(engine):
    ground, tree = engine.add(bee.Rectangle()), engine.add(bee.Rectangle(draw_layer="ysort"))
    painted = []
    engine.on_render = painted.append
    engine.add_camera(RIGHT, layers=["ysort"])
    engine.step()
    assert runs(engine) == [(None, [ground]), (None, [tree]), (RIGHT, [tree])]
    assert len(painted) == 1


def test_hidden_layers_leaves_out_a_pass_and_its_clicks_but_keeps_the_hooks(engine):
    engine.layers.add("map", order=30)
    ground, dot = engine.add(bee.Rectangle()), engine.add(bee.Rectangle(draw_layer="map"))
    painted, clicked = [], []
    engine.on_render = painted.append
    ground.on_click = dot.on_click = lambda self: clicked.append(self)
    engine.camera.hidden_layers = ["map"]
    engine.add_camera(RIGHT, layers=["map"])
    engine.step()
    assert runs(engine) == [(None, [ground]), (RIGHT, [dot])]
    assert len(painted) == 1
    point(engine, "down", 5, 5)
    point(engine, "up", 5, 5)
    assert clicked == [ground]
    with pytest.raises(ValueError, match="Did you mean 'map'"):
        engine.camera.hidden_layers = ["mapp"]
    engine.camera.hidden_layers = []
    engine.remove_camera(engine.cameras[0])
    engine.step()
    assert engine.layers.drawn() == [ground, dot]


def test_parallax_follows_each_camera(engine, split):
    engine.layers.add("hills", parallax=0.5)
    places = []
    hook = lambda ctx: places.append(ctx.getTransform().e)  # noqa: E731
    engine.add(bee.Entity(0, 0, 0, 0, draw_layer="hills", draw=hook))
    engine.step()
    assert places == [0, 400 - 2500]


def test_the_pointer_goes_through_the_viewport_that_it_is_in(engine, split):
    clicked = []
    for name, x in (("near", 100), ("unseen", 500), ("far", 5100)):
        entity = engine.add(bee.Rectangle(x, 100, name=name))
        entity.on_click = lambda self: clicked.append(self.name)
    tag = entity.add_child(bee.Rectangle(0, 200, name="tag", draw_layer="ui"))
    tag.on_click = lambda self: clicked.append(self.name)
    engine.step()
    for x, y in ((110, 110), (510, 110), (510, 310)):
        point(engine, "down", x, y)
        point(engine, "up", x, y)
    assert clicked == ["near", "far", "tag"] and engine.input.pointer_world == (5110, 310)


def test_a_minimap_hides_what_is_under_it_and_a_drag_stays_in_its_camera(engine):
    minimap = engine.add_camera((600, 0, 200, 200), layers=["ysort"])
    minimap.zoom = 0.1
    card = engine.add(bee.Rectangle(500, 50, 200, 50, draggable=True))
    engine.step()
    point(engine, "down", 650, 60)
    point(engine, "up", 650, 160)
    assert card.position == (500, 50)
    point(engine, "down", 510, 60)
    point(engine, "move", 650, 160)
    assert card.position == (640, 150)


def test_a_scenes_cameras_end_with_it_and_the_engines_go_on(engine):
    lasting = engine.add_camera(LEFT)
    scene = bee.Scene()
    early = scene.add_camera(RIGHT)
    engine.scenes.switch(scene)
    early.run_action(bee.Tween(1, zoom=3))
    engine.step(30)
    assert early.zoom == approx(2) and scene.cameras == (early,)
    engine.scenes.switch(bee.Scene())
    box = engine.scenes.current.add(bee.Rectangle())
    engine.step(30)
    assert early.zoom == approx(2) and not scene.cameras
    assert runs(engine) == [(None, [box]), (LEFT, [box])]
    engine.remove_camera(lasting)
    engine.step()
    assert runs(engine) == [(None, [box])]


def test_a_scene_under_an_overlay_keeps_its_cameras(engine):
    scene = bee.Scene()
    engine.scenes.switch(scene)
    scene.add_camera(RIGHT)
    box = scene.add(bee.Rectangle())
    engine.scenes.push(bee.Scene(), overlay=True)
    engine.step()
    assert runs(engine) == [(None, [box]), (RIGHT, [box])]


def test_a_second_camera_over_a_still_scene_costs_nothing_for_each_entity(engine, no_collections):
    def calls_in_a_frame(more):
        for _ in range(more):
            engine.add(bee.Rectangle(5000, 100))
        engine.step(2)
        with cProfile.Profile() as profile:
            engine.step()
        return pstats.Stats(profile).total_calls

    engine.add_camera(RIGHT).position = (5000, 100)
    assert calls_in_a_frame(1) == calls_in_a_frame(200)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"viewport": (0, 0, 0, 5)}, "above 0"),
        ({"viewport": (1, 2)}, "viewport"),
        ({"layers": [3]}, "names"),
        ({"target": bee.Camera()}, "camera.follow"),
    ],
)
def test_bad_settings(engine, settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        engine.add_camera(**settings)
    assert not engine.cameras


def test_an_unknown_layer_warns(engine):
    engine.add_camera(layers=["wrold"])
    with pytest.warns(UserWarning, match="Did you mean 'world'"):
        engine.step()


def test_an_unknown_renderer():
    with pytest.raises(ValueError, match="webgl"):
        bee.Engine(renderer="opengl")


def test_a_dead_zone_leaves_the_camera_still_until_its_edge(engine):
    hero = engine.add(bee.Entity(1000, 0))
    engine.camera.follow(hero, dead_zone=(100, 40))
    for x, y, expected in ((1050, -20, (1000, 0)), (1080, 50, (1030, 30)), (990, 20, (1030, 30))):
        hero.position = (x, y)
        engine.step()
        assert engine.camera.position == expected


@pytest.mark.parametrize("rate", [30, 144])
def test_look_ahead_leads_by_seconds_of_movement_and_comes_back(engine, rate):
    hero = engine.add(bee.Entity(vx=200))
    engine.camera.follow(hero, look_ahead=0.5)
    engine.step(3 * rate, dt=1 / rate)
    assert engine.camera.x - hero.x == approx(100, abs=0.01)
    hero.vx = 0
    engine.step(3 * rate, dt=1 / rate)
    assert engine.camera.x == approx(hero.x, abs=0.01)


def test_it_jumps_to_its_first_target_and_glides_to_the_next(engine):
    one, other = engine.add(bee.Entity(1000, 0)), engine.add(bee.Entity(2000, 0))
    engine.camera.follow(one, smoothing=0.5)
    assert engine.camera.x == 1000
    engine.camera.follow(other, smoothing=0.5)
    engine.step(30)
    assert engine.camera.x == approx(2000 - 1000 * 0.3679, abs=0.1)


@pytest.mark.parametrize("parallax", [0.25, (2, -0.5)])
def test_it_keeps_an_entity_of_a_parallax_pass_in_the_middle(engine, parallax):
    engine.layers.add("far", parallax=parallax)
    bird = engine.add(bee.Entity(3000, -700, vx=600, draw_layer="far"))
    tag = bird.add_child(bee.Entity(draw_layer="ui"))
    engine.camera.zoom, engine.camera.rotation = 2, 90
    for target in (bird, tag):
        engine.camera.follow(target, offset=(10, 0))
        engine.step(2)
        assert engine.layers.renderer(engine).screen_matrix(bird)[4:] == approx((400, 320))


def test_a_scene_jumps_to_a_parallax_target_that_it_named_before_it_ran(engine):
    engine.layers.add("far", parallax=(0.5, 0))
    scene = bee.Scene()
    bird = scene.add(bee.Entity(3000, 120, draw_layer="far"))
    scene.camera.follow(bird, smoothing=1)
    engine.scenes.switch(scene)
    engine.step()
    assert engine.layers.renderer(engine).screen_matrix(bird)[4:] == approx((400, 120))


def pixel_art_walk(frames, parallax=1, **following):
    """In each frame, the device pixel of the hero's left edge and that of the world's origin."""
    engine = bee.Engine(160, 90, pixel_art=True)
    hero, places = engine.add(bee.Rectangle(0.3, 0, 15, 15, anchor=(0.5, 0.5), vx=37)), []
    engine.layers.configure("world", parallax=parallax)
    engine.camera.follow(hero, **following)
    for _ in range(frames):
        engine.step()
        pose = next(c.state["matrix"] for c in engine.canvas.context.calls if c.name == "replay")
        records = Records()
        records.base[X], records.base[-1] = pose[4], True
        pack_shape(store, paints, records, hero._store_id, 0)
        places.append((records.values[X], pose[4]))
    return places


def test_in_pixel_art_a_followed_hero_stands_still_and_the_world_never_steps_back():
    heroes, worlds = zip(*pixel_art_walk(200, smoothing=0.1), strict=True)
    assert len(set(heroes[60:])) == 1
    assert all(later <= earlier and later % 1 == 0 for earlier, later in pairwise(worlds))


def test_in_pixel_art_a_followed_hero_of_a_parallax_pass_stands_still():
    assert len({hero for hero, _ in pixel_art_walk(200, 0.7, smoothing=0.1)[60:]}) == 1


def test_in_pixel_art_the_world_is_still_while_the_hero_crosses_the_dead_zone():
    assert len({world for _, world in pixel_art_walk(60, dead_zone=100)}) == 1


def veils(engine):
    calls = engine.canvas.context.calls
    fills = [c for c in calls if c.name == "fillRect" and c.state["fillStyle"] in ("red", "blue")]
    return [(c.state["fillStyle"], round(c.state["globalAlpha"], 3), c.args) for c in fills]


def test_a_flash_clears_and_a_fade_stays_until_it_is_undone(engine, split):
    split.flash("red", 0.5)
    engine.camera.fade("blue", 1)
    engine.step(15)
    assert veils(engine) == [("blue", 0.25, LEFT), ("red", 0.5, RIGHT)]
    engine.step(90)
    assert veils(engine) == [("blue", 1, LEFT)]
    engine.camera.fade("blue", 1, to=0)
    engine.step(15)
    assert veils(engine) == [("blue", 0.75, LEFT)]
    engine.step(45)
    assert veils(engine) == []


@pytest.mark.parametrize("cover", ["fade", "flash"])
def test_a_lone_camera_covers_its_name_tags_and_not_the_hud(engine, cover):
    hud, hero = engine.add(bee.Text("hud")), engine.add(bee.Rectangle())
    tag = hero.add_child(bee.Text("tag"))
    getattr(engine.camera, cover)("blue", 1)
    engine.step(10)
    calls = [c for c in engine.canvas.context.calls if c.name in ("replay", "fillRect")]
    assert [c.args for c in calls[-4:]] == [(hero,), (tag,), (0, 0, 800, 600), (hud,)]


@pytest.mark.parametrize(("name", "passes"), [("layers", ["world"]), ("hidden_layers", ["ui"])])
def test_a_lone_camera_leaves_out_the_name_tags_of_a_pass(engine, name, passes):
    hud, hero = engine.add(bee.Text("hud")), engine.add(bee.Rectangle())
    hero.add_child(bee.Text("tag"))
    setattr(engine.camera, name, passes)
    engine.step()
    assert runs(engine) == [(None, [hero]), (None, [hud])]


def test_the_debug_overlay_shows_what_each_camera_sees(engine, split):
    engine.add(bee.Rectangle(100, 100, 10, 10)), engine.add(bee.Rectangle(5100, 200, 10, 10))
    engine.debug.visible, split.zoom = True, 2
    engine.step()
    boxes = [c for c in engine.canvas.context.calls if c.name == "strokeRect"]
    drawn = [(c.args, c.state["lineWidth"]) for c in boxes]
    assert drawn == [((100, 100, 10, 10), 1), ((5100, 200, 10, 10), 0.5)]


def test_a_bounded_position_follows_each_thing_that_it_depends_on(engine):
    camera = engine.camera
    camera.bounds, camera.position = (0, 0, 5000, 5000), (0, 0)
    assert camera.position == (400, 300)
    for name, value, expected in (
        ("zoom", 2, (200, 150)),
        ("rotation", 90, (150, 200)),
        ("target", bee.Surface(40, 80), (20, 10)),
        ("viewport", (0, 0, 8, 4), (1, 2)),
        ("bounds", (10, 10, 99, 99), (11, 12)),
        ("x", 50, (50, 12)),
        ("y", 60, (50, 60)),
    ):
        setattr(camera, name, value)
        assert tuple(camera.position) == pytest.approx(expected), name


def test_the_view_follows_each_thing_that_it_depends_on(engine):
    camera = engine.camera
    seen = [camera.screen_to_world(1, 2)]
    for name, value in (
        ("position", (5, 5)),
        ("x", 50),
        ("y", 60),
        ("zoom", 2),
        ("rotation", 90),
        ("target", bee.Surface(40, 80)),
        ("viewport", (0, 0, 8, 4)),
        ("bounds", (100, 100, 99, 99)),
    ):
        setattr(camera, name, value)
        seen.append(camera.screen_to_world(1, 2))
        assert seen[-1] != seen[-2], name
    camera.shake(8, 0.1)
    engine.step(2)
    assert camera.screen_to_world(1, 2) != seen[-1]
    engine.step(10)
    assert camera.screen_to_world(1, 2) == seen[-1]
