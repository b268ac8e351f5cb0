"""A bot finds the way to the hive headless; the same keys are then really pressed in Chromium."""

from itertools import groupby
from pathlib import Path

from tests.e2e.platformer_bot import Bot

FOLDER = Path(__file__).parents[2] / "examples" / "platformer"


def find_route(game):
    game.tap("space")
    hero, held, route = game.find("hero"), set(), []
    bot = Bot(hero)
    while not hero.scene.finished:
        keys = bot.keys(held)
        game.press(*keys - held)
        game.release(*held - keys)
        game.step()
        route.append(held := keys)
        assert len(route) < 7200, f"The bot is stuck at {hero.position}."
    assert game.engine.scenes.current.won, f"The bot lost at {hero.position}."
    return route, hero


def test_the_platformer_is_won_with_real_keys(load_game, open_game, tmp_path):
    route, hero = find_route(load_game(FOLDER))
    game = open_game(FOLDER, paused=True, viewport=(960, 540))
    keyboard = game.page.keyboard
    game.step()
    game.screenshot(tmp_path / "title.png")
    keyboard.press("Space")
    game.step()
    game.step()
    held = set()
    for turn, (keys, frames) in enumerate(groupby(route)):
        for key in keys - held:
            keyboard.down(key)
        for key in held - keys:
            keyboard.up(key)
        held = keys
        game.step(len(list(frames)))
        if turn % 12 == 0:
            game.screenshot(tmp_path / f"turn-{turn}.png")

    won, position, honey = game.evaluate("""
        result = game.scenes.current
        result.won, result.level.hero.position, result.level.honey
    """)
    assert (won, position, honey) == (True, list(hero.position), hero.scene.honey)
    headline = game.screenshot(tmp_path / "won.png").crop((280, 150, 680, 200))
    assert {color: n for n, color in headline.getcolors(99_999)}[(0xFF, 0xD2, 0x3F)] > 2000


def test_the_platformer_is_won_by_touch_on_a_phone(load_game, open_game, tmp_path):
    route, hero = find_route(load_game(FOLDER))
    game = open_game(FOLDER, paused=True, viewport=(740, 360), touch=True, is_mobile=True)
    screen = game.page.context.new_cdp_session(game.page)

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    game.step()
    game.page.touchscreen.tap(370, 100)
    game.step(2)
    box = game.canvas.bounding_box()
    scale = box["width"] / 480
    stick, button = game.evaluate("[[*p.position, p.radius] for p in game.touch_controls.parts]")
    fingers = {
        key: {"id": finger, "x": box["x"] + x * scale, "y": box["y"] + y * scale}
        for finger, (key, x, y) in enumerate(
            [("ArrowRight", stick[0] + stick[2], stick[1]), ("Space", *button[:2])]
        )
    }
    held = set()
    for turn, (keys, frames) in enumerate(groupby(route)):
        for key in held - keys:
            touch("touchEnd", fingers[key])
        if keys - held:
            touch("touchStart", *(fingers[key] for key in keys))
        held = keys
        game.step(len(list(frames)))
        if turn == 5:
            game.page.screenshot(path=tmp_path / "playing.png")
    assert game.evaluate("game.scenes.current.won")
    assert game.evaluate("game.scenes.current.level.honey") == hero.scene.honey
