import io
import random

from PIL import Image

SOURCE = """
    import bee_web as bee
    game = bee.Engine(200, 100, scaling="fixed")
    shares, errors = [], []

    async def show(name):
        try:
            await game.assets.load(name, on_progress=shares.append)
            game.add(bee.Sprite(name, 100, 50))
        except bee.AssetError as error:
            errors.append(str(error))

    game.run()
"""


def test_deferred_files_come_on_request_with_progress_or_with_their_error(open_game):
    png = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(png, "PNG")
    files = {
        "pyproject.toml": '[tool.bee-web]\ndeferred = ["later"]',
        "later/Héros 1.png": png.getvalue() + random.Random(1).randbytes(6_000_000),
        "later/broken.png": "<html>",
        "later/gone.png": png.getvalue(),
    }
    game = open_game(SOURCE, files)
    assert not game.evaluate("game.assets.is_loaded('later/héros 1.png')")
    game.evaluate(r"game.start(show('LATER\\héros 1.PNG'))")
    game.wait_for("game.entities")
    assert game.pixel(100, 50) == (255, 0, 0)
    shares = game.evaluate("tuple(shares)")
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1

    game.page.route("**/gone*", lambda route: route.abort(), times=1)
    for count, name in enumerate(("later/broken.png", "later/gone.png"), 1):
        game.evaluate(f"game.start(show({name!r}))")
        game.wait_for(f"len(errors) == {count}")
        assert name in game.evaluate("errors[-1]")
    assert len(game.take_errors()) == 1
    game.evaluate("game.start(show('later/gone.png'))")
    game.wait_for("len(game.entities) == 2")
