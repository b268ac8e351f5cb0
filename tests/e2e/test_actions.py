"""Actions, coroutines and transitions in a real browser."""

from pathlib import Path

import pytest

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SOURCE = """
    import bee_web as bee

    class Flat(bee.Scene):
        def __init__(self, color):
            super().__init__()
            self.add(bee.Rectangle(0, 0, 400, 300, color=color))
            self.box = self.add(bee.Rectangle(0, 0, 40, 40))

    game = bee.Engine(400, 300, scaling="fixed")
    game.run()
"""


@pytest.fixture(scope="module")
def shared(open_shared_game):
    return open_shared_game(SOURCE, paused=True, dpr=2)


@pytest.fixture
def game(shared):
    shared.evaluate("game.scenes.switch(Flat('red')); box = game.scenes.current.box")
    shared.step(2)
    return shared


def colors(game, *points):
    picture = game.screenshot()
    return [picture.getpixel((2 * x, 2 * y)) for x, y in points]


def test_a_cut_scene_moves_and_fades_what_is_on_the_canvas(game):
    game.evaluate("""
        async def cut_scene():
            await box.run_action(bee.MoveTo(1, x=200, y=100))
            await bee.wait(0.5)
            await box.run_action(bee.FadeOut(1))

        box.start(cut_scene())
    """)
    game.step(30)
    assert colors(game, (98, 52), (102, 52), (138, 88), (138, 92)) == [RED, WHITE, WHITE, RED]
    game.step(90)
    assert colors(game, (220, 120))[0] == pytest.approx((255, 128, 128), abs=2)


def test_a_fade_passes_through_its_colour(game):
    game.evaluate("game.scenes.switch(Flat('blue'), transition=bee.Fade(1))")
    for expected in [(128, 0, 0), (0, 0, 0), (0, 0, 128), BLUE]:
        game.step(15)
        assert colors(game, (200, 150))[0] == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(
    ("direction", "old", "new", "new_box"),
    [("left", (295, 150), (305, 150), (320, 20)), ("down", (200, 80), (200, 70), None)],
)
def test_a_slide_shows_both_scenes(game, direction, old, new, new_box):
    slide = f"bee.Slide(1, direction={direction!r}, ease='linear')"
    game.evaluate(f"game.scenes.switch(Flat('blue'), transition={slide})")
    game.step(15)
    assert colors(game, old, new, new_box or (20, 95)) == [RED, BLUE, WHITE]
    game.step(45)
    assert colors(game, old, new, (20, 20)) == [BLUE, BLUE, WHITE]


def test_awaiting_asyncio_teaches_and_the_error_points_at_the_line(open_game):
    game = open_game("""
        import asyncio
        import bee_web as bee

        async def intro():
            await bee.wait(0.1)
            await asyncio.sleep(1)

        game = bee.Engine()
        game.start(intro())
        game.run()
    """)
    report = game.wait_for_error()
    assert "await bee.wait(seconds)" in report["message"]
    assert (Path(report["file"]).name, report["line"]) == ("main.py", 7)


def test_the_goblins_can_be_played(open_game):
    game = open_game(Path(__file__).parents[2] / "examples/goblins", paused=True)
    game.evaluate("game.remove_system(blade_system); vault = game.scenes.current")
    game.evaluate("game.find(name='gem').position = (260, 150)")
    game.page.keyboard.down("ArrowRight")
    game.step(45)
    assert game.evaluate("vault.score.text") == "1 of 8 gems"
    assert game.evaluate("len(game.find_all(name='goblin'))") == 3
