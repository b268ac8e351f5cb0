import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import bee_web as bee
from bee_web.testing import open_headless
from tests.testing.bodies import BODIES

pytestmark = pytest.mark.cpython_only

HERE = Path(__file__).parent


@pytest.mark.parametrize("body", BODIES)
def test_a_body_holds(load_game, body):
    body(load_game("game"))


def test_each_game_has_fresh_modules_and_saves(load_game):
    game = load_game("game")
    game.main.rules.visits.append(1)
    game.tap("space")
    saves = game.saves
    game = load_game("game")
    assert (game.main.rules.visits, game.saves) == ([], {})
    game = load_game("game", saves=saves)
    game.tap("space")
    assert "Coins: 2" in game.texts()


def test_the_seed_decides(load_game):
    first, again, other = (load_game("game", seed=seed).main.luck for seed in (1, 1, 2))
    assert first == again != other


def test_a_game_opens_quietly_outside_pytest():
    script = "from bee_web.testing import *\nwith open_headless('game') as game: game.step()"
    done = subprocess.run([sys.executable, "-c", script], cwd=HERE, capture_output=True, check=True)
    assert done.stderr == b""


def test_a_snapshot_holds_the_members_of_a_swarm(load_game):
    game = load_game("game")
    flock = game.engine.add(bee.Swarm(bee.Surface(4, 4), name="flock"))
    flock.x = 100
    flock.spawn(x=1, y=2, vx=60, rotation=30)
    game.step()
    assert [row for row in game.snapshot() if row[1] == "flock"] == [
        ("Swarm", "flock", 100, 0, 0),
        ("Swarm[0]", "flock", 102, 2, 30),
    ]


def test_nothing_is_left_behind():
    def state():
        return os.getcwd(), sys.path[:], sys.modules["__main__"], random.getstate(), random.seed

    before = state()
    with open_headless(HERE / "game") as game:
        game.tap("space")
    assert state() == before
    assert "rules" not in sys.modules


@pytest.mark.parametrize(
    ("use", "advice"),
    [
        (lambda game: game.drawn(), "game.step"),
        (lambda game: game.assert_screenshot("title"), "bee_host"),
        (lambda game: game.replay(), "recording="),
    ],
)
def test_misuse_says_what_to_do(load_game, use, advice):
    with pytest.raises(bee.UsageError, match=advice):
        use(load_game("game"))


def test_a_version_1_recording_from_a_browser_still_replays(load_game):
    game = load_game("game", recording="recording-v1.json")
    game.replay(2)
    assert game.engine.frame == 2
    game.replay()
    ending = json.loads((HERE / "recording-v1-ending.json").read_text())
    assert [game.main.hero.x, [coin.x for coin in game.main.coins], game.saves] == ending


def test_a_recording_does_not_follow_other_frames(load_game):
    game = load_game("game", recording="recording-v1.json")
    game.step()
    with pytest.raises(bee.UsageError, match="no longer fits"):
        game.replay()


def test_a_press_finds_the_part_of_its_target_that_shows(load_game):
    game, clicked = load_game("game"), []
    under, over = (game.engine.add(bee.Rectangle(10, y, 40, 60, z_order=9)) for y in (10, 25))
    under.on_click, over.on_click = lambda: clicked.append("under"), lambda: clicked.append("over")
    game.click(under)
    assert clicked == ["under"]
    over.y = 10
    with pytest.raises(bee.UsageError, match="is covered by"):
        game.click(under)


def test_there_is_no_page_and_asking_for_it_says_why(load_game):
    game = load_game("game")
    assert [name for name in dir(game) if not hasattr(game, name)] == ["page"]
    with pytest.raises(bee.UsageError, match="needs a browser"):
        _ = game.page


@pytest.mark.parametrize("name", ["platform", "wave", "queue"])
def test_a_module_named_like_a_standard_one_is_the_games_and_is_fresh(tmp_path, name):
    before = sys.modules.get(name)
    (tmp_path / f"{name}.py").write_text("visits = []")
    (tmp_path / "main.py").write_text(
        f"import bee_web as bee\nfrom {name} import visits\nvisits.append(1)\nbee.Engine().run()"
    )
    for _ in range(2):
        with open_headless(tmp_path) as game:
            assert game.main.visits == [1]
    assert sys.modules.get(name) is before


def test_a_list_of_keys_or_a_dict_for_a_body_says_what_to_write(load_game):
    game = load_game("game")
    with pytest.raises(TypeError, match="one key or action"):
        game.press(["a", "d"])
    with pytest.raises(TypeError, match="Use json="):
        game.web.reply("*", data={"score": 1})
