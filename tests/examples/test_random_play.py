"""Every example and lesson survives a player who presses anything. --bee-seed picks the player."""

import math
import random
from pathlib import Path

import pytest

from bee_web.host.project import project_root

pytestmark = pytest.mark.cpython_only

EXAMPLES = Path(project_root(), "examples")
FOLDERS = sorted(main.parent for main in EXAMPLES.rglob("main.py"))
FRAMES = 2000
FRAMES_OF_A_LESSON = 600
USUAL_KEYS = ("left", "right", "up", "down", "space", "enter")
OTHER_KEYS = (
    "escape",
    "tab",
    "shift",
    "f3",
    "pad_a",
    "pad_start",
    *"abcdefghijklmnopqrstuvwxyz123",
)


def act(game, player):
    def point():
        if player.random() < 0.5 and (drawn := game.drawn()):
            entity = player.choice(drawn)
            pose = game.engine.layers.renderer(game.engine).screen_matrix(entity)
            if pose:
                return pose[4] + 4, pose[5] + 4
        return player.uniform(-20, game.engine.width + 20), player.uniform(
            -20, game.engine.height + 20
        )

    key, touch = player.choice(USUAL_KEYS), player.random() < 0.2
    moves = {
        lambda: game.press(key): 5,
        lambda: game.release(key): 5,
        lambda: game.tap(key): 4,
        lambda: game.tap(player.choice(OTHER_KEYS)): 3,
        lambda: game.click(
            point(), button=player.choice(("left", "left", "right")), touch=touch
        ): 3,
        lambda: game.drag(point(), point(), frames=player.randint(1, 12), touch=touch): 2,
        lambda: game.scroll(player.uniform(-400, 400)): 1,
        lambda: game.post({"type": "blur"}): 0.3,
    }
    player.choices(list(moves), list(moves.values()))[0]()


@pytest.mark.filterwarnings("error::bee_web.FallbackWarning")
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda f: f.relative_to(EXAMPLES).as_posix())
def test_random_play_raises_nothing(load_game, folder, pytestconfig):
    player = random.Random(pytestconfig.getoption("bee_seed"))
    game = load_game(folder)
    game.step()
    while game.engine.frame < (FRAMES if folder.parent == EXAMPLES else FRAMES_OF_A_LESSON):
        act(game, player)
        game.dt = player.choice((1 / 30, 1 / 60, 1 / 60, 1 / 144))
        game.step(player.randint(1, 10))
    assert all(math.isfinite(x + y) for _, _, x, y, _ in game.snapshot())
    assert game.drawn()
