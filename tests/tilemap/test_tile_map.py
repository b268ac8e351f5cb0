import json
import random
import sys

import pytest

import bee_web as bee
from bee_web.tilemap.cells import FLIP_X
from bee_web.tilemap.rows import TileRow
from tests.tilemap.maps import layer, png, properties, tmx

SORTED = properties(y_sort=True)


def drawn(game):
    game.step()
    return game.layers.renderer(game).drawn()


def test_the_map_is_an_entity_with_its_corner_at_its_position(start):
    game = start(tmx(layer([[1, 2], [3, 4]], offsetx=4), backgroundcolor="#102030"))
    level = game.add(bee.TileMap("LEVEL.tmx", 100, 50, scale=2))
    assert level.get_world_aabb() == (100, 50, 64, 64)
    assert (level.columns, level.rows, level.background) == (2, 2, "#102030")
    ground = level.layer("ground")
    assert ground.cell_center(1, 0) == (156, 66)
    assert ground.tile_at(156, 66).gid == 2
    level.anchor = (0.5, 0.5)
    assert ground.cell_center(1, 0) == (124, 34)


def test_tiles_can_be_kept_in_a_set(start):
    start(tmx(layer([[1, 1], [3, 4]])))
    ground = bee.TileMap("level.tmx").layer("Ground")
    tiles = set(ground.tiles())
    assert len(tiles) == 4 and ground.get_tile(1, 0) in tiles


def test_an_infinite_map_starts_at_its_first_chunk_and_can_grow(start):
    chunk = '<chunk x="-16" y="-32" width="1" height="1">3</chunk>'
    body = f'<layer name="a"><data encoding="csv">{chunk}</data></layer>'
    start(tmx(f'{body}<objectgroup><object id="1" x="-250" y="-500"/></objectgroup>', infinite=1))
    level = bee.TileMap("level.tmx")
    assert level.layer("a").tile_at(1, 1)[:3] == (-16, -32, 3)
    assert (level.object(1).x, level.object(1).y) == (6, 12)
    level.layer("a").set_tile(5000, -5000, 2)
    assert level.layer("a").get_tile(5000, -5000).gid == 2


def test_reading_and_changing_tiles(start):
    door = f'<tile id="1" type="Door">{properties(locked=True)}</tile>'
    start(tmx(layer([[2 | FLIP_X, 0], [1, 0]]), door))
    level = bee.TileMap("level.tmx")
    ground = level.layer("Ground")
    tile = ground.get_tile(0, 0)
    assert (tile.gid, tile.id, tile.flip_x, tile.properties) == (2, 1, True, {"locked": True})
    ground.set_tile(1, 1, tile)
    ground.set_tile(0, 0, None)
    ground.set_tile(1, 0, level.gid("land", 5), flip_y=True)
    assert list(ground.tiles("Door")) == [tile._replace(column=1, row=1)]
    assert [(each.gid, each.flip_y) for each in ground.tiles()] == [
        (6, True),
        (1, False),
        (2, False),
    ]
    assert ground.get_tile(0, 0) is ground.get_tile(-1, 9) is None


def test_mistakes_are_explained_and_change_nothing(start):
    start(tmx(layer([[1, 1], [1, 1]]) + '<objectgroup><object id="1" name="door"/></objectgroup>'))
    level = bee.TileMap("level.tmx")
    ground = level.layer("Ground")
    for error, message, attempt in [
        (ValueError, "Did you mean 'Ground'", lambda: level.layer("Grund")),
        (ValueError, "Did you mean 'door'", lambda: level.object("dor")),
        (bee.UsageError, "no entity yet", lambda: level.entity("door")),
        (ValueError, "no tile 16", lambda: level.gid("land", 16)),
        (ValueError, "gid 99", lambda: ground.set_tile(0, 0, 99)),
        (IndexError, "off this map", lambda: ground.set_tile(2, 0, 1)),
        (TypeError, "use cell_at", lambda: ground.get_tile(0.5, 0)),
        (TypeError, "a Tile, its number or None", lambda: ground.set_tile(0, 0, -1)),
    ]:
        with pytest.raises(error, match=message):
            attempt()
    assert [tile.gid for tile in ground.tiles()] == [1] * 4


