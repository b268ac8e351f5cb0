"""The test kit in a real browser."""

from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import pytest

from bee_web.cli.record import recording_site
from bee_web.recording import Recording, format_recording, parse_recording
from bee_web.testing import GameError, open_headless
from bee_web.testing.page import GamePage
from bee_web.testing.screenshots import Screenshots
from tests.bundle.games import write_game
from tests.testing import bodies

GAME = Path(bodies.__file__).with_name("game")
in_browser = pytest.mark.bee_host("browser")


@in_browser
def test_the_headless_bodies_hold(load_game, capsys):
    game = load_game(GAME)
    for body in (
        bodies.keys_move_the_hero,
        bodies.entities_are_found,
        bodies.values_are_read_and_written,
        bodies.text_is_typed,
        bodies.the_context_answers_as_a_browsers_does,
        bodies.clicks_are_seen_heard_and_saved,
        bodies.an_error_has_the_games_traceback,
    ):
        body(game)
    assert hasattr(game, "page")
    with pytest.raises(TypeError, match="lives in the test"):
        game.engine.after(1, lambda: None)
    game.evaluate("print('hello')")
    assert "hello" in capsys.readouterr().out
    game.page.evaluate("console.error('trouble')")
    with pytest.raises(GameError, match="trouble"):
        game.step()


@in_browser
def test_seeds_saves_and_screenshots(load_game, tmp_path):
    game = load_game(GAME, saves={"coins": 4})
    bodies.randomness_is_seeded(game)
    assert game.saves == {"coins": 5}
    assert game.screenshot().size == (320, 240)
    game._screenshots = Screenshots(tmp_path, update=True)
    game.assert_screenshot("start")
    game._screenshots = Screenshots(tmp_path)
    game.step()
    game.assert_screenshot("start", threshold=0)
    game.main.hero.x += 1
    game.step()
    with pytest.raises(AssertionError, match="differs in 40 pixels"):
        game.assert_screenshot("start")


@in_browser
def test_an_error_at_the_start_is_raised(load_game, tmp_path):
    (tmp_path / "main.py").write_text("x = 1\nx / 0\n")
    with pytest.raises(ZeroDivisionError, match=r'"main.py", line 2'):
        load_game(tmp_path)


@contextmanager
def headless_replay(path):
    seed, saves, frames = parse_recording(path.read_bytes(), path.name)
    with open_headless(GAME, seed=seed, saves=saves) as game:
        game._cue(frames)
        yield game


def save_recording(live, path):
    with live.page.expect_download() as download:
        live.page.get_by_text("Save recording").click()
    download.value.save_as(path)
    return path


@in_browser
def test_real_play_replays_on_both_hosts(open_game, load_game, tmp_path):
    live = open_game.page(GamePage, viewport=(640, 480))
    url = open_game.serve(recording_site(GAME)).url
    for _ in range(2):  # The second run starts from the first one's save.
        live.page.goto(url)
        live.wait_until_ready()
        live.page.keyboard.press("Space")
        live.wait_for("coins")
    live.page.keyboard.down("ArrowRight")
    live.wait_for("hero.x > 40")
    live.page.keyboard.up("ArrowRight")
    live.page.mouse.click(60, 310)
    live.wait_for("len(coins) == 2")
    live.page.mouse.click(60, 410)
    live.wait_for("game.ui.focused is game.find(name='player')")
    live.page.keyboard.type("Bee")
    live.wait_for("game.ui.focused.text == 'Bee'")
    live.pause()
    path = save_recording(live, tmp_path / "play.json")

    state = "repr((game.frame, game.time, hero.x, luck, [c.x for c in coins], score.text))"
    played = live.evaluate(state)
    assert "Coins: 3" in played
    with headless_replay(path) as headless:
        for game in (headless, load_game(GAME, recording=path)):
            game.replay()
            assert (game.evaluate(state), game.find("player").text) == (played, "Bee")

    live.resume()
    live.page.mouse.click(600, 40)
    live.wait_for("game.ui.focused is None")
    live.page.keyboard.press("x")
    live.wait_for_error()
    crash = save_recording(live, tmp_path / "crash.json")
    with headless_replay(crash) as game, pytest.raises(ValueError, match="blew up"):
        game.replay()


@pytest.mark.bee_host("headless", "browser")
def test_deferred_files_arrive_in_their_recorded_frames(load_game, tmp_path):
    source = """
        import bee_web as bee
        game, seen = bee.Engine(80, 60), []
        async def read(name):
            await bee.wait()
            await game.assets.load(name)
            seen.append((game.frame, game.assets.read_text(name)))
        game.start(read("a.txt"))
        game.start(read("b.txt"))
        game.run()
    """
    files = {"main.py": dedent(source), "a.txt": "A", "b.txt": "B"}
    write_game(tmp_path, files, 'deferred = ["*.txt"]')
    frames = [(1 / 60, []) for _ in range(9)]
    for at, name in ((4, "a.txt"), (8, "b.txt")):
        frames[at][1].append({"type": "asset", "name": name, "loaded": 1, "total": 1, "done": True})
    (tmp_path / "play.json").write_text(format_recording(Recording(0, {}, frames)))
    game = load_game(tmp_path, recording=tmp_path / "play.json")
    game.replay(6)
    assert game.evaluate("repr(seen)") == "[(4, 'A')]"
    assert not game.engine.assets.is_loaded("b.txt")
    game.run_until(lambda: len(game.main.seen) == 2)  # The test plays on by itself.
