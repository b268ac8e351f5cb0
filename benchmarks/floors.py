"""Time pages with no engine beside a peer, to show how much room a target leaves for any engine.

Each page does only what no engine could leave out, given that a 2D canvas is the screen and that
the game's own code is Python. The method is that of ``run.py``, at each scene's usual size.
"""

from __future__ import annotations

from contextlib import ExitStack
from typing import NamedTuple

from catalog import FOLDER, SCENES
from checkouts import stock_pyodide
from contestants import IDLE_GPU, PageContestant, open_browsers, peer_site
from playwright.sync_api import Browser
from run import take_turns, warm_up
from tables import PEER_LABELS, Result, heading, line

ROUNDS = 9
PAGE = """<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
<script type="module">
import * as page from "./page.js";
window.started = Promise.resolve(page.{export}({n})).then((step) => ({{ setupMs: 0, step }}));
</script>"""


class Floor(NamedTuple):
    """One row."""

    scene: str
    peer: str
    export: str
    """The function of ``floors/page.js``."""
    work: str


FILL, HAND_OVER = "Fills its canvas", "Also takes over an empty WebGL picture"
FLOORS = (
    Floor("tilemap", "phaser", "fill", FILL),
    Floor("hits", "phaser", "fill", FILL),
    Floor("riders", "phaser", "fill", FILL),
    Floor("wide_tree", "phaser", "handOver", HAND_OVER),
    Floor("update", "phaser", "update", "Also runs the game's Python on plain objects"),
    Floor("scene_change", "phaser", "sceneChange", "Also runs the game's Python on plain objects"),
    Floor("swarm", "pixi", "swarm", "Also steers and uploads, in one loop of JavaScript"),
)


def measure(browser: Browser, floor: Floor) -> str:
    """Time one page beside its peer, and return the row."""
    scene = SCENES[floor.scene]
    n, target = scene.named_sizes["usual"], scene.targets[floor.peer]
    files = scene.files(n)
    own = {path.name: path.read_bytes() for path in (FOLDER / "floors").glob("*.*")}
    page = {"index.html": PAGE.format(export=floor.export, n=n).encode()}
    sites = {
        "bee": files | stock_pyodide() | own | page,
        floor.peer: peer_site(floor.peer, files, n, "webgl"),
    }
    with ExitStack() as stack:
        pages = {name: PageContestant(stack, browser, sites[name], paints=False) for name in sites}
        result = Result(scene.title, n, take_turns(scene, pages, warm_up(scene, pages), ROUNDS), {})
    goal = f"≤ {target}× {PEER_LABELS[floor.peer]}"
    return line([scene.title, f"{n:,}", floor.work, result.spread(floor.peer), goal])


def main() -> None:
    """Print the table."""
    print(heading(["Scene", "N", "The page with no engine", "× the peer", "Target"]))
    with ExitStack() as stack:
        (browser,) = open_browsers(stack, IDLE_GPU)
        for floor in FLOORS:
            print(measure(browser, floor), flush=True)


if __name__ == "__main__":
    main()