def test_a_missing_image_names_the_whole_chain(start):
    tileset = '<tileset tilewidth="8" tileheight="8"><image source="../lnd.png"/></tileset>'
    start(
        tmx('<tileset firstgid="20" source="sets/a.tsx"/>' + layer([[20]])), {"sets/a.tsx": tileset}
    )
    with pytest.raises(bee.AssetError, match=r"level.tmx: .*sets/a.tsx: .*Did you mean 'land.png'"):
        bee.TileMap("level.tmx")


def test_names_with_spaces_accents_and_another_case(start):
    sky = '<imagelayer name="Ciel"><image source="Art\\CIEL ÉTÉ.png"/></imagelayer>'
    body = f'<group name="Été">{sky}</group>'
    start(tmx(body), {"art/ciel été.png": png(5, 7)})
    (picture,) = bee.TileMap("level.tmx").layer("e\u0301te\u0301/ciel").children
    assert (picture.width, picture.height) == (5, 7)


def test_the_nearest_project_supplies_class_defaults(start):
    def project(music):
        members = [{"name": "music", "type": "string", "value": music}]
        return json.dumps(
            {"propertyTypes": [{"type": "class", "name": "Cave", "members": members}]}
        )

    files = {"a/a.tiled-project": project("far"), "b/b.tiled-project": project("near")}
    start("", files | {"b/cave.tmx": tmx("", tileset="", class_="Cave")})
    assert bee.TileMap("b/cave.tmx").properties == {"music": "near"}


@pytest.mark.parametrize(
    ("version", "sign"), [("1.8.4", 1), ("1.10.2", 1), ("1.11.2", -1), ("", -1)]
)
def test_parallax_multiplies_down_groups_from_the_origin_that_the_editor_shows(
    start, version, sign
):
    body = f'<group parallaxx="0.5">{layer([[1]], parallaxx=0.5, parallaxy=0, offsetx=3)}</group>'
    game = start(
        tmx(body, tiledversion=version, parallaxoriginx=100 * sign, parallaxoriginy=20 * sign)
    )
    ground = game.add(bee.TileMap("level.tmx")).layer("Ground")
    for camera, expected in [((500, 70), (303, 50)), ((100, 20), (3, 0))]:
        game.camera.position = camera
        game.step()
        assert ground.world_position == expected


def test_a_sorted_layer_interleaves_with_characters_under_the_layers_above(start):
    trees = layer([[1], [2], [0], [1]], SORTED, name="Trees")
    crown = f'<tile id="1">{properties(sort_offset=16)}</tile>'
    game = start(tmx(layer([[1]]) + trees + layer([[1]], name="Roof"), crown, height=4))
    level = game.add(bee.TileMap("level.tmx"))
    hero = game.add(bee.Rectangle(y=0, height=40, anchor=(0, 0), draw_layer="ysort"))

    def order():
        return [e.sort_y if isinstance(e, TileRow) else e.name or e for e in drawn(game)]

    assert order() == ["Ground", "Trees", 16, hero, 48, 64, "Roof"]
    hero.y = 10
    level.layer("Trees").set_tile(0, 3, None)
    assert order() == ["Ground", "Trees", 16, 48, hero, "Roof"]
    level.y = 5
    assert order() == ["Ground", "Trees", 21, hero, 53, "Roof"]
    level.layer("Trees").y_sort = False
    assert order() == ["Ground", "Trees", "Roof", hero]


