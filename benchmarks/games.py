"""Time whole example games in a busy stretch of play, and print a Markdown table.

The method is that of run.py: the CPU time of the page's main thread, on WebGL with its draw calls
emptied, and each frame in an animation frame of its own. A script in autopilots/ plays each game,
and its small cost is included.

A round is one second of play, so the least and the most show both the game's peaks and noise.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from catalog import FOLDER
from checkouts import ROOT
from contestants import IDLE_GPU, NO_GPU, PageContestant, game_site, open_browsers
from playwright.sync_api import Browser
from profiles import browser_profile, python_profile

FPS = 60
ROUNDS = 6


class Stretch(NamedTuple):
    """The part of a game that is timed."""

    scene: str
    """The class of the scene that must be running throughout."""
    start: int
    """In seconds. What comes before it is the warm-up."""


GAMES = {
    "towers": Stretch("Battle", 9),
    "racer": Stretch("Race", 6),
    "dungeon": Stretch("Level", 8),
    "platformer": Stretch("Level", 4),
    "shooter": Stretch("Battle", 9),
}
FIRST_LINES = "import random; random.seed(1)\n"
LAST_LINES = """
import autopilot
game.canvas.renderer = "webgl"
game.start(autopilot.play(game))
game.run()
"""
ENTITIES = "sum(len(stage.members) for stage in game._running_stages)"
"""As the debug panel counts them: with children, and the parts of widgets."""
HEADING = """| Game | ms a frame | Least | Most | Entities | Share of a 60 Hz frame |
|---|--:|--:|--:|--:|--:|"""


def piloted_site(name: str) -> dict[str, bytes]:
    """The site of an example, seeded and with its autopilot."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(ROOT / "examples" / name, Path(temporary, name))
        main = folder / "main.py"
        source = main.read_text("utf-8").removesuffix("game.run()\n")
        main.write_text(FIRST_LINES + source + LAST_LINES, "utf-8")
        shutil.copy(FOLDER / "autopilots" / f"{name}.py", folder / "autopilot.py")
        (folder / "bench.py").write_text("setup_seconds = 0.0\n")  # harness.js reads it.
        return game_site(folder)


@contextmanager
def in_play(browser: Browser, name: str, *, paints: bool = False) -> Iterator[PageContestant]:
    """A new page at the start of a game's stretch. Each one plays the same frames."""
    with ExitStack() as stack:
        page = PageContestant(stack, browser, piloted_site(name), paints=paints)
        if paints:
            page.evaluate("game.canvas.renderer = 'canvas'")  # With no GPU it is far quicker.
        for _ in range(GAMES[name].start):
            page.run(FPS, back_to_back=True)
        yield page
        check_in_play(page, name)


def check_in_play(page: PageContestant, name: str) -> None:
    """Raise if the game has gone to a menu, whose times would flatter it."""
    scene = page.evaluate("type(game.scenes.current).__name__")
    if scene != GAMES[name].scene:
        raise RuntimeError(f"{name} is in its {scene} scene, and not in {GAMES[name].scene}.")


def measure(browser: Browser, name: str) -> str:
    """A game's row of the table."""
    times, counts = [], []
    with in_play(browser, name) as page:
        for _ in range(ROUNDS):
            check_in_play(page, name)
            times.append(page.run(FPS).ms)
            counts.append(page.evaluate(ENTITIES))
    ms = median(times)
    return (
        f"| {name} | {ms:.2f} | {min(times):.2f} | {max(times):.2f} "
        f"| {median(counts):,.0f} | {ms * FPS / 1000:.0%} |"
    )


def save_pictures(browser: Browser, name: str, folder: Path) -> None:
    """Save the last frame of each round. All are painted, since a tile layer keeps its picture."""
    folder.mkdir(parents=True, exist_ok=True)
    with in_play(browser, name, paints=True) as page:
        for number in range(1, ROUNDS + 1):
            page.run(FPS - 1, back_to_back=True)
            page.picture().save(folder / f"{name}-{number}.png")


def print_profiles(browser: Browser, name: str) -> None:
    """The browser's profile is of the stretch's first half, and Python's of the second."""
    frames = ROUNDS * FPS // 2
    with in_play(browser, name) as page:
        in_browser = browser_profile(page, frames, back_to_back=False)
        in_python = python_profile(page, frames)
    title = f"{name}, over {frames} frames"
    print("", title, in_browser, in_python, "", sep="\n\n", file=sys.stderr)


def main() -> None:
    """Pictures and profiles come from pages of their own, so that they disturb no time."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("games", nargs="*", help=f"default: all of {', '.join(GAMES)}")
    add("--profile", action="store_true", help="print each game's top functions to stderr")
    add("--pictures", type=Path, metavar="FOLDER", help="save a screenshot of each round there")
    options = parser.parse_args()
    if unknown := [name for name in options.games if name not in GAMES]:
        parser.error(f"no game is called {unknown[0]}; there are {', '.join(GAMES)}")

    names = options.games or list(GAMES)
    with ExitStack() as stack:
        timer, painter = open_browsers(stack, IDLE_GPU, NO_GPU)
        print(HEADING)
        for name in names:
            print(measure(timer, name), flush=True)
            if options.profile:
                print_profiles(timer, name)
            if options.pictures:
                save_pictures(painter, name, options.pictures)


if __name__ == "__main__":
    main()
