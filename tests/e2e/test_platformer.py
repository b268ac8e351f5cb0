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
