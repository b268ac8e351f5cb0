"""Print how much of Python's memory a drawn sprite takes, in the browser."""

from __future__ import annotations

from contextlib import ExitStack

from catalog import SCENES
from contestants import NO_GPU, PageContestant, game_site, open_browsers, write_game

MEASURE = """
import tracemalloc
tracemalloc.start()
for index in range(50_000):
    game.add(bee.Sprite("sprite.png", index % 800 + 0.5, index % 600 + 0.5, vx=index + 0.5))
game.step(2)
tracemalloc.get_traced_memory()[0] / 50_000
"""

if __name__ == "__main__":
    with ExitStack() as stack:
        site = game_site(write_game(stack, SCENES["velocity"].files(1), 1))
        [browser] = open_browsers(stack, NO_GPU)
        game = PageContestant(stack, browser, site, paints=False)
        print(f"{game.evaluate(MEASURE):.0f} bytes for a moving sprite, with its record")