def test_only_the_rows_near_the_view_exist(start):
    game = start(tmx(layer([[1]] * 2000, SORTED), width=1, height=2000))
    level = game.add(bee.TileMap("level.tmx"))
    game.camera.y = 20_000
    rows = [row.sort_y for row in drawn(game) if isinstance(row, TileRow)]
    assert min(rows) <= 19_880 and max(rows) >= 20_120
    assert len(level.layer("Ground").children) < 40


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_each_tile_in_view_has_a_row_through_jumps_and_edits(start, orientation):
    crown = f'<tile id="1">{properties(sort_offset=20.25)}</tile>'
    empty = layer([[0] * 80] * 80, SORTED)
    game = start(tmx(empty, crown, width=80, height=80, orientation=orientation))
    trees, luck = game.add(bee.TileMap("level.tmx")).layer("Ground"), random.Random(1)
    below_middle = 8 if orientation == "orthogonal" else 0
    for turn in range(60):
        if turn % 6 == 0:
            game.camera.position = trees.cell_center(luck.randrange(9, 70), luck.randrange(9, 70))
        column, row = trees.cell_at(*game.camera.position)
        cell = column + luck.randint(-4, 4), row + luck.randint(-4, 4)
        trees.set_tile(*cell, luck.choice([1, 2]))
        if turn % 6 == 4:
            trees.fill(None, (column - 2, row - 2, 6, 6))
        rows = {each.sort_y for each in drawn(game) if isinstance(each, TileRow)}
        gids = {trees.cell_center(tile.column, tile.row): tile.gid for tile in trees.tiles()}
        feet = {at: at.y + below_middle + 20.25 * (gid == 2) for at, gid in gids.items()}
        in_view = {feet[at] for at in feet if (at - game.camera.position).length < 120}
        assert in_view <= rows <= set(feet.values())


def test_a_jump_over_a_sorted_layer_runs_no_python_for_each_tile(start):
    def calls_in_a_jump(width):
        game = start(tmx(layer([[1] * width] * 100, SORTED), width=width, height=100))
        game.add(bee.TileMap("level.tmx"))
        game.camera.zoom, game.camera.x = 0.4, 8 * width
        game.step()
        game.camera.y, events = 1200, []
        sys.setprofile(lambda _, event, __: events.append(event))
        game.step()
        sys.setprofile(None)
        return events.count("call")

    assert calls_in_a_jump(64) < 1.2 * calls_in_a_jump(16)


def test_tile_animations_run_on_game_time_and_stop_with_the_map(start):
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="200"/>'
    game = start(tmx(layer([[1]], SORTED), f'<tile id="0"><animation>{frames}</animation></tile>'))
    level = game.add(bee.TileMap("level.tmx"))

    def source_x_after(frames):
        game.step(frames)
        return level.layer("Ground")._palette.stamps.values[1]

    assert [source_x_after(frames) for frames in (5, 1, 11, 1)] == [16, 32, 32, 16]
    game.paused = True
    assert source_x_after(8) == 16
    game.paused, level.active = False, False
    assert source_x_after(8) == 16


def test_a_destroyed_map_is_let_go(start):
    import gc
    import weakref

    game = start(tmx(layer([[1]], SORTED + properties(solid=True))))
    level = game.add(bee.TileMap("level.tmx"))
    game.step()
    gone = weakref.ref(level)
    level.destroy()
    del level
    game.step(2)
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize(("parallax", "below"), [(0.5, 0), (2.5, 0), ((0.25, 0), 200)])
def test_the_camera_follows_an_entity_in_a_layer_with_parallax(start, parallax, below):
    game = start(tmx(layer([[1]])))
    level = game.add(bee.TileMap("level.tmx"))
    level.position, level.scale, level.layer("Ground").parallax = (70, 30), 2, parallax
    bird = level.layer("Ground").add_child(bee.Entity(900, 100, vx=120))
    game.camera.follow(bird)
    game.step(30)
    assert bird.world_position - game.camera.position == pytest.approx((0, below), abs=1e-6)
    assert abs(game.camera.y) < 1000
