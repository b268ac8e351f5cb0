"""Checks of the game in ./game that must hold word for word on both hosts."""

import traceback

import pytest

import bee_web as bee


def keys_move_the_hero(game):
    hero = game.find("hero")
    hero.x = 20
    game.hold("right", seconds=0.5)
    game.step(5)
    assert hero.position == pytest.approx((50, 100))
    game.press("left")
    assert game.run_until(lambda: hero.x < 30 and hero) is hero
    game.release("left")
    assert 28.9 < hero.x < 30
    start = game.engine.frame
    with pytest.raises(AssertionError, match=r"still False after 0.1 s \(6 frames\)"):
        game.run_until(lambda: hero.x > 1000, within=0.1)
    assert game.engine.frame == start + 6
    with pytest.raises(ValueError, match="Did you mean 'space'"):
        game.press("spcae")


def entities_are_found(game):
    hero = game.main.hero
    assert game.find("Hero") is game.find(game.main.Hero) is game.find(name="hero") is hero
    assert game.find_all(bee.Rectangle) == [hero, game.find("far")]
    assert isinstance(hero, bee.Rectangle)
    assert isinstance(hero, game.main.Hero)
    assert not isinstance(hero, bee.Text)
    with pytest.raises(LookupError, match="Did you mean 'hero'"):
        game.find("hreo")
    with pytest.raises(LookupError, match="no Hero with x=-1 "):
        game.find("Hero", x=-1)
    assert game.scene_name is None
    game.engine.scenes.push(game.evaluate("type('Pause', (bee.Scene,), {})()"))
    assert game.scene_name == "Pause"
    game.engine.scenes.pop()


def values_are_read_and_written(game):
    hero = game.find("hero")
    hero.bag = {"keys": [1, 2.5], "note": "\"'\\\n</script>é"}
    hero.bag["keys"] += [None]
    hero.bag["keys"].append(hero)
    assert game.evaluate("size = len(hero.bag['keys'])\nsize, hero.bag['keys'][-1]") == (4, hero)
    assert hero.bag == {"keys": [1, 2.5, None, hero], "note": "\"'\\\n</script>é"}
    assert hero.bag["keys"][:2] == pytest.approx([1, 2.5])
    hero.position = bee.Vec2(20, 90) + bee.Vec2(0, 10)
    assert type(hero.position) is bee.Vec2
    assert hero.get_world_aabb() == bee.Rect(20, 100, 20, 20)
    assert not hasattr(hero, "wings")
    with pytest.warns(bee.FallbackWarning):
        hero.x = float("nan")


def the_context_answers_as_a_browsers_does(game):
    game.evaluate("ctx = game.canvas.context; canvas = ctx.canvas; ctx.save()")
    for code, expected in {
        "canvas.width, canvas.height, canvas.clientWidth": (320, 240, 320),
        "canvas.getBoundingClientRect().height": 240,
        "canvas.getContext('2d') == ctx, ctx.isContextLost()": (True, False),
        "ctx.getContextAttributes().colorSpace": "srgb",
        "ctx.fontStretch, ctx.fontVariantCaps": ("normal", "normal"),
        "ctx.setTransform(2, 0, 0, 3, 4, 5); kept = ctx.getTransform(); kept.m42": 5,
        "ctx.resetTransform(); ctx.getTransform().isIdentity": True,
        "ctx.setTransform(kept); ctx.getTransform().d": 3,
        "tuple(ctx.getLineDash())": (),
        "image = ctx.createImageData(2, 1); image.width, image.data.length": (2, 8),
        "image.data.assign(bytes(range(8))); image.data[7]": 7,
        "image.data[0] = 300; image.data.to_bytes()[:2]": b"\xff\1",
        "copy = ctx.getImageData(0, 0, 3, 2); ctx.putImageData(copy, 9, 9); copy.height": 2,
        "ctx.createPattern(canvas, 'repeat').setTransform(kept)": None,
        "ctx.font = '50px bee-default'; round(ctx.measureText('Ag').actualBoundingBoxAscent)": 36,
    }.items():
        assert game.evaluate(code) == expected, code
    game.evaluate("ctx.restore()")


def clicks_are_seen_heard_and_saved(game):
    assert (game.played, game.saves) == ([], {})
    game.click("drop")
    game.click(game.find(bee.Button, text="Drop"), touch=True)
    assert game.played == ["coin", "coin"]
    assert game.saves == {"coins": 2}
    assert "Coins: 2" in game.texts()
    assert game.find(tag="coin") in game.drawn()
    assert game.find("far") not in game.drawn()
    with pytest.raises(bee.UsageError, match="off the screen"):
        game.click("far")
    game.drag((200, 20), (250, 30))
    game.scroll(40)
    assert (game.engine.input.pointer, game.engine.input.wheel) == ((250, 30), (0, 40))


def an_entitys_name_wins_over_words_in_another_case(game):
    game.evaluate("game.add(bee.Label('Hero', 200, 10))")
    game.point_at("hero")
    assert game.engine.input.pointer == (30, 110)
    game.point_at("Hero")
    assert game.engine.input.pointer.x > 200


def markup_is_read_as_plain_words(game):
    game.evaluate("""
        game.add(bee.Label("[color=gold]Gold 1[/color] x", markup=True))
        score.markup, score.text = True, "[b]Set[/b], go"
        game.add(bee.Text("[b]as is", visible_characters=2))
    """)
    game.step()
    assert sorted(game.texts()) == ["Drop", "Gold 1 x", "Set, go", "[b]as is"]


def a_world_point_is_clicked_through_the_camera_that_shows_it(game):
    game.evaluate("""
        game.camera.zoom, game.camera.position = 2, (1000, 0)
        game.add_camera((220, 0, 100, 100)).position = (5000, 0)
    """)
    for point, seen in {(1010, 20): (180, 160), (5010, 20): (280, 70)}.items():
        game.click(game.on_screen(point))
        assert (game.engine.input.pointer, game.engine.input.pointer_world) == (seen, point)
    for off_the_screen_or_covered in ((0, 0), (1050, -30)):
        with pytest.raises(bee.UsageError, match="No camera shows"):
            game.on_screen(off_the_screen_or_covered)


def text_is_typed(game):
    with pytest.raises(bee.UsageError, match="Click one first"):
        game.type_text("lost")
    game.click("player")
    game.type_text("Bee")
    game.type_text(" 2")
    assert game.find("player").text == "Bee 2"
    game.click((300, 20))


def randomness_is_seeded(game):
    assert game.main.luck == 0.6982640282547988
    game.tap("space")
    assert game.main.coins[0].x == pytest.approx(0.8444218515250481 * 320)


def an_error_has_the_games_traceback(game):
    with pytest.raises(ValueError, match="the hero blew up") as caught:
        game.tap("x")
    text = "".join(traceback.format_exception(caught.value))
    assert "BoomError" in text
    assert 'rules.py", line 10, in explode' in text


BODIES = [
    keys_move_the_hero,
    entities_are_found,
    values_are_read_and_written,
    the_context_answers_as_a_browsers_does,
    clicks_are_seen_heard_and_saved,
    an_entitys_name_wins_over_words_in_another_case,
    markup_is_read_as_plain_words,
    a_world_point_is_clicked_through_the_camera_that_shows_it,
    text_is_typed,
    randomness_is_seeded,
    an_error_has_the_games_traceback,
]
