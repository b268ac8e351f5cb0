"""Plays the platformer."""

import pytest

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def hero(game):
    game.tap("space")
    return game.find("hero")


def test_running_and_jumping_collects_honey(game, hero):
    game.press("right")
    game.run_until(lambda: hero.x > 235)
    game.hold("space", seconds=0.5)
    assert hero.scene.honey > 3 and "coin" in game.engine.audio.played


def test_landing_on_a_beetle_squashes_it(game, hero):
    beetle = game.find("Beetle")
    hero.position = (beetle.x, beetle.y - 30)
    game.run_until(lambda: beetle.destroyed, within=1)
    assert hero.vy < 0 and len(hero.scene.hearts) == 3


def test_three_falls_lose_and_the_game_starts_again(game, hero):
    for _ in range(3):
        hero.position = (456, 260)
        game.run_for(0.6)
    assert "Oh, bother!" in game.texts()
    game.run_for(1)
    game.tap("space")
    assert len(game.engine.scenes.current.hearts) == 3 and hero.destroyed
