from pathlib import Path

import pytest

import bee_web as bee
from bee_web.tilemap.cells import FLIP_X
from tests.tilemap.maps import TILESET, layer, png, tmx

SHEET = {"image": "land.png", "tile_size": 8}


@pytest.fixture
def game(start):
    return start(tmx(layer([[1, 1], [1, 1]])))


def ids(tiles):
    return [
        [tile.id if (tile := tiles.get_tile(c, r)) else None for c in range(tiles.map.columns)]
        for r in range(tiles.map.rows)
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ["#.#", " #"],
        "\n    #.#\n     #\n    ",
        "\ufeff#.#\r\n #\r\n",
        "#.#  \n #\t\n",
        ["#.#\n", [" ", "#"]],
    ],
)
def test_rows_in_any_form_give_the_same_map(game, rows):
    level = bee.TileMap.from_rows(rows, {"#": 0, ".": 63}, **SHEET, x=5)
    assert ids(level.layer("tiles")) == [[0, 63, 0], [None, 0, None]]
    assert (level.x, level.width, level.height, len(level.layers)) == (5, 24, 16, 1)


def test_a_tiles_number_is_its_index_everywhere(game):
    level = bee.TileMap.blank(3, 1, **SHEET)
    tiles = level.layer("tiles")
    tiles.set_tile(0, 0, 0, flip_x=True)
    tiles.set_tile(1, 0, tiles.get_tile(0, 0))
    tiles.set_tile(2, 0, level.gid("land", 7))
    assert [(t.gid, t.id, t.flip_x) for t in tiles.tiles()] == [(0, 0, 1), (0, 0, 1), (7, 7, 0)]
    assert tiles._cells.get(1, 0) == FLIP_X | 1


def test_the_named_tiles_block_in_every_layer(game):
    level = game.add(
        bee.TileMap.from_rows(["..", "..", "#."], {"#": 1, ".": 0}, solid="#", **SHEET)
    )
    more = level.add_layer("more")
    more.fill(1, (1, 1, 1, 2))
    fallers = [
        game.add(bee.Entity(x, 0, 4, 4, gravity=900, blocked_by_solids=True)) for x in (2, 10)
    ]
    game.step(30)
    assert [(each.bottom, each.ground) for each in fallers] == [(16, level.layers[0]), (8, more)]


def test_a_legend_takes_classes_with_nothing_registered(game):
    class Bat(bee.Sprite):
        image = "land.png"

        def on_enter(self):
            self.home = self.world_position

    class Door(bee.Entity):
        pass

    game.add(
        bee.TileMap.from_rows([".b", "D."], {".": 0, "b": Bat, "D": (2, Door)}, **SHEET, y=100)
    )
    [bat], [door] = game.find_all(Bat, tag="Bat"), game.find_all(Door, tag="Door")
    assert (bat.home, bat.width) == ((12, 104), 64)
    assert door.get_world_aabb() == (0, 108, 8, 8)
    with pytest.raises(TypeError, match="'D' needs a class of entity or a prefab's name"):
        bee.TileMap.from_rows(["D"], {"D": (2, Door())}, **SHEET)


def test_a_legends_class_keeps_a_size_of_its_own(game):
    class Ball(bee.Circle):
        radius = 2

    class Crate(bee.Rectangle):
        width, height = 6, 4

    game.add(bee.TileMap.from_rows(["oc"], {"o": Ball, "c": Crate}, **SHEET))
    assert game.find(Ball).get_world_aabb() == (2, 2, 4, 4)
    assert game.find(Crate).get_world_aabb() == (8, 0, 6, 4)


def test_a_legends_prefabs_spawn_on_their_cells(game):
    game.prefabs.register("Bat", lambda bat: setattr(bat, "image", "land.png"), kind=bee.Sprite)
    level = bee.TileMap.from_rows(
        [".b", "B."], {".": 0, "b": "Bat", "B": (2, "Bat")}, **SHEET, y=100
    )
    game.add(level)
    game.step()
    assert [bat.world_position for bat in game.find_all(tag="Bat")] == [(12, 104), (4, 112)]
    assert ids(level.layer("tiles")) == [[0, None], [2, 0]]
    assert [(each.x, each.y) for each in level.objects] == [(8, 0), (0, 8)]
    with pytest.raises(ValueError, match="Did you mean 'Bat'"):
        game.add(bee.TileMap.from_rows(["b"], {"b": "Batt"}, **SHEET))


def test_a_huge_blank_map_costs_only_what_is_in_it(game):
    tiles = game.add(bee.TileMap.blank(100_000, 100_000, solid=True, **SHEET)).layer("tiles")
    tiles.fill(0, (70_000, 70_000, 3, 3))
    tiles.set_tile(70_001, 70_001, None)
    game.step()
    assert len(tiles.find_path((69_999, 70_001), (70_003, 70_001))) == 9
    assert tiles.find_path((70_001, 70_001), (70_010, 70_010)) is None
    assert len(tiles.visible_from((70_001, 70_001), 50)) == 9
    with pytest.raises(ValueError, match="the limit is"):
        tiles.find_path((0, 0), (99_999, 99_999))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda m: m.from_rows(["..", ".x"], {".": 0}, **SHEET), "no 'x'.* column 1 of row 1"),
        (lambda m: m.from_rows(["."], {".": 64}, **SHEET), "tiles 0 to 63"),
        (lambda m: m.from_rows(["."], {".": 1.5}, **SHEET), "index in the sheet"),
        (lambda m: m.from_rows([], {}, **SHEET), "at least one row"),
        (lambda m: m.from_rows(["."], {".": 0}, solid="#", **SHEET), "legend has no tile"),
        (lambda m: m.blank(0, 1, **SHEET), "columns goes from 1"),
        (lambda m: m.blank(1, 1, image="land.png", tile_size=65), "do not fit"),
        (lambda m: m.blank(1, 1, **SHEET).add_layer("tiles"), "no other has"),
        (lambda m: m.blank(2, 2, **SHEET).layers[0].fill(0, (1, 1, 2, 1)), "off this map"),
        (lambda m: m.blank(2, 2, **SHEET).layers[0].autotile(range(9)), "16 or 47"),
        (lambda m: m.blank(2, 2, **SHEET).layers[0].autotile(range(16), joins=3), "list of tiles"),
        (lambda m: m.blank(2, 2, **SHEET).layers[0].fill(0, 5), "area is"),
        (lambda m: m.blank(2, 2, **SHEET).layers[0].cell_at((1, 2), 3), "x must be"),
        (lambda m: m.blank(2, 2, solid=3, **SHEET), "solid is True, False or a list"),
        (lambda m: m.blank(2, 2, tile_properties={3: True}, **SHEET), "tile_properties is a dict"),
        (lambda m: m.from_rows(None, {}, **SHEET), "list of rows"),
    ],
)
def test_mistakes_are_named(game, make, message):
    with pytest.raises((ValueError, TypeError, IndexError), match=message):
        make(bee.TileMap)


