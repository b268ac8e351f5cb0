"""Plays the goblins' vault."""

import pytest

import bee_web as bee

pytestmark = pytest.mark.filterwarnings("error")


def test_swords_orbit_their_goblin_as_it_walks(game):
    game.run_for(0.7)
    sword = game.find("sword")
    goblin = sword.parent
    start, angle = goblin.position, sword.rotation
    game.run_until(lambda: bee.distance(goblin, start) > 5)
    assert bee.distance(sword.world_position, goblin.position) == pytest.approx(20)
    assert sword.rotation != angle


def test_each_gem_brings_a_goblin_and_the_last_one_wins(game):
    game.engine.remove_system(game.main.blade_system)
    for stolen in range(8):
        assert len(game.find_all("goblin")) == 2 + stolen
        game.find("thief").position = game.find("gem").position
        game.step(2)
    game.run_until(lambda: "The hoard is yours!" in game.texts())


def test_a_sword_ends_the_game_and_a_key_starts_it_again(game):
    game.run_for(0.7)
    game.find("thief").position = game.find("sword").world_position
    game.run_until(lambda: "Press any key" in game.texts())
    assert "Caught!" in game.texts()
    game.tap("space")
    game.run_until(lambda: game.find_all("thief"))
    assert len(game.find_all("goblin")) == 2
