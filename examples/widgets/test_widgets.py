"""Uses the settings screen."""

import pytest

pytestmark = pytest.mark.filterwarnings("error")


def click(game, words):
    game.click(game.engine.ui.point_on(game.engine.ui.find(words)))


def test_saving_reads_every_choice_and_a_reset_forgets_them(game):
    for words in ("Hard", "Türkçe", "Volume", "Save"):
        click(game, words)
    assert "Saved: Nobody yet, Hard, Türkçe, 50%" in game.texts()
    for words in ("Reset", "Reset all", "Save"):
        click(game, words)
    assert "Saved: Nobody yet, Easy, English, 70%" in game.texts()


def test_a_badge_dropped_on_the_frame_is_worn(game):
    game.step()
    badge = game.find("Badge")
    home = badge.position
    game.drag(badge, "frame")
    assert (game.engine.scenes.current.badge.color, badge.position) == (badge.color, home)
