import pytest

import bee_web as bee
from bee_web.tilemap.cells import FLIP_X
from tests.tilemap.maps import properties, tmx


def objects(*items, inner=""):
    body = "".join(f'<object id="{n}" {item}</object>' for n, item in enumerate(items, 1))
    return f'<objectgroup name="Things" offsetx="100">{inner}{body}</objectgroup>'


def test_classes_spawn_prefabs_that_see_their_object(start):
    chest = f'name="big" type="Chest" x="10" y="20" width="30" height="8">{properties(gold=7)}'
    game = start(tmx(objects(chest, 'type="Trap" x="1" y="2"><point/>')))
    seen = []
    game.prefabs.register("chest", lambda e: seen.append((e.map_object.properties, e.left)))
    level = game.add(bee.TileMap("level.tmx"))
    assert seen == [({"gold": 7}, 110)]
    assert level.entity("big") is game.find(name="big")
    assert level.entity(1).get_world_aabb() == (110, 20, 30, 8)
    assert game.find(tag="Trap").world_position == (101, 2)
    game.remove(level)
    game.add(level)
    assert len(seen) == 1


def test_a_sprite_prefab_covers_its_tile_object_and_takes_the_tile(start):
    coin = f'gid="{2 | FLIP_X}" x="0" y="32" width="32" height="16">'
    game = start(tmx(objects(coin), '<tile id="1" type="coin"/>'))
    game.prefabs.register("coin", lambda _: None, kind=bee.Sprite)
    sprite = game.add(bee.TileMap("level.tmx")).entity(1)
    assert (sprite.anchor, sprite.get_world_aabb()) == ((0.5, 0.5), (100, 16, 32, 16))
    assert (sprite.region, sprite.flip_x) == ((16, 0, 16, 16), True)


def test_a_tile_object_turns_about_its_origin_and_is_animated(start):
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="100"/>'
    tile = f'<tile id="0"><animation>{frames}</animation></tile>'
    game = start(tmx(objects('gid="1" x="0" y="0" rotation="90">'), tile))
    sprite = game.add(bee.TileMap("level.tmx")).entity(1)
    assert sprite.get_world_aabb() == (100, 0, 16, 16)
    assert sprite.region[0] == 16
    game.step(7)
    assert sprite.region[0] == 32


def test_text_objects_stay_in_the_world(start):
    sign = 'width="80" height="40"><text color="#ff0000" halign="right" valign="bottom">Hé</text>'
    game = start(tmx(objects(sign)))
    game.add(bee.TileMap("level.tmx"))
    game.step()
    text = game.find(bee.Text)
    assert (text.text, text.color, text.right, text.bottom) == ("Hé", "#ff0000", 180, 40)
    assert game.layers.items("ui") == []


@pytest.mark.parametrize("style", ['underline="1"', 'strikeout="1"', 'halign="justify"'])
def test_text_styles_that_cannot_be_drawn_are_refused(start, style):
    start(tmx(objects(f"><text {style}>a</text>")))
    with pytest.raises(bee.AssetError, match=rf"object 1: .*{style[:6]}.* not supported"):
        bee.TileMap("level.tmx")


def test_draw_order_is_from_the_top_down_unless_the_layer_sorts_with_characters(start):
    two = ('gid="1" y="40">', 'gid="1" y="20">')
    game = start(tmx(objects(*two) + objects(*two, inner=properties(y_sort=True))))
    plain, sorted_ = game.add(bee.TileMap("level.tmx")).layers
    game.step()
    assert [child.y for child in plain.children] == [20, 40]
    assert game.layers.items("ysort") == list(sorted_.children)