@pytest.mark.parametrize(
    ("layout", "expected"),
    [("clockwise", [[6, 12, None], [3, 11, 8]]), ("rows", [[12, 10, None], [5, 7, 2]])],
)
def test_sixteen_tiles(game, layout, expected):
    tiles = bee.TileMap.from_rows(["##", "###"], {"#": 0}, **SHEET).layer("tiles")
    tiles.autotile(range(16), layout=layout, joins_outside=False)
    assert ids(tiles) == expected


def test_every_neighbourhood_gets_its_tile_of_the_47_as_cells_are_edited(game):
    around = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
    masks = [0, 1, 4, 5, 7, 16, 17, 20, 21, 23, 28, 29, 31, 64, 65, 68, 69, 71, 80, 81, 84, 85, 87]
    masks += [92, 93, 95, 112, 113, 116, 117, 119, 124, 125, 127, 193, 197, 199, 209, 213, 215]
    masks += [221, 223, 241, 245, 247, 253, 255]
    tiles = bee.TileMap.blank(20, 20, solid=[10], **SHEET).layer("tiles")
    tiles.autotile(range(10, 57))
    tiles.set_tile(15, 15, 10)
    for step in range(1, 256):
        mask, bit = step ^ step >> 1, (step & -step).bit_length() - 1
        tiles.set_tile(14 + around[bit][0], 14 + around[bit][1], 10 if mask >> bit & 1 else None)
        for corner in (1, 3, 5, 7):
            if not (mask >> corner - 1 & mask >> (corner + 1) % 8 & 1):
                mask &= ~(1 << corner)
        assert masks[tiles.get_tile(15, 15).id - 10] == mask
        assert tiles.blocks(15, 15)


def test_joining_doors_and_the_maps_edge_with_a_listed_layout(game):
    tiles = bee.TileMap.from_rows(["...", "#D.", "..."], {"#": 0, "D": 9, ".": 8}, **SHEET).layers[
        0
    ]
    tiles.autotile(range(4), layout=[0, None, 8, 10], joins=[9])
    assert ids(tiles)[1] == [3, 9, 8]


def test_a_tiled_corner_set_blends_two_terrains_and_can_be_painted_back(start):
    def wang_id(tile):
        return ",".join(f"0,{1 + (tile >> corner & 1)}" for corner in range(4))

    marks = "".join(f'<wangtile tileid="{t}" wangid="{wang_id(t)}"/>' for t in range(16))
    sets = f'<wangsets><wangset name="Lake" type="corner">{marks}</wangset></wangsets>'
    start(tmx(layer([[1] * 3] * 3), sets, TILESET, width=3, height=3), {"land.png": png(64, 64)})
    ground = bee.TileMap("level.tmx").layer("Ground")
    ground.autotile("Lake")
    ground.set_tile(1, 1, 16)
    assert ids(ground) == [[2, 6, 4], [3, 15, 12], [1, 9, 8]]
    ground.fill(16)
    ground.set_tile(1, 1, 1)
    ground.fill(1, (0, 0, 3, 1))
    assert ids(ground)[1] == [15, 15, 15]
    ground.fill(1, (0, 2, 3, 1))
    ground.set_tile(0, 1, 1)
    assert ids(ground)[1] == [0, 3, 15]
    with pytest.raises((ValueError, bee.AssetError), match="Did you mean 'Lake'"):
        ground.autotile("Lakes")


def test_a_layer_can_be_asked_for_by_its_class(game):
    level = bee.TileMap.blank(2, 2, **SHEET)
    assert level.layer("tiles", bee.TileLayer) is level.layer("tiles")
    with pytest.raises(TypeError, match="'tiles' is of the class TileLayer, not ObjectLayer"):
        level.layer("tiles", bee.ObjectLayer)


def test_the_sheet_can_be_a_path(game):
    level = bee.TileMap.blank(2, 2, **SHEET | {"image": Path(SHEET["image"])})
    assert level.width == bee.TileMap.blank(2, 2, **SHEET).width > 0


def test_a_legend_can_name_a_swarm(game):
    class Flies(bee.Swarm):
        image = "land.png"

    level = game.add(bee.TileMap.from_rows([" f"], {"f": Flies}, **SHEET))
    assert level.entity(1).position == (12, 4)


def test_an_empty_tile_cannot_be_in_an_auto_tiled_set(game):
    tiles = bee.TileMap.blank(3, 3, **SHEET).layer("tiles")
    with pytest.raises(ValueError, match="None in layout"):
        tiles.autotile([*range(15), None])
